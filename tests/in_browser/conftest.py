import os

import pytest

from browser import CHROMIUM, jupyterlab


@pytest.fixture(scope="package")
def lab():
    if not CHROMIUM:
        complain = pytest.fail if os.environ.get("CI") else pytest.skip
        complain("The browser tests need Chromium: put `chromium` on the PATH, or set CHROMIUM.")
    with jupyterlab() as running:
        yield running

import matplotlib
import numpy as np
import pytest

matplotlib.use("agg")


@pytest.fixture(params=range(4), ids="seed {}".format)
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def problem(rng):
    """A well-conditioned Φ of 30 rows and 4 columns, ones first, and its targets."""
    Phi = np.column_stack([np.ones(30), rng.normal(1, [1, 2, 0.5], (30, 3))])
    return Phi, Phi @ [1, 2, 0, -1] + rng.normal(size=30)

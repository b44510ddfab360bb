"""Do the kernel and the page grow, over fifty runs of a cell and ten minutes of dragging?"""

import math
import time

from playwright.sync_api import Page

from benchmark_scene import LIVE, SHARED
from browser import ask_kernel, command, jupyterlab, live_figures, run_all

KERNEL_MB = (
    "__import__('gc').collect() * 0 + __import__('psutil').Process().memory_info().rss / 1e6"
)


def note(page: Page, when: str) -> None:
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
    nodes = tools.send("Memory.getDOMCounters")["nodes"]
    kernel = float(ask_kernel(page, KERNEL_MB))
    print(f"{when}: kernel {kernel:.0f} MB, page {heap:.0f} MB and {nodes} nodes", flush=True)


def drag_in_circles(page: Page, seconds: float) -> None:
    box = live_figures(page).locator(".stack").bounding_box()
    assert box
    live_figures(page).locator(".handle").hover()
    page.mouse.down()
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        x, y = 0.5 + 0.08 * math.cos(3 * left), 0.45 + 0.25 * math.sin(3.1 * left)
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
    page.mouse.up()


if __name__ == "__main__":
    with jupyterlab() as lab, lab.open([SHARED, LIVE]) as page:
        run_all(page, figures=1)
        for run in range(1, 51):
            page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
            command(page, "notebook:run-cell")
            live_figures(page).wait_for()
            if run % 10 == 0:
                note(page, f"{run} runs")
        for minutes in range(2, 11, 2):
            drag_in_circles(page, 120)
            note(page, f"{minutes} minutes of dragging")

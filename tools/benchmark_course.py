"""Time every control of every chapter as a learner meets it, beside the peers in the same run.

python tools/benchmark_course.py [notebooks]
"""

import re
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import Locator, Page

from benchmark_scene import measure, report
from browser import KERNEL, Lab, ask_kernel, jupyterlab, live_figures, run_all
from outputs import NOTEBOOKS
from timing import STOPWATCH, delayed, time_moves

PICTURE = ".linlab-picture"
NOUI = 'handle.closest(".noUi-target").noUiSlider'
BASELINE = ["import matplotlib.pyplot as plt\nplt.plot([0, 1])\nplt.show()"]


def time_run_all(page: Page, figures: int) -> float:
    """Seconds from starting a kernel until the last cell is done and every figure is there."""
    began = time.perf_counter()
    page.evaluate(f"{KERNEL}.restart()")
    run_all(page, figures)
    ask_kernel(page, "0")
    return time.perf_counter() - began


def inwards(slider: Locator) -> list[str]:
    """Two steps towards the middle and two back, twice."""
    low, now, high = (
        float(slider.get_attribute(f"aria-value{x}") or 0) for x in ("min", "now", "max")
    )
    there, back = (
        ("ArrowRight", "ArrowLeft") if now - low < high - now else ("ArrowLeft", "ArrowRight")
    )
    return [there, there, back, back] * 2


def time_cold(figure: Locator, slider: Locator) -> float:
    """Median ms for frames not yet sent: the slider is moved with no hand near it."""
    figure.evaluate(STOPWATCH, PICTURE)
    low, now, high, step = slider.evaluate(
        f"""handle => {{
          const {{ range, step }} = {NOUI}.options;
          return [range.min, Number({NOUI}.get()), range.max, step];
        }}"""
    )
    others = [at for at in np.arange(low, high + step / 2, step) if abs(at - now) > step / 2]
    for at in np.random.default_rng(0).permutation(others)[:9]:
        slider.evaluate(
            f"(handle, at) => {{ dispatchEvent(new KeyboardEvent('keydown')); {NOUI}.set(at) }}", at
        )
        figure.page.wait_for_timeout(300)
    return statistics.median(figure.page.evaluate("watch.changed"))


def time_play(figure: Locator) -> tuple[int, float]:
    """The frames that Play skips, and the frames a second."""
    row = figure.locator(".widget-hbox:has(> .widget-play)")
    scrub = row.locator(".noUi-handle")
    scrub.press("Home")
    row.hover()
    figure.page.wait_for_timeout(500)
    figure.evaluate(STOPWATCH, PICTURE)
    first, last = (float(scrub.get_attribute(f"aria-value{end}") or 0) for end in ("min", "max"))
    row.locator("button").first.click()
    while float(scrub.get_attribute("aria-valuenow") or 0) < last:
        figure.page.wait_for_timeout(1000)
    figure.page.wait_for_timeout(300)
    times = figure.page.evaluate("watch.times")
    return round(last - first) - len(times), 1000 * (len(times) - 1) / (times[-1] - times[0])


def time_controls(page: Page, chapter: str, results: dict[str, dict[str, float]]) -> None:
    for number, figure in enumerate(live_figures(page).all(), 1):
        figure.scroll_into_view_if_needed()
        page.wait_for_timeout(500)
        for row in figure.locator(".widget-slider").all():
            label, slider = row.locator("label").inner_text(), row.locator(".noUi-handle")
            name = f"{chapter}.{number} {label}"
            kind = "turn" if label in ("turn", "tilt") else "slider"
            results[f"{kind}, not yet sent"][name] = time_cold(figure, slider)
            results[kind][name] = time_moves(figure, slider, inwards(slider), PICTURE, 0.1)[0]
            page.mouse.click(5, 5)
        name = f"{chapter}.{number}"
        for handle in figure.locator(".handle").all():
            keys = ["ArrowRight"] * 9
            results["point"][name] = time_moves(figure, handle, keys, PICTURE, 0.25)[0]
        if figure.locator(".widget-play").count():
            skipped, rate = time_play(figure)
            print(f"Play {name}: {skipped} skipped, {rate:.1f} a second")


def time_course(lab: Lab, port: int, chapters: list[Path]) -> None:
    results: dict[str, dict[str, float]] = defaultdict(dict)
    for path in chapters:
        # Most of the lessons slow Play down. Here each runs at full speed.
        cells = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
        cells = [re.sub(r", interval=\d+", "", cell) for cell in cells]
        with lab.open(cells, port=port) as page:
            run_all(page, "".join(cells).count("@live("))
            time_controls(page, path.name[:2], results)
    for kind, times in results.items():
        worst = sorted(times, key=times.__getitem__, reverse=True)[:3]
        slowest = ", ".join(f"{name} {times[name]:.1f}" for name in worst)
        print(
            f"{kind} ({len(times)}): median {statistics.median(times.values()):.1f} ms; {slowest}"
        )


if __name__ == "__main__":
    chapters = [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb"))
    with jupyterlab() as lab:
        with lab.open(BASELINE) as page:
            baseline = statistics.median(time_run_all(page, 0) for _ in range(3))
        print(f"Run All: {baseline:.1f} s for a notebook that plots a line")
        for path in chapters:
            with lab.open(path) as page:
                seconds = time_run_all(page, path.read_text("utf-8").count("@live("))
            print(f"{path.name}: {seconds:.1f} s, {seconds / baseline:.1f}×", flush=True)
        for where, port in {"Local": lab.port, "100 ms round trip": delayed(lab.port)}.items():
            print(where)
            report(measure(lab, port))
            time_course(lab, port, chapters)

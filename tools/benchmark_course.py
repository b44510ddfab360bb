"""Time every control of every chapter as a learner meets it, beside the peers in the same run.

python tools/benchmark_course.py [notebooks]
"""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator, Page

from benchmark_scene import timer
from browser import KERNEL, Lab, ask_kernel, jupyterlab, live_figures, run_all
from outputs import NOTEBOOKS
from timing import (
    LAP,
    PICTURE,
    STOPWATCH,
    delayed,
    drag_in_a_circle,
    frame_rate,
    stand_aside,
    summarise,
    time_moves,
)

BASELINE = ["import matplotlib.pyplot as plt\nplt.plot([0, 1])\nplt.show()"]
Results = dict[str, dict[str, float]]  # by what was measured, then by the control


def time_run_all(page: Page, figures: int) -> float:
    """Seconds from starting a kernel until the last cell is done and every figure is there."""
    began = time.perf_counter()
    page.evaluate(f"{KERNEL}.restart()")
    run_all(page, figures)
    ask_kernel(page, "0")
    return time.perf_counter() - began


def inwards(slider: Locator) -> list[str]:
    """Two steps towards the middle, and two back."""
    is_low = slider.evaluate("range => 2 * range.value < range.max")
    there, back = ("ArrowRight", "ArrowLeft") if is_low else ("ArrowLeft", "ArrowRight")
    return [there, there, back, back]


def time_unsent(figure: Locator, slider: Locator) -> list[float]:
    """The ms for frames that the kernel has yet to draw: no hand is near the slider."""
    figure.evaluate(STOPWATCH, PICTURE)
    slider.evaluate(
        """async range => {
          const start = range.value;
          for (const share of [0.15, 0.5, 0.85]) {
            range.value = Math.round(share * range.max);
            if (range.value !== start) dispatchEvent(new KeyboardEvent("keydown"));
            range.dispatchEvent(new Event("input"));
            await new Promise((done) => setTimeout(done, 400));
          }
        }"""
    )
    return figure.page.evaluate("watch.changed")


def time_play(figure: Locator) -> float:
    """The frames a second, over at most two seconds."""
    rewind, repeat, play = (
        figure.get_by_role("button", name=re.compile(f"^({verb}) "))
        for verb in ("Rewind", "Repeat", "Play|Pause")
    )
    rewind.click()
    repeat.click()
    figure.evaluate(STOPWATCH, PICTURE)
    play.click()
    figure.page.wait_for_timeout(2000)
    times = figure.page.evaluate("watch.times")
    play.click()
    return frame_rate(times)


def time_chapter(page: Page, chapter: str, bqplot: Callable, results: Results) -> None:
    """bqplot is timed before and after, so that both meet the same drift of the machine."""
    peer = bqplot(["ArrowRight"] * 6, rest=0.3)[0]
    ms: Results = defaultdict(dict)
    for n, figure in enumerate(live_figures(page).all(), 1):
        figure.scroll_into_view_if_needed()
        page.mouse.click(5, 5)
        sliders = {
            f"{chapter}.{n} {slider.get_attribute('aria-label')}": slider
            for slider in figure.get_by_role("slider").all()
        }
        for name, slider in sliders.items():
            ms["Slider, frame not yet sent"][name] = median(time_unsent(figure, slider))
        for name, slider in sliders.items():
            ms["Slider"][name] = median(
                time_moves(figure, slider, inwards(slider), PICTURE, 0.1)[0]
            )
        for handle in figure.locator(".handle").all():
            keys = ["ArrowRight", "ArrowUp"] * 2
            ms["Point"][f"{chapter}.{n}"] = median(
                time_moves(figure, handle, keys, PICTURE, 0.3)[0]
            )
            share = LAP * drag_in_a_circle(figure, handle) / page.evaluate("moves")
            results["Circle, % of moves that got a picture"][f"{chapter}.{n}"] = 100 * share
        if figure.locator("fieldset.play").count():
            results["Play, frames a second"][f"{chapter}.{n}"] = time_play(figure)
    peer += bqplot(["ArrowLeft"] * 6, rest=0.3)[0]
    results["bqplot, ms"][chapter] = median(peer)
    for kind, controls in ms.items():
        results[f"{kind}, ms"] |= controls
        results[f"{kind}, times sooner"] |= {name: median(peer) / t for name, t in controls.items()}


def time_course(lab: Lab, port: int, chapters: list[Path]) -> None:
    results: Results = defaultdict(dict)
    for path in chapters:
        # Most of the lessons slow Play down. Here each runs at full speed.
        cells = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
        cells = [re.sub(r", interval=\d+", "", cell) for cell in cells]
        with lab.open(cells, port=port) as page, timer(lab, port, "bqplot") as bqplot:
            run_all(page, "".join(cells).count("@live("))
            ask_kernel(page, "0")
            time_chapter(page, path.name[:2], bqplot, results)
    for kind, controls in results.items():
        summarise(kind, controls, worst_is_largest=kind.endswith("ms"), digits=1)


if __name__ == "__main__":
    chapters = [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb"))
    with jupyterlab() as lab:
        stand_aside()
        for where, port in {"Local": lab.port, "100 ms round trip": delayed(lab.port)}.items():
            print(where)
            time_course(lab, port, chapters)
        with lab.open(BASELINE) as page:
            baseline = median(time_run_all(page, 0) for _ in range(3))
        print(f"Run All: {baseline:.1f} s for a notebook that plots a line")
        for path in chapters:
            with lab.open(path) as page:
                seconds = time_run_all(page, path.read_text("utf-8").count("@live("))
            print(f"{path.name}: {seconds:.1f} s, {seconds / baseline:.1f}×", flush=True)

"""Time every control of every chapter as a learner meets it, beside the peers in the same run.

python tools/benchmark_course.py [notebooks]
"""

import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Locator, Page

from benchmark_scene import measure, report
from browser import KERNEL, Lab, ask_kernel, jupyterlab, live_figures, run_all
from outputs import NOTEBOOKS
from timing import STOPWATCH, delayed, time_moves

PICTURE = ".linlab-picture"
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
    for fraction in (0.2, 0.9, 0.55):
        slider.evaluate(
            """(handle, fraction) => {
              const { noUiSlider } = handle.closest(".noUi-target");
              const { min, max } = noUiSlider.options.range;
              window.dispatchEvent(new KeyboardEvent("keydown"));
              noUiSlider.set(min + fraction * (max - min));
            }""",
            fraction,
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
        for row in figure.locator(".widget-slider").all():
            label, slider = row.locator("label").inner_text(), row.locator(".noUi-handle")
            name, kind = (
                f"{chapter}.{number} {label}",
                "turn" if label in ("turn", "tilt") else "slider",
            )
            results[f"{kind}, not yet sent"][name] = time_cold(figure, slider)
            results[kind][name] = time_moves(figure, slider, inwards(slider), PICTURE, 0.1)[0]
            page.mouse.click(5, 5)
        for handle in figure.locator(".handle").all():
            moves = ["ArrowRight"] * 8
            results["point"][f"{chapter}.{number}"] = time_moves(
                figure, handle, moves, PICTURE, 0.25
            )[0]
        if figure.locator(".widget-play").count():
            print(
                f"Play {chapter}.{number}: {{}} skipped, {{:.1f}} a second".format(
                    *time_play(figure)
                )
            )


def time_course(lab: Lab, port: int, chapters: list[Path]) -> None:
    results: dict[str, dict[str, float]] = defaultdict(dict)
    for path in chapters:
        with lab.open(path, port=port) as page:
            run_all(page, path.read_text("utf-8").count("@live("))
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

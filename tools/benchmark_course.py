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
import numpy as np
from playwright.sync_api import Locator, Page

from benchmark_scene import report, timer
from browser import KERNEL, Lab, ask_kernel, jupyterlab, live_figures, run_all
from outputs import NOTEBOOKS
from timing import STOPWATCH, delayed, frame_rate, stand_aside, time_moves

PICTURE = ".linlab-picture"
NOUI = 'handle.closest(".noUi-target").noUiSlider'
# A shared machine's speed drifts from second to second, so the kernel's frames are timed in
# rounds, with `interact` in each.
ROUNDS, MOVES = 4, 3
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


def time_cold(figure: Locator, slider: Locator, lap: int) -> list[float]:
    """The ms for frames not yet sent: the slider is moved with no hand near it."""
    figure.evaluate(STOPWATCH, PICTURE)
    low, now, high, step = slider.evaluate(
        f"""handle => {{
          const {{ range, step }} = {NOUI}.options;
          handle.start ??= Number({NOUI}.get());
          return [range.min, handle.start, range.max, step];
        }}"""
    )
    others = [at for at in np.arange(low, high + step / 2, step) if abs(at - now) > step / 2]
    slider.evaluate(
        f"""async (handle, places) => {{
          for (const at of places) {{
            dispatchEvent(new KeyboardEvent("keydown"));
            {NOUI}.set(at);
            await new Promise((done) => setTimeout(done, 300));
          }}
        }}""",
        np.random.default_rng(0).permutation(others)[lap::ROUNDS][:MOVES].tolist(),
    )
    return figure.page.evaluate("watch.changed")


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
    return round(last - first) - len(times), frame_rate(times)


def sliders_of(figure: Locator) -> list[tuple[str, str, Locator]]:
    """The kind, label and handle of each slider."""
    figure.scroll_into_view_if_needed()
    figure.page.wait_for_timeout(500)
    rows = figure.locator(".widget-slider").all()
    labels = [row.locator("label").inner_text() for row in rows]
    kinds = ["turn" if label in ("turn", "tilt") else "slider" for label in labels]
    return list(zip(kinds, labels, [row.locator(".noUi-handle") for row in rows]))


def time_chapter(page: Page, chapter: str, interact: Callable) -> dict[tuple, tuple[float, float]]:
    """By (kind, name), each control's median ms, and how many times sooner than interact."""
    figures = {f"{chapter}.{n}": figure for n, figure in enumerate(live_figures(page).all(), 1)}
    times: dict[tuple, list[float]] = defaultdict(list)
    peer = []
    for lap in range(ROUNDS):
        peer += interact(["ArrowRight", "ArrowLeft"] * 2, rest=0.3)[0]
        for name, figure in figures.items():
            for kind, label, slider in sliders_of(figure):
                times[f"{kind}, not yet sent", f"{name} {label}"] += time_cold(figure, slider, lap)
            for handle in figure.locator(".handle").all():
                keys = ["ArrowRight"] * MOVES
                times["point", name] += time_moves(figure, handle, keys, PICTURE, 0.3, rest=0.3)[0]
                page.mouse.click(5, 5)
    for name, figure in figures.items():
        for kind, label, slider in sliders_of(figure):
            keys = inwards(slider)
            times[kind, f"{name} {label}"] = time_moves(figure, slider, keys, PICTURE, 0.1)[0]
        if figure.locator(".widget-play").count():
            skipped, rate = time_play(figure)
            print(f"Play {name}: {skipped} skipped, {rate:.1f} a second")
    return {key: (median(ms), median(peer) / median(ms)) for key, ms in times.items()}


def time_course(lab: Lab, port: int, chapters: list[Path]) -> None:
    results: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for path in chapters:
        # Most of the lessons slow Play down. Here each runs at full speed.
        cells = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
        cells = [re.sub(r", interval=\d+", "", cell) for cell in cells]
        with lab.open(cells, port=port) as page, timer(lab, port, "interact") as interact:
            run_all(page, "".join(cells).count("@live("))
            for (kind, name), result in time_chapter(page, path.name[:2], interact).items():
                results[kind][name] = result
    for kind, controls in results.items():
        print(f"{kind} ({len(controls)})")
        for i, unit in enumerate([" ms", "× interact"]):
            ranked = sorted(((result[i], name) for name, result in controls.items()), reverse=not i)
            worst = ", ".join(f"{name} {value:.1f}" for value, name in ranked[:4])
            print(f"  median {median(value for value, _ in ranked):.1f}{unit}; worst {worst}")


if __name__ == "__main__":
    chapters = [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb"))
    with jupyterlab() as lab:
        stand_aside()
        with lab.open(BASELINE) as page:
            baseline = median(time_run_all(page, 0) for _ in range(3))
        print(f"Run All: {baseline:.1f} s for a notebook that plots a line")
        for path in chapters:
            with lab.open(path) as page:
                seconds = time_run_all(page, path.read_text("utf-8").count("@live("))
            print(f"{path.name}: {seconds:.1f} s, {seconds / baseline:.1f}×", flush=True)
        for where, port in {"Local": lab.port, "100 ms round trip": delayed(lab.port)}.items():
            print(where)
            report(lab, port)
            time_course(lab, port, chapters)

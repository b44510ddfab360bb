"""Time a built web edition through 10 Mbit/s and a 100 ms round trip, with an empty cache.

python tools/benchmark_site.py site
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from browser import CHROMIUM, QUIET
from static_host import hosting
from timing import LAP, PICTURE, ROUND_TRIP, STOPWATCH, drag_in_a_circle, stand_aside, summarise

NETWORK = {"offline": False, "latency": 1000 * ROUND_TRIP}
NETWORK |= {"downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
# Moves the first slider as soon as there is one, and notes when its picture has changed.
FIRST_MOVE = """const timer = setInterval(() => {
  const roots = [...document.querySelectorAll(".linlab-view")].map((view) => view.shadowRoot);
  const root = roots.find((root) => root.querySelector("[type=range]"));
  if (!root) return;
  clearInterval(timer);
  const note = () => (window.answered ??= performance.now());
  new MutationObserver(note).observe(root.querySelector(".stack"), { attributeFilter: ["data-position"] });
  const range = root.querySelector("[type=range]");
  range.value = Number(range.value) + (range.value === range.max ? -1 : 1);
  range.dispatchEvent(new Event("input"));
}, 10)"""  # noqa: E501


@contextmanager
def slow_page(browser: Browser) -> Iterator[tuple[Page, list[float]]]:
    """A page, and the bytes of each response so far."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page, received = context.new_page(), list[float]()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.on("Network.loadingFinished", lambda done: received.append(done["encodedDataLength"]))
        yield page, received


def sweep(figure: Locator, slider: Locator) -> tuple[float, float]:
    """Drag a slider from end to end: the pictures a second, and its own moves a second."""
    page, box = figure.page, slider.bounding_box()
    assert box
    x, y = box["x"] + 8, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(500)
    figure.evaluate(STOPWATCH, PICTURE)
    slider.evaluate("range => { window.moves = 0; range.addEventListener('input', () => moves++) }")
    began = time.monotonic()
    while (share := (time.monotonic() - began) / LAP) < 1:
        page.mouse.move(x + share * (box["width"] - 16), y)
    pictures, moves = page.evaluate("[watch.times.length, moves]")
    page.mouse.up()
    return pictures / LAP, moves / LAP


def measure(browser: Browser, address: str, chapters: list[Path]) -> None:
    seconds, megabytes, circles, followed, rates = {}, {}, {}, {}, []
    for chapter in chapters:
        number = chapter.name[:2]
        with slow_page(browser) as (page, received):
            page.add_init_script(FIRST_MOVE)
            page.goto(f"{address}notebooks/{chapter.name}", wait_until="commit")
            seconds[number] = page.wait_for_function("window.answered").json_value() / 1000
            megabytes[number] = sum(received) / 1e6
            for n, figure in enumerate(page.locator(".linlab-figure").all(), 1):
                figure.scroll_into_view_if_needed()
                for handle in figure.locator(".handle").all():
                    pictures = LAP * drag_in_a_circle(figure, handle)
                    circles[f"{number}.{n}"] = pictures / page.evaluate("moves")
                for slider in figure.get_by_role("slider").all():
                    pictures, moves = sweep(figure, slider)
                    label = slider.get_attribute("aria-label")
                    followed[f"{number}.{n} {label}"] = pictures / moves
                    rates.append(pictures)
    summarise("First answer, seconds", seconds, worst_is_largest=True, digits=2)
    summarise("First answer, MB", megabytes, worst_is_largest=True, digits=2)
    summarise(
        "Share of a slider's moves that got a picture", followed, worst_is_largest=False, digits=2
    )
    print(f"A slider's most pictures a second: {max(rates):.0f}")
    summarise(
        "Share of a point's moves that got a picture", circles, worst_is_largest=False, digits=2
    )

    with slow_page(browser) as (page, _):
        page.goto(f"{address}notebooks/{chapters[0].name}")
        exercise = page.locator(".linlab-exercise").first
        for run in "first", "second":
            began = time.monotonic()
            exercise.get_by_role("button", name="Run and check").click()
            exercise.get_by_text("returns nothing yet").wait_for(timeout=120_000)
            print(f"An exercise's {run} check: {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    site = Path(sys.argv[1])
    for part in site, site / "figures", site / "python":
        size = sum(file.stat().st_size for file in part.rglob("*") if file.is_file())
        print(f"{part}: {size / 1e6:.0f} MB")
    with hosting(site) as address, sync_playwright() as playwright:
        stand_aside()
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        measure(chromium, address, sorted(site.glob("notebooks/*.html")))

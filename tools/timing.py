"""Instruments for the browser benchmarks: a stopwatch inside the page, and a slow connection."""

import asyncio
import math
import threading
import time

import psutil
from playwright.sync_api import Locator

from browser import free_port

ROUND_TRIP = 0.1  # seconds, as to a hosted kernel
KEY_HELD = 60  # ms, as by a finger

# Times each key press until the picture's DOM changes, and until the next paint.
STOPWATCH = """(figure, selector) => {
  const found = figure.querySelector(selector);
  const picture = found.shadowRoot?.querySelector("[role=img]") ?? found;
  window.watch?.stop();
  const watch = (window.watch = { changed: [], painted: [], times: [] });
  let pressed = null;
  const start = () => (pressed = performance.now());
  const observer = new MutationObserver((records) => {
    const added = (node) => node.matches?.("svg, img") || node.querySelector?.("img");
    if (!records.some((r) => r.type === "attributes" || [...r.addedNodes].some(added))) return;
    watch.times.push(performance.now());
    const since = pressed;
    if (since === null) return;
    pressed = null;
    watch.changed.push(performance.now() - since);
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => watch.painted.push(performance.now() - since);
      channel.port2.postMessage(0);
    });
  });
  observer.observe(picture, { subtree: true, childList: true, attributeFilter: ["d"] });
  window.addEventListener("keydown", start, true);
  watch.stop = () => (observer.disconnect(), window.removeEventListener("keydown", start, true));
}"""


def time_moves(
    figure: Locator, control: Locator, keys: list[str], picture: str, pause: float, rest: float = 2
) -> list[list[float]]:
    """Rest the pointer on a control, then press keys. The ms until each changed, and painted."""
    page = figure.page
    figure.scroll_into_view_if_needed()
    control.hover()
    control.focus()
    figure.evaluate(STOPWATCH, picture)
    page.wait_for_timeout(1000 * rest)
    for key in keys:
        page.keyboard.press(key, delay=KEY_HELD)
        page.wait_for_timeout(1000 * pause - KEY_HELD)
    page.wait_for_timeout(200)
    return page.evaluate("[watch.changed, watch.painted]")


def drag_in_circles(figure: Locator, seconds: float) -> None:
    """Keep the point of the benchmark's scene on the move."""
    mouse, box = figure.page.mouse, figure.locator(".stack").bounding_box()
    assert box
    figure.locator(".handle").hover()
    mouse.down()
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        x, y = 0.5 + 0.08 * math.cos(3 * left), 0.45 + 0.25 * math.sin(3.1 * left)
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
    mouse.up()


def frame_rate(times: list[float]) -> float:
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def stand_aside() -> None:
    """Playwright copies every message of the page, on the cores that are being timed."""
    for process in psutil.Process().children():
        if "run-driver" in process.cmdline():
            process.nice(19)


def delayed(port: int) -> int:
    """A new loopback port that reaches `port`, half a round trip late in each direction."""

    async def pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        try:
            while chunk := await reader.read(1 << 20):
                later(ROUND_TRIP / 2, writer.write, chunk)
        finally:
            later(ROUND_TRIP, writer.close)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        pumps = pump(reader, far_writer), pump(far_reader, writer)
        await asyncio.gather(*pumps, return_exceptions=True)

    async def serve() -> None:
        await (await asyncio.start_server(connect, "127.0.0.1", slow_port)).serve_forever()

    slow_port = free_port()
    threading.Thread(target=asyncio.run, args=[serve()], daemon=True).start()
    time.sleep(0.2)
    return slow_port

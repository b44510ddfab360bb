"""Instruments for the browser benchmarks: a stopwatch inside the page, and a slow connection."""

import asyncio
import threading
import time
from statistics import median

import psutil
from playwright.sync_api import Locator

from browser import free_port

ROUND_TRIP = 0.1  # seconds, as to a hosted kernel
KEY_HELD = 60  # ms, as by a finger
RADIUS, LAP = 70, 1.5  # pixels and seconds, of a dragged circle
PICTURE = ".linlab-view"

# Times each key press until the picture's DOM changes, and until the next paint.
STOPWATCH = """(figure, selector) => {
  const found = figure.querySelector(selector);
  const picture = found.shadowRoot?.querySelector(".stack") ?? found;
  window.watch?.stop();
  const watch = (window.watch = { changed: [], painted: [], times: [] });
  let pressed = null;
  const start = () => (pressed = performance.now());
  const observer = new MutationObserver((records) => {
    const added = (node) => node.matches?.("img") || node.querySelector?.("img");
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
  const attributeFilter = ["d", "data-position"];
  observer.observe(picture, { subtree: true, childList: true, attributeFilter });
  window.addEventListener("keydown", start, true);
  watch.stop = () => (observer.disconnect(), window.removeEventListener("keydown", start, true));
}"""

# A real mouse has moved by every frame of the screen. Playwright's waits for the page each time.
CIRCLE = """async (handle, [x, y, radius, lap]) => {
  const began = performance.now();
  window.moves = 0;
  for (let share = 0; share < 1; share = (performance.now() - began) / lap) {
    const angle = 2 * Math.PI * share;
    const at = { clientX: x + radius * Math.cos(angle), clientY: y + radius * Math.sin(angle) };
    const before = handle.ariaLabel;
    handle.dispatchEvent(new PointerEvent("pointermove", { ...at, bubbles: true, composed: true }));
    moves += handle.ariaLabel !== before;
    await new Promise(requestAnimationFrame);
  }
  return watch.times.length;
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


def drag_in_a_circle(figure: Locator, handle: Locator, shift: float = 0) -> float:
    """The pictures a second, as a point goes once round the middle of its own axes.

    Each `shift` of the centre, in pixels, gives a circle whose frames the page has not seen.
    """
    page = figure.page
    figure.scroll_into_view_if_needed()
    handle.hover()
    page.mouse.down()
    corners = []
    for corner in (0, 0), (page.evaluate("innerWidth") - 1, page.evaluate("innerHeight") - 1):
        page.mouse.move(*corner)
        box = handle.bounding_box()
        assert box
        corners.append(complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    centre = sum(corners) / 2 + shift
    page.mouse.move(centre.real + RADIUS, centre.imag)
    page.wait_for_timeout(500)
    figure.evaluate(STOPWATCH, PICTURE)
    pictures = handle.evaluate(CIRCLE, [centre.real, centre.imag, RADIUS, 1000 * LAP])
    page.mouse.up()
    return pictures / LAP


def frame_rate(times: list[float]) -> float:
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def summarise(name: str, values: dict[str, float], worst_is_largest: bool, digits: int) -> None:
    """Print the median, and the three worst."""
    ranked = sorted(values, key=values.__getitem__, reverse=worst_is_largest)
    worst = ", ".join(f"{where} {values[where]:.{digits}f}" for where in ranked[:3])
    middle = median(values.values())
    print(f"{name} ({len(values)}): median {middle:.{digits}f}; worst {worst}", flush=True)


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

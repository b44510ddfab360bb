"""Instruments for the browser benchmarks: a stopwatch inside the page, and a slow connection."""

import asyncio
import statistics
import threading
import time

from playwright.sync_api import Locator

from browser import free_port

ROUND_TRIP = 0.1  # seconds, as to a hosted kernel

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
    figure: Locator, control: Locator, keys: list[str], picture: str, pause: float = 0.15
) -> tuple[float, float]:
    """Rest the pointer on a control for 2 s, then press keys. Median ms: changed, painted."""
    page = figure.page
    figure.scroll_into_view_if_needed()
    control.hover()
    control.focus()
    figure.evaluate(STOPWATCH, picture)
    page.wait_for_timeout(2000)
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(1000 * pause)
    page.wait_for_timeout(200)
    changed, painted = page.evaluate("[watch.changed, watch.painted]")
    return statistics.median(changed), statistics.median(painted)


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

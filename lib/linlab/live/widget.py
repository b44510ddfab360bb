"""The one widget of a live figure: the kernel's side of the talk with view/kernel.js."""

import time
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from linlab.live import page
from linlab.live.frames import Frames
from linlab.live.panel import Panel
from linlab.live.positions import Position


class LiveWidget(anywidget.AnyWidget):
    _esm = page.script("kernel.js")

    setup = traitlets.Dict().tag(sync=True)
    # For each control: its position, and the view that put it there, which needs no telling.
    moves = traitlets.Dict().tag(sync=True)

    def __init__(self, frames: Frames, panel: Panel, setup: dict[str, Any]) -> None:
        super().__init__(setup=setup | {"first": frames.message(panel.position)})
        self._frames, self._panel = frames, panel
        self._report: dict[str, Any] = {"view": None, "moved": {}}  # the one being carried out
        self._serial = 0
        self._stop_watching: Callable[[], None] = panel.watch(self._moved)
        self.on_msg(self._answer)

    def retire(self) -> None:
        self._stop_watching()
        # JupyterLab keeps a closed widget's last two states, and `setup` holds the still layer.
        for nothing in ({"closed": True}, {}):
            self.setup = nothing
        self.layout.close()
        self.close()

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if "moved" in request:
            self._report = request
            try:
                self._panel.move(request["moved"])
            finally:
                self._report = {"view": None, "moved": {}}
            return
        began = time.perf_counter()
        frames = [self._message(position) for position in request["positions"]]
        spent = 1000 * (time.perf_counter() - began)
        self.send({"id": request["id"], "frames": frames, "spent": spent})

    def _message(self, position: Position) -> dict[str, Any]:
        try:
            return self._frames.message(position)
        except (KeyboardInterrupt, SystemExit):  # with no reply, the view would only ask again
            where = self._frames.spell(position)
            error = f"The drawing was interrupted at {where}. Run the cell to try it again."
            return {"position": position, "error": error}

    def _moved(self, name: str, position: Any) -> None:
        asked = self._report["moved"].get(name) == position
        self._serial += 1
        move = {
            "to": position,
            "by": self._report["view"] if asked else None,
            "serial": self._serial,
        }
        self.moves = self.moves | {name: move}

"""`live`, and the figure that it makes."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from linlab.live import page, pictures, subset
from linlab.live.frames import Frames
from linlab.live.output import Output
from linlab.live.panel import Panel
from linlab.live.positions import Position
from linlab.live.scene import Frame
from linlab.live.store import Store
from linlab.live.subset import Wanted
from linlab.live.widget import LiveWidget

GIF_FRAMES = 500
GIF_FPS = 15  # along a control that has no pace of its own
FASTEST_GIF = 50  # browsers slow a faster one right down
STILL_DPI = 90


def live(
    fig: Figure, /, *unnamed: Any, **controls: Any
) -> Callable[[Callable[..., object]], "LiveFigure"]:
    """Decorate a function that adds one frame to `fig`, given the values of the controls.

    The function's docstring is the figure's alternative text.
    """
    if not isinstance(fig, Figure):
        raise TypeError(f"live() takes a matplotlib figure first, not {fig!r}.")
    if unnamed:
        raise TypeError("Give each control a name, as in live(fig, k=IntSlider()).")
    return partial(LiveFigure, fig, controls)


class LiveFigure:
    """Shows its controls and picture when it is the last line of a cell."""

    def __init__(self, fig: Figure, controls: dict[str, Any], function: Callable) -> None:
        self.panel = Panel(controls)
        self.controls, self.steps = controls, self.panel.steps
        self.frames = Frames(fig, function, self.panel.dials(), self.position)
        self.name = self.frames.name
        self.description = " ".join(
            (inspect.getdoc(getattr(function, "func", function)) or self.name).split()
        )
        self._output = Output(self, self.name)

    @property
    def position(self) -> Position:
        """Where each control is now: a whole number of steps, or a Point's coordinates."""
        return self.panel.position

    def frame(self, /, **position: Any) -> Frame:
        """The frame for the controls as they are, but for those whose position is given."""
        return self.frames.at(self.position | position)

    def save(self, path: str | Path, dpi: float = 200, store: Wanted = subset.FRAMES) -> None:
        """Save the picture at the values shown, as a .png, .svg or .pdf; or as an .html that moves.

        For that, `store` is the most frames to draw, or a list of grids such as
        {"alpha": [0.1, 0.2]}, in each of which the controls not named take every position.
        """
        kind = Path(path).suffix.lower().lstrip(".")
        if kind not in ("png", "svg", "pdf", "html"):
            raise ValueError(
                f"{path} must end in .png, .svg, .pdf or .html. For a film, use save_gif."
            )
        if not Path(path).parent.is_dir():  # better to say so before a long wait
            raise FileNotFoundError(f"There is no folder {Path(path).parent} to save in.")
        if kind == "html":
            stored = self.stored(store)
            Path(path).write_text(stored.html(), "utf-8")
            if stored.note():
                print(stored.note(), "To choose which, pass store=.")
            return
        saved = pictures.picture(self.frames, self.position, kind, dpi)
        Path(path).write_bytes(saved.data)
        pictures.warn_of_boxes(saved)

    def save_gif(
        self, path: str | Path, along: str, fps: float | None = None, dpi: float = 80
    ) -> None:
        """Save a film of one control going from end to end, by default at Play's own pace."""
        if along not in self.steps:
            raise ValueError(f"along must be one of {list(self.steps)}, not {along!r}.")
        if (count := self.steps[along].count) > GIF_FRAMES:
            raise ValueError(f"{along} has {count} positions; a GIF may have {GIF_FRAMES} frames.")
        if fps is None:
            interval = self.panel.described[along].get("interval", 1000 / GIF_FPS)
            fps = 1000 / max(interval, 1000 / FASTEST_GIF)
        if Path(path).suffix.lower() != ".gif" or not 0 < fps <= FASTEST_GIF:
            raise ValueError(
                f"Pass a .gif and an fps above 0, up to {FASTEST_GIF}, not {path} and {fps}."
            )
        positions = (self.position | {along: i} for i in range(count))
        saved = pictures.film(self.frames, positions, fps, dpi)
        Path(path).write_bytes(saved.data)
        pictures.warn_of_boxes(saved)

    def stored(self, wanted: Wanted = subset.FRAMES) -> Store:
        """The frames that a page with no kernel would hold."""
        return Store(self.frames, self._setup(), subset.choose(self.frames, self.position, wanted))

    def _setup(self) -> dict[str, Any]:
        return page.setup(self.frames, self.description, self.panel.described)

    def __repr__(self) -> str:
        return f"Live figure: {self.description}"

    def _ipython_display_(self) -> None:
        still = pictures.picture(self.frames, self.position, "png", STILL_DPI)
        if self._output.widget is None:
            self._output.adopt(LiveWidget(self.frames, self.panel, self._setup()))
        self._output.show(still.data, repr(self), self.description)

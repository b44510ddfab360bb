"""A figure that a function adds one frame to, and that is put back as it was afterwards."""

import copy
import pickle
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from linlab.live import render

VIEWS_KEPT = 64


class Scene:
    """A frame may add artists, set titles and turn 3-D axes. All else is the still layer."""

    def __init__(self, fig: Figure, first_frame: Callable[[], object]) -> None:
        self.fig = fig
        self.warnings: list[Warning] = []  # those of the latest frame
        self._lock = threading.RLock()  # frames may be asked for on a second thread
        self._parents: list[Any] = fig.findobj(lambda part: isinstance(part, Axes | FigureBase))
        self._axes = [parent for parent in self._parents if isinstance(parent, Axes)]
        self._solids = [ax for ax in self._axes if ax.name == "3d"]
        self._titles = [title for ax in self._axes for title in _titles_of(ax)]
        cycles = [(ax._get_lines, ax._get_patches_for_fill) for ax in self._axes]  # type: ignore
        self._colour_cycles = pickle.dumps(cycles)
        self._views: dict[tuple, str] = {}
        self._still: list[Artist] = []
        self._fixed: dict[str, object] = {}
        self._damage = ""

        # The first frame has its say in the limits and the layout. Then both are frozen.
        fig.set_dpi(render.SVG_DPI)
        with self.showing(first_frame):
            if layout := fig.get_layout_engine():
                layout.execute(fig)  # an extra pass, which axes with equal scales need to settle
            fig.draw_without_rendering()
            fig.set_layout_engine("none")
            for ax in self._axes:
                ax.set_autoscale_on(False)
            for ax in self._solids:  # or each turn would move the title, to clear the labels
                ax._autotitlepos = False  # type: ignore[attr-defined]
        movable = {*self._parents, *self._titles}
        self._still = [part for part in fig.findobj() if part not in movable]
        self._fixed = self._settings()

    def still(self) -> str:
        with self._lock, _catching_warnings():
            return render.still(self.fig, without=[*self._solids, *self._titles])

    def layers(self, frame: Callable[[], object]) -> list[str]:
        """The SVG sheets to lay over the still layer: the 3-D axes if any, then the frame."""
        with self.showing(frame) as added:
            solids = [self._solid(ax, without=added) for ax in self._solids]
            return [*solids, render.svg(self.fig, [*self._titles, *added])]

    @contextmanager
    def showing(self, frame: Callable[[], object]) -> Iterator[list[Artist]]:
        """Keep a frame on the figure for the length of a `with` block. Yields its artists."""
        with self._lock, _catching_warnings() as caught, self._restoring() as added_so_far:
            for part in self._still:
                part.stale = False
            frame()
            self._check_still_layer()
            self.warnings = list(caught)
            if caught:
                _announce(self.fig, str(caught[0]))
            added = sorted(added_so_far(), key=Artist.get_zorder)
            for artist in added:
                artist.set_zorder(artist.get_zorder() + 1000)  # on top in saved pictures too
            yield added

    @contextmanager
    def _restoring(self) -> Iterator[Callable[[], list[Artist]]]:
        before = set(self._children())
        titles = [copy.copy(title) for title in self._titles]
        angles = [_angles(ax) for ax in self._solids]
        containers = [list(ax.containers) for ax in self._axes]
        for ax, cycle in zip(self._axes, pickle.loads(self._colour_cycles)):
            ax._get_lines, ax._get_patches_for_fill = cycle  # type: ignore[attr-defined]

        def added() -> list[Artist]:
            return [child for child in self._children() if child not in before]

        try:
            yield added
        finally:
            for artist in added():
                with suppress(NotImplementedError):  # left by ax.clear(), which is reported
                    artist.remove()
            for title, saved in zip(self._titles, titles):
                title.update_from(saved)
                title.set(text=saved.get_text(), position=saved.get_position())
            for ax, view in zip(self._solids, angles):
                ax.elev, ax.azim, ax.roll = view  # type: ignore[attr-defined]
            for ax, kept in zip(self._axes, containers):
                ax.containers[:] = kept

    def _check_still_layer(self) -> None:
        if self._fixed and not self._damage:
            changed = [what for what, now in self._settings().items() if now != self._fixed[what]]
            changed += [type(part).__name__ for part in self._still if part.stale]
            self._damage = changed[0] if changed else ""
        if self._damage:  # the change cannot be undone, so no later frame would be right either
            raise RuntimeError(
                f"The function changed the still part of its figure ({self._damage}). A frame may "
                "add artists, set titles and turn 3-D axes. Do the rest above @live, and run the "
                "cell again."
            )

    def _settings(self) -> dict[str, object]:
        children = set(self._children())
        return {
            "the number of axes": len(self.fig.axes),
            "the limits": [(ax.get_xlim(), ax.get_ylim()) for ax in self._axes],
            "the height limits": [ax.get_zlim() for ax in self._solids],  # type: ignore
            "the scale": [(ax.get_xscale(), ax.get_yscale()) for ax in self._axes],
            "the shape": [(ax.get_aspect(), ax.axison, ax.get_visible()) for ax in self._axes],
            "a legend or artist that it replaced": children.intersection(self._still),
        }

    def _children(self) -> list[Artist]:
        return [child for parent in self._parents for child in parent.get_children()]

    def _solid(self, ax: Any, without: list[Artist]) -> str:
        """A 3-D axes is slow to draw, so each view of it is kept."""
        key = (ax, *_angles(ax))
        if key not in self._views:
            if len(self._views) >= VIEWS_KEPT:
                del self._views[next(iter(self._views))]
            hidden = [artist for artist in [*without, *self._titles] if artist.get_visible()]
            for artist in hidden:
                artist.set_visible(False)
            self._views[key] = render.svg(self.fig, [ax])
            for artist in hidden:
                artist.set_visible(True)
        else:  # as drawing it would have done, for the frame's artists to use
            ax.M = ax.get_proj()
            ax.invM = np.linalg.inv(ax.M)
        return self._views[key]


def _announce(fig: Figure, words: str) -> None:
    """A strip along the bottom, since a warning from a frame has no cell to appear under."""
    height = 0.36 / fig.get_figheight()
    fig.add_artist(Rectangle((0, 0), 1, height, color="#ffe9a8", zorder=100, in_layout=False))
    fig.text(0.5, height / 2, words, ha="center", va="center", zorder=101, parse_math=False)


def _titles_of(ax: Axes) -> list[Text]:
    return [child for child in ax.get_children() if type(child) is Text and child not in ax.texts]


def _angles(ax: Any) -> tuple[float, float, float]:
    return ax.elev, ax.azim, ax.roll


@contextmanager
def _catching_warnings() -> Iterator[list[Warning]]:
    """Collect this thread's warnings. Those of a cell that runs meanwhile pass through."""
    caught: list[Warning] = []
    thread, show = threading.get_ident(), warnings.showwarning

    def collect(message: Any, *where: Any) -> None:
        caught.append(message) if threading.get_ident() == thread else show(message, *where)

    with warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser has it
        warnings.showwarning = collect  # type: ignore[assignment]
        try:
            yield caught
        finally:
            # Should another thread's catch_warnings put `collect` back, it only forwards.
            thread = 0

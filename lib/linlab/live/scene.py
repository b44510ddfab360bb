"""What a function adds to a figure, as sheets of SVG that go between those of its still layer."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.transforms import Bbox

from linlab.live import blame, cut_off, internals, paper, svg
from linlab.live.blame import Line, Refusal
from linlab.live.layout import Layout
from linlab.live.reuse import Reusable
from linlab.live.snapshot import Snapshot
from linlab.live.stage import Script, Stage, angles_of

VIEWS_KEPT = 80
CURES = {
    "the limits": "Set them once, above @live, wide enough for every frame. If the call sets its "
    "own, as pandas does, set them just after it. A colour bar needs the same vmin and vmax.",
    "the categories": "Name them all above @live, as in ax.xaxis.update_units(names).",
    "an axis": "Give every frame the same label, ticks and grid. What changes can go in the title.",
}
CURE = (
    "Do this above @live, or alike in every frame. If it is meant to move, draw it inside the "
    "function, as in ax.plot(x, y), and not above."
)


class Frame(NamedTuple):
    sheets: dict[int, str]  # by their places among the sheets of the still layer
    warnings: tuple[Warning, ...]


class Scene:
    """The still layer is the figure as the first frame leaves it, less what that frame added.

    A frame is drawn on a new copy of the figure, and refused if it leaves another still layer.
    One that only adds artists takes a short cut: it uses the same copy as the frame before.
    """

    def __init__(self, snapshot: Snapshot, first: Script, ends: list[Script]) -> None:
        self._snapshot, self._first = snapshot, first
        self._lock = threading.RLock()  # frames may be asked for on a second thread
        self._views: dict[tuple, str] = {}
        self._style = matplotlib.rcParams.copy()
        with blame.catching_warnings():
            self._layout = Layout(snapshot, first, ends)
            stage = self.staged(first)
            if self._layout.allow_for_inversion(stage):
                stage = self.staged(first)
            self.paper = self._paper_for(stage, [first, *ends[-1:]])
            paper.put(stage.fig, self.paper)
            self._angles = [angles_of(ax) for ax in stage.solids]
            self._look = {part: look() for part, look in self._still_parts(stage).items()}
            sheets = self._sheets(stage)
        self.stage = stage  # with the first frame on it
        self.still = [""]  # every second sheet is left empty, for frames
        for artist in stage.in_order():
            if artist in stage.standing or artist in stage.solids:
                self.still += [self._look.get(stage.standing.get(artist), ""), ""]

        self._reusable: Reusable | None = self._new_reusable()
        twice = (self.draw(first).sheets for _ in range(2))
        if any(again != sheets or self._reusable.spoilt for again in twice):
            self._reusable = None
            if self.draw(first).sheets != sheets:
                raise self._unrepeatable()

    def draw(self, script: Script) -> Frame:
        with self.styled(), blame.catching_warnings() as caught:
            if self._reusable:
                if self._reusable.spoilt:
                    self._reusable = self._new_reusable()
                with self._reusable.showing(script) as stage:
                    if stage:
                        return Frame(self._sheets(self._dressed(stage)), tuple(caught))
                caught.clear()
            return Frame(self._sheets(self.checked(script)), tuple(caught))

    @contextmanager
    def styled(self) -> Iterator[None]:
        """Matplotlib's settings as they were when the figure was made, one thread at a time."""
        with self._lock:
            now = matplotlib.rcParams
            later = {key: now[key] for key in internals.settings_unlike(self._style)}
            try:
                now.update({key: self._style[key] for key in later})
                yield
            finally:
                now.update(later)

    def staged(self, script: Script) -> Stage:
        """A new copy of the figure, with a frame on it."""
        stage = self._prepared()
        stage.run(script)
        self._layout.finish(stage)
        return self._dressed(stage)

    def checked(self, script: Script) -> Stage:
        """The same, unless the frame has changed the still layer."""
        stage = self.staged(script)
        paper.put(stage.fig, self.paper)
        parts = self._still_parts(stage)
        for part in {**parts, **self._look}:
            if part not in parts or parts[part]() != self._look.get(part):
                raise self._refusal(script, part)
        return stage

    def _paper_for(self, stage: Stage, scripts: list[Script]) -> Bbox:
        """With room for these frames. At the controls' far ends, numbers tend to be longest."""
        papers = [stage.fig.bbox_inches.frozen()]
        if self._layout.is_constrained and set(stage.fig.axes) <= set(stage.axes):
            return papers[0]  # all is inside already
        for script in scripts:
            with suppress(Exception):  # it will show when a control gets there
                papers.append(paper.around(self.staged(script).fig))
        return Bbox.union(papers)

    def _new_reusable(self) -> Reusable:
        stage = self._prepared()
        paper.put(stage.fig, self.paper)
        return Reusable(stage)

    def _prepared(self) -> Stage:
        stage = Stage(self._snapshot)
        self._layout.prepare(stage)
        return stage

    def _dressed(self, stage: Stage) -> Stage:
        self._layout.lift_titles(stage)
        for ax in stage.axes:
            if ax.name == "rectilinear":
                cut_off.mark(ax, stage.added(ax))
        return stage

    def _sheets(self, stage: Stage) -> dict[int, str]:
        sheets, groups, place = {}, defaultdict(list), 0
        for artist in stage.in_order():
            if artist in stage.solids:
                sheets[place + 1] = self._view(stage, artist)
                stage.project(artist)
            if artist in stage.standing or artist in stage.solids:
                place += 2
            else:
                groups[place].append(artist)
        sheets |= {place: svg.sheet(stage.fig, group) for place, group in groups.items()}
        return {place: sheet for place, sheet in sorted(sheets.items()) if sheet}

    def _view(self, stage: Stage, ax: Any) -> str:
        """3-D axes are slow to draw, so each view of them is kept."""
        key = (stage.solids.index(ax), *angles_of(ax))
        if key not in self._views:
            if len(self._views) >= VIEWS_KEPT:
                del self._views[next(iter(self._views))]
            self._views[key] = stage.view_of(ax, angles_of(ax))
        ax.M = ax.get_proj()  # as drawing them would have done, for the frame's artists to use
        ax.invM = np.linalg.inv(ax.M)
        return self._views[key]

    def _still_parts(self, stage: Stage) -> dict[Any, Callable[[], Any]]:
        """How to look at each setting, by name, and at each still artist, by number."""
        settings = stage.settings()
        parts: dict[Any, Callable] = {name: partial(settings.get, name) for name in settings}
        parts["the zorder"] = lambda: [artist.get_zorder() for artist in stage.standing]
        for n, (ax, angles) in enumerate(zip(stage.solids, self._angles), 1):
            parts[f"3-D axes number {n}"] = partial(stage.view_of, ax, angles)
        for artist in stage.in_order():
            if artist in stage.standing:
                parts[stage.standing[artist]] = partial(svg.sheet, stage.fig, [artist])
        return parts

    def _refusal(self, script: Script, part: Any) -> Refusal:
        def changes(script: Script) -> list[tuple[Line, Any]]:
            stage = self._prepared()
            look = lambda: self._still_parts(stage)[part]()  # noqa: E731
            return blame.watch(partial(stage.run, script), look)

        found = changes(script) or changes(self._first)  # which may be the one that differs
        artist = next((a for a, n in self.stage.standing.items() if n == part), None)
        what = "an axis" if isinstance(artist, Axis) else _name_of(artist) if artist else part
        return Refusal(
            f"This changes the still part of the figure ({what}). {CURES.get(what, CURE)}",
            found[-1][0] if found else None,
        )

    def _unrepeatable(self) -> Refusal:
        runs = (_watch_drawing(self._prepared(), self._first, lambda drawn: drawn) for _ in "12")
        differing = ((a or b)[0] for a, b in zip_longest(*runs) if a != b)
        return Refusal(
            "This draws a different picture each time, but a frame must depend on its controls "
            "alone. Take random numbers from np.random.default_rng(0).",
            next(differing, None),
        )


def line_that_cannot_be_drawn(snapshot: Snapshot, script: Script) -> Line | None:
    """Matplotlib finds some slips, such as bad mathtext, only after the function has returned."""
    with blame.catching_warnings():
        found = _watch_drawing(Stage(snapshot), script, lambda drawn: None)
    return found[-1][0] if found else None


def _watch_drawing(stage: Stage, script: Script, keep: Callable) -> list[tuple[Line, Any]]:
    return blame.watch(partial(stage.run, script), lambda: keep(svg.sheet(stage.fig, [stage.fig])))


def _name_of(artist: Artist) -> str:
    return f"a {type(artist).__name__} that stands still"

"""One copy of a figure for frame after frame, which is many times quicker than a new one each."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from operator import is_not

from matplotlib.text import Text

from linlab.live import internals
from linlab.live.stage import Script, Stage, angles_of, axes_of


class Reusable:
    """Takes each frame off its stage again. A change to the still layer cannot be undone, and
    leaves it `spoilt`."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._titles = {title: _copy_of(title) for title in chain(*stage.titles.values())}
        self._angles = [angles_of(ax) for ax in stage.solids]
        self._containers = [list(ax.containers) for ax in stage.axes]
        self._rewind_colours = internals.colour_cycle_rewinder(stage.axes)
        self._parts = [part for artist in stage.standing for part in artist.findobj()]
        axes = [axis for ax in stage.axes for axis in axes_of(ax).values()]
        tickers = [ticker for axis in axes for ticker in (axis.major, axis.minor)]
        self._tick_rules = [rule for each in tickers for rule in (each.locator, each.formatter)]
        self._arrays = {artist: artist.get_array() for artist in stage.coloured}
        self._settings = stage.settings()
        self.spoilt = self._rewind_colours is None

    @contextmanager
    def showing(self, script: Script) -> Iterator[Stage | None]:
        """The stage with a frame on it, or None if that frame has done more than add to it."""
        for part in chain(self._parts, self._titles):
            part.stale = False
        ticking = self._ticking()
        try:
            try:
                self._stage.run(script)
            finally:  # before any drawing, which changes what is stale
                retitled = [title for title in self._titles if title.stale]
                self.spoilt |= any(map(is_not, ticking, self._ticking())) or self._is_touched()
            yield None if self.spoilt else self._stage
        finally:
            if not self.spoilt:
                self._clear(retitled)

    def _ticking(self) -> list[object]:
        """What locators and formatters hold: a change there, as by locator_params, is not stale."""
        return [value for rule in self._tick_rules for value in vars(rule).values()]

    def _is_touched(self) -> bool:
        return (
            any(part.stale for part in self._parts)
            # set_array does not make an artist stale
            or any(artist.get_array() is not array for artist, array in self._arrays.items())
            or self._stage.settings() != self._settings
            or not self._stage.is_whole()
        )

    def _clear(self, retitled: list[Text]) -> None:
        stage = self._stage
        for artist in stage.added():
            with suppress(ValueError, NotImplementedError):  # a contour takes its labels with it
                artist.remove()
        self.spoilt = bool(stage.added()) or any(title.get_bbox_patch() for title in retitled)
        for title in retitled:
            title.update_from(saved := self._titles[title])
            title.set_text(saved.get_text())
            title.set_position(saved.get_position())
            title.set_zorder(saved.get_zorder())
            title.set_wrap(saved.get_wrap())
        for ax, angles in zip(stage.solids, self._angles):
            ax.elev, ax.azim, ax.roll = angles
        for ax, containers in zip(stage.axes, self._containers):
            ax.containers[:] = containers
        if self._rewind_colours:
            self._rewind_colours()


def _copy_of(title: Text) -> Text:
    saved = Text(
        *title.get_position(), title.get_text(), zorder=title.zorder, wrap=title.get_wrap()
    )
    saved.update_from(title)
    return saved

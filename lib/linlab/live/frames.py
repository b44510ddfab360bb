"""From a position of the controls to a frame. No widget and no notebook is needed here."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from linlab.live import blame
from linlab.live.positions import Position, Steps, lattice
from linlab.live.scene import Frame, Scene, line_that_cannot_be_drawn
from linlab.live.snapshot import Snapshot
from linlab.live.stage import Script, Stage

OPTIONS_TRIED = 30  # of one choice, when open limits are settled
CORNERS_TRIED = 16


@dataclass
class Dial:
    """What a frame needs to know of a control. One with no `steps` is a point."""

    label: str
    steps: Steps | None = None
    options: list[tuple[str, Any]] = field(default_factory=list)  # a choice's labels and values
    ax: Axes | None = None  # that a point lies on, or that a slider turns
    stride: tuple[float | None, float | None] = (None, None)  # a point's steps

    def value(self, at: Any) -> str:
        if not self.steps:
            return "({:.6g}, {:.6g})".format(*at)
        return self.options[at][0] if self.options else self.steps.spell(at)

    def ends(self) -> list[Any]:
        """Where the picture is likely to be at its largest."""
        if not self.steps:
            assert self.ax
            open_limits = self.ax.get_autoscalex_on() or self.ax.get_autoscaley_on()
            return [] if open_limits else list(product(self.ax.get_xlim(), self.ax.get_ylim()))
        if self.ax:
            return []
        every = range(self.steps.count if self.options else 0)[:OPTIONS_TRIED]
        return sorted({0, *every, self.steps.count - 1})


class Frames:
    def __init__(
        self, fig: Figure, function: Callable, dials: dict[str, Dial], start: Position
    ) -> None:
        self.dials = dials
        self.name = getattr(getattr(function, "func", function), "__name__", "The function")
        plt.close(fig)  # or the notebook would show it a second time
        self._arguments = _arguments(function, dials)
        options = {name: [value for _, value in dial.options] for name, dial in dials.items()}
        axes = {name: dial.ax for name, dial in dials.items() if dial.ax}
        self._snapshot = Snapshot(fig, (function, options, axes))

        artists = len(fig.findobj())
        with self._explaining(start):
            ends = [self._script(start | change) for change in _extremes(dials)]
            self.scene = Scene(self._snapshot, self._script(start), ends)
            if len(fig.findobj()) != artists:
                raise blame.Refusal("It draws outside its figure: pass the axes to any helper.")
        self.axes = axes_in(self.scene.stage)
        self.lattices = {
            name: _lattices(self.axes[name], start[name], dial.stride)
            for name, dial in dials.items()
            if not dial.steps
        }

    def at(self, position: Position) -> Frame:
        with self._explaining(position):
            return self.scene.draw(self._script(position))

    def staged(self, position: Position) -> Stage:
        """A matplotlib figure of its own, with this frame on it."""
        self.at(position)  # what the screen refuses is not saved either
        return self.scene.staged(self._script(position))

    def message(self, position: Position) -> dict[str, Any]:
        """A frame, or what went wrong with it, as the view takes it."""
        try:
            sheets, warnings = self.at(position)
        except Exception as error:  # raised, it would go to a log that nobody reads
            return {"position": position, "error": blame.account(error)}
        note = {"warning": str(warnings[0])} if warnings else {}
        return {"position": position, "sheets": sheets, **note}

    def fingerprint(self) -> bytes:
        """Changes if the function does, or any data or helper that it uses."""
        return self._snapshot.fingerprint()

    def spell(self, position: Position) -> str:
        return ",  ".join(
            f"{d.label} = {d.value(position[name])}" for name, d in self.dials.items()
        )

    def _script(self, position: Position) -> Script:
        return partial(self._add_frame, position)

    def _add_frame(self, position: Position, contents: Any) -> None:
        function, options, axes = contents
        values = {}
        for name, dial in self.dials.items():
            at = position[name]
            if not dial.steps:
                values[name] = tuple(map(float, at))
                axes[name].update_datalim([at])  # limits that are open must take the point in
            else:
                values[name] = options[name][at] if dial.options else dial.steps.setting(at)
                if dial.ax:
                    axes[name].azim = values[name]
        function(**{name: values[name] for name in self._arguments})

    @contextmanager
    def _explaining(self, position: Position) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            where = f" at {self.spell(position)}" if self.dials else ""
            search = partial(line_that_cannot_be_drawn, self._snapshot, self._script(position))
            blame.explain(error, f"{self.name} failed{where}", search)
            raise


def axes_in(stage: Stage) -> dict[str, Any]:
    """By the control's name, the axes on this stage that a point lies on or a slider turns."""
    return stage.contents()[2]


def _arguments(function: Callable, dials: dict[str, Dial]) -> list[str]:
    """The controls that the function is given: all, but for a turn that it does not ask for."""
    signature = inspect.signature(function)
    wanted = signature.parameters
    names = [name for name, dial in dials.items() if name in wanted or not (dial.steps and dial.ax)]
    try:
        signature.bind(**dict.fromkeys(names))
    except TypeError:
        raise TypeError(
            f"The function takes ({', '.join(wanted)}), but the controls in @live are "
            f"({', '.join(dials)}). Give them the same names."
        ) from None
    return names


def _extremes(dials: dict[str, Dial]) -> list[Position]:
    """Each control at its ends, and then several controls at theirs together."""
    ends = {name: found for name, dial in dials.items() if (found := dial.ends())}
    alone = [{name: end} for name in ends for end in ends[name]]
    pairs = [(found[0], found[-1]) for found in ends.values()]
    corners = product(*pairs) if 2 ** len(pairs) <= CORNERS_TRIED else zip(*pairs)
    return alone + [dict(zip(ends, corner)) for corner in corners if len(ends) > 1]


def _lattices(ax: Axes, start: Any, strides: Any) -> list[list[float]]:
    limits, scales = (ax.get_xlim(), ax.get_ylim()), (ax.get_xscale(), ax.get_yscale())
    return [lattice(start[i], limits[i], strides[i], scales[i] == "log") for i in (0, 1)]

"""The positions that a control can take.

A slider's or a choice's position is a whole number, since the browser's floats differ from
Python's in the last digits. A point's position is its pair of coordinates.
"""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

Position = dict[str, Any]  # of every control, by name
LATTICE_LIMIT = 2000  # places along one axis: more than a screen has pixels
ROUND_STEPS = (1, 2, 2.5, 5, 10)


@dataclass(frozen=True)
class Steps:
    """Position i stands for start + i·step in a widget's `trait`, or `base` to that power."""

    trait: str
    count: int
    start: float = 0
    step: float = 1
    base: float | None = None
    percent: bool = False

    def setting(self, position: int) -> Any:
        number = _tidy(self.start + position * self.step, self.step)
        return float(self.base) ** number if self.base else number

    def distance(self, setting: float) -> float:
        """How many steps a setting is from the start."""
        return ((math.log(setting, self.base) if self.base else setting) - self.start) / self.step

    def nearest(self, setting: float) -> int:
        return min(max(round(self.distance(setting)), 0), self.count - 1)

    def spell(self, position: int) -> str:
        """A setting as view/readout.js writes it beside the slider."""
        number = Decimal(self.setting(position))
        with localcontext(rounding=ROUND_HALF_UP):  # as JavaScript does
            if self.base:
                return f"{float(f'{number:.3g}'):g}".replace("e-0", "e-").replace("e+0", "e+")
            return f"{number:z.{self.decimals()}{'%' if self.percent else 'f'}}"

    def decimals(self) -> int:
        """Enough to write every position exactly or, for a step such as ⅓, to tell them apart."""
        both = [100 * x if self.percent else x for x in (self.start, self.step)]
        most = max(2 - math.floor(math.log10(both[1])), 0)
        exact = (n for n in range(most) if all(math.isclose(round(x, n), x) for x in both))
        return next(exact, most)


def lattice(start: float, limits: Any, step: float | None, log: bool) -> list[float]:
    """The places between the limits that are whole steps from `start`: in decades, if `log`."""
    origin, *ends = (math.log10(x) if log else float(x) for x in (start, *limits))
    low, high = sorted(ends)
    step = step or _round_step((high - low) / 100)
    first, last = math.ceil((low - origin) / step - 1e-9), math.floor((high - origin) / step + 1e-9)
    if not 0 < last - first < LATTICE_LIMIT:
        raise ValueError(
            f"A Point's step of {step:g} gives it {last - first + 1} places between {limits[0]:g} "
            f"and {limits[1]:g}. Choose a step that gives 2 to {LATTICE_LIMIT}."
        )
    places = [_tidy(origin + i * step, step) for i in range(first, last + 1)]
    return [start if i == 0 else 10**x if log else x for i, x in enumerate(places, first)]


def _round_step(rough: float) -> float:
    decade = 10.0 ** math.floor(math.log10(rough))
    return decade * min(ROUND_STEPS, key=lambda step: abs(math.log(step * decade / rough)))


def _tidy(number: float, step: float) -> float:
    """0.3 for 0.30000000000000004, and 0 for −0."""
    return round(number, 10 - int(math.log10(step))) + 0

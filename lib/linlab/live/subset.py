"""Which positions of a figure to store, when there is no kernel to draw the rest.

A subset is a union of grids. A grid lists the values of each coordinate: one coordinate for a
slider or a choice, and two for a point.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from linlab.live.frames import Dial, Frames
from linlab.live.positions import Position

Coordinate = tuple[str, int | None]  # a control's name and, for a point, its axis
Grid = dict[Coordinate, list[Any]]
Wanted = int | list[dict[str, Any]]  # so many frames at most, or the author's own grids

FRAMES = 8000
MOST_FRAMES = 100_000


def everything(frames: Frames) -> Grid:
    grid: Grid = {}
    for name, dial in frames.dials.items():
        if dial.steps:
            grid[name, None] = range(dial.steps.count)  # type: ignore[assignment]
        else:
            grid[name, 0], grid[name, 1] = frames.lattices[name]
    return grid


def size(grid: Grid) -> int:
    return math.prod(map(len, grid.values()))


def choose(frames: Frames, position: Position, wanted: Wanted) -> list[Grid]:
    """The grids to store. The first holds `position` alone, or the nearest on a point's lattice."""
    whole = everything(frames)
    start = {
        (name, axis): [position[name] if axis is None else _nearest(places, position[name][axis])]
        for (name, axis), places in whole.items()
    }
    if isinstance(wanted, int) and wanted > 0:
        grids = _within(wanted, whole, start)
    elif isinstance(wanted, list) and all(isinstance(values, dict) for values in wanted):
        grids = [whole | _narrowed(frames, values) for values in wanted]
    else:
        raise TypeError(f"store is a number of frames, or a list of dicts, not {wanted!r}.")
    if (count := sum(map(size, grids))) > MOST_FRAMES:
        raise ValueError(f"store asks for {count:,} frames, but the limit is {MOST_FRAMES:,}.")
    return [{key: list(values) for key, values in grid.items()} for grid in [start, *grids]]


def _within(budget: int, whole: Grid, start: Grid) -> list[Grid]:
    """Each control alone through all its positions, and then all together through some."""
    if size(whole) <= budget:
        return [whole]
    names = dict.fromkeys(name for name, _ in whole)
    alone = [start | {key: whole[key] for key in whole if key[0] == name} for name in names]
    if len(alone) == 1:
        return [_thinned(whole, start, budget)]
    left, grids = budget // 2, []
    for n, grid in enumerate(sorted(alone, key=size)):
        grids.append(_thinned(grid, start, left // (len(alone) - n)))
        left -= size(grids[-1])
    together = places_in(grids)
    return [*grids, _thinned(together, start, budget - sum(map(size, grids)))]


def _thinned(grid: Grid, start: Grid, budget: int) -> Grid:
    """Every second, third… value through the start, taking most from the longest lists."""
    strides = dict.fromkeys(grid, 1)
    thin = dict(grid)
    while size(thin) > max(budget, 1):
        key = max(thin, key=lambda key: len(thin[key]))
        strides[key] += 1 + strides[key] // 10
        thin[key] = grid[key][grid[key].index(start[key][0]) % strides[key] :: strides[key]]
    return thin


def places_in(grids: list[Grid]) -> Grid:
    """Every value that each coordinate has in some grid."""
    return {key: sorted({value for grid in grids for value in grid[key]}) for key in grids[0]}


def _narrowed(frames: Frames, values: dict[str, Any]) -> Grid:
    grid: Grid = {}
    for name, wanted in values.items():
        if name not in frames.dials:
            raise ValueError(f"store names {name!r}, but the controls are {list(frames.dials)}.")
        if (dial := frames.dials[name]).steps:
            grid[name, None] = sorted({_position_of(name, dial, v) for v in _each(wanted)})
            continue
        if not isinstance(wanted, tuple) or len(wanted) != 2:
            raise ValueError(f"For the point {name}, store takes a tuple (x values, y values).")
        for axis, places in enumerate(frames.lattices[name]):
            grid[name, axis] = sorted({_nearest(places, value) for value in _each(wanted[axis])})
    if empty := [name for (name, _), places in grid.items() if not places]:
        raise ValueError(f"store gives {empty[0]} no values.")
    return grid


def _position_of(name: str, dial: Dial, value: Any) -> int:
    assert dial.steps
    if not dial.options:
        return dial.steps.nearest(value)
    for position, (label, option) in enumerate(dial.options):
        if str(value) == label or np.array_equal(value, option):
            return position
    labels = [label for label, _ in dial.options]
    raise ValueError(f"store gives {name} the value {value!r}, but its options are {labels}.")


def _each(values: Any) -> Iterable[Any]:
    return values if isinstance(values, list | tuple | range | np.ndarray) else [values]


def _nearest(places: list[float], value: float) -> float:
    return min(places, key=lambda place: abs(place - value))

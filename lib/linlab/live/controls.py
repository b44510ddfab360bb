"""The controls that an author passes, and what the view needs to know to draw them."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.axes import Axes

from linlab.live.positions import Steps

SLIDERS = widgets.IntSlider | widgets.FloatSlider | widgets.FloatLogSlider | widgets.Play
SWITCHES = widgets.Checkbox | widgets.ToggleButton
BUTTONS = widgets.ToggleButtons | widgets.RadioButtons
CHOICES = widgets.Dropdown | widgets.Select | widgets.SelectionSlider | BUTTONS
PLAY_INTERVAL = 30  # ms, in place of Play's own default
PLAYING = " is playing"  # after a Play's name, this stands for its button


class Point(traitlets.HasTraits):
    """A control that is dragged about on `ax`. Its value is (x, y), in data coordinates.

    It moves from its start in whole steps: `step` is one number, or one for each axis.
    """

    value = traitlets.Tuple(traitlets.CFloat(), traitlets.CFloat())

    def __init__(self, ax: Axes, value: Any, description: str = "point", step: Any = None) -> None:
        flat = isinstance(ax, Axes) and ax.name == "rectilinear"
        if not flat or not {ax.get_xscale(), ax.get_yscale()} <= {"linear", "log"}:
            raise ValueError(
                "A Point needs flat axes with linear or log scales: Point(ax, (x, y))."
            )
        self.step = (step, step) if np.ndim(step) == 0 else tuple(step)
        if len(self.step) != 2 or not all(s is None or 0 < s < math.inf for s in self.step):
            raise ValueError(f"A Point's step is a number above 0, or two of them, not {step!r}.")
        if np.shape(value) != (2,):
            raise ValueError(f"A Point starts at two numbers (x, y), not {value!r}.")
        self.ax, self.description = ax, description
        super().__init__()
        self.value = tuple(value)

    @traitlets.validate("value")
    def _on_the_axes(self, proposal: Any) -> tuple[float, float]:
        value, scales = proposal["value"], (self.ax.get_xscale(), self.ax.get_yscale())
        if not all(math.isfinite(x) and (x > 0 or s != "log") for x, s in zip(value, scales)):
            raise ValueError(f"A Point needs finite numbers, above 0 on a log scale, not {value}.")
        return value


class Turn(widgets.IntSlider):
    """A slider that turns the 3-D axes `ax`, as does a drag on them. Its value is their azimuth."""

    def __init__(
        self, ax: Axes, azimuth: int, min: int = -180, max: int = 180, step: int = 5, **more: Any
    ) -> None:
        if not isinstance(ax, Axes) or ax.name != "3d":
            raise ValueError("A Turn needs 3-D axes, and an angle in degrees: Turn(ax, -60).")
        super().__init__(azimuth, min=min, max=max, step=step, **more)
        self.ax = ax


def steps_of(name: str, widget: widgets.Widget) -> Steps:
    if isinstance(widget, SWITCHES):
        return Steps("value", 2)
    if isinstance(widget, CHOICES) and len(widget.options):
        return Steps("index", len(widget.options))
    if not isinstance(widget, SLIDERS):
        raise TypeError(
            f"{name} must be a slider, Play, checkbox, toggle, a single choice with options, a "
            f"Point or a Turn, not {widget!r}."
        )
    if not widget.step or widget.step < 0:
        raise ValueError(f"{name} needs a step above 0, not {widget.step}.")
    count = math.floor((widget.max - widget.min) / widget.step + 1e-6) + 1
    if count == 1 and widget.max > widget.min:
        raise ValueError(
            f"{name} cannot move: its step, {widget.step}, is longer than the way from "
            f"{widget.min} to {widget.max}. Give it a smaller step=."
        )
    percent = str(getattr(widget, "readout_format", "")).endswith("%")
    return Steps("value", count, widget.min, widget.step, getattr(widget, "base", None), percent)


def options_of(widget: widgets.Widget) -> list[tuple[str, Any]]:
    """A choice's label and value at each position. A slider has none."""
    if isinstance(widget, SWITCHES):
        return [("off", False), ("on", True)]
    options = getattr(widget, "options", [])
    options = list(options.items() if isinstance(options, Mapping) else options)
    paired = all(isinstance(option, list | tuple) and len(option) == 2 for option in options)
    return [(str(label), value) for label, value in (options if paired else zip(options, options))]


def position_of(widget: widgets.Widget, steps: Steps) -> int:
    return steps.nearest(getattr(widget, steps.trait) or 0)


def move(widget: widgets.Widget, steps: Steps, position: int) -> None:
    setattr(widget, steps.trait, steps.setting(position))


def snap(widget: widgets.Widget, steps: Steps) -> None:
    """Move a widget that is between two steps, so that it reads what the picture shows."""
    position, setting = position_of(widget, steps), getattr(widget, steps.trait)
    if setting is None or abs(steps.distance(setting) - position) > 1e-6:
        move(widget, steps, position)


def describe(name: str, widget: widgets.Widget, steps: Steps) -> dict[str, Any]:
    """A widget, as view/controls.js takes it."""
    about = asdict(steps) | {"label": widget.description or name, "disabled": widget.disabled}
    if isinstance(widget, SWITCHES):
        return about | {"kind": "switch", "labels": ["off", "on"]}
    if isinstance(widget, CHOICES):
        kind = "buttons" if isinstance(widget, BUTTONS) else "menu"
        kind = "slider" if isinstance(widget, widgets.SelectionSlider) else kind
        return about | {"kind": kind, "labels": [label for label, _ in options_of(widget)]}
    about |= {"kind": "slider", "decimals": steps.decimals()}
    if isinstance(widget, widgets.Play):
        chosen = widget.interval != widgets.Play.interval.default_value
        interval = widget.interval if chosen else PLAY_INTERVAL
        about |= {"kind": "play", "interval": interval, "repeat": getattr(widget, "repeat", False)}
        about["button"] = name + PLAYING
    return about

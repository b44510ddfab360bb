"""A figure's controls, taken together. They hold its state on the Python side."""

from collections.abc import Callable
from functools import partial
from typing import Any

from linlab.live import blame, controls
from linlab.live.controls import PLAYING, Point, Turn
from linlab.live.frames import Dial
from linlab.live.positions import Position


class Panel:
    def __init__(self, by_name: dict[str, Any]) -> None:
        self.controls = by_name
        widgets = {name: c for name, c in by_name.items() if not isinstance(c, Point)}
        try:
            self.steps = {name: controls.steps_of(name, each) for name, each in widgets.items()}
        except (TypeError, ValueError) as error:
            blame.explain(error, "A control cannot be used", blame.caller)
            raise
        self.described = {}
        for name, steps in self.steps.items():
            controls.snap(widgets[name], steps)
            self.described[name] = controls.describe(name, widgets[name], steps)

    @property
    def position(self) -> Position:
        return {name: self._position_of(name) for name in self.controls}

    def dials(self) -> dict[str, Dial]:
        dials = {}
        for name, control in self.controls.items():
            label = control.description or name
            if isinstance(control, Point):
                dials[name] = Dial(label, ax=control.ax, stride=control.step)
            else:
                ax = control.ax if isinstance(control, Turn) else None
                dials[name] = Dial(label, self.steps[name], controls.options_of(control), ax)
        return dials

    def move(self, change: Position) -> None:
        for name, at in change.items():
            if name.endswith(PLAYING):
                self.controls[name.removesuffix(PLAYING)].playing = at
            elif name in self.steps:
                controls.move(self.controls[name], self.steps[name], at)
            else:
                self.controls[name].value = tuple(at)

    def watch(self, moved: Callable[[str, Any], None]) -> Callable[[], None]:
        """Call `moved` with a control's name and new position. Returns a function that stops."""

        def changed(name: str, change: dict[str, Any]) -> None:
            if change["name"] == "playing":
                return moved(name + PLAYING, change["new"])
            if name in self.steps:
                controls.snap(self.controls[name], self.steps[name])
            moved(name, self._position_of(name))

        watchers = []
        for name, control in self.controls.items():
            traits = [self.steps[name].trait if name in self.steps else "value", "playing"]
            watchers.append((control, partial(changed, name), traits))
        for control, watcher, traits in watchers:
            control.observe(watcher, traits)

        def stop() -> None:
            for control, watcher, traits in watchers:
                control.unobserve(watcher, traits)

        return stop

    def _position_of(self, name: str) -> Any:
        control = self.controls[name]
        if name in self.steps:
            return controls.position_of(control, self.steps[name])
        return list(control.value)

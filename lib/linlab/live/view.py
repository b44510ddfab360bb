"""The widgets of one live figure, and the kernel's side of the talk with view.js."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets as widgets
import traitlets

if TYPE_CHECKING:
    from linlab.live.figure import LiveFigure

PLAY_INTERVAL = 30  # ms, for 30 frames a second even when a timer fires late


class Picture(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("view.js").read_text(encoding="utf-8")

    setup = traitlets.Dict().tag(sync=True)
    # name: [x, y], moved from either side. A late echo would pull a point back.
    points = traitlets.Dict().tag(sync=True, echo_update=False)
    linked = traitlets.Bool(False).tag(sync=True)  # can the page follow the controls by itself?
    family = traitlets.List(traitlets.Unicode()).tag(sync=True)  # all the figure's widgets, by id


class View:
    def __init__(self, figure: "LiveFigure") -> None:
        self.figure = figure
        self.scrubs: dict[str, widgets.IntSlider] = {}
        self.rows = {name: self._row(name, figure.controls[name]) for name in figure.steps}
        self.picture = Picture(setup=self._setup(), points=self._points())
        self.picture.on_msg(self._answer)
        self.picture.observe(self._dragged, "points")
        self._watched = [*figure.controls.values(), *self.scrubs.values()]
        for control in self._watched:
            control.observe(self._moved, "value")
        bar = widgets.HBox(list(self.rows.values()), layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox([bar, self.picture])
        self.picture.family = [widget.model_id for widget in self._family(without=set())]

    def bundle(self) -> tuple[dict, dict]:
        """The mime bundle of the whole box, with the metadata that anywidget needs on Colab."""
        data, metadata = self.picture._repr_mimebundle_() or ({}, {})
        data["application/vnd.jupyter.widget-view+json"]["model_id"] = self.box.model_id
        return data, metadata

    def close_all(self, keep: set[int]) -> None:
        """Close every widget, but for those whose id() is to be kept."""
        for control in self._watched:
            control.unobserve(self._moved, "value")
        # JupyterLab keeps a closed widget's last two states, and `setup` holds the still layer.
        for nothing in ({"closed": True}, {}):
            self.picture.setup = nothing
        for widget in self._family(without=keep):
            widget.close()

    def _family(self, without: set[int]) -> list[widgets.Widget]:
        family = [self.box]
        for widget in family:
            parts = [getattr(widget, name, None) for name in ("layout", "style")]
            parts += getattr(widget, "children", ())
            family += [part for part in parts if part is not None and id(part) not in without]
        return family

    def _row(self, name: str, control: widgets.Widget) -> widgets.HBox:
        control.description = control.description or name
        parts = [control]
        if isinstance(control, widgets.Play):
            if control.interval == widgets.Play.interval.default_value:
                control.interval = PLAY_INTERVAL
            # Play has moved on by the time an echo of its value comes back.
            control._value_metadata = {"echo_update": False}
            same = ("value", "min", "max", "step", "description")
            self.scrubs[name] = widgets.IntSlider(**{key: getattr(control, key) for key in same})
            parts.append(self.scrubs[name])
        parts[-1].style.description_width = "initial"  # the default cuts labels short
        row = widgets.HBox(parts, layout={"margin": "0 12px 0 0"})
        row.add_class(f"linlab-{row.model_id}")  # how the page tells which control is in use
        return row

    def _setup(self) -> dict[str, Any]:
        figure = self.figure
        controls = {
            name: asdict(steps)
            | {"model": figure.controls[name].model_id, "row": self.rows[name]._dom_classes[0]}
            for name, steps in figure.steps.items()
        }
        for name, scrub in self.scrubs.items():
            controls[name] |= {"scrub": scrub.model_id, "interval": figure.controls[name].interval}
        handles = {
            name: {
                "label": figure.points[name].description,
                "box": list(map(float, ax.get_position().bounds)),
                "limits": [list(map(float, ax.get_xlim())), list(map(float, ax.get_ylim()))],
                "log": [ax.get_xscale() == "log", ax.get_yscale() == "log"],
            }
            for name, ax in figure.point_axes.items()
        }
        return {
            "inches": figure.scene.fig.get_size_inches().tolist(),
            "description": figure.description,
            "controls": controls,
            "handles": handles,
            "still": figure.scene.still(),
            "first": self._frame(figure.position),
        }

    def _points(self) -> dict[str, list[float]]:
        return {name: list(point.value) for name, point in self.figure.points.items()}

    def _frame(self, position: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"position": position, "sheets": self.figure.frame(**position)}
        except Exception as error:  # raised here, it would go to a log that nobody reads
            return {"position": position, "error": f"{type(error).__name__}: {error}"}

    def _answer(self, _picture: Picture, request: dict[str, Any], _buffers: object) -> None:
        began = time.perf_counter()
        frames = [self._frame(position) for position in request["positions"]]
        spent = 1000 * (time.perf_counter() - began)
        self.picture.send({"id": request["id"], "frames": frames, "spent": spent})
        if request.get("where"):
            self._push()

    def _dragged(self, change: dict[str, Any]) -> None:
        for name, value in change["new"].items():
            self.figure.points[name].value = tuple(value)

    def _moved(self, change: dict[str, Any]) -> None:
        control = change["owner"]
        for name, point in self.figure.points.items():
            if control is point:
                self.picture.points = self.picture.points | {name: list(point.value)}
                return
        for name, steps in self.figure.steps.items():
            main, scrub = self.figure.controls[name], self.scrubs.get(name)
            if control is main:
                steps.snap(main)
            # Where the page links these two itself, a late copy from here would drag Play back.
            if scrub and control in (main, scrub) and not self.picture.linked:
                main.value = scrub.value = control.value
        if not self.picture.linked and control in self.figure.controls.values():
            self._push()

    def _push(self) -> None:
        """Tell a page that cannot follow the controls where they are, and what to show."""
        self.picture.send({"frames": [self._frame(self.figure.position)]})

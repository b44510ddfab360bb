"""What a page needs to show a figure: the view's code, and the figure's set-up."""

import re
from pathlib import Path
from typing import Any

from linlab.live.frames import Frames

FOLDER = Path(__file__).with_name("view")
IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def script(entry: str) -> str:
    """A module of view/ and all that it imports, as one text, so that nothing has to be built."""
    parts: dict[str, str] = {}

    def gather(name: str) -> None:
        if name not in parts:
            source = (FOLDER / name).read_text("utf-8")
            for imported in IMPORT.findall(source):
                gather(imported)
            parts[name] = re.sub(r"(?m)^export (?!default)", "", IMPORT.sub("", source))

    gather(entry)
    return "\n".join(parts.values())


def setup(frames: Frames, description: str, controls: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """The argument of view.js's `mount`, but for the `first` frame, which its source adds."""
    sheet = frames.scene.stage.fig.bbox
    grips = {}
    for name, ax in frames.axes.items():
        corner, size = ax.bbox.p0 / sheet.size, ax.bbox.size / sheet.size
        grips[name] = {"label": frames.dials[name].label, "box": [*corner.tolist(), *size.tolist()]}
        if name in frames.lattices:
            grips[name] |= {
                "lattice": frames.lattices[name],
                "limits": [list(map(float, ends)) for ends in (ax.get_xlim(), ax.get_ylim())],
                "log": [ax.get_xscale() == "log", ax.get_yscale() == "log"],
            }
    return {
        "description": description,
        "size": list(map(float, sheet.size)),
        "style": (FOLDER / "view.css").read_text("utf-8"),
        "controls": controls,
        "grips": grips,
        "still": frames.scene.still,
    }

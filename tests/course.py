"""Run a chapter in this process, so that tests can reach its variables and its figures."""

import contextlib
import functools
import io
import types
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import nbformat

from linlab.live import LiveFigure

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def code_cells(path):
    return [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]


def run(cells):
    """The variables after the last cell, with `figures`: each one's frame just after its cell."""
    notebook = types.ModuleType("__main__")
    figures = {}
    quietly = contextlib.redirect_stdout(io.StringIO())
    with quietly as printed, mock.patch.object(plt, "show", lambda: plt.close("all")):
        for code in cells:
            exec(code, vars(notebook))
            for value in vars(notebook).values():
                if isinstance(value, LiveFigure) and value not in figures:
                    figures[value] = value.frame()
    notebook.figures, notebook.printed = figures, printed.getvalue()
    return notebook


@functools.cache
def chapter(number):
    return run(code_cells(NOTEBOOKS[number - 1]))

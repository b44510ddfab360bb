"""What the author reads when a frame goes wrong, in a real IPython shell."""

import re

import pytest
from IPython.core.interactiveshell import InteractiveShell

CELL = """
import threading, ipywidgets, matplotlib.pyplot as plt, numpy as np
from linlab import draw
from linlab.live import live
fig, ax = draw.panels()
(still,) = ax.plot([0, 4], [0, 4])
ax.imshow([[1, 2]], aspect="auto")
ax.scatter([1, 2], [1, 2], c=[1, 2])
ax.set(xlim=(0, 4), ylim=(0, 4))

@live(fig, k=ipywidgets.IntSlider({start}, max=3))
def figure(k):
    ax.plot([0, k])
    if k == 2:
        {line}
    ax.set_title("after")
"""
ANY_TIME = {
    "draw.line(ax, k, 1)": r"calls line\(ax, w, meaning\).*TypeError",
    "ax.plot([1 / (k - 2)])": "ZeroDivisionError",
    "ax.plot([1], colour='red')": "colour",
    "ax.text(1, 1, r'$\\nothing$')": "Unknown symbol",
    "__import__('pandas').Series([k]).hist(ax=ax)": "outside its figure. Use the axes",
    "plt.plot([k])": "outside its figure. Use the axes",
}
LATER = {
    "ax.set_ylim(0, 50)": r"\(the limits\). Set them once, above @live",
    "ax.invert_yaxis()": "the limits",
    "ax.set_xlabel('new')": "the same label",
    "ax.grid()": "the same label, ticks and grid",
    "ax.locator_params(nbins=2)": "the same label, ticks and grid",
    "ax.ticklabel_format(scilimits=(3, 3))": "the same label, ticks and grid",
    "ax.set_yscale('symlog')": "the scale",
    "ax.set_facecolor('red')": "Rectangle that stands still",
    "still.set_ydata([1, 1])": "Line2D that stands still.*draw it inside the function",
    "still.remove()": "Line2D that stands still",
    "still.set_zorder(9)": "still part",
    "ax.images[0].set_clim(0, 9)": "the colours.*draw it inside the function",
    "ax.collections[0].set_cmap('gray')": "the colours",
    "ax.collections[0].set_array([2, 1])": "PathCollection that stands still",
    "ax.set_frame_on(False)": "the border",
    "ax.twinx()": "the number of axes",
    "ax.clear()": "still part",
    "ax.bar(['new'], [1])": "the categories.*update_units",
}


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def assert_points_at(line, cause, text):
    assert re.findall(r"^----> +\d+ +(.*)", text, re.MULTILINE) == [line], text
    assert re.search(cause, text, re.DOTALL) and len(text.splitlines()) <= 16, text


@pytest.mark.parametrize(
    "line, cause",
    [*ANY_TIME.items(), ("ax.plot(np.random.default_rng().random(3))", "default_rng")],
)
def test_in_the_first_frame_it_fails_the_cell(shell, capsys, line, cause):
    assert not shell.run_cell(CELL.format(start=2, line=line)).success
    assert_points_at(line, f"at k = 2.*{cause}", capsys.readouterr().out)


@pytest.mark.parametrize("line, cause", (ANY_TIME | LATER).items())
def test_at_a_later_value_it_shows_in_the_figure_which_then_recovers(shell, line, cause):
    assert shell.run_cell(CELL.format(start=1, line=line)).success
    figure = shell.user_ns["figure"]
    before = figure.frame()
    assert_points_at(line, f"at k = 2.*{cause}", figure.frames.message({"k": 2})["error"])
    assert figure.frame() == before


def test_a_change_that_only_the_first_frame_makes_is_blamed_on_it(shell):
    assert shell.run_cell(CELL.format(start=2, line="ax.grid()")).success
    error = shell.user_ns["figure"].frames.message({"k": 1})["error"]
    assert_points_at("ax.grid()", "still part", error)


def test_what_cannot_be_copied_is_named(shell):
    shell.run_cell("import threading; lock = threading.Lock()")
    error = shell.run_cell(CELL.format(start=1, line="print(lock)")).error_in_exec
    assert "copies what its function uses" in str(error) and "lock" in str(error)


def test_a_control_that_cannot_be_used_is_shown_as_briefly(shell, capsys):
    line = "@live(fig, k=(0, 3))"
    cell = re.sub("@live.*", line, CELL.format(start=1, line="pass"))
    assert not shell.run_cell(cell).success
    assert_points_at(line, "In the cell.*k must be a slider", capsys.readouterr().out)

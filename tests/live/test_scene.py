import re
import warnings
from itertools import groupby

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets import Dropdown, IntSlider

from course import drawn, run
from figures import GALLERY, X, dots, empty, figure_of, from_gallery, sunk
from linlab import draw
from linlab.live import internals, live


@pytest.mark.parametrize("name", GALLERY)
def test_a_frame_depends_on_its_controls_alone(name):
    figure = from_gallery(name)
    first, last = figure.frame(), figure.frame(k=2)
    assert first != last and not first.warnings
    assert figure.frame(k=1) not in (first, last)
    assert (figure.frame(k=2), figure.frame()) == (last, first)


def test_a_title_that_one_frame_sets_is_gone_in_the_next():
    figure = figure_of(
        lambda ax, k: k and ax.set_title("set", color="red", bbox={} if k > 1 else None)
    )
    first, plain = figure.frame(), figure.frame(k=1)
    assert figure.frame(k=2) != plain == figure.frame(k=1) != first == figure.frame()


@pytest.mark.parametrize(
    "change", [lambda ax: ax.set_position([0, 0, 1, 1]), lambda ax: ax.set_title("a", zorder=0)]
)
def test_one_frame_leaves_no_trace_on_the_next(change):
    figure = figure_of(lambda ax, k: (ax.plot([1, 2]), ax.set_title("a"), k and change(ax)))
    first = figure.frame()
    figure.frame(k=1)
    assert figure.frame() == first


def test_there_is_room_for_a_title_that_only_later_frames_have():
    ax = axes_at(figure_of(lambda ax, k: k and ax.set_title("late")), k=2)
    assert ax.figure.bbox.containsy(ax.title.get_window_extent().ymax)


def test_a_title_set_above_stays():
    assert ">Φ<" in drawn(from_gallery("line"), k=2)


def test_matplotlib_still_has_its_private_colour_cycles_but_live_works_without(monkeypatch):
    assert internals.colour_cycle_rewinder([empty()[1]])
    with_them = from_gallery("line").frame(k=2)
    monkeypatch.setattr(internals, "COLOUR_CYCLES", ("_gone",))
    assert from_gallery("line").frame(k=2) == with_them


def axes_at(figure, **position):
    return figure.frames.staged(figure.position | position).fig.axes[0]


def test_open_limits_cover_the_ends_of_all_controls_together():
    fig, ax = empty()
    ax.set_xlim(0, 4)
    figure = live(fig, a=IntSlider(1, min=-2, max=3), b=IntSlider(1, max=5))(
        lambda a, b: ax.plot(X, a * b + 0 * X)
    )
    assert axes_at(figure).get_xlim() == (0, 4)
    assert axes_at(figure).get_ylim() == pytest.approx((-10 - 1.25, 15 + 1.25))


def test_an_end_that_fails_or_warns_does_not_set_the_limits():
    fig, ax = empty()

    @live(fig, k=IntSlider(1, max=2))
    def figure(k):
        ax.plot([0, 1 / k])
        if k == 2:
            ax.plot([0, 1e9])
            warnings.warn("diverges", stacklevel=1)

    assert axes_at(figure).get_ylim()[1] < 2


@pytest.mark.parametrize("name", ["from zero", "equal"])
def test_limits_that_are_partly_open_cover_the_ends_too(name):
    ax = axes_at(from_gallery(name), k=2)
    (line,) = ax.lines  # and no arrow
    assert all(ax.viewLim.contains(*point) for point in line.get_xydata())


def test_a_frames_tight_layout_allows_for_the_widest_numbers():
    fig, (left, right) = plt.subplots(1, 2)
    figure = live(fig, k=IntSlider(max=5))(lambda k: (right.plot([0, 10**k]), fig.tight_layout()))
    first, second = figure.frames.staged({"k": 5}).fig.axes
    assert first.bbox.x1 < second.get_tightbbox().x0


@pytest.mark.parametrize(
    "frame",
    [
        lambda ax, k: ax.legend(ax.plot([k]), ["a" * 9 * k], loc=2, bbox_to_anchor=(1, 1)),
        lambda ax, k: ax.figure.suptitle(k, y=1.1),
        lambda ax, k: ax.figure.colorbar(ax.scatter([1, 2], [1, 2], c=[0, -(40**k)]), label="c"),
    ],
)
def test_what_sticks_out_of_the_figure_is_shown_as_in_a_notebook(frame):
    fig, ax = sunk()
    figure = live(fig, k=IntSlider(1, min=1, max=3))(lambda k: frame(ax, k))
    frame(ax, 3)
    fig.set_dpi(200)  # as it is saved: at fewer, the letters are rounded to whole pixels
    inked, paper = fig.get_tightbbox(), figure.frames.scene.paper
    assert inked.y0 < 0 and paper.contains(*inked.p0) and paper.contains(*inked.p1)
    assert figure.frames.scene.stage.fig.bbox.size == pytest.approx(72 * paper.size)
    assert figure.frame(k=2) != figure.frame()


def test_a_still_legend_stays_where_it_is_when_a_frame_draws_under_it():
    fig, ax = dots()
    ax.legend(loc="best")
    figure = live(fig, k=IntSlider(max=1))(lambda k: (ax.plot(X, 0 * X + 2 + 1.8 * k), ax.grid()))
    assert figure.frame(k=1) != figure.frame()
    first, last = (axes_at(figure, k=k).get_legend().get_window_extent() for k in (0, 1))
    assert first.bounds == last.bounds


@pytest.mark.parametrize("quickly", [True, False])
def test_a_later_style_leaves_a_figure_as_it_was(monkeypatch, quickly):
    assert isinstance(plt.rcParams, dict)  # or every frame is slower
    if not quickly:
        monkeypatch.setattr(internals, "dict", type("Other", (), {}), raising=False)
    figure = figure_of(lambda ax, k: (ax.text(k, 1, "words"), ax.set_xlabel("x")))
    before = figure.frame(k=1)
    with plt.style.context("dark_background"):
        assert figure.frame(k=1) == before and plt.rcParams["text.color"] == "white"


def test_every_choice_of_categories_is_on_the_chart():
    fig, ax = empty()
    groups = ["ab", "cde", "fa"]
    figure = live(fig, group=Dropdown(options=groups))(lambda group: ax.bar(list(group), 1))
    for n, group in enumerate(groups):
        ax = axes_at(figure, group=n)
        names = dict(zip(ax.get_xticks(), (label.get_text() for label in ax.get_xticklabels())))
        assert "".join(names[round(bar.get_center()[0])] for bar in ax.patches) == group
        assert all(ax.viewLim.containsx(bar.get_center()[0]) for bar in ax.patches)


@pytest.mark.parametrize(
    "frame, arrows",
    [
        (lambda ax: ax.plot([1, 3], [2, 3.99]), {}),
        (lambda ax: ax.plot([1, 3], [2, 6]), {"^": [(0.5, 1)]}),
        (lambda ax: ax.plot([1, 3], [-2, -6]), {"v": [(0.25, 0)]}),
        (lambda ax: ax.plot([1, 2, 9], [1, np.nan, 1], "o"), {">": [(1, 0.25)]}),
        (lambda ax: ax.scatter([-1, 2], [3, 2]), {"<": [(0, 0.75)]}),
        (lambda ax: ax.bar([1, 2, 3], [3, 5, 9]), {"^": [(0.5, 1), (0.75, 1)]}),
        (lambda ax: ax.barh([1], [5]), {">": [(1, 0.25)]}),
        (lambda ax: ax.fill_between([1, 3], 1, [2, 6]), {"^": [(0.5, 1), (0.75, 1)]}),
        (lambda ax: ax.axhline(9), {"^": [(0, 1)]}),
        (lambda ax: (ax.axvspan(1, 9), ax.axhline(1), draw.line(ax, (0, 5))), {}),
    ],
)
def test_data_beyond_the_limits_are_marked_at_the_edge(frame, arrows):
    lines = axes_at(figure_of(lambda ax, k: frame(ax))).lines
    marks = {a.get_marker(): a.get_xydata() for a in lines if a.get_marker() in list("<>v^")}
    assert marks.keys() == arrows.keys()
    for arrow, places in arrows.items():
        assert marks[arrow] == pytest.approx(np.array(places))


def test_a_frame_goes_between_the_still_artists_as_its_zorder_says():
    fig, ax = dots()
    figure = live(fig)(lambda: (ax.axvspan(1, 2, color="#111111"), ax.plot([1], color="#222222")))
    sheets = dict(enumerate(figure.frames.scene.still)) | figure.frame().sheets
    order = re.findall("#111111|#222222|#0000ff|>still<", "".join(sheets.values()))
    assert [name for name, _ in groupby(order)] == [
        "#111111",
        "#0000ff",
        "#222222",
        "#0000ff",
        ">still<",
    ]


def test_a_figure_keeps_its_own_data_helpers_and_axes():
    own_cell = """
import numpy as np, ipywidgets
from linlab import draw
from linlab.live import live
x, settings, rng = np.arange(3.0), {"power": lambda: scale}, np.random.default_rng(0)
scale = 2
def helper(): return x ** settings["power"]()
fig, ax = draw.panels()
@live(fig, k=ipywidgets.IntSlider(1, max=2))
def figure(k):
    x[0] += k
    ax.plot(helper() + rng.normal(size=3))
"""
    later = "x[:] = 9; scale = 5; settings.clear(); helper = None; fig.clear(); del ax"
    ((figure, first_frame),) = run([own_cell, later]).figures.items()
    assert figure.frame(k=2).sheets != first_frame == figure.frame().sheets
    noise = np.random.default_rng(0).normal(size=3)
    assert axes_at(figure, k=2).lines[0].get_ydata() == pytest.approx([4, 1, 4] + noise)


def test_text_stays_text():
    figure = figure_of(lambda ax, k: ax.text(1, 1, "<b>5 & 6 気温", family='"><i>'))
    assert "&lt;b&gt;5 &amp; 6 気温" in drawn(figure) and "<i>" not in drawn(figure)

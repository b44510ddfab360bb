import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx

from linlab import datasets, draw, with_intercept

X, Y = datasets.engel()


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def error(w0, w1):
    return np.mean((np.multiply.outer(w1, X) + np.expand_dims(w0, -1) - Y) ** 2, axis=-1)


def test_contours_lie_at_their_levels_around_the_star():
    _, ax = draw.panels()
    contours = draw.bowl(ax, with_intercept(X), Y, levels=[0.05, 0.2])
    for level, outline in zip(contours.levels, contours.get_paths()):
        assert error(*outline.vertices.T) == approx(level, rel=0.02)
    assert ax.lines[0].get_xydata()[0] == approx(np.polyfit(X, Y, 1)[::-1])


def test_the_surface_lies_at_the_height_of_the_loss():
    _, ax = draw.panels(solid=0)
    draw.bowl(ax, with_intercept(X), Y)
    w0, w1, J = ax.lines[0].get_data_3d()
    assert error(w0, w1) == approx(J, nan_ok=True) and np.nanmax(J) > 2 * np.nanmin(J)


def test_a_line_spans_the_axes_or_says_where_it_went():
    _, ax = draw.panels()
    ax.set(xlim=(0, 2), ylim=(0, 9))
    draw.line(ax, (1, 3))
    assert ax.lines[0].get_xydata().tolist() == [[0, 1], [2, 7]] and not ax.texts
    draw.line(ax, (-1e308, -1e308))
    assert ax.texts[0].get_text() == "↓ off the chart"


def test_each_square_has_its_residual_for_a_side():
    _, ax = draw.panels()
    draw.squares(ax, [0, 1], [1, 5], [3, 4])
    assert [tuple(p.get_extents().size) for p in ax.collections[0].get_paths()] == [(2, 2), (1, 1)]


def test_an_unknown_meaning_lists_the_known():
    with pytest.raises(ValueError, match="data, test, fit"):
        draw.plot(draw.panels()[1], "red", [0], [0])

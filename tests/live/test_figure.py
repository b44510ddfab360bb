import re
import threading
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets import Checkbox, Dropdown, FloatLogSlider, FloatSlider, IntSlider, Play, Text
from PIL import Image

from course import run
from linlab import draw
from linlab.live import Point, live


def figure_of(frame, solid=None, **controls):
    fig, ax = draw.panels(solid=solid)
    ax.plot([0, 4], [0, 4])
    return live(fig, **controls or {"k": IntSlider(0, max=3)})(lambda **at: frame(ax, **at))


def test_the_function_gets_snapped_values_of_the_right_types():
    controls = dict(
        a=FloatSlider(0.33, min=-0.3, max=1, step=0.1),
        b=FloatLogSlider(0.0123, min=-3, max=0, step=0.5),
        c=Dropdown(options={"x": None, "y": [1]}, index=1),
        d=Checkbox(True),
        e=Play(4, min=1, max=9, step=2),
    )
    figure = figure_of(lambda ax, **at: ax.set_title(str(list(at.values()))), **controls)
    assert figure.position == dict(a=6, b=2, c=1, d=1, e=2)
    assert [control.value for control in controls.values()] == [0.3, 0.01, [1], True, 5]
    assert "[0.3, 0.01, [1], True, 5]" in figure.frame()[0]
    assert "[0.0, 1.0, None, False, 1]" in figure.frame(a=3, b=6, c=0, d=0, e=0)[0]


@pytest.mark.parametrize(
    "frame",
    [
        lambda ax, k: ax.plot([0, 100 * k]),
        lambda ax, k: ax.scatter([1, 2], [k, 1]),
        lambda ax, k: ax.bar([1, 2], [k, 1]),
        lambda ax, k: ax.errorbar([1], [k], [1]),
        lambda ax, k: ax.fill_between([0, 1], k, 5),
        lambda ax, k: ax.axvline(k),
        lambda ax, k: ax.annotate("here", (k, 1), (2, 2), arrowprops={}),
        lambda ax, k: ax.contourf(np.arange(9).reshape(3, 3) ** (k + 1)),
        lambda ax, k: ax.imshow([[k, 1], [2, 9]], aspect="auto"),
        lambda ax, k: ax.legend(ax.plot([1]), [f"k = {k}"]),
        lambda ax, k: k and ax.set_title(f"$k^{k}$", color="red"),
        lambda ax, k: ax.figure.text(0.5, 0.5, k),
    ],
)
def test_a_frame_depends_on_its_controls_alone(frame):
    figure = figure_of(frame)
    first, artists = figure.frame(), len(figure.scene.fig.findobj())
    assert figure.frame(k=3) != first and figure.frame() == first
    assert len(figure.scene.fig.findobj()) == artists and not figure.scene.warnings


def test_markers_are_written_at_their_points_and_not_at_gaps():
    figure = figure_of(lambda ax, k: k and ax.plot([1, np.nan, 3, 1e90], [2, 2, 0.5, 1], "o"))
    (points,) = re.findall(r'points="([^"]*)"', figure.frame(k=1)[0])
    _, *marked, _ = (tuple(map(float, pair.split(","))) for pair in points.split())
    fig = figure.scene.fig
    wanted = fig.axes[0].transData.transform([(1, 2), (3, 0.5)]) * [1, -1] + [0, fig.bbox.height]
    assert np.array(marked) == pytest.approx(wanted, abs=0.01)


def test_a_surface_is_projected_and_turns():
    def frame(ax, k):
        ax.plot_surface(*np.meshgrid([0, 1, 2], [0, 1, 2]), np.eye(3))
        ax.view_init(azim=30 * k + 10)

    figure = figure_of(frame, solid=0)
    (axes, surface), (turned_axes, turned) = figure.frame(), figure.frame(k=1)
    assert surface.count("<path") == 4 and surface != turned and axes != turned_axes
    assert figure.frame() == [axes, surface]


@pytest.mark.parametrize(
    "change",
    [
        lambda ax: ax.set_ylim(0, 50),
        lambda ax: ax.set_xlabel("new"),
        lambda ax: ax.set_yscale("log"),
        lambda ax: ax.set_facecolor("red"),
        lambda ax: ax.grid(),
        lambda ax: ax.lines[0].set_ydata([1, 1]),
        lambda ax: ax.lines[0].remove(),
        lambda ax: ax.twinx(),
        lambda ax: ax.clear(),
    ],
)
def test_changing_the_still_layer_is_an_error_from_then_on(change):
    figure = figure_of(lambda ax, k: k and change(ax))
    for k in (1, 0):
        with pytest.raises(RuntimeError, match="changed the still part"):
            figure.frame(k=k)


def test_a_figure_keeps_its_own_data_helpers_and_axes():
    own_cell = """
import numpy as np, ipywidgets
from linlab import draw
from linlab.live import live
x, settings, rng = np.arange(3.0), {"power": lambda: scale}, np.random.default_rng()
scale = 2
def helper(): return x ** settings["power"]()
fig, ax = draw.panels()
@live(fig, k=ipywidgets.IntSlider(1))
def figure(k):
    x[0] += k
    ax.plot(helper() + rng.normal(size=3))
"""
    later = "x[:] = 9; scale = 5; settings.clear(); helper = None; fig.clear(); del ax"
    ((figure, first_frame),) = run([own_cell, later]).figures.items()
    assert figure.frame(k=2) != first_frame == figure.frame()


@pytest.mark.parametrize(
    "frame, error, message",
    [
        (lambda ax, k: plt.plot([k]), RuntimeError, "draws outside its figure"),
        (lambda ax, k: ax.plot(np.random.default_rng().random(3)), RuntimeError, "default_rng"),
        (lambda ax, k, lock=threading.Lock(): lock, TypeError, "copies what its function uses"),  # noqa: B008
        (lambda ax, k: 1 / k, ZeroDivisionError, "division"),
    ],
)
def test_mistakes_fail_their_own_cell(frame, error, message):
    with pytest.raises(error, match=message):
        figure_of(frame)
    plt.close("all")


def test_unusable_controls_are_named():
    with pytest.raises(TypeError, match="name must be a slider"):
        figure_of(print, name=Text())
    with pytest.raises(ValueError, match="flat axes"):
        Point(draw.panels(solid=0)[1], (0, 0))
    plt.close("all")


def test_a_warning_becomes_words_on_the_picture_and_text_stays_text():
    figure = figure_of(lambda ax, k: k and warnings.warn("<b>$5 & $6 気温", stacklevel=1))
    assert "&lt;b&gt;$5 &amp; $6 気温" in figure.frame(k=1)[0]
    assert "気温" not in figure.frame()[0]


def test_the_bundle_has_a_widget_a_still_and_fixed_text():
    figure = figure_of(lambda ax, k: ax.plot([k, 1]))
    before = figure.frame()
    data, metadata = figure._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == "Live figure: " + metadata["image/png"]["alt"]
    assert not plt.get_fignums() and figure.frame() == before


def test_saving_at_the_values_shown(tmp_path):
    figure = figure_of(lambda ax, k: ax.set_title(f"k is {k}"))
    figure.controls["k"].value = 2
    for kind, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        figure.save(tmp_path / f"a.{kind}")
        assert (tmp_path / f"a.{kind}").read_bytes().startswith(start)
    assert "k is 2" in (tmp_path / "a.svg").read_text()
    figure.save_gif(tmp_path / "a.gif", along="k")
    with Image.open(tmp_path / "a.gif") as film:
        assert film.n_frames == 4 and figure.position == {"k": 2}
    with pytest.raises(ValueError, match="must end in"):
        figure.save(tmp_path / "a.txt")
    with pytest.raises(ValueError, match=r"one of \['k'\]"):
        figure.save_gif(tmp_path / "a.gif", along="alpha")

import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets import Dropdown, FloatLogSlider, FloatSlider, IntSlider, Play
from matplotlib.figure import Figure
from PIL import Image

from figures import figure_of, from_gallery
from linlab import draw
from linlab.live import fonts, live


def test_a_saved_picture_says_what_values_it_shows(tmp_path):
    def frame(ax, k, kind):
        ax.set_title(f"k is {k}")
        warnings.warn("take $care$", stacklevel=1)

    figure = figure_of(frame, k=IntSlider(description="steps"), kind=Dropdown(options=["a", "b"]))
    figure.controls["k"].value = 2
    for kind, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        figure.save(tmp_path / f"a.{kind}")
        assert (tmp_path / f"a.{kind}").read_bytes().startswith(start)
    saved = (tmp_path / "a.svg").read_text()
    assert all(words in saved for words in ("k is 2", "steps = 2,  kind = a", "take $care$"))
    with pytest.raises(ValueError, match="must end in"):
        figure.save(tmp_path / "a.txt")


@pytest.mark.parametrize(
    "control, shown",
    [
        (FloatSlider(0.3, max=1, step=0.1, readout_format=".0%"), "30%"),
        (FloatSlider(0.125, max=1, step=0.005, readout_format=".0%"), "12.5%"),
        (FloatSlider(0.1, max=1, step=0.01), "0.10"),
        (IntSlider(1_234_567, max=2_000_000), "1234567"),
        (FloatLogSlider(10**-1.5, min=-6, max=7, step=0.25), "0.0316"),
        (FloatLogSlider(10**-5.75, min=-6, max=7, step=0.25), "1.78e-6"),
        (FloatLogSlider(10**3.5, min=-6, max=7, step=0.25), "3160"),
        (FloatLogSlider(10**6, min=-6, max=7, step=0.25), "1e+6"),
        (FloatLogSlider(1 / 32, base=2, min=-6, step=1), "0.0313"),
    ],
)
def test_a_caption_writes_a_value_as_its_slider_does(tmp_path, control, shown):
    figure_of(lambda ax, k: None, k=control).save(tmp_path / "a.svg")
    assert f"<!-- k = {shown} -->" in (tmp_path / "a.svg").read_text()


def test_the_caption_goes_under_the_figure_and_moves_nothing(tmp_path):
    fig, ax = draw.panels()
    draw.legend(fig, fit="a key at the bottom")
    live(fig)(lambda: None).save(tmp_path / "bare.png", dpi=50)
    live(fig, k=IntSlider())(lambda k: None).save(tmp_path / "captioned.png", dpi=50)
    bare, captioned = (
        np.asarray(Image.open(tmp_path / f"{name}.png").convert("L").reduce(5), int)
        for name in ("bare", "captioned")
    )
    assert len(captioned) > len(bare) and abs(captioned[: len(bare)] - bare).max() < 40


@pytest.mark.parametrize("setting", ["figure.autolayout", "figure.constrained_layout.use"])
def test_saving_draws_once_whatever_the_default_layout(tmp_path, monkeypatch, setting):
    with plt.rc_context({setting: True}):
        figure = from_gallery("line")
    engines = []
    monkeypatch.setattr(Figure, "draw", lambda fig, _: engines.append(fig.get_layout_engine()))
    figure.save(tmp_path / "a.png")
    assert engines == [None]


def test_a_saved_span_lies_under_the_still_points(tmp_path):
    def dots(name):
        figure = from_gallery(name)
        figure.controls["k"].value = 3
        figure.save(tmp_path / "a.png", dpi=60)
        pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"), int)
        return np.count_nonzero(pixels[..., 2] - pixels[..., 0] > 100)

    assert dots("span") == pytest.approx(dots("maths"), rel=0.1) and dots("span") > 300


@pytest.mark.parametrize(
    "control, fps, delay",
    [(Play(max=3, interval=500), None, 500), (Play(max=3), None, 30), (Play(max=3), 10, 100)],
)
def test_a_gif_keeps_plays_pace(tmp_path, control, fps, delay):
    figure = figure_of(lambda ax, k: ax.plot([k, 1]), k=control)
    figure.save_gif(tmp_path / "a.gif", along="k", fps=fps, dpi=30)
    with Image.open(tmp_path / "a.gif") as film:
        assert (film.n_frames, film.info["duration"], figure.position) == (4, delay, {"k": 0})
    with pytest.raises(ValueError, match=r"one of \['k'\]"):
        figure.save_gif(tmp_path / "a.gif", along="alpha")


def test_a_saved_title_uses_an_installed_font_that_has_its_characters(tmp_path, recwarn):
    # Matplotlib ships STIX, which has this script letter. Its default font does not.
    figure_of(lambda ax, k: ax.set_title("𝒜")).save(tmp_path / "a.svg")
    font, boxes = fonts.with_fallbacks(fonts.FontProperties(), "𝒜")
    assert len(font.get_family()) == 2 and not boxes and not recwarn.list


def test_japanese_is_saved_in_a_japanese_font(tmp_path):
    font, boxes = fonts.with_fallbacks(fonts.FontProperties(), "気温")
    if boxes:
        pytest.skip("No Japanese font is installed.")
    pictures = []
    for title in ("気温", "売上"):  # as boxes, they would look alike
        figure_of(lambda ax, k, title=title: ax.set_title(title)).save(tmp_path / "a.png", dpi=50)
        pictures.append((tmp_path / "a.png").read_bytes())
    assert pictures[0] != pictures[1]


def test_where_no_font_has_a_character_saving_says_so(tmp_path):
    with pytest.warns(UserWarning, match="No installed font has the characters \U00017000,"):
        figure_of(lambda ax, k: ax.set_title("in Tangut: \U00017000")).save(tmp_path / "a.png")

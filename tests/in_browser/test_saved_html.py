"""A figure saved as one .html file, opened from the disk."""

import pytest
from ipywidgets import FloatSlider, IntSlider
from playwright.sync_api import expect

from browser import shown
from course import run
from figures import figure_of
from hands import DESCENT, assert_shows, drag, eventually, offline, press, slider, type_in


def assert_drawn_as(view, figure, **position):
    eventually(lambda: shown(view) == position)
    assert_shows(view, dict(enumerate(figure.frames.scene.still)) | figure.frame(**position).sheets)


def test_the_control_in_the_hand_wins_and_the_others_follow_visibly(lab, tmp_path):
    figure = run([DESCENT]).descent
    starts = {"alpha": 0.45, "step": 60, "start": ([-1, 0, 1], [0.3, 1])}
    figure.save(tmp_path / "a.html", store=[{"step": range(58, 61), "start": (-1, 0.3)}, starts])
    with offline(lab.browser, (tmp_path / "a.html").as_uri()) as page:
        view = page.locator(".linlab-figure")
        expect(view).to_contain_text("pictures are stored here")
        press(slider(view, "α"), "End")
        expect(view.get_by_role("status")).to_contain_text("diverges")

        drag(view.locator(".handle"), (900, -900))
        eventually(lambda: shown(view)["start"] == [1, 1])
        expect(view.get_by_role("textbox").first).to_have_value("0.45")
        frame = figure.frame(alpha=44, step=60, start=[1, 1])
        assert_shows(view, dict(enumerate(figure.frames.scene.still)) | frame.sheets)

        assert type_in(view, "step", "3") == "58"
        eventually(lambda: shown(view)["start"] == [-1, 0.3])
        expect(view.locator(".handle")).to_have_accessible_name(
            "start at -1, 0.3. The arrow keys move it."
        )
        view.get_by_role("button", name="Play step").click()
        expect(view.get_by_role("textbox").last).to_have_value("60")
        expect(view.locator("text").filter(has_text="0.45 60 (-1.0, 0.3)")).to_be_visible()


def test_a_drag_puts_back_what_it_pushed_aside_on_its_way(lab, tmp_path):
    controls = {"a": IntSlider(5, max=10), "b": IntSlider(3, max=4)}
    figure = figure_of(lambda ax, a, b: ax.set_title(f"{a} {b}"), **controls)
    figure.save(tmp_path / "a.html", store=[{"a": [5, 10]}, {"b": [0, 4]}])
    with offline(lab.browser, (tmp_path / "a.html").as_uri()) as page:
        view = page.locator(".linlab-figure")
        drag(slider(view, "a"), (30, 0), (200, 0))
        assert_drawn_as(view, figure, a=10, b=3)
        drag(slider(view, "a"), (-200, 0))
        assert_drawn_as(view, figure, a=0, b=4)


def test_a_thinned_slider_still_reads_and_takes_percentages(lab, tmp_path):
    share = FloatSlider(0, max=1, step=0.1, readout_format=".0%")
    figure = figure_of(lambda ax, share: ax.set_title(share), share=share)
    figure.save(tmp_path / "a.html", store=[{"share": [0.3, 0.8]}])
    with offline(lab.browser, (tmp_path / "a.html").as_uri()) as page:
        view = page.locator(".linlab-figure")
        assert [type_in(view, "share", text) for text in ("75%", "0.27")] == ["80%", "30%"]


@pytest.mark.parametrize("words", ["</script><b>気温", "<!--<script>"])
def test_text_stays_text(lab, tmp_path, words):
    control = IntSlider(max=1, description=words)
    figure = figure_of(lambda ax, k: ax.set_title(f"{words} {k}"), k=control)
    figure.description = words
    figure.save(tmp_path / "a.html")
    with offline(lab.browser, (tmp_path / "a.html").as_uri()) as page:
        press(slider(page, words), "End")
        assert_drawn_as(page.locator(".linlab-figure"), figure, k=1)
        assert page.title() == words and not page.locator("b").count()

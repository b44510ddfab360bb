"""Chapter 2's main figure, moved by hand in real JupyterLab. No test here depends on speed."""

import ast
import json
import re
import time
from html import unescape

import pytest
from playwright.sync_api import expect

from browser import ask_kernel, command, live_figures, run_all, shown
from course import NOTEBOOKS, code_cells

SLIDER = ".noUi-handle, .ui-slider-handle"  # under ipywidgets 8 and 7
expect.set_options(timeout=30_000)


def cells_for(chapter, figure):
    """A chapter's cells, up to this figure and without the earlier ones."""
    cells = code_cells(NOTEBOOKS[chapter - 1])
    last = next(i for i, cell in enumerate(cells) if cell.endswith(f"\n{figure}"))
    return ["\n".join(cell for cell in cells[1:last] if "draw.panels" not in cell), cells[last]]


DESCENT = cells_for(2, "descent")
COUNT_REQUESTS = """
from linlab.live.view import View
requests, answer = [], View._answer
View._answer = lambda self, *message: (requests.append(message[1]), answer(self, *message))
"""
LINKS_OFF = """
from linlab.live.view import Picture
Picture._esm = Picture._esm.replace("await getModel(steps.model)", "await Promise.reject()")
"""


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def started(page):
    run_all(page, figures=1)
    figure = live_figures(page).first
    figure.scroll_into_view_if_needed()
    return figure


def assert_settles(figure, name="descent", **position):
    """The screen comes to hold the very frame that the kernel draws for its own controls."""

    def from_kernel(expression):
        text = ask_kernel(figure.page, f"__import__('json').dumps({expression})")
        return json.loads(ast.literal_eval(text))

    def agreed():
        on_screen = shown(figure)
        return on_screen == from_kernel(f"{name}.position") == on_screen | position

    eventually(agreed)
    svg, sheet = from_kernel(f"{name}.frame()[-1]"), figure.locator(".frame").last
    outlines = sheet.locator("path[d]").evaluate_all("all => all.map(p => p.getAttribute('d'))")
    assert outlines == re.findall(r' d="([^"]*)"', svg) != []
    words = [unescape(text) for text in re.findall(r">([^<>]*)</text>", svg)]
    assert sheet.locator("text").all_text_contents() == words


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(locator, *offsets):
    mouse, (x, y) = locator.page.mouse, centre(locator)
    mouse.move(x, y)
    mouse.down()
    for dx, dy in offsets:
        mouse.move(x + dx, y + dy, steps=4)
    mouse.up()


def press(locator, key, times=1):
    for _ in range(times):
        locator.press(key)


@pytest.mark.parametrize("prelude", ["", LINKS_OFF], ids=["links", "no links"])
def test_slider_play_and_dragging(lab, prelude):
    with lab.open([prelude, *DESCENT]) as page:
        figure = started(page)
        height = figure.bounding_box()["height"]
        alpha, scrub = figure.locator(SLIDER).all()
        press(alpha, "ArrowRight", 3)
        assert_settles(figure, alpha=26)
        assert ask_kernel(page, "descent._view.picture.linked") == str(not prelude)

        figure.locator("button:has(.fa-play)").click()
        eventually(lambda: 0 < shown(figure)["step"] < 60)
        assert_settles(figure, step=60)
        expect(figure.locator(".widget-readout").last).to_have_text("60")
        press(scrub, "Home")
        assert_settles(figure, step=0)

        x, y = centre(figure.locator(".handle"))
        drag(figure.locator(".handle"), (150, 60), (20, -70), (90, -40))
        assert_settles(figure)
        assert centre(figure.locator(".handle")) == pytest.approx((x + 90, y - 40), abs=1)
        dot = figure.locator(".frame marker:has([style*='stroke: #ffffff']) + polyline").first
        at = dot.evaluate(
            "dot => DOMPoint.fromPoint(dot.points[1]).matrixTransform(dot.getScreenCTM()).toJSON()"
        )
        assert (at["x"], at["y"]) == pytest.approx((x + 90, y - 40), abs=2)

        drag(alpha, *[(-300, 0), (60, 0)] * 5, (300, 0))
        assert_settles(figure, alpha=54)
        expect(figure.locator(".frame")).to_contain_text("diverges")
        assert figure.bounding_box()["height"] == height

        ask_kernel(page, "setattr(descent.controls['alpha'], 'value', 0.1234)")
        ask_kernel(page, "setattr(descent.controls['start'], 'value', (1, 1))")
        assert_settles(figure, alpha=11, start=[1, 1])


def test_running_the_cell_again_gives_a_fresh_figure_and_frees_the_old(lab):
    widgets = "len(__import__('ipywidgets').Widget.widgets)"
    with lab.open(DESCENT) as page:
        figure = started(page)
        before = ask_kernel(page, widgets)
        for _ in range(2):
            press(figure.locator(SLIDER).first, "Home")
            assert_settles(figure, alpha=0)
            page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
            command(page, "notebook:run-cell")
            assert_settles(figure, alpha=23)
        assert live_figures(page).count() == 1 and ask_kernel(page, widgets) == before


def test_frames_are_sent_ahead_only_for_the_control_in_use(lab):
    asked = "[p for request in requests for p in request['positions']]"
    with lab.open([COUNT_REQUESTS, *DESCENT]) as page:
        figure = started(page)
        assert_settles(figure)
        assert ask_kernel(page, "requests") == "[]"
        figure.locator(SLIDER).first.hover()
        eventually(lambda: ask_kernel(page, f"len({asked})") == "54")
        positions = ast.literal_eval(ask_kernel(page, asked))
        assert [p["alpha"] for p in positions[:4]] == [24, 22, 25, 21]
        assert {p["step"] for p in positions} == {60}
        press(figure.locator(SLIDER).first, "End")
        assert_settles(figure, alpha=54)
        assert ask_kernel(page, f"len({asked})") == "54"


def test_the_basis_count_family_and_width_at_their_ends(lab):
    with lab.open(cells_for(5, "weighted_bases")) as page:
        figure = started(page)
        count, width = figure.locator(SLIDER).all()
        for family, key, M in (0, "End", 15), (1, "Home", 0), (2, "End", 15):
            figure.locator("select").select_option(index=family)
            press(count, key)
            press(width, key)
            assert_settles(figure, "weighted_bases", family=family, M=M, width=25 * bool(M))
            expect(figure.locator(".frame image")).to_be_visible()


def test_an_exception_shows_as_text_and_clears(lab):
    cell = """
from ipywidgets import Checkbox
from linlab import draw
from linlab.live import live
fig, ax = draw.panels()
@live(fig, fail=Checkbox())
def fragile(fail):
    ax.plot([0, float("<b>bold</b>" if fail else 1)])
fragile"""
    with lab.open([cell]) as page:
        figure = started(page)
        figure.locator("input").check()
        expect(figure.get_by_role("alert")).to_contain_text("to float: '<b>bold</b>'")
        figure.locator("input").uncheck()
        expect(figure.get_by_role("alert")).to_be_hidden()


@pytest.mark.current_versions
@pytest.mark.parametrize("at_once", [True, False], ids=["second thread", "queued"])
def test_comms_over_subshells_while_another_cell_draws(lab, at_once):
    # ipykernel 7.4 sends a widget's messages back to the main thread. Earlier 7.x do not.
    earlier = "import ipykernel.comm.comm as c; c.BaseComm._reply_subshell_for = None"
    busy = """
import io, pathlib, matplotlib.pyplot as plt
pathlib.Path("drawing").touch()
while pathlib.Path("drawing").exists():
    other, axes = plt.subplots()
    axes.set(yscale="log", title=r"$\\sum_n x_n^2$")
    other.savefig(io.BytesIO())
    plt.close(other)
print("finished drawing")"""
    lab.configure("apputils-extension/kernels-settings", {"commsOverSubshells": "perCommTarget"})
    try:
        with lab.open([earlier if at_once else "", *DESCENT, busy]) as page:
            page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
            eventually((lab.folder / "drawing").exists)
            figure = live_figures(page).first
            for position in range(24, 34):
                press(figure.locator(SLIDER).first, "ArrowRight")
                eventually(lambda at=position: shown(figure)["alpha"] == at or not at_once)
                expect(figure.get_by_role("alert")).to_be_hidden()
            (lab.folder / "drawing").unlink()
            expect(page.locator(".jp-OutputArea").last).to_have_text("finished drawing")
            assert_settles(figure, alpha=33)
    finally:
        lab.configure("apputils-extension/kernels-settings", {})


@pytest.mark.current_versions
def test_notebook_7_by_keyboard_alone(lab):
    with lab.open(DESCENT, app="notebooks") as page:
        figure = started(page)
        expect(figure.get_by_role("img").first).to_have_accessible_name(
            re.compile("^Gradient descent")
        )
        figure.locator(SLIDER).first.focus()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Tab")
        while not figure.locator(".handle:focus").count():
            assert figure.locator(":focus").count(), "Tab left the figure before its point"
            page.keyboard.press("Tab")
        page.keyboard.press("Shift+ArrowUp")
        page.keyboard.press("ArrowDown")
        assert_settles(figure, alpha=22)
        assert shown(figure)["start"] == pytest.approx([-1, 0.3 + 0.09 * 2.7])


@pytest.mark.current_versions
def test_by_touch_in_a_narrow_dark_pane(lab):
    with lab.open(DESCENT, viewport={"width": 600, "height": 900}, has_touch=True) as page:
        page.evaluate(
            "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
        )
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator("#jupyterlab-splash")).to_be_hidden()
        figure = started(page)
        for part in figure.locator(".stack, .widget-readout, button:visible").all():
            box = part.bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= 600
        expect(figure.locator(".stack")).to_have_css("background-color", "rgb(255, 255, 255)")
        screen = page.context.new_cdp_session(page)
        for control in figure.locator(".handle"), figure.locator(SLIDER).first:
            before, (x, y) = shown(figure), centre(control)
            for kind, way in (
                ("touchStart", [0]),
                ("touchMove", [15]),
                ("touchMove", [30]),
                ("touchEnd", []),
            ):
                points = [{"x": x + d, "y": y - d / 2} for d in way]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            eventually(lambda before=before: shown(figure) != before)
            assert_settles(figure)
        page.evaluate(
            "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Light'})"
        )


def test_installing_enables_the_server_extension(lab):
    assert (
        "linlab.no_delay | extension was successfully loaded" in (lab.folder / ".log").read_text()
    )


def test_a_late_answer_from_the_kernel_never_drags_play_back(lab):
    slow = """
import ipywidgets, time
set_state = ipywidgets.Play.set_state
ipywidgets.Play.set_state = lambda self, state: (time.sleep(0.1), set_state(self, state))
"""
    with lab.open([slow, *DESCENT]) as page:
        figure = started(page)
        press(figure.locator(SLIDER).last, "Home")
        assert_settles(figure, step=0)
        figure.locator(".stack").evaluate(
            """stack => {
              window.steps = [];
              const note = () => steps.push(JSON.parse(stack.dataset.position).step);
              new MutationObserver(note).observe(stack, { attributes: true });
            }"""
        )
        figure.locator("button:has(.fa-play)").click()
        assert_settles(figure, step=60)
        steps = page.evaluate("steps")
        assert steps == sorted(steps) and steps[-1] == 60

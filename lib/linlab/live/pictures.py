"""Frames as matplotlib's own pictures: PNG, SVG, PDF and GIF."""

import io
import textwrap
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.colors import to_rgb
from matplotlib.transforms import Bbox, ScaledTranslation
from PIL import Image

from linlab.live import blame, fonts
from linlab.live.frames import Frames, axes_in
from linlab.live.positions import Position

CAPTION_SIZE = 10  # points
LINE = 1.6 * CAPTION_SIZE / 72  # inches
LETTERS_AN_INCH = 12


class Picture(NamedTuple):
    data: bytes
    boxes: str  # the characters that no installed font has


def picture(frames: Frames, position: Position, kind: str, dpi: float) -> Picture:
    """One frame, over a caption that gives the controls' values and any warning."""
    with frames.scene.styled(), blame.catching_warnings() as caught:
        stage = frames.staged(position)
        fig, axes = stage.fig, axes_in(stage)
        paper = frames.scene.paper
        ink = "#444444" if sum(to_rgb(fig.get_facecolor())) > 1.5 else "#cccccc"
        for ax in stage.solids:  # as on the screen
            ax.computed_zorder = False
            for artist in stage.added(ax):
                artist.set_zorder(artist.get_zorder() + 1000)
        for name in frames.lattices:
            axes[name].plot(*position[name], "ko", ms=16, mew=2, mfc="none", zorder=2000)

        notes = frames.spell(position), *map(str, caught[:1])
        letters = int(LETTERS_AN_INCH * fig.get_figwidth())
        lines = [line for note in notes for line in textwrap.wrap(note, letters)]
        for n, line in enumerate(lines):
            down = ScaledTranslation(0, paper.y0 - LINE * (n + 0.6), fig.dpi_scale_trans)
            style = {"ha": "center", "size": CAPTION_SIZE, "color": ink, "parse_math": False}
            fig.text(0.5, 0, line, style, transform=fig.transFigure + down)
        for legend in fig.legends:  # or it would follow the sheet's edge, down into the caption
            anchor = legend.get_bbox_to_anchor().transformed(fig.transFigure.inverted())
            legend.set_bbox_to_anchor(anchor.frozen(), fig.transFigure)
        boxes = fonts.add_fallbacks(fig)
        with rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
            fig.set_layout_engine(None)  # with any engine, even "none", savefig draws twice
        data = io.BytesIO()
        sheet = Bbox.from_extents(paper.x0, paper.y0 - LINE * len(lines), *paper.p1)
        fig.savefig(data, format=kind, dpi=dpi, bbox_inches=sheet)
    return Picture(data.getvalue(), boxes)


def film(frames: Frames, positions: Iterable[Position], fps: float, dpi: float) -> Picture:
    pictures = [picture(frames, position, "png", dpi) for position in positions]
    images = [Image.open(io.BytesIO(each.data)) for each in pictures]
    size = images[0].width, max(image.height for image in images)  # a warning takes a line more
    sheets = [Image.new("RGB", size, "white") for _ in images]
    for sheet, image in zip(sheets, images):
        sheet.paste(image)
    data, delay = io.BytesIO(), 10 * round(100 / fps)  # a GIF counts in hundredths of a second
    sheets[0].save(data, "gif", save_all=True, append_images=sheets[1:], duration=delay, loop=0)
    return Picture(data.getvalue(), "".join(dict.fromkeys("".join(p.boxes for p in pictures))))


def warn_of_boxes(saved: Picture) -> None:
    if saved.boxes:
        warnings.warn(
            f"No installed font has the characters {saved.boxes}, so they were saved as empty "
            "boxes. Install one that has, such as Noto Sans CJK for Japanese, restart the kernel "
            "and save again.",
            stacklevel=3,
        )

"""Artists to SVG, and the still layer to a PNG. Text is always left for the browser to set,
since its fonts cover every language."""

import base64
import functools
import hashlib
import io
from collections.abc import Iterable
from typing import Any

from matplotlib._path import convert_to_string  # type: ignore[attr-defined]
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Affine2D
from PIL import Image

SVG_DPI = 72  # matplotlib's SVG renderer works in points
STILL_DPI = 200  # twice the size on screen
UPSIDE_DOWN = Affine2D().scale(1, -1)
AS_ZEROS = str.maketrans("123456789", "0" * 9)

# Matplotlib remembers text sizes for each renderer, but every frame has a new one.
_text_size = functools.lru_cache(1024)(TextToPath().get_text_width_height_descent)


class _SVG(RendererSVG):
    """Does without rcParams, which a cell that runs on another thread would share."""

    def __init__(self, width: float, height: float) -> None:
        self._text = io.StringIO()
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        super().__init__(width, height, self._text, image_dpi=STILL_DPI, metadata=no_metadata)

    def _make_id(self, type: str, content: object) -> str:
        return type + hashlib.sha256(str(content).encode()).hexdigest()[:10]

    def _draw_text_as_path(self, *args: Any) -> None:
        is_math = args[6]
        (super()._draw_text_as_path if is_math else self._draw_text_as_text)(*args)  # type: ignore

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        # Digits are all one size, so a title is measured once, whatever numbers it shows.
        return _text_size(s if ismath else s.translate(AS_ZEROS), prop.copy(), ismath)

    def _convert_path(
        self,
        path: Any,
        transform: Any = None,
        clip: Any = None,
        simplify: Any = None,
        sketch: Any = None,
    ) -> str:
        """Two decimals of a point are plenty, and a third shorter than matplotlib's six."""
        box = (0, 0, self.width, self.height) if clip else None
        codes = [b"M", b"L", b"Q", b"C", b"z"]
        return convert_to_string(path, transform, box, simplify, sketch, 2, codes, False).decode()

    def draw_markers(
        self, gc: Any, shape: Any, size: Any, path: Any, transform: Any, rgbFace: Any = None
    ) -> None:
        """One element for all of a line's markers, where matplotlib writes one for each."""
        places = transform.transform(path.vertices) * [1, -1] + [0, self.height]
        places = places[(abs(places) < 1e5).all(axis=1)]  # drops the gaps, which are NaN
        outline = self._convert_path(shape, size + UPSIDE_DOWN, simplify=False)
        style = self._get_style(gc, rgbFace)  # type: ignore[attr-defined]
        name = self._make_id("m", (outline, style))
        self.writer.start("marker", id=name, markerUnits="userSpaceOnUse", overflow="visible")
        self.writer.element("path", d=outline, style=style)
        self.writer.end("marker")
        points = "%.2f,%.2f " * len(places) % tuple(places.ravel().tolist())
        self.writer.element(
            "polyline",
            points=f"0,0 {points}1,1",  # the two ends get no marker
            style=f"fill: none; marker-mid: url(#{name})",
            **self._get_clip_attrs(gc),  # type: ignore[attr-defined]
        )

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Groups would only be more for the browser to parse."""

    def close_group(self, s: str) -> None:
        pass

    def finish(self) -> str:
        self.finalize()
        text = self._text.getvalue()
        return text[text.index("<svg") :]


class _PixelsAndText(RendererAgg):
    """Draws pixels, but hands plain text to an SVG of the same size."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__(round(width), round(height), STILL_DPI)
        self.svg = _SVG(width, height)

    def draw_text(  # type: ignore[override]
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, **how: Any
    ) -> None:
        if how["ismath"]:
            return super().draw_text(gc, x, y, s, prop, angle, **how)
        prop = prop.copy()
        prop.set_size(self.points_to_pixels(prop.get_size_in_points()))
        self.svg.draw_text(gc, x, y, s, prop, angle, **how)


def svg(fig: Figure, artists: Iterable[Artist]) -> str:
    """These artists alone, on a transparent sheet the size of the figure."""
    renderer = _SVG(*fig.bbox.size)
    for artist in artists:
        if hasattr(artist, "do_3d_projection"):
            artist.do_3d_projection()
        artist.draw(renderer)
    return renderer.finish()


def still(fig: Figure, without: list[Artist]) -> str:
    """The figure as HTML: an image, and its text."""
    hidden = [artist for artist in without if artist.get_visible()]
    try:
        fig.set_dpi(STILL_DPI)
        for artist in hidden:
            artist.set_visible(False)
        renderer = _PixelsAndText(*fig.bbox.size)
        fig.draw(renderer)
    finally:
        fig.set_dpi(SVG_DPI)
        for artist in hidden:
            artist.set_visible(True)
    png = io.BytesIO()
    size = renderer.width, renderer.height
    Image.frombuffer("RGBA", size, renderer.buffer_rgba()).save(png, "png", compress_level=3)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    return f'<img alt="" draggable="false" src="{source}">{renderer.svg.finish()}'

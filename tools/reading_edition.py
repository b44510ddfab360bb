"""Build the course as linked web pages that need no kernel and no network.

python tools/reading_edition.py site
"""

import functools
import re
import sys
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import mistune
import nbformat
import ziamath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

ROOT = Path(__file__).parent.parent
STYLE = """
body { font: 18px/1.55 Georgia, serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
h1, h2, h3, nav, figcaption, table { font-family: system-ui, sans-serif; }
nav { display: flex; justify-content: space-between; gap: 1rem; margin: 2rem 0; font-size: 15px; }
pre { font-size: 13px; padding: 0.6rem; overflow-x: auto; }
code { font-size: 85%; }
figure { margin: 1rem 0; text-align: center; }
figure img { max-width: 100%; }
figcaption { font-size: 14px; color: #555; }
table { border-collapse: collapse; font-size: 15px; }
td, th { border-bottom: 1px solid #ccc; padding: 0.3rem 0.6rem; text-align: left; }
.formula { display: block; margin: 1rem auto; max-width: 100%; }
.output { border-left: 3px solid #ccc; }
""" + HtmlFormatter().get_style_defs(".highlight")


@functools.cache
def formula(tex: str, inline: bool) -> str:
    """As an SVG of outlines, which needs neither a script nor a font."""
    typeset = ziamath.Latex(tex.replace("{aligned}", "{align*}"), size=18, inline=inline)
    source = "data:image/svg+xml," + quote(typeset.svg())
    place = (
        f'style="vertical-align: {typeset.getyofst() - 1:.1f}px"' if inline else 'class="formula"'
    )
    return f'<img {place} alt="{escape(tex)}" src="{source}">'


class Renderer(mistune.HTMLRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        if re.fullmatch(r"[\w./-]+\.(ipynb|md)", url):  # all the pages lie in one folder
            url = page_name(Path(url))
        return super().link(text, url, title)

    def block_code(self, code: str, info: str | None = None) -> str:
        return python(code) if info == "python" else super().block_code(code, info)

    def formula(self, tex: str, inline: bool) -> str:
        return formula(tex, inline)


def markdown(text: str) -> str:
    def parse_formula(_parser: Any, match: re.Match, state: Any) -> int:
        inline = match["dollars"] == "$"
        state.append_token({"type": "formula", "raw": match["tex"], "attrs": {"inline": inline}})
        return match.end()

    render = mistune.create_markdown(renderer=Renderer(), plugins=["table"])
    pattern = r"(?P<dollars>\$\$?)(?P<tex>[^$]+)(?P=dollars)"
    render.inline.register("formula", pattern, parse_formula, before="link")
    return str(render(text))


def python(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter())


def output(result: Any) -> str:
    if "image/png" not in result.get("data", {}):
        return (
            f'<pre class="output">{escape(result.get("text") or result.data["text/plain"])}</pre>'
        )
    alt = escape(result.metadata.get("image/png", {}).get("alt", ""))
    caption = f"<figcaption>{alt} It moves in the notebook.</figcaption>" if alt else ""
    image = f'<img alt="{alt or "Plot"}" src="data:image/png;base64,{result.data["image/png"]}">'
    return f"<figure>{image}{caption}</figure>"


def body(path: Path) -> str:
    if path.suffix == ".md":
        return markdown(path.read_text("utf-8"))
    parts = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            parts.append(markdown(cell.source))
        elif "set-up" not in cell.metadata.get("tags", []):
            parts += [python(cell.source), *map(output, cell.outputs)]
    return "\n".join(parts)


def page_name(path: Path) -> str:
    return path.stem + ".html"


def write_page(path: Path, title: str, content: str) -> None:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    page = f'<!doctype html><html lang="en">{head}<title>{title}</title><style>{STYLE}</style>'
    path.write_text(f"{page}\n{content}</html>", "utf-8")


def build(site: Path) -> None:
    site.mkdir(parents=True, exist_ok=True)
    chapters, docs = sorted(ROOT.glob("notebooks/*.ipynb")), sorted(ROOT.glob("docs/*.md"))
    bodies = {path: body(path) for path in chapters + docs}
    titles = {path: re.findall("<h1>(.*?)</h1>", html)[0] for path, html in bodies.items()}
    links = {path: f'<a href="{page_name(path)}">{title}</a>' for path, title in titles.items()}
    contents = "<h1>Linear regression you can move</h1>"
    for heading, paths in {"Chapters": chapters, "For look-up": docs}.items():
        contents += f"<h2>{heading}</h2>" + "<br>".join(links[path] for path in paths)
        around = ["<span></span>", *(links[path] for path in paths), "<span></span>"]
        for i, path in enumerate(paths):
            nav = f'<nav>{around[i]}<a href="index.html">Contents</a>{around[i + 2]}</nav>'
            write_page(site / page_name(path), titles[path], nav + bodies[path] + nav)
    write_page(site / "index.html", "Linear regression you can move", contents)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
    print("Open", Path(sys.argv[1]) / "index.html")

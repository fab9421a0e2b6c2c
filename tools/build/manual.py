"""Writes the manual as web pages, since a player's computer may have nothing that shows Markdown."""

import html
import shutil
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

_STYLE = """
:root { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
img { max-width: 100% }
table { border-collapse: collapse }
th, td { border: 1px solid #8886; padding: 0.3rem 0.6rem; text-align: left; vertical-align: top }
pre { background: #8882; padding: 0.8rem; overflow-x: auto }
"""
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=6)


def _point_link(link: Token, page: Path, shipped: Collection[Path]) -> None:
    """Point a link at the web page. One to a file that only the repository has becomes plain text."""
    url = urlsplit(str(link.attrs["href"]))
    if url.scheme or not url.path:
        return
    if (page.parent / unquote(url.path)).resolve() not in shipped:
        del link.attrs["href"]
    elif url.path.endswith(".md"):
        link.attrs["href"] = url._replace(path=url.path.removesuffix(".md") + ".html").geturl()


def _web_page(page: Path, shipped: Collection[Path]) -> str:
    text = page.read_text("utf-8")
    tokens = _MARKDOWN.parse(text)
    for token in (child for block in tokens for child in block.children or ()):
        if token.type == "link_open":
            _point_link(token, page, shipped)
    title = html.escape(text.partition("\n")[0].lstrip("# "))
    head = f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
    return f"{head}<style>{_STYLE}</style>\n{_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})}"


def write_manual(root: Path, folder: Path) -> None:
    """Write README.html and CHANGELOG.html into the folder, with docs/ beside them."""
    paths = [root / "README.md", root / "CHANGELOG.md", *(root / "docs").rglob("*")]
    shipped = {path for path in paths if path.is_file()}
    for path in shipped:
        place = folder / path.relative_to(root)
        place.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".md":
            place.with_suffix(".html").write_text(_web_page(path, shipped), "utf-8")
        else:
            shutil.copyfile(path, place)

"""Copy icons by name into assets/icons from npm's @iconify-json/game-icons.

npm install --prefix FOLDER @iconify-json/game-icons
python tools/import_icons.py FOLDER/node_modules/@iconify-json/game-icons NAME...
"""

import argparse
import json
from pathlib import Path
from xml.etree import ElementTree

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.svgLib.path import parse_path

ICONS = Path(__file__).parent.parent / "assets" / "icons"


def plain_svg(body: str) -> str:
    """Return the icon in white, without arcs or shorthand, which SDL's small SVG reader gets wrong."""
    pen = SVGPathPen(None, ntos=lambda number: f"{round(number, 1):g}")
    for path in ElementTree.fromstring(f"<g>{body}</g>").iter("path"):
        parse_path(path.attrib["d"], pen)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512">'
        f'<path fill="#fff" d="{pen.getCommands()}"/></svg>\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("package", type=Path)
    parser.add_argument("names", nargs="+")
    arguments = parser.parse_args()
    icons = json.loads((arguments.package / "icons.json").read_bytes())["icons"]
    for name in arguments.names:
        if name in icons:
            (ICONS / f"{name}.svg").write_text(plain_svg(icons[name]["body"]), encoding="utf-8")
        else:
            print(f"There is no icon named {name}.")


if __name__ == "__main__":
    main()

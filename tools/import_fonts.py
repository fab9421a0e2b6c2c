"""Build assets/fonts from npm's @fontsource packages, which split each face into one web font a script.

npm install --prefix FOLDER @fontsource/{oxanium,barlow-semi-condensed,fira-sans-condensed}
python tools/import_fonts.py FOLDER/node_modules/@fontsource
"""

import argparse
import json
import shutil
from pathlib import Path

from fontTools.merge import Merger
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "assets" / "fonts"
LATIN = ("latin", "latin-ext")
WIDE = (*LATIN, "vietnamese", "greek", "greek-ext", "cyrillic", "cyrillic-ext")
FACES = {
    "head": ("oxanium", 700, LATIN),
    "body": ("barlow-semi-condensed", 500, LATIN),
    "bold": ("barlow-semi-condensed", 600, LATIN),
    "wide": ("fira-sans-condensed", 400, WIDE),
    "wide-bold": ("fira-sans-condensed", 500, WIDE),
}
# This is in ems. The faces' own spaces round down to two pixels in small type, which runs words together.
SPACE = 0.25


def widen_spaces(font: TTFont) -> None:
    """Use a copy of the space, so that no kerning pair narrows it."""
    font["glyf"]["wordspace"] = font["glyf"][font.getBestCmap()[ord(" ")]]
    font.setGlyphOrder(font["glyf"].glyphOrder)
    font["hmtx"]["wordspace"] = round(SPACE * font["head"].unitsPerEm), 0
    for table in font["cmap"].tables:
        table.cmap[ord(" ")] = "wordspace"


def make_headroom(font: TTFont) -> None:
    """A line whose accents rise past the face's ascent would be drawn lower than its neighbours."""
    room = max(0, font["glyf"][font.getBestCmap()[ord("Å")]].yMax - font["hhea"].ascent)
    font["hhea"].ascent = font["OS/2"].sTypoAscender = font["hhea"].ascent + room
    font["hhea"].descent = font["OS/2"].sTypoDescender = font["hhea"].descent - room


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packages", type=Path)
    packages = parser.parse_args().packages
    coverage = {}
    for face, (family, weight, scripts) in FACES.items():
        parts = [
            packages / family / "files" / f"{family}-{script}-{weight}-normal.woff" for script in scripts
        ]
        font = Merger().merge([str(part) for part in parts])
        widen_spaces(font)
        make_headroom(font)
        font.flavor = None
        font.save(FONTS / f"{face}.ttf")
        coverage[face] = "".join(map(chr, sorted(font.getBestCmap())))
        shutil.copyfile(packages / family / "LICENSE", FONTS / f"LICENSE-{family}.txt")
    (FONTS / "coverage.json").write_text(json.dumps(coverage, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

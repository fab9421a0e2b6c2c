"""The manual holds together: its links resolve, its pages can be found, and it names what the code stores."""

import re
from pathlib import Path

import pytest

from derelict.content import armies, characters
from derelict.content.campaigns import reader
from derelict.content.packs import merge
from derelict.content.tiled import schema
from derelict.net import table_file, tickets
from derelict.session import best_results, journal, leaderboard_file, places, runfile, savefile, settings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path if path else page).resolve(), anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {target for target, _ in links(index)}
    assert {page.resolve() for page in DOCS.rglob("*.md") if page != index} - listed == set()


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert {picture.resolve() for picture in (DOCS / "images").iterdir()} - shown == set()


def test_every_page_that_the_source_names_exists():
    sources = [
        file
        for folder in ("game", "tools", "assets")
        for pattern in ("*.py", "*.toml")
        for file in (ROOT / folder).rglob(pattern)
    ]
    named = {name for file in sources for name in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_table_of_files_gives_each_formats_version():
    in_code = {
        "saves/*.save.json": savefile.FORMAT.version,
        "saves/*.save.json.journal": journal.FORMAT.version,
        "saves/*.table": table_file.FORMAT.version,
        "tickets.json": tickets.FORMAT.version,
        "runs/*.run.json": runfile.FORMAT.version,
        "settings.json": settings.FORMAT.version,
        "results.json": best_results.FORMAT.version,
        "places.json": places.FORMAT.version,
        "leaderboard.sqlite": leaderboard_file.VERSION,
        "maps/": schema.FORMAT,
        "characters/": characters.FORMAT,
        "armies/": armies.FORMAT,
        "packs/": merge.FORMAT,
        "campaigns/": reader.FORMAT,
    }
    rows = re.findall(r"^\| `(\S+)` \|[^|]+\| (\d+) \|", prose(DOCS / "files.md"), re.MULTILINE)
    assert {name: int(version) for name, version in rows} == in_code


def test_the_page_of_files_names_every_setting():
    page = prose(DOCS / "files.md")
    assert [key for key in settings.Settings.__struct_fields__ if f"`{key}`" not in page] == []

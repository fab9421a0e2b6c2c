"""Reads a campaign's `campaign.toml`, and notes each fault with its key."""

import posixpath
import re
from pathlib import Path

from msgspec.structs import replace

from ...core.errors import InputError
from ...mission.setup import ENEMY, SQUAD
from ..archive import ZIP_SUFFIX
from ..checks.models import MOST_LISTED, counted
from ..checks.properties import split_list
from ..maps import map_title
from ..packs.files import CAMPAIGN_FILE, PackFiles
from ..packs.merge import MOST_KILOBYTES
from ..packs.report import PackProblem, printable
from ..packs.tables import suggestion
from ..problems import quote
from ..profile_fields import key_of
from ..tiled.schema import TITLE
from ..toml_text import decode_text, parse_toml
from .campaign import Campaign, Ending, Mission, Step
from .table import Table

FORMAT = 1
MOST_STEPS = 30
MOST_MISSIONS = 60
MOST_ENDINGS = 20
MOST_WARES = 100
MOST_SALVAGE = 99
_LONGEST_LINE = 200
_LONGEST_ABOUT = 400
_ID = re.compile(r"[\w -]{1,40}")
_HEAD = ("format", "title", "about", "side", "opening", "salvage", "ground", "picture")
_KEYS = (*_HEAD, "steps", "missions", "endings", "shop")
_MISSION_KEYS = (
    "map",
    "at",
    "risk",
    "reward",
    "if",
    "salvage",
    "bonus",
    "won",
    "lost",
    "keep",
    "vital",
    "recruits",
)


def campaign_id(path: Path) -> str:
    return printable(path.stem if path.suffix.lower() == ZIP_SUFFIX else path.name)


def _file_name(table: Table, key: str) -> str:
    """Return the name of one of the campaign's files, on whichever system it was written."""
    if not (typed := table.text(key, _LONGEST_LINE)):
        return ""
    name = posixpath.normpath(typed.replace("\\", "/"))
    if name.startswith(("/", "../")) or ":" in name or name in (".", ".."):
        table.refuse(key, f"It must name a file in the campaign's folder, counted from {CAMPAIGN_FILE}.")
        return ""
    return name


def _models(table: Table, key: str) -> tuple[str, ...]:
    items = [counted(item) for item in split_list(table.listed(key))]
    if sum(count for _, count in items) > MOST_LISTED:
        table.refuse(key, f"It is past the limit of {MOST_LISTED} models.")
        return ()
    return tuple(key_of(word) for word, count in items for _ in range(count))


def _place(table: Table, usual: tuple[int, int]) -> tuple[int, int]:
    match table.raw("at", usual):
        case [int() | float() as x, int() | float() as y] if 0 <= x <= 100 and 0 <= y <= 100:
            return round(x), round(y)
    table.refuse("at", "It must be two numbers from 0 to 100, such as [22, 35].")
    return usual


def _mission(table: Table, name: str, files: PackFiles, usual_place: tuple[int, int]) -> Mission:
    table.require("map")
    file = _file_name(table, "map")
    found = files.paths.get(file.lower())
    return Mission(
        id=name,
        map=str(found or files.root / file),
        title=map_title(found) if found else name,
        at=_place(table, usual_place),
        risk=table.line("risk", _LONGEST_LINE),
        reward=table.line("reward", _LONGEST_LINE),
        conditions=table.conditions("if"),
        salvage=table.number("salvage", 0, MOST_SALVAGE),
        bonus=table.number("bonus", 0, MOST_SALVAGE),
        won=table.changes("won"),
        lost=table.changes("lost"),
        keep=table.names("keep"),
        vital=table.flag("vital"),
        recruits=table.by_species("recruits", _models),
    )


def _steps(head: Table, ids: dict[str, str]) -> list[Step]:
    steps: list[Step] = []
    placed: set[str] = set()
    for table in head.tables("steps", MOST_STEPS, ("act", "missions", "text")):
        table.require("missions")
        missions = []
        for word in split_list(table.listed("missions")):
            if (name := ids.get(key_of(word))) is None:
                table.refuse(
                    "missions", f"There is no mission {quote(word)}. {suggestion(word, ids.values())}"
                )
            elif name in placed:
                table.refuse("missions", f"{quote(name)} is listed twice. Give the copy a table of its own.")
            else:
                placed.add(name)
                missions.append(name)
        act = table.line("act", TITLE.most) or (steps[-1].act if steps else "")
        steps.append(Step(act, tuple(missions), table.story("text")))
    return steps


def _missions(head: Table, files: PackFiles) -> tuple[list[Step], dict[str, Mission]]:
    tables = head.table("missions")
    if len(tables.written) > MOST_MISSIONS:
        head.refuse("missions", f"It is past the limit of {MOST_MISSIONS} missions.")
        return [], {}
    before = len(head.problems)
    steps, missions = _steps(head, tables.written), {}
    steps_are_sound = len(head.problems) == before
    # A mission with no `at` stands in its step's column.
    places = {
        name: (round(100 * (column + 0.5) / len(steps)), round(100 * (row + 1) / (len(step.missions) + 1)))
        for column, step in enumerate(steps)
        for row, name in enumerate(step.missions)
    }
    for key, name in tables.written.items():
        if not _ID.fullmatch(name):
            tables.refuse(key, "An id has 1 to 40 letters, digits, hyphens and underscores.")
        elif name not in places and steps_are_sound:
            tables.refuse(key, "No step lists it. Add it to a step's missions, or delete it.")
        missions[name] = _mission(tables.table(key, _MISSION_KEYS), name, files, places.get(name, (50, 50)))
    return steps, {name: missions[name] for name in places}


def _ending(table: Table) -> Ending:
    table.require("title")
    title = table.line("title", TITLE.most)
    return Ending(title, table.story("text"), table.flag("won"), table.conditions("if"))


def _shop(head: Table) -> dict[str, int]:
    table = head.table("shop")
    if len(table.written) > MOST_WARES:
        head.refuse("shop", f"It is past the limit of {MOST_WARES} prices.")
        return {}
    return {key: table.number(key, 0, MOST_SALVAGE) for key in table.written}


def _read(path: Path, files: PackFiles, problems: list[PackProblem]) -> Campaign:
    if CAMPAIGN_FILE not in files.paths:
        raise InputError("It is missing.")
    document = parse_toml(decode_text(files.read(CAMPAIGN_FILE, MOST_KILOBYTES)))
    # The format is read first, since a newer format may have keys that are unknown here.
    if (version := Table(document, "", []).number("format", 1, 2**63, FORMAT)) > FORMAT:
        raise InputError(f"Its format is {version}, which needs a newer version of the game.")
    head = Table(document, "", problems, _KEYS)
    head.number("format", 1, FORMAT, FORMAT)
    head.require("steps", "missions", "endings")
    campaign = Campaign(
        id=campaign_id(path),
        path=str(path),
        title=head.line("title", TITLE.most) or campaign_id(path),
        steps=(),
        missions={},
        endings=tuple(map(_ending, head.tables("endings", MOST_ENDINGS, ("if", "won", "title", "text")))),
        about=head.line("about", _LONGEST_ABOUT),
        side=head.choice("side", (SQUAD, ENEMY)),
        opening=head.story("opening"),
        salvage=head.number("salvage", 0, MOST_SALVAGE),
        ground=head.number("ground", 1, MOST_STEPS, 3),
        picture=_file_name(head, "picture").lower(),
        shop=_shop(head),
    )
    steps, missions = _missions(head, files)
    return replace(campaign, steps=tuple(steps), missions=missions)


def read_campaign(path: Path) -> tuple[Campaign | None, list[PackProblem]]:
    """Return the campaign in a folder or zip, or else what is wrong with its `campaign.toml`."""
    problems: list[PackProblem] = []
    try:
        files = PackFiles(path)
    except InputError as error:
        return None, [PackProblem("", "", str(error))]
    try:
        campaign = _read(path, files, problems)
    except InputError as error:
        return None, [PackProblem(CAMPAIGN_FILE, "", str(error))]
    return None if problems else campaign, problems

"""Turns an untrusted roster file into a tree of selections. Its XML and its JSON hold the same tree."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.parsers import expat

import msgspec
from msgspec import Struct

from ...core.errors import InputError
from ..archive import Archive
from ..problems import UnreadableError, quote

SUFFIXES = (".rosz", ".ros", ".json")
EDITIONS = (10, 11)
MOST_MEGABYTES = 8
MOST_DEPTH = 64
MOST_VALUES = 300_000
MOST_NODES = 50_000
_MOST_BYTES = MOST_MEGABYTES * 2**20
_LONGEST_TEXT = 2000
_EXPORT = (
    "Export a Warhammer 40,000 list of the 10th or 11th edition from BattleScribe or New Recruit, "
    "as .rosz, .ros or .json."
)
_OTHER_FORMS = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8": "a picture",
    rb"(?i)<!doctype html|<html": "a web page",
}
_TYPOGRAPHY = str.maketrans({**dict.fromkeys("‐‑–—−", "-"), **dict.fromkeys("“”″", '"'), "‘": "’"})

Node = dict[str, Any]


class Entry(Struct, frozen=True):
    """An entry is a roster's profile: a model's figures, a weapon or an ability. Keys are in lower case."""

    name: str
    kind: str
    values: dict[str, str]


class Selection(Struct, frozen=True):
    name: str
    custom_name: str
    kind: str
    number: int
    points: int
    categories: tuple[str, ...]
    rules: tuple[str, ...]
    entries: tuple[Entry, ...]
    children: tuple["Selection", ...]

    def walk(self) -> Iterator["Selection"]:
        """Yield this selection and all below it, in the roster's order."""
        waiting = [self]
        while waiting:
            yield (selection := waiting.pop())
            waiting += reversed(selection.children)


class Document(Struct, frozen=True):
    name: str
    edition: int
    from_new_recruit: bool
    selections: tuple[Selection, ...]


def over_limit(limit: str) -> InputError:
    return InputError(f"It is past a roster's limit of {limit}. Export a list with fewer units.")


def _not_a_roster(what: str) -> InputError:
    return InputError(f"It is {what}. {_EXPORT}")


def _damaged(cause: object) -> InputError:
    return InputError(f"It is cut short or damaged ({cause}). Export it again.")


def _too_deep() -> InputError:
    return InputError(f"It is past a roster's limit of {MOST_DEPTH} levels of nesting. Export it again.")


def _too_many_nodes() -> InputError:
    return over_limit(f"{MOST_NODES:,} elements")


def _unzipped(path: Path) -> bytes:
    try:
        archive = Archive(path)
        found = [file for file in archive.files if file.suffix.lower() in (".ros", ".json")]
        if len(found) != 1:
            raise _not_a_roster(f"a zip that holds {len(found) or 'no'} rosters")
        if archive.files[found[0]].file_size > _MOST_BYTES:
            raise over_limit(f"{MOST_MEGABYTES} MB unpacked")
        return archive.read(found[0])
    except UnreadableError as error:
        raise InputError(f"{error.problem.message} Export the roster again.") from None


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError("It is a folder, not a roster." if path.is_dir() else "There is no such file.")
        if path.stat().st_size > _MOST_BYTES:
            raise over_limit(f"{MOST_MEGABYTES} MB")
        data = path.read_bytes()
        return _unzipped(path) if data.startswith(b"PK") else data
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None


def _parse_xml(data: bytes) -> Node:
    """Return the tree as New Recruit's JSON has it, where every second level is a list."""
    top: Node = {}
    # Each open element is kept with its pieces of text.
    stack: list[tuple[Any, list[str]]] = [(top, [])]
    count = 0

    def start(tag: str, attributes: Node) -> None:
        nonlocal count
        if (count := count + 1) > MOST_NODES:
            raise _too_many_nodes()
        if len(stack) > MOST_DEPTH:
            raise _too_deep()
        parent = stack[-1][0]
        node: Any = attributes
        if isinstance(parent, list):
            parent.append(node)
        else:
            node = parent[tag] = attributes if parent is top else []
        stack.append((node, []))

    def end(_tag: str) -> None:
        node, text = stack.pop()
        if isinstance(node, dict):
            node["$text"] = "".join(text)

    def refuse_doctype(*_: object) -> None:
        # Entities can expand a few bytes into gigabytes.
        raise _not_a_roster("XML with a DOCTYPE, which can define entities and which no roster has")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda text: stack[-1][1].append(text)
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise _damaged(error) from None
    return top


def _parse_json(data: bytes) -> Any:
    try:
        top = msgspec.json.decode(data.decode("utf-8-sig"))
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8 text. Export it again.") from None
    except msgspec.DecodeError as error:
        raise _damaged(error) from None
    level, count = [top], 0
    for _ in range(MOST_DEPTH + 1):
        inside = (node.values() if isinstance(node, dict) else node for node in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
        if (count := count + len(level)) > MOST_NODES:
            raise _too_many_nodes()
    if level:
        raise _too_deep()
    return top


def _parse(data: bytes) -> Any:
    # A byte-order mark and the zero bytes of UTF-16 say nothing of what kind of file it is.
    start = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:16]
    for pattern, what in _OTHER_FORMS.items():
        if re.match(pattern, data) or re.match(pattern, start):
            raise _not_a_roster(what)
    if not start:
        raise _not_a_roster("empty")
    is_xml = start.startswith(b"<")
    if not is_xml and not start.startswith((b"{", b"[")):
        raise _not_a_roster("plain text or another form of list, which holds no profiles to read")
    # Parsing costs memory for each value, so they are counted first.
    if sum(map(data.count, (b"=",) if is_xml else (b",", b"[", b"{"))) > MOST_VALUES:
        raise over_limit(f"{MOST_VALUES:,} values")
    return _parse_xml(data) if is_xml else _parse_json(data)


def _text(node: Node, key: str) -> str:
    """Return a value on one line, without markup. New Recruit writes some texts as numbers."""
    value = node.get(key)
    if not isinstance(value, str | int | float):
        return ""
    text = " ".join(str(value)[:_LONGEST_TEXT].replace("**", "").replace("^^", "").split())
    if not text.isascii():
        text = text.translate(_TYPOGRAPHY)
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def _number(node: Node, key: str, default: int) -> int:
    found = re.fullmatch(r"(-?\d{1,6})(?:\.\d*)?", _text(node, key))
    if not found and _text(node, key):
        raise _damaged(f"the {key} of {quote(_text(node, 'name'))} is {quote(_text(node, key))}")
    return int(found[1]) if found else default


def _items(node: Node, key: str) -> list[Node]:
    items = node.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise _damaged(f"the {key} of {quote(_text(node, 'name'))} are not a list")
    return [item for item in items if item.get("hidden") not in (True, "true")]


def _entry(node: Node) -> Entry:
    values = {_text(item, "name").lower(): _text(item, "$text") for item in _items(node, "characteristics")}
    return Entry(_text(node, "name"), _text(node, "typeName").lower(), values)


def _selection(node: Node) -> Selection:
    costs = [cost for cost in _items(node, "costs") if _text(cost, "name").lower() == "pts"]
    return Selection(
        name=_text(node, "name"),
        custom_name=_text(node, "customName"),
        kind=_text(node, "type").lower(),
        number=max(1, _number(node, "number", 1)),
        points=sum(_number(cost, "value", 0) for cost in costs),
        categories=tuple(_text(item, "name") for item in _items(node, "categories")),
        rules=tuple(_text(item, "name") for item in _items(node, "rules")),
        entries=tuple(map(_entry, _items(node, "profiles"))),
        children=tuple(map(_selection, _items(node, "selections"))),
    )


def _force_selections(node: Node) -> Iterator[Selection]:
    for force in _items(node, "forces"):
        yield from map(_selection, _items(force, "selections"))
        yield from _force_selections(force)


def _edition(roster: Node) -> int:
    game = _text(roster, "gameSystemName")
    found = re.search(r"(?i)\b(?:warhammer|wh) ?40(?:[,. ]?000|k)\W*(\d{1,2})(?:th|e)\b", game)
    if not found or int(found[1]) not in EDITIONS:
        raise _not_a_roster(f"a roster for {quote(game)}" if game else "a roster that names no game")
    return int(found[1])


def read_document(path: Path) -> Document:
    top = _parse(_read(path))
    roster = top.get("roster") if isinstance(top, dict) else None
    if not isinstance(roster, dict):
        is_data = isinstance(top, dict) and ("catalogue" in top or "gameSystem" in top)
        raise _not_a_roster("a list builder's data file" if is_data else "XML or JSON that holds no roster")
    return Document(
        name=_text(roster, "name"),
        edition=_edition(roster),
        from_new_recruit="newrecruit" in _text(roster, "generatedBy").lower(),
        selections=tuple(_force_selections(roster)),
    )

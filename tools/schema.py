"""Records the schema of every stored format, and refuses a change that would misread existing files.

python -m tools.schema
"""

import json
import re
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from derelict.ai.players import LEVELS
from derelict.board.layout import Mode
from derelict.campaign.state import Run
from derelict.net import table_file, tickets
from derelict.session import (
    best_results,
    journal,
    leaderboard,
    leaderboard_file,
    places,
    runfile,
    savefile,
    settings,
)

RECORDED = Path(__file__).resolve().parent.parent / "tests" / "golden" / "schema.json"
_LIMITS = ("gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "pattern", "tz")

# A type is a list of alternatives. Each alternative's `is` says what kind of value it is.
Alternatives = list[dict[str, Any]]
# A format's schema has its `version`, its `roots` (types by name) and its `structs` (by class name).
Schema = dict[str, Any]


class _Describer:
    def __init__(self) -> None:
        self.structs: dict[str, Any] = {}
        self._names: dict[Any, str] = {}

    def describe(self, info: inspect.Type) -> Alternatives:
        match info:
            case inspect.Metadata():
                return self.describe(info.type)
            case inspect.UnionType():
                return [alternative for each in info.types for alternative in self.describe(each)]
            case inspect.StructType():
                return [{"is": "struct", "name": self._add_struct(info)}]
            case inspect.LiteralType():
                return [{"is": "value", "value": value} for value in info.values]
            case inspect.EnumType():
                # A number says nothing of its meaning, so the member's name must stay with it.
                return [
                    {"is": "value", "value": each.value}
                    | ({"means": each.name} if isinstance(each.value, int) else {})
                    for each in info.cls
                ]
        return [self._describe_plain(info)]

    def _describe_plain(self, info: inspect.Type) -> dict[str, Any]:
        limits = {name: limit for name in _LIMITS if (limit := getattr(info, name, None)) is not None}
        match info:
            case inspect.CollectionType():
                kind, parts = "list", [info.item_type]
            case inspect.TupleType():
                kind, parts = "tuple", list(info.item_types)
            case inspect.DictType():
                kind, parts = "dict", [info.key_type, info.value_type]
            case _ if hasattr(info, "cls"):
                raise TypeError(f"{info.cls} is stored, so it must be a Struct or an Enum.")
            case _:
                return {"is": type(info).__name__.removesuffix("Type").lower(), **limits}
        return {"is": kind, "of": [self.describe(part) for part in parts], **limits}

    def _add_struct(self, info: inspect.StructType) -> str:
        if info.cls not in self._names:
            name = f"{info.cls.__module__.removeprefix('derelict.')}.{info.cls.__name__}"
            while name in self._names.values():
                name += "+"
            self._names[info.cls] = name
            fields = [self._describe_field(field) for field in info.fields]
            self.structs[name] = {"tag": info.tag, "array": info.array_like, "fields": fields}
        return self._names[info.cls]

    def _describe_field(self, field: inspect.Field) -> dict[str, Any]:
        described = {"field": field.encode_name, "type": self.describe(field.type)}
        if field.required:
            return described
        default = field.default_factory() if callable(field.default_factory) else field.default
        return described | {"default": json.loads(msgspec.json.encode(default))}


def describe(version: int, **roots: Any) -> Schema:
    describer = _Describer()
    types = {name: describer.describe(inspect.type_info(root)) for name, root in roots.items()}
    return {"version": version, "roots": types, "structs": dict(sorted(describer.structs.items()))}


def _with_levels(schema: Schema) -> Schema:
    """Add the computer's levels, which are stored as plain strings and checked after decoding."""
    schema["roots"]["level"] = [{"is": "value", "value": level} for level in LEVELS]
    return schema


def _leaderboard() -> Schema:
    """Describe all tables as one value, since even a new column needs an upgrade step."""
    with closing(sqlite3.connect(":memory:")) as database:
        for statement in chain(*leaderboard_file.UPGRADES):
            database.execute(statement)
        tables = [
            " ".join(sql.split()) for (sql,) in database.execute("SELECT sql FROM sqlite_master") if sql
        ]
    schema = describe(leaderboard_file.VERSION, entry=leaderboard.Entry)
    schema["roots"]["tables"] = [{"is": "value", "value": tables}]
    return schema


def current() -> dict[str, Schema]:
    games = {mode.value: savefile.game_type(mode) for mode in Mode}
    return {
        "save": _with_levels(describe(savefile.FORMAT.version, file=savefile.FORMAT.body, **games)),
        "journal": describe(journal.FORMAT.version, file=journal.FORMAT.body),
        "results": _with_levels(describe(best_results.FORMAT.version, file=best_results.FORMAT.body)),
        "settings": describe(settings.FORMAT.version, file=settings.FORMAT.body),
        "places": describe(places.FORMAT.version, file=places.FORMAT.body),
        "table": _with_levels(describe(table_file.FORMAT.version, file=table_file.FORMAT.body)),
        "tickets": describe(tickets.FORMAT.version, file=tickets.FORMAT.body),
        "leaderboard": _leaderboard(),
        "run": _with_levels(describe(runfile.FORMAT.version, file=runfile.FORMAT.body, run=Run)),
    }


class _Comparison:
    """Matches structs by where they are stored and by tag, so that renaming or moving a class is free."""

    def __init__(self, old: Schema, new: Schema) -> None:
        self._old, self._new = old["structs"], new["structs"]
        self._compared: set[tuple[str, str]] = set()

    def types(self, where: str, old: Alternatives, new: Alternatives) -> Iterator[str]:
        today = {_identity(each, self._new): each for each in new}
        for before in old:
            identity = _identity(before, self._old)
            if (after := today.get(identity)) is None:
                yield f"{where} no longer accepts {identity}."
            elif before["is"] == "struct":
                yield from self._structs(before["name"], after["name"])
            elif len(before.get("of", ())) != len(after.get("of", ())) or _narrower(before, after):
                yield f"{where} has a different length or tighter limits."
            else:
                for parts in zip(before.get("of", ()), after.get("of", ()), strict=True):
                    yield from self.types(where, *parts)

    def _structs(self, old_name: str, name: str) -> Iterator[str]:
        if (old_name, name) in self._compared:
            return
        self._compared.add((old_name, name))
        old, new = self._old[old_name], self._new[name]
        before, after = ({field["field"]: field for field in each["fields"]} for each in (old, new))
        if old["array"] != new["array"]:
            yield f"{name} has changed between an array and an object."
        elif old["array"] and list(after)[: len(before)] != list(before):
            yield f"{name} is stored by position, and no longer begins with {', '.join(before)}."
        for key in after:
            if key not in before and "default" not in after[key]:
                yield f"{name}.{key} is new and has no default."
        for key, field in before.items():
            if key not in after:
                yield f"{name}.{key} is gone."
                continue
            if "default" in field and field["default"] != after[key].get("default", ...):
                yield f"{name}.{key} no longer has the default {field['default']!r}."
            yield from self.types(f"{name}.{key}", field["type"], after[key]["type"])


def _identity(alternative: dict[str, Any], structs: dict[str, Any]) -> str:
    match alternative["is"]:
        case "struct":
            tag = structs[alternative["name"]]["tag"]
            return "an untagged struct" if tag is None else f"the tag {tag!r}"
        case "value":
            return f"the value {alternative['value']!r} {alternative.get('means', '')}".strip()
    return f"the type {alternative['is']}"


def _narrower(old: dict[str, Any], new: dict[str, Any]) -> bool:
    def tighter(limit: str) -> bool:
        if limit in ("gt", "ge", "min_length"):
            return bool(new[limit] > old[limit])
        return bool(
            new[limit] < old[limit] if limit in ("lt", "le", "max_length") else new[limit] != old[limit]
        )

    return any(limit not in old or tighter(limit) for limit in _LIMITS if limit in new)


def breaking_changes(old: Schema, new: Schema) -> list[str]:
    """List the ways in which `new` would refuse or misread a file that was written under `old`."""
    comparison = _Comparison(old, new)
    return [
        change
        for name, root in old["roots"].items()
        for change in comparison.types(name, root, new["roots"].get(name, []))
    ]


def refusals(recorded: dict[str, Schema], today: dict[str, Schema]) -> list[str]:
    """List the changes that need an upgrade step and have none. Only a new step raises a version."""
    found = []
    for kind, old in recorded.items():
        if kind not in today or today[kind]["version"] < old["version"]:
            found.append(f"{kind}: version {old['version']} can no longer be read.")
        elif today[kind]["version"] == old["version"]:
            found += [f"{kind}: {change}" for change in breaking_changes(old, today[kind])]
    return found


def _text(schemas: dict[str, Schema]) -> str:
    """Return JSON with a line for each struct, field and member of a union of structs, for short diffs."""
    starts = r'(?="[\w.+]+": \{"(?:tag|version)"|\{"field"|"roots"|"structs")|(?<=\}, )(?=\{"is": "struct")'
    return re.sub(r" \n", "\n", re.sub(starts, "\n", json.dumps(schemas))) + "\n"


def record(path: Path = RECORDED) -> list[str]:
    """Write today's schemas, unless there are refusals, which are returned."""
    today = current()
    if not (refused := refusals(json.loads(path.read_bytes()), today)):
        path.write_text(_text(today), encoding="utf-8")
    return refused


if __name__ == "__main__":
    if refused := record():
        sys.exit(
            "\n".join(
                [
                    *refused,
                    "Nothing was recorded. Add an upgrade step: see docs/developing/stored-formats.md.",
                ]
            )
        )
    print(f"Recorded {RECORDED}.")

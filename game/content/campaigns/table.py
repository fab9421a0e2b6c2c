"""Reads one table of `campaign.toml`. A faulty value is noted and read as its default, so reading goes on."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from ...board.scenario import Condition, SetFlag
from ..checks.conditions import Refuse, parse_conditions, parse_flags, parse_names
from ..packs.files import CAMPAIGN_FILE
from ..packs.report import PackProblem
from ..packs.tables import suggestion
from ..problems import quote
from ..profile_fields import is_printable, key_of
from ..tiled.schema import BRIEFING, LONGEST_LIST
from .campaign import OTHER, Story

T = TypeVar("T")
_MOST_SPECIES = 20


class Table:
    """`place` is the table's key in messages. Without `known`, any key is allowed."""

    def __init__(
        self, values: Any, place: str, problems: list[PackProblem], known: Collection[str] | None = None
    ) -> None:
        self._place, self.problems = place, problems
        self._values: dict[str, Any] = {}
        self.written: dict[str, str] = {}
        if not isinstance(values, dict):
            self.refuse("", "It must be a table of keys, under a heading in square brackets.")
            return
        for name, value in values.items():
            if (key := key_of(name)) in self._values:
                self.refuse(key, "It is given twice, in different spellings.")
            elif known is not None and key not in known:
                self.refuse(name, f"There is no such key. {suggestion(name, known)}")
            else:
                self._values[key], self.written[key] = value, name.strip()

    def place_of(self, key: str) -> str:
        return f"{self._place}.{self.written.get(key, key)}".strip(".")

    def refuse(self, key: str, message: str) -> None:
        self.problems.append(PackProblem(CAMPAIGN_FILE, self.place_of(key), message))

    def require(self, *keys: str) -> None:
        for key in keys:
            if self._values.get(key, "") in ("", [], {}):
                self.refuse(key, "It is missing or empty.")

    def raw(self, key: str, default: Any) -> Any:
        return self._values.get(key, default)

    def table(self, key: str, known: Collection[str] | None = None) -> "Table":
        return Table(self.raw(key, {}), self.place_of(key), self.problems, known)

    def tables(self, key: str, most: int, known: Collection[str]) -> list["Table"]:
        """Return the tables that are each headed `[[key]]`. Messages count them from 1."""
        items = self.raw(key, [])
        if not isinstance(items, list) or len(items) > most:
            self.refuse(key, f"There must be 1 to {most}, each headed [[{key}]].")
            return []
        return [Table(item, f"{key}[{number}]", self.problems, known) for number, item in enumerate(items, 1)]

    def number(self, key: str, least: int, most: int, default: int = 0) -> int:
        value = self.raw(key, default)
        if type(value) not in (int, float) or not least <= value <= most or value % 1:
            self.refuse(key, f"It must be a whole number from {least} to {most}, without quotes.")
            return default
        return int(value)

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.raw(key, False), bool):
            self.refuse(key, "It must be true or false, without quotes.")
        return value is True

    def line(self, key: str, most: int) -> str:
        return " ".join(self.text(key, most).split())

    def text(self, key: str, most: int = BRIEFING.most) -> str:
        value = self.raw(key, "")
        if not isinstance(value, str) or len(value) > most or not is_printable("".join(value.split())):
            self.refuse(key, f"It must be plain text in quotes, of at most {most:,} characters.")
            return ""
        return "\n".join(" ".join(line.split()) for line in value.strip().splitlines())

    def listed(self, key: str) -> str:
        """Return a list of texts, or one text with commas, as one text with commas."""
        value = self.raw(key, "")
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items) or len(", ".join(items)) > LONGEST_LIST:
            self.refuse(key, f"It must be text in quotes, of at most {LONGEST_LIST:,} characters.")
            return ""
        return ", ".join(items)

    def by_species(self, key: str, read: Callable[["Table", str], T]) -> dict[str, T]:
        """Read a value that is either the same for all, or a table by species."""
        if not isinstance(self.raw(key, ""), dict):
            return {OTHER: value} if (value := read(self, key)) else {}
        inner = self.table(key)
        if len(inner.written) > _MOST_SPECIES:
            self.refuse(key, f"It is past the limit of {_MOST_SPECIES} species.")
            return {}
        return {species: read(inner, species) for species in inner.written}

    def story(self, key: str) -> Story:
        return self.by_species(key, Table.text)

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        chosen = key_of(self.line(key, 40)) or choices[0]
        if chosen not in choices:
            self.refuse(key, f"There is no {quote(chosen)}. {suggestion(chosen, choices)}")
        return chosen

    def _refuser(self, key: str) -> Refuse:
        return lambda fault, remedy: self.refuse(key, f"It {fault}. {remedy[0].upper()}{remedy[1:]}.")

    def conditions(self, key: str) -> tuple[Condition, ...]:
        return parse_conditions(self.listed(key), self._refuser(key))

    def changes(self, key: str) -> tuple[SetFlag, ...]:
        changes = tuple(parse_flags(self.listed(key), self._refuser(key)))
        if any(change.rolled for change in changes):
            self.refuse(
                key, "It rolls a die, which only a map's trigger can. Roll it there, and keep the flag."
            )
        return changes

    def names(self, key: str) -> tuple[str, ...]:
        return parse_names(self.listed(key), self._refuser(key))

"""Reading the properties of a map or an object as people type them."""

import re
from collections.abc import Collection, Iterable

from ...board.geometry import Square
from ..problems import Findings, nearest, plain, quote
from ..tiled.schema import ALL_NAMES, LONGEST_LIST, Field
from ..tiled.values import Properties

_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
# "2.0" is 2, but "2.000" may be two thousand.
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,12})(?:[.,](?!000$)0*)?")
# What a property of Tiled's colour type holds: #AARRGGBB.
_PICKED_COLOUR = re.compile(r"#(?:[0-9a-f]{2})?([0-9a-f]{6})")
_MISSPELT = 0.85
# A long list of properties is some other tool's, and not worth searching for typos.
_MOST_COMPARED = 24
_LONGEST_NAME = 32


def _primary_colour(typed: str) -> str:
    """Return the name of a picked colour that is plainly red, green or blue; otherwise nothing."""
    if not (picked := _PICKED_COLOUR.fullmatch(typed.lower())):
        return ""
    _, second, first = sorted(zip(bytes.fromhex(picked[1]), ("red", "green", "blue"), strict=True))
    return first[1] if first[0] > 1.3 * second[0] else ""


def closest_name(name: str, known: Collection[str]) -> str | None:
    """Return the known name that this one is, or is a typo for."""
    # Two swapped letters leave a short name too unlike itself for the usual measure.
    swaps = {
        name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(min(len(name) - 1, _LONGEST_NAME))
    }
    return nearest(name, known, _MISSPELT) or min(swaps.intersection(known), default=None)


def split_list(typed: str) -> list[str]:
    """Return the items of a list that is typed with commas, semicolons or line breaks."""
    return [" ".join(item.split()) for item in re.split(r"[,;\n]", typed) if item.strip()]


class PropertyReader:
    """A faulty value is noted as a problem and read as the default, so that checking can go on."""

    def __init__(
        self, properties: Properties, findings: Findings, owner: str = "", squares: Iterable[Square] = ()
    ) -> None:
        self._properties, self._findings, self._squares = properties, findings, tuple(squares)
        self._owner = owner or "the map"
        self._where = "In that object's Properties" if owner else "In Map > Map Properties"
        self.faulty: set[Field] = set()

    def states(self, field: Field) -> bool:
        return field.name in self._properties

    def changes(self, field: Field) -> bool:
        """Return whether the property is stated, and not as its default."""
        return self.states(field) and self._read(field) != field.default

    def text(self, field: Field) -> str:
        typed = self._typed(field) or ""
        if len(typed) > field.most:
            self.refuse(field, f"is {len(typed)} characters long", f"shorten it to {field.most}")
        lines = typed[: field.most].expandtabs(1).splitlines()
        return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", "", line) for line in lines)

    def choice(self, field: Field) -> str:
        typed = self._typed(field)
        if typed is None:
            return str(field.default)
        return self._chosen(field, typed)

    def choices(self, field: Field) -> list[str]:
        """Read a property that may hold several of its choices."""
        items = split_list((self._typed(field) or "")[:LONGEST_LIST])
        return [self._chosen(field, item) for item in items] or [str(field.default)]

    def items(self, field: Field) -> list[str]:
        return split_list(self.text(field))

    def _chosen(self, field: Field, typed: str) -> str:
        if plain(typed) in field.choices:
            return plain(typed)
        if (hue := _primary_colour(typed)) in field.choices:
            return hue
        guess = nearest(typed, field.choices, 0.6)
        hint = f" (did you mean '{guess}'?)" if guess else ""
        self.refuse(field, f"is {quote(typed)}{hint}", f"set it to one of {', '.join(field.choices)}")
        return guess or str(field.default)

    def number(self, field: Field) -> int:
        typed = self._typed(field)
        if typed is None:
            return int(field.default)
        match = _WHOLE_NUMBER.fullmatch(typed)
        if match and field.least <= int(match[1]) <= field.most:
            return int(match[1])
        self.refuse(
            field, f"is {quote(typed)}", f"set it to a whole number from {field.least} to {field.most}"
        )
        return int(field.default)

    def flag(self, field: Field) -> bool:
        typed = self._typed(field)
        if typed is not None and plain(typed) not in _YES + _NO:
            self.refuse(field, f"is {quote(typed)}", "set it to true or false")
        return bool(field.default) if typed is None else plain(typed) in _YES

    def verify(self, fields: Iterable[Field]) -> None:
        """Note the faults of these properties now, in case nothing else reads them."""
        for field in fields:
            self._read(field)

    def _read(self, field: Field) -> object:
        readers = {bool: self.flag, int: self.number, str: self.text}
        return (self.choice if field.choices else readers[type(field.default)])(field)

    def warn_misspelt(self, fields: Iterable[Field], typed_names: Properties) -> None:
        """Warn of a property whose name is nearly a known one."""
        known = [field.name for field in fields]
        unknown = [name for name in typed_names if name not in ALL_NAMES]
        for name in unknown if known and len(unknown) <= _MOST_COMPARED else ():
            if guess := closest_name(name, known):
                self._findings.warn(
                    f"The property {quote(name)} of {self._owner} is unknown, and is ignored.",
                    f"{self._where}, rename it if you meant '{guess}'.",
                    self._squares,
                )

    def _typed(self, field: Field) -> str | None:
        values = self._properties.get(field.name)
        if values and len(values) > 1 and plain(values[0]) != plain(values[1]):
            self.refuse(field, f"is both {quote(values[0])} and {quote(values[1])}", "remove one of the two")
        return values[0] if values else None

    def warn(self, field: Field, fault: str, remedy: str) -> None:
        self._findings.warn(
            f"The property {field.name} of {self._owner} {fault}.", f"{self._where}, {remedy}.", self._squares
        )

    def refuse(self, field: Field, fault: str, remedy: str) -> None:
        self.faulty.add(field)
        self._findings.refuse(
            f"The property {field.name} of {self._owner} {fault}.", f"{self._where}, {remedy}.", self._squares
        )

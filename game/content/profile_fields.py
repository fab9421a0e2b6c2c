"""Reading the fields of a raid profile as people copy them from a card."""

import re
from collections.abc import Mapping
from typing import Any, NoReturn

from ..core.errors import InputError
from ..raid.setup import NEVER, Amount
from .problems import nearest, plain, quote

_DASHES = str.maketrans("−–—‑", "----")
# Emoji and Persian hold these between their letters, though Python calls them unprintable.
_JOINERS = str.maketrans("", "", "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}")
_BLANKS = ("", "-", "0", "n/a", "na", "none", "false")
_AMOUNT = re.compile(r"([1-9]?)d([36])(?:\+(\d{1,2}))?|(\d{1,3})")
_LONGEST_TEXT = 200


def key_of(word: str) -> str:
    return plain(word.translate(_DASHES).replace("-", " "))


def is_printable(text: str) -> bool:
    return text.translate(_JOINERS).isprintable()


def amount_of(said: str) -> Amount | None:
    """Parse a roll such as "2" or "2d6+1", in lower case and without spaces."""
    found = _AMOUNT.fullmatch(said)
    if not found:
        return None
    return (
        Amount(int(found[4])) if found[4] else Amount(int(found[3] or 0), int(found[1] or 1), int(found[2]))
    )


class ProfileFields:
    """One TOML table. `fields` gives each field's other names; `where` says which table, in messages."""

    def __init__(self, table: Any, fields: Mapping[str, tuple[str, ...]], where: str = "") -> None:
        self._where = where
        if not isinstance(table, dict):
            raise InputError(f"Expected a table of fields{where}, not {quote(str(table))}.")
        known = {key_of(name): field for field, others in fields.items() for name in (field, *others)}
        self._values: dict[str, Any] = {}
        self._written: dict[str, str] = {}
        for name, value in table.items():
            field = known.get(key_of(name))
            if field is None:
                guess = nearest(name, known, 0.7)
                hint = f"Did you mean {known[guess]}?" if guess else f"The fields are {', '.join(fields)}."
                raise InputError(f"The field {quote(name)}{where} is unknown. {hint}")
            if field in self._values:
                raise InputError(f"The field {field}{where} is given twice, once as {quote(name)}.")
            self._values[field], self._written[field] = value, name.strip()

    def __contains__(self, field: str) -> bool:
        return field in self._values

    def raw(self, field: str, default: Any = None) -> Any:
        """Return the value as written. A field with no default must be there."""
        if default is None and field not in self._values:
            raise InputError(f"The field {field}{self._where} is missing.")
        return self._values.get(field, default)

    def refuse(self, field: str, wanted: str) -> NoReturn:
        found = quote(str(self._values[field]))
        raise InputError(f"The field {self._written[field]}{self._where} is {found}, but must be {wanted}.")

    def squeezed(self, field: str, default: Any = None) -> str:
        value = self.raw(field, default)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return "".join(str(value).translate(_DASHES).casefold().split())

    def text(self, field: str, default: str | None = None, most: int = 48) -> str:
        value = self.raw(field, default)
        words = " ".join(value.split()) if isinstance(value, str) else None
        shown = words and words.translate(_JOINERS)
        if words is None or len(words) > most or not (shown.isprintable() if shown else default == ""):
            self.refuse(field, f"plain text in quotes, of 1 to {most} characters")
        return words

    def words(self, field: str, default: str = "") -> list[str]:
        """Return a list of texts, or one text with commas."""
        value = self.raw(field, default)
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and len(item) <= _LONGEST_TEXT for item in items):
            self.refuse(field, 'a list of short texts, such as ["Pistol", "Melta 2"]')
        parts = (" ".join(part.strip().strip("[]").split()) for item in items for part in item.split(","))
        return [part for part in parts if part.translate(_DASHES) not in ("", "-")]

    def flag(self, field: str) -> bool:
        said = self.squeezed(field, "")
        if said not in (*_BLANKS, "no", "true", "yes", "1"):
            self.refuse(field, "true or false")
        return said in ("true", "yes", "1")

    def number(
        self, field: str, least: int, most: int, default: int | None = None, unit: str = "", besides: str = ""
    ) -> int:
        said = self.squeezed(field, default)
        if field not in self or (said in _BLANKS and default == 0):
            return default or 0
        found = re.fullmatch(rf"([+-]?\d{{1,4}})(?:{unit})?", said)
        if not found or not least <= int(found[1]) <= most:
            self.refuse(field, f"a whole number from {least} to {most}{besides}")
        return int(found[1])

    def inches(self, field: str, least: int, most: int, default: int | None = None, besides: str = "") -> int:
        return self.number(field, least, most, default, "\"|''|’’|”|“|″|in|inch|inches", besides)

    def score(self, field: str, required: bool = False) -> int:
        """Return a d6 score such as 3+, or `NEVER`."""
        said = self.squeezed(field, None if required else "")
        found = re.fullmatch(r"([2-6])\+{0,3}", said)
        if not found and (required or said not in (*_BLANKS, "7", "7+")):
            self.refuse(field, 'a d6 score from "2+" to "6+"')
        return int(found[1]) if found else NEVER

    def amount(self, field: str, most: int) -> Amount:
        amount = amount_of(self.squeezed(field))
        if not amount or not 1 <= amount.most <= most:
            self.refuse(field, f'a number or a roll of D3 or D6, such as 2 or "D6+1", from 1 to {most}')
        return amount

    def blank(self, field: str) -> bool:
        return self.squeezed(field, "") in _BLANKS


def check_format(table: Mapping[str, Any], newest: int) -> None:
    """Refuse a file of a newer format. Call this first, since such a file may have unknown fields."""
    stated = {key: value for key, value in table.items() if key_of(key) == "format"}
    if (version := ProfileFields(stated, {"format": ()}).number("format", 1, 9999, newest)) > newest:
        raise InputError(f"Its format is {version}, which needs a newer version of the game.")

"""Places a roster's abilities by the forms in `roster_abilities.toml`. All other prose is left out."""

import re
from copy import deepcopy
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from ...core.errors import InputError
from ..characters import Fields
from ..folders import ASSETS
from ..trait_table import read_traits, trait_table


class Form(Struct, frozen=True, forbid_unknown_fields=True):
    """A pattern for a whole name or a whole text, and the character's fields that it sets."""

    name: str = ""
    text: str = ""
    fields: Fields = {}
    traits: Fields = {}


class RosterWords(Struct, frozen=True, forbid_unknown_fields=True):
    conditions: str
    preamble: str
    uncounted_wounds: dict[str, int]
    phrases: dict[str, str]
    ranged_styles: dict[str, str]
    melee_styles: dict[str, str]
    forms: tuple[Form, ...]


@cache
def roster_words() -> RosterWords:
    return msgspec.toml.decode((ASSETS / "data" / "roster_abilities.toml").read_bytes(), type=RosterWords)


@cache
def _pattern(form: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<(\w+)>", lambda found: roster_words().phrases[found[1]], form))


def _plain(text: str) -> str:
    return re.sub(r"[\[\],]", "", text.lower()).replace("’", "'").replace("reroll", "re-roll").strip(" .")


def _value(field: str, template: Any, found: re.Match[str]) -> Any:
    if not isinstance(template, str):
        return template
    # An attack that is called neither ranged nor melee is both.
    said = found.expand(template) or "both"
    spec = trait_table().get(field)
    choice = next((choice for choice in spec.choices if choice.lower() == said), None) if spec else None
    if spec and spec.kind == "choices":
        return [choice or said]
    return choice or (int(said) if said.lstrip("-").isdecimal() else said.upper())


def _filled(form: Form, found: re.Match[str]) -> Form:
    def fill(fields: Fields) -> Fields:
        return {found.expand(key): _value(found.expand(key), value, found) for key, value in fields.items()}

    return Form(fields=fill(form.fields), traits=fill(form.traits))


def _match(said: str, by_name: bool) -> Form | None:
    for form in roster_words().forms:
        pattern = form.name if by_name else form.text
        if pattern and (found := _pattern(pattern).fullmatch(said)):
            return _filled(form, found)
    return None


@lru_cache(maxsize=1024)
def place(name: str, text: str = "") -> tuple[tuple[Form, ...], bool]:
    """Return what an ability gives, and whether that is all that it says."""
    words = roster_words()
    name, text = _plain(name), _pattern(words.preamble).sub("", _plain(text), count=1)
    clauses = [_match(clause, by_name=False) for clause in text.split(". in addition ")]
    # A later clause may hang on a condition in the one before it.
    known = clauses[: clauses.index(None)] if None in clauses else clauses
    if known:
        return tuple(filter(None, known)), len(known) == len(clauses)
    named = _match(f"{name} {text}", by_name=True)
    if not named and not _pattern(words.conditions).search(text):
        named = _match(name, by_name=True)
    return ((named,), True) if named else ((), False)


def apply_form(fields: Fields, form: Form) -> bool:
    """Add a form's values, unless a trait is out of range or another ability has set it otherwise."""
    if form.traits:
        traits = fields.get("traits", {})
        if any(traits.get(key, value) != value for key, value in form.traits.items()):
            return False
        try:
            read_traits(form.traits)
        except InputError:
            return False
        fields["traits"] = traits | deepcopy(form.traits)
    for key, score in form.fields.items():
        # Of two saves, the lower score is the better.
        fields[key] = min(score, fields[key]) if key in fields else score
    return True

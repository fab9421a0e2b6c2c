"""The table of every trait, and the reading of a profile's traits by it."""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ..core.errors import InputError
from ..raid.setup import NEVER, Traits
from .profile_fields import ProfileFields, key_of
from .shipped_file import shipped_file


class TraitSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """The head of `raid_traits.toml` explains these fields."""

    label: str
    kind: Literal["flag", "number", "inches", "score", "amount", "choice", "choices"]
    least: int = 0
    most: int = 0
    choices: tuple[str, ...] = ()
    default: str = ""
    needs: str = ""
    sentence: str = ""


@cache
def trait_table() -> dict[str, TraitSpec]:
    """Return every trait by its field under `[traits]`, in the order in which to list them."""
    return msgspec.convert(shipped_file("raid_traits"), dict[str, TraitSpec])


def _chosen(card: ProfileFields, name: str, spec: TraitSpec) -> tuple[str, ...]:
    known = {key_of(choice): choice for choice in spec.choices}
    several = spec.kind == "choices"
    said = [key_of(word) for word in (card.words(name) if several else [card.squeezed(name)])]
    if not set(said) <= set(known):
        card.refuse(name, f"{'any' if several else 'one'} of {', '.join(spec.choices)}")
    return tuple(known[word] for word in dict.fromkeys(said))


def _value(card: ProfileFields, name: str, spec: TraitSpec) -> Any:
    match spec.kind:
        case "flag":
            return card.flag(name)
        case "number":
            return card.number(name, spec.least, spec.most, 0)
        case "inches":
            return card.inches(name, spec.least, spec.most, 0)
        case "score":
            return card.score(name) % NEVER
        case "amount":
            amount = card.amount(name, spec.most)
            # Saves hold a fixed number of revival wounds as a plain number.
            return amount.plus if name == "revive_wounds" and not amount.dice else amount
        case "choice":
            return _chosen(card, name, spec)[0]
        case "choices":
            return _chosen(card, name, spec)


def read_traits(table: Any) -> Traits:
    specs = trait_table()
    card = ProfileFields(table, dict.fromkeys(specs, ()), " under traits")
    found = {name: _value(card, name, spec) for name, spec in specs.items() if not card.blank(name)}
    for name, value in found.items():
        if value and (partner := specs[name].needs) and not found.get(partner):
            raise InputError(f"The field {partner} under traits is missing: {name} needs it.")
    return Traits(**found)

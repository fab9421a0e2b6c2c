"""Reads one mission table of a pack, such as a weapon, and checks what it refers to."""

import re
from collections.abc import Collection, Iterator
from typing import Any, get_args

import msgspec
from msgspec import Struct

from ...core.errors import InputError
from ...mission.setup import Ability, Effect, Profile, Special, Weapon, WeaponKind
from ..appearance import COLOURS
from ..data import GunLook, MissionData, Species, StealerKind
from ..problems import nearest, quote
from ..profile_fields import is_printable, key_of

# Each data file holds one kind of record, and fills one field of `MissionData`.
MISSION_FILES: dict[str, tuple[type[Struct], str]] = {
    "weapons": (Weapon, "weapons"),
    "models": (Profile, "profiles"),
    "squads": (Species, "species"),
    "stealers": (StealerKind, "stealers"),
    "gun_looks": (GunLook, "gun_looks"),
    "traits": (Ability, "traits"),
    "gear": (Ability, "gear"),
}
MOST_MODELS = 12
MOST_CHOICES = 4
MOST_WEAPONS = 2
_MOST_ITEMS = 20
_LONGEST_NAME, _LONGEST_TEXT = 48, 200
# The exact odds list every throw, so the counts of dice must stay small.
RANGES = {
    "dice": (1, 6),
    "assault_dice": (1, 5),
    "assault_bonus": (-6, 6),
    "jams_on_ones": (0, 6),
    "kill": (1, 6),
    "kill_allies": (1, 6),
    "max_sustain": (1, 6),
    "range": (1, 99),
    "wounds": (1, 20),
    "front_save": (2, 6),
    "burst": (1, 6),
    "ap": (2, 10),
    "rounds": (1, 20),
    "cost": (0, 6),
    "amount": (1, 4),
    "count": (1, MOST_MODELS),
}
_ANY_NUMBER = (0, 99)
# The values of these keys are ids, whose case and spacing do not matter.
_ID_KEYS = (
    "kind",
    "gait",
    "weapons",
    "specials",
    "bomb",
    "options",
    "default",
    "style",
    "figure",
    "shape",
    "sound",
    "effect",
    "models",
)
_STEALER_TRAITS = ("wounds", "front_save", "fireproof", "burst", "evasive", "bold")
_TYPES = {
    "int": "a whole number without quotes",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in square brackets",
    "object": "a table in curly brackets",
}


class BadKeyError(InputError):
    """A fault in the value of one key."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def suggestion(word: str, known: Collection[str]) -> str:
    guess = nearest(word, known, 0.6)
    return f"Did you mean {guess}?" if guess else f"Choose from {', '.join(list(known)[:30])}."


def _colour(text: str) -> str:
    colour = COLOURS.get(text.casefold(), text.casefold())
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise BadKeyError("colour", f'It must be the like of "#3670e0", or one of {", ".join(COLOURS)}.')
    return colour


def _tidied(key: str, value: Any, depth: int = 0) -> Any:
    """Return the value with its keys and ids in their plain spelling, if it is within the limits."""
    if isinstance(value, dict | list) and (len(value) > _MOST_ITEMS or depth > 4):
        raise BadKeyError(key, f"It is nested too deeply, or past the limit of {_MOST_ITEMS} items.")
    if isinstance(value, dict):
        table = {key_of(name): _tidied(key_of(name), item, depth + 1) for name, item in value.items()}
        if len(table) < len(value):
            raise BadKeyError(key, "A key is given twice, in different spellings.")
        return table
    if isinstance(value, list):
        return [_tidied(key, item, depth + 1) for item in value]
    if isinstance(value, str):
        text, most = " ".join(value.split()), _LONGEST_TEXT if key == "about" else _LONGEST_NAME
        if len(text) > most or not is_printable(text) or (not text and key in ("name", "names")):
            raise BadKeyError(key, f"It must be plain text of 1 to {most} characters.")
        if key == "colour":
            return _colour(text)
        return key_of(text) if key in _ID_KEYS else text
    least, most = RANGES.get(key, _ANY_NUMBER)
    if type(value) is int and not least <= value <= most:
        raise BadKeyError(key, f"It must be from {least} to {most}.")
    return value


def _explained(error: msgspec.ValidationError, kind: type[Struct]) -> BadKeyError:
    message, _, place = str(error).partition(" - at `$.")
    key = place.rstrip("`")
    if found := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", message, re.DOTALL):
        if found[1] == "missing required":
            return BadKeyError(f"{key}.{found[2]}".strip("."), "It is missing.")
        known = [name for name in kind.__struct_fields__ if name != "id"]
        hint = "" if key else suggestion(found[2], known)
        return BadKeyError(f"{key}.{found[2]}".strip("."), f"There is no such key. {hint}".strip())
    if (found := re.match(r"Expected `(\w+)[^`]*`, got", message)) and found[1] in _TYPES:
        return BadKeyError(key, f"It must be {_TYPES[found[1]]}.")
    if found := re.fullmatch(r"Invalid enum value '(.*)'", message):
        known = list(Special if key.startswith("specials") else Effect if key == "effect" else WeaponKind)
        if key == "shape":
            known = list(get_args(GunLook.__annotations__["shape"]))
        return BadKeyError(key, f"There is no {quote(found[1])}. {suggestion(found[1], known)}")
    return BadKeyError(key, f"{message}.")


def read_record(
    kind: type[Struct], key: str, table: dict[str, Any], old: dict[str, Any]
) -> tuple[Struct, dict[str, Any]]:
    """Return the record and its table. One that lacks a required key only changes the `old` one."""
    table = _tidied("", table)
    if any(field.required and field.name not in (*table, "id") for field in msgspec.structs.fields(kind)):
        table = old | table
    try:
        return msgspec.convert(table | {"id": key}, kind), table
    except msgspec.ValidationError as error:
        raise _explained(error, kind) from None


def _unknown(key: str, names: Collection[str], known: Collection[str], what: str) -> Iterator[BadKeyError]:
    for name in names:
        if name not in known:
            yield BadKeyError(key, f"There is no {what} {quote(name)}. {suggestion(name, known)}")


def _body_problems(
    model: Profile | StealerKind, data: MissionData, figures: Collection[str]
) -> Iterator[BadKeyError]:
    # A model that cannot turn could never face a target.
    gaits = [name for name, gait in data.rules.gaits.items() if gait.turn is not None]
    yield from _unknown("gait", [model.gait], gaits, "gait")
    yield from _unknown("figure", [model.figure] if model.figure else [], figures, "figure")


def _model_problems(model: Profile, data: MissionData) -> Iterator[BadKeyError]:
    for field in msgspec.structs.fields(model):
        if field.name in _STEALER_TRAITS and getattr(model, field.name) != field.default:
            yield BadKeyError(field.name, "Only a kind of stealer, in stealers.toml, can have it.")
    yield from _unknown("weapons", model.weapons, data.weapons, "weapon")
    if len(model.weapons) > MOST_WEAPONS or len(set(model.weapons)) < len(model.weapons):
        yield BadKeyError("weapons", f"A model carries at most {MOST_WEAPONS} weapons, all different.")
    if model.bomb is not None:
        templates = [key for key, weapon in data.weapons.items() if weapon.kind is WeaponKind.TEMPLATE]
        yield from _unknown("bomb", [model.bomb], templates, "template weapon")


def _squad_problems(species: Species, data: MissionData) -> Iterator[BadKeyError]:
    size = sum(slot.count for slot in species.slots)
    if not 1 <= size <= MOST_MODELS:
        yield BadKeyError("slots", f"A squad has 1 to {MOST_MODELS} models, not {size}.")
    elif species.reserves >= size:
        yield BadKeyError("reserves", "At least one model must start on the board.")
    if len(species.open_slots) > MOST_CHOICES:
        yield BadKeyError("slots", f"At most {MOST_CHOICES} slots may offer a choice.")
    if not species.names or not all(species.names):
        yield BadKeyError("names", 'It needs a list of names for each squad, such as [["Ash", "Birch"]].')
    for slot in species.slots:
        yield from _unknown("slots", slot.options, data.profiles, "model")
        if not slot.options:
            yield BadKeyError("slots", "Each slot needs a model among its options.")
        elif slot.default not in (slot.options if len(slot.options) > 1 else ("",)):
            yield BadKeyError(
                "slots", "A slot with several options names one as its default, and no other does."
            )


def _ability_problems(data: MissionData) -> Iterator[tuple[str, str, BadKeyError]]:
    for file, abilities in (("traits", data.traits), ("gear", data.gear)):
        for ability in abilities.values():
            faults = _unknown("models", ability.models, data.profiles, "model")
            yield from ((file, ability.id, fault) for fault in faults)
    for trait in data.traits.values():
        if trait.id in data.gear:
            yield "traits", trait.id, BadKeyError("name", "A piece of gear has the same id.")
        # Either would let a model act for ever.
        if trait.effect is Effect.STIMULANT:
            yield "traits", trait.id, BadKeyError("effect", "Only gear, which is used up, can have it.")
        elif not trait.cost:
            yield "traits", trait.id, BadKeyError("cost", "A trait costs at least 1.")


def reference_problems(
    data: MissionData, figures: Collection[str], sounds: Collection[str]
) -> Iterator[tuple[str, str, BadKeyError]]:
    """Yield the file, id and fault of each record that does not fit the others."""
    yield from _ability_problems(data)
    for model in data.profiles.values():
        yield from (("models", model.id, fault) for fault in _model_problems(model, data))
        yield from (("models", model.id, fault) for fault in _body_problems(model, data, figures))
    for kind in data.stealers.values():
        yield from (("stealers", kind.id, fault) for fault in _body_problems(kind, data, figures))
        if kind.id in data.profiles:
            yield "stealers", kind.id, BadKeyError("name", "A squad model has the same id.")
    for weapon in data.weapons.values():
        faults = _unknown("style", [weapon.style], data.gun_looks, "gun look")
        yield from (("weapons", weapon.id, fault) for fault in faults)
    for look in data.gun_looks.values():
        faults = _unknown("sound", [look.sound] if look.sound else [], sounds, "sound")
        yield from (("gun_looks", look.id, fault) for fault in faults)
    for species in data.species.values():
        yield from (("squads", species.id, fault) for fault in _squad_problems(species, data))

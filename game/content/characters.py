"""Players' own characters: their files, and the rules on who may be a raider."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..core.errors import InputError
from ..raid.setup import NEVER, Profile
from .appearance import read_appearance
from .folders import ASSETS, user_folder
from .problems import quote
from .profile_fields import ProfileFields, key_of
from .profiles import PROFILE_FIELDS, read_profile
from .raid_data import raid_data

# These are a file's keys and values, as TOML reads them.
Fields = dict[str, Any]

FORMAT = 1
EXAMPLE = ASSETS / "data" / "example_character.toml"
# No shipped id can start so.
OWN_PREFIX = "own:"
LARGEST_FILE = 64 * 1024
CHARACTER_FIELDS = {
    **PROFILE_FIELDS,
    "format": (),
    "models": ("model count", "unit size"),
    "epic": ("epic hero",),
    "figure": (),
    "colour": ("color",),
    "picture": (),
    "left_out": (),
    # These fields are on the card, but a raid does not use them.
    "Ld": ("leadership",),
    "OC": (),
}


class OwnCharacter(Struct, frozen=True):
    """A file in the folder, with its character or with why it has none."""

    path: Path
    profile: Profile | None
    problem: str = ""


def characters_folder() -> Path:
    """Return the folder, which may not exist yet."""
    return user_folder() / "characters"


def raider_faults(name: str, wounds: int, keywords: Iterable[str], models: int) -> dict[str, str]:
    """Return each rule of eligibility that is broken, as a sentence, with the rule's short name."""
    data, found = raid_data(), {}
    if wounds > data.rules.most_wounds:
        found[f"A raider has {data.rules.most_wounds} wounds or fewer, but W is {wounds}."] = "wounds"
    if models > 1:
        found[f"A raider is one model, not a multi-model unit, but models is {models}."] = "several models"
    # The ship's own daemons name no god among their keywords.
    marks = [f"_{key_of(mark)}_" for mark in (*keywords, "Nurgle" * (key_of(name) in data.nurgle))]
    for word, what in data.words.barred.items():
        if any(f"_{key_of(word)}_" in mark for mark in marks):
            found[f"A raider may not be {what}."] = "epic hero" if word.startswith("Epic") else "nurgle"
    return found


def broken_rules(profile: Profile, models: int = 1, epic: bool = False) -> list[str]:
    """Return the rules of eligibility that it breaks."""
    marks = (profile.faction, *profile.keywords, "Epic Hero" * epic, "Nurgle" * (profile.loot_on < NEVER))
    found = list(raider_faults(profile.name, profile.wounds, marks, models))
    if "Character" not in profile.keywords:
        found.append("A raider is a Character, but that is not among its keywords.")
    return found


def _hint(line: str, error: tomllib.TOMLDecodeError) -> str:
    """Return how to mend a line that is not TOML."""
    spaced = re.search(r"(?:^|[{,])\s*(\w[\w-]*(?: +[\w-]+)+)\s*=", line)
    if spaced and "Expected '='" in str(error):
        return f"The key {quote(spaced[1])} has spaces. Write it as {quote('_'.join(spaced[1].split()))}."
    if "Expected '='" in str(error):
        return 'A field is one word, an equals sign and a value, as in Sv = "3+".'
    if "Invalid statement" in str(error):
        return "That line is no field. Delete it, or start it with # to make it a comment."
    if "overwrite" in str(error) or "twice" in str(error):
        return "It is given twice. Keep one, or head each weapon [[weapons]]."
    return (
        'Anything but a plain number, true or false goes in straight quotes, as in Sv = "3+" and M = \'6"\'.'
    )


def read_text(path: Path, largest: int = LARGEST_FILE, kind: str = "a character") -> str:
    try:
        if path.stat().st_size > largest:
            raise InputError(f"It is larger than {largest // 1024} KB, the limit for {kind}.")
        # Figures copied from a web page bring no-break spaces, which look like spaces to all but TOML.
        return path.read_text(encoding="utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def parse_fields(text: str) -> Fields:
    try:
        return innermost(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise InputError(f"It is not valid TOML at {quote(line)}: {error}. {_hint(line, error)}") from None
    except (RecursionError, ValueError):
        raise InputError("It holds a value too long or too deeply nested for a character.") from None


def innermost(table: Fields) -> Fields:
    """A profile may stand under a heading or two, as the shipped ones do."""
    while len(table) == 1 and isinstance(inner := next(iter(table.values())), dict):
        table = inner
    return table


def _left_out(card: ProfileFields) -> tuple[str, ...]:
    value = card.raw("left_out", [])
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        card.refuse("left_out", 'a list of texts, such as ["Deep Strike"]')
    return tuple(" ".join(item.split()) for item in items if item.strip())


def profile_of(table: Fields, profile_id: str = OWN_PREFIX, nurgle: bool = False) -> Profile:
    """Read a raider, or a model of the ship's, to which the rules on who may raid do not apply."""
    # The format is read first, since a newer format may have fields that are unknown here.
    stated = ProfileFields(
        {key: value for key, value in table.items() if key_of(key) == "format"}, CHARACTER_FIELDS
    )
    if (version := stated.number("format", 1, 9999, FORMAT)) > FORMAT:
        raise InputError(f"Its format is {version}, which needs a newer version of the game.")
    card = ProfileFields(table, CHARACTER_FIELDS)
    profile = read_profile(card, profile_id, raid_data().rules, nurgle)
    broken = broken_rules(profile, card.number("models", 1, 9999, 1), card.flag("epic"))
    if broken and not nurgle:
        raise InputError(" ".join(broken))
    return replace(profile, figure=read_appearance(card).key, left_out=_left_out(card))


def load_character(path: Path) -> Profile:
    try:
        return profile_of(parse_fields(read_text(path)), OWN_PREFIX + key_of(path.stem))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def own_characters() -> list[OwnCharacter]:
    found = []
    for path in sorted(characters_folder().glob("*")):
        if path.suffix.lower() == ".toml" and not path.name.startswith("."):
            try:
                found.append(OwnCharacter(path, load_character(path)))
            except InputError as error:
                found.append(OwnCharacter(path, None, str(error)))
    return found

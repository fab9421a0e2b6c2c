"""Players' own characters, and their files."""

from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..core.errors import InputError
from ..raid.setup import Profile
from .appearance import read_appearance
from .eligibility import broken_rules
from .folders import ASSETS, toml_files, user_folder
from .packs.active import figures
from .profile_fields import ProfileFields, check_format, key_of
from .profiles import PROFILE_FIELDS, read_profile
from .raid_data import raid_data
from .toml_text import decode_text, parse_toml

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


def read_text(path: Path, largest: int = LARGEST_FILE, kind: str = "a character") -> str:
    try:
        if path.stat().st_size > largest:
            raise InputError(f"It is larger than {largest // 1024} KB, the limit for {kind}.")
        return decode_text(path.read_bytes())
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None


def parse_fields(text: str) -> Fields:
    return innermost(parse_toml(text))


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
    check_format(table, FORMAT)
    card = ProfileFields(table, CHARACTER_FIELDS)
    profile = read_profile(card, profile_id, raid_data().rules, nurgle)
    broken = broken_rules(raid_data(), profile, card.number("models", 1, 9999, 1), card.flag("epic"))
    if broken and not nurgle:
        raise InputError(" ".join(broken))
    return replace(profile, figure=read_appearance(card, figures()).key, left_out=_left_out(card))


def load_character(path: Path) -> Profile:
    try:
        return profile_of(parse_fields(read_text(path)), OWN_PREFIX + key_of(path.stem))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def own_characters() -> list[OwnCharacter]:
    found = []
    for path in toml_files(characters_folder()):
        try:
            found.append(OwnCharacter(path, load_character(path)))
        except InputError as error:
            found.append(OwnCharacter(path, None, str(error)))
    return found

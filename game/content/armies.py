"""A GM's army is a file of Nurgle profiles, each written like a character, with a count."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..core.errors import InputError
from ..raid.setup import INFANTRY, MOST_NURGLE, Profile
from .appearance import DEFAULT_FIGURE, Appearance
from .characters import CHARACTER_FIELDS, parse_fields, profile_of, read_text
from .folders import toml_files, user_folder
from .problems import quote
from .profile_fields import ProfileFields, check_format, key_of
from .raid_data import raid_data, read_raid_file

FORMAT = 1
MOST_KINDS = 100
LARGEST_FILE = 512 * 1024
_FIELDS = {"format": (), "name": (), "models": ()}
_MODEL_FIELDS = {**{key: names for key, names in CHARACTER_FIELDS.items() if key != "models"}, "count": ()}


class Army(Struct, frozen=True):
    name: str
    # Each pair is a kind of model, and how many of it the army has.
    kinds: tuple[tuple[Profile, int], ...]

    @property
    def models(self) -> tuple[Profile, ...]:
        return tuple(profile for profile, count in self.kinds for _ in range(count))


class OwnArmy(Struct, frozen=True):
    """A file in the folder, with its army or with why it has none."""

    path: Path
    army: Army | None
    problem: str = ""


def armies_folder() -> Path:
    """Return the folder, which may not exist yet."""
    return user_folder() / "armies"


def _loot_on(profile: Profile) -> int:
    """Return the score on which its body yields archeotech, by the first kind that it belongs to."""
    said = " ".join(f"_{key_of(mark)}" for mark in (profile.name, profile.faction, *profile.keywords))
    kinds = read_raid_file("loot")["kinds"]
    return next(
        int(kind["loot_on"]) for kind in kinds if all(f"_{key_of(word)}" in said for word in kind["words"])
    )


def nearest_figure(profile: Profile) -> str:
    """Return the figure of the shipped model that the profile names, or else is most like."""
    said = " ".join(key_of(mark) for mark in (profile.name, *profile.keywords))

    def unlikeness(other: Profile) -> tuple[bool, int]:
        telling = {word for model in raid_data().nurgle.values() for word in model.keywords}
        keywords = len(telling & (set(profile.keywords) ^ set(other.keywords)))
        figures = abs(profile.toughness - other.toughness) + abs(profile.wounds - other.wounds)
        return key_of(other.name) not in said, 3 * keywords + figures + abs(profile.save - other.save)

    return min(raid_data().nurgle.values(), key=unlikeness).figure


def read_model(table: Any, number: int = 1) -> tuple[Profile, int]:
    """Return the profile and the count in one of an army's tables."""
    card = ProfileFields(table, _MODEL_FIELDS)
    fields = {key: value for key, value in table.items() if key_of(key) != "count"}
    if "keywords" not in card:
        fields["keywords"] = INFANTRY
    profile = profile_of(fields, f"army:{number}", nurgle=True)
    if "loot_on" not in card:
        profile = replace(profile, loot_on=_loot_on(profile))
    if (look := Appearance.of(profile.figure)).figure == DEFAULT_FIGURE:
        profile = replace(profile, figure=look._replace(figure=nearest_figure(profile)).key)
    return profile, card.number("count", 1, MOST_NURGLE, 1)


def read_army(table: Mapping[str, Any]) -> Army:
    check_format(table, FORMAT)
    card = ProfileFields(table, _FIELDS)
    tables, kinds = card.raw("models"), []
    if not isinstance(tables, list) or not 1 <= len(tables) <= MOST_KINDS:
        card.refuse("models", f"1 to {MOST_KINDS} tables, each headed [[models]]")
    for number, model in enumerate(tables, 1):
        try:
            kinds.append(read_model(model, number))
        except InputError as error:
            name = f", {quote(str(model['name']))}" if isinstance(model, dict) and "name" in model else ""
            raise InputError(f"Model {number}{name}: {error}") from None
    if (total := sum(count for _, count in kinds)) > MOST_NURGLE:
        raise InputError(f"It has {total} models, but a ship holds {MOST_NURGLE} at most.")
    return Army(card.text("name"), tuple(kinds))


def read_army_text(path: Path) -> str:
    return read_text(path, LARGEST_FILE, "an army")


def plain_fields(text: str) -> dict[str, Any]:
    """Return a sound army's fields, with the keys that the army list changes in their usual spelling."""
    read_army(parsed := parse_fields(text))
    fields = {key_of(key): value for key, value in parsed.items()}
    fields["models"] = [
        {key_of(key) if key_of(key) in ("count", "keywords") else key: value for key, value in model.items()}
        for model in fields["models"]
    ]
    return fields


def is_army(path: Path) -> bool:
    """Tell whether a TOML file is meant as an army, sound or not."""
    try:
        return re.search(r"(?im)^\s*(\[\[\s*models\s*]]|models\s*=\s*\[)", read_army_text(path)) is not None
    except InputError:
        return False


def load_army(path: Path) -> Army:
    try:
        return read_army(parse_fields(read_army_text(path)))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def own_armies() -> list[OwnArmy]:
    found = []
    for path in toml_files(armies_folder()):
        try:
            found.append(OwnArmy(path, load_army(path)))
        except InputError as error:
            found.append(OwnArmy(path, None, str(error)))
    return found


def find_army(name: str) -> Army:
    """Return an army by its file, or one of the player's by its name."""
    # Unlike Path's, this test answers no for a name that the system cannot even look up.
    if os.path.isfile(name):  # noqa: PTH113
        return load_army(Path(name))
    armies = own_armies()
    by_file = [own for own in armies if key_of(name) in (key_of(own.path.stem), key_of(own.path.name))]
    for own in by_file or [own for own in armies if own.army and key_of(own.army.name) == key_of(name)]:
        return own.army or load_army(own.path)
    known = ", ".join(own.path.stem for own in armies)
    hint = f"Yours are {known}." if known else f"There is none in {armies_folder()}."
    raise InputError(f"There is no army {quote(name)}. {hint}")

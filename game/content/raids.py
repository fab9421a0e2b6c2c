"""Choosing raiders by name, and the setup of a raid."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ..board.layout import Layout, Mode
from ..core.dice import Dice
from ..core.errors import InputError
from ..raid.setup import MOST_GMS, MOST_RAIDERS, Entrant, Profile, Setup, Weapon
from .characters import OWN_PREFIX, load_character, own_characters
from .eligibility import broken_rules
from .problems import nearest, plain, quote
from .profile_fields import key_of
from .raid_data import raid_data


def garrison_names() -> dict[str, str]:
    """Return the id of each Nurgle model, by its id and by its plain name."""
    models = raid_data().nurgle.values()
    return {plain(model.name): model.id for model in reversed(models)} | {
        model.id: model.id for model in models
    }


def _check_count(count: int) -> None:
    if not 1 <= count <= MOST_RAIDERS:
        raise InputError(f"A raid takes 1 to {MOST_RAIDERS} raiders, not {count}.")


def random_rivals(count: int, seed: int) -> list[tuple[str, Profile]]:
    """Return that many rivals, with different names and characters."""
    _check_count(count)
    # A stream apart from that of a game with the same seed.
    dice, data = Dice(~seed), raid_data()
    names, characters = dice.shuffled(data.words.rivals), dice.shuffled(list(data.raiders.values()))
    return list(zip(names[:count], characters[:count], strict=True))


def fixed_character(layout: Layout, slot: int) -> Profile | None:
    """Return the character that the map gives to the seat at that index, if any."""
    return raid_data().raiders.get(layout.starts[slot].character) if slot < len(layout.starts) else None


def raid_setup(
    layout: Layout,
    raiders: Sequence[tuple[str, Profile]],
    gm: bool = False,
    gm_count: int = 1,
    armies: Sequence[Sequence[Profile]] = (),
) -> Setup:
    """Each raider is a player's name and a character, unless the map fixes its seat's character.

    Each GM's army has a profile for every model.
    """
    if layout.mode is not Mode.RAID:
        raise InputError(f"{layout.title} is a mission, not a raid.")
    _check_count(len(raiders))
    if not 1 <= gm_count <= MOST_GMS:
        raise InputError(f"A ship takes 1 to {MOST_GMS} GMs, not {gm_count}.")
    profiles, entrants = dict(raid_data().nurgle), []
    for slot, (name, chosen) in enumerate(raiders):
        profile = fixed_character(layout, slot) or chosen
        _check_eligible(profile)
        # Two characters from files of one name.
        while profiles.setdefault(profile.id, profile) != profile:
            profile = replace(profile, id=f"{profile.id}+")
        entrants.append(Entrant(name, profile.id))
    if len(armies) > gm_count:
        raise InputError(f"Each GM brings one army at most, but there are {len(armies)} for {gm_count}.")
    brought = []
    for number, army in enumerate(armies, 1):
        # Two GMs may bring the same army, and each has its own count of every kind.
        ids = {kind: f"army{number}:{index}" for index, kind in enumerate(dict.fromkeys(army), 1)}
        profiles |= {key: replace(kind, id=key) for kind, key in ids.items()}
        brought.append(tuple(ids[kind] for kind in army))
    return Setup(
        layout,
        raid_data().rules,
        profiles,
        tuple(entrants),
        gm,
        gm_count,
        tuple(brought) if any(brought) else (),
    )


def _check_eligible(profile: Profile) -> Profile:
    if broken := broken_rules(raid_data(), profile):
        raise InputError(f"{profile.name} cannot raid. {' '.join(broken)}")
    return profile


def find_profile(name: str) -> Profile:
    """Return a shipped model or an own character, by its id, its name or its file."""
    shipped, key = {**raid_data().raiders, **raid_data().nurgle}, key_of(name)
    known = {key_of(profile.name): profile for profile in reversed(shipped.values())} | shipped
    if key in known:
        return known[key]
    # Unlike Path's, this test answers no for a name that the system cannot even look up.
    if os.path.isfile(name):  # noqa: PTH113
        return load_character(Path(name))
    for own in own_characters():
        stem = key_of(own.path.stem)
        if key in (stem, OWN_PREFIX + stem, key_of(own.path.name), own.profile and key_of(own.profile.name)):
            return own.profile or load_character(own.path)
    guess = nearest(name, shipped, 0.6)
    hint = f"Did you mean '{guess}'?" if guess else f"The ids are {', '.join(shipped)}."
    raise InputError(f"There is no raid model {quote(name)}. {hint}")


def find_character(name: str) -> Profile:
    """Find a profile, and refuse one that may not be a raider."""
    return _check_eligible(find_profile(name))


def find_weapon(profile: Profile, name: str, mode: str | None = None, melee: bool = False) -> Weapon:
    """`melee` picks between two weapons of one name. With no mode, it is the first."""
    named = [weapon for weapon in profile.weapons if key_of(weapon.name) == key_of(name)]
    if not named:
        held = ", ".join(dict.fromkeys(weapon.name for weapon in profile.weapons))
        raise InputError(f"{profile.name} has no weapon {quote(name)}. Its weapons are {held}.")
    modes = [weapon for weapon in named if weapon.melee == melee] or named
    if melee and not modes[0].melee:
        raise InputError(f"{modes[0].name} is not a melee weapon.")
    for weapon in modes:
        if not mode or key_of(weapon.mode) == key_of(mode):
            return weapon
    known = ", ".join(weapon.mode for weapon in modes)
    raise InputError(
        f"{modes[0].name} has no mode {quote(mode or '')}. "
        + (f"Its modes are {known}." if known else "It has no modes.")
    )

"""Implements the `import` command."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from ..content.rosters.raiders import RosterCharacter, roster_characters
from ..content.rosters.units import read_roster
from ..content.rosters.weapons import RosterWeapon
from ..session.character_files import add_character
from .output import print_json, printable

_RULE_ORDER = ("epic hero", "wounds", "several models", "nurgle", "no profile", "no weapons", "unreadable")


def import_roster(options: Namespace) -> None:
    characters = roster_characters(read_roster(options.roster))
    listed = [
        (character, add_character(character.model.fields) if options.save and not character.faults else None)
        for character in characters
    ]
    if options.json:
        print_json([_as_json(character, path) for character, path in listed])
        return
    for character, path in listed:
        print(*map(printable, _lines(character, path)), sep="\n")
    if not characters:
        print("The roster has no Character.")
    elif all(character.faults for character in characters):
        print("None of its Characters may raid.")
    elif not options.save:
        print("Nothing was saved. Add --save to keep those that may raid.")


def _lines(character: RosterCharacter, path: Path | None) -> list[str]:
    if character.faults:
        return [f"{character.name}: may not raid", *(f"  {fault}" for fault in character.faults)]
    model = character.model
    figures = (
        f"{key} {model.fields[key]}" for key in ("M", "T", "Sv", "W", "invuln", "fnp") if key in model.fields
    )
    lines = [f"{character.name}: {', '.join(figures)}"]
    lines.append(f"  Weapons: {', '.join(dict.fromkeys(table['name'] for table in model.fields['weapons']))}")
    if model.left_out:
        lines.append(f"  Left out: {'; '.join(model.left_out)}")
    if path:
        lines.append(f"  Saved as {path}")
    return lines


def _weapon_json(weapon: RosterWeapon) -> dict[str, Any]:
    return {
        "name": weapon.name,
        "count": weapon.count,
        "range": weapon.range,
        "A": weapon.attacks,
        "skill": weapon.skill,
        "S": weapon.strength,
        "AP": weapon.ap,
        "D": weapon.damage,
        "keywords": weapon.keywords,
    }


def _as_json(character: RosterCharacter, path: Path | None) -> dict[str, Any]:
    head = {"name": character.name, "eligible": not character.faults}
    if character.faults:
        why_not = sorted(set(character.faults.values()), key=_RULE_ORDER.index)
        return {**head, "why_not": why_not, "reasons": list(character.faults)}
    model = character.model
    return {
        **head,
        **{key: model.fields.get(key) for key in ("M", "T", "Sv", "W", "invuln", "fnp")},
        "weapons": [_weapon_json(weapon) for weapon in model.weapons],
        "traits": model.fields.get("traits", {}),
        "left_out": model.left_out,
        **({"saved": str(path)} if path else {}),
    }

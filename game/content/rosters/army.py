"""Turns a Death Guard or Nurgle roster into the fields of an army."""

from msgspec import Struct

from ...core.errors import InputError
from ..armies import read_army, read_model
from ..characters import Fields
from ..profile_fields import key_of
from .units import Roster, RosterUnit, factions_in
from .weapons import LONGEST_NAME

_MARKS = ("death_guard", "nurgle", "plague_legions")


class RosterArmy(Struct, frozen=True):
    """`left_out` names each unit or model that is not in the army, with the reason."""

    fields: Fields
    left_out: tuple[str, ...]


def _is_nurgle(unit: RosterUnit) -> bool:
    return any(mark in key_of(category) for category in unit.categories for mark in _MARKS)


def _refusal(roster: Roster) -> InputError:
    named = factions_in(word for unit in roster.units for word in unit.categories)
    factions = ", ".join(list(dict.fromkeys(named))[:4])
    found = f"This roster is of {factions}, and has none." if factions else "This roster has none."
    return InputError(f"A GM's army is made of Death Guard or Nurgle units. {found}")


def _same_model(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if key not in ("count", "points")}


def roster_army(roster: Roster) -> RosterArmy:
    """Like models from several units become one kind. A roster that makes no army raises `InputError`."""
    if not any(map(_is_nurgle, roster.units)):
        raise _refusal(roster)
    models: list[Fields] = []
    left_out = [
        f"{unit.name}: It is not Death Guard or Nurgle." for unit in roster.units if not _is_nurgle(unit)
    ]
    for kind in (kind for unit in roster.units if _is_nurgle(unit) for kind in unit.kinds):
        fields = {"name": kind.fields["name"], "count": kind.count, **kind.fields}
        try:
            if "W" not in fields or not fields["weapons"]:
                raise InputError("The roster gives it no profile, or no weapon that a raid can use.")
            read_model(fields)
        except InputError as error:
            left_out.append(f"{kind.name}: {error}")
            continue
        if twin := next((other for other in models if _same_model(other) == _same_model(fields)), None):
            twin["count"] += kind.count
        else:
            models.append(fields)
    if not models:
        raise InputError(f"None of its models can be used. {left_out[-1]}")
    army = {"name": roster.name[:LONGEST_NAME].strip() or "Army", "models": models}
    read_army(army)
    return RosterArmy(army, tuple(dict.fromkeys(left_out)))

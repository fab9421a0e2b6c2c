"""Judges which of a roster's Characters may raid."""

from msgspec import Struct
from msgspec.structs import replace

from ...core.errors import InputError
from ..characters import profile_of
from ..eligibility import raider_faults
from ..raid_data import raid_data
from .figures import raider_figure
from .units import Roster, RosterModel, RosterUnit


class RosterCharacter(Struct, frozen=True):
    """`faults` holds a sentence for each reason why it may not raid, with that reason's short name."""

    name: str
    model: RosterModel
    faults: dict[str, str]


def _faults(unit: RosterUnit) -> dict[str, str]:
    stated = (kind.fields.get("W", "") for kind in unit.kinds)
    wounds = max((int(value) for value in stated if value.isdecimal()), default=0)
    if faults := raider_faults(raid_data(), unit.name, wounds, unit.categories, unit.models):
        return faults
    fields = unit.kinds[0].fields
    if "W" not in fields:
        return {"The roster has no profile for it. Update the builder's data and export again.": "no profile"}
    if not fields["weapons"]:
        return {"The roster gives it no weapon that a raid can use. Pick one and export again.": "no weapons"}
    try:
        profile_of(fields)
    except InputError as error:
        return {str(error): "unreadable"}
    return {}


def _with_figure(model: RosterModel) -> RosterModel:
    return replace(model, fields=model.fields | {"figure": raider_figure(model.fields)})


def roster_characters(roster: Roster) -> list[RosterCharacter]:
    units = (unit for unit in roster.units if unit.is_character)
    return [RosterCharacter(unit.name, _with_figure(unit.kinds[0]), _faults(unit)) for unit in units]

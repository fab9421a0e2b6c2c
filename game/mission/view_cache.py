"""A view shows entities as models and scenery. A command changes few of them, so the rest are kept."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from ..board.geometry import Facing, Square
from ..core.world import Component, Entities
from . import components as parts
from .abilities import abilities_of, on_guard
from .profiles import profile_of, recruit_of
from .setup import Ability, Profile, Setup, Weapon

Row = tuple[Component, ...]
# Each weapon comes with the shots that it has left, or None for no limit.
LoadedWeapons = tuple[tuple[Weapon, int | None], ...]
_Equipment = tuple[Profile, LoadedWeapons, float, tuple[Ability, ...]]


class Role(StrEnum):
    TROOPER = "trooper"
    STEALER = "stealer"
    BLIP = "blip"


class Model(Struct, frozen=True, gc=False):
    """This is a living model.

    With no square it lurks behind `entry`, is a reserve, or is yet to be placed.
    """

    id: int
    role: Role
    square: Square | None
    facing: Facing | None
    ap: int
    activated: bool
    turned_free: bool
    entry: Square | None
    held: bool
    # Only the stealer side knows a blip's value, until the squad has heard it.
    value: int | None
    trooper: parts.Trooper | None
    reserve: bool
    overwatch: bool
    jammed: bool
    ammo: tuple[int | None, ...]
    sustain: parts.Sustain | None
    charges: int
    # A scenario may give an enemy a name.
    name: str
    stealer: parts.Stealer | None
    # Only the stealer side knows which kind a blip hides.
    hides: str | None
    profile: Profile
    # These are its weapons that are not empty.
    loaded: LoadedWeapons
    # It could destroy this many targets.
    burns: float
    # These are its traits, and the gear that it has yet to use.
    abilities: tuple[Ability, ...]
    guarding: bool


class Scenery:
    """Doors, ducts, mines and the probe are all the entities but the models and the game itself."""

    def __init__(self, rows: Entities) -> None:
        self.ids, self.rows = list(rows), list(rows.values())
        components = [part for row in self.rows for part in row]
        self.doors = {part.square: part for part in components if isinstance(part, parts.Door)}
        self.ducts = [part for part in components if isinstance(part, parts.Duct)]
        self.mines = {part.square: part for part in components if isinstance(part, parts.Mine)}
        self.probe = next((part for part in components if isinstance(part, parts.Probe)), None)
        self.open_doors = {at: door for at, door in self.doors.items() if door.state is parts.DoorState.OPEN}
        shut = [door for door in self.doors.values() if door.state is parts.DoorState.CLOSED]
        self.closed = frozenset([door.square for door in shut])
        # These are the closed bulkheads and locked doors, which nobody opens by hand.
        self.armoured = frozenset([door.square for door in shut if door.armoured])
        self.locked = frozenset([door.square for door in shut if door.locked])
        self.whole_ducts = frozenset([duct.square for duct in self.ducts if duct.whole])


_NO_AMMO = parts.Ammo(())


class ViewCache:
    """One seat's views of one game share this. It holds nothing that they did not show."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._rows: Entities = {}
        self._models: dict[int, Model] = {}
        self._scenery = Scenery({})
        self._equipped: dict[object, _Equipment] = {}

    def model(self, entity: int, row: Row) -> Model:
        if self._rows.get(entity) is not row:
            self._rows[entity], self._models[entity] = row, self._build_model(entity, row)
        return self._models[entity]

    def models(self, entities: Entities, ids: tuple[int, ...]) -> dict[int, Model]:
        rows, models = self._rows, self._models
        return {
            entity: models[entity]
            if rows.get(entity) is (row := entities[entity])
            else self.model(entity, row)
            for entity in ids
        }

    def scenery(self, entities: Entities, model_ids: tuple[int, ...]) -> Scenery:
        last = self._scenery
        if len(entities) != 1 + len(model_ids) + len(last.ids) or [*map(entities.get, last.ids)] != last.rows:
            others = sorted(entities.keys() - {parts.GAME, *model_ids})
            self._scenery = Scenery({entity: entities[entity] for entity in others})
        return self._scenery

    def _build_model(self, entity: int, row: Row) -> Model:
        has: dict[type, Any] = {type(component): component for component in row}
        placed, lurking, actions = has.get(parts.Placed), has.get(parts.Lurking), has[parts.Actions]
        trooper, stealer, guard = has.get(parts.Trooper), has.get(parts.Stealer), has.get(parts.Guard)
        brood = has.get(parts.Brood) or has.get(parts.Heard)
        ammo = has.get(parts.Ammo, _NO_AMMO).shots
        charges = has[parts.Charges].count if parts.Charges in has else 0
        profile, loaded, burns, abilities = self._equipment(
            trooper, stealer, ammo, charges, has.get(parts.UsedGear)
        )
        return Model(
            id=entity,
            role=Role.TROOPER if trooper else Role.STEALER if stealer else Role.BLIP,
            square=placed.square if placed else None,
            facing=placed.facing if placed else None,
            ap=actions.ap,
            activated=actions.activated,
            turned_free=actions.turned_free,
            entry=lurking.entry if lurking else None,
            held=lurking.held if lurking else False,
            value=brood.value if brood else None,
            trooper=trooper,
            reserve=parts.Reserve in has,
            overwatch=parts.Overwatch in has,
            jammed=parts.Jammed in has,
            ammo=ammo,
            sustain=has.get(parts.Sustain),
            charges=charges,
            name=has[parts.Named].name if parts.Named in has else "",
            stealer=stealer,
            hides=brood.kind if brood else None,
            profile=on_guard(profile, guard) if guard else profile,
            loaded=loaded,
            burns=burns,
            abilities=abilities,
            guarding=guard is not None,
        )

    def _equipment(
        self,
        trooper: parts.Trooper | None,
        stealer: parts.Stealer | None,
        ammo: tuple[int | None, ...],
        charges: int,
        used: parts.UsedGear | None,
    ) -> _Equipment:
        key, setup = (trooper, stealer, ammo, charges, used), self._setup
        if (found := self._equipped.get(key)) is None:
            profile = profile_of(setup, trooper, stealer)
            weapons = zip(profile.weapons, ammo, strict=True) if trooper else ()
            loaded = tuple((setup.weapons[name], shots) for name, shots in weapons if shots != 0)
            found = self._equipped[key] = (
                profile,
                loaded,
                setup.burns(profile, ammo, charges) if trooper else 0,
                abilities_of(setup, recruit_of(setup, trooper), used) if trooper else (),
            )
        return found

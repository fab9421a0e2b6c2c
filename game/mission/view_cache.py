"""A view shows entities as models and scenery. A command changes few of them, so the rest are kept."""

from collections import defaultdict
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..board.geometry import Facing, Square
from ..core.cached import cached_property
from ..core.world import Component, Entities, by_kind
from . import components as parts
from .abilities import abilities_of, on_guard
from .combat_rules import is_short
from .profiles import profile_of, recruit_of
from .setup import Ability, Profile, Setup, Weapon, WeaponKind
from .status import Status

Row = tuple[Component, ...]
# Each weapon comes with the shots that it has left, or None for no limit.
LoadedWeapons = tuple[tuple[Weapon, int | None], ...]
_Equipment = tuple[Profile, LoadedWeapons, float, tuple[Ability, ...], Weapon | None, bool]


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
    # This is its first loaded gun, even if that is jammed.
    gun: Weapon | None
    # It blocks sight only for other short models.
    short: bool


class Side:
    """These are the squad's models or the swarm's, by id. Views share a side until one of them changes."""

    def __init__(self, models: list[Model]) -> None:
        self.models = models
        self.at = {model.square: model for model in models if model.square}

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset(self.at)

    @cached_property
    def arrived(self) -> list[Model]:
        """Return the models that are on the board or behind an entry."""
        return [model for model in self.models if model.square or model.entry]

    @cached_property
    def stealers(self) -> list[Model]:
        return [model for model in self.models if model.stealer]

    @cached_property
    def stealers_at(self) -> dict[Square, Model]:
        return {at: model for at, model in self.at.items() if model.stealer}

    @cached_property
    def stealer_squares(self) -> frozenset[Square]:
        return frozenset(self.stealers_at)


class Roster(Struct, frozen=True):
    """This has all the models of a view, by id and by side."""

    models: dict[int, Model]
    squad: Side
    swarm: Side


class Scenery:
    """Doors, ducts, mines and the probe are all the entities but the models and the game itself."""

    def __init__(self, rows: Entities) -> None:
        self.ids, self.rows = list(rows), list(rows.values())
        kinds: dict[type, list[Any]] = defaultdict(list)
        for row in self.rows:
            for part in row:
                kinds[type(part)].append(part)
        self.doors: dict[Square, parts.Door] = {door.square: door for door in kinds[parts.Door]}
        self.ducts: list[parts.Duct] = kinds[parts.Duct]
        self.mines: dict[Square, parts.Mine] = {mine.square: mine for mine in kinds[parts.Mine]}
        self.probe: parts.Probe | None = next(iter(kinds[parts.Probe]), None)
        self.open_doors = {at: door for at, door in self.doors.items() if door.state is parts.DoorState.OPEN}
        shut = [door for door in self.doors.values() if door.state is parts.DoorState.CLOSED]
        self.closed = frozenset([door.square for door in shut])
        # These are the closed bulkheads and locked doors, which nobody opens by hand.
        self.armoured = frozenset([door.square for door in shut if door.armoured])
        self.locked = frozenset([door.square for door in shut if door.locked])
        self.whole_ducts = frozenset([duct.square for duct in self.ducts if duct.whole])


_NO_AMMO = parts.Ammo(())


def _moved(model: Model, before: Row, row: Row) -> Model | None:
    """Return the model brought up to date, if nothing has changed but its place and its AP."""
    if len(row) != len(before):
        return None
    for index, part in enumerate(row):
        if part is (old := before[index]):
            continue
        if type(part) is parts.Actions and type(old) is parts.Actions:
            model = replace(model, ap=part.ap, activated=part.activated, turned_free=part.turned_free)
        elif type(part) is parts.Placed and type(old) is parts.Placed:
            model = replace(model, square=part.square, facing=part.facing)
        else:
            return None
    return model


class ViewCache:
    """One seat's views of one game share this. It holds nothing that they did not show."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._rows: Entities = {}
        self._models: dict[int, Model] = {}
        # These are the sides of the models with these ids. A change to a model drops its side.
        self._ids: tuple[int, ...] = ()
        self._squad: Side | None = None
        self._swarm: Side | None = None
        self._scenery = Scenery({})
        self._equipped: dict[object, _Equipment] = {}
        self._status: Status | None = None

    def model(self, entity: int, row: Row) -> Model:
        before = self._rows.get(entity)
        if before is row:
            return self._models[entity]
        model = _moved(self._models[entity], before, row) if before else None
        if model is None:
            # In a scratch game, an id may pass from one side to the other.
            model, last = self._build_model(entity, row), self._models.get(entity)
            if last and last.trooper != model.trooper:
                self._squad = self._swarm = None
        if model.trooper:
            self._squad = None
        else:
            self._swarm = None
        self._rows[entity], self._models[entity] = row, model
        return model

    def roster(self, entities: Entities, ids: tuple[int, ...]) -> Roster:
        if ids != self._ids:
            self._ids, self._squad, self._swarm = ids, None, None
        rows, known = self._rows, self._models
        models = {
            entity: known[entity]
            if rows.get(entity) is entities[entity]
            else self.model(entity, entities[entity])
            for entity in ids
        }
        self._squad = self._squad or Side([model for model in models.values() if model.trooper])
        self._swarm = self._swarm or Side([model for model in models.values() if not model.trooper])
        return Roster(models, self._squad, self._swarm)

    def status(self, row: Row) -> Status:
        if self._status is None or self._status.row is not row:
            self._status = Status(self._setup.layout, row, self._status)
        return self._status

    def scenery(self, entities: Entities, model_ids: tuple[int, ...]) -> Scenery:
        last = self._scenery
        if len(entities) != 1 + len(model_ids) + len(last.ids) or [*map(entities.get, last.ids)] != last.rows:
            others = sorted(entities.keys() - {parts.GAME, *model_ids})
            self._scenery = Scenery({entity: entities[entity] for entity in others})
        return self._scenery

    def _build_model(self, entity: int, row: Row) -> Model:
        has = by_kind(row)
        placed, lurking, actions = has.get(parts.Placed), has.get(parts.Lurking), has[parts.Actions]
        trooper, stealer, guard = has.get(parts.Trooper), has.get(parts.Stealer), has.get(parts.Guard)
        brood = has.get(parts.Brood) or has.get(parts.Heard)
        ammo = has.get(parts.Ammo, _NO_AMMO).shots
        charges = has[parts.Charges].count if parts.Charges in has else 0
        profile, loaded, burns, abilities, gun, short = self._equipment(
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
            gun=gun,
            short=short,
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
                next((weapon for weapon, _ in loaded if weapon.kind is WeaponKind.GUN), None),
                is_short(profile),
            )
        return found

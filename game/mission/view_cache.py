"""A view shows entities as models and scenery. A command changes few of them, so the rest are kept."""

from collections import defaultdict
from enum import StrEnum
from itertools import compress, count
from operator import is_not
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
    trooper: parts.Trooper | None
    stealer: parts.Stealer | None
    profile: Profile
    ammo: tuple[int | None, ...]
    charges: int
    # These are its weapons that are not empty.
    loaded: LoadedWeapons
    # It could destroy this many targets.
    burns: float
    # These are its traits, and the gear that it has yet to use.
    abilities: tuple[Ability, ...]
    # This is its first loaded gun, even if that is jammed.
    gun: Weapon | None
    # It blocks sight only for other short models.
    short: bool
    square: Square | None = None
    facing: Facing | None = None
    ap: int = 0
    activated: bool = False
    turned_free: bool = False
    entry: Square | None = None
    held: bool = False
    # Only the stealer side knows a blip's value, until the squad has heard it.
    value: int | None = None
    # Only the stealer side knows which kind a blip hides.
    hides: str | None = None
    reserve: bool = False
    overwatch: bool = False
    jammed: bool = False
    sustain: parts.Sustain | None = None
    # A scenario may give an enemy a name.
    name: str = ""
    guarding: bool = False


class Side:
    """These are the squad's models or the swarm's, by id. Views share a side until one of them changes.

    Its lists and tables are handed out as they are, so nobody may change them.
    """

    def __init__(self, ids: list[int], rows: list[Row], models: list[Model]) -> None:
        self.ids, self.rows, self.models = ids, rows, models
        self.at = {model.square: model for model in models if model.square}
        # These models are on the board or behind an entry.
        self.arrived = models if len(self.at) == len(models) else [m for m in models if m.square or m.entry]

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset(self.at)

    @cached_property
    def stealers(self) -> list[Model]:
        return [model for model in self.models if model.stealer]

    @cached_property
    def stealers_at(self) -> dict[Square, Model]:
        return {at: model for at, model in self.at.items() if model.stealer}

    @cached_property
    def stealer_squares(self) -> frozenset[Square]:
        return frozenset(self.stealers_at)


class Roster(Struct, frozen=True, gc=False):
    """This has all the models of a view, by side."""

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


# These kinds of component say what a model is and what it carries.
_EQUIPMENT = parts.Trooper, parts.Stealer, parts.Ammo, parts.Charges, parts.UsedGear, parts.Guard, parts.Named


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


def _side(models: list[Model], entities: Entities, last: Side) -> Side:
    """Return the side of these models, which is the last one if they are the same."""
    if models == last.models:
        return last
    ids = [model.id for model in models]
    return Side(ids, [*map(entities.__getitem__, ids)], models)


class ViewCache:
    """One seat's views of one game share this. It holds nothing that they did not show."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._rows: Entities = {}
        self._models: dict[int, Model] = {}
        # The models with these ids were last divided into these sides.
        self._ids: tuple[int, ...] = ()
        self._squad = self._swarm = Side([], [], [])
        self._scenery = Scenery({})
        # These are models with nothing but their equipment, by the components that give it.
        self._templates: dict[tuple[Component | None, ...], Model] = {}
        self._status: Status | None = None

    def model(self, entity: int, row: Row) -> Model:
        before = self._rows.get(entity)
        if before is row:
            return self._models[entity]
        model = (before and _moved(self._models[entity], before, row)) or self._build_model(entity, row)
        self._rows[entity], self._models[entity] = row, model
        return model

    def roster(self, entities: Entities, ids: tuple[int, ...]) -> Roster:
        # Equal ids are not enough: in a scratch game, an id may pass from one side to the other.
        if ids is self._ids:
            self._squad, self._swarm = (
                self._update(self._squad, entities),
                self._update(self._swarm, entities),
            )
        else:
            models = [*map(self.model, ids, map(entities.__getitem__, ids))]
            self._squad = _side([model for model in models if model.trooper], entities, self._squad)
            self._swarm = _side([model for model in models if not model.trooper], entities, self._swarm)
            self._ids = ids
        return Roster(self._squad, self._swarm)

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

    def _update(self, last: Side, entities: Entities) -> Side:
        """Return the side with the same ids, and new models only where the rows have changed."""
        ids, rows = last.ids, [*map(entities.__getitem__, last.ids)]
        if rows == last.rows:
            return last
        models = last.models.copy()
        for index in compress(count(), map(is_not, rows, last.rows)):
            models[index] = self.model(ids[index], rows[index])
        return Side(ids, rows, models)

    def _build_model(self, entity: int, row: Row) -> Model:
        has = by_kind(row)
        if (template := self._templates.get(key := (*map(has.get, _EQUIPMENT),))) is None:
            template = self._templates[key] = self._build_template(has)
        placed, lurking, actions = has.get(parts.Placed), has.get(parts.Lurking), has[parts.Actions]
        brood = has.get(parts.Brood) or has.get(parts.Heard)
        return replace(
            template,
            id=entity,
            square=placed.square if placed else None,
            facing=placed.facing if placed else None,
            ap=actions.ap,
            activated=actions.activated,
            turned_free=actions.turned_free,
            entry=lurking.entry if lurking else None,
            held=lurking.held if lurking else False,
            value=brood.value if brood else None,
            hides=brood.kind if brood else None,
            reserve=parts.Reserve in has,
            overwatch=parts.Overwatch in has,
            jammed=parts.Jammed in has,
            sustain=has.get(parts.Sustain),
        )

    def _build_template(self, has: dict[type, Any]) -> Model:
        trooper, stealer, guard = has.get(parts.Trooper), has.get(parts.Stealer), has.get(parts.Guard)
        setup, ammo = self._setup, has[parts.Ammo].shots if parts.Ammo in has else ()
        charges, used = has[parts.Charges].count if parts.Charges in has else 0, has.get(parts.UsedGear)
        profile = profile_of(setup, trooper, stealer)
        weapons = zip(profile.weapons, ammo, strict=True) if trooper else ()
        loaded = tuple((setup.weapons[name], shots) for name, shots in weapons if shots != 0)
        return Model(
            id=parts.GAME,
            role=Role.TROOPER if trooper else Role.STEALER if stealer else Role.BLIP,
            trooper=trooper,
            stealer=stealer,
            profile=on_guard(profile, guard) if guard else profile,
            ammo=ammo,
            charges=charges,
            loaded=loaded,
            burns=setup.burns(profile, ammo, charges) if trooper else 0,
            abilities=abilities_of(setup, recruit_of(setup, trooper), used) if trooper else (),
            gun=next((weapon for weapon, _ in loaded if weapon.kind is WeaponKind.GUN), None),
            short=is_short(profile),
            name=has[parts.Named].name if parts.Named in has else "",
            guarding=guard is not None,
        )

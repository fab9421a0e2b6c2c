"""A view, indexed for planning."""

from collections.abc import Iterable
from functools import cached_property

from ...board.geometry import OPPOSITE, Facing, Square, distance, in_fire_arc
from ...mission.components import Door, DoorState
from ...mission.entries import outward
from ...mission.setup import Special, Weapon, WeaponKind
from ...mission.view import MissionView, Model, Role
from .distance_maps import Field, distance_maps_of


class IndexedView:
    def __init__(self, view: MissionView) -> None:
        self.view, self.layout, self.rules = view, view.setup.layout, view.setup.rules
        self.board = view.board
        self.distances = distance_maps_of(self.board)
        self.at, self.flames = view.at, view.flames
        self.troopers = {model.square: model for model in view.troopers if model.square}
        shut = [door for door in view.doors.values() if door.state is DoorState.CLOSED]
        self.closed = frozenset([door.square for door in shut])
        self.sealed = frozenset([door.square for door in shut if door.bulkhead])
        self.ducts = frozenset(self.layout.ducts)
        self.probe = view.probe if self.layout.exits else None
        self.fixtures = self.ducts | {self.probe.square} if self.probe and self.probe.square else self.ducts

    @cached_property
    def stealers(self) -> dict[Square, Model]:
        return {model.square: model for model in self.view.stealers if model.square}

    @cached_property
    def swarm(self) -> list[Model]:
        """Stealers and blips, on the board or behind an entry."""
        models = self.view.models.values()
        return [model for model in models if model.role is not Role.TROOPER and (model.square or model.entry)]

    @cached_property
    def stunty(self) -> frozenset[Square]:
        profile = self.view.profile
        return frozenset(
            at for at, model in self.troopers.items() if Special.STUNTY in profile(model).specials
        )

    @cached_property
    def open_doors(self) -> dict[Square, Door]:
        return {at: door for at, door in self.view.doors.items() if door.state is DoorState.OPEN}

    @cached_property
    def facing_stealers(self) -> frozenset[Square]:
        """The squares from which only walls would not hide every stealer."""
        return frozenset().union(*map(self.distances.in_view, self.stealers))

    @cached_property
    def facing_targets(self) -> frozenset[Square]:
        squares = (at for section in self.targets for at in self.board.sections[section])
        return frozenset().union(*map(self.distances.in_view, squares))

    def field(self, goals: Iterable[Square]) -> Field:
        """Steps to the nearest goal, whatever models and ordinary doors are in the way."""
        return self.distances.field(tuple(goals), self.sealed, self.ducts)

    def whereabouts(self, model: Model) -> Square:
        """Where the model stands, or would come on."""
        return model.square or self.arrival(model)[0]

    def arrival(self, model: Model) -> tuple[Square, Facing | None]:
        if model.trooper:
            start = self.layout.deployments[model.trooper.squad]
            return start.reserve, start.reserve_facing
        assert model.entry
        return model.entry, OPPOSITE[outward(self.board, model.entry)] if model.role is Role.STEALER else None

    def spaces(self, origin: Square) -> list[Square]:
        """The free squares that a model there could step to."""
        barred = self.fixtures if origin in self.flames else self.fixtures | self.flames
        return [to for to in self.board.neighbours(origin, self.closed.union(self.at)) if to not in barred]

    def screens(self, viewer: Model) -> frozenset[Square]:
        """What blocks a squad model's sight once the swarm has moved."""
        low = Special.STUNTY in self.view.profile(viewer).specials
        blockers = self.closed.union(
            self.flames, self.troopers.keys() if low else self.troopers.keys() - self.stunty
        )
        return blockers if viewer.square in self.flames else blockers - {viewer.square}

    def blockers(self, viewer: Model) -> frozenset[Square]:
        """What blocks a squad model's sight now, wherever it moves to."""
        return self.screens(viewer).union(self.at.keys() - self.troopers.keys())

    def can_hit(
        self, origin: Square, facing: Facing, target: Square, weapon: Weapon, blockers: frozenset[Square]
    ) -> bool:
        return (
            in_fire_arc(origin, facing, target)
            and (weapon.range is None or distance(origin, target) <= weapon.range)
            and self.board.sight.clear(origin, target, blockers)
        )

    def loaded(self, model: Model, kind: WeaponKind) -> list[tuple[Weapon, int | None]]:
        """The model's weapons of that kind that are not empty, with the shots left."""
        weapons = self.view.setup.weapons
        armed = zip(self.view.profile(model).weapons, model.ammo, strict=True)
        return [(weapons[name], shots) for name, shots in armed if weapons[name].kind is kind and shots != 0]

    def gun(self, model: Model) -> Weapon | None:
        """Jammed or not."""
        return next((weapon for weapon, _ in self.loaded(model, WeaponKind.GUN)), None)

    def fire_cost(self, weapon: Weapon) -> int:
        return self.rules.costs.fire_heavy if weapon.heavy else self.rules.costs.fire_light

    def has_enemy(self, squares: frozenset[Square]) -> bool:
        return not self.troopers.keys() >= squares.intersection(self.at)

    def can_burn(self, model: Model) -> bool:
        return bool(model.charges or self.view.profile(model).bomb or self.loaded(model, WeaponKind.TEMPLATE))

    def blast(self, square: Square) -> frozenset[Square]:
        """The squares that a blast there would cover."""
        board = self.board
        section = frozenset(board.sections[board.section_of[square]])
        if section.isdisjoint(self.closed):
            return section
        covered = [square]
        for at in covered:
            covered += [to for to in board.edges(at) if to in section - self.closed and to not in covered]
        return frozenset(covered)

    @cached_property
    def targets(self) -> dict[int, Square]:
        """The targets that still stand, by section."""
        burnt, section_of = self.view.progress.burnt, self.board.section_of
        return {section_of[target]: target for target in self.layout.targets if target not in burnt}

    @cached_property
    def exits(self) -> tuple[Square, ...]:
        return tuple(square for way_out in self.layout.exits for square in way_out.squares)

"""The state is what the systems work on: the world, and indices for what they ask most often."""

from collections.abc import Container, Iterable
from typing import TypeVar

from msgspec.structs import replace

from ..board.board import board_of
from ..board.geometry import Facing, Square, in_fire_arc, lead, reading_order
from ..core.dice import Dice
from ..core.tasks import State, waiting
from ..core.world import Component, World
from . import combat_rules
from .components import (
    GAME,
    Agenda,
    Clock,
    Door,
    DoorState,
    Duct,
    Flames,
    MapChanges,
    NextId,
    ObjectiveLog,
    Placed,
    Probe,
    Stealer,
    Trooper,
)
from .entries import closed_entries
from .move_rules import Obstacles
from .profiles import profile_of
from .setup import Gait, Profile, Setup, Weapon
from .tasks import AnyTask, SeatQuestion

C = TypeVar("C", bound=Component)


class MissionState(State[AnyTask]):
    """Positions, doors, flames and fixtures change only through here, which keeps the indices true."""

    def __init__(self, setup: Setup, world: World, dice: Dice) -> None:
        self.setup, self.layout, self.rules = setup, setup.layout, setup.rules
        super().__init__(world, dice)
        self.board = board_of(setup.layout)
        # These are the profiles of the living squad models, in the order that they entered the game.
        self.squad: dict[int, Profile] = {}
        self._short: set[int] = set()

        self.positions: dict[int, Placed] = {}
        self.occupant: dict[Square, int] = {}
        self.doors: dict[Square, int] = {}
        self.closed: set[Square] = set()
        # Whole ducts and a loose probe block steps, but neither sight nor diagonals.
        self.fixtures: dict[Square, int] = {}
        self.flames: frozenset[Square] = frozenset()
        # Models and closed doors are solid.
        self.solid: set[Square] = set()
        # This caches what blocks sight, for short viewers and for the rest, until something moves.
        self._blockers: dict[bool, set[Square]] = {}
        # This is what no wall hides from each squad model, in squad order.
        self._unwalled: dict[int, Container[Square]] = {}
        # This caches `facing_troopers` until a squad model moves.
        self._facing: dict[Square, tuple[int, ...]] = {}
        self._index_obstacles()

    def reindex(self) -> None:
        world = self.world
        self.agenda = list(self.singleton(Agenda).tasks)
        self.positions = {model: world.get(model, Placed) for model in world.having(Placed)}
        self.occupant = {placed.square: model for model, placed in self.positions.items()}
        doors = {entity: world.get(entity, Door) for entity in world.having(Door)}
        self.doors = {door.square: entity for entity, door in doors.items()}
        self.closed = {door.square for door in doors.values() if door.state is DoorState.CLOSED}
        self._index_squad()
        self._index_fixtures()
        self._index_blockers()

    def singleton(self, kind: type[C]) -> C:
        """Return a component of the game as a whole."""
        return self.world.get(GAME, kind)

    @property
    def objective_log(self) -> ObjectiveLog:
        return self.world.find(GAME, ObjectiveLog) or ObjectiveLog()

    @property
    def map_changes(self) -> MapChanges:
        return self.world.find(GAME, MapChanges) or MapChanges()

    @property
    def closed_entries(self) -> frozenset[Square]:
        return closed_entries(self.layout, self.map_changes, self.singleton(Clock).turn)

    def spawn(self, *components: Component) -> int:
        entity = self.singleton(NextId).value
        self.world.put(GAME, NextId(entity + 1))
        self.world.spawn(entity, *components)
        if self.world.find(entity, Trooper):
            self._index_squad()
        return entity

    @property
    def question(self) -> SeatQuestion | None:
        return waiting(self.agenda, SeatQuestion) if self.agenda else None

    def placed(self, model: int) -> Placed | None:
        return self.positions.get(model)

    def pose(self, model: int) -> tuple[Square, Facing]:
        """Return where a squad model or stealer on the board stands, and its facing."""
        placed = self.positions[model]
        assert placed.facing
        return placed.square, placed.facing

    def is_stealer(self, entity: int) -> bool:
        return self.world.find(entity, Stealer) is not None

    def profile(self, model: int) -> Profile:
        return self.squad.get(model) or profile_of(self.setup, None, self.world.find(model, Stealer))

    def gait(self, model: int) -> Gait:
        return self.rules.gaits[self.profile(model).gait]

    def weapons(self, model: int) -> list[Weapon]:
        return [self.setup.weapons[weapon] for weapon in self.profile(model).weapons]

    def troopers(self) -> list[int]:
        """Return the squad models on the board, in squad order."""
        return [model for model in self.squad if model in self.positions]

    def door(self, square: Square) -> Door | None:
        return self.world.get(self.doors[square], Door) if square in self.doors else None

    def models_in(self, squares: Iterable[Square]) -> list[int]:
        """Return the models on those squares, in reading order."""
        return [self.occupant[at] for at in sorted(self.occupant.keys() & squares, key=reading_order)]

    def is_free(self, square: Square) -> bool:
        return square in self.board.floor and square not in self.solid and square not in self.fixtures

    def blockers(self, viewer: int) -> set[Square]:
        short_viewer = viewer in self._short
        if short_viewer not in self._blockers:
            self._blockers[short_viewer] = combat_rules.sight_blockers(
                self.closed, self.flames, self.occupant.keys(), self._short_squares(), short_viewer
            )
        return self._blockers[short_viewer]

    def sees(self, model: int, square: Square) -> bool:
        origin, facing = self.pose(model)
        return lead(origin, facing, square) >= 0 and self.board.sight.clear(
            origin, square, self.blockers(model)
        )

    def facing_troopers(self, square: Square) -> tuple[int, ...]:
        """Return the squad models that would see the square if only walls blocked sight, in squad order."""
        if (found := self._facing.get(square)) is None:
            found, occupant = (), self.occupant.get(square)
            for model, field in self._unwalled.items():
                if square in field:
                    origin, facing = self.pose(model)
                    found += (model,) if lead(origin, facing, square) >= 0 else ()
                elif model == occupant:
                    found += (model,)
            self._facing[square] = found
        return found

    def witnesses(self, square: Square) -> tuple[int, ...]:
        """Return the squad models that see the square, in squad order."""
        found: tuple[int, ...] = ()
        for model in self.facing_troopers(square):
            if self.sees(model, square):
                found += (model,)
        return found

    def covers(self, model: int, square: Square) -> bool:
        """Return whether the square is in the model's fire arc and in its sight."""
        origin, facing = self.pose(model)
        return in_fire_arc(origin, facing, square) and self.board.sight.clear(
            origin, square, self.blockers(model)
        )

    def field_of(self, model: int) -> list[Square]:
        """Return every square that the model sees, in reading order."""
        origin, facing = self.pose(model)
        around = self.board.sight.field(origin, self.blockers(model))
        return sorted((square for square in around if lead(origin, facing, square) >= 0), key=reading_order)

    def place(self, model: int, square: Square, facing: Facing | None) -> None:
        self._vacate(model)
        self.positions[model] = placed = Placed(square, facing)
        self.world.put(model, placed)
        self.occupant[square] = model
        self.solid.add(square)
        if model in self.squad:
            self._unwalled[model] = self.board.sight.unwalled(square)

    def swap(self, model: int, other: int) -> None:
        """Each takes the other's square, and keeps its own facing."""
        first, second = self.positions[model], self.positions[other]
        self._vacate(other)
        self.place(model, second.square, first.facing)
        self.place(other, first.square, second.facing)

    def remove(self, model: int) -> None:
        self._vacate(model)
        self.world.remove(model)
        self.squad.pop(model, None)
        self._unwalled.pop(model, None)

    def set_door(self, square: Square, state: DoorState) -> None:
        entity = self.doors[square]
        self.world.put(entity, replace(self.world.get(entity, Door), state=state))
        if state is DoorState.CLOSED:
            self.closed.add(square)
            self.solid.add(square)
        else:
            self.closed.discard(square)
            if square not in self.occupant:
                self.solid.discard(square)
        self._blockers.clear()

    def set_flames(self, squares: Iterable[Square]) -> None:
        self.world.put(GAME, Flames(tuple(sorted(squares, key=reading_order))))
        self._index_blockers()

    def set_fixture(self, entity: int, fixture: Duct | Probe) -> None:
        self.world.put(entity, fixture)
        self._index_fixtures()

    def _short_squares(self) -> set[Square]:
        return {self.positions[model].square for model in self._short if model in self.positions}

    def _vacate(self, model: int) -> None:
        self._blockers.clear()
        if model in self.squad:
            self._facing.clear()
        if placed := self.positions.pop(model, None):
            del self.occupant[placed.square]
            if placed.square not in self.closed:
                self.solid.discard(placed.square)

    def _index_squad(self) -> None:
        troopers = {model: self.world.get(model, Trooper) for model in self.world.having(Trooper)}
        self.squad = {model: profile_of(self.setup, trooper) for model, trooper in troopers.items()}
        self._short = {model for model, profile in self.squad.items() if combat_rules.is_short(profile)}
        self._facing, self._unwalled = {}, dict.fromkeys(self.squad, ())
        for model in self.troopers():
            self._unwalled[model] = self.board.sight.unwalled(self.positions[model].square)

    def _index_blockers(self) -> None:
        self.flames = frozenset(self.singleton(Flames).squares)
        self.solid = self.closed.union(self.occupant)
        self._blockers.clear()
        self._index_obstacles()

    def _index_fixtures(self) -> None:
        world = self.world
        self.fixtures = {}
        for entity in world.having(Duct):
            if (duct := world.get(entity, Duct)).whole:
                self.fixtures[duct.square] = entity
        for entity in world.having(Probe):
            if (probe := world.get(entity, Probe)).square and not probe.destroyed:
                self.fixtures[probe.square] = entity
        self._index_obstacles()

    def _index_obstacles(self) -> None:
        """The obstacles share the indices, so they follow every step and door."""
        self.obstacles = Obstacles(
            self.board, self.doors, self.solid, self.closed, self.fixtures, self.flames
        )

"""A position indexes the world for reading. Rules check commands against it, and a view is a copy of it."""

from collections.abc import Callable, Hashable, Iterable
from math import dist
from typing import Any, TypeVar

from ..board.board import board_of
from ..board.geometry import AROUND, Square, distance
from ..core.game import Decision
from ..core.tasks import Question, waiting
from ..core.world import Component, Entities
from . import components as parts
from .model import Model, gather
from .paths import joined, shortest_paths, step_graph
from .setup import Setup, gm_seat
from .tasks import GmQuestion, ModelQuestion

C = TypeVar("C", bound=Component)
T = TypeVar("T")


def within(a: Square, b: Square, inches: float) -> bool:
    """Tell whether the squares' centres are that near, in a straight line."""
    return dist(a, b) <= inches


class Position:
    def __init__(self, setup: Setup, entities: Entities) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.board = board_of(setup.layout)
        self.steps = step_graph(setup.layout, setup.rules)
        self.reindex(entities)

    def reindex(self, entities: Entities) -> None:
        self.entities = entities
        # `everyone` has every model that has been in the raid, and `models` those alive and aboard.
        self.everyone: dict[int, Model] = {}
        self.models: dict[int, Model] = {}
        self.at: dict[Square, Model] = {}
        self.doors: dict[Square, parts.Door] = {}
        self._door_ids: dict[Square, int] = {}
        self.crates: dict[int, parts.Crate] = {}
        self.bodies: dict[int, parts.Body] = {}
        self.exit_states: dict[int, parts.ExitState] = {}
        self._game: dict[type, Any] = {}
        self._raider_ids: tuple[int, ...] = ()
        # These caches are replaced and never emptied, so that copies can share them.
        self._memo: dict[Hashable, Any] = {}
        self._terrain_memo: dict[Hashable, Any] = {}
        for entity in sorted(entities):
            self._index(entity, entities[entity])

    def copy_into(self, other: "Position") -> None:
        """Make `other` this position as it is now. Nothing but the index is passed on."""
        other.setup, other.rules, other.entities = self.setup, self.rules, self.entities
        other.board, other.steps = self.board, self.steps
        other.everyone, other.models, other.at = self.everyone.copy(), self.models.copy(), self.at.copy()
        other.doors, other.crates, other.bodies = self.doors.copy(), self.crates.copy(), self.bodies.copy()
        other.exit_states = self.exit_states.copy()
        other._game, other._raider_ids = self._game, self._raider_ids
        other._memo, other._terrain_memo = self._memo, self._terrain_memo

    def _index(self, entity: int, components: Iterable[Component]) -> None:
        has: dict[type, Any] = {type(component): component for component in components}
        if entity == parts.GAME:
            self._game = has
            return
        if parts.ProfileId in has:
            self._index_model(entity, has)
            return
        if door := has.get(parts.Door):
            self.doors[door.square], self._door_ids[door.square] = door, entity
            self._memo, self._terrain_memo = {}, {}
        if crate := has.get(parts.Crate):
            if entity not in self.crates or self.crates[entity].square != crate.square:
                self._memo, self._terrain_memo = {}, {}
            self.crates[entity] = crate
        if parts.ExitState in has:
            self.exit_states[entity] = has[parts.ExitState]

    def _index_model(self, entity: int, has: dict[type, Any]) -> None:
        before, model = self.models.get(entity), gather(self.setup, entity, has)
        if model.raider and entity not in self.everyone:
            self._raider_ids += (entity,)
        self.everyone[entity] = model
        moved = (before and before.square) != (model.square if model.aboard else None)
        if moved or (before and before.profile is not model.profile):
            self._memo = {}
        if before:
            del self.at[before.square]
        if model.aboard:
            self.models[entity] = self.at[model.square] = model
            if not before and entity != max(self.models):
                # A revived model takes its old place, so that play does not depend on when it was saved.
                self.models = dict(sorted(self.models.items()))
        elif before:
            del self.models[entity]
        if parts.Body in has:
            self.bodies[entity] = has[parts.Body]

    def cached(self, key: Hashable, work: Callable[[], T], terrain_only: bool = False) -> T:
        """Return the result of `work`, kept until the terrain changes or, unless `terrain_only`, a model
        moves or takes its gear."""
        memo = self._terrain_memo if terrain_only else self._memo
        if key not in memo:
            memo[key] = work()
        found: T = memo[key]
        return found

    def singleton(self, kind: type[C]) -> C:
        """Return the game's own component of that kind."""
        component: C = self._game[kind]
        return component

    @property
    def round(self) -> int:
        return self.singleton(parts.Clock).round

    @property
    def phase(self) -> parts.Phase:
        return self.singleton(parts.Clock).phase

    @property
    def cards(self) -> tuple[tuple[int, parts.Card], ...]:
        return self.singleton(parts.TurnOrder).cards

    @property
    def turn(self) -> int:
        """This is the round, or the last that was played once the raid is over."""
        return self.outcome.rounds if self.outcome else self.round

    @property
    def active_turn(self) -> parts.ActiveTurn | None:
        return self._game.get(parts.ActiveTurn)

    def turn_of(self, model: int) -> parts.ActiveTurn:
        """Return the model's turn so far, or as it would begin."""
        turn: parts.ActiveTurn | None = self._game.get(parts.ActiveTurn)
        if turn and turn.model == model:
            return turn
        for turn in self.waiting_turns:
            if turn.model == model:
                return turn
        return parts.ActiveTurn(model)

    @property
    def waiting_turns(self) -> tuple[parts.ActiveTurn, ...]:
        found: parts.WaitingTurns | None = self._game.get(parts.WaitingTurns)
        return found.turns if found else ()

    @property
    def acting_gm(self) -> int:
        """This is the index of the GM whose part of the set-up or of the Nurgle phase it is."""
        tasks = self.singleton(parts.Agenda).tasks if self.setup.gm_count > 1 else ()
        return next((task.gm for task in reversed(tasks) if isinstance(task, GmQuestion)), 0)

    @property
    def commanded(self) -> list[Model]:
        """List the acting GM's models."""
        return self.models_of(self.acting_gm)

    def models_of(self, gm: int) -> list[Model]:
        seat = gm_seat(gm)
        return [model for model in self.models.values() if model.seat == seat]

    @property
    def rot_rate(self) -> int:
        """This many exits rot as each round begins."""
        chosen: parts.RotRate | None = self._game.get(parts.RotRate)
        return chosen.exits if chosen else self.setup.layout.exits_closed_per_round

    @property
    def outcome(self) -> parts.Outcome | None:
        return self._game.get(parts.Outcome)

    @property
    def question(self) -> Question | None:
        return waiting(self._game[parts.Agenda].tasks, Question)

    @property
    def decision(self) -> Decision | None:
        question = self.question
        if isinstance(question, ModelQuestion):
            return Decision(self.everyone[question.model].seat, question.kind, question.model)
        return Decision(gm_seat(question.gm), question.kind) if isinstance(question, GmQuestion) else None

    @property
    def characters(self) -> list[Model]:
        """List every raider that has been aboard, oldest first."""
        return [self.everyone[entity] for entity in self._raider_ids]

    @property
    def raiders(self) -> list[Model]:
        return [self.models[entity] for entity in self._raider_ids if entity in self.models]

    @property
    def nurgle(self) -> list[Model]:
        return [model for model in self.models.values() if not model.raider]

    def enemies(self, model: Model) -> list[Model]:
        if model.raider:
            return [other for other in self.models.values() if other.id != model.id]
        return self.raiders

    @property
    def results(self) -> tuple[parts.Result, ...]:
        """List the results of the characters no longer aboard, with the extracted and the richest first."""
        found = [result for model in self.characters if (result := model.result)]
        found.sort(key=lambda one: (one.fate is not parts.Fate.EXTRACTED, -one.archeotech, -one.kills))
        return tuple(found)

    @property
    def exits(self) -> list[parts.ExitState]:
        return list(self.exit_states.values())

    @property
    def open_exits(self) -> list[parts.ExitState]:
        return [one for one in self.exit_states.values() if one.open]

    @property
    def open_exit_squares(self) -> tuple[Square, ...]:
        return tuple([square for one in self.open_exits for square in one.squares])

    @property
    def last_round(self) -> bool:
        """Tell whether the next rot will close every exit that is left."""
        return 0 < len(self.open_exits) <= self.rot_rate

    @property
    def contaminated(self) -> frozenset[int]:
        sections = self.board.section_of
        rotten = [sections[at] for one in self.exits if not one.open for at in one.squares]
        return frozenset((*rotten, *self.progress.contaminated))

    @property
    def progress(self) -> parts.Progress:
        return self._game.get(parts.Progress) or parts.Progress()

    @property
    def closed(self) -> frozenset[Square]:
        """These are the squares of closed doors and bulkheads."""
        return self.cached(
            "closed", lambda: frozenset([at for at, door in self.doors.items() if not door.open]), True
        )

    @property
    def openable(self) -> frozenset[Square]:
        return self.cached("openable", lambda: self.closed - self.barred, True)

    @property
    def barred(self) -> frozenset[Square]:
        """These are the closed doors that no model can open: bulkheads, and those that are locked."""
        fast = (at for at in self.closed if self.doors[at].bulkhead or self.doors[at].locked)
        return self.cached("barred", lambda: frozenset(fast), True)

    @property
    def terrain(self) -> frozenset[Square]:
        """These squares stop movement, besides walls and models."""
        # Nearly every rule asks for this, so a hit does not go through `cached`.
        return self._terrain_memo.get("terrain") or self.cached(
            "terrain", lambda: self.closed.union([crate.square for crate in self.crates.values()]), True
        )

    def free(self, square: Square) -> bool:
        return square in self.board.floor and square not in self.terrain and square not in self.at

    def sees(self, a: Square, b: Square) -> bool:
        return self.board.sight.clear(a, b, self.cached("opaque", lambda: self.closed.union(self.at)))

    def contact(self, square: Square) -> list[Square]:
        """List the neighbouring squares with no blocked corner between."""
        terrain = self.terrain
        return [
            near
            for near, beside in self.board.steps(square)
            if not beside or beside[0] not in terrain or beside[-1] not in terrain
        ]

    def engaged(self, model: int, square: Square | None = None) -> list[Model]:
        """List the enemies engaged with the model, or that would be if it stood on `square`."""
        me, at = self.models[model], self.at
        square = square or me.square
        return [
            at[near]
            for near, _ in self.board.steps(square)
            if near in at and at[near].hostile_to(me) and near in self.contact(square)
        ]

    def in_cover(self, target: Square, shooter: Square) -> bool:
        (x, y), across, down = target, shooter[0] - target[0], shooter[1] - target[1]
        sides = [(x + dx, y + dy) for dx, dy in AROUND[::2] if dx * across + dy * down > 0]
        return any(side not in self.board.floor or side in self.terrain for side in sides)

    def earshot(self, level: int) -> int:
        """Return the inches within which that sound level is heard."""
        return level * self.rules.earshot

    def in_earshot(self, source: Square, level: int, listeners: Iterable[Square]) -> list[int]:
        """Return the indexes of the listeners that hear a sound of that level."""
        inches = self.earshot(level)
        return [i for i, square in enumerate(listeners) if dist(source, square) <= inches]

    def heard(self, raider: Model, square: Square) -> bool:
        return dist(raider.square, square) <= self.earshot(raider.sound)

    def walked(self, starts: tuple[Square, ...], limit: float) -> dict[Square, float]:
        """Return the distances round walls and closed doors alone, as loot and exits are measured."""
        return self.cached(
            (starts, limit),
            lambda: shortest_paths(self.steps, starts, limit, solid=self.closed).costs,
            True,
        )

    def within_walk(self, start: Square, to: Square, limit: float) -> bool:
        """Tell whether `walked` would reach that square, without searching in every direction."""
        if distance(start, to) * min(self.rules.step, self.rules.diagonal) > limit:
            return False
        return self.cached(
            (start, to, limit), lambda: joined(self.steps, start, to, limit, self.closed), True
        )

    @property
    def extraction_squares(self) -> dict[Square, float]:
        """A raider on one of these squares is near enough to an open exit."""
        return self.walked(self.open_exit_squares, self.rules.exit_range)

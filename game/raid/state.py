"""`RaidState` is the position that the systems change."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from ..board.geometry import Square
from ..board.scenario import When
from ..core.dice import Dice
from ..core.tasks import Happening, State
from ..core.world import Component, Entities, World
from . import components as parts
from .position import Position
from .setup import Setup
from .tasks import AnyTask


class RaidState(Position, State[AnyTask]):
    def __init__(self, setup: Setup, world: World, dice: Dice) -> None:
        State.__init__(self, world, dice)
        Position.__init__(self, setup, world.export())

    def reindex(self, entities: Entities) -> None:
        super().reindex(entities)
        self.agenda = list(self.singleton(parts.Agenda).tasks) if entities else []

    @property
    def entities(self) -> Entities:
        """The world is exported only when somebody reads it, since a command makes many changes."""
        return self.world.export()

    @entities.setter
    def entities(self, entities: Entities) -> None:
        self.world.load(entities)

    def spawn(self, *components: Component) -> int:
        entity = max(self.entities, default=parts.GAME - 1) + 1
        self.world.spawn(entity, *components)
        self._refresh(entity)
        return entity

    def remove(self, entity: int) -> None:
        self.world.remove(entity)
        super().reindex(self.world.export())

    def put(self, entity: int, *components: Component) -> None:
        for component in components:
            self.world.put(entity, component)
        if entity == parts.GAME:
            # Most changes are to this entity, and nothing is derived from it. Views share the old mapping.
            self._game = game = self._game.copy()
            for component in components:
                game[type(component)] = component
        else:
            self._refresh(entity)

    def drop(self, entity: int, *kinds: type[Component]) -> None:
        dropped = [kind for kind in kinds if self.world.drop(entity, kind)]
        if dropped:
            self._refresh(entity)

    def change(self, entity: int, kind: type[Component], **fields: Any) -> None:
        """Alter some fields of a component, which is made with its defaults if the entity has none."""
        self.put(entity, replace(self.world.find(entity, kind) or kind(), **fields))

    def change_turn(self, **fields: Any) -> None:
        self.put(parts.GAME, replace(self._game[parts.ActiveTurn], **fields))

    def put_door(self, door: parts.Door) -> None:
        self.put(self._door_ids[door.square], door)

    def report(self, when: When, model: int | None, square: Square, origin: Square | None = None) -> None:
        """Tell the triggers what a model did."""
        if self.setup.layout.triggers:
            subjects = () if model is None else self.everyone[model].subjects
            self.notice(Happening(when, square, subjects, origin))

    def report_walk(self, model: int, path: Sequence[Square]) -> None:
        for origin, square in pairwise(path) if self.setup.layout.triggers else ():
            self.report(When.ENTER, model, square, origin)

    def _refresh(self, entity: int) -> None:
        self._index(entity, self.world.components(entity))

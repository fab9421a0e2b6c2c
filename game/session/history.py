"""Keeps a game's past as results, not as commands to run again, so that no change to a rule breaks it."""

from typing import Generic, TypeVar

from msgspec import Struct

from ..core.game import Command, Event, Seat, Snapshot
from ..core.world import Component, Entities, tag_of

C = TypeVar("C", bound=Command)
E = TypeVar("E", bound=Event)
K = TypeVar("K", bound=Component)

# A position is kept after this many steps, so that any other is at most as many changes away.
STRIDE = 64


class Change(Struct, Generic[K], frozen=True, array_like=True, omit_defaults=True, gc=False):
    """The components that an entity gained or had replaced, and the tags of those that it lost.

    With neither, the entity is gone.
    """

    entity: int
    put: tuple[K, ...] = ()
    dropped: tuple[str, ...] = ()


class HistoryStep(Struct, Generic[C, E, K], frozen=True, array_like=True, gc=False):
    """One command with all that came of it. `rolled` and `turn` are the counts afterwards."""

    seat: Seat
    command: C
    events: tuple[E, ...]
    changes: tuple[Change[K], ...]
    rolled: int
    turn: int


AnyHistoryStep = HistoryStep[Command, Event, Component]


def differences(before: Entities, after: Entities) -> tuple[Change[Component], ...]:
    changes = [Change[Component](entity) for entity in before if entity not in after]
    for entity, row in after.items():
        old = before.get(entity, ())
        if old is not row and old != row:
            kept = {type(part) for part in row}
            dropped = tuple([tag_of(part) for part in old if type(part) not in kept])
            changes.append(Change(entity, tuple([part for part in row if part not in old]), dropped))
    return tuple(changes)


def apply_changes(entities: Entities, changes: tuple[Change[Component], ...]) -> None:
    """Do the reverse of `differences`, in place."""
    for change in changes:
        if change.put or change.dropped:
            parts = {tag_of(part): part for part in (*entities.get(change.entity, ()), *change.put)}
            entities[change.entity] = tuple([parts[t] for t in sorted(parts) if t not in change.dropped])
        else:
            entities.pop(change.entity, None)


def _advance(start: Snapshot, steps: list[AnyHistoryStep]) -> Snapshot:
    entities = start.entities.copy()
    for step in steps:
        apply_changes(entities, step.changes)
    return Snapshot(entities, start.seed, steps[-1].rolled) if steps else start


class History:
    """Position n is the game after n steps."""

    def __init__(self, first: Snapshot, first_turn: int, steps: list[AnyHistoryStep]) -> None:
        self.first, self.first_turn, self.steps = first, first_turn, steps
        self._kept = [first]

    def snapshot(self, position: int) -> Snapshot:
        nearest = position // STRIDE
        while len(self._kept) <= nearest:
            end = len(self._kept) * STRIDE
            self._kept.append(_advance(self._kept[-1], self.steps[end - STRIDE : end]))
        return _advance(self._kept[nearest], self.steps[nearest * STRIDE : position])

    def turn(self, position: int) -> int:
        return self.steps[position - 1].turn if position else self.first_turn

    def rolled(self, position: int) -> int:
        return self.steps[position - 1].rolled if position else self.first.rolled

    def take_back(self) -> AnyHistoryStep:
        step = self.steps.pop()
        del self._kept[len(self.steps) // STRIDE + 1 :]
        return step

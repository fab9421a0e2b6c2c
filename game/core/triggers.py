"""The trigger engine serves every mode. A mode says what happened, and carries out the actions.

A mode calls `state.notice` from its systems, gives `match` to its `Dispatch` as `before_task`, adds `tasks`
to its own, and puts the three `AnyTrigger…` unions into its stored ones.
"""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from ..board.scenario import SQUAD_SIDE, Compare, Condition, SetFlag, ShowText, Trigger, When
from .game import Event
from .tasks import Happening, State, Task
from .world import Component

# Triggers that set each other off stop after this many firings.
MOST_FIRINGS = 500
# Every mode keeps what belongs to the whole game on this entity.
_GAME = 0

_COMPARE: dict[Compare, Callable[[int, int], bool]] = {
    Compare.AT_LEAST: operator.ge,
    Compare.AT_MOST: operator.le,
    Compare.MORE: operator.gt,
    Compare.LESS: operator.lt,
    Compare.EQUAL: operator.eq,
    Compare.UNEQUAL: operator.ne,
}


class TriggerLog(Component, tag="triggers"):
    """This is what the triggers have done. A game has none until one fires."""

    # These are places in the layout's triggers.
    fired: tuple[int, ...] = ()
    flags: tuple[tuple[str, int], ...] = ()
    # Each text is kept once, with the turn in which it was first shown.
    story: tuple[tuple[int, str], ...] = ()
    # This counts the firings since the agenda was last at rest, so that a question cannot reset the bound.
    chain: int = 0


class FireTrigger(Task, tag="fire_trigger"):
    trigger: int


class RunEffect(Task, tag="run_effect"):
    trigger: int
    action: int


class TriggerFired(Event, tag="trigger_fired"):
    """A trigger is about to do something that shows. It stops undo, or a player could scout for ambushes."""

    revealing = True
    trigger: int


class TextShown(Event, tag="text"):
    revealing = True
    text: str


AnyTriggerComponent = TriggerLog
AnyTriggerTask = FireTrigger | RunEffect
AnyTriggerEvent = TriggerFired | TextShown


def log_of(state: State[Any]) -> TriggerLog:
    return state.world.find(_GAME, TriggerLog) or TriggerLog()


def pending(state: State[Any]) -> bool:
    """Return whether a trigger may yet act on what has happened."""
    return bool(state.happenings) or any(isinstance(task, AnyTriggerTask) for task in state.agenda)


def compare(condition: Condition, value: int) -> bool:
    """Return whether the condition holds when its flag or count has that value."""
    return _COMPARE[condition.compare](value, condition.value)


def matches(trigger: Trigger, happening: Happening, turn: int) -> bool:
    if trigger.when is not happening.when or turn < trigger.turn:
        return False
    # Steps within a region do not enter it again.
    if trigger.squares and (happening.square not in trigger.squares or happening.origin in trigger.squares):
        return False
    subjects = trigger.subjects or ((SQUAD_SIDE,) if trigger.when is When.ENTER else ())
    return not subjects or any(subject in happening.subjects for subject in subjects)


@dataclass(frozen=True)
class TriggerEngine:
    """Each function takes the mode's state."""

    triggers: Callable[[Any], tuple[Trigger, ...]]
    # This gives the named public count, of which `turn` must be one, or None if the name is a flag's.
    count: Callable[[Any, str], int | None]
    # There is one for each kind of action but text and flags. A kind that is left out does nothing.
    effects: Mapping[type, Callable[[Any, Any], None]]
    # Actions kill and move things, so they wait until the agenda holds only tasks of these kinds.
    runs_before: tuple[type[Task], ...] = ()

    @property
    def tasks(self) -> dict[type[Task], Callable[[Any, Any], None]]:
        return {FireTrigger: self._fire, RunEffect: self._run}

    def match(self, state: State[Any]) -> None:
        """Queue the triggers for all that has happened, in the map's order and behind those that wait."""
        triggers = self.triggers(state)
        if not triggers:
            state.happenings.clear()
            return
        log, turn = log_of(state), self.count(state, "turn") or 0
        due = [
            FireTrigger(index)
            for happening in state.happenings
            for index, trigger in enumerate(triggers)
            if matches(trigger, happening, turn) and not (trigger.once and index in log.fired)
        ]
        state.happenings.clear()
        busy = (i for i, task in enumerate(state.agenda) if not isinstance(task, self.runs_before))
        at = next(busy, len(state.agenda))
        if due and log.chain < MOST_FIRINGS:
            state.agenda[at:at] = reversed(due)
        elif log.chain and at == len(state.agenda):
            state.world.put(_GAME, replace(log, chain=0))

    def holds(self, state: State[Any], condition: Condition) -> bool:
        value = self.count(state, condition.name)
        if value is None:
            value = dict(log_of(state).flags).get(condition.name, 0)
        return compare(condition, value)

    def _fire(self, state: State[Any], task: FireTrigger) -> None:
        trigger, log = self.triggers(state)[task.trigger], log_of(state)
        again = task.trigger in log.fired
        if (again and trigger.once) or log.chain >= MOST_FIRINGS:
            return
        if not all(self.holds(state, condition) for condition in trigger.conditions):
            return
        fired = log.fired if again else (*log.fired, task.trigger)
        state.world.put(_GAME, replace(log, fired=fired, chain=log.chain + 1))
        if not all(isinstance(action, SetFlag) for action in trigger.actions):
            state.emit(TriggerFired(task.trigger))
        state.schedule(*(RunEffect(task.trigger, action) for action in range(len(trigger.actions))))

    def _run(self, state: State[Any], task: RunEffect) -> None:
        action, log = self.triggers(state)[task.trigger].actions[task.action], log_of(state)
        if isinstance(action, ShowText):
            if all(text != action.text for _, text in log.story):
                line = self.count(state, "turn") or 0, action.text
                state.world.put(_GAME, replace(log, story=(*log.story, line)))
            state.emit(TextShown(action.text))
        elif isinstance(action, SetFlag):
            flags = dict(log.flags)
            value = state.dice.below(action.value) + 1 if action.rolled else action.value
            flags[action.name] = value + (flags.get(action.name, 0) if action.add else 0)
            state.world.put(_GAME, replace(log, flags=tuple(sorted(flags.items()))))
        elif effect := self.effects.get(type(action)):
            effect(state, action)

"""A view's status is what it shows of the game as a whole."""

from ..board.geometry import Square
from ..board.layout import Layout
from ..board.scenario import AnyGoal
from ..core.game import Decision
from ..core.tasks import waiting
from ..core.triggers import TriggerLog
from ..core.world import Component, by_kind
from . import components as parts
from . import goals
from .setup import ENEMY, SQUAD
from .tasks import Ask, SeatQuestion

# This seat acts in each phase, when no question waits.
MOVERS = {phase: SQUAD if phase is parts.Phase.SQUAD else ENEMY for phase in parts.Phase}
_ACTS = {phase: Decision(seat, Ask.ACT) for phase, seat in MOVERS.items()}
# A game has none of these components until something is recorded in it.
_NO_OBJECTIVES, _NO_TRIGGERS, _NO_CHANGES = parts.ObjectiveLog(), TriggerLog(), parts.MapChanges()


def decision_of(
    question: SeatQuestion | None, phase: parts.Phase, outcome: parts.Outcome | None
) -> Decision | None:
    if question:
        return Decision(question.seat, question.kind, question.subject)
    return None if outcome else _ACTS[phase]


class Status:
    """What has not changed since the `last` status is taken from it."""

    def __init__(self, layout: Layout, row: tuple[Component, ...], last: "Status | None") -> None:
        self.row, has = row, by_kind(row)
        clock: parts.Clock = has[parts.Clock]
        initiative: parts.Initiative = has[parts.Initiative]
        self.turn, self.phase = clock.turn, clock.phase
        self.active, self.free_shot = initiative.active, initiative.free_shot
        self.cp_spent: int = has[parts.CommandSpent].value
        roll: parts.CommandRoll | None = has.get(parts.CommandRoll)
        self.cp = roll.value - self.cp_spent if roll else None
        self.progress: parts.Progress = has[parts.Progress]
        self.outcome: parts.Outcome | None = has.get(parts.Outcome)
        self.question = waiting(has[parts.Agenda].tasks, SeatQuestion)
        self.decision = decision_of(self.question, self.phase, self.outcome)
        self.map_changes: parts.MapChanges = has.get(parts.MapChanges, _NO_CHANGES)
        self.trigger_log: TriggerLog = has.get(TriggerLog, _NO_TRIGGERS)
        self.objective_log: parts.ObjectiveLog = has.get(parts.ObjectiveLog, _NO_OBJECTIVES)
        self.known_goals: tuple[tuple[AnyGoal, goals.GoalState], ...] = (
            last.known_goals
            if last and last.objective_log is self.objective_log
            else goals.known(layout, self.objective_log)
        )
        self._burning: tuple[Square, ...] = has[parts.Flames].squares
        self.flames: frozenset[Square] = (
            last.flames if last and last._burning is self._burning else frozenset(self._burning)
        )

"""Warns of a costly order, by playing it through on a scratch game."""

from collections.abc import Sequence
from typing import NamedTuple

from ...board.scenario import Carry, Destroy, Reach, Use
from ...core.dice import Dice
from ...core.game import Command, Refusal
from ...core.triggers import TriggerFired
from ...mission import commands as cmd
from ...mission.components import Brood, Ending
from ...mission.events import StealersLost
from ...mission.game import MissionGame
from ...mission.goals import GoalState
from ...mission.setup import SQUAD
from ...mission.systems import objectives
from ...mission.tasks import AskPlace
from ...mission.view import MissionView
from .planner import scratch_game

SHORT_OF_MEANS = "Too little fuel would be left to destroy every target."
LAST_TURN = "An objective is still open, so the mission would be lost."
DEFEATS = {
    Ending.NO_MEANS: "Nobody would be left with the fuel or a charge to destroy the target.",
    Ending.PROBE_DESTROYED: "The probe would be destroyed.",
    Ending.TOO_FEW: "Too few would be left to make the escape.",
    Ending.DUCT_LOST: "A duct would be destroyed.",
    Ending.WIPED_OUT: "None of the squad would be left aboard.",
    Ending.KILLS: "The squad would reach its tally of kills.",
    Ending.BLOCKADE: "The turn would end with every entry blockaded.",
    Ending.HELD: "The last turn would end with every duct whole.",
    Ending.TURN_LIMIT: "No time would be left for an objective that is still open.",
    Ending.COMPLETED: "The squad would meet its last objective.",
    Ending.FAILED: "An objective could no longer be met.",
}


class OrderWarning(NamedTuple):
    question: str
    # The summary names the loss in a few words.
    summary: str
    reason: str

    @property
    def text(self) -> str:
        return f"{self.summary}. {self.reason}"


class _ExtremeDice(Dice):
    """These dice make every roll and every made-up secret the lowest or the highest possible."""

    def __init__(self, highest: bool) -> None:
        super().__init__(0)
        self.highest = highest

    def below(self, bound: int) -> int:
        return bound - 1 if self.highest else 0


def warning_for(view: MissionView, commands: Sequence[Command]) -> OrderWarning | None:
    """Return the order's warning, if any. Only the view is read, so no secret can leak."""
    last = commands[-1]
    if isinstance(last, cmd.Reveal):
        return _reveal_warning(view, last)
    if isinstance(last, cmd.EndPhase) and _is_last_chance(view):
        return OrderWarning("End the last turn?", "Time runs out with this turn", LAST_TURN)
    # An assault depends on the other side's dice, and its preview already gives the odds.
    if isinstance(last, cmd.Assault) or not isinstance(last, cmd.Action | cmd.EndPhase):
        return None
    low, high = (_defeat_reason(view, commands, _ExtremeDice(highest)) for highest in (False, True))
    if low and high:
        return OrderWarning("Lose the mission?", "This loses the mission", low)
    if (reason := low or high) and isinstance(last, cmd.Fire | cmd.Detonate | cmd.UseAbility):
        return OrderWarning("Risk the mission?", "The dice may lose the mission", reason)
    return None


def _is_last_chance(view: MissionView) -> bool:
    """Return whether the squad is in its last phase, with work left that no stealer's move can do for it."""
    if view.turn < view.setup.last_turn or not view.decision or view.decision.seat != SQUAD:
        return False
    unmet = (goal for goal, state in view.known_goals if state is not GoalState.MET and not goal.optional)
    return any(isinstance(goal, Reach | Destroy | Carry | Use) for goal in unmet)


def _defeat_reason(view: MissionView, commands: Sequence[Command], dice: Dice) -> str | None:
    """Return why those commands would lose the mission for their side, if they would."""
    assert view.decision
    game = scratch_game(view, dice)
    was_short = objectives.cannot_burn_enough(game.state)
    for command in commands:
        if isinstance(game.check(command), Refusal):
            break
        if any(isinstance(event, TriggerFired) for event in game.apply(command)):
            # A warning must not give away what a trigger has in store.
            return None
    if outcome := game.outcome:
        lost = outcome.winner not in (None, view.decision.seat)
        return DEFEATS.get(outcome.ending, "The other side would win.") if lost else None
    return SHORT_OF_MEANS if objectives.cannot_burn_enough(game.state) and not was_short else None


def _reveal_warning(view: MissionView, reveal: cmd.Reveal) -> OrderWarning | None:
    game = scratch_game(view, _ExtremeDice(highest=True))
    if isinstance(game.check(reveal), Refusal):
        return None
    value = game.world.get(reveal.blip, Brood).value
    lost = _fewest_lost(game, reveal)
    if not lost:
        return None
    room, limit = value - lost, view.setup.rules.stealer_limit
    reason = (
        f"No more than {limit} stealers may be in play."
        if len(view.stealers) + room >= limit
        else "Each needs a free square beside the blip, out of the squad's sight."
    )
    if view.models[reveal.blip].value is None:
        return OrderWarning("Reveal here?", f"There is room for {room}, and any more are lost", reason)
    return OrderWarning("Reveal here?", f"This loses {lost} of {value} for lack of room", reason)


def _fewest_lost(game: MissionGame, command: Command) -> int:
    """Count the stealers lost with the best placing. One stealer may hide a square for the next."""
    before = game.snapshot()
    lost = sum(event.count for event in game.apply(command) if isinstance(event, StealersLost))
    if isinstance(game.state.question, AskPlace):
        lost += min(_fewest_lost(game, place) for place in game.legal())
    game.restore(before)
    return lost

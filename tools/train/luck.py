"""Measures how kind the dice were to the squad, so that a fit can take their share out of a game's result.

Each sum has a mean of zero however the game is played (a control variate).
"""

from functools import cache

from derelict.ai.mission import kill_odds
from derelict.ai.mission.squad.threats import mean_blip_size
from derelict.core.game import Event
from derelict.mission import events
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, MOST_CP
from derelict.mission.view import MissionView

KINDS = ("cp", "blips", "shots", "reactions", "blasts", "assaults", "assaults that matter")


@cache
def _best_die(dice: int) -> float:
    """Return the mean of the highest of that many dice."""
    return sum(kill_odds.hit(dice, need) for need in range(1, 7))


def luck_of(event: Event, before: MissionView, game: MissionGame) -> tuple[str, float] | None:
    """Return the kind of luck that the event held, and how much. `before` is a view from before it."""
    match event:
        case events.CommandRolled():
            return "cp", event.value - (MOST_CP + 1) / 2
        case events.BlipPlaced() if blip := game.view(ENEMY).model(event.blip):
            mean = mean_blip_size(before.setup.rules.bag)
            return "blips", mean - (blip.value or mean)
        case events.Shot() if event.dice and event.target not in before.scenery.closed:
            luck = (max(event.dice) >= event.need) - kill_odds.hit(len(event.dice), event.need)
            return "reactions" if before.question or before.seat == ENEMY else "shots", luck
        case events.BlastRolled() if (victim := before.model(event.victim)) and not victim.trooper:
            return "blasts", (max(event.dice) >= event.need) - kill_odds.hit(len(event.dice), event.need)
        case events.Assaulted() if event.attack:
            luck = max(event.attack) - _best_die(len(event.attack))
            luck -= max(event.defence, default=0) - _best_die(len(event.defence))
            squad, keys = {model.id for model in before.troopers}, {model.id for model in before.key_models}
            matters = not event.defence or not keys.isdisjoint((event.attacker, event.defender))
            return KINDS[-1] if matters else "assaults", luck if event.attacker in squad else -luck
    return None

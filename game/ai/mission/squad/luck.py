"""This module measures how kind the dice were, so that their share can be taken out of a game's result.

Each sum has a mean of zero however the game is played (a control variate).
"""

from collections.abc import Iterable, Iterator
from math import fsum

from ....board.geometry import Square, ahead, distance
from ....core.game import Event
from ....mission import events, odds
from ....mission.entries import outward
from ....mission.game import MissionGame
from ....mission.setup import ENEMY, MOST_CP
from ....mission.systems.assault import breaks
from ....mission.systems.overwatch import jams
from ....mission.view import MissionView, Model
from .. import kill_odds
from .threats import mean_blip_size

# A unit of each kind adds about this much to the log-odds that the squad wins.
_WORTH = {
    "cp": 0.12,
    "blips": 0.05,
    "shots": 0.18,
    "near shots": 0.24,
    "reactions": 0.2,
    "near reactions": 0.32,
    "jams": 0.18,
    "blasts": 0.45,
    "assault kills": 0.28,
    "deaths": 0.27,
}
# A unit of this kind is the whole mission.
_FATAL = "fatal"
KINDS = (*_WORTH, _FATAL)
# The probe may yet be saved when its carrier dies.
_CARRIER = 0.5
# A hit matters more on a stealer that is this near to the squad.
_NEAR = 3
_ROLLED = (
    events.CommandRolled,
    events.BlipPlaced,
    events.Shot,
    events.BlastRolled,
    events.Assaulted,
    events.Killed,
)
Luck = dict[str, float]
_Amounts = Iterator[tuple[str, float]]


def no_luck() -> Luck:
    return dict.fromkeys(KINDS, 0.0)


def count(luck: Luck, happened: Iterable[Event], before: MissionView, game: MissionGame) -> None:
    """Add the dice of one command's events. `before` is the view that the command was chosen from."""
    for event in happened:
        for kind, amount in _luck_of(event, before, game) if isinstance(event, _ROLLED) else ():
            luck[kind] += amount


def worth(luck: Luck, chance: float) -> float:
    """Return what the luck has added to a chance to win of about that size."""
    return chance * ((1 - chance) * fsum(luck[kind] * each for kind, each in _WORTH.items()) + luck[_FATAL])


def _luck_of(event: Event, before: MissionView, game: MissionGame) -> _Amounts:
    match event:
        case events.CommandRolled():
            yield "cp", event.value - (MOST_CP + 1) / 2
        case events.BlipPlaced() if blip := game.view(ENEMY).model(event.blip):
            mean = mean_blip_size(before.setup.rules.bag)
            yield "blips", mean - (blip.value or mean)
        case events.Shot() if event.dice and event.target not in before.scenery.closed:
            yield from _shot(event, before)
        case events.BlastRolled() if (victim := before.model(event.victim)) and not victim.trooper:
            yield "blasts", _hit(event)
        case events.Assaulted() if event.attack:
            yield from _assault(event, before)
        case events.Killed(cause=events.Cause.ASSAULT) if victim := before.model(event.model):
            yield _death(victim, before)


def _hit(roll: events.Shot | events.BlastRolled) -> float:
    return (max(roll.dice) >= roll.need) - kill_odds.hit(len(roll.dice), roll.need)


def _shot(shot: events.Shot, before: MissionView) -> _Amounts:
    kind = "reactions" if before.question or before.seat == ENEMY else "shots"
    near = any(model.square and distance(model.square, shot.target) <= _NEAR for model in before.troopers)
    yield f"near {kind}" if near else kind, _hit(shot)
    if shot.trigger is events.ShotKind.OVERWATCH:
        gun = before.setup.weapons[shot.weapon]
        yield "jams", odds.jam_chance(gun) - jams(gun, shot.dice)


def _death(model: Model, view: MissionView) -> tuple[str, float]:
    """Return what the model's death in an assault adds."""
    if not model.trooper:
        return "assault kills", 1
    if model not in view.key_models:
        return "deaths", -1
    return _FATAL, -(_CARRIER if view.probe and view.probe.carrier == model.id else 1 / len(view.key_models))


def _assault(melee: events.Assaulted, before: MissionView) -> _Amounts:
    """Take off the deaths that the odds promise. Those that follow are added as they come."""
    attacker, defender, rules = (
        before.models[melee.attacker],
        before.model(melee.defender),
        before.setup.rules,
    )
    if defender and defender.facing:
        faces = ahead(melee.square, defender.facing) == (attacker.square or _behind(melee, before))
        chances = odds.assault_odds(attacker.profile, defender.profile, faces)
        for model, chance in zip((defender, attacker), chances, strict=True):
            kind, amount = _death(model, before)
            yield kind, -amount * chance * (before.wounds_left(model) == 1)
    elif melee.square in before.scenery.whole_ducts:
        broken = breaks(rules, attacker.profile, melee.attack, bulkhead=False)
        yield _FATAL, odds.break_chance(attacker.profile, rules) - broken


def _behind(melee: events.Assaulted, view: MissionView) -> Square:
    """Return where a stealer would stand that strikes from behind an entry."""
    return ahead(melee.square, outward(view.board, melee.square))

"""The easy raider walks to the nearest unguarded crate, attacks what it can beat, and leaves early."""

from ...board.geometry import Square
from ...core.game import Command
from ...raid.commands import Accept, Charge, Declare, EndTurn, Gait, Move, Pass
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.systems.loot import is_vault, unsearched
from ...raid.tasks import AskExtract, AskTurn
from ...raid.view import RaidView
from .answers import best_fight, best_shot, plain_answer, rounds_left
from .consoles import console_command
from .distance_maps import FAR, distance_maps_of
from .prey import duel

# It keeps this many rounds in hand, in case an exit rots on the way.
_MARGIN = 2
# It goes for loot within this many moves.
_FARTHEST = 2
# It picks or stays in a fight that it has this chance to survive.
_WINNABLE = 0.6


class EasyRaider:
    def choose(self, view: RaidView) -> Command:
        question = view.question
        if isinstance(question, AskExtract):
            return Accept() if _loot_goal(view, view.models[question.model]) is None else Pass()
        if not isinstance(question, AskTurn):
            return plain_answer(view)
        me, turn = view.models[question.model], view.turn_of(question.model)
        if errand := console_command(view, me, vaults=False):
            return errand
        foes = view.engaged(me.id)
        if turn.stage is TurnStep.MOVE and not turn.spent and not (foes and duel(me, foes)[0] >= _WINNABLE):
            goal = _loot_goal(view, me)
            distances = goal or _exit_map(view, me)
            far_out = not goal and distances.get(me.square, FAR) > me.profile.move + view.rules.exit_range
            # A raider who is locked in has nowhere to run, and an advance would cost it the search.
            far_out = far_out and view.route(me.square, view.extraction_squares) is not None
            if far_out and turn.gait is Gait.STAY and view.allows(advance := Declare(me.id, Gait.ADVANCE)):
                return advance
            squares = [*view.reach(me.id).costs] if foes else [me.square, *view.reach(me.id).costs]
            to = min(squares, key=lambda square: distances.get(square, FAR), default=me.square)
            if to != me.square:
                return Move(me.id, to)
        return _attack(view, me) or EndTurn(me.id)


def _exit_map(view: RaidView, me: Model) -> dict[Square, float]:
    return distance_maps_of(view).nearest_exit(view.exits, me.square)


def _loot_goal(view: RaidView, me: Model) -> dict[Square, float] | None:
    """Return the distance map of the nearest loot, or None when it is time to leave."""
    if _exit_map(view, me).get(me.square, FAR) / me.profile.move + _MARGIN >= rounds_left(view):
        return None
    maps = distance_maps_of(view)
    squares = [
        square
        for thing, at in unsearched(view).items()
        if view.loot_value(thing) >= 1 and not is_vault(view, thing)
        for square in view.walked((at,), view.rules.loot_range)
        if view.free(square) or square == me.square
    ]
    walks = maps.far(me.square)
    near = sorted((walks[at], at) for at in set(squares) if walks.get(at, FAR) <= _FARTHEST * me.profile.move)
    return next((maps.far(at) for _, at in near if not view.hearers(at, me.sound)), None)


def _attack(view: RaidView, me: Model) -> Command | None:
    near = distance_maps_of(view).near(me.square)
    met = [foe for foe in view.enemies(me) if near.get(foe.square, FAR) <= me.profile.move]
    foes = sorted((foe for foe in met if duel(me, [foe])[0] >= _WINNABLE), key=lambda foe: near[foe.square])
    for foe in foes:
        if shot := best_shot(view, me.id, foe.id):
            return shot
    for foe in foes:
        if view.allows(charge := Charge(me.id, foe.id)):
            return charge
    return best_fight(view, me.id)

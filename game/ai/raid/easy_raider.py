"""The easy raider walks to the nearest loot, attacks what it meets, and leaves when time is short."""

from ...board.geometry import Square
from ...core.game import Command
from ...raid.commands import Accept, Charge, EndTurn, Move, Pass
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.systems.loot import unsearched
from ...raid.tasks import AskExtract, AskTurn
from ...raid.view import RaidView
from .answers import best_fight, best_shot, plain_answer, rounds_left
from .distance_maps import FAR, distance_maps_of

# It keeps this many rounds in hand, in case an exit rots on the way.
_MARGIN = 3


class EasyRaider:
    def choose(self, view: RaidView) -> Command:
        question = view.question
        if isinstance(question, AskExtract):
            return Accept() if _loot_goal(view, view.models[question.model]) is None else Pass()
        if not isinstance(question, AskTurn):
            return plain_answer(view)
        me, turn = view.models[question.model], view.turn_of(question.model)
        if turn.stage is TurnStep.MOVE and not turn.spent and not view.engaged(me.id):
            distances = _loot_goal(view, me) or _exit_map(view, me)
            to = min([me.square, *view.reach(me.id).costs], key=lambda square: distances.get(square, FAR))
            if to != me.square:
                return Move(me.id, to)
        return _attack(view, me) or EndTurn(me.id)


def _exit_map(view: RaidView, me: Model) -> dict[Square, float]:
    return distance_maps_of(view.setup.layout, view.rules).nearest_exit(view.exits, me.square)


def _loot_goal(view: RaidView, me: Model) -> dict[Square, float] | None:
    """Return the distance map of the nearest loot, or None when it is time to leave."""
    if _exit_map(view, me).get(me.square, FAR) / me.profile.move + _MARGIN >= rounds_left(view):
        return None
    maps = distance_maps_of(view.setup.layout, view.rules)
    to_loot = [maps.far(at) for thing, at in unsearched(view).items() if view.loot_value(thing) >= 1]
    return min((one for one in to_loot if me.square in one), key=lambda one: one[me.square], default=None)


def _attack(view: RaidView, me: Model) -> Command | None:
    near = distance_maps_of(view.setup.layout, view.rules).near(me.square)
    foes = sorted((foe for foe in view.enemies(me) if foe.square in near), key=lambda foe: near[foe.square])
    for foe in foes:
        if shot := best_shot(view, me.id, foe.id):
            return shot
    for foe in foes:
        if near[foe.square] <= me.profile.move and view.allows(charge := Charge(me.id, foe.id)):
            return charge
    return best_fight(view, me.id)

"""Plans one order that moves several Nurgle models towards a square."""

from collections.abc import Collection
from math import inf
from typing import NamedTuple

from ...board.geometry import Square
from ...core.game import Command
from ...raid.commands import Charge, EndTurn, Move, Pass, Wait
from ...raid.paths import shortest_paths
from ...raid.tasks import AskReact
from ...raid.view import RaidView


class GroupOrder(NamedTuple):
    commands: tuple[Command, ...]
    paths: dict[int, tuple[Square, ...]]
    # These models could attack from where they stop, so they keep the rest of their turns.
    attackers: frozenset[int]


def _can_attack(view: RaidView, model: int) -> bool:
    return any(view.allows(Charge(model, foe.id)) or view.shots(model, foe.id) for foe in view.raiders)


def plan_group_order(view: RaidView, models: Collection[int], goal: Square) -> GroupOrder:
    """Walk each model as near to the goal as it can get. One that is engaged, or gets no nearer, stays."""
    to_goal = shortest_paths(view.steps, [goal], solid=view.terrain, doors=view.openable).costs
    game, acting = view.determinize(), view.active_turn and view.active_turn.model
    commands: list[Command] = []
    paths, attackers = {}, set()

    def give(command: Command) -> RaidView:
        commands.append(command)
        game.apply(command)
        # The plan supposes that raiders hold their fire.
        while isinstance((after := game.view(view.seat)).question, AskReact):
            game.apply(Pass())
        return after

    now = view
    if acting and acting not in models:
        now = give(Wait(acting) if view.allows(Wait(acting)) else EndTurn(acting))
    # The nearest go first, so that they clear the way for the rest.
    for model in sorted(models, key=lambda one: (one != acting, to_goal.get(view.models[one].square, inf))):
        reach = now.reach(model)
        ends = [now.models[model].square, *(() if now.engaged(model) else reach.costs)]
        end = min(ends, key=lambda square: to_goal.get(square, inf))
        if end != ends[0]:
            paths[model] = reach.path(end)
            now = give(Move(model, end))
        if now.active_turn:
            keeps_turn = now.allows(Wait(model)) and _can_attack(now, model)
            attackers |= {model} if keeps_turn else set()
            now = give(Wait(model) if keeps_turn else EndTurn(model))
    return GroupOrder(tuple(commands) if paths else (), paths, frozenset(attackers))

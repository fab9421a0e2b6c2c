"""Finds where a model can move, and the route towards squares beyond its reach."""

from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from ...board.geometry import Square
from ...core.game import Command
from ...raid.commands import Declare, Gait, Move
from ...raid.model import Model
from ...raid.paths import shortest_paths
from ...raid.tasks import AskDodge
from ...raid.view import RaidView

# This is the most likely total of two dice.
USUAL_CHARGE = 7


class MoveLeg(NamedTuple):
    """This is one leg of a move. If the goal is too far, `beyond` is the rest of the route."""

    commands: tuple[Command, ...]
    path: tuple[Square, ...]
    inches: float
    # This is the view after the move, with the doors on the way opened. It is None for a dodge.
    after: RaidView | None
    beyond: tuple[Square, ...] = ()


def threatened_squares(view: RaidView, foes: list[Model], extra: int = 0) -> frozenset[Square]:
    """Return the squares that those models could reach with their move and `extra` inches."""
    found: set[Square] = set()
    for move in {foe.profile.move for foe in foes}:
        starts = [foe.square for foe in foes if foe.profile.move == move]
        found.update(
            shortest_paths(view.steps, starts, move + extra, solid=view.terrain, doors=view.openable).costs
        )
    return frozenset(found)


def rot_squares(view: RaidView) -> frozenset[Square]:
    return frozenset(square for section in view.contaminated for square in view.board.sections[section])


def safe_squares(view: RaidView) -> frozenset[Square]:
    """Return the squares in reach of an open exit, counting a door that a move ends on as open."""
    near, rules = view.extraction_squares, view.rules
    doorways = (
        door
        for door in view.openable
        for to, inches, _ in view.steps[door]
        if near.get(to, inf) + inches <= rules.exit_range
    )
    return frozenset((*near, *doorways))


class MovePaths:
    def __init__(self, view: RaidView, me: Model, jump: bool = False) -> None:
        self.view, self.me = view, me
        gait = Gait.FALL_BACK if view.engaged(me.id) else Gait.NORMAL
        take_off = Declare(me.id, gait, jump=True)
        self.can_take_off = view.allows(take_off)
        self._first = (take_off,) if jump and self.can_take_off else ()
        self.jump = bool(self._first) or view.turn_of(me.id).jump
        self.left = view.move_left(me.id, gait if self._first else None, self.jump)
        self.reach = view.reach(me.id, gait if self._first else None, self.jump)
        self.squares = frozenset(self.reach.costs)
        self.advance = Declare(me.id, Gait.ADVANCE, self.jump)
        self._legs: dict[Square, MoveLeg | None] = {}

    @cached_property
    def advance_rolls(self) -> dict[Square, int]:
        """Map each square that only an advance can reach to the roll that it needs."""
        if not self.view.allows(self.advance):
            return {}
        costs = self.view.reach(self.me.id, Gait.ADVANCE, self.jump).costs
        return {square: ceil(cost - self.left) for square, cost in costs.items() if cost > self.left}

    @cached_property
    def advance_squares(self) -> frozenset[Square]:
        return frozenset(self.advance_rolls)

    def advance_needed(self, square: Square) -> str:
        return f"Advance {self.advance_rolls[square]}+" if self.advance_rolls[square] > 1 else "Advance"

    def towards(self, square: Square) -> MoveLeg | None:
        """Plan a move to the square or as near as possible. Return None if no step gets nearer."""
        if square not in self._legs:
            self._legs[square] = self._plan(square)
        return self._legs[square]

    def _plan(self, square: Square) -> MoveLeg | None:
        if square in self.squares:
            return self._leg(square)
        if not self.squares or square not in self.view.board.floor:
            return None
        route = self.view.route(square, {*self.squares, self.me.square}, backward=True)
        if route is None or route[1][-1] == self.me.square:
            return None
        leg = self.towards(route[1][-1])
        return leg and leg._replace(beyond=route[1][::-1])

    def _leg(self, end: Square) -> MoveLeg:
        commands, after = (*self._first, Move(self.me.id, end)), None
        # Play continues after a dodge, so its view would show the results of made-up dice.
        if not isinstance(self.view.question, AskDodge):
            game = self.view.determinize()
            for command in commands:
                game.apply(command)
            after = game.view(self.view.seat)
        return MoveLeg(commands, self.reach.path(end), self.reach.costs[end], after)

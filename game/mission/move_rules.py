"""The systems, the AI and the screen all call these pure rules of movement."""

from collections.abc import Container, Set

from msgspec import Struct
from msgspec.structs import replace

from ..board.board import Board
from ..board.geometry import OPPOSITE, Facing, Square, lead
from ..board.layout import Deployment
from ..core.game import Refusal
from .components import Placed
from .entries import outward
from .setup import Gait, Profile


class Obstacles(Struct, frozen=True, gc=False):
    """This is all that a step may depend on. A planner fills it in for the position that it expects."""

    board: Board
    # These are the squares of all doors, in whatever state.
    doors: Container[Square]
    # Models and closed doors are solid.
    solid: Set[Square] = frozenset()
    closed: Container[Square] = ()
    fixtures: Container[Square] = ()
    flames: Container[Square] = ()


def step_refusal(obstacles: Obstacles, origin: Square | None, to: Square) -> Refusal | None:
    """Return why no model may step to that neighbouring square or, with no origin, come on there."""
    if to not in obstacles.board.floor:
        return Refusal("That is wall.")
    if to in obstacles.solid or to in obstacles.fixtures:
        return Refusal("The door is closed." if to in obstacles.closed else "That square is taken.")
    if to in obstacles.flames and origin not in obstacles.flames:
        return Refusal("Nobody steps into flames.")
    if origin and obstacles.board.squeezed(origin, to, obstacles.solid):
        return Refusal("There is no room to pass between those squares.")
    return None


def free_steps(obstacles: Obstacles, origin: Square) -> list[Square]:
    """Return the squares that a model at `origin` may step to, clockwise from north."""
    return [to for to, _ in obstacles.board.steps(origin) if not step_refusal(obstacles, origin, to)]


def step_cost(gait: Gait, origin: Square | None, facing: Facing | None, to: Square) -> int | None:
    """Return the AP for a step, or None if the gait forbids it. Coming on counts as a step forward."""
    ranks = 1 if facing is None or origin is None else lead(origin, facing, to)
    return gait.forward if ranks > 0 else gait.back if ranks < 0 else gait.sideways


def turn_cost(gait: Gait, facing: Facing, to: Facing, may_be_free: bool) -> int | None:
    cost = gait.about if to is OPPOSITE[facing] else gait.turn
    return 1 if cost == 0 and not may_be_free else cost


def entry_arrival(board: Board, entry: Square, has_facing: bool) -> Placed:
    """Return how a stealer or a blip stands when it comes on from an entry area."""
    return Placed(entry, OPPOSITE[outward(board, entry)] if has_facing else None)


def reserve_arrival(deployment: Deployment) -> Placed:
    """Return how a squad's reserve stands when it comes on."""
    return Placed(deployment.reserve, deployment.reserve_facing)


def obstacles_for(obstacles: Obstacles, profile: Profile) -> Obstacles:
    """Return the obstacles as they are for one model. Flames do not stop a fireproof one."""
    return replace(obstacles, flames=()) if profile.fireproof else obstacles

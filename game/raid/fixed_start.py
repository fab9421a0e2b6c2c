"""Rule cases and tests start a raid from a given position."""

from collections.abc import Sequence

from ..board.geometry import Square
from ..core.dice import Dice
from . import components as parts
from .game import RaidGame
from .setup import Setup
from .systems import arrivals, rounds


def start_from(
    setup: Setup, dice: Dice, raiders: Sequence[Square], nurgle: Sequence[tuple[str, Square]] | None = None
) -> RaidGame:
    """Start round 1 with the raiders on those squares, acting in seat order.

    `nurgle` gives each model's profile and square in place of the map's garrisons. One that stands on a
    garrison's squares belongs to it.
    """
    game = RaidGame(setup, dice)
    state = game.state
    arrivals.lay_out(state)
    posts = {at: i for i, garrison in enumerate(setup.layout.garrisons) for at in garrison.squares}
    ids = [arrivals.spawn_raider(state, slot, square) for slot, square in enumerate(raiders)]
    if nurgle is None:
        arrivals.post_garrisons(state)
    for profile, square in nurgle or ():
        arrivals.spawn_nurgle(state, profile, square, posts.get(square))
    arrivals.share_garrisons(state)
    state.put(parts.GAME, parts.Clock(1, parts.Phase.RAIDERS))
    rounds.begin_turns(state, tuple(zip(ids, reversed(rounds.DECK), strict=False)))
    game.settle()
    return game

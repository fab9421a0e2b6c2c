"""A GM's own army takes the place of its share of the map's garrisons, and guards the loot."""

from dataclasses import dataclass
from math import dist

from ...board.geometry import Square
from .. import components as parts
from ..setup import MOST_NURGLE, Profile, gm_seat
from ..state import RaidState
from . import arrivals


@dataclass
class _GuardPost:
    garrison: int | None
    # The squares are in the order in which they fill.
    squares: list[Square]
    worth: int
    strength: int = 0


def _strength(profile: Profile) -> int:
    return profile.wounds * profile.toughness


def _guard_post(state: RaidState, around: Square, garrison: int | None = None) -> _GuardPost:
    section = state.board.section_of[around]
    crates = [at for at in state.setup.layout.crates if state.board.section_of[at.square] == section]
    worth = 1 + sum(crate.vault or state.rules.crate_loot for crate in crates)
    if garrison is not None:
        worth += state.setup.layout.garrisons[garrison].bonus
    squares = sorted(arrivals.free_squares(state, section), key=lambda at: dist(at, around))
    return _GuardPost(garrison, squares, worth)


def _post(state: RaidState, gm: int, profile: Profile, posts: list[_GuardPost]) -> bool:
    """Add the model to the post that has the most loot for its guards. Tell whether any had room."""
    for post in sorted(posts, key=lambda post: (post.strength + _strength(profile)) / post.worth):
        # Guards stand apart while they can, so that they do not block each other's way and fire.
        squares = sorted(post.squares, key=lambda at: any(near in state.at for near in state.contact(at)))
        if square := next((at for at in squares if not arrivals.refuse_stand(state, at)), None):
            model = arrivals.spawn_nurgle(state, profile.id, square, post.garrison)
            state.put(model, parts.Guard(square))
            state.put(model, parts.Owner(gm))
            post.strength += _strength(profile)
            return True
    return False


def post_armies(state: RaidState) -> None:
    """Post each army, the strongest model first. Those for which there is no room stay off the ship."""
    setup, waiting = state.setup, []
    for gm, army in enumerate(setup.armies):
        if not army:
            continue
        replaced = [model for model in state.nurgle if model.seat == gm_seat(gm)]
        for model in replaced:
            state.remove(model.id)
        places = {model.garrison: model.square for model in replaced}
        garrisons = [_guard_post(state, square, garrison) for garrison, square in places.items()]
        rooms = {state.board.section_of[crate.square]: crate.square for crate in setup.layout.crates}
        # The rooms that the map leaves empty fill last, since the raiders start in them.
        others = [_guard_post(state, square) for square in rooms.values()]
        models = sorted((setup.profiles[kind] for kind in army), key=_strength, reverse=True)
        waiting += [(rank, gm, profile, garrisons, others) for rank, profile in enumerate(models)]
    # The armies take turns, so that a full ship is shared fairly.
    for _, gm, profile, garrisons, others in sorted(waiting, key=lambda entry: entry[0]):
        if len(state.models) < MOST_NURGLE and not _post(state, gm, profile, garrisons):
            _post(state, gm, profile, others)

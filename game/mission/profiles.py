"""Who a model is. The rules, the AI and the screen all look a model's profile up here."""

from collections.abc import Iterable

from ..core.game import Event
from .components import Trooper
from .events import Joined
from .setup import Profile, Recruit, Setup


def recruit_of(setup: Setup, trooper: Trooper) -> Recruit:
    force = setup.forces[trooper.squad]
    return (force.recruits + force.latecomers)[trooper.recruit]


def profile_of(setup: Setup, trooper: Trooper | None, is_stealer: bool) -> Profile:
    """Return the profile that a model's components give it."""
    if trooper:
        return setup.profiles[recruit_of(setup, trooper).profile]
    return setup.rules.stealer if is_stealer else setup.rules.blip


def starting_troopers(setup: Setup) -> dict[int, Trooper]:
    """Return the squad models that a new game is given, by entity."""
    forces = enumerate(setup.forces)
    return dict(
        enumerate((Trooper(squad, n) for squad, force in forces for n in range(len(force.recruits))), 1)
    )


def roster(setup: Setup, events: Iterable[Event] = ()) -> dict[int, Recruit]:
    """Return every squad model that has taken part, living or dead, by entity."""
    joined = {each.model: Trooper(each.squad, each.recruit) for each in events if isinstance(each, Joined)}
    return {
        model: recruit_of(setup, trooper) for model, trooper in (starting_troopers(setup) | joined).items()
    }

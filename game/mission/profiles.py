"""The rules, the AI and the screen all look a model's profile up here."""

from collections import Counter
from collections.abc import Iterable

from ..board.layout import Layout
from ..board.scenario import NamedModel, Spawn
from ..core.game import Event
from .components import Stealer, Trooper
from .events import Joined
from .setup import Profile, Recruit, Setup


def recruit_of(setup: Setup, trooper: Trooper) -> Recruit:
    force = setup.forces[trooper.squad]
    return (force.recruits + force.latecomers)[trooper.recruit]


def kind_of(setup: Setup, kind: str) -> Profile:
    """Return the profile of a kind of stealer. An empty id means the ordinary one."""
    return setup.kinds.get(kind, setup.rules.stealer)


def hidden_kinds(setup: Setup) -> list[Profile]:
    """Return each kind that the map's blips may hide, the commonest first."""
    counts = Counter(kind_of(setup, kind) for kind in setup.layout.blip_kinds or ("",))
    return [profile for profile, _ in counts.most_common()]


def _spawned(layout: Layout) -> list[NamedModel]:
    spawns = (each for trigger in layout.triggers for each in trigger.actions if isinstance(each, Spawn))
    return [model for spawn in spawns for model in spawn.models]


def kinds_used(layout: Layout) -> frozenset[str]:
    """Return the ids of the kinds of stealer that the map's blips and triggers bring on."""
    return frozenset([*layout.blip_kinds, *(model.profile for model in _spawned(layout) if not model.ally)])


def profile_of(setup: Setup, trooper: Trooper | None, stealer: Stealer | None = None) -> Profile:
    """Return the profile that a model's components give it."""
    if trooper:
        return setup.profiles[recruit_of(setup, trooper).profile]
    return kind_of(setup, stealer.kind) if stealer else setup.rules.blip


def starting_troopers(setup: Setup) -> dict[int, Trooper]:
    """Return the squad models that a new game is given, by entity."""
    forces = enumerate(setup.forces)
    return dict(
        enumerate((Trooper(squad, n) for squad, force in forces for n in range(len(force.recruits))), 1)
    )


def squad_number(setup: Setup, trooper: Trooper) -> int:
    """Return the model's place in squad order, from 1. Latecomers follow all those that start."""
    earlier, recruits = setup.forces[: trooper.squad], len(setup.forces[trooper.squad].recruits)
    if trooper.recruit < recruits:
        return sum(len(force.recruits) for force in earlier) + trooper.recruit + 1
    before = len(starting_troopers(setup)) + sum(len(force.latecomers) for force in earlier)
    return before + trooper.recruit - recruits + 1


def roster(setup: Setup, events: Iterable[Event] = ()) -> dict[int, Trooper]:
    """Return the squad models that start and those that join in these events, by entity."""
    joined = {each.model: Trooper(each.squad, each.recruit) for each in events if isinstance(each, Joined)}
    return starting_troopers(setup) | joined


def allies_of(layout: Layout) -> list[NamedModel]:
    """Return the models that triggers may add to the squad, in the order of the first force's latecomers."""
    return [model for model in _spawned(layout) if model.ally]

"""Whether a squad fits a map, and which one does. It is asked of each pair, never of the map alone."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from ..board.layout import Layout, SquadLimits
from ..board.objectives import objectives_of
from ..board.scenario import Burn, Destroy, GiveAmmo, Spawn
from ..core.errors import InputError
from ..mission.setup import WeaponKind
from .data import MissionData
from .packs.merge import shipped_content
from .squads import Squad, fixed_squad, mission_data, parse_squad

# A pack may offer 160,000 squads of one species. Past this many, the player picks one by hand.
MOST_TRIED = 500


def _burns(data: MissionData, members: Sequence[str], max_ammo: int) -> float:
    """Return how many sections the models can set on fire."""
    models = [data.profiles[member] for member in members]
    weapons = [data.weapons[name] for model in models for name in model.weapons]
    loads = [float("inf") if it.ammo is None else it.ammo for it in weapons if it.kind is WeaponKind.TEMPLATE]
    return sum(min(load, max_ammo or load) for load in loads) + sum(bool(model.bomb) for model in models)


def _targets_needed(layout: Layout) -> int:
    """Return how many targets the squad must burn unaided, or 0 if a trigger may help."""
    actions = (action for trigger in layout.triggers for action in trigger.actions)
    if any(
        isinstance(it, GiveAmmo | Burn) or (isinstance(it, Spawn) and any(m.ally for m in it.models))
        for it in actions
    ):
        return 0
    goals = (goal for goal in objectives_of(layout) if isinstance(goal, Destroy) and not goal.optional)
    return max((goal.count or len(goal.targets) for goal in goals), default=0)


def fewest_flames(layout: Layout) -> float:
    """Return the fewest sections that the map's fixed squad, or else any shipped one, can burn."""
    fixed = layout.limits.fixed
    data = mission_data() if fixed else shipped_content().mission
    shipped = (
        [model for slot, model in zip(each.slots, picks, strict=True) for _ in range(slot.count)]
        for each in data.species.values()
        for picks in product(*(slot.options for slot in each.slots))
    )
    totals = [_burns(data, members, layout.max_ammo) for members in ([fixed] if fixed else shipped)]
    return min(filter(None, totals), default=float("inf")) * max(1, len(layout.deployments))


def fewest_starters(layout: Layout) -> int:
    """Return the fewest deploy squares on which any squad that the map allows can start."""
    limits, known = layout.limits, mission_data().species
    # Those of a fixed squad who find no square are reserves.
    return 1 if limits.fixed else min(known[key].starters for key in limits.species or known)


def _broken_limit(limits: SquadLimits, squad: Squad) -> str:
    data, members = mission_data(), squad.members()
    if limits.fixed:
        return "" if tuple(members) == limits.fixed else "This mission has a fixed squad."
    if limits.species and squad.species not in limits.species:
        names = " or ".join(data.species[key].name if key in data.species else key for key in limits.species)
        return f"This mission is only for {names}."
    if banned := next((member for member in members if member in limits.banned), None):
        return f"This mission allows no {data.profiles[banned].name}."
    if 0 < limits.max_models < len(members):
        return f"This mission allows {limits.max_models} models, and the squad has {len(members)}."
    return ""


def misfit(layout: Layout, squad: Squad, number: int) -> str:
    """Return why the squad cannot take that place in the mission, or nothing if it can."""
    if broken := _broken_limit(layout.limits, squad):
        return broken
    species = mission_data().species[squad.species]
    starting, squares = species.starters, len(layout.deployments[number].squares)
    if starting > squares and not squad.fixed:
        return f"{species.name} start with {starting} models, and this map has {squares} deploy squares."
    return ""


def force_misfit(layout: Layout, squads: Sequence[Squad]) -> str:
    """Return why the squads, one for each place, cannot play the mission together."""
    if reason := next(filter(None, (misfit(layout, squad, n) for n, squad in enumerate(squads))), ""):
        return reason
    return too_few_flames(layout, squads)


def too_few_flames(layout: Layout, squads: Sequence[Squad]) -> str:
    """Return why the squads cannot burn enough of the map's targets, or nothing if they can."""
    # A force with no flames at all is given a charge for each target.
    burns = _burns(
        mission_data(), [member for squad in squads for member in squad.members()], layout.max_ammo
    )
    if 0 < burns < (needed := _targets_needed(layout)):
        return f"This map has {needed} targets, and these models can burn only {burns:.0f}."
    return ""


def _variants(species: str) -> Iterator[Squad]:
    """Yield each squad of a species, the default first."""
    slots = mission_data().species[species].open_slots
    options = [dict.fromkeys((slot.default, *slot.options)) for slot in slots]
    return (Squad(species, choices) for choices in islice(product(*options), MOST_TRIED))


def best_of(layout: Layout, species: str) -> Squad:
    """Return the first squad of a species that fits the map, or its default if none does."""
    places = len(layout.deployments)
    fitting = (squad for squad in _variants(species) if not force_misfit(layout, [squad] * places))
    return next(fitting, parse_squad(species))


def default_squad(layout: Layout) -> Squad:
    """Return the map's fixed squad, or else the first that fits. If none does, it is the first allowed."""
    if fixed := fixed_squad(layout):
        return fixed
    known = mission_data().species
    allowed = [key for key in layout.limits.species if key in known] or list(known)
    squads = (best_of(layout, species) for species in allowed)
    fitting = (squad for squad in squads if not force_misfit(layout, [squad] * len(layout.deployments)))
    return next(fitting, parse_squad(allowed[0]))


def checked_squads(layout: Layout, squads: Sequence[Squad]) -> tuple[Squad, ...]:
    """Return the squads if they fit the map or, given none, the default. One squad fills every place."""
    squads, places = squads or [default_squad(layout)], len(layout.deployments)
    if reason := force_misfit(layout, [squads[number % len(squads)] for number in range(places)]):
        raise InputError(f"{' and '.join(map(str, squads))} cannot play {layout.title}. {reason}")
    return tuple(squads)

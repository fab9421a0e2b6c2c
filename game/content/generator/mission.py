"""Starting squares, an objective and stealer entries for a random deck."""

from random import Random

from ...board.geometry import OPPOSITE, Square
from ...board.layout import Objective
from ..checks.deployment import starting_models
from ..tiled.writer import MapSpec
from .floor_plan import CrampedError, FloorPlan, Place
from .parameters import MissionParameters

_STUB = 2
# No entry is nearer than this many steps to a start or a duct.
_BREATHING_SPACE = 9


def _build_force(deck: FloorPlan, squads: int, rng: Random) -> list[list[Square]]:
    """A boarding corridor for each squad, all at one end of the ship."""
    starts, end = [], rng.choice((-1, 1))
    for squad in range(1, squads + 1):
        sites = list(deck.sites(starting_models()))
        if not sites:
            raise CrampedError
        _, way, line = max(sites, key=lambda site: site[0][0] * end + rng.random())
        deck.build(line)
        deck.mark("deploy", line, facing=OPPOSITE[way].value, squad=squad)
        starts.append(line)
    return starts


def _in_range(deck: FloorPlan, starts: list[list[Square]], steps: tuple[int, int]) -> set[Square]:
    walks = [deck.walk(line[:1]) for line in starts]
    return {square for square in deck.floor if all(steps[0] <= walk[square] <= steps[1] for walk in walks)}


def _burn(deck: FloorPlan, recipe: MissionParameters, rng: Random) -> tuple[list[Square], list[Place]]:
    starts = _build_force(deck, recipe.squads, rng)
    fair = _in_range(deck, starts, recipe.steps)
    rooms = [at for at in deck.rooms if deck.centres[at] in fair]
    if len(rooms) < recipe.goals:
        raise CrampedError
    targets = rng.sample(rooms, recipe.goals)
    for at in targets:
        deck.mark("target", [deck.centres[at]])
        # With its doors shut, a target cannot be burnt from the far end of a corridor.
        deck.doors.update(deck.mouths[at])
    return [line[0] for line in starts], targets


def _leave(deck: FloorPlan, recipe: MissionParameters, rng: Random) -> tuple[list[Square], list[Place]]:
    starts = _build_force(deck, recipe.squads, rng)
    fair = _in_range(deck, starts, recipe.steps)
    sites = [site for site in deck.sites(_STUB) if deck.centres[site[0]] in fair]
    if not sites:
        raise CrampedError
    at, _, line = rng.choice(sites)
    deck.build(line)
    deck.mark("exit", line[-1:])
    return [line[0] for line in starts], [at]


def _exterminate(
    deck: FloorPlan, _recipe: MissionParameters, rng: Random
) -> tuple[list[Square], list[Place]]:
    rooms = rng.sample(deck.rooms, starting_models())
    for at in rooms:
        deck.mark("deploy", [deck.centres[at]])
    return [], rooms


def _defend(deck: FloorPlan, recipe: MissionParameters, _rng: Random) -> tuple[list[Square], list[Place]]:
    """The ducts stand in the corners of the innermost room, and the squads in the sections around it."""
    keep = min(deck.rooms, key=lambda at: max(deck.walk([deck.centres[at]]).values()))
    mouths = deck.walk(deck.mouths[keep])
    xs, ys = zip(*deck.squares[keep], strict=True)
    corners = [(x, y) for x in (min(xs), max(xs)) for y in (min(ys), max(ys))]
    ducts = [square for square in corners if mouths[square] > 1 or deck.centres[keep] not in corners]
    ducts = [(x, y) for x, y in ducts if all(abs(x - a) + abs(y - b) > 1 for a, b in deck.mouths[keep])]
    if len(ducts) < recipe.goals or len(deck.mouths[keep]) < 3:
        raise CrampedError
    for square in ducts[: recipe.goals]:
        deck.mark("duct", [square])
    posts = [at for at in deck.walk([deck.centres[keep]]) if at not in deck.doors and at not in corners]
    for number, square in enumerate(posts[: recipe.squads * starting_models()]):
        deck.mark("deploy", [square], squad=number % recipe.squads + 1)
    return ducts, [keep]


_OBJECTIVES = {
    Objective.BURN: _burn,
    Objective.EXTERMINATE: _exterminate,
    Objective.ESCORT: _leave,
    Objective.ESCAPE: _leave,
    Objective.DEFEND: _defend,
}


def _entries(deck: FloorPlan, count: int, guarded: list[Square], taken: list[Place], rng: Random) -> None:
    """Each goes as far as it can from the others, so that stealers come from every side."""
    near = deck.walk(guarded)
    entries: list[Square] = []
    for _ in range(count):
        sites = [
            (deck.centres[at], line)
            for at, _, line in deck.sites(_STUB)
            if at not in taken and near.get(deck.centres[at], _BREATHING_SPACE) + _STUB >= _BREATHING_SPACE
        ]
        if not sites:
            raise CrampedError
        apart = deck.walk(entries)
        _, line = max(sites, key=lambda site: apart.get(site[0], 0) + rng.random())
        deck.build(line)
        deck.mark("entry", line[-1:])
        entries.append(line[-1])


def mission_blueprint(recipe: MissionParameters, rng: Random) -> MapSpec:
    deck = FloorPlan(recipe.hull, rng)
    guarded, taken = _OBJECTIVES[recipe.objective](deck, recipe, rng)
    _entries(deck, recipe.entries, guarded, taken, rng)
    return deck.blueprint(
        {"objective": recipe.objective.value, "briefing": recipe.briefing, **recipe.numbers}
    )

"""The squad answers questions about reserves, deployment, carriers, reveals and re-rolls here."""

from ....board.geometry import Square, distance, reading_order
from ....mission.commands import Deploy
from ....mission.setup import Special
from ....mission.view import Model
from .. import kill_odds, stealer_kinds
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView


def _combat_strength(indexed: IndexedView, model: Model) -> float:
    """Return how well the model does at the head of a file."""
    gun = indexed.watch_weapon(model)
    dies, kills = kill_odds.assault_chances(stealer_kinds.usual_kind(indexed.view), model.profile, True)[2]
    return kills - dies + (2 * kill_odds.overwatch_chances(gun)[3] if gun else 0)


def hold_back(indexed: IndexedView, squad: int) -> Model:
    return min(indexed.view.undeployed(squad), key=lambda model: _combat_strength(indexed, model))


def deploy(indexed: IndexedView, squad: int) -> Deploy:
    """Deploy from the front: the best fighter, then the flames, then the rest."""
    view, layout = indexed.view, indexed.layout
    starts = [at for at, _ in layout.deployments[squad].squares]
    field = indexed.field(indexed.aims.main.squares or indexed.entries)
    free = indexed.free_starts(squad)
    waiting = sorted(view.undeployed(squad), key=lambda model: -_combat_strength(indexed, model))
    if indexed.aims.main.blockade:
        # The stealers place the last models, so the frailest get the safest squares first.
        return Deploy(waiting[-1].id, min(free, key=lambda at: sum(distance(at, other) for other in starts)))
    second = sum(at in indexed.troopers for at in starts) == 1
    burners = [model for model in waiting if indexed.can_burn(model) and not model.profile.bomb]
    model = burners[0] if second and burners else waiting[0]
    return Deploy(model.id, min(free, key=lambda at: field.get(at, UNREACHABLE)))


def carrier(indexed: IndexedView) -> Model:
    """Return who is to carry: the second in the first squad's file for the probe, and a head for charges.

    A model that can jump takes the probe before any other. The squads take charges by turns.
    """
    field = indexed.field(indexed.aims.main.squares)
    view = indexed.view
    free = [model for model in view.troopers if not model.charges]
    squad = (len(view.troopers) - len(free)) % len(view.setup.forces)
    own = [model for model in free if model.square and model.trooper and model.trooper.squad == squad]
    file = sorted(own or free, key=lambda model: field.get(indexed.square_of(model), UNREACHABLE))
    for_probe = view.probe and not (view.probe.square or view.probe.carrier)
    jumpers = [model for model in file if for_probe and Special.WARP_JUMP in model.profile.specials]
    return jumpers[0] if jumpers else file[min(1, len(file) - 1) if for_probe else 0]


def place(indexed: IndexedView, origin: Square) -> Square:
    """A revealed stealer goes as far from the squad as it can, or else under its guns."""
    section_of = indexed.board.section_of

    def harmlessness(square: Square) -> tuple[int, bool, tuple[int, int]]:
        nearest = min((distance(square, at) for at in indexed.troopers), default=0)
        return nearest, section_of[square] == section_of[origin], reading_order(square)

    return max(indexed.spaces(origin), key=harmlessness)

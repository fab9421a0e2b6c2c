"""These are the ways to play a turn among which `expert` chooses. Each has its own weights and orders."""

from msgspec import Struct
from msgspec.structs import replace

from ....core.dice import Dice
from ..indexed_view import IndexedView
from . import arrangements
from .arrangements import Arrangement

# Each factor multiplies the number of the squad's tactics that it names.
Factors = tuple[tuple[str, float], ...]
# A model that is this many steps from an enemy is given a role more often, and so is one with flames.
_NEAR, _OFTEN = 4, 4


class Role(Struct, frozen=True):
    """One model plays by other numbers than the rest. With a `place` of -1 it acts first, and with 1 last."""

    factors: Factors = ()
    place: int = 0


class Style(Struct, frozen=True):
    factors: Factors = ()
    arrangements: tuple[Arrangement, ...] = ()
    # These are the models that have a role, by id.
    roles: tuple[tuple[int, Role], ...] = ()


def _style(*arranged: Arrangement, **factors: float) -> Style:
    return Style(tuple(factors.items()), arranged)


def _role(place: int = 0, **factors: float) -> Role:
    return Role(tuple(factors.items()), place)


STEADY = Style()
_FIGHT = _style(arrangements.nearest_first, shared_cp=0.3, key_cp=4, kill=1.5)
_CAREFUL = _style(haste=0.45, fuel=0.6)
_SAFE = _style(fear=2, haste=0.3, kill=0.3, unmoved=2, fuel=0.3, tank=0.3, shared_cp=0.3)
_RECKLESS = _style(fear=0.4, haste=1.5, reserve=0.2)
_DASH = _style(haste=3, dash=1.5, restraint=0, kill=0.4, shared_cp=3, key_cp=0.1)
_DETOUR = _style(arrangements.detour)
_HEAD_OF_FILE = _style(arrangements.head_of_file)
_LOOK_AHEAD = _style(later=8, fuel=0.5)
_FLAMES_FIRST = _style(arrangements.flames_first, fuel=0.5)
_ALL_CP = _style(shared_cp=0.1, reserve=0.1, fuel=0.4, tank=0.4)
_KEEP_CP = _style(reserve=4, shared_cp=2, key_cp=2, kill=0.5, haste=0.7)
_SAVE_FUEL = _style(fuel=5, tank=2)
_FALL_BACK = _style(arrangements.fall_back, dash=0.2)
_ESCORTING = (
    STEADY,
    _DETOUR,
    _DASH,
    _style(arrangements.key_behind, shared_cp=0.4),
    _HEAD_OF_FILE,
    _CAREFUL,
    _SAVE_FUEL,
    _style(arrangements.key_first, restraint=0.3),
    _FIGHT,
    _LOOK_AHEAD,
    _RECKLESS,
    _SAFE,
    _ALL_CP,
    _KEEP_CP,
    _FALL_BACK,
)
_MARCHING = (
    STEADY,
    _HEAD_OF_FILE,
    _ALL_CP,
    _FIGHT,
    _DASH,
    _DETOUR,
    _CAREFUL,
    _SAVE_FUEL,
    _FLAMES_FIRST,
    _LOOK_AHEAD,
    _RECKLESS,
    _KEEP_CP,
    _SAFE,
    _FALL_BACK,
)
_HOLDING = (
    STEADY,
    _FLAMES_FIRST,
    _style(kill=0.35),
    _style(arrangements.corridors, later=2.5),
    _KEEP_CP,
    _FIGHT,
    _FALL_BACK,
    _SAVE_FUEL,
    _RECKLESS,
    _ALL_CP,
    _style(arrangements.flames_last),
    _SAFE,
    _style(arrangements.hunt, kill=1.6, shared_cp=0.4),
)
_ROLES = (
    _role(-1),
    _role(1),
    _role(haste=0.15, kill=0.4),
    _role(shared_cp=6, key_cp=3, reserve=3),
    _role(-1, kill=2.5, shared_cp=0.2, reserve=0.2, fuel=0.3),
    _role(1, haste=0.3, fear=2, kill=0.3, shared_cp=0.2),
)


def styles_for(indexed: IndexedView) -> tuple[Style, ...]:
    """Return the styles that suit the objective in force, the likeliest first."""
    if not indexed.aims.main.destination or indexed.aims.clock_runs:
        return _HOLDING
    return _ESCORTING if indexed.view.key_models else _MARCHING


def cross(style: Style, other: Style) -> Style:
    """Return a style that makes the changes of both."""
    return Style(
        style.factors + other.factors, style.arrangements + other.arrangements, style.roles + other.roles
    )


def with_a_role(style: Style, indexed: IndexedView, dice: Dice) -> Style:
    """Give a random role to a model that has yet to finish its turn, if there is one."""
    view = indexed.view
    near = indexed.board.walk(map(indexed.square_of, indexed.swarm), limit=_NEAR)
    models = [
        model.id
        for model in view.troopers
        if not view.done(model)
        for _ in range(_OFTEN if model.square in near or model.burns else 1)
    ]
    return replace(style, roles=(*style.roles, (dice.pick(models), dice.pick(_ROLES)))) if models else style

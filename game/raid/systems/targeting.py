"""Shooting, charging and fighting share these checks of stage, target and weapons."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from ...core.game import Refusal
from ..commands import Aim, Gait
from ..components import ActiveTurn, TurnStep
from ..model import Model
from ..position import Position, within
from ..setup import Weapon

# A character with many weapons has more ways to split them than anyone could want listed.
_MOST_LISTED = 2000


def refuse_stage(turn: ActiveTurn, stage: TurnStep) -> Refusal | None:
    if turn.gait is Gait.SNEAK:
        return Refusal("Sneaking takes the whole turn.")
    return Refusal("It is too late in the turn for that.") if turn.stage > stage else None


def fell_back(turn: ActiveTurn) -> bool:
    return turn.gait is Gait.FALL_BACK and turn.spent > 0


def refuse_sighting(
    position: Position, me: Model, target: int, inches: int, indirect: bool = False
) -> Refusal | None:
    """Refuse unless the target is an enemy within that range, and visible or fired at indirectly."""
    foe = position.models.get(target)
    if foe is None or not foe.hostile_to(me):
        return Refusal("That is not an enemy.")
    if not within(me.square, foe.square, inches):
        return Refusal(f'The target is more than {inches}" away.')
    return (
        None if indirect or position.sees(me.square, foe.square) else Refusal("The target is out of sight.")
    )


def refuse_target(
    position: Position, me: Model, target: int, inches: int, indirect: bool = False
) -> Refusal | None:
    """Refuse as `refuse_sighting` does, and also if the target is a raider that is not heard."""
    if refusal := refuse_sighting(position, me, target, inches, indirect):
        return refusal
    foe = position.models[target]
    if foe.raider and not position.heard(foe, me.square):
        return Refusal(f'The target is too quiet to pick out from beyond {position.earshot(foe.sound)}".')
    return None


def refuse_weapons(me: Model, aims: Sequence[Aim], melee: bool) -> Refusal | None:
    weapons = me.profile.weapons
    if not aims or not all(
        0 <= aim.weapon < len(weapons) and weapons[aim.weapon].melee == melee for aim in aims
    ):
        return Refusal(f"It has no such {'melee weapon' if melee else 'gun'}.")
    if any(weapons[aim.weapon].used_up(me.spent.weapons) for aim in aims):
        return Refusal("That weapon has had its one shot.")
    if not melee and any(aim.share for aim in aims):
        return Refusal("A gun fires all its shots at one target.")
    uses = len({aim.weapon for aim in aims if aim.share}) + sum(not aim.share for aim in aims)
    if len({weapons[aim.weapon].name for aim in aims}) < uses:
        return Refusal("A weapon is used once, in one mode.")
    return None


def _by_weapon(me: Model, aims: Sequence[Aim]) -> list[list[Aim]]:
    choices: dict[str, list[Aim]] = {}
    for aim in aims:
        choices.setdefault(me.profile.weapons[aim.weapon].name, []).append(aim)
    return list(choices.values())


def combinations(me: Model, aims: Sequence[Aim]) -> Iterator[tuple[Aim, ...]]:
    """Yield the ways to pick at most one of those aims for each weapon."""
    for picks in islice(product(*([*options, None] for options in _by_weapon(me, aims))), _MOST_LISTED):
        if chosen := tuple([aim for aim in picks if aim]):
            yield chosen


def costly(weapon: Weapon) -> bool:
    """Tell whether there is a reason to hold the weapon back."""
    return weapon.hazardous or weapon.one_shot


def sensible_combinations(
    me: Model, aims: Sequence[Aim], harm: Callable[[Aim], float]
) -> Iterator[tuple[Aim, ...]]:
    """Yield the combinations worth weighing, the empty one included.

    A weapon is left out only if its every mode is costly. The least harmful goes first.
    """
    choices, harms = _by_weapon(me, aims), {aim: harm(aim) for aim in aims}
    risky = [modes for modes in choices if all(costly(me.profile.weapons[aim.weapon]) for aim in modes)]
    risky.sort(key=lambda modes: max(harms[aim] for aim in modes))
    for count in range(len(risky) + 1):
        yield from product(*[modes for modes in choices if modes not in risky[:count]])

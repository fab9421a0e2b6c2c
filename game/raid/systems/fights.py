"""These rules declare melee attacks. Only the active model strikes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations as subsets

from ...core.game import Refusal
from ..commands import Aim, Cost, Fight
from ..components import TurnStep
from ..model import Model
from ..position import Position
from ..state import RaidState
from ..weapon_bonuses import improved
from . import attacks
from .sound import make_noise
from .targeting import combinations, costly, refuse_stage, refuse_weapons, sensible_combinations


def shareable(me: Model, weapon: int, boost: bool) -> int:
    """Count the attacks that the weapon can share out. It has none if their number is rolled."""
    count = improved(me.profile.weapons[weapon], me.profile.traits, boost).attacks
    return 0 if count.pool else count.plus


def _refuse_shares(me: Model, fight: Fight) -> Refusal | None:
    shares = [aim for aim in fight.aims if aim.share]
    if len({(aim.weapon, aim.target) for aim in shares}) < len(shares) or any(a.share < 0 for a in shares):
        return Refusal("Each target takes one share of a weapon, of one attack or more.")
    for weapon in {aim.weapon for aim in shares}:
        if not (most := shareable(me, weapon, fight.boost)):
            return Refusal("A rolled number of attacks cannot be shared.")
        if sum(aim.share for aim in shares if aim.weapon == weapon) > most:
            return Refusal(f"That is more attacks than the weapon's {most}.")
    return None


def price_fight(position: Position, fight: Fight) -> Cost | Refusal:
    me = position.models[fight.model]
    if refusal := refuse_stage(position.turn_of(me.id), TurnStep.FIGHT) or refuse_weapons(
        me, fight.aims, True
    ):
        return refusal
    if len({aim.weapon for aim in fight.aims if not me.profile.weapons[aim.weapon].extra_attacks}) > 1:
        return Refusal("It fights with one melee weapon, and any Extra Attacks weapons.")
    if not {aim.target for aim in fight.aims} <= {foe.id for foe in position.engaged(me.id)}:
        return Refusal("It is not engaged with that target.")
    if fight.boost and not attacks.can_boost(me, melee=True):
        return Refusal("It has no melee bonus to spend.")
    return _refuse_shares(me, fight) or Cost(noise=position.rules.noise.fighting)


def fight_options(me: Model, targets: Sequence[Model]) -> Iterator[Fight]:
    """Yield every way to give each weapon one of those targets, and to halve one weapon between two."""
    held = [(index, weapon) for index, weapon in enumerate(me.profile.weapons) if weapon.melee]
    aims = [(weapon.extra_attacks, Aim(index, foe.id)) for index, weapon in held for foe in targets]
    extras = [*combinations(me, [aim for extra, aim in aims if extra]), ()]
    for main in (*[(aim,) for extra, aim in aims if not extra], ()):
        for boost in attacks.boost_choices(me, melee=True):
            yield from (Fight(me.id, main + extra, boost) for extra in extras if main or extra)
    for index, _ in held:
        half, odd = divmod(shareable(me, index, False), 2)
        for first, second in subsets(targets, 2) if half else ():
            yield Fight(me.id, (Aim(index, first.id, half + odd), Aim(index, second.id, half)))


def sensible_fights(position: Position, me: Model, foe: Model) -> Iterator[Fight]:
    """Yield the ways to strike at one target that hold no weapon back without a reason."""
    held = {
        Aim(index, foe.id): weapon
        for index, weapon in enumerate(me.profile.weapons)
        if weapon.melee and not weapon.used_up(me.spent.weapons)
    }
    extras = {aim: weapon.name for aim, weapon in held.items() if weapon.extra_attacks}
    mains = [aim for aim in held if aim not in extras]
    starts: list[tuple[Aim, ...]] = [(aim,) for aim in mains]
    if all(costly(held[aim]) or held[aim].name in extras.values() for aim in mains):
        starts.append(())
    for main in starts:
        spare = [aim for aim, name in extras.items() if not main or name != held[main[0]].name]
        for extra in sensible_combinations(me, spare, partial(attacks.harm_of, position, me.id)):
            for boost in attacks.boost_choices(me, melee=True) if main or extra else ():
                yield Fight(me.id, main + extra, boost)


def take_fight(state: RaidState, fight: Fight, cost: Cost) -> None:
    state.change_turn(stage=TurnStep.DONE)
    attacks.spend_boost(state, fight)
    make_noise(state, fight.model, cost.noise)
    attacks.declare(state, fight.model, fight.aims)

"""These rules declare melee attacks. Only the active model strikes."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...core.game import Refusal
from ..commands import Aim, Cost, Fight
from ..components import Spent, TurnStep
from ..events import Boosted
from ..model import Model
from ..position import Position
from ..state import RaidState
from . import attacks
from .sound import make_noise
from .targeting import combinations, refuse_stage, refuse_weapons, sensible_combinations


def can_boost(me: Model) -> bool:
    return me.profile.traits.once_per_game_melee_bonus > 0 and not me.spent.boost


def price_fight(position: Position, fight: Fight) -> Cost | Refusal:
    me = position.models[fight.model]
    if refusal := refuse_stage(position.turn_of(me.id), TurnStep.FIGHT) or refuse_weapons(
        me, fight.aims, True
    ):
        return refusal
    if sum(not me.profile.weapons[aim.weapon].extra_attacks for aim in fight.aims) > 1:
        return Refusal("It fights with one melee weapon, and any Extra Attacks weapons.")
    if not {aim.target for aim in fight.aims} <= {foe.id for foe in position.engaged(me.id)}:
        return Refusal("It is not engaged with that target.")
    if fight.boost and not can_boost(me):
        return Refusal("It has no melee bonus to spend.")
    return Cost(noise=position.rules.noise.fighting)


def fight_options(me: Model, targets: Sequence[Model]) -> Iterator[Fight]:
    """Yield every way to strike at some of those targets."""
    held = [(index, weapon) for index, weapon in enumerate(me.profile.weapons) if weapon.melee]
    aims = [(weapon.extra_attacks, Aim(index, foe.id)) for index, weapon in held for foe in targets]
    extras = [*combinations(me, [aim for extra, aim in aims if extra]), ()]
    for main in (*[(aim,) for extra, aim in aims if not extra], ()):
        for boost in (False, True)[: 1 + can_boost(me)]:
            yield from (Fight(me.id, main + extra, boost) for extra in extras if main or extra)


def sensible_fights(position: Position, me: Model, foe: Model) -> Iterator[Fight]:
    """Yield the ways to strike at one target that hold no weapon back without a reason."""
    held = {Aim(index, foe.id): weapon for index, weapon in enumerate(me.profile.weapons) if weapon.melee}
    extras = {aim: weapon.name for aim, weapon in held.items() if weapon.extra_attacks}
    mains = [aim for aim in held if aim not in extras]
    starts: list[tuple[Aim, ...]] = [(aim,) for aim in mains]
    if all(held[aim].hazardous or held[aim].name in extras.values() for aim in mains):
        starts.append(())
    for main in starts:
        spare = [aim for aim, name in extras.items() if not main or name != held[main[0]].name]
        for extra in sensible_combinations(me, spare, partial(attacks.harm_of, position, me.id)):
            for boost in (False, True)[: 1 + can_boost(me)] if main or extra else ():
                yield Fight(me.id, main + extra, boost)


def take_fight(state: RaidState, fight: Fight, cost: Cost) -> None:
    state.change_turn(stage=TurnStep.DONE, boosted=fight.boost)
    if fight.boost:
        state.change(fight.model, Spent, boost=True)
        state.emit(Boosted(fight.model))
    make_noise(state, fight.model, cost.noise)
    attacks.declare(state, fight.model, fight.aims)

"""Decides from public facts which offers of an interrupt a player is asked about, and answers the rest."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..board.geometry import Square, ahead, distance, in_fire_arc
from ..core.game import Command, Refusal
from ..mission import combat_rules, odds
from ..mission.commands import AnyAction, Fire, Pass, Unjam
from ..mission.game import MissionGame
from ..mission.setup import MOST_CP, WeaponKind
from ..mission.state import MissionState
from ..mission.systems import shooting
from ..mission.tasks import AskInterrupt
from ..mission.view import MissionView, Model
from .standing_order import Concern, Reason, StandingOrder


def prompts(view: MissionView, order: StandingOrder) -> bool:
    """Return whether the offer is put to the player. No secret is read, so silence reveals nothing."""
    offer = _offer(view)
    if order.breaking_in:
        return True
    if order.passing_turn or order.when == "never" or offer.subject == order.ignored:
        return False
    if offer.subject == order.target and shots(view):
        return False
    if order.when == "threat":
        return not order.declined.issuperset(concerns(view, order))
    witnesses, stealer = _witnesses(view), view.models.get(offer.subject or 0)
    if order.when == "always" or any(model.jammed for model in witnesses):
        return True
    if order.when == "jam" or stealer is None or stealer.square is None:
        return False
    return any(m.square and distance(m.square, stealer.square) <= order.within for m in witnesses)


def automatic(view: MissionView, order: StandingOrder, watched: bool) -> Command | None:
    """Return the answer to the offer, or None to ask. `view` is the squad's own.

    A player with no CP left is still asked while `watched` by another person, who would learn of it.
    """
    if view.cp == 0 and not watched:
        return Pass()
    if prompts(view, order):
        return None
    return paid_shot(view) if _offer(view).subject == order.target else Pass()


def answered(view: MissionView, order: StandingOrder, command: Command) -> StandingOrder:
    """Return the order as it stands once the player has answered the prompt with that command."""
    order = replace(order, breaking_in=False)
    if isinstance(command, Unjam):
        declined = frozenset(concern for concern in order.declined if concern.witness != command.model)
        return replace(order, declined=declined, cleared=order.cleared | {command.model})
    if isinstance(command, AnyAction):
        return replace(order, cleared=order.cleared - {command.model})
    return replace(order, declined=order.declined.union(concerns(view, order)))


def paid_shot(view: MissionView) -> Command:
    """Return the best shot that the CP in the squad's own view pay for, or else a pass."""
    return next((shot for shot in shots(view) if not isinstance(view.check(shot), Refusal)), Pass())


def shots(view: MissionView) -> list[Fire]:
    """Return the gun shots at the stealer. A shot ends overwatch, so those that end none come first."""
    weapons = view.setup.weapons

    def rank(shot: Fire) -> tuple[bool, float]:
        gun = weapons[shot.weapon]
        misses = shooting.sustained_misses(state, shot.model, gun, view.at[shot.target].id)
        chance = odds.kill_chance(gun.dice, combat_rules.kill_score(gun, misses))
        return view.models[shot.model].overwatch, -chance / combat_rules.fire_cost(costs, gun)

    state, costs = MissionGame.determinized(view).state, view.setup.rules.costs
    return sorted((s for s in _attacks(view, state) if weapons[s.weapon].kind is WeaponKind.GUN), key=rank)


def concerns(view: MissionView, order: StandingOrder) -> list[Concern]:
    """Return what makes this offer matter, the most pressing first."""
    witnesses, stealer = _witnesses(view), view.models.get(_offer(view).subject or 0)
    jams = [Concern(Reason.JAM, model.id) for model in witnesses if model.jammed]
    if view.setup.rules.costs.overwatch <= MOST_CP - view.cp_spent:
        jams += [Concern(Reason.CLEARED, model.id) for model in witnesses if model.id in order.cleared]
    if stealer is None or stealer.square is None or not stealer.ap:
        return jams
    state = MissionGame.determinized(view).state
    armed = list(dict.fromkeys(shot.model for shot in _attacks(view, state)))
    beside = view.board.edges(stealer.square)
    if stealer.ap >= view.setup.rules.costs.assault and not set(beside).isdisjoint(_prey(view)):
        able = [m.id for m in witnesses if m.id in armed or m.square in beside or _may_turn(view, m, stealer)]
        return [Concern(Reason.ASSAULT, model, stealer.id) for model in able] + jams
    if armed and _may_escape(view, state, stealer):
        return jams + [Concern(Reason.ESCAPE, model, stealer.id) for model in armed]
    return jams


def _offer(view: MissionView) -> AskInterrupt:
    assert isinstance(view.question, AskInterrupt)
    return view.question


def _witnesses(view: MissionView) -> list[Model]:
    seeing = _offer(view).witnesses
    return [model for model in view.troopers if model.id in seeing]


def _attacks(view: MissionView, state: MissionState) -> Iterator[Fire]:
    """Yield each shot or blast at the stealer that the highest CP roll would still pay for."""
    stealer = view.models.get(_offer(view).subject or 0)
    if stealer is None or stealer.square is None:
        return
    for model in _witnesses(view):
        for weapon in view.profile(model).weapons:
            price = shooting.price_fire(state, shot := Fire(model.id, stealer.square, weapon, cp=True))
            if not isinstance(price, Refusal) and price <= MOST_CP - view.cp_spent:
                yield shot


def _prey(view: MissionView) -> list[Square]:
    """Return the squares of all that a stealer might assault."""
    ducts = [duct.square for duct in view.ducts if duct.whole]
    probe = [view.probe.square] if view.probe and view.probe.square else []
    return [*(model.square for model in view.troopers if model.square), *ducts, *probe]


def _may_turn(view: MissionView, model: Model, stealer: Model) -> bool:
    """Return whether a turn would bring a free shot to bear on the stealer."""
    assert model.square and model.facing and stealer.square
    weapons = (view.setup.weapons[name] for name in view.profile(model).weapons)
    return not (model.jammed or in_fire_arc(model.square, model.facing, stealer.square)) and any(
        gun.kind is WeaponKind.GUN
        and not gun.heavy
        and combat_rules.in_range(gun, model.square, stealer.square)
        for gun in weapons
    )


def _may_escape(view: MissionView, state: MissionState, stealer: Model) -> bool:
    """Return whether its next step, ahead or towards the squad, may take it out of every line of fire."""
    assert stealer.square and stealer.facing
    here, board = stealer.square, view.board
    steps = board.walk(_prey(view))
    onward = [
        square
        for square in board.edges(here)
        if square not in view.at
        and square not in state.closed
        and (square == ahead(here, stealer.facing) or steps.get(square, 0) < steps.get(here, 0))
    ]

    def covered(square: Square) -> bool:
        return any(
            in_fire_arc(model.square, model.facing, square)
            and board.sight.clear(model.square, square, state.blockers(model.id) - {here})
            for model in view.troopers
            if model.square and model.facing
        )

    return not all(map(covered, onward))

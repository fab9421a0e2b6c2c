"""This system follows a stealer's action with reveals, then overwatch, then the offer of an interrupt."""

from ...core.game import Refusal
from ..commands import Pass
from ..components import GAME, CommandSpent, Initiative
from ..setup import MOST_CP, SQUAD
from ..state import MissionState
from ..tasks import AskFreeShot, AskInterrupt, FireOverwatch, OfferFreeShot, OfferInterrupt, React, SpotBlips
from . import payment, shooting


def react(state: MissionState, task: React) -> None:
    placed = state.positions.get(task.stealer)
    if placed and (witnesses := state.witnesses(placed.square)):
        state.schedule(FireOverwatch(task.stealer), OfferInterrupt(task.stealer, witnesses))
    state.schedule(SpotBlips())


def offer(state: MissionState, task: OfferInterrupt) -> None:
    # The offer rests on public facts alone, or its absence would tell the stealers that no CP are left.
    if state.singleton(CommandSpent).value < MOST_CP:
        state.schedule(AskInterrupt(SQUAD, task.stealer, task.witnesses))


def offer_free_shot(state: MissionState, _: OfferFreeShot) -> None:
    model = state.singleton(Initiative).free_shot
    if (
        model is not None
        and model in state.positions
        and any(
            payment.has_free_shot(state, model, fire.weapon)
            and not isinstance(shooting.price_fire(state, fire), Refusal)
            for fire in shooting.candidates(state, model)
        )
    ):
        state.schedule(AskFreeShot(SQUAD, model))
    else:
        _drop_free_shot(state)


def pass_free_shot(state: MissionState, _: AskFreeShot, __: Pass) -> None:
    _drop_free_shot(state)


def _drop_free_shot(state: MissionState) -> None:
    state.world.put(GAME, Initiative(state.singleton(Initiative).active))

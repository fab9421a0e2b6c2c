"""What follows a stealer's action: reveals, then overwatch, then the offer of an interrupt."""

from ...core.game import Refusal
from ..agenda import AskFreeShot, AskInterrupt, FireOverwatch, OfferFreeShot, OfferInterrupt, React, SpotBlips
from ..commands import Pass
from ..components import GAME, CommandSpent, Initiative
from ..setup import SQUAD
from ..table import Table
from . import payment, shooting

# The most that the command die can show.
_MOST_CP = 6


def react(table: Table, task: React) -> None:
    placed = table.placed(task.stealer)
    witnesses = tuple(
        [model for model in table.troopers() if table.sees(model, placed.square)] if placed else ()
    )
    if witnesses:
        table.schedule(FireOverwatch(task.stealer), OfferInterrupt(task.stealer, witnesses))
    table.schedule(SpotBlips())


def offer(table: Table, task: OfferInterrupt) -> None:
    # Asked on what is public alone, or the silence would tell the stealer side that no CP are left.
    if table.whole(CommandSpent).value < _MOST_CP:
        table.schedule(AskInterrupt(SQUAD, task.stealer, task.witnesses))


def offer_free_shot(table: Table, _: OfferFreeShot) -> None:
    model = table.whole(Initiative).free_shot
    if model is not None and any(
        payment.has_free_shot(table, model, fire.weapon)
        and not isinstance(shooting.price_fire(table, fire), Refusal)
        for fire in shooting.candidates(table, model)
    ):
        table.schedule(AskFreeShot(SQUAD, model))
    else:
        _forgo(table)


def pass_free_shot(table: Table, _: AskFreeShot, __: Pass) -> None:
    _forgo(table)


def _forgo(table: Table) -> None:
    table.world.put(GAME, Initiative(table.whole(Initiative).active))

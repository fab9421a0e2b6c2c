"""Gives the answers of a standing order in a raid."""

from ..core.game import Command
from ..raid import tasks
from ..raid.commands import Accept, Fight, Pass, Shoot
from ..raid.odds import Odds
from ..raid.view import RaidView
from .standing_order import StandingOrder


def incoming_odds(view: RaidView, question: tasks.AskShield) -> Odds:
    melee = view.models[question.attacker].profile.weapons[question.aims[0].weapon].melee
    aims = tuple(aim for aim in question.aims if aim.target == question.model)
    return view.odds((Fight if melee else Shoot)(question.attacker, aims))[question.model]


def standing_answer(view: RaidView, order: StandingOrder) -> Command | None:
    match question := view.question:
        case tasks.AskReroll() if order.obvious_answers and (
            question.target is not None or question.dice == (1,)
        ):
            return Accept()
        case tasks.AskSearch() if not order.raid_asks_all:
            return Accept()
        case tasks.AskShield() if not order.raid_asks_all and not incoming_odds(view, question).kill:
            return Pass()
        case tasks.AskReact() if question.model in order.holding_fire:
            return Pass()
    return None

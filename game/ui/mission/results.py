"""Words a mission's result for the squad, the stealers or a spectator."""

from textwrap import shorten

from ...core.game import Seat
from ...mission.components import Ending
from ...mission.setup import ENEMY, SQUAD
from ...mission.view import MissionView
from ..navigator import MenuPage
from ..play.objective_panel import RowState
from ..play.presenter import ResultSummary
from ..widgets import theme
from . import objectives

ENDINGS = {
    Ending.BURNT: "Every target has been destroyed.",
    Ending.NO_MEANS: "Nobody is left who can destroy the target.",
    Ending.KILLS: "The squad has reached its tally of kills.",
    Ending.BLOCKADE: "The squad has blockaded every entry.",
    Ending.PROBE_OUT: "The probe is out, and whole.",
    Ending.PROBE_DAMAGED: "The probe is out, but damaged.",
    Ending.PROBE_DESTROYED: "The probe has been destroyed.",
    Ending.ESCAPED: "Enough of the force has got out.",
    Ending.TOO_FEW: "Too few are left to make the escape.",
    Ending.HELD: "The ducts have held to the end.",
    Ending.DUCT_LOST: "A duct has been destroyed.",
    Ending.WIPED_OUT: "The squad has been wiped out.",
    Ending.TURN_LIMIT: "Time has run out for the squad.",
    Ending.COMPLETED: "The squad has done what it came for.",
    Ending.FAILED: "The squad has failed in its mission.",
}
STEALER_ENDINGS = ENDINGS | {
    Ending.BURNT: "They have destroyed all that you were guarding.",
    Ending.NO_MEANS: "They have nothing left to burn the nest with.",
    Ending.KILLS: "Too many of the brood are dead.",
    Ending.BLOCKADE: "They hold every entry, and the brood is shut out.",
    Ending.PROBE_OUT: "They got the probe out, and you never scratched it.",
    Ending.PROBE_DAMAGED: "You damaged the probe, but they got it out.",
    Ending.PROBE_DESTROYED: "The probe is scrap, and what it knew is lost.",
    Ending.ESCAPED: "Too many of them got away.",
    Ending.TOO_FEW: "Too few of them are left to make the escape.",
    Ending.HELD: "Their relief has come, and every duct is whole.",
    Ending.WIPED_OUT: "None of them is left. The ship is yours.",
}
_VERDICTS = {RowState.MET: "Done", RowState.FAILED: "Failed"}


def _table(view: MissionView, seat: Seat | None) -> list[tuple[str, str]]:
    strength = sum(len(force.recruits) for force in view.setup.forces) + view.progress.joined
    alive, kills = len(view.troopers) + view.progress.escaped, str(view.progress.kills)
    _, goal, progress = objectives.headline(view)
    aims = [
        (shorten(row.text, 44, placeholder="…"), _VERDICTS.get(row.state, "Not done"))
        for row in objectives.listed(view).rows
    ]
    rows = [*(aims or [(goal, progress.capitalize())]), ("Turns", str(view.turn))]
    if view.setup.layout.classic:
        rows.append(("Counts", "Classic"))
    if seat == ENEMY:
        slain = f"{strength - alive} of {strength}"
        return [("The hunt", ""), *rows, ("Prey slain", slain), ("Stealers lost", kills)]
    return [("The mission", ""), *rows, ("Stealers killed", kills), ("Survivors", f"{alive} of {strength}")]


def summary(view: MissionView, seat: Seat | None) -> ResultSummary:
    assert view.outcome
    layout = view.setup.layout
    stories = {SQUAD: layout.victory_text, ENEMY: layout.defeat_text, None: ""}
    if seat == ENEMY:
        stories |= {SQUAD: layout.stealer_defeat_text, ENEMY: layout.stealer_victory_text}
    return _verdict(view, seat)._replace(story=stories[view.outcome.winner])


def _verdict(view: MissionView, seat: Seat | None) -> ResultSummary:
    assert view.outcome
    winner, table = view.outcome.winner, _table(view, seat)
    text = (STEALER_ENDINGS if seat == ENEMY else ENDINGS)[view.outcome.ending]
    if winner is None:
        return ResultSummary("Draw", theme.AMBER, text, table, "notice")
    if seat is None:
        title, colour = ("The squad wins", theme.CYAN) if winner == SQUAD else ("The stealers win", theme.RED)
        return ResultSummary(title, colour, text, table, "victory")
    if seat == winner:
        return ResultSummary(
            "Victory", theme.GREEN, text, table, "victory", ("Next mission", MenuPage.MISSIONS)
        )
    return ResultSummary("Defeat", theme.RED, text, table, "defeat")

"""Raids, as sessions and simulations see them."""

from ...board.layout import Layout
from ...content.raids import raid_setup
from ...raid.commands import AnyCommand
from ...raid.components import AnyComponent, Fate, Result
from ...raid.events import AnyEvent
from ...raid.game import RaidGame
from ...raid.setup import Setup
from ...raid.view import RaidView
from .base import Ruleset


def extractions(view: RaidView) -> list[tuple[Result, str]]:
    """Each character that has got out so far, with what to call it."""
    return [
        (result, view.setup.profiles[result.profile].name + (" (prisoner)" if result.prisoner else ""))
        for result in view.results
        if result.fate is Fate.EXTRACTED
    ]


def _moved(setup: Setup, layout: Layout) -> Setup:
    return raid_setup(
        layout, [(each.name, setup.profiles[each.profile]) for each in setup.entrants], setup.gm
    )


def _forces(view: RaidView) -> str:
    return ", ".join(entrant.name for entrant in view.setup.entrants)


def _tally(view: RaidView) -> dict[str, int]:
    assert view.outcome
    results = view.outcome.results
    fates = [result.fate for result in results]
    return {
        "raiders": len(results),
        "extracted": fates.count(Fate.EXTRACTED),
        "deaths": fates.count(Fate.DEAD),
        "lost": fates.count(Fate.LOST),
        "archeotech": sum(result.archeotech for result in results),
        "rounds": view.outcome.rounds,
    }


def _result(view: RaidView) -> str:
    tally = _tally(view)
    if not tally["extracted"]:
        return "Nobody got out"
    return f"{tally['extracted']} out with {tally['archeotech']} archeotech"


RULESET = Ruleset(
    game=RaidGame,
    setup=Setup,
    commands=AnyCommand,
    events=AnyEvent,
    components=AnyComponent,
    moved=_moved,
    forces=lambda view, _: _forces(view),
    result=lambda view, _: _result(view),
    tally=_tally,
)

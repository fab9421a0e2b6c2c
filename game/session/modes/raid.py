"""Describes raids to sessions and simulations."""

from collections.abc import Sequence

from ...board.layout import Layout
from ...content.raids import raid_setup
from ...core.game import Event
from ...raid.commands import AnyCommand, Gait
from ...raid.components import AnyComponent, Fate
from ...raid.events import AnyEvent, Attacked, Declared, Killed, SoundChanged
from ...raid.game import RaidGame
from ...raid.setup import Setup
from ...raid.view import RaidView
from ..raid_answers import standing_answer
from .base import Ruleset


def _moved(setup: Setup, layout: Layout) -> Setup:
    return raid_setup(
        layout,
        [(each.name, setup.profiles[each.profile]) for each in setup.entrants],
        setup.gm,
        setup.gm_count,
        [[setup.profiles[kind] for kind in army] for army in setup.armies],
    )


def _forces(view: RaidView) -> str:
    return ", ".join(entrant.name for entrant in view.setup.entrants)


def _results(view: RaidView) -> dict[str, int]:
    assert view.outcome
    results = view.outcome.results
    fates = [result.fate for result in results]
    return {
        "raiders": len(results),
        "extracted": fates.count(Fate.EXTRACTED),
        "extracted_with_loot": sum(result.archeotech > 0 for result in results),
        "deaths": fates.count(Fate.DEAD),
        "lost": fates.count(Fate.LOST),
        "archeotech": sum(result.archeotech for result in results),
        "rounds": view.outcome.rounds,
    }


def _acts(view: RaidView, steps: Sequence[Sequence[Event]]) -> dict[str, int]:
    """Count what the raiders did. All the weapons that one model uses in one step make one attack."""
    raiders = {model.id for model in view.characters}
    attacks, rival_attacks, sneaks = set(), set(), 0
    killers: dict[int, int | None] = {}
    for step, events in enumerate(steps):
        for event in events:
            if isinstance(event, Attacked) and event.model in raiders:
                attacks.add(attack := (step, event.model, event.melee))
                if event.target in raiders:
                    rival_attacks.add(attack)
            elif isinstance(event, Killed):
                killers[event.model] = event.killer
            elif isinstance(event, SoundChanged) and event.level < event.before:
                sneaks += Declared(event.model, Gait.SNEAK, False) in events
    dead = [model.id for model in view.characters if model.gone and model.gone.fate is Fate.DEAD]
    return {
        "attacks": len(attacks),
        "rival_attacks": len(rival_attacks),
        "rival_kills": sum(killers.get(model) in raiders - {model} for model in dead),
        "sneaks": sneaks,
    }


def _result(view: RaidView) -> str:
    tally = _results(view)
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
    tally=lambda view, steps: _results(view) | _acts(view, steps),
    standing_answer=lambda view, order, _: standing_answer(view, order),
)

"""Describes missions to sessions and simulations."""

from ...board.layout import Layout
from ...content.squad_fit import checked_squads
from ...content.squads import fixed_squad, mission_data, mission_setup, parse_squad
from ...core.errors import InputError
from ...core.game import Seat
from ...mission.commands import AnyCommand
from ...mission.components import AnyComponent
from ...mission.events import AnyEvent
from ...mission.game import MissionGame
from ...mission.setup import ENEMY, SQUAD, Setup
from ...mission.systems.victory import has_stalled
from ...mission.view import MissionView
from ..mission_answers import standing_answer
from .base import Ruleset

_RESULTS = {
    "squad_wins": "Squad won",
    "enemy_wins": "Squad lost",
    "draws": "Draw",
    "unfinished": "Out of turns",
}
_STEALER_RESULTS = {SQUAD: "Stealers lost", ENEMY: "Stealers won", None: "Draw"}


def _moved(setup: Setup, layout: Layout) -> Setup:
    if fixed_squad(layout) or fixed_squad(setup.layout):
        return mission_setup(layout, checked_squads(layout, ()))
    squads = []
    for force in setup.forces:
        if force.species not in mission_data().species:
            raise InputError("This squad's pack is gone or switched off. Open the map from the menu.")
        slots = [slot for slot in mission_data().species[force.species].slots for _ in range(slot.count)]
        members = zip(slots, force.recruits, strict=False)
        choices = [recruit.profile for slot, recruit in members if len(slot.options) > 1]
        squads.append(parse_squad(f"{force.species}:{','.join(choices)}"))
    return mission_setup(
        layout, checked_squads(layout, squads if len(squads) == len(layout.deployments) else squads[:1])
    )


def _forces(view: MissionView, people: tuple[Seat, ...]) -> str:
    species = dict.fromkeys(force.species for force in view.setup.forces)
    known = mission_data().species
    squads = " and ".join(known[each].name if each in known else each for each in species)
    return f"Stealers against {squads}" if people == (ENEMY,) else squads


def _verdict(view: MissionView) -> str:
    assert view.outcome
    if has_stalled(view.setup.layout, view.outcome):
        return "unfinished"
    return {SQUAD: "squad_wins", ENEMY: "enemy_wins", None: "draws"}[view.outcome.winner]


def _result(view: MissionView, people: tuple[Seat, ...]) -> str:
    assert view.outcome
    return _STEALER_RESULTS[view.outcome.winner] if people == (ENEMY,) else _RESULTS[_verdict(view)]


def _tally(view: MissionView) -> dict[str, int]:
    return {**dict.fromkeys(_RESULTS, 0), _verdict(view): 1, "turns": view.turn}


RULESET = Ruleset(
    game=MissionGame,
    setup=Setup,
    commands=AnyCommand,
    events=AnyEvent,
    components=AnyComponent,
    moved=_moved,
    forces=_forces,
    result=_result,
    tally=lambda view, _: _tally(view),
    standing_answer=standing_answer,
)

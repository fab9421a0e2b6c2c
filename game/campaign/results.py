"""Applies a finished mission to a run."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ..content.campaigns.flags import final_flags, flags_after
from ..content.campaigns.library import recruits_for
from ..content.packs.active import mission_data_in_force
from ..core.game import Event
from ..mission.components import Trooper
from ..mission.goals import GoalState
from ..mission.profiles import recruit_of
from ..mission.setup import SQUAD, Setup
from ..mission.systems.victory import has_stalled
from ..mission.view import MissionView
from . import route, squad, traits
from .casualties import Fate, fates
from .state import Debrief, Result, Run, require


def _result(run: Run, view: MissionView) -> Result:
    """A draw counts as a loss. The enemy's side earns a bonus for each optional objective missed."""
    if view.outcome is None:
        return Result(run.step, run.mission, won=False, turns=view.turn, given_up=True)
    optional = [(goal.name, state is GoalState.MET) for goal, state in view.known_goals if goal.optional]
    return Result(
        step=run.step,
        mission=run.mission,
        won=view.outcome.winner == run.seat,
        turns=view.turn,
        bonuses=tuple(name for name, met in optional if met == (run.seat == SQUAD)),
        stalled=has_stalled(view.setup.layout, view.outcome),
    )


def _returned(run: Run, going: Sequence[Fate], result: Result) -> Run:
    """Enter each soldier's fate. After a loss the survivors fall back, and leave their gear behind."""
    for soldier, fate in zip(run.going, going, strict=True):
        left = Counter(soldier.gear) - Counter(fate.abilities_used)
        gear = tuple(left.elements()) if result.won and not fate.death else ()
        # Otherwise giving up at once would be a safe way to earn traits.
        missions = soldier.missions + (not result.given_up)
        record = replace(soldier, missions=missions, kills=soldier.kills + fate.kills, gear=gear)
        run = run.with_soldier(
            replace(record, death=fate.death, offered=()) if fate.death else traits.with_offer(run, record)
        )
    dead = sorted((it for it in run.soldiers if it.death), key=lambda it: it.death.turn if it.death else 0)
    return replace(
        run, soldiers=tuple(it for it in run.soldiers if not it.death), fallen=(*run.fallen, *dead)
    )


def _with_newcomers(run: Run, setup: Setup, fate_of: dict[Trooper, Fate]) -> Run:
    """Enlist the allies who lived, and the mission's reward. One of another species' models becomes plain."""
    foreign = run.data.foreign_to(run.species)
    for trooper, fate in fate_of.items():
        if trooper.recruit >= len(setup.forces[trooper.squad].recruits) and not fate.death:
            ally = recruit_of(setup, trooper)
            name = "" if ally.name == setup.profiles[ally.profile].name else ally.name
            model = run.faction.plain_model if ally.profile in foreign else ally.profile
            run = squad.enlist(run, model, name, fate.kills)
    with mission_data_in_force(run.data):
        rewards = recruits_for(run.chosen, run.species)
    for model in rewards:
        run = squad.enlist(run, model) if model in run.data.profiles else run
    return run


def _new_ids(before: Run, after: Run) -> tuple[int, ...]:
    return tuple(soldier.id for soldier in after.soldiers[len(before.soldiers) :])


def _gear(run: Run) -> Counter[str]:
    return Counter(gear for soldier in run.soldiers for gear in soldier.gear)


def _roster_after(run: Run, debrief: Debrief, setup: Setup, events: Sequence[Event]) -> tuple[Run, Debrief]:
    fate_of, won = fates(setup, events), debrief.result.won
    going = [fate_of[Trooper(0, number)] for number in range(len(run.squad))]
    back = _returned(run, going, debrief.result)
    joined = _with_newcomers(back, setup, fate_of) if won else back
    filled = squad.recruited(joined)
    return filled, replace(
        debrief,
        kills={number: fate.kills for number, fate in zip(run.squad, going, strict=True)},
        fallen=tuple(soldier.id for soldier in back.fallen[len(run.fallen) :]),
        joined=_new_ids(back, joined),
        recruited=_new_ids(joined, filled),
        promoted=tuple(it.id for it in back.soldiers if it.offered and not run.soldier(it.id).offered),
        gear_lost=tuple((_gear(run) - _gear(back)).elements()),
    )


def after_mission(run: Run, view: MissionView, events: Sequence[Event]) -> Run:
    """Return the run, with a debrief, after all those events. If `view` has no outcome, it was given up."""
    require("" if run.launched else "No mission is under way.")
    mission, result = run.chosen, _result(run, view)
    flags = flags_after(mission, run.layout, run.flags, result.won, final_flags(view))
    debrief = Debrief(
        result,
        salvage=mission.salvage + mission.bonus * len(result.bonuses) if result.won else 0,
        ground_lost=0 if result.won else 1,
        flags={
            name: flags.get(name, 0) for name in flags | run.flags if flags.get(name) != run.flags.get(name)
        },
    )
    after = run
    if run.has_roster:
        after, debrief = _roster_after(run, debrief, view.setup, events)
    after = replace(
        after,
        ground=run.ground - debrief.ground_lost,
        salvage=run.salvage + debrief.salvage,
        flags=flags,
        mission="",
        launched=False,
        retries=0,
        results=(*run.results, result),
        debrief=debrief,
        before=None if run.ironman else run,
    )
    if after.ground <= 0 or (mission.vital and not result.won):
        return route.ended(squad.refilled(after))
    return route.arrive(replace(squad.refilled(after), step=run.step + 1))

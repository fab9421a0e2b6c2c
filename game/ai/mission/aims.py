"""Each objective primitive says here what it means to both sides' players: where, what and how soon."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from ...board.geometry import Square
from ...board.layout import Layout
from ...board.scenario import AnyGoal, Carry, Destroy, Hold, Kill, Reach, Squares, Survive, Use
from ...core.cached import cached_property
from ...mission.components import Probe
from ...mission.goals import GoalState, ObjectiveStatus, needed
from ...mission.view import MissionView, Model
from .distance_maps import UNREACHABLE, Field

# A squad that is left alone for this long goes looking for its kills.
_HUNT_TURN = 20


class Situation(Protocol):
    """Aims are worked out from this much of an `IndexedView`."""

    view: MissionView
    layout: Layout
    probe: Probe | None

    @property
    def swarm(self) -> list[Model]: ...

    @property
    def entries(self) -> tuple[Square, ...]: ...

    def field(self, goals: Iterable[Square]) -> Field: ...

    def square_of(self, model: Model) -> Square: ...


class Aim(Struct, frozen=True):
    """An aim is what is left to do for one objective."""

    goal: AnyGoal | None = None
    # The squad must get this many models to these squares and, with `leave`, off the board by them.
    squares: Squares = ()
    models: int = 1
    leave: bool = False
    # It must go here first, for the loose probe or the enemies that it hunts.
    stopover: Squares = ()
    # The squares are targets to destroy, or are for the probe's carrier to reach.
    burns: bool = False
    carries: bool = False
    # The objective fails if the stealers destroy the duct or the probe on one of these squares.
    fixtures: Squares = ()
    # A turn counts only with a squad model on these squares, and no enemy.
    ground: Squares = ()
    # The objective is met when this many turns have ended, this one included.
    turns_left: int = 0
    # Any death counts, or only that of the stealers with these ids.
    counts_kills: bool = False
    quarry: frozenset[int] = frozenset()
    # Guarding every entry will do instead.
    blockade: bool = False
    # The squad cannot wait for the enemy to come to it.
    hunts: bool = False

    @property
    def optional(self) -> bool:
        return self.goal is not None and self.goal.optional

    @property
    def destination(self) -> Squares:
        """Return where the squad must go next, or nothing if it has only to fight."""
        return self.stopover or self.squares


NO_AIM = Aim()


def _status(indexed: Situation, goal: AnyGoal) -> ObjectiveStatus:
    return next(status for status in indexed.view.objectives if status.goal.name == goal.name)


def _turns_left(indexed: Situation, goal: Hold | Survive) -> int:
    view = indexed.view
    return max(1, goal.turns - (view.turns_held(goal) if (goal, GoalState.ACTIVE) in view.known_goals else 0))


def _aim(indexed: Situation, goal: AnyGoal) -> Aim:
    match goal:
        case Reach():
            return Aim(goal, goal.squares, needed(indexed.view.setup, goal), goal.leave)
        case Destroy():
            return Aim(goal, _chosen_targets(indexed, goal), burns=True)
        case Hold():
            return Aim(
                goal,
                goal.squares,
                fixtures=goal.ducts,
                ground=goal.squares,
                turns_left=_turns_left(indexed, goal),
            )
        case Kill():
            return _kill_aim(indexed, goal)
        case Carry():
            loose = (indexed.probe.square,) if indexed.probe and indexed.probe.square else ()
            return Aim(goal, goal.squares, leave=goal.leave, stopover=loose, carries=True, fixtures=loose)
        case Use():
            return Aim(goal, tuple(at for at in goal.squares if at not in indexed.view.used_consoles))
        case Survive():
            return Aim(goal, turns_left=_turns_left(indexed, goal))


def _chosen_targets(indexed: Situation, goal: Destroy) -> Squares:
    """Return the standing targets. Where some will do, these are the nearest to the squad's start."""
    standing = tuple(at for at in goal.targets if at not in indexed.view.progress.burnt)
    if not goal.count:
        return standing
    steps = indexed.field([start.reserve for start in indexed.layout.deployments])
    left = max(0, goal.count - len(goal.targets) + len(standing))
    return tuple(sorted(standing, key=lambda at: steps.get(at, UNREACHABLE))[:left])


def _kill_aim(indexed: Situation, goal: Kill) -> Aim:
    view, limit = indexed.view, indexed.layout.turn_limit
    quarry = [m for m in indexed.swarm if m.id in _status(indexed, goal).key_models] if goal.subject else []
    no_more_come = not goal.blockade and not (view.blip_rate and indexed.entries)
    hunts = bool(quarry) or no_more_come or view.turn > (min(_HUNT_TURN, limit // 2) if limit else _HUNT_TURN)
    return Aim(
        goal,
        stopover=tuple(map(indexed.square_of, quarry or indexed.swarm)) if hunts else (),
        counts_kills=not goal.subject,
        quarry=frozenset(model.id for model in quarry),
        blockade=goal.blockade,
        hunts=hunts,
    )


def _rests_on_models(aim: Aim) -> bool:
    """Return whether a move, a shot or a death could change the aim, or what follows from it."""
    if isinstance(aim.goal, Kill):
        return aim.hunts or bool(aim.goal.subject) or not aim.blockade
    return bool(aim.ground) or (aim.burns and aim.optional)


def _basis(view: MissionView) -> object:
    """Return all that aims depend on, apart from the models."""
    return view.scenery, view.turn, view.objective_log, view.progress.burnt, view.used_consoles


class Aims:
    """These are the aims of the objectives that have been announced, and are neither met nor failed."""

    def __init__(self, indexed: Situation) -> None:
        self._view = indexed.view
        self.current: list[Aim] = []
        waiting = []
        for goal, state in indexed.view.known_goals:
            if state is GoalState.ACTIVE:
                self.current.append(_aim(indexed, goal))
            elif state is GoalState.WAITING:
                waiting.append(_aim(indexed, goal))
        self.unmet = self.current + waiting
        self._required = [aim for aim in self.current if not aim.optional]
        self.counts_kills = False
        self.ground: Squares = ()
        for aim in self._required:
            self.counts_kills |= aim.counts_kills
            self.ground += aim.ground
        self._basis = None if any(map(_rests_on_models, self.unmet)) else _basis(indexed.view)

    def hold(self, view: MissionView) -> bool:
        """Return whether these are sure to be the aims in a later view too."""
        return self._basis == _basis(view)

    @cached_property
    def quarry(self) -> frozenset[int]:
        return frozenset(
            [model for aim in self.unmet if aim.quarry and not aim.optional for model in aim.quarry]
        )

    @cached_property
    def main(self) -> Aim:
        """Return the required aim to work on: what needs a walk first, and leaving the board last."""
        return min(
            self._required,
            key=lambda aim: (
                aim.leave,
                not aim.carries and aim.leave,
                bool(aim.turns_left),
                not aim.destination,
            ),
            default=NO_AIM,
        )

    @cached_property
    def clock_runs(self) -> bool:
        """Return whether the squad has only to last, as it is where its aim needs it."""
        aim, at = self.main, self._view.at
        there = [at[square].trooper is not None for square in aim.ground if square in at]
        return bool(aim.turns_left) and (not aim.ground or (any(there) and all(there)))

    @property
    def may_return(self) -> bool:
        """Return whether the squad may yet need a way that it has no use for now."""
        layout = self._view.setup.layout
        return (
            len(self.unmet) > 1
            or isinstance(self.main.goal, Kill)
            or bool(layout.triggers or layout.consoles)
        )

    @cached_property
    def targets_by_section(self) -> dict[int, Square]:
        return {self._view.board.section_of[target]: target for target in self.targets}

    @cached_property
    def targets(self) -> Squares:
        """Return the targets to keep shots for. Optional ones count only if there are shots to spare."""
        view = self._view
        found = [at for aim in self.unmet if aim.burns and not aim.optional for at in aim.squares]
        for aim in self.current:
            if aim.burns and aim.optional:
                means = sum(model.burns for model in view.troopers)
                if len({*found, *aim.squares}) <= means:
                    found += aim.squares
        return tuple(found)

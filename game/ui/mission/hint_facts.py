"""The facts by which a hint is explained: who can reach whom, and how far there is to go."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ...board.geometry import Square
from ...board.scenario import Carry, Destroy, Hold, Reach, Use
from ...board.search import breadth_first
from ...core.game import Command
from ...core.triggers import TriggerFired
from ...mission import commands as cmd
from ...mission.kinds import possible_kinds
from ...mission.view import MissionView, Model, Role
from ..text.phrases import counted
from . import objectives
from .overlays import reach_of
from .planner import scratch_game

_PLACES = {
    Destroy: "the target",
    Hold: "the ground to hold",
    Reach: "the objective",
    Carry: "the objective",
    Use: "the console",
}


def enemies_text(enemies: Sequence[Model]) -> str:
    """Count the stealers and the blips, as in "1 stealer and 2 blips"."""
    counts = ((sum(each.role is role for each in enemies), role) for role in (Role.STEALER, Role.BLIP))
    return " and ".join(counted(count, role) for count, role in counts if count)


def place_of(model: Model) -> Square | None:
    return model.square or model.entry


class HintFacts:
    """A hint's last command may roll or reveal, so of its results only the sure ones are read."""

    def __init__(self, view: MissionView, commands: Sequence[Command]) -> None:
        self.before, self.commands, self.last = view, commands, commands[-1]
        # This game, and the view `ready`, stand just before the last command.
        self.game = scratch_game(view)
        for command in commands[:-1]:
            self.game.apply(command)
        self.ready = self.game.view(view.seat)
        self.swarm = [*view.stealers, *view.blips]

    @cached_property
    def after(self) -> MissionView:
        """Return the position after the hint. Only its squad, its doors and its flames are sure."""
        game = scratch_game(self.ready)
        # A hint must not give away what a trigger has in store.
        fired = any(isinstance(event, TriggerFired) for event in game.apply(self.last))
        return self.ready if fired else game.view(self.before.seat)

    def end_of(self, model: Model) -> Square | None:
        """Return where the model's moves end."""
        squares = [each.to for each in self.commands if isinstance(each, cmd.Step | cmd.Jump)]
        return squares[-1] if squares else place_of(model)

    def reaching(self, view: MissionView, squares: Iterable[Square | None]) -> list[Model]:
        """List the enemies that could move or attack there in one turn, past the view's squad and doors."""
        wanted = set(squares)
        return [enemy for enemy in self.swarm if not wanted.isdisjoint(self._reach(view, enemy))]

    def prey(self, view: MissionView, enemy: Model) -> Model | None:
        """Return a squad model that the enemy could reach in one turn, and a key model if there is one."""
        reach = self._reach(view, enemy)
        return next((each for each in (*view.key_models, *view.troopers) if each.square in reach), None)

    def steps_from(self, squares: Iterable[Square]) -> dict[Square, int]:
        board = self.before.board
        return breadth_first(squares, lambda at: (to for to, _ in board.steps(at)))

    def nearest_trooper(self, square: Square) -> tuple[Model, int] | None:
        """Return the nearest squad model, and the steps to it."""
        troopers = {each.square: each for each in self.before.troopers}
        steps = self.steps_from([square])
        return next(((troopers[at], count) for at, count in steps.items() if at in troopers), None)

    def destinations(self) -> list[tuple[str, Sequence[Square]]]:
        """List the places where the squad has something to do, each with its name."""
        view = self.before
        found: list[tuple[str, Sequence[Square]]] = []
        if view.probe and view.probe.square:
            found.append(("the probe", [view.probe.square]))
        for status in objectives.active(view):
            found.append((_PLACES.get(type(status.goal), "the objective"), status.squares))
        return [*found, ("a console", [console.square for console in view.working_consoles])]

    def _reach(self, view: MissionView, enemy: Model) -> set[Square]:
        gaits = view.setup.rules.gaits
        return {
            square
            for kind in possible_kinds(self.before, enemy)
            for square in reach_of(view, gaits[kind.gait], [enemy], () if kind.fireproof else view.flames)
        }

"""A plan is one model's commands for a turn, followed for as long as nothing unforeseen happens."""

from collections import deque
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import Facing, Square
from ...core.world import Entities
from ...mission.commands import AnyAction, Step, Turn, UseDoor
from ...mission.components import GAME, Actions, Placed
from ...mission.view import MissionView, Model
from .reach import Stop

# These are actions that a model takes without moving, each with its price.
PricedActions = tuple[tuple[AnyAction, int], ...]


class Option(Struct, frozen=True, gc=False):
    """A behaviour proposes to go to `stop` and take the actions there. With `more`, it then plans again."""

    value: float
    stop: Stop
    actions: PricedActions = ()
    more: bool = False
    # The rest of the squad must leave it this many CP for an interrupt.
    keeps: int = 0


def _scene(view: MissionView) -> object:
    """Return what a trigger or an objective may change without touching a model or a door."""
    return view.turn, view.flames, view.trigger_log.fired, view.known_goals


class Plan:
    """`on_the_way` gives the free shot, if any, to take at a stop that the model only passes."""

    def __init__(
        self,
        view: MissionView,
        model: Model,
        option: Option,
        on_the_way: Callable[[Stop], AnyAction | None] | None = None,
    ) -> None:
        self.model = model.id
        # A final plan leaves the model nothing more to do once it has run out.
        self.final = not option.more
        self._in_cp = view.done(model)
        self._points = model.ap - view.cp_spent
        # These entities may change, and are blanked out. The one that was active loses its AP.
        self._blanks: Entities = {GAME: (), model.id: (), view.active or GAME: ()}
        self._view, self._rest, self._scene = view, view.entities | self._blanks, _scene(view)
        self._commands: deque[tuple[AnyAction, Square | None, Facing | None, int]] = deque()
        self._queue_commands(model, option, on_the_way)

    def __bool__(self) -> bool:
        return bool(self._commands)

    def holds(self, view: MissionView) -> bool:
        """Return whether all but the model itself is as it was."""
        return _scene(view) == self._scene and view.entities | self._blanks == self._rest

    def advance(self, view: MissionView) -> AnyAction | None:
        """Return the next command, or None if the plan has run out or no longer fits the game."""
        if not self._commands or not (view is self._view or self.holds(view)):
            return None
        if not (actions := view.find(self.model, Actions)):
            return None
        action, square, facing, spent = self._commands[0]
        placed = view.find(self.model, Placed)
        pose = (placed.square, placed.facing) if placed else (None, None)
        if pose != (square, facing) or actions.ap - view.cp_spent != self._points - spent:
            return None
        self._commands.popleft()
        return replace(action, cp=True) if self._in_cp else action

    def _queue_commands(
        self, model: Model, option: Option, on_the_way: Callable[[Stop], AnyAction | None] | None
    ) -> None:
        square, facing, spent = model.square, model.facing, 0
        for stop in option.stop.trail():
            if stop.opens:
                # What lies behind the door is a new situation.
                self._commands.append((UseDoor(model.id, stop.square), square, facing, spent))
                self.final = False
                return
            if stop.square != square:
                self._commands.append((Step(model.id, stop.square), square, facing, spent))
            elif stop.facing and stop.facing is not facing:
                self._commands.append((Turn(model.id, stop.facing), square, facing, spent))
            paid, square, facing, spent = stop.spent > spent, stop.square, stop.facing, stop.spent
            fired = stop is option.stop and option.actions and option.actions[0][1] == 0
            if paid and on_the_way and not fired and (shot := on_the_way(stop)):
                self._commands.append((shot, square, facing, spent))
        for action, price in option.actions:
            self._commands.append((action, square, facing, spent))
            spent += price

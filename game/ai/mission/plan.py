"""One model's commands for a turn, followed for as long as nothing unforeseen happens."""

from collections import deque
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import Facing, Square
from ...core.world import Entities
from ...mission.commands import AnyAction, Step, Turn, UseDoor
from ...mission.components import GAME
from ...mission.view import MissionView, Model
from .reach import Stop

# Actions on the spot, each with its price.
Deeds = tuple[tuple[AnyAction, int], ...]


class Option(Struct, frozen=True, gc=False):
    """What a behaviour proposes: go to `stop`, then do the deeds. `more`: think again afterwards."""

    value: float
    stop: Stop
    deeds: Deeds = ()
    more: bool = False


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
        # Whether the model has nothing more to think about once the plan has run out.
        self.final = not option.more
        self._in_cp = view.done(model)
        self._points = model.ap - view.cp_spent
        # The model that was active loses its AP to the first command.
        self._changing = (GAME, model.id, view.active or GAME)
        self._rest, self._turn = self._others(view), view.turn
        self._legs: deque[tuple[AnyAction, Square | None, Facing | None, int]] = deque()
        self._lay(model, option, on_the_way)

    def __bool__(self) -> bool:
        return bool(self._legs)

    def holds(self, view: MissionView) -> bool:
        """Whether all but the model itself is as it was."""
        return view.turn == self._turn and self._others(view) == self._rest

    def advance(self, view: MissionView) -> AnyAction | None:
        """The next command; None if the plan has run out or the game has left it behind."""
        if not self._legs or not self.holds(view) or (model := view.model(self.model)) is None:
            return None
        action, square, facing, spent = self._legs[0]
        if (model.square, model.facing, model.ap - view.cp_spent) != (square, facing, self._points - spent):
            return None
        self._legs.popleft()
        return replace(action, cp=True) if self._in_cp else action

    def _others(self, view: MissionView) -> Entities:
        rest = view.entities.copy()
        for entity in self._changing:
            rest.pop(entity, None)
        return rest

    def _lay(
        self, model: Model, option: Option, on_the_way: Callable[[Stop], AnyAction | None] | None
    ) -> None:
        square, facing, spent = model.square, model.facing, 0
        for stop in option.stop.trail():
            if stop.opens:
                # What lies behind the door is a new situation.
                self._legs.append((UseDoor(model.id, stop.square), square, facing, spent))
                self.final = False
                return
            if stop.square != square:
                self._legs.append((Step(model.id, stop.square), square, facing, spent))
            elif stop.facing and stop.facing is not facing:
                self._legs.append((Turn(model.id, stop.facing), square, facing, spent))
            paid, square, facing, spent = stop.spent > spent, stop.square, stop.facing, stop.spent
            fired = stop is option.stop and option.deeds and option.deeds[0][1] == 0
            if paid and on_the_way and not fired and (shot := on_the_way(stop)):
                self._legs.append((shot, square, facing, spent))
        for action, price in option.deeds:
            self._legs.append((action, square, facing, spent))
            spent += price

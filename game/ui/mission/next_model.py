"""Selects the next model once the selected one has nothing left to do."""

from collections.abc import Callable

from ...board.geometry import Square
from ...mission import commands as cmd
from ...mission.events import CommandPaid
from ...mission.tasks import Ask
from ...mission.view import MissionView, Model
from ...session.messages import AnySeenCommand
from ..play.flow import GameFlow
from .hints import actor
from .holding import enemies_in_sight
from .selection import Selection


class NextModel:
    def __init__(
        self, flow: GameFlow[MissionView], selection: Selection, select: Callable[[int], None]
    ) -> None:
        self._flow, self._selection, self._select = flow, selection, select
        # This counts the changes, so that a burst of presses cannot run on from one model to the next.
        self.changes = 0
        self._acted: int | None = None
        # A player may well repeat an attack once too often, so the pointer must first leave this place.
        self._repeatable_at: tuple[Square | None] | None = None

    def on_move(self, move: AnySeenCommand) -> None:
        command = move.command
        if command == cmd.EndPhase():
            self.cancel()
        elif isinstance(command, cmd.Action) and self._selection.asked == Ask.ACT:
            # A player who has begun to spend CP on a model may want to spend more.
            paid = any(isinstance(event, CommandPaid) for event in move.events)
            self._acted = None if paid and self._flow.view.cp != 0 else actor(command)
            final = isinstance(command, cmd.Step | cmd.Turn | cmd.SetOverwatch)
            self._repeatable_at = None if final else (self._flow.pointer.square,)

    def cancel(self) -> None:
        self._acted = None

    def update(self) -> None:
        flow, selection = self._flow, self._selection
        if self._acted is None or not (flow.at_rest and flow.on_top and selection.asked == Ask.ACT):
            return
        if self._repeatable_at == (flow.pointer.square,) or selection.aimed:
            return
        model, acted, self._acted = selection.model, self._acted, None
        if model and model.id == acted and not selection.grouped and self._spent(model):
            self.move_on()

    def move_on(self) -> None:
        if (model := self._selection.next_idle()) is not None:
            self.changes += 1
            self._select(model)
            self._flow.app.guard.hold()
            self._flow.app.redraw()

    def _spent(self, model: Model) -> bool:
        """A squad model that faces an enemy is not spent while it has CP or a free shot to use."""
        selection, view = self._selection, self._selection.view
        if model.overwatch or model.ap:
            return model.overwatch
        may_go_on = model.trooper and (view.cp != 0 or view.free_shot == model.id)
        return not (may_go_on and enemies_in_sight(selection.game.state, view, model))

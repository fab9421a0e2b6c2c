"""The orders to stand still: overwatch for everyone left, and holding from turn to turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...core.game import Command
from ...mission import commands as cmd
from ...mission.setup import SQUAD
from ...mission.tasks import Ask
from ...mission.view import MissionView, Model
from ...session.messages import AnySeenCommand
from ..board.board_state import Badge, BoardState
from ..board.marks import Area, Icon, Mark
from ..play.cards import Card
from ..play.flow import GameFlow
from ..play.hud import Button
from ..widgets import theme
from .hints import actor
from .holding import Holds, overwatch_orders
from .overlays import cover
from .presenter import active_seat
from .selection import Selection

HOLD_BADGE = Badge("shield", theme.CYAN)
OVERWATCH_LABEL = "All watch"
# With this many seconds left on the clock, holding models go on overwatch without waiting for End turn.
LAST_SECONDS = 1


class HoldOrders:
    def __init__(
        self,
        flow: GameFlow[MissionView],
        selection: Selection,
        order: Callable[[Sequence[Command]], None],
        move_on: Callable[[], None],
    ) -> None:
        self._flow, self._selection, self._order, self._move_on = flow, selection, order, move_on
        self.holds = Holds(flow.client)
        # These were told to take overwatch this turn. Those that could not have had their order all the same.
        self._told: set[int] = set()
        # An order ended these models' holds this turn. Each is kept as it stood before that order.
        self._ordered_away: list[Model] = []
        self._plan: tuple[object, list[cmd.SetOverwatch]] = None, []
        self._share()

    def overwatch_all(self) -> None:
        if not self._own_turn or self._flow.decision.seat != SQUAD:
            return
        orders = self._planned()
        self._told |= {model.id for model in self._left()}
        self._share()
        if orders:
            self._order(orders)
        else:
            self._flow.refuse("Nobody left has a ready gun and the AP for overwatch.")

    def toggle_hold(self) -> None:
        if not self._own_turn:
            return
        holding = not self._all_holding
        self.holds.change([model.id for model in self._selection.members], holding)
        self._share()
        self._flow.refresh_board()
        self._flow.app.audio.play("confirm" if holding else "cancel")
        if holding:
            self._move_on()

    def with_overwatch(self, commands: Sequence[Command]) -> Sequence[Command]:
        """Holding models take overwatch only as the turn ends, so that until then they keep all their AP."""
        return [*self._holders_orders(), *commands] if commands[-1] == cmd.EndPhase() else commands

    def update(self) -> None:
        left = self._flow.client.clock_left
        expiring = left is not None and left <= LAST_SECONDS
        if expiring and self._own_turn and self._flow.on_top and (orders := self._holders_orders()):
            self._order(orders)

    def on_move(self, move: AnySeenCommand) -> None:
        client, command = self._flow.client, move.command
        if command == cmd.EndPhase():
            self._told.clear()
            self._ordered_away.clear()
        elif not isinstance(command, cmd.SetOverwatch) and (model := actor(command)):
            if model in self.holds.models:
                self._ordered_away.append(client.previous_view(client.viewer).models[model])
            self.holds.change([model], False)
        view = client.view(client.viewer)
        if woken := self.holds.wake(move.events, client.previous_view(client.viewer), view):
            names = ", ".join(view.name(model) for model in woken if model.trooper)
            names = names or f"{len(woken)} of the brood"
            self._flow.app.toast(f"Contact. No longer holding: {names}.", theme.AMBER)
        self._share()

    def on_undo(self) -> None:
        """A model holds again once the order that ended its hold is taken back."""
        self._told.clear()
        models = self._flow.client.view(self._flow.client.viewer).models
        back = [model for model in self._ordered_away if models.get(model.id) == model]
        self._ordered_away = [model for model in self._ordered_away if model not in back]
        self.holds.change([model.id for model in back], True)
        self._flow.refresh_board()
        self._share()

    def buttons(self) -> list[Button]:
        flow = self._flow
        if not flow.view.turn or active_seat(flow.view) not in flow.client.local:
            return []
        squad = active_seat(flow.view) == SQUAD
        if flow.listening and self._selection.asked != Ask.ACT:
            return []
        tip = "Stay put, turn after turn, until an enemy comes into sight."
        tip += " It goes on overwatch as each turn ends, if it can." * squad
        press = partial(flow.when_ready, self.toggle_hold)
        hold = Button("Hold", press, "shield", "hold", tip=tip, selected=self._all_holding)
        return [self._overwatch_button(), hold] if squad else [hold]

    def marks(self) -> list[Mark]:
        """Preview overwatch for everyone left, while its button is pointed at."""
        name, _ = self._flow.ui.controls.attended or ("", 0)
        if name != OVERWATCH_LABEL or not self._own_turn:
            return []
        state, able = self._selection.game.state, [order.model for order in self._planned()]
        lanes = Area(frozenset().union(*(cover(state, model) for model in able)), theme.AMBER, "/")
        return [lanes, *(Icon(state.pose(model)[0], "eye-target", theme.AMBER) for model in able)]

    def mark_pieces(self, state: BoardState) -> None:
        for model in self.holds.models.intersection(state.pieces):
            piece = state.pieces[model]
            state.pieces[model] = replace(piece, badges=(*piece.badges, HOLD_BADGE))

    def mark_card(self, card: Card, model: Model) -> None:
        if model.id in self.holds.models and not model.jammed:
            card.status, card.status_colour = "Holding", HOLD_BADGE.colour

    def _overwatch_button(self) -> Button:
        able = len(self._planned()) if self._own_turn else 0
        who = "The picked models go" if self._selection.grouped else "Everyone left goes"
        tip = f"{who} on overwatch, if they can without CP. The others stand as they are."
        press = partial(self._flow.when_ready, self.overwatch_all)
        return Button(
            OVERWATCH_LABEL, press, "eye-target", "overwatch_all", str(able or ""), tip, usual_note=""
        )

    @property
    def _own_turn(self) -> bool:
        return self._flow.listening and self._selection.asked == Ask.ACT

    @property
    def _all_holding(self) -> bool:
        members = self._selection.members
        return bool(members) and all(model.id in self.holds.models for model in members)

    def _left(self) -> list[Model]:
        return self._selection.members if self._selection.grouped else self._selection.candidates

    def _planned(self) -> list[cmd.SetOverwatch]:
        models = [model.id for model in self._left()]
        if self._plan[0] != (key := (self._flow.client.revision, models)):
            self._plan = key, overwatch_orders(self._flow.view, models)
        return self._plan[1]

    def _holders_orders(self) -> list[cmd.SetOverwatch]:
        view = self._flow.view
        holders = self.holds.of(view, SQUAD) if active_seat(view) == SQUAD else []
        return overwatch_orders(view, [model.id for model in holders]) if holders else []

    def _share(self) -> None:
        self._selection.resting = self.holds.models | self._told

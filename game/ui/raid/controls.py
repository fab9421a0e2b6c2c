"""What a person's clicks and keys do in a raid. Each kind of decision has controls of its own."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from pygame import Rect

from ...board.geometry import Facing, Square
from ...board.layout import Mode
from ...core.game import Command, Event, Game
from ...raid import events as ev
from ...raid.commands import Action, EndPhase
from ...raid.components import Phase
from ...raid.model import Model
from ...raid.tasks import Ask
from ...raid.view import RaidView
from ...session.messages import AnySeenCommand
from ..board.board_state import BoardState
from ..board.marks import Mark
from ..board.view import OPENING_ZOOM
from ..play.flow import GameFlow
from ..play.mode import ModeControls
from . import cards, hints
from .decision_controls import DecisionControls, PendingChoices
from .gm import NurgleControls, PhaseControls, can_act, next_to_act
from .gm_garrison import GarrisonControls
from .gm_group import GroupControls
from .group_moves import PendingMoves, joins_group_move
from .popups import CardDeal
from .questions import DodgeControls, QuestionControls, ReactControls
from .turn import TurnControls

# The camera shows this many squares beyond the hull.
VOID_SHOWN = 5
_MODEL_CONTROLS = {Ask.TURN: TurnControls, Ask.REACT: ReactControls, Ask.DODGE: DodgeControls}


class RaidControls(ModeControls[RaidView]):
    keys = "Raids"
    turns = (Ask.TURN, Ask.NURGLE)
    placings = (Ask.GARRISON,)

    def __init__(self, flow: GameFlow[RaidView]) -> None:
        self.flow, self.app, self.client = flow, flow.app, flow.client
        self.pending = PendingChoices()
        self._setting_up = self.flow.shown.phase is Phase.SETUP
        self._pending_moves: PendingMoves | None = None
        # The camera was last brought to this model for a person's decision.
        self._camera_model: int | None = None
        if self.flow.view.cards and not self.client.moves:
            self.flow.display.popup = CardDeal(self.flow.view, self.app.settings.reduced_motion)

    @cached_property
    def current(self) -> DecisionControls:
        view: RaidView = self.flow.view
        decision = view.decision
        if decision is None or not self.client.local_to_move:
            return DecisionControls(self.flow, self.pending, view)
        if decision.kind == Ask.GARRISON:
            return GarrisonControls(self.flow, self.pending, view)
        if decision.seat in view.setup.gm_seats and decision.kind in (Ask.NURGLE, Ask.TURN):
            if self.pending.group is not None and can_act(view):
                return GroupControls(self.flow, self.pending, view)
            actor = next_to_act(view, self.pending.picked)
            return (
                NurgleControls(self.flow, self.pending, view, actor)
                if actor
                else PhaseControls(self.flow, self.pending, view)
            )
        if decision.kind in _MODEL_CONTROLS and decision.subject:
            return _MODEL_CONTROLS[Ask(decision.kind)](
                self.flow, self.pending, view, view.models[decision.subject]
            )
        return QuestionControls(self.flow, self.pending, view)

    def order(self, commands: Sequence[Command]) -> None:
        self.flow.order(commands)

    def has_initiative(self) -> bool:
        return bool(self.flow.turn_driver.orders) or self.client.local_to_move

    def board_state(self, view: RaidView) -> BoardState:
        return self.flow.presenter.board_state(view)

    def determinize(self) -> Game[Any, RaidView]:
        return self.flow.common_view.determinize()

    def on_state_changed(self) -> None:
        vars(self).pop("current", None)

    def on_move(self, move: AnySeenCommand) -> None:
        if any(isinstance(event, ev.TurnStarted | ev.PhaseStarted) for event in move.events):
            self.pending.jump, self._camera_model = False, None
        # A goal outlasts the start of a turn, since a Nurgle model's turn starts with its first move.
        if any(isinstance(event, ev.PhaseStarted) for event in move.events):
            self.pending.goals = {}
        if isinstance(move.command, EndPhase):
            self.pending.group = None

    def animate(self, events: Sequence[Event], before: RaidView, after: RaidView, speed: float) -> None:
        if before.phase is after.phase is Phase.NURGLE and all(
            joins_group_move(event, after) for event in events
        ):
            self._pending_moves = self._pending_moves or PendingMoves(before, after, [])
            self._pending_moves.after = after
            self._pending_moves.events += events
            if self.flow.turn_driver.listening:
                self._show_group_move(speed)
            return
        self._show_group_move(self.app.settings.enemy_speed)
        self.flow.display.animate(events, before, after, speed)

    def _show_group_move(self, speed: float) -> None:
        if held := self._pending_moves:
            self._pending_moves = None
            self.flow.display.animate(held.events, held.before, held.after, speed)

    def update(self) -> None:
        if self.flow.turn_driver.listening:
            self._show_group_move(self.app.settings.enemy_speed)
        if self.flow.listening:
            self.current.go_on()
        if self._setting_up != (self.flow.shown.phase is Phase.SETUP):
            self._setting_up, self._camera_model = not self._setting_up, None
            self.flow.board.camera.zoom_to(OPENING_ZOOM[Mode.RAID])
            self.look_at_focus()
        subject = self.focused_model() if self.flow.settled or self.flow.handing_over else None
        if subject and subject.id != self._camera_model:
            self._camera_model, self.flow.pointer.cursor = subject.id, None
            self._show_model(subject)

    def look_at_focus(self) -> None:
        if self.flow.shown.phase is Phase.SETUP:
            self.flow.board.fit()
        else:
            self.flow.display.look_at_focus()

    def _show_model(self, model: Model) -> None:
        """Show the model that a person must now decide for, and little of the void."""
        camera = self.flow.board.camera
        if camera.overview:
            return
        across, down = (max(0, side // camera.size - 2 * VOID_SHOWN) for side in camera.clear.size)
        shot = Rect(0, 0, across, down).move_to(center=model.square).clamp(camera.limits)
        self.flow.board.look_at(shot.center)

    def on_undo(self, command: Command) -> None:
        self.pending.goals, self._camera_model = {}, None

    def focused_model(self) -> Model | None:
        """Return the model that a person is deciding for, or else watching."""
        view: RaidView = self.flow.view
        if self.flow.turn_driver.listening and view.decision:
            return self.current.me or view.everyone.get(view.decision.subject or 0)
        return view.character(self.client.viewer) if self.client.viewer else None

    def subject(self) -> int | None:
        return self.current.me.id if self.flow.turn_driver.listening and self.current.me else None

    def home(self) -> Square | None:
        subject = self.focused_model()
        return subject.square if subject and (subject.aboard or subject.id in self.flow.view.bodies) else None

    def automatic(self) -> Command | None:
        return None

    def click(self, square: Square, facing: Facing | None) -> None:
        self.current.click(square)

    def right_click(self, square: Square) -> None:
        (
            self.current
            if self.flow.listening
            else DecisionControls(self.flow, self.pending, self.flow.shown)
        ).right_click(square)

    def cancel(self) -> bool:
        return self.current.cancel()

    def act(self, action: str) -> bool:
        menu = self.current.menu if self.flow.asked else None
        if action.startswith("model_"):
            index = int(action.removeprefix("model_")) - 1
            if menu and index < len(menu.choices):
                menu.choices[index].pick()
            elif not menu:
                self._look_at_raider(index)
        elif action in ("cursor_up", "cursor_down") and menu:
            menu.step(1 if action == "cursor_down" else -1)
        elif action == "confirm" and menu and not self.flow.hint_open:
            self.flow.when_ready(partial(self.click, menu.square, None))
        elif action == "raid_group_all" and self.flow.asked and isinstance(self.current, PhaseControls):
            self.current.set_group(can_act(self.flow.view))
        elif action in ("next_model", "previous_model") and self.flow.listening:
            self.current.cycle(1 if action == "next_model" else -1)
        else:
            return False
        return True

    def _look_at_raider(self, place: int) -> None:
        for raider in cards.in_order(self.flow.shown)[place : place + 1]:
            if raider.aboard:
                self.flow.pointer.jump(raider.square)

    def describe(self, commands: Sequence[Command]) -> tuple[str, Sequence[Mark]]:
        return hints.describe(self.flow.view, commands)

    def joins(self, line: Sequence[Command], command: Command) -> bool:
        return isinstance(line[0], Action) and isinstance(command, Action) and command.model == line[0].model

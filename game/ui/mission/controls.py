"""What a person's clicks and keys do in a mission."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...board.geometry import Facing, Square
from ...core.game import Command, Event, Seat
from ...mission import commands as cmd
from ...mission.components import GAME, CommandRoll
from ...mission.game import MissionGame
from ...mission.setup import ENEMY, SQUAD
from ...mission.tasks import Ask
from ...mission.view import MissionView, Model, Role
from ...session.messages import AnySeenCommand
from ..board.board_state import BoardState
from ..board.marks import Mark
from ..play.flow import GameFlow
from ..play.mode import ModeControls
from ..widgets.chords import adding
from ..widgets.dialogs import Dialog
from . import board_state, hints, questions
from .action_button import ActionButton
from .camera_focus import CameraFocus
from .clicks import just_fallen
from .group_controls import GroupControls
from .hold_orders import HoldOrders
from .interrupts import Interrupts
from .next_model import NextModel
from .numbering import Numbering
from .options import OPTION_KEYS
from .planner import PlannedOrder
from .presenter import active_seat
from .selection import ACTING, Selection
from .unseen_moves import UnseenMoves
from .warnings import warning_for


class MissionControls(ModeControls[MissionView]):
    keys = "Missions"
    turns = (Ask.ACT,)
    placings = (Ask.HOLD_BACK, Ask.DEPLOY, Ask.ENTRY, Ask.PLACE)

    def __init__(self, flow: GameFlow[MissionView], numbering: Numbering) -> None:
        self.flow, self.app, self.client = flow, flow.app, flow.client
        self.numbered = numbering.of
        self.selection = Selection(self.flow.view)
        self.groups = GroupControls(flow, self.selection, self.order)
        self.camera_focus = CameraFocus(self.flow.board)
        self.unseen_moves = UnseenMoves(flow)
        self.next_model = NextModel(flow, self.selection, self.select)
        self.hold_orders = HoldOrders(flow, self.selection, self.order, self.next_model.move_on)
        # The last model's buttons stay up while the other side reacts to it.
        self.bar_options: list[ActionButton] = []
        self.interrupts = Interrupts(flow)

    def update(self) -> None:
        for part in (self.unseen_moves, self.hold_orders, self.next_model):
            part.update()
        ready = (self.flow.settled or self.flow.handing_over) and self.flow.on_top
        if ready and self.camera_focus.update(self.selection, self.app.settings.follow_camera):
            self.app.redraw()
        if self.client.clock_left is not None and SQUAD in self.client.local:
            self.client.run_clock(SQUAD, ready and self.app.window.focused)

    def animate(self, events: Sequence[Event], before: MissionView, after: MissionView, speed: float) -> None:
        self.unseen_moves.animate(events, before, after, speed * self.groups.speed)

    def look_at_focus(self) -> None:
        self.flow.display.look_at_focus()

    def owner(self) -> Seat:
        return active_seat(self.flow.view)

    def subject(self) -> int | None:
        placing = self.selection.asked == Ask.ENTRY
        return self.flow.decision.subject if placing and self.flow.listening else None

    def toggles(self) -> tuple[object, ...]:
        doors = (door.state for door in self.flow.view.doors.values())
        return self.selection.aiming, self.next_model.changes, len(self.flow.view.stealers), *doors

    def has_initiative(self) -> bool:
        return self.owner() in self.client.local

    def board_state(self, view: MissionView) -> BoardState:
        state = board_state.build(self.unseen_moves.shown_for(view), self.selection.selected)
        self.hold_orders.mark_pieces(state)
        # Stealers all look alike, so their player sees the number of each one's card.
        for number, model in self.numbered(view, ENEMY).items() if ENEMY in self.client.local else ():
            if model.role is Role.STEALER and model.id in state.pieces:
                state.pieces[model.id] = replace(state.pieces[model.id], label=str(number))
        return state

    def on_state_changed(self) -> None:
        selection = self.selection
        selection.on_state_changed(self.flow.view)
        if self.flow.turn_driver.listening:
            selection.choose_for_decision()
            if selection.asked == Ask.INTERRUPT and (concern := self.interrupts.concern):
                selection.select(concern.witness)
            if self.flow.pointer.cursor and (answers := selection.answers()):
                self.flow.pointer.jump(next(iter(answers)))
        elif not self.has_initiative():
            selection.select(None)
        if not self.has_initiative():
            self.bar_options = []

    def on_move(self, move: AnySeenCommand) -> None:
        self.groups.on_move(move.command)
        self.hold_orders.on_move(move)
        self.next_model.on_move(move)
        if move.command == cmd.EndPhase():
            self.selection.pay_cp = False
            self.selection.select(None)
        elif isinstance(move.command, cmd.Deploy | cmd.Choose):
            self.selection.select(None)
        # The rest of an interrupt must not answer the next one, and a stealer's walk wants thought after one.
        if self.client.decision and self.client.decision.seat != SQUAD:
            self.flow.turn_driver.orders.pop(SQUAD, None)
        if move.seat == SQUAD and isinstance(move.command, cmd.Action):
            self.flow.turn_driver.orders.pop(ENEMY, None)

    def order(self, commands: Sequence[Command]) -> None:
        if not self.flow.on_top:
            # An early input must not change the position under a dialog that asks about it.
            return
        if warning := warning_for(self.flow.common_view, commands):
            self.flow.peek_as(None)
            answers = {"Go back": None, "Do it anyway": partial(self._give_order, commands)}
            self.app.push(Dialog(self.app, warning.question, warning.text, answers))
        else:
            self._give_order(commands)

    def _give_order(self, commands: Sequence[Command]) -> None:
        self.interrupts.note_answer(commands[0])
        self.groups.on_order(commands)
        self.flow.order(self.hold_orders.with_overwatch(commands))

    def automatic(self) -> Command | None:
        if self.selection.asked == Ask.PLACE and self.flow.asking.current == self.flow.asking.shown:
            # The prompt has counted this stealer, so the player's next click is meant for it.
            return None
        return questions.only_place(self.flow.common_view)

    @property
    def recap_due(self) -> bool:
        return self.selection.asked == Ask.ACT

    def determinize(self) -> MissionGame:
        view: MissionView = self.flow.common_view
        game = MissionGame.determinized(view)
        if view.cp is None and self.flow.decision.seat == SQUAD:
            # What the lowest possible roll pays for can be done whatever the real one is.
            game.world.put(GAME, CommandRoll(max(1, view.cp_spent)))
        return game

    def describe(self, commands: Sequence[Command]) -> tuple[str, list[Mark]]:
        view = self.flow.common_view
        words, marks = hints.describe(view, commands)
        if view.cp is None and self.flow.decision.seat == SQUAD and self.selection.asked in ACTING:
            words += " This assumes the lowest CP roll."
        self.select(hints.actor(commands[0]) or self.selection.selected)
        self.flow.board.bring_into_view(*hints.squares(commands))
        return words, marks

    def on_undo(self, command: Command) -> None:
        self.hold_orders.on_undo()
        self.next_model.cancel()
        if (model := hints.actor(command)) in [each.id for each in self.selection.candidates]:
            self.select(model)

    def joins(self, line: Sequence[Command], command: Command) -> bool:
        return hints.joins(line, command)

    def home(self) -> Square | None:
        model = self.selection.model
        return next(iter(self.selection.answers()), None) or (
            board_state.drawn_square(self.flow.view, model) if model else None
        )

    def drags(self, square: Square) -> bool:
        planned, model = self.selection.order_at(square), self.selection.model
        if not self.selection.planner or model is None:
            return False
        walks = bool(planned and planned.route and not planned.target)
        return square == model.square or walks or self.groups.drags(square)

    def click(self, square: Square, facing: Facing | None) -> None:
        selection = self.selection
        own = [
            model.id
            for model in selection.candidates
            if board_state.drawn_square(self.flow.view, model) == square
        ]
        if own and not facing and not selection.aimed and selection.asked in ACTING:
            # Several may wait behind one entry: the mouse picks among them, and Enter takes each in turn.
            under = None if self.flow.pointer.cursor else self.flow.board.piece_at(self.flow.ui.mouse)
            onward = [model for model in own if model > (selection.selected or 0)]
            model = under if under in own else (onward or own)[0]
            if not (adding() and self.groups.toggle(model)):
                self.select(model)
        elif not (just_fallen(self.flow.shown, self.flow.view, square) or self.groups.click(square, facing)):
            self.carry_out(selection.order_at(square, facing))

    def right_click(self, square: Square) -> None:
        self.flow.when_ready(lambda: self.carry_out(self.selection.turn_towards(square)))

    def cancel(self) -> bool:
        aiming = self.selection.aimed is not None
        self.selection.aim(None)
        return aiming

    def act(self, action: str) -> bool:
        kind, _, detail = action.partition("_")
        if action in OPTION_KEYS:
            self.flow.when_ready(partial(self.use, action, hasty=action == "fire"))
        elif action == "next_attack":
            self.selection.next_attack(self.flow.pointer.square)
        elif kind == "group":
            self.flow.when_ready(partial(self.groups.act, detail, self.numbered(self.flow.view, self.roster)))
        elif kind == "model":
            self.flow.when_ready(partial(self._pick_numbered, int(detail)))
        elif detail == "model":
            self.flow.when_ready(partial(self._cycle, 1 if kind == "next" else -1))
        elif kind == "face":
            self.flow.when_ready(partial(self._face, Facing(detail)))
        elif action == "confirm" and self.flow.asked and self._choosing and (model := self.selection.model):
            self.pick(model)
        else:
            return False
        return True

    def carry_out(self, planned: PlannedOrder | None) -> None:
        if planned and planned.refusal:
            self.flow.refuse(planned.refusal)
        elif planned and planned.cost.cp and planned.cost.cp > (self.client.view(SQUAD).cp or 0):
            # On a shared screen the order was planned without the roll, and must not be half done.
            self.flow.refuse("Not enough command points.")
        elif planned:
            self.order(planned.commands)

    def select(self, model: int | None) -> None:
        self.selection.select(model)
        self.flow.refresh_board()
        if (chosen := self.selection.model) and (square := board_state.drawn_square(self.flow.view, chosen)):
            self.app.audio.play("select")
            # A board that slides as the player aims the next click sends it astray.
            if not self.flow.board.camera.shows(square):
                self.camera_focus.find(self.selection)
            if self.flow.pointer.cursor and self.selection.asked in ACTING:
                self.flow.pointer.jump(square)

    def pick(self, model: Model) -> None:
        """Answer a click on the model's card."""
        if model.id not in [each.id for each in self.selection.candidates]:
            seeing = self.selection.asked == Ask.INTERRUPT
            self.flow.refuse(
                "It did not see the stealer act." if seeing else "It has no part in this decision."
            )
        elif self._choosing:
            self.order([cmd.Choose(model.id)])
        else:
            self.select(model.id)

    def use(self, key: str, hasty: bool = False) -> None:
        """Act at once if there is nothing to choose, or with `hasty` on the best target; else ask for one."""
        selection, pointed = self.selection, self.flow.pointer.square
        option = next((option for option in selection.options if option.key == key), None)
        if option is None or option.refusal:
            self.flow.refuse(option.refusal if option else "The selected model cannot do that.")
        elif selection.aiming == key or (option.aim is None and (hasty or len(option.uses) == 1)):
            self.carry_out(option.uses.get(pointed) or option.first)
        else:
            selection.aim(key)
            if pointed not in option.uses and (first := next(iter(option.uses))):
                self.flow.pointer.jump(first)

    @property
    def _choosing(self) -> bool:
        return self.selection.asked in (Ask.HOLD_BACK, Ask.CARRIER)

    @property
    def roster(self) -> Seat:
        """This side's cards are on show."""
        waiting = self.flow.listening or self.flow.handing_over
        if waiting and self.selection.asked in (Ask.DEPLOY, Ask.INTERRUPT, Ask.FREE_SHOT):
            return SQUAD
        return self.client.viewer or active_seat(self.flow.shown)

    def _pick_numbered(self, number: int) -> None:
        if model := self.numbered(self.flow.view, self.roster).get(number):
            self.pick(model)

    def _cycle(self, step: int) -> None:
        """Go on to the next target or marked square, where there are any, and otherwise the next model."""
        selection = self.selection
        by_square = selection.asked in (Ask.ENTRY, Ask.PLACE, Ask.FACING)
        squares = [at for at in (selection.aimed.uses if selection.aimed else ()) if at]
        if (
            squares := squares
            or list({answer: at for at, answer in selection.answers().items()}.values()) * by_square
        ):
            now = squares.index(self.flow.pointer.cursor) if self.flow.pointer.cursor in squares else -1
            self.flow.pointer.jump(squares[(now + step) % len(squares)])
        else:
            self.select(selection.neighbour(step))

    def _face(self, facing: Facing) -> None:
        model = self.selection.model
        if self.selection.asked == Ask.FACING:
            self.order([cmd.Face(facing)])
        elif self.selection.planner and model and (square := self.flow.pointer.cursor or model.square):
            self.click(square, facing)

"""What a person's clicks and keys do in a mission."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...board.geometry import Facing, Square
from ...core.game import Command, Seat
from ...mission import commands as cmd
from ...mission.components import GAME, CommandRoll, DoorState
from ...mission.game import MissionGame
from ...mission.setup import ENEMY, SQUAD
from ...mission.tasks import Ask, AskInterrupt
from ...mission.view import MissionView, Model, Role
from ...session.session import SeenCommand, Session
from ..app import App
from ..board.board_state import BoardState
from ..board.marks import Mark
from ..play.scene import PlayScene
from ..widgets.dialogs import Dialog
from ..widgets.ui import Callback
from . import board_state, hints, questions
from .camera_focus import CameraFocus
from .planner import PlannedOrder
from .presenter import MissionPresenter, active_seat
from .selection import ACTING, Selection
from .warnings import warning_for

OPTION_KEYS = (
    "fire",
    "fire_second",
    "overwatch",
    "assault",
    "door",
    "bust",
    "special",
    "objective",
    "leave",
    "reveal",
)


class MissionControls(PlayScene):
    keys = "Missions"
    turns = (Ask.ACT,)
    placings = (Ask.HOLD_BACK, Ask.DEPLOY, Ask.ENTRY, Ask.PLACE)

    def __init__(self, app: App, session: Session) -> None:
        presenter = MissionPresenter(session.setup)
        super().__init__(app, session, presenter)
        self.numbered = presenter.numbering.of
        self.selection = Selection(self.view)
        self.camera_focus = CameraFocus(self.board)
        self.breaking_in = False
        # The turn in which the squad player wants no more offers of an interrupt.
        self.quiet_turn = -1

    def owner(self) -> Seat:
        return active_seat(self.view)

    def subject(self) -> int | None:
        placing = self.selection.asked == Ask.ENTRY
        return self.view.decision.subject if placing and self.listening else None

    def toggles(self) -> tuple[object, ...]:
        doors = (door.state for door in self.view.doors.values())
        return self.selection.aiming, len(self.view.stealers), *doors

    def has_initiative(self) -> bool:
        return self.owner() in self.session.people

    def board_state(self, view: MissionView) -> BoardState:
        state = board_state.build(view, self.selection.selected)
        # Stealers all look alike, so their player sees the number of each one's card.
        for number, model in self.numbered(view, ENEMY).items() if ENEMY in self.session.people else ():
            if model.role is Role.STEALER and model.id in state.pieces:
                state.pieces[model.id] = replace(state.pieces[model.id], label=str(number))
        return state

    def on_state_changed(self) -> None:
        selection = self.selection
        selection.on_state_changed(self.view)
        if self.turn_driver.listening:
            selection.choose_for_decision()
            if self.pointer.cursor and (answers := selection.answers()):
                self.pointer.jump(next(iter(answers)))
        elif not self.has_initiative():
            selection.select(None)

    def moved(self, move: SeenCommand) -> None:
        if move.command == cmd.EndPhase():
            self.breaking_in = self.selection.pay_cp = False
            self.selection.select(None)
        elif isinstance(move.command, cmd.Deploy | cmd.Choose):
            self.selection.select(None)
        # The rest of an interrupt must not answer the next one, and a stealer's walk wants thought after one.
        if self.session.decision and self.session.decision.seat != SQUAD:
            self.turn_driver.orders.pop(SQUAD, None)
        if move.seat == SQUAD and isinstance(move.command, cmd.Action):
            self.turn_driver.orders.pop(ENEMY, None)

    def order(self, commands: Sequence[Command]) -> None:
        if self.app.scene is not self:
            # An early input must not change the position under a dialog that asks about it.
            return
        if warning := warning_for(self.session.view(self.viewer), commands):
            self.peek(held=False)
            answers = {"Go back": None, "Do it anyway": partial(self._give_order, commands)}
            self.app.push(Dialog(self.app, warning.question, warning.text, answers))
        else:
            self._give_order(commands)

    def _give_order(self, commands: Sequence[Command]) -> None:
        assert self.session.decision
        self.breaking_in &= self.session.decision.kind != Ask.INTERRUPT
        super().order(commands)

    def automatic(self) -> Command | None:
        view, settings = self.session.view(self.viewer), self.app.settings
        if self.selection.asked == Ask.PLACE and self.asking.current == self.asking.shown:
            # The prompt has counted this stealer, so the player's next click is meant for it.
            return None
        if not isinstance(offer := view.question, AskInterrupt):
            return questions.obvious(view, settings.auto_reroll)
        when = "never" if self.quiet_turn == view.turn else settings.interrupts
        wanted = self.breaking_in or questions.worth_interrupting(view, offer, when, settings.interrupt_range)
        return None if wanted and view.cp != 0 else cmd.Pass()

    @property
    def recap_due(self) -> bool:
        return self.selection.asked == Ask.ACT

    def determinize(self) -> MissionGame:
        view: MissionView = self.session.view(self.viewer)
        game = MissionGame.determinized(view)
        if view.cp is None and self.view.decision.seat == SQUAD:
            # What the lowest possible roll pays for can be done whatever the real one is.
            game.world.put(GAME, CommandRoll(max(1, view.cp_spent)))
        return game

    def describe(self, commands: Sequence[Command]) -> tuple[str, list[Mark]]:
        view = self.session.view(self.viewer)
        words, marks = hints.describe(view, commands)
        if view.cp is None and self.view.decision.seat == SQUAD and self.selection.asked in ACTING:
            words += " This assumes the lowest CP roll."
        self.select(hints.actor(commands[0]) or self.selection.selected)
        self.board.bring_into_view(*hints.squares(commands))
        return words, marks

    def on_undo(self, command: Command) -> None:
        if (model := hints.actor(command)) in [each.id for each in self.selection.candidates]:
            self.select(model)

    def joins(self, line: Sequence[Command], command: Command) -> bool:
        return hints.joins(line, command)

    def home(self) -> Square | None:
        model = self.selection.model
        return next(iter(self.selection.answers()), None) or (
            board_state.drawn_square(self.view, model) if model else None
        )

    def drags(self, square: Square) -> bool:
        planned, model = self.selection.order_at(square), self.selection.model
        if not self.selection.planner or model is None:
            return False
        return square == model.square or bool(planned and planned.route and not planned.target)

    def click(self, square: Square, facing: Facing | None) -> None:
        selection = self.selection
        own = [
            model.id for model in selection.candidates if board_state.drawn_square(self.view, model) == square
        ]
        if own and not facing and not selection.aimed and selection.asked in ACTING:
            # Several may wait behind one entry: the mouse picks among them, and Enter takes each in turn.
            under = None if self.pointer.cursor else self.board.piece_at(self.ui.mouse)
            onward = [model for model in own if model > (selection.selected or 0)]
            self.select(under if under in own else (onward or own)[0])
        elif not self._just_fallen(square):
            self.carry_out(selection.order_at(square, facing))

    def right_click(self, square: Square) -> None:
        self.when_ready(lambda: self.carry_out(self.selection.turn_towards(square)))

    def cancel(self) -> bool:
        aiming = self.selection.aimed is not None
        self.selection.aim(None)
        return aiming

    def act(self, action: str) -> bool:
        kind, _, detail = action.partition("_")
        if action in OPTION_KEYS:
            self.when_ready(partial(self.use, action, hasty=action == "fire"))
        elif kind == "model":
            self.when_ready(partial(self._pick_numbered, int(detail)))
        elif detail == "model":
            self.when_ready(partial(self._cycle, 1 if kind == "next" else -1))
        elif kind == "face":
            self.when_ready(partial(self._face, Facing(detail)))
        elif action == "confirm" and self.asked and self._choosing and (model := self.selection.model):
            self.pick(model)
        else:
            return False
        return True

    def carry_out(self, planned: PlannedOrder | None) -> None:
        if planned and planned.refusal:
            self.refuse(planned.refusal)
        elif planned and planned.cost.cp and planned.cost.cp > self.session.view(SQUAD).cp:
            # On a shared screen the order was planned without the roll, and must not be half done.
            self.refuse("Not enough command points.")
        elif planned:
            self.order(planned.commands)

    def select(self, model: int | None) -> None:
        self.selection.select(model)
        self.refresh_board()
        if (chosen := self.selection.model) and (square := board_state.drawn_square(self.view, chosen)):
            self.app.audio.play("select")
            # A board that slides as the player aims the next click sends it astray.
            if not self.board.camera.shows(square):
                self.camera_focus.find(self.selection)
            if self.pointer.cursor and self.selection.asked in ACTING:
                self.pointer.jump(square)

    def pick(self, model: Model) -> None:
        """The model's card has been clicked."""
        if model.id not in [each.id for each in self.selection.candidates]:
            seeing = self.selection.asked == Ask.INTERRUPT
            self.refuse("It did not see the stealer act." if seeing else "It has no part in this decision.")
        elif self._choosing:
            self.order([cmd.Choose(model.id)])
        else:
            self.select(model.id)

    def use(self, key: str, hasty: bool = False) -> None:
        """Act at once if there is nothing to choose, or with `hasty` on the best target; else ask for one."""
        selection, pointed = self.selection, self.pointer.square
        option = next((option for option in selection.options if option.key == key), None)
        if option is None or option.refusal:
            self.refuse(option.refusal if option else "The selected model cannot do that.")
        elif selection.aiming == key or (option.aim is None and (hasty or len(option.uses) == 1)):
            self.carry_out(option.uses.get(pointed) or option.first)
        else:
            selection.aim(key)
            if pointed not in option.uses and (first := next(iter(option.uses))):
                self.pointer.jump(first)

    def end_turn(self) -> None:
        idle = self.selection.idle
        if self.selection.asked != Ask.ACT:
            return
        if not idle or not self.app.settings.warn_idle or self.tutorial:
            self.order([cmd.EndPhase()])
            return
        names = ", ".join(self.view.name(model) for model in idle if model.trooper)
        text = f"Yet to act: {names or f'{len(idle)} of your stealers and blips'}."
        answers: dict[str, Callback] = {
            "End turn": partial(self.order, [cmd.EndPhase()]),
            "Back": partial(self.select, idle[0].id),
            "Never ask": self._stop_warning,
        }
        self.app.push(Dialog(self.app, "End the turn?", text, answers))

    def break_in(self) -> None:
        self.breaking_in = not self.breaking_in
        self.reconsider()

    def stop_asking(self) -> None:
        self.quiet_turn = self.view.turn
        self.order([cmd.Pass()])

    def _stop_warning(self) -> None:
        self.app.change_settings(warn_idle=False)
        self.order([cmd.EndPhase()])

    @property
    def _choosing(self) -> bool:
        return self.selection.asked in (Ask.HOLD_BACK, Ask.CARRIER)

    @property
    def roster(self) -> Seat:
        """The side whose cards are on show."""
        waiting = self.listening or self.handing_over
        if waiting and self.selection.asked in (Ask.DEPLOY, Ask.INTERRUPT, Ask.FREE_SHOT):
            return SQUAD
        return self.viewer or active_seat(self.shown)

    def _just_fallen(self, square: Square) -> bool:
        """A click meant as one more shot must not become a walk, when the last has killed already."""
        was = self.shown.at.get(square)
        door = self.shown.doors.get(square)
        broken = door is not None and self.view.doors[square].state is DoorState.DESTROYED is not door.state
        return broken or (was is not None and was.id not in self.view.models)

    def _pick_numbered(self, number: int) -> None:
        if model := self.numbered(self.view, self.roster).get(number):
            self.pick(model)

    def _cycle(self, step: int) -> None:
        """On to the next target or marked square, where there are any, and otherwise the next model."""
        selection = self.selection
        by_square = selection.asked in (Ask.ENTRY, Ask.PLACE, Ask.FACING)
        squares = [at for at in (selection.aimed.uses if selection.aimed else ()) if at]
        if (
            squares := squares
            or list({answer: at for at, answer in selection.answers().items()}.values()) * by_square
        ):
            now = squares.index(self.pointer.cursor) if self.pointer.cursor in squares else -1
            self.pointer.jump(squares[(now + step) % len(squares)])
        else:
            self.select(selection.neighbour(step))

    def _face(self, facing: Facing) -> None:
        model = self.selection.model
        if self.selection.asked == Ask.FACING:
            self.order([cmd.Face(facing)])
        elif self.selection.planner and model and (square := self.pointer.cursor or model.square):
            self.carry_out(self.selection.order_at(square, facing))

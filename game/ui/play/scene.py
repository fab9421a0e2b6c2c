"""The controls of a game in play. Each mode says what a click means, and which buttons there are."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, ClassVar

import pygame
from pygame import Rect

from ...board.board import board_of
from ...board.geometry import Facing, Square
from ...core.game import Command, Game
from ...session.session import Session
from ..app import App
from ..board.marks import Beacon, Brackets, Mark
from ..widgets import theme
from ..widgets.ui import Ui
from . import hud, log_panel
from .hint import Hint
from .hud import Button, Headline, HudLayout
from .live import THINKING_FRAME_RATE, LiveScreen
from .pause import save_game
from .pointer import Pointer
from .presenter import Presenter

CURSOR_KEYS = {"cursor_up": (0, -1), "cursor_down": (0, 1), "cursor_left": (-1, 0), "cursor_right": (1, 0)}
# Any other key acts once however long it is held, or one press might end two turns.
REPEATING = {*CURSOR_KEYS, "zoom_in", "zoom_out", "undo", "redo", "next_model", "previous_model"}
# These only change what is on show.
LOOKING = {*CURSOR_KEYS, "zoom_in", "zoom_out", "centre", "whole_map", "skip", "peek", "log", "quick_save"}


class PlayScene(LiveScreen):
    # The mode's group in the table of actions.
    keys: ClassVar[str]

    def __init__(self, app: App, session: Session, presenter: Presenter[Any]) -> None:
        super().__init__(app, session, presenter)
        left, top, right, bottom = board_of(session.layout).bounds
        within = Rect(left, top, right - left + 1, bottom - top + 1).inflate(2, 2)
        self.pointer = Pointer(self.board, self.ui, within.collidepoint)
        self.hint: Hint | None = None
        self._hint_for = -1
        self._recap_read: object = None
        self._down: set[int] = set()
        # The question that each mouse button met when it went down on the board.
        self._pressed_at: dict[int, Hashable] = {}
        # The key, or with 0 the mouse button, that is being held for a peek.
        self._peek_hold: int | None = None

    def order(self, commands: Sequence[Command]) -> None:
        if self.recap_due:
            self._recap_read = self._recap
        super().order(commands)

    def enter(self) -> None:
        self.pointer.forget()
        self._down.clear()
        self._peek_hold = None
        super().enter()

    def update(self, dt: float) -> None:
        super().update(dt)
        # A release off the button reaches no scene.
        if self._peek_hold == 0 and not pygame.mouse.get_pressed()[0]:
            self._hold_peek(None)
        if self._hint_for != self.session.revision:
            self.hint = None
        if self.hint and not self.hint.ready:
            self.hint.think(self.ai_worker)
            if self.hint.ready:
                self.hint.words, self.hint.marks = self.describe(self.hint.line)

    def frame_rate(self) -> float:
        return max(super().frame_rate(), THINKING_FRAME_RATE if self.hint and not self.hint.ready else 0)

    def back(self) -> None:
        if not self._dismiss():
            self.pause()

    def harmless(self, press: pygame.Event) -> bool:
        if press.type == pygame.MOUSEBUTTONDOWN:
            return bool(press.button == pygame.BUTTON_MIDDLE)
        return super().harmless(press) or self.app.keys.action(press, "Board") in LOOKING

    def question_for(self, press: pygame.Event) -> Hashable:
        repeats = (
            press.type == pygame.KEYDOWN and self.app.keys.action(press, "Board", self.keys) in REPEATING
        )
        return self.question if repeats else (self.question, self.toggles())

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._on_key(event)
        if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            released = {event.scancode} if event.type == pygame.KEYUP else set(self._down)
            self._down -= released
            if self._peek_hold in released:
                self._hold_peek(None)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed_at[event.button] = self.question
        return super().handle(event) or self._on_mouse(event)

    def _on_mouse(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEMOTION:
            self.pointer.move()
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed_at.pop(event.button, None) != self.question:
            self.pointer.forget()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.pointer.press(self.drags)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if click := self.pointer.release():
                self.press(*click)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            if not self._dismiss() and (square := self.pointer.square):
                self.right_click(square)
        else:
            return False
        return True

    def _on_key(self, event: pygame.Event) -> bool:
        action = self.app.keys.action(event, "Board", self.keys)
        repeated = event.scancode in self._down
        self._down.add(event.scancode)
        if (repeated and action not in REPEATING) or (action and self.act(action)):
            return True
        if action in CURSOR_KEYS:
            self.pointer.nudge(self._cursor_start(), *CURSOR_KEYS[action])
        elif action == "confirm" and not any(control.key == action for control in self.ui.controls.drawn):
            self.press(self.pointer.cursor or self._cursor_start(), None)
        elif action == "peek":
            self._hold_peek(event.scancode)
        elif action == "skip":
            self.skip()
        elif action == "centre":
            self.board.look_at(self._cursor_start())
        elif action == "quick_save" and self.tutorial is None:
            save_game(self.app, self.session)
        else:
            # Tab and the arrows belong to the board here, and never move the focus between buttons.
            return super().handle(event) or event.key == pygame.K_TAB
        return True

    def press(self, square: Square, facing: Facing | None) -> None:
        """A click on the board, by mouse or by key."""
        if facing or not self.point_at(square):
            self.when_ready(partial(self.click, square, facing))

    def _cursor_start(self) -> Square:
        return self.home() or self.board.square_at(HudLayout(self.ui.rect).clear.center)

    def _dismiss(self) -> bool:
        hint, self.hint = self.hint, None
        return self.pointer.forget() or hint is not None or self.cancel()

    def _hold_peek(self, hold: int | None) -> None:
        self._peek_hold = hold
        self.peek(hold is not None)
        self.app.redraw()

    def _ask_for_hint(self) -> None:
        self.hint, self._hint_for = Hint(self.determinize(), self.joins), self.session.revision

    def _retrace(self, forwards: bool) -> None:
        if forwards:
            self.turn_driver.redo()
        last = self.session.move(self.session.moves - 1, self.viewer)
        if not forwards:
            self.turn_driver.undo()
        self.start_over()
        self.on_undo(last.command)
        self.app.audio.play("confirm" if forwards else "cancel")

    @property
    def _recap(self) -> object:
        return self.session.turn, self.event_log.recap()

    def headline(self) -> Headline:
        headline = super().headline()
        if self.session.decision is None and not self.board.busy:
            summary = self.presenter.result_summary(self.view, self.viewer)
            return headline._replace(status=summary.title, status_colour=summary.colour)
        return headline

    def all_marks(self) -> list[Mark]:
        shown: list[Mark] = [Brackets(self.pointer.cursor, theme.TEXT)] if self.pointer.cursor else []
        if self.tutorial and self.tutorial.lesson and self.tutorial.lesson.square and not self.board.busy:
            shown.append(Beacon(self.tutorial.lesson.square))
        return [*shown, *self.marks(), *(self.hint.marks if self.hint else ())]

    def draw_controls(self, ui: Ui, frame: HudLayout) -> None:
        over = self.session.decision is None
        if self.session.people and not over:
            refusal = "It is not your move." if self.handing_over else self.turn_driver.undo_refusal
            undo = Button("Undo", partial(self._retrace, False), "return-arrow", "undo", refusal=refusal)
            hud.action_bar(ui, frame.actions, [*self.buttons(), undo], self.app.keys)
        finish = Button("Result", self.show_result, key="confirm", primary=True) if over else self.finish()
        # Nothing else ever takes this spot, so a spare click on End turn meets no other button.
        if finish and not (over and self.board.busy):
            finish.draw(ui, frame.finish)
        else:
            key = "" if self.settled or self.handing_over else self.app.keys.label("skip")
            hud.idle_button(ui, frame.finish, f"{key} skips ahead" if key else "End turn")
        hud.tool_strip(ui, frame.tools, [*self._own_tools(), *self.camera_tools(), *self.tools()])
        self._draw_notices(ui, frame.clear)
        if self.handing_over:
            self._draw_handover(ui, frame.clear)
        else:
            self.draw_over(ui, frame)
        if self.tutorial:
            self.tutorial.draw(ui, frame.clear, self.app.keys)

    def _own_tools(self) -> list[Button]:
        waiting = "" if self.listening else "It is not your move."
        waiting = "Follow the lesson." if self.tutorial and self.tutorial.lesson else waiting
        return [
            Button("Menu", self.pause, "hamburger-menu", tip="Menu · Esc"),
            Button("Hint", self._ask_for_hint, "light-bulb", "hint", refusal=waiting),
            Button(
                "Redo",
                partial(self._retrace, True),
                "clockwise-rotation",
                "redo",
                refusal=self.turn_driver.redo_refusal,
            ),
            Button("Skip", self.skip, "fast-forward-button", "skip"),
        ]

    def _draw_handover(self, ui: Ui, area: Rect) -> None:
        name = self.presenter.seat_name(self.view.decision.seat)
        title, text, label, others = self.handover()
        buttons = [Button(label, self.take_controls, key="confirm", primary=True), *others]
        hud.prompt(ui, area, f"{name}: {title}", text, buttons, theme.AMBER)

    def draw_peek(self, ui: Ui, right: float) -> float:
        """It goes in the top bar, where it hides no square. Returns where the bar is still free."""
        if not (self.secretive and self.session.decision):
            return right
        box, key = Rect(right - 128, 3, 128, hud.TOP - 7), self.app.keys.label("peek")
        hud.held_button(ui, box, "Peek", key, bool(self.peeking), partial(self._hold_peek, 0))
        return box.x - 14

    def _draw_notices(self, ui: Ui, area: Rect) -> None:
        if self.hint:
            follow = Button("Do it", partial(self.order, self.hint.line), key="confirm", primary=True)
            buttons = [follow] * self.hint.ready + [Button("Close", self._dismiss)]
            hud.prompt(ui, area, "Hint", self.hint.words, buttons, theme.GREEN, True, self.in_play())
        elif (
            self.settled
            and self.recap_due
            and not self.tutorial
            and self._recap != self._recap_read
            and (lines := self.event_log.recap())
        ):
            log_panel.recap(ui, area, "While you waited", lines, self.open_history)

    def click(self, square: Square, facing: Facing | None) -> None:
        """Give the order that the square stands for. With a `facing`, the click was a drag."""

    def point_at(self, square: Square) -> bool:
        """Use up a click that is no order, such as one that selects."""
        return False

    def right_click(self, square: Square) -> None: ...

    def on_undo(self, command: Command) -> None:
        """The order that ended with that command has been undone or redone."""

    def drags(self, square: Square) -> bool:
        """Whether a drag from that square gives a facing, instead of panning."""
        return False

    def toggles(self) -> Hashable:
        """The state that gives a second press another meaning than the first, as an opened door does."""
        return None

    def cancel(self) -> bool:
        """Give up whatever is half chosen. Returns whether there was anything."""
        return False

    def act(self, action: str) -> bool:
        """Offered each action's key before the buttons are. Returns whether it used it."""
        return False

    def home(self) -> Square | None:
        """Where the player's attention is."""
        return None

    def buttons(self) -> list[Button]:
        return []

    def finish(self) -> Button | None:
        return None

    def handover(self) -> tuple[str, str, str, list[Button]]:
        """The title and text that call the next person, the label that takes over, and other answers."""
        return "Your move", "Take the controls.", "Ready", []

    def tools(self) -> list[Button]:
        return []

    def marks(self) -> list[Mark]:
        return []

    def draw_over(self, ui: Ui, frame: HudLayout) -> None:
        """Prompts and callouts."""

    @property
    def recap_due(self) -> bool:
        """Whether the question on show leaves room for a recap."""
        return True

    def in_play(self) -> list[Rect]:
        """The parts of the board that a notice should leave showing."""
        return []

    def determinize(self) -> Game[Any, Any]:
        """The game for a hint to plan on. It holds only what everyone at the screen may know."""
        game: Game[Any, Any] = self.session.view(self.viewer).determinize()
        return game

    def describe(self, commands: Sequence[Command]) -> tuple[str, Sequence[Mark]]:
        """A hint in words and on the board."""
        raise NotImplementedError

    def joins(self, line: Sequence[Command], command: Command) -> bool:
        """Whether the command belongs in one hint with those before it."""
        return False

"""A game being played: it paces the computer, animates each move, and passes the machine between people."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from ...core.game import Command, Seat
from ...session import saves
from ...session.ai_worker import AiWorker
from ...session.session import SeenCommand, Session
from ..app import App
from ..widgets import theme
from .asking import Asking, Question
from .autosave import Autosaver
from .pause import PauseMenu
from .presenter import Presenter
from .privacy_screen import PrivacyScreen
from .result import ResultScene
from .screen import GameScreen
from .turn_driver import TurnDriver
from .tutorial import TutorialGuide

# Moves that show nothing, or are being skipped, are made this many at a time between frames.
MOVES_A_FRAME = 12
THINKING_FRAME_RATE = 30


class LiveScreen(GameScreen):
    # False: the computer thinks in this process, which makes a run of inputs repeatable.
    background: ClassVar[bool] = True
    # The kinds of decision that make up a turn, and those that place one piece after another.
    turns: ClassVar[Collection[str]]
    placings: ClassVar[Collection[str]]

    def __init__(self, app: App, session: Session, presenter: Presenter[Any]) -> None:
        # People who share a screen see only what is public, unless one of them peeks.
        super().__init__(app, session, presenter, session.people[0] if len(session.people) == 1 else None)
        self.ai_worker = AiWorker(self.background)
        self.turn_driver = TurnDriver(session, self.ai_worker, self._apply, self._automatic)
        self.autosaver = Autosaver(app, session)
        self.tutorial: TutorialGuide | None = None
        self.peeking: Seat | None = None
        self.asking = Asking(session, self.turns, self.placings)
        # Whose turn at the machine it is.
        self._owner: Seat | None = None
        # Inputs that came too early, each with the question that it was meant for.
        self._early: deque[tuple[Question | None, Callable[[], object]]] = deque()
        self._opened = self._hurried = self._concluded = False

    @property
    def view(self) -> Any:
        return self.session.view(self.peeking or self.viewer)

    @property
    def listening(self) -> bool:
        return self._waiting and not self.asking.needs_handover

    @property
    def _waiting(self) -> bool:
        return self._opened and self.turn_driver.listening and not self._changing_hands

    @property
    def asked(self) -> bool:
        """Whether the game waits for the answer to a question that the player has seen."""
        return self.listening and self.asking.shown == self.asking.current

    @property
    def handing_over(self) -> bool:
        """Whether the game waits for another person to take the controls."""
        return self._waiting and self.asking.needs_handover and self.asking.shown == self.asking.current

    @property
    def question(self) -> Hashable:
        return self.asking.shown, self.asking.holder, self.subject()

    @property
    def settled(self) -> bool:
        return self.listening and not self.board.busy

    @property
    def at_rest(self) -> bool:
        return (self.asked and self.settled and not self._early) or self.handing_over or self._concluded

    def order(self, commands: Sequence[Command]) -> None:
        assert self.session.decision
        if self.tutorial and not self.tutorial.allows(commands):
            self.refuse("That is not what this lesson asks for.")
            return
        self.asking.answered()
        self.refuse(self.turn_driver.order(commands))

    def delegate(self, kinds: Collection[str]) -> None:
        self.turn_driver.delegate(kinds)

    def when_ready(self, respond: Callable[[], object]) -> None:
        if self.asked:
            respond()
        elif self.handing_over:
            self.refuse(f"It is for {self.presenter.seat_name(self.view.decision.seat)} to take over.")
        elif self._waiting or self.session.decision is None:
            # The player has not seen this question yet, so the input was no answer to it.
            self.board.skip()
        elif self.has_initiative() and not self._changing_hands:
            self._early.append((self.asking.shown, respond))

    def take_controls(self) -> None:
        assert self.session.decision
        self.asking.hand_to(self.session.decision.seat)
        self.reconsider()

    def refuse(self, reason: str) -> None:
        if reason:
            self.app.toast(reason, theme.AMBER)
            self.app.audio.play("refuse")

    def skip(self) -> None:
        """Finish the animation, and the computer's moves up to a person's next decision."""
        self._hurried = not self._waiting
        self.board.skip()

    def refresh_board(self) -> None:
        self.board.show(self.board_state(self.view))

    def reconsider(self) -> None:
        """The player has changed which questions are to be asked."""
        self.turn_driver.reconsider()
        self.on_state_changed()
        self.refresh_board()

    def start_over(self) -> None:
        """Show the live position afresh, as after an undo."""
        self._early.clear()
        self.on_state_changed()
        self.cut_to(self.view, self.session.events(self.viewer))

    @property
    def secretive(self) -> bool:
        return self.session.hotseat and self.owner() is not None

    def peek(self, held: bool) -> None:
        decision = self.session.decision
        seat = decision.seat if held and decision and self.secretive and self._waiting else None
        if seat and seat != self.asking.alone:
            name = self.presenter.seat_name(seat)
            self._curtain(seat, f"For the {name} only", "The other player must look away.")
        elif seat != self.peeking:
            self.peeking = seat
            self.on_state_changed()
            self._jump_to(self.view)

    def pause(self) -> None:
        self.app.push(PauseMenu(self.app, self.session, kept=self.tutorial is None))

    def show_result(self) -> None:
        # The game is over, so every side's rolls may be counted.
        log = self.presenter.event_log(None)
        log.read(event for step in self.session.timeline.steps for event in step.events)
        summary = self.presenter.result_summary(self.view, self.viewer)
        if not self._concluded:
            self.app.audio.play(summary.sound)
            self.app.audio.track(None)
        self._concluded = True
        self.app.push(ResultScene(self.app, self.session, summary, log, kept=self.tutorial is None))

    def enter(self) -> None:
        if not self._opened:
            self._opened = True
            self.start_over()
            self.look_at_focus()
            self.app.guard.hold()
        self.peek(held=False)
        self.reconsider()
        super().enter()

    def close(self) -> None:
        self.ai_worker.close()
        super().close()
        if self.tutorial is None:
            self.autosaver.keep()

    def save(self) -> None:
        if self.tutorial is None:
            self.autosaver.save()

    def rescue(self) -> Path | None:
        return None if self.tutorial else saves.emergency_save(self.session)

    def update(self, dt: float) -> None:
        super().update(dt)
        self._advance()
        if self.tutorial:
            self.tutorial.update(self.app, self.board, self.session.moves)
        else:
            self.autosaver.update(dt)
        if self.board.busy or self.app.scene is not self:
            return
        if self._waiting and self.asking.show():
            self.app.guard.hold()
            self.app.redraw()
        elif self.session.decision is None and not self._concluded:
            self.show_result()
            self.app.guard.hold()
        elif self._changing_hands and (owner := self.owner()):
            self._owner = owner
            self.look_at_focus()
            self._curtain(owner, f"{self.presenter.seat_name(owner)} to play", "Take the controls.")
            self.app.guard.hold()

    def frame_rate(self) -> float:
        waiting = not self._waiting and not self._concluded
        return max(super().frame_rate(), THINKING_FRAME_RATE if waiting else 0)

    def _advance(self) -> None:
        for _ in range(MOVES_A_FRAME):
            if self._hurried:
                self.board.skip()
            self.refuse(self.turn_driver.run_queued())
            if self._waiting:
                self._hurried = False
                self._take_early_input()
                return
            if self.board.busy or self._changing_hands:
                self.turn_driver.think()
                return
            if not self.turn_driver.step():
                return

    def _take_early_input(self) -> None:
        while self._early and self._waiting:
            meant_for, respond = self._early.popleft()
            if self.asked and meant_for == self.asking.current:
                respond()

    def _automatic(self) -> Command | None:
        return None if self.session.computer_to_move else self.automatic()

    def _apply(self, command: Command) -> None:
        session, settings = self.session, self.app.settings
        before, public, computer = self.view, session.view(self.viewer), session.computer_to_move
        events = session.apply(command, self.viewer)
        if self.peeking and not (session.decision and session.decision.seat == self.peeking):
            self.peeking, before = None, public
            self._jump_to(public)
        if session.decision is None or any(event.revealing for event in events):
            self.turn_driver.orders.clear()
            self._early.clear()
        self.moved(session.move(session.moves - 1, self.viewer))
        self.on_state_changed()
        speed_up = self.presenter.speed_up(events, self.view) if computer else 1
        self.animate(
            events, before, self.view, speed_up * (settings.enemy_speed if computer else settings.own_speed)
        )

    def _jump_to(self, view: Any) -> None:
        self.board.skip()
        self.board.reset(self.board_state(view), self.board.stains)
        self.shown = view

    @property
    def _changing_hands(self) -> bool:
        return self.secretive and self.session.decision is not None and self.owner() != self._owner

    def _curtain(self, seat: Seat, title: str, text: str) -> None:
        key = self.app.keys.label("peek")
        text += f" Your secrets show only while you hold {key + ' or ' if key else ''}the Peek button."
        self._early.clear()
        self.app.push(
            PrivacyScreen(self.app, title, text, partial(self.asking.hand_to, seat, True), self.pause)
        )

    def on_state_changed(self) -> None:
        """The position, or what may be seen of it, has changed."""

    def moved(self, move: SeenCommand) -> None:
        """A command has just been applied."""

    def subject(self) -> int | None:
        """The model that the question is about, which may change while a turn or a set-up goes on."""
        return None

    def automatic(self) -> Command | None:
        """The answer to a question that the person does not want to be asked."""
        return None

    def owner(self) -> Seat | None:
        """Whose turn at the machine it is, in a mode that has secrets."""
        return None

    def has_initiative(self) -> bool:
        """Whether play will come straight back to the person, so that an early input is worth keeping."""
        return bool(self.turn_driver.orders) or not self.session.computer_to_move

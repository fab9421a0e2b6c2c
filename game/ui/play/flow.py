"""The pace of a game in play: when each move is shown, and when a person's input counts."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from typing import Generic

from msgspec.structs import replace
from pygame import Rect

from ...board.board import board_of
from ...content.decor import Decor
from ...core.game import Command, Decision, Seat, ViewT
from ...session.client import GameClient
from ...session.messages import AnySeenCommand, Cause, ClockTick, Message, Refused
from ...session.standing_order import StandingOrder
from ..app import App
from ..widgets import theme
from ..widgets.theme import Colour
from .asking import Asking, Question
from .display import GameDisplay
from .log_panel import LogEntry
from .mode import ModeControls
from .pointer import Pointer
from .presenter import Presenter
from .turn_driver import TurnDriver

# Moves that show nothing, or are being skipped, are made this many at a time between frames.
MOVES_A_FRAME = 12
# The clock ticks aloud for this long before it runs out.
LAST_SECONDS = 10


class GameFlow(Generic[ViewT]):
    """A mode's controls and the scene's other parts are given this, and never the scene."""

    def __init__(
        self, app: App, client: GameClient[ViewT], decor: Decor, presenter: Presenter[ViewT]
    ) -> None:
        self.app, self.client, self.presenter = app, client, presenter
        self.display = GameDisplay(app, client.layout, decor, presenter, client.view(client.viewer))
        self.ui, self.board = self.display.ui, self.display.board
        left, top, right, bottom = board_of(client.layout).bounds
        within = Rect(left, top, right - left + 1, bottom - top + 1).inflate(2, 2)
        self.pointer = Pointer(self.board, self.ui, within.collidepoint)
        self.turn_driver = TurnDriver(client, self._show, self._automatic, lambda: self.standing_order)
        self._order = StandingOrder()
        self.hint_open = False
        self.peeking: Seat | None = None
        # In hotseat, this seat's player was the last to be given the machine.
        self.seated: Seat | None = None
        # These inputs came too early. Each is kept with the question that it was meant for.
        self._early: deque[tuple[Question | None, Callable[[], object]]] = deque()
        self._opened = self._hurried = False
        self._recap_read: object = None
        # This happened while the link to the host was cut. It is shown until the next order.
        self.missed: list[LogEntry] = []
        self._moves_shown = client.moves
        self._undoing: Command | None = None

    def attach(self, controls: ModeControls[ViewT]) -> None:
        self.controls = controls
        self.asking = Asking(self.client, controls.turns, controls.placings)
        self.display.board_state = controls.board_state

    @property
    def view(self) -> ViewT:
        return self.client.view(self.peeking or self.client.viewer)

    @property
    def common_view(self) -> ViewT:
        """Everybody at this screen may see this view, even during a peek."""
        return self.client.view(self.client.viewer)

    @property
    def shown(self) -> ViewT:
        return self.display.shown

    @property
    def decision(self) -> Decision:
        """This may only be read while the game goes on."""
        assert self.client.decision
        return self.client.decision

    @property
    def standing_order(self) -> StandingOrder:
        """The host is sent this with the next command, or as soon as it has changed."""
        settings = self.app.settings
        return replace(
            self._order.in_turn(self.client.turn),
            when=settings.interrupts,
            within=settings.interrupt_range,
            obvious_answers=settings.auto_reroll,
            raid_asks_all=settings.raid_asks_all,
        )

    @standing_order.setter
    def standing_order(self, order: StandingOrder) -> None:
        self._order = order

    @property
    def on_top(self) -> bool:
        """This is true while no dialog or menu covers the game."""
        return self.app.scene.ui is self.ui

    @property
    def waiting(self) -> bool:
        """This is true while the game waits for a person here, who may have yet to take the controls."""
        return self._opened and self.turn_driver.listening and not self.changing_hands

    @property
    def listening(self) -> bool:
        return self.waiting and not self.asking.needs_handover

    @property
    def asked(self) -> bool:
        """This is true while the game waits for the answer to a question that the player has seen."""
        return self.listening and self.asking.shown == self.asking.current

    @property
    def handing_over(self) -> bool:
        """This is true while the game waits for another person to take the controls."""
        return self.waiting and self.asking.needs_handover and self.asking.shown == self.asking.current

    @property
    def settled(self) -> bool:
        return self.listening and not self.board.busy

    @property
    def at_rest(self) -> bool:
        return (self.asked and self.settled and not self._early) or self.handing_over

    @property
    def question(self) -> Hashable:
        return self.asking.shown, self.asking.holder, self.controls.subject()

    @property
    def secretive(self) -> bool:
        """This is true if people who share the screen keep secrets from each other."""
        return self.client.hotseat and self.controls.owner() is not None

    @property
    def changing_hands(self) -> bool:
        return self.secretive and self.client.decision is not None and self.controls.owner() != self.seated

    def order(self, commands: Sequence[Command]) -> None:
        # Online, the game may have gone on behind the dialog that gives the order.
        if self.client.pending or not self.client.local_to_move:
            return
        if self.controls.recap_due:
            self._recap_read = self.client.turn, self.display.event_log.recap()
        self.missed = []
        self.asking.answered()
        self.display.story.mark_read()
        self.turn_driver.order(commands)

    def delegate(self, kinds: Collection[str], interrupts: Collection[str] = ()) -> None:
        self.turn_driver.delegate(kinds, interrupts)

    def undo(self) -> None:
        self._undoing = self.client.history[-1].command
        self.turn_driver.undo()

    def when_ready(self, respond: Callable[[], object]) -> None:
        if self.asked:
            respond()
        elif self.handing_over:
            self.refuse(f"It is for {self.presenter.seat_name(self.decision.seat)} to take over.")
        elif self.waiting or self.client.decision is None:
            # The player has not seen this question yet, so the input was no answer to it.
            self.board.skip()
        elif self.controls.has_initiative() and not self.changing_hands:
            self._early.append((self.asking.shown, respond))

    def drop_early_input(self) -> None:
        self._early.clear()

    def refuse(self, reason: str) -> None:
        if reason:
            self.app.toast(reason, theme.AMBER)
            self.app.audio.play("refuse")

    def skip(self) -> None:
        """Finish the animation, and the computer's moves up to a person's next decision."""
        self._hurried = not self.waiting
        self.board.skip()

    def refresh_board(self) -> None:
        self.board.show(self.controls.board_state(self.view))

    def reconsider(self) -> None:
        """The player has changed which questions are to be asked."""
        self.turn_driver.reconsider()
        self.controls.on_state_changed()
        self.refresh_board()

    def peek_as(self, seat: Seat | None) -> None:
        """Show that seat's secrets, or with None hide them again."""
        if seat != self.peeking:
            self.peeking = seat
            self.controls.on_state_changed()
            self.display.switch_view(self.view)

    def unread_recap(self) -> list[tuple[str, Colour]]:
        if not (self.settled and self.controls.recap_due):
            return []
        lines = self.display.event_log.recap()
        return [] if (self.client.turn, lines) == self._recap_read else lines

    def note_missed(self, moves_seen: int) -> None:
        """Keep the log's entries for the commands after that many. The position must be on show."""
        log, history = self.presenter.event_log(self.client.viewer), self.client.history
        log.read([event for move in history[:moves_seen] for event in move.events])
        known = len(log.entries)
        log.read([event for move in history[moves_seen:] for event in move.events])
        self.missed = [entry for entry in log.entries[known:] if not entry.heading]

    def enter(self) -> None:
        if not self._opened:
            self._opened = True
            self._show_afresh()
            self.controls.look_at_focus()
            self.app.guard.hold()
        self.peek_as(None)
        self.reconsider()

    def advance(self) -> None:
        """Make and show moves, until the animation or a person must be waited for."""
        for _ in range(MOVES_A_FRAME):
            if self._hurried:
                self.board.skip()
            self.turn_driver.run_queued()
            if self.waiting:
                # The host may have news even now, as when the clock runs out.
                if self.turn_driver.step():
                    continue
                self._hurried = False
                self._take_early_input()
                return
            if self.board.busy or self.changing_hands or not self.turn_driver.step():
                return

    def _take_early_input(self) -> None:
        while self._early and self.waiting:
            meant_for, respond = self._early.popleft()
            if self.asked and meant_for == self.asking.current:
                respond()

    def _automatic(self) -> Command | None:
        return self.controls.automatic()

    def _show(self, message: Message) -> None:
        self.app.redraw()
        if isinstance(message, Refused):
            self.refuse(message.reason)
        elif isinstance(message, ClockTick):
            self._show_clock(message.left)
        elif message.cause in (Cause.UNDO, Cause.REDO):
            self._show_afresh()
            undone = message.cause is Cause.UNDO
            if message.answer and (command := self._undoing if undone else message.moves[-1].command):
                self.controls.on_undo(command)
            self.app.audio.play("cancel" if undone else "confirm")
        elif message.cause is Cause.JOIN:
            self._show_afresh()
            self.note_missed(self._moves_shown)
        elif message.cause in (Cause.ORDER, Cause.DELEGATION):
            self.controls.on_state_changed()
            self.refresh_board()
        elif message.moves:
            self._show_move(message.moves[-1])
        self._moves_shown = self.client.moves

    def _show_clock(self, left: float) -> None:
        if left <= LAST_SECONDS:
            self.app.audio.play("clock")
        if not left:
            self.app.toast("Time is up.", theme.RED)

    def _show_afresh(self) -> None:
        self._early.clear()
        self.controls.on_state_changed()
        self.display.cut_to(self.view, self.client.events())

    def _show_move(self, move: AnySeenCommand) -> None:
        client, settings = self.client, self.app.settings
        if self.peeking and not (client.decision and client.decision.seat == self.peeking):
            self.peeking = None
            self.display.switch_view(client.previous_view(client.viewer))
        before = client.previous_view(self.peeking or client.viewer)
        if client.decision is None or any(event.revealing for event in move.events):
            self.turn_driver.orders.clear()
            self._early.clear()
        self.controls.on_move(move)
        self.controls.on_state_changed()
        animate = partial(self.controls.animate, move.events, before, self.view)
        if move.seat in client.local:
            animate(settings.own_speed)
        else:
            animate(settings.enemy_speed * self.presenter.speed_up(move.events, self.view))

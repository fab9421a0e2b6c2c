"""Adds other people to the play screen: chat, pings, whose move it is, and who is away."""

from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from ...board.geometry import Square
from ...core.game import Seat
from ...net.lobby import Ping, SeatState, Stage, seat_label
from ...session.ai_worker import AiWorker
from .. import game_scenes
from ..board.marks import Beacon, Label, Mark
from ..play import hud, log_panel
from ..play.display import PROMPT_ROOM
from ..play.hud import Button, Headline, HudLayout
from ..play.scene import THINKING_FRAME_RATE, PlayScene
from ..widgets import theme
from ..widgets.ui import Ui
from .chat import ChatBox, draw_recent
from .online_game import OnlineGame
from .seats import seat_colour
from .visit import Visit

PING_SECONDS = 5
MISSED_LINES = 5
# A shorter wait is an answer that the host gives by itself, and does not disturb the player's own turn.
HELD_SECONDS = 0.6


def show_game(visit: Visit) -> None:
    """Put up the play screen for the seats that this machine has now."""
    assert visit.guest.client
    visit.app.announce("Boarding")
    with _guarded(visit):
        scene = OnlineScene(visit, *game_scenes.play_parts(visit.app, visit.guest.client, visit.decor))
        visit.app.home(scene)
        client = scene.client
        if own := [number for number, move in enumerate(client.history, 1) if move.seat in client.local]:
            scene.flow.note_missed(own[-1])
        if not visit.guest.seats and any(state.open for state in visit.lobby.seats):
            scene.game.open_players()


def _guarded(visit: Visit) -> AbstractContextManager[None]:
    """Another machine's game may be nonsense. A failure in one that is hosted here is this program's own."""
    return nullcontext() if visit.table else visit.guest.guard()


class OnlineScene(PlayScene[Any]):
    networked = True

    def __init__(self, visit: Visit, *parts: Any) -> None:
        flow, controls, mode_hud = parts
        self.visit, self.guest, self.game = visit, visit.guest, OnlineGame(visit)
        self._hint_worker = AiWorker(game_scenes.BACKGROUND_AI)
        super().__init__(flow, controls, mode_hud, self.game, self._hint_worker)
        visit.screen = self
        # Each ping has the time at which it goes away.
        self.pings: dict[str, tuple[Ping, float]] = {}
        self.pinging = False
        # The game has waited a while for this seat, which is not played here.
        self._held: Seat | None = None
        # The host has chosen to wait for these seats, and is not asked again until they have been back.
        self._awaited: set[Seat] = set()
        self._mine = self.client.local_to_move

    def update(self, dt: float) -> None:
        visit, guest = self.visit, self.guest
        visit.update(dt)
        if guest.ended and not guest.replay:
            visit.say_goodbye()
        elif guest.client is not self.client:
            show_game(visit)
        else:
            with _guarded(visit):
                super().update(dt)
            self._follow_table()

    def update_behind(self, dt: float) -> None:
        self.update(dt)

    def close(self) -> None:
        super().close()
        self._hint_worker.close()
        self.visit.release(self)

    def frame_rate(self) -> float:
        return max(self.display.frame_rate(), THINKING_FRAME_RATE if self.hint.thinking else 0)

    def harmless(self, press: pygame.Event) -> bool:
        return super().harmless(press) or self.app.keys.action(press, "Online") is not None

    def handle(self, event: pygame.Event) -> bool:
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if pressed and (self.pinging or pygame.key.get_mods() & pygame.KMOD_ALT):
            self._ping(self.board.square_at(self.ui.mouse))
            return True
        if self.app.keys.matches(event, "ping") and (square := self.flow.pointer.square):
            self._ping(square)
            return True
        return super().handle(event)

    def back(self) -> None:
        if self.pinging:
            self.pinging = False
        else:
            super().back()

    def draw_notices(self, ui: Ui, frame: HudLayout) -> None:
        area = frame.clear
        if self.flow.missed and not self.hint.search:
            lines = [(entry.sentence, theme.TEXT) for entry in self.flow.missed[-MISSED_LINES:]]
            log_panel.recap(ui, area, "While you were away", lines, self._read_missed)
        else:
            super().draw_notices(ui, frame)
        if not isinstance(self.app.scene, ChatBox):
            draw_recent(ui, (area.x, area.bottom - PROMPT_ROOM), self.visit.recent_chat)
        if not self.client.local:
            ui.tag("Watching: you see only what is public", frame.actions.center, theme.MUTED)
        if self.client.decision:
            self._draw_waiting(ui, area)

    def headline(self) -> Headline:
        usual, state = super().headline(), self.visit.lobby.seat(self._held or "")
        if state and state.holder and not state.lent:
            return usual._replace(status=f"Waiting for {state.name}")
        return usual

    def finish_button(self) -> Button | None:
        return None if self._held or not self.guest.connected else super().finish_button()

    def idle_words(self) -> str:
        decision = self.client.decision
        state = self.visit.lobby.seat(decision.seat) if decision else None
        if not self.guest.connected and decision:
            return "Reconnecting…"
        if state is None or state.seat in self.client.local:
            return super().idle_words() if self.board.busy or not decision else "End turn"
        if state.lent or not (state.holder or state.open):
            return super().idle_words() if self.board.busy else "Computer is thinking…"
        return f"{self._name(state)} is away" if state.away else f"{self._name(state)}'s move"

    def tools(self) -> list[Button]:
        menu, *rest = super().tools()
        away = [self._name(state) for state in self.visit.lobby.seats if state.away or state.lent]
        tip = f"Players. Away: {', '.join(away)}" if away else ""
        return [
            menu,
            Button("Players", self.game.open_players, "person", "players", tip=tip, primary=bool(away)),
            Button("Chat", self._open_chat, "keyboard", "chat"),
            Button("Ping", self._arm_ping, "radar-sweep", "ping", tip="Ping a square", selected=self.pinging),
            *(rest if self.client.local else [each for each in rest if each.key not in ("hint", "redo")]),
        ]

    def marks(self) -> list[Mark]:
        marks = super().marks()
        for ping, _ in self.pings.values():
            colour = seat_colour(ping.seat)
            marks += [Beacon(ping.square, colour), Label(ping.square, ping.name, colour, below=True)]
        return marks

    def _name(self, state: SeatState) -> str:
        return state.name or seat_label(self.visit.lobby.mode, state.seat)

    def _follow_table(self) -> None:
        now, before = self.visit.seconds, self.pings
        self.pings = {name: each for name, each in before.items() if each[1] > now}
        while self.guest.pings:
            ping = self.guest.pings.popleft()
            self.pings[ping.name] = ping, now + PING_SECONDS
            self.app.audio.play("ping")
            # The board must not slide from under the pointer of a player who is giving orders.
            if not self.client.local_to_move:
                self.board.bring_into_view(ping.square)
            elif not HudLayout(self.ui.rect).clear.colliderect(self.board.rect_of(ping.square)):
                self.app.toast(f"{ping.name} points at a square that is out of view.")
        held, seat = self._held, self.client.decision.seat if self.client.decision else None
        self._held = seat if seat == held or self._waited > HELD_SECONDS else None
        if self._held:
            # A click made now could be carried out minutes later, on another position.
            self.flow.drop_early_input()
        if self.pings != before or held != self._held:
            self.app.relayout()
        self._awaited &= {state.seat for state in self.visit.lobby.seats if state.away}
        if (mine := self.flow.waiting) and not self._mine and not self.flow.on_top:
            self.app.toast("It is your move.", theme.AMBER)
        self._mine = mine

    def _draw_waiting(self, ui: Ui, area: Rect) -> None:
        lobby, table, decision = self.visit.lobby, self.visit.table, self.client.decision
        state = lobby.seat(decision.seat) if decision else None
        if not self.guest.connected and not self.guest.replay:
            text = f"{self.guest.trouble} Your seat is kept, and the game keeps trying.".strip()
            hud.prompt(ui, area.move(0, 120), "Reconnecting…", text, [], theme.AMBER, at_top=True)
        elif state and state.away and lobby.stage is Stage.PLAYING:
            title = (
                f"{self._name(state)} is away" if state.holder else f"{self._name(state)}: the seat is empty"
            )
            text, buttons = "The game waits, unless the host lends the seat to the computer.", []
            if table:
                text = "The computer can play the seat until its player is here."
                buttons = [Button("Lend the seat", partial(table.lend, state.seat))]
                buttons += [Button("Wait", partial(self._awaited.add, state.seat), primary=True)]
            if state.seat not in self._awaited:
                hud.prompt(ui, area, title, text, buttons, theme.AMBER)

    def _read_missed(self) -> None:
        self.flow.missed = []
        self.display.open_history()

    def _open_chat(self) -> None:
        self.app.push(ChatBox(self.visit))

    def _arm_ping(self) -> None:
        self.pinging = not self.pinging
        if self.pinging:
            self.app.toast("Click the square to show everybody.")

    def _ping(self, square: Square) -> None:
        self.pinging = False
        self.guest.ping(square)

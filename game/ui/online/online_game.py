"""Presents an online game to the play screen's menus."""

from functools import partial
from pathlib import Path

from ...session import saves
from ...session.host import Host
from ...session.replay import Replay
from ..leaving import leave
from ..navigator import MenuPage
from ..play.hud import Button
from ..play.presenter import ResultSummary
from ..widgets.dialogs import Dialog
from .table_page import TablePage
from .visit import Visit


class OnlineGame:
    """This implements `Hosting`. The host stores every move, so there is nothing to save, load or restart."""

    can_save = False

    def __init__(self, visit: Visit) -> None:
        self.visit, self.app = visit, visit.app

    @property
    def host(self) -> Host | None:
        return self.visit.table.host if self.visit.table else None

    def update(self, dt: float) -> None:
        """The scene runs the visit itself, since that goes on behind menus too."""

    def save(self, name: str = "") -> None:
        self.autosave()

    def autosave(self) -> None:
        if self.host and self.host.autosaver:
            self.host.autosaver.save()

    def rescue(self) -> Path | None:
        return saves.emergency_save(self.host.session) if self.host else None

    def menu_buttons(self) -> list[Button]:
        return [Button("Players", self.open_players, "person")]

    def result_buttons(self, summary: ResultSummary) -> list[Button]:
        refusal = "" if self.visit.guest.replay else "The replay has not come from the host yet."
        buttons = [Button("Replay", self._watch_replay, "film-projector", refusal=refusal)]
        if self.host and (page := summary.next_page) and page[1] is MenuPage.LEAGUE:
            buttons.append(Button(page[0], partial(self.app.navigator.open_page, page[1]), "trophy"))
        return [*buttons, Button("Players", self.open_players, "person"), Button("Main menu", self.leave)]

    def open_players(self) -> None:
        self.app.push(TablePage(self.visit))

    def leave(self) -> None:
        go, guest = partial(leave, self.app, self.app.home), self.visit.guest
        if guest.replay or not (self.host or guest.seats):
            go()
            return
        text = "Your seat is kept. To come back, choose Play with friends and join again."
        if self.host:
            text = "The game is saved, and stops for everybody. Continue hosts it again."
        self.app.push(Dialog(self.app, "Leave the game?", text, {"Leave": go, "Stay": None}))

    def close(self) -> None:
        """The visit may go on in another scene."""

    def _watch_replay(self) -> None:
        if session := self.visit.guest.replay:
            self.app.navigator.watch(Replay(session))

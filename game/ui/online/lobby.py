"""Shows the lobby of an online game, until the host begins it."""

from functools import partial

from pygame import Rect

from ...net.table import Table
from ..menus.page import stack
from ..menus.preview import draw_plan
from ..text.objectives import briefing, goal
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.tables import draw_prose
from ..widgets.ui import Ui
from .maps import HostMapsScene
from .play import show_game
from .table_page import TablePage
from .terms import TermsDialog, terms_in_words
from .visit import Visit

MAP_HEIGHT = 180


class OnlineLobby(TablePage):
    title = "Lobby"
    back_label = "Leave"
    networked = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        visit.screen = self

    def update(self, dt: float) -> None:
        self.visit.update(dt)
        # A character that is half edited is not thrown away because the game has begun.
        if any(scene.unsaved for scene in self.app.scenes):
            return
        if self.guest.ended:
            self.visit.say_goodbye()
        elif self.guest.client:
            show_game(self.visit)

    def update_behind(self, dt: float) -> None:
        self.update(dt)

    def close(self) -> None:
        self.visit.release(self)

    def back(self) -> None:
        if self.visit.table and len(self.visit.lobby.members) > 1:
            answers = {"Close it": self.app.pop, "Stay": None}
            self.app.push(Dialog(self.app, "Close the lobby?", "Everybody in it is sent away.", answers))
        else:
            super().back()

    def draw_columns(self, ui: Ui, seats: Rect, chat: Rect) -> None:
        """The map goes under the seats where they leave room, and otherwise over the chat."""
        if seats.height - self.seats.wanted_height() > MAP_HEIGHT:
            seats, about = stack(seats, self.seats.wanted_height())
        else:
            about, chat = stack(chat, chat.height * 0.44)
        self._draw_map(ui, about)
        super().draw_columns(ui, seats, chat)

    def _draw_map(self, ui: Ui, about: Rect) -> None:
        ui.panel(about)
        if layout := self.guest.layout:
            plan = Rect(about.x + 10, about.y + 10, about.width * 0.5, about.height - 20)
            draw_plan(ui, plan, layout)
            seat = next(iter(self.guest.seats), None)
            with ui.scroll(
                "about", (plan.right + 12, plan.y, about.right - plan.right - 22, plan.height)
            ) as pane:
                draw_prose(ui, pane, goal(layout, seat), 16, theme.AMBER)
                draw_prose(ui, pane, terms_in_words(self.visit.lobby), 14, theme.MUTED)
                draw_prose(ui, pane, self.app.keys.fill_in(briefing(layout, seat)), 14)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        app, table, main = self.app, self.visit.table, self.main_button_rect(rect)
        if table and (forces := table.forces):
            first = rect.move_to(width=154)
            ui.button(first, "Terms", lambda: app.push(TermsDialog(app, forces)), icon="scales")
            maps = partial(HostMapsScene, app, self.visit.change_map, "Choose")
            ui.button(first.move(160, 0), "Change map", lambda: app.push(maps()), icon="treasure-map")
            ui.button(main, "Begin", partial(self._begin, table), note="Enter", primary=True, default=True)
            return
        ready = self.guest.ready
        ui.text(
            self._advice(), (main.x - 16, rect.centery), 15, theme.MUTED, "body", "midright", rect.width - 220
        )
        label, change = "Not ready" if ready else "Ready", partial(self.guest.set_ready, not ready)
        ui.button(main, label, change, note="Enter", primary=not ready, default=True)

    def _advice(self) -> str:
        if not self.guest.seats:
            return "Take a seat, or stay as you are to watch."
        if not self.guest.ready:
            return "Make your choices, and say when you are ready."
        itself = self.visit.lobby.begins_itself
        return (
            "The game begins when every seat is taken and ready." if itself else "The host begins the game."
        )

    def _begin(self, table: Table) -> None:
        others = [each for each in self.visit.lobby.members if not each.host]
        late = ", ".join(each.name for each in others if each.away or not each.ready)
        if others and not late:
            table.begin()
            return
        text = f"Not ready yet: {late}." if late else "Nobody has joined yet."
        text += " The computer takes every open seat for good."
        self.app.push(Dialog(self.app, "Begin now?", text, {"Begin": table.begin, "Wait": None}))

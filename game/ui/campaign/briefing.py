"""Shows a mission's briefing: its orders, what earlier missions changed, its deck and who goes."""

from functools import partial

from pygame import Rect

from ...campaign import route, squad
from ...session.runs import StoredRun
from ..app import App
from ..menus.page import split, stack
from ..menus.preview import draw_plan_panel
from ..text.objectives import briefing, goal, orders
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.tables import draw_heading, draw_prose
from ..widgets.ui import Ui
from .deck_picture import DeckPicture
from .page import RunPage
from .roster import RosterScene, draw_roster_buttons
from .soldiers import draw_face
from .words import consequences, stakes

FACES = 112


class RunBriefingScene(RunPage):
    def __init__(self, app: App, stored: StoredRun) -> None:
        super().__init__(app, stored)
        self.layout, self.plan = self.run.layout, False
        self.deck = DeckPicture(self.run, self.run.chosen)
        self.title = self.layout.title

    def back(self) -> None:
        # The page closes first, so that a run which cannot be written does not trap the player here.
        super().back()
        self.change(route.choose(self.run, ""))

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        words, deck = split(rect, rect.width * 0.42)
        ui.panel(words)
        with ui.scroll("orders", words.inflate(-32, -20)) as pane:
            self._draw_orders(ui, pane)
        if squad.uses_roster(self.run):
            deck, faces = stack(deck, deck.height - FACES - 12)
            self._draw_squad(ui, faces)
        if self.plan:
            draw_plan_panel(ui, deck, self.layout)
        else:
            ui.panel(deck, fill=theme.BACK)
            self.deck.draw(ui, deck.inflate(-10, -10), labelled=True)

    def _draw_orders(self, ui: Ui, pane: Pane) -> None:
        run, layout, fill_in = self.run, self.layout, self.app.keys.fill_in
        draw_prose(ui, pane, fill_in(briefing(layout, run.seat)), 17)
        draw_heading(ui, pane, "Objectives")
        draw_prose(ui, pane, "\n".join(orders(layout, run.seat)) or goal(layout, run.seat), 15, theme.AMBER)
        if changes := consequences(layout):
            draw_heading(ui, pane, "What earlier missions changed")
            draw_prose(ui, pane, fill_in("\n".join(changes)), 15)
        if run.has_roster and not squad.uses_roster(run):
            draw_prose(ui, pane, "This mission has a squad of its own. Your soldiers stay behind.", 15)
        draw_heading(ui, pane, "At stake")
        draw_prose(ui, pane, f"{run.chosen.reward}\n{stakes(run, run.chosen)}", 15, theme.MUTED)

    def _draw_squad(self, ui: Ui, rect: Rect) -> None:
        run = self.run
        pitch = (rect.width + 6) / max(len(run.going), 1)
        for number, soldier in enumerate(run.going):
            card = rect.move_to(x=rect.x + number * pitch, width=pitch - 6)
            ui.card(card, soldier.name, partial(self._open, soldier.id))
            draw_face(ui, run, soldier, (card.centerx, card.y + 38), min(30, card.width / 2 - 5))
            model, width = run.data.profiles[soldier.model].name, card.width - 8
            ui.text(soldier.name, (card.centerx, card.y + 81), 14, face="bold", anchor="center", width=width)
            ui.text(model, (card.centerx, card.y + 98), 12, theme.MUTED, anchor="center", width=width)

    def _open(self, soldier: int) -> None:
        self.app.push(RosterScene(self.app, self.stored, soldier))

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        draw_roster_buttons(ui, rect, self)
        main, refusal = self.main_button_rect(rect), route.launch_refusal(self.run)
        place = (main.x - 162, rect.y + 5, 150, 36)
        ui.choice(place, "Show", {False: "Deck", True: "Plan"}, self.plan, partial(setattr, self, "plan"))
        ui.button(main, "Launch", self._launch, note="Enter", refusal=refusal, primary=True, default=True)

    def _launch(self) -> None:
        self.go_on(route.launch(self.run))

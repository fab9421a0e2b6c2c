"""Shows the map of the hulk, where the player chooses the next mission."""

from functools import partial

from pygame import Rect

from ...campaign import route
from ...content.campaigns.campaign import Mission, told
from ...session.runs import StoredRun
from ..app import App
from ..menus.page import GAP, stack
from ..widgets import theme
from ..widgets.ui import Ui
from .briefing import RunBriefingScene
from .deck_picture import DeckPicture
from .hulk_chart import draw_chart
from .page import RunPage
from .roster import draw_roster_buttons
from .words import aim, stakes

WIDEST_CARD = 760


class HulkMapScene(RunPage):
    back_label = "Main menu"

    def __init__(self, app: App, stored: StoredRun) -> None:
        super().__init__(app, stored)
        self.title = self.run.campaign.title
        self.offers = route.choices(self.run)
        self.decks = {mission.id: DeckPicture(self.run, mission) for mission in self.offers}
        self.chosen = self.run.mission or self.offers[0].id
        # A second click opens a mission, but the one that the page opens on has had no first.
        self._clicked = ""

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        run = self.run
        story = told(run.campaign.steps[run.step].text, run.species)
        chart, cards = stack(rect, rect.height - GAP - min(max(rect.height * 0.35, 182), 220))
        words = min(ui.paragraph_height(story, chart.width - 80, 15), 40)
        chart.update(0, chart.y, ui.rect.width, chart.height - words)
        draw_chart(ui, chart, self.painting, run, self.offers, self.chosen, partial(setattr, self, "chosen"))
        for shift, colour in ((1, theme.BACK), (0, theme.TEXT)):
            corner = rect.x + 40 + shift, chart.bottom + 4 + shift
            ui.paragraph(story, corner, rect.width - 80, 15, colour, centred=True, lines=2)
        pitch = min((cards.width + GAP) / len(self.offers), WIDEST_CARD)
        for number, mission in enumerate(self.offers):
            left = cards.centerx + pitch * (number - len(self.offers) / 2) + GAP / 2
            self._draw_offer(ui, cards.move_to(x=left, width=pitch - GAP), mission)

    def _draw_offer(self, ui: Ui, card: Rect, mission: Mission) -> None:
        run, layout = self.run, self.run.layouts[mission.id]
        orders = aim(layout, run.seat)
        tip = orders if ui.measure(orders, 12) > card.width * 0.6 else ""
        ui.card(card, mission.title, partial(self._choose, mission.id), mission.id == self.chosen, tip=tip)
        deck = Rect(card.x + 8, card.y + 8, card.width * 0.33, card.height - 16)
        self.decks[mission.id].draw(ui, deck)
        x, width = deck.right + 14, card.right - deck.right - 26
        ui.text(mission.title.upper(), (x, card.y + 22), 18, face="head", width=width)
        ui.text(orders, (x, card.y + 44), 15, theme.CYAN, width=width)
        y, lines = card.y + 59, (card.height - 104) // 38
        for icon, colour, words in (
            ("hazard-sign", theme.RED, mission.risk),
            ("laurels", theme.GREEN, mission.reward),
        ):
            if words:
                ui.icon(icon, (x + 9, y + 10), 17, colour)
                y += ui.paragraph(words, (x + 26, y), width - 26, 14, lines=lines) + 4
        for number, line in enumerate(reversed(stakes(run, mission).splitlines())):
            ui.text(line, (x, card.bottom - 15 - 16 * number), 13, theme.MUTED, width=width)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        draw_roster_buttons(ui, rect, self)
        ui.button(
            self.main_button_rect(rect), "Briefing", self._brief, note="Enter", primary=True, default=True
        )

    def _choose(self, mission: str) -> None:
        if mission == self.chosen == self._clicked:
            self._brief()
        self.chosen = self._clicked = mission

    def _brief(self) -> None:
        self.change(route.choose(self.run, self.chosen))
        self.app.push(RunBriefingScene(self.app, self.stored))

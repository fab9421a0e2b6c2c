"""Tells a run's opening and its ending, under the painting of the hulk."""

from pygame import Rect

from ...content.campaigns.campaign import told
from ...session.runs import StoredRun
from ..app import App
from ..menus.page import split, stack
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.tables import draw_prose
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .backdrop import draw_painting, fitted
from .hulk_chart import draw_chart
from .page import RunPage
from .soldiers import draw_face
from .wall import WallScene

TEXT_SIZE = 17


class _StoryPage(RunPage):
    """The heading and the story stand on the left, and the living on the right."""

    back_label = "Main menu"
    heading = story = note = ""
    colour: Colour = theme.AMBER

    def draw_hulk(self, ui: Ui, rect: Rect) -> None:
        draw_painting(ui, self.painting, fitted(self.painting, rect))

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        run = self.run
        width = rect.width * 0.64 if run.has_roster else min(rect.width, 860)
        wanted = ui.paragraph_height(self.story, width - 60, TEXT_SIZE) + 8 * self.story.count("\n") + 92
        hulk, lower = stack(rect, rect.height - 12 - min(max(wanted, 190), rect.height * 0.55))
        self.draw_hulk(ui, hulk.move_to(x=0, width=ui.rect.width))
        words, faces = split(lower, width)
        if run.has_roster:
            self._draw_living(ui, faces)
        else:
            words.centerx = rect.centerx
        ui.panel(words, self.colour, cut=16)
        inner = words.inflate(-48, 0)
        heading = ui.text(
            self.heading.upper(), (inner.x, words.y + 36), 28, self.colour, "head", width=inner.width * 0.65
        )
        ui.text(
            self.note,
            (inner.right, words.y + 38),
            14,
            theme.MUTED,
            anchor="midright",
            width=inner.right - heading.right - 16,
        )
        with ui.scroll("story", (inner.x, words.y + 66, inner.width, words.height - 78)) as pane:
            draw_prose(ui, pane, self.story, TEXT_SIZE)

    def _draw_living(self, ui: Ui, rect: Rect) -> None:
        run = self.run
        ui.panel(rect)
        # Recruits who came after the last mission had no part in the story.
        soldiers = [each for each in run.soldiers if each.missions] if run.results else run.going
        if not soldiers:
            ui.text("Nobody came back.", rect.center, 17, theme.MUTED, anchor="center")
        with ui.scroll("living", rect.inflate(-16, -12)) as pane:
            rows = max(1, -(-len(soldiers) // 3))
            height = min(max((pane.rect.height + 6) // rows - 6, 82), 130)
            for first in range(0, len(soldiers), 3):
                row, some, pitch = pane.row(height), soldiers[first : first + 3], pane.width / 3
                for number, soldier in enumerate(some):
                    x = row.centerx + pitch * (number + 0.5 - len(some) / 2)
                    draw_face(ui, run, soldier, (x, row.centery - 9), min(height / 2 - 13, 42))
                    y = row.centery + min(height / 2 - 13, 42) + 4
                    ui.text(soldier.name, (x, y), 14, face="bold", anchor="center", width=pitch - 6)


class OpeningScene(_StoryPage):
    def __init__(self, app: App, stored: StoredRun) -> None:
        super().__init__(app, stored)
        campaign = self.run.campaign
        self.title, self.heading = "A new run", campaign.title
        self.story = told(campaign.opening, self.run.species) or campaign.about

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        place, show = self.main_button_rect(rect), self.app.navigator.show_run
        ui.button(place, "Continue", lambda: show(self.stored), note="Enter", primary=True, default=True)


class EndingScene(_StoryPage):
    def __init__(self, app: App, stored: StoredRun) -> None:
        super().__init__(app, stored)
        run = self.run
        assert run.ending
        self.title, self.heading = f"{run.campaign.title}: the end", run.ending.title
        self.story = told(run.ending.text, run.species)
        self.colour = theme.GREEN if run.ending.won else theme.RED
        self.note = f"{sum(each.won for each in run.results)} of {counted(len(run.results), 'mission')} won"
        if run.has_roster:
            kills = sum(soldier.kills for soldier in (*run.soldiers, *run.fallen))
            self.note += f" · {counted(kills, 'kill')} · {len(run.fallen)} fallen"

    def draw_hulk(self, ui: Ui, rect: Rect) -> None:
        draw_chart(ui, rect, self.painting, self.run)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        if self.run.has_roster:
            ui.button(rect.move_to(width=152), "The fallen", lambda: self.open(WallScene), icon="death-skull")
        ui.button(
            self.main_button_rect(rect), "Finish", self.app.home, note="Enter", primary=True, default=True
        )

"""Shows the debrief: who fell, what was earned, and the traits that survivors may choose."""

from collections import Counter
from collections.abc import Hashable, Iterator

from pygame import Rect

from ...campaign import route
from ...campaign.state import Debrief
from ...session.runs import StoredRun
from ..app import App
from ..menus.page import split, stack
from ..text.objectives import objective_text
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.dialogs import Dialog
from ..widgets.tables import draw_heading, draw_prose
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .hulk_chart import draw_chart_panel
from .page import RunPage
from .soldiers import draw_face, draw_soldier
from .trait_choice import draw_offer
from .words import fate

BANNER = 158


class DebriefScene(RunPage):
    back_label = "Main menu"

    def __init__(self, app: App, stored: StoredRun) -> None:
        super().__init__(app, stored)
        assert self.run.debrief
        self.debrief: Debrief = self.run.debrief
        self.mission = self.run.campaign.missions[self.debrief.result.mission]
        self.title = f"Debrief: {self.mission.title}"

    @property
    def question(self) -> Hashable:
        """The next soldier's choice moves up under the pointer, so a double click must not take it."""
        return tuple(soldier.offered for soldier in self.run.soldiers)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        banner, rest = stack(rect, BANNER)
        self._draw_banner(ui, banner)
        news, side = split(rest, rest.width * 0.38)
        if any(soldier.offered for soldier in self.run.soldiers) and not self.run.ending:
            ui.panel(side)
            with ui.scroll("traits", side.inflate(-32, -16)) as pane:
                self._draw_promotions(ui, pane)
        else:
            draw_chart_panel(ui, side, self.painting, self.run)
        ui.panel(news)
        with ui.scroll("news", news.inflate(-32, -16)) as pane:
            draw_heading(ui, pane, "What came of it")
            draw_prose(ui, pane, self._story())
            for icon, colour, words in self._news():
                row = pane.row(ui.paragraph_height(words, pane.width - 30, 15), 8)
                ui.icon(icon, (row.x + 10, row.y + 10), 19, colour)
                ui.paragraph(words, (row.x + 30, row.y), row.width - 30, 15)

    def _draw_banner(self, ui: Ui, rect: Rect) -> None:
        run, result = self.run, self.debrief.result
        colour = theme.GREEN if result.won else theme.RED
        ui.panel(rect, colour, cut=16, line=2)
        words, faces = split(rect, 250) if self.debrief.kills else (rect, rect)
        ui.text(
            "VICTORY" if result.won else "DEFEAT",
            (words.centerx, rect.centery - 14),
            40,
            colour,
            "head",
            "center",
        )
        lasted = f"{run.campaign.act_of(result.mission)} · {counted(result.turns, 'turn')}".strip(" ·")
        ui.text(
            lasted,
            (words.centerx, rect.centery + 26),
            16,
            theme.MUTED,
            anchor="center",
            width=words.width - 30,
        )
        pitch = min((faces.width - 16) / max(len(self.debrief.kills), 1), 170)
        for number, (key, kills) in enumerate(self.debrief.kills.items()):
            soldier = run.soldier(key)
            x, radius = (
                faces.centerx - 8 + pitch * (number + 0.5 - len(self.debrief.kills) / 2),
                min(40, pitch / 2 - 4),
            )
            draw_face(ui, run, soldier, (x, rect.y + 52), radius)
            if soldier.death:
                ui.disc((x, rect.y + 52), radius + 1, theme.RED, 2)
            ink = theme.RED if soldier.death else theme.TEXT
            ui.text(soldier.name, (x, rect.y + 106), 15, ink, "bold", "center", pitch - 6)
            for y, line in (
                (124, counted(kills, "kill")),
                (141, fate(soldier)),
            ):
                ui.text(line, (x, rect.y + y), 13, theme.MUTED, anchor="center", width=pitch - 6)

    def _story(self) -> str:
        layout, won = self.run.layouts[self.mission.id], self.debrief.result.won
        if self.run.has_roster:
            return layout.victory_text if won else layout.defeat_text
        return layout.stealer_victory_text if won else layout.stealer_defeat_text

    def _news(self) -> Iterator[tuple[str, Colour, str]]:
        run, debrief, result = self.run, self.debrief, self.debrief.result

        def named(soldiers: tuple[int, ...]) -> str:
            return ", ".join(run.soldier(number).name for number in soldiers)

        for objective in run.layouts[result.mission].objectives:
            if objective.name in result.bonuses:
                yield "check-mark", theme.GREEN, objective_text(objective, run.seat)
        if debrief.salvage and run.has_roster:
            yield "spanner", theme.AMBER, f"{debrief.salvage} salvage gained."
        if debrief.ground_lost:
            yield "hazard-sign", theme.RED, f"{debrief.ground_lost} ground lost, and {run.ground} left."
        if run.ending and not result.won:
            yield "hourglass", theme.RED, "This is the end of the run."
        if debrief.fallen:
            yield "death-skull", theme.RED, f"For the wall: {named(debrief.fallen)}."
        if debrief.gear_lost:
            lost = Counter(run.data.gear[key].name for key in debrief.gear_lost)
            gear = ", ".join(name if count == 1 else f"{name} × {count}" for name, count in lost.items())
            yield "grenade", theme.MUTED, f"Used or left behind: {gear}."
        if debrief.joined:
            yield "person", theme.GREEN, f"Joined the squad: {named(debrief.joined)}."
        if debrief.recruited and not run.ending:
            yield "person", theme.CYAN, f"New recruits: {named(debrief.recruited)}."

    def _draw_promotions(self, ui: Ui, pane: Pane) -> None:
        draw_heading(ui, pane, "Survivors choose a trait")
        for soldier in self.run.soldiers:
            if soldier.offered:
                model = self.run.data.profiles[soldier.model].name
                draw_soldier(ui, pane.row(46, 2), self.run, soldier, model)
                draw_offer(ui, pane, self, soldier)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        if not route.retry_refusal(self.run):
            ui.button(rect.move_to(width=170), "Try again", self._ask_to_retry, icon="anticlockwise-rotation")
        main = self.main_button_rect(rect)
        if any(soldier.offered for soldier in self.run.soldiers) and not self.run.ending:
            ui.text(
                "A choice can wait for the squad screen.",
                (main.x - 16, main.centery),
                14,
                theme.MUTED,
                anchor="midright",
            )
        ui.button(
            main,
            "Continue",
            lambda: self.go_on(route.close_debrief(self.run)),
            note="Enter",
            primary=True,
            default=True,
        )

    def _ask_to_retry(self) -> None:
        text = "This result is forgotten. You go back to the briefing, and the dice are new."
        answers = {"Try again": lambda: self.go_on(route.retry(self.run)), "Cancel": None}
        self.app.push(Dialog(self.app, "Try again?", text, answers))

"""The title screen lies at the bottom of the stack of scenes."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from ...board.layout import Mode
from ...content.packs.active import use_campaign
from ...session import saves
from ..app import App, Scene
from ..navigator import MenuPage
from ..text.phrases import progress
from ..text.texts import texts
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Callback, Ui
from .page import backdrop
from .title_embers import draw_embers

WIDTH = 420
HEIGHT = 490
EMBER_RATE = 20
# Each entry has an icon, a note, a page, and its row, left edge and width.
MODES = {
    "Campaign": ("flying-flag", "Take one squad to the heart of a hulk", MenuPage.CAMPAIGN, (0, 0, WIDTH)),
    "Missions": ("crosshair", "Lead a squad, or the brood", MenuPage.MISSIONS, (1, 0, 234)),
    "Raid": ("cut-diamond", "Loot a plague ship", MenuPage.RAIDS, (1, 240, 180)),
    "Play with friends": ("sound-waves", "Host a game, or join one", MenuPage.FRIENDS, (2, 0, 234)),
    "Random hulk": ("rolling-dices", "A new ship every time", MenuPage.RANDOM_HULK, (2, 240, 180)),
}
LINK_HEIGHT = 28


class Resumable(NamedTuple):
    path: Path
    note: str
    is_run: bool


def _latest() -> Resumable | None:
    """Return what Continue opens. The rules of runs are slow to import, so only a player with a run waits."""
    entry: saves.SaveEntry | None
    if saves.runs_folder().exists():
        from ...session import runs
        from ..text.runs import standing

        found = runs.latest()
        if isinstance(found, runs.RunEntry):
            assert found.about
            return Resumable(found.path, f"{found.about.title} · {standing(found.about)}", True)
        entry = found
    else:
        entry = saves.latest_unfinished()
    if entry is None or (about := entry.about) is None:
        return None
    return Resumable(entry.path, f"{about.title} · {progress(about.mode, about.turn)}", False)


def _draw_link(ui: Ui, box: Rect, label: str, icon: str, on_click: Callback) -> None:
    """Draw a button that has no plate until it is pointed at."""
    if lit := ui.hotspot(box, label, on_click):
        ui.plate(box, theme.AMBER, theme.PANEL, cut=6)
    ui.icon(icon, (box.x + 17, box.centery), 18, theme.AMBER if lit else theme.MUTED)
    ui.text(label, (box.x + 34, box.centery), 15, theme.TEXT if lit else theme.MUTED, width=box.width - 38)


class TitleScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.latest: Resumable | None = None
        self._has_played = False
        self._seconds = 0.0

    def enter(self) -> None:
        use_campaign(None)
        self.latest = _latest()
        self._has_played = saves.saves_folder().exists() or saves.runs_folder().exists()
        self.app.audio.track(None)

    def update(self, dt: float) -> None:
        # This waits for `update`, since opening the audio device can hold up the first picture.
        self.app.audio.ambience("ambience_menu")
        if not self.app.settings.reduced_motion:
            self._seconds += dt

    def frame_rate(self) -> float:
        return 0 if self.app.settings.reduced_motion else EMBER_RATE

    def back(self) -> None:
        self.app.push(Dialog(self.app, "Quit?", "Close the game.", {"Quit": self.app.quit, "Cancel": None}))

    def draw(self, ui: Ui) -> None:
        column = Rect(max(40, ui.rect.width * 0.055), 0, WIDTH, HEIGHT)
        column.centery = ui.rect.centery - 12
        if not ui.layout_only:
            ui.surface.blit(backdrop(ui.surface.size))
            draw_embers(ui, self._seconds)
            self._draw_name(ui, column)
        self._draw_first(ui, Rect(column.x, column.y + 114, WIDTH, 64))
        for label, (icon, note, page, (line, left, span)) in MODES.items():
            box = Rect(column.x + left, column.y + 198 + 54 * line, span, 48)
            ui.button(box, label, self._opener(page), icon=icon, note=note)
        ui.dim((column.x, column.y + 366, WIDTH, 4 * LINK_HEIGHT + 12), 0.25)
        for number, (heading, links) in enumerate(self._links().items()):
            box = Rect(column.x + number * (WIDTH + 6) / 3, column.y + 370, WIDTH / 3 - 4, LINK_HEIGHT)
            ui.text(heading.upper(), (box.x + 8, box.centery), 12, theme.CYAN, "head")
            for line, link in enumerate(links, 1):
                _draw_link(ui, box.move(0, LINK_HEIGHT * line), *link)
        corner = Rect(ui.rect.right - 236, 16, 120, 36)
        ui.button(corner, "Settings", self._opener(MenuPage.SETTINGS), icon="cog", size=15)
        ui.button((corner.right + 6, corner.y, 94, 36), "Quit", self.app.quit, icon="power-button", size=15)
        width = ui.rect.width - 2 * column.x
        top = ui.rect.bottom - 10 - ui.paragraph_height(texts().notice, width, 13)
        ui.paragraph(texts().notice, (column.x, top), width, 13, theme.MUTED)

    def _opener(self, page: MenuPage) -> Callback:
        return partial(self.app.navigator.open_page, page)

    def _links(self) -> dict[str, list[tuple[str, str, Callback]]]:
        """Return the lesser entries under their headings, each as a label, an icon and an action."""
        return {
            "Your games": [
                ("Load game", "open-folder", self._opener(MenuPage.SAVES)),
                ("Replays", "film-projector", self._opener(MenuPage.REPLAYS)),
                ("League", "trophy", self._opener(MenuPage.LEAGUE)),
            ],
            "Workshop": [
                ("Characters", "person", self._opener(MenuPage.CHARACTERS)),
                ("Custom maps", "treasure-map", self._opener(MenuPage.CUSTOM_MAPS)),
                ("Packs", "cargo-crate", self._opener(MenuPage.PACKS)),
            ],
            "Help": [
                ("Tutorials", "graduate-cap", self._offer_tutorials),
                ("Rules", "open-book", self.app.navigator.open_rules),
                ("Credits", "scroll-unfurled", self._opener(MenuPage.CREDITS)),
            ],
        }

    def _draw_name(self, ui: Ui, column: Rect) -> None:
        letters, size = "DERELICT", 72
        widths = [ui.measure(letter, size, "head") for letter in letters]
        x, spacing = float(column.x), (WIDTH - sum(widths)) / (len(letters) - 1)
        for letter, width in zip(letters, widths, strict=True):
            ui.text(letter, (x + 2, column.y + 39), size, theme.mix(theme.BACK, theme.RED, 0.35), "head")
            ui.text(letter, (x, column.y + 36), size, theme.TEXT, "head")
            x += width + spacing
        words = ui.text(
            texts().tagline.upper(), (column.centerx, column.y + 86), 13, theme.AMBER, "head", "center"
        )
        for left, right in ((column.x, words.x - 12), (words.right + 12, column.right)):
            ui.fill((left, column.y + 86, right - left, 1), theme.mix(theme.BACK, theme.AMBER, 0.6))

    def _draw_first(self, ui: Ui, row: Rect) -> None:
        """Draw the button that this player most likely came for."""
        button = partial(ui.button, row, primary=True, default=True, size=20)
        if self.latest:
            button("Continue", partial(self._resume, self.latest), icon="play-button", note=self.latest.note)
        elif self._has_played:
            note = "The first that you have not won"
            button("Next mission", self.app.navigator.open_next_mission, icon="play-button", note=note)
        elif Mode.MISSION in self.app.settings.tutorials_done:
            note = "You know the drill. Now lead a squad of your own"
            button("Begin the campaign", self._opener(MenuPage.CAMPAIGN), icon="play-button", note=note)
        else:
            learn = partial(self.app.navigator.play_tutorial, Mode.MISSION)
            button("Learn to play", learn, icon="graduate-cap", note="New here? Start with one guided fight")

    def _resume(self, latest: Resumable) -> None:
        if latest.is_run:
            from ...session.runs import StoredRun

            self.app.navigator.show_run(StoredRun.open(latest.path))
        else:
            self.app.navigator.resume(latest.path)

    def _offer_tutorials(self) -> None:
        text = "Each is a small fight that you play with a guide."
        answers = {mode.title(): partial(self.app.navigator.play_tutorial, mode) for mode in Mode}
        self.app.push(Dialog(self.app, "Tutorials", text, {**answers, "Cancel": None}))

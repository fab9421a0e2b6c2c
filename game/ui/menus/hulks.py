"""Rolls a random hulk, tunes it, shows its plan, and plays it or keeps it as a map."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec.structs import replace
from pygame import Rect

from ...board.layout import Mode, Objective
from ...content.hulk_request import Difficulty, HulkRequest, Size, any_seed
from ...content.starter_map import Hulk, keep_hulk, load_hulk, untuned_hulk
from ..app import App
from ..text.objectives import goal, orders
from ..text.phrases import forces
from ..widgets import theme
from ..widgets.tables import caption, draw_prose
from ..widgets.ui import Ui
from .browser import prepare
from .hulk_tuner import HulkTuner
from .page import Page, split, stack
from .preview import draw_plan_panel

MOST_DIGITS = 20
# With less height than this beside the plan, the notes stand under it.
LEAST_NOTES = 150
_PITCH = 38
_DIFFICULTY_TIPS: dict[StrEnum | None, str] = {
    Difficulty.EASY: "The squad should win about two games in three.",
    Difficulty.FAIR: "Either side should win about half of the games.",
    Difficulty.HARD: "The squad should win about one game in three.",
}


def _labels(values: Iterable[StrEnum | None]) -> dict[StrEnum | None, str]:
    return {value: value.title() if value else "Any" for value in values}


class RandomHulkScene(Page):
    title = "Random hulk"
    subtitle = "The same seed and choices always give the same ship"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.mode, self.request = Mode.MISSION, HulkRequest(any_seed())
        self.tuner = HulkTuner(self.request)
        self.hulk: Hulk | None = None
        self._ask(self.mode, self.request)

    def _ask(self, mode: Mode, request: HulkRequest) -> None:
        self.mode, self.request, self.typed, self.seed_fault = mode, request, str(request.seed), ""
        if mode is Mode.RAID:
            self.tuner.stop()
        elif request == self.tuner.tuning.request:
            self.tuner.resume()
        else:
            self.tuner.start(request)
        self._load()

    def _change(self, **choices: object) -> None:
        self._ask(self.mode, replace(self.request, **choices))

    def _load(self) -> None:
        raid = self.mode is Mode.RAID
        hulk = untuned_hulk(self.mode, self.request.seed) if raid else self.tuner.tuning.hulk
        if hulk != self.hulk:
            self.hulk, self.loaded = hulk, load_hulk(hulk)

    def _type_seed(self, text: str) -> None:
        try:
            # A hulk's title shows its seed after a number sign.
            self._change(seed=int(text.strip().removeprefix("#")))
        except ValueError:
            self.seed_fault = "A seed is a whole number."
        self.typed = text

    @property
    def refusal(self) -> str:
        untuned = self.mode is Mode.MISSION and self.tuner.games_left
        return self.seed_fault or ("The hulk is not tuned yet." if untuned else "")

    def update(self, dt: float) -> None:
        if self.tuner.poll():
            self._load()
            self.app.redraw()

    def frame_rate(self) -> float:
        return 30 if self.tuner.running else 0

    def close(self) -> None:
        self.tuner.stop()

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        side, main = split(rect, max(360, rect.width * 0.32))
        mission = self.mode is Mode.MISSION
        choices, notes = stack(side, 346 if mission else 128)
        ui.panel(choices)
        row = Rect(choices.x + 16, choices.y + 12, choices.width - 32, _PITCH - 4)
        modes = {mode: mode.title() for mode in Mode}
        ui.choice(row, "Kind", modes, self.mode, lambda mode: self._ask(mode, self.request))
        row.y += _PITCH
        if mission:
            self._draw_choice(ui, row, "size", "Size", [None, *Size])
            self._draw_choice(ui, row, "objective", "Objective", [None, *Objective], across=3)
            self._draw_choice(ui, row, "difficulty", "Difficulty for the squad", [None, *Difficulty])
            if notes.height < LEAST_NOTES:
                status, (main, notes) = notes, stack(main, main.height - LEAST_NOTES - 12)
            else:
                main, status = stack(main, main.height - 76)
            self._draw_status(ui, status)
        self._draw_caption(ui, row, self.seed_fault or "Seed")
        field, button = split(row.inflate(0, 4).move(0, 2), row.width - 156)
        ui.entry(field, "Seed", self.typed, self._type_seed, MOST_DIGITS, faulty=bool(self.seed_fault))
        ui.button(button, "Roll again", lambda: self._change(seed=any_seed()), icon="rolling-dices")
        self._draw_notes(ui, notes)
        draw_plan_panel(ui, main, self.loaded.layout)

    @staticmethod
    def _draw_caption(ui: Ui, row: Rect, words: str) -> None:
        caption(ui, words, Rect(row.x, row.y, row.width, 20))
        row.y += 22

    def _draw_choice(
        self, ui: Ui, row: Rect, field: str, words: str, values: list[StrEnum | None], across: int = 4
    ) -> None:
        """Draw the buttons for one field of the request, and move `row` down past them."""
        self._draw_caption(ui, row, words)
        for first in range(0, len(values), across):
            labels, current = _labels(values[first : first + across]), getattr(self.request, field)
            ui.choice(
                row, field.title(), labels, current, lambda it: self._change(**{field: it}), _DIFFICULTY_TIPS
            )
            row.y += _PITCH

    def _draw_status(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect)
        tuner, inside = self.tuner, rect.inflate(-32, -24)
        if not tuner.games_left:
            self._draw_words(ui, inside, tuner.tuning.summary())
            return
        words, button = split(inside, inside.width - 132)
        if tuner.stopped:
            self._draw_words(ui, words, tuner.stopped)
            ui.button(button, "Go on", tuner.resume)
            return
        played = len(tuner.tuning.trials)
        games = played + tuner.games_left
        text = f"Tuning: the computer plays game {played + 1} of {games} against itself."
        ui.paragraph(text, words.topleft, words.width, lines=max(1, (words.height - 14) // 20))
        ui.bar((words.x, words.bottom - 12, words.width, 8), played / games)
        ui.button(button, "Stop", tuner.stop)

    @staticmethod
    def _draw_words(ui: Ui, rect: Rect, words: str) -> None:
        top = rect.centery - ui.paragraph_height(words, rect.width) / 2
        ui.paragraph(words, (rect.x, top), rect.width)

    def _draw_notes(self, ui: Ui, rect: Rect) -> None:
        layout = self.loaded.layout
        ui.panel(rect)
        with ui.scroll(f"notes on {layout.title}", rect.inflate(-32, -24)) as pane:
            row = pane.row(26)
            ui.text(layout.title, row.midleft, 19, face="bold", width=row.width)
            listed = orders(layout, None) if self.mode is Mode.MISSION else []
            draw_prose(ui, pane, "\n".join(listed) or goal(layout), 15, theme.AMBER)
            draw_prose(ui, pane, forces(layout), 14, theme.MUTED)
            draw_prose(ui, pane, layout.briefing, 15)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        place = (rect.x, rect.y, 190, rect.height)
        ui.button(place, "Keep as a map", self._keep, icon="save", refusal=self.refusal)
        place_main = self.main_button_rect(rect)
        ui.button(
            place_main, "Play", self._play, note="Enter", refusal=self.refusal, primary=True, default=True
        )

    def _play(self) -> None:
        # The idle worker would hold its memory for as long as this page lay under the next.
        self.tuner.stop()
        prepare(self.app, self.loaded)

    def _keep(self) -> None:
        assert self.hulk
        self.app.toast(f"Kept under Custom maps, as {keep_hulk(self.hulk).name}.", theme.GREEN)

"""This page lists one raider's raids. A name or a mistaken raid is mended here."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from ...session import league
from ..app import App
from ..widgets import theme
from ..widgets.dialogs import Dialog, Prompt
from ..widgets.tables import cells, draw_headings
from ..widgets.ui import Ui
from .leaderboard import OWN_NOTE, day, draw_haul, draw_name
from .page import Page, nothing_here, split, stack

COLUMNS = {"Date": 1.9, "Season": 1.9, "Ship": 3, "Character": 3.8, "Archeotech": 1.9, "Kills": 0.9, "": 1.5}


class MergeDialog(Dialog):
    def __init__(self, app: App, name: str, others: list[str], on_chosen: Callable[[str], None]) -> None:
        super().__init__(app, f"Merge {name} into", "", {"Cancel": None})
        self.others, self.on_chosen = others, on_chosen

    def body_height(self, ui: Ui, width: int) -> int:
        return 42 * len(self.others)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        with ui.scroll("people", rect) as pane:
            for name in self.others:
                ui.button(pane.row(38, 4), name, partial(self._answer, partial(self.on_chosen, name)))


class HistoryScene(Page):
    subtitle = OWN_NOTE

    def __init__(
        self, app: App, name: str, computer: bool, on_change: Callable[[], None], changed: bool = False
    ) -> None:
        super().__init__(app)
        self.changed = changed
        self.title, self.computer, self.on_change = name, computer, on_change
        self._load()

    def _load(self) -> None:
        self.played, self.seasons = league.results(changed=self.changed), league.seasons()
        self.raids = league.history(self.played, self.title, self.computer)
        people = {league.name_key(each.name): each.name for each in league.table(self.played)}
        self.others = {key: people[key] for key in sorted(people) if key != league.name_key(self.title)}

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if not self.raids:
            nothing_here(ui, rect, "trophy", "No raids are left under this name.")
            return
        ui.panel(rect)
        headings, rows = stack(rect.inflate(-24, -20), 20)
        with ui.scroll("raids", rows) as pane:
            for number, raid in enumerate(self.raids):
                row = pane.row(40, 0)
                *boxes, button = cells(row, list(COLUMNS.values()))
                if pane.shows(row) and not ui.layout_only:
                    if number % 2 == 0:
                        ui.fill(row, theme.RAISED)
                    self._draw_raid(ui, boxes, raid)
                ui.button(button.inflate(0, -8), "Delete", partial(self._ask_to_delete, raid), size=14)
        draw_headings(ui, Rect(headings.topleft, (pane.width, headings.height)), COLUMNS)

    def _draw_raid(self, ui: Ui, boxes: list[Rect], raid: league.Played) -> None:
        (date, season, ship, character, haul, kills), entry = boxes, raid.entry
        draw_name(ui, character, entry.character, own=entry.own)
        if entry.extracted:
            draw_haul(ui, haul, entry.archeotech)
        else:
            ui.text("Lost", haul.midleft, 15, theme.RED, "bold")
        texts = day(entry.date), self.seasons.get(raid.season, ""), entry.map, str(entry.kills)
        for cell, words in zip((date, season, ship, kills), texts, strict=True):
            ui.text(words, cell.midleft, 15, theme.MUTED, width=cell.width)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        if self.computer or not self.raids:
            return
        rename, rest = split(rect, 160)
        ui.button(rename, "Rename", self._ask_name, icon="pencil")
        alone = "" if self.others else "There is nobody else in the league."
        ui.button(split(rest, 160)[0], "Merge into…", self._ask_whom, refusal=alone)

    def _ask_name(self) -> None:
        self.app.push(Prompt(self.app, f"Rename {self.title}", self.title, self._rename_or_merge))

    def _ask_whom(self) -> None:
        self.app.push(MergeDialog(self.app, self.title, list(self.others.values()), self._rename_or_merge))

    def _rename_or_merge(self, name: str) -> None:
        self._load()
        other = self.others.get(league.name_key(name))
        if other is None:
            self._rename(name)
            return
        words = f"Every raid of {self.title} will count for {other}, in all seasons. This cannot be undone."
        answers = {"Cancel": None, "Merge": partial(self._rename, other)}
        self.app.push(Dialog(self.app, "Merge these two?", words, answers))

    def _rename(self, name: str) -> None:
        league.rename(self.title, name)
        # The lobby would otherwise enter the next raid under the old name.
        old, settings = league.name_key(self.title), self.app.settings
        self.app.change_settings(
            player_name=name if league.name_key(settings.player_name) == old else settings.player_name,
            party=tuple(
                replace(seat, name=name) if not seat.level and league.name_key(seat.name) == old else seat
                for seat in settings.party
            ),
        )
        self.title = name
        self._changed()

    def _ask_to_delete(self, raid: league.Played) -> None:
        def delete() -> None:
            league.delete_raid(raid.game)
            self._changed()

        names = ", ".join(each.entry.name for each in self.played if each.game == raid.game)
        words = (
            f"The raid on {raid.entry.map} of {day(raid.entry.date)} will no longer count for anyone in it:"
            f" {names}. This cannot be undone, even by playing it again from a save."
        )
        self.app.push(Dialog(self.app, "Delete this raid?", words, {"Keep": None, "Delete raid": delete}))

    def _changed(self) -> None:
        self._load()
        self.on_change()

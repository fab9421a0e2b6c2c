"""Lists the raid characters to pick from: the player's own, then the shipped ones."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from pygame import Rect

from ...content.characters import EXAMPLE, OwnCharacter, characters_folder, own_characters
from ...content.raid_data import raid_data
from ...raid.setup import Profile
from ...session.store import write_atomically
from ..app import App
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .folders import reveal_folder

ROW = 42


class CharacterList:
    def __init__(self, app: App) -> None:
        self.app = app
        self.own = own_characters()
        self._revealed = ""

    def profiles(self) -> dict[str, Profile]:
        return raid_data().raiders | {own.profile.id: own.profile for own in self.own if own.profile}

    def rescan(self) -> bool:
        """Return whether the player's files have changed."""
        before, self.own = self.own, own_characters()
        return self.own != before

    def draw(self, ui: Ui, rect: Rect, chosen: Profile, on_pick: Callable[[Profile], object]) -> None:
        with ui.scroll("characters", rect) as pane:
            for own in self.own:
                if own.profile:
                    _draw_row(ui, pane, own.profile, chosen, on_pick)
                else:
                    self._draw_faulty(ui, pane.row(ROW, 4), own)
            for profile in raid_data().raiders.values():
                _draw_row(ui, pane, profile, chosen, on_pick)
            ui.button(pane.row(ROW), "Write your own", self._explain, icon="pencil")
        if chosen.id != self._revealed:
            self._revealed = chosen.id
            row = next((c.rect for c in ui.controls.drawn if c.pane is pane and c.name == chosen.name), rect)
            pane.reveal(row)

    def _draw_faulty(self, ui: Ui, row: Rect, own: OwnCharacter) -> None:
        answers = {"OK": None, "Open folder": partial(reveal_folder, self.app, own.path.parent)}
        explain = partial(Dialog, self.app, "Character not read", own.problem, answers)
        ui.card(row, own.path.name, lambda: self.app.push(explain()), tip=own.problem)
        ui.icon("hazard-sign", (row.x + 25, row.centery), 24, theme.RED)
        ui.text(own.path.name, (row.x + 48, row.centery - 8), 15, face="bold", width=row.width - 54)
        ui.text("Has a problem", (row.x + 48, row.centery + 9), 12, theme.RED)

    def _explain(self) -> None:
        text = (
            "A character is a small text file with the figures from its card. Start from the example: it is"
            f" listed here at once, and follows your edits.\n\n{characters_folder()}"
        )
        self.app.push(
            Dialog(self.app, "Your own character", text, {"Copy example": self._copy, "Cancel": None})
        )

    def _copy(self) -> None:
        keep_character(EXAMPLE, "my-character")
        self.rescan()
        reveal_folder(self.app, characters_folder())


def keep_character(source: Path, stem: str) -> Path:
    """Copy a file among the player's characters, under a name that none of them has."""
    paths = (characters_folder() / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    path = next(path for path in paths if not path.exists())
    write_atomically(path, source.read_bytes())
    return path


def _draw_row(
    ui: Ui, pane: Pane, profile: Profile, chosen: Profile, on_pick: Callable[[Profile], object]
) -> None:
    row = pane.row(ROW, 4)
    ui.card(row, profile.name, partial(on_pick, profile), profile.id == chosen.id)
    if pane.shows(row) and not ui.layout_only:
        ui.portrait(profile.figure, (row.x + 25, row.centery), 17)
        ui.text(profile.name, (row.x + 48, row.centery - 8), 15, face="bold", width=row.width - 54)
        ui.text(profile.faction, (row.x + 48, row.centery + 9), 12, theme.MUTED, width=row.width - 54)

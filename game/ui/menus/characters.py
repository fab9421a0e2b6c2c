"""Lists the raid characters to pick from: the player's own, then the shipped ones."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from ...content.characters import OwnCharacter, own_characters
from ...content.raid_data import raid_data
from ...raid.setup import Profile
from ..app import App
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .character_actions import copy_character, edit_character, new_character
from .folders import reveal_folder
from .roster_files import RosterFilesScene

ROW = 42


class CharacterList:
    def __init__(self, app: App) -> None:
        self.app = app
        self.own = own_characters()
        self._revealed = ""

    def profiles(self) -> dict[str, Profile]:
        return raid_data().raiders | {own.profile.id: own.profile for own in self.own if own.profile}

    def path_of(self, profile: Profile) -> Path | None:
        """A shipped character has no file."""
        return next((own.path for own in self.own if own.profile and own.profile.id == profile.id), None)

    def captions(self) -> dict[str, str]:
        """Return each row's second line. A namesake of another character also shows its file's name."""
        profiles = self.profiles()
        names = Counter(profile.name for profile in profiles.values())
        captions = {key: profile.faction for key, profile in profiles.items()}
        for own in self.own:
            if own.profile and names[own.profile.name] > 1:
                captions[own.profile.id] = " · ".join(filter(None, (own.path.name, own.profile.faction)))
        return captions

    def rescan(self) -> bool:
        """Return whether the player's files have changed."""
        before, self.own = self.own, own_characters()
        return self.own != before

    def draw(self, ui: Ui, rect: Rect, chosen: Profile, on_pick: Callable[[Profile], object]) -> None:
        new = Rect(rect.x, rect.bottom - 36, rect.width / 3 - 3, 36)
        ui.button(new, "New", partial(new_character, self.app, on_pick), size=15)
        ui.button(new.move_to(centerx=rect.centerx), "Import", self._import, size=15)
        if path := self.path_of(chosen):
            label, change = "Edit", partial(edit_character, self.app, path, on_pick)
        else:
            label, change = "Copy", partial(copy_character, self.app, chosen, None, on_pick)
        ui.button(new.move_to(right=rect.right), label, change, size=15)
        captions = self.captions()
        with ui.scroll("characters", (rect.topleft, (rect.width, rect.height - 44))) as pane:
            for own in self.own:
                if own.profile:
                    _draw_row(ui, pane, own.profile, captions[own.profile.id], chosen, on_pick)
                else:
                    self._draw_faulty(ui, pane.row(ROW, 4), own)
            for profile in raid_data().raiders.values():
                _draw_row(ui, pane, profile, captions[profile.id], chosen, on_pick)
        if chosen.id != self._revealed:
            self._revealed = chosen.id
            row = next((c.rect for c in ui.controls.drawn if c.pane is pane and c.name == chosen.name), rect)
            pane.reveal(row)

    def _import(self) -> None:
        self.app.push(RosterFilesScene(self.app))

    def _draw_faulty(self, ui: Ui, row: Rect, own: OwnCharacter) -> None:
        answers = {"OK": None, "Open folder": partial(reveal_folder, self.app, own.path.parent)}
        explain = partial(Dialog, self.app, "Character not read", own.problem, answers)
        ui.card(row, own.path.name, lambda: self.app.push(explain()), tip=own.problem)
        ui.icon("hazard-sign", (row.x + 25, row.centery), 24, theme.RED)
        ui.text(own.path.name, (row.x + 48, row.centery - 8), 15, face="bold", width=row.width - 54)
        ui.text("Has a problem", (row.x + 48, row.centery + 9), 12, theme.RED)


def _draw_row(
    ui: Ui, pane: Pane, profile: Profile, caption: str, chosen: Profile, on_pick: Callable[[Profile], object]
) -> None:
    row = pane.row(ROW, 4)
    ui.card(row, profile.name, partial(on_pick, profile), profile.id == chosen.id)
    if pane.shows(row) and not ui.layout_only:
        ui.portrait(profile.figure, (row.x + 25, row.centery), 17)
        ui.text(profile.name, (row.x + 48, row.centery - 8), 15, face="bold", width=row.width - 54)
        ui.text(caption, (row.x + 48, row.centery + 9), 12, theme.MUTED, width=row.width - 54)

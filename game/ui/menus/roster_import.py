"""Shows a roster's Characters, and saves the chosen ones or the whole roster as an army."""

from functools import partial
from pathlib import Path

from pygame import Rect

from ...content.characters import Fields, own_characters, profile_of
from ...content.rosters.army import RosterArmy, roster_army
from ...content.rosters.raiders import roster_characters
from ...content.rosters.units import read_roster
from ...core.errors import InputError
from ...raid.setup import Profile
from ...session.army_files import add_army
from ...session.character_files import add_character
from ..app import App
from ..character_card import draw_card
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .character_actions import edit_character
from .editor.scene import EditorScene
from .page import Page, nothing_here, split


class ImportScene(Page):
    title = "Import"

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        roster = read_roster(path)
        self.subtitle, self.characters = roster.name or path.name, roster_characters(roster)
        # These three are keyed by a character's place in the list.
        self.profiles = {
            number: profile_of(each.model.fields)
            for number, each in enumerate(self.characters)
            if not each.faults
        }
        self.saved: dict[int, Path] = {}
        self.chosen = set(self.profiles)
        for own in own_characters():
            for number, each in enumerate(self.characters):
                if (
                    own.profile
                    and not each.faults
                    and own.profile == profile_of(each.model.fields, own.profile.id)
                ):
                    self._mark_saved(number, own.path)
        self.shown = next(iter(self.profiles), 0)
        self.army: RosterArmy | None = None
        self.army_refusal = ""
        try:
            self.army = roster_army(roster)
        except InputError as error:
            self.army_refusal = str(error)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        offer = "\nYou can save the roster as a GM's army." if self.army else ""
        if not self.characters:
            nothing_here(ui, rect, "person", f"This roster has no Character.{offer}")
            return
        listing, card = split(rect, max(300, rect.width * 0.3))
        with ui.scroll("characters", listing) as pane:
            for number in range(len(self.characters)):
                self._draw_row(ui, pane.row(52, 4), number)
        character = self.characters[self.shown]
        if character.faults:
            faults = "\n".join(character.faults)
            nothing_here(ui, card, "hazard-sign", f"{character.name} may not raid.\n{faults}{offer}")
            return
        if left_out := self.profiles[self.shown].left_out:
            words = (
                f"Left out, with no effect in a raid: {'; '.join(left_out)}. Edit can add the nearest trait."
            )
            height = min(ui.paragraph_height(words, card.width - 28, 14) + 16, card.height // 3)
            ui.panel(note := Rect(card.topleft, (card.width, height)), theme.AMBER)
            with ui.clipped(note):
                ui.paragraph(words, (note.x + 14, note.y + 8), note.width - 28, 14, theme.AMBER)
            card = Rect(card.x, note.bottom + 8, card.width, card.height - height - 8)
        draw_card(ui, card, self.profiles[self.shown])

    def _draw_row(self, ui: Ui, row: Rect, number: int) -> None:
        character, profile = self.characters[number], self.profiles.get(number)
        name = profile.name if profile else character.name
        ui.card(row, name, partial(setattr, self, "shown", number), number == self.shown)
        mark = Rect(row.x + 12, row.centery - 12, 24, 24)
        if profile is None:
            ui.icon("hazard-sign", mark.center, 24, theme.RED)
            note, colour = " ".join(character.faults), theme.RED
        elif number in self.saved:
            ui.icon("check-mark", mark.center, 20, theme.GREEN)
            note, colour = f"Saved as {self.saved[number].name}", theme.GREEN
        else:
            ui.card(mark, f"Keep {name}", partial(self.chosen.symmetric_difference_update, {number}))
            if number in self.chosen:
                ui.icon("check-mark", mark.center, 14, theme.CYAN)
            note, colour = f"May raid · {len(profile.left_out) or 'nothing'} left out", theme.MUTED
        ui.text(name, (row.x + 48, row.centery - 9), 16, face="bold", width=row.width - 56)
        ui.text(note, (row.x + 48, row.centery + 11), 13, colour, width=row.width - 56)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        main = self.main_button_rect(rect)
        as_army = self.army is not None and not self.profiles
        barred = "" if self.shown in self.profiles else "Pick a character that may raid."
        ui.button(main.move(-424, 0), "Edit", self._edit, icon="pencil", refusal=barred)
        army, save = (main, main.move(-212, 0)) if as_army else (main.move(-212, 0), main)
        ui.button(
            army,
            "Save as an army",
            self._save_army,
            refusal=self.army_refusal,
            primary=as_army,
            default=as_army,
        )
        ui.button(
            save,
            "Save",
            self._save,
            note=counted(len(self.chosen), "character"),
            refusal="" if self.chosen else "No character is ticked.",
            primary=not as_army,
            default=not as_army,
        )

    def _mark_saved(self, number: int, path: Path) -> None:
        self.saved[number] = path
        self.chosen.discard(number)

    def _keep(self, number: int, fields: Fields) -> None:
        self._mark_saved(number, add_character(fields))
        self.profiles[number] = profile_of(fields)

    def _save(self) -> None:
        numbers = sorted(self.chosen)
        for number in numbers:
            self._keep(number, self.characters[number].model.fields)
        self.app.toast(f"Saved {counted(len(numbers), 'character')} for the raid lobby.")

    def _edit(self) -> None:
        number = self.shown

        def show(profile: Profile) -> None:
            self.profiles[number] = profile

        if number in self.saved:
            edit_character(self.app, self.saved[number], show)
        else:
            self.app.push(
                EditorScene(self.app, self.characters[number].model.fields, partial(self._keep, number))
            )

    def _save_army(self) -> None:
        assert self.army
        path = add_army(self.army.fields)
        self.army_refusal = f"It is saved as {path.name}."
        models = counted(sum(model["count"] for model in self.army.fields["models"]), "model")
        lines = [f"{self.army.fields['name']} has {models}. Pick it under GMs, armies in the raid lobby."]
        lines += ["Left out:", *self.army.left_out] if self.army.left_out else []
        self.app.push(Dialog(self.app, "Army saved", "\n".join(lines)))

"""The editor shows a profile's fields beside its card and its odds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from ....content.character_draft import PROFILE, TRAITS, CharacterDraft, Section
from ....content.characters import Fields
from ....content.raid_data import raid_data
from ...app import App
from ...character_card import draw_card
from ...text.phrases import counted
from ...text.raid_rules import match_ups
from ...widgets import theme
from ...widgets.dialogs import Dialog
from ...widgets.tables import draw_table
from ...widgets.ui import Ui
from ..page import Page, split, stack
from .form import Form
from .look import draw_look, use_picture
from .tabs import draw_profile, draw_traits, draw_weapons

_TABS = {"Profile": draw_profile, "Weapons": draw_weapons, "Traits": draw_traits, "Look": draw_look}
_FOES = ("poxwalker", "plague_marine")
_ODDS_HEIGHT = 134


def _tab_of(section: Section) -> str:
    return "Profile" if section == PROFILE else "Traits" if section == TRAITS else "Weapons"


class EditorScene(Page):
    """Edits a copy of `fields`. It closes after `on_save`, unless that raises an `InputError`."""

    def __init__(
        self, app: App, fields: Fields, on_save: Callable[[Fields], object], nurgle: bool = False
    ) -> None:
        super().__init__(app)
        self.title = "Nurgle model" if nurgle else "Character"
        self.draft, self._before, self._on_save = CharacterDraft(fields, nurgle), fields, on_save
        self.tab = "Traits" if self.draft.left_out else "Profile"

    @property
    def unsaved(self) -> str:
        changed = self.draft.fields != self._before
        return f"Your changes to {self.draft.profile.name} are not saved." if changed else ""

    def take_file(self, path: Path) -> bool:
        use_picture(self.draft, path)
        self.tab = "Look"
        return True

    def back(self) -> None:
        if not self.unsaved:
            self.app.pop()
            return
        save = {} if self.draft.problem else {"Save": self._save}
        answers = {**save, "Keep editing": None, "Discard": self.app.pop}
        self.app.push(Dialog(self.app, "Leave the editor?", self.unsaved, answers))

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        left, right = split(rect, rect.width * 0.5)
        bar, sheet = stack(left, 34)
        faulty = {_tab_of(section) for section, _ in self.draft.mistakes}
        ui.choice(bar, "Tab", {tab: tab for tab in _TABS}, self.tab, partial(setattr, self, "tab"))
        for number, tab in enumerate(_TABS, 1):
            if tab in faulty:
                ui.icon(
                    "hazard-sign", (bar.x + bar.width * number / len(_TABS) - 18, bar.centery), 16, theme.RED
                )
        ui.panel(sheet)
        with ui.scroll(self.tab, sheet.inflate(-24, -20)) as pane:
            _TABS[self.tab](Form(self.app, ui, pane, self.draft))
        card, odds = stack(right, right.height - _ODDS_HEIGHT - 12)
        draw_card(ui, card, self.draft.profile)
        ui.panel(odds)
        with ui.scroll("odds", odds.inflate(-28, -14)) as pane:
            foes = tuple(raid_data().nurgle[foe] for foe in _FOES)
            draw_table(ui, pane, match_ups(self.draft.profile, foes))
        if self.draft.problem:
            # The card and the odds are those from before the mistake.
            ui.dim(right, 0.55)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        button, draft = self.main_button_rect(rect), self.draft
        if draft.problem:
            words = f"{counted(len(draft.mistakes), 'mistake')} to mend" if draft.mistakes else draft.problem
            ui.text(words, (button.x - 16, rect.centery), 16, theme.RED, "bold", "midright", rect.width - 220)
        ui.button(button, "Save", self._save, refusal=draft.problem, primary=True)

    def _save(self) -> None:
        self._on_save(self.draft.fields)
        self.app.pop()

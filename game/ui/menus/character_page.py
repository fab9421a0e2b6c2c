"""The Characters page makes, copies, changes and deletes raid characters."""

from functools import partial
from pathlib import Path

from pygame import Rect

from ...content.raid_data import raid_data
from ...raid.setup import Profile
from ...session.store import delete_file
from ..app import App
from ..character_card import draw_card
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .character_actions import copy_character
from .characters import CharacterList
from .folders import RESCAN_SECONDS
from .page import Page, split


class CharactersScene(Page):
    title = "Characters"
    subtitle = "Raiders of your own, and those that come with the game"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.characters = CharacterList(app)
        self._chosen_id = next((own.profile.id for own in self.characters.own if own.profile), "")
        self._since_scan = 0.0

    @property
    def chosen(self) -> Profile:
        return self.characters.profiles().get(self._chosen_id) or next(iter(raid_data().raiders.values()))

    def enter(self) -> None:
        self.characters.rescan()

    def update(self, dt: float) -> None:
        self._since_scan += dt
        if self._since_scan > RESCAN_SECONDS:
            self._since_scan = 0
            if self.characters.rescan():
                self.app.redraw()

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        listing, card = split(rect, 300)
        self.characters.draw(ui, listing, self.chosen, self._choose)
        draw_card(ui, card, self.chosen)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        path, box = self.characters.path_of(self.chosen), Rect(rect.right - 150, rect.y, 150, rect.height)
        if path:
            ui.button(box, "Delete", partial(self._ask_to_delete, path), icon="trash-can")
            copy = partial(copy_character, self.app, self.chosen, path, self._choose)
            ui.button(box.move(-162, 0), "Copy", copy, icon="scroll-unfurled")

    def _choose(self, profile: Profile) -> None:
        self._chosen_id = profile.id

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            delete_file(path)
            self.characters.rescan()

        text = f"{self.chosen.name} and its file, {path.name}, will be gone for good. Saved raids keep it."
        self.app.push(Dialog(self.app, "Delete this character?", text, {"Keep": None, "Delete": delete}))

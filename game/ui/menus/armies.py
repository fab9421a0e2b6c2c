"""Lists the player's armies, for a GM to pick, make, change or delete one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from ...content.armies import Army, OwnArmy, own_armies, plain_fields, read_army_text
from ...content.characters import Fields
from ...content.raid_data import raid_data, read_raid_file
from ...session.army_files import add_army, change_army
from ...session.store import delete_file
from ..app import App
from ..character_card import draw_card
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.dialogs import Dialog, Prompt
from ..widgets.ui import Callback, Ui
from .editor.scene import EditorScene
from .page import Page, nothing_here, split, stack
from .roster_files import RosterFilesScene

SHIPS_OWN = "No army: the ship's own models"


def _starter_model() -> Fields:
    """Return the ship's first model. Its loot is left to its kind, which editing may change."""
    table = read_raid_file("nurgle")[next(iter(raid_data().nurgle))]
    return {key: value for key, value in table.items() if key != "loot_on"}


class ArmiesScene(Page):
    title = "Armies"

    def __init__(self, app: App, chosen: Path | None, on_pick: Callable[[Path | None], object]) -> None:
        super().__init__(app)
        self.chosen, self._on_pick, self.kind = chosen, on_pick, 0
        self.armies = own_armies()

    @property
    def own(self) -> OwnArmy | None:
        return next((own for own in self.armies if own.path == self.chosen), None)

    def enter(self) -> None:
        known, self.armies = {own.path for own in self.armies}, own_armies()
        self.chosen = next((own.path for own in self.armies if own.path not in known), self.chosen)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        listing, main = split(rect, 250)
        with ui.scroll("armies", listing) as pane:
            self._draw_army(ui, pane.row(48, 4), None, "No army", "The ship's own models")
            for own in self.armies:
                note = (
                    f"{counted(len(own.army.models), 'model')} · {own.path.name}"
                    if own.army
                    else "Has a problem"
                )
                self._draw_army(
                    ui, pane.row(48, 4), own.path, own.army.name if own.army else own.path.name, note
                )
            ui.button(pane.row(40, 4), "Import a roster", lambda: self.app.push(RosterFilesScene(self.app)))
            ui.button(pane.row(40), "New army", partial(self._ask_name, "New army", self._new))
        if self.own is None:
            nothing_here(
                ui,
                main,
                "biohazard",
                "The GM runs the map's garrisons. Import or make an army to replace them.",
            )
        elif self.own.army is None:
            nothing_here(ui, main, "hazard-sign", self.own.problem)
        else:
            self._draw_models(ui, main, self.own.army)

    def _draw_army(self, ui: Ui, row: Rect, path: Path | None, name: str, note: str) -> None:
        ui.card(row, name, partial(setattr, self, "chosen", path), path == (self.own and self.own.path))
        ui.text(name, (row.x + 12, row.centery - 9), 16, face="bold", width=row.width - 24)
        ui.text(note, (row.x + 12, row.centery + 10), 12, theme.MUTED, width=row.width - 24)

    def _draw_models(self, ui: Ui, rect: Rect, army: Army) -> None:
        listing, right = split(rect, 300)
        self.kind = min(self.kind, len(army.kinds) - 1)
        with ui.scroll("models", listing) as pane:
            for number, (profile, count) in enumerate(army.kinds):
                row = pane.row(40, 4)
                ui.card(row, profile.name, partial(setattr, self, "kind", number), number == self.kind)
                if pane.shows(row) and not ui.layout_only:
                    ui.portrait(profile.figure, (row.x + 23, row.centery), 16)
                    ui.text(profile.name, (row.x + 46, row.centery), 15, face="bold", width=row.width - 92)
                    ui.text(str(count), (row.right - 10, row.centery), 15, theme.AMBER, "head", "midright")
        bar, card = stack(right, 36)
        profile, count = army.kinds[self.kind]
        last = "An army needs a model." if len(army.kinds) == 1 else ""
        buttons: tuple[tuple[str, Callback, str], ...] = (
            ("One more", partial(self._count, count + 1), ""),
            ("One fewer", partial(self._count, count - 1), "" if count > 1 else "Remove it instead."),
            ("Edit", partial(self._edit, False), ""),
            ("Add a kind", partial(self._edit, True), ""),
            ("Remove", self._confirm_removal, last),
        )
        pitch = (bar.width + 6) / len(buttons)
        for number, (label, action, refusal) in enumerate(buttons):
            ui.button(
                (bar.x + number * pitch, bar.y, pitch - 6, bar.height),
                label,
                action,
                refusal=refusal,
                size=15,
            )
        draw_card(ui, card, profile)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        own, main = self.own, self.main_button_rect(rect)
        if own:
            ui.button(
                (rect.topleft, (130, rect.height)), "Delete army", partial(self._confirm_deletion, own.path)
            )
        if own and own.army:
            rename = partial(self._ask_name, own.army.name, self._rename)
            ui.button((rect.x + 142, rect.y, 130, rect.height), "Rename", rename)
        refusal = own.problem if own else ""
        ui.button(main, "Choose", self._choose, note="Enter", refusal=refusal, primary=True, default=True)

    def _choose(self) -> None:
        self._on_pick(self.own.path if self.own else None)
        self.app.pop()

    def _ask_name(self, name: str, on_done: Callable[[str], object]) -> None:
        self.app.push(Prompt(self.app, "The army's name", name, on_done))

    def _new(self, name: str) -> None:
        self.chosen = add_army({"name": name, "models": [_starter_model()]})
        self.armies = own_armies()

    def _open(self) -> tuple[Fields, Callable[[], None]]:
        """Return the chosen army's fields, and a function that saves them once they are changed."""
        path = self.chosen
        assert path
        text = read_army_text(path)
        fields = plain_fields(text)

        def save() -> None:
            self.chosen = change_army(path, fields, text)
            self.armies = own_armies()

        return fields, save

    def _rename(self, name: str) -> None:
        fields, save = self._open()
        fields["name"] = name
        save()

    def _count(self, count: int) -> None:
        fields, save = self._open()
        if count:
            fields["models"][self.kind]["count"] = count
        else:
            del fields["models"][self.kind]
        save()

    def _edit(self, as_new: bool) -> None:
        """A new kind starts as a copy of the one shown."""
        fields, save = self._open()
        model = fields["models"][self.kind]
        count = model.pop("count", 1)
        number = len(fields["models"]) if as_new else self.kind

        def keep(edited: Fields) -> None:
            model["count"] = count
            fields["models"][number : number + 1] = [{"count": 1 if as_new else count, **edited}]
            save()
            self.kind = number

        self.app.push(EditorScene(self.app, {"keywords": ["Infantry"], **model}, keep, nurgle=True))

    def _confirm_removal(self) -> None:
        answers = {"Cancel": None, "Remove": partial(self._count, 0)}
        self.app.push(
            Dialog(self.app, "Remove this kind?", "Its profile will be gone from the army.", answers)
        )

    def _confirm_deletion(self, path: Path) -> None:
        def delete() -> None:
            delete_file(path)
            self.armies = own_armies()

        answers = {"Cancel": None, "Delete": delete}
        self.app.push(Dialog(self.app, "Delete this army?", f"{path.name} will be gone for good.", answers))

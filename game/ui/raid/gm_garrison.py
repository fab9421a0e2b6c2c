"""A GM's controls before the raid: posting, shifting, removing and giving away models."""

from functools import partial

from pygame import Rect

from ...board.geometry import Square
from ...raid.commands import Dismiss, EndPhase, Post, Shift, Transfer
from ...raid.model import Model
from ...raid.setup import Profile, gm_seat
from ...raid.systems.arrivals import left_to_post
from ...raid.view import RaidView
from ..board import marks
from ..board.marks import Mark
from ..play.cards import Card
from ..play.flow import GameFlow
from ..play.hud import Button
from ..text.phrases import counted
from ..text.raid_rules import stats
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .decision_controls import PendingChoices
from .forecast import strip
from .gm import GmControls
from .menu import Choice


def _summary(kind: Profile) -> str:
    figures = " · ".join(f"{name} {value}" for name, value in stats(kind).items())
    return f"{figures}\n{', '.join(dict.fromkeys(weapon.name for weapon in kind.weapons))}"


class GarrisonControls(GmControls):
    def __init__(self, flow: GameFlow[RaidView], pending: PendingChoices, view: RaidView) -> None:
        super().__init__(flow, pending, view)
        self.kinds = view.setup.postable(view.acting_gm)
        if all(kind.id != self.pending.posting for kind in self.kinds):
            self.pending.posting = self.kinds[0].id
        # The model that has been picked up, to stand elsewhere.
        self.held: Model | None = None

    def _command(self, square: Square) -> Post | Shift:
        return Shift(self.held.id, square) if self.held else Post(self.pending.posting, square)

    def click(self, square: Square) -> None:
        model = self.view.at.get(square)
        if self.menu:
            self.click_with_menu(square)
        elif model and model.seat != self.flow.decision.seat:
            self.refuse_other_gms(model)
        elif model:
            self.held = None if model is self.held else model
        elif square in self.view.board.floor:
            self.order(self._command(square))

    def right_click(self, square: Square) -> None:
        if model := self.view.at.get(square):
            self.order(Dismiss(model.id))

    def cancel(self) -> bool:
        if super().cancel():
            return True
        held, self.held = self.held, None
        return held is not None

    def cycle(self, step: int) -> None:
        ids = [kind.id for kind in self.kinds]
        self._choose(ids[(ids.index(self.pending.posting) + step) % len(ids)])

    def _choose(self, kind: str) -> None:
        self.pending.posting, self.held = kind, None

    def _remove(self) -> None:
        square = self.held.square if self.held else self.flow.pointer.square
        if square and square in self.view.at:
            self.right_click(square)
        else:
            self.flow.refuse("Pick a model first.")

    def _offer_transfer(self) -> None:
        view, held = self.view, self.held
        assert held
        lots: dict[str, tuple[int, ...]] = {f"this {held.name}": (held.id,)}
        mates = tuple(model.id for model in view.commanded if model.garrison == held.garrison)
        if held.garrison is not None and len(mates) > 1:
            lots["its garrison"] = mates
        choices = [
            Choice(
                f"{self.flow.presenter.seat_name(gm_seat(gm))}: {what}",
                counted(len(models), "model"),
                partial(self.order, Transfer(models, gm)),
            )
            for gm in range(view.setup.gm_count)
            if gm != view.acting_gm
            for what, models in lots.items()
        ]
        self.open_menu("Give to", choices, held.square)

    def cards(self) -> list[Card]:
        return [
            Card(
                kind.name,
                kind.figure,
                selected=kind.id == self.pending.posting and not self.held,
                tip=_summary(kind),
                on_click=partial(self._choose, kind.id),
                face=partial(self._face, kind),
            )
            for kind in self.kinds
        ]

    def _face(self, kind: Profile, ui: Ui, row: Rect) -> None:
        posted = sum(model.profile.id == kind.id for model in self.view.commanded)
        ui.portrait(kind.figure, (row.x + 20, row.centery), row.height / 2 - 2)
        left = left_to_post(self.view, kind.id)
        count = str(posted) if left is None else f"{posted}/{posted + left}"
        colour = theme.AMBER if left else theme.MUTED
        tag = ui.text(count, (row.right - 10, row.centery), 13, colour, "head", "midright")
        ui.text(kind.name, (row.x + 42, row.centery), 15, face="bold", width=tag.x - row.x - 48)

    def buttons(self) -> list[Button]:
        everyone = [Dismiss(model.id) for model in self.view.commanded]
        empty = "" if everyone else "You have no models."
        give = Button(
            "Give",
            self._offer_transfer,
            "hand",
            "raid_give",
            tip="Hand this model, or its garrison, to another GM.",
            refusal="" if self.held else "Pick a model first.",
        )
        return [
            Button("Next kind", partial(self.cycle, 1), "person", "next_model"),
            Button(
                "Remove",
                self._remove,
                "trash-can",
                "raid_remove",
                tip="Or right-click a model.",
                refusal=empty,
            ),
            Button("Clear all", partial(self.order, *everyone), "cancel", refusal=empty),
            *[give] * (self.view.setup.gm_count > 1),
            self.rot_button(),
        ]

    def finish(self) -> Button:
        note = counted(len(self.view.commanded), "model")
        if self.view.acting_gm + 1 < self.view.setup.gm_count:
            return Button(
                "Done",
                partial(self._confirm, "Done", "Pass to the next GM?"),
                key="end_turn",
                note=note,
                primary=True,
            )
        return Button(
            "Begin",
            partial(self._confirm, "Begin", "Begin the raid?"),
            key="end_turn",
            note=note,
            primary=True,
        )

    def _confirm(self, answer: str, title: str) -> None:
        app = self.flow.app
        text = f"You have {counted(len(self.view.commanded), 'model')}, and cannot change them afterwards."
        answers = {answer: partial(self.order, EndPhase()), "Go back": None}
        app.push(Dialog(app, title, text, answers))

    def marks(self) -> list[Mark]:
        shown: list[Mark] = [marks.Brackets(self.held.square, theme.CYAN)] if self.held else []
        square = self.flow.pointer.square
        if square and not self.menu and self.view.allows(self._command(square)):
            kind = self.held.profile if self.held else self.view.setup.profiles[self.pending.posting]
            shown.append(marks.Ghost(square, kind.figure))
        return shown

    def draw(self, ui: Ui, area: Rect) -> None:
        facts = [
            ("flying-flag", "Pick a kind on the left, then squares to post it", theme.GREEN),
            ("hand", "Pick a model to move it", theme.MUTED),
        ]
        if self.held:
            facts = [("hand", f"Pick a square for this {self.held.name}, or remove it", theme.CYAN)]
        strip(ui, area, facts)
        super().draw(ui, area)

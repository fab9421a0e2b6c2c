"""A raid's cards, buttons, overlays and popups."""

from functools import partial

from pygame import Rect

from ...raid.components import Fate
from ...raid.model import Model
from ..board.marks import Mark
from ..play import hud
from ..play.cards import Card
from ..play.hud import Button, HudLayout
from ..play.mode import HandoverPrompt, ModeHud
from ..widgets import theme
from ..widgets.ui import Ui
from . import cards
from .controls import RaidControls
from .gm_garrison import GarrisonControls
from .overlays import OVERLAYS, SHOWN_AT_FIRST, overlay_marks
from .popups import TRAY_WIDTH, DiceTray
from .presenter import RaidPresenter
from .questions import QuestionControls, prompt_for


class RaidHud(ModeHud):
    def __init__(self, controls: RaidControls, presenter: RaidPresenter) -> None:
        self.controls, self.presenter, self.flow = controls, presenter, controls.flow
        self.app, self.client = controls.app, controls.client
        self.overlays = SHOWN_AT_FIRST

    def gauges(self, ui: Ui, right: float) -> float:
        return self.presenter.gauges(ui, self.flow.shown, right)

    def handover(self) -> HandoverPrompt:
        if isinstance(self.controls.current, QuestionControls):
            return HandoverPrompt(prompt_for(self.flow.view)[0])
        return HandoverPrompt()

    def _inspect_pointed(self) -> None:
        if (
            model := self.flow.shown.at.get(self.flow.pointer.square or (0, 0))
            or self.controls.focused_model()
        ):
            self.controls.current.inspect(model)

    def _visit(self, model: Model) -> None:
        """A second click, with the raider already in the middle, opens its card."""
        if model.aboard and not self.flow.board.rect_of(model.square).inflate(120, 120).collidepoint(
            HudLayout(self.flow.ui.rect).clear.center
        ):
            self.flow.board.look_at(model.square)
        else:
            self.controls.current.inspect(model)

    def cards(self) -> list[Card]:
        if isinstance(self.controls.current, GarrisonControls):
            return self.controls.current.cards()
        listed = self.presenter.cards(self.flow.shown)
        for card, model in zip(listed, cards.in_order(self.flow.shown), strict=True):
            card.on_click = partial(self._visit, model)
        return listed

    def buttons(self) -> list[Button]:
        return self.controls.current.buttons() if self.flow.asked else []

    def finish(self) -> Button | None:
        return self.controls.current.finish() if self.flow.asked else None

    def tools(self) -> list[Button]:
        asks = self.app.settings.raid_asks_all
        return [
            *(
                Button(
                    each.label,
                    partial(self._toggle, action),
                    each.icon,
                    action,
                    selected=action in self.overlays,
                )
                for action, each in OVERLAYS.items()
            ),
            Button(
                "Character card",
                self._inspect_pointed,
                "scroll-unfurled",
                "raid_card",
                tip="Character card, or right-click a model",
            ),
            Button(
                "Ask before every search and special save",
                partial(self.app.change_settings, raid_asks_all=not asks),
                "hand",
                "raid_asking",
                selected=asks,
            ),
        ]

    def _toggle(self, overlay: str) -> None:
        self.overlays ^= {overlay}

    def marks(self) -> list[Mark]:
        if self.flow.settled:
            return [
                *overlay_marks(
                    self.overlays, self.flow.view, self.controls.current.me and self.controls.current.me.id
                ),
                *self.controls.current.marks(),
            ]
        return self.presenter.marks(self.flow.shown, self.overlays)

    def draw_over(self, ui: Ui, frame: HudLayout) -> None:
        if self.flow.display.popup and not (self.flow.display.covered.height or self.flow.hint_open):
            self.flow.display.popup.draw(ui, frame.clear)
        elif isinstance(self.flow.display.popup, DiceTray):
            self.flow.display.popup.draw(ui, Rect(frame.clear.x, frame.clear.y, TRAY_WIDTH, 0))
        if self.flow.settled and self.flow.asked:
            self.controls.current.draw(ui, frame.clear)
        elif self._people_are_out() and self.client.decision:
            text = "The others raid on. Watch them, or go straight to the standings."
            hud.prompt(
                ui,
                frame.clear,
                "Your raid is over",
                text,
                [Button("Standings", self.flow.skip, key="skip", primary=True)],
                theme.CYAN,
            )

    def _people_are_out(self) -> bool:
        own = [self.flow.shown.character(seat) for seat in self.client.local]
        return bool(own) and all(
            model and model.gone and (model.gone.fate is not Fate.DEAD or not model.gone.waiting)
            for model in own
        )

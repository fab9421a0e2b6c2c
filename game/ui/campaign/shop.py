"""Shows the shop, where salvage buys specialists and gear."""

from functools import partial

from pygame import Rect

from ...campaign import shop
from ...campaign.shop import Ware
from ..menus.page import GAP, split
from ..text.abilities import ICONS, summary
from ..text.mission_rules import assault_roll, specials, weapon_note
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.tables import caption
from ..widgets.ui import Ui
from .page import RunPage

BUTTON = 104
HEADINGS = {False: "Specialists join the squad", True: "Gear works once"}


class ShopScene(RunPage):
    title = "Spend salvage"

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        wares = shop.wares(self.run)
        kinds = sorted({ware.is_gear for ware in wares})
        columns = split(rect, (rect.width - GAP) / 2) if len(kinds) > 1 else [rect]
        for is_gear, column in zip(kinds, columns, strict=False):
            with ui.scroll(HEADINGS[is_gear], column) as pane:
                caption(ui, HEADINGS[is_gear], pane.row(22, 2))
                for ware in (each for each in wares if each.is_gear == is_gear):
                    width = pane.width - 96 - BUTTON - 24
                    self._draw_ware(
                        ui, pane.row(max(92, 50 + ui.paragraph_height(self._about(ware), width, 14))), ware
                    )

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        ui.button(self.main_button_rect(rect), "Done", self.back, note="Enter", primary=True, default=True)

    def _about(self, ware: Ware) -> str:
        data = self.run.data
        if ware.is_gear:
            return summary(data.gear[ware.id])
        profile = data.profiles[ware.id]
        notes = [weapon_note(data.weapons[key]) for key in profile.weapons]
        rules = [f"{name}: {meaning}" for name, meaning in specials(profile).items()]
        return "\n".join(filter(None, (*notes, *rules, f"Assault: {assault_roll(profile)}.")))

    def _draw_ware(self, ui: Ui, row: Rect, ware: Ware) -> None:
        data, centre, width = self.run.data, (row.x + 48, row.y + 46), row.width - 96 - BUTTON - 24
        ui.panel(row)
        if ware.is_gear:
            ui.disc(centre, 34, theme.RAISED)
            ui.icon(ICONS[data.gear[ware.id].effect], centre, 40, theme.GREEN)
        else:
            ui.portrait(data.profiles[ware.id].look, centre, 36)
        ui.text(ware.name, (row.x + 96, row.y + 22), 18, face="bold", width=width)
        ui.paragraph(self._about(ware), (row.x + 96, row.y + 37), width, 14, theme.MUTED)
        button = Rect(row.right - BUTTON - 12, row.y + 14, BUTTON, 42)
        ui.card(button, f"Buy {ware.name}", partial(self._ask, ware), refusal=ware.refusal)
        colour = theme.FAINT if ware.refusal else theme.AMBER
        ui.text(
            "Buy", (button.x + 12, button.centery), 16, theme.FAINT if ware.refusal else theme.TEXT, "bold"
        )
        price = ui.text(
            str(ware.price), (button.right - 12, button.centery), 18, colour, "head", "midright", 34
        )
        ui.icon("spanner", (price.x - 12, button.centery), 16, colour)
        if ware.owned:
            ui.text(
                f"You have {ware.owned}",
                (button.centerx, button.bottom + 16),
                13,
                theme.CYAN,
                anchor="center",
            )

    def _ask(self, ware: Ware) -> None:
        text = f"It costs {ware.price} of your {self.run.salvage} salvage, and cannot be sold."
        answers = {"Buy": partial(self._buy, ware), "Cancel": None}
        self.app.push(Dialog(self.app, f"Buy: {ware.name}", text, answers))

    def _buy(self, ware: Ware) -> None:
        self.change(shop.buy(self.run, ware.id))
        self.app.audio.play("loot")
        newest = self.run.soldiers[-1]
        joins = f"{newest.name} joins the {'squad' if newest.id in self.run.squad else 'bench'}."
        self.app.toast("Hand it to a soldier on the squad screen." if ware.is_gear else joins, theme.GREEN)

"""The squad screen shows who goes, and each soldier's name, record, traits and gear."""

from functools import partial

from pygame import Rect

from ...campaign import names, shop, squad, traits
from ...campaign.state import Soldier
from ...session.runs import StoredRun
from ..app import App
from ..menus.page import split
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.dialogs import Prompt
from ..widgets.tables import caption, draw_heading, draw_prose
from ..widgets.ui import Ui
from .page import RunPage
from .shop import ShopScene
from .soldiers import ability_height, draw_ability, draw_face, draw_soldier
from .trait_choice import draw_offer
from .wall import WallScene
from .words import arms, record

HEAD = 150


def draw_roster_buttons(ui: Ui, foot: Rect, page: RunPage) -> None:
    """Draw the ways to the squad, the shop and the wall, if the run has a roster."""
    run = page.run
    if not run.has_roster:
        return
    waiting = sum(bool(soldier.offered) for soldier in run.soldiers)
    due = f"{counted(waiting, 'trait')} to choose" if waiting else "Gear to hand out" if run.stores else ""
    pages = (
        ("Squad", "person", due, RosterScene, ""),
        ("Shop", "spanner", "", ShopScene, "" if shop.wares(run) else "This campaign sells nothing."),
        ("The fallen", "death-skull", "", WallScene, ""),
    )
    for number, (label, icon, note, scene, refusal) in enumerate(pages):
        place = foot.move_to(x=foot.x + number * 160, width=152)
        show = partial(page.open, scene)
        ui.button(place, label, show, icon=icon, note=note, refusal=refusal, selected=bool(note))


class RosterScene(RunPage):
    title = "The squad"

    def __init__(self, app: App, stored: StoredRun, soldier: int | None = None) -> None:
        super().__init__(app, stored)
        first = max((*self.run.going, *self.run.bench), key=lambda each: bool(each.offered))
        self.chosen = soldier or first.id

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        run = self.run
        side, main = split(rect, max(330, rect.width * 0.31))
        height = min(max((side.height - 56) // len(run.soldiers) - 5, 50), 72)
        groups = {f"Going: {len(run.squad)} of {squad.squad_size(run)}": run.going, "The bench": run.bench}
        with ui.scroll("soldiers", side) as pane:
            for heading, soldiers in groups.items():
                if soldiers:
                    caption(ui, heading, pane.row(22, 2))
                for soldier in soldiers:
                    row = pane.row(height, 5)
                    ui.card(
                        row,
                        soldier.name,
                        partial(setattr, self, "chosen", soldier.id),
                        soldier.id == self.chosen,
                    )
                    if pane.shows(row):
                        draw_soldier(ui, row, run, soldier)
        ui.panel(main)
        soldier, inner = run.soldier(self.chosen), main.inflate(-40, 0)
        self._draw_head(ui, inner.move_to(height=HEAD), soldier)
        with ui.scroll("soldier", (inner.x, main.y + HEAD + 6, inner.width, main.height - HEAD - 16)) as pane:
            self._draw_traits(ui, pane, soldier)
            self._draw_gear(ui, pane, soldier)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        if shop.wares(self.run):
            ui.button(rect.move_to(width=152), "Shop", partial(self.open, ShopScene), icon="spanner")
        ui.button(self.main_button_rect(rect), "Done", self.back, note="Enter", primary=True, default=True)

    def _draw_head(self, ui: Ui, rect: Rect, soldier: Soldier) -> None:
        run = self.run
        draw_face(ui, run, soldier, (rect.x + 60, rect.centery), 60)
        x, buttons = rect.x + 140, Rect(rect.right - 150, rect.y + 22, 150, 38)
        width, profile = buttons.x - x - 12, run.data.profiles[soldier.model]
        ui.text(soldier.name.upper(), (x, rect.y + 38), 24, face="head", width=width)
        ui.text(profile.name, (x, rect.y + 68), 17, theme.CYAN, "bold", width=width)
        ui.text(arms(run, profile), (x, rect.y + 92), 14, theme.MUTED, width=width)
        ui.text(record(soldier), (x, rect.y + 118), 16, width=width)
        ui.button(buttons, "Rename", partial(self._ask_for_name, soldier.name), icon="pencil")
        going = soldier.id in run.squad
        move = squad.toggle if going else squad.send
        ui.button(
            buttons.move(0, 46),
            "To the bench" if going else "To the squad",
            lambda: self.change(move(run, soldier.id)),
            icon="return-arrow" if going else "run",
            tip="" if going else "If there is no place, somebody goes to the bench.",
        )
        ui.line(rect.bottomleft, rect.bottomright)

    def _draw_traits(self, ui: Ui, pane: Pane, soldier: Soldier) -> None:
        if soldier.offered:
            draw_heading(ui, pane, "Choose a trait")
            draw_offer(ui, pane, self, soldier)
        if soldier.traits or not soldier.offered:
            draw_heading(ui, pane, "Traits")
        for trait in (self.run.data.traits[key] for key in soldier.traits):
            draw_ability(ui, pane.row(ability_height(ui, trait, pane.width), 0), trait, theme.AMBER)
        if not soldier.offered and (left := traits.missions_to_next_trait(soldier)):
            draw_prose(ui, pane, f"Earns one by surviving {counted(left, 'more mission')}.", 14, theme.MUTED)

    def _draw_gear(self, ui: Ui, pane: Pane, soldier: Soldier) -> None:
        run = self.run
        draw_heading(ui, pane, "Gear")
        if not soldier.gear and not run.stores:
            draw_prose(ui, pane, "None. Gear is bought with salvage, and works once.", 14, theme.MUTED)
        listed = [
            *((key, True) for key in soldier.gear),
            *((key, False) for key in dict.fromkeys(run.stores)),
        ]
        for key, carried in listed:
            gear = run.data.gear[key]
            row, button = split(pane.row(ability_height(ui, gear, pane.width - 202), 2), pane.width - 202)
            draw_ability(ui, row, gear, theme.GREEN if carried else theme.MUTED)
            ui.button(
                button.move_to(y=row.y + 5, height=42),
                f"{'Put back' if carried else 'Take'} {gear.name}",
                partial(self._hand, key, carried),
                note="Carried" if carried else f"{run.stores.count(key)} in the stores",
                refusal="" if carried else shop.equip_refusal(run, soldier.id, key),
                selected=carried,
            )

    def _hand(self, gear: str, carried: bool) -> None:
        self.change((shop.unequip if carried else shop.equip)(self.run, self.chosen, gear))

    def _ask_for_name(self, name: str) -> None:
        self.app.push(Prompt(self.app, "Name this soldier", name, self._rename, names.LONGEST_NAME))

    def _rename(self, name: str) -> None:
        if refusal := names.name_refusal(self.run, self.chosen, name):
            self.app.toast(refusal, theme.AMBER)
            self._ask_for_name(name)
        else:
            self.change(names.rename(self.run, self.chosen, name))

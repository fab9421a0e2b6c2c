"""The squad builder picks each squad's species and options, with every option's odds in one table."""

from functools import partial

from pygame import Rect

from ...board.layout import Layout
from ...content.data import Species
from ...content.looks import figure_of
from ...content.squad_fit import best_of, force_misfit
from ...content.squads import Squad, mission_data, parse_squad
from ...mission.setup import Profile
from ..app import App
from ..text import mission_rules as facts
from ..text.objectives import goal
from ..text.phrases import counted, percent
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.tables import cells, draw_headings
from ..widgets.ui import Ui
from .page import Page, split, stack

COLUMNS = {"Model": 3.3, "Weapon": 2.1, "Range": 1, "Shot kills": 1.5, "Assault": 1.3, "Wins / dies": 1.6}


class SquadScene(Page):
    title = "Choose your squad"

    def __init__(self, app: App, layout: Layout, squads: list[Squad], editing: int = 0) -> None:
        """The scene changes `squads` in place."""
        super().__init__(app)
        self.subtitle = f"{layout.title} · {goal(layout)}"
        self.layout, self.squads, self.editing = layout, squads, editing
        # The notes are about the model that is pointed at, or else the last chosen.
        self._described = mission_data().profiles[self.squad.members()[-1]]

    @property
    def squad(self) -> Squad:
        return self.squads[self.editing]

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        side, main = split(rect, max(230, rect.width * 0.23))
        if len(self.squads) > 1:
            tabs, side = stack(side, 34)
            numbers = {number: f"Squad {number + 1}" for number in range(len(self.squads))}
            ui.choice(tabs, "Edit", numbers, self.editing, partial(setattr, self, "editing"))
        with ui.scroll("species", side) as pane:
            height = max(116, (side.height + 8) // len(mission_data().species) - 8)
            for species in mission_data().species.values():
                self._draw_species(ui, pane.row(min(height, 190), 8), species)
            pane.used -= 2
        roster, table = stack(main, 104 if rect.height > 500 else 72)
        table, notes = stack(table, table.height - 74)
        self._draw_roster(ui, roster)
        ui.panel(table)
        columns = COLUMNS | {f"Pick {number + 1}": 0.95 for number in range(len(self.squad.choices))}
        headings, rows = stack(table.inflate(-24, -16), 20)
        with ui.scroll(f"options of {self.squad.species}", rows.inflate(0, 8).move(0, -4)) as pane:
            self._draw_models(ui, pane, columns)
        draw_headings(ui, Rect(headings.topleft, (pane.width, headings.height)), columns)
        ui.panel(notes)
        ui.portrait(figure_of(self._described.id, self.squad.species), (notes.x + 36, notes.centery), 25)
        words, width = _details(self._described), notes.width - 84
        top = notes.centery - min(ui.paragraph_height(words, width, 14), 57) / 2
        ui.paragraph(words, (notes.x + 72, top), width, 14, lines=3)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        note = "Odds are for one shot at a stealer, and for an assault by one that the model faces."
        reason = force_misfit(self.layout, self.squads)
        colour = theme.AMBER if reason else theme.MUTED
        ui.paragraph(reason or note, (rect.x + 4, rect.y + 13), rect.width - 220, 14, colour, lines=1)
        ui.button(self.main_button_rect(rect), "Done", self.back, note="Enter", primary=True, default=True)

    def _draw_species(self, ui: Ui, box: Rect, species: Species) -> None:
        chosen = species.id == self.squad.species
        ui.card(box, species.name, partial(self._choose_species, species.id), chosen)
        radius = 34 if box.height > 150 else 20
        ui.portrait(parse_squad(species.id).figures()[-1], (box.x + 14 + radius, box.y + 10 + radius), radius)
        x, y = box.x + 26 + 2 * radius, box.y + 10 + radius
        ui.text(
            species.name.upper(),
            (x, y - 9),
            18,
            theme.CYAN if chosen else theme.TEXT,
            "head",
            width=box.right - x - 8,
        )
        size = counted(sum(slot.count for slot in species.slots), "model")
        reserves = f", {species.reserves} in reserve" if species.reserves else ""
        ui.text(size + reserves, (x, y + 11), 14, theme.MUTED)
        top = y + radius + 4
        lines = (box.bottom - top - 2) // 19
        ui.paragraph(species.about, (box.x + 14, top), box.width - 26, 14, theme.MUTED, lines=lines)

    def _draw_roster(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect)
        members = self.squad.members()
        pitch = min((rect.width - 16) / len(members), 170)
        radius = (rect.height - 34) / 2
        for number, member in enumerate(members):
            x = rect.centerx + (number - (len(members) - 1) / 2) * pitch
            ui.portrait(figure_of(member, self.squad.species), (x, rect.y + 8 + radius), radius)
            name = mission_data().profiles[member].name
            ui.text(name, (x, rect.bottom - 14), 14, face="bold", anchor="center", width=pitch - 4)

    def _draw_models(self, ui: Ui, pane: Pane, columns: dict[str, float]) -> None:
        species = mission_data().species[self.squad.species]
        self._described = mission_data().profiles[(self.squad.choices or self.squad.members())[-1]]
        models = list(dict.fromkeys(option for slot in species.slots for option in slot.options))
        height = min(max((pane.rect.height + 3) // len(models) - 3, 36), 72)
        for model in models:
            profile, row = mission_data().profiles[model], pane.row(height, 3)
            places = [number for number, slot in enumerate(species.open_slots) if model in slot.options]
            pick = partial(self._choose_model, places[-1], model) if places else self.app.redraw
            boxes = cells(row, list(columns.values()))
            card = Rect(row.topleft, (boxes[len(COLUMNS) - 1].right + 3 - row.x, row.height))
            lit = ui.card(card, profile.name, pick, model in self.squad.choices)
            _draw_figures(ui, boxes[: len(COLUMNS)], profile, self.squad)
            for number in places:
                lit |= self._draw_pick(ui, boxes[len(COLUMNS) + number], number, profile)
            if lit:
                self._described = profile

    def _draw_pick(self, ui: Ui, cell: Rect, number: int, profile: Profile) -> bool:
        pick, centre = partial(self._choose_model, number, profile.id), (cell.x + 18, cell.centery)
        lit = ui.hotspot(cell, f"Pick {number + 1}: {profile.name}", pick)
        ui.disc(centre, 11, theme.TEXT if lit else theme.FAINT, 2)
        if self.squad.choices[number] == profile.id:
            ui.disc(centre, 6, theme.CYAN)
        return lit

    def _choose_species(self, species: str) -> None:
        if species != self.squad.species:
            self.squads[self.editing] = best_of(self.layout, species)

    def _choose_model(self, slot: int, model: str) -> None:
        choices = self.squad.choices
        self.squads[self.editing] = Squad(self.squad.species, (*choices[:slot], model, *choices[slot + 1 :]))


def _draw_figures(ui: Ui, boxes: list[Rect], profile: Profile, squad: Squad) -> None:
    count = squad.members().count(profile.id)
    name, weapon, reach, shot, assault, odds = boxes
    radius, middle = min(name.height / 2 - 3, 24), name.centery
    ui.portrait(figure_of(profile.id, squad.species), (name.x + radius, middle), radius)
    x, width = name.x + 2 * radius + 8, name.width - 2 * radius - 2
    ui.text(f"{count} × " * (count > 1) + profile.name, (x, middle - 8), 15, face="bold", width=width)
    traits = " · ".join([profile.gait.title(), *facts.specials(profile)])
    ui.text(traits, (x, middle + 9), 12, theme.MUTED, width=width)
    weapons = facts.weapons_of(profile)
    if not weapons:
        ui.text("No gun", weapon.midleft, 14, theme.FAINT)
    for number, gun in enumerate(weapons):
        y, chance = middle + 16 * number - 8 * (len(weapons) - 1), facts.shot_chance(gun, profile)
        ui.text(gun.name + (f" ({gun.ammo})" if gun.ammo else ""), (weapon.x, y), 14, width=weapon.width + 6)
        ui.text(str(gun.range or "any"), (reach.x, y), 14)
        ui.text(percent(chance), (shot.x, y), 14, theme.AMBER, "head")
        ui.bar((shot.x + 38, y - 2, shot.width - 42, 5), chance)
    ui.text(facts.assault_roll(profile), assault.midleft, 14)
    kills, dies = facts.defence(profile)
    ui.text(percent(kills), odds.midleft, 14, theme.GREEN, "head")
    ui.text("/", (odds.x + 35, middle), 14, theme.FAINT)
    ui.text(percent(dies), (odds.x + 44, middle), 14, theme.RED, "head")


def _details(profile: Profile) -> str:
    lines = [facts.weapon_note(weapon) for weapon in facts.weapons_of(profile)]
    lines += [f"{name}: {meaning}" for name, meaning in facts.specials(profile).items()]
    if profile.reroll:
        lines.append("RR: may make the stealer roll its best assault die again.")
    return " ".join(lines)

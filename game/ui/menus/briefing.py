"""The briefing shows a mission's orders and the last choices: squads, side, opponent, clock and counts."""

from contextlib import suppress
from functools import partial

from pygame import Rect

from ...content.maps import LoadedMap
from ...content.squad_fit import best_of, default_squad, force_misfit
from ...content.squads import Squad, fixed_squad, mission_data, mission_setup, parse_squad
from ...core.errors import InputError
from ...mission.setup import ENEMY, SQUAD
from ...session.session import PERSON, Session
from ..app import App
from ..board.snapshots import overview
from ..text.mission_rules import specials, weapons_of
from ..text.objectives import briefing, goal, orders
from ..text.phrases import CLASSIC_TIP, LEVEL_TIPS, LEVELS, forces
from ..text.texts import texts
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.tables import caption, draw_prose
from ..widgets.ui import Ui
from .editor.picker import Picker
from .page import Page, split, stack
from .preview import draw_place_labels, draw_plan_panel
from .squad import SquadScene

HOTSEAT = "hotseat"
# A larger ship would be slow to paint, and too small to read.
MOST_SQUARES_PAINTED = 800
# More species than this do not fit in one row of buttons.
MOST_IN_ROW = 4
SIDE_TIPS = {
    SQUAD: "Lead the squad against the computer.",
    ENEMY: "Place the blips and hunt the computer's squad.",
    HOTSEAT: "Two people share this machine. A curtain hides each side's secrets.",
}


class BriefingScene(Page):
    def __init__(self, app: App, loaded: LoadedMap) -> None:
        super().__init__(app)
        self.loaded = loaded
        self._take_counts()
        self.squads = [self._last_squad(number) for number in range(len(self.layout.deployments))]
        if force_misfit(self.layout, self.squads):
            self.squads = [default_squad(self.layout)] * len(self.squads)
        self.side, self.level, self.clock = SQUAD, app.settings.ai_level, False
        self.paintable = sum(map(len, self.layout.sections)) <= MOST_SQUARES_PAINTED
        self.plan = not self.paintable

    def _take_counts(self) -> None:
        self.layout = self.loaded.layout.played_as(self.app.settings.classic)
        self.title, self.subtitle = self.layout.full_title, forces(self.layout)

    def _switch_counts(self, classic: bool) -> None:
        self.app.change_settings(classic=classic)
        self._take_counts()

    def _last_squad(self, number: int) -> Squad:
        """Return the squad that the player took last time, if it is still legal."""
        if (last := self.app.settings.squads) and not fixed_squad(self.layout):
            with suppress(InputError):
                return parse_squad(last[number % len(last)])
        return default_squad(self.layout)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        main, side = split(rect, rect.width - 392)
        listed = orders(self.layout, self.side)
        text = "\n".join([*listed, self.app.keys.fill_in(briefing(self.layout, self.side))])
        heading = "Objectives" if listed else goal(self.layout, self.side)
        wanted = ui.paragraph_height(text, main.width - 36, 16) + 8 * text.count("\n") + 64
        panel, plan_rect = stack(main, min(wanted, rect.height * 0.45))
        ui.panel(panel)
        ui.icon("flying-flag", (panel.x + 29, panel.y + 25), 22, theme.AMBER)
        ui.text(
            heading.upper(), (panel.x + 48, panel.y + 25), 16, theme.AMBER, "head", width=panel.width - 66
        )
        with ui.scroll("orders", (panel.x + 18, panel.y + 46, panel.width - 36, panel.height - 56)) as pane:
            draw_prose(ui, pane, text)
        self._draw_ship(ui, plan_rect)
        if reason := force_misfit(self.layout, self.squads):
            side, warning = stack(side, side.height - 32 - ui.paragraph_height(reason, side.width - 32, 15))
            ui.panel(warning, theme.RED)
            ui.paragraph(reason, (warning.x + 16, warning.y + 11), warning.width - 32, 15, theme.AMBER)
        ui.panel(side)
        with ui.scroll("choices", side.inflate(-32, -20)) as pane:
            self._draw_seats(ui, pane)
            for number in range(len(self.squads)):
                self._draw_squad(ui, pane, number)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        if self.paintable:
            place = (rect.right - 392 - 220, rect.y + 5, 220, 36)
            ui.choice(place, "Show", {False: "Deck", True: "Plan"}, self.plan, partial(setattr, self, "plan"))
        ui.button(
            self.main_button_rect(rect), "Launch", self._launch, note="Enter", primary=True, default=True
        )

    def _draw_ship(self, ui: Ui, rect: Rect) -> None:
        if self.plan:
            draw_plan_panel(ui, rect, self.layout)
        else:
            ui.panel(rect, fill=theme.BACK)
            box = ui.px(rect.inflate(-10, -10))
            if not ui.layout_only:
                ship = overview(self.loaded.layout, box.size, self.loaded.decor)
                ui.surface.blit(ship.image, box)
                draw_place_labels(
                    ui, rect, self.layout, lambda at: ui.logical(ship.centre_of(at) + box.topleft)
                )

    def _draw_seats(self, ui: Ui, pane: Pane) -> None:
        sides = {SQUAD: "The squad", ENEMY: texts().enemies["mission"], HOTSEAT: "Hotseat"}
        caption(ui, "Play as", pane.row(20, 2))
        ui.choice(pane.row(34), "Play as", sides, self.side, partial(setattr, self, "side"), SIDE_TIPS)
        caption(ui, "Opponent", pane.row(20, 2))
        row = pane.row(34, 8)
        if self.side == HOTSEAT:
            ui.text("The person next to you", row.midleft, 16, theme.MUTED)
        else:
            ui.choice(row, "Opponent", LEVELS, self.level, partial(setattr, self, "level"), LEVEL_TIPS)
        rules, row = mission_data().rules, pane.row(30, 8)
        if self.layout.classic_counts:
            row, switch = split(row, row.width // 2 - 8)
            ui.toggle(switch, "Classic counts", self.layout.classic, self._switch_counts, CLASSIC_TIP)
        if self.side != ENEMY:
            tip = f"Each squad phase lasts {rules.clock_seconds} seconds, and "
            tip += f"{rules.clock_seconds_per_leader} more for each leader alive."
            ui.toggle(row, "Squad clock", self.clock, partial(setattr, self, "clock"), tip)

    def _draw_squad(self, ui: Ui, pane: Pane, number: int) -> None:
        squad = self.squads[number]
        name = f"Squad {number + 1}" if len(self.squads) > 1 else "Squad"
        caption(ui, f"Your prey: {name}" if self.side == ENEMY else name, pane.row(20, 2))
        self._draw_species(ui, pane.row(34), name, number)
        members = squad.members()
        later = len(self.squads) - number - 1
        height = max((pane.rect.height - pane.used - 68 * later) / (later + 1), 56)
        listed = height > 33 * len(members) + 30
        card = pane.row(height if listed else min(height, 100))
        build = self.app.redraw if squad.fixed else partial(self._build, number)
        lit = ui.card(card, f"Build {name.lower()}", build)
        (_draw_roll if listed else _draw_faces)(ui, Rect(card.topleft, (card.width, card.height - 24)), squad)
        colour, foot = theme.TEXT if lit else theme.CYAN, (card.centerx, card.bottom - 14)
        if not squad.fixed:
            ui.text("Choose models and compare odds", foot, 14, colour, "bold", "center")

    def _draw_species(self, ui: Ui, row: Rect, name: str, number: int) -> None:
        squad, choose = self.squads[number], partial(self._choose_species, number)
        species = {key: species.name for key, species in mission_data().species.items()}
        if squad.fixed:
            ui.text("This mission has a fixed squad.", row.midleft, 16, theme.MUTED)
        elif len(species) <= MOST_IN_ROW:
            ui.choice(row, name, species, squad.species, choose)
        else:
            ui.button(row, f"{species[squad.species]} · change", partial(self._pick_species, number))

    def _pick_species(self, number: int) -> None:
        options, portraits = {}, {}
        for key, species in mission_data().species.items():
            squad = best_of(self.layout, key)
            reason = force_misfit(self.layout, [squad] * len(self.squads))
            options[key] = (
                (f"{species.name}: does not fit", reason) if reason else (species.name, species.about)
            )
            portraits[key] = squad.figures()[-1]
        self.app.push(
            Picker(self.app, "Species", "", options, partial(self._choose_species, number), portraits)
        )

    def _choose_species(self, number: int, species: str) -> None:
        if species != self.squads[number].species:
            self.squads[number] = best_of(self.layout, species)

    def _build(self, number: int) -> None:
        self.app.push(SquadScene(self.app, self.layout, self.squads, number))

    def _launch(self) -> None:
        if reason := force_misfit(self.layout, self.squads):
            self.app.toast(reason, theme.AMBER)
            return
        seats = {seat: PERSON if self.side in (seat, HOTSEAT) else self.level for seat in (SQUAD, ENEMY)}
        setup, clock = mission_setup(self.layout, self.squads), self.clock and self.side != ENEMY
        chosen = self.app.settings.squads if self.squads[0].fixed else tuple(map(str, self.squads))
        self.app.change_settings(ai_level=self.level, squads=chosen)
        self.app.navigator.play(Session.start(setup, seats, source=self.loaded, clock=clock))


def _draw_faces(ui: Ui, rect: Rect, squad: Squad) -> None:
    members = squad.figures()
    pitch = (rect.width - 12) / len(members)
    for place, member in enumerate(members):
        centre = rect.x + 6 + (place + 0.5) * pitch, rect.centery + 2
        ui.portrait(member, centre, min(pitch, rect.height - 4) / 2 - 2)


def _draw_roll(ui: Ui, rect: Rect, squad: Squad) -> None:
    members, figures = squad.members(), squad.figures()
    pitch = min((rect.height - 12) / len(members), 64)
    for place, member in enumerate(members):
        profile, y = mission_data().profiles[member], rect.y + 8 + (place + 0.5) * pitch
        ui.portrait(figures[place], (rect.x + 10 + pitch / 2, y), pitch / 2 - 2)
        x, guns = rect.x + pitch + 18, " and ".join(weapon.name for weapon in weapons_of(profile))
        ui.text(profile.name, (x, y - 8), 15, face="bold", width=rect.right - x - 8)
        ui.text(guns or ", ".join(specials(profile)), (x, y + 9), 13, theme.MUTED, width=rect.right - x - 8)

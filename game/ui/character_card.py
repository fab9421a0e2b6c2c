"""Draws a raid character's card, in the lobby and in play."""

from pygame import Rect

from ..content.traits import describe_keywords, describe_traits, glossary
from ..raid.setup import Profile, Weapon
from .text.raid_rules import WEAPON_COLUMNS, match_ups, stats, weapon_row
from .widgets import theme
from .widgets.tables import caption, cells, draw_headings, draw_prose, draw_table
from .widgets.ui import Ui


def draw_card(ui: Ui, rect: Rect, profile: Profile, foes: tuple[Profile, ...] = ()) -> None:
    ui.panel(rect)
    with ui.scroll(f"card of {profile.id}", rect.inflate(-28, -20)) as pane:
        head = pane.row(116, 10)
        ui.portrait(profile.figure, (head.x + 56, head.centery), 56)
        x, width = head.x + 128, head.width - 128
        ui.text(profile.name.upper(), (x, head.y + 16), 20, theme.CYAN, "head", width=width)
        ui.text(profile.faction, (x, head.y + 40), 14, theme.MUTED, width=width)
        figures = stats(profile)
        pitch = min(width / len(figures), 76)
        for number, (name, value) in enumerate(figures.items()):
            box = Rect(x + number * pitch, head.y + 58, pitch - 4, 54)
            ui.plate(box, theme.EDGE, theme.BACK, 5)
            ui.text(name, (box.centerx, box.y + 13), 13, theme.MUTED, anchor="center")
            ui.text(value, (box.centerx, box.y + 36), 20, theme.AMBER, "head", "center")
        draw_prose(ui, pane, profile.about, 15)
        draw_headings(ui, headings := pane.row(22, 2), WEAPON_COLUMNS)
        ui.line(headings.bottomleft, headings.bottomright)
        for number, weapon in enumerate(profile.weapons):
            _draw_weapon(ui, pane.row(40 if weapon.keywords else 26, 0), weapon, number % 2 == 1)
        pane.row(4)
        if traits := describe_traits(profile):
            caption(ui, "Traits", pane.row(20, 0))
            draw_prose(ui, pane, "\n".join(traits), 14)
        if profile.left_out:
            caption(ui, "Left out: no effect in a raid", pane.row(20, 0))
            draw_prose(ui, pane, "\n".join(profile.left_out), 14, theme.AMBER)
        if foes:
            draw_table(ui, pane, match_ups(profile, foes))


def _draw_weapon(ui: Ui, row: Rect, weapon: Weapon, striped: bool) -> None:
    if striped:
        ui.fill(row, theme.RAISED)
    boxes = cells(row, list(WEAPON_COLUMNS.values()))
    for value, box in zip(weapon_row(weapon), boxes, strict=True):
        ui.text(
            value, (box.x, row.y + 13), 14, face="bold" if box is boxes[0] else "body", width=box.width + 4
        )
    if weapon.keywords:
        ui.text(describe_keywords(weapon), (boxes[0].x, row.y + 29), 13, theme.MUTED, width=row.width - 16)
        ui.hotspot(row, weapon.label, tip=_meanings(weapon))


def _meanings(weapon: Weapon) -> str:
    stems = {keyword[:4].casefold() for keyword in weapon.keywords if keyword not in weapon.unknown_keywords}
    return "\n".join(
        f"{name}: {effect}" for name, effect in glossary().items() if name[:4].casefold() in stems
    )

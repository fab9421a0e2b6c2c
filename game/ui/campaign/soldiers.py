"""Draws a soldier's portrait, its row in a list, and a trait or a piece of gear."""

from pygame import Rect
from pygame.typing import Point

from ...campaign.state import Run, Soldier
from ...mission.setup import Ability
from ..text.abilities import ICONS, summary
from ..widgets import theme
from ..widgets.soldier_portrait import soldier_portrait
from ..widgets.theme import Colour
from ..widgets.ui import Callback, Ui


def draw_face(ui: Ui, run: Run, soldier: Soldier, centre: Point, radius: float) -> None:
    if not ui.layout_only:
        badges = tuple(ICONS[run.data.traits[trait].effect] for trait in soldier.traits)
        look = run.data.profiles[soldier.model].look
        ui.disc(centre, radius + 1, theme.AMBER if soldier.offered else theme.EDGE)
        image = soldier_portrait(look, soldier.portrait, badges, soldier.death is not None)
        ui.image(image, (centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius))


def draw_soldier(
    ui: Ui, row: Rect, run: Run, soldier: Soldier, note: str = "", colour: Colour = theme.MUTED
) -> None:
    """Draw the portrait, the name, the gear, and under them `note` or else the model."""
    radius = min(row.height / 2 - 4, 30)
    draw_face(ui, run, soldier, (row.x + 8 + radius, row.centery), radius)
    x, right = row.x + 18 + 2 * radius, row.right - 8
    for gear in soldier.gear:
        ui.icon(ICONS[run.data.gear[gear].effect], (right - 10, row.centery - 9), 17, theme.GREEN)
        right -= 22
    ui.text(soldier.name, (x, row.centery - 9), 16, face="bold", width=right - x)
    if not note:
        note = run.data.profiles[soldier.model].name
        if soldier.offered:
            note, colour = f"{note} · has a trait to choose", theme.AMBER
    ui.text(note, (x, row.centery + 10), 13, colour, width=row.right - 8 - x)


def ability_height(ui: Ui, ability: Ability, width: float) -> int:
    return 38 + ui.paragraph_height(summary(ability), width - 58, 13)


def draw_ability(
    ui: Ui, rect: Rect, ability: Ability, colour: Colour, name: str = "", on_click: Callback | None = None
) -> None:
    """With `on_click` it is a button, which is known by `name`."""
    if on_click:
        ui.card(rect, name, on_click)
    ui.icon(ICONS[ability.effect], (rect.x + 25, rect.y + 26), 26, colour)
    ui.text(ability.name, (rect.x + 48, rect.y + 17), 16, colour, "bold", width=rect.width - 110)
    ui.text(f"{ability.cost} AP", (rect.right - 12, rect.y + 17), 13, theme.MUTED, anchor="midright")
    lines = max(1, (rect.height - 32) // 18)
    ui.paragraph(summary(ability), (rect.x + 48, rect.y + 29), rect.width - 58, 13, theme.MUTED, lines=lines)

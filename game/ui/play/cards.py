"""Draws the roster's cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import Rect

from ...board.geometry import Square
from ..board.board_state import Badge
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Callback, Ui


@dataclass
class Card:
    """A card shows one model in the roster. `pips` is (filled, total)."""

    name: str
    portrait: str
    detail: str = ""
    pips: tuple[int, int] = (0, 0)
    status: str = ""
    status_colour: Colour = theme.AMBER
    number: str = ""
    selected: bool = False
    dimmed: bool = False
    tip: str = ""
    on_click: Callback | None = None
    # If given, this draws the card's contents in place of the usual ones.
    face: Callable[[Ui, Rect], None] | None = None
    # This square is marked on the board while the card is pointed at.
    square: Square | None = None
    # The portrait shows the same badge as the model's piece.
    badge: Badge | None = None
    # These small icons show what else the model can do.
    icons: Sequence[Badge] = ()
    portrait_seed: int | None = None


def _height_and_gap(rect: Rect, count: int) -> tuple[int, int]:
    gap = 6 if count <= 5 else 3
    return min(78, max(26, (rect.height + gap) // max(count, 1) - gap)), gap


def fixed_rows(rect: Rect, count: int) -> list[Rect]:
    """Return where that many cards will lie, or nothing if they are so many that they scroll."""
    height, gap = _height_and_gap(rect, count)
    rows = [Rect(rect.x, rect.y + number * (height + gap), rect.width, height) for number in range(count)]
    return rows if count * (height + gap) - gap <= rect.height else []


def roster(ui: Ui, rect: Rect, cards: Sequence[Card], reveal: bool) -> None:
    """Draw the cards, which shrink to fit and then scroll. `reveal` scrolls to the selected one."""
    if not cards:
        return
    height, gap = _height_and_gap(rect, len(cards))
    used = Rect(rect.topleft, (rect.width, min(rect.height, len(cards) * (height + gap))))
    with ui.scroll("roster", used) as pane:
        for card in cards:
            row = pane.row(height, gap)
            ui.card(row, card.name, card.on_click, card.selected, tip=card.tip)
            if reveal and card.selected:
                pane.reveal(row)
            if ui.layout_only or not pane.shows(row):
                continue
            if card.face:
                card.face(ui, row)
            else:
                (_tall_card if height >= 52 else _short_card)(ui, row, card)


def _portrait(ui: Ui, row: Rect, card: Card, left: float, radius: float) -> None:
    ui.portrait(card.portrait, (left + radius, row.centery), radius, card.portrait_seed)
    if card.dimmed and not card.selected:
        ui.dim(row.inflate(-2, -2), 0.5)
    if card.badge:
        side = min(22, row.height * 0.55)
        box = Rect(row.x + 3, row.bottom - side - 3, side, side)
        ui.plate(box, card.badge.colour, theme.BACK, 3)
        ui.icon(card.badge.icon, box.center, side - 5, card.badge.colour)


def _icons(ui: Ui, card: Card, right: float, y: float, side: float) -> float:
    """Draw the card's icons up to `right`, and return their left edge."""
    left = right - (side + 1) * len(card.icons)
    for number, icon in enumerate(card.icons):
        ui.icon(icon.icon, (left + (side + 1) * (number + 0.5), y), side, icon.colour)
    return left


def _tall_card(ui: Ui, row: Rect, card: Card) -> None:
    radius = min(31, row.height / 2 - 5)
    _portrait(ui, row, card, row.x + 9, radius)
    x, pitch = row.x + 2 * radius + 20, min(21, row.height / 3 - 2)
    ink = theme.MUTED if card.dimmed else theme.TEXT
    ui.text(card.name, (x, row.centery - pitch), 17, ink, "bold", width=row.right - x - 26)
    ui.text(card.number, (row.right - 11, row.centery - pitch), 13, theme.MUTED, "head", "midright")
    edge = _icons(ui, card, row.right - 8, row.centery, 14)
    ui.text(card.detail, (x, row.centery), 14, theme.MUTED, width=edge - x)
    ui.pips((x, row.centery + pitch), *card.pips)
    room = row.right - x - 15 * card.pips[1] - 10
    place = row.right - 9, row.centery + pitch
    ui.text(card.status.upper(), place, 12, card.status_colour, "head", "midright", room)


def _short_card(ui: Ui, row: Rect, card: Card) -> None:
    radius = row.height / 2 - 3
    _portrait(ui, row, card, row.x + 8, radius)
    x, ink = row.x + 2 * radius + 14, theme.FAINT if card.dimmed else theme.TEXT
    ui.text(card.number, (row.right - 8, row.centery), 12, theme.MUTED, "head", "midright")
    edge, rise, roomy = row.right - 28, row.height * 0.22, row.height >= 36
    upper, lower = row.centery - rise, row.centery + rise
    status = ui.text(card.status.upper(), (edge, upper), 11, card.status_colour, "head", "midright", 76)
    ui.text(card.name, (x, upper), 15 if roomy else 13, ink, "bold", width=status.x - 4 - x)
    left, most = card.pips
    colour = theme.CYAN if left else theme.FAINT
    points = ui.text(f"{left} AP" if most else "", (edge, lower - 1), 11, colour, "head", "midright")
    end = _icons(ui, card, points.x - 4, lower, 12)
    ui.text(card.detail, (x, lower), 13 if roomy else 12, theme.MUTED, width=end - x)

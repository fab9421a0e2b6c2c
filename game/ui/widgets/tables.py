"""Draws tables and headed paragraphs in a scrolling pane."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from . import theme
from .controls import Pane
from .ui import Ui

PADDING = 8


class Table(NamedTuple):
    # Each column has a heading and a share of the width.
    columns: dict[str, float]
    rows: Sequence[Sequence[str]]
    # Each row may name a model, whose portrait it then shows.
    models: Sequence[str] = ()


def caption(ui: Ui, words: str, row: Rect) -> None:
    ui.text(words.upper(), row.midleft, 12, theme.MUTED, "head", width=row.width)


def cells(row: Rect, shares: Sequence[float]) -> list[Rect]:
    unit, x = (row.width - PADDING) / sum(shares), float(row.x + PADDING)
    boxes = []
    for share in shares:
        boxes.append(Rect(x, row.y, unit * share - PADDING, row.height))
        x += unit * share
    return boxes


def draw_headings(ui: Ui, row: Rect, columns: dict[str, float]) -> None:
    for heading, cell in zip(columns, cells(row, list(columns.values())), strict=True):
        caption(ui, heading, cell)


def draw_table(ui: Ui, pane: Pane, table: Table) -> None:
    heading = pane.row(26, 0)
    draw_headings(ui, heading, table.columns)
    ui.line(heading.bottomleft, heading.bottomright)
    boxes = cells(heading, list(table.columns.values()))
    if table.models:
        boxes[0] = Rect(boxes[0].x + 40, 0, boxes[0].width - 40, 0)
    for number, values in enumerate(table.rows):
        heights = [ui.paragraph_height(v, box.width, 14) for v, box in zip(values, boxes, strict=True)]
        row = pane.row(max(*heights, 30 if table.models else 0) + 10, 0)
        if ui.layout_only or not pane.shows(row):
            continue
        if number % 2:
            ui.fill(row, theme.RAISED)
        if table.models:
            ui.portrait(table.models[number], (row.x + 24, row.centery), 17)
        for value, box, height in zip(values, boxes, heights, strict=True):
            colour = theme.TEXT if box is boxes[0] else theme.mix(theme.MUTED, theme.TEXT, 0.4)
            ui.paragraph(value, (box.x, row.centery - height / 2), box.width, 14, colour)
    pane.row(12)


def draw_heading(ui: Ui, pane: Pane, words: str) -> None:
    row = pane.row(28, 2)
    ui.text(words.upper(), row.midleft, 15, theme.CYAN, "head", width=row.width)


def draw_prose(ui: Ui, pane: Pane, words: str, size: float = 16, colour: theme.Colour = theme.TEXT) -> None:
    for paragraph in filter(str.strip, words.splitlines()):
        row = pane.row(ui.paragraph_height(paragraph, pane.width, size), 8)
        if pane.shows(row):
            ui.paragraph(paragraph, row.topleft, row.width, size, colour)

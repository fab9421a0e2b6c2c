"""The layout and drawing of the HUD. All lengths are in logical units."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from pygame import Rect

from ..text.phrases import percent
from ..widgets import theme
from ..widgets.keymap import Keymap
from ..widgets.theme import Colour
from ..widgets.ui import Callback, Ui

TOP = 44
COLUMN = 234
GAP = 10
BAR = 48
UPPER_BAR = 42
TOOL = 34


class HudLayout:
    """This holds the rectangle of each part of the HUD for one window size."""

    def __init__(self, window: Rect) -> None:
        tall = window.height >= 680
        self.top = Rect(0, 0, window.width, TOP)
        self.log = Rect(GAP, 0, COLUMN, 110 if tall else 86)
        self.log.bottom = window.bottom - GAP
        self.minimap = Rect(GAP, 0, COLUMN, 112 if tall else 88)
        self.minimap.bottom = self.log.top - 8
        self.roster = Rect(GAP, TOP + GAP, COLUMN, self.minimap.top - 8 - TOP - GAP)
        self.finish = Rect(window.right - GAP - 176, window.bottom - GAP - BAR, 176, BAR)
        left = self.log.right + GAP
        self.actions = Rect(left, self.finish.top, self.finish.left - GAP - left, BAR)
        self.tools = Rect(window.right - GAP - TOOL, TOP + GAP, TOOL, self.finish.top - TOP - 2 * GAP)
        # The HUD covers none of this part of the board.
        self.clear = Rect(left, TOP + GAP, self.tools.left - GAP - left, self.tools.height)
        # This adds the bar between Undo and End turn, for when it holds nothing else.
        self.clear_and_bar = self.actions.union(self.actions.move_to(top=self.clear.top)).inflate(-250, 0)

    def take_upper_bar(self) -> Rect:
        """Return a row above the action bar, which prompts and callouts then keep out of."""
        row = self.actions.move_to(height=UPPER_BAR, bottom=self.actions.top - 6)
        self.clear.height -= self.actions.top - row.top
        return row


@dataclass
class Button:
    label: str
    on_click: Callback
    icon: str | None = None
    key: str | None = None
    note: str = ""
    tip: str = ""
    refusal: str = ""
    selected: bool = False
    primary: bool = False
    # The width is measured with this note, so that the bar stays still as prices change.
    usual_note: str | None = None

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.button(
            rect,
            self.label,
            self.on_click,
            icon=self.icon,
            key=self.key,
            note=self.note,
            tip=self.tip,
            refusal=self.refusal,
            selected=self.selected,
            primary=self.primary,
        )


class Headline(NamedTuple):
    """This is the text of the top bar."""

    title: str
    icon: str
    goal: str
    progress: str
    turn: str
    status: str
    status_colour: Colour
    # The tip states the objective in full.
    tip: str = ""


@dataclass
class Callout:
    """A callout appears beside the thing pointed at, and gives the odds of attacking it."""

    title: str
    detail: str = ""
    chance: float | None = None
    notes: list[tuple[str, Colour]] = field(default_factory=list)


def top_bar(ui: Ui, rect: Rect) -> None:
    ui.hotspot(rect, "")
    ui.fill(rect, theme.BACK)
    ui.fill((0, rect.bottom - 1, rect.width, 1), theme.EDGE)


def headline(ui: Ui, rect: Rect, headline: Headline, right: float) -> None:
    """Draw the top bar's text to the left of `right`, where the gauges begin."""
    y = rect.centery
    status = ui.text(headline.status.upper(), (right, y), 16, headline.status_colour, "head", "midright")
    turn = ui.text(headline.turn.upper(), (status.x - 14, y), 16, theme.TEXT, "head", "midright")
    wanted = ui.measure(headline.goal, 16) + ui.measure(headline.progress, 16, "head") + 62
    # The objective matters more than the title, so the title gives way first.
    x = max(4, min(GAP + COLUMN + 12, turn.x - wanted))
    if x > 110:
        ui.text(headline.title.upper(), (16, y), 17, face="head", width=x - 28)
    else:
        x = 12
    ui.icon(headline.icon, (x + 11, y), 22, theme.AMBER)
    room = turn.x - x - ui.measure(headline.progress, 16, "head") - 58
    goal = ui.text(headline.goal, (x + 30, y + 1), 16, width=max(room, 20))
    progress = ui.text(headline.progress, (goal.right + 12, y), 16, theme.AMBER, "head")
    if headline.tip:
        ui.hotspot((x, 4, progress.right - x, rect.height - 8), "Objective", tip=headline.tip)


def banner(ui: Ui, area: Rect, words: str, colour: Colour, opened: float) -> None:
    """Draw a banner that widens from its middle as `opened` goes from 0 to 1."""
    box = Rect(0, 0, (ui.measure(words.upper(), 24, "head") + 90) * opened, 48)
    box.center = area.centerx, area.y + 130
    ui.plate(box, colour, theme.BACK, 12, 2)
    with ui.clipped(box):
        ui.text(words.upper(), box.center, 24, colour, "head", "center")


def action_bar(ui: Ui, rect: Rect, buttons: Sequence[Button], keys: Keymap) -> None:
    """Draw the buttons. As space runs short they lose their icons, and then their labels."""
    room = rect.width - 6 * (len(buttons) - 1)

    def span(button: Button, note: str) -> float:
        line = " · ".join(filter(None, (note, button.key and keys.label(button.key))))
        return max(ui.measure(button.label, 16, "bold"), ui.measure(line, 13))

    words = [span(each, each.note if each.usual_note is None else each.usual_note) for each in buttons]
    labelled = sum(words) + 15 * len(words) <= room
    spare = min(84, (room - sum(words)) / len(words))
    x = float(rect.x)
    for button, planned in zip(buttons, words, strict=True):
        width = planned + spare if labelled else min(rect.height + 20, room / len(words))
        cramped = labelled and span(button, button.note) + 52 > width
        (replace(button, icon=None) if cramped else button).draw(ui, Rect(x, rect.y, width, rect.height))
        x += width + 6


def tool_strip(ui: Ui, rect: Rect, buttons: Sequence[Button]) -> None:
    pitch = min(TOOL + 4, rect.height / max(1, len(buttons)))
    gap = 4 if pitch >= TOOL else 2
    for number, button in enumerate(buttons):
        button.draw(ui, Rect(rect.x, rect.y + number * pitch, rect.width, pitch - gap))


def held_button(ui: Ui, rect: Rect, label: str, key: str, held: bool, on_hold: Callback) -> None:
    """Draw a button that acts for as long as it is held down."""
    lit = ui.hotspot(rect, label, on_drag=lambda _: on_hold())
    ui.plate(rect, theme.TEXT if lit else theme.AMBER, theme.SELECTED if held else theme.PANEL)
    ui.icon("eye-target", (rect.x + 19, rect.centery), 24, theme.AMBER)
    x, room = rect.x + 37, rect.width - 42
    ui.text(label, (x, rect.centery - 7), 15, face="bold")
    ui.text(f"Hold this{f', or {key}' * bool(key)}", (x, rect.centery + 8), 12, theme.MUTED, width=room)


def prompt(
    ui: Ui,
    area: Rect,
    title: str,
    text: str,
    buttons: Sequence[Button],
    colour: Colour,
    at_top: bool = False,
    avoid: Sequence[Rect] = (),
) -> Rect:
    """Draw a question at whichever edge of `area` hides the fewest of `avoid`, and return its box."""
    spans = [max(110, ui.measure(button.label.upper(), 17, "head") + 26) for button in buttons]
    taken = sum(spans) + 8 * len(spans)
    wanted = min(max(ui.measure(text), ui.measure(title.upper(), 16, "head")) + 4, 420)
    # Where the buttons would squeeze the text into a tall column, they go under it.
    stacked = (room := area.width - taken - 32) < min(wanted, 200)
    words = taken - 28 if stacked else min(wanted, room)
    height = max(62, ui.paragraph_height(text, words) + 40)
    box = Rect(0, 0, taken + 12, height + 48) if stacked else Rect(0, 0, words + taken + 32, height)
    anchors = (
        ("topleft", "topright", "midtop") if at_top else ("midbottom", "bottomleft", "bottomright", "midtop")
    )
    places = (box.move_to(**{anchor: getattr(area, anchor)}) for anchor in anchors)
    box = min(places, key=lambda place: len(place.collidelistall(avoid)))
    ui.panel(box, colour, theme.BACK)
    ui.text(title.upper(), (box.x + 14, box.y + 19), 16, colour, "head", width=words)
    ui.paragraph(text, (box.x + 14, box.y + 31), words)
    x = box.right - taken - 2
    for button, span in zip(buttons, spans, strict=True):
        button.draw(ui, Rect(x, box.bottom - 53 if stacked else box.centery - 22, span, 44))
        x += span + 8
    return box


def callout(
    ui: Ui, area: Rect, beside: Rect, avoid: Sequence[Rect | tuple[Rect, int]], info: Callout, colour: Colour
) -> None:
    """Draw the callout next to `beside`, where it hides the least of `avoid`, which may be weighted."""
    width = 250
    notes = sum(ui.paragraph_height(note, width - 26, 14) for note, _ in info.notes)
    head = 34 + (18 if info.detail else 0) + (14 if info.chance is not None else 0)
    box = Rect(0, 0, width, head + notes + 6)
    near = beside.inflate(36, 36)
    lefts = (near.centerx - width // 2, near.right, near.left - width)
    tops = (near.bottom, near.top - box.height, near.centery - box.height // 2)
    weighted = [(each, 1) if isinstance(each, Rect) else each for each in (*avoid, (beside, 100))]

    def overlap(place: Rect) -> int:
        return sum(weight * (part := place.clip(other)).width * part.height for other, weight in weighted)

    box = min((box.move_to(topleft=corner).clamp(area) for corner in product(lefts, tops)), key=overlap)
    if line := beside.clipline(box.center, beside.center):
        ui.line(box.center, line[0], colour)
    ui.plate(box, colour, theme.BACK)
    x = box.x + 14
    ui.text(
        info.title.upper(),
        (x, box.y + 18),
        15,
        face="head",
        width=width - (28 if info.chance is None else 96),
    )
    ui.text(info.detail, (x, box.y + 40), 14, theme.MUTED, width=width - 24)
    if info.chance is not None:
        ui.text(percent(info.chance), (box.right - 12, box.y + 19), 25, theme.AMBER, "head", "midright")
        ui.bar((x, box.y + head - 12, width - 26, 6), info.chance)
    y = box.y + head
    for note, ink in info.notes:
        y += ui.paragraph(note, (x, y), width - 26, 14, ink)


def idle_button(ui: Ui, rect: Rect, words: str) -> None:
    """Fill a button's place with a plate that takes clicks and does nothing."""
    ui.hotspot(rect, "")
    ui.plate(rect, theme.EDGE, theme.BACK)
    ui.text(words, rect.center, 14, theme.MUTED, anchor="center", width=rect.width - 16)

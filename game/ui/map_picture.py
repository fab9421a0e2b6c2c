"""Draws a map as the game understands it, with its problems circled. It needs no window."""

from collections.abc import Iterator, Sequence
from colorsys import hsv_to_rgb
from functools import lru_cache
from io import BytesIO
from math import hypot
from pathlib import Path

import pygame
from pygame import Rect, Surface

from ..board.geometry import FACINGS, Square, ahead
from ..board.layout import Layout
from ..board.scenario import (
    AddBlips,
    Burn,
    CloseEntry,
    Destroy,
    Hit,
    Kill,
    Lock,
    Open,
    OpenEntry,
    Seal,
    Spawn,
    Survive,
    Trigger,
    Unlock,
    When,
)
from ..content.checks.floor import connected_components
from ..content.checks.report import Report
from ..content.folders import ASSETS
from ..content.problems import Problem
from ..content.tiled.palette import COLUMNS, GIDS, TILE_SIZE, TILESET_IMAGE
from ..core.errors import InputError
from .widgets import text, theme
from .widgets.theme import Colour

LARGEST_SQUARE = 40
FILE_SIZE = (2400, 2400)
RULER, MARGIN, NOTE_SIZE, NOTES_WIDTH = 26, 16, 17, 900
MOST_CIRCLED, MOST_NOTES = 200, 30
# A marker far outside the floor would shrink the rest to nothing.
FARTHEST_STRAY = 16
# These kinds mark areas or lie anywhere, so they are not drawn square by square.
OUTLINED = ("region", "objective", "trigger")
TRIGGER: Colour = (255, 130, 210)
LONGEST_LABEL, MOST_LINKS = 24, 12


@lru_cache(maxsize=64)
def _swatch(name: str, side: int) -> Surface:
    row, column = divmod(GIDS[name] - 1, COLUMNS)
    sheet = pygame.image.load(ASSETS / "tiled" / TILESET_IMAGE)
    tile = sheet.subsurface(column * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE)
    return pygame.transform.smoothscale(tile, (side, side))


def _acted_on(trigger: Trigger) -> Iterator[Square]:
    for action in trigger.actions:
        if isinstance(action, Lock | Unlock | Open | Seal):
            yield from action.doors
        elif isinstance(action, OpenEntry | CloseEntry):
            yield from action.entries
        elif isinstance(action, AddBlips | Spawn | Burn | Hit):
            yield from (action.squares if isinstance(action, Burn | Hit) else action.at)[:1]


def _notes(report: Report) -> list[tuple[Problem, Colour]]:
    return [(each, theme.RED) for each in report.problems] + [(each, theme.AMBER) for each in report.warnings]


def _extent(report: Report) -> Rect:
    """Return the squares to draw: the floor, what is circled near it, and a border."""
    first, *others = (Rect(square, (1, 1)) for square in report.partial.floor)
    floor = first.unionall(others)
    near = floor.inflate(2 * FARTHEST_STRAY, 2 * FARTHEST_STRAY)
    circled = {square for problem, _ in _notes(report)[:MOST_CIRCLED] for square in problem.squares}
    circled.update(report.partial.triggers)
    strays = [(x, y) for x, y in circled if near.left <= x < near.right and near.top <= y < near.bottom]
    return floor.unionall([Rect(square, (1, 1)) for square in strays]).inflate(2, 2)


class _Plan:
    def __init__(self, report: Report, size: tuple[int, int], scale: float) -> None:
        self._partial, self._extent, self._scale = report.partial, _extent(report), scale
        (across, down), ruler = self._extent.size, self._pixels(RULER)
        fitting = min((size[0] - ruler) // across, (size[1] - ruler) // down)
        self._side, self._ruler = max(2, min(fitting, self._pixels(LARGEST_SQUARE))), ruler
        self.image = Surface((across * self._side + ruler, down * self._side + ruler))
        self.image.fill(theme.BACK)
        self._draw_rulers()
        self._draw_sections()
        self._draw_markers()
        if layout := self._partial.draft:
            self._draw_scenario(layout)
        for number, (problem, colour) in reversed(list(enumerate(_notes(report)[:MOST_CIRCLED], 1))):
            for patch in connected_components(problem.squares)[:MOST_CIRCLED]:
                self._circle(patch, str(number), colour)

    def _pixels(self, units: float) -> int:
        return round(units * self._scale)

    def _box(self, square: Square) -> Rect:
        x, y = square[0] - self._extent.x, square[1] - self._extent.y
        return Rect(self._ruler + x * self._side, self._ruler + y * self._side, self._side, self._side)

    def _label(self, words: str, centre: tuple[int, int], size: int, colour: Colour) -> None:
        label = text.render(words, self._pixels(size), colour, "bold")
        self.image.blit(label, label.get_rect(center=centre))

    def _draw_rulers(self) -> None:
        """Number the squares as Tiled's status bar does."""
        every = next(step for step in (1, 2, 5, 10, 20, 100) if step * self._side >= 24 * self._scale)
        extent, line = self._extent, theme.mix(theme.BACK, theme.CYAN, 0.07)
        for x in range(extent.left + -extent.left % every, extent.right, every):
            box = self._box((x, extent.top))
            self.image.fill(line, (box.x, self._ruler, 1, self.image.height))
            self._label(str(x), (box.centerx, self._ruler // 2), 13, theme.MUTED)
        for y in range(extent.top + -extent.top % every, extent.bottom, every):
            box = self._box((extent.left, y))
            self.image.fill(line, (self._ruler, box.y, self.image.width, 1))
            self._label(str(y), (self._ruler // 2, box.centery), 13, theme.MUTED)

    def _draw_sections(self) -> None:
        targets, grout = set(self._partial.markers.get("target", ())), -1 if self._side > 5 else 0
        for number, section in enumerate(self._partial.sections):
            # Steps of the golden angle keep neighbours in different hues.
            red, green, blue = (round(part) for part in hsv_to_rgb(0.3 + number * 0.618 % 1 * 0.5, 0.4, 105))
            colour = (red, green, blue) if targets.isdisjoint(section) else (150, 84, 36)
            for square in section:
                self.image.fill(colour, self._box(square).inflate(grout, grout))
            if grout:
                self._border(section, theme.MUTED, 1)

    def _border(self, squares: Sequence[Square], colour: Colour, width: int) -> None:
        inside = set(squares)
        for square in squares:
            box = self._box(square)
            corners = box.topleft, box.topright, box.bottomright, box.bottomleft, box.topleft
            for side, way in enumerate(FACINGS):
                if ahead(square, way) not in inside:
                    pygame.draw.line(self.image, colour, corners[side], corners[side + 1], width)

    def _draw_markers(self) -> None:
        floor, layout = self._partial.floor, self._partial.draft
        variants: dict[Square, str] = {}
        if layout:
            variants |= {square: way for squad in layout.deployments for square, way in squad.squares}
            variants |= {crate.square: "vault" if crate.vault else crate.colour for crate in layout.crates}
            variants |= {door.square: "locked" for door in layout.doors if door.locked}
        for kind, squares in self._partial.markers.items():
            for x, y in squares if kind not in OUTLINED else ():
                lie = "upright" if floor.isdisjoint(((x, y - 1), (x, y + 1))) else ""
                names = (
                    f"{kind}_{variants.get((x, y))}_{lie}",
                    f"{kind}_{variants.get((x, y))}",
                    f"{kind}_{lie}",
                    kind,
                    f"{kind}_north",
                    f"{kind}_red",
                )
                swatch = _swatch(next(name for name in names if name in GIDS), self._side)
                self.image.blit(swatch, self._box((x, y)))

    def _draw_scenario(self, layout: Layout) -> None:
        """Outline regions and objectives, and draw a line from each console and trigger to what it works."""
        for region in layout.regions:
            self._outline(region.squares, theme.TEXT, region.name)
        for goal in layout.objectives:
            if not isinstance(goal, Kill | Survive):
                squares = goal.targets if isinstance(goal, Destroy) else goal.squares
                self._outline(squares, theme.AMBER, f"{goal.stage}. {goal.name}", below=True)
        for spot in layout.entry_spots:
            when = "closed" if spot.closed else f"turn {spot.from_turn}"
            self._label(when, self._box(spot.square).move(0, self._pixels(6)).midbottom, 12, theme.TEXT)
        for console in layout.consoles:
            self._link(console.square, console.opens, theme.GREEN)
        for trigger, square in zip(layout.triggers, self._partial.triggers, strict=True):
            if trigger.when is When.ENTER:
                self._outline(trigger.squares, TRIGGER)
            if self._extent.collidepoint(square):
                self._link(square, [*trigger.squares[:1], *_acted_on(trigger)], TRIGGER)
                box = self.image.blit(_swatch("trigger", self._side), self._box(square))
                when = f"turn {trigger.turn or 1}" if trigger.when is When.TURN else trigger.when
                self._label(when, box.move(0, -self._pixels(6)).midtop, 12, TRIGGER)

    def _outline(
        self, squares: Sequence[Square], colour: Colour, name: str = "", below: bool = False
    ) -> None:
        self._border(squares, colour, self._pixels(2))
        if name and squares:
            box = self._box(squares[0]).unionall([*map(self._box, squares)]).inflate(0, self._pixels(18))
            self._label(name[:LONGEST_LABEL], box.midbottom if below else box.midtop, 12, colour)

    def _link(self, origin: Square, ends: Sequence[Square], colour: Colour) -> None:
        for end in ends[:MOST_LINKS]:
            pygame.draw.aaline(self.image, colour, self._box(origin).center, self._box(end).center)
            pygame.draw.aacircle(self.image, colour, self._box(end).center, self._pixels(3))

    def _circle(self, patch: list[Square], number: str, colour: Colour) -> None:
        boxes = [self._box(square) for square in patch if max(map(abs, square)) < 2**20]
        if not boxes:
            return
        box, grow = (
            boxes[0].unionall(boxes),
            round(hypot(self._side, self._side)) - self._side + self._pixels(10),
        )
        ring = box.inflate(grow, grow)
        pygame.draw.rect(self.image, colour, ring, self._pixels(3), min(ring.size) // 2)
        badge = Rect(0, 0, self._pixels(22), self._pixels(22)).move_to(center=(ring.right - 4, ring.top + 4))
        inside = self.image.get_rect()
        tag = (badge.clamp(inside) if ring.colliderect(inside) else badge).center
        pygame.draw.aacircle(self.image, colour, tag, self._pixels(11))
        self._label(number, tag, 15, theme.INK)


def picture(report: Report, size: tuple[int, int] | None = None, scale: float = 1) -> Surface:
    """Draw the map no larger than `size`. Circles are numbered for the problems, then for the warnings."""
    pygame.font.init()
    size = size or FILE_SIZE
    if report.partial.floor:
        image = _Plan(report, size, scale).image
    else:
        words = text.render("There is no floor to show.", round(NOTE_SIZE * scale), theme.MUTED)
        image = Surface(words.get_rect().inflate(2 * MARGIN, 2 * MARGIN).size)
        image.fill(theme.BACK)
        image.blit(words, (MARGIN, MARGIN))
    if image.width > size[0] or image.height > size[1]:
        return pygame.transform.smoothscale(image, image.get_rect().fit((0, 0), size).size)
    return image


def _sheet(report: Report) -> Surface:
    """Put the picture under its verdict and over its numbered notes."""
    plan, notes = picture(report), _notes(report)
    width = max(plan.width, NOTES_WIDTH)
    paragraphs = [(report.verdict(), theme.GREEN if report.ok else theme.TEXT)]
    paragraphs += [(f"{n}. {note}", colour) for n, (note, colour) in enumerate(notes[:MOST_NOTES], 1)]
    if len(notes) > MOST_NOTES:
        paragraphs.append((f"And {len(notes) - MOST_NOTES} more.", theme.MUTED))
    lines = [
        text.render(line, NOTE_SIZE, colour)
        for words, colour in paragraphs
        for line in text.wrap(words, width - MARGIN, NOTE_SIZE)
    ]
    sheet = Surface((width + MARGIN, plan.height + sum(line.height + 3 for line in lines) + 2 * MARGIN))
    sheet.fill(theme.BACK)
    y = sheet.blit(plan, ((width - plan.width) // 2, 0)).bottom + MARGIN
    for line in lines:
        y = sheet.blit(line, (MARGIN, y)).bottom + 3
    return sheet


def save_picture(report: Report, path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise InputError(f"The picture's name, {path}, must end in .png.")
    if path.resolve() in {source.resolve() for source, version in report.sources.versions if version}:
        raise InputError(f"{path} is one of the map's own images. Give the picture another name.")
    data = BytesIO()
    pygame.image.save(_sheet(report), data, "png")
    try:
        path.write_bytes(data.getvalue())
    except OSError as error:
        raise InputError(f"The picture {path} cannot be written: {error.strerror}.") from None

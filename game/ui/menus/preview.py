"""Draws a map as a deck plan, for lists and briefings."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import pygame
from pygame import Rect

from ...board.geometry import Square
from ...board.layout import Layout
from ...board.objectives import targets_of
from ...board.scenario import Carry, Hold, Reach, Use
from ..board.board_state import EXIT_COLOURS, VAULT, exit_colour
from ..board.props import CRATE_COLOURS
from ..widgets import shapes, theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui

FLOOR: Colour = (52, 72, 94)
HULL: Colour = (26, 74, 98)
TARGET: Colour = (225, 110, 40)
GARRISON: Colour = (186, 140, 255)
CRATES: dict[str, tuple[Colour, str]] = {
    "red": ((235, 90, 80), "wooden-crate"),
    "green": ((170, 200, 60), "cargo-crate"),
    "blue": ((90, 150, 255), "cut-diamond"),
}
LARGEST_SQUARE = 30


def _goal_squares(layout: Layout, optional: bool) -> list[Square]:
    """Return the middle square of each place that a known objective names, unless it is an exit."""
    known = [each for each in layout.objectives if each.optional == optional and not each.hidden]
    goals = [each for each in known if isinstance(each, Reach | Hold | Carry)]
    exits = {at for way in layout.exits for at in way.squares}
    consoles = [at for each in known if isinstance(each, Use) for at in each.squares]
    return consoles + [
        each.squares[len(each.squares) // 2] for each in goals if not exits.issuperset(each.squares)
    ]


def _marks(layout: Layout) -> dict[str, tuple[Colour, str, list[Square]]]:
    """Return each kind of thing on the map, with its colour, icon and squares."""
    starts = [square for deployment in layout.deployments for square, _ in deployment.squares]
    exits = {at: exit_colour(layout, i) for i, way in enumerate(layout.exits) for at in way.squares}
    required, optional = _goal_squares(layout, optional=False), _goal_squares(layout, optional=True)
    consoles = [each.square for each in layout.consoles if each.square not in (*required, *optional)]
    marks = {
        "Start": (theme.CYAN, "person", starts),
        "Entry": (theme.RED, "alien-skull", list(layout.entries)),
        "Target": (TARGET, "flame", list(targets_of(layout))),
        "Objective": (theme.AMBER, "flying-flag", required),
        "Optional": (theme.GREEN, "flying-flag", optional),
        "Console": (theme.CYAN, "keyboard", consoles),
        "Locked": (theme.AMBER, "padlock", [door.square for door in layout.doors if door.locked]),
        "Duct": (theme.AMBER, "shield", list(layout.ducts)),
        **{
            f"{name} exit".strip().capitalize(): (
                colour,
                "exit-door",
                [at for at in exits if exits[at] == name],
            )
            for name, colour in {"": theme.GREEN, **EXIT_COLOURS}.items()
        },
        **{
            f"{name.title()} crate": (
                colour,
                icon,
                [c.square for c in layout.crates if c.colour == name and not c.vault],
            )
            for name, (colour, icon) in CRATES.items()
        },
        "Vault": (CRATE_COLOURS[VAULT], "padlock", [crate.square for crate in layout.crates if crate.vault]),
        "Garrison": (GARRISON, "biohazard", [g.squares[len(g.squares) // 2] for g in layout.garrisons]),
    }
    return {name: mark for name, mark in marks.items() if mark[2]}


def _floors(layout: Layout) -> Iterator[tuple[Square, Colour]]:
    for number, section in enumerate(layout.sections):
        colour = theme.mix(FLOOR, theme.MUTED, number % 3 * 0.09)
        if any(target in section for target in targets_of(layout)):
            colour = theme.mix(FLOOR, TARGET, 0.55)
        yield from ((square, colour) for square in section)


@lru_cache(maxsize=12)
def plan(layout: Layout, size: tuple[int, int], largest: int) -> pygame.Surface:
    """Draw the plan at up to `largest` pixels a square, no larger than `size`."""
    floors = dict(_floors(layout))
    xs, ys = zip(*floors, strict=True)
    left, top = min(xs) - 1, min(ys) - 1
    across, down = max(xs) - left + 2, max(ys) - top + 2
    side = max(2, min(size[0] // across, size[1] // down, largest))
    image = pygame.Surface((across * side, down * side), pygame.SRCALPHA)

    def box(square: Square) -> Rect:
        return Rect((square[0] - left) * side, (square[1] - top) * side, side, side)

    rim, grout = 2 * max(1, side // 7), -1 if side > 5 else 0
    for colour, grow in ((HULL, rim + 2 * (side > 8)), (theme.BACK, 2 * (side > 8))):
        for square in floors:
            image.fill(colour, box(square).inflate(grow, grow))
    for square, colour in floors.items():
        image.fill(colour, box(square).inflate(grout, grout))
    for door in layout.doors:
        x, y = door.square
        thin = (-side * 0.65, 0) if (x - 1, y) in floors and (x + 1, y) in floors else (0, -side * 0.65)
        image.fill(theme.TEXT if door.bulkhead else (190, 160, 90), box(door.square).inflate(thin))
    for colour, icon, squares in _marks(layout).values():
        for square in squares:
            mark = box(square).inflate(grout, grout)
            image.fill(colour, mark)
            if side >= 10:
                glyph = shapes.icon(icon, side - 3, theme.BACK)
                image.blit(glyph, glyph.get_rect(center=mark.center))
    if image.width > size[0] or image.height > size[1]:
        return pygame.transform.smoothscale(image, image.get_rect().fit((0, 0), size).size)
    return image


def draw_plan(ui: Ui, rect: Rect, layout: Layout) -> None:
    if not ui.layout_only:
        box = ui.px(rect)
        image = plan(layout, box.size, ui.length(LARGEST_SQUARE))
        ui.surface.blit(image, image.get_rect(center=box.center))


def draw_place_labels(
    ui: Ui, rect: Rect, layout: Layout, place: Callable[[Square], tuple[float, float]]
) -> None:
    """Name the places that a mission is about, once for each group of them."""
    tags: list[tuple[Rect, str, Colour]] = []
    for name, (colour, _, squares) in _marks(layout).items():
        named: list[Square] = []
        for square in squares if name != "Entry" else ():
            if all(math.dist(square, other) > 4 for other in named):
                named.append(square)
                x, y = place(square)
                box = Rect(0, 0, ui.measure(name.upper(), 12, "head") + 18, 22)
                spots = [box.move_to(center=(x, y + rise)) for rise in (-30, 30, -54, 54)]
                taken = [tag[0] for tag in tags]
                free = (it for it in spots if it.collidelist(taken) < 0 and rect.contains(it))
                box = next(free, spots[0].clamp(rect))
                ui.line((x, y + math.copysign(6, box.centery - y)), (x, box.centery), colour, 2)
                tags.append((box, name.upper(), colour))
    for box, words, colour in tags:
        ui.tag(words, box.center, colour)


def draw_plan_panel(ui: Ui, rect: Rect, layout: Layout) -> None:
    """Draw the plan on a ruled panel, with its legend."""
    ui.panel(rect, fill=theme.BACK)
    if ui.layout_only:
        return
    ruled, ink = rect.inflate(-16, -16), theme.mix(theme.BACK, theme.CYAN, 0.06)
    for x in range(ruled.x + 16, ruled.right, 32):
        ui.fill((x, ruled.y, 1, ruled.height), ink)
    for y in range(ruled.y + 16, ruled.bottom, 32):
        ui.fill((ruled.x, y, ruled.width, 1), ink)
    draw_plan(ui, Rect(ruled.topleft, (ruled.width, ruled.height - 24)), layout)
    x, y = rect.x + 16, rect.bottom - 18
    for name, (colour, icon, _) in _marks(layout).items():
        ui.fill((x, y - 8, 16, 16), colour)
        ui.icon(icon, (x + 8, y), 13, theme.BACK)
        x = ui.text(name, (x + 22, y), 14, theme.MUTED).right + 16

"""Draw every screen, figure and animation, and lay the pictures out on sheets to look over."""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import pygame
from pygame import Surface

from derelict.board.geometry import Facing
from derelict.board.layout import Layout
from derelict.ui.app import App
from derelict.ui.board.art import ART
from derelict.ui.board.board_state import BoardState, Piece
from derelict.ui.board.camera import FARTHEST
from derelict.ui.board.view import BoardView
from derelict.ui.widgets import text, theme
from tools import animation_samples, driver
from tools.screens import SCREENS, sandbox

# A window size and a text size.
VARIANTS = {
    "720p": ((1280, 720), 1.0),
    "720p-largest-text": ((1280, 720), 1.25),
    "1080p": ((1920, 1080), 1.0),
    "4k": ((3840, 2160), 1.0),
}
LABEL = 26
FRAMES = 5
Pictures = Iterator[tuple[str, Surface]]


def screens(app: App, variant: str, names: list[str], folder: Path) -> Pictures:
    """Each screen is also written at full size into `folder`."""
    size, text_size = VARIANTS[variant]
    driver.resize(app, size)
    app.change_settings(text_size=text_size)
    folder.mkdir(exist_ok=True)
    for name in names:
        app.home()
        SCREENS[name](app, 1)
        driver.move(app, (0, 0))
        driver.settle(app)
        app.draw()
        pygame.image.save(app.surface, folder / f"{name}.png")
        yield name, pygame.transform.smoothscale(app.surface, (640, 360))


def _photograph(app: App, board: BoardView, size: tuple[int, int]) -> Surface:
    image, ui = Surface(size), app.scene.ui
    ui.begin(image, 1)
    board.draw(ui)
    return image


def figures(app: App) -> Pictures:
    """Draw each portrait beside its figure on the deck, at a near zoom and at the farthest."""
    board, ui = BoardView(Layout("Figures", (tuple(product(range(9), repeat=2)),))), app.scene.ui
    for path in sorted((ART / "figures").glob("*.png")):
        board.reset(BoardState({0: Piece((4, 4), path.stem, Facing.SOUTH)}))
        image = Surface((300, 120))
        for zoom, width, x in ((72, 120, 120), (FARTHEST, 60, 240)):
            board.camera.zoom = zoom
            board.look_at((4, 4), at_once=True)
            image.blit(_photograph(app, board, (width, 120)), (x, 0))
        ui.begin(image, 1)
        ui.portrait(path.stem, (60, 60), 56)
        yield path.stem, image


def animations(app: App) -> Pictures:
    board = BoardView(animation_samples.LAYOUT)
    board.follow = False
    board.fit()
    for name, clip in animation_samples.SAMPLES.items():
        for number, _ in enumerate(animation_samples.play_in_steps(board, clip, FRAMES)):
            yield "" if number else name, _photograph(app, board, (368, 184))


def write_sheet(pictures: Pictures, columns: int, path: Path) -> None:
    cells = list(pictures)
    width, height = cells[0][1].width + 4, cells[0][1].height + LABEL
    sheet = Surface((width * columns, height * -(-len(cells) // columns)))
    for number, (name, image) in enumerate(cells):
        x, y = number % columns * width + 2, number // columns * height
        sheet.blit(text.render(name, 18, theme.AMBER), (x + 4, y + 2))
        sheet.blit(image, (x, y + LABEL))
    pygame.image.save(sheet, path)


def main() -> None:
    sheets = [*VARIANTS, "figures", "animations"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sheets", nargs="+", choices=sheets, default=sheets)
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with sandbox() as app:
        for name in arguments.sheets:
            path = arguments.folder / f"{name}.png"
            if name == "figures":
                write_sheet(figures(app), 6, path)
            elif name == "animations":
                write_sheet(animations(app), FRAMES, path)
            else:
                write_sheet(screens(app, name, arguments.screens, arguments.folder / name), 3, path)


if __name__ == "__main__":
    main()

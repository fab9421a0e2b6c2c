"""Draw every screen, and lay the pictures out on sheets to look over."""

import argparse
from pathlib import Path

import pygame

from derelict.ui.app import App
from derelict.ui.kit import text, theme
from tools import driver
from tools.screens import SCREENS, sandbox

# A window size and a text size.
VARIANTS = {
    "720p": ((1280, 720), 1.0),
    "720p-largest-text": ((1280, 720), 1.25),
    "1080p": ((1920, 1080), 1.0),
    "4k": ((3840, 2160), 1.0),
}
CELL = (640, 360)
COLUMNS = 3
LABEL = 26


def contact_sheet(app: App, variant: str, screens: list[str], folder: Path) -> None:
    """Writes each screen at full size into a folder for the variant, and the sheet beside that."""
    size, text_size = VARIANTS[variant]
    driver.resize(app, size)
    app.change_settings(text_size=text_size)
    (folder / variant).mkdir(parents=True, exist_ok=True)
    sheet = pygame.Surface((CELL[0] * COLUMNS, (CELL[1] + LABEL) * -(-len(screens) // COLUMNS)))
    for number, name in enumerate(screens):
        app.home()
        SCREENS[name](app, 1)
        driver.move(app, (0, 0))
        driver.settle(app)
        app.draw()
        pygame.image.save(app.surface, folder / variant / f"{name}.png")
        x, y = number % COLUMNS * CELL[0], number // COLUMNS * (CELL[1] + LABEL)
        sheet.blit(text.render(name, 18, theme.AMBER), (x + 6, y + 2))
        sheet.blit(pygame.transform.smoothscale(app.surface, (CELL[0] - 4, CELL[1] - 2)), (x + 2, y + LABEL))
    pygame.image.save(sheet, folder / f"{variant}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    arguments = parser.parse_args()
    with sandbox() as app:
        for variant in arguments.variants:
            contact_sheet(app, variant, arguments.screens, arguments.folder)


if __name__ == "__main__":
    main()

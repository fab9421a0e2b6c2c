"""Draw maps as the game shows them, one picture each and all on one sheet. With no map, draw every look."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pygame
from msgspec.structs import replace

from derelict.board.layout import Layout
from derelict.content.checks.run import check_map
from derelict.content.decor import Deck, Decor
from derelict.content.maps import find_map, load_map
from derelict.ui.board.snapshots import overview
from derelict.ui.widgets import theme

SIZE, SMALL, COLUMNS = (1440, 900), (640, 400), 3


def _maps(paths: list[Path]) -> Iterator[tuple[str, Layout, Decor]]:
    if not paths:
        sample = load_map(find_map("mission-1"))
        yield from ((look.value, sample.layout, replace(sample.decor, look=look)) for look in Deck)
    for path in paths:
        for file in sorted(path.rglob("*.tmx")) if path.is_dir() else [path]:
            report = check_map(file)
            if layout := report.layout:
                yield file.stem, layout, report.decor
            else:
                print(report.text())


def draw_maps(folder: Path, paths: list[Path]) -> None:
    pygame.font.init()
    folder.mkdir(parents=True, exist_ok=True)
    maps, font = list(_maps(paths)), pygame.Font(None, 28)
    sheet = pygame.Surface((SMALL[0] * COLUMNS, SMALL[1] * max(1, -(-len(maps) // COLUMNS))))
    for number, (name, layout, decor) in enumerate(maps):
        image = overview(layout, SIZE, decor).image
        pygame.image.save(image, folder / f"{name}.png")
        corner = number % COLUMNS * SMALL[0], number // COLUMNS * SMALL[1]
        sheet.blit(pygame.transform.smoothscale(image, SMALL), corner)
        sheet.blit(font.render(f" {name} ", True, "white", theme.BACK), corner)
    pygame.image.save(sheet, folder / "sheet.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the pictures")
    parser.add_argument("maps", nargs="*", type=Path, help="map files, or folders that hold them")
    arguments = parser.parse_args()
    draw_maps(arguments.folder, arguments.maps)


if __name__ == "__main__":
    main()

"""A page is the frame that every menu screen shares."""

import pygame
from pygame import Rect

from ...content.folders import ASSETS
from ..app import Scene
from ..widgets import theme
from ..widgets.backdrops import cached_backdrop
from ..widgets.ui import Ui

BAR = 48
GAP = 12
WIDEST = 1400


@cached_backdrop(1)
def _painting() -> pygame.Surface:
    return pygame.image.load(ASSETS / "art" / "title.jpg").convert()


def _cropped(size: tuple[int, int]) -> pygame.Surface:
    whole = _painting().get_rect()
    return _painting().subsurface(Rect((0, 0), size).fit(whole).clip(whole))


@cached_backdrop(1)
def backdrop(size: tuple[int, int]) -> pygame.Surface:
    """Return the title painting, scaled to fill the window."""
    return pygame.transform.smoothscale(_cropped(size), size)


@cached_backdrop(2)
def _blurred_backdrop(size: tuple[int, int], tint: theme.Colour) -> pygame.Surface:
    """Return the painting, blurred and darkened to lie under text."""
    small = pygame.transform.gaussian_blur(pygame.transform.smoothscale(_cropped(size), (320, 180)), 3)
    small.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(small, size)


def split(rect: Rect, width: float) -> tuple[Rect, Rect]:
    """Return a column that wide on the left, and the rest."""
    left = Rect(rect.x, rect.y, width, rect.height)
    return left, Rect(left.right + GAP, rect.y, rect.right - left.right - GAP, rect.height)


def stack(rect: Rect, height: float) -> tuple[Rect, Rect]:
    """Return a band that high at the top, and the rest."""
    top = Rect(rect.x, rect.y, rect.width, height)
    return top, Rect(rect.x, top.bottom + GAP, rect.width, rect.bottom - top.bottom - GAP)


def nothing_here(ui: Ui, rect: Rect, icon: str, words: str) -> None:
    ui.panel(rect)
    ui.icon(icon, (rect.centerx, rect.centery - 60), 64, theme.EDGE)
    width = min(rect.width - 48, 520)
    ui.paragraph(words, (rect.centerx - width / 2, rect.centery - 10), width, 16, theme.MUTED, centred=True)


class Page(Scene):
    title = ""
    subtitle = ""
    back_label = "Back"

    def draw(self, ui: Ui) -> None:
        if not ui.layout_only:
            self.draw_backdrop(ui)
        area = Rect(0, BAR + GAP, min(ui.rect.width - 2 * GAP, WIDEST), ui.rect.height - BAR - 2 * GAP)
        area.centerx = ui.rect.centerx
        ui.fill((0, 0, ui.rect.width, BAR), theme.PANEL)
        ui.fill((0, BAR, ui.rect.width, 1), theme.EDGE)
        title = ui.text(self.title.upper(), (area.x + 4, BAR / 2), 20, face="head", width=area.width / 2)
        self.draw_subtitle(ui, Rect(title.right + 20, 0, area.right - title.right - 24, BAR))
        body, foot = stack(area, area.height - 46 - GAP)
        back, foot = split(foot, 130)
        self.draw_body(ui, body)
        ui.button(back, self.back_label, self.back, note="Esc")
        self.draw_foot(ui, foot)

    def draw_backdrop(self, ui: Ui) -> None:
        ui.surface.blit(_blurred_backdrop(ui.surface.size, (120, 130, 150)))
        ui.sheen = _blurred_backdrop(ui.surface.size, (30, 34, 42))

    def draw_subtitle(self, ui: Ui, rect: Rect) -> None:
        ui.text(self.subtitle, rect.midright, 15, theme.MUTED, anchor="midright", width=rect.width)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        """Draw everything between the title bar and the row of buttons."""

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        """Draw the row of buttons beside Back."""

    @staticmethod
    def main_button_rect(foot: Rect) -> Rect:
        """Return the place of the page's main button."""
        return Rect(foot.right - 200, foot.y, 200, foot.height)

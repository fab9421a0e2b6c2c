"""Draws pictures of a mission's deck."""

from functools import lru_cache
from pathlib import Path

from pygame import Rect

from ...campaign.state import Run
from ...content.campaigns.campaign import Mission
from ...session.map_source import decor_from_file
from ..board.snapshots import overview
from ..menus.briefing import MOST_SQUARES_PAINTED
from ..menus.preview import draw_place_labels, draw_plan
from ..widgets import theme
from ..widgets.ui import Ui

# Both offers and the briefing are kept, which is more than `overview` keeps.
_kept_overview = lru_cache(maxsize=4)(overview)


class DeckPicture:
    """A map whose file has changed or gone is drawn without its decorations."""

    def __init__(self, run: Run, mission: Mission) -> None:
        self.layout = run.layouts[mission.id]
        self.decor = decor_from_file(Path(mission.map), self.layout)

    def draw(self, ui: Ui, rect: Rect, labelled: bool = False) -> None:
        layout = self.layout
        if ui.layout_only:
            return
        if sum(map(len, layout.sections)) > MOST_SQUARES_PAINTED:
            ui.fill(rect, theme.BACK)
            draw_plan(ui, rect, layout)
            return
        box = ui.px(rect)
        ship = _kept_overview(layout, box.size, self.decor)
        ui.surface.blit(ship.image, box)
        if labelled:
            draw_place_labels(ui, rect, layout, lambda at: ui.logical(ship.centre_of(at) + box.topleft))

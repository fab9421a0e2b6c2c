"""Draws the choice of a trait, which the debrief and the squad screen both offer."""

from functools import partial

from ...campaign import traits
from ...campaign.state import Soldier
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.ui import Ui
from .page import RunPage
from .soldiers import ability_height, draw_ability


def draw_offer(ui: Ui, pane: Pane, page: RunPage, soldier: Soldier) -> None:
    def take(trait: str) -> None:
        page.change(traits.choose_trait(page.run, soldier.id, trait))
        page.app.audio.play("objective")

    offered = [page.run.data.traits[key] for key in soldier.offered]
    pitch = (pane.width + 6) / len(offered)
    row = pane.row(max(ability_height(ui, trait, pitch - 6) for trait in offered), 10)
    for number, trait in enumerate(offered):
        card = row.move_to(x=row.x + number * pitch, width=pitch - 6)
        draw_ability(ui, card, trait, theme.AMBER, f"Learn {trait.name}", partial(take, trait.id))

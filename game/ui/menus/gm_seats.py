"""The lobby's list of the GMs who share the ship."""

from functools import partial

from pygame import Rect

from ...raid.setup import MOST_GMS
from ...session.session import PERSON
from ..app import App
from ..text.phrases import LEVEL_TIPS, LEVELS
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui

GM_PLAYERS = {level: f"{label} AI" for level, label in LEVELS.items()} | {PERSON: "Human GM"}
GM_TIPS = LEVEL_TIPS | {
    PERSON: "A person runs the ship, and may rearrange its garrison, choose the rot and award bonuses."
}
ROW = 44


class GmSeatsDialog(Dialog):
    def __init__(self, app: App, players: list[str]) -> None:
        """`players` has PERSON or a level for each GM, and is edited in place."""
        text = "Each GM has its own models. The map's garrisons are shared out."
        super().__init__(app, "Share the ship", text, {"Done": None})
        self.players = players

    def body_height(self, ui: Ui, width: int) -> int:
        return 34 + ROW * MOST_GMS

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        players = self.players
        ui.text(self.text, (rect.x, rect.y + 10), 15, theme.MUTED, width=rect.width)
        rows = [Rect(rect.x, rect.y + 34 + ROW * gm, rect.width, ROW - 6) for gm in range(MOST_GMS)]
        for gm, (row, player) in enumerate(zip(rows, players, strict=False)):
            name, box = f"GM {gm + 1}", Rect(row.x + 52, row.y, row.width - 134, row.height)
            ui.text(name, row.midleft, 15, theme.GREEN, "head")
            ui.choice(box, name, GM_PLAYERS, player, partial(players.__setitem__, gm), GM_TIPS)
            if gm:
                ui.button((box.right + 6, row.y, 76, row.height), "Remove", partial(players.pop, gm), size=14)
        if len(players) < MOST_GMS:
            ui.button(rows[len(players)], "Add a GM", partial(players.append, PERSON), icon="person")

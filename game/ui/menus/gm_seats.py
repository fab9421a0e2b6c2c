"""The lobby's list of the GMs who share the ship."""

from functools import partial
from pathlib import Path

from pygame import Rect

from ...content.armies import own_armies
from ...raid.setup import MOST_GMS
from ...session.session import PERSON
from ..app import App
from ..text.phrases import LEVEL_TIPS, LEVELS
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .armies import SHIPS_OWN, ArmiesScene

GM_PLAYERS = {level: f"{label} AI" for level, label in LEVELS.items()} | {PERSON: "Human GM"}
GM_TIPS = LEVEL_TIPS | {
    PERSON: "A person runs the ship, and may rearrange its garrison, choose the rot and award bonuses."
}
ROW = 84


class GmSeatsDialog(Dialog):
    def __init__(self, app: App, players: list[str], armies: list[Path | None]) -> None:
        """Each GM has PERSON or a level in `players`, and any file in `armies`. Both are edited in place."""
        text = "Each GM has a share of the garrisons, or an army in its place."
        super().__init__(app, "GMs and armies", text, {"Done": None})
        self.app, self.players, self.armies = app, players, armies
        self._names: dict[Path | None, str] = {}

    def enter(self) -> None:
        self._names = {own.path: f"Army: {own.army.name}" for own in own_armies() if own.army}
        self.armies[:] = [path if path and path.exists() else None for path in self.armies]

    def body_height(self, ui: Ui, width: int) -> int:
        return 34 + ROW * MOST_GMS

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        players = self.players
        ui.text(self.text, (rect.x, rect.y + 10), 15, theme.MUTED, width=rect.width)
        rows = [Rect(rect.x, rect.y + 34 + ROW * gm, rect.width, 36) for gm in range(MOST_GMS)]
        for gm, (row, player) in enumerate(zip(rows, players, strict=False)):
            name, box = f"GM {gm + 1}", Rect(row.x + 52, row.y, row.width - 134, row.height)
            ui.text(name, row.midleft, 15, theme.GREEN, "head")
            ui.choice(box, name, GM_PLAYERS, player, partial(players.__setitem__, gm), GM_TIPS)
            if gm:
                ui.button(
                    (box.right + 6, row.y, 76, row.height), "Remove", partial(self._remove, gm), size=14
                )
            path = self.armies[gm]
            words = self._names.get(path, path.name if path else SHIPS_OWN)
            ui.button(box.move(0, 39), words, partial(self._pick_army, gm), icon="biohazard", size=14)
        if len(players) < MOST_GMS:
            ui.button(rows[len(players)], "Add a GM", partial(players.append, PERSON), icon="person")

    def _pick_army(self, gm: int) -> None:
        self.app.push(ArmiesScene(self.app, self.armies[gm], partial(self.armies.__setitem__, gm)))

    def _remove(self, gm: int) -> None:
        del self.players[gm], self.armies[gm]
        self.armies.append(None)

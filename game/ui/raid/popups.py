"""A raid's popups, which show the dealt cards and the dice of an attack."""

from collections.abc import Sequence

from pygame import Rect

from ...core.game import Event
from ...raid import events as ev
from ...raid.view import RaidView
from ..play.popup import Popup
from ..text.phrases import counted
from ..text.raid_rules import score
from ..widgets import theme
from ..widgets.ui import Ui
from .board_state import hue
from .cards import playing_card
from .formatting import STEPS, lethal_hits

ROW = 25
TRAY_WIDTH = 314
MOST_ROWS = 7
MOST_DICE = 14


class CardDeal(Popup):
    stay = 1.8

    def __init__(self, view: RaidView, reduced_motion: bool) -> None:
        super().__init__(len(view.cards), reduced_motion)
        self.view = view

    def draw(self, ui: Ui, area: Rect) -> None:
        view = self.view
        box = Rect(0, 0, max(300, 72 * len(view.cards) + 28), 138)
        box.topright = area.topright
        colour = theme.RED if view.last_round else theme.CYAN
        ui.plate(box, colour, theme.BACK, 10, 2)
        title = "LAST ROUND" if view.last_round else f"ROUND {view.round}"
        ui.text(title, (box.x + 16, box.y + 22), 20, colour, "head")
        exits = counted(sum(exit_.open for exit_ in view.exits), "exit")
        ui.text(f"{exits} open", (box.right - 16, box.y + 22), 15, theme.MUTED, anchor="midright")
        for place, (model, card) in enumerate(view.cards):
            raider, x = view.everyone[model], box.centerx + 72 * (place - (len(view.cards) - 1) / 2)
            if self.shows(place + 1):
                playing_card(ui, card, (x, box.y + 74), 60)
            else:
                ui.plate((x - 22, box.y + 44, 44, 60), theme.MUTED, theme.SELECTED, 2)
            ui.text(raider.name, (x, box.y + 119), 14, hue(raider), "bold", "center", 68)


class DiceTray(Popup):
    """The tray shows each throw of an attack, and lights the dice that succeed."""

    def __init__(self, events: Sequence[Event], view: RaidView, reduced_motion: bool, speed: float) -> None:
        attacks = [event for event in events if isinstance(event, ev.Attacked)]
        targets = {attack.target for attack in attacks}
        hurts = [event for event in events if isinstance(event, ev.Hurt) and event.model in targets]
        rolls = (
            event
            for event in events
            if isinstance(event, ev.Attacked | ev.Hurt) and event in (*attacks, *hurts)
        )
        self.throws = [throw for event in rolls for throw in event.throws][-MOST_ROWS:]
        attacker, target = view.everyone[attacks[0].model], view.everyone[attacks[0].target]
        self.title = f"{attacker.name} {'strikes' if attacks[0].melee else 'shoots'} {target.name}"
        lost = sum(hurt.lost for hurt in hurts)
        killed = any(not hurt.left for hurt in hurts)
        self.verdict = "Killed" if killed else f"{counted(lost, 'wound')} lost" if lost else "No harm"
        if sixes := sum(lethal_hits(attacker, attack) for attack in attacks):
            self.verdict += f" · {counted(sixes, 'lethal hit')}"
        self.colour = theme.MUTED if not lost else theme.RED if target.raider else theme.GREEN
        super().__init__(len(self.throws) + 1, reduced_motion, speed)

    def draw(self, ui: Ui, area: Rect) -> None:
        box = Rect(0, 0, TRAY_WIDTH, 60 + ROW * len(self.throws))
        box.topright = area.topright
        ui.plate(box, theme.EDGE, theme.BACK)
        ui.text(self.title, (box.x + 12, box.y + 17), 15, face="bold", width=box.width - 24)
        for number, throw in enumerate(self.throws):
            y = box.y + 42 + ROW * number
            ui.text(f"{STEPS[throw.step]} {score(throw.needed)}", (box.x + 12, y), 14, theme.MUTED, width=100)
            dice = sorted(throw.dice, reverse=True)[:MOST_DICE] if self.shows(number + 1) else []
            pitch = min(23, 192 / max(len(dice), 1))
            for place, die in enumerate(dice):
                colour = theme.TEXT if die >= throw.needed else theme.FAINT
                ui.die(die, (box.x + 112 + pitch * (place + 0.5), y), pitch - 2, colour)
        if not self.unfolding:
            ui.text(self.verdict.upper(), (box.x + 12, box.bottom - 16), 14, self.colour, "head")

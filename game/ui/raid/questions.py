"""What a raider is asked outside its turn."""

from functools import partial
from math import ceil

from msgspec.structs import replace
from pygame import Rect

from ...raid import tasks
from ...raid.commands import Accept, Pass, Shoot
from ...raid.view import RaidView
from ...session.raid_answers import incoming_odds
from ..board import marks
from ..board.marks import Mark
from ..play import hud
from ..play.hud import Button
from ..text.phrases import counted, percent
from ..text.raid_rules import score
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .aiming import AimingControls
from .attacks import weapon_names
from .decision_controls import DecisionControls
from .forecast import above_strip
from .formatting import inches, wounds_lost
from .moving import MovingControls

# Title, text, the words for yes and for no, and a colour.
Prompt = tuple[str, str, str, str, Colour]


def _shield(view: RaidView, question: tasks.AskShield) -> Prompt:
    me, foe, odds = view.models[question.model], view.models[question.attacker], incoming_odds(view, question)
    text = (
        f"{foe.name} attacks with {weapon_names(foe, question.aims)}: {percent(float(odds.kill))} "
        f"that you die, {wounds_lost(odds)} on average. Once a raid, you may take a "
        f"{score(me.profile.traits.once_per_game_invuln)} invulnerable save for its turn."
    )
    return "Use the save?", text, "Use it", "Keep it", theme.RED


def _reroll(view: RaidView, question: tasks.AskReroll) -> Prompt:
    if question.target is None:
        text = f"The advance adds {inches(question.dice[0])}. A second roll stands, even if it is lower."
    else:
        text = f"The charge rolled {sum(question.dice)}, and needs {question.needed}."
    return "Roll again?", text, "Roll again", "Keep it", theme.AMBER


def _extract(view: RaidView, question: tasks.AskExtract) -> Prompt:
    left, closing = sum(hatch.open for hatch in view.exits), view.rot_rate
    risk = f"If you stay, the chance that this exit rots next is {percent(closing / left)}."
    if view.last_round:
        risk = "This is the last chance: whoever stays is lost."
    text = f"Leave for good with {view.models[question.model].archeotech} archeotech. {risk}"
    return "Extract?", text, "Extract", "Stay", theme.GREEN


def _return(view: RaidView) -> Prompt:
    left = sum(hatch.open for hatch in view.exits)
    rounds = counted(ceil(left / view.rot_rate), "round")
    text = (
        "Come back as an escaped prisoner, with a pistol but no armour or archeotech, or retire. "
        f"The ship is sealed in {rounds}."
    )
    return "You are dead", text, "Return", "Retire", theme.RED


def prompt_for(view: RaidView) -> Prompt:
    match question := view.question:
        case tasks.AskShield():
            return _shield(view, question)
        case tasks.AskReroll():
            return _reroll(view, question)
        case tasks.AskExtract():
            return _extract(view, question)
        case tasks.AskGear(found=found):
            text = f"Give up the {found} archeotech just found for your own weapons, armour and traits."
            return "Take your gear?", text, "Take gear", "Keep loot", theme.AMBER
        case tasks.AskSearch(model):
            things = view.searchable(model)
            worth = sum(map(view.loot_value, things))
            text = f"{counted(len(things), 'thing')} in reach, with {worth:.1f} archeotech on average."
            return "Search?", text, "Search", "Leave it", theme.AMBER
    return _return(view)


def _titled(view: RaidView, title: str) -> str:
    assert isinstance(view.question, tasks.ModelQuestion)
    return f"{view.everyone[view.question.model].name}: {title}"


class QuestionControls(DecisionControls):
    """Yes or no."""

    def marks(self) -> list[Mark]:
        view, question = self.view, self.view.question
        if isinstance(question, tasks.AskShield):
            ends = view.models[question.attacker].square, view.models[question.model].square
            return [marks.Path(ends, theme.RED, dashed=True)]
        return []

    def draw(self, ui: Ui, area: Rect) -> None:
        super().draw(ui, area)
        title, text, yes, no, colour = prompt_for(self.view)
        # Leaving empty-handed with time to spare is seldom meant, so it is not the answer that stands out.
        idle = isinstance(question := self.view.question, tasks.AskExtract) and not (
            self.view.last_round or self.view.models[question.model].archeotech
        )
        buttons = [
            Button(yes, partial(self.order, Accept()), key="confirm", primary=not idle),
            Button(no, partial(self.order, Pass()), key="raid_decline"),
        ]
        hud.prompt(ui, area, _titled(self.view, title), text, buttons, colour)


class ReactControls(AimingControls):
    def _hold_all_round(self) -> None:
        order = self.flow.standing_order
        self.flow.standing_order = replace(order, holding_fire=order.holding_fire | {self.me.id})
        self.order(Pass())

    def draw_strip(self, ui: Ui, area: Rect) -> None:
        super().draw_strip(ui, area)
        if self.split:
            return
        text = "Once a round: shoot an enemy that has just moved, then slip away."
        buttons = [
            Button("Shoot", partial(self.next_target, Shoot), key="raid_shoot", primary=True),
            Button("Hold fire", partial(self.order, Pass()), key="raid_decline"),
            Button("Not this round", self._hold_all_round, key="end_turn"),
        ]
        hud.prompt(ui, above_strip(area), _titled(self.view, "React?"), text, buttons, theme.RED)


class DodgeControls(MovingControls):
    def draw_strip(self, ui: Ui, area: Rect) -> None:
        super().draw_strip(ui, area)
        text = f"Pick a square within {inches(self.paths.left)}."
        buttons = [self.door_button(), Button("Stay", partial(self.order, Pass()), key="raid_decline")]
        hud.prompt(ui, above_strip(area), _titled(self.view, "Slip away"), text, buttons, theme.CYAN)

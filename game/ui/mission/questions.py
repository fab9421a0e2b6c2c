"""Words the questions that interrupt a phase."""

from typing import NamedTuple

from ...core.game import Command
from ...mission import commands as cmd
from ...mission import tasks
from ...mission.game import MissionGame
from ...mission.rerolls import reroll_scores
from ...mission.setup import SQUAD
from ...mission.systems import reveals
from ...mission.view import MissionView, Model
from ...session.mission_answers import towards_squad
from ...session.standing_order import Concern, Reason
from ..text.stealer_kinds import brood_text
from . import objectives

REASONS = {
    Reason.ASSAULT: "The stealer is about to assault. ",
    Reason.JAM: "",
    Reason.CLEARED: "The gun is clear, but off overwatch. ",
    Reason.ESCAPE: "The stealer may leave the line of fire. ",
}


class Prompt(NamedTuple):
    title: str
    text: str
    # Enter gives the first answer.
    answers: dict[str, Command]
    # This labels a button that leaves all questions of this kind to the computer.
    delegate: str = ""


def _to_hold(view: MissionView, squad: int) -> int:
    """Return how many of the squad's models have yet to be held back."""
    held = sum(model.reserve for model in view.troopers if model.trooper and model.trooper.squad == squad)
    return view.setup.forces[squad].reserves - held


def _carrier_text(view: MissionView) -> str:
    if view.probe and not (view.probe.square or view.probe.carrier):
        return "Click the model that is to carry the probe."
    if any(model.charges for model in view.troopers):
        return "Click another model to carry spare charges."
    return "Click a model to carry charges. They are lost if it dies."


def prompt_for(view: MissionView, chosen: Model | None, concern: Concern | None = None) -> Prompt | None:
    question, selected = view.question, view.name(chosen) if chosen else ""
    subject = view.models.get(question.subject or 0) if question else None
    name = view.name(subject) if subject else ""
    match question:
        case tasks.AskHoldBack(squad=squad):
            text = f"Click the card of a model to keep outside for now. {_to_hold(view, squad)} to choose."
            return Prompt("Reserves", text, {}, "Auto-deploy")
        case tasks.AskDeploy():
            return Prompt("Deploy", f"Click a marked square for {selected}.", {}, "Auto-deploy")
        case tasks.AskCarrier():
            return Prompt("Carrier", _carrier_text(view), {}, "Auto-deploy")
        case tasks.AskEntry() if subject:
            blip = f"a blip of {brood_text(view, subject)}" if subject.value else "the new blip"
            wait = " Behind a padlock it waits a turn." * bool(view.turn and objectives.blockaded(view))
            return Prompt("Reinforcements", f"Click a marked entry for {blip}.{wait}", {}, "Auto-place")
        case tasks.AskPlace(emerging=emerging):
            why = "The squad places the rest. " * (emerging.seat == SQUAD)
            text = f"{why}Click a marked square; {emerging.left} to go."
            return Prompt("Blip revealed", text, {}, "Auto-place")
        case tasks.AskFacing() if subject:
            face = cmd.Face(towards_squad(view, subject.id))
            return Prompt("Facing", "Click the square that this stealer faces.", {"Face the squad": face})
        case tasks.AskReroll():
            scores = reroll_scores(view, question)
            answers: dict[str, Command] = {"Re-roll": cmd.Reroll(), "Keep": cmd.Pass()}
            dice = ", ".join(str(die + scores.stealer_bonus) for die in scores.stealer_dice)
            text = f"{name} scores {scores.score} against {dice}. Make the stealer roll its best die again?"
            return Prompt("Re-roll", text, answers if scores.reroll_pays else dict(reversed(answers.items())))
        case tasks.AskTurnToAttacker():
            turn: dict[str, Command] = {"Turn": cmd.TurnToAttacker(), "Stay": cmd.Pass()}
            return Prompt("Attacked", f"{name} may turn to face the attacker, for nothing.", turn)
        case tasks.AskInterrupt():
            state = "is jammed" if chosen and chosen.jammed else "saw that"
            why = REASONS[concern.reason] if concern else ""
            return Prompt("Interrupt", f"{why}{selected} {state}, and may take one action for CP.", {})
        case tasks.AskFreeShot():
            return Prompt("Free shot", f"{name} may fire for nothing.", {})
    return None


def only_place(view: MissionView) -> Command | None:
    """Return where a revealed stealer must stand, if it has no choice."""
    if not isinstance(view.question, tasks.AskPlace):
        return None
    only, *others = reveals.spaces(MissionGame.determinized(view).state, view.question.emerging)
    return None if others else cmd.Place(only)

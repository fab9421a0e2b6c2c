"""Every level makes these choices in the same way."""

from ...core.game import Command
from ...raid import tasks as ag
from ...raid.commands import Accept, Fight, Guide, Pass, Shoot
from ...raid.model import Model
from ...raid.view import RaidView
from .estimates import damage_from
from .forbidden import NOTHING, Forbidden

# Wounds that do not kill count for this much, per share of the target's wounds.
_WOUND = 0.6


def rounds_left(view: RaidView) -> int:
    """Count the rounds that are left, this one included."""
    return -(-len(view.open_exits) // view.setup.layout.exits_closed_per_round)


def attack_value(view: RaidView, attack: Shoot | Fight) -> float:
    """Return the attack's value in kills, less the risk that a Hazardous weapon brings."""
    me, foe = view.models[attack.model], view.models[attack.aims[0].target]
    damage = damage_from(view, attack)
    risky = sum(me.profile.weapons[aim.weapon].hazardous for aim in attack.aims)
    lasting = 0 if foe.profile.traits.full_heal_each_phase else _WOUND
    hazard = risky / 6 * min(1, view.rules.hazard_wounds / me.wounds)
    return damage.kill + lasting * (damage.wounds / foe.wounds - damage.kill) - hazard


def best_shot(view: RaidView, model: int, target: int) -> Shoot | None:
    return max(view.shots(model, target), key=lambda shot: attack_value(view, shot), default=None)


def best_fight(view: RaidView, model: int, forbidden: Forbidden = NOTHING) -> Fight | None:
    """Return the best melee attack. A boost is kept for when it makes a real difference."""
    foes = [foe for foe in view.engaged(model) if not forbidden.spares(foe)]
    fights = [fight for foe in foes for fight in view.fights(model, foe.id)]
    return max(fights, key=lambda fight: attack_value(view, fight) - 0.2 * fight.boost, default=None)


def guided(view: RaidView, command: Command, target: int) -> Command:
    """Return a `Guide` at the target if the model can give one first, or else the command."""
    decision = view.decision
    if decision and decision.subject is not None and view.allows(guide := Guide(decision.subject, target)):
        return guide
    return command


def _worth_shielding(view: RaidView, me: Model, question: ag.AskShield) -> bool:
    aims = tuple(aim for aim in question.aims if aim.target == me.id)
    damage = damage_from(view, Shoot(question.attacker, aims))
    return damage.kill > 0.15 or damage.wounds > 1.2 or view.last_round


def plain_answer(view: RaidView, forbidden: Forbidden = NOTHING) -> Command:
    """Answer any yes-or-no question but extraction."""
    question, yes = view.question, True
    match question:
        case ag.AskReturn():
            yes = not view.last_round
        case ag.AskReroll(target=None):
            yes = question.dice[0] < 4
        case ag.AskShield():
            yes = _worth_shielding(view, view.models[question.model], question)
        case ag.AskGear():
            yes = question.found == 1 and rounds_left(view) > 4
        case ag.AskDodge():
            yes = False
        case ag.AskReact():
            shots = [
                shot
                for foe in question.movers
                if foe in view.models and not forbidden.spares(view.models[foe])
                for shot in view.shots(question.model, foe)
            ]
            return max(shots, key=lambda shot: attack_value(view, shot)) if shots else Pass()
    return Accept() if yes else Pass()

"""Every level makes these choices in the same way."""

from ...core.game import Command
from ...raid import tasks
from ...raid.commands import Accept, Fight, Guide, Pass, Shoot
from ...raid.model import Model
from ...raid.view import RaidView
from .estimates import damage_from
from .forbidden import NOTHING, Forbidden
from .shared_attacks import shared_out

# Wounds that do not kill count for this much, per share of the target's wounds.
_WOUND = 0.6
# What can be used once a raid is kept until it adds this many kills.
_SAVING = 0.2


def rounds_left(view: RaidView) -> int:
    """Count the rounds that are left, this one included."""
    return -(-len(view.open_exits) // view.rot_rate)


def _kills(view: RaidView, attack: Shoot | Fight) -> float:
    foe, damage = view.models[attack.aims[0].target], damage_from(view, attack)
    lasting = 0 if foe.profile.traits.full_heal_each_phase else _WOUND
    return damage.kill + lasting * (damage.wounds / foe.wounds - damage.kill)


def attack_value(view: RaidView, attack: Shoot | Fight) -> float:
    """Return the attack's value in kills, less the risk of Hazardous weapons and what a shot uses up."""
    me = view.models[attack.model]
    weapons = [me.profile.weapons[aim.weapon] for aim in attack.aims]
    risky = sum(weapon.hazard_fails_on for weapon in weapons)
    hazard = risky / 6 * min(1, view.rules.hazard_wounds / me.wounds)
    spent = sum(weapon.one_shot for weapon in weapons) + (isinstance(attack, Shoot) and attack.boost)
    return _kills(view, attack) - hazard - _SAVING * spent


def best_shot(view: RaidView, model: int, target: int) -> Shoot | None:
    return max(view.shots(model, target), key=lambda shot: attack_value(view, shot), default=None)


def best_fight(view: RaidView, model: int, forbidden: Forbidden = NOTHING) -> Fight | None:
    """Return the best melee attack, which may be shared among several enemies."""
    fight = best_single_fight(view, model, forbidden)
    foes = [foe.id for foe in view.engaged(model) if not forbidden.spares(foe)]
    return fight and shared_out(view, fight, foes, lambda part: _kills(view, part))


def best_single_fight(view: RaidView, model: int, forbidden: Forbidden = NOTHING) -> Fight | None:
    """Return the best melee attack on one enemy. A boost is kept for when it makes a real difference."""
    foes = [foe for foe in view.engaged(model) if not forbidden.spares(foe)]
    fights = [fight for foe in foes for fight in view.fights(model, foe.id)]
    return max(fights, key=lambda fight: attack_value(view, fight) - _SAVING * fight.boost, default=None)


def guided(view: RaidView, command: Command, target: int) -> Command:
    """Return a `Guide` at the target if the model can give one first, or else the command."""
    decision = view.decision
    if decision and decision.subject is not None and view.allows(guide := Guide(decision.subject, target)):
        return guide
    return command


def _worth_shielding(view: RaidView, me: Model, question: tasks.AskShield) -> bool:
    aims = tuple(aim for aim in question.aims if aim.target == me.id)
    damage = damage_from(view, Shoot(question.attacker, aims))
    return damage.kill > 0.15 or damage.wounds > 1.2 or view.last_round


def plain_answer(view: RaidView, forbidden: Forbidden = NOTHING) -> Command:
    """Answer any yes-or-no question but extraction."""
    question, yes = view.question, True
    match question:
        case tasks.AskReturn():
            yes = not view.last_round
        case tasks.AskReroll(target=None):
            yes = question.dice[0] < 4
        case tasks.AskShield():
            yes = _worth_shielding(view, view.models[question.model], question)
        case tasks.AskGear():
            yes = question.found == 1 and rounds_left(view) > 5
        case tasks.AskDodge():
            yes = False
        case tasks.AskReact():
            shots = [
                shot
                for foe in question.movers
                if foe in view.models and not forbidden.spares(view.models[foe])
                for shot in view.shots(question.model, foe)
            ]
            return max(shots, key=lambda shot: attack_value(view, shot)) if shots else Pass()
    return Accept() if yes else Pass()

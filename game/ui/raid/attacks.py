"""Lists the attacks that two models can make on each other, with their exact odds."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from ...core.game import Refusal
from ...raid.commands import Aim, Charge, Fight, Guide, Shoot
from ...raid.dispatch import in_turn
from ...raid.model import Model
from ...raid.systems.attacks import can_boost, profiles_against
from ...raid.systems.fights import shareable
from ...raid.view import RaidView
from ..text.phrases import counted, percent
from ..text.raid_rules import score
from ..widgets import theme
from ..widgets.theme import Colour
from .formatting import inches, wounds_lost

Attack = Shoot | Fight
Note = tuple[str, Colour]


class AttackOption(NamedTuple):
    """`chance` is the chance of a kill or, for a charge, of reaching the target."""

    command: Attack | Charge | Guide
    title: str
    detail: str
    chance: float | None = None
    warning: str = ""
    # The summary gives the odds in one short line.
    summary: str = ""


def weapon_names(me: Model, aims: Sequence[Aim]) -> str:
    return " + ".join(
        me.profile.weapons[aim.weapon].label + f" ×{aim.share}" * bool(aim.share) for aim in aims
    )


def _again(rerolled: int) -> str:
    return " (re-roll)" if rerolled > 1 else " (re-roll 1s)" * rerolled


def _warning(view: RaidView, attack: Attack) -> str:
    weapons = [view.models[attack.model].profile.weapons[aim.weapon] for aim in attack.aims]
    fails_on = max(weapon.hazard_fails_on for weapon in weapons)
    faces = f"1 to {fails_on}" if fails_on > 1 else "1"
    warnings = (
        (fails_on, f"Hazardous: {view.rules.hazard_wounds} mortal wounds on a {faces}"),
        (attack.boost, "Spends the once-a-game bonus"),
        (any(weapon.one_shot for weapon in weapons), "Spends its one shot"),
    )
    return " · ".join(words for true, words in warnings if true)


def attack_option(view: RaidView, attack: Attack, target: int) -> AttackOption:
    me, odds = view.models[attack.model], view.odds(attack)[target]
    aims = [aim for aim in attack.aims if aim.target == target]
    terms = view.attack_profile(attack, aims[0])
    hit = f"hit {score(terms.hit)}{_again(terms.hit_reroll)}" if terms.hit else "always hits"
    save = f"save {score(terms.save)}" if terms.save <= 6 else "no save"
    scores = (
        f"{terms.attacks} × {hit}, wound {score(terms.wound)}{_again(terms.wound_reroll)}, {save}"
        if len(aims) == 1
        else ""
    )
    mortal = " + mortal wounds" * (len(profiles_against(view, attack, target)) > len(aims))
    return AttackOption(
        attack,
        f"{'Unleash' if attack.boost else type(attack).__name__}: {weapon_names(me, aims)}{mortal}",
        " · ".join(filter(None, (scores, wounds_lost(odds)))),
        odds.kill,
        _warning(view, attack),
        f"{percent(odds.kill)} to kill" + f", {wounds_lost(odds)}" * (view.models[target].wounds > 1),
    )


def _safest_first(view: RaidView, foe: Model, attacks: Sequence[Attack]) -> list[AttackOption]:
    """Put options with a warning last, because a second click takes the first option."""
    listed = (attack_option(view, attack, foe.id) for attack in attacks)
    return sorted(listed, key=lambda option: bool(option.warning))


def options(view: RaidView, me: Model, foe: Model) -> list[AttackOption]:
    """Return the options against the foe, in the order in which a turn would use them."""
    found = []
    if view.allows(guide := Guide(me.id, foe.id)):
        bonus = me.profile.traits.guide_hit_bonus
        found.append(AttackOption(guide, "Guide your aim", f"+{bonus} to hit it this turn · ends the move"))
    found += _safest_first(view, foe, view.shots(me.id, foe.id))
    plan = view.charge_odds(me.id, foe.id)
    if view.allows(charge := Charge(me.id, foe.id)) and not isinstance(plan, Refusal):
        _, melee = view.threat(me.id, foe.id, charged=True)
        kill = percent(melee.kill if melee else 0)
        detail = f"{inches(plan.inches)}: needs {max(plan.needed, 2)}+ on two dice · then {kill} to kill"
        found.append(
            AttackOption(
                charge, "Charge", detail, plan.chance, summary=f"{percent(plan.chance)}, then {kill} to kill"
            )
        )
    return found + _safest_first(view, foe, view.fights(me.id, foe.id))


def split_options(view: RaidView, attack: Attack, foe: Model) -> list[AttackOption]:
    """Return an option for each weapon, or share of one, that a split attack could add against the foe."""
    me = view.models[attack.model]
    aims = [Aim(weapon, foe.id) for weapon in range(len(me.profile.weapons))]
    if isinstance(attack, Fight) and len(view.engaged(me.id)) > 1:
        for weapon in range(len(me.profile.weapons)):
            aims += [Aim(weapon, foe.id, n) for n in reversed(range(1, shareable(me, weapon, attack.boost)))]
    extended = (replace(attack, aims=(*attack.aims, aim)) for aim in aims)
    return [attack_option(view, each, foe.id) for each in extended if view.allows(each)]


def can_split(me: Model, melee: bool) -> bool:
    weapons = [weapon for weapon in me.profile.weapons if weapon.melee == melee]
    if melee:
        held = (index for index, weapon in enumerate(me.profile.weapons) if weapon.melee)
        shares = any(shareable(me, i, can_boost(me, melee)) > 1 for i in held)
        return shares or (len(weapons) > 1 and any(weapon.extra_attacks for weapon in weapons))
    return any(
        len({weapon.name for weapon in weapons if weapon.pistol == pistols}) > 1 for pistols in (False, True)
    )


def counterattack_notes(view: RaidView, me: Model, foe: Model) -> list[Note]:
    """Describe the odds if the enemy attacks first."""
    threats = zip(("shoots", "fights"), view.threat(foe.id, me.id), strict=True)
    notes = [
        (f"If it {verb}: {percent(odds.kill)} you die, {wounds_lost(odds)}", theme.RED)
        if odds.kill
        else (f"If it {verb}: you live, {wounds_lost(odds)}", theme.MUTED)
        for verb, odds in threats
        if odds
    ]
    if me.raider and not view.heard(me, foe.square):
        notes.append(("It cannot hear you now", theme.GREEN))
    return notes


def target_summary(view: RaidView, me: Model | None, foe: Model) -> str:
    facts = [f"{foe.wounds} / {counted(foe.profile.wounds, 'wound')}"]
    if me and me.id != foe.id:
        facts.append(inches(round(dist(me.square, foe.square), 1)))
        facts += ["cover"] * (view.in_cover(foe.square, me.square) and view.sees(me.square, foe.square))
    return " · ".join(facts)


def loot_notes(view: RaidView, foe: Model) -> list[Note]:
    """Describe what killing the foe would be worth."""
    if foe.raider:
        return [(f"Its body: {view.rules.raider_loot + foe.archeotech} archeotech", theme.AMBER)]
    notes = [(f"Its body: archeotech on {score(foe.profile.loot_on)}", theme.MUTED)]
    if foe.post:
        notes.append(("Guard: leaves its post only to follow a noise", theme.CYAN))
    if foe.garrison is not None and (bonus := view.setup.layout.garrisons[foe.garrison].bonus):
        left = sum(other.garrison == foe.garrison for other in view.nurgle)
        notes.append((f"+{bonus} for the last of its garrison ({left} left)", theme.AMBER))
    return notes


def why_not(view: RaidView, me: Model, foe: Model) -> list[Note]:
    """Explain why the foe can be neither shot nor charged."""
    charge = view.check(Charge(me.id, foe.id))
    reasons = (
        view.why_not_shoot(me.id, foe.id),
        charge.reason if isinstance(charge, Refusal) and in_turn(view.question) else "",
    )
    return [(reason, theme.MUTED) for reason in dict.fromkeys(reasons) if reason]

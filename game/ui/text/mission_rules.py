"""Puts the mission data in words, for the squad builder, the briefing and the rules reference."""

from collections.abc import Mapping

from ...content.packs.active import figures
from ...content.squads import mission_data
from ...content.stealers import stealer_profile
from ...mission import odds
from ...mission.odds import assault_odds, jam_chance
from ...mission.setup import Ability, Profile, Rules, Special, Weapon, WeaponKind
from ..widgets.tables import Table
from .abilities import summary
from .phrases import NONE, counted, percent
from .stealer_kinds import advice


def weapons_of(profile: Profile) -> list[Weapon]:
    return [mission_data().weapons[weapon] for weapon in profile.weapons]


def shot_chance(weapon: Weapon, profile: Profile) -> float:
    """Return the chance that one attack kills the stealer that it is aimed at."""
    return odds.shot_chance(rules(), profile, weapon)


def assault_roll(profile: Profile) -> str:
    dice = f"{profile.assault_dice if profile.assault_dice > 1 else ''}d6"
    bonus = f"{profile.assault_bonus:+}".replace("-", "−") if profile.assault_bonus else ""
    return dice + bonus + (" RR" if profile.reroll else "")


def defence(profile: Profile) -> tuple[float, float]:
    """Return the chances that a model kills and that it dies when a stealer that it faces attacks."""
    dies, kills = assault_odds(rules().stealer, profile)
    return kills, dies


def specials(profile: Profile) -> dict[str, str]:
    """Return each special rule's name and what it does."""
    costs = rules().costs
    meanings = {
        Special.DOORBUSTER: f"breaks a door for {costs.bust_door} AP, a bulkhead for {costs.bust_bulkhead}.",
        Special.WARP_JUMP: f"for {costs.warp_jump} AP, jumps into an adjacent section, and may fire.",
        Special.RANGEFINDER: "re-rolls a miss, and may set overwatch on sections with no friend in them.",
        Special.STUNTY: "taller friends see and fire over it.",
    }
    found = {special.replace("_", " ").title(): meanings[special] for special in profile.specials}
    if profile.bomb:
        bomb = mission_data().weapons[profile.bomb]
        found[bomb.name] = f"for {costs.detonate} AP, dies in a blast that kills on {bomb.kill}+."
    return found


def weapon_note(weapon: Weapon) -> str:
    notes = [
        f"{'Heavy' if weapon.heavy else 'Light'} {weapon.kind}",
        f"{weapon.dice}d6 for {_need(weapon.kill)}",
    ]
    if weapon.max_sustain:
        notes.append(f"sustains to {_need(weapon.max_sustain)}")
    if jam_chance(weapon):
        notes.append(f"jams on {percent(jam_chance(weapon))} of overwatch shots")
    if weapon.ammo is not None:
        notes.append(counted(weapon.ammo, "shot"))
    return f"{weapon.name}: {', '.join(notes)}."


def _need(score: int | None) -> str:
    return NONE if score is None else "6" if score == 6 else f"{score}+"


def _jam(weapon: Weapon) -> str:
    ones = weapon.jams_on_ones
    roll = "double" if weapon.jams_on_double else f"{ones} ones" if ones > 1 else "1" * ones
    return f"{roll} ({percent(jam_chance(weapon))})" if roll else NONE


def weapon_table() -> Table:
    columns = {"Weapon": 2.3, "Kind": 1.9, "Range": 1, "Dice": 0.8, "Kill": 1.6, "Sustain": 1.2, "Jam": 1.7}
    rows = [
        (
            weapon.name + ("*" if weapon.own_design else ""),
            f"{'Heavy' if weapon.heavy else 'Light'} {weapon.kind}",
            str(weapon.range or "any"),
            str(weapon.dice),
            _need(weapon.kill)
            + (
                f", allies {_need(weapon.kill_allies or weapon.kill)}"
                if weapon.kind is WeaponKind.TEMPLATE
                else ""
            ),
            _need(weapon.max_sustain),
            _jam(weapon),
            str(weapon.ammo or NONE),
        )
        for weapon in mission_data().weapons.values()
    ]
    return Table(columns | {"Ammo": 1}, rows)


def model_table() -> Table:
    profiles = mission_data().profiles.values()
    rows = [
        (
            profile.name,
            profile.gait.title(),
            ", ".join(weapon.name for weapon in weapons_of(profile)) or NONE,
            assault_roll(profile),
            " ".join(f"{name}: {meaning}" for name, meaning in specials(profile).items()) or NONE,
        )
        for profile in profiles
    ]
    columns = {"Model": 2.6, "Move": 0.9, "Weapons": 1.9, "Assault": 1.2, "Special": 4}
    return Table(columns, rows, [profile.id for profile in profiles])


def assault_table() -> Table:
    profiles = [profile for profile in mission_data().profiles.values() if profile.id in _recruitable()]
    rows = [(profile.name, assault_roll(profile), *map(percent, defence(profile))) for profile in profiles]
    columns = {"Facing a stealer": 2.5, "Rolls": 1, "Kills it": 1, "Dies": 1}
    return Table(columns, rows, [profile.id for profile in profiles])


def kind_table() -> Table:
    kinds = mission_data().stealers.values()
    profiles = [stealer_profile(kind, next(iter(kinds)), figures()) for kind in kinds]
    rows = [
        (
            kind.name,
            str(kind.ap or rules().gaits[kind.gait].ap),
            assault_roll(profile),
            str(kind.wounds),
            " ".join(advice(profile)) or NONE,
        )
        for kind, profile in zip(kinds, profiles, strict=True)
    ]
    columns = {"Kind": 2.2, "AP": 0.6, "Assault": 1, "Wounds": 1, "How to beat it": 5}
    return Table(columns, rows, [profile.look for profile in profiles])


def _recruitable() -> set[str]:
    return {model for species in mission_data().species.values() for model in species.models}


def move_table() -> Table:
    gaits = rules().gaits
    fields = {"AP a turn": "ap", "Step forward": "forward", "Step sideways": "sideways", "Step back": "back"}
    fields |= {"Turn 90°": "turn", "Turn 180°": "about"}
    rows = [
        (label, *(NONE if (ap := getattr(gait, field)) is None else str(ap) for gait in gaits.values()))
        for label, field in fields.items()
    ]
    return Table({"Move": 2} | dict.fromkeys(gaits, 1), rows)


def cost_table() -> Table:
    costs = rules().costs
    actions = {
        "Open or close a door": costs.door,
        "Fire a Light weapon": costs.fire_light,
        "Fire a Heavy weapon": costs.fire_heavy,
        "Set overwatch": costs.overwatch,
        "Clear a jam": costs.unjam,
        "Close assault": costs.assault,
        "Self-destruct": costs.detonate,
        "Set off or throw a charge*": costs.charge,
        "Pick up or hand over the probe": costs.probe,
    }
    return Table({"Action": 2, "AP": 4}, [(action, str(ap)) for action, ap in actions.items()])


def _ability_table(heading: str, abilities: Mapping[str, Ability]) -> Table:
    rows = [(each.name, str(each.cost), summary(each)) for each in abilities.values()]
    return Table({heading: 1.4, "AP": 0.5, "Effect": 7}, rows)


def bag_table() -> Table:
    bag = rules().bag
    rows = [(str(value), str(count), percent(count / sum(bag))) for value, count in enumerate(bag, 1)]
    return Table({"Stealers": 1, "Blips in the bag": 1, "Share": 1}, rows)


def rules() -> Rules:
    return mission_data().rules


TABLES = {
    "weapons": weapon_table,
    "models": model_table,
    "kinds": kind_table,
    "assault": assault_table,
    "moves": move_table,
    "costs": cost_table,
    "bag": bag_table,
    "traits": lambda: _ability_table("Trait", mission_data().traits),
    "gear": lambda: _ability_table("Gear", mission_data().gear),
}

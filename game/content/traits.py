"""A raid profile's special rules, in words."""

from msgspec.structs import asdict

from ..raid.setup import NEVER, Profile, Weapon
from .raid_data import raid_data
from .trait_table import trait_table


def _in_words(key: str, value: object) -> object:
    choices = raid_data().words.choices
    if isinstance(value, str):
        return choices.get(key, choices["any"]).get(value, value)
    return " and ".join(value) if isinstance(value, tuple) else value


def describe_traits(profile: Profile) -> list[str]:
    """Return one sentence for each trait."""
    rules, words = raid_data().rules, raid_data().words
    values = {key: _in_words(key, value) for key, value in asdict(profile.traits).items()}
    lines = [
        spec.sentence.format(**values, demise_range=rules.demise_range)
        for key, spec in trait_table().items()
        if spec.sentence and values[key]
    ]
    if profile.last_wound < NEVER:
        lines.append(words.features["last_wound"].format(last_wound=profile.last_wound))
    if profile.jump_pack:
        walk = min(rules.walk, profile.move)
        lines.append(
            words.features["jump_pack"].format(move=profile.move, noise=rules.noise.jump_pack, walk=walk)
        )
    return lines


def describe_keywords(weapon: Weapon) -> str:
    """List the weapon's keywords, and mark those that a raid does not know."""
    return ", ".join(word + " (no effect)" * (word in weapon.unknown_keywords) for word in weapon.keywords)


def glossary() -> dict[str, str]:
    """Return each weapon keyword with its meaning."""
    return raid_data().words.keywords

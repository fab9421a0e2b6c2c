"""A raid profile's special rules, in words."""

from msgspec.structs import asdict

from ..raid.setup import NEVER, Profile
from .raid_data import raid_data


def describe_traits(profile: Profile) -> list[str]:
    """Return one sentence for each trait."""
    rules, words = raid_data().rules, raid_data().words
    values = asdict(profile.traits)
    lines = [
        line.format(**values, demise_range=rules.demise_range)
        for key, line in words.traits.items()
        if values[key]
    ]
    if profile.last_wound < NEVER:
        lines.append(words.features["last_wound"].format(last_wound=profile.last_wound))
    if profile.jump_pack:
        walk = min(rules.walk, profile.move)
        lines.append(
            words.features["jump_pack"].format(move=profile.move, noise=rules.noise.jump_pack, walk=walk)
        )
    return lines


def glossary() -> dict[str, str]:
    """Return each weapon keyword with its meaning."""
    return raid_data().words.keywords

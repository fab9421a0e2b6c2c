"""How a mission's guns and models look, as the content in force says."""

from .appearance import DEFAULT_FIGURE, Appearance
from .data import GunLook
from .packs.active import content


def gun_look(style: str) -> GunLook:
    """Return a style's look, or the first one if its pack is gone."""
    looks = content().mission.gun_looks
    return looks.get(style) or next(iter(looks.values()))


def cloud_style() -> str:
    """Return the style of a model that bursts, which is the first that spreads as a cloud."""
    return next((look.id for look in content().mission.gun_looks.values() if look.shape == "cloud"), "")


def shot_sound(look: GunLook) -> str:
    sound = look.sound or f"shot_{look.id}"
    return sound if sound in content().media["sounds"] else f"shot_{gun_look('').id}"


def figure_of(model: str, species: str) -> str:
    """Return a squad model's figure. Without art of its own, it is the generic one in its species' colour."""
    data = content().mission
    profile = data.profiles[model]
    if profile.id in content().media["figures"] and not profile.figure:
        return profile.id
    return Appearance(profile.figure or DEFAULT_FIGURE, data.species[species].colour).key

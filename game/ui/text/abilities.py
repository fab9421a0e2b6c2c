"""Words traits and gear, and gives each its icon."""

from collections import Counter
from collections.abc import Iterable

from ...mission.setup import Ability, Effect

ICONS = {
    Effect.SWAP: "clockwise-rotation",
    Effect.DODGE: "footprint",
    Effect.FIRE_PAST: "crosshair",
    Effect.SHOVE: "hand",
    Effect.GUARD: "broadsword",
    Effect.WELD: "padlock",
    Effect.URGE: "speaker",
    Effect.LISTEN: "sound-waves",
    Effect.GRENADE: "grenade",
    Effect.MINE: "hazard-sign",
    Effect.FIREBOMB: "fire",
    Effect.STIMULANT: "sprint",
}


def figures(ability: Ability) -> str:
    """Return the numbers that its effect uses, apart from the cost."""
    reach = f"range {ability.range}"
    match ability.effect:
        case Effect.GRENADE | Effect.MINE | Effect.FIREBOMB:
            return f"Hits on {ability.kill}+, {reach}"
        case Effect.GUARD:
            return f"+{ability.amount}d6 in assaults"
        case Effect.URGE:
            return f"+{ability.amount} AP, {reach}"
        case Effect.STIMULANT:
            return f"+{ability.amount} AP"
        case Effect.LISTEN:
            return reach.capitalize()
    return ""


def summary(ability: Ability) -> str:
    """Return what it does, with its numbers."""
    return " ".join(filter(None, (ability.about, figures(ability) and f"{figures(ability)}.")))


def labels(abilities: Iterable[Ability]) -> dict[Ability, str]:
    """Name each once, with its count if there are several."""
    return {each: f"{each.name} ×{n}" if n > 1 else each.name for each, n in Counter(abilities).items()}

"""Words what sets a kind of stealer apart."""

from ...mission.profiles import kind_of
from ...mission.setup import Profile
from ...mission.view import MissionView, Model


def traits(kind: Profile) -> list[str]:
    facts = (
        (kind.wounds > 1, f"{kind.wounds} wounds"),
        (kind.front_save, f"front save {kind.front_save}+"),
        (kind.fireproof, "fireproof"),
        (kind.burst, f"bursts on {kind.burst}+"),
        (kind.evasive, "evades overwatch"),
    )
    return [words for true, words in facts if true]


def advice(kind: Profile) -> list[str]:
    """Return how the kind is beaten, as a sentence for each of its traits."""
    flank = "Shoot its side or back" + ("." if kind.fireproof else ", or burn it.")
    lines = (
        (kind.front_save, f"Its front stops a gun's hit on {kind.front_save}+. {flank}"),
        (kind.fireproof, "Flames do not harm it, and it walks through them."),
        (
            kind.burst,
            f"It bursts when it dies, and hits all next to it on {kind.burst}+. Shoot it from afar.",
        ),
        (kind.evasive, "Overwatch does not fire at it. Use aimed shots, interrupts or fists."),
    )
    return [words for true, words in lines if true]


def brood_text(view: MissionView, blip: Model) -> str:
    """Return what a blip hides, for the side that knows: a number, with any kind but the ordinary one."""
    kind = kind_of(view.setup, blip.hides or "")
    return str(blip.value) if kind is view.setup.rules.stealer else f"{blip.value} × {kind.name}"

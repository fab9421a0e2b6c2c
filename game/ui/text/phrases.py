"""Several screens use these phrases."""

from ...board.layout import Layout, Mode
from ...board.scenario import AddBlips

NONE = "–"
LEVELS = {"easy": "Easy", "normal": "Normal", "hard": "Hard", "expert": "Expert"}
CLASSIC_TIP = "The first edition's numbers of blips, kills and turns. Best results are kept apart."
LEVEL_TIPS = {
    "easy": "Heads straight for its goal and attacks what it meets.",
    "normal": "Plans its moves, and punishes mistakes.",
    "hard": "Looks further ahead. Like every level, it rolls fair dice and cannot see your secrets.",
    "expert": "The strongest level, with the same fair dice. It may think for a few seconds each turn.",
}


def level_name(level: str) -> str:
    """The command line can choose `random`, which no menu offers."""
    return LEVELS.get(level, level.capitalize())


def percent(chance: float) -> str:
    """Format a chance, and never round it to a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def forces(layout: Layout) -> str:
    if layout.mode is Mode.RAID:
        defenders = sum(len(garrison.models) for garrison in layout.garrisons)
        counts = counted(layout.raiders, "raider"), counted(len(layout.exits), "exit")
        return "For " + " · ".join((*counts, counted(defenders, "defender")))
    blips = f"{layout.blips_start} at the start, " if layout.blips_start else ""
    flow = f"{layout.blips_per_turn} a turn"
    repeated = (action for trigger in layout.triggers if not trigger.once for action in trigger.actions)
    if any(isinstance(action, AddBlips) for action in repeated):
        flow = (
            f"{flow}, and more in waves" if layout.blips_per_turn else "then waves" if blips else "in waves"
        )
    return f"{counted(len(layout.deployments), 'squad')} · blips: {blips}{flow}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def progress(mode: Mode, turn: int) -> str:
    return f"{'round' if mode is Mode.RAID else 'turn'} {turn}" if turn else "setting up"

"""Everything that a key can be bound to.

A chord is pygame's KSCAN_ name of a key in lower case, after any of "ctrl+", "alt+" and "shift+". Action
names are stored in players' settings, so they never change.
"""

from typing import NamedTuple


class Action(NamedTuple):
    label: str
    chords: tuple[str, ...]


# These groups are never on screen together, so they may share keys.
EXCLUSIVE_GROUPS = frozenset({"Missions", "Raids", "Replays"})

GROUPS: dict[str, dict[str, Action]] = {
    "General": {
        "full_screen": Action("Full screen", ("f11", "alt+return")),
    },
    "Board": {
        "undo": Action("Undo", ("ctrl+z",)),
    },
    "Missions": {
        "fire": Action("Fire", ("f",)),
    },
    "Raids": {},
    "Replays": {},
}

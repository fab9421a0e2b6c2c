"""A mission's `classic_*` properties, and whether it can be played at those counts."""

from ...board.layout import Counts, Layout, Objective
from ..tiled.schema import CLASSIC_BLIPS_PER_TURN, CLASSIC_FIELDS, CLASSIC_KILLS, CLASSIC_TURNS
from .goal_checks import stealers_expected
from .properties import PropertyReader
from .reach import Reachability

_USED_BY = {CLASSIC_KILLS: Objective.EXTERMINATE, CLASSIC_TURNS: Objective.DEFEND}


def read_classic_counts(layout: Layout, reader: PropertyReader) -> Counts | None:
    """Return None for a map that states none. A count that is left out is the standard one."""
    counts, stated = {}, False
    for field in CLASSIC_FIELDS:
        name = field.name.removeprefix("classic_")
        counts[name] = getattr(layout, name)
        if not reader.changes(field):
            continue
        if field in _USED_BY and not counts[name]:
            reader.warn(field, f"is ignored, as only the objective {_USED_BY[field]} uses it", "remove it")
        else:
            counts[name], stated = reader.number(field), True
    return Counts(**counts) if stated else None


def check_classic_counts(reach: Reachability, reader: PropertyReader) -> None:
    """The standard counts have their own checks, so only what differs from them is reported."""
    standard, classic, last = reach.layout, reach.layout.played_as(True), reach.last_turn
    if classic.turns > last and classic.turns != standard.turns:
        fault = f"is {classic.turns}, but the mission is lost after turn {last}"
        reader.refuse(CLASSIC_TURNS, fault, f"set it to {last} or less")
    usual, expected = stealers_expected(reach, standard), stealers_expected(reach, classic)
    if usual and not expected:
        reader.warn(CLASSIC_BLIPS_PER_TURN, "lets no stealers come in a classic game", "set it to 1 or more")
    elif expected < classic.kills and usual >= standard.kills:
        fault = f"asks for {classic.kills} kills, but only about {expected} stealers come in {last} turns"
        reader.warn(CLASSIC_KILLS, fault, f"lower it or raise {CLASSIC_BLIPS_PER_TURN.name}")

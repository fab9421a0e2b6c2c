"""The overlays that a player can toggle in a raid: sight, sound, enemy reach and exits."""

from collections.abc import Callable
from functools import lru_cache
from math import dist
from typing import NamedTuple

from ...raid.model import Model
from ...raid.view import RaidView
from ..board import marks
from ..board.marks import Mark
from ..widgets import theme
from .board_state import exit_hue, hue
from .map_marks import Border
from .move_paths import USUAL_CHARGE, safe_squares, threatened_squares


class Overlay(NamedTuple):
    label: str
    icon: str
    # The second argument is the model whose player is deciding, if there is one.
    marks: Callable[[RaidView, Model | None], list[Mark]]


def _sight(view: RaidView, me: Model | None) -> list[Mark]:
    if me is None:
        return []
    reach = max(view.rules.charge_range, *(weapon.range for weapon in me.profile.weapons))
    near = (square for square in view.board.floor if dist(square, me.square) <= reach)
    return [marks.Area(frozenset(square for square in near if view.sees(me.square, square)), theme.TEXT, "/")]


def _sound(view: RaidView, me: Model | None) -> list[Mark]:
    others = (raider for raider in view.raiders if me is None or raider.id != me.id)
    return [
        marks.Ring(raider.square, view.earshot(raider.sound), hue(raider), dashed=True) for raider in others
    ]


def _threat(view: RaidView, me: Model | None) -> list[Mark]:
    if me is None:
        return []
    foes = [foe for foe in view.enemies(me) if foe.raider or view.heard(me, foe.square)]
    walked = threatened_squares(view, foes)
    charged = threatened_squares(view, foes, USUAL_CHARGE + 1) - walked
    return [marks.Area(walked, theme.RED, "x"), marks.Area(charged, theme.RED, "\\")]


def _exits(view: RaidView, me: Model | None) -> list[Mark]:
    # Outlines, since red hatching and blue fill already mean danger and a move.
    shown: list[Mark] = [
        Border(frozenset(view.walked(exit_.squares, view.rules.exit_range)), exit_hue(view, exit_.index))
        for exit_ in view.exits
        if exit_.open
    ]
    if me and me.raider and (route := view.route(me.square, safe_squares(view))):
        shown.append(marks.Path(route[1], theme.TEXT, dashed=True))
    return shown


# The keys are the keymap actions that toggle the overlays.
OVERLAYS = {
    "raid_sight": Overlay("Show what this model sees", "eye-target", _sight),
    "raid_sound": Overlay("Show how far each raider is heard", "sound-waves", _sound),
    "raid_threat": Overlay(
        "Show the move and usual charge of rivals and of all who hear you", "hazard-sign", _threat
    ),
    "raid_exits": Overlay("Show where to extract, and the nearest way out", "exit-door", _exits),
}
SHOWN_AT_FIRST = frozenset({"raid_sound", "raid_exits"})


@lru_cache(2)
def overlay_marks(chosen: frozenset[str], view: RaidView, model: int | None) -> list[Mark]:
    me = view.models[model] if model else None
    return [mark for action, each in OVERLAYS.items() if action in chosen for mark in each.marks(view, me)]

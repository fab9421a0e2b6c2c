"""This module says what the AI expects of each enemy model, given its kind."""

from ...board.geometry import Square
from ...mission import combat_rules, odds
from ...mission.profiles import hidden_kinds, kind_of
from ...mission.setup import Profile
from ...mission.view import MissionView, Model


def usual_kind(view: MissionView) -> Profile:
    """Return the kind that the map's blips hide most often."""
    return hidden_kinds(view.setup)[0] if view.setup.layout.blip_kinds else view.setup.rules.stealer


def expected_kind(view: MissionView, model: Model) -> Profile:
    """Return a stealer's kind, or what a blip hides as far as the seat knows."""
    if model.stealer:
        return view.profile(model)
    return usual_kind(view) if model.hides is None else kind_of(view.setup, model.hides)


def toughness(view: MissionView, model: Model) -> float:
    """Return how many gun hits the model takes to kill, as it comes head on."""
    kind = expected_kind(view, model)
    return (view.wounds_left(model) if model.stealer else kind.wounds) / odds.unsaved_chance(kind.front_save)


def unsaved(view: MissionView, stealer: Model, firer: Square) -> float:
    """Return the chance that a gun's hit from that square gets past the stealer's armour."""
    assert stealer.square
    save = combat_rules.front_save(view.profile(stealer), stealer.square, stealer.facing, firer)
    return odds.unsaved_chance(save)


def left_after_hit(view: MissionView, stealer: Model) -> float:
    """Return the share of a stealer's threat that remains once it has lost a wound."""
    return 1 - 1 / view.wounds_left(stealer)

"""This module says what the AI expects of each enemy model, given its kind."""

from math import inf

from ...board.geometry import Square
from ...mission import combat_rules, odds
from ...mission.profiles import hidden_kinds, kind_of
from ...mission.setup import Profile
from ...mission.view import MissionView, Model
from . import kill_odds
from .indexed_view import IndexedView

# A wound on an enemy that the squad has come to kill is worth this many kills.
_QUARRY_WOUND = 2.0


def usual_kind(view: MissionView) -> Profile:
    """Return the kind that the map's blips hide most often."""
    return hidden_kinds(view.setup)[0] if view.setup.layout.blip_kinds else view.setup.rules.stealer


def expected_kind(view: MissionView, model: Model) -> Profile:
    """Return a stealer's kind, or what a blip hides as far as the seat knows."""
    if model.stealer:
        return model.profile
    return usual_kind(view) if model.hides is None else kind_of(view.setup, model.hides)


def toughness(view: MissionView, model: Model) -> float:
    """Return how many gun hits the model takes to kill, as it comes head on."""
    kind = expected_kind(view, model)
    return (view.wounds_left(model) if model.stealer else kind.wounds) / odds.unsaved_chance(kind.front_save)


def against_overwatch(view: MissionView, model: Model) -> float:
    """Return how many overwatch hits the model takes to kill. No number will do for one that evades it."""
    return inf if expected_kind(view, model).evasive else toughness(view, model)


def unsaved(view: MissionView, stealer: Model, firer: Square) -> float:
    """Return the chance that a gun's hit from that square gets past the stealer's armour."""
    assert stealer.square
    save = combat_rules.front_save(stealer.profile, stealer.square, stealer.facing, firer)
    return odds.unsaved_chance(save)


def left_after_hit(view: MissionView, stealer: Model) -> float:
    """Return the share of a stealer's threat that remains once it has lost a wound."""
    return 1 - 1 / view.wounds_left(stealer)


def hit_worth(indexed: IndexedView, stealer: Model) -> float:
    """Return what one hit on the stealer is worth, in ordinary kills."""
    if stealer.profile.wounds > 1 and stealer.id in indexed.aims.quarry:
        return _QUARRY_WOUND
    return 1 - left_after_hit(indexed.view, stealer)


def burst_chances(indexed: IndexedView, stealer: Model) -> dict[Square, float]:
    """Return the chance that each square is hit by the stealer's burst, if one more hit kills it."""
    need = stealer.profile.burst
    if not need or not stealer.square or indexed.view.wounds_left(stealer) > 1:
        return {}
    squares = combat_rules.burst_squares(indexed.board, indexed.closed, stealer.square)
    return dict.fromkeys(squares, kill_odds.hit(1, need))


def bursts_on_squad(indexed: IndexedView, square: Square, firer: Model, origin: Square) -> bool:
    """Return whether a kill on that square, by the firer standing at `origin`, puts the squad at risk."""
    return any(
        at == origin or indexed.troopers.get(at, firer) is not firer
        for at in burst_chances(indexed, indexed.at[square])
    )


def free_targets(indexed: IndexedView, squares: list[Square], firer: Model, origin: Square) -> list[Square]:
    """Return the stealers that are safe to shoot, in the same order but with the armoured last."""
    safe = [at for at in squares if not bursts_on_squad(indexed, at, firer, origin)]
    return sorted(safe, key=lambda at: -unsaved(indexed.view, indexed.at[at], origin))

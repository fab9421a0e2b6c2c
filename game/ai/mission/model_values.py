"""These values say what each side stands to win or lose. An ordinary squad model is worth 1."""

from ...board.geometry import Square
from ...mission.setup import WeaponKind
from .indexed_view import IndexedView

VICTORY = 20.0
DUCT = 6.0
LOOSE_PROBE = 4.0
# This is what it is worth to break the squad's hold on a place.
GROUND = 2.0
# This is what a duct or the probe is worth when only an optional objective needs it.
_OPTIONAL = 1.0
# This value is shared among the models without which the mission is lost.
_KEY_MODELS = 5.0
# Where the dead stay dead, a life is worth this much more, and more again for each trait and a flame weapon.
_LIFE, _TRAIT, _FLAMES = 0.4, 0.3, 0.8


def values(indexed: IndexedView, key_worth: float = 1) -> dict[int, float]:
    """Return the value of each squad model, by id."""
    view = indexed.view
    worth = {model.id: 0.6 if model.profile.bomb else 1.0 for model in indexed.squad}
    keys = view.key_models
    for model in keys:
        worth[model.id] += key_worth * _KEY_MODELS / len(keys)
    return worth


def own_values(indexed: IndexedView, key_worth: float = 1) -> dict[int, float]:
    """Return each squad model's value to the squad, which may need it in later missions too."""
    view, worth = indexed.view, values(indexed, key_worth)
    for model in indexed.squad:
        if model.trooper and view.setup.forces[model.trooper.squad].permadeath and not model.profile.bomb:
            kinds = {view.setup.weapons[weapon].kind for weapon in model.profile.weapons}
            traits = len(view.recruit(model.trooper).traits)
            worth[model.id] += _LIFE + _TRAIT * traits + _FLAMES * (WeaponKind.TEMPLATE in kinds)
    return worth


def fixture_values(indexed: IndexedView) -> dict[Square, float]:
    """Return the value of each duct, and of the loose probe. One that no objective needs has none."""
    found = dict.fromkeys(sorted(indexed.fixtures), 0.0)
    for aim in indexed.aims.unmet if found else ():
        for at in found.keys() & aim.fixtures:
            worth = DUCT if at in indexed.ducts else LOOSE_PROBE
            found[at] = max(found[at], _OPTIONAL if aim.optional else worth)
    return found

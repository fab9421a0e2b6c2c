"""Tells a player who points at a kind of stealer how it is beaten."""

from ...mission.view import MissionView, Model
from ..play.hud import Callout
from ..text.mission_rules import assault_roll
from ..text.stealer_kinds import advice
from ..widgets import theme


def kind_callout(view: MissionView, model: Model) -> Callout | None:
    """Return nothing for any model but a stealer of a special kind."""
    kind = view.profile(model)
    if kind.id not in view.setup.kinds:
        return None
    left = view.wounds_left(model)
    notes = [f"{left} wounds left: a hit takes one."] * (left > 1) + advice(kind)
    detail = f"{view.setup.rules.gaits[kind.gait].ap} AP, assault {assault_roll(kind)}"
    return Callout(view.name(model), detail, notes=[(note, theme.AMBER) for note in notes])

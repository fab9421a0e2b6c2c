"""Turns the use of traits and gear into animation clips."""

from collections.abc import Iterator

from ...core.game import Event
from ...mission.ability_events import AbilityUsed, BlipHeard, Exploded
from ...mission.setup import Effect
from ...mission.view import MissionView
from ..board import clips
from ..board.clips import Clip, FloatText, Pause, PlaySound
from ..text.stealer_kinds import brood_text
from ..widgets import theme
from . import board_state

# This is the gun look of something thrown.
_THROW = "rocket"
_NOTICE_SECONDS = 0.35


def ability_clips(event: Event, after: MissionView) -> Iterator[Clip]:
    match event:
        case AbilityUsed():
            yield from _use(event, after)
        case Exploded(_, _, square, squares):
            yield clips.Burst(squares, square)
        case BlipHeard(blip) if (model := after.model(blip)) and (
            at := board_state.drawn_square(after, model)
        ):
            yield from (PlaySound("ping"), FloatText(at, brood_text(after, model), theme.CYAN))
            yield Pause(_NOTICE_SECONDS)


def _use(event: AbilityUsed, after: MissionView) -> Iterator[Clip]:
    ability, target = after.setup.abilities[event.ability], event.target or event.origin
    match ability.effect:
        case Effect.GRENADE | Effect.FIREBOMB:
            yield clips.Shoot(event.model, target, _THROW)
        case Effect.SHOVE | Effect.WELD:
            yield clips.Strike(event.model, target)
        case Effect.MINE:
            yield from (PlaySound("charge_planted"), clips.SetProp(board_state.mine(target)))
        case Effect.LISTEN:
            yield from (clips.Noise(target, ability.range, theme.CYAN), Pause(_NOTICE_SECONDS))
        case Effect.GUARD:
            yield from (PlaySound("overwatch"), FloatText(target, ability.name.upper(), theme.CYAN))
        case Effect.URGE | Effect.STIMULANT:
            yield from (PlaySound("heal"), FloatText(target, f"+{ability.amount} AP", theme.CYAN))

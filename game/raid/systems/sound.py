"""These rules say how loud a raider is, and who hears it."""

from ..components import Sound
from ..events import SoundChanged
from ..model import Model
from ..position import Position
from ..state import RaidState


def level_after(position: Position, level: int, noise: int) -> int:
    return max(position.rules.quietest, min(position.rules.loudest, level + noise))


def make_noise(state: RaidState, model: int, noise: int) -> None:
    me = state.models[model]
    if me.raider and (level := level_after(state, me.sound, noise)) != me.sound:
        state.put(model, Sound(level))
        state.emit(SoundChanged(model, me.sound, level))


def audible(position: Position, listener: Model) -> list[Model]:
    """List the raiders that the listener hears."""
    return [raider for raider in position.raiders if position.heard(raider, listener.square)]

"""These clips control the playback: they pause, move the camera, show a notice or run a callback."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ....board.geometry import Square
from ...widgets import theme
from ...widgets.theme import Colour
from ..animation_state import AnimationState
from ..board_state import BoardState
from ..camera import middle
from ..effects import FloatingText, Wave
from ..timeline import Clip


@dataclass(frozen=True)
class Pause(Clip):
    length: float

    @property
    def seconds(self) -> float:
        return self.length


@dataclass(frozen=True)
class MoveCamera(Clip):
    square: Square

    def places(self, animation: AnimationState) -> Sequence[Square]:
        return (self.square,)


@dataclass(frozen=True)
class PlaySound(Clip):
    name: str

    def begin(self, animation: AnimationState) -> None:
        animation.cue(self.name)


@dataclass(frozen=True)
class RunCallback(Clip):
    function: Callable[[], object]

    def end(self, animation: AnimationState) -> None:
        self.function()


@dataclass(frozen=True)
class ShowState(Clip):
    state: BoardState

    def end(self, animation: AnimationState) -> None:
        animation.set_state(self.state)


@dataclass(frozen=True)
class FloatText(Clip):
    square: Square
    text: str
    colour: Colour = theme.TEXT
    dice: Sequence[int] = ()

    def begin(self, animation: AnimationState) -> None:
        animation.add(FloatingText(middle(self.square), self.text, self.colour, tuple(self.dice), life=1.3))


@dataclass(frozen=True)
class Noise(Clip):
    square: Square
    radius: float
    colour: Colour = theme.AMBER

    def begin(self, animation: AnimationState) -> None:
        for delay in (0, 0.16):
            animation.add(Wave(middle(self.square), self.colour, (0.5, self.radius), life=0.9, delay=delay))

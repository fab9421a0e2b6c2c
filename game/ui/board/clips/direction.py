"""Clips that tell the story without acting in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ....board.geometry import Square
from ...kit import theme
from ...kit.theme import Colour
from ..camera import middle
from ..effects import Wave, Words
from ..stage import Stage
from ..theatre import Theatre
from ..timeline import Clip


@dataclass(frozen=True)
class Pause(Clip):
    length: float

    @property
    def seconds(self) -> float:
        return self.length


@dataclass(frozen=True)
class Look(Clip):
    square: Square

    def places(self, theatre: Theatre) -> Sequence[Square]:
        return (self.square,)


@dataclass(frozen=True)
class Cue(Clip):
    name: str

    def begin(self, theatre: Theatre) -> None:
        theatre.cue(self.name)


@dataclass(frozen=True)
class Call(Clip):
    function: Callable[[], object]

    def end(self, theatre: Theatre) -> None:
        self.function()


@dataclass(frozen=True)
class Show(Clip):
    stage: Stage

    def end(self, theatre: Theatre) -> None:
        theatre.set_stage(self.stage)


@dataclass(frozen=True)
class Float(Clip):
    square: Square
    text: str
    colour: Colour = theme.TEXT
    dice: Sequence[int] = ()

    def begin(self, theatre: Theatre) -> None:
        theatre.add(Words(middle(self.square), self.text, self.colour, tuple(self.dice), life=1.3))


@dataclass(frozen=True)
class Noise(Clip):
    square: Square
    radius: float
    colour: Colour = theme.AMBER

    def begin(self, theatre: Theatre) -> None:
        for delay in (0, 0.16):
            theatre.add(Wave(middle(self.square), self.colour, (0.5, self.radius), life=0.9, delay=delay))

"""Everything that can be played on the board's timeline."""

from ..timeline import Clip, Series, Together
from .combat import Die, Hit, Shoot, Strike
from .direction import Call, Cue, Float, Look, Noise, Pause, Show
from .movement import Appear, Change, Extract, Leap, Reveal, Step, Turn, Vanish, Walk, Warp
from .surroundings import Burst, Ignite, Rot, SetDoor, SetProp

__all__ = [
    "Appear",
    "Burst",
    "Call",
    "Change",
    "Clip",
    "Cue",
    "Die",
    "Extract",
    "Float",
    "Hit",
    "Ignite",
    "Leap",
    "Look",
    "Noise",
    "Pause",
    "Reveal",
    "Rot",
    "Series",
    "SetDoor",
    "SetProp",
    "Shoot",
    "Show",
    "Step",
    "Strike",
    "Together",
    "Turn",
    "Vanish",
    "Walk",
    "Warp",
]

"""Everything that can be played on the board's timeline."""

from ..timeline import Clip, Series, Together
from .combat import Die, Hit, Shoot, Strike
from .control import FloatText, MoveCamera, Noise, Pause, PlaySound, RunCallback, ShowEffect
from .environment import Burst, Ignite, Rot, SetDoor, SetProp
from .movement import Appear, ChangePiece, Extract, Leap, Reveal, Rotate, Vanish, Walk, WalkStep, Warp

__all__ = [
    "Appear",
    "Burst",
    "ChangePiece",
    "Clip",
    "Die",
    "Extract",
    "FloatText",
    "Hit",
    "Ignite",
    "Leap",
    "MoveCamera",
    "Noise",
    "Pause",
    "PlaySound",
    "Reveal",
    "Rot",
    "Rotate",
    "RunCallback",
    "Series",
    "SetDoor",
    "SetProp",
    "Shoot",
    "ShowEffect",
    "Strike",
    "Together",
    "Vanish",
    "Walk",
    "WalkStep",
    "Warp",
]

"""A clip is one animation that the board's timeline can play."""

from ..timeline import Clip, Series, Together
from .combat import Die, Hit, Shoot, Strike
from .control import FloatText, MoveCamera, Noise, Pause, PlaySound, RunCallback, ShowState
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
    "ShowState",
    "Strike",
    "Together",
    "Vanish",
    "Walk",
    "WalkStep",
    "Warp",
]

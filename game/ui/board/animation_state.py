"""Clips change this state while they play, and the renderer draws it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from pygame import Vector2

from ...board.geometry import Facing, Square
from .board_state import BoardState, Piece, Stain
from .effects import Effect, FloatingText
from .props import bearing

MOST_EFFECTS = 400
MOST_ROWS = 3


@dataclass
class Pose:
    """A pose is how a piece looks while it is not at rest."""

    place: Vector2 | None = None
    degrees: float | None = None
    scale: float = 1.0
    opacity: float = 1.0
    # This is how far the piece is faded to white.
    flash: float = 0.0


class AnimationState:
    def __init__(self, sound: Callable[[str, Square | None], None]) -> None:
        self.state = BoardState()
        # The dict serves as an ordered set.
        self.stains: dict[Stain, None] = {}
        self.poses: dict[int, Pose] = {}
        # Each moving door has the share of the way that it is open.
        self.slides: dict[Square, float] = {}
        self.effects: list[Effect] = []
        # The camera shakes by this many squares.
        self.shake_size = 0.0
        # This goes up whenever the board state may have changed.
        self.version = 0
        # This is true while clips are skipped.
        self.muted = False
        self.reduced_motion = False
        self.speed = 1.0
        self._sound = sound
        self._headings: dict[int, float] = {}

    def set_state(self, state: BoardState) -> None:
        self.state = state.copy()
        self._headings = {key: way for key, way in self._headings.items() if key in state.pieces}
        self.version += 1

    def clear(self, stains: Iterable[Stain]) -> None:
        self.stains = dict.fromkeys(stains)
        self.poses.clear()
        self.slides.clear()
        self.effects.clear()
        self.shake_size = 0

    def heading(self, key: int) -> float:
        """Return the piece's angle at rest, clockwise from north."""
        facing = self.state.pieces[key].facing
        return bearing(facing) if facing else self._headings.get(key, 180 + key * 135) % 360

    def face(self, key: int, degrees: float) -> None:
        """Turn a piece to the nearest of eight headings. Only a piece without a facing stays that way."""
        self._headings[key] = round(degrees / 45) * 45

    def move(self, key: int, to: Square, facing: Facing | None) -> None:
        piece = self.state.pieces[key]
        self.state.pieces[key] = replace(piece, square=to, facing=facing or piece.facing, lurking=False)

    def piece(self, key: int) -> Piece | None:
        return self.state.pieces.get(key)

    def add(self, *effects: Effect) -> None:
        for effect in effects:
            if (
                self.muted
                or len(self.effects) >= MOST_EFFECTS
                or (self.reduced_motion and effect.still is None)
            ):
                continue
            if isinstance(effect, FloatingText):
                self._make_room(effect)
            else:
                effect.life /= self.speed
            effect.delay /= self.speed
            self.effects.append(effect)

    def _make_room(self, words: FloatingText) -> None:
        for other in self.effects:
            if isinstance(other, FloatingText) and other.place.distance_to(words.place) < 1.2:
                other.row += 1
                if other.row >= MOST_ROWS:
                    other.age = other.delay + other.life

    def cue(self, name: str, square: Square | None = None) -> None:
        if not self.muted:
            self._sound(name, square)

    def shake(self, squares: float) -> None:
        if not (self.muted or self.reduced_motion):
            self.shake_size = max(self.shake_size, squares)

    def age(self, dt: float) -> None:
        for effect in self.effects:
            effect.age += dt
        self.effects = [effect for effect in self.effects if effect.age < effect.delay + effect.life]
        self.shake_size = max(0, self.shake_size - dt * 0.35)

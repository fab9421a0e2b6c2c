"""Moves the camera when the player has something new to decide."""

from collections.abc import Collection
from functools import partial

from pygame import FRect, Vector2

from ...board.geometry import Square, distance
from ...mission.tasks import Ask
from ..board.camera import bounds
from ..board.view import BoardView
from . import board_state
from .selection import Selection

# Models this near the selected one are part of its fight.
NEAR = 9
# A prompt covers this many rows at the foot of the board.
PROMPT_ROWS = 2
# This many squares may show beyond the edge of the map.
EDGE = 2.5


class CameraFocus:
    def __init__(self, board: BoardView) -> None:
        self._board = board
        self._question: object = None
        self._turn: object = None
        # These are the player's zoom and the wider one that a question has replaced it with.
        self._zooms: tuple[float, float] | None = None

    def update(self, selection: Selection, follow: bool) -> bool:
        """Frame the current decision, and return whether it is a new one."""
        view, before = selection.view, self._question
        assert view.decision
        self._question = view.turn, view.decision, view.question
        if self._question == before:
            return False
        if self._board.camera.overview:
            self._zooms = None
            return True
        answers = list(selection.answers())
        squad = [model.square for model in view.troopers if model.square]
        if answers and not self._fits(answers):
            self._zoom_out(answers + squad)
            return True
        restored = self._restore_zoom()
        new_turn = selection.asked == Ask.ACT and self._turn != (view.turn, view.decision.seat)
        if new_turn:
            self._turn = view.turn, view.decision.seat
        squares = answers or self._squares_to_frame(selection)
        if squares and (restored or (new_turn and follow)):
            self._centre(squares, at_once=restored)
        elif follow or selection.asked != Ask.ACT:
            # The less the board slides in the middle of a turn, the fewer clicks go astray.
            self._board.bring_into_view(*(answers or squares[-1 if selection.asked == Ask.ACT else -2 :]))
        return True

    def find(self, selection: Selection) -> None:
        """Centre the camera on the selected model."""
        if squares := self._squares_to_frame(selection):
            self._centre(squares, at_once=False)

    def _squares_to_frame(self, selection: Selection) -> list[Square]:
        """Return the nearby models and reachable squares that fit, with the selected model last."""
        view = selection.view
        models = (view.model(view.decision.subject or 0) if view.decision else None, selection.model)
        framed = [square for model in models if model and (square := board_state.drawn_square(view, model))]
        if not framed:
            return []
        centre = framed[-1]
        others = sorted((at for at in view.at if distance(at, centre) <= NEAR), key=partial(distance, centre))
        for square in (*others, *(selection.planner.reach if selection.planner else ())):
            if square not in framed and self._fits([square, *framed]):
                framed.insert(0, square)
        return framed

    def _fits(self, squares: Collection[Square]) -> bool:
        camera, box = self._board.camera, bounds(squares)
        size = self._zooms[0] * camera.scale if self._zooms else camera.size
        return (box.width + 2) * size <= camera.clear.width and (box.height + 3) * size <= camera.clear.height

    def _centre(self, squares: Collection[Square], at_once: bool) -> None:
        """Centre on the squares as far as possible without showing much beyond the map's edge."""
        camera = self._board.camera
        shown = FRect((0, 0), Vector2(camera.clear.size) / camera.size)
        shown.center = FRect(bounds(squares)).center
        camera.look_at(shown.clamp(FRect(camera.limits).inflate(2 * EDGE, 2 * EDGE)).center, at_once)

    def _zoom_out(self, squares: list[Square]) -> None:
        camera, box = self._board.camera, bounds(squares)
        if not (self._zooms and all(map(camera.shows, squares))):
            own = self._zooms[0] if self._zooms else camera.zoom
            self._board.fit([*squares, (box.x, box.bottom - 1 + PROMPT_ROWS)])
            self._zooms = own, camera.zoom

    def _restore_zoom(self) -> bool:
        """Restore the player's zoom, unless they have changed it since. Return whether it was restored."""
        camera, zooms, self._zooms = self._board.camera, self._zooms, None
        if zooms is None or zooms[1] != camera.zoom:
            return False
        camera.zoom_to(zooms[0])
        return True

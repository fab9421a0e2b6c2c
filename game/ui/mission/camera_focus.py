"""Where the camera goes when a person has something new to decide."""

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
# The rows that a prompt covers at the foot of the board.
PROMPT_ROWS = 2
# The squares left showing beyond the edge of the map.
EDGE = 2.5


class CameraFocus:
    def __init__(self, board: BoardView) -> None:
        self._board = board
        self._question: object = None
        self._turn: object = None
        # The player's zoom, and the wider one that a question has put in its place.
        self._zooms: tuple[float, float] | None = None

    def update(self, selection: Selection, follow: bool) -> bool:
        """Returns whether the decision is a new one."""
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
            self._widen(answers + squad)
            return True
        narrowed = self._narrow()
        opening = selection.asked == Ask.ACT and self._turn != (view.turn, view.decision.seat)
        if opening:
            self._turn = view.turn, view.decision.seat
        squares = answers or self._scene(selection)
        if squares and (narrowed or (opening and follow)):
            self._centre(squares, at_once=narrowed)
        elif follow or selection.asked != Ask.ACT:
            # The less the board slides in the middle of a turn, the fewer clicks go astray.
            self._board.bring_into_view(*(answers or squares[-1 if selection.asked == Ask.ACT else -2 :]))
        return True

    def find(self, selection: Selection) -> None:
        """Go to the selected model."""
        if squares := self._scene(selection):
            self._centre(squares, at_once=False)

    def _scene(self, selection: Selection) -> list[Square]:
        """The selected model, and as much as fits of its reach and its fight, the most important last."""
        view = selection.view
        models = (view.model(view.decision.subject or 0) if view.decision else None, selection.model)
        vital = [square for model in models if model and (square := board_state.drawn_square(view, model))]
        if not vital:
            return []
        centre = vital[-1]
        others = sorted((at for at in view.at if distance(at, centre) <= NEAR), key=partial(distance, centre))
        for square in (*others, *(selection.planner.reach if selection.planner else ())):
            if square not in vital and self._fits([square, *vital]):
                vital.insert(0, square)
        return vital

    def _fits(self, squares: Collection[Square]) -> bool:
        camera, box = self._board.camera, bounds(squares)
        size = self._zooms[0] * camera.scale if self._zooms else camera.size
        return (box.width + 2) * size <= camera.clear.width and (box.height + 3) * size <= camera.clear.height

    def _centre(self, squares: Collection[Square], at_once: bool) -> None:
        """As near the middle as they can be without filling the screen with the dark outside the ship."""
        camera = self._board.camera
        shown = FRect((0, 0), Vector2(camera.clear.size) / camera.size)
        shown.center = FRect(bounds(squares)).center
        camera.look_at(shown.clamp(FRect(camera.limits).inflate(2 * EDGE, 2 * EDGE)).center, at_once)

    def _widen(self, squares: list[Square]) -> None:
        camera, box = self._board.camera, bounds(squares)
        if not (self._zooms and all(map(camera.shows, squares))):
            own = self._zooms[0] if self._zooms else camera.zoom
            self._board.fit([*squares, (box.x, box.bottom - 1 + PROMPT_ROWS)])
            self._zooms = own, camera.zoom

    def _narrow(self) -> bool:
        """Give the player's zoom back, unless they have chosen another since."""
        camera, zooms, self._zooms = self._board.camera, self._zooms, None
        if zooms is None or zooms[1] != camera.zoom:
            return False
        camera.zoom_to(zooms[0])
        return True

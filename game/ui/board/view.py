"""`BoardView` gives a scene the board's state, timeline, camera and input, in logical units."""

import math
from collections.abc import Callable, Iterable, Sequence

import pygame
from pygame import Rect, Vector2
from pygame.typing import Point, RectLike

from ...board.geometry import Square
from ...board.layout import Layout, Mode
from ...content.decor import Decor
from ..widgets.keymap import Keymap
from ..widgets.ui import Ui
from . import art
from .animation_state import AnimationState
from .autotile import Autotiler
from .board_state import BoardState, Stain, opening
from .camera import Camera, bounds, middle
from .clips import Clip, ShowState
from .marks import Mark
from .minimap import Minimap
from .props import FLAME_RATE
from .renderer import Renderer, lurking_places
from .timeline import Timeline

OPENING_ZOOM = {Mode.MISSION: 58, Mode.RAID: 40}
FULL_RATE = 60
# The keys pan by this many logical units a second.
PAN_SPEED = 900
PAN_KEYS = {"pan_up": (0, 1), "pan_down": (0, -1), "pan_left": (1, 0), "pan_right": (-1, 0)}
DRAG_BUTTONS = (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
# A press that moves less than this many logical units is a click.
DRAG_SLACK = 6
# Flames may redraw this many pixels a second in an otherwise idle window.
IDLE_PIXELS_A_SECOND = 12_000_000
SIDE_SHADE, SIDE_FADE = 0.4, (0.47, 0.57, 0.7, 0.83, 0.93)
# The board shows through a panel's cut corners, which are no taller than this.
PANEL_CORNER = 10
# After a stall, animation goes on from where it was.
LONGEST_FRAME = 0.1


class BoardView:
    def __init__(
        self,
        layout: Layout,
        decor: Decor | None = None,
        cue: Callable[[str, float, float], object] | None = None,
    ) -> None:
        """`cue` plays a sound by its name, volume and pan."""
        self.follow = True
        self._cue = cue
        self._autotiler = Autotiler(layout, decor)
        self.camera = Camera(self._autotiler.bounds, OPENING_ZOOM[layout.mode])
        self._animation = AnimationState(self._sound)
        self._animation.set_state(opening(layout))
        self._timeline = Timeline(self._animation, self._watch)
        art.preload(self._autotiler.looks.used)
        self._renderer = Renderer(self._autotiler, decor, self._animation)
        self._minimap = Minimap(self._autotiler)
        self._clock = 0.0
        self._pointer: Point | None = None
        self._pressed_at: Vector2 | None = None
        self._dragging = self._wheeled = False
        self._pan_keys: set[str] = set()
        # A player who has moved the camera keeps it until the clips that are queued have played.
        self._moved_by_player = False
        self._drawn = False

    @property
    def reduced_motion(self) -> bool:
        return self._animation.reduced_motion

    @reduced_motion.setter
    def reduced_motion(self, wanted: bool) -> None:
        self._animation.reduced_motion = wanted

    @property
    def state(self) -> BoardState:
        """This is the board as it is shown now. Change it only through `show`, `reset` and clips."""
        return self._animation.state

    @property
    def stains(self) -> list[Stain]:
        return list(self._animation.stains)

    @property
    def busy(self) -> bool:
        return self._timeline.busy

    def play(self, *clips: Clip, speed: float = 1.0) -> None:
        for clip in clips:
            self._timeline.add(clip, speed)

    def show(self, state: BoardState) -> None:
        """Show a new state once the queued clips have played."""
        if self.busy:
            self.play(ShowState(state.copy()))
        else:
            self._animation.set_state(state)

    def reset(self, state: BoardState, stains: Iterable[Stain] = ()) -> None:
        self._timeline.clear()
        self._animation.clear(stains)
        self._animation.set_state(state)

    def skip(self) -> None:
        self._timeline.skip()

    def update(self, dt: float, keys: Keymap | None = None) -> None:
        animation, camera = self._animation, self.camera
        self._pan_keys = {action for action in self._pan_keys if keys and keys.held(action)}
        for action in self._pan_keys:
            self.pan(*Vector2(PAN_KEYS[action]) * PAN_SPEED * min(dt, LONGEST_FRAME))
        if self.frame_rate() and not animation.reduced_motion:
            self._clock += dt
        self._moved_by_player &= self.busy
        animation.age(dt)
        self._timeline.update(dt)
        camera.update(dt, Vector2(animation.shake_size, 0).rotate(self._clock * 7900))
        if animation.reduced_motion:
            camera.arrive()

    def frame_rate(self) -> float:
        animation = self._animation
        if self._animating():
            return FULL_RATE
        view = self.camera.squares(self.camera.window)
        if animation.reduced_motion or not any(map(view.collidepoint, animation.state.flames)):
            return 0
        return min(FLAME_RATE, IDLE_PIXELS_A_SECOND / max(1, self.camera.window.w * self.camera.window.h))

    def _animating(self) -> bool:
        animation, floor = self._animation, self._renderer.floor
        return any(
            (
                self.busy,
                animation.effects,
                animation.shake_size,
                self.camera.moving,
                self._pan_keys,
                floor.behind,
            )
        )

    def draw(
        self, ui: Ui, clear: RectLike | None = None, marks: Sequence[Mark] = (), panels: Sequence[Rect] = ()
    ) -> None:
        """Fill the window with the board.

        `clear` is the part that no panel will cover. `panels` will stand on its left, top one first.
        """
        self.camera.frame(ui.surface.get_rect(), ui.px(clear or ui.rect), ui.scale)
        if ui.layout_only:
            return
        if not self._drawn:
            self.camera.arrive()
        hurried = self._drawn and (self._animating() or self._dragging or self._wheeled)
        self._wheeled = False
        self._renderer.draw(ui, self.camera, marks, self._clock, hurried)
        self._drawn = True
        if clear:
            self._shade_side(ui, Rect(clear).left, panels)

    @staticmethod
    def _shade_side(ui: Ui, width: int, panels: Sequence[Rect]) -> None:
        """Darken the board under a side panel, where a lit corridor between the cards is only clutter."""
        edge, top = width - len(SIDE_FADE) * 2, 0
        for panel in panels:
            # Shading is slow, so what a panel will hide is left out.
            hidden = panel.inflate(0, -2 * PANEL_CORNER)
            ui.dim((0, top, edge, hidden.top - top), SIDE_SHADE)
            ui.dim((0, hidden.top, hidden.left, hidden.height), SIDE_SHADE)
            top = hidden.bottom
        ui.dim((0, top, edge, ui.rect.height - top), SIDE_SHADE)
        for number, keep in enumerate(SIDE_FADE):
            ui.dim((edge + 2 * number, 0, 2, ui.rect.height), keep)

    def draw_minimap(self, ui: Ui, rect: RectLike) -> None:
        ui.panel(rect)
        inside = Rect(rect).inflate(-12, -12)
        self._minimap.fit(ui.px(inside), ui.scale)
        ui.hotspot(inside, "", on_drag=self._drag_minimap)
        if not ui.layout_only:
            self._minimap.draw(ui.surface, self._animation, self.camera)

    def _drag_minimap(self, spot: Point) -> None:
        self._moved_by_player = True
        self.camera.look_at(self._minimap.place(Vector2(spot) * self.camera.scale), at_once=True)

    def handle(self, event: pygame.Event, keys: Keymap) -> bool:
        """Return whether the camera used the event."""
        if event.type == pygame.MOUSEWHEEL:
            self.camera.zoom_by(event.y, self._pointer)
            self._wheeled = True
            return True
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._on_mouse(event)
        action = keys.action(event, "Board")
        if action in PAN_KEYS:
            if action not in self._pan_keys:
                # A tap that is over before the next frame must still do something.
                self.pan(*Vector2(PAN_KEYS[action]) * PAN_SPEED / 30)
            self._pan_keys.add(action)
        elif action in ("zoom_in", "zoom_out"):
            self.zoom(1 if action == "zoom_in" else -1)
        elif action == "whole_map":
            self.fit()
        else:
            return False
        return True

    def _on_mouse(self, event: pygame.Event) -> bool:
        self._pointer = event.pos
        if event.type != pygame.MOUSEMOTION:
            if event.button not in DRAG_BUTTONS:
                return False
            dragged, self._dragging = self._dragging, False
            self._pressed_at = Vector2(event.pos) if event.type == pygame.MOUSEBUTTONDOWN else None
            return dragged and self._pressed_at is None
        if self._pressed_at is None or not any(event.buttons[1:3]):
            self._pressed_at, self._dragging = None, False
            return False
        moved = (Vector2(event.pos) - self._pressed_at) / self.camera.scale
        self._dragging |= moved.length() > DRAG_SLACK
        if self._dragging:
            self.pan(*moved)
            self._pressed_at = Vector2(event.pos)
        return self._dragging

    def point_at(self, point: Point) -> tuple[float, float]:
        x, y = self.camera.place(Vector2(point) * self.camera.scale)
        return x, y

    def square_at(self, point: Point) -> Square:
        x, y = self.point_at(point)
        return math.floor(x), math.floor(y)

    def piece_at(self, point: Point) -> int | None:
        """Return the piece at a point. Of several lurkers on one square, it is the nearest."""
        place, pieces = Vector2(self.point_at(point)), self.state.pieces
        near = {key: place.distance_to(home) for key, (home, _) in lurking_places(pieces).items()}
        square = self.square_at(point)
        standing = (key for key, piece in pieces.items() if piece.square == square and not piece.lurking)
        return next(
            standing, min((key for key in near if near[key] < 0.45), key=near.__getitem__, default=None)
        )

    def rect_of(self, square: Square) -> Rect:
        camera = self.camera
        return Rect(Vector2(camera.pixel(square)) / camera.scale, (round(camera.size / camera.scale),) * 2)

    def look_at(self, square: Square, at_once: bool = False) -> None:
        self.camera.look_at(middle(square), at_once)

    def bring_into_view(self, *squares: Square) -> None:
        self.camera.include(squares)

    def fit(self, squares: Iterable[Square] | None = None) -> None:
        wanted = list(squares or ())
        self.camera.fit(bounds(wanted) if wanted else self.camera.limits)

    def zoom(self, steps: float) -> None:
        self.camera.zoom_by(steps)

    def pan(self, dx: float, dy: float) -> None:
        """Move the board as a drag would."""
        self._moved_by_player = True
        self.camera.pan(Vector2(dx, dy) * self.camera.scale)

    def _watch(self, squares: Sequence[Square]) -> bool:
        if not squares or not self.follow or self._moved_by_player:
            return False
        self.camera.include(squares)
        return self.camera.moving and not self.camera.shows(squares[-1])

    def _sound(self, name: str, square: Square | None) -> None:
        if self._cue is None:
            return
        if square is None:
            self._cue(name, 1, 0)
            return
        clear = self.camera.clear
        side = (self.camera.centre_of(square)[0] - clear.centerx) / max(clear.width, 1)
        self._cue(name, 1 if self.camera.shows(square) else 0.45, min(max(side, -0.6), 0.6))

"""Tracks the controls that a scene drew last, and what the mouse and keys do to them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pygame
from pygame import Rect

from .keymap import Keymap

Spot = tuple[float, float]
# A control is known by its name, and by how many of that name were drawn before it.
Identity = tuple[str, int]

WHEEL_STEP = 56
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PAGES = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)


@dataclass(eq=False)
class Pane:
    """A pane is a scrolling column. Rows are taken from the top down, and add up to its full height."""

    rect: Rect = field(default_factory=Rect)
    offset: float = 0
    used: float = 0
    # This is how far the pane could scroll when it was last drawn.
    max_offset: float = 0

    @property
    def width(self) -> int:
        """This is the width of a row, less a strip for the scroll bar when there is one."""
        return self.rect.width - (12 if self.max_offset else 0)

    def row(self, height: float, gap: float = 6) -> Rect:
        row = Rect(self.rect.x, self.rect.y + self.used - round(self.offset), self.width, height)
        self.used += height + gap
        return row

    def shows(self, row: Rect) -> bool:
        return self.rect.colliderect(row)

    def scroll(self, distance: float) -> None:
        self.offset = min(max(self.offset + distance, 0), self.max_offset)

    def reveal(self, row: Rect) -> None:
        self.scroll(min(row.top - self.rect.top - 24, 0) or max(row.bottom - self.rect.bottom + 24, 0))


@dataclass(slots=True, eq=False)
class Control:
    rect: Rect
    name: str = ""
    on_click: Callable[[], object] | None = None
    on_drag: Callable[[Spot], object] | None = None
    # This gets key and text events while the control has the focus, and returns whether it used one.
    on_key: Callable[[pygame.Event], bool] | None = None
    key: str | None = None
    tip: str = ""
    refusal: str = ""
    default: bool = False
    pane: Pane | None = None
    takes_text: bool = False
    identity: Identity = ("", 0)

    @property
    def focusable(self) -> bool:
        return bool(self.on_click or self.on_key)

    def covers(self, spot: Spot) -> bool:
        return self.rect.collidepoint(spot) and (self.pane is None or self.pane.rect.collidepoint(spot))


class Controls:
    def __init__(self, on_press: Callable[[Control], None]) -> None:
        """`on_press` is called for each control that is clicked, refused ones too."""
        self.drawn: list[Control] = []
        self.panes: list[Pane] = []
        self.mouse: Spot = (-1, -1)
        self.focus: Identity | None = None
        # Focus is shown only to a player who is using the keys.
        self.by_keys = False
        self.hover: Identity | None = None
        self._held: Identity | None = None
        self._counts: dict[str, int] = {}
        self._on_press = on_press

    def clear(self) -> None:
        self.point(self.mouse)
        self.drawn, self.panes, self._counts = [], [], {}

    def add(self, control: Control) -> None:
        count = self._counts.get(control.name, 0)
        self._counts[control.name] = count + 1
        control.identity = control.name, count
        self.drawn.append(control)

    def find(self, identity: Identity | None) -> Control | None:
        return next((control for control in self.drawn if control.identity == identity), None)

    def under_mouse(self) -> Control | None:
        return next((control for control in reversed(self.drawn) if control.covers(self.mouse)), None)

    def point(self, spot: Spot) -> None:
        self.mouse = spot
        control = self.under_mouse()
        self.hover = control.identity if control else None

    def release(self) -> None:
        """Forget the mouse, as when another scene covers this one."""
        self._held = None
        self.point((-1, -1))

    @property
    def attended(self) -> Identity | None:
        """This is the control that the player is pointing at, by mouse or by keys."""
        return self.focus if self.by_keys else self.hover

    @property
    def text_field(self) -> Rect | None:
        """This is where the player is typing, if anywhere."""
        focused = self.find(self.focus)
        return focused.rect if focused and focused.takes_text else None

    def handle_mouse(self, event: pygame.Event) -> bool:
        """Return whether a control used the event. Call `point` with its position first."""
        held, under = self.find(self._held), self.under_mouse()
        if event.type == pygame.MOUSEWHEEL:
            for pane in self.panes:
                if pane.rect.collidepoint(self.mouse):
                    pane.scroll(-event.y * WHEEL_STEP)
                    return True
            return under is not None
        self.by_keys = False
        if event.type == pygame.MOUSEBUTTONDOWN:
            if event.button == pygame.BUTTON_LEFT:
                held = under
                self._held = self.hover
                self.focus = self.hover if under and under.on_key else None
                self._drag(held)
            return under is not None
        if event.type == pygame.MOUSEMOTION:
            return self._drag(held)
        if event.button != pygame.BUTTON_LEFT or self._held is None:
            return False
        self._held = None
        if held and held is under:
            self._press(held)
        return True

    def _drag(self, control: Control | None) -> bool:
        if control is None or control.on_drag is None or control.refusal:
            return False
        control.on_drag(self.mouse)
        return True

    def _press(self, control: Control) -> None:
        if control.on_click:
            self._on_press(control)
            if not control.refusal:
                control.on_click()

    def offer_to_focus(self, event: pygame.Event) -> bool:
        focused = self.find(self.focus)
        return bool(focused and focused.on_key and not focused.refusal and focused.on_key(event))

    def handle_key(self, event: pygame.Event, keys: Keymap) -> bool:
        target = next((c for c in self.drawn if c.key and keys.matches(event, c.key)), None)
        focused = self.find(self.focus)
        if target is None and event.key in (*ENTER_KEYS, pygame.K_SPACE):
            if self.by_keys and focused and focused.on_click:
                target = focused
            elif event.key in ENTER_KEYS:
                target = next((control for control in self.drawn if control.default), None)
        if target:
            self._press(target)
        elif event.key in _PAGES:
            for pane in self.panes:
                pane.scroll(_PAGES[event.key] * pane.rect.height * 0.8)
        elif event.key == pygame.K_TAB or event.key in _ARROWS:
            self._move_focus(event, focused)
        else:
            return False
        return True

    def _move_focus(self, event: pygame.Event, focused: Control | None) -> None:
        order = [control for control in self.drawn if control.focusable]
        if not order:
            return
        if focused is None or not focused.focusable:
            target = next((control for control in order if control.default), order[0])
        elif event.key == pygame.K_TAB:
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            target = order[(order.index(focused) + step) % len(order)]
        else:
            target = _neighbour(focused, order, _ARROWS[event.key])
        self.focus, self.by_keys = target.identity, True
        if target.pane:
            target.pane.reveal(target.rect)


def _neighbour(start: Control, controls: list[Control], direction: tuple[int, int]) -> Control:
    """Return the nearest control that way, preferring those in line and those in the same pane."""

    def gap(other: Control) -> tuple[int, int]:
        a, b = start.rect, other.rect
        across = max(b.left - a.right, a.left - b.right, 0)
        down = max(b.top - a.bottom, a.top - b.bottom, 0)
        return (across, down) if direction[0] else (down, across)

    def lies_ahead(other: Control) -> bool:
        a, b = start.rect, other.rect
        ahead = {(-1, 0): b.centerx < a.left, (1, 0): b.centerx > a.right}
        ahead |= {(0, -1): b.centery < a.top, (0, 1): b.centery > a.bottom}
        return ahead[direction] and (other.pane is None or other.pane is start.pane or other.pane.shows(b))

    def distance(other: Control) -> float:
        along, aside = gap(other)
        leaves_pane = direction[1] and other.pane is not start.pane
        return along + 4 * aside + (1000 if leaves_pane else 0) + abs(other.rect.x - start.rect.x) / 1000

    return min(filter(lies_ahead, controls), key=distance, default=start)

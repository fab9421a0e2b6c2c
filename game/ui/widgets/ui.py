"""The widgets work in immediate mode: one call draws a control and says what it does until the next frame."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect
from pygame.typing import RectLike

from . import theme
from .canvas import Canvas
from .controls import WHEEL_STEP, Control, Controls, Pane, Spot
from .editing import FINISHING, Caret, edited
from .keymap import Keymap
from .theme import Colour

T = TypeVar("T")
Callback = Callable[[], object]
TIP_WIDTH = 300


class Ui(Canvas):
    def __init__(self, keys: Callable[[], Keymap], on_press: Callable[[Control], None]) -> None:
        self.controls = Controls(on_press)
        self.panes: dict[str, Pane] = defaultdict(Pane)
        self._keys = keys
        self._pane: Pane | None = None
        self._carets: dict[str, Caret] = {}

    def begin(self, surface: pygame.Surface, scale: float) -> None:
        super().begin(surface, scale)
        self.controls.clear()

    @property
    def mouse(self) -> Spot:
        return self.controls.mouse

    @property
    def pointing(self) -> bool:
        """This is true while the mouse is over a control or panel."""
        return self.controls.hover is not None

    def _add(self, control: Control) -> bool:
        control.pane = self._pane
        self.controls.add(control)
        return control.identity == self.controls.attended

    def hotspot(
        self,
        rect: RectLike,
        name: str,
        on_click: Callback | None = None,
        *,
        tip: str = "",
        refusal: str = "",
        key: str | None = None,
        default: bool = False,
        on_drag: Callable[[Spot], object] | None = None,
    ) -> bool:
        """Add a control that the caller draws. Return whether it is hovered or focused."""
        return self._add(Control(Rect(rect), name, on_click, on_drag, None, key, tip, refusal, default))

    def panel(
        self,
        rect: RectLike,
        edge: Colour = theme.EDGE,
        fill: Colour = theme.PANEL,
        cut: float = 8,
        line: float = 1,
    ) -> None:
        """Draw a plate that keeps the mouse from whatever was drawn before it."""
        self._add(Control(Rect(rect)))
        self.plate(rect, edge, fill, cut, line)

    def _face(self, rect: RectLike, lit: bool, selected: bool, cut: float = 8) -> None:
        if selected:
            self.plate(rect, theme.TEXT if lit else theme.CYAN, theme.SELECTED, cut, 2)
        else:
            self.plate(rect, theme.MUTED if lit else theme.EDGE, theme.RAISED if lit else theme.PANEL, cut)

    def card(
        self,
        rect: RectLike,
        name: str,
        on_click: Callback | None,
        selected: bool = False,
        *,
        tip: str = "",
        refusal: str = "",
        key: str | None = None,
    ) -> bool:
        """Draw a blank button for the caller to fill."""
        lit = self.hotspot(rect, name, on_click, tip=tip, refusal=refusal, key=key)
        self._face(rect, lit, selected)
        return lit

    def button(
        self,
        rect: RectLike,
        label: str,
        on_click: Callback,
        *,
        icon: str | None = None,
        note: str = "",
        key: str | None = None,
        refusal: str = "",
        tip: str = "",
        primary: bool = False,
        selected: bool = False,
        default: bool = False,
        size: float = 16,
    ) -> None:
        """A `refusal` disables the button and says why. One too narrow for its label shows only its icon."""
        box = Rect(rect)
        shortcut = self._keys().label(key) if key else ""
        bare = icon is not None and (not label or box.width < box.height + 24)
        if bare:
            tip = " · ".join(filter(None, (tip or label, shortcut)))
        name = label or icon or ""
        lit = self.hotspot(box, name, on_click, tip=tip, refusal=refusal, key=key, default=default)
        ink, quiet = (theme.FAINT, theme.FAINT) if refusal else (theme.TEXT, theme.MUTED)
        if primary and not refusal:
            fill = theme.mix(theme.AMBER, theme.TEXT, 0.4 if lit else 0)
            self.plate(box, fill, fill)
            ink = quiet = theme.INK
        else:
            self._face(box, lit, selected)
        x, width, anchor = box.centerx, box.width - 12, "center"
        if icon:
            side = min(28, box.height - 14)
            # An icon that stands alone gives up its margin before its size.
            side = max(side, min(20, box.height - 5)) if bare else side
            self.icon(icon, box.center if bare else (box.x + 10 + side / 2, box.centery), side, ink)
            x, width, anchor = box.x + side + 18, box.width - side - 22, "midleft"
        if bare:
            return
        note = " · ".join(filter(None, (note, shortcut))) if box.height >= 40 else ""
        y = box.centery - (9 if note else 0)
        if primary:
            self.text(label.upper(), (x, y), size + 1, ink, "head", anchor, width)
        else:
            self.text(label, (x, y), size, ink, "bold", anchor, width)
        if note:
            self.text(note, (x, y + 19), 13, quiet, "body", anchor, width)

    def choice(
        self,
        rect: RectLike,
        name: str,
        options: Mapping[T, str],
        current: T,
        on_change: Callable[[T], object],
        tips: Mapping[T, str] | None = None,
    ) -> None:
        """Draw a row of buttons of which one is chosen."""
        box = Rect(rect)
        pitch = (box.width + 4) / len(options)
        for number, (value, label) in enumerate(options.items()):
            cell = Rect(box.x + number * pitch, box.y, pitch - 4, box.height)
            tip = tips.get(value, "") if tips else ""
            lit = self.hotspot(cell, f"{name}: {label}", partial(on_change, value), tip=tip)
            self._face(cell, lit, value == current, cut=6)
            ink = theme.TEXT if lit or value == current else theme.MUTED
            self.text(label, cell.center, 15, ink, "bold", "center", cell.width - 8)

    def toggle(
        self, rect: RectLike, label: str, value: bool, on_change: Callable[[bool], object], tip: str = ""
    ) -> None:
        box = Rect(rect)
        lit = self.hotspot(box, label, partial(on_change, not value), tip=tip)
        mark = Rect(box.x, box.centery - 12, 24, 24)
        self._face(mark, lit, value, cut=5)
        if value:
            self.icon("check-mark", mark.center, 14, theme.CYAN)
        self.text(
            label, (box.x + 34, box.centery), 16, theme.CYAN if lit else theme.TEXT, width=box.width - 34
        )

    def slider(
        self,
        rect: RectLike,
        name: str,
        value: float,
        low: float,
        high: float,
        step: float,
        on_change: Callable[[float], object],
    ) -> None:
        box = Rect(rect)
        track = Rect(box.x + 8, box.centery - 3, max(box.width - 16, 1), 6)

        def slide(wanted: float) -> None:
            stepped = round(min(max(low + round((wanted - low) / step) * step, low), high), 6)
            if stepped != value:
                on_change(stepped)

        def on_key(event: pygame.Event) -> bool:
            if event.type != pygame.KEYDOWN or event.key not in (pygame.K_LEFT, pygame.K_RIGHT):
                return False
            slide(value + (step if event.key == pygame.K_RIGHT else -step))
            return True

        def on_drag(spot: Spot) -> None:
            slide(low + (spot[0] - track.x) / track.width * (high - low))

        lit = self._add(Control(box, name, on_drag=on_drag, on_key=on_key))
        fraction = (value - low) / (high - low) if high > low else 0
        self.bar(track, fraction, theme.CYAN)
        knob = (track.x + track.width * fraction - 7, box.centery - 11, 14, 22)
        self.plate(knob, theme.TEXT if lit else theme.CYAN, theme.CYAN if lit else theme.SELECTED, 4, 2)

    def entry(
        self,
        rect: RectLike,
        name: str,
        value: str,
        on_change: Callable[[str], object],
        limit: int = 24,
        alone: bool = False,
        faulty: bool = False,
    ) -> None:
        """Draw a text field. Enter and Esc only finish the typing, unless it is `alone` in its dialog."""
        box, caret = Rect(rect), self._carets.get(name)

        def on_key(event: pygame.Event) -> bool:
            if result := edited(value, caret, event, limit):
                self._carets[name] = result[1]
                on_change(result[0])
            elif event.key in FINISHING and not alone:
                self.controls.focus = None
                return True
            return result is not None

        control = Control(box, name, on_key=on_key, takes_text=True)
        lit = self._add(control)
        typing = control.identity == self.controls.focus
        edge = theme.CYAN if typing else theme.MUTED if lit else theme.EDGE
        self.plate(box, theme.RED if faulty else edge, theme.BACK, 5, 2 if faulty else 1)
        if not typing:
            self._carets.pop(name, None)
            roomy = box.width > 110
            self.text(value, (box.x + 10, box.centery), 16, width=box.width - (40 if roomy else 16))
            if roomy:
                self.icon("pencil", (box.right - 16, box.centery), 14, theme.FAINT)
            return
        before = self.measure(value[:caret], 16)
        x = box.x + 10 - max(0, before - box.width + 22)
        with self.clipped(box.inflate(-8, 0)):
            if caret is None:
                self.fill((x, box.centery - 10, before, 20), theme.mix(theme.BACK, theme.CYAN, 0.35))
            self.text(value, (x, box.centery), 16)
            self.fill((x + before, box.centery - 9, 1.5, 18), theme.CYAN)

    @contextmanager
    def scroll(self, name: str, rect: RectLike) -> Iterator[Pane]:
        pane = self._pane = self.panes[name]
        pane.rect, pane.used = Rect(rect), 0
        self.controls.panes.append(pane)
        first = len(self.controls.drawn)
        try:
            with self.clipped(rect):
                yield pane
        finally:
            self._pane = None
        # The gap after the last row needs no room.
        pane.max_offset = max(0, pane.used - 6 - pane.rect.height)
        pane.scroll(0)
        if pane.max_offset:
            self._scroll_bar(name, pane, not any(c.focusable for c in self.controls.drawn[first:]))

    def _scroll_bar(self, name: str, pane: Pane, focusable: bool) -> None:
        track = Rect(pane.rect.right - 5, pane.rect.y, 4, pane.rect.height)
        length = max(24, track.height * track.height / (track.height + pane.max_offset))
        travel = max(track.height - length, 1)

        def on_drag(spot: Spot) -> None:
            pane.scroll((spot[1] - track.y - length / 2) / travel * pane.max_offset - pane.offset)

        def on_key(event: pygame.Event) -> bool:
            before = pane.offset
            if event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
                pane.scroll(WHEEL_STEP if event.key == pygame.K_DOWN else -WHEEL_STEP)
            return pane.offset != before

        grip = track.inflate(10, 0)
        lit = self._add(Control(grip, f"{name} bar", on_drag=on_drag, on_key=on_key if focusable else None))
        self.fill(track, theme.RAISED)
        thumb = (track.x, track.y + travel * pane.offset / pane.max_offset, track.width, length)
        self.fill(thumb, theme.CYAN if lit else theme.MUTED)

    def tooltip(self) -> None:
        """Explain the control that is pointed at. Call this last, so that it is drawn over everything."""
        control = self.controls.find(self.controls.attended)
        if control is None or not (control.tip or control.refusal):
            return
        parts = [part for part in ((control.tip, theme.TEXT), (control.refusal, theme.AMBER)) if part[0]]
        longest = max(self.measure(line, 14) for words, _ in parts for line in words.splitlines())
        width = min(TIP_WIDTH, longest + 4)
        box = Rect(0, 0, width + 22, sum(self.paragraph_height(words, width, 14) for words, _ in parts) + 14)
        box.midbottom = control.rect.centerx, control.rect.top - 6
        if box.top < 4:
            box.top = control.rect.bottom + 6
        box.clamp_ip(self.rect.inflate(-8, -8))
        self.plate(box, theme.MUTED, theme.BACK, 6)
        y = box.y + 7
        for words, colour in parts:
            y += self.paragraph(words, (box.x + 11, y), width, 14, colour)

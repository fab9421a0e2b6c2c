"""Decides when to draw and when to sleep. It uses `perf_counter`: `monotonic` ticks at 15.6 ms on Windows."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

TOP_FRAME_RATE = 60
# A scene that asks for no more frames than this is only showing ambient motion, such as flames.
AMBIENT_RATE = 24
# Ambient motion slows down rather than take more of a core than this.
AMBIENT_SHARE = 0.05
LONGEST_SLEEP = 0.25
# Other players wait for this machine's answers, so an online game looks for their messages this often.
LONGEST_SLEEP_ONLINE = 0.015
# A longer gap between frames means that the computer slept or the game was stopped.
LONGEST_LAP = 1.0


class Pacer:
    def __init__(self) -> None:
        self._clock = pygame.Clock()
        self._drawn = self._lapped = time.perf_counter()
        # This is the CPU time of a frame in seconds, averaged over the last few.
        self._cost = 0.0

    def interval(self, rate: float) -> float:
        """Return the seconds between frames for a scene that asks for that many a second."""
        return 1 / rate if rate > AMBIENT_RATE else max(1 / rate, self._cost / AMBIENT_SHARE)

    def frame_due(self, rate: float) -> bool:
        return rate >= TOP_FRAME_RATE or time.perf_counter() >= self._drawn + self.interval(rate)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        self._drawn, before = time.perf_counter(), time.thread_time()
        yield
        # The first frame of a screen loads its art, which says nothing about the frames to come.
        self._cost += (min(time.thread_time() - before, 2 * self._cost + 0.02) - self._cost) / 4
        self._clock.tick(TOP_FRAME_RATE)

    def wait(self, rate: float, longest: float = LONGEST_SLEEP) -> list[pygame.Event]:
        """Sleep until there is input or the next frame is due, and return the input."""
        left = self._drawn + self.interval(rate) - time.perf_counter() if rate else LONGEST_SLEEP
        until = time.perf_counter() + (0 if rate >= TOP_FRAME_RATE else min(left, longest))
        # pygame.event.wait looks for input every millisecond, which alone takes 3% of a core.
        while not (events := pygame.event.get()) and (left := until - time.perf_counter()) > 0:
            time.sleep(min(left, 1 / TOP_FRAME_RATE))
        return events

    def lap(self) -> float:
        """Return the seconds of running time since the last call."""
        before, self._lapped = self._lapped, time.perf_counter()
        return min(self._lapped - before, LONGEST_LAP)

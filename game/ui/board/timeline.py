"""Defines clips, and the queue that plays them."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...board.geometry import Square
from .animation_state import AnimationState

# The camera does not try to follow a larger crowd.
MOST_FOLLOWED = 4
# A clip waits this long for the camera to reach it.
CAMERA_SECONDS = 0.3


class Moment(NamedTuple):
    time: float
    clip: "Clip"
    begins: bool
    followed: bool


class Clip:
    """A clip animates one event. It changes the board state at its ends, and only poses in between."""

    @property
    def seconds(self) -> float:
        return 0

    def moments(self, start: float, followed: bool) -> Iterator[Moment]:
        yield Moment(round(start, 6), self, True, followed)
        yield Moment(round(start + self.seconds, 6), self, False, False)

    def places(self, animation: AnimationState) -> Sequence[Square]:
        """Return the squares that the camera should show, the most important last."""
        return ()

    def begin(self, animation: AnimationState) -> None:
        pass

    def advance(self, animation: AnimationState, t: float) -> None:
        """Pose at `t`, from 0 to 1. It is not called with reduced motion, nor for a skipped clip."""

    def end(self, animation: AnimationState) -> None:
        pass


class Series(Clip):
    def __init__(self, *clips: Clip) -> None:
        self.clips = clips

    @property
    def seconds(self) -> float:
        return sum(clip.seconds for clip in self.clips)

    def moments(self, start: float, followed: bool) -> Iterator[Moment]:
        for clip in self.clips:
            yield from clip.moments(start, followed)
            start += clip.seconds


class Together(Series):
    @property
    def seconds(self) -> float:
        return max((clip.seconds for clip in self.clips), default=0)

    def moments(self, start: float, followed: bool) -> Iterator[Moment]:
        for number, clip in enumerate(self.clips):
            yield from clip.moments(start, followed and number == 0 and len(self.clips) <= MOST_FOLLOWED)


class Timeline:
    def __init__(self, animation: AnimationState, watch: Callable[[Sequence[Square]], bool]) -> None:
        """`watch` turns the camera to some squares, and says whether that is worth waiting for."""
        self._animation, self._watch = animation, watch
        self._queue: deque[tuple[Clip, float]] = deque()
        self._moments: deque[Moment] = deque()
        self._running: list[Moment] = []
        self._time = self._wait = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._moments)

    def add(self, clip: Clip, speed: float) -> None:
        self._queue.append((clip, speed))

    def clear(self) -> None:
        self._queue.clear()
        self._moments.clear()
        self._running.clear()
        self._wait = 0

    def skip(self) -> None:
        animation = self._animation
        animation.muted = True
        try:
            while self._moments or self._next():
                self._run_moment(self._moments.popleft())
        finally:
            animation.muted = False
        self._wait = 0
        animation.clear(animation.stains)

    def update(self, dt: float) -> None:
        animation = self._animation
        while self._moments or self._next():
            moment = self._moments[0]
            due = self._wait + max(0, moment.time - self._time) / animation.speed
            if due > dt:
                self._time += max(0, dt - self._wait) * animation.speed
                self._wait = max(0, self._wait - dt)
                break
            dt, self._wait, self._time = dt - due, 0, moment.time
            if moment.followed and self._watch(moment.clip.places(animation)):
                self._moments[0] = moment._replace(followed=False)
                self._wait = CAMERA_SECONDS / animation.speed**0.5
            else:
                self._run_moment(self._moments.popleft())
        animation.poses.clear()
        animation.slides.clear()
        for moment in () if animation.reduced_motion else self._running:
            if moment.clip.seconds:
                moment.clip.advance(animation, min(1, (self._time - moment.time) / moment.clip.seconds))

    def _next(self) -> bool:
        while self._queue and not self._moments:
            clip, self._animation.speed = self._queue.popleft()
            self._moments.extend(sorted(clip.moments(0, True), key=lambda moment: moment.time))
            self._time = 0
        return bool(self._moments)

    def _run_moment(self, moment: Moment) -> None:
        self._animation.version += 1
        if moment.begins:
            self._running.append(moment)
            moment.clip.begin(self._animation)
        else:
            self._running.remove(next(each for each in self._running if each.clip is moment.clip))
            moment.clip.end(self._animation)

"""Plays effects, ambience and the motion tracker. With no audio device every call does nothing."""

import pygame

from ..content.packs.active import asset

SILENCE = bytes(64)
CHANNELS = 24
# Two channels take turns with the ambience, so that one loop fades out as the next fades in.
AMBIENCE_CHANNELS, TRACKER_CHANNEL = (0, 1), 2
FADE_MS = 1200
# Copies of one effect that start together add up to a single, clipped bang.
REPEAT_GAP_MS = 45
TRACKER_RANGE = 20
FASTEST_PING, SLOWEST_PING = 0.5, 3.0


def ping_interval(distance: float) -> float:
    """Return the seconds between pings when the nearest contact is that many squares away."""
    return FASTEST_PING + (SLOWEST_PING - FASTEST_PING) * min(distance / TRACKER_RANGE, 1)


class Audio:
    """Plays the shipped and packs' sounds by name. The device is opened by the first sound."""

    def __init__(self) -> None:
        self._available: bool | None = None
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._started: dict[str, int] = {}
        self._effects_volume = self._ambience_volume = 1.0
        self._loop: str | None = None
        self._loops: set[str] = set()
        self._channels = AMBIENCE_CHANNELS
        self._contact: float | None = None
        self._since_ping = 0.0

    def set_volumes(self, master: float, effects: float, ambience: float) -> None:
        self._effects_volume, self._ambience_volume = master * effects, master * ambience
        if self._available:
            for loop in self._loops:
                self._sound(loop).set_volume(self._ambience_volume)

    def play(self, name: str, volume: float = 1.0, pan: float = 0.0) -> None:
        """Play an effect. `pan` runs from -1, left, to 1, right."""
        now = pygame.time.get_ticks()
        if now - self._started.get(name, -REPEAT_GAP_MS) < REPEAT_GAP_MS or not self._open():
            return
        self._started[name] = now
        if channel := self._sound(name).play():
            level = volume * self._effects_volume
            channel.set_volume(level * min(1, 1 - pan), level * min(1, 1 + pan))

    def ambience(self, name: str | None) -> None:
        """Loop that sound in place of the last one. None fades it out."""
        if name == self._loop or not self._open():
            return
        self._loop = name
        pygame.mixer.Channel(self._channels[0]).fadeout(FADE_MS)
        if name is not None:
            self._channels = self._channels[1], self._channels[0]
            self._loops.add(name)
            # A fade takes over its channel's volume, so the player's goes on the sound.
            self._sound(name).set_volume(self._ambience_volume)
            pygame.mixer.Channel(self._channels[0]).play(self._sound(name), loops=-1, fade_ms=FADE_MS)

    def track(self, distance: float | None) -> None:
        """Tell the motion tracker how many squares off the nearest contact is. None silences it."""
        self._contact = distance

    def update(self, dt: float) -> None:
        if self._contact is None or self._contact > TRACKER_RANGE:
            return
        self._since_ping += dt
        if self._since_ping >= ping_interval(self._contact) and self._open():
            self._since_ping = 0.0
            channel = pygame.mixer.Channel(TRACKER_CHANNEL)
            channel.play(self._sound("ping"))
            channel.set_volume(self._ambience_volume * (1 - 0.6 * self._contact / TRACKER_RANGE))

    def forget_sounds(self) -> None:
        """Load each sound anew, and start the ambience again from its new file."""
        self._sounds.clear()
        loop, self._loop = self._loop, None
        self.ambience(loop)

    def close(self) -> None:
        if self._available:
            self._sounds.clear()
            pygame.mixer.quit()
        self._available, self._loop = None, None

    def _open(self) -> bool:
        if self._available is None:
            try:
                pygame.mixer.init()
            except pygame.error:
                self._available = False
            else:
                self._available = True
                pygame.mixer.set_num_channels(CHANNELS)
                pygame.mixer.set_reserved(TRACKER_CHANNEL + 1)
        return self._available

    def _sound(self, name: str) -> pygame.mixer.Sound:
        """Load a sound. A name with no file is silent, so a new weapon style needs only data."""
        if name not in self._sounds:
            try:
                self._sounds[name] = pygame.mixer.Sound(asset("sounds", name) or SILENCE)
            except pygame.error:
                # A pack's sound can be damaged in a way that only decoding shows.
                self._sounds[name] = pygame.mixer.Sound(SILENCE)
        return self._sounds[name]

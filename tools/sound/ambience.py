"""Stereo loops of a ship that is not quite dead."""

from collections.abc import Callable

import numpy as np

from .synth import RATE, Wave, bubbles, burst, clang, clock, flutter, horn, room, shaped, tone, voice, whoosh
from .synth import rng_for as dice

SECONDS = 24
LEVEL = -32
# A sound, when it starts, and its place from -1, left, to 1, right.
Incident = tuple[Wave, float, float]


def _air(low: float, high: float, breaths: int) -> Wave:
    """Return noise made in the frequency domain, where it is periodic, so that the loop has no seam."""
    count = SECONDS * RATE
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1e-3)
    shape = 1 / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 2)
    air = np.fft.irfft(shape * np.exp(2j * np.pi * dice(low, high).random((2, len(hertz)))), count)
    return (air / air.std() * flutter(np.ones(count), breaths / SECONDS, 0.45)).T


def _drone(*hertz: int) -> Wave:
    """Use whole cycles only. The two ears are a little apart in pitch, which makes a slow beat."""
    time = clock(SECONDS)[:, None]
    apart = np.array([0, 3 / SECONDS])
    return sum(np.sin(2 * np.pi * (pitch + apart * n) * time) / n for n, pitch in enumerate(hertz, 1))


def _with(bed: Wave, *incidents: Incident) -> Wave:
    """A sound that runs past the end wraps round to the start."""
    for wave, start, pan in incidents:
        far = room(wave, 3.0, 1.6)
        places = (np.arange(len(far)) + round(start * RATE)) % len(bed)
        bed[places] += far[:, None] * np.array([1 - pan, 1 + pan]) / 2
    return bed


def _groan(seconds: float, *hertz: float) -> Wave:
    return shaped(flutter(tone(seconds, *hertz, harmonics=7, waver=(5, 0.01)), 23, 0.6), 0, 0.6, 1, 0.3, 0)


def _steam(seconds: float) -> Wave:
    return shaped(whoosh(seconds, 3500, 2200), 0, 1, 0.6, 0.3, 0.1, 0)


def menu() -> Wave:
    chords = (73, 110, 175), (58, 117, 175), (65, 98, 196), (55, 110, 165)
    return _with(
        0.12 * _air(40, 220, 2) + 0.14 * _drone(73, 110, 147),
        *((1.5 * horn(9, *chord), 6 * n, 0.3 * (-1) ** n) for n, chord in enumerate(chords)),
        (0.25 * clang(4, 294), 3, -0.6),
        (0.2 * clang(4, 220), 15, 0.6),
    )


def hulk() -> Wave:
    return _with(
        0.2 * _air(35, 180, 3) + 0.02 * _air(500, 1400, 2) + 0.2 * _drone(49, 98, 147, 196),
        (0.3 * _groan(3, 82, 96, 71), 2, -0.7),
        (0.6 * clang(1.6, 117), 7.5, 0.8),
        (0.25 * _steam(2.2), 11, -0.4),
        (0.3 * burst(clang(0.4, 310), 3, 0.31), 15.2, -0.9),
        (0.22 * _groan(3.6, 130, 104, 110), 18.5, 0.6),
    )


def plague() -> Wave:
    flies = shaped(tone(4, 190, 235, 205, 250, 180, harmonics=16, waver=(11, 0.04)), 0, 0.5, 1, 0.3, 0.7, 0)
    return _with(
        0.22 * _air(30, 150, 5) + 0.18 * _drone(46, 65, 92, 131),
        (0.7 * clang(5, 92), 1, 0.2),
        (0.25 * bubbles(3, 16, 200), 5, -0.7),
        (0.06 * flies, 8.5, 0.8),
        (0.35 * voice(2.6, (300, 650), 58, 72, 50), 13, -0.5),
        (0.22 * bubbles(4, 7, 620), 16, 0.6),
        (0.05 * flies[::-1], 19.5, -0.8),
    )


LOOPS: dict[str, Callable[[], Wave]] = {
    "ambience_menu": menu,
    "ambience_hulk": hulk,
    "ambience_plague": plague,
}

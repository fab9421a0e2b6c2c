"""Writes the sounds, or only those named, and prints the levels of each as it decodes."""

import sys

import numpy as np
import soundfile

from derelict.content.folders import ASSETS

from . import ambience
from .effects import LEVELS, effect
from .measure import loudness, peak
from .synth import RATE, Wave, band

# The mixer adds sounds without a limiter, so each leaves room for the others.
CEILING = 10 ** (-10 / 20)
SILENCE = 10 ** (-66 / 20)
FADE = RATE // 100
# From 0, the best quality, to 1, the smallest file.
COMPRESSION = 0.7


def _levelled(wave: Wave, level: float) -> Wave:
    """Rounding off the peaks takes away some loudness, which the next pass puts back."""
    gain, result = 1.0, wave
    for _ in range(5):
        gain *= 10 ** ((level - loudness(result)) / 20)
        result = CEILING * np.tanh(wave * gain / CEILING)
    return result


def _trimmed(wave: Wave) -> Wave:
    wave = wave[: np.flatnonzero(np.abs(wave) > SILENCE)[-1]]
    wave[-FADE:] *= np.linspace(1, 0, FADE)
    return wave


def _write(name: str, wave: Wave) -> None:
    path = ASSETS / "sounds" / f"{name}.ogg"
    with soundfile.SoundFile(path, "w", RATE, wave.ndim, compression_level=COMPRESSION) as file:
        # libsndfile's Vorbis encoder overflows its stack on one long block.
        for start in range(0, len(wave), RATE):
            file.write(wave[start : start + RATE])
    heard, _ = soundfile.read(path)
    print(f"{name:16} {len(heard) / RATE:5.2f} s  loudness {loudness(heard):6.1f}  peak {peak(heard):6.1f}")


def main(names: list[str]) -> None:
    for level, recipes in LEVELS:
        for name in recipes:
            if not names or name in names:
                _write(name, _trimmed(_levelled(band(effect(name, recipes), 30, 15_000), level)))
    for name, loop in ambience.LOOPS.items():
        if not names or name in names:
            _write(name, _levelled(loop(), ambience.LEVEL))


if __name__ == "__main__":
    main(sys.argv[1:])

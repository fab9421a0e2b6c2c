"""Levels, in dB below full scale."""

import numpy as np
from scipy import signal

from .synth import RATE, Wave

# About as long as the ear adds sound up over.
_WINDOW = RATE // 5


def peak(wave: Wave) -> float:
    return float(20 * np.log10(np.abs(wave).max()))


def loudness(wave: Wave) -> float:
    """Return the RMS of the loudest fifth of a second, without the deep bass, which is barely heard."""
    heard = signal.sosfilt(signal.butter(1, 120, "highpass", fs=RATE, output="sos"), wave, axis=0)
    power = (heard**2).reshape(len(heard), -1).mean(axis=1)
    energy = np.cumsum(np.pad(power, _WINDOW))
    return float(10 * np.log10((energy[_WINDOW:] - energy[:-_WINDOW]).max() / _WINDOW))

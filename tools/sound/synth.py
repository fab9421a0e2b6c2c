"""Oscillators, filters and a steel room. A wave is mono samples from -1 to 1; times are in seconds."""

import numpy as np
from numpy.typing import NDArray
from scipy import signal

RATE = 44_100
Wave = NDArray[np.float64]
# Noise is seeded by what asks for it, so that one sound can be rebuilt without the others.
_SEED = 7
# The partials of a struck steel plate, as multiples of the lowest.
_PLATE = (1, 1.59, 2.14, 2.65, 3.5, 4.15, 5.4, 6.9)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def curve(seconds: float, *points: float) -> Wave:
    """Return straight lines through evenly spaced points."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(points)), points)


def tone(seconds: float, *hertz: float, harmonics: int = 1, waver: tuple[float, float] = (0, 0)) -> Wave:
    """Glides through the pitches. Harmonics make it a sawtooth; `waver` is a vibrato's rate and depth."""
    pitch = np.exp(curve(seconds, *np.log(hertz)))
    pitch *= 1 + waver[1] * np.sin(2 * np.pi * waver[0] * clock(seconds))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return sum(np.sin(n * phase) / n * (n * pitch < RATE * 0.45) for n in range(1, harmonics + 1))


def band(wave: Wave, low: float, high: float) -> Wave:
    return signal.sosfilt(signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos"), wave)


def unit(wave: Wave) -> Wave:
    return wave / np.abs(wave).max()


def rng_for(*cause: float) -> np.random.Generator:
    return np.random.default_rng([_SEED, *(round(part * 1000) for part in cause)])


def noise(seconds: float, low: float, high: float) -> Wave:
    return unit(band(rng_for(seconds, low, high).normal(size=len(clock(seconds))), low, high))


def whoosh(seconds: float, *hertz: float) -> Wave:
    """Return noise whose centre glides through the pitches."""
    centres = np.geomspace(min(hertz), max(hertz), 8)
    place = curve(seconds, *np.log2(hertz))
    bands = (noise(seconds, f / 1.4, f * 1.4) * np.exp(-(((place - np.log2(f)) * 2) ** 2)) for f in centres)
    return unit(sum(bands))


def struck(wave: Wave, attack: float = 0.001) -> Wave:
    """The sound dies away by 50 dB over its length."""
    time = np.arange(len(wave)) / RATE
    return wave * np.minimum(time / attack, 1) * np.exp(-5.75 * time / time[-1])


def shaped(wave: Wave, *levels: float) -> Wave:
    return wave * curve(len(wave) / RATE, *levels)


def flutter(wave: Wave, hertz: float, depth: float = 1) -> Wave:
    return wave * (1 - depth * (0.5 + 0.5 * np.cos(2 * np.pi * hertz * np.arange(len(wave)) / RATE)))


def driven(wave: Wave, amount: float) -> Wave:
    return np.tanh(unit(wave) * amount)


def mix(*parts: Wave | tuple[float, Wave]) -> Wave:
    """A part may come after its starting time."""
    timed = [(round(part[0] * RATE), part[1]) if isinstance(part, tuple) else (0, part) for part in parts]
    total = np.zeros(max(start + len(wave) for start, wave in timed))
    for start, wave in timed:
        total[start : start + len(wave)] += wave
    return total


def burst(wave: Wave, count: int, gap: float) -> Wave:
    """Return repeats, each a little off in time and strength, as a mechanism's are."""
    dice = rng_for(count, gap)
    return mix(*((gap * (n + dice.uniform(0, 0.12)), wave * dice.uniform(0.75, 1)) for n in range(count)))


def thump(seconds: float, hertz: float) -> Wave:
    """A thump is overdriven, so that small speakers have overtones to play."""
    return driven(struck(tone(seconds, hertz * 2.2, hertz, hertz * 0.8, hertz * 0.7)), 2)


def crack(seconds: float, low: float, high: float) -> Wave:
    return unit(struck(noise(seconds, low, high), 0.0004))


def clang(seconds: float, hertz: float) -> Wave:
    partials = [(n, hertz * ratio) for n, ratio in enumerate(_PLATE) if hertz * ratio < RATE * 0.4]
    return unit(mix(*(struck(tone(seconds / (1 + n / 3), pitch)) / (1 + n / 2) for n, pitch in partials)))


def beep(seconds: float, hertz: float) -> Wave:
    return struck(tone(seconds, hertz, harmonics=3), 0.004)


def scatter(seconds: float, count: int, low: float, high: float) -> Wave:
    """Return the sound of small hard things falling, such as debris or dice."""
    dice = rng_for(seconds, count, low)
    times = seconds * np.sort(dice.random(count)) ** 1.6
    pitches = dice.uniform(low, high, count)
    hits = (clang(0.05, pitch) * 0.6 + crack(0.05, pitch / 2, pitch * 2) * 0.5 for pitch in pitches)
    return unit(mix(*((at, hit * (1 - 0.8 * at / seconds)) for at, hit in zip(times, hits, strict=True))))


def bubbles(seconds: float, count: int, hertz: float) -> Wave:
    dice = rng_for(seconds, count, hertz)
    pitches = hertz * dice.uniform(0.5, 2, count)
    return unit(mix(*((dice.uniform(0, seconds), struck(tone(0.09, f, f * 2.2), 0.004)) for f in pitches)))


def voice(seconds: float, formants: tuple[float, ...], *hertz: float, rasp: float = 0.3) -> Wave:
    """Return a wavering buzz and some breath, through the resonances of a mouth."""
    source = tone(seconds, *hertz, harmonics=30, waver=(31, 0.05)) + rasp * 4 * noise(seconds, 300, 7000)
    return shaped(unit(sum(band(source, f * 0.85, f * 1.15) for f in formants)), 0, 1, 0.9, 0.7, 0.4, 0.15, 0)


def horn(seconds: float, *hertz: float) -> Wave:
    """Return a dark brass chord."""
    notes = sum(tone(seconds, f * detune, harmonics=12) for f in hertz for detune in (0.997, 1.004))
    return struck(unit(band(notes, 50, 1400)), seconds / 10)


def room(wave: Wave, seconds: float, wet: float) -> Wave:
    """Adds the ring of a steel corridor, `wet` times as strong as the sound itself."""
    tail = mix((0.012, struck(noise(seconds, 150, 1500))), (0.008, struck(noise(seconds / 2, 1500, 6000))))
    return mix(wave, signal.fftconvolve(wave, tail) * wet / np.linalg.norm(tail))

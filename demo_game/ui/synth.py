"""The game's sounds, made from sines and noise."""

import io
import wave
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 22050  # samples a second
PEAK = 0.8
BELL = ((1, 1), (2, 0.35), (3.01, 0.12), (4.2, 0.05))  # each overtone's pitch and strength


def wav(name: str) -> bytes:
    """One of `RECIPES`, as the bytes of a WAV file."""
    samples = RECIPES[name]()
    samples = samples * PEAK / np.abs(samples).max()
    with io.BytesIO() as file:
        with wave.open(file, "wb") as writer:
            writer.setparams((1, 2, RATE, 0, "NONE", ""))
            writer.writeframes((samples * 32767).astype(np.int16).tobytes())
        return file.getvalue()


def _times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _struck(seconds: float, attack: float = 0.003) -> Samples:
    """An envelope that rises at once and has died away by its end."""
    time = _times(seconds)
    envelope: Samples = np.minimum(time / attack, 1) * np.exp(-5 * time / seconds)
    return envelope * (1 - time / seconds)


def _tone(seconds: float, pitch: float, glide: float = 1) -> Samples:
    """A struck sine whose pitch ends ``glide`` times as high. A bubble's rises as it surfaces."""
    pitches = pitch * glide ** (_times(seconds) / seconds)
    tone: Samples = np.sin(np.cumsum(pitches) * 2 * np.pi / RATE) * _struck(seconds)
    return tone


def _hiss(seconds: float, pitch: float) -> Samples:
    """Noise within an octave or so of a pitch. Its end joins its start, so it can loop."""
    noise = np.random.default_rng(round(pitch)).standard_normal(round(seconds * RATE))
    octaves = np.log2((np.fft.rfftfreq(len(noise), 1 / RATE) + 1) / pitch)
    band: Samples = np.fft.irfft(np.fft.rfft(noise) * np.exp(-(octaves**2) / 2), len(noise))
    return band / float(np.abs(band).max())


def _burst(seconds: float, pitch: float, attack: float = 0.003) -> Samples:
    return _hiss(seconds, pitch) * _struck(seconds, attack)


def _mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Sounds added together, each with its delay in seconds and its strength."""
    mixed = np.zeros(max(round(delay * RATE) + len(part) for delay, _, part in parts))
    for delay, strength, part in parts:
        mixed[round(delay * RATE) :][: len(part)] += strength * part
    return mixed


def _bells(seconds: float, *pitches: float) -> Samples:
    return _mix(*(
        (0.13 * index, strength, _tone(seconds / overtone, pitch * overtone))
        for index, pitch in enumerate(pitches)
        for overtone, strength in BELL
    ))  # fmt: skip


RECIPES: dict[str, Callable[[], Samples]] = {
    "splash": lambda: _mix(
        (0, 0.8, _burst(0.6, 1900, 0.012)),
        (0.02, 1, _tone(0.22, 240, 3.2)),
        (0.2, 0.25, _tone(0.1, 720, 1.9)),
        (0.33, 0.14, _tone(0.08, 1050, 1.7)),
    ),
    "skip": lambda: _mix((0, 0.6, _burst(0.14, 3200)), (0, 1, _tone(0.09, 780, 2))),
    "wade": lambda: _mix((0, 1, _burst(0.34, 1100, 0.06)), (0.09, 0.12, _tone(0.08, 520, 1.8))),
    "thud": lambda: _mix((0, 1, _tone(0.16, 140, 0.5)), (0, 0.5, _burst(0.08, 600))),
    "whoosh": lambda: _burst(0.26, 900, 0.12),
    "dig": lambda: _mix((0, 1, _burst(0.2, 750, 0.02)), (0, 0.4, _tone(0.1, 110, 0.7))),
    "chop": lambda: _mix(
        (0, 1, _tone(0.12, 310, 0.6)),
        (0, 0.8, _burst(0.06, 2200)),
        (0.1, 0.4, _burst(1, 2600, 0.5)),
    ),
    "found": lambda: _bells(0.7, 784, 1175),
    "chime": lambda: _bells(2.2, 523, 659, 784, 1047, 1319),
    "rain": lambda: _hiss(4, 3400),
}

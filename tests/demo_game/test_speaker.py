import io
import wave

import numpy as np
import pytest
from pyglet import media

from demo_game.rules.news import Sound
from demo_game.ui import speaker, synth

HERE = 0, 0


def samples(name):
    with wave.open(io.BytesIO(synth.wav(name))) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768


@pytest.mark.parametrize("name", sorted(set(synth.RECIPES) - {"rain"}))
def test_a_sound_is_loud_enough_and_neither_clips_nor_clicks(name):
    sound = samples(name)
    assert 0.5 < np.abs(sound).max() < 0.9
    assert np.abs(sound[[0, -1]]).max() < 0.005


def test_a_splash_is_brighter_than_a_thud():
    def brightness(sound):
        power = np.abs(np.fft.rfft(sound)) ** 2
        return power @ np.fft.rfftfreq(len(sound), 1 / synth.RATE) / power.sum()

    assert brightness(samples("splash")) > 3 * brightness(samples("thud"))


@pytest.fixture
def played(monkeypatch):
    """The volume of each sound that reaches pyglet, as if there were a device."""
    volumes = []
    monkeypatch.setattr(speaker, "has_device", lambda: True)
    monkeypatch.setattr(speaker.Player, "play", lambda player: volumes.append(player.volume))
    return volumes


def test_sounds_are_softer_from_afar_and_can_be_turned_off(played):
    loud = speaker.Speaker()
    loud.play(Sound("splash", HERE), HERE)
    loud.play(Sound("splash", (speaker.EARSHOT, 0)), HERE)
    loud.is_on = False
    loud.play(Sound("splash", HERE), HERE)
    loud.set_rain(1)
    assert played == [speaker.VOLUME, speaker.VOLUME / 2]


def test_with_no_device_there_is_silence(monkeypatch):
    monkeypatch.setattr(media, "get_audio_driver", lambda: None)
    quiet = speaker.Speaker()
    quiet.play(Sound("splash", HERE), HERE)
    quiet.set_rain(1)
    assert not quiet.works


def test_a_device_that_fails_midway_leaves_silence(played, monkeypatch):
    failing = speaker.Speaker()
    assert failing.works
    monkeypatch.setattr(speaker.Player, "play", lambda player: 1 / 0)
    failing.play(Sound("splash", HERE), HERE)
    assert not failing.works

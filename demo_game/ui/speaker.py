"""Plays the sounds. Where there is no audio device, or it fails, the game is silent."""

import io
import logging
import math
import random
from typing import TYPE_CHECKING

from pyglet import media

from demo_game.rules.news import Sound
from demo_game.ui import synth
from demo_game.units import Point

VOLUMES = {"wade": 0.12, "whoosh": 0.15, "found": 0.2, "dig": 0.3, "rain": 0.16}
VOLUME = 0.45  # of all others
TUNED = {"found", "chime"}  # the rest vary in pitch
EARSHOT = 14  # tiles at which a sound is half as loud
MOST_VOICES = 12

if TYPE_CHECKING or hasattr(media, "Player"):
    from pyglet.media import Player
    from pyglet.media import load as load_audio
else:  # pyglet 3, under arcade 4
    from pyglet.media import AudioPlayer as Player
    from pyglet.media import load_audio


class Speaker:
    """One for the whole program.

    Attributes:
        is_on: The player's choice.
    """

    def __init__(self) -> None:
        self.is_on = True
        self._sources: dict[str, media.Source] = {}
        self._voices: list[Player] = []
        self._rain: Player | None = None
        try:
            if has_device():
                self._sources = {name: _load(name) for name in synth.RECIPES}
        except Exception:  # each audio driver has errors of its own
            self._give_up()

    @property
    def works(self) -> bool:
        """Whether there is anything to hear with."""
        return bool(self._sources)

    def play(self, sound: Sound, listener: Point) -> None:
        """Play a sound once, more softly from further off."""
        if not (self.works and self.is_on):
            return
        nearness = 1 / (1 + math.dist(sound.place, listener) / EARSHOT)
        volume = min(VOLUMES.get(sound.name, VOLUME) * sound.strength * nearness, 1)
        pitch = 1 if sound.name in TUNED else random.uniform(0.85, 1.15)
        try:
            if len(self._voices) >= MOST_VOICES:
                self._voices.pop(0).delete()
            self._voices.append(self._start(sound.name, volume, pitch))
        except Exception:
            self._give_up()

    def set_rain(self, wetness: float) -> None:
        """Keep up the sound of rain, from 0 for none to 1."""
        is_heard = wetness > 0.05 and self.is_on and self.works
        try:
            if is_heard:
                self._rain = self._rain or self._start("rain", 0, 1)
                self._rain.loop, self._rain.volume = True, VOLUMES["rain"] * wetness**2
            elif self._rain:
                rain, self._rain = self._rain, None
                rain.delete()
        except Exception:
            self._give_up()

    def _start(self, name: str, volume: float, pitch: float) -> Player:
        player = Player()
        player.queue(self._sources[name])
        player.volume, player.pitch = volume, pitch
        player.play()
        return player

    def _give_up(self) -> None:
        logging.getLogger(__name__).debug("No sound", exc_info=True)
        self._sources = {}


def has_device() -> bool:
    """With no device, pyglet offers a driver that plays to nobody, on a thread of its own."""
    driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
    return driver is not None and type(driver).__name__ != "SilentDriver"


def _load(name: str) -> media.Source:
    return load_audio(f"{name}.wav", io.BytesIO(synth.wav(name)), streaming=False)

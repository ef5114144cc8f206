"""One game in one world. It ties the parts beside it to a `WorldLayer`."""

import math

import arcade

from demo_game.rules.hands import Hands, Item
from demo_game.rules.hero import Hero
from demo_game.rules.news import News, Notice, Skipped, Sound
from demo_game.rules.progress import Progress
from demo_game.rules.quest import Quest
from demo_game.rules.weather import Weather
from demo_game.units import TILE_SIZE, Point, middle_of
from procgen import World
from procgen.arcade import WorldLayer

LONGEST_STEP = 0.1  # seconds; a slower frame slows the game down, and nothing jumps
PROUD_SKIP = 3  # skips that make a record worth telling


class Game:
    """Set ``direction`` and ``sprinting``, work the ``hands``, call `update`, and read the news.

    Attributes:
        direction: Where the player wants to go; (0, 0) to stand.
        news: What has happened. Whoever tells the player clears it.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.progress = progress = Progress.of(world)
        place = progress.place or middle_of(world.spawn_point())
        self.land = WorldLayer(world, TILE_SIZE, live_reload=True)
        self.land.push_handlers(on_splash=self._on_splash, on_reload=self._on_reload)
        self.news: list[News] = []
        self.hero = Hero(self.land, place, progress.aboard)
        self.hands = Hands(self.land, self.hero, self.news)
        self.quest = Quest(self.land, progress, self.news)
        self.weather = Weather(world, progress.time)
        self.direction: Point = 0, 0
        self.sprinting = False

    def update(self, delta_time: float) -> None:
        """Play one frame."""
        delta_time = min(delta_time, LONGEST_STEP)
        self.progress.time += delta_time
        self.hero.move(self.direction, self.sprinting, delta_time)
        self.hands.update(delta_time)
        self.weather.update(delta_time)
        self.land.rain = self.weather.rain
        self.land.update(delta_time)  # after the sprites have moved
        self.quest.update(self.hero.place)
        self._note_biome()

    def toggle_boat(self) -> None:
        """Get in or out, or say why not."""
        if not self.hero.toggle_boat():
            why = "Too deep to stand here" if self.hero.aboard else "The boat needs water"
            self.news.append(Notice(why))

    def turn_weather(self) -> None:
        """Start or stop the rain, or say why not."""
        self.weather.turn()
        if not self.weather.has_sky:
            self.news.append(Notice("It never rains underground"))

    def biome_tally(self) -> tuple[int, int]:
        """How many of the config's biomes have been found, and how many can be."""
        findable = self._findable()
        return len(findable.intersection(self.progress.biomes)), len(findable)

    def store(self) -> None:
        """Bring ``world.data`` up to date, ready for a save."""
        self.progress.place, self.progress.aboard = self.hero.place, self.hero.aboard
        self.progress.store(self.world)

    def _findable(self) -> set[str]:
        return {b.name for b in self.world.biomes if b.natural and (b.water or not b.solid)}

    def _note_biome(self) -> None:
        name, found = self.world.biome_at(*self.hero.place).name, self.progress.biomes
        if name not in found and name in self._findable():
            if found:
                self.news.append(Notice(f"New biome: {name.replace('_', ' ')}"))
                self.news.append(Sound("found", self.hero.place))
            found.append(name)

    def _on_splash(
        self, position: Point, strength: float, sprite: arcade.BasicSprite | None, wet: bool
    ) -> None:
        place = self.land.to_tiles(position)
        if sprite is self.hero.sprite:
            self.news.append(Sound("wade", place))
        if sprite is None or sprite not in self.hands.flights:
            return
        item, throw = self.hands.flights[sprite]
        has_skipped = throw.state == "flying"
        name = "skip" if has_skipped else "splash" if wet else "thud"
        self.news.append(Sound(name, place, math.sqrt(abs(strength))))
        if has_skipped:
            self.news.append(Skipped(throw.skips, place))
        elif item is Item.LANTERN:
            self.quest.adopt(sprite)
        elif wet:
            self.quest.count_stone(place)
        if not has_skipped and throw.skips > self.progress.longest_skip:
            self.progress.longest_skip = throw.skips
            if throw.skips >= PROUD_SKIP:
                self.news.append(Notice(f"New record: {throw.skips} skips", proud=True))

    def _on_reload(self) -> None:
        self.quest.look_again()
        if files := self.world.config.files:
            self.news.append(Notice(f"Loaded {files[0].name}"))

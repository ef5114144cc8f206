"""One game in one world. It ties the parts beside it to a `WorldLayer`."""

import math

import arcade

from demo_game.rules.errands.journal import Journal
from demo_game.rules.guide import Guide
from demo_game.rules.hands import Hands
from demo_game.rules.hero import Hero
from demo_game.rules.item import Item
from demo_game.rules.news import Arrived, Landed, News, Notice, Skipped, Sound
from demo_game.rules.people import People
from demo_game.rules.places import Places
from demo_game.rules.progress import Progress
from demo_game.rules.quest import Quest
from demo_game.rules.start import first_place
from demo_game.rules.weather import Weather
from demo_game.units import TILE_SIZE, Point, Tile
from procgen import World
from procgen.arcade import WorldLayer

LONGEST_STEP = 0.1  # seconds; a slower frame slows the game down, and nothing jumps
PROUD_SKIP = 3  # skips that make a record worth telling
SEARCH_SHARE = 0.15  # of a frame's time, which goes to searches
LEAST_SEARCH, MOST_SEARCH = 0.002, 0.015  # seconds a frame
HURRY = 3  # times as much, while the player has no errand
CAVE_LIGHT = 84, 80, 116  # of a world that is all underground


class Game:
    """Set ``direction`` and ``sprinting``, work the ``hands``, call `update`, and read the news.

    Attributes:
        surface: The world's top level, whichever the hero is on.
        direction: Where the player wants to go; (0, 0) to stand.
        news: What has happened. Whoever tells the player clears it.
    """

    def __init__(self, world: World) -> None:
        self.surface = world
        self.progress = progress = Progress.of(world)
        place = progress.place or first_place(world)
        level = world.level(progress.level) if progress.level in world.levels else world
        self.land = WorldLayer(level, TILE_SIZE, live_reload=True)
        self.land.push_handlers(on_splash=self._on_splash, on_reload=self._on_reload)
        self.news: list[News] = []
        self.hero = Hero(self.land, place, progress.aboard)
        self.hands = Hands(self.land, self.hero, self.news)
        self.quest = Quest(self.land, progress, self.news)
        self.weather = Weather(level, progress.time, progress.hour)
        self.places, self.people = Places(level), People(self.land)
        self.journal, self.guide = Journal(self), Guide()
        self.direction: Point = 0, 0
        self.sprinting = False
        self._last_place: str | None = None

    @property
    def world(self) -> World:
        """The level that the hero is on."""
        return self.land.world

    @property
    def is_searching(self) -> bool:
        """Whether anything that the player would see is still being looked for."""
        parts = self.quest.compass, self.places, self.journal, self.guide
        return any(part.is_searching for part in parts)

    def update(self, delta_time: float) -> None:
        """Play one frame."""
        delta_time = min(delta_time, LONGEST_STEP)
        self.progress.time += delta_time
        self.hero.move(self.direction, self.sprinting, delta_time)
        self.hands.update(delta_time)
        self.people.update(self.hero.place, delta_time)
        self._change_the_sky(delta_time)
        self.land.update(delta_time)  # after the sprites have moved
        self.quest.update(self.hero.place)
        self._look_around(min(max(SEARCH_SHARE * delta_time, LEAST_SEARCH), MOST_SEARCH))

    def act(self) -> None:
        """Take the entrance that the hero stands at, do what the errand asks, or use the boat."""
        if (entrance := self.places.entrance) and not self.hero.aboard:
            self.go_to(entrance.data["to"], entrance.tile)
            self.news += Arrived(self.world.level_name.capitalize()), Sound("thud", self.hero.place)
        elif not (self.journal.errand and self.journal.errand.act()):
            self.toggle_boat()

    def go_to(self, level: str, tile: Tile) -> None:
        """Put the hero on foot on another level."""
        self.people.settle([], [])
        self.hands.cancel()
        self.hero.set_down(self.hero.place, aboard=False)
        self.land.change_level(level, self.hero.sprite)
        self.land.stand(self.hero.sprite, tile)
        self._begin_level()
        self._last_place = None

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

    def wait_for_dark(self) -> None:
        """Hurry on to night or to morning, or say why not."""
        if self.weather.has_sky:
            self.weather.wait()
        else:
            self.news.append(Notice("It is always night underground"))

    def biome_tally(self) -> tuple[int, int]:
        """How many of this level's biomes have been found, and how many can be."""
        findable = self._findable()
        return len(findable.intersection(self.progress.biomes)), len(findable)

    def store(self) -> None:
        """Bring ``world.data`` up to date, ready for a save."""
        progress = self.progress
        progress.place, progress.aboard = self.hero.place, self.hero.aboard
        progress.level, progress.hour = self.world.level_name, self.weather.hour
        progress.store(self.surface)

    def _change_the_sky(self, delta_time: float) -> None:
        weather, land = self.weather, self.land
        weather.update(delta_time)
        land.rain, land.time_of_day = weather.rain, weather.hour
        land.ambient = None if weather.has_sky else CAVE_LIGHT

    def _look_around(self, budget: float) -> None:
        """Give the frame's spare time to the most pressing search."""
        place, journal = self.hero.place, self.journal
        is_busy = self.places.is_searching or self.guide.is_searching
        journal.update(budget * HURRY if journal.errand is None else 0 if is_busy else budget)
        self.places.update(place, budget)
        self.guide.update(
            self.world, place, journal.errand.site if journal.errand else None, budget
        )
        self.people.settle(self.places.near["village"], self.places.near["marker"])
        self._note_place()
        self._note_biome()

    def _begin_level(self) -> None:
        self.weather.world, self.places = self.world, Places(self.world)
        self.quest.look_again()

    def _findable(self) -> set[str]:
        return {b.name for b in self.world.biomes if b.natural and (b.water or not b.solid)}

    def _note_place(self) -> None:
        if (here := self.places.here) and here.title and here.title != self._last_place:
            self._last_place = here.title
            self.news.append(Arrived(here.title))
            if here.kind == "village" and here.title not in self.progress.villages:
                self.progress.villages.append(here.title)

    def _note_biome(self) -> None:
        name, found = self.world.biome_at(*self.hero.place).name, self.progress.biomes
        if name not in found and name in self._findable():
            if self.biome_tally()[0]:  # a level's first is no news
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
            return
        self._on_landed(Landed(item, sprite, place, wet))
        if throw.skips > self.progress.longest_skip:
            self.progress.longest_skip = throw.skips
            if throw.skips >= PROUD_SKIP:
                self.news.append(Notice(f"New record: {throw.skips} skips", proud=True))

    def _on_landed(self, landed: Landed) -> None:
        self.news.append(landed)
        if landed.item is Item.LANTERN:
            self.quest.adopt(landed.sprite)
        elif landed.wet:
            self.quest.count_stone(landed.place)
        if self.journal.errand:
            self.journal.errand.on_landed(landed)

    def _on_reload(self) -> None:
        self._begin_level()
        self.progress.sites.clear()
        self.journal = Journal(self)
        if files := self.world.config.files:
            self.news.append(Notice(f"Loaded {files[0].name}"))

"""The sky: rain that comes and goes, and the time of day."""

from demo_game.units import eased
from procgen import World

CYCLE = 170  # seconds from one shower to the next
SHOWER = 35  # seconds; it ends each cycle
HEAVIEST = 12  # drops a second on each 100 tiles
LAG = 3  # seconds that it takes to set in or to clear

FIRST_HOUR = 15.0
DAY_HOUR, NIGHT_HOUR, HURRIED_HOUR = 60, 25, 0.9  # seconds that one lasts
DUSK, DAWN = 20.5, 5.0  # hours between which it is night
EVENING, MORNING = 21.0, 7.5  # hours until which the player can wait


class Weather:
    """A shower every few minutes, and a day in about twenty.

    Attributes:
        world: The level that the hero is on.
        wetness: From 0 when dry to 1 in the thick of a shower.
        hour: From 0 to 24.
    """

    def __init__(self, world: World, time: float, hour: float = FIRST_HOUR) -> None:
        self.world, self.wetness, self.hour = world, 0.0, hour
        self._time = time
        self._hours_to_wait = 0.0

    @property
    def rain(self) -> float:
        """The rate to give to ``WorldLayer.rain``."""
        return HEAVIEST * self.wetness**2 if self.wetness > 0.05 and self.has_sky else 0

    @property
    def has_sky(self) -> bool:
        """Only the surface has one, unless a biome has ``properties: {underground: true}``."""
        is_roofed = any(biome.properties.get("underground") for biome in self.world.biomes)
        return self.world.level_name == "surface" and not is_roofed

    @property
    def is_night(self) -> bool:
        """Whether it is dark enough for lanterns."""
        return not DAWN < self.hour < DUSK

    @property
    def is_hurrying(self) -> bool:
        """Whether the player is waiting for night or for morning."""
        return self._hours_to_wait > 0

    def turn(self) -> None:
        """Start a shower now, or end this one."""
        self._time = 0 if self._is_due() else CYCLE - SHOWER

    def wait(self) -> None:
        """Hurry on to a clear night, or at night to the morning."""
        self._hours_to_wait = ((MORNING if self.is_night else EVENING) - self.hour) % 24
        self._time = 0

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self._time += delta_time
        self.wetness = eased(self.wetness, self._is_due() and self.has_sky, LAG, delta_time)
        pace = HURRIED_HOUR if self.is_hurrying else NIGHT_HOUR if self.is_night else DAY_HOUR
        self.hour = (self.hour + delta_time / pace) % 24
        self._hours_to_wait -= delta_time / pace

    def _is_due(self) -> bool:
        return self._time % CYCLE >= CYCLE - SHOWER

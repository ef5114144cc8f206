"""Rain that comes and goes."""

from demo_game.units import eased
from procgen import World

CYCLE = 170  # seconds from one shower to the next
SHOWER = 35  # seconds; it ends each cycle
HEAVIEST = 12  # drops a second on each 100 tiles
LAG = 3  # seconds that it takes to set in or to clear


class Weather:
    """A shower every few minutes.

    Attributes:
        wetness: From 0 when dry to 1 in the thick of a shower.
    """

    def __init__(self, world: World, time: float) -> None:
        self.wetness = 0.0
        self._world = world
        self._time = time

    @property
    def rain(self) -> float:
        """The rate to give to ``WorldLayer.rain``."""
        return HEAVIEST * self.wetness**2 if self.wetness > 0.05 else 0

    @property
    def has_sky(self) -> bool:
        """A config keeps the rain out by giving any biome ``properties: {underground: true}``."""
        return not any(biome.properties.get("underground") for biome in self._world.biomes)

    def turn(self) -> None:
        """Start a shower now, or end this one."""
        self._time = 0 if self._is_due() else CYCLE - SHOWER

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self._time += delta_time
        self.wetness = eased(self.wetness, self._is_due() and self.has_sky, LAG, delta_time)

    def _is_due(self) -> bool:
        return self._time % CYCLE >= CYCLE - SHOWER

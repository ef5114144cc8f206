"""What the game keeps in ``world.data``, and so in a save."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

from demo_game.rules.weather import FIRST_HOUR
from demo_game.units import Point, Tile
from procgen import SaveError, World

KEY = "demo"
FARTHEST = 2**40 - 2**20  # tiles; leaves the maps room before the end of the world


class Site(NamedTuple):
    """Where an errand is. Each kind of errand says what its ``points`` are."""

    level: str
    place: Point
    name: str
    points: tuple[Point, ...] = ()

    @property
    def road(self) -> tuple[Point, ...]:
        """The points, if they lead to the place."""
        return self.points if self.points[-1:] == (self.place,) else ()

    def is_within(self, tiles: float, level: str, place: Point) -> bool:
        """Whether a place on some level is near."""
        return level == self.level and math.dist(place, self.place) < tiles


@dataclass
class Progress:
    """Where the player is, and the tally. An older save lacks the later values.

    Attributes:
        place: None in a world that has not been played yet.
        shrines: Those that are lit.
        biomes: Those that have been found, as for ``villages`` and the dungeons' ``pools``.
        longest_skip: The most times that one stone has skipped.
        time: Seconds played.
        errand: How many came before the present one, whether done or passed over.
        sites: Of the present errand and the next, by their titles.
        learned: The controls that need no more teaching.
    """

    place: Point | None = None
    aboard: bool = False
    shrines: list[Tile] = field(default_factory=list)
    biomes: list[str] = field(default_factory=list)
    longest_skip: int = 0
    time: float = 0.0
    level: str = "surface"
    hour: float = FIRST_HOUR
    errand: int = 0
    errands_done: int = 0
    sites: dict[str, Site] = field(default_factory=dict)
    villages: list[str] = field(default_factory=list)
    pools: list[str] = field(default_factory=list)
    learned: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, world: World) -> Self:
        """Read it back. JSON has turned the tuples into lists."""
        if KEY not in world.data:
            return cls()
        try:
            saved = cls(**world.data[KEY])
            return cls(
                _point(saved.place),
                bool(saved.aboard),
                [(int(x), int(y)) for x, y in saved.shrines],
                [str(name) for name in saved.biomes],
                int(saved.longest_skip),
                float(saved.time),
                str(saved.level),
                float(saved.hour) % 24,
                max(int(saved.errand), 0),
                int(saved.errands_done),
                {
                    title: Site(str(level), _point(place), str(name), tuple(map(_point, points)))
                    for title, (level, place, name, points) in dict(saved.sites).items()
                },
                [str(name) for name in saved.villages],
                [str(name) for name in saved.pools],
                [str(name) for name in saved.learned],
            )
        except (TypeError, ValueError) as error:
            raise SaveError(f"the save's {KEY!r} data is not this game's: {error}") from error

    def store(self, world: World) -> None:
        """Put it where the next ``world.save`` will find it."""
        world.data[KEY] = asdict(self)


def _point(saved: Any) -> Point:
    x, y = (min(max(float(value), -FARTHEST), FARTHEST) for value in saved or ())
    return x, y

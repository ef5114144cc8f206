"""What the game keeps in ``world.data``, and so in a save."""

from dataclasses import asdict, dataclass, field
from typing import Self

from demo_game.units import Point, Tile
from procgen import SaveError, World

KEY = "demo"
FARTHEST = 2**40 - 2**20  # tiles; leaves the maps room before the end of the world


@dataclass
class Progress:
    """Where the player is, and the tally.

    Attributes:
        place: None in a world that has not been played yet.
        shrines: Those that are lit.
        biomes: Those that have been found.
        longest_skip: The most times that one stone has skipped.
        time: Seconds played.
    """

    place: Point | None = None
    aboard: bool = False
    shrines: list[Tile] = field(default_factory=list)
    biomes: list[str] = field(default_factory=list)
    longest_skip: int = 0
    time: float = 0.0

    @classmethod
    def of(cls, world: World) -> Self:
        """Read it back. JSON has turned the tuples into lists."""
        if KEY not in world.data:
            return cls()
        try:
            saved = cls(**world.data[KEY])
            x, y = (min(max(float(value), -FARTHEST), FARTHEST) for value in saved.place or ())
            return cls(
                (x, y),
                bool(saved.aboard),
                [(int(x), int(y)) for x, y in saved.shrines],
                [str(name) for name in saved.biomes],
                int(saved.longest_skip),
                float(saved.time),
            )
        except (TypeError, ValueError) as error:
            raise SaveError(f"the save's {KEY!r} data is not this game's: {error}") from error

    def store(self, world: World) -> None:
        """Put it where the next ``world.save`` will find it."""
        world.data[KEY] = asdict(self)

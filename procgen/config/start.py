"""The keys of a fair start: what must be near the spawn point."""

from dataclasses import dataclass

from procgen.config.keys import key


@dataclass(frozen=True, kw_only=True)
class Wish:
    """Something that must be near the spawn point, and reached from it on foot."""

    any: tuple[str, ...] = key(
        (), "Biomes, floors, objects or features, of which one will do. Default: the wish's name."
    )
    within: int = key(100, "How far off it may be in a straight line, in tiles.", 4, 256)

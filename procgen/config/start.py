"""The keys of a fair start: what must be near the spawn point."""

from dataclasses import dataclass

from procgen.config.keys import key


@dataclass(frozen=True, kw_only=True)
class Wish:
    """Something that must be near the spawn point, and reachable from it on foot."""

    any: tuple[str, ...] = key(
        (),
        "Biomes, floors, objects or features, any one of which will do. Default: this entry's "
        "name.",
    )
    within: int = key(100, "The maximum straight-line distance, in tiles.", 4, 256)

"""The keys that change how an object is drawn."""

from dataclasses import dataclass

from procgen.config.keys import Color, key

# Drawn by procgen.art, which a config is not allowed to import.
BUILT_IN_SPRITES = (
    "oak", "birch", "pine", "snowy_pine", "palm", "willow", "acacia", "jungle_tree", "dead_tree",
    "bush", "fern", "cactus", "grass", "flower", "reeds", "mushroom", "lily_pad", "stump",
    "rock", "boulder", "shell", "crystal", "stalagmite", "pillar", "broken_pillar",
    "standing_stone", "shrine", "shrine_lit", "campfire", "chest",
    "stone", "skipping_stone", "lantern", "driftwood",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class ObjectLook:
    """How one kind of object is drawn."""

    sprite: str | None = key(None, "Built-in art, or an image file. Default: art of the same name.")
    size: float = key(1.0, "Scales built-in art; for an image file, its width in tiles.", 0.1, 8)
    color: Color | None = key(None, "Recolors built-in art: its leaves, petals or stone.")
    symbol: str | None = key(None, "Its character in text maps. Default: not shown.")

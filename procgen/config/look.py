"""The keys that change how the ground, water and objects are drawn, and never what a tile is."""

from dataclasses import dataclass
from typing import Literal

from procgen.config.art import Sprite, Texture
from procgen.config.keys import Color, key
from procgen.config.light import Luminous

# Drawn by procgen.art, which a config is not allowed to import.
BUILT_IN_SPRITES = (
    "oak", "birch", "pine", "snowy_pine", "palm", "willow", "acacia", "jungle_tree", "dead_tree",
    "bush", "fern", "cactus", "grass", "flower", "reeds", "mushroom", "lily_pad", "stump",
    "rock", "boulder", "shell", "crystal", "stalagmite", "pillar", "broken_pillar",
    "standing_stone", "shrine", "shrine_lit", "campfire", "chest", "chest_open",
    "stone", "skipping_stone", "lantern", "driftwood",
    "wheat_1", "wheat_2", "wheat_3", "wheat", "carrot_1", "carrot_2", "carrot_3", "carrot",
    "cabbage_1", "cabbage_2", "cabbage_3", "cabbage",
    "pumpkin_1", "pumpkin_2", "pumpkin_3", "pumpkin",
    "fence", "stone_wall", "hedge", "wall", "gate", "gate_open", "door", "door_open",
    "iron_ore", "copper_ore", "gold_ore", "coal_ore",
    "barrel", "crate", "sign", "haystack", "scarecrow", "well", "boat", "rowboat",
    "rug", "bed", "table", "bookshelf",
    "barn", "cottage", "house", "stone_house", "log_cabin", "adobe_house",
    "inn", "smithy", "tower", "windmill", "market_stall", "lamp_post", "signpost",
    "cave_mouth", "mine_entrance", "stairs_down", "ladder", "torch", "bones",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Look:
    """How the whole world is drawn."""

    style: Literal["smooth", "tiles"] = key("smooth", "Natural borders, or crisp squares.")
    relief: float = key(1.0, "Strength of the hill shading; 0 turns it off.", 0, 8)
    detail: float = key(1.0, "Strength of the built-in ground patterns; 0 turns them off.", 0, 2)


@dataclass(frozen=True, kw_only=True)
class BiomeLook(Luminous):
    """How one biome is drawn."""

    color: Color = key(
        None, "Its color. Default: its texture's mean color, or one derived from the name."
    )
    ground: Literal["plain", "grass", "leaves", "sand", "dirt", "rock", "snow", "paving"] = key(
        "plain", "The built-in pattern of the ground, or of the bed under water."
    )
    texture: Texture | None = key(
        None, "Your own art: an image, a tile of a sheet, a list of variants, or a terrain."
    )
    bed: Color | None = key(None, "For water: the color of the bed seen through it.")
    foam: Color | None = key(None, "For water: the color of foam and glints.")
    clarity: float = key(0.6, "For water: 0 is opaque, like lava; 1 is fully clear.", 0, 1)
    caustics: float | None = key(
        None,
        "For water: strength of the moving light pattern. Default: from clarity and depth.",
        0,
        1,
    )
    glow: float = key(
        0.0, "For water: makes it lava, which lights its banks and has a dark crust.", 0, 1
    )


_FLOOR_COLORS = {
    "planks": Color(190, 144, 90),
    "boards": Color(196, 146, 92),
    "paving": Color(168, 162, 150),
    "masonry": Color(184, 177, 160),
    "soil": Color(132, 94, 62),
    "dirt": Color(196, 162, 108),
    "gravel": Color(182, 172, 152),
    "rug": Color(168, 52, 56),
}


@dataclass(frozen=True, kw_only=True)
class FloorLook:
    """How one floor is drawn."""

    ground: Literal["planks", "boards", "paving", "masonry", "soil", "dirt", "gravel", "rug"] = key(
        "planks", "Its built-in pattern."
    )
    color: Color | None = key(None, "Its color. Default: the pattern's own.")
    texture: Texture | None = key(
        None, "Your own art: an image, a tile of a sheet, a list of variants, or a terrain."
    )
    edges: Literal["square", "natural"] | None = key(
        None, "The shape of its borders. Default: natural for soil, dirt and gravel."
    )
    rails: bool = key(True, "Over water: draw rails on its sides. False suits a pier.")

    @property
    def shown_color(self) -> Color:
        """Its ``color``, or else that of its pattern."""
        return self.color or _FLOOR_COLORS[self.ground]


@dataclass(frozen=True, kw_only=True)
class ObjectLook(Luminous):
    """How one kind of object is drawn."""

    sprite: Sprite | None = key(None, "Built-in art or your own. Default: art of the same name.")
    size: float = key(1.0, "Scales built-in art; for an image file, its width in tiles.", 0.1, 8)
    color: Color | None = key(None, "Recolors built-in art: its leaves, petals or stone.")
    symbol: str | None = key(None, "Its character in text maps. Default: not shown.")
    flat: bool = key(False, "Draw it flat on the ground, under all sprites and objects.")
    connects: bool | str = key(
        False,
        "True: its art joins neighbors of its own kind, like a fence. A name: it joins that "
        "object too.",
    )
    pieces: Literal[1, 2, 16] = key(
        1, "With `connects`: how many pieces your image holds, 2×1 (a gate) or 4×4 (a fence)."
    )

    @property
    def built_in(self) -> str | None:
        """The name of its built-in art; None if it has the user's own, or none."""
        is_named = isinstance(self.sprite, str) and self.sprite in BUILT_IN_SPRITES
        return str(self.sprite) if is_named else None

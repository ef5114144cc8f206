"""The config's biomes and floors, as tables that NumPy and the shaders can look things up in."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from procgen.arcade.ground.tile_art import TileArt
from procgen.config.keys import Color
from procgen.config.model import Biome, Config
from procgen.units import Floats

# In the order in which they lie on one another where two meet.
PATTERNS = ("paving", "rock", "sand", "dirt", "plain", "grass", "leaves", "snow")
FLOOR_PATTERNS = ("planks", "boards", "paving", "masonry", "soil", "dirt", "gravel", "rug")

# Those of `Palette.table`. Each has a texel for every id.
ROWS = (
    "BIOME_COLORS", "BIOME_BEDS", "BIOME_PICTURES", "BIOME_GLOWS", "BIOME_MEANS",
    "FLOOR_COLORS", "FLOOR_MEANS", "FLOOR_PICTURES",
)  # fmt: skip

# A tile's tag is its biome's id, and these flags above it.
ID = 0xFF
WATER = 1 << 8
WALL = 1 << 9  # solid land: never wet
RAISED = 1 << 10  # a wall that is drawn with a face and a shadow
WHOLE = 1 << 11  # land that keeps its square in the smooth style
TILED = 1 << 12  # drawn by the tiler, over whatever is baked beneath
CLIFF = 1 << 13  # part of a terrace's edge, which is drawn over the ground beside it
TERRAIN = 1 << 14  # tiled, with edges beyond which its neighbors show
FLAGS = {
    "ID": ID, "WATER": WATER, "WALL": WALL, "RAISED": RAISED, "WHOLE": WHOLE,
    "TILED": TILED, "CLIFF": CLIFF, "TERRAIN": TERRAIN,
}  # fmt: skip

Tags = NDArray[np.uint16]

_SAND = Color(226, 208, 156)
_WHITE = np.array([255, 255, 255])
_FOAM_WHITENESS = 0.88  # of the default foam, whose rest is the water's own color
_ART_FOAM_WHITENESS = 0.6
_DEEP_MURK = 0.82  # how much of its clarity water has lost at depth 1


class Palette:
    """Each array has one row for each biome.

    Attributes:
        tags: The biome's id plus its flags.
        glows: Whether any biome does; not an array.
        looks: Eight numbers of 0..255: its color, how fully that hides the bed, the color of its
            foam, and the strength of its caustics.
        terraces: How many there are above the lowest.
        cliff: The id of the terraces' faces; None if there are none, or they have the user's art.
        ramp: That of their ramps, or -1 likewise.
        waterfall: That of their waterfalls, or -1.
        beneath_falls: Its own id, but for the waterfall, which is drawn over the river's water.
        is_natural: By a value of `Area.floors` instead: whether it has natural edges.
        is_path: The same, but for soil, whose plots keep to their tiles.
        is_tiled: The same: whether the tiler draws it.
    """

    def __init__(self, config: Config, art: TileArt) -> None:
        self.art = art
        self.biomes = biomes = config.biomes
        tags = [index + _flags(biome, index, art) for index, biome in enumerate(biomes)]
        self.tags = np.array(tags, np.uint16)
        self.glows = any(biome.glow and biome.water for biome in biomes)
        looks = [(*b.color, 255 * _murk(b), *_foam(b), 255 * _caustics(b)) for b in biomes]
        self.looks = np.array(looks, np.float32)
        self.terraces = len(config.cliffs.at) if config.cliffs else 0
        self.cliff: int | None = None
        self.ramp = self.waterfall = -1
        if cliffs := config.cliffs:
            built_in = (n for n, b in enumerate(biomes) if not (b.texture or n in art.tiled_biomes))
            ids = {biomes[index].name: index for index in built_in}
            self.cliff, self.ramp = ids.get(cliffs.biome), ids.get(cliffs.ramp, -1)
            self.waterfall = ids.get(cliffs.waterfall or "", -1)
        self.beneath_falls = np.arange(len(biomes), dtype=np.uint8)
        if config.rivers and self.waterfall >= 0:
            self.beneath_falls[self.waterfall] = ids.get(config.rivers.biome, self.waterfall)
        self._rivers = (config.rivers.biome, config.rivers.deep) if config.rivers else ()
        self.floors = floors = config.floors
        self.is_natural = np.array([False, *(floor.edges == "natural" for floor in floors)])
        self.is_path = self.is_natural & [False, *(floor.ground != "soil" for floor in floors)]
        self.is_tiled = np.array([index in art.tiled_floors for index in range(len(floors) + 1)])

    def waters(self) -> Floats:
        """For each biome of water, its mean color and its foam."""
        colors = zip(self.biomes, self.art.biome_colors, strict=True)
        means = [(biome, mean or biome.color) for biome, mean in colors if biome.water]
        rows = [(*mean, *(biome.foam or _lit(mean))) for biome, mean in means]
        return np.array(rows or [(255,) * 6], np.float32)

    def table(self) -> bytes:
        """The `ROWS` of RGBA bytes that the shaders read."""
        art = self.art
        means = enumerate(zip(self.biomes, art.biome_colors, strict=True))
        floors = zip(self.floors, art.floor_colors, strict=True)
        rows: list[list[tuple[int, ...]]] = [
            [(*biome.color, PATTERNS.index(biome.ground)) for biome in self.biomes],
            [
                (*(b.bed or _SAND), 1 if b.name in self._rivers else 2 * b.solid)
                for b in self.biomes
            ],
            [(*divmod(first, 256), *divmod(count, 256)) for first, count in art.ranges],
            [(*biome.color, round(255 * biome.glow * biome.water)) for biome in self.biomes],
            [(*(mean or b.color), 255 * (n in art.tiled_biomes)) for n, (b, mean) in means],
            [(*floor.shown_color, FLOOR_PATTERNS.index(floor.ground)) for floor in self.floors],
            [(*(color or floor.shown_color), floor.rails) for floor, color in floors],
            [(*divmod(first, 256), *divmod(count, 256)) for first, count in art.floor_ranges],
        ]
        table = np.zeros((len(ROWS), ID + 1, 4), np.uint8)
        for name, texels, row in zip(ROWS, table, rows, strict=True):
            first = name.startswith("FLOOR")  # 0 is no floor
            texels[first : first + len(row)] = np.reshape(row, (-1, 4))
        return table.tobytes()


def _flags(biome: Biome, index: int, art: TileArt) -> int:
    flags = TILED * (index in art.tiled_biomes) | TERRAIN * (index in art.terrain_biomes)
    if biome.water:
        return flags | WATER
    if biome.solid:
        return flags | WALL | (WHOLE if biome.texture or flags else RAISED)
    return flags | WHOLE * (biome.ground == "paving" or flags == TILED)


def _murk(biome: Biome) -> float:
    return 1 - biome.clarity * (1 - _DEEP_MURK * biome.depth)


def _foam(biome: Biome) -> list[float]:
    paled = _WHITE * _FOAM_WHITENESS + np.array(biome.color) * (1 - _FOAM_WHITENESS)
    return list(biome.foam or paled)


def _lit(color: Sequence[int]) -> list[float]:
    """Brightened before it is paled, or the crests of dark water would be gray."""
    brightest = np.array(color) * 255 / max(*color, 1)
    return list(_WHITE * _ART_FOAM_WHITENESS + brightest * (1 - _ART_FOAM_WHITENESS))


def _caustics(biome: Biome) -> float:
    return 0.7 * (1 - _murk(biome)) if biome.caustics is None else biome.caustics

"""New 64×64 chunks of the default preset, against making their tiles as Sprites.

The Sprites are given their tiles for free. We start from nothing but the config. A chunk is
drawable once it is generated and its arrays for the shaders are ready. Baking pages from those, at
some zoom, is timed with the frames.
"""

import statistics
from collections.abc import Iterator
from functools import partial
from itertools import chain

from benchmarks.measure import Result, seconds
from benchmarks.sprite_tiles import SpriteTiles
from benchmarks.stage import window
from procgen import World, kernels
from procgen.arcade.ground.grid import DATA_LOD, Square
from procgen.arcade.ground.palette import Palette
from procgen.arcade.ground.tile_art import TileArt
from procgen.arcade.ground.tile_data import apron
from procgen.arcade.ground.tile_data_cache import TileDataCache
from procgen.units import Rect

CHUNK = 64  # tiles
BLOCK = 4  # chunks to the side of the squares that are timed by turns
SIDE = 32  # chunks


def tile_data_of(world: World) -> TileDataCache:
    return TileDataCache(world, Palette(world.config, TileArt(world.config)))


def shape(tile_data: TileDataCache, tiles: Rect) -> None:
    for x, y in tiles.in_units_of(1 << DATA_LOD).points():
        tile_data[Square(DATA_LOD, x, y)]


def stream(tile_data: TileDataCache, tiles: Rect) -> None:
    """The same as a layer does ahead of a camera: one chunk at a time, in short steps."""
    for x, y in tiles.in_units_of(1 << DATA_LOD).points():
        while Square(DATA_LOD, x, y) not in tile_data:
            tile_data.advance(Square(DATA_LOD, x, y))


def run() -> Iterator[Result]:
    window()
    kernels.warm_up()
    world = World("default", 42)
    tile_data, peer = tile_data_of(world), SpriteTiles(world, 32)
    streamed_tile_data = tile_data_of(World("default", 42))
    generating, shaping, streaming, theirs = [], [], [], []
    half = SIDE // BLOCK // 2
    # In two lanes, since a row of the whole square would not fit the world's cache of chunks.
    for x, y in chain(*(Rect(left, -half, half, 2 * half).points() for left in (-half, 0))):
        tiles = Rect(x, y, 1, 1).scaled(BLOCK * CHUNK)
        ground = tiles.grown(apron(Square(DATA_LOD, 0, 0)))
        generating.append(seconds(partial(world.chunks_under, ground)) / BLOCK**2)
        shaping.append(seconds(partial(shape, tile_data, tiles)) / BLOCK**2)
        streaming.append(seconds(partial(stream, streamed_tile_data, tiles)) / BLOCK**2)
        chunk = world.chunk(x * BLOCK, y * BLOCK)
        theirs.append(seconds(partial(peer.sprites, chunk.rect, chunk.biomes)))
    generated, shaped, sprites = map(statistics.mean, (generating, shaping, theirs))
    yield Result("A chunk as Sprites", sprites * 1e3, " ms")
    yield Result("Against that, 1,024 adjacent chunks generated, 16 a call", sprites / generated)
    yield Result("The same, and made drawable", sprites / (generated + shaped), at_least=(30, 5))
    yield Result("The same, one at a time in short steps", sprites / statistics.mean(streaming))

    lone = (Rect(x * 10**6, 0, CHUNK, CHUNK) for x in range(1, 10))
    cold = statistics.median(seconds(partial(shape, tile_data, tiles)) for tiles in lone)
    yield Result("A lone cold chunk, made drawable", cold * 1e3, " ms")

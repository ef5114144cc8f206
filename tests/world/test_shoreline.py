"""The shoreline rule, on shapes that are laid tile by tile."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from procgen import World
from procgen.units import CELLS_PER_TILE, WORLD_LIMIT, Rect
from procgen.world.shoreline import REACH, cell_depths, is_wet

LAND, WATER, WALL = range(3)
NAMES = ("land", "water", "wall")


def world_of(tiles, style="smooth", at=(0, 0), depth=1.0):
    biomes = [
        {"name": "land"},
        {"name": "water", "natural": False, "water": True, "depth": depth},
        {"name": "wall", "natural": False, "solid": True},
    ]
    world = World({"biomes": biomes, "look": {"style": style}})
    for y, x in np.argwhere(tiles).tolist():
        world.set_biome(at[0] + x, at[1] + y, NAMES[int(tiles[y, x])])
    return world


def wet_cells(tiles, **options):
    height, width = tiles.shape
    return cell_depths(world_of(tiles, **options), Rect(0, 0, width, height)) > 0


def random_tiles(seed, walls=0.1, side=12):
    rng = np.random.default_rng(seed)
    water = rng.uniform(0.15, 0.75)
    return np.pad(rng.choice(3, (side, side), p=[1 - water - walls, water, walls]), 1)


def pools(wet):
    """Number the parts that are joined edge to edge, by the slow and plain way."""
    labels = np.where(wet, np.arange(1, wet.size + 1).reshape(wet.shape), 0)
    while True:
        p = np.pad(labels, 1)
        grown = np.max([labels, p[:-2, 1:-1], p[2:, 1:-1], p[1:-1, :-2], p[1:-1, 2:]], axis=0) * wet
        if (grown == labels).all():
            return labels
        labels = grown


seeds = st.integers(0, 2**32)


@given(seeds)
def test_each_tile_is_itself_at_its_center(seed):
    tiles = random_tiles(seed, side=5)
    world = world_of(tiles)
    for (y, x), kind in np.ndenumerate(tiles):
        assert is_wet(world, x + 0.5, y + 0.5) == (kind == WATER)


@given(seeds)
def test_water_is_joined_exactly_where_its_tiles_share_an_edge(seed):
    tiles = random_tiles(seed)
    by_cell = pools(wet_cells(tiles)).reshape(len(tiles), CELLS_PER_TILE, -1, CELLS_PER_TILE)
    at_centers = by_cell[:, 3:5, :, 3:5].max(axis=(1, 3))[tiles == WATER]
    by_tile = pools(tiles == WATER)[tiles == WATER]
    assert at_centers.all()
    pairs = set(zip(at_centers, by_tile, strict=True))
    assert len(pairs) == len(set(at_centers)) == len(set(by_tile))


@pytest.mark.parametrize("style", ["smooth", "tiles"])
def test_a_point_and_its_cell_agree(style):
    tiles = random_tiles(1, side=4)
    world, wet = world_of(tiles, style), wet_cells(tiles, style=style)
    centers = (np.arange(len(wet)) + 0.5) / CELLS_PER_TILE
    assert ([[is_wet(world, x, y) for x in centers] for y in centers] == wet).all()


def test_the_tiles_style_keeps_whole_squares():
    tiles = random_tiles(2)
    assert (wet_cells(tiles, style="tiles") == np.kron(tiles == WATER, np.ones((8, 8)))).all()


@given(seeds)
def test_a_wall_is_dry_to_its_corners(seed):
    tiles = random_tiles(seed, walls=0.2)
    assert not (wet_cells(tiles) * np.kron(tiles == WALL, np.ones((8, 8)))).any()


def test_water_fills_the_nooks_of_a_wall():
    y, x = np.mgrid[:30, :30]
    tiles = np.where(y > x * 0.6 + 4, WALL, WATER)
    squares = np.kron(tiles == WATER, np.ones((8, 8)))
    assert (wet_cells(tiles) == squares)[60:-60, 60:-60].all()


def test_a_pond_and_a_canal_of_one_tile_keep_their_size():
    tiles = np.zeros((14, 14), int)
    tiles[2, 2] = tiles[9, 1:13] = WATER
    wet = wet_cells(tiles)
    assert 0.7 < wet[:48].sum() / CELLS_PER_TILE**2 < 1.3
    assert set(wet[48:, 16:96].sum(axis=0)) <= {7, 8, 9, 10}


@pytest.mark.parametrize("slope", [0.17, 0.25, 0.4, 0.7, 1.0])
def test_a_slanted_coast_has_no_stair_steps(slope):
    y, x = np.mgrid[:52, :40]
    wet = wet_cells((y < 8.3 + x * slope).astype(int))
    coast = wet[24:, 72:-72].sum(axis=0) / CELLS_PER_TILE
    along = np.arange(len(coast))
    off_the_line = coast - np.polyval(np.polyfit(along, coast, 1), along)
    assert abs(off_the_line).max() < 0.15  # whole tiles stray by 0.5, and cells alone by 0.06


def test_an_edit_moves_the_shore_only_within_reach():
    world, rect = world_of(random_tiles(3, side=24)), Rect(0, 0, 26, 26)
    before = cell_depths(world, rect)
    world.set_biome(13, 13, "land" if world.biome_at(13, 13).water else "water")
    changed = np.argwhere(cell_depths(world, rect) != before) // CELLS_PER_TILE
    assert 0 < abs(changed - 13).max() <= REACH


def test_the_shore_is_the_same_in_any_rectangle_and_at_the_end_of_the_world():
    tiles, far = random_tiles(4), WORLD_LIMIT - 13
    whole = cell_depths(world_of(tiles), Rect(0, 0, 14, 14))
    assert (cell_depths(world_of(tiles), Rect(3, 5, 4, 2)) == whole[40:56, 24:56]).all()
    assert (cell_depths(world_of(tiles, at=(far, far)), Rect(far, far, 14, 14)) == whole).all()


def test_depth_is_the_biomes_and_never_zero_where_wet():
    tiles = random_tiles(5)
    depths = cell_depths(world_of(tiles, depth=0.4), Rect(0, 0, 14, 14))
    assert depths[depths > 0] == pytest.approx(0.4)
    assert (wet_cells(tiles, depth=0) == (depths > 0)).all()

import json

import arcade
import pytest

from procgen import World
from procgen.export.tiled import write_tmj
from procgen.units import Rect
from tests.export.worlds import COUNTRY, formula_world


@pytest.fixture(scope="module")
def world():
    return World(COUNTRY)


def exported(world, folder, extent, **options):
    write_tmj(world, extent, folder / "level.tmj", pixels_per_tile=16, **options)
    return arcade.load_tilemap(folder / "level.tmj", lazy=True)


def tiles_of(sprites, extent):
    return {
        (extent.x + sprite.center_x // 16, extent.y + sprite.center_y // 16): sprite
        for sprite in sprites
    }


def test_arcade_opens_the_same_tiles_and_objects_the_right_way_up(world, tmp_path):
    x, y = world.locate("sand")
    extent = Rect(x - 20, y - 12, 40, 24)
    tilemap = exported(world, tmp_path, extent)
    ground = tiles_of(tilemap.sprite_lists["ground"], extent)
    assert len(ground) == 40 * 24
    assert len({sprite.properties["name"] for sprite in ground.values()}) > 1
    for tile, sprite in ground.items():
        biome = world.biome_at(*tile)
        assert sprite.properties["name"] == biome.name
        assert (sprite.properties["solid"], sprite.properties["speed"]) == (
            biome.solid,
            biome.speed,
        )
        assert sprite.texture.image.getpixel((8, 8))[:3] == biome.color

    standing = tiles_of(tilemap.sprite_lists["objects"], extent)
    records = {(o.x, o.y): o.name for o in world.area(*extent).objects}
    assert {tile: sprite.properties["name"] for tile, sprite in standing.items()} == records
    assert all(sprite.texture.image.getbbox() for sprite in standing.values())
    heights = [sprite.center_y for sprite in tilemap.sprite_lists["objects"]]
    assert heights == sorted(heights, reverse=True)


def test_a_solid_object_blocks_only_its_own_tile(tmp_path):
    world = World(formula_world("0.5", objects=[{"name": "oak", "natural": False, "solid": True}]))
    world.place_object("oak", 2, 1)
    (oak,) = exported(world, tmp_path, Rect(0, 0, 4, 4)).sprite_lists["objects"]
    assert (oak.left, oak.right, oak.bottom, oak.top) == (32, 48, 16, 32)


def test_a_games_own_properties_pass_through(world, tmp_path):
    tilemap = exported(world, tmp_path, Rect(*world.locate("grass"), 1, 1))
    properties = tilemap.sprite_lists["ground"][0].properties
    assert (properties["food"], json.loads(properties["loot"])) == (2, ["a"])
    assert tilemap.properties["seed"] == "3"


def test_the_files_can_be_moved_together(world, tmp_path):
    (tmp_path / "old").mkdir()
    written = write_tmj(world, Rect(0, 0, 3, 2), tmp_path / "old" / "level.tmj")
    assert set(written) == set((tmp_path / "old").iterdir())
    (tmp_path / "old").rename(tmp_path / "new")
    tilemap = arcade.load_tilemap(tmp_path / "new" / "level.tmj", lazy=True)
    assert len(tilemap.sprite_lists["ground"]) == 6


def test_a_map_without_objects_has_only_its_ground(world, tmp_path):
    tilemap = exported(world, tmp_path, Rect(0, 0, 9, 9), objects=False)
    assert list(tilemap.sprite_lists) == ["ground"]
    assert {path.name for path in tmp_path.iterdir()} == {"level.tmj", "level.ground.png"}

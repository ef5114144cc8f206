"""Floors, footprints and state show in every export, as the world has them."""

import arcade
import numpy as np
import pytest

from procgen import Feature, Stage, World, map_image
from procgen.export import picture, workers
from procgen.export.arrays import write_npz
from procgen.export.text import text_map
from procgen.units import Rect
from tests.export.farm import FARM, MEADOW, PICTURE, PLANKS, RIVER, SOIL, farm
from tests.export.test_tiled import exported, tiles_of

WHOLE = Rect(0, 0, 12, 4)


def pixels(world, rect=WHOLE, **options):
    """As ``[y, x]``, with row 0 the lowest."""
    return np.asarray(map_image(world, *rect, **options)).astype(int)[::-1]


def test_text_shows_floors_and_every_tile_of_a_footprint():
    lines = text_map(farm(), WHOLE, legend=True).splitlines()
    assert [line.strip("|") for line in lines[1:5]] == PICTURE.split()
    assert {"[=] bridge", "[:] soil", "[B] barn"} <= set(lines)
    assert text_map(farm(), Rect(1, 3, 3, 1)).splitlines()[1] == "|BB.|"


def test_a_flat_picture_has_each_floors_own_color():
    image = pixels(farm(), shaded=False)
    assert [tuple(image[1, x]) for x in (3, 4, 8)] == [MEADOW, SOIL, PLANKS]
    assert tuple(image[0, 8]) == RIVER
    assert (image[2:, :3] == image[2, 0]).all() and tuple(image[2, 0]) != MEADOW


def test_a_bridge_has_rails_and_a_shadow_and_a_pier_has_no_rails():
    world = farm()
    image = pixels(world, pixels_per_tile=20).sum(axis=2)[:, 160:180].mean(axis=1)
    assert image[20] == image[39] < 0.7 * image[30]
    assert image[18] < 0.8 * image[42]
    world.reload({**FARM, "floors": [{**FARM["floors"][0], "rails": False}, FARM["floors"][1]]})
    image = pixels(world, pixels_per_tile=20).sum(axis=2)[:, 160:180].mean(axis=1)
    assert image[20] == image[30]


def test_soil_has_round_corners_and_planks_square_ones():
    image = pixels(farm(), pixels_per_tile=16, shaded=False, objects=False)
    assert (tuple(image[47, 64]), tuple(image[40, 72])) == (MEADOW, SOIL)
    assert tuple(image[16, 175]) == PLANKS


def test_state_picks_the_picture():
    world = farm()
    shut = pixels(world, pixels_per_tile=16)
    world.set_state(world.object_at(1, 0), open=True)
    rows, columns = (pixels(world, pixels_per_tile=16) != shut).any(axis=2).nonzero()
    assert len(rows) and rows.max() < 40 and columns.max() < 48


def test_a_fence_joins_its_neighbors_even_those_off_the_map(tmp_path):
    world, place = World(FARM), Rect(0, 0, 1, 1)
    world.place_object("fence", 0, 0)

    def pictures():
        assert len(exported(world, tmp_path, place).sprite_lists["objects"]) == 1
        sheet = (tmp_path / "level.objects.png").read_bytes()
        return pixels(world, place, pixels_per_tile=32), sheet

    alone, alone_sheet = pictures()
    world.place_object("gate", 1, 0)
    joined, joined_sheet = pictures()
    assert (joined[:, 20:24] != alone[:, 20:24]).any() and joined_sheet != alone_sheet


def test_a_flat_object_lies_under_what_stands_to_its_north():
    world, place = World(FARM), Rect(0, 0, 3, 3)
    world.place_object("fence", 1, 1)
    post = pixels(world, place, pixels_per_tile=32)[44:52, 47:49]
    world.place_object("rug", 1, 0)
    assert (pixels(world, place, pixels_per_tile=32)[44:52, 47:49] == post).all()


@pytest.mark.parametrize("scale", [1, 3, 12])
def test_pieces_join_without_a_seam(monkeypatch, scale):
    whole = pixels(farm(), pixels_per_tile=scale)
    monkeypatch.setattr(picture, "PIECE_SIDE", scale)
    assert (pixels(farm(), pixels_per_tile=scale) == whole).all()


def test_an_npz_has_floors_footprints_and_states(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "PIECE_SIDE", 2)
    world = farm()
    world.set_state(world.object_at(1, 0), open=True)
    write_npz(world, WHOLE, tmp_path / "farm.npz")
    with np.load(tmp_path / "farm.npz") as saved:
        assert saved["floor_names"][saved["floors"][1, 8] - 1] == "bridge"
        assert saved["objects"][:, 0].tolist() == [1, 2, 1, 1, 3, 0]
        assert saved["object_states"].tolist() == [0, 1, 0, 0, 0, 0]
        assert saved["object_footprints"][0].tolist() == [3, 2]
        assert (saved["solid"] == world.area(*WHOLE).solid).all()


@pytest.mark.parametrize("rect", [WHOLE, Rect(2, 3, 9, 2)])
@pytest.mark.parametrize("is_open", [False, True])
def test_the_solid_sprites_of_a_tiled_map_are_the_worlds_walls(
    tmp_path, monkeypatch, rect, is_open
):
    monkeypatch.setattr(workers, "PIECE_SIDE", 2)
    world = farm()
    world.set_state(world.object_at(1, 0), open=is_open)
    layers = exported(world, tmp_path, rect).sprite_lists
    walls = [one for layer in layers.values() for one in layer if one.properties.get("solid")]
    assert [one.properties["name"] for one in walls].count("barn") == 1
    for (row, column), solid in np.ndenumerate(world.area(*rect).solid):
        point = 16 * column + 8, 16 * row + 8
        assert any(wall.collides_with_point(point) for wall in walls) == solid


def test_a_tiled_map_has_layers_of_floors_and_flat_objects_and_each_objects_state(tmp_path):
    exported(farm(), tmp_path, WHOLE)
    layers = arcade.load_tilemap(tmp_path / "level.tmj", lazy=True).sprite_lists
    assert list(layers) == ["ground", "floors", "flat_objects", "objects"]
    floors = tiles_of(layers["floors"], WHOLE)
    assert len(floors) == 9
    assert (
        floors[8, 1].properties.items() >= {"name": "bridge", "speed": 1.5, "creaks": True}.items()
    )
    assert tiles_of(layers["objects"], WHOLE)[1, 0].properties["open"] is False
    assert list(tiles_of(layers["flat_objects"], WHOLE)) == [(11, 0)]


class Highway(Stage):
    name, region, reach, drawn_as, max_step = "highway", 64, 0, "road", 4

    def plan(self, region):
        path = [(region.x + n, region.y + 32) for n in range(64)]
        yield Feature("road", "highway", *path[0], path=path, data={"width": 2})

    def paint(self, area, features):
        for one in features:
            area.put(one.path, floor="road")


@pytest.mark.parametrize("step", [1, 2, 4])
def test_a_road_shows_on_land_that_is_just_as_light(step):
    config = {
        "biomes": [{"name": "grass", "color": [150, 180, 110]}],
        "floors": [{"name": "road", "color": [196, 162, 108]}],
        "look": {"relief": 0},
    }
    image = map_image(World(config, stages=[Highway()]), 0, 0, 16, 64 // step, step)
    across = np.asarray(image.convert("L"), int)[:, 8]
    assert across[0] == across[-1] and across[0] - across.min() > 30
    assert across[across.argmin() :][:4].max() - across.min() > 20  # with the road inside

"""Exports in the user's art, held against Tiled's own rasterizer, arcade and pytmx."""

import json
import os
import subprocess
from functools import cache
from xml.etree import ElementTree

import arcade
import numpy as np
import pytest
import pytiled_parser
import pytmx
from PIL import Image

from procgen import Feature, Stage, World, export_tiled, map_image
from procgen.export import picture, workers
from procgen.export.text import text_map
from procgen.tilesets import read_tilesets
from procgen.units import Rect
from tests.art.tiled_worlds import SIDE, biome, centers, props, scattered, terraced, world_of
from tests.tilesets import drawn_maps, painters
from tests.tilesets.painters import COLORS, blob_set, corner_set, edge_set

PLACE = -12, -14, 26, 20
BRIDGE = {"name": "bridge", "texture": {"tileset": "props", "east_west": 0, "north_south": 1}}
CRATE = {
    "name": "crate",
    "natural": False,
    "solid": True,
    "sprite": {"tileset": "props", "tile": 1},
}


def built_on(world):
    for x in range(-8, 4):
        world.set_floor(x, x // 3 - 4, "road")
        world.set_floor(x, -11, "bridge")
    world.place_object("crate", 0, 2)
    return world


def hill(folder):
    """Tiles that lie on the world's own: cliffs, a road, a bridge, an inn and an object."""
    inn = {
        "name": "inn",
        "layout": str(drawn_maps.save_inn(folder)),
        "at": [[-4, -1]],
        "natural": False,
    }
    floors = [{"name": "road", "texture": {"terrain": "sand"}}, BRIDGE]
    world = terraced(folder, floors=floors, objects=[CRATE], structures=[inn])
    return built_on(world)


def shore(folder):
    """Shifted tiles that move and are flipped, under a blob and floors that are not shifted."""
    land = corner_set(folder, margin=1, spacing=2, allow=["rotate", "hflip"])
    sets = {"land": land, "blob": blob_set(folder, over=None), "paths": edge_set(folder)}
    moss = biome("moss", texture={"tileset": "blob", "terrain": "moss"})
    floors = [{"name": "road", "texture": {"tileset": "paths", "terrain": "path"}}, BRIDGE]
    biomes = ["sand", biome("water", solid=True), "grass", moss]
    world = world_of({**sets, "props": props(folder)}, biomes, floors=floors, objects=[CRATE])
    scattered(world, (20, 16), at=(-10, -12))
    return built_on(world)


@pytest.fixture(scope="module", params=[hill, shore])
def world(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("art"))


@cache
def expected(world, side=SIDE):
    """The PNG map of the ground that the Tiled map shows."""
    inset = side // 2 * (world.config.cliffs is None)
    x, y, width, height = PLACE
    wider = map_image(world, x - 1, y - 1, width + 1, height + 1, pixels_per_tile=side)
    return np.asarray(wider)[inset:, side - inset :][: height * side, : width * side]


def rasterized(path, *options):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    command = ["tmxrasterizer", "--no-smoothing", *options, path, out := path.with_name("out.png")]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return np.asarray(Image.open(out).convert("RGB"))


def assert_alike(one, other):
    assert one.shape == other.shape
    assert np.abs(one.astype(int) - other).max() <= 1  # each reader rounds translucence its own way


@pytest.mark.parametrize(("name", "side"), [("a.tmx", None), ("a.tmj", None), ("a.tmx", 32)])
def test_tiled_draws_what_the_png_shows(world, tmp_path, name, side):
    export_tiled(world, path := tmp_path / name, *PLACE, pixels_per_tile=side)
    assert_alike(rasterized(path), expected(world, side or SIDE))


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_arcade_draws_it_too_and_its_solid_sprites_are_the_walls(world, tmp_path, window, name):
    export_tiled(world, path := tmp_path / name, *PLACE)
    level = arcade.load_tilemap(path)
    arcade.Scene.from_tilemap(level).draw(pixelated=True)
    image = arcade.get_image(0, 0, PLACE[2] * SIDE, PLACE[3] * SIDE).convert("RGB")
    assert_alike(np.asarray(image), expected(world))
    walls = arcade.SpriteList(use_spatial_hash=True)
    walls.extend(
        s for each in level.sprite_lists.values() for s in each if s.properties.get("solid")
    )
    inset, solid = level.properties.get("inset", 0), world.area(*PLACE).solid
    for (row, column), is_solid in np.ndenumerate(solid):
        for within in 2, SIDE - 2:
            point = column * SIDE + inset + within, row * SIDE + inset + within
            assert bool(arcade.get_sprites_at_point(point, walls)) == is_solid


def pillow_loader(file, _color_key, **_):
    def cut(box, flags):
        flags = flags or pytmx.TileFlags(False, False, False)
        tile = sheet.crop((box[0], box[1], box[0] + box[2], box[1] + box[3]))
        ways = Image.TRANSPOSE, Image.FLIP_LEFT_RIGHT, Image.FLIP_TOP_BOTTOM
        flips = flags.flipped_diagonally, flags.flipped_horizontally, flags.flipped_vertically
        for way, is_flipped in zip(ways, flips, strict=True):
            tile = tile.transpose(way) if is_flipped else tile
        return tile

    sheet = Image.open(file).convert("RGBA")
    return cut


def test_pytmx_draws_it_too(world, tmp_path):
    export_tiled(world, path := tmp_path / "a.tmx", *PLACE)
    level = pytmx.TiledMap(str(path), image_loader=pillow_loader)
    image = Image.new("RGB", (level.width * SIDE, level.height * SIDE))
    for layer in sorted(level.visible_layers, key=lambda one: one.id):
        if isinstance(layer, pytmx.TiledTileLayer):
            placed = [(tile, x * SIDE, y * SIDE) for x, y, tile in layer.tiles()]
        else:
            placed = [(one.image, int(one.x), int(one.y)) for one in layer if one.gid]
        for tile, x, y in placed:
            image.paste(tile, (x, y), tile)
    assert_alike(np.asarray(image), expected(world))


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_wang_sets_and_animations_are_kept_and_the_terrain_is_laid_by_them(tmp_path, name):
    world = world_of({"land": (source := corner_set(tmp_path))}, ["sand", "water"])
    scattered(world)
    (tmp_path / "out").mkdir()
    export_tiled(world, path := tmp_path / "out" / name, 0, 0, 14, 12)
    (original,), copies = read_tilesets(source).values(), read_tilesets(path)
    first, copy = next((gid, one) for gid, one in copies.items() if one.name == "land")
    marks = {tile.id: wang_id for wang_id, tile in copy.sets[0].tiles}
    assert marks == {tile.id: wang_id for wang_id, tile in original.sets[0].tiles}
    assert (copy.sets[0].terrains, copy.animations) == (
        original.sets[0].terrains,
        original.animations,
    )
    layers = {layer.name: layer for layer in arcade.load_tilemap(path, lazy=True).tiled_map.layers}
    ids = np.array([[marks[gid - first] for gid in row] for row in layers["terrain"].data])
    assert (ids[:, :-1, [1, 3]] == ids[:, 1:, [7, 5]]).all()
    assert (ids[:-1, :, [5, 3]] == ids[1:, :, [7, 1]]).all()
    now, later = rasterized(path), rasterized(path, "--advance-animations", "250")
    wet = (now == COLORS["water"]).all(axis=2)
    assert wet.any() and (later[wet] == painters.WATER_LATER).all()


def test_a_corners_image_keeps_the_worlds_grid_and_gets_a_wang_set(tmp_path):
    ids = [[0, n >> 1 & 1, 0, n >> 3, 0, n >> 2 & 1, 0, n & 1] for n in range(16)]
    pictures = [painters.paint_tile(one, "corner", [COLORS["grass"]]) for one in ids]
    painters.save_sheet(tmp_path / "set.png", pictures, columns=4)
    grass = biome("grass", texture={"corners": str(tmp_path / "set.png")})
    world = world_of({}, [{"name": "sand", "color": COLORS["sand"]}, grass])
    colors = np.array([COLORS["sand"], COLORS["grass"]])[scattered(world)]
    export_tiled(world, path := tmp_path / "a.tmj", 0, 0, 14, 12)
    assert (rasterized(path) == colors[::-1].repeat(32, 0).repeat(32, 1)).all()
    assert [len(s.tiles) for one in read_tilesets(path).values() for s in one.sets] == [15]


def test_text_stays_text_in_xml(tmp_path):
    text = "<a b=\"c\">&amp; ]]> 'é'\n\ttwo"
    ground = {"name": "grass", "properties": {text: text, "odd": "a\x01b", "flag": False}}
    crate = {"name": "crate", "natural": False, "state": {"width": 3}}
    world = World({"seed": text[:12], "biomes": [ground], "objects": [crate]})
    world.place_object("crate", 0, 0)
    export_tiled(world, path := tmp_path / "a&b <1>.tmx", 0, 0, 2, 2)
    level = pytmx.TiledMap(str(path))
    facts = level.get_tile_properties(0, 0, 0)
    assert (facts[text], facts["odd"], facts["flag"]) == (text, "a\ufffdb", False)
    assert level.properties["seed"] == str(world.seed)
    assert level.get_object_by_name("crate").properties["width_"] == 3
    assert ElementTree.parse(path).find("tileset/image").get("source") == "a&b <1>.ground.png"


def test_features_are_in_both_forms(tmp_path):
    world = terraced(tmp_path)
    for name in "a.tmx", "a.tmj":
        export_tiled(world, tmp_path / name, *PLACE)
    layers = json.loads((tmp_path / "a.tmj").read_text())["layers"]
    written = pytmx.TiledMap(str(tmp_path / "a.tmx")).get_layer_by_name("features")
    kinds = [feature.kind for feature in world.features(*PLACE)]
    assert kinds and kinds == [one["type"] for one in layers[-1]["objects"]] == [
        o.type for o in written
    ]


def test_a_building_has_its_roof_though_its_corner_is_off_the_map(tmp_path):
    Image.new("RGB", (48, 48), "red").save(tmp_path / "roof.png")
    roof = {"name": "roof", "sprite": str(tmp_path / "roof.png"), "size": 3, "footprint": [3, 3]}
    rules = [roof, {"name": "corner", "sprite": "wall", "roof": "roof"}, {"name": "barrel"}]
    world = World(
        {"biomes": [{"name": "grass"}], "objects": [{**r, "natural": False} for r in rules]}
    )
    world.place_object("corner", 0, 0)
    world.place_object("barrel", 1, 1)
    export_tiled(world, path := tmp_path / "a.tmx", 1, 1, 1, 1, pixels_per_tile=SIDE)
    for pixels in rasterized(path), np.asarray(map_image(world, 1, 1, 1, 1, pixels_per_tile=SIDE)):
        assert (pixels == (255, 0, 0)).all()
    layers = arcade.load_tilemap(path, lazy=True).sprite_lists
    assert [one.properties["solid"] for one in layers["roofs"]] == [False]
    assert [one.properties["name"] for one in layers["indoors"]] == ["barrel"]


def test_pieces_join_without_a_seam(world, tmp_path, monkeypatch):
    def outputs():
        export_tiled(world, tmp_path / "a.tmj", *PLACE)
        return (tmp_path / "a.tmj").read_bytes(), map_image(
            world, *PLACE, pixels_per_tile=5
        ).tobytes()

    whole = outputs()
    monkeypatch.setattr(picture, "PIECE_SIDE", 45)
    monkeypatch.setattr(workers, "PIECE_SIDE", 9)
    assert outputs() == whole


def test_a_far_map_has_the_colors_of_the_art_and_a_flat_one_the_biomes_own(tmp_path):
    world = world_of(
        {"land": corner_set(tmp_path)}, [biome("sand", color="#102030")], look={"relief": 0}
    )
    assert map_image(world, 0, 0, 2, 2, step=8).getpixel((0, 0)) == COLORS["sand"]
    flat = map_image(world, 0, 0, 1, 1, pixels_per_tile=SIDE, shaded=False)
    assert centers(np.asarray(flat)).tolist() == [[[16, 32, 48]]]


def test_another_ending_is_refused(world, tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.tmx or \.tmj"):
        export_tiled(world, tmp_path / "a.json", *PLACE)


def test_a_tiled_layout_shows_in_text_and_in_a_small_picture(tmp_path):
    world = World(drawn_maps.pinned(drawn_maps.save_inn(tmp_path), at=(2, 3)))
    solid = world.area(-2, -2, 9, 10).solid[::-1]
    rows = text_map(world, Rect(-2, -2, 9, 10)).splitlines()[1:-1]
    assert (
        solid.any()
        and (np.array([list(row[1:-1]) for row in rows]) == "#").tolist() == solid.tolist()
    )
    assert (
        np.asarray(map_image(world, -2, -2, 9, 10))[solid].any(axis=1).all()
    )  # the grass is black


def test_a_renamed_property_takes_no_others_place_and_a_list_keeps_its_letters(tmp_path):
    chest = {"name": "chest", "natural": False, "state": {"x": 1, "x_": 2, "loot": ["épée"]}}
    world = World({"biomes": [{"name": "grass"}], "objects": [chest]})
    world.place_object("chest", 0, 0)
    export_tiled(world, tmp_path / "a.tmx", 0, 0, 2, 2)
    (placed,) = pytmx.TiledMap(str(tmp_path / "a.tmx")).get_layer_by_name("objects")
    assert placed.properties.items() >= {"x__": 1, "x_": 2, "loot": '["épée"]'}.items()


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_a_features_own_title_data_is_kept(tmp_path, name):
    class Signs(Stage):
        name = "signs"

        def plan(self, region):
            yield Feature("sign", "sign", region.x + 1, region.y + 1, data={"title": "Inn"})

    world = World({"biomes": [{"name": "grass"}]}, stages=[Signs()])
    export_tiled(world, tmp_path / name, 0, 0, 4, 4)
    (sign,) = pytiled_parser.parse_map(tmp_path / name).layers[-1].tiled_objects
    assert sign.properties == {"title": "Inn"}


@pytest.mark.parametrize("how", ["layout", "image", "tileset", "handle", "save", "level"])
def test_no_file_that_the_config_reads_is_written_over(tmp_path, monkeypatch, how):
    tiles = corner_set(tmp_path, name="inn.ground")  # the name of a picture beside inn.tmx
    monkeypatch.setitem(arcade.resources.handles, "game", [tmp_path])
    plain = {"biomes": [{"name": "grass"}]}
    if how == "layout":
        tiles.with_suffix(".png").unlink()
        world = World(
            plain | {"structures": [{"name": "inn", "layout": drawn_maps.save_inn(tmp_path)}]}
        )
    elif how == "image":
        world = World(plain | {"fields": {"drawn": {"image": tiles.with_suffix(".png")}}})
    else:
        land = f":game:{tiles.name}" if how == "handle" else tiles
        world = World(plain | {"tilesets": {"land": land}, "levels": {"below": plain}})
    if how == "save":
        world.save(tmp_path / "game.sav")
        world = World.open(tmp_path / "game.sav")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(FileExistsError, match="The config reads"):
        export_tiled(
            world.level("below") if how == "level" else world, tmp_path / "inn.tmx", *PLACE
        )
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    for _ in range(2):  # an earlier export is replaced as ever
        export_tiled(world, tmp_path / "other.tmx", *PLACE)

"""The autotiler, on sets painted in flat colors: a pixel says which terrain it shows."""

from itertools import product

import numpy as np
import pytest
from PIL import Image

from procgen import World
from procgen.art.tiling import Tiler, frame_at
from procgen.terrain.masks import regions
from tests.art.tiled_worlds import (
    BANK,
    PLANKS,
    RAIL,
    SIDE,
    STEPS,
    biome,
    centers,
    drawn,
    hugging_set,
    props,
    scattered,
    shows,
    terraced,
    world_of,
)
from tests.tilesets import painters
from tests.tilesets.painters import COLORS, WATER_LATER, blob_set, corner_set, edge_set

STAR = ("grass", "water"), ("grass", "sand"), ("grass", "path")  # only grass meets the others
WHOLE = 0, 0, 14, 12


def colors_of(names, indexes):
    return np.array([COLORS[name] for name in names])[indexes]


def test_a_corner_set_whose_borders_run_midway_shows_each_tile_as_its_own_terrain(tmp_path):
    names = ["grass", "water", "sand", "path"]
    world = world_of({"land": corner_set(tmp_path, STAR)}, names)
    expected = colors_of(names, scattered(world)).repeat(SIDE, 0).repeat(SIDE, 1)
    pixels = drawn(world, *WHOLE)
    assert (pixels[..., :3] == expected).all() and (pixels[..., 3] == 255).all()


def test_where_the_artist_drew_the_pair_there_is_one_layer_of_their_tiles_and_corners_agree(
    tmp_path,
):
    world = world_of({"land": corner_set(tmp_path)}, ["sand", "water"])
    chosen = scattered(world)
    tiler = Tiler(world.config, 0)
    bottom, *others = tiler.layers(world.area(*WHOLE))
    assert bottom.shifted and not any(layer.tiles.any() for layer in others)
    (terrains,) = tiler.sets
    marks = {tile.id: wang_id for wang_id, tile in terrains.tiles}
    for y, x in product(range(1, 12), range(1, 14)):
        corners = marks[tiler.tiles[bottom.tiles[y, x] - 1].id][1::2]
        around = chosen[y, x], chosen[y - 1, x], chosen[y - 1, x - 1], chosen[y, x - 1]
        assert [terrains.terrains[n - 1] for n in corners] == [["sand", "water"][n] for n in around]


def test_missing_diagonals_are_made_from_other_tiles(tmp_path):
    ids = [
        (0, a, 0, b, 0, c, 0, d) for a, b, c, d in product((1, 2), repeat=4) if not a == c != b == d
    ]
    path = painters.save_tileset(tmp_path / "a.tsx", "corner", ["sand", "grass"], ids)
    world = world_of({"land": path}, ["sand", "grass"])
    expected = colors_of(["sand", "grass"], scattered(world)).repeat(SIDE, 0).repeat(SIDE, 1)
    assert (drawn(world, *WHOLE)[..., :3] == expected).all()


def test_a_meeting_of_three_that_the_artist_drew_is_used(tmp_path):
    ids = [(0, a, 0, b, 0, c, 0, d) for a, b, c, d in product((1, 2, 3), repeat=4)]
    path = painters.save_tileset(tmp_path / "a.tsx", "corner", ["sand", "grass", "rock"], ids)
    world = world_of({"land": path}, ["sand", "grass", "rock"])
    expected = colors_of(["sand", "grass", "rock"], scattered(world))
    assert (centers(drawn(world, *WHOLE)) == expected).all()
    assert not any(one.tiles.any() for one in Tiler(world.config, 0).layers(world.area(*WHOLE))[1:])


@pytest.mark.parametrize("seed", range(3))
def test_a_set_that_hugs_its_tiles_keeps_water_and_its_bank_on_the_water_tiles(tmp_path, seed):
    names = ["grass", "water", "sand", "path"]
    world = world_of({"hug": hugging_set(tmp_path, STAR)}, names)
    chosen = scattered(world, seed=seed)
    pixels, wet = drawn(world, *WHOLE), (chosen == 1).repeat(SIDE, 0).repeat(SIDE, 1)
    assert (centers(pixels) == colors_of(names, chosen)).all() and (pixels[..., 3] == 255).all()
    water = shows(pixels, COLORS["water"])
    assert not (water | shows(pixels, BANK))[~wet].any()
    beside = (
        np.roll(water, 1, 0) | np.roll(water, -1, 0) | np.roll(water, 1, 1) | np.roll(water, -1, 1)
    )
    assert shows(pixels, BANK)[1:-1, 1:-1][(beside & ~water)[1:-1, 1:-1]].all()


def test_a_river_one_tile_wide_is_unbroken_and_brings_no_grass_onto_the_sand(tmp_path):
    world = world_of({"hug": hugging_set(tmp_path, STAR)}, ["sand", "water", "grass"])
    for y in range(-2, 6):
        world.set_biome(1, y, "water")
    pixels = drawn(world, 0, 0, 3, 4)
    assert shows(pixels[:, SIDE + 2 : 2 * SIDE - 2], COLORS["water"]).all()
    assert not shows(pixels, COLORS["grass"]).any()


def test_terrains_that_meet_only_through_another_get_that_one_though_no_biome_names_it(tmp_path):
    world = world_of({"land": corner_set(tmp_path)}, ["grass", "water"])
    world.set_biome(2, 2, "water")
    expected = np.pad(np.pad([[0]], 1, constant_values=1), 1, constant_values=2)
    shown = centers(drawn(world, 0, 0, 5, 5))
    assert (shown == colors_of(["water", "sand", "grass"], expected)).all()
    assert Tiler(world.config, 0).missing_pairs() == [("grass", "water")]


@pytest.mark.parametrize("over", ["sand", None])
def test_a_blob_has_the_tile_for_each_of_its_47_shapes(tmp_path, over):
    sets = {"land": corner_set(tmp_path), "blob": blob_set(tmp_path, over=over)}
    sand = biome("sand", texture={"tileset": "blob" if over else "land", "terrain": "sand"})
    world = world_of(sets, [sand, biome("moss", texture={"tileset": "blob", "terrain": "moss"})])
    offsets = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)
    for index, wang_id in enumerate(painters.blob_ids()):
        for x, y in [(0, 0), *(at for at, held in zip(offsets, wang_id, strict=True) if held)]:
            world.set_biome(4 * index + x, y, "moss")
    pixels = drawn(world, 0, 0, 4 * 47, 1)[::-1]
    for index, wang_id in enumerate(painters.blob_ids()):
        expected = painters.paint_tile(
            np.add(wang_id, 1), "mixed", [COLORS["sand"], COLORS["moss"]], middle=2
        )
        assert (pixels[:, 4 * SIDE * index :][:, :SIDE] == expected).all(), wang_id


def test_a_terrain_drawn_on_nothing_lies_on_the_land_beside_it_and_never_on_water(tmp_path):
    path = hugging_set(tmp_path, [("grass", "water"), (None, "moss")])
    world = world_of({"hug": path}, ["water", "moss", "grass"])
    world.set_biome(0, 0, "moss")
    pixels = drawn(world, 0, 0, 1, 1)
    assert (
        shows(pixels[1:-1, 1:-1], COLORS["moss"]).all() and shows(pixels[0], COLORS["grass"]).all()
    )
    assert Tiler(world.config, 0).missing_pairs() == []


def test_ground_without_art_is_left_clear(tmp_path):
    world = world_of({"land": corner_set(tmp_path)}, [{"name": "bare"}, "grass"])
    chosen = scattered(world)
    assert (
        (drawn(world, *WHOLE)[..., 3] > 0) == (chosen == 1).repeat(SIDE, 0).repeat(SIDE, 1)
    ).all()


def test_variants_are_picked_by_weight_and_by_the_seed(tmp_path):
    texture = [{"tile": 0, "weight": 9}, {"tile": 2}]
    world = world_of({"props": props(tmp_path)}, [biome("floor", texture=texture)])
    one, other = (Tiler(world.config, seed) for seed in (1, 2))
    (first,), (second,) = (tiler.layers(world.area(0, 0, 100, 100)) for tiler in (one, other))
    ids = np.array([tile.id for tile in one.tiles])[first.tiles - 1]
    assert (ids == 2).mean() == pytest.approx(0.1, abs=0.01)
    assert (first.tiles != second.tiles).mean() == pytest.approx(0.18, abs=0.02)


def test_flips_that_the_set_allows_stand_in_for_tiles_that_it_lacks(tmp_path):
    few = "1111", "2111", "2211", "2121", "2221", "2222"
    ids = [tuple(n for corner in one for n in (0, int(corner))) for one in few]
    path = painters.save_tileset(
        tmp_path / "a.tsx", "corner", ["sand", "grass"], ids, allow=["rotate"]
    )
    world = world_of({"land": path}, ["sand", "grass"])
    expected = colors_of(["sand", "grass"], scattered(world)).repeat(SIDE, 0).repeat(SIDE, 1)
    assert (drawn(world, *WHOLE)[..., :3] == expected).all()
    tiler = Tiler(world.config, 0)
    used = [tiler.tiles[n - 1] for n in np.unique(tiler.layers(world.area(*WHOLE))[0].tiles)]
    assert all(tile.id is not None for tile in used) and any(tile.flips for tile in used)


def test_tiles_that_are_made_move_as_the_artists_do_and_know_their_water(tmp_path):
    world = world_of({"hug": hugging_set(tmp_path, STAR)}, ["grass", "water", "sand"])
    scattered(world)
    tiler = Tiler(world.config, 0)
    first, later = (drawn(world, *WHOLE, time, tiler) for time in (0, painters.FRAME_TIME))
    assert (shows(first, COLORS["water"]) == shows(later, WATER_LATER)).all()
    for index, tile in enumerate(tiler.tiles):
        for frame, color in enumerate([COLORS["water"], WATER_LATER][: len(tile.frames)]):
            pixels = np.asarray(frame_at(tile, frame * painters.FRAME_TIME).pixels())
            assert (
                tiler.water_mask(index, frame) == shows(pixels, color) & (pixels[..., 3] > 0)
            ).all()


def test_a_corners_image_lies_over_those_before_it(tmp_path):
    for name in "sand", "grass":
        ids = [[0, n >> 1 & 1, 0, n >> 3, 0, n >> 2 & 1, 0, n & 1] for n in range(16)]
        pictures = [painters.paint_tile(one, "corner", [COLORS[name]]) for one in ids]
        for picture in pictures[1:]:
            picture[6:10, 6:10] = (*COLORS[name], 255)
        painters.save_sheet(tmp_path / f"{name}.png", pictures, columns=4)
    for names in ("sand", "grass"), ("grass", "sand"):
        world = world_of(
            {}, [biome(n, texture={"corners": str(tmp_path / f"{n}.png")}) for n in names]
        )
        expected = colors_of(names, chosen := scattered(world))
        pixels = drawn(world, *WHOLE)
        assert (centers(pixels) == expected).all()
        assert shows(pixels[::SIDE, ::SIDE], COLORS[names[1]])[chosen == 1].all()


def roads(folder):
    sets = {"land": corner_set(folder), "paths": edge_set(folder), "props": props(folder)}
    floors = [
        {"name": "road", "texture": {"tileset": "paths", "terrain": "path"}},
        {"name": "bridge", "texture": {"tileset": "props", "east_west": 0, "north_south": 1}},
    ]
    return world_of(sets, ["sand", "water"], floors=floors)


def test_a_road_is_one_piece_where_it_steps_diagonally_and_has_no_holes_where_it_is_wide(tmp_path):
    world = roads(tmp_path)
    for x, y in [(1, 1), (2, 2), (3, 1), *product((4, 5), (1, 2, 3))]:
        world.set_floor(x, y, "road")
    road = shows(drawn(world, 0, 0, 7, 5), COLORS["path"])
    assert regions(road).max() == 1 and regions(~road).max() == 1
    assert road[SIDE + 4 : 4 * SIDE - 4, 4 * SIDE + 4 : 6 * SIDE - 4].all()


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(("length", "lanes"), [(1, 1), (1, 2), (2, 2), (9, 2)])
def test_a_bridge_faces_the_way_it_runs_and_has_rails_only_outside(tmp_path, turned, length, lanes):
    world, order = roads(tmp_path), -1 if turned else 1
    for along, across in product(range(length), range(-6, 7)):
        world.set_biome(*(along, across)[::order], "water")
    for along, across in product(range(-1, length), range(lanes)):
        world.set_floor(*(along, across)[::order], "bridge" if along >= 0 else "road")
    pixels = drawn(world, *(-1, 0)[::order], *(length + 1, lanes)[::order])
    pixels = pixels.swapaxes(0, 1) if turned else pixels
    assert shows(pixels[[0, -1], SIDE:], RAIL).all() and shows(pixels[1:-1, SIDE:], PLANKS).all()
    assert shows(pixels[SIDE // 2, SIDE // 2 : SIDE], COLORS["path"]).all()


@pytest.mark.parametrize("height", [1, 2])
def test_rock_shows_on_every_solid_tile_and_no_other_and_steps_on_the_ramp(tmp_path, height):
    world = terraced(tmp_path, height)
    area, pixels = world.area(-16, -16, 32, 32), drawn(world, -16, -16, 32, 32)

    def tiles_with(color):
        return shows(pixels, color).reshape(32, SIDE, 32, SIDE).any(axis=(1, 3))

    assert area.solid.any() and (tiles_with(COLORS["rock"]) == area.solid).all()
    assert tiles_with(STEPS).any() and (area.biomes[tiles_with(STEPS)] == 3).all()
    assert not tiles_with(COLORS["grass"])[:, 24:].any() and (pixels[..., 3] == 255).all()


def test_any_piece_of_the_world_has_the_same_tiles_as_the_whole(tmp_path):
    floors = [{"name": "road", "texture": {"terrain": "sand"}}]
    world = terraced(tmp_path, floors=floors)
    for x, y in np.random.default_rng(0).integers(-12, 12, (80, 2)).tolist():
        world.set_floor(x, y, "road")
    tiler = Tiler(world.config, 0)
    whole, margin = tiler.layers(world.area(-40, -40, 80, 80)), tiler.margin
    for x, y in product(range(-14, 14, 2), repeat=2):
        piece = tiler.layers(world.area(x - margin, y - margin, 2 * margin + 2, 2 * margin + 2))
        for part, layer in zip(piece, whole, strict=True):
            own = part.tiles[margin:-margin, margin:-margin]
            assert (
                part.name == layer.name and (own == layer.tiles[y + 40 :, x + 40 :][:2, :2]).all()
            )


def test_it_is_as_good_at_the_end_of_the_world(tmp_path):
    names, far = ["grass", "water", "sand"], (2**40 - 64, 64 - 2**40)
    world = world_of({"hug": hugging_set(tmp_path, STAR)}, names)
    expected = colors_of(names, scattered(world, at=far))
    assert (centers(drawn(world, *far, 14, 12)) == expected).all()


def test_art_that_has_gone_is_left_out_with_a_warning(tmp_path, caplog):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "a.png")
    world = World({"biomes": [{"name": "red", "texture": str(tmp_path / "a.png")}]})
    assert Tiler(world.config, 0).biome_colors == [(255, 0, 0)]
    (tmp_path / "a.png").unlink()
    assert Tiler(world.config, 0).layers(world.area(0, 0, 2, 2)) == []
    assert "a.png" in caplog.text


def test_a_blob_keeps_its_border_on_the_ground_of_another_set_whichever_is_listed_first(tmp_path):
    sets = {"hug": hugging_set(tmp_path, STAR), "blob": blob_set(tmp_path, over=None)}
    sets["land"] = corner_set(tmp_path, [("rock", None)])
    moss, rock = (
        biome(n, texture={"tileset": s, "terrain": n})
        for n, s in (("moss", "blob"), ("rock", "land"))
    )
    for biomes in (moss, rock, "grass"), ("grass", rock, moss):
        world = world_of(sets, biomes)
        for x, y in product(range(-3, 4), repeat=2):
            world.set_biome(x, y, "grass" if x or y else "moss")
        assert shows(drawn(world, 0, 0, 1, 1), COLORS["moss"]).sum() == (SIDE // 2) ** 2


@pytest.mark.parametrize("seed", range(9))
def test_any_set_however_odd_gives_every_tile_a_picture(tmp_path, seed):
    random, kind = np.random.default_rng(seed), ("corner", "edge", "mixed")[seed % 3]
    names, ids = ["water", "sand", "rock"], []
    for _ in range(random.integers(1, 30)):
        ids.append(tuple(random.choice(random.choice(4, random.integers(1, 4)), 8).tolist()))
    ids += [(n,) * 8 for n in (1, 2, 3)]
    side = int(random.choice([4, 8]))
    path = painters.save_tileset(tmp_path / "a.tsx", kind, names, ids, side)
    cliffs = {"at": [0.5], "biome": "crag", "ramp": "sand", "texture": {"terrain": "rock"}}
    world = world_of(
        {"odd": path},
        [*names, {"name": "crag", "solid": True}],
        fields={"elevation": "1 - (x * x + y * y) / 90"},
        floors=[{"name": "road", "texture": {"terrain": "sand"}}],
        cliffs=cliffs,
    )
    scattered(world)
    world.set_floor(1, 1, "road")
    tiler = Tiler(world.config, 0)
    assert np.any([layer.tiles for layer in tiler.layers(world.area(*WHOLE))], axis=0).all()
    assert all(tiler.water_mask(index).shape == (side, side) for index in range(len(tiler.tiles)))


def test_a_cliff_terrain_with_no_face_fills_the_solid_tiles(tmp_path):
    world = world_of(
        {"land": corner_set(tmp_path)},
        ["grass", {"name": "crag", "solid": True}, {"name": "ramp"}],
        fields={"elevation": "1 - (x * x + y * y) / 90"},
        cliffs={"at": [0.5], "biome": "crag", "ramp": "ramp", "texture": {"terrain": "rock"}},
    )
    solid = world.area(-9, -9, 18, 18).solid
    assert (centers(drawn(world, -9, -9, 18, 18)) == colors_of(["grass", "rock"], solid * 1)).all()


def test_a_list_of_images_is_picked_from_as_it_was_released(tmp_path):
    colors = ["red", "lime", "blue"]
    for color in colors:
        Image.new("RGB", (SIDE, SIDE), color).save(tmp_path / f"{color}.png")
    world = world_of({}, [biome("a", texture=[str(tmp_path / f"{c}.png") for c in colors])])
    rows = ["".join(map(str, row)) for row in centers(drawn(world, -5, 254, 10, 3)).argmax(axis=2)]
    assert rows == ["1220020122", "1010220010", "1001022211"]


def test_a_river_meets_other_water_with_no_bank_and_no_lone_blot(tmp_path):
    sets = {"hug": hugging_set(tmp_path, STAR), "props": props(tmp_path)}
    sea = biome("sea", water=True, texture={"tileset": "props", "tile": 2})
    world = world_of(sets, [sea, "water", "grass"])
    for x, y in [(5, 1), *product((1, 2), (1, 2))]:
        world.set_biome(x, y, "water")
    pixels = drawn(world, 0, 0, 7, 4)
    assert shows(pixels[2 * SIDE, 2 * SIDE], COLORS["water"]) and not shows(pixels, BANK).any()
    assert shows(pixels[:, 3 * SIDE :], STEPS).all()


@pytest.mark.parametrize(("laid", "shown"), [("fall", "water"), ("crag", "wood")])
def test_a_filled_pocket_is_drawn_as_the_river_or_the_wood_that_it_is_in(tmp_path, laid, shown):
    names = ["grass", "water", biome("wood", "moss", solid=True), {"name": "crag", "solid": True}]
    names.append({"name": "fall", "solid": True, "water": True})
    world = world_of(
        {"hug": hugging_set(tmp_path, [("grass", "water"), ("grass", "rock"), (None, "moss")])},
        [*names, {"name": "ramp"}],
        fields={"elevation": "x / 1000"},
        rivers={"biome": "water"},
        cliffs={"at": [0.9], "biome": "crag", "ramp": "ramp", "waterfall": "fall"}
        | {"texture": {"terrain": "rock"}},
    )
    pictures = []
    for name in shown, laid:
        for x, y in product(range(1, 4), repeat=2):
            world.set_biome(x, y, shown if (x, shown) == (1, "wood") else name)
        pictures.append(drawn(world, 0, 0, 5, 5))
    assert shows(pictures[0], COLORS["moss"] if shown == "wood" else BANK).any()
    assert np.array_equal(*pictures)


def test_a_path_shows_on_all_of_a_ramp_but_its_steps(tmp_path):
    world = terraced(tmp_path, 1, floors=[{"name": "road", "texture": {"terrain": "sand"}}])
    for x, y in product(range(-16, 16), repeat=2):
        world.set_floor(x, y, "road")
    shown = centers(drawn(world, -16, -16, 32, 32))[world.area(-16, -16, 32, 32).biomes == 3]
    assert set(map(tuple, shown.tolist())) == {STEPS, COLORS["sand"]}


def test_water_that_was_drawn_on_nothing_keeps_its_own_edge_on_other_water(tmp_path):
    sets = {"blob": blob_set(tmp_path, "water", None), "props": props(tmp_path)}
    world = world_of(
        sets, [biome("sea", water=True, texture={"tileset": "props", "tile": 2}), "water"]
    )
    world.set_biome(0, 0, "water")
    assert shows(drawn(world, 0, 0, 1, 1), COLORS["water"]).sum() == (SIDE // 2) ** 2


def test_a_path_that_ends_at_a_ramp_runs_on_to_its_steps(tmp_path):
    world = terraced(tmp_path, 1, floors=[{"name": "road", "texture": {"terrain": "water"}}])
    area = world.area(-16, -16, 32, 32)
    for y, x in np.argwhere((area.biomes != 3) & ~area.solid).tolist():
        world.set_floor(x - 16, y - 16, "road")
    pixels = drawn(world, -16, -16, 32, 32)
    on_ramp = centers(pixels)[area.biomes == 3].tolist()
    assert set(map(tuple, on_ramp)) == {STEPS, COLORS["water"]}


@pytest.mark.parametrize("texture", [{}, {"texture": {"tileset": "props", "tile": 2}}])
def test_a_path_runs_up_to_another_floor_on_land_and_does_not_show_on_it(tmp_path, texture):
    sets = {"paths": edge_set(tmp_path), "props": props(tmp_path)}
    floors = [{"name": "road", "texture": {"terrain": "path"}}, {"name": "square", **texture}]
    world = world_of(sets, [{"name": "grass"}], floors=floors)
    for x, name in enumerate(["road", "road", "square", "square"]):
        world.set_floor(x, 0, name)
    road = shows(drawn(world, 0, 0, 4, 1), COLORS["path"])
    assert road[SIDE // 2, SIDE // 2 : 2 * SIDE].all() and not road[:, 2 * SIDE :].any()

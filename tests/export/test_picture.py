import io
import threading
import tracemalloc
import zlib

import numpy as np
import pytest
from PIL import Image

from procgen import World, map_image
from procgen.export import picture, png, workers
from procgen.export.picture import Picture
from procgen.units import Rect
from procgen.world.shoreline import is_wet
from tests.export.worlds import COUNTRY, GRASS, SEA, WALL, formula_world


@pytest.fixture(scope="module")
def world():
    return World(COUNTRY)


def pixels(*args, **options):
    return np.asarray(map_image(*args, **options)).astype(int)


def colors_of(world, area):
    return np.array([biome.color for biome in world.biomes])[area.biomes[::-1]]


@pytest.mark.parametrize("step", [1, 3, 50])
def test_a_flat_map_is_the_biomes_colors_with_north_at_the_top(world, step):
    seen = pixels(world, -40, -15, 70, 50, step, shaded=False, objects=False)
    assert (seen == colors_of(world, world.area(-40, -15, 70, 50, step))).all()


def test_an_enlarged_map_shows_each_tiles_own_biome_at_its_center(world):
    seen = pixels(world, -60, -60, 120, 120, pixels_per_tile=3, shaded=False, objects=False)
    assert (seen[1::3, 1::3] == colors_of(world, world.area(-60, -60, 120, 120))).all()


def test_an_enlarged_map_has_the_games_shoreline():
    world = World(formula_world("x * x + y * y", shore=17))
    seen = pixels(world, -6, -6, 12, 12, pixels_per_tile=4, shaded=False)
    along = np.arange(48) / 4 - 6 + 1 / 8
    wet = [[is_wet(world, x, y) for x in along] for y in along[::-1]]
    assert ((seen == SEA).all(axis=2) == wet).all()


def test_the_tiles_style_stays_square():
    world = World(formula_world("x + y", shore=0, look={"style": "tiles"}))
    small, large = (pixels(world, -4, -4, 8, 8, pixels_per_tile=n, shaded=False) for n in (1, 5))
    assert (large == small.repeat(5, axis=0).repeat(5, axis=1)).all()


@pytest.mark.parametrize(
    ("step", "options"),
    [
        (1, {}),
        (4, {}),
        (3, {"pixels_per_tile": 2}),
        (1, {"pixels_per_tile": 3}),
        (1, {"pixels_per_tile": 8}),
        (2, {"pixels_per_tile": 2, "field": "moisture"}),
    ],
)
def test_pieces_join_without_a_seam(world, monkeypatch, step, options):
    whole = pixels(world, -31, -27, 60, 50, step, legend=True, **options)
    monkeypatch.setattr(picture, "PIECE_SIDE", 17 * options.get("pixels_per_tile", 1))
    assert (pixels(world, -31, -27, 60, 50, step, legend=True, **options) == whole).all()


def test_hills_are_lit_from_the_northwest():
    cone = pixels(World(formula_world("100 - sqrt(x * x + y * y)")), -20, -20, 41, 41).sum(axis=2)
    northwest, northeast, southeast = cone[10, 10], cone[10, 30], cone[30, 30]
    assert northwest > northeast == sum(GRASS) > southeast


@pytest.mark.parametrize(("scale", "height", "step"), [(40, 1000, 1), (4000, 1, 1), (4000, 1, 100)])
def test_shading_is_as_strong_for_any_scale_of_elevation_and_any_step(scale, height, step):
    def contrast(scale, height, step):
        config = formula_world(f"hills * {height}")
        config["fields"]["hills"] = {"scale": scale}
        world = World(config)
        corners = [n * 7919 for n in range(20)]
        return np.std([pixels(world, n, -n, 8, 8, step)[..., 1] for n in corners])

    assert 0.5 < contrast(scale, height, step) / contrast(40, 1, 1) < 2


def test_level_ground_keeps_its_own_color():
    assert (pixels(World(formula_world("0.5")), 0, 0, 8, 8) == GRASS).all()


def test_water_darkens_with_depth():
    config = formula_world({"scale": 80}, shore="50%")
    area, seen = World(config).area(0, 0, 300, 300), pixels(World(config), 0, 0, 300, 300)[::-1]
    heights = area.fields["elevation"][area.water]
    assert np.corrcoef(heights, seen[area.water].sum(axis=1))[0, 1] > 0.8


def test_a_dot_marks_each_object_and_nothing_else(world):
    marked = (pixels(world, 5, -9, 80, 60) != pixels(world, 5, -9, 80, 60, objects=False)).any(2)
    objects = world.area(5, -9, 80, 60).objects
    assert len(objects) > 20
    assert {(5 + x, 50 - row) for row, x in np.argwhere(marked)} == {(o.x, o.y) for o in objects}


def test_an_objects_own_image_covers_its_tile(tmp_path):
    Image.new("RGB", (16, 16), (255, 0, 255)).save(tmp_path / "crate.png")
    crate = {"name": "crate", "natural": False, "sprite": str(tmp_path / "crate.png")}
    world = World(formula_world("0.5", objects=[crate]))
    world.place_object("crate", 1, 3)
    rows, columns = (
        (pixels(world, 0, 0, 5, 5, pixels_per_tile=16) == (255, 0, 255)).all(2).nonzero()
    )
    assert abs(rows.mean() - 23.5) <= 1
    assert abs(columns.mean() - 23.5) <= 1


def test_an_overview_draws_rivers_unbroken(world):
    plain = World({**COUNTRY, "rivers": None})
    drawn = pixels(world, -300, -300, 100, 100, 6) != pixels(plain, -300, -300, 100, 100, 6)
    wet = plain.area(-300, -300, 100, 100, 6).water
    points = [point for river in world.rivers(-280, -280, 560, 560) for point in river.course]
    samples = {tuple(int((c - 0.5 + 303) // 6) for c in point) for point in points}
    on_land = [(x, y) for x, y in samples if 0 <= min(x, y) <= max(x, y) < 100 and not wet[y, x]]
    assert len(on_land) > 100
    assert all(drawn[99 - y, x].any() for x, y in on_land)


def test_edits_show():
    world = World(COUNTRY)
    world.set_biome(2, 1, "wall")
    assert tuple(pixels(world, 0, 0, 4, 4, shaded=False, objects=False)[2, 2]) == WALL


def test_a_field_is_lighter_where_it_is_higher(world):
    light = np.asarray(map_image(world, 0, 0, 90, 60, field="moisture").convert("L"))[::-1]
    values = world.area(0, 0, 90, 60).fields["moisture"]
    assert np.corrcoef(values.ravel(), light.ravel())[0, 1] > 0.99


def test_the_legend_lies_under_the_map_and_shows_every_biome(world):
    plain, keyed = pixels(world, 0, 0, 400, 20), pixels(world, 0, 0, 400, 20, legend=True)
    assert (keyed[:20] == plain).all()
    assert all((keyed[20:] == biome.color).all(axis=2).any() for biome in world.biomes)


@pytest.mark.parametrize("step", [1, 4])
def test_the_corners_of_the_world_can_be_mapped(world, step):
    for corner in (-(2**40), 2**40 - 7 * step):
        assert map_image(world, corner, corner, 8, 8, step).size == (8, 8)


@pytest.mark.parametrize(
    ("args", "options", "error", "words"),
    [
        ((0, 0, 0, 5), {}, ValueError, "at least 1, got 0x5"),
        ((0, 0, 5, 5, 0), {}, ValueError, "step 0"),
        ((0.5, 0, 5, 5), {}, TypeError, "x must be a whole number"),
        ((0, 0, 16385, 1), {}, ValueError, "at most 16384x16384"),
        ((0, 0, 300, 1), {"pixels_per_tile": 64}, ValueError, "at most 256x256"),
        ((0, 0, 1, 1), {"pixels_per_tile": 65}, ValueError, "got 65"),
        ((2**40, 0, 2, 2), {}, ValueError, "world ends"),
        ((0, 0, 5, 5), {"field": "moistrue"}, ValueError, "Did you mean 'moisture'"),
    ],
)
def test_a_bad_argument_is_named(world, args, options, error, words):
    with pytest.raises(error, match=words):
        map_image(world, *args, **options)


def test_the_saved_png_is_the_image(world, tmp_path):
    made, done = Picture(world, Rect(-9, -9, 510, 30), legend=True), []
    made.save(tmp_path / "map.png", done.append)
    with Image.open(tmp_path / "map.png") as saved:
        assert saved.tobytes() == made.image().tobytes()
    assert done == [496 * 30, 14 * 30]


@pytest.mark.parametrize("width", [1, 37])
def test_bands_compressed_apart_make_one_valid_png(monkeypatch, width):
    monkeypatch.setattr(png, "BAND_BYTES", 200)
    noise, file = np.random.default_rng(0).integers(0, 256, (50, width, 3), np.uint8), io.BytesIO()
    png.write_png(file, width, 50, [noise[:7], noise[7:]])
    assert (np.asarray(Image.open(file)) == noise).all()
    stream, rest = b"", file.getvalue()[8:]
    while rest:
        length = int.from_bytes(rest[:4])
        stream += rest[8 : 8 + length] if rest[4:8] == b"IDAT" else b""
        rest = rest[12 + length :]
    assert len(zlib.decompress(stream)) == 50 * (3 * width + 1)  # which checks the checksum


def test_memory_does_not_grow_with_the_pixels_to_a_tile(world, monkeypatch):
    monkeypatch.setattr(workers.os, "cpu_count", lambda: 1)

    def peak(scale):
        made = Picture(world, Rect(0, 0, 512 // scale, 512 // scale), pixels_per_tile=scale)
        made.image()
        tracemalloc.start()
        try:
            made.image()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(64) < 2 * peak(1)


def test_work_runs_on_every_core_and_never_far_ahead(monkeypatch):
    monkeypatch.setattr(workers.os, "cpu_count", lambda: 4)
    together, taken = threading.Barrier(4, timeout=30), []

    def jobs():
        for job in range(40):
            taken.append(job)
            yield job

    def work(job):
        together.wait()
        return job

    for done, result in enumerate(workers.in_parallel(work, jobs())):
        assert result == done
        assert len(taken) - done <= 9

"""Art that fits a footprint or joins its neighbors, and the picking of it."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from procgen import World
from procgen.art import ObjectPictures, object_image
from procgen.art.designs import DESIGNS
from procgen.art.palette import GOLD
from procgen.art.picture import STEPS, body_box
from procgen.art.sprites import built_in_reach, paint_object
from procgen.config.model import ObjectRule

BUILDINGS = [name for name, design in DESIGNS.items() if design.fits == (3, 2)]
HOUSES = "cottage", "house", "stone_house", "log_cabin", "adobe_house"


def rule(name, **keys):
    return ObjectRule(name=name, sprite=name, **keys)


def pixel(art, x, y):
    """The pixel that is (x, y) tiles from the lower-left corner of the object's own tile."""
    scale = art.pixels_per_tile
    column, row = art.foot[0] + (x - 0.5) * scale, art.foot[1] - (y - 0.5) * scale
    return art.image.crop((int(column), int(row), int(column) + 1, int(row) + 1)).getpixel((0, 0))


def picked(rules, *placed):
    rules = [{"natural": False, **each} for each in rules]
    world = World({"biomes": [{"name": "ground"}], "objects": rules})
    for record in placed:
        world.place_object(*record)
    pictures, objects = ObjectPictures(world.config), world.area(-30, -30, 90, 90).objects
    return dict(zip(objects, map(pictures.piece, pictures.pick(objects)), strict=True))


@pytest.mark.parametrize("name", BUILDINGS)
def test_a_building_covers_its_footprint_and_keeps_within_its_reach(name):
    for variant, (width, depth) in enumerate(
        [(1, 1), (6, 5) if len(name) % 2 else (7, 3)], len(name)
    ):
        fitted = rule(name, footprint=(width, depth))
        art = object_image(fitted, variant)
        rows = range(2 if name == "windmill" else depth)  # which narrows toward its cap
        assert all(
            pixel(art, x + 0.5, y + 0.5)[3] == 255 for x in range(width) for y in rows if y < depth
        )
        assert abs((body_box(art.image)[3] - art.foot[1]) / art.pixels_per_tile - 0.5) < 0.25
        x, y, (right, bottom) = *art.foot, art.image.size
        assert max(x, y, right - x, bottom - y) / art.pixels_per_tile <= built_in_reach(fitted)


@pytest.mark.parametrize("name", HOUSES)
def test_a_door_is_in_the_middle_tile_or_the_one_east_of_the_middle(name):
    for variant, (footprint, door) in enumerate([((3, 3), 1), ((4, 3), 2)]):
        art = object_image(rule(name, footprint=footprint), variant)
        knobs = [x for x in range(footprint[0]) if pixel(art, x + 0.68, 0.59)[:3] == GOLD(1)]
        assert knobs == [door]


def test_a_large_house_is_painted_in_many_steps():
    assert len(list(paint_object(rule("house", footprint=(6, 4), color=(1, 2, 3)), 0, 0))) > 25


def test_houses_that_stand_near_each_other_are_never_alike():
    rng = np.random.default_rng(0)
    lots = [
        (x * 5 + rng.integers(2), y * 4 + rng.integers(2))
        for x in range(-5, 5)
        for y in range(-5, 5)
    ]
    pieces = picked(
        [{"name": "house", "footprint": [4, 3]}], *(("house", int(x), int(y)) for x, y in lots)
    )
    near = [
        (a, b) for a, b in combinations(pieces, 2) if abs(a.x - b.x) <= 12 and abs(a.y - b.y) <= 9
    ]
    assert len(near) > 500 and all(pieces[a].variant != pieces[b].variant for a, b in near)


@pytest.mark.parametrize("name", ["fence", "stone_wall", "hedge", "wall"])
def test_a_piece_reaches_the_edge_of_its_tile_on_just_the_sides_that_it_joins(name):
    top = {"fence": 0.38, "stone_wall": 0.36, "hedge": 0.44, "wall": 1.1}[name]
    for joins in range(16):
        art = object_image(rule(name), 0, joins)
        for side, (x, y) in STEPS.items():
            height = top if y >= 0 else 0.06
            reaches = pixel(art, 0.5 + 0.47 * x + 0.04 * (y < 0), 0.5 + 0.47 * y + height)[3] > 0
            assert reaches == bool(joins & side)


def test_each_object_joins_just_the_neighbors_that_its_rule_names():
    rules = [
        {"name": "fence", "connects": True},
        {"name": "hedge", "connects": True},
        {"name": "gate", "connects": "fence"},
        {"name": "rock"},
    ]
    friends = {"fence": ("fence", "gate"), "gate": ("fence", "gate"), "hedge": ("hedge",)}
    names = np.random.default_rng(1).choice([each["name"] for each in rules], (12, 12)).tolist()
    grid = {(x - 6, y - 6): names[x][y] for x in range(12) for y in range(12) if (x + y) % 7}
    pieces = picked(rules, *((name, *tile) for tile, name in grid.items()))
    for (name, x, y), piece in pieces.items():
        if name in friends:
            sides = (
                side for side, (u, v) in STEPS.items() if grid.get((x + u, y + v)) in friends[name]
            )
            assert piece.joins == sum(sides)
    assert len(pieces) == len(grid)


def test_a_sheet_that_does_not_divide_evenly_is_refused(tmp_path):
    Image.new("RGB", (30, 32)).save(tmp_path / "fence.png")
    with pytest.raises(ValueError, match="30×32"):
        object_image(ObjectRule(name="fence", sprite=str(tmp_path / "fence.png"), pieces=16))

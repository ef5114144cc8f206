import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from procgen import kernels
from procgen.terrain.stages.objects import Scatter
from procgen.units import Rect
from tests.terrain.worlds import FAR, LAND, all_land, hills

RECT = Rect(-90, -90, 180, 180)
OAK = {"name": "oak", "spacing": 3, "solid": True}
FLOWER = {"name": "flower", "spacing": 2}
FERN = {"name": "fern", "spacing": 2}


def scatter(key, spacing, rect):
    rows, columns = np.divmod(Scatter(key, spacing).spots(rect)[0], rect.width)
    return columns + rect.x, rows + rect.y


def tiles_of(world, name, rect=RECT):
    return {(x, y) for found, x, y in world.area(*rect).objects if found == name}


@given(st.floats(1, 40), st.integers(-FAR, FAR), st.integers(-FAR, FAR), st.integers(0, 2**64 - 1))
def test_spacing_holds_between_spots_found_in_separate_pieces(spacing, x, y, key):
    side = math.ceil(spacing * 5)
    pieces = [Rect(x + side * i, y + side * j, side, side) for i in range(3) for j in range(3)]
    spots = np.hstack([scatter(key, spacing, piece) for piece in pieces]).T
    whole = np.transpose(scatter(key, spacing, Rect(x, y, 3 * side, 3 * side)))
    assert sorted(spots.tolist()) == sorted(whole.tolist())
    gaps = np.linalg.norm(spots[:, None] - spots[None], axis=2)
    assert gaps[np.triu_indices(len(spots), 1)].min() >= spacing
    assert len(spots) > 0.3 * (3 * side / math.ceil(spacing)) ** 2


@given(st.floats(1, 256), st.integers(-FAR, FAR), st.integers(1, 90), st.integers(0, 2**64 - 1))
def test_both_back_ends_scatter_alike(spacing, x, width, key):
    rect = Rect(x, -x // 3, width * math.ceil(spacing / 4), 300)
    results = []
    for name in "numpy", "numba":
        with kernels.use_backend(name):
            results.append([part.tobytes() for part in Scatter(key, spacing).spots(rect)])
    assert results[0] == results[1]


def test_density_keeps_that_fraction_of_the_same_spots():
    full = tiles_of(all_land(objects=[OAK]), "oak")
    thinned = tiles_of(all_land(objects=[OAK | {"density": 0.3}]), "oak")
    assert thinned < full
    assert len(thinned) / len(full) == pytest.approx(0.3, abs=0.03)


def test_density_by_field_and_conditions():
    fields = {"east": "clamp(x / 45, 0, 1)", "north": "y"}
    rule = OAK | {"density": "east", "when": {"north": {"above": 0}}}
    full = tiles_of(all_land(objects=[OAK]), "oak")
    found = tiles_of(all_land(fields=fields, objects=[rule]), "oak")
    assert all(x > 0 and y >= 0 for x, y in found)
    assert found > {(x, y) for x, y in full if x >= 45 and y >= 0}


def test_density_by_biome_and_the_default_of_open_land():
    rect = Rect(-300, -300, 600, 600)
    world = hills(objects=[OAK, FLOWER | {"density": {"sea": 0.5}}], rivers={"biome": "river"})
    area = world.area(*rect)
    under = area.biomes[area.objects.y - rect.y, area.objects.x - rect.x]
    assert set(under[area.objects.kinds == 0]) == {LAND}
    assert set(under[area.objects.kinds == 1]) == {0}


def test_a_new_rule_moves_nothing_but_what_stood_on_its_tiles():
    alone = {rule["name"]: tiles_of(all_land(objects=[rule]), rule["name"]) for rule in (OAK, FERN)}
    both = all_land(objects=[FERN, OAK])
    assert alone["oak"] & alone["fern"]
    assert tiles_of(both, "oak") == alone["oak"]  # the solid one wins
    assert tiles_of(both, "fern") == alone["fern"] - alone["oak"]


def test_the_order_of_rules_changes_nothing():
    one, other = all_land(objects=[OAK, FLOWER, FERN]), all_land(objects=[FERN, FLOWER, OAK])
    assert list(one.area(*RECT).objects) == list(other.area(*RECT).objects)


def test_a_salt_keeps_the_world_through_a_rename():
    renamed = all_land(objects=[FERN, FLOWER | {"name": "daisy", "salt": "flower"}])
    assert tiles_of(renamed, "daisy") == tiles_of(all_land(objects=[FERN, FLOWER]), "flower")


def test_objects_index_as_they_iterate():
    objects = all_land(objects=[OAK, FLOWER]).area(0, 0, 9, 9).objects
    assert [objects[index] for index in range(-len(objects), 0)] == list(objects) != []


def test_solid_objects_make_their_tiles_solid():
    area = all_land(objects=[OAK, FLOWER]).area(*RECT)
    rows, columns = np.nonzero(area.solid)
    solid = set(zip(columns + RECT.x, rows + RECT.y, strict=True))
    assert solid == {(x, y) for name, x, y in area.objects if name == "oak"}


@pytest.mark.parametrize("spacing", [3, 70])
def test_searching_for_one_kind_finds_what_generation_makes(spacing):
    grove = {"name": "grove", "spacing": 60, "layout": "T.T", "legend": {"T": {"object": "oak"}}}
    world = hills(objects=[OAK | {"spacing": spacing}, FLOWER], structures=[grove])
    oaks = tiles_of(world, "oak", Rect(-300, -300, 600, 600))
    found = []
    for _ in range(21):
        found.append(world.locate("oak", exclude=found))
    assert found == sorted(oaks, key=lambda oak: (math.hypot(*oak), oak[::-1]))[:21]

import time

import numpy as np
import pytest
from PIL import Image, ImageOps

from procgen import World, load_config, map_image
from procgen.config.keys import Share
from procgen.editor.document import Document, with_changes
from procgen.editor.painted_map import RIM, SIDE, PaintedMap
from procgen.editor.preview import Preview
from procgen.editor.session import Session
from procgen.editor.viewport import Viewport
from tests.tilesets.painters import COLORS, corner_set

CONFIG = load_config(
    {
        "biomes": [
            {"name": "sea", "below": "35%", "water": True},
            {"name": "land"},
            {"name": "river", "natural": False, "water": True},
        ],
        "rivers": {"biome": "river", "spacing": 8, "catchment": 4},
        "objects": [{"name": "rock", "spacing": 6}],
    }
)


@pytest.fixture(scope="module")
def preview():
    return Preview(CONFIG, 3)


def finish(atlas):
    while atlas.is_busy:
        atlas.refine(1)


def covers(atlas, view):
    """Whether every pixel of a view is under some piece."""
    x, y = view.tile_under(*np.meshgrid(np.arange(view.width) + 0.5, np.arange(view.height) + 0.5))
    covered = np.zeros(x.shape, bool)
    for piece, _ in atlas.layers(view):
        left, bottom, width, height = piece.ground
        covered |= (x >= left) & (x < left + width) & (y >= bottom) & (y < bottom + height)
    return covered.all()


@pytest.mark.parametrize(("level", "field"), [(-3, None), (0, None), (1, None), (5, "elevation")])
def test_the_finished_map_is_the_exported_one(preview, level, field):
    atlas, view = PaintedMap(), Viewport(100, 100, level=level, shown_level=level)
    atlas.show(preview, field, view)
    finish(atlas)
    layers = list(atlas.layers(view))
    assert len(layers) == 4
    for piece, pixels in layers:
        options = {"field": field, "pixels_per_tile": piece.zoom}
        exported = np.array(map_image(World(CONFIG, 3), *piece.samples(0), piece.step, **options))
        assert exported.shape == (SIDE, SIDE, 3)
        assert np.abs(pixels[RIM:-RIM, RIM:-RIM] - exported.astype(int)).mean() < (
            8 if field else 0.1
        )


def test_the_view_is_covered_at_once_wherever_it_goes(preview):
    atlas, view, rng = PaintedMap(), Viewport(300, 200), np.random.default_rng(1)
    for _ in range(25):
        view.pan(*rng.normal(0, 150, 2))
        view.zoom(int(rng.integers(-3, 4)))
        view.update(0.03)
        atlas.show(preview, None, view)
        assert covers(atlas, view)


def test_a_moved_threshold_is_painted_without_computing_any_field(preview, monkeypatch):
    atlas, view = PaintedMap(), Viewport(300, 200, level=4, shown_level=4)
    atlas.show(preview, None, view)
    finish(atlas)
    monkeypatch.setattr(preview.field_cache.terrain.fields, "grid", None)
    flooded = with_changes(CONFIG, {("biomes", "sea", "below"): Share(100)})
    atlas.show(Preview(flooded, 3, preview), None, view)
    assert covers(atlas, view)
    finish(atlas)
    for _, pixels in atlas.layers(view):
        assert (pixels[..., 2] > pixels[..., 0]).all()


def test_zooming_keeps_the_ground_under_the_pointer():
    view = Viewport(800, 600, x=1e9)
    ground = view.tile_under(100, 50)
    view.zoom(3, (100, 50))
    for _ in range(60):
        view.update(1 / 60)
    assert view.tiles_per_pixel == 1 / 8
    assert view.tile_under(100, 50) == pytest.approx(ground, abs=1e-4)


def test_home_shows_a_finite_world():
    island = {
        "fields": {"elevation": "300 - sqrt((x - 500) * (x - 500) + y * y)"},
        "biomes": [{"name": "sea", "below": 0}, {"name": "land"}],
    }
    view = Viewport(400, 400)
    view.go_home(Preview(load_config(island), 0))
    assert view.level == 1
    assert (view.x, view.y) == pytest.approx((500, 0), abs=20)


def test_the_map_shows_the_users_tiles_and_follows_their_image(tmp_path):
    image = corner_set(tmp_path, [("sand", "grass")]).with_suffix(".png")
    (path := tmp_path / "world.yaml").write_text(
        "tilesets: {land: land.tsx}\nfields: {elevation: {scale: 8}}\nbiomes:\n"
        "  - {name: sand, below: 50%, color: red, texture: {terrain: sand}}\n"
        "  - {name: grass, color: red, texture: {terrain: grass}}\n"
    )
    session, atlas = Session(Document(path)), PaintedMap()

    def colors():
        atlas.show(session.preview, None, view := Viewport(64, 64, level=-4, shown_level=-4))
        finish(atlas)
        return {tuple(p) for _, part in atlas.layers(view) for p in part.reshape(-1, 3).tolist()}

    assert colors() == {COLORS["sand"], COLORS["grass"]}
    before, deadline = session.preview, time.monotonic() + 20
    ImageOps.invert(Image.open(image).convert("RGB")).save(image)
    while session.preview is before and time.monotonic() < deadline:
        session.update(0.01)
    assert colors() == {tuple(255 - part for part in COLORS[name]) for name in ("sand", "grass")}

"""`View` against arcade's own cameras."""

import arcade
import numpy as np
import pytest

from procgen.arcade.view import View


def seen_by(camera, window, origin=(0, 0)):
    with camera.activate():
        return View.current(window.ctx, 32, origin)


@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (0.1, 30), (4, -100)])
def test_a_view_puts_a_tile_where_the_camera_does(window, zoom, angle):
    camera = arcade.Camera2D(position=(-1000.5, 77), zoom=zoom)
    camera.angle = angle
    view = seen_by(camera, window)
    clip = np.subtract((-30, 3), view.anchor) @ np.reshape(view.axes, (2, 2)) + view.offset
    assert (clip + 1) / 2 * view.size == pytest.approx(tuple(camera.project((-30 * 32, 3 * 32))))
    assert view.pixels_per_tile == pytest.approx(32 * zoom)
    for corner in (0, 0), (640, 0), (0, 360), (640, 360):
        x, y, _ = camera.unproject(corner)
        assert view.tiles.contains(x / 32, y / 32)


def test_the_origin_moves_a_view_by_whole_tiles_and_nothing_else(window):
    camera = arcade.Camera2D(position=(5, 9))
    home, far = seen_by(camera, window), seen_by(camera, window, (2**40 - 99, -(2**39)))
    assert (far.anchor, far.offset) == ((2**40 - 99, -(2**39)), home.offset)


def test_a_dense_screen_has_more_pixels_to_a_tile(window, monkeypatch):
    camera = arcade.Camera2D()
    with monkeypatch.context() as patch:
        patch.setattr(window, "get_pixel_ratio", lambda: 2.0)
        view = seen_by(camera, window)
    assert (view.size, view.pixels_per_tile) == ((1280, 720), pytest.approx(64))

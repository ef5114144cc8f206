from types import SimpleNamespace

import numpy as np
import pytest

from procgen.arcade.scenery.batch import Detail
from procgen.units import Rect


def view_at(zoom, width, height):
    tiles = Rect(0, 0, int(width / zoom) + 1, int(height / zoom) + 1)
    return SimpleNamespace(tiles=tiles, pixels_per_tile=zoom)


@pytest.mark.parametrize("screen", [(1280, 720), (3840, 2160), (7680, 4320)])
def test_objects_fade_without_a_jump_and_before_a_view_needs_very_many_chunks(screen):
    views = [view_at(zoom, *screen) for zoom in np.geomspace(32, 1, 500)]
    for size in (0.05, 0.5, 2.3):
        opacities = np.array([Detail.of(view).opacity_of(size) for view in views])
        assert opacities[0] == 1 and opacities[-1] == 0
        assert np.diff(opacities).min() > -0.05 and np.diff(opacities).max() <= 0
    chunks = [view.tiles.in_units_of(64) for view in views if Detail.of(view).opacity]
    assert max(rect.width * rect.height for rect in chunks) < 160


def test_trees_are_solid_at_four_pixels_a_tile():
    assert Detail.of(view_at(4, 1280, 720)).opacity_of(2) == 1

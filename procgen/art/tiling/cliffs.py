"""The layers of terraces: their rock, their stairs and their waterfalls.

Rock is drawn on the solid tiles and nowhere else. The rim of a terrace is tiled as a blob's is. A
south face that is two tiles high is the artist's face three times, each half a tile above the last.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from procgen.art.tiling.borders import Variants, are_alike
from procgen.art.tiling.catalog import Catalog, Wetness
from procgen.art.tiling.facing import SIDES, Lanes
from procgen.art.tiling.looks import Look, Looks
from procgen.art.tiling.masks import (
    AROUND,
    FULL,
    RUN_REACH,
    SE,
    SW,
    Around,
    E,
    Ids,
    Masks,
    S,
    W,
    packed,
    runs_north,
)
from procgen.art.tiling.painting import Pixels, as_rapids, cut_out, over, palette_of
from procgen.art.tiling.stack import Choices
from procgen.art.tiling.surfaces import Surface
from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.units import BiomeIds, Bools, Ints

MARGIN = RUN_REACH + 4  # with that of a path over a ramp
_LAYERS = 3
_SLOPE_STEPS, _SLOPE_WEIGHTS = (-3, -2, -1, 1, 2, 3), (-1, -4, -16, 16, 4, 1)  # the nearest decide


class Rock:
    """The tiles of a cliff's terrain. Where its own ground is not the terrace's, only its face."""

    def __init__(
        self, cliff: Surface, surfaces: Sequence[Surface], falling: Wetness | None, catalog: Catalog
    ) -> None:
        border = min(cliff.borders, key=lambda one: len(one.around))
        if 0 not in border.drawn:  # the corners' own quarters hold little of a face
            border = replace(border, drawn={**border.drawn, 0: (border.shrunk(),)})
        paint = partial(cut_out, outer=border.around, inner=cliff.palette, hollow=True)
        loose = border.changed(paint)
        rapids = loose.changed(partial(as_rapids, water=falling.water)) if falling else loose
        self._as_drawn = catalog.shapes(border.whole_tiles, False)
        # By whether it is wet, by which of the `_PARTS` it is, and by mask.
        self._loose = np.array([
            [catalog.shapes(one.changed(part).whole_tiles, False, wet) for part in _PARTS]
            for one, wet in ((loose, None), (rapids, falling))
        ])  # fmt: skip
        self._as_drawn[FULL] = self._loose[..., FULL] = 0
        fits = [
            (not len(border.around) or cliff.lies_on(border, one))
            and (not len(cliff.palette) or are_alike(cliff.palette, one.palette))
            for one in surfaces
        ]
        self._fits = np.array([False, *fits])

    def choices(self, masks: Masks, falls: Bools, ground: Ids | int = 0, part: Any = 0) -> Choices:
        """For some cells. On the ground that it was drawn on, a tile is the artist's own."""
        is_own = self._fits.take(ground) & ~falls & (part == 0)
        return np.where(is_own, self._as_drawn[masks], self._loose[falls * 1, part, masks])


class Terraces:
    """Draws the cliffs' terrain, and the art that their ramps and waterfalls name.

    Attributes:
        rock: For each biome, whether it is the cliffs'. ``ramps`` and ``falls`` are alike.
        stairs: Whether it is a ramp with art for its sides.
        hidden: Whether it has no ground of its own, so that the ground nearby runs on under it.
    """

    def __init__(
        self, config: Config, looks: Looks, grounds: Sequence[Surface], catalog: Catalog
    ) -> None:
        cliffs, by_name = config.cliffs, dict(zip(_names(config), looks.biomes, strict=True))
        parts = (cliffs.biome, cliffs.ramp, cliffs.waterfall or "") if cliffs else ("",) * 3
        self.rock, self.ramps, self.falls = (_names(config) == part for part in parts)
        is_faced = np.array([isinstance(look, Mapping) for look in looks.biomes])
        is_bare = np.array([look is None and looks.has_rock for look in looks.biomes])
        self.stairs = self.ramps & is_faced
        self.hidden = (self.rock | self.ramps | self.falls) & (is_faced | is_bare)
        self.layers = [("cliffs", False)] * _LAYERS * bool(looks.cliff or is_faced.any())

        falling = _falling(config, by_name, grounds)
        self._height = cliffs.height if cliffs else 1
        self._stairs = Lanes(_by_side(by_name.get(parts[1])), catalog, stretch=True)
        self._falls = Lanes(_by_side(by_name.get(parts[2])), catalog, falling, stretch=True)
        self._rock = None
        if looks.cliff:
            self._rock = Rock(looks.cliff, grounds, falling, catalog)

    def heaps(self, area: Area) -> Bools:
        """The rock that is on no face, where ground too small for a ramp was filled in."""
        rock = (self.rock & self.hidden).take(area.biomes)
        return np.asarray(rock & ~self._feet_and_face(area.tiers)[1] if rock.any() else rock)

    def _feet_and_face(self, tiers: BiomeIds) -> tuple[BiomeIds, Bools]:
        """The terrace whose foot is on each tile, and whether it drops from there."""
        around = Around(tiers)
        feet = np.maximum(tiers, around(0, 1)) if self._height > 1 else tiers
        return feet, feet > around.reduced(np.minimum)

    def choices(self, area: Area, ground: Ids, overgrown: Bools) -> Choices:
        """``[layer, y, x]``, over some ground. No rock is drawn where it is overgrown."""
        stack, tiers = np.zeros((_LAYERS, area.biomes.size), np.int32), area.tiers
        rock, ramps, falls = (one.take(area.biomes) for one in (self.rock, self.ramps, self.falls))
        rock &= ~overgrown
        if ((solid := rock | falls) | ramps).any():
            feet, face = self._feet_and_face(tiers)
            if self._stairs.is_drawn and len(cells := np.flatnonzero(ramps & face)):
                along_y = runs_north(ramps, solid, cells)
                stack[0, cells] = _facing(self._stairs, tiers, along_y, cells)
            if self._falls.is_drawn and len(cells := np.flatnonzero(falls & face)):
                # By the lowest of three in a row, so that a fall runs on into an inner corner.
                rows = Around(tiers).reduced(np.minimum, [(-1, 0), (0, 0), (1, 0)])
                slope = Around(tiers + rows)
                along_y = (feet > tiers) | (np.minimum(slope(0, 1), slope(0, -1)) < slope(0, 0))
                stack[0, cells] = _facing(self._falls, tiers + rows, along_y.take(cells), cells)
            if self._rock:
                cells = np.flatnonzero((rock | falls & face).ravel() & (stack[0] == 0))
                beneath = Around(ground).at(cells)
                level = ground.take(cells) * (beneath == ground.take(cells)).all(axis=0)
                stack[:, cells] = _faces(self._rock, tiers, feet, rock & ~face, falls, level, cells)
        return stack.reshape(-1, *tiers.shape)


def _faces(
    rock: Rock, tiers: BiomeIds, feet: BiomeIds, heaps: Bools, falls: Bools, level: Ids, cells: Ints
) -> Choices:
    """``[layer, cell]``: the foot of a face, its middle, and its rim. Rock on no face is a heap."""
    wet, around = falls.take(cells), Around(feet, 2)
    rim = packed(Around(tiers).at(cells) >= tiers.take(cells))
    rim = np.where(heaps.take(cells), packed(Around(heaps).at(cells)), rim)
    foot = packed(around.at(cells) >= feet.take(cells))
    south = around.at(cells, [(x, y - 1) for x, y in (*AROUND, (0, 0))])
    below = packed(south[:-1] >= south[-1])  # the foot's mask one tile to the south
    is_tall = (foot != rim) & _faces_south(foot)
    is_over = _faces_south(below) & (south[-1] == feet.take(cells)) & (foot != rim) & ~is_tall
    is_under = feet.take(cells) > tiers.take(cells)  # so its own rim is that of a lower terrace
    first = np.where(is_under, rim, np.where(foot == rim, FULL, foot))
    second = np.where(is_under, foot, np.where(is_over, below, FULL))
    third = np.where(is_under, FULL, rim)
    layers = np.array([
        rock.choices(first, wet, part=(is_tall & ~is_under) * 1),
        rock.choices(second, wet, part=np.where(is_under, 1, 2)),
        rock.choices(third, wet, level * (first == FULL) * (second == FULL)),
    ])  # fmt: skip
    return np.take_along_axis(layers, np.argsort(layers == 0, axis=0, kind="stable"), axis=0)


def _faces_south(masks: Masks) -> Bools:
    """Whether a shape has a face across its bottom, or the end of one in a corner."""
    return np.asarray((masks & S == 0) | (masks & (SE | E) == E) | (masks & (SW | W) == W))


def _raised(pixels: Pixels) -> Pixels:
    """What is in a tile of a copy of it that lies half a tile higher, over the tile itself."""
    copy = np.zeros_like(pixels)
    copy[: len(pixels) - len(pixels) // 2] = pixels[len(pixels) // 2 :]
    return over(pixels, copy)


def _risen(pixels: Pixels) -> Pixels:
    """What is in the tile to the north of that copy."""
    copy = np.zeros_like(pixels)
    copy[-(len(pixels) // 2) or len(pixels) :] = pixels[: len(pixels) // 2]
    return copy


_PARTS = np.asarray, _raised, _risen


def _facing(lanes: Lanes, tiers: BiomeIds, along_y: Bools, cells: Ints) -> Choices:
    """The pieces of some cells, by the side of the hill that each is on."""
    steps = [(x * n, y * n) for x, y in ((1, 0), (0, 1)) for n in _SLOPE_STEPS]
    heights = Around(tiers, max(_SLOPE_STEPS)).at(cells, steps).reshape(2, len(_SLOPE_STEPS), -1)
    east, north = np.tensordot(_SLOPE_WEIGHTS, heights, (0, 1))
    along_y = np.where(along_y, north != 0, east == 0)
    sides = np.zeros(tiers.shape, np.uint16)  # 1 + an index in SIDES
    sides.put(cells, np.where(along_y, np.where(north >= 0, 3, 1), np.where(east > 0, 4, 2)))
    return lanes.choices(sides.take(cells), sides, cells)


def _names(config: Config) -> NDArray[np.object_]:
    return np.array([biome.name for biome in config.biomes], object)


def _falling(
    config: Config, looks: Mapping[str, Look], grounds: Sequence[Surface]
) -> Wetness | None:
    """The colors of the rivers and of the land."""
    if not config.rivers:
        return None
    river = looks[name := config.rivers.biome]
    color = next(biome.color[:3] for biome in config.biomes if biome.name == name)
    water = [river.palette] if isinstance(river, Surface) and len(river.palette) else [[color]]
    land = [palette_of([]), *(one.palette for one in grounds if not one.wet)]
    return Wetness(np.array(water[0], np.float32), np.concatenate(land))


def _by_side(look: Look) -> list[tuple[Variants, bool]]:
    ways = look if isinstance(look, Mapping) else {}
    axes = ("north_south", "east_west") * 2
    return [
        (ways.get(side) or ways.get(axis, ()), axis == "north_south")
        for side, axis in zip(SIDES, axes, strict=True)
    ]

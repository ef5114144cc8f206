"""The layers of terraces: their rock, their stairs and their waterfalls.

Rock is drawn on the solid tiles and nowhere else. The rim of a terrace is tiled as a blob's is. A
south face that is two tiles high gets a second ledge, so that both of its rows show rock.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from procgen.art.tiling.borders import Border, Variants, are_alike
from procgen.art.tiling.catalog import Catalog, Wetness
from procgen.art.tiling.facing import SIDES, Lanes
from procgen.art.tiling.looks import Look, Looks
from procgen.art.tiling.masks import FULL, RUN_REACH, Around, Ids, packed, runs_north
from procgen.art.tiling.painting import Palette, as_rapids, cut_out, palette_of
from procgen.art.tiling.stack import Choices
from procgen.art.tiling.surfaces import Surface
from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.units import BiomeIds, Bools, Ints

MARGIN = RUN_REACH + 3
_SLOPE_REACH = 3  # tiles each way that tell which way stairs climb


class Rock:
    """The tiles of a cliff's terrain.

    Attributes:
        is_hollow: Its top is some ground, which can be left out for a terrace's own to show.
    """

    def __init__(
        self,
        cliff: Surface,
        surfaces: Sequence[Surface],
        backgrounds: Sequence[Palette],
        falling: Wetness | None,
        catalog: Catalog,
    ) -> None:
        border = min(cliff.borders, key=lambda one: len(one.around))
        others = [one for one in backgrounds if one is not cliff.palette]
        self.is_hollow = not len(cliff.palette) or any(are_alike(cliff.palette, o) for o in others)
        paint = partial(cut_out, outer=border.around, inner=cliff.palette, hollow=self.is_hollow)
        loose = border.changed(paint)
        self._loose = self._shapes(loose, catalog)
        self._as_drawn = self._shapes(border, catalog)
        self._rapids = self._loose
        if falling:
            rapids = loose.changed(partial(as_rapids, water=falling.water))
            self._rapids = self._shapes(rapids, catalog, falling)
        fits = [
            (not len(border.around) or cliff.lies_on(border, one))
            and (not self.is_hollow or are_alike(cliff.palette, one.palette))
            for one in surfaces
        ]
        self._fits = np.array([False, *fits])

    def choices(self, masks: Ints, ground: Ids, falls: Bools) -> Choices:
        """For some cells: by their masks, their ground (0 if it is mixed), and whether wet."""
        dry = np.where(self._fits.take(ground), self._as_drawn[masks], self._loose[masks])
        return np.where(falls, self._rapids[masks], dry)

    def _shapes(self, border: Border, catalog: Catalog, wet: Wetness | None = None) -> Choices:
        shapes = catalog.shapes(border.tiles, False, wet)
        shapes[FULL] *= not self.is_hollow
        return shapes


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
        is_bare = np.array([look is None and bool(looks.cliff) for look in looks.biomes])
        self.stairs = self.ramps & is_faced
        self.hidden = (self.rock | self.ramps | self.falls) & (is_faced | is_bare)
        self.layers = [("cliffs", False)] * 2 * bool(looks.cliff or is_faced.any())

        falling = _falling(config, by_name, grounds)
        self._height = getattr(cliffs, "height", 2)
        self._stairs = Lanes(_by_side(by_name.get(parts[1])), catalog)
        self._falls = Lanes(_by_side(by_name.get(parts[2])), catalog, falling)
        self._rock = None
        if looks.cliff:
            self._rock = Rock(looks.cliff, grounds, looks.backgrounds, falling, catalog)

    def choices(self, area: Area, ground: Ids) -> Choices:
        """``[2, y, x]``, over some ground."""
        tiers, water = area.tiers, area.water
        rock, ramps, falls = (one.take(area.biomes) for one in (self.rock, self.ramps, self.falls))
        stack = np.zeros((2, tiers.size), np.int32)
        if not (rock | ramps | falls).any():
            return stack.reshape(2, *tiers.shape)
        feet = np.maximum(tiers, Around(tiers)(0, 1)) if self._height > 1 else tiers
        face = feet > Around(tiers).reduced(np.minimum)
        solid = rock | falls
        for lanes, lane, barriers in (self._stairs, ramps, solid), (self._falls, falls, ~water):
            if lanes.is_drawn.any() and len(cells := np.flatnonzero(lane & face)):
                sides = np.zeros(tiers.shape, np.uint16)
                sides.put(cells, _sides(tiers, runs_north(lane, barriers, cells), cells))
                stack[1, cells] = lanes.choices(sides.take(cells), sides, cells)
        if self._rock:
            solid &= stack[1].reshape(tiers.shape) == 0
            cells, wet = np.flatnonzero(solid), falls[solid]
            beneath = Around(ground).at(cells)
            level = ground.take(cells) * (beneath == ground.take(cells)).all(axis=0)
            if self._rock.is_hollow:
                lower, upper = _ledges(tiers, feet, solid & ~face, cells)
                stack[1, cells] = self._rock.choices(upper, level * (lower == FULL), wet)
            else:
                lower = packed(Around(solid).at(cells)).astype(np.int64)
            stack[0, cells] = self._rock.choices(lower, level, wet)
            alone = stack[0] == 0
            stack[0, alone], stack[1, alone] = stack[1, alone], 0
        return stack.reshape(2, *tiers.shape)


def _ledges(tiers: BiomeIds, feet: BiomeIds, heaps: Bools, cells: Ints) -> tuple[Ints, Ints]:
    """The masks of the lower ledge and the upper. Rock that is on no face stands as a heap."""
    rim, foot = (packed(Around(one).at(cells) >= one.take(cells)) for one in (tiers, feet))
    rim = np.where(heaps.take(cells), packed(Around(heaps).at(cells)), rim)
    is_below = feet.take(cells) > tiers.take(cells)  # so its own rim is that of a lower terrace
    lower, upper = np.where(is_below, rim, foot), np.where(is_below, foot, rim)
    return lower, np.where(upper == lower, FULL, upper)


def _sides(tiers: BiomeIds, along_y: Bools, cells: Ints) -> Ints:
    """1 + the index in `SIDES` of the side of the hill that each cell is on."""
    steps, around = range(1, _SLOPE_REACH + 1), Around(tiers.astype(np.int64), _SLOPE_REACH)
    east, north = (
        sum(
            (around.at(cells, [(x * n, y * n), (-x * n, -y * n)]).T @ (1, -1)) << (6 - 2 * n)
            for n in steps
        )
        for x, y in ((1, 0), (0, 1))
    )
    along_y = np.where(along_y, north != 0, east == 0)
    return np.where(along_y, np.where(north >= 0, 3, 1), np.where(east > 0, 4, 2))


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

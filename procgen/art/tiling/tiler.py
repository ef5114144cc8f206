"""`Tiler`, which turns an `Area` into layers of the user's tiles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from procgen.art.tiling import cliffs, floors
from procgen.art.tiling.catalog import Catalog
from procgen.art.tiling.ground import Ground, in_stacks
from procgen.art.tiling.layer import Kind, Layer
from procgen.art.tiling.layouts import LayoutTiles
from procgen.art.tiling.looks import Look, Looks
from procgen.art.tiling.stack import Choices, Stack
from procgen.art.tiling.surfaces import Surface, bottom_up
from procgen.config.model import Config
from procgen.config.tiled.contents import FLOORED
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.plans import Steps, finish
from procgen.tilesets import Tile
from procgen.tilesets.colors import mean_color
from procgen.tilesets.model import Rgb
from procgen.units import Bools


class Tiler:
    """Picks the tiles of a config's art. A tile's picture depends only on the tiles near it.

    Art that cannot be read is left out, with a warning in the log.

    Attributes:
        tiles: All that it can give, with those that it made from the artist's.
        margin: How far from the edge of an area its layers are the same as any other area's.
        biome_colors: The mean color of each biome's art, or None where it has none.
        floor_colors: The same for floors.
        sets: Those that its terrains are from.
        is_shifted: Whether some ground is a Tiled terrain whose tiles are shifted.
    """

    def __init__(self, config: Config, seed: int | str) -> None:
        self._config, self._key = config, derive(seed, "tiles")
        self._catalog = catalog = Catalog()
        self._looks = looks = Looks(config)
        paths = [one for one in looks.floors if isinstance(one, Surface) and one.terrain]
        below = in_stacks(looks.grounds)
        above = [[one for one in paths if one.shifted == shifted] for shifted in (True, False)]
        above = [bottom_up(group) for group in above if group]
        surfaces = [one for group in (*below, *above) for one in group]
        for rank, one in enumerate(surfaces, 1):
            one.rank = rank

        def stacks(groups: list[list[Surface]]) -> list[Stack]:
            return [Stack(g, surfaces, looks.backgrounds, catalog) for g in groups if g[0].terrain]

        grounds = surfaces[: len(looks.grounds)]
        self._ranks = np.array([getattr(one, "rank", 0) for one in looks.biomes], np.uint16)
        self._is_wall = np.array([biome.solid and not biome.water for biome in config.biomes])
        is_river = [bool(config.rivers and config.rivers.biome == b.name) for b in config.biomes]
        river = int(self._ranks[is_river].sum())
        self._ground = Ground(grounds, stacks(below), river, catalog)
        self._floors = floors.Floors(looks.floors, stacks(above), catalog)
        self._terraces = cliffs.Terraces(config, looks, grounds, catalog)
        self._names = _numbered([
            *((name, "ground", shifted) for name, shifted in self._ground.layers),
            *((name, "cliffs", shifted) for name, shifted in self._terraces.layers),
            *((name, "floors", shifted) for name, shifted in self._floors.layers),
        ])  # fmt: skip
        self._layouts = LayoutTiles(config, catalog.number)
        self.tiles: Sequence[Tile] = catalog.tiles
        self.margin = max(
            self._ground.margin,
            cliffs.MARGIN * bool(self._terraces.layers),
            floors.MARGIN * bool(self._floors.layers),
        )
        self.biome_colors = [_color_of(look) for look in looks.biomes]
        for index in np.flatnonzero(self._terraces.hidden).tolist():
            self.biome_colors[index] = self.biome_colors[index] or self._hidden_color(index)
        self.sets = looks.sets
        self.is_shifted = any(one.shifted and not one.is_listed for one in grounds)
        self.floor_colors = [_color_of(look) for look in looks.floors]

    def layers(self, area: Area) -> list[Layer]:
        """An area's layers, from the bottom up. Every area has the same names."""
        return finish(self.steps(area))

    def steps(self, area: Area) -> Steps[list[Layer]]:
        """`layers`, pausing after each, for a frame's budget."""
        if not self._names:
            return self._layouts.layers(area)
        x = area.x + area.step * np.arange(area.width)
        y = area.y + area.step * np.arange(area.height)
        rolls = hash2(self._key, x, y[:, None])
        made = []
        for (name, kind, shifted), choices in zip(self._names, self._choices(area), strict=True):
            own = self._catalog.rerolled(choices, rolls, x, y[:, None])
            made.append(Layer(name, kind, self._catalog.pick(choices, own), shifted))
            yield
        return made + self._layouts.layers(area)

    def water_mask(self, index: int, frame: int = 0) -> Bools:
        """Which pixels of a frame of ``tiles[index]`` are water or its foam. Row 0 is the top."""
        return self._catalog.water_mask(index, frame)

    def missing_pairs(self) -> list[tuple[str, str]]:
        """The names of each two biomes that have terrains, but no tiles in which those meet.

        A terrain that was drawn on nothing lies on any other, and is in no pair.
        """
        named = zip(self._config.biomes, self._looks.biomes, strict=True)
        terrains = [
            (biome.name, look)
            for biome, look in named
            if isinstance(look, Surface) and look.terrain and not look.is_overlay
        ]
        return [
            (first, second)
            for (first, one), (second, other) in combinations(terrains, 2)
            if one.terrain != other.terrain and not (one.border_on(other) or other.border_on(one))
        ]

    def _hidden_color(self, biome: int) -> Rgb | None:
        """That of the rock or of the river, for a biome of the cliffs that has no art."""
        config, cliff = self._config, self._looks.cliff
        if config.rivers and config.biomes[biome].water:
            names = [one.name for one in config.biomes]
            return self.biome_colors[names.index(config.rivers.biome)]
        return mean_color(cliff.borders[0].tiles(0)) if cliff else None

    def _choices(self, area: Area) -> Iterator[Choices]:
        terraces, biomes = self._terraces, area.biomes.astype(np.intp)
        ranks = self._ranks.take(biomes)
        parts = terraces.hidden, terraces.falls, terraces.ramps, terraces.stairs
        hidden, falls, ramps, stairs = (part.take(biomes) for part in parts)
        walls = self._is_wall.take(biomes)  # on which a floor does nothing
        laid = area.floors * ~walls
        is_open = (laid == 0) & ~area.layout_has(FLOORED)
        bare = self._ground.bare(ranks, hidden & ~falls, hidden & falls, ramps)
        growth = self._ground.overgrowth(ranks, terraces.heaps(area), walls)
        yield from self._ground.choices(bare, np.maximum(ranks, growth) * is_open)
        if terraces.layers:
            stack = terraces.choices(area, bare, growth > 0)
            stairs = stairs & (stack[0] > 0)
            yield from stack
        if self._floors.layers:
            yield from self._floors.choices(laid, area.water, walls, stairs, ramps & hidden, bare)


def _numbered(layers: Sequence[tuple[str, Kind, bool]]) -> list[tuple[str, Kind, bool]]:
    """With a number after each name that came before."""
    seen, made = Counter[str](), []
    for name, kind, shifted in layers:
        seen[name] += 1
        made.append((f"{name} {seen[name]}" if seen[name] > 1 else name, kind, shifted))
    return made


def _color_of(look: Look) -> Rgb | None:
    if not look:
        return None
    return mean_color(look.plain if isinstance(look, Surface) else next(iter(look.values())))

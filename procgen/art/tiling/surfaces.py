"""The kinds of ground that a config's art names, the order they lie in, and how any two meet."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from procgen.art.tiling.borders import Border, SetArt, Variants, are_alike
from procgen.art.tiling.catalog import Wetness
from procgen.art.tiling.painting import Palette, palette_of, pixels_of
from procgen.tilesets import Terrain, TerrainSet
from procgen.tilesets.colors import THING_CONTRAST, contrast

_BLUE_LEAD = 20  # how much more blue than red a terrain has, if it is water though no biome says so


@dataclass(eq=False)
class Surface:
    """One look of the ground: a terrain, or plain tiles.

    Attributes:
        plain: Its tiles that show nothing else.
        art: The set that its terrain is in.
        is_listed: It lies over those before it in ``biomes``, as a ``corners`` image does.
        is_cover: It lies on ground that no biome names, as a forest's trees do.
        rank: Its number among all surfaces, from 1. A higher one lies over a lower.
    """

    name: str
    wet: bool
    plain: Variants
    palette: Palette
    terrain: Terrain | None = None
    art: SetArt | None = None
    shifted: bool = False
    borders: Sequence[Border] = field(default=(), repr=False)
    is_listed: bool = False
    is_cover: bool = False
    rank: int = 0

    @property
    def wetness(self) -> Wetness | None:
        """That of its plain tiles."""
        return Wetness(self.palette) if self.wet else None

    @property
    def is_overlay(self) -> bool:
        """Whether it was drawn on nothing, to lie on other ground."""
        is_sheer = any((pixels_of(tile.picture)[..., 3] < 255).any() for tile in self.plain)
        return is_sheer or (bool(self.borders) and not any(len(b.around) for b in self.borders))

    @property
    def is_things(self) -> bool:
        """Whether it is an overlay of things, such as trees, which must not be cut in two."""
        return self.is_cover and contrast(pixels_of(self.plain[0].picture)) > THING_CONTRAST

    def border_on(self, lower: Surface) -> Border | None:
        """The tiles in which the artist drew this on another surface."""
        return next((border for border in self.borders if self.lies_on(border, lower)), None)

    def lies_on(self, border: Border, lower: Surface) -> bool:
        """Whether one of its borders is on a surface: by name, or else by the looks of it."""
        if border.outer and lower.terrain and lower.art is self.art:
            return lower.terrain.color == border.outer
        return lower is not self and are_alike(border.around, lower.palette)


class Surfaces:
    """Makes surfaces, and reads each set once."""

    def __init__(self) -> None:
        self.art = cache(SetArt)

    def of_tiles(self, name: str, tiles: Variants, wet: bool) -> Surface:
        """Plain tiles."""
        return Surface(name, wet, tiles, palette_of([pixels_of(one.picture) for one in tiles]))

    def of_terrain(self, terrain: Terrain, wet: bool, *, shifted: bool | None = None) -> Surface:
        """A terrain. ``shifted`` overrules the way that its set's tiles seem meant to lie."""
        art, color = self.art(terrain.set), terrain.color
        borders = [border for border in art.borders if border.inner == color]
        if shifted is None:
            shifted = art.shifted
        else:
            borders = [art.border(color, outer, shifted) for outer in art.partners(color)]
        if color not in art.plain:
            raise ValueError(f"no tile shows the terrain '{terrain.name}' by itself")
        looks = art.plain[color], art.palettes[color]
        return Surface(terrain.name, wet, *looks, terrain, art, shifted, borders)

    def go_betweens(self, named: Sequence[Surface]) -> Iterator[Surface]:
        """The terrains that no biome names, but that the artist put between some that do."""
        known = {one.terrain for one in named}
        for one, other in combinations(named, 2):
            for terrain in way_between(one, other):
                if terrain not in known:
                    known.add(terrain)
                    made = self.of_terrain(terrain, False)
                    red, _, blue = made.palette[0] if len(made.palette) else (0, 0, 0)
                    is_blue = bool(blue > red + _BLUE_LEAD)
                    made.wet = one.wet if one.wet == other.wet else is_blue
                    yield made

    def grounds_of(self, sets: Sequence[TerrainSet]) -> Iterator[Palette]:
        """The colors of each terrain of some sets."""
        return (palette for one in sets for palette in list(self.art(one).palettes.values()))


def way_between(one: Surface, other: Surface) -> list[Terrain]:
    """The fewest terrains through which the artist's tiles lead from one surface to another."""
    if not (one.terrain and other.terrain and one.art and one.art is other.art):
        return []
    ways, queue = {one.terrain.color: list[int]()}, deque([one.terrain.color])
    while queue:
        for color in one.art.partners(here := queue.popleft()):
            if color not in ways and color and color in one.art.plain:
                ways[color] = [*ways[here], color]
                queue.extend([] if one.art.is_clear(color) else [color])
    return [Terrain(one.terrain.set, color) for color in ways.get(other.terrain.color, [])[:-1]]


def bottom_up(surfaces: Sequence[Surface]) -> list[Surface]:
    """In an order in which each lies over those that it was drawn on; then land under water.

    Shifted tiles can be read either way round, so there the order leads outward from the land that
    meets most other land and least water.
    """
    seas = {
        one
        for one in surfaces
        for b in surfaces
        if b.wet and (one.border_on(b) or b.border_on(one))
    }
    # A river lies over the sea that it runs into, so that its banks end at the shore.
    waiting = sorted(surfaces, key=lambda s: (bool(s.borders), s.wet, s.wet and s not in seas))
    ordered: list[Surface] = []
    under = {one: {low for low in waiting if one.border_on(low)} for one in waiting}
    if waiting and waiting[0].shifted:

        def is_inland(one: Surface) -> tuple[int, ...]:
            lands = sum(not low.wet for low in under[one])
            return not one.wet, lands, lands - len(under[one])

        hub = max(waiting, key=is_inland)
        far = {one: len(way_between(hub, one)) + (one is not hub) for one in waiting}
        under = {one: {low for low in under[one] if far[low] < far[one]} for one in waiting}
    while waiting:
        ready = (one for one in waiting if under[one].issubset(ordered))
        ordered.append(next(ready, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered

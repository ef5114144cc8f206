"""The stages in order: fields, biomes, rivers, structures, objects."""

from collections.abc import Iterator, Mapping

import numpy as np

from procgen.config.keys import FrozenMap
from procgen.config.model import Config
from procgen.terrain.area import Area, Objects
from procgen.terrain.fields import FieldFunction, Fields
from procgen.terrain.ground import NaturalGround
from procgen.terrain.jobs import Steps, finish
from procgen.terrain.memo import NoiseMemo
from procgen.terrain.objects import Planter
from procgen.terrain.rivers import RiverSegment
from procgen.terrain.sites import PlacedStructure
from procgen.terrain.structures import Builder
from procgen.units import BiomeIds, Floats, Rect, square

_TILES_A_CALL = 4096  # generating a rectangle costs about this many tiles, however small it is
_SEARCH_SQUARE = 256  # tiles to the side of the pieces in which dense objects are looked for
_NO_FUNCTIONS: Mapping[str, FieldFunction] = FrozenMap()


class Terrain:
    """The unedited world of one config and seed. Every method is pure and thread-safe."""

    def __init__(
        self,
        config: Config,
        seed: int | str,
        external: Mapping[str, FieldFunction] = _NO_FUNCTIONS,
        memo: NoiseMemo | None = None,
    ) -> None:
        self.config = config
        self.memo = memo or NoiseMemo()  # for the terrain that replaces this one at a reload
        self.fields = Fields(config, seed, external, self.memo)
        self._ground = NaturalGround(config, seed, self.fields)
        self.thresholds = self._ground.thresholds
        self._builder = Builder(config, seed, self._ground)
        self._planter = Planter(config, seed, self.thresholds)
        self._no_objects = Objects.of(self._planter.names)

    def generate(self, rect: Rect, step: int = 1) -> Area:
        """Make ``rect.width`` × ``rect.height`` samples, ``step`` tiles apart."""
        return finish(self.generating(rect, step))

    def generating(self, rect: Rect, step: int = 1) -> Steps[Area]:
        """`generate`, in short steps."""
        fields, biomes, _, flow = yield from self._ground.patch(rect, step)
        objects = self._no_objects
        if step == 1:
            yield
            kinds = self._planter.plant(biomes, fields, rect)
            for structure in (yield from self._builder.touching(rect)):
                structure.layout.stamp(structure.rect, rect, biomes, kinds)
            objects = self._planter.gather(kinds, rect)
        self._still_all_but_rivers(biomes, flow)
        return Area(self.config, rect.x, rect.y, step, biomes, fields, flow, objects)

    def prepare(self, rect: Rect, step: int = 1) -> Iterator[None]:
        """Do the slow work that the tiles of ``rect`` share with others, in short steps."""
        yield from self._ground.prepare(rect)
        if step == 1:
            yield from self._builder.touching(rect)

    def prepare_structures(self, rect: Rect, name: str) -> Iterator[None]:
        """Do the slow work of `structures`, in short steps."""
        yield from self._builder.touching(rect, name)

    def natural_biomes(self, fields: Mapping[str, Floats]) -> BiomeIds:
        """The first biome to match each set of field values, before any later stage."""
        return self._ground.biomes(fields)

    def carved_biomes(self, rect: Rect) -> BiomeIds:
        """The biomes once rivers are cut, but before despeckling and structures."""
        return finish(self._ground.carved(rect)).biomes

    def rivers(self, rect: Rect) -> list[RiverSegment]:
        """The stretches of river that touch a rectangle, ordered by their start."""
        if self._ground.rivers is None:
            return []
        courses = finish(self._ground.rivers.near(rect)).crossing(rect)
        return sorted(courses.segments(), key=lambda segment: segment.start)

    def structures(self, rect: Rect, name: str | None = None) -> list[PlacedStructure]:
        """The structures, or those of one name, that touch a rectangle."""
        return finish(self._builder.touching(rect, name))

    def objects(self, rect: Rect, name: str) -> Objects:
        """The objects of one name in a rectangle, making only the ground where they may be."""
        kind = self._planter.names.index(name)
        places = [Rect(x, y, 1, 1) for x, y in self._planter.candidates(rect, name)]
        if len(places) * _TILES_A_CALL > rect.width * rect.height:
            span = rect.in_units_of(_SEARCH_SQUARE)
            places = [square(x, y, _SEARCH_SQUARE) for x, y in span.points()]
        else:
            for rule in self.config.structures:
                if any(stamp.object == name for stamp in rule.legend.values()):
                    places += [site.rect for site in self.structures(rect, rule.name)]
        parts = [self.generate(part).objects for part in map(rect.overlap, places) if part]
        found = self._no_objects.joined(*(p.select(p.kinds == kind) for p in parts))
        # A candidate may lie inside a structure, and so be met twice.
        is_new = np.ones(len(found), np.bool_)
        is_new[1:] = (np.diff(found.x) != 0) | (np.diff(found.y) != 0)
        return found.select(is_new)

    def _still_all_but_rivers(self, biomes: BiomeIds, flow: Floats) -> None:
        if self.config.rivers is not None:
            river = [biome.name for biome in self.config.biomes].index(self.config.rivers.biome)
            flow.view(np.int64)[..., 0] *= biomes == river  # both components in one pass

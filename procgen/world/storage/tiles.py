"""The tiles of a world under one config: generated, cached, and edited."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from procgen.config.keys import FrozenMap
from procgen.config.model import Biome, Floor
from procgen.locks import new_lock
from procgen.terrain import Area, Stage, Terrain, WorldObject
from procgen.terrain.area import assemble
from procgen.terrain.objects import touching
from procgen.units import Rect, Tile
from procgen.world.storage.chunks import Chunk, ChunkCache, SlimChunk
from procgen.world.storage.edits import Edit, Edits
from procgen.world.storage.overlay import footing, overlaid, uproots
from procgen.world.storage.workers import SentTerrain


class Tiles:
    """Answers what is where. A reload makes a new one, so a reader never sees two configs.

    Arguments are trusted: `World` has checked them. Any thread may read; writers take turns.
    """

    def __init__(
        self, terrain: Terrain, edits: Edits, chunk_size: int, cache_bytes: int | None = None
    ) -> None:
        self.terrain = terrain
        self.config = terrain.config
        self.edits = edits
        self.cache = ChunkCache(terrain, chunk_size, cache_bytes)
        self.biome_named = {biome.name: biome for biome in self.config.biomes}
        self.floor_named = {floor.name: floor for floor in self.config.floors}
        self.object_named = {rule.name: rule for rule in self.config.objects}
        self.object_names = tuple(self.object_named)
        self._lock = new_lock()  # guards the edits, and each chunk's `shown`

    def __reduce__(self) -> tuple[type[Tiles], tuple[SentTerrain, Edits, int, int]]:
        return Tiles, (SentTerrain(self.terrain), self.edits, self.cache.size, self.cache.budget)

    def copy(self) -> Tiles:
        """The same tiles with nothing cached, which later edits do not reach."""
        return Tiles(self.terrain, self.edits.copy(), self.cache.size, self.cache.budget)

    def area(self, rect: Rect, step: int = 1) -> Area:
        """A new area, which the caller may write to."""
        if step > 1 or not self.cache.suits(rect):
            return self.uncached(rect, step)
        parts = (chunk.generated for chunk in self.cache.under(rect))
        return self.edited(assemble(rect, parts))

    def uncached(self, rect: Rect, step: int = 1, stages: Sequence[Stage] | None = None) -> Area:
        """The same as `area`, for ground that is only passed over: the cache stays as it is."""
        return self.edited(self.terrain.generate(rect, step, stages))

    def chunk(self, key: Tile) -> Area:
        """A chunk with its edits: shared, and so read-only."""
        return self._shown(self.cache.get(key))

    def chunks_under(self, rect: Rect) -> dict[Tile, Area]:
        """Likewise, all those that a rectangle touches. Missing ones are made faster together."""
        areas, size = map(self._shown, self.cache.under(rect)), self.cache.size
        return {(area.x // size, area.y // size): area for area in areas}

    def edits_on(self, rect: Rect, step: int = 1) -> list[tuple[Tile, Edit]]:
        """The edits on a rectangle's samples."""
        with self._lock:
            return self.edits.on_samples(rect, step)

    def all_edits(self) -> list[tuple[Tile, Edit]]:
        """Every edit in the world."""
        with self._lock:
            return list(self.edits)

    def biome_at(self, x: int, y: int) -> Biome:
        """One tile's biome."""
        if name := self.edits.get(x, y).biome:
            return self.biome_named[name]
        return self._generated_biome(x, y)

    def floor_at(self, x: int, y: int) -> Floor | None:
        """One tile's floor."""
        if not self.floor_named:
            return None
        if (name := self.edits.get(x, y).floor) is not None:
            return self.floor_named.get(name)
        area = self._generated(x, y)
        number = area.floors.item(y - area.y, x - area.x)
        return self.config.floors[number - 1] if number else None

    def footprint(self, name: str, x: int, y: int) -> Rect:
        """The tiles that an object covers."""
        return Rect(x, y, *self.object_named[name].footprint)

    def object_at(self, x: int, y: int) -> WorldObject | None:
        """What covers one tile."""
        if self.config.overhang:
            area = self.chunk((x // self.cache.size, y // self.cache.size))
            return next(iter(touching(self.config, area.all_objects(), Rect(x, y, 1, 1))), None)
        edit = self.edits.get(x, y)
        if edit.placed or edit.cleared:
            return WorldObject(edit.placed, x, y) if edit.placed else None
        objects = self._generated(x, y).objects
        for kind in objects.kinds[(objects.x == x) & (objects.y == y)]:
            grew_on = self._generated_biome(x, y)
            stands_on = self.biome_named[edit.biome] if edit.biome else grew_on
            if not uproots(edit, objects.names[kind], grew_on, stands_on):
                return WorldObject(objects.names[kind], x, y)
        return None

    def set_biome(self, x: int, y: int, name: str) -> None:
        """Lay a biome. An object is lost for good if the kind of ground changes under it."""
        edit = self.edits.get(x, y)
        # A first edit need not generate the tile: `uproots` compares the two biomes when asked.
        if (edit.biome or edit.placed) and (
            footing(self.biome_at(x, y)) != footing(self.biome_named[name])
        ):
            self._put(x, y, Edit(name, cleared=True, floor=edit.floor))
        else:
            self._put(x, y, edit._replace(biome=name))

    def place_object(self, name: str, x: int, y: int) -> None:
        """Stand an object on a tile, in place of any other."""
        edit = self.edits.get(x, y)
        self._put(x, y, Edit(edit.biome, placed=name, cleared=True, floor=edit.floor))

    def set_floor(self, x: int, y: int, name: str | None) -> None:
        """Lay a floor, or lift it."""
        self._put(x, y, self.edits.get(x, y)._replace(floor=name or ""))

    def set_state(self, name: str, x: int, y: int, state: str) -> None:
        """Replace the values set on an object, which is a placed one from then on."""
        self._put(x, y, self.edits.get(x, y)._replace(placed=name, cleared=True, state=state))

    def remove_object(self, name: str, x: int, y: int) -> None:
        """Take away the object that stands on a tile."""
        edit = self.edits.get(x, y)
        if edit.placed or edit.removed:
            self._put(x, y, Edit(edit.biome, cleared=True, floor=edit.floor))
        else:
            self._put(x, y, Edit(edit.biome, removed=name, floor=edit.floor))

    def _put(self, x: int, y: int, edit: Edit) -> None:
        with self._lock:
            self.edits.put(x, y, edit)
            reached = Rect.around(x, y, 2 * self.config.overhang).in_units_of(self.cache.size)
            for chunk in filter(None, map(self.cache.peek, reached.points())):
                chunk.shown = None

    def _shown(self, chunk: Chunk) -> Area:
        with self._lock:
            if chunk.shown is None:
                chunk.shown = _read_only(self.edited(chunk.generated))
            return chunk.shown

    def edited(self, area: Area) -> Area:
        """A generated area with the edits on it."""
        rect = area.rect.grown(2 * self.config.overhang) if area.step == 1 else area.rect
        return overlaid(area, self.edits_on(rect, area.step), self._generated_biome)

    def _generated(self, x: int, y: int) -> SlimChunk:
        return self.cache.slim((x // self.cache.size, y // self.cache.size))

    def _generated_biome(self, x: int, y: int) -> Biome:
        area = self._generated(x, y)
        return self.config.biomes[area.biomes.item(y - area.y, x - area.x)]


def _read_only(area: Area) -> Area:
    objects = area.objects
    for array in (*area.arrays().values(), objects.kinds, objects.x, objects.y, objects.states):
        array.setflags(write=False)
    return replace(area, fields=FrozenMap(area.fields))

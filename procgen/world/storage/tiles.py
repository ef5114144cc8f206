"""The tiles of a world under one config: generated, cached, and edited."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from procgen.config.keys import FrozenMap
from procgen.config.model import Biome, Config, Floor, ObjectRule
from procgen.config.tiled.contents import FLOORED
from procgen.locks import new_lock
from procgen.terrain import Area, Feature, Stage, Terrain, WorldObject
from procgen.terrain.area import assemble
from procgen.terrain.names import known_name
from procgen.units import Rect, Tile
from procgen.world.storage.chunks import Chunk, ChunkCache, SlimChunk
from procgen.world.storage.edits import Edit, Edits
from procgen.world.storage.overlay import cell_under, overlaid, state_under, uproots


class Tiles:
    """Answers what is where. A reload makes a new one, so a reader never sees two configs.

    Arguments are trusted: `World` has checked them. Any thread may read; writers take turns.
    """

    def __init__(
        self,
        terrain: Terrain,
        levels: Mapping[str, Config],
        edits: Edits,
        chunk_size: int,
        cache_bytes: int | None = None,
    ) -> None:
        self.terrain = terrain
        self.config = terrain.config
        self._levels = levels
        self.edits = edits
        self.cache = ChunkCache(terrain, chunk_size, cache_bytes)
        self.biome_named = {biome.name: biome for biome in self.config.biomes}
        self.floor_named = {floor.name: floor for floor in self.config.floors}
        self.object_named = {rule.name: rule for rule in self.config.objects}
        self.object_names = tuple(self.object_named)
        self._lock = new_lock()  # guards the edits, and each chunk's `shown`

    def known_name(self, name: str, known: Collection[str] | None, kind: str) -> str:
        """A name that a game passed in. The error says if it is another level's."""
        return known_name(name, known, kind, self.config, self._levels)

    def area(self, rect: Rect, step: int = 1) -> Area:
        """A new area, which the caller may write to."""
        if step > 1 or not self.cache.suits(rect):
            return self.uncached(rect, step)
        parts = (chunk.generated for chunk in self.cache.under(rect))
        return self.edited(assemble(rect, parts))

    def uncached(self, rect: Rect, step: int = 1, stages: Sequence[Stage] | None = None) -> Area:
        """The same as `area`, for ground that is only passed over: the cache stays as it is."""
        return self.edited(self.terrain.generate(rect, step, stages))

    def outline(self, samples: Rect, step: int) -> tuple[Area, list[tuple[str, Feature]]]:
        """An area for a map, without the stages that it draws as lines; and those lines."""
        if step == 1:
            return self.area(samples), []
        terrain, ground = self.terrain, samples.stretched(step).grown(step)
        lines = [
            (stage.drawn_as, feature)
            for stage in terrain.stages
            if stage.drawn_as
            for feature in stage.map_lines(terrain, ground, step)
        ]
        return self.uncached(
            samples, step, [one for one in terrain.stages if not one.drawn_as]
        ), lines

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
            return list(self.edits.since(0).items())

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

    def has_own_ground(self, x: int, y: int) -> bool:
        """Whether a Tiled map's ground lies on one tile."""
        if not (cells := self.config.layout_cells):
            return False
        if (number := cell_under(self.config, self.edits.get(x, y))) is None:
            area = self._generated(x, y)
            number = area.cells.item(y - area.y, x - area.x)
        return bool(cells.have(number, FLOORED))

    def footprint(self, name: str, x: int, y: int) -> Rect:
        """The tiles that an object covers."""
        return Rect(x, y, *self.object_named[name].footprint)

    def object_at(self, x: int, y: int) -> WorldObject | None:
        """What covers one tile."""
        if self.config.overhang:
            return self._covering(x, y)
        edit = self.edits.get(x, y)
        if edit.placed or edit.cleared:
            return WorldObject(edit.placed, x, y) if edit.placed else None
        for record in self._generated(x, y).objects_in(Rect(x, y, 1, 1)):
            if not self._uproots(edit, *record):
                return record
        return None

    def rule_of(self, name: str, edit: Edit) -> ObjectRule:
        """An object's rule, as it is in the state that its own tile's edit gives it."""
        rule = self.object_named[name]
        return rule.in_state(rule.state_index(state_under(rule, edit))) if rule.states else rule

    def placed_on(self, rect: Rect) -> list[Rect]:
        """The footprints of the placed objects that cover any of a rectangle."""
        near = self.edits_on(self._origins(rect))
        footprints = (self.footprint(edit.placed, *tile) for tile, edit in near if edit.placed)
        return [footprint for footprint in footprints if footprint.overlap(rect)]

    def generated_on(self, rect: Rect) -> list[Rect]:
        """Likewise for the generated objects, whatever has become of them."""
        return [self.footprint(*record) for record in self._grown_on(rect)]

    def put(self, changes: Mapping[Tile, Edit], revision: int) -> list[Rect]:
        """Replace some tiles' edits at once. Return the rectangles that have changed."""
        rects: list[Rect] = []
        with self._lock:
            for (x, y), edit in changes.items():
                is_plain = not (self.config.overhang or edit.state)
                rect = Rect(x, y, 1, 1) if is_plain else self._changed_by(x, y, edit)
                self.edits.put(x, y, edit, revision)
                if rect:
                    rects.append(rect)
                    for chunk in self._cached_under(rect):
                        if chunk:
                            chunk.shown = None
        return rects

    def _changed_by(self, x: int, y: int, new: Edit) -> Rect | None:
        """The tiles that an edit changes, with those of any object that it brings or takes."""
        tile, reach = Rect(x, y, 1, 1), self.config.overhang
        old = self.edits.get(x, y)
        if new.placed and new.state != old.state and new._replace(state=old.state) == old:
            is_same = self.rule_of(new.placed, new) is self.rule_of(new.placed, old)
            return None if is_same else self.footprint(new.placed, x, y)
        if not reach or new._replace(floor=old.floor) == old:
            return tile
        rect = tile.union(*(self.footprint(e.placed, x, y) for e in (old, new) if e.placed))
        if not all(self._cached_under(rect.grown(reach))):
            return rect.grown(reach)  # quicker than to generate what might stand there
        return rect.union(*self.generated_on(rect), *self.placed_on(rect))

    def _cached_under(self, rect: Rect) -> Iterable[Chunk | None]:
        size = self.cache.size
        if rect.width == rect.height == 1:
            return [self.cache.peek((rect.x // size, rect.y // size))]
        return map(self.cache.peek, rect.in_units_of(size).points())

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

    def _covering(self, x: int, y: int) -> WorldObject | None:
        """`object_at` among footprints: as `overlaid` would have it, without its arrays."""
        tile, name = Rect(x, y, 1, 1), self.edits.get(x, y).placed
        if name and self.footprint(name, x, y) == tile:  # only one further north or east hides it
            return WorldObject(name, x, y)
        for own in self.placed_on(tile):
            name, rivals = self.edits.get(own.x, own.y).placed, self.placed_on(own)
            if name and all((other.y, other.x) <= (own.y, own.x) for other in rivals):
                return WorldObject(name, own.x, own.y)
        for record in self._grown_on(tile):
            own = self.footprint(*record)
            if not self.placed_on(own) and not any(
                self._uproots(edit, record.name, *at) for at, edit in self.edits_on(own)
            ):
                return record
        return None

    def _grown_on(self, rect: Rect) -> list[WorldObject]:
        """The generated objects that cover any of a rectangle, from the slim chunks."""
        near = self._origins(rect)
        slim = map(self.cache.slim, near.in_units_of(self.cache.size).points())
        found = (record for one in slim for record in one.objects_in(near))
        return [record for record in found if self.footprint(*record).overlap(rect)]

    def _origins(self, rect: Rect) -> Rect:
        """The tiles on which an object that covers any of a rectangle may begin."""
        reach = self.config.overhang
        return Rect(rect.x - reach, rect.y - reach, rect.width + reach, rect.height + reach)

    def _uproots(self, edit: Edit, name: str, x: int, y: int) -> bool:
        grew_on = self._generated_biome(x, y)
        return uproots(edit, name, grew_on, self.biome_named[edit.biome] if edit.biome else grew_on)

    def _generated_biome(self, x: int, y: int) -> Biome:
        area = self.cache.slim((x // self.cache.size, y // self.cache.size))
        return self.config.biomes[area.biomes.item(y - area.y, x - area.x)]


def _read_only(area: Area) -> Area:
    objects = area.objects
    for array in (*area.arrays().values(), objects.kinds, objects.x, objects.y, objects.states):
        array.setflags(write=False)
    return replace(area, fields=FrozenMap(area.fields))

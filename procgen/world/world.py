"""The front door: `World` checks arguments, and hands the work to the parts beside it."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from procgen.config import load_config
from procgen.config.biomes import Biome
from procgen.config.model import Config
from procgen.errors import ConfigError
from procgen.noise.seeds import parse_seed
from procgen.terrain import RiverSegment, Terrain
from procgen.terrain.area import Area, WorldObject
from procgen.units import WORLD_LIMIT, Rect, Tile, square, tile_at, whole
from procgen.world.bounds import WORLD, checked_rect, in_range
from procgen.world.changes import ChangeLog
from procgen.world.edits import Edits
from procgen.world.hooks import FieldHook, FinishHook, Hooks
from procgen.world.names import known_name
from procgen.world.nearest import nearest_open
from procgen.world.passage import Mover
from procgen.world.source import Source
from procgen.world.spawn import find_spawn
from procgen.world.tiles import Tiles

ConfigSource = Config | str | os.PathLike[str] | Mapping[str, Any]

MAX_CHUNK_SIZE = 1024  # tiles
MAX_OPEN_RADIUS = 2048  # tiles


class World:
    """An endless world: the same tiles for the same config and seed, plus the player's edits."""

    def __init__(
        self,
        config: ConfigSource = "default",
        seed: int | str | None = None,
        *,
        chunk_size: int = 64,
        fields: Mapping[str, FieldHook] | None = None,
        finish: FinishHook | None = None,
    ) -> None:
        rules, hooks = _loaded(config), Hooks.of(fields, finish)
        hooks.refuse_unused(rules)
        chunk_size = in_range("chunk_size", chunk_size, 1, MAX_CHUNK_SIZE)
        self.data: dict[str, Any] = {}
        self._own_seed = None if seed is None else parse_seed(seed)
        self._tiles = Tiles(self._source(rules, hooks), Edits(), chunk_size)
        self._changes = ChangeLog()
        self._writing = threading.RLock()

    @property
    def config(self) -> Config:
        return self._tiles.config

    @property
    def seed(self) -> int | str:
        return self._tiles.source.seed

    @property
    def biomes(self) -> tuple[Biome, ...]:
        return self._tiles.config.biomes

    @property
    def chunk_size(self) -> int:
        return self._tiles.cache.size

    @property
    def terrain(self) -> Terrain:
        return self._tiles.source.terrain

    @property
    def revision(self) -> int:
        return self._changes.revision

    def area(self, x: int, y: int, width: int, height: int, step: int = 1) -> Area:
        step = in_range("step", step, 1, WORLD_LIMIT)
        return self._tiles.area(checked_rect(x, y, width, height, step), step)

    def chunk(self, cx: int, cy: int) -> Area:
        tiles, key = self._tiles, (whole("cx", cx), whole("cy", cy))
        if not square(*key, tiles.cache.size).overlap(WORLD):
            raise ValueError(f"the world ends ±2^40 tiles from the origin, got chunk {key}")
        return tiles.chunk(key)

    def biome_at(self, x: float, y: float) -> Biome:
        return self._tiles.biome_at(*tile_at(x, y))

    def object_at(self, x: float, y: float) -> WorldObject | None:
        return self._tiles.object_at(*tile_at(x, y))

    def rivers(self, x: int, y: int, width: int, height: int) -> list[RiverSegment]:
        return self.terrain.rivers(checked_rect(x, y, width, height))

    def prepare(self, rect: Rect) -> Iterator[None]:
        inside = Rect(*rect).overlap(WORLD)
        return self._tiles.cache.prepare(checked_rect(*inside)) if inside else iter(())

    def spawn_point(self) -> Tile:
        return find_spawn(self._tiles)

    def nearest_open(
        self, x: float, y: float, mover: Mover = "walker", radius: int = 256
    ) -> Tile | None:
        radius = in_range("radius", radius, 0, MAX_OPEN_RADIUS)
        return nearest_open(self._tiles, (x, y), mover, radius)

    def set_biome(self, x: float, y: float, name: str) -> None:
        tile = tile_at(x, y)
        with self._writing:
            self._tiles.set_biome(*tile, known_name(name, self._tiles.biome_named, "biome"))
            self._edited(tile)

    def place_object(self, name: str, x: float, y: float) -> WorldObject:
        tile = tile_at(x, y)
        with self._writing:
            record = WorldObject(known_name(name, self._tiles.object_names, "object"), *tile)
            self._tiles.place_object(*record)
            self._edited(tile)
        return record

    def remove_object(self, record: WorldObject) -> None:
        if not (isinstance(record, tuple | list) and len(record) == 3):
            raise TypeError(f"record must be an object's (name, x, y), got {record!r}")
        tile = tile_at(record[1], record[2])
        with self._writing:
            name = known_name(record[0], self._tiles.object_names, "object")
            if self._tiles.object_at(*tile) != (name, *tile):
                raise ValueError(f"no {name!r} stands on tile {tile}")
            self._tiles.remove_object(name, *tile)
            self._edited(tile)

    def changes_since(self, revision: int) -> list[Rect] | None:
        with self._writing:
            return self._changes.since(whole("revision", revision))

    def reload(self, config: ConfigSource | None = None) -> None:
        if config is None:
            config = self.config.files[0] if self.config.files else self.config
        rules, hooks = _loaded(config), self._tiles.source.hooks
        source = self._source(rules, hooks)
        with self._writing:
            edits = self._tiles.edits
            if gone := edits.names_missing_from(rules):
                raise ConfigError(f"edits use names that the new config lacks: {', '.join(gone)}")
            self._tiles = Tiles(source, edits.copy(), self.chunk_size)
            self._changes.all_changed()

    def _source(self, config: Config, hooks: Hooks) -> Source:
        return Source(config, config.seed if self._own_seed is None else self._own_seed, hooks)

    def _edited(self, tile: Tile) -> None:
        self._changes.tile_changed(tile)


def _loaded(config: ConfigSource) -> Config:
    return config if isinstance(config, Config) else load_config(config)

"""The front door: `World` checks arguments, and hands the work to the parts beside it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from procgen.checks import at_least_zero, in_range, shown, whole
from procgen.config import ConfigSource, load_config
from procgen.config.model import Biome, Config
from procgen.errors import ConfigError
from procgen.locks import new_lock
from procgen.noise.seeds import parse_seed
from procgen.terrain import Area, RiverSegment, Terrain, WorldObject
from procgen.units import WORLD, WORLD_LIMIT, Point, Rect, Tile, square, tile_at
from procgen.world.bounds import checked_rect, checked_tile
from procgen.world.changes import ChangeLog
from procgen.world.edits import Edit, Edits
from procgen.world.hooks import FieldHook, FinishHook, Hooks, external_names
from procgen.world.locate import locate, prepare_to_locate
from procgen.world.names import check_order, known_name
from procgen.world.nearest import MAX_OPEN_RADIUS, nearest_open
from procgen.world.passage import MoverKind, check_mover
from procgen.world.paths import MAX_LIMIT, find_path
from procgen.world.saves.ledger import Ledger
from procgen.world.source import Source
from procgen.world.spawn import find_spawn
from procgen.world.tiles import Tiles

FilePath = str | os.PathLike[str]

MAX_CHUNK_SIZE = 1024  # tiles

# SQLite is imported at the first save. A child forked meanwhile would wait for that for ever.
_first_import = new_lock()


class World:
    """An endless world: the same tiles for the same config and seed, plus the player's edits.

    It counts in tiles, with y up. Any thread may use it, and it pickles if its hooks do.

    >>> world = World({"biomes": [{"name": "grass"}, {"name": "road", "natural": False}]})
    >>> world.set_biome(1, 0, "road")
    >>> world.area(0, 0, 3, 1).biomes.tolist(), world.locate("road", near=(500, 500))
    ([[0, 1, 0]], (1, 0))

    Args:
        config: A Config, or a preset's name, a path or a mapping for `load_config`.
        seed: Any integer or text. Default: the config's.
        chunk_size: The side of the squares that are cached, 1 to 1024. It changes no tile.
        fields: For each external field, a pure function of the integer arrays ``x`` and ``y``.
        finish: A pure last pass over generated ground. It changes an `Area`, or returns a new one.

    Attributes:
        data: The game's own JSON data, which is saved and opened with the world.
    """

    def __init__(
        self,
        config: ConfigSource = "default",
        seed: int | str | None = None,
        *,
        chunk_size: int = 64,
        fields: Mapping[str, FieldHook] | None = None,
        finish: FinishHook | None = None,
    ) -> None:
        rules, hooks = load_config(config), Hooks.of(fields, finish)
        hooks.refuse_unused(rules)
        chunk_size = in_range("chunk_size", chunk_size, 1, MAX_CHUNK_SIZE)
        self.data: dict[str, Any] = {}
        self._own_seed = None if seed is None else parse_seed(seed)
        self._tiles = Tiles(Source(rules, self._seed_for(rules), hooks), Edits(), chunk_size)
        self._changes = ChangeLog()
        self._ledger = Ledger()
        self._writing = new_lock()  # edits, reloads and saves take turns

    @property
    def config(self) -> Config:
        """The rules in force."""
        return self._tiles.config

    @property
    def seed(self) -> int | str:
        """The seed in force."""
        return self._tiles.source.seed

    @property
    def biomes(self) -> tuple[Biome, ...]:
        """The config's biomes, which the numbers in ``Area.biomes`` index."""
        return self._tiles.config.biomes

    @property
    def chunk_size(self) -> int:
        """A chunk's side, in tiles."""
        return self._tiles.cache.size

    @property
    def terrain(self) -> Terrain:
        """The generator, without edits or the last pass. For procgen's own use."""
        return self._tiles.source.terrain

    # Reading

    def area(self, x: int, y: int, width: int, height: int, step: int = 1) -> Area:
        """A new `Area` of up to 4096×4096 samples, ``step`` tiles apart, from tile (x, y)."""
        step = in_range("step", step, 1, WORLD_LIMIT)
        return self._tiles.area(checked_rect(x, y, width, height, step), step)

    def chunk(self, cx: int, cy: int) -> Area:
        """The cached, read-only square from tile (cx, cy) × `chunk_size`. Ask again after edits."""
        tiles, key = self._tiles, (whole("cx", cx), whole("cy", cy))
        if not square(*key, tiles.cache.size).overlap(WORLD):
            raise ValueError(f"the world ends ±2^40 tiles from the origin, got chunk {shown(key)}")
        return tiles.chunk(key)

    def biome_at(self, x: float, y: float) -> Biome:
        """The biome of the tile under a point."""
        return self._tiles.biome_at(*tile_at(x, y))

    def object_at(self, x: float, y: float) -> WorldObject | None:
        """What stands on the tile under a point."""
        return self._tiles.object_at(*tile_at(x, y))

    def rivers(self, x: int, y: int, width: int, height: int) -> list[RiverSegment]:
        """The stretches of river that touch a rectangle, as generated: edits do not move them."""
        return self.terrain.rivers(checked_rect(x, y, width, height))

    def preload(
        self, x: int, y: int, width: int, height: int, *, structure: str | None = None
    ) -> Iterator[None]:
        """Generate a rectangle ahead of need, one short step for each ``next``. Stop at will.

        A rectangle too large for the cache gets a RuntimeWarning, and only its middle is made.
        With ``structure``, do only the far smaller work that `locate` needs to find it there.
        """
        rect = checked_rect(x, y, width, height)
        if structure is None:
            return self._tiles.cache.preload(rect)
        return prepare_to_locate(self._tiles, structure, rect)

    def prepare(self, rect: Rect) -> Iterator[None]:
        """Cache a rectangle's chunks in short steps, which may be left. For procgen's own use."""
        inside = Rect(*rect).overlap(WORLD)
        return self._tiles.cache.prepare(checked_rect(*inside)) if inside else iter(())

    def chunks_under(self, rect: Rect) -> dict[Tile, Area]:
        """Each `chunk` that a rectangle inside the world touches. For procgen's own use."""
        return self._tiles.chunks_under(rect)

    # Searching

    def spawn_point(self) -> Tile:
        """An open tile near the origin, with room to roam and, if there is any, water in sight.

        Raises:
            ProcgenError: No open land was found.
        """
        return find_spawn(self._tiles)

    def locate(
        self, name: str, near: Point = (0, 0), radius: float = 4096, *, exclude: Iterable[Tile] = ()
    ) -> Tile | None:
        """The nearest tile of a biome, an object, or a structure's middle; None if there is none.

        Exact within 512 tiles; further off, a patch under 8 tiles across may be passed over. It
        gives up after generating 8.4 million tiles, or trying 4,096 of a structure's squares.

        Args:
            name: What to look for.
            near: The point to measure from.
            radius: How far to look, in tiles.
            exclude: Earlier answers to pass over.
        """
        radius = at_least_zero("radius", radius)
        skipped = {checked_tile("each of exclude", tile) for tile in exclude}
        return locate(self._tiles, name, checked_tile("near", near), radius, skipped)

    def find_path(
        self, start: Point, goal: Point, *, mover: MoverKind = "walker", limit: int = 100_000
    ) -> list[Tile] | None:
        """The quickest way by each biome's ``speed``, both ends included; None if there is none.

        Args:
            start: A point on the first tile.
            goal: A point on the last.
            mover: "walker", "boat", or a function that marks an `Area`'s impassable tiles.
            limit: How many tiles to explore before giving up.
        """
        check_mover(mover)
        ends = checked_tile("start", start), checked_tile("goal", goal)
        return find_path(self._tiles, *ends, mover, in_range("limit", limit, 1, MAX_LIMIT))

    def nearest_open(
        self, x: float, y: float, *, mover: MoverKind = "walker", radius: float = 256
    ) -> Tile | None:
        """The tile nearest to a point where the mover can be; None if none is within ``radius``."""
        if at_least_zero("radius", radius) > MAX_OPEN_RADIUS:
            raise ValueError(f"radius must be at most {MAX_OPEN_RADIUS:,}, got {radius}")
        return nearest_open(self._tiles, (x, y), mover, float(radius))

    # Changing

    def set_biome(self, x: float, y: float, name: str) -> None:
        """Change a tile. Its object goes if it turns between open land, solid land and water."""
        check_order("set_biome", "(x, y, name)", (x, y, name), name)
        tile = tile_at(x, y)
        with self._writing:
            name = known_name(name, self._tiles.biome_named, "biome", self.config)
            self._tiles.set_biome(*tile, name)
            self._edited(tile)

    def place_object(self, name: str, x: float, y: float) -> WorldObject:
        """Stand an object on a tile, in place of any other, and return its record."""
        check_order("place_object", "(name, x, y)", (name, x, y), name)
        tile = tile_at(x, y)
        with self._writing:
            name = known_name(name, self._tiles.object_names, "object", self.config)
            self._tiles.place_object(name, *tile)
            self._edited(tile)
        return WorldObject(name, *tile)

    def remove_object(self, record: WorldObject) -> None:
        """Take an object away, by its record from `Area.objects` or `object_at`."""
        if not (isinstance(record, tuple | list) and len(record) == 3):
            raise TypeError(f"record must be an object's (name, x, y), got {record!r}")
        check_order("remove_object", "a record of (name, x, y)", tuple(record), record[0])
        tile = tile_at(record[1], record[2])
        with self._writing:
            name = known_name(record[0], self._tiles.object_names, "object", self.config)
            if self._tiles.object_at(*tile) != (name, *tile):
                raise ValueError(f"no {name!r} stands on tile {tile}")
            self._tiles.remove_object(name, *tile)
            self._edited(tile)

    def reload(self, config: ConfigSource | None = None) -> None:
        """Take new rules and keep the edits. By default, read the config's file again.

        Raises:
            ConfigError: The config is bad, or does not fit the edits or the hooks. Nothing changes.
        """
        if config is None:
            config = self.config.files[0] if self.config.files else self.config
        rules, hooks = load_config(config), self._tiles.source.hooks
        with self._writing:
            edits = self._tiles.edits
            if misfit := hooks.misfit(rules) or edits.misfit(rules):
                path = rules.files[0] if rules.files else None
                raise ConfigError(f"{path.name}: {misfit}" if path else misfit, path)
            source = Source(rules, self._seed_for(rules), hooks, self.terrain.memo)
            self._tiles = Tiles(source, edits.copy(), self.chunk_size)
            self._changes.all_changed()

    @property
    def revision(self) -> int:
        """A number that rises with every edit and reload."""
        return self._changes.revision

    def edit_at(self, x: int, y: int) -> Edit:
        """What the game has changed on a tile. For procgen's own use."""
        return self._tiles.edits.get(x, y)

    def changes_since(self, revision: int) -> list[Rect] | None:
        """Each (x, y, width, height) changed since a `revision`; None if any tile may have."""
        return self._changes.since(whole("revision", revision))

    # Saving

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the seed, config, edits and `data`, at the cost of what has changed.

        Args:
            path: A new file, or one that this world was opened from or saved to.
            overwrite: Replace any other file there too.

        Raises:
            SaveError: It could not be saved. The file is as it was.
        """
        with _first_import:
            from procgen.world.saves.writing import write_save
        with self._writing:
            write_save(Path(path), self._tiles, self.data, self._ledger, overwrite)

    @classmethod
    def open(
        cls,
        path: FilePath,
        config: ConfigSource | None = None,
        *,
        chunk_size: int = 64,
        fields: Mapping[str, FieldHook] | None = None,
        finish: FinishHook | None = None,
    ) -> Self:
        """Open a save under its own config, or move its edits onto another. Pass its hooks again.

        Raises:
            SaveError: The file is no whole save, or does not fit the config or the hooks.
        """
        with _first_import:
            from procgen.world.saves.reading import read_save
        rules, hooks = None if config is None else load_config(config), Hooks.of(fields, finish)
        saved = read_save(Path(path), rules, hooks)
        # A game passes the same hooks for every save, though an older one may not use them all.
        used = {name: hooks.fields[name] for name in external_names(saved.config)}
        world = cls(saved.config, saved.seed, chunk_size=chunk_size, fields=used, finish=finish)
        world._tiles.source.hooks = hooks  # a reload may bring the others into use
        world._tiles.edits, world.data = saved.edits, saved.data
        world._ledger.saved(saved.stamp)
        return world

    def __getstate__(self) -> dict[str, Any]:
        with self._writing:
            state = {**vars(self), "_tiles": self._tiles.copy(), "_ledger": self._ledger.copy()}
            state["_changes"] = self.revision
        del state["_writing"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _changes=ChangeLog(state["_changes"]), _writing=new_lock())

    def __repr__(self) -> str:
        return f"<World of {len(self.biomes)} biomes, seed {self.seed!r}>"

    def _seed_for(self, config: Config) -> int | str:
        return config.seed if self._own_seed is None else self._own_seed

    def _edited(self, tile: Tile) -> None:
        self._ledger.edited(tile)
        self._changes.tile_changed(tile)

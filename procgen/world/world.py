"""The front door: `World` checks arguments, and hands the work to the parts beside it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from copy import deepcopy
from pathlib import Path
from typing import Any, Self, TypeVar

from procgen.checks import at_least_zero, in_range, shown, whole
from procgen.config import ConfigSource, load_config
from procgen.config.keys import FrozenMap
from procgen.config.model import SURFACE, Biome, Config, Floor, ObjectRule
from procgen.locks import new_lock
from procgen.noise.seeds import parse_seed
from procgen.terrain import Area, Feature, RiverSegment, Stage, Terrain, WorldObject
from procgen.terrain.clearance import MAX_SIZE, blocked_on
from procgen.terrain.guards import FieldHook
from procgen.terrain.hooks import FinishHook, Hooks
from procgen.terrain.names import check_order, known_kind, known_name
from procgen.terrain.passage import MoverKind
from procgen.terrain.paths.ground import Ground
from procgen.terrain.paths.route import MAX_LIMIT
from procgen.terrain.stages.layouts import turn_of
from procgen.terrain.stages.rivers import segments_on
from procgen.units import (
    WORLD,
    WORLD_LIMIT,
    Bools,
    Floats,
    Ints,
    Point,
    Rect,
    Tile,
    checked_rect,
    checked_tile,
    square,
    tile_at,
)
from procgen.world.search.locate import locate, prepare_to_locate
from procgen.world.search.nearest import MAX_OPEN_RADIUS, nearest_open
from procgen.world.search.paths import DistanceField, PathSearch, WorldSource
from procgen.world.search.spawn import find_spawn
from procgen.world.storage.draft import Draft, checked_record, standing
from procgen.world.storage.edits import UNTOUCHED
from procgen.world.storage.levels import Levels
from procgen.world.storage.overlay import state_under
from procgen.world.storage.tiles import Tiles

T = TypeVar("T")
FilePath = str | os.PathLike[str]

MAX_CHUNK_SIZE = 1024  # tiles
MAX_CACHE_BYTES = 2**40
MAX_FEATURES_SIDE = 16384  # tiles, were the rectangle of `features` a square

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
        stages: The game's own passes of the generator, each an instance of a `Stage`.
        cache_bytes: The most memory that a level's cached chunks may take. Default: 80 MiB.
    """

    def __init__(
        self,
        config: ConfigSource = "default",
        seed: int | str | None = None,
        *,
        chunk_size: int = 64,
        fields: Mapping[str, FieldHook] | None = None,
        finish: FinishHook | None = None,
        stages: Iterable[Stage] | None = None,
        cache_bytes: int | None = None,
    ) -> None:
        rules, hooks = load_config(config), Hooks.of(fields, finish, stages)
        hooks.refuse_unused(rules)
        if reason := hooks.incompatibility(rules):
            raise ValueError(reason)
        chunk_size = in_range("chunk_size", chunk_size, 1, MAX_CHUNK_SIZE)
        if cache_bytes is not None:
            cache_bytes = in_range("cache_bytes", cache_bytes, 0, MAX_CACHE_BYTES)
        own_seed = None if seed is None else parse_seed(seed)
        self._join(Levels(rules, own_seed, hooks, chunk_size, cache_bytes), SURFACE, {})

    @property
    def data(self) -> dict[str, Any]:
        """The game's own JSON data, which is saved and opened with the world. Levels share it."""
        return self._levels.data

    @data.setter
    def data(self, data: dict[str, Any]) -> None:
        self._levels.data = data

    @property
    def levels(self) -> tuple[str, ...]:
        """The names of all the levels, from "surface" down."""
        return tuple(self._levels.config.by_level())

    @property
    def level_name(self) -> str:
        """The name of this level."""
        return self._name

    def level(self, name: str) -> World:
        """The `World` of one of the `levels`. It shares this one's seed and save."""
        if not (isinstance(name, str) and name in self._worlds):
            with self._levels.writing:
                if (name := known_name(name, self.levels, "level")) not in self._worlds:
                    World.__new__(World)._join(self._levels, name, self._worlds)
        return self._worlds[name]

    @property
    def config(self) -> Config:
        """The current config."""
        return self._tiles.config

    @property
    def seed(self) -> int | str:
        """The current seed."""
        return self._levels.seed

    @property
    def biomes(self) -> tuple[Biome, ...]:
        """The config's biomes, which the numbers in ``Area.biomes`` index."""
        return self._tiles.config.biomes

    @property
    def floors(self) -> tuple[Floor, ...]:
        """The config's floors. ``Area.floors`` holds 0, or 1 + an index into these."""
        return self._tiles.config.floors

    @property
    def chunk_size(self) -> int:
        """A chunk's side, in tiles."""
        return self._tiles.cache.size

    @property
    def terrain(self) -> Terrain:
        """The generator, which a reload replaces. For procgen's own use."""
        return self._tiles.terrain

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
        column, row = tile_at(x, y)
        return self._levels.tiles[self._name].biome_at(column, row)

    def object_at(self, x: float, y: float) -> WorldObject | None:
        """The object on the tile under a point, or None. Any tile of its footprint finds it."""
        return self._tiles.object_at(*tile_at(x, y))

    def floor_at(self, x: float, y: float) -> Floor | None:
        """The floor of the tile under a point, or None."""
        return self._tiles.floor_at(*tile_at(x, y))

    def speed_at(self, x: float, y: float) -> float:
        """The ``speed`` of the floor under a point, or else that of the biome."""
        if floor := self.floor_at(x, y):
            return floor.speed
        return 1.0 if self._tiles.has_own_ground(*tile_at(x, y)) else self.biome_at(x, y).speed

    def rule_of(self, record: WorldObject) -> ObjectRule:
        """An object's entry in the config, with the overrides for its current state."""
        tiles = self._tiles
        name, x, y = checked_record(tiles, "rule_of", record)
        edit = tiles.edits.get(x, y)
        return tiles.rule_of(name, edit if edit.placed == name else UNTOUCHED)

    def state_of(self, record: WorldObject) -> Mapping[str, Any]:
        """A read-only copy of an object's state: its rule's ``state``, and what has been set."""
        tiles = self._tiles
        name, x, y = standing(tiles, "state_of", record)
        return FrozenMap(deepcopy(state_under(tiles.object_named[name], tiles.edits.get(x, y))))

    def rivers(self, x: int, y: int, width: int, height: int) -> list[RiverSegment]:
        """The stretches of river that touch a rectangle, as generated: edits do not move them."""
        return segments_on(self.terrain, checked_rect(x, y, width, height))

    def features(
        self, x: int, y: int, width: int, height: int, kind: str | None = None
    ) -> list[Feature]:
        """The features that touch a rectangle, in a fixed order. Edits change none of them."""
        kind = self._kind(kind)
        return self.terrain.features(checked_rect(x, y, width, height, 1, MAX_FEATURES_SIDE), kind)

    def features_at(self, x: float, y: float, kind: str | None = None) -> list[Feature]:
        """The features that cover the tile under a point, such as a village or a lake."""
        return self.terrain.features(Rect(*tile_at(x, y), 1, 1), self._kind(kind))

    def preload(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        step: int = 1,
        *,
        structure: str | None = None,
        kind: str | None = None,
    ) -> Iterator[None]:
        """An iterator that generates a rectangle in advance, a little at each ``next``.

        A rectangle too large for the cache gets a RuntimeWarning, and only its middle is made.
        With a ``step``, make only the plans that `area` and `map_image` need at that step. With
        ``structure``, do only what `locate` needs to find it there, and with ``kind``, only what
        `features` needs to list those.
        """
        if sum((step != 1, structure is not None, kind is not None)) > 1:
            raise ValueError("give at most one of step, structure and kind")
        if kind is not None:
            rect = checked_rect(x, y, width, height, 1, MAX_FEATURES_SIDE)
            return self.terrain.finding_features(rect, self._kind(kind))
        rect = checked_rect(x, y, width, height, step := in_range("step", step, 1, WORLD_LIMIT))
        if structure is not None:
            return prepare_to_locate(self._tiles, structure, rect)
        if step > 1:
            return self.plan(rect.stretched(step), step)
        return self._tiles.cache.preload(rect)

    def prepare(self, rect: Rect) -> Iterator[None]:
        """Cache a rectangle's chunks in short steps, which may be left. For procgen's own use."""
        inside = Rect(*rect).overlap(WORLD)
        return self._tiles.cache.prepare(checked_rect(*inside)) if inside else iter(())

    def plan(self, tiles: Rect, step: int = 1) -> Iterator[None]:
        """Make the stages' plans for a rectangle, in short steps. For procgen's own use."""
        return self.terrain.prepare(tiles, step)

    def has_plans(self, step: int) -> bool:
        """Whether an `area` with this step may have to `plan`. For procgen's own use."""
        return any(stage.has_plans and step <= stage.max_step for stage in self.terrain.stages)

    def outline(self, samples: Rect, step: int) -> tuple[Area, list[tuple[str, Feature]]]:
        """An `area` for a map, and the lines to draw over it by biome. For procgen's own use."""
        return self._tiles.outline(samples, step)

    def fields_at(self, x: Ints, y: Ints, name: str) -> Floats:
        """A field at scattered tiles, before any stage changes it. For procgen's own use."""
        return self.terrain.fields.at(x, y, [name])[name]

    def field_on(self, samples: Rect, step: int, name: str) -> Floats:
        """One field of an `area`, at the cost of that alone. For procgen's own use."""
        return self.terrain.field_on(samples, step, name)

    def chunks_under(self, rect: Rect) -> dict[Tile, Area]:
        """Each `chunk` that a rectangle inside the world touches. For procgen's own use."""
        return self._tiles.chunks_under(rect)

    # Searching

    def spawn_point(self) -> Tile:
        """A walkable tile to start on: near the origin, not walled in, and by water if possible.

        With ``start`` in the config, it is a tile that meets those requirements instead.

        Raises:
            ProcgenError: No open land was found, or none that meets a requirement, which it names.
        """
        return find_spawn(self._tiles)

    def locate(
        self, name: str, near: Point = (0, 0), radius: float = 4096, *, exclude: Iterable[Tile] = ()
    ) -> Tile | None:
        """The nearest tile of a biome, floor, object or feature; None if none is found.

        Exact within 512 tiles; further off, a patch under 8 tiles across may be passed over. It
        gives up after generating 8.4 million tiles, or trying 4,096 of a structure's squares.

        Args:
            name: What to look for. A feature goes by its name or its kind, and is found at its
                anchor; a structure, at its middle.
            near: The point to measure from.
            radius: How far to look, in tiles.
            exclude: Earlier answers to pass over.
        """
        radius = at_least_zero("radius", radius)
        skipped = {checked_tile("each of exclude", tile) for tile in exclude}
        return locate(self._tiles, name, checked_tile("near", near), radius, skipped)

    def find_path(
        self,
        start: Point,
        goal: Point,
        *,
        mover: MoverKind = "walker",
        limit: int = 100_000,
        size: int = 1,
        beside: bool = False,
    ) -> list[Tile] | None:
        """The quickest path as a list of tiles, both ends included; None if none is found.

        Args:
            start: A point on the first tile.
            goal: A point on the last.
            mover: "walker", "boat", or a function that marks an `Area`'s impassable tiles.
            limit: How many tiles to explore before giving up.
            size: The side of the mover's body, in tiles.
            beside: End next to the goal, which may then be a tree or a chest.
        """
        search = self.search_path(start, goal, mover=mover, limit=limit, size=size, beside=beside)
        return search.finish()

    def search_path(
        self,
        start: Point,
        goal: Point,
        *,
        mover: MoverKind = "walker",
        limit: int = 100_000,
        size: int = 1,
        beside: bool = False,
    ) -> PathSearch:
        """`find_path` as a `PathSearch`, which can be spread over frames, and says how it ended."""
        ends = checked_tile("start", start), checked_tile("goal", goal)
        limit = in_range("limit", limit, 1, MAX_LIMIT)
        return PathSearch(lambda: self._ground(mover, size), *ends, bool(beside), limit)

    def distance_field(
        self,
        goal: Point,
        *,
        mover: MoverKind = "walker",
        radius: int = 64,
        size: int = 1,
        beside: bool = False,
    ) -> DistanceField:
        """A `DistanceField` for any number of chasers, up to ``radius`` tiles along either axis."""
        tile = checked_tile("goal", goal)
        return DistanceField(lambda: self._ground(mover, size), tile, bool(beside), radius)

    def blocked(
        self, x: int, y: int, width: int, height: int, *, mover: MoverKind = "walker"
    ) -> Bools:
        """A boolean ``[y, x]`` array of the tiles in a rectangle that stop a mover."""
        return blocked_on(self._tiles.area, checked_rect(x, y, width, height), mover)

    def nearest_open(
        self, x: float, y: float, *, mover: MoverKind = "walker", radius: float = 256, size: int = 1
    ) -> Tile | None:
        """The tile nearest to a point where the mover can be; None if none is within ``radius``."""
        if at_least_zero("radius", radius) > MAX_OPEN_RADIUS:
            raise ValueError(f"radius must be at most {MAX_OPEN_RADIUS:,}, got {radius}")
        size = in_range("size", size, 1, MAX_SIZE)
        return nearest_open(self._tiles, (x, y), mover, size, float(radius))

    # Changing

    def set_biome(self, x: float, y: float, name: str) -> None:
        """Change a biome. A change between open land, solid land and water removes its object."""
        check_order("set_biome", "(x, y, name)", (x, y, name), name)
        self._edit(Draft.set_biome, tile_at(x, y), name)

    def set_floor(self, x: float, y: float, name: str | None) -> None:
        """Set a tile's floor, or remove it with None. Any object there stays."""
        check_order("set_floor", "(x, y, name)", (x, y, name), name)
        self._edit(Draft.set_floor, tile_at(x, y), name)

    def place_object(self, name: str, x: float, y: float) -> WorldObject:
        """Place an object on a tile, replacing any that it overlaps, and return its record."""
        check_order("place_object", "(name, x, y)", (name, x, y), name)
        return self._edit(Draft.place_object, name, tile_at(x, y))

    def remove_object(self, record: WorldObject) -> None:
        """Take an object away, by its record from `Area.objects` or `object_at`."""
        self._edit(Draft.remove_object, record)

    def set_state(self, record: WorldObject, /, **values: Any) -> None:
        """Update an object's state with JSON values. They are saved until it is removed."""
        self._edit(Draft.set_state, record, values)

    def place_structure(
        self, name: str, x: float, y: float, *, angle: int = 0, mirrored: bool = False
    ) -> Feature:
        """Build a structure with (x, y) as its lower-left tile: mirrored, then turned clockwise."""
        check_order("place_structure", "(name, x, y)", (name, x, y), name)
        return self._edit(Draft.place_structure, name, tile_at(x, y), turn_of(angle, mirrored))

    def revert(self, x: float, y: float, width: int = 1, height: int = 1) -> None:
        """Discard a rectangle's edits, which restores its generated biomes, floors and objects."""
        self._edit(Draft.revert, checked_rect(*tile_at(x, y), width, height))

    def export_edits(self, since: int = 0) -> dict[str, Any]:
        """What was edited on any level after a `revision`, as JSON data for `apply_edits`."""
        return self._levels.export(whole("since", since))

    def apply_edits(self, data: dict[str, Any]) -> None:
        """Apply data from `export_edits` or `undoable`. If any of it is bad, nothing changes.

        Raises:
            ValueError: The data is malformed, or has a name that the config lacks.
        """
        self._levels.apply(data)

    def undoable(self) -> AbstractContextManager[dict[str, Any]]:
        """For ``with ... as step``: afterward, ``apply_edits(step)`` undoes the block's edits."""
        return self._levels.recording()

    def reload(self, config: ConfigSource | None = None) -> None:
        """Switch every level to a new config, keeping the edits. By default, reread the file.

        Raises:
            ConfigError: The config is bad, or does not fit the edits or the hooks. Nothing changes.
        """
        if config is None:
            config = top.files[0] if (top := self._levels.config).files else top
        self._levels.reload(load_config(config), self._worlds)

    @property
    def revision(self) -> int:
        """A number that rises with every edit and reload, on any level."""
        return self._levels.revision

    @property
    def reloads(self) -> int:
        """A number that rises with every reload. For procgen's own use."""
        return self._levels.reloads

    def changes_since(self, revision: int) -> list[Rect] | None:
        """Each (x, y, width, height) changed since a `revision`; None if any tile may have."""
        is_past = whole("revision", revision) <= self.revision
        return self._levels.logs[self._name].since(revision) if is_past else None

    # Saving

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Save the seed, config, `data` and every level's edits. Later saves write only changes.

        Args:
            path: A new file, or one that this world was opened from or saved to.
            overwrite: Replace any other file there too.

        Raises:
            SaveError: It could not be saved. The file is as it was.
        """
        with _first_import:
            from procgen.world.storage.saves.writing import write_save
        with self._levels.writing:
            write_save(Path(path), self._levels, overwrite)

    @classmethod
    def open(
        cls,
        path: FilePath,
        config: ConfigSource | None = None,
        *,
        chunk_size: int = 64,
        fields: Mapping[str, FieldHook] | None = None,
        finish: FinishHook | None = None,
        stages: Iterable[Stage] | None = None,
        cache_bytes: int | None = None,
    ) -> Self:
        """Open a save, with its own config or the one given. Pass the same hooks as before.

        Raises:
            SaveError: The file is no whole save, or does not fit the config or the hooks.
        """
        with _first_import:
            from procgen.world.storage.saves.reading import read_save
        rules, hooks = (
            None if config is None else load_config(config),
            Hooks.of(fields, finish, stages),
        )
        levels = read_save(Path(path), rules, hooks)
        # A game passes the same hooks for every save, though an older one may not use them all.
        used = vars(hooks.used_by(levels.config))
        sizes: dict[str, Any] = {"chunk_size": chunk_size, "cache_bytes": cache_bytes}
        world = cls(levels.config, levels.seed, **sizes, **used)
        levels.chunk_size, levels.cache_bytes = world.chunk_size, world._levels.cache_bytes
        world._join(levels, SURFACE, {})
        return world

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_levels": self._levels.snapshot(), "_worlds": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._join(Levels.restored(state["_levels"]), self._name, {})

    def __repr__(self) -> str:
        level = "" if self._name == SURFACE else f", level {self._name!r}"
        return f"<World of {len(self.biomes)} biomes, seed {self.seed!r}{level}>"

    @property
    def _tiles(self) -> Tiles:
        return self._levels.tiles[self._name]

    def _kind(self, kind: str | None) -> str | None:
        stages = self._levels.hooks.stages
        return None if kind is None else known_kind(kind, self.terrain.rules, stages)

    def _ground(self, mover: MoverKind, size: int) -> Ground[WorldSource]:
        return Ground(WorldSource(self._tiles, self._levels.logs[self._name]), mover, size)

    def _join(self, levels: Levels, name: str, worlds: dict[str, World]) -> None:
        """Become the front door of one level."""
        levels.load(name)
        self._levels, self._name, self._worlds = levels, name, worlds
        worlds[name] = self

    def _edit(self, action: Callable[..., T], *arguments: Any) -> T:
        levels = self._levels
        with levels.writing:
            result = action(draft := Draft(levels.tiles[self._name]), *arguments)
            levels.commit(self._name, draft.changes)
        return result

"""An endless list of wall sprites, which are made only when they are asked about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from weakref import WeakValueDictionary

import arcade
from arcade.types import Point, RGBOrA255

from procgen.arcade.physics.blocked_tiles import SQUARE, BlockedTiles
from procgen.arcade.physics.engine_guard import PhysicsEngineGuard
from procgen.arcade.pixels import Box, PixelGrid
from procgen.arcade.view import View
from procgen.lru import LruCache
from procgen.terrain.passage import MoverKind, check_mover
from procgen.units import Rect, Tile
from procgen.world import World

_MAX_KEPT = 4096  # sprites
_SIGHT = 64  # tiles from the middle of a view within which walls are listed


class Wall(arcade.SpriteSolidColor):
    """One blocked tile, as collisions report it.

    Attributes:
        tile: Its (x, y) in the world, for `World.object_at` or an edit.
    """

    def __init__(self, tile: Tile, size: float, center: tuple[float, float]) -> None:
        super().__init__(1, 1, *center)
        self.scale = size
        self.tile = tile


class Walls(arcade.SpriteSequence[Wall]):
    """The world's blocked tiles, for wherever arcade takes a `SpriteList` of walls.

    Collisions are answered from the world's tiles, so they are right anywhere, drawn yet or not,
    and follow edits at once. Only iterating and ``len`` cannot cover an endless world: they give
    the walls that were last on screen.
    """

    def __init__(self, blocked_tiles: BlockedTiles, views: Sequence[View]) -> None:
        self.blocked_tiles = blocked_tiles
        self.guard = PhysicsEngineGuard(blocked_tiles)
        self._views = views
        self._kept: LruCache[Tile, Wall] = LruCache(_MAX_KEPT)
        self._kept_origin = blocked_tiles.grid.origin
        self._listed: list[Wall] = []
        self._listed_for: object = None

    # Arcade sends every collision query to the spatial hash, if there is one.

    @property
    def spatial_hash(self) -> Walls:
        return self

    def get_sprites_near_sprite(self, sprite: arcade.BasicSprite) -> set[Wall]:
        return set(self._walls(self.guard.tiles_near(sprite)))

    def get_sprites_near_point(self, point: Point) -> set[Wall]:
        if not self.blocked_tiles.covers(point):
            return set()
        return set(self._walls([self.blocked_tiles.grid.tile_at(point)]))

    def get_sprites_near_rect(self, rect: arcade.Rect) -> set[Wall]:
        size = Box(0, 0, rect.width, rect.height)  # an endless one's `right` may be NaN
        self.blocked_tiles.check_size(size)
        box = Box(rect.left, rect.bottom, rect.right, rect.top)
        return set(self._walls(self.blocked_tiles.under(box)))

    def get_nearby_sprites_gpu(self, pos: Point, size: Point) -> list[Wall]:
        box = Box(pos[0], pos[1], pos[0], pos[1]).grown(max(abs(size[0]), abs(size[1])))
        return self._walls(self.blocked_tiles.under(box))

    def __bool__(self) -> bool:
        return True  # the physics engines drop a list of walls that is empty

    def __len__(self) -> int:
        return len(self._on_screen())

    def __iter__(self) -> Iterator[Wall]:
        return iter(self._on_screen())

    def __getitem__(self, index: int) -> Wall:
        return self._on_screen()[index]

    def __contains__(self, wall: object) -> bool:
        return isinstance(wall, Wall) and self.blocked_tiles.blocks(*wall.tile)

    def draw_hit_boxes(self, color: RGBOrA255 = (0, 0, 0, 255), line_thickness: float = 1) -> None:
        """Outline the walls that are on screen."""
        ends = []
        for wall in self:
            corners = wall.hit_box.get_adjusted_points()
            for index, corner in enumerate(corners):
                ends += [corners[index - 1], corner]
        if ends:
            arcade.draw_lines(ends, color, line_thickness)

    # The rest of what a sprite list must have. Walls do not move, and the layer draws them.

    def _nothing(self, *args: Any, **kwargs: Any) -> None:
        pass

    update = update_animation = draw = _write_sprite_buffers_to_gpu = _nothing

    def _walls(self, tiles: Iterable[Tile]) -> list[Wall]:
        """A sprite for each tile: the same one from query to query, as the engines expect."""
        grid = self.blocked_tiles.grid
        if self._kept_origin != grid.origin:
            self._kept_origin = grid.origin
            self._kept.clear()
        walls = []
        for tile in tiles:
            if (wall := self._kept.get(tile)) is None:
                self._kept[tile] = wall = Wall(tile, grid.tile_size, grid.center_of(tile))
            walls.append(wall)
        return walls

    def _on_screen(self) -> list[Wall]:
        rects = [view.tiles.overlap(Rect.around(*view.anchor, _SIGHT)) for view in self._views]
        keys = (key for rect in rects if rect for key in rect.in_units_of(SQUARE).points())
        state = rects, list(map(self.blocked_tiles.bits, keys)), self.blocked_tiles.grid.origin
        if state != self._listed_for:
            tiles = {tile for rect in rects if rect for tile in self.blocked_tiles.within(rect)}
            self._listed, self._listed_for = self._walls(sorted(tiles)), state
        return self._listed


class WallSets:
    """A layer's `Walls` for each mover, made on first use. A function's last while in use."""

    def __init__(self, world: World, grid: PixelGrid, views: Sequence[View]) -> None:
        self._world = world
        self._grid = grid
        self._views = views
        self._sets: WeakValueDictionary[MoverKind, Walls] = WeakValueDictionary()
        self._built_in: list[Walls] = []

    def __getitem__(self, mover: MoverKind) -> Walls:
        check_mover(mover)
        walls = self._sets.get(mover)
        if walls is None:
            walls = self._sets[mover] = Walls(
                BlockedTiles(self._world, self._grid, mover), self._views
            )
            if isinstance(mover, str):
                self._built_in.append(walls)
        return walls

    def __iter__(self) -> Iterator[Walls]:
        return iter(list(self._sets.values()))

"""What a layer keeps for each level of a world, and how its walls follow the one that is shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from arcade import ArcadeContext, BasicSprite

from procgen.arcade.ground import Ground
from procgen.arcade.ground.painter import Quality
from procgen.arcade.physics import WallSets
from procgen.arcade.pixels import PixelGrid
from procgen.arcade.scenery import Scenery
from procgen.arcade.sprites import SpriteRegistry
from procgen.arcade.view import FrameViews
from procgen.lru import LruCache
from procgen.units import Rect
from procgen.water import Water
from procgen.world import World

_KEPT_PICTURES = 3  # levels whose ground and objects stay on the GPU, the one shown included


class ShownWorld:
    """Stands in for whichever level is shown. To its users, a change of level is like a reload."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._offset = 0  # from the world's revisions to its own
        self._first = 0  # its revision when this level came to be shown

    def __getattr__(self, name: str) -> Any:
        return getattr(self._world, name)

    @property
    def revision(self) -> int:
        """As `World.revision`."""
        return self._world.revision + self._offset

    def changes_since(self, revision: int) -> list[Rect] | None:
        """As `World.changes_since`."""
        return (
            None if revision < self._first else self._world.changes_since(revision - self._offset)
        )

    def show(self, world: World) -> None:
        """Stand in for another level of the same world, which counts the same revisions."""
        self._world, self._offset = world, self._offset + 1
        self._first = self.revision


class Level(NamedTuple):
    """What moves on one level. It stands still while another is shown."""

    water: Water
    sprites: SpriteRegistry


class Picture(NamedTuple):
    """What draws one level."""

    ground: Ground
    scenery: Scenery


class Levels:
    """The levels that a layer has shown.

    Attributes:
        wall_sets: Those of whichever is shown.
    """

    def __init__(self, world: World, grid: PixelGrid, views: FrameViews) -> None:
        self._grid = grid
        self._shown = ShownWorld(world)
        self.wall_sets = WallSets(cast(World, self._shown), grid, views)
        self._levels: dict[World, Level] = {}
        self._pictures = LruCache[World, Picture](_KEPT_PICTURES)

    def level(self, world: World) -> Level:
        """A level's water and sprites, which are made at the first call."""
        if world not in self._levels:
            water = Water(world)
            self._levels[world] = Level(water, SpriteRegistry(water, self._grid, self.wall_sets))
        return self._levels[world]

    def picture(self, world: World, ctx: ArcadeContext, quality: Quality) -> Picture:
        """What draws a level. Making one may drop that of the level shown longest ago."""
        water = self.level(world).water
        picture = self._pictures.fetch(
            world, lambda: Picture(Ground(ctx, world, water, quality), Scenery(ctx, world, water))
        )
        picture.ground.set_quality(quality)
        return picture

    def show(self, world: World) -> None:
        """Have the walls be this level's, and forget levels with neither picture nor sprites."""
        self._shown.show(world)
        levels = self._levels.items()
        self._levels = {
            w: level for w, level in levels if w in self._pictures or len(level.sprites)
        }

    def holding(self, sprite: BasicSprite) -> Level | None:
        """The level that a sprite is on."""
        return next((level for level in self._levels.values() if sprite in level.sprites), None)

    def bring(self, sprites: Sequence[BasicSprite], world: World) -> list[BasicSprite]:
        """Move sprites to a level, with what they carry. Returns those that were on another."""
        goal = self.level(world).sprites
        others = [level.sprites for level in self._levels.values() if level.sprites is not goal]
        return [sprite for other in others for sprite in other.hand_over(sprites, goal)]

    def shift(self, dx: float, dy: float) -> None:
        """Move every level's sprites along with the origin."""
        for level in self._levels.values():
            level.sprites.shift(dx, dy)

    def remove_sprites(self) -> None:
        """Let go of every sprite on every level."""
        for level in self._levels.values():
            level.sprites.clear()

    def drop_pictures(self) -> None:
        """Let go of all that is on the GPU."""
        self._pictures.clear()

"""Every sprite that the game has handed to a layer."""

from __future__ import annotations

from collections.abc import Callable

from arcade import BasicSprite, SpriteList

from procgen.arcade.physics import WallSets
from procgen.arcade.pixels import Box, PixelGrid, checked, place
from procgen.arcade.scenery import SpritePose
from procgen.arcade.sprites.roles import (
    FloatingSprite,
    PlainSprite,
    RidingSprite,
    Throw,
    ThrownSprite,
    WadingSprite,
)
from procgen.terrain.passage import MoverKind
from procgen.units import WORLD
from procgen.water import Thrown, Water


class _WatchedList(SpriteList[BasicSprite]):
    """A list that is never drawn. Being in one is how the layer learns of ``sprite.kill()``."""

    def __init__(self, on_remove: Callable[[BasicSprite], None]) -> None:
        super().__init__(lazy=True)
        self._on_remove = on_remove

    def remove(self, sprite: BasicSprite) -> None:
        super().remove(sprite)
        self._on_remove(sprite)


class SpriteRegistry:
    """Keeps the role of each sprite, and its body in the water for just as long."""

    def __init__(self, water: Water, grid: PixelGrid, wall_sets: WallSets) -> None:
        self._water = water
        self._world = water.world
        self._grid = grid
        self._wall_sets = wall_sets
        self._revision = self._world.revision
        self._roles: dict[BasicSprite, PlainSprite] = {}
        self._by_body: dict[object, BasicSprite] = {}
        self._watched = _WatchedList(self._unregister)

    def add(
        self,
        sprite: BasicSprite,
        mover: MoverKind | None,
        *,
        floats: bool,
        aboard: BasicSprite | None,
        shadow: bool,
        slides: bool,
    ) -> None:
        """Take in a sprite that the game moves, or that drifts. See `WorldLayer.add`."""
        check_sprite(sprite)
        role: PlainSprite
        if aboard is not None:
            if aboard is sprite or aboard not in self._roles:
                raise ValueError(f"aboard must be another sprite in this layer, got {aboard!r}")
            role, shadow = RidingSprite(sprite, self._grid, lambda: self._roles.get(aboard)), False
        elif floats or mover == "boat":
            # What drifts may lie on a beach or out at sea: only what blocks sight is in its way.
            walls = self._wall_sets["sight" if mover is None or mover == "walker" else mover]
            role = FloatingSprite(sprite, self._grid, self._water, walls, steered=not floats)
        elif mover is None:
            role = PlainSprite(sprite, self._grid)
        else:
            role = WadingSprite(sprite, self._grid, self._water, self._wall_sets[mover])
        role.shadow, role.slides = shadow, slides
        self._register(role)

    def throw(self, sprite: BasicSprite, body: Thrown, linger: float | None) -> Throw:
        """Take in a sprite that goes where a thrown body does."""
        thrown = ThrownSprite(sprite, self._grid, body, linger)
        self._register(thrown)
        return Throw(thrown)

    def remove(self, sprite: BasicSprite) -> None:
        """Drop a sprite, if it is here."""
        if sprite in self._roles:
            self._watched.remove(sprite)

    def clear(self) -> None:
        """Drop every sprite."""
        for sprite in self.sprites():
            self.remove(sprite)

    def sprites(self) -> list[BasicSprite]:
        """A copy, which stays good while sprites come and go."""
        return list(self._roles)

    def sprite_of(self, body: object) -> BasicSprite | None:
        """The sprite that a body in the water stands for."""
        return self._by_body.get(body)

    def poses(self) -> list[SpritePose]:
        """How to draw each sprite now."""
        return [role.pose() for sprite, role in self._roles.items() if sprite.visible]

    def shift(self, dx: float, dy: float) -> None:
        """Move every sprite along with the origin."""
        for sprite in self._roles:
            place(sprite, (sprite.center_x + dx, sprite.center_y + dy))

    def before_water_step(self) -> None:
        """Before the water steps: settle where each sprite is, and tell the water."""
        if self._revision != self._world.revision:
            self._rescue()
        self._slide_around_corners()
        for sprite, role in self._roles.items():
            try:
                role.before_water_step()
            except ValueError as error:
                if WORLD.contains(*self._grid.to_tiles(sprite.position)):
                    raise  # one of the game's hooks
                kind = type(sprite).__name__
                raise ValueError(f"an added {kind} is at {sprite.position}: {error}") from None

    def after_water_step(self, delta_time: float) -> None:
        """After the water steps: move what it carries, and drop what has gone."""
        for role in list(self._roles.values()):
            role.after_water_step(delta_time)
            if role.done:
                role.sprite.kill()

    def _register(self, role: PlainSprite) -> None:
        self.remove(role.sprite)
        self._watched.append(role.sprite)
        self._roles[role.sprite] = role
        if role.body:
            self._by_body[role.body] = role.sprite

    def _unregister(self, sprite: BasicSprite) -> None:
        role = self._roles.pop(sprite)
        role.done = True
        if body := role.body:
            del self._by_body[body]
            self._water.remove(body)

    def _rescue(self) -> None:
        """Free the sprites whose ground has changed, if it is now in their way."""
        since, self._revision = self._revision, self._world.revision
        changes = self._world.changes_since(since)  # second, so no other thread's edit is missed
        changed = {tile for rect in changes or () for tile in rect.points()}
        for sprite, role in self._roles.items():
            if role.walls is None:
                continue
            blocking = role.walls.blocked_tiles.under(Box.of(sprite))
            if blocking and (changes is None or not changed.isdisjoint(blocking)):
                _move(sprite, role.walls.blocked_tiles.rescue(sprite))

    def _slide_around_corners(self) -> None:
        for walls in self._wall_sets:
            for sprite, push in walls.guard.take_pushes():
                if sprite in self._roles and self._roles[sprite].slides:
                    _move(sprite, walls.blocked_tiles.side_step(sprite, push))


def check_sprite(sprite: BasicSprite) -> None:
    """Refuse what is not a sprite, or is nowhere."""
    if not isinstance(sprite, BasicSprite):
        raise TypeError(f"sprite must be an arcade sprite, got {sprite!r}")
    checked("the sprite's position", sprite.position)


def _move(sprite: BasicSprite, move: tuple[float, float] | None) -> None:
    if move:
        place(sprite, (sprite.center_x + move[0], sprite.center_y + move[1]))

"""Every sprite that the game has handed to a layer."""

from __future__ import annotations

from collections.abc import Callable

from arcade import BasicSprite, SpriteList

from procgen.arcade.physics import WallSets
from procgen.arcade.physics.obstacles import rescue, side_step
from procgen.arcade.pixels import Box, PixelGrid, checked, place
from procgen.arcade.scenery import Figure
from procgen.arcade.sprites.actors import Actor, Missile, Passenger, Throw, Vessel, Wader
from procgen.units import WORLD
from procgen.water import Thrown, Water
from procgen.world.passage import MoverKind


class _Roll(SpriteList[BasicSprite]):
    """A list that is never drawn. Being in one is how the layer learns of ``sprite.kill()``."""

    def __init__(self, on_remove: Callable[[BasicSprite], None]) -> None:
        super().__init__(lazy=True)
        self._on_remove = on_remove

    def remove(self, sprite: BasicSprite) -> None:
        super().remove(sprite)
        self._on_remove(sprite)


class Cast:
    """Keeps an `Actor` for each sprite, and its body in the water for just as long."""

    def __init__(self, water: Water, grid: PixelGrid, wall_sets: WallSets) -> None:
        self._water = water
        self._world = water.world
        self._grid = grid
        self._wall_sets = wall_sets
        self._revision = self._world.revision
        self._actors: dict[BasicSprite, Actor] = {}
        self._by_body: dict[object, BasicSprite] = {}
        self._roll = _Roll(self._dismiss)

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
        actor: Actor
        if aboard is not None:
            if aboard is sprite or aboard not in self._actors:
                raise ValueError(f"aboard must be another sprite in this layer, got {aboard!r}")
            actor, shadow = Passenger(sprite, self._grid, lambda: self._actors.get(aboard)), False
        elif floats or mover == "boat":
            # What drifts may lie on a beach or out at sea: only what blocks sight is in its way.
            walls = self._wall_sets["sight" if mover is None or mover == "walker" else mover]
            actor = Vessel(sprite, self._grid, self._water, walls, steered=not floats)
        elif mover is None:
            actor = Actor(sprite, self._grid)
        else:
            actor = Wader(sprite, self._grid, self._water, self._wall_sets[mover])
        actor.shadow, actor.slides = shadow, slides
        self._enlist(actor)

    def throw(self, sprite: BasicSprite, body: Thrown, linger: float | None) -> Throw:
        """Enlist a sprite that goes where a thrown body does."""
        missile = Missile(sprite, self._grid, body, linger)
        self._enlist(missile)
        return Throw(missile)

    def remove(self, sprite: BasicSprite) -> None:
        """Drop a sprite, if it is here."""
        if sprite in self._actors:
            self._roll.remove(sprite)

    def clear(self) -> None:
        """Drop every sprite."""
        for sprite in self.sprites():
            self.remove(sprite)

    def sprites(self) -> list[BasicSprite]:
        """A copy, which stays good while sprites come and go."""
        return list(self._actors)

    def sprite_of(self, body: object) -> BasicSprite | None:
        """The sprite that a body in the water stands for."""
        return self._by_body.get(body)

    def figures(self) -> list[Figure]:
        """How to draw each sprite now."""
        return [actor.figure() for sprite, actor in self._actors.items() if sprite.visible]

    def shift(self, dx: float, dy: float) -> None:
        """Move every sprite along with the origin."""
        for sprite in self._actors:
            place(sprite, (sprite.center_x + dx, sprite.center_y + dy))

    def stir(self) -> None:
        """Before the water steps: settle where each sprite is, and tell the water."""
        if self._revision != self._world.revision:
            self._rescue()
        self._ease_around_corners()
        for sprite, actor in self._actors.items():
            try:
                actor.stir()
            except ValueError as error:
                if WORLD.contains(*self._grid.to_tiles(sprite.position)):
                    raise  # one of the game's hooks
                kind = type(sprite).__name__
                raise ValueError(f"an added {kind} is at {sprite.position}: {error}") from None

    def follow(self, delta_time: float) -> None:
        """After the water steps: move what it carries, and drop what has gone."""
        for actor in list(self._actors.values()):
            actor.follow(delta_time)
            if actor.done:
                actor.sprite.kill()

    def _enlist(self, actor: Actor) -> None:
        self.remove(actor.sprite)
        self._roll.append(actor.sprite)
        self._actors[actor.sprite] = actor
        if actor.body:
            self._by_body[actor.body] = actor.sprite

    def _dismiss(self, sprite: BasicSprite) -> None:
        actor = self._actors.pop(sprite)
        actor.done = True
        if body := actor.body:
            del self._by_body[body]
            self._water.remove(body)

    def _rescue(self) -> None:
        """Free the sprites whose ground has changed, if it is now in their way."""
        since, self._revision = self._revision, self._world.revision
        changes = self._world.changes_since(since)  # second, so no other thread's edit is missed
        changed = {tile for rect in changes or () for tile in rect.points()}
        for sprite, actor in self._actors.items():
            if actor.walls is None:
                continue
            blocking = actor.walls.obstacles.under(Box.of(sprite))
            if blocking and (changes is None or not changed.isdisjoint(blocking)):
                _move(sprite, rescue(actor.walls.obstacles, sprite))

    def _ease_around_corners(self) -> None:
        for walls in self._wall_sets:
            for sprite, push in walls.leash.take_pushes():
                if sprite in self._actors and self._actors[sprite].slides:
                    _move(sprite, side_step(walls.obstacles, sprite, push))


def check_sprite(sprite: BasicSprite) -> None:
    """Refuse what is not a sprite, or is nowhere."""
    if not isinstance(sprite, BasicSprite):
        raise TypeError(f"sprite must be an arcade sprite, got {sprite!r}")
    checked("the sprite's position", sprite.position)


def _move(sprite: BasicSprite, move: tuple[float, float] | None) -> None:
    if move:
        place(sprite, (sprite.center_x + move[0], sprite.center_y + move[1]))

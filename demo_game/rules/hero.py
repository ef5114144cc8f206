"""The hero gets about on foot or by boat: two sprites, each with its own walls."""

import math

import arcade

from demo_game.rules.ground import is_obstacle
from demo_game.rules.props import HALF_WIDTH, figure
from demo_game.units import TILE_SIZE, Point, Tile, ahead, eased, middle_of, tile_of
from procgen.arcade import WorldLayer

WALKING_SPEED, ROWING_SPEED = 5.0, 6.0  # tiles a second
SPRINT = 1.7  # times as fast
WALKING_LAG, ROWING_LAG = 0.06, 0.4  # seconds to get up to speed, or to stop
FASTEST = 14.0  # tiles a second; a config's `speed` must not carry the hero through a wall
LAMPLIGHT = 6.5  # tiles
LOOK_AHEAD = HALF_WIDTH + 0.12  # tiles at which the hero takes to the boat, or leaves it
SIDESTEPS = 0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6, 0.8, -0.8  # tiles; enough to pass one tree


class Hero:
    """Walks, sprints, wades, and takes a boat where the water is too deep.

    Attributes:
        velocity: In tiles a second.
        heading: The last direction of travel, in radians.
    """

    def __init__(self, land: WorldLayer, place: Point, aboard: bool) -> None:
        self.sprite, self.boat = figure(), figure()
        self.aboard = False
        self.velocity: Point = 0, 0
        self.heading = -math.pi / 2
        self._land = land
        self._walking = arcade.PhysicsEngineSimple(self.sprite, land.walls)
        self._rowing = arcade.PhysicsEngineSimple(self.boat, land.walls_for("boat"))
        aboard = aboard and land.world.biome_at(*place).water
        # The config may have been edited since a save, and put a tree or a cliff here.
        free = self._nearest_open(place, aboard, 256) or land.world.spawn_point()
        self.set_down(place if free == tile_of(place) else middle_of(free), aboard)
        land.set_light(self.sprite, LAMPLIGHT * TILE_SIZE, (255, 206, 150), intensity=0.8)

    @property
    def place(self) -> Point:
        """Where the feet are, in tiles."""
        return self._land.to_tiles((self.boat if self.aboard else self.sprite).position)

    def move(self, direction: Point, sprinting: bool, delta_time: float) -> None:
        """Go in a direction, of any length; (0, 0) stops."""
        if moving := any(direction):
            self.heading = math.atan2(direction[1], direction[0])
            self._cross_the_shore()
        if self.aboard and not self._land.world.biome_at(*self.place).water:
            self.set_down(self.place, aboard=False)  # a reload has drained the sea
        course = self.heading + (self._swerve() if moving and not all(direction) else 0)
        goal = ahead((0, 0), course, self._top_speed(sprinting) * moving)
        lag = ROWING_LAG if self.aboard else WALKING_LAG
        x, y = (eased(v, g, lag, delta_time) for v, g in zip(self.velocity, goal, strict=True))
        self.velocity = (x, y) if moving or math.hypot(x, y) > 0.05 else (0, 0)
        body = self.boat if self.aboard else self.sprite
        body.change_x, body.change_y = (v * TILE_SIZE * delta_time for v in self.velocity)
        (self._rowing if self.aboard else self._walking).update()
        self.sprite.position = body.position

    def toggle_boat(self) -> bool:
        """Get in or out, if there is a place for it within a few steps."""
        tile = self._nearest_open(self.place, not self.aboard, 3)
        if tile is not None:
            self.set_down(self._step_onto(tile), not self.aboard)
        return tile is not None

    def set_down(self, place: Point, aboard: bool) -> None:
        """Put the hero at a point, in the boat or on foot."""
        self.aboard = aboard
        self.sprite.position = self.boat.position = self._land.to_pixels(place)
        if aboard:
            self._land.add(self.boat, "boat", shadow=False)
            self._land.add(self.sprite, aboard=self.boat)
        else:
            self._land.add(self.sprite)
            self._land.remove(self.boat)

    def _top_speed(self, sprinting: bool) -> float:
        ground = self._land.world.speed_at(*self.place)
        speed = ROWING_SPEED if self.aboard else WALKING_SPEED * ground
        return min(speed * (SPRINT if sprinting else 1), FASTEST)

    def _swerve(self) -> float:
        """Radians to turn by, to pass a tree met head on. The layer's own sliding needs a graze."""
        if self.aboard or self._is_on_a_deck():
            return 0
        world, left = self._land.world, self.heading + math.pi / 2
        front = ahead(self.place, self.heading, LOOK_AHEAD)
        for step in SIDESTEPS:
            shoulders = (ahead(front, left, step + side) for side in (-HALF_WIDTH, HALF_WIDTH))
            if not any(is_obstacle(world, tile_of(point)) for point in shoulders):
                return math.copysign(math.pi / 4, step) if step else 0
        return 0

    def _cross_the_shore(self) -> None:
        """Launch the boat on walking into deep water, and leave it on rowing into land."""
        world, (x, y) = self._land.world, self.place
        east, north = (round(part) for part in ahead((0, 0), self.heading, 1))
        tile = tile_of((x + east * LOOK_AHEAD, y + north * LOOK_AHEAD))
        ground = world.biome_at(*tile)
        # The edge of a bridge or a pier stops the hero, who would else fall off at every turn.
        is_deep = ground.water and ground.solid and not world.floor_at(*tile)
        wants_other = not ground.water if self.aboard else is_deep and not self._is_on_a_deck()
        if wants_other and self._nearest_open(middle_of(tile), not self.aboard, 1) == tile:
            self.set_down(self._step_onto(tile), not self.aboard)

    def _is_on_a_deck(self) -> bool:
        world = self._land.world
        return world.biome_at(*self.place).water and world.floor_at(*self.place) is not None

    def _nearest_open(self, place: Point, aboard: bool, radius: int) -> Tile | None:
        return self._land.world.nearest_open(
            *place, mover="boat" if aboard else "walker", radius=radius
        )

    def _step_onto(self, tile: Tile) -> Point:
        """The nearest point that has the whole hit box on a tile."""
        margin = HALF_WIDTH + 0.02
        x, y = (
            min(max(now, edge + margin), edge + 1 - margin)
            for now, edge in zip(self.place, tile, strict=True)
        )
        return x, y

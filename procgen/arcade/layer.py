"""The front door: `WorldLayer` checks arguments, and hands the work to the parts beside it."""

from __future__ import annotations

import logging
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, Literal

import arcade
from arcade.gl.types import BlendFunction, OpenGlFilter, PyGLenum
from arcade.types import RGBOrA255

from procgen import kernels
from procgen.arcade.events import ChunkTracker, Event, LayerEvents
from procgen.arcade.feet import Feet, Figure, fit_hit_box
from procgen.arcade.frame import FrameRenderer
from procgen.arcade.gpu import context_of
from procgen.arcade.ground.painter import Quality
from procgen.arcade.levels import Levels, Picture
from procgen.arcade.light import LayerLight, LightSettings
from procgen.arcade.live_config import LiveConfig
from procgen.arcade.physics import Walls
from procgen.arcade.pixels import FloatingOrigin, PixelGrid, Position, checked, place
from procgen.arcade.sprites import Settings, Throw, check_sprite
from procgen.arcade.sprites.drawing import DrawOptions
from procgen.arcade.view import FrameViews, View
from procgen.checks import above_zero, at_least_zero, finite
from procgen.config.model import Biome
from procgen.errors import ConfigError
from procgen.terrain.area import WorldObject
from procgen.terrain.passage import MoverKind
from procgen.units import Point, Tile
from procgen.water import Thrown, Water
from procgen.world import World

_SCENERY_SHARE = 1 / 3  # of the budget, at most; the ground gets all that is left

_log = logging.getLogger("procgen")


class WorldLayer(LayerEvents, LayerLight):
    """A `World` on screen: its ground, water and objects, and the game's sprites among them.

    Call `update` and `draw` each frame, or put the layer in an `arcade.Scene`. Positions are in
    pixels. Events are sent from `update`, to handlers set with ``push_handlers`` or ``@event``.

    Args:
        world: What to show. Edit it at any time; the layer follows.
        tile_size: The width of a tile in pixels.
        quality: ``"high"``, ``"medium"`` or ``"low"``. Lower is plainer and faster.
        budget: Seconds that one `update` may spend making ground ahead of the cameras.
        live_reload: Reload the world whenever its config file, or one that it extends, is saved.
        floating_origin: Keep pixel coordinates small however far the camera goes, for the sake of
            sprites that the game draws itself. See `on_origin_shift`.

    Attributes:
        visible: False makes `draw` do nothing, as with a `SpriteList`.
    """

    def __init__(
        self,
        world: World,
        tile_size: float = 32,
        *,
        quality: Quality = "high",
        budget: float = 0.002,
        live_reload: bool = False,
        floating_origin: bool = False,
    ) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, such as World('default'), got {world!r}")
        above_zero("tile_size", tile_size)
        self.budget = budget
        self.visible = True
        self._window = arcade.get_window()
        kernels.warm_up()
        self._grid = PixelGrid(tile_size)
        self._views = FrameViews()
        self._closed = False
        self._events: deque[Event] = deque()
        self._levels = Levels(world, self._grid, self._views)
        self._chunks = ChunkTracker(world.chunk_size)
        self._config = LiveConfig(world, watch=live_reload)
        self._origin = FloatingOrigin(self._grid, world.chunk_size) if floating_origin else None
        self._quality = quality
        self._light = LightSettings()
        self._show(world)
        with context_of(self._window):
            self._frame = FrameRenderer(self._window.ctx, self._light)

    @property
    def world(self) -> World:
        """The level that is shown: see `change_level`. For another world, make a new layer."""
        return self._water.world

    @property
    def water(self) -> Water:
        """The world's ripples. Unlike the layer, it counts in tiles."""
        return self._water

    # Each frame

    def update(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Step the water, generate ground ahead of the cameras, and send events.

        Call it after the game has moved its sprites. Other arguments, a `Scene`'s, are ignored.
        """
        self._check_open()
        delta_time = at_least_zero("delta_time", delta_time)
        self._views.is_complete = True
        self._chunks.update(delta_time)
        self._frame.time += delta_time
        near = self._views[0].anchor if self._views else self._grid.origin
        try:
            self._events += self._config.update(near)
            if self._origin and (shift := self._origin.update()):
                self._levels.shift(*shift)
                self._events.appendleft(("on_origin_shift", *shift))
            self._move_water(delta_time)
            self._stream(delta_time)
        finally:  # one of the game's hooks may raise, after the origin has moved
            self._send_events()

    def draw(
        self,
        *,
        chunk_events: bool = True,
        filter: PyGLenum | OpenGlFilter | None = None,
        pixelated: bool | None = None,
        blend_function: BlendFunction | None = None,
        **kwargs: Any,
    ) -> None:
        """Draw through the active camera. Call it once for each camera.

        Args:
            chunk_events: Whether this view loads chunks, as `on_chunk_load` tells. Pass False for a
                minimap, so that nothing is spawned on ground that only the map shows.
            filter: For the game's sprites, as in `SpriteList.draw`.
            pixelated: Likewise. By default they are pixelated if the ground's style is ``tiles``.
            blend_function: Likewise.
            kwargs: Any others of a `Scene`'s, which are ignored.
        """
        self._check_open()
        options = DrawOptions.of(filter, pixelated, blend_function)
        if not self.visible or self._window.closed:
            return
        ctx, camera = self._window.ctx, self._window.current_camera
        view = View.current(ctx, self.tile_size, self._grid.origin)
        if self._origin:
            self._origin.note_camera(camera, leads=self._views.is_complete)
        target = ctx.active_framebuffer
        viewport = id(target), target.viewport
        self._views.note(view, (id(camera), viewport))  # keeps neither alive
        if chunk_events:
            self._chunks.note(view, camera, viewport)
        with context_of(self._window):
            level, picture = self._levels.level(self.world), Picture(self._ground, self._scenery)
            self._frame.draw(level, picture, view, options, self._quality)
            ctx.gc()  # a game that draws off screen may never flip, which is when arcade does it

    def update_animation(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Animate the added sprites, as a `SpriteList` does."""
        for sprite in self._sprites.sprites():
            sprite.update_animation(delta_time, *args, **kwargs)

    def draw_hit_boxes(self, color: RGBOrA255 = (0, 0, 0, 255), line_thickness: float = 1) -> None:
        """Outline the walls on screen and the added sprites."""
        self.walls.draw_hit_boxes(color, line_thickness)
        for sprite in self._sprites.sprites():
            sprite.draw_hit_box(color, line_thickness)

    def close(self) -> None:
        """Unload every chunk, remove the sprites and free the GL objects. The world stays open."""
        if self._closed:
            return
        self._closed = True
        self._levels.remove_sprites()
        self._views.clear()
        if not self._window.closed:  # or else its context has gone, with all that was in it
            with context_of(self._window):
                self._levels.drop_pictures()
                del self._ground, self._scenery, self._frame
                while self._window.ctx.gc():  # a framebuffer's texture goes only after it has
                    pass
        self._events.clear()
        self._chunks.unload_all()
        self._send_events()

    # Levels

    def change_level(self, name: str, *sprites: arcade.BasicSprite) -> None:
        """Show another of `World.levels`. `world`, `water` and all walls are then that level's.

        First `on_chunk_unload` is sent for every chunk, while `world` is still the old level.

        Args:
            name: Such as ``"caves"`` or ``"surface"``.
            sprites: These go too, with what they carry, to the same place or the nearest open one.
                All others wait where they are, unseen, until their level is shown again.
        """
        self._check_open()
        world = self.world.level(name)
        for sprite in sprites:
            check_sprite(sprite)
            if not self._levels.holding(sprite):
                raise ValueError(f"each of sprites must be in this layer, got {sprite!r}")
        try:
            if world is not self.world:
                self._chunks.unload_all()
                self._send_events()
        finally:  # a handler may raise, or close the layer
            if not self._closed:
                self._arrive(world, sprites)

    def level_of(self, sprite: arcade.BasicSprite) -> str | None:
        """The name of the level that a sprite is on; None if it is not in the layer."""
        level = self._levels.holding(sprite)
        return level.water.world.level_name if level else None

    # Sprites and water

    def add(
        self,
        sprite: arcade.BasicSprite,
        mover: MoverKind | None = "walker",
        *,
        floats: bool = False,
        aboard: arcade.BasicSprite | None = None,
        feet: Feet | None = None,
        feet_hit_box: bool = False,
        shadow: bool = True,
        slides: bool = True,
    ) -> None:
        """Draw a sprite depth-sorted with the objects, and let it make ripples. You move it.

        If an edit or a reload turns its ground solid, it is moved to the nearest open tile. Adding
        it again changes its settings, and measures it again.

        Args:
            sprite: Don't also draw it in a list of your own. ``sprite.kill()`` removes it.
            mover: A ``"walker"`` wades and opens roofs. A ``"boat"`` bobs and leaves a wake.
                None touches neither ground nor water, as a bird. A function, as in `walls_for`,
                makes a walker with those walls.
            floats: Ripples and rivers carry it, as far as the bank.
            aboard: A boat that it stands on, instead of on the ground: it is drawn over the boat.
            feet: Where it meets the ground: the ``"bottom"`` or the ``"center"`` of its figure, or
                a point in its texture's pixels, as a hit box's are. By default it is the bottom of
                an upright figure, and else the middle of the hit box, as it is for one put around
                the feet.
            feet_hit_box: Replace its hit box with a small one around its feet, so that it fits
                through doorways and over narrow bridges.
            shadow: Draw a shadow under it, or a ring around it in the water.
            slides: When arcade's engine pushes it at a corner or along a stepped bank, ease it
                past. This is for top-down games, and never acts in an engine with gravity.
        """
        self._check_open()
        if feet_hit_box:
            fit_hit_box(sprite, feet, self.tile_size)
        self._levels.bring([sprite], self.world)
        self._sprites.add(sprite, Settings(mover, floats, feet, shadow, slides), aboard)

    def attach(
        self,
        sprite: arcade.BasicSprite,
        wearer: arcade.BasicSprite,
        offset: Position | None = None,
        *,
        order: float = 1,
        sinks: bool = True,
    ) -> None:
        """Attach a hat, a weapon or a health bar to a sprite, to move and be drawn with it.

        Args:
            sprite: What is worn. If the game moves it, it keeps that new offset.
            wearer: A sprite that is in the layer.
            offset: Pixels from the wearer's center to its own. By default, as they now stand.
            order: Higher is drawn later. The wearer has 0, so a cape has -1.
            sinks: False keeps it out of the water, as a health bar should be.
        """
        self._check_open()
        offset = None if offset is None else checked("offset", offset)
        self._levels.bring([sprite], self.world)
        self._sprites.attach(sprite, wearer, offset, finite("order", order), sinks)

    def feet_of(self, sprite: arcade.BasicSprite) -> Point:
        """The position where a sprite touches the ground. It need not have been added."""
        check_sprite(sprite)
        level = self._levels.holding(sprite)
        return (level.sprites.figure_of(sprite) if level else Figure(sprite, None)).position()

    def tile_of(self, sprite: arcade.BasicSprite) -> Tile:
        """The tile under a sprite's feet."""
        return self.tile_at(self.feet_of(sprite))

    def stand(self, sprite: arcade.BasicSprite, tile: Position) -> None:
        """Move a sprite's feet to a tile's center, with any sprites attached or aboard."""
        (x, y), (feet_x, feet_y) = self.center_of(tile), self.feet_of(sprite)
        if level := self._levels.holding(sprite):
            level.sprites.teleport(sprite, (x - feet_x, y - feet_y))
        else:
            place(sprite, (sprite.center_x + x - feet_x, sprite.center_y + y - feet_y))

    def remove(self, sprite: arcade.BasicSprite) -> None:
        """Take an added or thrown sprite out of the layer. Any other sprite is ignored."""
        if level := self._levels.holding(sprite):
            level.sprites.remove(sprite)

    def splash(self, position: Position, strength: float = 1) -> None:
        """Make a splash. On land or a floor, it does nothing to the water."""
        self.water.splash(*self.to_tiles(position), strength)

    def throw(
        self,
        sprite: arcade.BasicSprite,
        start: Position,
        target: Position,
        kind: Literal["stone", "skipping", "floating"] = "stone",
        *,
        size: float = 1,
        speed: float | None = None,
        linger: float | None = None,
    ) -> Throw:
        """Send a sprite through the air in an arc. The layer moves and draws it from now on.

        Each time that it comes down, on water or on land, `on_splash` is sent.

        Args:
            sprite: What flies. It is removed when it has sunk.
            start: Where from.
            target: Where it first comes down.
            kind: A ``"stone"`` sinks, a ``"skipping"`` one skips on past the target first, and a
                ``"floating"`` thing drifts. On land, all stop.
            size: Bigger things make bigger splashes.
            speed: Pixels a second over the ground. By default a longer throw is a harder one.
            linger: Seconds that it lies on land or floats before it fades away. Default: for ever.

        Returns:
            A handle that tells its state and how often it has skipped.
        """
        self._check_open()
        check_sprite(sprite)
        start = self._grid.to_tiles(checked("start", start))
        target = self._grid.to_tiles(checked("target", target))
        speed = None if speed is None else above_zero("speed", speed) / self.tile_size
        linger = None if linger is None else at_least_zero("linger", linger)
        body = self.water.throw(start, target, kind, size=size, speed=speed)
        self._levels.bring([sprite], self.world)
        return self._sprites.throw(sprite, body, linger)

    @property
    def rain(self) -> float:
        """Drops per second per 100 tiles: 0 is dry, 3 is light, 30 a downpour."""
        return self.water.rain

    @rain.setter
    def rain(self, rate: float) -> None:
        self.water.rain = rate

    # Single objects

    def object_under(self, position: Position) -> WorldObject | None:
        """The topmost object with a pixel drawn at a position, or None. Use it for clicks."""
        self._check_open()
        return self._scenery.object_under(self.to_tiles(position))

    def shake(self, record: WorldObject, strength: float = 1, duration: float = 0.4) -> None:
        """Shake an object for some seconds, as an axe would. A removed object is ignored."""
        self._check_open()
        self._scenery.effects.shake(record, strength, duration)

    def flash(
        self, record: WorldObject, color: RGBOrA255 = (255, 255, 255), duration: float = 0.25
    ) -> None:
        """Flash an object in a color, which fades over some seconds."""
        self._check_open()
        self._scenery.effects.flash(record, color, duration)

    def tint(self, record: WorldObject, color: RGBOrA255 | None) -> None:
        """Multiply an object's colors and alpha, as `Sprite.color` does. None clears the tint.

        It is not saved, and it goes with the object.
        """
        self._check_open()
        self._scenery.effects.tint(record, color)

    # Asking about the ground

    @property
    def walls(self) -> Walls:
        """What stops a walker: solid biomes and solid objects. Use it as a `SpriteList`."""
        return self._levels.wall_sets["walker"]

    def walls_for(self, mover: MoverKind) -> Walls:
        """The walls for another mover: ``"boat"`` (all land), or ``"sight"`` (never water).

        For any other rule, pass a function from an `Area` to a mask of its blocked tiles.
        """
        return self._levels.wall_sets[mover]

    def spawn_point(self) -> Point:
        """The center of the tile that `World.spawn_point` picks."""
        return self._grid.center_of(self.world.spawn_point())

    def biome_at(self, position: Position) -> Biome:
        """The biome of the tile under a position."""
        return self.world.biome_at(*self.tile_at(position))

    def speed_at(self, position: Position) -> float:
        """How fast a walker goes at a position: its floor's ``speed``, or else its biome's."""
        return self.world.speed_at(*self.tile_at(position))

    def is_water(self, position: Position) -> bool:
        """Whether a position is wet, by the shoreline that is drawn. A floor is dry."""
        is_wet = self.water.is_wet(*self.to_tiles(position))
        return is_wet and not self.world.area(*self.tile_at(position), 1, 1).floored.any()

    # Pixels and tiles

    def tile_at(self, position: Position) -> Tile:
        """The (x, y) tile under a pixel position, for the methods of `World`."""
        return self._grid.tile_at(checked("position", position))

    def center_of(self, tile: Position) -> Point:
        """The position of the middle of a tile, such as one that `World` gave."""
        x, y = checked("tile", tile)
        return self._grid.center_of((int(x // 1), int(y // 1)))

    def to_tiles(self, position: Position) -> Point:
        """Convert a position from pixels to tiles, keeping fractions. Save positions this way."""
        return self._grid.to_tiles(checked("position", position))

    def to_pixels(self, point: Position) -> Point:
        """Convert a point from tiles to pixels."""
        return self._grid.to_pixels(checked("point", point))

    # Settings

    @property
    def tile_size(self) -> float:
        """The width of a tile in pixels. It is fixed: zoom with the camera."""
        return self._grid.tile_size

    @property
    def quality(self) -> Quality:
        """``"high"``, ``"medium"`` or ``"low"``. It can be changed at any time."""
        return self._quality

    @quality.setter
    def quality(self, quality: Quality) -> None:
        self._check_open()
        with context_of(self._window):
            self._ground.set_quality(quality)
        self._quality = quality

    @property
    def budget(self) -> float:
        """Seconds that one `update` may spend making ground ahead of the cameras."""
        return self._budget

    @budget.setter
    def budget(self, seconds: float) -> None:
        self._budget = at_least_zero("budget", seconds)

    @property
    def live_reload(self) -> bool:
        """Whether saving one of the world's config files reloads the world. Settable."""
        return self._config.watch

    @live_reload.setter
    def live_reload(self, watch: bool) -> None:
        self._config.watch = watch

    @property
    def config_error(self) -> ConfigError | None:
        """The error from the last live reload; None if it succeeded."""
        return self._config.error

    @property
    def config_warnings(self) -> tuple[str, ...]:
        """A message for each rule that has no effect. After a reload they are logged too."""
        return self._config.warnings()

    @property
    def chunks(self) -> frozenset[Tile]:
        """The (cx, cy) of each chunk that is loaded. See `on_chunk_load`."""
        return frozenset(self._chunks.loaded)

    def _show(self, world: World) -> None:
        with context_of(self._window):
            ground, scenery = self._levels.picture(world, self._window.ctx, self._quality)
            self._ground, self._scenery = ground, scenery
        self._water, self._sprites = self._levels.level(world)
        self._levels.show(world)

    def _arrive(self, world: World, sprites: Sequence[arcade.BasicSprite]) -> None:
        if world is not self.world:
            self._show(world)
            self._views.clear()
            self._frame.spray.clear()
        for sprite in self._levels.bring(sprites, world):
            self._sprites.free(sprite)

    def _move_water(self, delta_time: float) -> None:
        water = self.water
        if water.views != (close_ups := self._views.close_ups()):
            water.views = close_ups
        self._sprites.before_water_step(delta_time)
        water.update(delta_time)
        self._frame.spray.update(delta_time, water.rain, close_ups, water.plunges)
        for splash in water.take_splashes():
            point = splash.x, splash.y
            if splash.wet and isinstance(splash.body, Thrown):
                self._frame.spray.burst(point, splash.strength, self.world.biome_at(*point))
            position, sprite = self._grid.to_pixels(point), self._sprites.sprite_of(splash.body)
            self._events.append(("on_splash", position, splash.strength, sprite, splash.wet))
        self._sprites.after_water_step(delta_time)

    def _stream(self, delta_time: float) -> None:
        if self._window.closed:
            return
        deadline = time.perf_counter() + self._budget
        self._scenery.update(self._views, delta_time, self._budget * _SCENERY_SHARE)
        with context_of(self._window):
            self._ground.update(self._views, delta_time, max(deadline - time.perf_counter(), 0))

    def _send_events(self) -> None:
        """Send them all, though a handler raises. Then raise the first error, and log the rest."""
        first: Exception | None = None
        while event := self._events.popleft() if self._events else self._chunks.next_event():
            try:
                self.dispatch_event(*event)
            except Exception as error:
                if first is None:
                    first = error
                else:
                    _log.exception("a handler of %s raised too", event[0])
        if first is not None:
            raise first

    def _check_open(self) -> None:
        if self._closed:
            raise RuntimeError("this WorldLayer is closed; make a new one")

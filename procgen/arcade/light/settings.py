"""What a game has asked of the light: the layer's public names for it, and their values."""

from __future__ import annotations

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import arcade
from arcade.types import RGBOrA255

from procgen.arcade.light.sky import DAY, UNDERGROUND, darkness_of, daylight
from procgen.arcade.sprites import check_sprite
from procgen.art.lights import FLAME_COLOR, Emission
from procgen.art.palette import RGB, checked_rgb
from procgen.checks import at_least_zero, finite
from procgen.config.light import MAX_LIGHT_RADIUS
from procgen.config.model import SURFACE
from procgen.world import World

_HOURS_A_DAY = 24


@dataclass
class LightSettings:
    """The values behind `LayerLight`. A sprite's light is counted in tiles."""

    time_of_day: float | None = None
    ambient: RGB | None = None
    sprites: WeakKeyDictionary[arcade.BasicSprite, Emission] = field(
        default_factory=WeakKeyDictionary
    )

    def ambient_on(self, world: World) -> RGB:
        """The color of all that no light reaches on a level."""
        if self.ambient or self.time_of_day is None:
            return self.ambient or DAY
        return daylight(self.time_of_day) if world.level_name == SURFACE else UNDERGROUND


class LayerLight:
    """The part of `WorldLayer` that is about light."""

    _light: LightSettings

    @property
    def world(self) -> World:
        """What is shown."""
        raise NotImplementedError

    @property
    def tile_size(self) -> float:
        """Pixels to a tile's side."""
        raise NotImplementedError

    def level_of(self, sprite: arcade.BasicSprite) -> str | None:
        """The name of the level that a sprite is on."""
        raise NotImplementedError

    @property
    def time_of_day(self) -> float | None:
        """The hour, which wraps at 24. Once it is set, levels below the surface are always dark.

        It does not move by itself. None, the default, is daylight on every level.
        """
        return self._light.time_of_day

    @time_of_day.setter
    def time_of_day(self, hour: float | None) -> None:
        if hour is not None:
            hour = finite("time_of_day", hour) % _HOURS_A_DAY % _HOURS_A_DAY  # -1e-20 gives 24
        self._light.time_of_day = hour

    @property
    def ambient(self) -> RGB | None:
        """The color of the ambient light. With None, it comes from `time_of_day`."""
        return self._light.ambient

    @ambient.setter
    def ambient(self, color: RGBOrA255 | None) -> None:
        self._light.ambient = None if color is None else checked_rgb(color, "ambient")

    @property
    def darkness(self) -> float:
        """How dark it is now, away from lights: 0 by day, about 0.7 at night, and 1 for black."""
        return darkness_of(self._light.ambient_on(self.world))

    def set_light(
        self,
        sprite: arcade.BasicSprite,
        radius: float,
        color: RGBOrA255 = FLAME_COLOR,
        *,
        intensity: float = 1,
        flicker: float = 0,
    ) -> None:
        """Let an added, attached or thrown sprite give light. It fades and hides with the sprite.

        Args:
            sprite: One that is in the layer.
            radius: How many pixels the light reaches, up to 24 tiles. 0 puts it out.
            color: By default, a flame's.
            intensity: How bright it is.
            flicker: 0 is steady, and 1 gutters.
        """
        check_sprite(sprite)
        tiles = at_least_zero("radius", radius) / self.tile_size
        if tiles > MAX_LIGHT_RADIUS:
            most = f"{MAX_LIGHT_RADIUS} tiles, or {MAX_LIGHT_RADIUS * self.tile_size:g} pixels"
            raise ValueError(f"radius must be at most {most}, got {radius!r}")
        if at_least_zero("flicker", flicker) > 1:
            raise ValueError(f"flicker must be from 0 to 1, got {flicker!r}")
        light = Emission(tiles, checked_rgb(color), at_least_zero("intensity", intensity), flicker)
        if not tiles:
            self._light.sprites.pop(sprite, None)
        elif self.level_of(sprite) is None:
            raise ValueError(f"sprite must be in this layer: add it first. Got {sprite!r}")
        else:
            self._light.sprites[sprite] = light

"""The order in which a layer's parts are drawn."""

from __future__ import annotations

import math
from functools import cached_property

from arcade import ArcadeContext

from procgen.arcade.ground.painter import Quality
from procgen.arcade.levels import Level, Picture
from procgen.arcade.light import LightRenderer, LightSettings, LitView
from procgen.arcade.light.sky import DAY
from procgen.arcade.scenery import SpritePose
from procgen.arcade.spray import Spray
from procgen.arcade.sprites.drawing import DrawOptions, SpritePass
from procgen.arcade.view import View


class FrameRenderer:
    """Draws one view of a level, from the ground up. It holds what all levels share.

    Attributes:
        spray: The droplets of the level that is shown.
        time: Seconds that have passed.
    """

    def __init__(self, ctx: ArcadeContext, light: LightSettings) -> None:
        self._ctx, self._light = ctx, light
        self.spray, self.time = Spray(ctx), 0.0
        self._sprite_pass = SpritePass(ctx)

    def draw(
        self, level: Level, picture: Picture, view: View, options: DrawOptions, quality: Quality
    ) -> None:
        """Fill the viewport."""
        ground, scenery = picture
        is_crisp = ground.art.is_crisp
        snap = ground.draw(view)
        beneath, above = level.sprites.poses(view.tiles, snap)
        if lit := self._lit(level, view, beneath + above):
            lit.reflect(snap, ground, quality)
        self._sprite_pass.draw(view, beneath, options, is_crisp)
        ground.draw_decks(view)
        overlay = lit.overlay if lit else None
        scenery.draw(view, options.applied(above), snap, shadows=quality != "low", overlay=overlay)
        if options.blending == "none":
            unshadowed = [pose._replace(shadow=False) for pose in above]
            self._sprite_pass.draw(view, unshadowed, options, is_crisp)
        self.spray.draw(view, ground.art.water_grain)
        if lit:
            lit.finish(snap, quality)

    def _lit(self, level: Level, view: View, drawn: list[SpritePose]) -> LitView | None:
        """The view's lights; None in full daylight."""
        world = level.water.world
        if (ambient := self._light.ambient_on(world)) == DAY:
            return None
        lights = dict(self._light.sprites.items())
        reach = math.ceil(max((light.radius for light in lights.values()), default=0))
        poses = level.sprites.poses_of(lights, view.tiles.grown(reach), drawn)
        shining = [(pose, lights[pose.sprite]) for pose in poses]
        return self._lights.begin(world, view, ambient, shining, self.time)

    @cached_property
    def _lights(self) -> LightRenderer:
        return LightRenderer(self._ctx)

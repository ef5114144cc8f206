"""The pictures of a config's objects, each made when first needed, and of a game's sprites."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable, Iterator, Sequence

import arcade
import numpy as np

from procgen.art import Art, draw_sprite, neutral_image, object_image, variant_count
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import Config

_BUILT_IN_REACH = 3.0  # tiles from its foot that built-in art can cover, jittered and swaying
_MAX_REACH = 64  # tiles; a taller picture appears late, but cannot make a view ask for the world

_log = logging.getLogger("procgen")


class ObjectArt:
    """Gives each kind of object its art, or the neutral picture if its file cannot be read.

    Attributes:
        config: The config that these belong to.
        variants: How many pictures each kind has.
        solid: Whether each kind stops walkers.
        reach: How many tiles from its own any object can be seen.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.variants = np.array([variant_count(rule) for rule in config.objects], np.int64)
        self.solid = np.array([rule.solid for rule in config.objects], np.bool_)
        self._made: dict[tuple[int, int], Art] = {}
        reaches = (self._reach(kind) for kind in range(len(config.objects)))
        self.reach = min(math.ceil(max(reaches, default=0)), _MAX_REACH)

    def art(self, kind: int, variant: int = 0) -> Art:
        """The picture of ``config.objects[kind]``."""
        if (kind, variant) not in self._made:
            rule = self.config.objects[kind]
            try:
                art = object_image(rule, variant)
            except ValueError as error:
                _log.warning("object '%s' is drawn as a plain marker: %s", rule.name, error)
                art = neutral_image(rule)
            self._made[kind, variant] = art
        return self._made[kind, variant]

    def prepare(self, kinds: Iterable[int]) -> Iterator[None]:
        """Make every picture of these kinds, one to a step."""
        for kind in kinds:
            for variant in range(self.variants[kind]):
                if (kind, variant) not in self._made:
                    yield
                    self.art(kind, variant)

    def is_file(self, kind: int) -> bool:
        """Whether a kind is drawn from the user's own image."""
        return self.config.objects[kind].sprite not in (None, *BUILT_IN_SPRITES)

    def _reach(self, kind: int) -> float:
        if not self.is_file(kind):
            return _BUILT_IN_REACH * self.config.objects[kind].size
        art = self.art(kind)
        return max(art.image.size) / art.pixels_per_tile


def art_texture(name: str, color: Sequence[int] | None = None) -> arcade.Texture:
    """Built-in art as a texture, without its shadow.

    The art has 96 pixels to a tile, so a sprite matches the world at ``scale=tile_size / 96``.

    Args:
        name: Any name that an object's ``sprite`` key takes, such as ``"lantern"``.
        color: Red, green and blue for its main material: the leaves, paper or stone.

    Raises:
        ValueError: There is no art of that name.
    """
    return arcade.Texture(draw_sprite(name, color).image.copy())

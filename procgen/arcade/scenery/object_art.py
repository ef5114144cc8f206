"""The pictures of a config's objects, each made when first needed, and of a game's sprites."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import arcade
from PIL import Image

from procgen.art import Art, ObjectPictures, draw_sprite, neutral_image, object_image
from procgen.art.designs import DESIGNS
from procgen.art.picture import EAST, WEST
from procgen.art.sprites import built_in_reach, paint_object
from procgen.config.model import Config, ObjectRule
from procgen.terrain.plans import Steps, finish

_MAX_REACH = 64  # tiles; a taller picture appears late, but cannot make a view ask for the world
_ROOF_DEPTH = -0.05  # tiles, so that a roof is drawn just after the wall of its south row
_HULL = (-36, -36), (36, -36), (36, 36), (-36, 36)  # pixels: a boat's beam, without its oars

_log = logging.getLogger("procgen")


class ObjectArt:
    """Gives each picture's number its art, or the neutral picture if its file cannot be read.

    Attributes:
        config: The config that these belong to.
        pictures: What picks those numbers.
        on_grid: Whether the style keeps every object centered on its tile.
        reach: How many tiles from its own any object can be seen.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.pictures = ObjectPictures(config.objects)
        self.on_grid = config.look.style == "tiles"
        self._made: dict[int, Art] = {}
        self._unfinished: dict[int, Steps[None]] = {}
        self._files: dict[tuple[int, int], Art] = {}  # by the rule's id, and the sides that join
        self._silhouettes: dict[int, Image.Image] = {}
        self._unreadable: set[tuple[str, str | None]] = set()
        reaches = map(self._reach, self.pictures.rules)
        self.reach = min(math.ceil(max(reaches, default=0)), _MAX_REACH)

    def art(self, number: int) -> Art:
        """The picture that has a number."""
        if number not in self._made:
            finish(self.prepare([number]))
        return self._made[number]

    def rule(self, number: int) -> ObjectRule:
        """The rule, in its state, of the objects that have a picture."""
        return self.pictures.piece(number).rule

    def silhouette(self, number: int) -> Image.Image:
        """A picture's shape, in white."""
        if number not in self._silhouettes:
            image = self.art(number).image
            self._silhouettes[number] = white = Image.new("RGB", image.size, "white")
            white.putalpha(image.getchannel("A"))
        return self._silhouettes[number]

    def prepare(self, numbers: Iterable[int]) -> Steps[None]:
        """Make these pictures, in short steps. One that is left half made is taken up again."""
        for number in numbers:
            while number not in self._made:
                yield
                if number not in self._made:
                    work = self._unfinished.pop(number, None) or self._make(number)
                    if next(work, True) is None:
                        self._unfinished[number] = work

    def _make(self, number: int) -> Steps[None]:
        rule, variant, joins = self.pictures.piece(number)
        if is_file(rule):
            art = self._read(rule, joins)
        else:
            art = yield from paint_object(rule, variant, joins)
        if self.pictures.is_roof(number):
            art = replace(art, depth=_ROOF_DEPTH, flat=False, wild=False)
        self._made[number] = art

    def _read(self, rule: ObjectRule, joins: int) -> Art:
        if (id(rule), joins) not in self._files:
            try:
                art = object_image(rule, 0, joins)
            except ValueError as error:
                if (rule.name, rule.sprite) not in self._unreadable:
                    self._unreadable.add((rule.name, rule.sprite))
                    _log.warning("object '%s' is drawn as a plain marker: %s", rule.name, error)
                art = neutral_image(rule)
            self._files[id(rule), joins] = art
        return self._files[id(rule), joins]

    def _reach(self, rule: ObjectRule) -> float:
        if not is_file(rule):
            return built_in_reach(rule)
        art = self._read(rule, EAST | WEST)
        return max(art.image.size) / art.pixels_per_tile + max(rule.footprint) - 1


def is_file(rule: ObjectRule) -> bool:
    """Whether an object is drawn from the user's own image."""
    return rule.sprite is not None and rule.sprite not in DESIGNS


def art_texture(name: str, color: Sequence[int] | None = None, variant: int = 0) -> arcade.Texture:
    """Built-in art as a texture, without its shadow.

    The art has 96 pixels to a tile, so a sprite matches the world at ``scale=tile_size / 96``.

    Args:
        name: Any name that an object's ``sprite`` key takes, such as ``"lantern"``.
        color: Red, green and blue for its main material: the leaves, paper or stone.
        variant: Which of its pictures; it wraps around. Those of ``"rowboat"`` are its sixteen
            headings, counterclockwise from east, each with the hull in the middle. They share a
            small square hit box, so the boat can turn in a narrow river.

    Raises:
        ValueError: There is no art of that name.
    """
    art = draw_sprite(name, color, variant)
    if not DESIGNS[name].turns:
        return arcade.Texture(art.image.copy())
    (x, y), half = map(round, art.foot), round(DESIGNS[name].frame.half_width * art.pixels_per_tile)
    image = art.image.crop((x - half, y - half, x + half, y + half))
    return arcade.Texture(image, hit_box_points=_HULL)

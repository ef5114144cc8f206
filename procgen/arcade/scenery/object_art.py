"""The pictures of a config's objects, each made when first needed, and of a game's sprites."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import arcade
from PIL import Image

from procgen.art import Art, ObjectPictures, draw_sprite, neutral_image
from procgen.art.designs import DESIGNS
from procgen.art.layout_pictures import Raised, RaisedPictures
from procgen.art.sprites import built_in_reach, paint_object
from procgen.config.art import SpriteName
from procgen.config.model import Config, ObjectRule
from procgen.terrain.plans import Steps, finish

_MAX_REACH = 64  # tiles; a taller picture appears late, but cannot make a view ask for the world
_ROOF_DEPTH = -0.05  # tiles, so that a roof is drawn just after the wall of its south row
_LAYOUT = ObjectRule(name="", natural=False, sprite=SpriteName("layout"))  # stands in for a rule
_NOTHING = Art(Image.new("RGBA", (1, 1)), (0, 0))
_HULL = (-36, -36), (36, -36), (36, 36), (-36, 36)  # pixels: a boat's beam, without its oars

_log = logging.getLogger("procgen")


class ObjectArt:
    """Gives each picture's number its art, or the neutral picture if its file cannot be read.

    Attributes:
        config: The config that these belong to.
        pictures: What picks those numbers.
        layouts: The pictures of Tiled layouts, whose numbers follow those of the objects.
        on_grid: Whether the style keeps every object centered on its tile.
        reach: How many tiles from its own any object can be seen.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.pictures = ObjectPictures(config)
        self.layouts = RaisedPictures(config)
        self.on_grid = config.look.style == "tiles"
        self._made: dict[int, list[tuple[Art, int]]] = {}
        self._unfinished: dict[int, Steps[None]] = {}
        self._silhouettes: dict[tuple[int, int], Image.Image] = {}
        self._unreadable: set[str] = set()
        reaches = [self.layouts.reach, *map(self._reach, range(len(self.pictures.rules)))]
        self.reach = min(math.ceil(max(reaches)), _MAX_REACH)

    def art(self, number: int) -> Art:
        """The picture that has a number, or its first frame."""
        return self.frames(number)[0][0]

    def frames(self, number: int) -> list[tuple[Art, int]]:
        """Each frame of a picture, and its time in milliseconds."""
        if number not in self._made:
            finish(self.prepare([number]))
        return self._made[number]

    def unpainted(self, numbers: Iterable[int]) -> tuple[int, ...]:
        """Those of some pictures that have yet to be made."""
        return tuple(number for number in numbers if number not in self._made)

    def rule(self, number: int) -> ObjectRule:
        """The rule, in its state, of the objects that have a picture."""
        return _LAYOUT if self.raised(number) else self.pictures.piece(number).rule

    def raised(self, number: int) -> Raised | None:
        """The part of a layout that a picture is of, if it is not an object's."""
        index = number - self.pictures.count
        return self.layouts.all[index] if index >= 0 else None

    def is_roof(self, number: int) -> bool:
        """Whether a picture is the ``roof`` of an object."""
        return not self.raised(number) and self.pictures.is_roof(number)

    def is_crisp(self, number: int) -> bool:
        """Whether a picture is pixel art, whatever the style."""
        return bool(self.raised(number)) or self.pictures.is_crisp(number)

    def silhouette(self, number: int, frame: int = 0) -> Image.Image:
        """A picture's shape, in white."""
        if (number, frame) not in self._silhouettes:
            image = self.frames(number)[frame][0].image
            self._silhouettes[number, frame] = white = Image.new("RGB", image.size, "white")
            white.putalpha(image.getchannel("A"))
        return self._silhouettes[number, frame]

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
        if is_file(self.rule(number)):
            frames = self._read(number)
        else:
            frames = [((yield from paint_object(*self.pictures.piece(number)[:3])), 0)]
        if self.is_roof(number):
            frames = [(replace(a, depth=_ROOF_DEPTH, flat=False, wild=False), t) for a, t in frames]
        self._made[number] = frames

    def _read(self, number: int) -> list[tuple[Art, int]]:
        raised, rule = self.raised(number), self.rule(number)
        try:
            return raised.frames() if raised else self.pictures.frames(number)
        except ValueError as error:
            if raised:  # of which the ground has warned
                return [(_NOTHING, 0)]
            if (key := f"{rule.name} {rule.sprite}") not in self._unreadable:
                self._unreadable.add(key)
                _log.warning("object '%s' is drawn as a plain marker: %s", rule.name, error)
            return [(neutral_image(rule), 0)]

    def _reach(self, row: int) -> float:
        if not is_file(rule := self.pictures.rules[row]):
            return built_in_reach(rule)
        arts = (art for number in self.pictures.numbers_of(row) for art, _ in self.frames(number))
        return (
            max(max(art.image.size) / art.pixels_per_tile for art in arts) + max(rule.footprint) - 1
        )


def is_file(rule: ObjectRule) -> bool:
    """Whether an object is drawn from the user's own image."""
    return rule.sprite is not None and not rule.built_in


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

"""The user's own pictures of tiles.

Each is resized alone to exactly the texels that a tile has on a page, and then copied texel for
texel. No filter ever sees two pictures at once, so none can bleed into another.
"""

from __future__ import annotations

import logging
import math

import numpy as np
from PIL import Image

from procgen.arcade.ground.grid import PAGE_TEXELS
from procgen.art import open_image
from procgen.config.art import TransitionSet
from procgen.config.model import Biome, Config, Floor

_SET_SIDE = 4  # pictures along the side of a transition set
_FILTER_REACH = 2  # source pixels that a bicubic filter reads past the edge

_log = logging.getLogger(__name__)


class TileArt:
    """All the pictures that a config's biomes and floors name.

    Attributes:
        ranges: Each biome's first picture, and how many it has.
        floor_ranges: The same for each floor.
        floor_colors: Each floor's color from afar: the mean of its pictures, if it has any.
        transitions: The ids of the biomes whose pictures are a transition set, by corner bits.
        page_texels: A page's side, chosen so that one LOD shows the art texel for texel.
    """

    def __init__(self, config: Config) -> None:
        self._crisp = config.look.style == "tiles"
        self._pictures: list[tuple[Image.Image, bool]] = []
        self.ranges: list[tuple[int, int]] = []
        transitions = set()
        for index, biome in enumerate(config.biomes):
            pictures = _pictures_or_none(biome)
            is_set = bool(pictures) and isinstance(biome.texture, TransitionSet)
            self.ranges.append((len(self._pictures), len(pictures)))
            self._pictures += [(picture, not is_set) for picture in pictures]
            if is_set:
                transitions.add(index)
        self.transitions = frozenset(transitions)
        self.floor_ranges: list[tuple[int, int]] = []
        self.floor_colors: list[tuple[int, ...]] = []
        for floor in config.floors:
            pictures = _pictures_or_none(floor)
            self.floor_ranges.append((len(self._pictures), len(pictures)))
            self.floor_colors.append(_mean_color(pictures) if pictures else floor.shown_color)
            self._pictures += [(picture, True) for picture in pictures]
        side = max((picture.width for picture, _ in self._pictures), default=PAGE_TEXELS)
        self.page_texels = round(side * 2.0 ** math.ceil(math.log2(PAGE_TEXELS / side)))

    def __len__(self) -> int:
        return len(self._pictures)

    @property
    def columns(self) -> int:
        """How many pictures lie in a row of `laid_out`."""
        return max(math.ceil(math.sqrt(len(self))), 1)

    def laid_out(self, side: int) -> bytes:
        """A square of RGBA with every picture at ``side`` texels, from the lower left."""
        image = Image.new("RGBA", (self.columns * side,) * 2)
        for index, (picture, repeats) in enumerate(self._pictures):
            row, column = divmod(index, self.columns)
            resized = self._resized(picture, side, repeats)
            upright = resized.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            image.paste(upright, (column * side, row * side))
        return image.tobytes()

    def _resized(self, picture: Image.Image, side: int, repeats: bool) -> Image.Image:
        if side <= picture.width:
            return picture.resize((side, side), Image.Resampling.BOX)
        if self._crisp:
            return picture.resize((side, side), Image.Resampling.NEAREST)
        reach = _FILTER_REACH
        margins = ((reach, reach), (reach, reach), (0, 0))
        padded = np.pad(np.asarray(picture), margins, mode="wrap" if repeats else "edge")
        box = (reach, reach, reach + picture.width, reach + picture.height)
        return Image.fromarray(padded).resize((side, side), Image.Resampling.BICUBIC, box)


def _pictures_or_none(rule: Biome | Floor) -> list[Image.Image]:
    """A file that has gone bad since the config was checked must not end a running game."""
    try:
        return _pictures(rule)
    except ValueError as error:
        kind = type(rule).__name__
        _log.warning("%s %r is drawn without its texture: %s", kind, rule.name, error)
        return []


def _pictures(rule: Biome | Floor) -> list[Image.Image]:
    if isinstance(rule.texture, TransitionSet):
        return _cut(rule.texture)
    paths = (rule.texture,) if isinstance(rule.texture, str) else rule.texture or ()
    images = [open_image(path) for path in paths]
    if isinstance(rule, Floor):  # the ground shows through it
        return images
    return [Image.alpha_composite(Image.new("RGBA", i.size, rule.color), i) for i in images]


def _mean_color(pictures: list[Image.Image]) -> tuple[int, ...]:
    means = [np.asarray(picture.resize((1, 1), Image.Resampling.BOX)) for picture in pictures]
    return tuple(np.mean(means, axis=(0, 1, 2))[:3].round().astype(int).tolist())


def _cut(texture: TransitionSet) -> list[Image.Image]:
    image = open_image(texture.corners)
    if image.width % _SET_SIDE or image.height % _SET_SIDE:
        size = f"{image.width}×{image.height}"
        raise ValueError(f"{texture.corners} must divide into 4×4 pictures, but is {size} pixels")
    if missing := sorted(set(range(_SET_SIDE**2)) - set(texture.order)):
        raise ValueError(f"order must hold each of 0 to 15 once, but lacks {missing}")
    width, height = image.width // _SET_SIDE, image.height // _SET_SIDE
    places = (divmod(texture.order.index(bits), _SET_SIDE) for bits in range(_SET_SIDE**2))
    return [
        image.crop((x * width, y * height, (x + 1) * width, (y + 1) * height)) for y, x in places
    ]

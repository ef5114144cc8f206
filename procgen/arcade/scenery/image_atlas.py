"""One texture that holds each picture at about the size that it is shown.

This does the work of mipmaps, but only for the sizes in use. So the texture stays small, one
pixel of padding is enough at any zoom, and the shader needs only a plain bilinear sample.
"""

import math
from collections.abc import Hashable
from typing import Literal, NamedTuple

import numpy as np
from arcade import ArcadeContext
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from procgen.arcade.gpu import make_texture
from procgen.art.picture import body_box

ImageBox = tuple[float, float, float, float]  # left, top, right, bottom

# soft: fades out past its edge. hard: is cut off at its edge, as arcade's sprites are.
# crisp: is hard too, and its pixels stay square when it is magnified.
EdgeStyle = Literal["soft", "hard", "crisp"]

_FIRST_SIDE = 1024  # pixels
_LAST_SIDE = 4096
_MOST_TEXELS_A_PIXEL = 1.56  # more than this, and a bilinear sample starts to shimmer
_MOST_MAGNIFICATION = 16  # texels a pixel of crisp art; its edges are sharp enough by then
_COLUMN = 8  # pixels; every picture begins at a multiple of this
_CROWDED_FRAMES = 240  # an atlas that fills again within this many frames is too small


class AtlasFullError(Exception):
    """There is no room for a picture. Call `ImageAtlas.make_room`, and ask for every slot again."""


class Slot(NamedTuple):
    """Where a picture is.

    Attributes:
        uv: Its texture coordinates.
        box: What they cover, in fractions of the image: a little more than 0..1 if it is soft.
        body: The bounds of the thing itself, in fractions of the image.
    """

    uv: ImageBox
    box: ImageBox
    body: ImageBox


class ImageAtlas:
    """Packs pictures along a skyline as they are asked for, and starts afresh when it is full."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._largest_side = min(_LAST_SIDE, ctx.info.MAX_TEXTURE_SIZE)
        self.texture = make_texture(ctx, _FIRST_SIDE, _FIRST_SIDE)
        self._slots: dict[Hashable, Slot] = {}
        self._bodies: dict[Hashable, ImageBox] = {}  # which a picture's slots of all sizes share
        self._skyline = np.zeros(_FIRST_SIDE // _COLUMN, np.int64)  # first free rows
        self._picture_side = self._largest_side // 2  # larger pictures are shrunk to this
        self._cleared_on = -_CROWDED_FRAMES

    def slot(
        self, key: Hashable, image: Image.Image, zoom: tuple[float, float], edges: EdgeStyle
    ) -> Slot:
        """The place of an image, known by ``key``, whose pixels each cover ``zoom`` on screen."""
        across = self._scale(image.width, zoom[0], edges)
        down = self._scale(image.height, zoom[1], edges)
        if (slot := self._slots.get((key, across, down, edges))) is None:
            if key not in self._bodies:
                self._bodies[key] = _divided(body_box(image), *image.size)
            slot = Slot(*self._add(image, across, down, edges), self._bodies[key])
            self._slots[key, across, down, edges] = slot
        return slot

    def make_room(self, frame: int) -> None:
        """Forget every slot. If that did not help for long last time, grow, or lose detail."""
        side = self.texture.width
        if frame - self._cleared_on >= _CROWDED_FRAMES:
            self._picture_side = self._largest_side // 2
        elif side < self._largest_side:
            self.texture = make_texture(self._ctx, 2 * side, 2 * side)
        else:
            self._picture_side = max(1, self._picture_side // 2)
        self._cleared_on = frame
        self.clear()

    def clear(self) -> None:
        """Forget every slot."""
        self._slots.clear()
        self._bodies.clear()
        self._skyline = np.zeros(self.texture.width // _COLUMN, np.int64)

    def _scale(self, length: int, zoom: float, edges: EdgeStyle) -> float:
        """Texels for each of the image's pixels: a whole number, or a power of a half."""
        most = self._picture_side / length
        if edges == "crisp" and zoom > 1 and most >= 1:
            return min(round(zoom), int(most), _MOST_MAGNIFICATION)
        wanted = max(min(zoom * _MOST_TEXELS_A_PIXEL, most, 1), 0.5 / length)
        return 2.0 ** math.floor(math.log2(wanted))

    def _add(
        self, image: Image.Image, across: float, down: float, edges: EdgeStyle
    ) -> tuple[ImageBox, ImageBox]:
        """Upload a picture, and return its `Slot.uv` and `Slot.box`."""
        texels = _resampled(image, across, down, edges)
        height, width, _ = texels.shape
        x, y = self._place(width, height)
        self.texture.write(texels.tobytes(), viewport=(x, y, width, height))
        full_width, full_height = image.width * across, image.height * down
        if edges == "soft":  # from the middle of the padding on one side to that on the other
            left, top, right, bottom = -0.5, -0.5, width - 1.5, height - 1.5
        else:
            left, top, right, bottom = 0, 0, full_width, full_height
        side = self.texture.width
        return (
            _divided((x + 1 + left, y + 1 + top, x + 1 + right, y + 1 + bottom), side, side),
            _divided((left, top, right, bottom), full_width, full_height),
        )

    def _place(self, width: int, height: int) -> tuple[int, int]:
        columns = -(-width // _COLUMN)
        if columns > len(self._skyline):
            raise AtlasFullError
        rows = sliding_window_view(self._skyline, columns).max(1)
        first, y = int(rows.argmin()), int(rows.min())
        if y + height > self.texture.height:
            raise AtlasFullError
        self._skyline[first : first + columns] = y + height
        return first * _COLUMN, y


def _resampled(image: Image.Image, across: float, down: float, edges: EdgeStyle) -> np.ndarray:
    """An image's texels, premultiplied so that no filter leaves a fringe, and padded by one."""
    image = (image if image.mode == "RGBA" else image.convert("RGBA")).convert("RGBa")
    shrink_x, shrink_y = math.ceil(1 / across), math.ceil(1 / down)
    if edges == "soft":  # the last texel is only partly covered, and should be that faint
        right, bottom = (
            image.width + -image.width % shrink_x,
            image.height + -image.height % shrink_y,
        )
        image = image.crop((0, 0, right, bottom))
    texels = np.asarray(image.reduce((shrink_x, shrink_y)))
    if across > 1 or down > 1:
        texels = texels.repeat(math.ceil(down), 0).repeat(math.ceil(across), 1)
    padding = (1, 1), (1, 1), (0, 0)
    return np.pad(texels, padding) if edges == "soft" else np.pad(texels, padding, "edge")


def _divided(box: ImageBox, width: float, height: float) -> ImageBox:
    left, top, right, bottom = box
    return left / width, top / height, right / width, bottom / height

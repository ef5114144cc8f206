"""The public ways to a picture of a world, and to a Tiled map of it."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from procgen.units import Rect
from procgen.world import World

if TYPE_CHECKING:
    from PIL.Image import Image


def map_image(
    world: World,
    x: int,
    y: int,
    width: int,
    height: int,
    step: int = 1,
    *,
    pixels_per_tile: int = 1,
    field: str | None = None,
    shaded: bool = True,
    objects: bool = True,
    legend: bool = False,
    labels: bool = False,
) -> Image:
    """A map of ``world.area(x, y, width, height, step)`` as an RGB image, north at the top.

    It needs no window, and it shows the player's edits. For a minimap, give
    ``image.convert("RGBA")`` to ``arcade.Texture``.

    >>> map_image(World("default"), -64, -32, 128, 64, pixels_per_tile=2).size
    (256, 128)

    Args:
        world: The world to draw.
        x: The column of the lower-left sample.
        y: Its row.
        width: Samples in a row.
        height: Samples in a column.
        step: Tiles from one sample to the next.
        pixels_per_tile: The side of one sample in the picture, 1 to 64.
        field: Draw this field's values instead of the ground.
        shaded: Draw textures, and shade hills and deep water. Otherwise each biome is its color.
        objects: Draw objects, if ``step`` is 1: as dots, or from 6 pixels a tile as their art.
        legend: Add a key to the colors under the map.
        labels: Write the names of villages, dungeons, lakes and rivers, up to ``step`` 8.

    Raises:
        ValueError: The field is unknown, the map would be over 16,384 pixels a side, or the
            step is too large for labels.
    """
    from procgen.export.picture import Picture  # here, to keep `import procgen` quick

    return Picture(
        world,
        Rect(x, y, width, height),
        step=step,
        pixels_per_tile=pixels_per_tile,
        field=field,
        shaded=shaded,
        objects=objects,
        legend=legend,
        labels=labels,
    ).image()


def export_tiled(
    world: World,
    path: str | PathLike[str],
    x: int,
    y: int,
    width: int,
    height: int,
    step: int = 1,
    *,
    pixels_per_tile: int | None = None,
    objects: bool = True,
) -> list[Path]:
    """Write a part of a world as a Tiled map, with its pictures beside it. Returns those files.

    The map is in the config's own art, and shows the player's edits.

    Args:
        world: The world to export.
        path: A file that ends in ``.tmx`` or ``.tmj``.
        x: The column of the lower-left sample.
        y: Its row.
        width: Samples in a row, up to 1,024.
        height: Samples in a column, likewise.
        step: Tiles from one sample to the next.
        pixels_per_tile: A tile's side, 1 to 64. Default: that of the config's tilesets, or 32.
        objects: Include objects, if ``step`` is 1.

    Raises:
        ValueError: The file's name has another ending, or the map is too large.
        OSError: A file cannot be written, or is one that the config reads. Those that were there
            are left as they were.
    """
    from procgen.export.tiled import write_tiled

    if (file := Path(path)).suffix.lower() not in (".tmx", ".tmj"):
        raise ValueError(f"a Tiled map's name must end in .tmx or .tmj, got '{file}'")
    rect = Rect(x, y, width, height)
    return write_tiled(
        world, rect, file, step=step, pixels_per_tile=pixels_per_tile, objects=objects
    )

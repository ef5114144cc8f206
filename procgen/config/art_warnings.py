"""What is amiss with the art of a config that loads all the same."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from procgen.config.art import Sheet, SheetArt, TilesetSource, TransitionSet
from procgen.config.art_checks import ArtUse, art_uses, judge, miscut, parts_of, sentence
from procgen.config.model import Config
from procgen.config.nodes import KeyPath
from procgen.config.resolve import art_of, open_tileset, own_sheet
from procgen.tilesets import Facing
from procgen.tilesets.images import UnknownHandleError, shared_image

_STRAY_CORNERS = 0.25  # the share that may be filled; in a jumbled sheet it is about half


class ArtWarning(NamedTuple):
    """A fault in some art.

    Attributes:
        key_path: Where the art is named.
        draws_wrong: It will be miscut or left out, so `procgen check` fails.
    """

    key_path: KeyPath
    message: str
    draws_wrong: bool


_Fault = tuple[str, bool]  # a sentence or two, and whether the art draws wrong


def art_warnings(config: Config) -> Iterator[ArtWarning]:
    """Those of one level."""
    seen: set[TilesetSource | str] = set()
    for name, source in config.tilesets.items():
        seen.add(source)
        for fault, draws_wrong in _of_source(source):
            yield ArtWarning(("tilesets", name), f"tileset {name!r}: {fault}", draws_wrong)
    for use in art_uses(config):
        faults = list(_of_use(config, use))
        for _, part in parts_of((), use.value):
            own = own_sheet(part) if isinstance(part, SheetArt) else None
            unnamed = own or (None if part.tileset in config.tilesets else part.tileset)
            if unnamed and unnamed not in seen:
                seen.add(unnamed)
                faults += _of_source(unnamed)
        kind = str(use.key_path[0]).removesuffix("s")
        subject = f"{kind} {use.rule.name!r}" if use.rule else "cliffs"
        for fault, draws_wrong in faults:
            yield ArtWarning(use.key_path, f"{subject}: {fault}", draws_wrong)


def _of_source(source: TilesetSource | str) -> Iterator[_Fault]:
    with suppress(ValueError):  # each rule that uses it says so
        tileset = open_tileset(source)
        yield from ((f"{fault}.", True) for fault in tileset.faults)
        yield from ((f"{warning}.", False) for warning in tileset.warnings)
        if not isinstance(source, Sheet):
            return
        sheet, (left, top, width, height) = (
            shared_image(source.image),
            tileset.box(tileset.count - 1),
        )
        right, bottom = left + width + tileset.spacing, top + height + tileset.spacing
        strips = (right, 0, sheet.width, sheet.height), (0, bottom, sheet.width, sheet.height)
        if fault := miscut(source):
            yield fault, True
        elif any(
            len(sheet.crop(box).getcolors(2**24) or ()) > 1 and sheet.crop(box).getbbox()
            for box in strips
            if box[0] < box[2] and box[1] < box[3]
        ):
            size = f"{sheet.width}×{sheet.height} pixels"
            rest = f"so part of its picture is in no tile of {width}×{height}"
            fix = "Check `tile_size`, and write both `margin` and `spacing` if it is right"
            yield f"its image is {size}, {rest}. {fix}.", None in (source.margin, source.spacing)


def _is_jumbled(corners: TransitionSet) -> bool:
    """Whether its pictures fill corners that should be clear. An opaque one need only be square."""
    if corners.margin is not None or corners.spacing is not None or corners.color_key:
        return False
    alpha = np.asarray(shared_image(corners.corners))[..., 3]
    height, width = alpha.shape[0] // 4, alpha.shape[1] // 4
    if alpha.min() == 255:
        return bool(height != width)
    ends = alpha.reshape(4, height, 4, width)[:, [0, -1]][..., [0, -1]].swapaxes(1, 2)
    masks = np.array(corners.order)[:, None]
    is_empty = (masks >> np.arange(4) & 1 == 0) & (masks > 0)
    return bool((ends.reshape(16, 4)[is_empty] == 255).mean() > _STRAY_CORNERS)


def _of_use(config: Config, use: ArtUse) -> Iterator[_Fault]:
    try:
        if isinstance(use.value, TransitionSet) and (fault := miscut(use.value)):
            # Its tiles' size is not given, so gaps may be the clear rims of larger tiles.
            is_trusted = None not in (use.value.margin, use.value.spacing)
            yield fault, not is_trusted
            if not is_trusted:
                return
        judge(config, use)
        if isinstance(use.value, TransitionSet) and _is_jumbled(use.value):
            fix = "Check its size and `order`, or write 0 for `margin` and `spacing` if it is right"
            yield f"its image does not look like 4×4 pictures of these corners. {fix}.", True
        art = art_of(config, use.value)
        if isinstance(art, Facing):
            art = sum(art.ways.values(), ())
        for tile in art if isinstance(art, tuple) else ():
            is_cut_out = tile.picture.box or tile.picture.parts
            if is_cut_out and not any(picture.pixels().getbbox() for picture, _ in tile.frames):
                which = "its region" if tile.id is None else f"tile {tile.id}"
                hint = "Tiles and pixels are counted from 0, at the top left"
                yield f"{which} is blank. {hint}.", False
    except UnknownHandleError:
        pass  # the game may yet add it
    except ValueError as error:
        yield f"its art cannot be drawn: {sentence(error)}", True

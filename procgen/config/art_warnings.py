"""What is amiss with the art of a config that loads all the same."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from procgen.config.art import Sheet, SheetArt, TilesetSource, TransitionSet
from procgen.config.art_checks import ArtUse, art_uses, judge, miscut, parts_of, sentence
from procgen.config.model import Config
from procgen.config.nodes import KeyPath
from procgen.config.resolve import art_of, open_tileset, own_sheet
from procgen.tilesets.images import UnknownHandleError, shared_image


def art_warnings(config: Config) -> Iterator[tuple[KeyPath, str]]:
    """Where each fault is written, and a sentence or two on it."""
    seen: set[TilesetSource | str] = set()
    for name, source in config.tilesets.items():
        seen.add(source)
        yield from ((("tilesets", name), f"tileset {name!r}: {one}") for one in _of_source(source))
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
        yield from ((use.key_path, f"{subject}: {fault}") for fault in faults)


def _of_source(source: TilesetSource | str) -> Iterator[str]:
    with suppress(ValueError):  # each rule that uses it says so
        tileset = open_tileset(source)
        yield from (f"{warning}." for warning in tileset.warnings)
        if not isinstance(source, Sheet):
            return
        sheet, (left, top, width, height) = (
            shared_image(source.image),
            tileset.box(tileset.count - 1),
        )
        right, bottom = left + width + tileset.spacing, top + height + tileset.spacing
        strips = (right, 0, sheet.width, sheet.height), (0, bottom, sheet.width, sheet.height)
        if fault := miscut(source):
            yield fault
        elif any(
            len(sheet.crop(box).getcolors(2**24) or ()) > 1 and sheet.crop(box).getbbox()
            for box in strips
            if box[0] < box[2] and box[1] < box[3]
        ):
            size = f"{sheet.width}×{sheet.height} pixels"
            rest = f"so part of its picture is in no tile of {width}×{height}"
            yield f"its image is {size}, {rest}. Check `tile_size`, `margin` and `spacing`."


def _of_use(config: Config, use: ArtUse) -> Iterator[str]:
    try:
        if isinstance(use.value, TransitionSet) and (fault := miscut(use.value)):
            yield fault
            return
        judge(config, use)
        art = art_of(config, use.value)
        for tile in art if isinstance(art, tuple) else ():
            is_cut_out = tile.picture.box or tile.picture.parts
            if is_cut_out and not any(picture.pixels().getbbox() for picture, _ in tile.frames):
                which = "its region" if tile.id is None else f"tile {tile.id}"
                yield f"{which} is blank. Tiles and pixels are counted from 0, at the top left."
    except UnknownHandleError:
        pass  # the game may yet add it
    except ValueError as error:
        yield f"its art cannot be drawn: {sentence(error)}"

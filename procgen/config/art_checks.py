"""Judges the user's art as a config is loaded, by resolving it just as it will be to be drawn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from procgen.config.art import (
    PICK_KEYS,
    SOURCE_KEYS,
    WAYS,
    FacingArt,
    Grid,
    Sheet,
    SheetArt,
    Sprite,
    Texture,
    TransitionSet,
)
from procgen.config.drawing import cut_drawing
from procgen.config.fields import ImageField
from procgen.config.keys import FrozenMap
from procgen.config.model import Biome, Config, Floor, ObjectRule
from procgen.config.nodes import KeyPath
from procgen.config.report import BadValue, Location
from procgen.config.resolve import art_of, open_tileset, own_sheet
from procgen.config.scalars import is_path
from procgen.config.suggest import quote, suggest
from procgen.tilesets import Picture, Terrain, Tile
from procgen.tilesets.gaps import find_gaps
from procgen.tilesets.images import UnknownHandleError
from procgen.tilesets.sheets import corner_size

if TYPE_CHECKING:
    from procgen.config.checks import Checker

_PICTURES = ("tile", "region", "frames", "image")

# Keys that mean something only beside one of some others.
_NEEDS = {
    **{one.name: ("image",) for one in fields(Grid)},
    "margin": ("tile_size", "autotile"),
    "spacing": ("tile_size", "autotile"),
    "color_key": ("image", "frames"),
    "duration": ("frames", "autotile"),
    "size": ("tile", "frames"),
    "flip": _PICTURES,
    "angle": _PICTURES,
    "weight": _PICTURES,
}


class ArtUse(NamedTuple):
    """A ``texture`` or a ``sprite``, where it is written, and the rule that it is for."""

    key_path: KeyPath
    value: Texture | Sprite
    rule: Biome | Floor | ObjectRule | None


def art_uses(config: Config) -> Iterator[ArtUse]:
    """Each one that is given. That of the cliffs has no rule."""
    for section in ("biomes", "floors"):
        for rule in getattr(config, section):
            if rule.texture:
                yield ArtUse((section, rule.name, "texture"), rule.texture, rule)
    if config.cliffs and config.cliffs.texture:
        yield ArtUse(("cliffs", "texture"), config.cliffs.texture, None)
    for rule in config.objects:
        if rule.sprite:
            yield ArtUse(("objects", rule.name, "sprite"), rule.sprite, rule)
        for index, state in enumerate(rule.states):
            if state.sprite:
                yield ArtUse(("objects", rule.name, "states", index, "sprite"), state.sprite, rule)


def check_art(checker: Checker) -> None:
    """Report art that cannot be drawn, unless it is in a form that has always loaded."""
    config, report = checker.config, checker.report
    for name, source in config.tilesets.items():
        if is_path(name):
            message = f"{quote(name)} would be taken for a file. Name it without . / \\ or :"
            checker.fail(("tilesets", name), message, checker.key(("tilesets", name)))
        elif report.check_images and not report.is_invalid(("tilesets", name)):
            try:
                _refuse_miscut(source)
                open_tileset(source)
            except ValueError as error:
                _refuse(checker, ("tilesets", name), error)
    for use in art_uses(config):
        for key_path, part in parts_of(use.key_path, use.value):
            check_keys(checker, key_path, part)
        is_readable = not (report.is_invalid(use.key_path) or report.is_invalid(("tilesets",)))
        if report.check_images and is_readable and not only_warns(use):
            try:
                _refuse_miscut(use.value)
                for _, part in parts_of((), use.value):
                    _refuse_miscut(own_sheet(part) if isinstance(part, SheetArt) else None)
                judge(config, use)
            except ValueError as error:
                _refuse(checker, use.key_path, error)


def with_maps_cut_out(checker: Checker) -> Config:
    """The config, with the pixels of each drawn map that is a part of a sheet."""
    config, named = checker.config, dict(checker.config.fields)
    for name, field in named.items():
        part: object = field.image if isinstance(field, ImageField) else None
        if isinstance(field, ImageField) and isinstance(part, SheetArt):
            key_path, report = ("fields", name, "image"), checker.report
            check_keys(checker, key_path, part)
            if report.is_invalid(key_path) or report.is_invalid(("tilesets",)):
                report.stop()
            try:
                named[name] = replace(field, image=cut_drawing(_still(config, part), report))
            except BadValue as mistake:
                Location(report, key_path).bad_value(checker.value(key_path), str(mistake))
                report.stop()
            except ValueError as error:
                checker.fail(key_path, sentence(error))
                report.stop()
    return replace(config, fields=FrozenMap(named))


def _still(config: Config, part: SheetArt) -> Picture:
    match art_of(config, part):
        case (Tile(frames=[(picture, _)]),):
            return picture
    raise ValueError("a map is one still picture. Give one `tile`, or a `region`")


def only_warns(use: ArtUse) -> bool:
    """Whether it is written as version 0.1 took it, which loads whether or not it can be drawn."""
    if isinstance(use.value, TransitionSet):
        return isinstance(use.rule, Biome) and use.value.margin is use.value.spacing is None
    return not any(parts_of((), use.value))


def judge(config: Config, use: ArtUse) -> None:
    """Raise a ValueError unless the art can be read, and is of a kind that its rule can show."""
    art, rule = art_of(config, use.value), use.rule
    if rule is None and not isinstance(art, Terrain):
        raise ValueError("cliffs need a terrain, which has their corners and sides. Name one")
    if isinstance(rule, ObjectRule) and isinstance(art, Terrain) and rule.connects is False:
        raise ValueError("a terrain is for an object that joins others. Add `connects: true`")
    if isinstance(rule, ObjectRule) and isinstance(art, tuple) and rule.pieces > 1:
        columns, rows = (2, 1) if rule.pieces == 2 else (4, 4)
        for width, height in (tile.picture.size for tile in art):
            if width % columns or height % rows:
                size = f"{width}×{height} pixels"
                raise ValueError(f"an image of {size} cannot be cut into {columns}×{rows} pieces")


def miscut(sheet: Sheet | TransitionSet) -> str | None:
    """What to say if a sheet plainly has other gaps than it is given."""
    given = sheet.margin or 0, sheet.spacing or 0
    if isinstance(sheet, TransitionSet):
        image = sheet.corners
        gaps = find_gaps(image, partial(corner_size, image))
    elif size := sheet.tile_size:
        image = sheet.image
        gaps = find_gaps(image, lambda *_: (size, size) if isinstance(size, int) else size)
    else:
        return None
    if not gaps or gaps == given or sheet.margin == sheet.spacing == 0:
        return None
    fix = f"Write `margin: {gaps[0]}, spacing: {gaps[1]}`, or 0 for both if those are a part of it"
    return f"{quote(Path(image).name)} has gaps around its tiles, and would be miscut. {fix}."


def _refuse_miscut(sheet: object) -> None:
    """Gaps that are given are trusted, with a warning."""
    if not isinstance(sheet, Sheet | TransitionSet):
        return
    if sheet.margin is sheet.spacing is None and (fault := miscut(sheet)):
        raise ValueError(fault)


def parts_of(key_path: KeyPath, value: object) -> Iterator[tuple[KeyPath, SheetArt | FacingArt]]:
    """The mappings in a value that may name a tileset."""
    if isinstance(value, SheetArt | FacingArt):
        yield key_path, value
    if isinstance(value, FacingArt):
        for way in WAYS:
            yield from parts_of((*key_path, way), getattr(value, way))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from parts_of((*key_path, index), item)


def check_keys(checker: Checker, key_path: KeyPath, art: SheetArt | FacingArt) -> None:
    """What can be told without the files."""
    tilesets, given = checker.config.tilesets, [k for k, v in vars(art).items() if v is not None]

    def refuse(key: str, message: str) -> None:
        checker.fail((*key_path, key), message, checker.key((*key_path, key)))
        checker.report.invalidate((*key_path, key))

    name = art.tileset
    is_known = name in tilesets or checker.report.is_replaced(("tilesets",))
    if name and not (is_known or is_path(name)):
        refuse("tileset", f"unknown tileset {quote(name)}. {suggest(name, tilesets)}")
    for rivals in (SOURCE_KEYS, PICK_KEYS):
        if len(both := [key for key in given if key in rivals]) > 1:
            refuse(both[1], f"{both[0]} is given too. Keep only one.")
    for key in given:
        if key in _NEEDS and not set(_NEEDS[key]) & set(given):
            fix = "Put it with the tileset." if key in dir(Grid) and name else "Remove it."
            refuse(key, f"it does nothing without `{'` or `'.join(_NEEDS[key][:3])}`. {fix}")


def sentence(error: ValueError) -> str:
    """An error's text, ending as a config's messages do."""
    return str(error) if str(error).endswith((".", "?")) else f"{error}."


def _refuse(checker: Checker, key_path: KeyPath, error: ValueError) -> None:
    if not isinstance(error, UnknownHandleError):  # a game may add its handle after it has loaded
        checker.fail(key_path, sentence(error))
        checker.report.invalidate(key_path)

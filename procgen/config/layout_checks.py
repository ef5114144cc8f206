"""Reading a structure's layout, and the checks on it that span several keys."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

from procgen.config.drawing import MAX_PACKED
from procgen.config.layout import layout_objects, layout_stamps, turns_of
from procgen.config.nodes import KeyPath, Scalar
from procgen.config.report import BadValue, Report
from procgen.config.source import path_beside
from procgen.config.structures import Structure
from procgen.config.suggest import quote, suggest
from procgen.config.tiled.contents import TiledLayout
from procgen.tilesets import resolve_path

if TYPE_CHECKING:
    from procgen.config.checks import Checker

BARE_GROUND = ". "  # the characters of a layout that need no legend
STRUCTURE_MARGIN = 2  # tiles by which a structure's spacing must exceed its longest side
MAX_MAP_TILES = 24_000  # leaves the ground a quarter of what the autotiler can number
MAP_FILE = re.compile(r"[^\n]+\.(tmx|tmj|json)", re.IGNORECASE)


def read_tiled_layout(node: Scalar, report: Report) -> TiledLayout:
    """The map that a ``layout`` names. It decides tiles, so it always has to be there."""
    from procgen.config.tiled.reading import read_layout  # pytiled_parser is slow to import

    try:
        path = (
            resolve_path(node.text) if node.text[0] == ":" else path_beside(node.source, node.text)
        )
        layout = read_layout(path, report.files.append)
    except ValueError as error:
        raise BadValue(f"is {quote(node.text)}: {str(error).rstrip('.')}.") from None
    return packed_layout(layout, report)


def packed_layout(layout: TiledLayout, report: Report) -> TiledLayout:
    """A layout, if it is sound and leaves the config small enough to be written as one file."""
    report.drawings.append(len(layout.packed))
    if sum(report.drawings) > MAX_PACKED:
        limit = f"the limit of {MAX_PACKED // 1000} kB, packed, for all of a config's maps"
        raise BadValue(f"is {quote(layout.file)}, which is past {limit}. Use fewer, or smaller.")
    try:
        _ = layout.contents
    except ValueError:
        raise BadValue("holds packed contents that are damaged. Name the map's file.") from None
    return layout


def check_structures(checker: Checker) -> None:
    """Report what is wrong with the structures' legends and layouts."""
    pieces: dict[object, int] = {}
    for rule in (rule for rule in checker.config.structures if rule.name):
        key_path = ("structures", rule.name)
        _check_legend(checker, key_path, rule)
        _check_layout(checker, key_path, rule)
        if isinstance(rule.layout, TiledLayout) and sum(pieces.values()) <= MAX_MAP_TILES:
            pieces |= _pieces(rule, rule.layout)
            if sum(pieces.values()) > MAX_MAP_TILES:
                message = f"the maps up to this one draw over {MAX_MAP_TILES:,} different tiles."
                fix = "Use fewer pictures that are large or off the grid, or turn fewer maps."
                checker.fail((*key_path, "layout"), f"{message} {fix}")


def _pieces(rule: Structure, layout: TiledLayout) -> dict[object, int]:
    """Each way in which a map shows a picture, and into how many tiles that is cut at most."""
    pieces: dict[object, int] = {}
    turns = turns_of(rule)
    for one in layout.contents.placements:
        image, box, _, _ = layout.contents.sources[one.source].frames[0]
        sides = [math.hypot(one.width, one.height)] * 2 if one.angle else [one.width, one.height]
        count = 1 if one.is_plain else math.prod(math.ceil(side) + 1 for side in sides)
        for turn in turns:
            pieces[layout.images[image], box, one.look, turn] = count
    return pieces


def _check_layout(checker: Checker, key_path: KeyPath, rule: Structure) -> None:
    objects = checker.config.objects
    try:
        list(layout_objects(rule, {one.name: one.footprint or (1, 1) for one in objects}))
    except ValueError as error:
        checker.fail((*key_path, "layout"), str(error))
    laid = {stamp.object for stamp in layout_stamps(rule).values()}
    if rule.turn and (roofed := [one.name for one in objects if one.roof and one.name in laid]):
        message = f"the roof of {quote(min(roofed))} cannot turn with it."
        checker.fail((*key_path, "layout"), f"{message} Give the structure turn: false.")
    side = max(rule.size)
    if rule.natural and side + STRUCTURE_MARGIN > rule.spacing:
        fix = f"Raise it to {side + STRUCTURE_MARGIN} or more."
        message = f"{rule.spacing} is too small for a layout of side {side}. {fix}"
        checker.fail((*key_path, "spacing"), message)


def _check_legend(checker: Checker, key_path: KeyPath, rule: Structure) -> None:
    for mark, stamp in rule.legend.items():
        inner = (*key_path, "legend", mark)
        if isinstance(rule.layout, TiledLayout):
            markers = rule.layout.contents.markers
            if not any(marker.is_named(mark) for marker in markers):
                fix = suggest(mark, dict.fromkeys(marker.name for marker in markers))
                message = f"no object of {rule.layout.file} has this name or class. {fix}"
                checker.fail(inner, message, checker.key(inner))
        elif len(mark) != 1 and not checker.report.is_invalid((*key_path, "layout")):
            checker.fail(inner, "a legend's key is one character. Shorten it.", checker.key(inner))
        for kind in "biome", "floor", "object":
            checker.require(kind, getattr(stamp, kind), (*inner, kind))
    if isinstance(rule.layout, str) and not checker.report.is_invalid((*key_path, "legend")):
        for mark in sorted(set(rule.layout) - {*rule.legend, *BARE_GROUND, "\n"}):
            fix = f'Add it there, in quotes: "{mark}": {{biome: ...}}'
            checker.fail((*key_path, "layout"), f"{quote(mark)} is not in the legend. {fix}")

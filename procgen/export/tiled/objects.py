"""A map's objects, their roofs, and its features."""

from collections.abc import Sequence

import numpy as np

from procgen.art.picking import ObjectPictures
from procgen.export.marks import scaled_frames, under_roofs
from procgen.export.tiled.document import Json, Layers, properties
from procgen.export.tiled.sheets import Sheet, collisions
from procgen.terrain import Feature, Objects
from procgen.terrain.objects import touching
from procgen.units import Rect
from procgen.world import World


def object_layers(
    world: World, found: Objects, level: Layers, first_gid: int
) -> tuple[Sheet, dict[str, list[Json]]]:
    """Tile objects by layer, from north to south, which is the order to draw them in."""
    rules, rect, pictures = world.config.objects, level.rect, ObjectPictures(world.config)
    numbers = dict(zip(found, map(pictures.first_variant, pictures.pick(found)), strict=True))
    shown = [(record, numbers[record]) for record in touching(world.config, found, rect)]
    carriers, roofs = pictures.roofs(found)
    for record, number in zip(found.select(carriers), roofs.tolist(), strict=True):
        width, depth = pictures.piece(number).rule.footprint
        if rect.overlap(Rect(record.x, record.y, width, depth)):
            shown.append((record, pictures.first_variant(number)))
    # Each rule's plain picture comes first, so that its id is the same in every map.
    used = [*map(pictures.plain, range(len(rules))), *sorted({number for _, number in shown})]
    ids = {number: id for id, number in enumerate(dict.fromkeys(used))}
    sheet = _sheet(pictures, list(ids), level.side)
    names = ["flat_objects"] * any(rule.flat for rule in pictures.rules) + ["objects"]
    names += ["indoors", "roofs"] * any(rule.roof for rule in rules)
    layers: dict[str, list[Json]] = {name: [] for name in names}
    indoors = set(found.select(under_roofs(pictures, found)))
    for record, number in reversed(shown):
        x, y = level.pixel(record.x, record.y + 1)
        middle = level.side // 2
        placed = {
            "gid": first_gid + ids[number], "name": record.name, "x": x + middle - sheet.width / 2,
            "y": y + middle + sheet.height / 2, "width": sheet.width, "height": sheet.height,
        }  # fmt: skip
        if pictures.is_roof(number):
            layers["roofs"].append(placed)
            continue
        if state := world.state_of(record):
            placed["properties"] = properties(state)
        name = "flat_objects" if pictures.piece(number).rule.flat else "objects"
        layers["indoors" if record in indoors else name].append(placed)
    return sheet, layers


def _sheet(pictures: ObjectPictures, numbers: Sequence[int], side: int) -> Sheet:
    """Each picture with its foot at the center, so that a sprite's position is on its tile.

    Its hit box is its footprint, so that a walker passes behind a tree's crown.
    """
    films = [scaled_frames(pictures, number, side) for number in numbers]
    marks = [mark for film in films for mark, _ in film]
    across = max(max(mark.foot[0], mark.image.width - mark.foot[0]) for mark in marks)
    down = max(max(mark.foot[1], mark.image.height - mark.foot[1]) for mark in marks)
    sheet, centered = Sheet("objects", (2 * across, 2 * down)), []
    for number, film in zip(numbers, films, strict=True):
        boxes = ((mark.image, *mark.foot, time) for mark, time in film)
        frames = [(i.crop((x - across, y - down, x + across, y + down)), t) for i, x, y, t in boxes]
        rule, is_roof = pictures.piece(number).rule, pictures.is_roof(number)
        width, height = rule.footprint[0] * side, rule.footprint[1] * side
        box = {"x": across - side // 2, "y": down + side - side // 2 - height}
        facts = {**rule.properties, "solid": rule.solid, "blocks_sight": rule.stops_sight}
        facts = {"solid": False, "blocks_sight": False} if is_roof else facts
        keys = {"objectgroup": collisions({**box, "width": width, "height": height})}
        sheet.add(frames[0][0], properties=properties({**facts, "name": rule.name}), **keys)
        centered.append(frames)
    for id, frames in enumerate(centered):
        sheet.animate(id, frames)
    return sheet


def shape_of(feature: Feature, level: Layers) -> Json:
    """A feature as a line along its path, or else as a rectangle, or else as a point."""
    x, y, width, height = feature.rect or (feature.x + 0.5, feature.y + 0.5, 0, 0)
    shape: Json = {} if feature.rect else {"point": True}
    if feature.path:
        x, y, width, height = feature.x, feature.y, 0, 0
        middle = 0.5 * isinstance(feature.path[0][0], int)
        points = (np.array(feature.path) + middle - (x, y)) * (level.side, -level.side)
        shape = {"polyline": [{"x": across, "y": down} for across, down in points.tolist()]}
    data = feature.data if isinstance(feature.data, dict) else {"data": feature.data}
    given = [*data.items(), ("title", feature.title)]
    facts = {key: value for key, value in given if value is not None}
    left, top = level.pixel(x, y + height)
    return {
        "name": feature.name, "type": feature.kind, "x": left, "y": top, **shape,
        "width": width * level.side, "height": height * level.side, "properties": properties(facts),
    }  # fmt: skip

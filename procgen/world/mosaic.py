"""Cut rectangles into pieces, and join areas into one."""

from collections.abc import Iterable, Iterator

import numpy as np

from procgen.config.model import Config
from procgen.terrain.area import Area, objects_on
from procgen.units import Rect, Tile


def pieces(rect: Rect, side: int, step: int = 1) -> Iterator[Rect]:
    """Cut a rectangle of samples into ones of at most ``side`` samples each way.

    >>> list(pieces(Rect(0, 0, 5, 2), 3, step=10))
    [Rect(x=0, y=0, width=3, height=2), Rect(x=30, y=0, width=2, height=2)]
    """
    for row in range(0, rect.height, side):
        for column in range(0, rect.width, side):
            width, height = min(side, rect.width - column), min(side, rect.height - row)
            yield Rect(rect.x + column * step, rect.y + row * step, width, height)


def runs(squares: Iterable[Tile], most: int) -> Iterator[Rect]:
    """Cover squares, given row by row, with few rectangles of at most ``most`` squares each.

    >>> list(runs([(0, 0), (1, 0), (0, 1), (1, 1), (5, 1)], most=4))
    [Rect(x=0, y=0, width=2, height=2), Rect(x=5, y=1, width=1, height=1)]
    """
    order = list(squares)
    left = set(order)
    for x, y in order:
        if (x, y) not in left:
            continue
        width = height = 1
        while width < most and (x + width, y) in left:
            width += 1
        while width * (height + 1) <= most and left >= {(x + i, y + height) for i in range(width)}:
            height += 1
        run = Rect(x, y, width, height)
        left.difference_update(run.points())
        yield run


def assemble(config: Config, rect: Rect, parts: Iterable[Area], step: int = 1) -> Area:
    """A new area for ``rect``, copied from parts that cover it once and may reach past it."""
    shape = rect.height, rect.width
    biomes = np.empty(shape, np.uint8)
    fields = {name: np.empty(shape, np.float32) for name in config.fields}
    flow = np.empty((*shape, 2), np.float32)
    objects = []
    frame = Rect(0, 0, rect.width, rect.height)
    for part in parts:
        place = Rect((part.x - rect.x) // step, (part.y - rect.y) // step, part.width, part.height)
        if shared := place.overlap(frame):
            target, source = shared.slices_in(frame), shared.slices_in(place)
            biomes[target] = part.biomes[source]
            flow[target] = part.flow[source]
            for name, values in fields.items():
                values[target] = part.fields[name][source]
            objects.append(part.objects)
    found = objects_on(Rect(rect.x, rect.y, rect.width * step, rect.height * step), objects)
    return Area(config, rect.x, rect.y, step, biomes, fields, flow, found)

"""Which hollows hold lakes, and how high each stands.

A cell of nodes has at most one lake, which keeps off its border, so no two ever meet. A hollow is
filled to the height at which it would spill out of the cell, or to the lowest river that runs in.
It is kept only if every river in it leaves by one link, its outlet.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from procgen.terrain.masks import grown, regions
from procgen.terrain.plans import Steps
from procgen.terrain.stages.rivers.drainage import Drainage
from procgen.terrain.stages.rivers.nodes import Nodes
from procgen.terrain.stages.rivers.trunks import CELL
from procgen.units import Bools, Floats, Ints, Tile

_TRIES = 3  # hollows in a cell, largest first; and times that one's level may be lowered


class Hollow(NamedTuple):
    """A lake, as the nodes know it."""

    cell: Tile
    nodes: bytes  # for each node of the cell, row by row, whether it is under the lake
    bottom: Tile
    level: float
    outlet: Tile | None  # where the first stretch of river below it starts


def fill_hollows(
    nodes: Nodes, drainage: Drainage, cells: Mapping[Tile, Ints], fewest: int
) -> Steps[list[Hollow]]:
    """The lakes of some cells, given their nodes. Their levels are written into the drainage."""
    if not cells:
        return []
    found, heights = [], nodes.elevation.take(np.stack(list(cells.values()), axis=2))
    brims = _brims(heights).transpose(2, 0, 1)
    for (cell, index), own, brim in zip(
        cells.items(), heights.transpose(2, 0, 1), brims, strict=True
    ):
        if ((brim > own) & ~nodes.wet.take(index)).sum() >= fewest:
            yield
            found.append(_fill(nodes, drainage, index, cell, _hollows(own, brim, fewest), fewest))
    return [hollow for hollow in found if hollow]


def _fill(
    nodes: Nodes,
    drainage: Drainage,
    index: Ints,
    cell: Tile,
    hollows: Iterator[tuple[Bools, np.float32]],
    fewest: int,
) -> Hollow | None:
    """The first of a cell's hollows that can hold a lake."""
    heights = nodes.elevation.take(index)
    for lake, level in hollows:
        bottom = np.where(lake, heights, np.inf).argmin()
        for _ in range(_TRIES):
            around = index[grown(lake) & ~lake]
            rivers = around[drainage.is_river[around]]
            inflows = rivers[(drainage.downstream[rivers, None] == index[lake]).any(axis=1)]
            if level <= (lowest := drainage.level[inflows].min(initial=np.inf)):
                break
            level, numbers = lowest, regions(lake & (heights < lowest))
            lake = (numbers == numbers.flat[bottom]) & (numbers > 0)
        else:
            continue
        if lake.sum() < fewest or nodes.wet.take(index[grown(lake)]).any():
            continue
        if (outlets := _outlets(drainage, index[lake], rivers, float(level))) is not None:
            drainage.level[index[lake]] = level
            bottom_tile, *outlet = (
                (int(nodes.x.flat[node]), int(nodes.y.flat[node]))
                for node in [int(index.flat[bottom]), *outlets]
            )
            return Hollow(cell, lake.tobytes(), bottom_tile, float(level), next(iter(outlet), None))
    return None


def _brims(heights: Floats) -> Floats:
    """``[row, column, cell]``: how high water stands on each node before it leaves the cell."""
    brim = heights.copy()
    brim[1:-1, 1:-1] = np.inf
    for _ in range(CELL * CELL):
        rows = np.minimum(np.minimum(brim[:-2], brim[2:]), brim[1:-1])
        way_out = np.minimum(np.minimum(rows[:, :-2], rows[:, 2:]), rows[:, 1:-1])
        lowered = np.maximum(heights[1:-1, 1:-1], way_out)
        if (lowered == brim[1:-1, 1:-1]).all():
            break
        brim[1:-1, 1:-1] = lowered
    return brim


def _hollows(heights: Floats, brim: Floats, fewest: int) -> Iterator[tuple[Bools, np.float32]]:
    """The largest sets of nodes from which water cannot run out of a cell, and their brims."""
    numbers = regions(brim > heights)
    sizes = np.bincount(numbers.ravel())[1:]
    for number in np.argsort(-sizes, kind="stable")[:_TRIES]:
        if sizes[number] >= fewest:
            yield numbers == number + 1, brim[numbers == number + 1].min()


def _outlets(drainage: Drainage, lake: Ints, beside: Ints, level: float) -> list[int] | None:
    """The node that the lake's rivers leave it for, if any; None if it cannot be a lake.

    There must be one way out, no higher than the lake. A river ``beside`` it must be about to run
    in, or have just left.
    """
    downstream, under = drainage.downstream, set(lake.tolist())
    outlets = [n for n in downstream[lake[drainage.is_river[lake]]].tolist() if n not in under]
    if len(outlets) > 1 or (drainage.level[outlets] > level).any():
        return None
    leaving = {*outlets, *downstream[outlets].tolist()}
    for node in beside.tolist():
        is_entering = downstream[node] in under or downstream[downstream[node]] in under
        if is_entering == (node in leaving):
            return None
    return outlets

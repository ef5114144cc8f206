"""Which hollows hold lakes, and how high each stands.

A cell of nodes has at most one lake, which keeps off its border, so no two ever meet. A hollow is
filled to the height at which it would spill out of the cell, or to the lowest river that runs in.
It is kept only if every river in it leaves by one link, its outlet.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from procgen.terrain.masks import grown, regions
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


def fill_hollow(
    nodes: Nodes, drainage: Drainage, index: Ints, cell: Tile, fewest: int
) -> Hollow | None:
    """The lake of the cell whose nodes are at ``index``. Its level is written into the drainage."""
    heights = nodes.elevation.take(index)
    for lake, level in _hollows(heights, fewest):
        bottom = np.where(lake, heights, np.inf).argmin()
        for _ in range(_TRIES):
            around = index[grown(lake) & ~lake]
            rivers = around[drainage.is_river[around]]
            inflows = rivers[np.isin(drainage.downstream[rivers], index[lake])]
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


def _hollows(heights: Floats, fewest: int) -> Iterator[tuple[Bools, np.float32]]:
    """The largest sets of nodes from which water cannot run out of the cell, and their brims."""
    brim = heights.copy()
    brim[1:-1, 1:-1] = np.inf
    for _ in range(CELL * CELL):
        rows = np.minimum(np.minimum(brim[:-2], brim[2:]), brim[1:-1])
        way_out = np.minimum(np.minimum(rows[:, :-2], rows[:, 2:]), rows[:, 1:-1])
        lowered = np.maximum(heights[1:-1, 1:-1], way_out)
        if (lowered == brim[1:-1, 1:-1]).all():
            break
        brim[1:-1, 1:-1] = lowered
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

"""The cheapest way across one array of costs, for stages that lay roads, tunnels and the like.

>>> cheapest_path([[1, 9, 1],
...                [1, 0, 1],
...                [1, 1, 1]], (0, 0), (2, 0), diagonals="none")
[(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
"""

import numpy as np
from numpy.typing import ArrayLike

from procgen.checks import pair, shown, whole
from procgen.terrain.paths.search import BLOCK, DIAGONAL_RULES, Block, Diagonals, quickest
from procgen.terrain.plans import Steps, finish
from procgen.units import Rect, Tile, square

MAX_COST = 2**27  # so that the time of any path fits into 64 bits


def cheapest_path(
    costs: ArrayLike, start: Tile, goal: Tile, *, diagonals: Diagonals = "clear"
) -> list[Tile] | None:
    """The cheapest (x, y) tiles from start to goal, both included; None if there is no way.

    A step costs its length times the mean cost of its two tiles. Any back end gives the same path.

    Args:
        costs: Whole numbers up to 2^27, indexed ``[y, x]``. A tile that costs 0 is blocked.
        start: The column and row of the first tile.
        goal: Those of the last.
        diagonals: "clear" allows a diagonal step if both tiles beside it are open, "any" always,
            and "none" never.
    """
    return finish(finding_cheapest_path(costs, start, goal, diagonals=diagonals))


def finding_cheapest_path(
    costs: ArrayLike, start: Tile, goal: Tile, *, diagonals: Diagonals = "clear"
) -> Steps[list[Tile] | None]:
    """`cheapest_path` in short steps, for a plan to ``yield from``."""
    grid = np.asarray(costs)
    if grid.ndim != 2 or grid.dtype.kind not in "biu":
        got = f"{grid.dtype} of shape {grid.shape}"
        raise TypeError(f"costs must be a 2-D array of whole numbers, got {got}")
    if diagonals not in DIAGONAL_RULES:
        raise ValueError(f"diagonals must be 'clear', 'any' or 'none', got {shown(diagonals)}")
    bounds = Rect(0, 0, grid.shape[1], grid.shape[0])
    start, goal = _inside("start", start, bounds), _inside("goal", goal, bounds)
    if not 0 <= int(grid.min()) <= int(grid.max()) <= MAX_COST:
        raise ValueError(f"costs must be from 0 to 2^27, got {grid.min()} to {grid.max()}")
    if not (grid[start[::-1]] and grid[goal[::-1]]):
        return None
    least = int(grid[grid > 0].min())

    def block(key: Tile) -> Steps[Block | None]:
        yield from ()
        rect, paces = square(*key, BLOCK), np.zeros((BLOCK, BLOCK), np.int32)
        if not (inside := rect.overlap(bounds)):
            return None
        paces[inside.slices_in(rect)] = grid[inside.slices_in(bounds)]
        return Block(paces, least)

    return (yield from quickest(block, [start], [goal], least, grid.size, BLOCK, diagonals)).path


def _inside(name: str, point: Tile, bounds: Rect) -> Tile:
    x, y = (whole(name, each) for each in pair(name, point))  # type: ignore[arg-type]
    if not bounds.contains(x, y):
        size = f"{bounds.width}×{bounds.height}"
        raise ValueError(f"{name} must be an (x, y) inside the {size} costs, got {shown((x, y))}")
    return x, y

"""A layer's walls for each kind of mover, made on first use."""

from collections.abc import Iterator, Sequence
from weakref import WeakValueDictionary

from procgen.arcade.physics.obstacles import Obstacles
from procgen.arcade.physics.walls import Walls
from procgen.arcade.pixels import PixelGrid
from procgen.arcade.view import View
from procgen.world import World
from procgen.world.passage import MoverKind, check_mover


class WallSets:
    """``sets[mover]`` is always the same `Walls`. Those of a function last while they are used."""

    def __init__(self, world: World, grid: PixelGrid, views: Sequence[View]) -> None:
        self._world = world
        self._grid = grid
        self._views = views
        self._sets: WeakValueDictionary[MoverKind, Walls] = WeakValueDictionary()
        self._built_in: list[Walls] = []

    def __getitem__(self, mover: MoverKind) -> Walls:
        check_mover(mover)
        walls = self._sets.get(mover)
        if walls is None:
            walls = self._sets[mover] = Walls(
                Obstacles(self._world, self._grid, mover), self._views
            )
            if isinstance(mover, str):
                self._built_in.append(walls)
        return walls

    def __iter__(self) -> Iterator[Walls]:
        return iter(list(self._sets.values()))

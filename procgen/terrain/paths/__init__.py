"""One A* (`search`) serves tiles (`route`), cells (`journey`) and arrays of costs (`grid`)."""

from procgen.terrain.paths.grid import cheapest_path, finding_cheapest_path

__all__ = ["cheapest_path", "finding_cheapest_path"]

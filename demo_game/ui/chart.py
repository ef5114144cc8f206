"""A map of an endless world, painted a square at a time as it is needed."""

import math

from arcade import Texture

from demo_game.steps import Steps, work_on
from demo_game.ui.canvas import texture_of
from demo_game.units import Point, Tile
from procgen import Feature, World, map_image

MOST_PIECES = 64  # kept, besides those on show
MARGIN = 8  # samples; shading looks a little way past a piece's edge
# Each kind of place that a map names, and the coarsest step at which listing them is cheap.
NAMED = {"village": 8, "dungeon": 2, "entrance": 2, "lake": 8, "river": 4}


class Chart:
    """Square pieces of a map at one scale. It follows edits and reloads.

    Attributes:
        world: The level that it shows.
        span: Tiles on a side of one piece.
        pixels: Pixels on a side of one piece.
        version: Rises whenever a piece is painted.
    """

    def __init__(
        self, world: World, samples: int, step: int, pixels_per_sample: int, named: bool = False
    ) -> None:
        self.span, self.pixels = samples * step, samples * pixels_per_sample
        self.version = 0
        self.world = world
        self._samples, self._step = samples, step
        self._pieces: dict[Tile, Texture] = {}
        self._kinds = [kind for kind, coarsest in NAMED.items() if named and step <= coarsest]
        self._places: dict[Tile, list[Feature]] = {}
        self._stale: set[Tile] = set()
        self._revision = world.revision
        self._wanted: list[Tile] = []
        self._job = self._paint_wanted()

    def keys(self, middle: Point, reach: Point) -> list[Tile]:
        """The pieces within so many tiles of a point, across and up; the nearest first."""
        columns, rows = (
            range(math.floor((at - far) / self.span), math.floor((at + far) / self.span) + 1)
            for at, far in zip(middle, reach, strict=True)
        )
        center = middle[0] / self.span - 0.5, middle[1] / self.span - 0.5
        return sorted(((x, y) for x in columns for y in rows), key=lambda k: math.dist(k, center))

    def piece(self, key: Tile) -> Texture | None:
        """A piece, if it has been painted."""
        return self._pieces.get(key)

    def places(self, keys: list[Tile]) -> list[Feature]:
        """What is worth naming on some pieces, the weightiest kinds first."""
        found = (place for key in keys for place in self._places.get(key, ()))
        return sorted(found, key=lambda place: self._kinds.index(place.kind))

    def work(self, keys: list[Tile], budget: float) -> None:
        """Paint those of these pieces that need it, until ``budget`` seconds have gone."""
        self._follow_world()
        self._wanted = keys
        if work_on(self._job, budget):
            self._job = self._paint_wanted()  # for whatever is wanted next

    def _paint_wanted(self) -> Steps[None]:
        while due := [key for key in self._wanted if key not in self._pieces or key in self._stale]:
            yield from self._paint(due[0])
            self._forget(keep=self._wanted)

    def _paint(self, key: Tile) -> Steps[None]:
        x, y, side = key[0] * self.span, key[1] * self.span, self._samples
        margin, wider = MARGIN * self._step, side + 2 * MARGIN
        yield from self.world.preload(x - margin, y - margin, wider, wider, self._step)
        scale = self.pixels // side
        # No objects: the first of each kind would hold up a frame while its art was painted.
        image = map_image(
            self.world, x, y, side, side, self._step, pixels_per_tile=scale, objects=False
        )
        self._pieces[key] = texture_of(image)
        self._stale.discard(key)
        self.version += 1
        yield
        places: dict[object, Feature] = {}
        for kind in self._kinds:
            yield from self.world.preload(x, y, self.span, self.span, kind=kind)
            for one in self.world.features(x, y, self.span, self.span, kind):
                if (one.x // self.span, one.y // self.span) == key:
                    places.setdefault(one.title or one, one)  # a river has many stretches
        self._places[key] = [one for one in places.values() if one.title or one.kind == "entrance"]

    def _follow_world(self) -> None:
        changes = self.world.changes_since(self._revision)
        self._revision = self.world.revision
        if changes is None:
            self._stale = set(self._pieces)
        for x, y, width, height in changes or ():
            touched = self.keys((x + width / 2, y + height / 2), (width / 2 + 1, height / 2 + 1))
            self._stale.update(key for key in touched if key in self._pieces)

    def _forget(self, keep: list[Tile]) -> None:
        if len(self._pieces) > MOST_PIECES + len(keep):
            self._pieces = {key: self._pieces[key] for key in keep if key in self._pieces}
            self._places = {key: self._places[key] for key in keep if key in self._places}
            self._stale &= self._pieces.keys()

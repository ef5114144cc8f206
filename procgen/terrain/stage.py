"""One pass of the generator, and what it may read while it plans.

>>> from procgen import World
>>> class Wells(Stage):
...     name, region = "wells", 100
...
...     def plan(self, region):
...         yield Feature("well", "well", region.x + int(100 * region.random(0)), region.y)
...
...     def paint(self, area, features):
...         area.put([(well.x, well.y) for well in features], biome="water")
>>> config = {"biomes": [{"name": "sand"}, {"name": "water", "natural": False}]}
>>> world = World(config, stages=[Wells()])
>>> [world.biome_at(well.x, well.y).name for well in world.features(0, 0, 200, 100)]
['water', 'water']
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from procgen.checks import finite, in_range, pair, shown, whole
from procgen.config.keys import FrozenMap
from procgen.config.structures import Placed
from procgen.config.works import Villages
from procgen.errors import ProcgenError
from procgen.noise.seeds import derive
from procgen.terrain.area import Area, Channels
from procgen.terrain.feature import Feature
from procgen.terrain.guards import calling, checked_area
from procgen.terrain.passage import MoverKind
from procgen.terrain.paths.ground import FixedSource, Ground
from procgen.terrain.paths.route import MAX_LIMIT, route
from procgen.terrain.plans import Steps, finish
from procgen.units import (
    WORLD,
    WORLD_LIMIT,
    Bools,
    Ints,
    Point,
    Rect,
    Tile,
    checked_rect,
    rectangle,
    square,
)

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

MAX_FEATURES = 100_000  # in the plan of one region


@dataclass(frozen=True, eq=False)
class FeatureRule:
    """What `locate`, `check` and the editor know of the features of one name, before planning any.

    Attributes:
        key: Where the rule is in the config.
        spacing: The side of the squares in which to look for one, in tiles.
        lays: The biomes and objects that it puts down.
        homes: For each biome, whether it can be there. It needs one of them.
        unseen: What `check` says if it finds none on some ``{tiles}``. If empty, it does not look.
        homeless: What it says if there is none of the homes, for a rule with no ``conditions``.
        search_radius: Tiles from the start of a search past which planning costs too much.
    """

    kind: str
    name: str
    key: tuple[str, ...]
    spacing: int
    lays: frozenset[str | None]
    homes: Bools
    unseen: str
    homeless: str = ""
    conditions: Placed | Villages | None = None
    search_radius: float = math.inf


class Stage:
    """A pass of the generator. It plans once for each region, and paints its plans into any area.

    Subclass it, and pass an instance to `World` in ``stages``. Both methods must be pure.

    Attributes:
        name: The salt of its random numbers, and its name in messages and saves.
        region: The side of the squares that it plans, in tiles.
        reach: How far outside its region a plan may read, and a feature may lie, in tiles.
        after: The name of the stage that it follows. Default: the last.
        margin: How far from a tile `paint` may read, in samples.
        max_step: The largest ``step`` of an area that it paints.
        drawn_as: A biome or a floor. Maps with a ``step`` draw its paths as lines of that color.
        channels: Its own arrays in `Area.channels`: by name, the NumPy type of a tile's value.
        levels: The levels that it works on.
    """

    name: str = ""
    region: int = 128
    reach: int = 0
    after: str | None = None
    margin: int = 0
    max_step: int = 1
    drawn_as: str | None = None
    channels: Channels = FrozenMap()
    levels: str | Sequence[str] = "surface"

    def plan(self, region: Region) -> Iterable[Feature | None]:
        """Yield the features of one `Region`. Yield None to let the game draw a frame."""
        return ()

    def paint(self, area: Area, features: Sequence[Feature]) -> None:
        """Change an area in place, for the features of this stage that touch it."""

    # The rest is for procgen's own use. A stage that keeps its plans as arrays overrides it.

    feature_rules: Sequence[FeatureRule] | None = None  # None: it may plan and paint anything
    parts_read: Collection[str] | None = None  # the members of an Area that its plans read
    parts_written: Collection[str] | None = None
    keeps_ground = False  # its plans read most tiles, so what earlier stages make is kept

    @property
    def has_plans(self) -> bool:
        """Whether it gives features, and so has slow work to share between chunks."""
        return bool(self.feature_rules) or type(self).plan is not Stage.plan

    def samples_read(self, rect: Rect, step: int) -> Rect:
        """What earlier stages must make, for this one to paint ``rect``."""
        return rect.grown(self.margin, step)

    def prepare_tiles(self, terrain: Terrain, rect: Rect) -> Steps[object]:
        """Make the plans that painting a rectangle of tiles needs."""
        return self.find_features(terrain, rect)

    def plan_ahead(self, terrain: Terrain, rect: Rect) -> Steps[object]:
        """Those of its plans that are worth making for tiles which may never be wanted."""
        return self.prepare_tiles(terrain, rect)

    def find_features(
        self, terrain: Terrain, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        """Its features, or those of one rule, that touch a rectangle, in a fixed order."""
        found: list[Feature] = []
        if self.has_plans:
            place = terrain.place_of(self)
            for x, y in rect.grown(self.reach).in_units_of(self.region).points():
                features, boxes = yield from terrain.plans.steps(_plan, terrain, place, x, y)
                near = (boxes[:, :2] < (rect.right, rect.top)) & (boxes[:, 2:] > rect[:2])
                found += [features[index] for index in np.flatnonzero(near.all(axis=1))]
        named = (one for one in dict.fromkeys(found) if rule is None or one.name == rule.name)
        return [feature for feature in named if feature.touches(rect)]

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        """Paint an area of `samples_read`, and return it or a new one."""
        features = yield from self.find_features(terrain, area.rect.stretched(area.step))
        area, who = area.mapped(np.copy), f"the stage {self.name!r}"  # fields may share an array
        with calling(who):
            if self.paint(area, features) is not None:  # type: ignore[func-returns-value]
                raise TypeError(f"{who} must paint the area in place, and return nothing")
        return checked_area(area, area, who)

    def map_lines(self, terrain: Terrain, rect: Rect, step: int) -> list[Feature]:
        """The features whose paths a map with this step draws in the color of ``drawn_as``."""
        return finish(self.find_features(terrain, rect)) if step <= self.max_step else []

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        """For `explain`: how it came to put a biome or object on a tile with these features."""
        cause = "".join(f", for the {one.kind} {one.name!r}" for one in features[:1])
        return f"the stage {self.name!r} puts {name!r} here{cause}"


class Region:
    """One square that a stage plans, and the world around it as earlier stages left it.

    A read beyond the stage's ``reach`` raises ProcgenError. Edits are never seen.

    Attributes:
        x: The column of its lower-left tile.
        y: The row of that tile.
        width: Its side in tiles, which is the stage's ``region``.
        height: The same as ``width``.
        config: The world's rules.
        seed: The world's seed.
    """

    def __init__(self, terrain: Terrain, stage: Stage, rect: Rect) -> None:
        self.x, self.y, self.width, self.height = self._rect = rect
        self.config, self.seed = terrain.config, terrain.seed
        self._terrain, self._stage = terrain, stage

    def random(self, *numbers: int) -> float:
        """A number from 0 up to 1, fixed by the seed, the stage, this region and these integers."""
        salts = (whole("each argument of random", number) for number in numbers)
        return (derive(self.seed, "stage", self._stage.name, self.x, self.y, *salts) >> 11) / 2**53

    def area(self, x: int, y: int, width: int, height: int, step: int = 1) -> Area:
        """A new `Area`, as `World.area` gives it."""
        checked_rect(0, 0, width, height)  # for its size: a plan may look past the world's end
        rect, step = rectangle(x, y, width, height), in_range("step", step, 1, WORLD_LIMIT)
        return finish(self.generating(rect, step))

    def generating(
        self,
        rect: Rect,
        step: int = 1,
        until: str | None = None,
        fields: Collection[str] | None = None,
    ) -> Steps[Area]:
        """`area` in short steps; or as it was before the stage ``until``. For procgen's own use."""
        last = Rect(rect.x + (rect.width - 1) * step, rect.y + (rect.height - 1) * step, 1, 1)
        self.require(Rect(rect.x, rect.y, 1, 1).union(last), "reads")
        stages = (
            self._terrain.stages_until(until) if until else self._terrain.stages_before(self._stage)
        )
        return self._terrain.generating(
            rect, step, stages, None if self._terrain.hooks.stages else fields
        )

    def features(
        self, x: int, y: int, width: int, height: int, kind: str | None = None
    ) -> list[Feature]:
        """The features of earlier stages that touch a rectangle, or those of one kind."""
        rect = self.require(rectangle(x, y, width, height), "reads")
        earlier = self._terrain.stages[: self._terrain.place_of(self._stage)]
        return self._terrain.features(rect, kind, earlier)

    def find_path(
        self,
        start: Point,
        goal: Point,
        *,
        mover: MoverKind = "walker",
        limit: int = 100_000,
        size: int = 1,
        beside: bool = False,
    ) -> list[Tile] | None:
        """As `World.find_path`, but the path stays within the stage's reach."""
        ends = pair("start", start), pair("goal", goal)
        first, last = (Rect.covering(*(finite("x", x), finite("y", y)) * 2) for x, y in ends)
        self.require(first.union(last), "reads")
        bounds = self._rect.grown(self._stage.reach).overlap(WORLD) or self._rect
        ground = Ground(FixedSource(self.config, bounds, self.generating), mover, size)
        limit = in_range("limit", limit, 1, MAX_LIMIT)
        return finish(route(ground, first[:2], last, bool(beside), limit)).path

    def require(self, rect: Rect, doing: str) -> Rect:
        """Refuse a rectangle that goes past the stage's reach. For procgen's own use."""
        own, stage = self._rect, self._stage
        needed = max(own.x - rect.x, own.y - rect.y, rect.right - own.right, rect.top - own.top)
        if needed > stage.reach:
            raise ProcgenError(
                f"the stage {stage.name!r} {doing} {tuple(rect)}, which is {needed} tiles outside "
                f"its region {tuple(own)}. Its reach is {stage.reach}, and it needs {needed}"
            )
        return rect


def _plan(terrain: Terrain, place: int, x: int, y: int) -> Steps[tuple[list[Feature], Ints]]:
    """The features of a stage's region, and the left, bottom, right and top of each."""
    stage = terrain.stages[place]
    region, who = Region(terrain, stage, square(x, y, stage.region)), f"the stage {stage.name!r}"
    features: list[Feature] = []
    for item in _guarded(stage, region, who):
        if isinstance(item, Feature):
            region.require(item.bounds, f"plans the {item.kind} {item.name!r} on")
            features.append(item)
        elif item is not None:
            raise TypeError(f"{who} must yield features from plan, got {shown(item)}")
        if len(features) > MAX_FEATURES:
            raise ProcgenError(f"{who} plans over {MAX_FEATURES:,} features in one region")
        yield
    boxes = [(*one.bounds[:2], one.bounds.right, one.bounds.top) for one in features]
    return features, np.array(boxes, np.int64).reshape(-1, 4)


def _guarded(stage: Stage, region: Region, who: str) -> Iterator[object]:
    """What a plan yields. The guard is off at each pause, when other code runs."""
    with calling(who):
        planned = stage.plan(region) or ()
        items = iter([planned] if isinstance(planned, Feature) else planned)
    while True:
        with calling(who):
            item = next(items, items)
        if item is items:
            return
        yield item

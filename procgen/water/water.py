"""`Water`, the front door to a world's ripples and to everything that moves on them."""

from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from procgen import kernels
from procgen.checks import above_zero, at_least_zero, finite, pair, shown
from procgen.noise.seeds import derive
from procgen.units import (
    CELLS_PER_TILE,
    WORLD_LIMIT,
    Doubles,
    Floats,
    Ints,
    Rect,
    rectangle,
    tile_at,
)
from procgen.water.bed import Bed
from procgen.water.bodies import point
from procgen.water.clock import LONGEST_FRAME, CatchUpLimit, Clock
from procgen.water.floaters import Floater, FloaterRegistry
from procgen.water.movers import Mover, MoverRegistry
from procgen.water.rain import Rain
from procgen.water.rules import rule_for
from procgen.water.slow_wakes import SlowWakes
from procgen.water.sources import DROP_RADIUS, RippleSources, Splash
from procgen.water.surface import Surface
from procgen.water.terraces import Plunge
from procgen.water.thrown import LAUNCH_SLOPES, Kind, Thrown
from procgen.water.waterfalls import Waterfalls
from procgen.world import World, shoreline

MAX_HEIGHTS_TILES = 1024 * 1024  # in one call to `heights`: 256 MiB of cells
VIEW_LIMIT = 2**62  # tiles; a view may reach far past the end of the world
LONGEST_UPDATE = 24 * 60 * 60  # seconds


class Water:
    """The endless surface of a world's water. It needs no window.

    Places are in tiles and times in seconds. Heights are in standard drops: ``splash(x, y)`` raises
    the water by about 1. The surface follows the world's edits and reloads by itself, from
    whichever thread they come. Use the `Water` itself from one thread at a time.
    """

    def __init__(self, world: World) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, got {world!r:.80}")
        kernels.load("ripple")  # compile now, not at the first splash
        self._world = world
        self._revision = world.revision
        self._clock = Clock()
        self._catch_up = CatchUpLimit()
        self._surface = Surface(Bed(world), rule_for(world.config.water))
        self._sources = RippleSources(self._surface, self._clock)
        self._rain = Rain(derive(world.seed, "rain"))
        self._waterfalls = Waterfalls(world, self._sources, derive(world.seed, "waterfalls"))
        self._floaters = FloaterRegistry(self._surface, self._follow_world)
        self._movers = MoverRegistry(self._sources)
        self._thrown: dict[Thrown, None] = {}  # an ordered set
        self._on_decks = WeakKeyDictionary[Thrown, None]()  # likewise

    @property
    def world(self) -> World:
        """The world whose water this is."""
        return self._world

    @property
    def awake(self) -> int:
        """How many blocks of water are being simulated. Calm water has none."""
        self._follow_world()
        return len(self._surface.pool)

    @property
    def steps(self) -> int:
        """The fixed steps taken so far, 60 to a second."""
        return self._clock.steps

    @property
    def version(self) -> int:
        """A number that rises whenever any height changes. For procgen's own use."""
        self._follow_world()
        return self._surface.version

    @property
    def views(self) -> tuple[Rect, ...]:
        """The tiles in sight, each view as (x, y, width, height). Settable; `WorldLayer` sets it.

        Rain falls and waterfalls churn on these. When too many blocks are awake, those far from
        these go first.
        """
        return tuple(self._surface.views)

    @views.setter
    def views(self, views: Iterable[Sequence[int]]) -> None:
        self._surface.views = [_checked_view(each) for each in views]

    @property
    def rain(self) -> float:
        """Drops per second per 100 tiles of the `views`. Settable: 3 is light, 30 a downpour."""
        return self._rain.rate

    @rain.setter
    def rain(self, rate: float) -> None:
        self._rain.rate = at_least_zero("rain", rate)

    @property
    def plunges(self) -> list[Plunge]:
        """The feet of the waterfalls in the `views`, tile by tile. For procgen's own use."""
        return self._waterfalls.in_view

    def update(self, delta_time: float = 1 / 60, *, max_delta_time: float = LONGEST_FRAME) -> None:
        """Advance the simulation by a frame's time, in fixed steps of 1/60 s.

        Args:
            delta_time: Seconds since the last update.
            max_delta_time: Of a longer frame only this much counts, so that a stall is not followed
                by a freeze. The default is 8/60 s; raise it to update under 7.5 times a second.
                Unless it is raised, water with too much to do also gives up catching up.
        """
        delta_time = min(
            at_least_zero("delta_time", delta_time), above_zero("max_delta_time", max_delta_time)
        )
        if delta_time > LONGEST_UPDATE:
            raise ValueError(f"one update covers at most {LONGEST_UPDATE:,} s, got {delta_time:g}")
        if not delta_time:
            return
        self._follow_world()
        self._movers.begin_frame(delta_time)
        if max_delta_time <= LONGEST_FRAME:
            delta_time = self._catch_up.affordable(delta_time)
        for progress in self._clock.advance(delta_time):
            stirred = self._sources.cells
            self._step(progress)
            self._catch_up.note_step(
                blocks=len(self._surface.pool) * self._surface.rule.substeps,
                cells=self._sources.cells - stirred,
                bodies=len(self._movers) + len(self._floaters) + len(self._thrown),
            )

    def splash(
        self, x: float, y: float, strength: float = 1, *, radius: float = DROP_RADIUS
    ) -> None:
        """Make a splash. On land, or on a floor, it does nothing.

        Args:
            x: Where, in tiles.
            y: Where, in tiles.
            strength: Its height; negative for a hollow. More than ±100 counts as that.
            radius: Its size in tiles, which is held within 0.5 to 4.
        """
        center, strength = point(x, y), finite("strength", strength)
        radius = above_zero("radius", radius)
        self._follow_world()
        if strength and self._sources.drop(center, strength, radius):
            self._sources.splashes.append(Splash(*center, abs(strength), True, None))

    def height_at(self, x: float, y: float) -> float:
        """The height of the cell under a point; 0 on land."""
        column, row = (int(value * CELLS_PER_TILE // 1) for value in point(x, y))
        self._follow_world()
        return float(self._surface.heights(Rect(column, row, 1, 1))[0, 0])

    def depth_at(self, x: float, y: float) -> float:
        """The depth of the cell under a point, 0..1; 0 on land. Floors make no difference."""
        self._follow_world()
        return self._surface.bed.depth_at(*point(x, y))

    def wading_depth(self, x: float, y: float) -> float:
        """The depth that a walker stands in: 0 on a floor. For procgen's own use."""
        self._follow_world()
        return self._surface.bed.depth_at(*point(x, y), under_floors=False)

    def has_deck(self, tiles: Rect) -> bool:
        """Whether any of these tiles is a floor over water. For procgen's own use."""
        self._follow_world()
        config = self._world.config
        return bool(config.floors or config.layout_cells) and self._surface.bed.has_deck(tiles)

    def heights(self, x: int, y: int, width: int, height: int) -> Floats:
        """The cells of a rectangle of tiles, as a new array of ``[height × 8, width × 8]``."""
        tiles = rectangle(x, y, width, height)
        tile_at(x, y)
        if tiles.width * tiles.height > MAX_HEIGHTS_TILES:
            raise ValueError(
                f"one call covers at most {MAX_HEIGHTS_TILES:,} tiles (1024×1024), got "
                f"{shown(tiles.width)}×{shown(tiles.height)}. Ask for it in pieces"
            )
        self._follow_world()
        return self._surface.heights(tiles.scaled(CELLS_PER_TILE))

    def blocks(self) -> tuple[Ints, Floats]:
        """The awake blocks of 4×4 tiles: places as ``[n, (x, y)]``, heights as ``[n, 32, 32]``.

        For procgen's own use.
        """
        self._follow_world()
        return self._surface.blocks()

    def set_shore(self, shore: shoreline.Shore) -> None:
        """Have the water end where a layer draws its banks. For procgen's own use."""
        self._surface.bed.shore = shore
        self._refresh_bed(None)

    def is_wet(self, x: float, y: float) -> bool:
        """Whether a point is within the shoreline that is drawn. For procgen's own use."""
        if self._surface.bed.shore.is_drawn:
            return self.depth_at(x, y) > 0
        return shoreline.is_wet(self.world, x, y)

    def slow_wakes(self) -> SlowWakes:
        """The Vs that are drawn but not simulated. For procgen's own use."""
        return self._movers.slow_wakes()

    def add_mover(self, x: float, y: float, *, radius: float = 0.4, strength: float = 1) -> Mover:
        """Add a walker or swimmer. Call its ``move_to`` each frame, before `update`."""
        return self._movers.add(x, y, radius, strength, feet=True)

    def move_movers(self, movers: Sequence[Mover], places: ArrayLike) -> Doubles:
        """Call ``move_to`` on many movers at once, with places as ``[n, (x, y)]``.

        Returns the depth at each place, as `wading_depth` does. For procgen's own use.
        """
        points = np.array(places, np.float64, order="C")
        if points.shape != (len(movers), 2) and (points.size or movers):
            raise ValueError(f"places must have shape ({len(movers)}, 2), got {points.shape}")
        points = points.reshape(-1, 2)
        if not np.abs(points).max(initial=0) < WORLD_LIMIT:
            for x, y in points.tolist():
                point(x, y)
        self._follow_world()
        return self._movers.move(movers, points.view(np.complex128).ravel())

    def add_floater(
        self, x: float, y: float, *, radius: float = 0.3, steered: bool = False
    ) -> Floater:
        """Add a floating body, which keeps ``radius`` tiles from the bank where there is room.

        A ``steered`` one is a boat: it goes only where the game puts it, and leaves a wake.
        """
        radius = above_zero("radius", radius)
        self._follow_world()
        self._surface.bed.depth_at(*point(x, y))  # before anything is added, since a hook may raise
        mover = self._movers.add(x, y, radius, strength=1, feet=False) if steered else None
        return self._floaters.add(*point(x, y), radius, mover)

    def throw(
        self,
        start: Sequence[float],
        target: Sequence[float],
        kind: Kind = "stone",
        *,
        size: float = 1,
        speed: float | None = None,
    ) -> Thrown:
        """Throw something in an arc.

        Args:
            start: Where it leaves the hand, in tiles.
            target: Where it first comes down.
            kind: A "stone" sinks, a "skipping" one skips while it is fast enough, and a "floating"
                thing stays until it is removed. On land, or on a floor, they all stop.
            size: Scales the splash.
            speed: Tiles a second over the ground, up to 100. By default a longer throw is harder.
        """
        if kind not in LAUNCH_SLOPES:
            raise ValueError(f"kind must be one of {', '.join(LAUNCH_SLOPES)}; got {kind!r}")
        size = above_zero("size", size)
        speed = None if speed is None else above_zero("speed", speed)
        ends = point(*pair("start", start)), point(*pair("target", target))
        thrown = Thrown(*ends, kind, size, speed, self._clock)
        self._thrown[thrown] = None
        return thrown

    def remove(self, body: Mover | Floater | Thrown) -> None:
        """Remove a mover, a floater or a thrown thing. One that is already gone is ignored."""
        if isinstance(body, Mover):
            self._movers.remove(body)
        elif isinstance(body, Floater):
            self._floaters.remove(body)
            if body._mover:
                self.remove(body._mover)
        elif isinstance(body, Thrown):
            self._thrown.pop(body, None)
            self._on_decks.pop(body, None)
            if body.floater:
                self.remove(body.floater)
        else:
            raise TypeError(f"body must be a Mover, a Floater or a Thrown, got {body!r}")

    def take_splashes(self) -> list[Splash]:
        """The splashes, footsteps and thuds since the last call: the latest 256 at most."""
        splashes = list(self._sources.splashes)
        self._sources.splashes.clear()
        return splashes

    def _step(self, progress: float) -> None:
        sources = self._sources
        sources.step()
        self._movers.step(progress)
        for thrown in list(self._thrown):
            if not thrown._step(sources, self._floaters):
                del self._thrown[thrown]
                if thrown._on_deck:
                    self._on_decks[thrown] = None
        if self._rain.rate:
            self._rain.step(self._surface.views, sources)
        self._waterfalls.step(self._clock.steps)
        sources.flush()
        self._surface.step()
        self._floaters.step()

    def _follow_world(self) -> None:
        revision = self._world.revision  # read first, or another thread's edit could fall between
        if revision == self._revision:
            return
        changed, self._revision = self._world.changes_since(self._revision), revision
        self._refresh_bed(changed)

    def _refresh_bed(self, changed: list[Rect] | None) -> None:
        tiles = cells = None
        if changed is not None:
            reach = self._surface.bed.shore.reach
            tiles = [rect.grown(reach) for rect in changed]
            cells = [rect.scaled(CELLS_PER_TILE) for rect in tiles]
        self._movers.refresh_bed(self._surface.bed.invalidate(tiles))
        if changed is None:
            self._surface.change_rule(rule_for(self._world.config.water))
        self._surface.refresh_bed(cells)
        self._floaters.refresh_bed(tiles)
        for thrown in list(self._on_decks):
            if self._surface.bed.depth_at(thrown.x, thrown.y, under_floors=False):
                self._thrown[thrown] = self._on_decks.pop(thrown)
                thrown._fall()


def _checked_view(tiles: Iterable[int]) -> Rect:
    try:
        x, y, width, height = tiles
    except (TypeError, ValueError):
        raise TypeError(f"each of views must be (x, y, width, height), got {tiles!r}") from None
    rect = rectangle(x, y, width, height)
    if max(-rect.x, -rect.y, rect.right, rect.top) > VIEW_LIMIT:
        raise ValueError(f"each of views must lie within ±2^62 tiles, got {shown(tuple(rect))}")
    return rect

"""One page: baking it, and cutting it into quads for the shaders that draw it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from procgen.arcade.ground.baker import Baker, Job
from procgen.arcade.ground.grid import (
    CLOSE_LOD,
    MARGIN,
    Square,
)
from procgen.arcade.ground.page_atlas import PageAtlas
from procgen.arcade.ground.page_boxes import (
    DRY_PAGE,
    NO_FOAM,
    Foam,
    PageBox,
    ShaderKind,
    TileKind,
    live_flags,
    split,
    split_falls,
    split_floors,
    split_tiles,
)
from procgen.arcade.ground.palette import WATER
from procgen.arcade.ground.pictures import MOVING, WET
from procgen.arcade.ground.stacks import Stacks, part_of
from procgen.arcade.ground.tile_data import slices_of
from procgen.arcade.ground.tile_data_cache import SquareData
from procgen.units import Rect, square

NO_QUADS = (b"",) * (len(ShaderKind) + len(TileKind))
NO_FLOORS = (b"",) * 4


@dataclass(slots=True)
class Page:
    """What is known of the picture in one slot of the atlas."""

    slot: int
    version: int = 0  # of the data that it was baked from
    quads: tuple[bytes, ...] = NO_QUADS  # of each kind
    rippled: tuple[bytes, ...] = NO_QUADS  # the same, while there are ripples on it
    shader: str = ""  # that painted its ground
    floor_shader: str = ""
    falls: bytes = b""  # the quads of its waterfalls
    floors: tuple[bytes, ...] = NO_FLOORS  # the quads of `split_floors`

    def bake(self, baker: Baker, atlas: PageAtlas, place: Square, data: SquareData) -> None:
        """Paint as much of it as has changed."""
        ground, floors = _changed_since(self.version, place, data)
        self.version = data.version
        if ground:
            self._bake_ground(baker, Job(place, data, atlas, self.slot, ground))
        if floors:
            self._bake_floors(baker, Job(place, data, atlas, self.slot, floors))

    def as_one(self, quad: bytes) -> Page:
        """The same picture, drawn by a single quad with shaders that can draw any of it."""
        calm, rippled = (_as_one(quad, quads) for quads in (self.quads, self.rippled))
        on_land, decks, *moving = self.floors
        still, live = quad * bool(on_land or decks), quad * any(moving)
        floors = (b"", still, b"", live) if decks else (still, b"", live, b"")
        return Page(self.slot, quads=calm, rippled=rippled, floors=floors)

    def _bake_ground(self, baker: Baker, job: Job) -> None:
        place, atlas = job.place, job.atlas
        part, tiled = job.data.ground.part(place), part_of(job.data.tiled.ground, slices_of(place))
        # Two shaders can round a color differently, so no page is left a patchwork of both.
        if (shader := baker.shader_for(place, part, tiled)) != self.shader:
            self.shader, job = shader, job._replace(samples=_all_of(place))
        kinds, foam = DRY_PAGE if shader == "tiles" else split(place, part)
        falls = () if part.cliffs is None else split_falls(place, part.cliffs)
        if falls or any(kinds[ShaderKind.OPEN :]):
            atlas.write_surface(self.slot, part)
        if part.cliffs is not None and falls:
            atlas.write_cliffs(self.slot, part.cliffs)
        (self.falls,) = self._quads(job, [falls], NO_FOAM)
        self.quads = self.rippled = self._quads(job, [*kinds, (), ()], foam)
        if tiled is not None and place.lod <= CLOSE_LOD and (tiled[0] & (WET | MOVING)).any():
            atlas.write_stacks(atlas.stacks, self.slot, tiled)
            self.quads, self.rippled = (
                self._with_live_tiles(job, tiled, live_flags(place) | flags) for flags in (0, WET)
            )
        baker.bake(job, shader)

    def _with_live_tiles(self, job: Job, tiled: Stacks, flags: int) -> tuple[bytes, ...]:
        """A page's quads, if the stacks that have any of some flags are drawn in each frame."""
        still, live = self._quads(job, split_tiles(tiled, flags), NO_FOAM)
        if self.shader == "tiles":
            return still, *NO_QUADS[ShaderKind.OPEN : TileKind.IN_PLACE], live, b""
        return *self.quads[: TileKind.OVER], live

    def _bake_floors(self, baker: Baker, job: Job) -> None:
        place, data, where = job.place, job.data, slices_of(job.place)
        had_none, self.floors = self.floors is NO_FLOORS, NO_FLOORS
        tiled, part, shader = part_of(data.tiled.floors, where), None, "floor tiles"
        if data.floors is not None and data.floors[where][..., :2].any():
            part = data.floors[where]
            if not place.is_overview:
                shader = "decks" if (data.ground.tags[where] & WATER).any() else "floors"
        elif tiled is None:
            return
        if had_none or shader != self.floor_shader:
            self.floor_shader, job = shader, job._replace(samples=_all_of(place))
        self.floors = self._quads(job, split_floors(place, part, tiled), NO_FOAM)
        if tiled is not None and any(self.floors[2:]):
            job.atlas.write_stacks(job.atlas.floor_stacks, self.slot, tiled)
        baker.bake_floors(job, shader)

    def _quads(self, job: Job, kinds: Iterable[Iterable[PageBox]], foam: Foam) -> tuple[bytes, ...]:
        return tuple(
            b"".join(
                job.atlas.quad(job.place, box, self.slot, job.place.lod, box, foam) for box in one
            )
            for one in kinds
        )


def _as_one(quad: bytes, quads: tuple[bytes, ...]) -> tuple[bytes, ...]:
    """A quad for a whole page, under the kinds that can draw all of its own quads."""
    is_wet = any(quads[ShaderKind.OPEN : TileKind.IN_PLACE])
    kind = TileKind.IN_PLACE if quads[TileKind.IN_PLACE] else ShaderKind.ANY * is_wet
    return *(quad * (one == kind) for one in range(TileKind.OVER)), quad * bool(quads[-1])


def _all_of(place: Square) -> Rect:
    return square(0, 0, place.samples).grown(MARGIN)


def _changed_since(version: int, place: Square, data: SquareData) -> list[Rect | None]:
    """The samples of a page whose ground, and whose floors, look different from in a version."""
    if data.changed is None:
        return [_all_of(place) if data.version != version else None] * 2
    boxes: list[Rect | None] = []
    for changed in data.changed[:, *slices_of(place)] > version:
        y, x = changed.nonzero()
        # Counted from the margin, each is felt one sample away, and two to the north of a wall.
        box = len(x) and Rect.covering(x.min() - 1, y[0] - 1, x.max() + 1, y[-1] + 2)
        boxes.append(box._replace(x=box.x - MARGIN, y=box.y - MARGIN) if box else None)
    return boxes

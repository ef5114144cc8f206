"""Every sprite that the game has handed to a layer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, compress

from arcade import BasicSprite, SpriteList

from procgen.arcade.feet import Figure, Stance
from procgen.arcade.physics import WallSets
from procgen.arcade.pixels import Box, PixelGrid, checked, place
from procgen.arcade.scenery import SpritePose
from procgen.arcade.sprites.bulk import Waders, near
from procgen.arcade.sprites.roles import (
    AttachedSprite,
    CarriedSprite,
    FloatingSprite,
    PlainSprite,
    RidingSprite,
    Settings,
    Throw,
    ThrownSprite,
    WadingSprite,
)
from procgen.terrain.clearance import margin_for
from procgen.units import WORLD, Point, Rect, Tile
from procgen.water import Thrown, Water

_DECK_MARGIN = 0.5  # tiles, for rails, rings and bobbing
_HIT_BOX_MARGIN = 8  # tiles by which a hit box may be larger than its sprite's picture


class _WatchedList(SpriteList[BasicSprite]):
    """A list that is never drawn. Being in one is how the layer learns of ``sprite.kill()``."""

    def __init__(self, on_remove: Callable[[BasicSprite], None]) -> None:
        super().__init__(lazy=True)
        self._on_remove = on_remove

    def remove(self, sprite: BasicSprite) -> None:
        super().remove(sprite)
        self._on_remove(sprite)


class SpriteRegistry:
    """Keeps the role of each sprite, and its body in the water for just as long."""

    def __init__(self, water: Water, grid: PixelGrid, wall_sets: WallSets) -> None:
        self._water = water
        self._world = water.world
        self._grid = grid
        self._wall_sets = wall_sets
        self._revision = self._world.revision
        self._time = 0.0
        self._roles: dict[BasicSprite, PlainSprite] = {}
        self._waders = Waders(water, grid)
        # Each of these is an ordered part of the roles.
        self._loose: dict[BasicSprite, PlainSprite] = {}  # those that the water moves or lifts
        self._carried: dict[BasicSprite, dict[BasicSprite, CarriedSprite]] = {}  # by carrier
        self._attachments: list[AttachedSprite] | None = None  # made on demand, wearers first
        self._by_body: dict[object, BasicSprite] = {}
        self._watched = _WatchedList(self._unregister)

    def __contains__(self, sprite: object) -> bool:
        return sprite in self._roles

    def __len__(self) -> int:
        return len(self._roles)

    def add(self, sprite: BasicSprite, settings: Settings, aboard: BasicSprite | None) -> None:
        """Take in a sprite that the game moves, or that drifts. See `WorldLayer.add`."""
        check_sprite(sprite)
        role: PlainSprite
        grid, mover = self._grid, settings.mover
        if aboard is not None:
            self._check_carrier("aboard", aboard, sprite)
            role = RidingSprite(sprite, grid, settings, aboard)
        elif settings.floats or mover == "boat":
            # What drifts may lie on a beach or out at sea: only what blocks sight is in its way.
            walls = self._wall_sets["sight" if mover is None or mover == "walker" else mover]
            role = FloatingSprite(sprite, grid, settings, self._water, walls)
        elif mover is None:
            role = PlainSprite(sprite, grid, settings)
        else:
            role = WadingSprite(sprite, grid, settings, self._water, self._wall_sets[mover])
        self._register(role)

    def attach(
        self,
        sprite: BasicSprite,
        wearer: BasicSprite,
        offset: Point | None,
        order: float,
        sinks: bool,
    ) -> None:
        """Take in a sprite that another wears. See `WorldLayer.attach`."""
        check_sprite(sprite)
        self._check_carrier("wearer", wearer, sprite)
        self._register(AttachedSprite(sprite, self._grid, wearer, offset, order, sinks))

    def throw(self, sprite: BasicSprite, body: Thrown, linger: float | None) -> Throw:
        """Take in a sprite that goes where a thrown body does."""
        thrown = ThrownSprite(sprite, self._grid, body, linger)
        self._register(thrown)
        return Throw(thrown)

    def remove(self, sprite: BasicSprite) -> None:
        """Drop a sprite, if it is here."""
        if sprite in self._roles:
            self._watched.remove(sprite)

    def clear(self) -> None:
        """Drop every sprite."""
        for sprite in self.sprites():
            self.remove(sprite)

    def sprites(self) -> list[BasicSprite]:
        """A copy, which stays good while sprites come and go."""
        return list(self._roles)

    def sprite_of(self, body: object) -> BasicSprite | None:
        """The sprite that a body in the water stands for."""
        return self._by_body.get(body)

    def figure_of(self, sprite: BasicSprite) -> Figure:
        """The measurements of a sprite that is here."""
        return self._roles[sprite].figure

    def hand_over(self, sprites: Iterable[BasicSprite], other: SpriteRegistry) -> list[BasicSprite]:
        """Move those of some sprites that are here to another level, with all that they carry."""
        roles = {role.sprite: role for sprite in sprites for role in self._family(sprite)}
        leaders = [s for s, role in roles.items() if getattr(role, "carrier", None) not in roles]
        for role in [role for leader in leaders for role in self._family(leader)]:
            carrier = getattr(role, "carrier", None) if role.sprite not in leaders else None
            if isinstance(role, AttachedSprite) and carrier:
                role.follow()
                other.attach(role.sprite, carrier, None, role.order, role.sinks)
            else:
                other.add(role.sprite, role.settings, carrier)
                other._roles[role.sprite].figure = role.figure  # it may be in mid-stride now
        for sprite in roles:
            self.remove(sprite)
        return leaders

    def free(self, sprite: BasicSprite) -> None:
        """If a sprite is in a wall, move it to the nearest open ground."""
        walls = self._roles[sprite].walls
        if walls is not None and (move := walls.blocked_tiles.rescue(sprite)):
            self.teleport(sprite, move)

    def teleport(self, sprite: BasicSprite, move: Point) -> None:
        """Move a sprite with all that it carries, and leave no trail."""
        family = list(self._family(sprite))
        for role in family:
            if isinstance(role, AttachedSprite):
                role.follow()
        for role in family:
            _move(role.sprite, move)
            role.jump()

    def poses(self, tiles: Rect, snap: Point = (0, 0)) -> tuple[list[SpritePose], list[SpritePose]]:
        """How to draw the sprites near some tiles: those to go beneath bridges, and the rest.

        Those at rest are moved by ``snap`` tiles, as the ground was. One that is moving is not:
        if the camera follows it, it would tremble.
        """
        self._move_attachments()
        seen = list(compress(self._roles.values(), near(self._roles, [tiles], self._grid).tolist()))
        seen += (role for role in self._loose.values() if isinstance(role, ThrownSprite))  # aloft
        beneath: list[SpritePose] = []
        above: list[SpritePose] = []
        for role in dict.fromkeys(map(self._root_of, seen)):
            poses = self._with_carried(role.pose())
            if role.is_at_rest(self._time) and any(snap):
                poses = [_moved(pose, *snap) for pose in poses]
            (beneath if role.is_low and self._is_by_a_deck(poses, tiles) else above).extend(poses)
        return beneath, above

    def poses_of(
        self, sprites: Iterable[BasicSprite], tiles: Rect, known: list[SpritePose]
    ) -> list[SpritePose]:
        """The poses of those of some sprites that are here, visible and near some tiles."""
        here = [sprite for sprite in sprites if sprite in self._roles and sprite.visible]
        here = list(compress(here, near(here, [tiles], self._grid).tolist()))
        poses = {pose.sprite: pose for pose in known}
        for sprite in here:
            if sprite not in poses:
                family = self._with_carried(self._root_of(self._roles[sprite]).pose())
                poses.update((pose.sprite, pose) for pose in family)
        return [poses[sprite] for sprite in here if sprite in poses]

    def shift(self, dx: float, dy: float) -> None:
        """Move every sprite along with the origin."""
        self._move_attachments()
        for sprite, role in self._roles.items():
            _move(sprite, (dx, dy))
            if isinstance(role, AttachedSprite):
                role.jump()

    def before_water_step(self, delta_time: float) -> None:
        """Before the water steps: settle where each sprite is, and tell the water."""
        self._time += delta_time
        if self._revision != self._world.revision:
            self._rescue()
        self._slide_around_corners()
        try:
            self._waders.follow(delta_time)
            for role in self._loose.values():
                role.before_water_step()
        except ValueError as error:
            for sprite, role in self._roles.items():
                if role.body and not WORLD.contains(*self._grid.to_tiles(sprite.position)):
                    kind = type(sprite).__name__
                    raise ValueError(f"an added {kind} is at {sprite.position}: {error}") from None
            raise  # one of the game's hooks

    def after_water_step(self, delta_time: float) -> None:
        """After the water steps: move what it carries, and drop what has gone."""
        for role in list(self._loose.values()):
            role.after_water_step(delta_time)
            if role.done:
                role.sprite.kill()
        self._move_attachments()

    def _check_carrier(self, name: str, carrier: BasicSprite, sprite: BasicSprite) -> None:
        if carrier is sprite or carrier not in self._roles:
            raise ValueError(f"{name} must be another sprite in this layer, got {carrier!r}")
        if any(role.sprite is carrier for role in self._family(sprite)):
            raise ValueError(f"{name} must not itself be carried by the sprite, got {carrier!r}")

    def _family(self, sprite: BasicSprite) -> Iterator[PlainSprite]:
        """The roles of a sprite and of all that it carries, each after its carrier's."""
        if sprite in self._roles:
            yield self._roles[sprite]
            for carried in self._carried.get(sprite, ()):
                yield from self._family(carried)

    def _root_of(self, role: PlainSprite) -> PlainSprite:
        """The role of the sprite that carries this one in the end; its own if none does."""
        while isinstance(role, CarriedSprite) and role.carrier in self._roles:
            role = self._roles[role.carrier]
        return role

    def _move_attachments(self) -> None:
        if self._attachments is None:
            carriers = (self._roles[sprite] for sprite in self._carried if sprite in self._roles)
            families = (self._family(r.sprite) for r in carriers if self._root_of(r) is r)
            roles = chain.from_iterable(families)
            self._attachments = [role for role in roles if isinstance(role, AttachedSprite)]
        for role in self._attachments:
            role.follow()

    def _with_carried(self, pose: SpritePose) -> list[SpritePose]:
        """A pose and those of all that its sprite carries, in the order of drawing."""
        if not (carried := self._carried.get(pose.sprite)):
            return [pose]
        behind: list[SpritePose] = []
        before = [pose]
        for role in sorted(carried.values(), key=CarriedSprite.rank):
            if pose.sprite.visible or isinstance(role, RidingSprite):
                (behind if role.order < 0 else before).extend(
                    self._with_carried(role.pose_on(pose))
                )
        return behind + before

    def _is_by_a_deck(self, poses: list[SpritePose], within: Rect) -> bool:
        """Whether any of the pictures may overlap a floor over water."""
        for pose in poses:
            reach = math.hypot(*pose.sprite.size) / 2 / pose.tile_size + _DECK_MARGIN
            if math.isfinite(pose.x + pose.y + reach):
                tiles = Rect.covering(
                    pose.x - reach, pose.y - reach, pose.x + reach, pose.y + reach
                )
                if (seen := tiles.overlap(within.grown(1))) and self._water.has_deck(seen):
                    return True
        return False

    def _register(self, role: PlainSprite) -> None:
        sprite = role.sprite
        if sprite in self._roles:
            self._drop_role(sprite)
        else:
            self._watched.append(sprite)
        self._roles[sprite] = role
        if isinstance(role, CarriedSprite) or sprite in self._carried:
            self._attachments = None
        if role.body:
            self._by_body[role.body] = sprite
        if isinstance(role, WadingSprite):
            self._waders.add(role)
        elif isinstance(role, CarriedSprite):
            self._carried.setdefault(role.carrier, {})[sprite] = role
        elif role.body:
            self._loose[sprite] = role

    def _unregister(self, sprite: BasicSprite) -> None:
        self._drop_role(sprite)
        for role in list(self._carried.get(sprite, {}).values()):
            if isinstance(role, AttachedSprite):
                self.remove(role.sprite)

    def _drop_role(self, sprite: BasicSprite) -> None:
        role = self._roles.pop(sprite)
        role.done = True
        self._loose.pop(sprite, None)
        if isinstance(role, CarriedSprite) or sprite in self._carried:
            self._attachments = None
        if isinstance(role, WadingSprite):
            self._waders.remove(role)
        elif isinstance(role, CarriedSprite):
            del self._carried[role.carrier][sprite]
            if not self._carried[role.carrier]:
                del self._carried[role.carrier]
        if body := role.body:
            del self._by_body[body]
            self._water.remove(body)

    def _rescue(self) -> None:
        """Free the sprites whose ground has changed, if it is now in their way."""
        since, self._revision = self._revision, self._world.revision
        changes = self._world.changes_since(since)  # second, so no other thread's edit is missed
        roles = list(self._roles.values())
        if changes is not None:
            widest = max((margin_for(w.blocked_tiles.mover) for w in self._wall_sets), default=0)
            rects = (rect.grown(_HIT_BOX_MARGIN + widest) for rect in changes)
            roles = list(compress(roles, near(self._roles, rects, self._grid)))

        @cache
        def changed(margin: int) -> set[Tile]:  # a mover's own rule may look at its neighbors
            return {tile for rect in changes or () for tile in rect.grown(margin).points()}

        for role in roles:
            if role.walls is None:
                continue
            blocking = role.walls.blocked_tiles.under(Box.of(role.sprite))
            margin = margin_for(role.walls.blocked_tiles.mover)
            if blocking and (changes is None or not changed(margin).isdisjoint(blocking)):
                self.free(role.sprite)

    def _slide_around_corners(self) -> None:
        for walls in self._wall_sets:
            for sprite, push in walls.guard.take_pushes():
                if sprite in self._roles and self._roles[sprite].settings.slides:
                    _move(sprite, walls.blocked_tiles.side_step(sprite, push))


def check_sprite(sprite: BasicSprite) -> None:
    """Refuse what is not a sprite, or is nowhere."""
    if not isinstance(sprite, BasicSprite):
        raise TypeError(f"sprite must be an arcade sprite, got {sprite!r}")
    checked("the sprite's position", sprite.position)


def _moved(pose: SpritePose, east: float, north: float) -> SpritePose:
    stance = pose.stance and Stance(pose.stance[0] + east, pose.stance[1] + north, *pose.stance[2:])
    return pose._replace(x=pose.x + east, y=pose.y + north, stance=stance)


def _move(sprite: BasicSprite, move: tuple[float, float] | None) -> None:
    if move:
        place(sprite, (sprite.center_x + move[0], sprite.center_y + move[1]))

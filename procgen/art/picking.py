"""Which picture each object has: by its state, by the neighbors that it joins, and by its tile.

>>> from procgen import World
>>> rules = [{"name": "fence", "natural": False, "connects": True}]
>>> world = World({"biomes": [{"name": "grass"}], "objects": rules})
>>> posts = [world.place_object("fence", x, 0) for x in range(3)]
>>> pictures = ObjectPictures(world.config)
>>> numbers = pictures.pick(world.area(0, 0, 3, 1).objects)
>>> [pictures.piece(number).joins for number in numbers] == [EAST, EAST | WEST, WEST]
True
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from procgen.art.designs import DESIGNS, NEUTRAL
from procgen.art.own_objects import GroundArt, OwnArt, joins_of
from procgen.art.picture import EAST, WEST, Art
from procgen.art.sprites import object_image
from procgen.art.tiling.masks import AROUND, E, W
from procgen.config.model import Config, ObjectRule
from procgen.kernels.hashing import hash2
from procgen.terrain.area import Objects
from procgen.tilesets import Tile
from procgen.units import Ints

HASH_KEY = 0x5CE9E27  # looks depend on the tile alone; the top 7 bits pick the variant
_JOINS = np.array([joins_of(mask) for mask in range(256)])
_WAYS = 16  # of joining neighbors
_MOST_VARIANTS = 16
_LATTICE = 4  # a building's variants repeat after this many footprints each way


class Piece(NamedTuple):
    """What `object_image` takes; and the tile, if the picture is one of the user's sheets'."""

    rule: ObjectRule
    variant: int
    joins: int
    tile: Tile | None = None


class _Choices(NamedTuple):
    """For each mask of neighbors, a rule's variants, and the roll of 32 bits at which each ends."""

    art: OwnArt
    numbers: Ints
    ends: np.ndarray
    crisp: set[int]


class ObjectPictures:
    """Numbers the pictures of a config's objects, and picks one for each object.

    Attributes:
        rules: Each kind's rule, followed by that rule in each of its states; and then the
            roofs, each under the name of the kind that carries it.
        connects: Whether each kind looks at its neighbors.
        ground: The art that the user's own has to match.
        count: More than any picture's number.
    """

    def __init__(self, config: Config) -> None:
        rules, self._config = config.objects, config
        counts = np.array([1 + len(rule.states) for rule in rules], np.int64)
        self._firsts = np.cumsum(counts) - counts
        self.rules = [rule.in_state(n) for rule in rules for n in range(1 + len(rule.states))]
        self._first_roof = len(self.rules)
        by_name, carriers = {rule.name: rule for rule in rules}, [r for r in rules if r.roof]
        self.rules += [replace(by_name[str(r.roof)], name=r.name, solid=True) for r in carriers]
        self._is_roofed = np.array([bool(rule.roof) for rule in rules], np.bool_)
        designs = [DESIGNS.get(rule.built_in or "", NEUTRAL) for rule in self.rules]
        self._variants = np.array([design.variants for design in designs], np.int64)
        self._has_pieces = np.array(
            [
                design.joins or (rule.pieces > 1 and not rule.built_in)
                for rule, design in zip(self.rules, designs, strict=True)
            ],
            np.bool_,
        )
        self._on_lattice = np.array([d.fits and d.variants == _LATTICE**2 for d in designs], bool)
        self._footprints = np.array([rule.footprint for rule in self.rules], np.int64)
        self._meets = np.array([[_meet(a, b) for b in rules] for a in rules], np.bool_)
        self.connects = np.array([row.any() for row in self._meets], np.bool_)
        self.ground, self._own = GroundArt.of(config), dict[int, _Choices]()
        self._first_tile = len(self.rules) * _WAYS * _MOST_VARIANTS
        self._tiles: list[tuple[int, int, Tile]] = []  # each one's row of `rules`, and its joins
        for row, rule in enumerate(self.rules):
            is_path = isinstance(rule.sprite, str) and not self.ground.is_from_sheets
            if not (rule.sprite is None or rule.built_in or is_path):
                with suppress(ValueError):  # `frames` tells of it
                    self._own[row] = self._choices(row, OwnArt(config, rule, self.ground))
        self.count = self._first_tile + len(self._tiles)

    def pick(self, objects: Objects) -> Ints:
        """The number of each one's picture. Give those a tile around too, for a fence to join."""
        rows = self._firsts[objects.kinds] + objects.states
        masks = np.full(len(rows), E | W)
        if len(linked := np.flatnonzero(self.connects[objects.kinds])):
            masks[linked] = self._masks(objects.select(linked))
        return self._numbers(objects, rows, masks)

    def plain(self, kind: int) -> int:
        """The number of a kind's usual picture."""
        return self.numbers_of(int(self._firsts[kind]))[0]

    def numbers_of(self, row: int) -> list[int]:
        """Pictures of one of the `rules` that include its largest. The usual one is first."""
        if own := self._own.get(row):
            return list(dict.fromkeys(own.numbers[E | W].tolist()))
        first = (row * _WAYS + (EAST | WEST)) * _MOST_VARIANTS
        return list(range(first, first + self._variants[row]))

    def first_variant(self, number: int) -> int:
        """For built-in art, the same piece in its variant 0. The user's own stays as it is."""
        return number - self.piece(number).variant

    def roofs(self, objects: Objects) -> tuple[Ints, Ints]:
        """Which of some objects carry a roof, and the number of each roof's picture."""
        which = np.flatnonzero(self._is_roofed[objects.kinds])
        if not len(which):
            return which, which
        rows = self._first_roof + self._is_roofed.cumsum()[objects.kinds[which]] - 1
        return which, self._numbers(objects.select(which), rows, np.full(len(rows), E | W))

    def is_roof(self, number: int) -> bool:
        """Whether a picture is one that `roofs` gives."""
        return self._row(number) >= self._first_roof

    def piece(self, number: int) -> Piece:
        """What a picture's number stands for."""
        if number >= self._first_tile:
            row, joins, tile = self._tiles[number - self._first_tile]
            return Piece(self.rules[row], 0, joins, tile)
        rest, variant = divmod(int(number), _MOST_VARIANTS)
        row, joins = divmod(rest, _WAYS)
        return Piece(self.rules[row], variant, joins)

    def art(self, number: int) -> Art:
        """Paint or read a picture. Its foot is on the center of the object's own tile.

        Raises:
            ValueError: Its rule names a file that cannot be read.
        """
        return self.frames(number)[0][0]

    def frames(self, number: int) -> list[tuple[Art, int]]:
        """As `art`, for each frame, with its time in milliseconds. A still has one, and 0."""
        rule, variant, joins, tile = self.piece(number)
        if tile:
            return self._own[self._row(number)].art.frames(tile, joins)
        if not isinstance(rule.sprite, str | None):
            OwnArt(self._config, rule, self.ground)  # which says why it could not be read
        return [(object_image(rule, variant, joins), 0)]

    def is_crisp(self, number: int) -> bool:
        """Whether a picture is pixel art, which is never smoothed."""
        return number in self._own[row].crisp if (row := self._row(number)) in self._own else False

    def _row(self, number: int) -> int:
        if number >= self._first_tile:
            return self._tiles[number - self._first_tile][0]
        return int(number) // (_WAYS * _MOST_VARIANTS)

    def _choices(self, row: int, art: OwnArt) -> _Choices:
        is_cut, known = self.rules[row].pieces > 1, dict[tuple[int, Tile], int]()
        lists = [art.tiles(mask) for mask in range(256)]
        numbers = np.zeros((256, max(map(len, lists))), np.int64)
        ends, first = np.full(numbers.shape, 2.0**32), self._first_tile + len(self._tiles)
        for mask in range(256) if art.has_pieces else [0]:
            tiles, rows = lists[mask], mask if art.has_pieces else slice(None)
            keys = ((joins_of(mask) if is_cut else EAST | WEST, tile) for tile in tiles)
            own = [known.setdefault(key, first + len(known)) for key in keys]
            numbers[rows] = own + own[-1:] * (numbers.shape[1] - len(own))
            sums = np.cumsum([tile.weight for tile in tiles])
            ends[rows, : len(tiles)] = sums / sums[-1] * 2**32
        crisp = {number for (_, tile), number in known.items() if art.pixels_per_tile(tile)}
        self._tiles += ((row, *key) for key in known)
        return _Choices(art, numbers, ends, crisp)

    def _numbers(self, objects: Objects, rows: Ints, masks: Ints) -> Ints:
        joins = np.where(self._has_pieces[rows], _JOINS[masks], EAST | WEST)
        rolls = hash2(HASH_KEY, objects.x, objects.y) >> 25
        variants = rolls.astype(np.int64) % self._variants[rows]
        if (built := self._on_lattice[rows]).any():
            # Two that do not overlap are in different cells, so near neighbors are never alike.
            width, depth = self._footprints[rows[built]].T
            column, row = objects.x[built] // width % _LATTICE, objects.y[built] // depth % _LATTICE
            variants[built] = (row + column) % _LATTICE * _LATTICE + column
        numbers = (rows * _WAYS + joins) * _MOST_VARIANTS + variants
        for row, own in self._own.items():
            if len(which := np.flatnonzero(rows == row)):
                dice = hash2(HASH_KEY + 1, objects.x[which], objects.y[which])
                passed = (own.ends[masks[which]] <= dice[:, None]).sum(axis=1)
                numbers[which] = own.numbers[masks[which], passed]
        return np.asarray(numbers)

    def _masks(self, objects: Objects) -> Ints:
        # Complex numbers sort as objects are ordered, by y and then x, and hold any tile exactly.
        tiles, joins = objects.y + 1j * objects.x, np.zeros(len(objects), np.int64)
        for place, (x, y) in list(enumerate(AROUND))[:: 1 if self._own else 2]:
            wanted = tiles + complex(y, x)
            found = tiles.searchsorted(wanted).clip(max=len(tiles) - 1)
            joins += 2**place * (
                (tiles[found] == wanted) & self._meets[objects.kinds, objects.kinds[found]]
            )
        return joins


def _meet(one: ObjectRule, other: ObjectRule) -> bool:
    """Whether two kinds join: either names the other, or both name the same, or they are one."""
    if one.name == other.connects or other.name == one.connects:
        return True
    same = one.name == other.name or (
        isinstance(one.connects, str) and one.connects == other.connects
    )
    return bool(one.connects) and same

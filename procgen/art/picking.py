"""Which picture each object has: by its state, by the neighbors that it joins, and by its tile.

>>> from procgen import World
>>> rules = [{"name": "fence", "natural": False, "connects": True}]
>>> world = World({"biomes": [{"name": "grass"}], "objects": rules})
>>> posts = [world.place_object("fence", x, 0) for x in range(3)]
>>> pictures = ObjectPictures(world.config.objects)
>>> numbers = pictures.pick(world.area(0, 0, 3, 1).objects)
>>> [pictures.piece(number).joins for number in numbers] == [EAST, EAST | WEST, WEST]
True
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from procgen.art.designs import DESIGNS, NEUTRAL
from procgen.art.picture import EAST, STEPS, WEST, Art
from procgen.art.sprites import object_image
from procgen.config.model import ObjectRule
from procgen.kernels.hashing import hash2
from procgen.terrain.area import Objects
from procgen.units import Ints

HASH_KEY = 0x5CE9E27  # looks depend on the tile alone; the top 7 bits pick the variant
_WAYS = 16  # of joining neighbors
_MOST_VARIANTS = 16
_LATTICE = 4  # a building's variants repeat after this many footprints each way


class Piece(NamedTuple):
    """What `object_image` takes."""

    rule: ObjectRule
    variant: int
    joins: int


class ObjectPictures:
    """Numbers the pictures of a config's objects, and picks one for each object.

    Attributes:
        rules: Each kind's rule, followed by that rule in each of its states; and then the
            roofs, each under the name of the kind that carries it.
        connects: Whether each kind looks at its neighbors.
    """

    def __init__(self, rules: Sequence[ObjectRule]) -> None:
        counts = np.array([1 + len(rule.states) for rule in rules], np.int64)
        self._firsts = np.cumsum(counts) - counts
        self.rules = [rule.in_state(n) for rule in rules for n in range(1 + len(rule.states))]
        self._first_roof = len(self.rules)
        by_name, carriers = {rule.name: rule for rule in rules}, [r for r in rules if r.roof]
        self.rules += [replace(by_name[str(r.roof)], name=r.name, solid=True) for r in carriers]
        self._is_roofed = np.array([bool(rule.roof) for rule in rules], np.bool_)
        designs = [DESIGNS.get(rule.sprite or "", NEUTRAL) for rule in self.rules]
        self._variants = np.array([design.variants for design in designs], np.int64)
        self._has_pieces = np.array(
            [
                design.joins or (rule.pieces > 1 and rule.sprite not in DESIGNS)
                for rule, design in zip(self.rules, designs, strict=True)
            ],
            np.bool_,
        )
        self._on_lattice = np.array([d.fits and d.variants == _LATTICE**2 for d in designs], bool)
        self._footprints = np.array([rule.footprint for rule in self.rules], np.int64)
        self._meets = np.array([[_meet(a, b) for b in rules] for a in rules], np.bool_)
        self.connects = np.array([row.any() for row in self._meets], np.bool_)

    def pick(self, objects: Objects) -> Ints:
        """The number of each one's picture. Give those a tile around too, for a fence to join."""
        rows = self._firsts[objects.kinds] + objects.states
        joins = np.full(len(rows), EAST | WEST)
        if len(linked := np.flatnonzero(self.connects[objects.kinds])):
            sides = self._joins(objects.select(linked))
            joins[linked] = np.where(self._has_pieces[rows[linked]], sides, EAST | WEST)
        return self._numbers(objects, rows, joins)

    def roofs(self, objects: Objects) -> tuple[Ints, Ints]:
        """Which of some objects carry a roof, and the number of each roof's picture."""
        which = np.flatnonzero(self._is_roofed[objects.kinds])
        if not len(which):
            return which, which
        rows = self._first_roof + self._is_roofed.cumsum()[objects.kinds[which]] - 1
        return which, self._numbers(objects.select(which), rows, EAST | WEST)

    def is_roof(self, number: int) -> bool:
        """Whether a picture is one that `roofs` gives."""
        return number // (_WAYS * _MOST_VARIANTS) >= self._first_roof

    def piece(self, number: int) -> Piece:
        """What a picture's number stands for."""
        rest, variant = divmod(int(number), _MOST_VARIANTS)
        row, joins = divmod(rest, _WAYS)
        return Piece(self.rules[row], variant, joins)

    def art(self, number: int) -> Art:
        """Paint or read a picture. Its foot is on the center of the object's own tile.

        Raises:
            ValueError: Its rule names a file that cannot be read.
        """
        return object_image(*self.piece(number))

    def _numbers(self, objects: Objects, rows: Ints, joins: Ints | int) -> Ints:
        rolls = hash2(HASH_KEY, objects.x, objects.y) >> 25
        variants = rolls.astype(np.int64) % self._variants[rows]
        if (built := self._on_lattice[rows]).any():
            # Two that do not overlap are in different cells, so near neighbors are never alike.
            width, depth = self._footprints[rows[built]].T
            column, row = objects.x[built] // width % _LATTICE, objects.y[built] // depth % _LATTICE
            variants[built] = (row + column) % _LATTICE * _LATTICE + column
        return np.asarray((rows * _WAYS + joins) * _MOST_VARIANTS + variants)

    def _joins(self, objects: Objects) -> Ints:
        # Complex numbers sort as objects are ordered, by y and then x, and hold any tile exactly.
        tiles, joins = objects.y + 1j * objects.x, np.zeros(len(objects), np.int64)
        for side, (x, y) in STEPS.items():
            wanted = tiles + complex(y, x)
            found = tiles.searchsorted(wanted).clip(max=len(tiles) - 1)
            joins += side * (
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

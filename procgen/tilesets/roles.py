"""Guessing what each terrain of a tileset is for: by its name, its color, and what it meets.

>>> role_by_name("seawater-light"), role_by_name("DarkForest2"), role_by_name("Yellow")
('water', 'woods', None)
>>> role_by_name("Forest trail"), role_by_name("railroad"), role_by_name("Railings")
('path', 'path', 'fence')
"""

from __future__ import annotations

import colorsys
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from procgen.tilesets.colors import THING_CONTRAST, contrast, filled_tiles, mean_color
from procgen.tilesets.model import Rgb, Terrain, Tileset

# The first role with a word in the name is taken. A word of four letters may be part of a longer.
_WORDS = {
    "fence": "fence wall hedge railing zaun mauer",
    "path": "path road trail street track lane weg chemin camino",
    "cliff": "cliff plateau ledge klippe falaise acantilado",
    "lava": "lava magma acid",
    "river": "river stream creek brook fluss rivière río rio река 川",
    "water": "water sea ocean lake pond shallow wasser meer eau mer agua água acqua вода 水 海",
    "woods": "tree forest woods pine jungle bush wald forêt bosque лес 森",
    "peak": "snow ice glacier schnee neige nieve снег 雪",
    "hill": "rock stone mountain hill fels roche roca",
    "sand": "sand beach shore sable arena песок 砂",
    "grass": "gras meadow lawn herbe hierba césped трава 草",
    "soil": "dirt soil earth mud swamp moss gravel floor tile brick carpet desert erde terre",
}
_WATER_HUES = 165 / 360, 250 / 360  # turquoise to blue
_LANDS = "grass", "soil", "sand", "hill", "peak"
_SAME_GROUND = 10  # between two mean colors


@dataclass(eq=False)
class Guess:
    """A terrain, and what it seems to be.

    Attributes:
        meets: The others that the artist drew it beside.
    """

    terrain: Terrain
    color: Rgb
    role: str
    meets: list[Guess] = field(default_factory=list, repr=False)

    @property
    def is_water(self) -> bool:
        """Whether it ripples."""
        return self.role in ("water", "river", "lava")


@dataclass
class Plan:
    """Where each terrain goes.

    Attributes:
        sea: From the deepest up.
        shore: Between the sea and the ground, from the lowest up.
        ground: What covers the rest. None if the tileset has nothing for that.
        heights: Above the ground, from the lowest up.
        patches: Here and there on the ground, each with those that lie within it.
    """

    sea: list[Guess]
    shore: list[Guess]
    ground: Guess | None
    heights: list[Guess]
    patches: list[list[Guess]]
    woods: list[Guess]
    river: Guess | None
    cliff: Guess | None
    paths: list[Guess]
    fences: list[Guess]
    unused: list[Guess]


def words_of(name: str) -> list[str]:
    """A name's words in lower case, however they were joined."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def role_by_name(name: str) -> str | None:
    """What a name says that a thing is, if anything."""
    words = words_of(name)
    for role, known in _WORDS.items():
        for sign in known.split():
            is_telling = len(sign) > 3 or not sign.isascii()
            if any(
                sign in word if is_telling else sign == word.removesuffix("s") for word in words
            ):
                return role
    return None


def plan_of(tileset: Tileset) -> Plan:
    """Lay a tileset's terrains out so that, as far as can be, only drawn pairs meet."""
    guesses = _guesses(tileset)
    _name_by_company([one for one in guesses if not role_by_name(one.terrain.name)], guesses)

    def having(*roles: str) -> list[Guess]:
        return [guess for guess in guesses if guess.role in roles]

    lands = having(*_LANDS)
    waters = having("water") or having("river")[:1] or having("lava")[:1]
    ground = max(lands, key=lambda one: (one.role == "grass", len(one.meets)), default=None)
    if len(lands) == 1 and not waters and not having("woods", "cliff"):
        ground = None  # it needs something to have an edge against
    ways = _ways_from(ground)
    sea = sorted(waters, key=lambda one: _depth(one, ways), reverse=True)
    shore = _shore(sea[-1], ground, lands, ways) if sea and ground else []
    rest = [one for one in lands if one is not ground and one not in shore]
    heights = [one for one in rest if one.role in ("hill", "peak") and ground]
    heights.sort(key=lambda one: (one.role == "peak", len(ways.get(one, ()))))
    rest = [one for one in (*rest, *having("lava")) if one not in (*heights, *sea)]
    rivers = [*having("river"), *(one for one in reversed(sea) if one.role == "water")]
    river = max(rivers, key=lambda one: one.role == "river" or ground in one.meets, default=None)
    cliff = max(having("cliff"), key=lambda one: ground in one.meets, default=None)
    paths = sorted(having("path"), key=lambda one: one.terrain.set.kind != "edge")
    unused = [one for one in having("cliff", "river", "ditch") if one not in (cliff, river, *sea)]
    patches = _nested(sorted(rest, key=lambda one: len(ways.get(one, ()))), ground)
    woods, fences = having("woods"), having("fence")
    return Plan(sea, shore, ground, heights, patches, woods, river, cliff, paths, fences, unused)


def _guesses(tileset: Tileset) -> list[Guess]:
    """One for each name, without the terrains that stand for nothing at all."""
    named: dict[str, Guess] = {}
    for terrain in tileset.terrains:
        is_drawn = any(terrain.color in wang_id for wang_id, _ in terrain.set.tiles)
        if is_drawn and terrain.name not in named and (color := mean_color(terrain)):
            named[terrain.name] = Guess(terrain, color, _role(terrain, color))
    for one in tileset.sets:
        for colors in dict.fromkeys(frozenset(wang_id) - {0} for wang_id, _ in one.tiles):
            names = (one.terrains[color - 1] for color in sorted(colors))
            pair = [named[name] for name in names if name in named]
            for first, second in (pair, pair[::-1]) if len(pair) == 2 else ():
                if second not in (first, *first.meets):
                    first.meets.append(second)
    return list(named.values())


def _role(terrain: Terrain, color: Rgb) -> str:
    named = role_by_name(terrain.name)
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in color))
    is_blue = _WATER_HUES[0] < hue < _WATER_HUES[1] and saturation > 0.3
    if terrain.set.kind == "edge" and _is_line(terrain):
        is_wet = {"water", "river"} & set(map(role_by_name, words_of(terrain.name)))
        return (
            "ditch" if is_wet or (is_blue and not named) else named if named == "fence" else "path"
        )
    if named:
        return named
    if is_blue:
        return "water"
    if saturation < 0.15:
        return "peak" if value > 0.85 else "hill"
    if 70 / 360 < hue < _WATER_HUES[0]:
        return "grass"
    return "sand" if 35 / 360 < hue <= 70 / 360 and value > 0.7 else "soil"


def _name_by_company(unnamed: list[Guess], guesses: list[Guess]) -> None:
    """Tell rivers, woods and cliffs from plain water and ground, where no name does."""
    has_depths = any(one.is_water and other.is_water for one in guesses for other in one.meets)
    lands = [one for one in guesses if one.role in _LANDS]
    plain = max(lands, key=lambda one: len(one.meets), default=None)
    for one in unnamed:
        if one.role == "water":
            if has_depths and plain and one.meets == [plain]:
                one.role = "river"
        elif one in lands and plain and one is not plain:
            if math.dist(one.color, plain.color) < _SAME_GROUND and _has_a_face(one.terrain):
                one.role = "cliff"
            elif one.role == "grass" and not one.meets and _contrast(one.terrain) > THING_CONTRAST:
                one.role = "woods"


def _contrast(terrain: Terrain) -> float:
    return contrast(np.asarray(filled_tiles(terrain)[0].picture.pixels()))


def _has_a_face(terrain: Terrain) -> bool:
    """Whether its borders are far rougher than its middle."""
    own = (tile for wang_id, tile in terrain.set.tiles if terrain.color in wang_id)
    roughest = max(contrast(np.asarray(tile.picture.pixels())) for tile in own)
    return roughest > max(THING_CONTRAST, 2 * _contrast(terrain))


def _is_line(terrain: Terrain) -> bool:
    """In an edge set, a terrain may also be the ground that lines are drawn on."""
    (tile, *_) = filled_tiles(terrain)
    if not all(terrain.color in ids[::2] or 0 not in ids[::2] for ids, _ in terrain.set.tiles):
        return True
    pixels = np.asarray(tile.picture.pixels(), np.int64)
    middle = pixels[len(pixels) // 2, pixels.shape[1] // 2]
    return len(terrain.set.terrains) == 1 or bool(np.abs(pixels[0, 0] - middle).sum() > 60)


def _ways_from(ground: Guess | None) -> dict[Guess, list[Guess]]:
    """For each terrain that drawn pairs lead to, the shortest chain of them, ending with itself."""
    ways: dict[Guess, list[Guess]] = {ground: []} if ground else {}
    reached = list(ways)
    for one in reached:
        for other in (other for other in one.meets if other not in ways):
            ways[other] = [*ways[one], other]
            reached.append(other)
    return ways


def _depth(water: Guess, ways: dict[Guess, list[Guess]]) -> tuple[int, ...]:
    name = water.terrain.name.lower()
    said = any(word in name for word in ("deep", "dark")) - any(
        word in name for word in ("shallow", "light")
    )
    return sum(one.is_water for one in ways.get(water, [water])), said, -sum(water.color)


def _shore(
    water: Guess, ground: Guess, lands: list[Guess], ways: dict[Guess, list[Guess]]
) -> list[Guess]:
    if between := [one for one in reversed(ways.get(water, ())) if one in lands]:
        return between
    sands = (one for one in lands if one.role == "sand" and one is not ground)
    fitting = (one for one in sands if {water, ground} <= set(one.meets) or water not in ways)
    return [*fitting][:1]


def _nested(lands: Iterable[Guess], ground: Guess | None) -> list[list[Guess]]:
    """One goes within another if it was drawn only beside that, or is named after it."""
    patches: list[list[Guess]] = []
    for land in lands:
        for patch in patches:
            outer = patch[-1]
            is_kin = set(words_of(outer.terrain.name)) <= set(words_of(land.terrain.name))
            if outer in land.meets and (is_kin or ground not in land.meets):
                patch.append(land)
                break
        else:
            patches.append([land])
    return patches

"""The proper names of places, put together from syllables.

>>> from procgen import load_config
>>> config = load_config({"biomes": [{"name": "a"}], "names": {"lake": [["Lac "], ["Noir"]]}})
>>> place_name(config, 0, "lake", 5, 5)
'Lac Noir'
"""

import math

from procgen.config.model import Config
from procgen.noise.seeds import derive

_MOST_APART = 8  # squares within which no two names are alike, if there are enough to go round

_FIRST = [
    "Alder",
    "Amber",
    "Ash",
    "Barley",
    "Beech",
    "Birch",
    "Bracken",
    "Bright",
    "Brook",
    "Clay",
    "Cold",
    "Crow",
    "Deer",
    "Elm",
    "Fair",
    "Fern",
    "Flint",
    "Fox",
    "Glen",
    "Green",
    "Hart",
    "Hay",
    "Hazel",
    "Heron",
    "High",
    "Holly",
    "Kings",
    "Lark",
    "Long",
    "Maple",
    "Marsh",
    "Mill",
    "Moss",
    "Nether",
    "Oak",
    "Otter",
    "Pine",
    "Raven",
    "Red",
    "Reed",
    "Rook",
    "Rose",
    "Rowan",
    "Rush",
    "Salt",
    "Silver",
    "Stone",
    "Swan",
    "Thorn",
    "Willow",
]
_BUILT_IN = {
    "village": (
        _FIRST,
        [
            "bourne",
            "bury",
            "by",
            "combe",
            "croft",
            "dale",
            "den",
            "field",
            "ford",
            "gate",
            "ham",
            "haven",
            "ley",
            "stead",
            "ton",
            "wick",
        ],
    ),
    "river": (
        ["River "],
        [
            "Al",
            "Ar",
            "Av",
            "Bran",
            "Cal",
            "Dar",
            "El",
            "Es",
            "Ever",
            "Fal",
            "Gal",
            "Hal",
            "Is",
            "Kel",
            "Lor",
            "Mer",
            "Nar",
            "Or",
            "Sel",
            "Tam",
            "Ven",
            "Wen",
        ],
        [
            "a",
            "den",
            "dor",
            "en",
            "ia",
            "in",
            "is",
            "le",
            "lin",
            "mar",
            "ne",
            "on",
            "or",
            "ra",
            "ren",
            "wen",
        ],
    ),
    "lake": (_FIRST, ["mere", "water", " Pool", " Tarn", " Lake", " Mere"]),
    "dungeon": (
        ["The Halls of ", "The Vault of ", "The Crypt of ", "The Keep of "],
        [
            "Az",
            "Bal",
            "Dur",
            "Gor",
            "Har",
            "Kar",
            "Mal",
            "Mor",
            "Nar",
            "Skar",
            "Thal",
            "Ul",
            "Vor",
            "Zar",
        ],
        ["ath", "dun", "eth", "gar", "grim", "ion", "mor", "oth", "rak", "und"],
    ),
}


def place_name(config: Config, seed: int | str, kind: str, x: int, y: int, side: int = 256) -> str:
    """The name of the place of some kind on a tile. Those in nearby squares of ``side`` differ.

    The possible names are dealt out among a repeating block of squares, and a hash picks from the
    hand of the tile's square.
    """
    lists = getattr(config.names, kind, None) or _BUILT_IN[kind]
    count = math.prod(map(len, lists))
    apart = min(math.isqrt(count), _MOST_APART)
    hand = x // side % apart + apart * (y // side % apart)
    number = hand + apart**2 * (derive(seed, "name", kind, x, y) % (count // apart**2))
    # A stride with no factor of the count shuffles the names, and keeps them distinct.
    stride = derive(seed, "names", kind) % count
    while math.gcd(stride, count) != 1:
        stride += 1
    number, name = (number * stride + derive(seed, kind)) % count, ""
    for syllables in lists:
        number, index = divmod(number, len(syllables))
        name += syllables[index]
    return name

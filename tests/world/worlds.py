"""Small worlds for the tests, and ways to compare them."""

import hashlib

import numpy as np

from procgen import World

EVERYTHING = {
    "fields": {
        "elevation": {"noise": "perlin", "scale": 150, "octaves": 4},
        "moisture": {"noise": "simplex", "scale": 70, "octaves": 2},
        "warmth": "1 - elevation + moisture / 4",
    },
    "despeckle": True,
    "biomes": [
        {"name": "sea", "below": 0.38, "water": True, "solid": True},
        {"name": "shallows", "below": 0.43, "water": True, "depth": 0.3, "speed": 0.5},
        {"name": "cliff", "above": 0.68, "solid": True},
        {"name": "forest", "when": {"moisture": {"above": 0.55}}, "speed": 0.8},
        {"name": "grass"},
        {"name": "river", "natural": False, "water": True, "depth": 0.5, "speed": 0.4},
        {"name": "mud", "natural": False},
        {"name": "wall", "natural": False, "solid": True},
        {"name": "road", "natural": False, "speed": 2},
    ],
    "rivers": {"biome": "river", "bank": "mud", "spacing": 12, "catchment": 5},
    "objects": [
        {"name": "oak", "biomes": ["forest"], "spacing": 2.5, "density": 0.8, "solid": True},
        {"name": "flower", "biomes": ["grass"], "spacing": 4, "density": 0.5},
        {"name": "boulder", "spacing": 90, "solid": True},
        {"name": "chest", "natural": False, "solid": True},
        {"name": "campfire", "natural": False},
    ],
    "structures": [
        {
            "name": "ruin",
            "spacing": 60,
            "legend": {"#": {"biome": "wall"}, "C": {"object": "chest"}},
            "layout": "###.###\n#..C..#\n#.....#\n####...",
        }
    ],
}

# The tile of each character of a drawing, in the order of the biomes.
SYMBOLS = "~-#=,."
DRAWN = {
    "fields": {"elevation": {"external": True}},
    "biomes": [
        {"name": "sea", "below": 0.5, "water": True, "solid": True},
        {"name": "shallows", "below": 1.5, "water": True, "depth": 0.25, "speed": 0.5},
        {"name": "wall", "below": 2.5, "solid": True},
        {"name": "road", "below": 3.5, "speed": 2},
        {"name": "bog", "below": 4.5, "speed": 0.25},
        {"name": "grass"},
    ],
    "objects": [
        {"name": "oak", "natural": False, "solid": True},
        {"name": "fern", "natural": False},
    ],
}

MEADOW = {
    "biomes": [
        {"name": "grass"},
        {"name": "road", "natural": False},
        {"name": "canal", "natural": False, "water": True, "depth": 0.5},
        {"name": "wall", "natural": False, "solid": True},
    ],
    "objects": [
        {"name": "oak", "spacing": 3, "solid": True},
        {"name": "chest", "natural": False, "solid": True},
        {"name": "fern", "natural": False},
    ],
}

BUILDING = {
    "floors": [{"name": "bridge", "speed": 1.25}, {"name": "soil", "ground": "soil", "speed": 0.5}],
    "objects": [
        {"name": "oak", "spacing": 2, "density": 0.6, "solid": True},
        {"name": "crag", "spacing": 3, "density": 0.3, "solid": True, "footprint": [2, 2]},
        {"name": "barn", "spacing": 6, "density": 0.5, "solid": True, "footprint": [4, 3]},
        {"name": "fence", "natural": False, "solid": True, "connects": True, "blocks_sight": False},
        {"name": "chest", "natural": False, "solid": True, "properties": {"slots": 4}},
        {
            "name": "gate",
            "natural": False,
            "solid": True,
            "footprint": [2, 1],
            "state": {"open": False},
            "states": [{"when": {"open": True}, "solid": False}],
        },
    ],
    "structures": [
        {
            "name": "inn",
            "spacing": 40,
            "legend": {
                "#": {"biome": "wall"},
                "_": {"floor": "bridge"},
                "C": {"object": "chest"},
                "B": {"object": "barn"},
            },
            "layout": "#####_#\n.....C#\n......#\n.B....#\n_......",
        }
    ],
}

FARM = {
    "fields": {"elevation": {"scale": 30}},
    "biomes": [
        {"name": "sea", "below": "20%", "water": True, "solid": True},
        {"name": "grass"},
        {"name": "road", "natural": False, "speed": 2},
        {"name": "wall", "natural": False, "solid": True},
    ],
    **BUILDING,
}


def drawn(picture, outside="#", **options):
    """A world from a drawing in SYMBOLS, with north at the top and its last row at y = 0."""
    grid = np.array([[SYMBOLS.index(symbol) for symbol in row] for row in picture.split()[::-1]])

    def elevation(x, y):
        inside = (x >= 0) & (x < grid.shape[1]) & (y >= 0) & (y < grid.shape[0])
        return np.where(inside, grid[y * inside, x * inside], SYMBOLS.index(outside))

    return World(DRAWN, fields={"elevation": elevation}, **options)


def number(world, name):
    return [biome.name for biome in world.biomes].index(name)


def tiles_of(world, area, name):
    """The tiles of an area that are of a biome."""
    rows, columns = np.nonzero(area.biomes == number(world, name))
    return list(zip((columns + area.x).tolist(), (rows + area.y).tolist(), strict=True))


def contents(area):
    """Everything in an area, in a form that compares bit for bit and says what differs."""
    arrays = {name: getattr(area, name) for name in ("biomes", "flow", "depth", "solid")}
    digests = {
        name: (values.shape, str(values.dtype), hashlib.sha256(values.tobytes()).hexdigest()[:16])
        for name, values in {**arrays, **area.fields}.items()
    }
    return {"at": (area.x, area.y, area.step), "objects": list(area.objects), **digests}


def spy_on_generation(monkeypatch, world):
    """A list that gets the rectangle of each later call to the world's generator."""
    calls, generate = [], world.terrain.generating

    def spy(rect, step=1, stages=None, fields=None):
        if stages is None:  # and not a plan's look at the ground
            calls.append(rect)
        return generate(rect, step, stages, fields)

    monkeypatch.setattr(world.terrain, "generating", spy)
    return calls

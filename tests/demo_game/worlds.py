"""Small worlds with a known shape, and a player who follows simple plans."""

import math

from demo_game.rules.item import Item
from demo_game.units import ahead, bearing

FRAME = 1 / 30  # seconds


def coast(**more):
    """From west to east: deep sea, shallows from x = -12, and land from x = 0."""
    wadeable = {"water": True, "depth": 0.4, "speed": 0.5}
    return {
        "fields": {"elevation": "x"},
        "biomes": [
            {"name": "sea", "below": -12.5, "water": True, "solid": True, "color": "#204080"},
            {"name": "ford", "below": -0.5, "color": "#3090c0", **wadeable},
            {"name": "grass", "color": "#60a040"},
            {"name": "cliff", "natural": False, "solid": True},
        ],
        "objects": [
            {"name": "maple", "sprite": "oak", "natural": False, "solid": True},
            {"name": "boulder", "natural": False, "solid": True},
            {"name": "stump", "natural": False},
        ],
    } | more


def lagoon(lit_form=True, spacing=60):
    """Shallows for ever, with shrines on islets, and a bit of land around the origin."""
    names = ["shrine", "shrine_lit"][: 1 + lit_form]
    return {
        "fields": {"elevation": "8 - sqrt(x * x + y * y)"},
        "biomes": [
            {"name": "ford", "below": 0, "water": True, "depth": 0.4},
            {"name": "grass"},
            {"name": "cliff", "natural": False, "solid": True},
        ],
        "objects": [{"name": name, "natural": False, "solid": True} for name in names],
        "structures": [
            {
                "name": "holy_place",
                "biomes": ["ford"],
                "spacing": spacing,
                "legend": {"_": {"biome": "grass"}, "X": {"biome": "grass", "object": "shrine"}},
                "layout": "___\n_X_\n___",
            }
        ],
    }


def country():
    """A small land with all that the errands need. It slopes to the sea in the west."""
    made = {"natural": False}
    solid = {**made, "solid": True}
    door = {**made, "state": {"open": False}, "blocks_sight": True}
    caves = {
        "biomes": [
            {"name": "rock", "solid": True},
            {"name": "floor", **made},
            {"name": "pool", "water": True, "depth": 0.4, **made},
        ],
        "objects": [
            {"name": "ladder", **made},
            {"name": "crystal", **made},
            {"name": "door", **door},
        ],
        "structures": [
            {
                "name": "cistern",
                "legend": {"~": {"biome": "pool"}},
                "layout": "~~~\n~~~\n~~~",
                **made,
            }
        ],
        "tunnels": {"biome": "floor", "exit": "ladder"},
        "dungeons": [
            {
                "name": "crypt",
                "biome": "floor",
                "wall": "rock",
                "farthest": "cistern",
                "door": "door",
            }
        ],
    }
    legend = {"C": {"object": "cottage"}, "d": {"marker": "door"}, "p": {"marker": "villager"}}
    return {
        "fields": {"hills": {"scale": 120, "octaves": 1}, "elevation": "x / 400 + 0.25 * hills"},
        "biomes": [
            {"name": "sea", "below": 0, "water": True, "solid": True},
            {"name": "grass"},
            {"name": "river", "water": True, "depth": 0.4, **made},
            {"name": "falls", "water": True, **solid},
            {"name": "cliff", **solid},
            {"name": "ramp", **made},
        ],
        "rivers": {"biome": "river"},
        "cliffs": {"at": [0.15, 0.4], "biome": "cliff", "ramp": "ramp", "waterfall": "falls"},
        "floors": [{"name": name, "speed": 1.3} for name in ("road", "bridge", "pier")],
        "objects": [
            *(
                {"name": name, **solid}
                for name in ("shrine", "shrine_lit", "lamp_post", "signpost")
            ),
            {"name": "cottage", "footprint": [3, 3], **solid},
            {"name": "stairs_down", **made},
        ],
        "structures": [{"name": "home", "legend": legend, "layout": "CCC\nCCC\nCCC\npd.", **made}],
        "villages": {"buildings": {"home": 1}, "lane": "road", "spacing": 128, "size": [6, 8]},
        "roads": {"floor": "road", "bridge": "bridge", "signpost": "signpost", "max_distance": 250},
        "names": {"village": [["Бор", "Лес", "Дуб", "Ель"], ["ов", "ин", "ск"], ["ы", "я", "и"]]},
        "start": {"village": {"within": 100}},
        "entrances": [{"name": "hole", "to": "caves", "object": "stairs_down", "spacing": 128}],
        "levels": {"caves": caves},
    }


def ringed(center, radius, **ring):
    """The lagoon, with a ring three tiles thick around a point on the x axis."""
    config = lagoon()
    config["fields"]["out"] = f"sqrt((x - {center}) * (x - {center}) + y * y)"
    where = {"out": {"above": radius, "below": radius + 3}}
    config["biomes"].insert(0, {"name": "ring", "when": where, **ring})
    return config


def run(game, seconds, direction=(0, 0), until=lambda: False):
    game.direction = direction
    for _ in range(round(seconds / FRAME)):
        game.update(FRAME)
        if until():
            break
    game.direction = 0, 0


def put(game, place):
    game.hero.sprite.position = game.hero.boat.position = game.land.to_pixels(place)


def use(game, item, aim, hold=0):
    game.hands.take(item)
    game.hands.aim = aim
    game.hands.press()
    run(game, hold)
    game.hands.release()


def settle(compass, place):
    compass.update(place)
    while compass.is_searching:
        compass.update(place)
    return compass.target


def approach(game):
    """Stand off the compass's shrine, to one side of its lantern's lane."""
    shrine = settle(game.quest.compass, game.hero.place)
    put(game, ahead(shrine.place, bearing(shrine.place, shrine.mooring) + math.pi / 2, 1))
    game.update(FRAME)
    return shrine


def herd(game, shrine, lantern, most=14):
    """Throw plain stones behind a lantern until the shrine lights; return how many."""
    for stones in range(1, most + 1):
        place = game.land.to_tiles(lantern.position)
        use(game, Item.STONE, ahead(place, bearing(shrine.place, place), 1))
        run(game, 2.2, until=lambda: shrine.tile in game.progress.shrines)
        if shrine.tile in game.progress.shrines:
            return stones
    return None

"""The config that ``procgen new --tileset`` writes: short, commented, and ready to tune."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from procgen.config.emit import flow_text
from procgen.config.limits import MAX_BIOMES
from procgen.config.scalars import IMAGE_SUFFIXES
from procgen.errors import ProcgenError
from procgen.tilesets import Tileset, read_tilesets, resolve_path
from procgen.tilesets.roles import Guess, Plan, plan_of

# Shares of the world, in percent.
SEA, SHORE, HEIGHTS, PATCH, WOODS = 27, 5, 12, 10, 28
VERGE = 6  # of plain ground above the shore, which patches and woods keep off
MOST_PATCH_FIELDS = 16

HEAD = """\
# An endless world, guessed from a tileset's terrains. Change a number, save, and look again:
#   procgen map THIS_FILE -o world.png --size 96x64 -p {side}
#   procgen check THIS_FILE      mistakes, and the pairs of terrains that the artist did not draw

seed: 1  # any whole number or text; another seed is another world with the same rules
look: {{style: tiles, relief: 0}}  # square pixels, and no hill shading over the art

# `terrain` and `tile` below are from the first tileset, unless they name a `tileset`.
tilesets:
  {name}: {source}

# A field gives every tile a number. `scale` is the size of its largest features, in tiles.
fields:
  elevation: {{scale: 130, octaves: 4, gain: 0.42}}"""
BIOMES = """
# A tile gets the first biome whose conditions hold. A bare `below` or `above` speaks of
# elevation, and `below: 22%` is the lowest 22% of the world.
biomes:"""
ROADS = """
# Roads run from village to village. These have empty plots: to put a house on each, add
#   objects: [{{name: house, natural: false, solid: true, sprite: {{tile: ID}}}}]
# with the tile's ID from Tiled, change the plot's H to {{object: house}}, and raise `size`.
structures:
  - {{name: {plot}, natural: false, turn: false, layout: "H\\nd",
     legend: {{H: {{marker: home}}, d: {{marker: door}}}}}}
villages: {{buildings: {{{plot}: 1}}, lane: {path}, compact: true, size: [1, 2], spacing: 128}}
roads: {{floor: {path}, bridge: {bridge}, width: 1, max_distance: 320}}"""
OBJECTS = """
# Any tile can be scattered as an object. Tiled shows a tile's ID when it is selected.
#   objects: [{{name: tree, biomes: [{ground}], spacing: 4, solid: true, sprite: {{tile: ID}}}}]"""


def tileset_world(file: str, folder: Path) -> str:
    """The text of a config, to be kept in a folder, for the terrains in a Tiled file."""
    if Path(file).suffix.lower() in IMAGE_SUFFIXES:
        sheet = flow_text({"sheet": {"image": file, "tile_size": 16}})
        raise ProcgenError(
            f"{file} is an image, and --tileset takes a Tiled tileset or map. For a bare sheet, "
            f"start with plain `procgen new`, add `tilesets: {sheet}` with your tiles' size, "
            "and give each biome a `texture: {tile: ID}`."
        )
    tilesets = list(read_tilesets(file).values())
    tileset = max(tilesets, key=lambda one: len(one.terrains), default=None)
    plan = plan_of(tileset) if tileset else None
    if not (tileset and plan and any(vars(plan).values())):
        raise ProcgenError(
            f"{file} has no terrains to make a world of. Mark some in Tiled, under Terrain Sets. "
            "Or start with plain `procgen new`, and give each biome a `texture` from the tileset."
        )
    if len(tileset.terrains) > MAX_BIOMES - 8:
        raise ProcgenError(f"{file} has more terrains than a world has biomes. Split it.")
    path = os.path.realpath(resolve_path(file))
    with suppress(ValueError):  # no way leads to another drive
        path = os.path.relpath(path, os.path.realpath(folder))
    written = file if file.startswith(":") else Path(path).as_posix()
    written = written if "." in written else f"./{written}"
    source = written if len(tilesets) == 1 else {"map": written, "name": tileset.name}
    return "\n".join(_Writer(plan).lines(tileset, source)) + "\n"


class _Writer:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._names = {"village", "road", "home", "door"}
        self._coast = (SEA if plan.sea else 0) + (SHORE if plan.shore else 0)
        self._ground = self._name(plan.ground or "ground")

    def lines(self, tileset: Tileset, source: object) -> Iterator[str]:
        plan, name = self._plan, flow_text(_slug(tileset.name) or "tiles")
        yield HEAD.format(side=min(tileset.tile_size[0], 64), name=name, source=flow_text(source))
        if plan.woods:
            yield "  woods: {scale: 22, octaves: 3}"
        for number in range(min((len(plan.patches) + 1) // 2, MOST_PATCH_FIELDS)):
            yield f"  {_patch_field(2 * number)}: {{scale: 48, octaves: 3, gain: 0.4}}"
        yield BIOMES
        yield from self._natural_biomes()
        yield from self._land_shapes()
        yield from self._works()
        if plan.unused:
            names = ", ".join(flow_text(one.terrain.name) for one in plan.unused)
            yield f"\n# The tileset's other terrains: {names}"

    def _natural_biomes(self) -> Iterator[str]:
        plan = self._plan
        for number, water in enumerate(plan.sea, 1):
            depth = {"depth": round(1 - 0.7 * number / len(plan.sea), 2)} if plan.sea[1:] else {}
            solid = {"solid": True} if water is not plan.sea[-1] or water.role == "lava" else {}
            below = _share(SEA * (number + 1) / (len(plan.sea) + 1))
            yield self._entry(water, below=below, water=True, **depth, **solid)
        for number, land in enumerate(plan.shore, 1):
            yield self._entry(land, below=_share(SEA + SHORE * number / len(plan.shore)))
        for number, land in enumerate(reversed(plan.heights), 1):
            yield self._entry(land, above=_share(100 - HEIGHTS * number / len(plan.heights)))
        low, high = self._coast and self._coast + VERGE, 100 - bool(plan.heights) * (HEIGHTS + 3)
        for number, wood in enumerate(plan.woods):  # each kind at its own height
            ends = (low + (high - low) * (number + n) / len(plan.woods) for n in (0, 1))
            when = {"woods": {"above": _share(100 - WOODS)}}
            if plan.patches:  # it keeps off them
                when[_patch_field(0)] = _band(3 * PATCH * (len(plan.patches) > 1), 100 - 3 * PATCH)
            yield self._entry(wood, **_band(*ends), when=when, solid=True)
        for number, patch in enumerate(plan.patches):
            yield from self._patch(number, patch, low, high)
        texture = _texture(plan.ground) if plan.ground else {"color": "#76b155", "ground": "grass"}
        yield f"  - {flow_text({'name': self._ground, **texture})}  # all that is left"

    def _patch(self, number: int, patch: list[Guess], low: int, high: int) -> Iterator[str]:
        """Two patches share a field, at its two ends, and so never touch."""
        plan, field = self._plan, _patch_field(number)
        share = PATCH * (4 if not plan.ground else 2 if len(plan.patches) == 1 < len(patch) else 1)
        for depth, land in reversed(list(enumerate(patch))):
            rim = min(6 * depth, 12)  # an inner one keeps further from all that the outer avoids
            band = _band(low and low + rim, high - rim * (high < 100))
            between = _band(2 * PATCH + rim, 100 - 2 * PATCH - rim)
            apart = {_patch_field(0): between} if number >= 2 else {}
            part = share / (1 + 2 * depth)
            bounds = _band(0, part) if number % 2 else _band(100 - part, 100)
            lava = {"water": True, "solid": True} if land.is_water else {}
            if number < 2 * MOST_PATCH_FIELDS:
                yield self._entry(land, **band, when={field: bounds, **apart}, **lava)
            else:
                yield self._entry(land, natural=False, **lava)

    def _land_shapes(self) -> Iterator[str]:
        plan, keys = self._plan, []
        if plan.river or plan.cliff:
            yield "  # Only rivers and cliffs lay these."
        if plan.river:
            river = self._name(plan.river if plan.river.role == "river" else "river")
            yield _item(name=river, natural=False, water=True, depth=0.4, **_texture(plan.river))
            keys.append(f"rivers: {flow_text({'biome': river, 'max_width': 5, 'taper': True})}")
        if plan.cliff:
            cliffs: dict[str, Any] = {"at": ["62%", "82%"], "height": 1}
            cliffs |= {"biome": self._name("cliff"), "ramp": self._name("ramp")}
            yield _item(name=cliffs["biome"], natural=False, solid=True)
            yield _item(name=cliffs["ramp"], natural=False)
            if plan.river:
                cliffs["waterfall"] = self._name("waterfall")
                yield _item(name=cliffs["waterfall"], natural=False, water=True, solid=True)
            keys.append(_wrapped("cliffs: ", cliffs | _texture(plan.cliff)))
        yield "\ndespeckle: true  # no lone tiles"
        yield from keys

    def _works(self) -> Iterator[str]:
        plan = self._plan
        if plan.paths:
            names = [self._name(path) for path in plan.paths]
            yield "\nfloors:"
            for name, path in zip(names, plan.paths, strict=True):
                yield _item(name=name, speed=1.3, **_texture(path))
            bridge = self._name("bridge")
            yield f"{_item(name=bridge)}  # your own: texture: {{east_west: ID, north_south: ID}}"
            yield ROADS.format(plot=self._name("plot"), path=flow_text(names[0]), bridge=bridge)
        yield OBJECTS.format(ground=flow_text(self._ground))
        if plan.fences:
            yield "objects:  # for the game to place; each joins its neighbors"
        for fence in plan.fences:
            sprite = _texture(fence)["texture"]
            yield _item(
                name=self._name(fence), natural=False, solid=True, connects=True, sprite=sprite
            )

    def _entry(self, guess: Guess, **keys: object) -> str:
        return _item(name=self._name(guess), **keys, **_texture(guess))

    def _name(self, wanted: Guess | str) -> str:
        """One that no other rule has."""
        name = stem = (
            (_slug(wanted.terrain.name) or wanted.role) if isinstance(wanted, Guess) else wanted
        )
        number = 1
        while name in self._names:
            name = f"{stem}_{(number := number + 1)}"
        self._names.add(name)
        return name


def _item(**keys: object) -> str:
    return _wrapped("  - ", keys)


def _wrapped(start: str, keys: dict[str, Any]) -> str:
    """A mapping, on two lines if it is long."""
    line, indent = start + flow_text(keys), " " * len(start)
    key = "when" if line.find(", texture: {") > 99 else "texture"
    return line if len(line) <= 100 else line.replace(f", {key}: {{", f",\n{indent} {key}: {{", 1)


def _texture(guess: Guess) -> dict[str, Any]:
    return {"texture": {"terrain": guess.terrain.name}}


def _band(low: float, high: float) -> dict[str, str]:
    above = {"above": _share(low)} if low > 0 else {}
    return above | ({"below": _share(high)} if high < 100 else {})


def _share(percent: float) -> str:
    return f"{round(percent, 0 if 3 < percent < 97 else 1):g}%"


def _patch_field(number: int) -> str:
    return "patches" if number < 2 else f"patches_{number // 2 + 1}"


def _slug(name: str) -> str:
    return re.sub(r"\W+", "_", name.lower()).strip("_")

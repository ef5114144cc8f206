"""Write docs/api.md from the docstrings. ``MEMBERS`` decides which members are public."""

import dataclasses
import inspect
import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

os.environ["ARCADE_HEADLESS"] = "True"

import procgen
import procgen.arcade
from procgen.arcade.physics.walls import Wall
from procgen.terrain import Objects, Region
from procgen.water import Floater, Mover, Splash, Thrown
from procgen.world.search.paths import DistanceField, PathSearch

FILE = Path(__file__).resolve().parent.parent / "docs" / "api.md"

INTRO = """\
# API reference

Only the names on this page, the [commands](commands.md) and the [config keys](config-reference.md)
are public. They keep working in every later release. Anything else may change, even if its name has
no underscore. The linked pages have the details and examples, and `help()` describes each argument.

`procgen` counts in tiles and seconds, and `procgen.arcade` in pixels. A bad argument raises
`ValueError` or `TypeError`.

<!-- Made by scripts/api_reference.py. -->
"""

# For each name: the page that explains it, and its public members.
MEMBERS = {
    "World": (
        "world",
        "config seed biomes floors chunk_size data area chunk biome_at floor_at speed_at object_at "
        "rule_of state_of set_state set_floor features features_at "
        "rivers preload spawn_point locate find_path search_path distance_field nearest_open "
        "blocked "
        "set_biome place_object remove_object place_structure revert undoable "
        "export_edits apply_edits "
        "levels level level_name reload revision changes_since save open",
    ),
    "Area": (
        "world",
        "config x y width height step rect biomes fields water depth solid tiers flow objects "
        "floors floored overhanging channels put",
    ),
    "Feature": ("terrain", "kind name x y tile rect path title data"),
    "Stage": (
        "stages",
        "name region reach after margin channels levels max_step drawn_as plan paint",
    ),
    "Biome": ("config-reference", "name color symbol natural water depth solid speed properties"),
    "Floor": ("building", "name symbol speed properties"),
    "WorldObject": ("world", "name x y tile"),
    "RiverSegment": ("terrain", "start end width start_level end_level course"),
    "cheapest_path": ("paths", ""),
    "load_config": ("config-reference", ""),
    "Config": (
        "config-reference",
        "seed salt tilesets fields biomes despeckle rivers lakes cliffs floors objects structures "
        "entrances tunnels dungeons villages roads names start water look levels files",
    ),
    "preset_names": ("gallery", ""),
    "copy_config": ("config-reference", ""),
    "map_image": ("exports", ""),
    "export_tiled": ("exports", ""),
    "Noise": ("noise", "grid at"),
    "ClassicNoise": ("noise", "from_tables mults adds lattice at"),
    "Water": (
        "water",
        "world update splash height_at depth_at heights add_mover add_floater throw remove "
        "take_splashes rain views awake steps",
    ),
    "RippleBuffer": ("water", "touch step heights"),
    "open_window": ("shipping", ""),
    "ProcgenError": ("", ""),
    "ConfigError": ("config-reference", "path line problems"),
    "SaveError": ("saves", ""),
    "WorldLayer": (
        "embedding",
        "world water visible update draw update_animation draw_hit_boxes close add attach remove "
        "feet_of stand splash throw rain walls walls_for spawn_point biome_at speed_at is_water "
        "object_under shake flash tint time_of_day ambient darkness set_light "
        "change_level level_of tile_of tile_at center_of to_tiles "
        "to_pixels tile_size quality budget live_reload config_error config_warnings chunks "
        "on_chunk_load on_chunk_unload on_splash on_reload on_config_error on_origin_shift",
    ),
    "Walls": ("embedding", ""),
    "Throw": ("embedding", "sprite state skips"),
    "PymunkWalls": ("embedding", "update close"),
    "art_texture": ("art", ""),
    "Objects": ("world", "names kinds x y states"),
    "PathSearch": ("paths", "status path advance finish"),
    "DistanceField": ("paths", "goal next_step distance path refresh"),
    "Region": ("stages", "x y width height config seed random area features find_path"),
    "Wall": ("embedding", "tile"),
    "Mover": ("water", "x y strength move_to jump_to"),
    "Floater": ("water", "x y move_to jump_to bob tilt afloat"),
    "Thrown": ("water", "state x y z skips sink_progress floater"),
    "Splash": ("water", "x y strength wet body"),
}
NOT_EXPORTED = Objects, PathSearch, DistanceField, Region, Wall, Mover, Floater, Thrown, Splash
NEVER_CONSTRUCTED = {"Area", "Biome", "Config", "Floor", "RiverSegment", "Stage", "Throw", "Walls"}
FRACTIONS = {repr(steps / 60): f"{steps}/60" for steps in (1, 8)}  # defaults in seconds


def call(name: str, function: Any) -> str:
    """How to call something, without the types."""
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    text = f"{name}{inspect.Signature(bare)}".replace("'", '"')
    return re.sub(r"\d\.\d+", lambda number: FRACTIONS.get(number[0], number[0]), text)


def summary(doc: str | None) -> str:
    """A docstring's first paragraph, as one line of Markdown."""
    return " ".join((doc or "").split("\n\n")[0].split()).replace("``", "`").replace("|", "\\|")


def row(owner: type, name: str) -> str:
    member = inspect.getattr_static(owner, name, None)
    if inspect.isfunction(member) or isinstance(member, classmethod):
        method = getattr(owner, name)
        return f"| `{call(name, method)}` | {summary(inspect.getdoc(method))} |"
    keys = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
    doc = {key.name: key.metadata.get("doc") for key in keys}.get(name)
    if isinstance(member, property | cached_property):
        doc = member.__doc__
    elif listed := re.search(rf"\n    {name}: (.*(\n        .*)*)", inspect.getdoc(owner) or ""):
        doc = listed[1]
    if not doc:
        raise ValueError(f"{owner.__name__}.{name} has no documentation")
    return f"| `{name}` | {summary(doc)} |"


def section(title: str, things: dict[str, Any]) -> Iterator[str]:
    yield f"## {title}\n"
    for name in sorted(things, key=list(MEMBERS).index):
        thing, (page, members) = things[name], MEMBERS[name]
        is_error = inspect.isclass(thing) and issubclass(thing, Exception)
        yield f"### {name}\n"
        if not (is_error or name in NEVER_CONSTRUCTED or thing in NOT_EXPORTED):
            yield f"`{call(name, thing)}`\n"
        yield summary(inspect.getdoc(thing)) + (f" See [{page}]({page}.md).\n" if page else "\n")
        if members:
            yield "| Member | |\n|---|---|"
            yield "\n".join(row(thing, member) for member in members.split()) + "\n"


def page() -> str:
    """The whole reference."""
    parts = [INTRO]
    for module in procgen, procgen.arcade:
        parts += section(module.__name__, {name: getattr(module, name) for name in module.__all__})
    parts += section("Returned, but not imported", {kind.__name__: kind for kind in NOT_EXPORTED})
    return "\n".join(parts)


if __name__ == "__main__":
    FILE.write_text(page(), encoding="utf-8")

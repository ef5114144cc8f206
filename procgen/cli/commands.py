"""The short subcommands: ``new``, ``explain``, ``locate``, ``edit`` and ``schema``."""

import json
import os
import shlex
import subprocess
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from procgen.cli import arguments, console
from procgen.cli.arguments import Commands
from procgen.cli.tileset_world import tileset_world
from procgen.config.dump import copy_config, write_new
from procgen.config.presets import preset_names, preset_path
from procgen.errors import ProcgenError
from procgen.export.files import replacing
from procgen.world.diagnosis.explain import Explanation, Reading, explain
from procgen.world.diagnosis.findings import warnings

STARTER = Path(__file__).with_name("starter.yaml")
NEXT_STEPS = """\
Wrote {name}. Next:
  procgen map {file} -o world.png
  procgen check {file}
  procgen edit {file}
  procgen-demo {file}

For completion in a text editor that runs the YAML language server:
  procgen schema -o {schema}
and make this the first line of the config:
  # yaml-language-server: $schema=procgen.schema.json"""
DEFAULT_RADIUS = 4096  # tiles


def add_new(commands: Commands) -> None:
    parser = commands.add_parser(
        "new",
        run=_new,
        help="write a commented config to start from",
        description="Write a short config that explains itself, a copy of a preset, or a world"
        " made of a Tiled tileset's terrains. A file that is already there is never overwritten.",
        examples=[
            "procgen new world.yaml",
            "procgen new isles.yaml --from archipelago",
            "procgen new world.yaml --tileset tiles.tsx",
        ],
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write")
    presets = ", ".join(preset_names())
    add = parser.add_mutually_exclusive_group().add_argument
    add("--from", dest="preset", metavar="PRESET", help=f"one of {presets}")
    add("--tileset", metavar="SET", help="a .tsx or .tsj with terrains, or a map that embeds one")


def _new(options: Namespace) -> None:
    path: Path = options.file
    try:
        if options.tileset is None:
            copy_config(STARTER if options.preset is None else preset_path(options.preset), path)
        else:
            write_new(path.absolute(), tileset_world(options.tileset, path.absolute().parent))
    except FileExistsError:
        raise ProcgenError(f"{path} already exists, and is unchanged. Pick another name.") from None
    # A bare preset's name would mean the preset, and a leading dash an option.
    is_ambiguous = str(path).lower() in preset_names() or str(path).startswith("-")
    file = _quoted(f".{os.sep}{path}" if is_ambiguous else str(path))
    schema = _quoted(str(path.with_name("procgen.schema.json")))
    console.show(NEXT_STEPS.format(name=path, file=file, schema=schema))


def _quoted(argument: str) -> str:
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)


def add_explain(commands: Commands) -> None:
    parser = commands.add_parser(
        "explain",
        run=_explain,
        help="say why a tile is what it is",
        description="Show the field values on one tile, why each biome lost until one won, and"
        " what was laid over that one.",
        examples=["procgen explain default -3,-4", "procgen explain world.yaml 120,45 --seed 7"],
    )
    arguments.add_world_arguments(parser)
    parser.add_argument("tile", type=arguments.tile, metavar="X,Y", help="the tile")


def _explain(options: Namespace) -> None:
    explanation = explain(arguments.open_world(options), *options.tile)
    console.show("\n".join(_explanation_lines(explanation)))


def _explanation_lines(explanation: Explanation) -> Iterator[str]:
    yield f"{explanation.headline}.\n{explanation.passage}\n\nFields:"
    yield from console.table(map(_field_row, explanation.readings))
    yield "\nBiomes, in order:"
    yield from console.table(
        (trial.biome, "WINS" if trial.won else "no", str(trial)) for trial in explanation.trials
    )
    if explanation.features:
        yield "\nFeatures:"
        rows = (
            (one.kind, one.name, f"at {one.x},{one.y}", one.title or "")
            for one in explanation.features
        )
        yield from console.table(rows)
    if explanation.changes:
        yield "\nThen:"
        yield from (f"  {change}" for change in explanation.changes)


def _field_row(reading: Reading) -> tuple[str, str, str]:
    rank = "" if reading.share is None else f"higher than {reading.share:.1%} of the world"
    return reading.field, f"{reading.value: .4f}", rank


def add_locate(commands: Commands) -> None:
    parser = commands.add_parser(
        "locate",
        run=_locate,
        help="find the nearest biome, object or feature of a name",
        description="Print the X,Y of the nearest biome, object or feature of a name, as the"
        " other commands take it. If none is found, the exit status is 1.",
        examples=[
            "procgen locate default beach",
            "procgen locate world.yaml ruin --near -500,2000 --seed 7",
        ],
    )
    arguments.add_world_arguments(parser)
    add = parser.add_argument
    add("name", metavar="NAME", help="a biome, an object, or the name or kind of a feature")
    add("--near", type=arguments.tile, default=(0, 0), metavar="X,Y",
        help="where to search from (default: 0,0)")  # fmt: skip
    add("--radius", type=arguments.count, default=DEFAULT_RADIUS, metavar="N",
        help="how far to search, in tiles (default: %(default)s)")  # fmt: skip


def _locate(options: Namespace) -> None:
    world, name, (x, y) = arguments.open_world(options), options.name, options.near
    with console.progress("Searching"):
        found = world.locate(name, (x, y), options.radius)
    if found is None:
        causes = [f"\n{one}" for one in warnings(world) if one.name == name and not one.is_minor]
        advice = "".join(causes) or " Try a larger --radius, or another --near."
        raise ProcgenError(f"found no {name!r} within {options.radius:,} tiles of {x},{y}.{advice}")
    console.show(f"{found[0]},{found[1]}")


def add_edit(commands: Commands) -> None:
    parser = commands.add_parser(
        "edit",
        run=_edit,
        help="tune a config in a window, with the map following",
        description="Open the live editor: drag thresholds and noise settings while the map"
        " follows, and save only the changed values back to the file.",
        examples=["procgen new world.yaml --from default", "procgen edit world.yaml --seed 7"],
    )
    arguments.add_world_arguments(parser)


def _edit(options: Namespace) -> None:
    hooks = arguments.load_hooks(options.hooks)
    world = arguments.open_world(options, hooks)  # a mistake is best told before any window opens
    from procgen import editor

    editor.run(options.config, seed=options.seed, hooks=hooks, level=world.level_name)


def add_schema(commands: Commands) -> None:
    parser = commands.add_parser(
        "schema",
        run=_schema,
        help="print the JSON Schema, for a text editor's completion",
        description="Print the JSON Schema of a config. With it, a text editor that runs the YAML"
        " language server completes keys, explains them and marks mistakes.",
        examples=[
            "procgen schema -o procgen.schema.json",
            "",
            "Then make this the first line of a config:",
            "# yaml-language-server: $schema=procgen.schema.json",
        ],
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write it to a file")


def _schema(options: Namespace) -> None:
    from procgen.config.schema import json_schema

    text = json.dumps(json_schema(), indent=2)
    if options.output is None:
        console.show(text)
    else:
        with replacing(options.output) as (file,):
            file.write(f"{text}\n".encode())

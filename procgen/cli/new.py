"""``procgen new``: a commented config to start from."""

import os
import shlex
import subprocess
from argparse import Namespace
from pathlib import Path

from procgen.cli import console
from procgen.cli.parser import DONE, Commands, Parser
from procgen.config.dump import copy_config
from procgen.config.presets import preset_names, preset_path
from procgen.errors import ProcgenError

STARTER = Path(__file__).with_name("starter.yaml")
EXAMPLES = """\
procgen new world.yaml
procgen new isles.yaml --from archipelago"""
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


def add_parser(commands: Commands) -> Parser:
    parser = commands.add_parser(
        "new",
        help="write a commented config to start from",
        description="Write a short config that explains itself, or a copy of a preset. A file"
        " that is already there is never overwritten.",
        examples=EXAMPLES,
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write")
    presets = ", ".join(preset_names())
    parser.add_argument("--from", dest="preset", metavar="PRESET", help=f"one of {presets}")
    return parser


def run(options: Namespace) -> int:
    path: Path = options.file
    try:
        copy_config(STARTER if options.preset is None else preset_path(options.preset), path)
    except FileExistsError:
        raise ProcgenError(f"{path} already exists, and is unchanged. Pick another name.") from None
    # A bare preset's name would mean the preset, and a leading dash an option.
    is_ambiguous = str(path).lower() in preset_names() or str(path).startswith("-")
    file = _quoted(f".{os.sep}{path}" if is_ambiguous else str(path))
    schema = _quoted(str(path.with_name("procgen.schema.json")))
    console.show(NEXT_STEPS.format(name=path, file=file, schema=schema))
    return DONE


def _quoted(argument: str) -> str:
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)

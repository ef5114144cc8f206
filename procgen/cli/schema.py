"""``procgen schema``: the JSON Schema of a config."""

import json
from argparse import Namespace
from pathlib import Path

from procgen.cli import console
from procgen.cli.parser import DONE, Commands, Parser
from procgen.export.files import replacing

EXAMPLES = """\
procgen schema -o procgen.schema.json

Then make this the first line of a config:
# yaml-language-server: $schema=procgen.schema.json"""


def add_parser(commands: Commands) -> Parser:
    parser = commands.add_parser(
        "schema",
        help="print the JSON Schema, for a text editor's completion",
        description="Print the JSON Schema of a config. With it, a text editor that runs the YAML"
        " language server completes keys, explains them and marks mistakes.",
        examples=EXAMPLES,
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write it to a file")
    return parser


def run(options: Namespace) -> int:
    from procgen.config.schema import json_schema

    text = json.dumps(json_schema(), indent=2)
    if options.output is None:
        console.show(text)
    else:
        with replacing(options.output) as (file,):
            file.write(f"{text}\n".encode())
    return DONE

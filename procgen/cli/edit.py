"""``procgen edit``: the live editor, and the only command that needs a display."""

from argparse import Namespace

from procgen.cli import arguments
from procgen.cli.parser import DONE, Commands, Parser

EXAMPLES = """\
procgen new world.yaml --from default
procgen edit world.yaml --seed 7"""


def add_parser(commands: Commands) -> Parser:
    parser = commands.add_parser(
        "edit",
        help="tune a config in a window, with the map following",
        description="Open the live editor: drag thresholds and noise settings while the map"
        " follows, and save only the changed values back to the file.",
        examples=EXAMPLES,
    )
    arguments.add_world_arguments(parser)
    return parser


def run(options: Namespace) -> int:
    hooks = arguments.load_hooks(options.hooks)
    arguments.open_world(options, hooks)  # a mistake is best told before any window opens
    from procgen import editor

    editor.run(options.config, seed=options.seed, hooks=hooks)
    return DONE

"""``procgen locate``: the nearest biome, object or feature of a name."""

from argparse import Namespace

from procgen.cli import arguments, console
from procgen.cli.parser import DONE, Commands, Parser
from procgen.errors import ProcgenError
from procgen.world.diagnosis.findings import warnings

DEFAULT_RADIUS = 4096  # tiles
EXAMPLES = """\
procgen locate default beach
procgen locate world.yaml ruin --near -500,2000 --seed 7"""


def add_parser(commands: Commands) -> Parser:
    parser = commands.add_parser(
        "locate",
        help="find the nearest biome, object or feature of a name",
        description="Print the X,Y of the nearest biome, object or feature of a name, as the"
        " other commands take it. If none is found, the exit status is 1.",
        examples=EXAMPLES,
    )
    arguments.add_world_arguments(parser)
    add = parser.add_argument
    add("name", metavar="NAME", help="a biome, an object, or the name or kind of a feature")
    add("--near", type=arguments.tile, default=(0, 0), metavar="X,Y",
        help="where to search from (default: 0,0)")  # fmt: skip
    add("--radius", type=arguments.count, default=DEFAULT_RADIUS, metavar="N",
        help="how far to search, in tiles (default: %(default)s)")  # fmt: skip
    return parser


def run(options: Namespace) -> int:
    world, name, (x, y) = arguments.open_world(options), options.name, options.near
    with console.progress("Searching"):
        found = world.locate(name, (x, y), options.radius)
    if found is None:
        causes = [f"\n{one}" for one in warnings(world) if one.name == name and not one.is_minor]
        advice = "".join(causes) or " Try a larger --radius, or another --near."
        raise ProcgenError(f"found no {name!r} within {options.radius:,} tiles of {x},{y}.{advice}")
    console.show(f"{found[0]},{found[1]}")
    return DONE

"""``procgen explain``: why one tile is what it is."""

from argparse import Namespace
from collections.abc import Iterator

from procgen.cli import arguments, console
from procgen.cli.parser import DONE, Commands, Parser
from procgen.world.diagnosis.explain import Explanation, Reading, explain

EXAMPLES = """\
procgen explain default -3,-4
procgen explain world.yaml 120,45 --seed 7"""


def add_parser(commands: Commands) -> Parser:
    parser = commands.add_parser(
        "explain",
        help="say why a tile is what it is",
        description="Show the field values on one tile, why each biome lost until one won, and"
        " what was laid over that one.",
        examples=EXAMPLES,
    )
    arguments.add_world_arguments(parser)
    parser.add_argument("tile", type=arguments.tile, metavar="X,Y", help="the tile")
    return parser


def run(options: Namespace) -> int:
    console.show("\n".join(_lines(explain(arguments.open_world(options), *options.tile))))
    return DONE


def _lines(explanation: Explanation) -> Iterator[str]:
    yield f"{explanation.headline}.\n\nFields:"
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

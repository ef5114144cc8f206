"""Pick the subcommand, run it, and turn any mistake into a message and an exit status."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from procgen.cli import INTERRUPTED, console
from procgen.cli.arguments import BAD_INPUT, BAD_USAGE, DONE, Parser, with_negatives_as_values
from procgen.cli.check import add_check
from procgen.cli.commands import add_edit, add_explain, add_locate, add_new, add_schema
from procgen.cli.maps import add_map
from procgen.errors import ConfigError, ProcgenError

COMMANDS = add_new, add_map, add_check, add_explain, add_locate, add_edit, add_schema
EXAMPLES = """\
procgen new world.yaml                 start a config
procgen map world.yaml -o world.png    look at its world
procgen check world.yaml               find its mistakes
procgen map --help                     read about one command"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status: 0 done, 1 bad input, 2 bad usage."""
    try:
        status = _run(arguments)
        console.show("", end="")  # sends what argparse printed, while a failure can be reported
    except console.ReaderGone:
        return DONE
    except KeyboardInterrupt:
        console.tell("procgen: interrupted")
        return INTERRUPTED
    except (ProcgenError, ValueError, OSError, MemoryError) as error:
        console.tell(_message(error))
        return BAD_INPUT
    return status


def _run(arguments: Sequence[str] | None) -> int:
    parser, words = _parser(), sys.argv[1:] if arguments is None else arguments
    try:
        if not words:
            parser.exit(BAD_USAGE, parser.format_help())
        options, spare = parser.parse_known_args(with_negatives_as_values(words))
        if spare:
            options.parser.error(_unexpected(spare, options))
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            return options.run(options) or DONE
    except SystemExit as stop:
        if isinstance(stop.code, str):
            raise ProcgenError(stop.code) from None
        return stop.code or DONE


def _parser() -> Parser:
    parser = Parser(
        prog="procgen",
        description="Look at, check and edit the config of an endless 2-D world.",
        examples=EXAMPLES.splitlines(),
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for add_command in COMMANDS:
        add_command(commands)
    return parser


def _unexpected(spare: list[str], options: argparse.Namespace) -> str:
    forgot_flag = "output" in options and not options.output and not spare[0].startswith("-")
    fix = f". To write a file, say -o {spare[0]}" if forgot_flag and Path(spare[0]).suffix else ""
    return f"unrecognized arguments: {' '.join(map(str.strip, spare))}{fix}"


class _ShowVersion(argparse.Action):
    """argparse's own action would have every command wait for the package's metadata."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        console.show(f"arcade-procgen {version('arcade-procgen')}")
        parser.exit()


def _message(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "procgen: out of memory; try a smaller --size"
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return f"procgen: {place}{error.strerror}"
    if isinstance(error, ConfigError) and error.path:
        return str(error)  # it starts with the file's name, where an editor looks for it
    return f"procgen: {error}"


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    console.tell(f"procgen: {message}")

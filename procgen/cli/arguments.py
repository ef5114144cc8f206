"""argparse in this command's manner, and the arguments that the subcommands share."""

import argparse
import re
import runpy
import sys
import textwrap
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn, Protocol

from procgen.config.loader import load_config
from procgen.config.model import SURFACE
from procgen.config.presets import preset_names
from procgen.errors import ProcgenError
from procgen.terrain.hooks import Hooks
from procgen.units import Tile
from procgen.world import World

DONE = 0
BAD_INPUT = 1
BAD_USAGE = 2

Run = Callable[[argparse.Namespace], int | None]
"""What a command does. It may return an exit status."""

_OPTION = re.compile(r"--?[a-z][a-z-]*")
_NEGATIVE = re.compile(r"-\.?\d")
_NEGATIVE_PAIR = re.compile(r"-[\d.]+,[\d.,+-]*")


class Parser(argparse.ArgumentParser):
    """A parser whose help ends with examples, and whose errors point to that help."""

    def __init__(
        self, *, examples: Sequence[str], description: str, run: Run | None = None, **settings: Any
    ) -> None:
        super().__init__(
            description=textwrap.fill(description, 79),
            epilog="examples:\n" + textwrap.indent("\n".join(examples), "  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or each new option could break someone's script
            **settings,
        )
        self.set_defaults(run=run, parser=self)

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_USAGE, f"{self.prog}: {message}\nTry '{self.prog} --help'.\n")


class Commands(Protocol):
    """What ``add_subparsers`` returns."""

    def add_parser(self, name: str, **settings: Any) -> Parser: ...


def with_negatives_as_values(words: Iterable[str]) -> list[str]:
    """Respell what argparse, before Python 3.14, would take for an unknown option.

    A value is joined to its option. An X,Y that stands alone gets a space in front.

    >>> with_negatives_as_values(["--at", "-40,-15", "-3,4"])
    ['--at=-40,-15', ' -3,4']
    """
    spelled: list[str] = []
    for word in words:
        if _NEGATIVE.match(word) and spelled and _OPTION.fullmatch(spelled[-1]):
            spelled[-1] += f"={word}"
        else:
            spelled.append(f" {word}" if _NEGATIVE_PAIR.fullmatch(word) else word)
    return spelled


def add_world_arguments(parser: Parser) -> None:
    """Add CONFIG, ``--seed``, ``--level`` and ``--hooks``, which `open_world` reads."""
    presets = ", ".join(preset_names())
    parser.add_argument("config", metavar="CONFIG", help=f"a YAML file, or a preset: {presets}")
    parser.add_argument(
        "--seed", metavar="S", help="any whole number or text (default: the config's)"
    )
    parser.add_argument(
        "--level", default=SURFACE, metavar="NAME", help="one of its levels (default: %(default)s)"
    )
    parser.add_argument(
        "--hooks", type=Path, metavar="FILE.py",
        help="run this Python file, and use the `stages`, `fields` and `finish` that it defines",
    )  # fmt: skip


def open_world(options: argparse.Namespace, hooks: Hooks | None = None) -> World:
    """The world that the arguments name."""
    config, hooks = load_config(options.config), hooks or load_hooks(options.hooks)
    if reason := hooks.incompatibility(config, for_commands=True):
        raise ProcgenError(reason)
    return World(config, options.seed, **vars(hooks.used_by(config))).level(options.level)


def load_hooks(path: Path | None) -> Hooks:
    """World's arguments of those names that a Python file defines. It may import its neighbors."""
    if path is None:
        return Hooks()
    path.open("rb").close()
    sys.path.insert(0, str(path.resolve().parent))
    try:
        defined = runpy.run_path(str(path), run_name=path.stem)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = (f"{path}:{one.lineno}" for one in reversed(frames) if one.filename == str(path))
        raise ProcgenError(f"{next(own, path)}: {type(error).__name__}: {error}") from error
    given = {name: defined[name] for name in vars(Hooks()) if name in defined}
    if not given:
        raise ProcgenError(
            f"{path} defines no stages, fields or finish. Add `stages = [Trails()]`."
        )
    try:
        return Hooks.of(**given)
    except (TypeError, ValueError) as error:
        raise ProcgenError(f"{path}: {error}") from error


def tile(text: str) -> Tile:
    """Read ``X,Y``.

    >>> tile("-40,-15"), tile("(3, 4)")
    ((-40, -15), (3, 4))
    """
    try:
        x, y = map(int, text.strip().strip("()").split(","))
    except ValueError:
        message = f"expected two whole numbers, as in -40,15, got {text.strip()!r}"
        raise argparse.ArgumentTypeError(message) from None
    return x, y


def size(text: str) -> tuple[int, int]:
    """Read ``WxH``, or one number for a square.

    >>> size("40x15"), size("512")
    ((40, 15), (512, 512))
    """
    match = re.fullmatch(r"(0*[1-9]\d*)(?:\s*[xX×,]\s*(0*[1-9]\d*))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"expected a width and height, as in 80x40, got {text!r}")
    return int(match[1]), int(match[2] or match[1])


def count(text: str) -> int:
    """Read a whole number of at least 1."""
    if not re.fullmatch(r"\+?0*[1-9]\d*", text.strip()):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, got {text!r}")
    return int(text)

"""argparse in this command's manner, and the exit statuses."""

import argparse
import re
import textwrap
from collections.abc import Iterable
from typing import Any, NoReturn, Protocol

DONE = 0
BAD_INPUT = 1
BAD_USAGE = 2

_OPTION = re.compile(r"--?[a-z][a-z-]*")
_NEGATIVE = re.compile(r"-\.?\d")
_NEGATIVE_PAIR = re.compile(r"-[\d.]+,[\d.,+-]*")


class Parser(argparse.ArgumentParser):
    """A parser whose help ends with examples, and whose errors point to that help."""

    def __init__(self, *, examples: str, description: str, **settings: Any) -> None:
        super().__init__(
            description=textwrap.fill(description, 79),
            epilog="examples:\n" + textwrap.indent(examples, "  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or each new option could break someone's script
            **settings,
        )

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

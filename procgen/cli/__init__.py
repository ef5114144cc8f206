"""The ``procgen`` command. `program` picks the subcommand and runs it.

This file imports little, so that Ctrl+C is in hand before the slow imports begin.
"""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

__all__ = ["main"]

INTERRUPTED = 130  # the exit status, as a shell reports Ctrl+C
_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


class _Ended(BaseException):
    """A signal asked the process to end. As an exception, it clears unfinished files away."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status: 0 done, 1 bad input, 2 bad usage."""
    # No KeyboardInterrupt yet: a compiled module that is loading would make an ImportError of it.
    with _handling([signal.SIGINT], lambda *_: os._exit(INTERRUPTED)):
        from procgen.cli import program
    try:
        with _handling(_ENDINGS, _end):
            return program.main(arguments)
    except _Ended as ended:
        signal.raise_signal(*ended.args)  # so that the parent sees the true cause
        raise


def _end(number: int, _frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the clearing short
    raise _Ended(number)


@contextmanager
def _handling(signals: Sequence[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    """Take over those signals that nobody has chosen to handle or, like nohup, to ignore."""
    with ExitStack() as restore:
        with suppress(ValueError):  # only the main thread may
            for number in signals:
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    restore.callback(signal.signal, number, signal.signal(number, handler))
        yield

"""Talk to a console that may be a closed pipe, or unable to show a character."""

import errno
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

PATIENCE = 1.0  # seconds of work before a progress bar appears
REDRAW_INTERVAL = 0.2  # seconds
BAR_FORMAT = "{desc} {percentage:3.0f}% |{bar}| {elapsed}, {remaining} left"
CLOCK_FORMAT = "{desc} {elapsed}"


class ReaderGone(Exception):
    """Standard output was closed, as by ``| head``. That is no failure."""


def show(text: str, end: str = "\n") -> None:
    """Write a result to standard output."""
    try:
        _write(sys.stdout, text + end)
    except OSError as error:
        # Python flushes again at exit, and would print the same error as a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL
            raise ReaderGone from None
        raise


def tell(text: str) -> None:
    """Write a remark or an error to standard error."""
    with suppress(OSError):
        _write(sys.stderr, text + "\n")


def table(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Indented lines, with the cells in columns.

    >>> list(table([("sea", "35%"), ("meadow", "65%")]))
    ['  sea     35%', '  meadow  65%']
    """
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(["", *map(str.ljust, row, widths)]).rstrip()


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], object]]:
    """Give a function to call with each amount of work done, out of ``total`` if that is known.

    Only a terminal shows anything. The bar has its own thread, so that it appears on time and its
    clock runs even while one long step reports nothing.
    """
    amounts: list[int] = []
    if not (sys.stderr and sys.stderr.isatty()):
        yield amounts.append
        return
    from tqdm import tqdm  # here, since only a terminal needs it

    finished, layout = threading.Event(), BAR_FORMAT if total else CLOCK_FORMAT

    def keep_drawing() -> None:
        with tqdm(
            desc=label, total=total, delay=PATIENCE, bar_format=layout,
            leave=False, miniters=0, smoothing=0,
        ) as bar:  # fmt: skip
            while not finished.wait(REDRAW_INTERVAL):
                bar.update(sum(amounts) - bar.n)

    drawer = threading.Thread(target=keep_drawing)
    drawer.start()
    try:
        yield amounts.append
    finally:
        finished.set()
        drawer.join()


def _write(stream: TextIO | None, text: str) -> None:
    """Each character that the stream cannot encode becomes one ``?``, so a map keeps its shape."""
    if stream:
        encoding = stream.encoding or "utf-8"
        stream.write(text.encode(encoding, "replace").decode(encoding))
        stream.flush()

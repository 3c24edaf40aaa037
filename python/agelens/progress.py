"""Progress on standard error: a bar in a terminal, an occasional line in a log. Quick steps show nothing."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from agelens.errors import printable

TERMINAL_SECONDS = 0.2
LOG_SECONDS = 10.0


class _Bar(tqdm):
    monitor_interval = 0  # no thread of its own


_Bar.set_lock(threading.RLock())  # tqdm's own lock is shared between processes, and starts one on some systems


class _Log:
    """Takes a bar's redrawings, and writes each as a line."""

    def write(self, text: str) -> None:
        if line := text.strip():
            print(line, file=sys.stderr, flush=True)


def show(line: str) -> None:
    """Replaces the status line of a terminal; an empty line clears it."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{printable(line)[:79]}", end="", file=sys.stderr, flush=True)


@contextmanager
def step(label: str, total: float | None = None) -> Iterator[Callable[[float], object]]:
    """Gives a function that takes the amount of work just done."""
    with _bar(label, total) as bar:
        yield bar.update


@contextmanager
def reading(label: str) -> Iterator[Callable[[float], object]]:
    """Gives a function that takes the share done so far."""
    with _bar(label, 1) as bar:
        yield lambda share: bar.update(share - bar.n)


def _bar(label: str, total: float | None) -> tqdm:
    is_terminal = sys.stderr.isatty()
    seconds = TERMINAL_SECONDS if is_terminal else LOG_SECONDS
    share = "{percentage:.0f}% {bar:20}" if is_terminal else "{percentage:.0f}%,"
    show("")
    return _Bar(
        desc=printable(label),
        total=total,
        bar_format="{desc}: " + (share + " about {remaining} left" if total else "{n:,.0f}"),
        file=sys.stderr if is_terminal else _Log(),
        delay=0 if is_terminal else seconds,
        mininterval=seconds,
        miniters=0,
        position=0,
        ncols=79 if is_terminal else None,  # some terminals give their size as 0, which would hide the bar
        nrows=24,
        leave=False,
    )

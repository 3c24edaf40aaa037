"""Progress on standard error: a bar in a terminal, an occasional line in a log. Quick steps show nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from agelens.errors import printable

QUIET: ContextVar[bool] = ContextVar("quiet", default=False)
TERMINAL_SECONDS = 0.2
LOG_SECONDS = 10.0


def show(line: str) -> None:
    """Replaces the status line of a terminal; an empty line clears it."""
    if sys.stderr.isatty() and not QUIET.get():
        print(f"\r\x1b[K{printable(line)[:79]}", end="", file=sys.stderr, flush=True)


@contextmanager
def step(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the amount of work just done."""
    started = shown = time.monotonic()
    done = 0.0
    is_terminal, is_quiet = sys.stderr.isatty(), QUIET.get()

    def advance(amount: float) -> None:
        nonlocal done, shown
        done += amount
        now = time.monotonic()
        if is_quiet or not done or now - shown < (TERMINAL_SECONDS if is_terminal else LOG_SECONDS):
            return
        shown = now
        if total:
            share = min(done / total, 1.0)
            line = f"{label}: {share:.0%}, about {_duration((now - started) * (1 - share) / share)} left"
        else:
            line = f"{label}: {done:,.0f}"
        if is_terminal:
            show(line)
        else:
            print(printable(line), file=sys.stderr, flush=True)

    show(label)
    try:
        yield advance
    finally:
        show("")


@contextmanager
def reading(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share done so far."""
    reached = 0.0
    with step(label, 1) as advance:

        def reach(share: float) -> None:
            nonlocal reached
            advance(share - reached)
            reached = share

        yield reach


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"

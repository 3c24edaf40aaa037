"""Runs independent pieces of NumPy work on several cores. NumPy lets go of Python's lock while it computes."""

import os
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits

from agelens import progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(
    label: str, work: Callable[[Item], Result], items: Collection[Item], most_at_once: int
) -> Iterator[Result]:
    """The results in the items' order. Each piece keeps to one thread, and so always adds in one order."""
    n_threads = max(1, min(os.cpu_count() or 1, most_at_once))
    with threadpool_limits(1), progress.step(label, len(items)) as advance, ThreadPoolExecutor(n_threads) as pool:
        for result in pool.map(work, items):
            yield result
            advance(1)

"""Runs independent fits on several cores. NumPy lets go of Python's lock, and each fit keeps to one thread."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from agelens import progress
from agelens.stats.design import one_thread

# A fit takes about 3 kB for each application, so fewer run at once in a large study.
MOST_ROWS_AT_ONCE = 300_000

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(label: str, fit: Callable[[Item], Result], items: Collection[Item], n_rows: int) -> list[Result]:
    """The results in the items' order. `n_rows` is the most applications that one fit uses."""
    n_threads = max(1, min(os.cpu_count() or 1, MOST_ROWS_AT_ONCE // max(n_rows, 1)))
    results = []
    with one_thread(), progress.step(label, len(items)) as advance, ThreadPoolExecutor(n_threads) as pool:
        for result in pool.map(fit, items):
            results.append(result)
            advance(1)
    return results

"""Perfect prediction, under which a likelihood has no maximum."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from agelens.stats.design import Regressors, is_category
from agelens.stats.results import Floats


def drop_perfect_predictors(outcome: Floats, regressors: Regressors) -> tuple[NDArray[np.bool_], Counter[str]]:
    """Drops each category level, or value of a two-valued column, whose outcome never varies, until none is left.

    Gives the rows that stay, and how many each column took with it.
    """
    columns = (
        dict(zip((term.name for term in regressors.terms), regressors.values.T, strict=True)) | regressors.controls
    )
    levelled = {name: levels for name, column in columns.items() if (levels := _levels(column)) is not None}
    stays = np.ones(len(outcome), bool)
    taken: Counter[str] = Counter()
    before = -1
    while taken.total() != before:
        before = taken.total()
        for name, levels in levelled.items():
            rows, ones = np.bincount(levels, stays), np.bincount(levels, stays * outcome)
            goes = stays & ((ones == 0) | (ones == rows))[levels]
            if goes.any():
                taken[name] += int(goes.sum())
                stays &= ~goes
    return stays, taken


def _levels(column: NDArray) -> NDArray[np.int64] | None:
    """A column with two values is a dummy, whether it is coded 0/1 or 1/2."""
    if is_category(column):
        return column.astype(np.int64)
    is_highest = column == column.max(initial=-np.inf)
    return is_highest.astype(np.int64) if (is_highest | (column == column.min(initial=np.inf))).all() else None


def is_separated(outcome: Floats, matrix: Floats) -> bool:
    """Whether some direction improves an observation's fit and worsens none's: a linear programme."""
    from scipy.optimize import linprog

    signed = matrix * (2 * outcome - 1)[:, None]
    best = linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(signed)), bounds=(-1, 1))
    return bool(best.success and (signed @ best.x).max() > 1e-5)

"""The verdict's model, from applications to matrices.

callback ~ other + other x measures + other x controls + traits + traits x measures | ad
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag

from agelens.stats.design import independent, is_category
from agelens.stats.results import Dropped, Floats
from agelens.stats.scales import LeastSquares, Model, ad_means, by_ad

# A control is a trait of applicants when it varies within this many ads. A few mistyped rows do not make it one.
MIN_TRAIT_ADS = 30


@dataclass(frozen=True)
class Applications:
    """Arrays with one row per application. Ads, clusters and categories are integer codes."""

    ads: NDArray[np.int64]
    is_other: NDArray[np.bool_]
    clusters: NDArray[np.int64]
    measures: Floats  # one column per term, 0/1 or in SDs
    index: Floats | None = None
    controls: dict[str, NDArray] = field(default_factory=dict)

    def __getitem__(self, rows: NDArray) -> "Applications":
        index = None if self.index is None else self.index[rows]
        controls = {name: column[rows] for name, column in self.controls.items()}
        return Applications(
            self.ads[rows], self.is_other[rows], self.clusters[rows], self.measures[rows], index, controls
        )

    def clustered_by_ad(self) -> "Applications":
        return replace(self, clusters=self.ads)

    @property
    def is_dummy(self) -> NDArray[np.bool_]:
        """For each measure."""
        return is_dummy(self.measures[np.isfinite(self.measures).all(axis=1)])

    @cached_property
    def is_compared(self) -> NDArray[np.bool_]:
        """Whether the application's ad has applicants of both groups."""
        shares = ad_means(self.is_other.astype(float), self.ads)
        return (shares > 0) & (shares < 1)


def index_of(measures: Floats) -> Floats | None:
    """Their mean in SDs, from one row per ad. None if there are no measures, or it does not vary."""
    total = measures.sum(axis=1)
    return (total - total.mean()) / total.std(ddof=1) if len(total) and np.ptp(total) else None


def is_dummy(measures: Floats) -> NDArray[np.bool_]:
    return ((measures == 0) | (measures == 1)).all(axis=0)


class Controls:
    """The columns that stand beside the tested ones, and what became of each control."""

    def __init__(self, applications: Applications, has_ad_effects: bool) -> None:
        self._applications, self._has_ad_effects = applications, has_ad_effects
        self.dropped: list[Dropped] = []
        self.used: list[str] = []
        self.n_kept = 0  # of their columns
        for name, column in applications.controls.items():
            if (column == column[:1]).all():
                self.dropped.append(Dropped("control", "no_variation", 1, name))
            elif _parts_the_groups(column, applications.is_other):
                self.dropped.append(Dropped("control", "parts_the_groups", 1, name))
            else:
                self.used.append(name)
        self.traits = [name for name in self.used if self._n_ads_varying(name) >= MIN_TRAIT_ADS]

    @property
    def n_columns(self) -> int:
        """At most, and without making them."""
        n_measures = self._applications.measures.shape[1]
        count = 1 if self._has_ad_effects else 2 + n_measures
        for name in self.used:
            column, is_trait = self._applications.controls[name], name in self.traits
            width = len(np.unique(column)) - 1 if is_category(column) else 1
            count += width * (1 + (is_trait or not self._has_ad_effects) + is_trait * n_measures)
        return count

    def blocks(self) -> list[tuple[str | None, Floats]]:
        """Each block of columns, with the control that it comes from."""
        other, measures = self._applications.is_other[:, None].astype(float), self._applications.measures
        blocks: list[tuple[str | None, Floats]] = [(None, other)]
        if not self._has_ad_effects:
            blocks.append((None, measures))
        for name in self.used:
            columns = _columns(self._applications.controls[name])
            blocks.append((name, other * columns))
            if name in self.traits or not self._has_ad_effects:
                blocks.append((name, columns))
            if name in self.traits:
                blocks.append((name, (columns[:, :, None] * measures[:, None, :]).reshape(len(other), -1)))
        return blocks

    def note_kept(self, names: list[str | None]) -> None:
        """`names` gives the control of each column that stayed. One with none adds nothing to the others."""
        self.n_kept = len(names)
        self.dropped += [Dropped("control", "collinear", 1, name) for name in self.used if name not in names]
        self.used = [name for name in self.used if name in names]
        self.traits = [name for name in self.traits if name in names]

    def _n_ads_varying(self, name: str) -> int:
        ads, column = self._applications.ads, self._applications.controls[name]
        return len(np.unique(ads[1:][(ads[1:] == ads[:-1]) & (column[1:] != column[:-1])]))


def _parts_the_groups(column: NDArray, is_other: NDArray[np.bool_]) -> bool:
    """Such as first names: no level occurs in both groups, so the control would take the groups' place."""
    has_levels = is_category(column) or len(np.unique(column)) == 2
    return has_levels and not np.isin(column[is_other], column[~is_other]).any()


def _columns(control: NDArray) -> Floats:
    if is_category(control):
        return (control[:, None] == np.unique(control)[1:]).astype(float)
    return ((control - control.mean()) / control.std())[:, None]


@dataclass(frozen=True)
class Design:
    model: Model
    least_squares: LeastSquares
    terms: NDArray[np.intp]  # the places of its tested columns, among the measures and then the index


def designs_for(applications: Applications, controls: Controls, has_ad_effects: bool) -> list[Design]:
    """One for the measures together, and one for the index.

    A term that the controls explain is left out, since its effect cannot be told from theirs.
    """
    ads, blocks, n_measures = applications.ads, controls.blocks(), applications.measures.shape[1]
    names = [name for name, block in blocks for _ in range(block.shape[1])]
    terms = np.column_stack([applications.measures, *([] if applications.index is None else [applications.index])])
    matrix = np.hstack([*(block for _, block in blocks), applications.is_other[:, None] * terms])
    if has_ad_effects:
        for (block,) in by_ad(ads, matrix):
            block -= block.mean(axis=1, keepdims=True)
    else:
        matrix -= matrix.mean(axis=0)
    products = matrix.T @ matrix
    varying = np.flatnonzero(np.diag(products) > 1e-18 * len(ads))
    kept_controls = independent(products, varying[varying < len(names)])
    controls.note_kept([names[place] for place in kept_controls])
    stretch = _stretch(ads, applications.clusters) if has_ad_effects else np.ones(len(ads))

    designs = []
    for tested in np.split(len(names) + np.arange(terms.shape[1]), [n_measures]):
        candidates = np.intersect1d(varying, np.array([*kept_controls, *tested], int))
        kept = np.array(independent(products, candidates), int)
        if len(places := kept[len(kept_controls) :] - len(names)):
            columns, own_products = matrix.take(kept, axis=1), products[np.ix_(kept, kept)]
            if not has_ad_effects:
                columns, own_products = (
                    np.column_stack([np.ones(len(ads)), columns]),
                    block_diag(len(ads), own_products),
                )
            model = Model(columns, len(places), ads, applications.clusters, has_ad_effects, stretch)
            designs.append(Design(model, LeastSquares(model, own_products), places))
    return designs


def _stretch(ads: NDArray[np.int64], clusters: NDArray[np.int64]) -> Floats:
    _, pieces, counts = np.unique(ads * (clusters.max() + 1) + clusters, return_inverse=True, return_counts=True)
    outside = 1 - counts[pieces] / np.bincount(ads)[ads]
    return np.where(outside > 0, outside, 1) ** -0.5

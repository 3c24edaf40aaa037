"""`learn`: a demand model from labelled sentences, with its cross-validated accuracy."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_score, recall_score, roc_auc_score

from agelens import progress
from agelens.build.direct import Direct, variables
from agelens.build.outputs import write_files
from agelens.errors import InputError
from agelens.load.demands import NO_CUE, WEIGHT_COLUMNS
from agelens.load.frames import Table
from agelens.load.labels import read_labels
from agelens.training import cues
from agelens.training.cues import Flags, Scores
from agelens.training.passages import Passages

N_FOLDS = 5
MIN_SENTENCES = 5  # with a mark, and without it
MIN_ADS = 10


@dataclass(frozen=True)
class Learnt:
    weights: pl.DataFrame  # the model, as its file has it
    accuracy: pl.DataFrame  # for each quality, on ads that its fit had not seen
    left_out: dict[str, str]  # why each of the other qualities has no model


def learn(labels: Table, out: str | Path | None = None) -> Learnt:
    """`labels` has `text` and `stereotypes`, and perhaps `ad_id`. The model is written to `out`, if that is given."""
    sentences, source = read_labels(labels)
    names = sentences["stereotypes"].explode().drop_nulls().unique().sort().to_list()
    ads = sentences["ad_id"].rank("dense").to_numpy().astype(np.int64) - 1
    weights, accuracy, left_out = [], [], {}
    with Direct() as direct, progress.step("Learning", len(names)) as advance:
        passages = Passages(direct, sentences["text"], source)
        for name in names:
            is_marked = sentences["stereotypes"].list.contains(name).to_numpy()
            try:
                own_weights, figures = _learn_one(passages, is_marked, ads, sentences["has_ad"].to_numpy())
                weights.append(own_weights.with_columns(stereotype=pl.lit(name)))
                accuracy.append({"stereotype": name, **figures})
            except _TooFew as reason:
                left_out[name] = str(reason)
            advance(1)
    if not weights:
        reasons = "".join(f" {name}: {reason}." for name, reason in list(left_out.items())[:3])
        raise InputError(f"{source} gives no model. Mark more sentences in its stereotypes column.{reasons}")
    model = _in_reading_order(pl.concat(weights, how="diagonal"))
    if out:
        write_files(Path(out).parent, {Path(out).name: model.write_csv().encode()})
    return Learnt(model, pl.DataFrame(accuracy), left_out)


class _TooFew(Exception):
    pass


def _learn_one(
    passages: Passages, is_marked: Flags, ads: np.ndarray, has_ad: Flags
) -> tuple[pl.DataFrame, dict[str, float]]:
    does_ask = np.bincount(ads, is_marked) > 0
    if min(is_marked.sum(), (~is_marked).sum()) < MIN_SENTENCES or does_ask.sum() < 2:
        raise _TooFew(f"it needs {MIN_SENTENCES} sentences with the mark, from two ads or more, and as many without")
    folds = _folds(does_ask)[ads]
    samples = [folds != fold for fold in range(N_FOLDS)] + [np.ones(len(ads), bool)]
    chosen = [cues.choose_cues(passages.bags[used], passages.stems, is_marked[used]) for used in samples]
    if not all(chosen):
        raise _TooFew("no word sets its sentences apart from the others")
    found = passages.occurrences(set().union(*chosen))
    *fold_fits, final = (cues.fit(found, some, is_marked, used) for some, used in zip(chosen, samples, strict=True))

    unseen = np.choose(folds, [found.likeliest(each.log_odds(found), len(ads)) for each in fold_fits])
    by_ad, does_ask = _judged(unseen, is_marked, ads, has_ad)
    slope, shift, floor = _calibration(by_ad, does_ask)

    weights = final.weights(found).with_columns(weight=pl.col("weight") * slope + (pl.col("place") == "cue") * shift)
    probabilities = expit(np.maximum(by_ad * slope + shift, floor))
    figures = {"n_sentences": int(is_marked.sum()), **_accuracy(does_ask, probabilities)}
    return pl.concat([pl.DataFrame({"place": NO_CUE, "weight": floor}), weights], how="diagonal"), figures


def _judged(log_odds: Scores, is_marked: Flags, ads: np.ndarray, has_ad: Flags) -> tuple[Scores, Flags]:
    """The cases that calibration and accuracy rest on, each with its highest log odds and whether it asks.

    They are the named ads, since sentences written for training ask far more often than real ones do. Where too few of
    those ask, or too few do not, each sentence is a case.
    """
    rows = pl.DataFrame({"ad": ads, "log_odds": log_odds, "asks": is_marked})
    named = rows.filter(has_ad).group_by("ad").max().sort("ad")
    cases = named if min(named["asks"].sum(), (~named["asks"]).sum()) >= MIN_ADS else rows
    return cases["log_odds"].to_numpy(), cases["asks"].to_numpy()


def _folds(does_ask: Flags) -> np.ndarray:
    """A fold for each ad. The ads that ask are spread evenly."""
    shuffled = np.random.default_rng(0).permutation(len(does_ask))
    return np.argsort(shuffled[np.argsort(does_ask[shuffled], kind="stable")]) % N_FOLDS


def _calibration(log_odds: Scores, does_ask: Flags) -> tuple[float, float, float]:
    """Platt's line for the ads with a cue, and the log odds of the others."""
    has_cue = np.isfinite(log_odds)
    floor = float(logit((does_ask[~has_cue].sum() + 0.5) / ((~has_cue).sum() + 50)))
    if np.bincount(does_ask[has_cue], minlength=2).min() < MIN_SENTENCES:
        return 1.0, 0.0, floor
    line = LogisticRegression().fit(log_odds[has_cue, None], does_ask[has_cue])
    return (float(line.coef_[0, 0]), float(line.intercept_[0]), floor) if line.coef_[0, 0] > 0 else (1.0, 0.0, floor)


def _accuracy(does_ask: Flags, probabilities: Scores) -> dict[str, float]:
    is_asked = probabilities >= variables()["demand_threshold"]
    scores = {"precision": precision_score, "recall": recall_score, "f1": f1_score}
    figures = {name: score(does_ask, is_asked, zero_division=0) for name, score in scores.items()}
    return {"auc": roc_auc_score(does_ask, probabilities), **figures}


def _in_reading_order(weights: pl.DataFrame) -> pl.DataFrame:
    places = pl.col("place").cast(pl.Enum([NO_CUE, *cues.SCALES]))
    rounded = weights.select(WEIGHT_COLUMNS).with_columns(pl.col("weight").round(2))
    return rounded.sort("stereotype", "cue", places, -pl.col("weight"), "word")

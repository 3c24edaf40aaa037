"""`agelens learn`: a demand model from labelled sentences."""

from pathlib import Path
from typing import Annotated

import typer

from agelens.cli.terminal import console, say, table_of

FIGURES = {"auc": "AUC", "precision": "Precision", "recall": "Recall", "f1": "F1"}


def learn(
    labels: Annotated[Path, typer.Argument(help="A table of sentences, with the columns text and stereotypes.")],
    out: Annotated[Path, typer.Option(metavar="FILE.csv", help="Where to write the model.")],
) -> None:
    """Train a demand model on labelled sentences."""
    from agelens.training import learn

    learnt = learn.learn(labels, out)
    rows = [
        [row["stereotype"], f"{row['n_sentences']:,}", *(f"{row[name]:.2f}" for name in FIGURES)]
        for row in learnt.accuracy.iter_rows(named=True)
    ]
    say(f"Accuracy by ad, cross-validated in {learn.N_FOLDS} folds", "bold")
    console().print(table_of(["Quality", "Marked sentences", *FIGURES.values()], rows, [False, *[True] * 5]))
    for name, reason in learnt.left_out.items():
        say(f"Left out {name}: {reason}.")
    say(f'\nWrote {len(learnt.weights):,} weights to {out}. Use them in a study file with demands = "{out.name}".')

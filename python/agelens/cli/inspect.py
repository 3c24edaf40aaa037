"""`agelens inspect`: the report on an embedding."""

from pathlib import Path
from typing import Annotated

import typer

from agelens.cli.options import Ads
from agelens.cli.terminal import console, say, table_of

SENSE_LABELS = {"missing": "MISSING", "wrong_sense": "WRONG SENSE: {}", "ok": "ok", "unchecked": ""}


def inspect(
    vectors: Annotated[Path | None, typer.Argument(help="A vector file; the default table if none.")] = None,
    ads: Ads = None,
) -> None:
    """Show what each stereotype means in an embedding.

    It also says how many of the ads' words have vectors.
    """
    from agelens.training.inspect import inspect_vectors

    found = inspect_vectors(vectors, ads)
    rows = [
        [
            row["phrase"],
            SENSE_LABELS[row["sense_status"]].format(row["other_sense"]),
            ", ".join(row["nearest_words"] or []),
        ]
        for row in found.stereotypes.iter_rows(named=True)
    ]
    say()
    console().print(table_of(["Stereotype", "Sense", "Nearest words"], rows, [False] * 3))
    say()
    if found.word_coverage is not None:
        unknown = ", ".join((found.commonest_unknown_words or [])[:10]) or "none"
        source = ads.name if ads else "the simulated example's ads (name your own with --ads)"
        say(f"It knows {found.word_coverage:.1%} of the words in {source}. Commonest unknown: {unknown}.")
    if "missing" in found.stereotypes["sense_status"]:
        say(
            "A missing stereotype stops `agelens run`. Use more text, lower --min-count, or reword it in a stereotypes file."
        )

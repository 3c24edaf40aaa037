"""The review file: what was decided about each flag."""

from pathlib import Path

import polars as pl

from agelens.errors import InputError, quoted
from agelens.load.kept_by_hand import read_kept
from agelens.load.layout import ROW
from agelens.load.values import refuse_any, unless_missing

SPELLINGS = {"flag_id": ["flagid", "flag", "id"], "decision": ["status"], "note": ["notes", "comment", "comments"]}
DECISIONS = {"confirmed": "confirmed", "confirm": "confirmed", "dismissed": "dismissed", "dismiss": "dismissed"}


def load_review(path: Path | None) -> pl.DataFrame:
    """One row per flag with a decision or a note. A flag may stand in many rows, as long as they do not disagree."""
    if not path:
        return pl.DataFrame(schema=dict.fromkeys(SPELLINGS, pl.String))
    rows = read_kept(path, SPELLINGS, "Its header is flag_id,decision,note.", ["flag_id"], ["decision"])
    typed = unless_missing(rows["decision"]).str.to_lowercase()
    decisions = typed.replace_strict(DECISIONS, default=None, return_dtype=pl.String)
    advice = "Use confirmed or dismissed, or leave it empty."
    refuse_any(rows, typed.is_not_null() & decisions.is_null(), "decision", path.name, advice)
    is_nameless = decisions.is_not_null() & rows["flag_id"].is_null()
    refuse_any(rows, is_nameless, "flag_id", path.name, "Copy it from the flag that was decided.")

    rows = rows.with_columns(pl.col("flag_id").str.to_lowercase(), decision=decisions).drop_nulls("flag_id")
    _refuse_disagreement(rows.drop_nulls("decision"), path.name)
    return (
        rows.filter(pl.col("decision").is_not_null() | pl.col("note").is_not_null())
        .group_by("flag_id", maintain_order=True)
        .agg(pl.col("decision").max(), pl.col("note").drop_nulls().unique(maintain_order=True).str.join("; "))
        .with_columns(pl.col("note").replace("", None))
    )


def _refuse_disagreement(decided: pl.DataFrame, source: str) -> None:
    firsts = decided.unique(["flag_id", "decision"], keep="first", maintain_order=True)
    for flag_id in firsts.filter(pl.col("flag_id").is_duplicated())["flag_id"][:1]:
        first, second = firsts.filter(flag_id=flag_id)[ROW]
        raise InputError(
            f"{source}, rows {first} and {second}: flag {quoted(flag_id)} is both confirmed and dismissed. "
            "One decision holds for all of an employer's ads with that sentence, so keep one."
        )

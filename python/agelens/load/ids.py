"""Ids that a spreadsheet has changed, so that they name no ad or the wrong one."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Context

import polars as pl

from agelens.errors import InputError, listed, quoted
from agelens.load.values import refuse_any

EXCEL_DIGITS = 15
RESTORE = "Take the ids again from their source, and store them as text."
_SCIENTIFIC = r"^\d([.,]\d+)?[eE]\+\d{1,3}$"
_ROUND_IN_R = r"^\de\+0\d$"  # R writes 100000 as 1e+05, and loses nothing
_LONG = rf"^[1-9][0-9]{{{EXCEL_DIGITS},40}}$"


def refuse_scientific(frame: pl.DataFrame, source: str) -> None:
    is_wrong = frame["ad_id"].str.contains(_SCIENTIFIC) & ~frame["ad_id"].str.contains(_ROUND_IN_R)
    refuse_any(frame, is_wrong, "ad_id", source, f"It is in scientific notation, and has lost digits. {RESTORE}")


def may_be_cut(ad_id: str) -> bool:
    return ad_id.isdecimal() and set(ad_id[EXCEL_DIGITS:]) == {"0"}


def check_matches(ids: pl.Series, ad_ids: pl.Series, source: str, ads_source: str) -> None:
    """`ids` are those of the applications."""
    _refuse_cut(ids, ad_ids, source, ads_source)
    _refuse_cut(ad_ids, ids, ads_source, source)
    unmatched = ids.filter(~ids.is_in(ad_ids.implode())).drop_nulls().unique(maintain_order=True)
    # An ad that has applications of its own is not the one that a respelled id means.
    candidates = pl.concat([ad_ids.filter(~ad_ids.is_in(ids.implode())), ad_ids])
    near = pl.DataFrame({"id": unmatched, "key": _loosened(unmatched)}).join(
        pl.DataFrame({"ad_id": candidates, "key": _loosened(candidates)}).unique("key", keep="first"),
        on="key",
        maintain_order="left",
    )
    if len(near):
        raise InputError(
            f"{source}: ad_id {quoted(near['id'][0])} matches no ad, but {quoted(near['ad_id'][0])} is one; "
            f"{len(near)} ids differ only by leading zeros, case or notation, as after a spreadsheet has saved "
            "them. Ids are text: write them the same way in both files."
        )
    if len(unmatched) == ids.drop_nulls().n_unique():
        raise InputError(
            f"{source}: none of its ad_id values ({listed(unmatched.head(3))}) match an ad ({listed(ad_ids.head(3))}). "
            "Check that both files belong to one study, and that [columns] ad_id names the right column."
        )


def _loosened(ids: pl.Series) -> pl.Series:
    written_out = ids.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False).cast(pl.String)
    ids = written_out.zip_with(ids.str.contains(_ROUND_IN_R), ids)
    return ids.str.to_lowercase().str.replace(r"\.0+$", "").str.replace_all(r"(^|\D)0+(\d)", "${1}${2}")


def _refuse_cut(ids: pl.Series, others: pl.Series, source: str, other_source: str) -> None:
    """Excel keeps 15 digits of a number, and writes zeros for the rest."""
    ours, theirs = (set(some.filter(some.str.contains(_LONG))) for some in (ids, others))
    cut = set(filter(may_be_cut, ours))
    # Among ids that are whole, one that ends in zeros and has its match is whole too.
    suspects = cut if cut == ours else cut - theirs
    for whole in sorted(theirs - ours) if suspects else []:
        for rounding in (ROUND_DOWN, ROUND_HALF_UP):
            if (short := f"{Context(EXCEL_DIGITS, rounding).create_decimal(whole):f}") in suspects:
                raise InputError(
                    f"{source}: ad_id {quoted(short)} is {quoted(whole)} of {other_source}, rounded to the "
                    f"{EXCEL_DIGITS} digits that Excel keeps. {RESTORE}"
                )

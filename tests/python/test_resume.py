"""A load that goes on from an earlier one gives the rows of a first load, whatever was done to the file."""

import duckdb
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError
from agelens.build.store import store
from agelens.load import ads, delimited
from agelens.load.layout import ROW
from agelens.load.resume import TABLE, resume_ads

TEXTS = ["Lift 1,250.5 lbs.", "The café's <b>young</b> team", "lift the team", "No. 2 driver", ""]
ROWS = st.lists(st.none() | st.integers(0, 9), min_size=1, max_size=9).filter(lambda rows: set(rows) != {None})


def loaded(connection, rows):
    """Each number is an ad, and None is a blank row. Ads 0 and 5 share a text. Batches hold two ads."""
    frame = pl.DataFrame(
        [(place, f"ad {ad}", TEXTS[ad % 5]) for place, ad in enumerate(rows) if ad is not None],
        [ROW, "ad_id", "text"],
        orient="row",
    )
    connection.execute("create schema if not exists internal")
    store(connection, TABLE, resume_ads(connection, frame.iter_slices(2), "ads.csv", ["the"]))
    return connection.sql(f"from {TABLE} order by row_number").pl()


@given(start=ROWS, before=ROWS, after=ROWS, n_cut=st.integers(0, 3), n_blank=st.integers(0, 4))
def test_rows_equal_those_of_a_first_load(start, before, after, n_cut, n_blank):
    rows = [*[None] * n_blank, *start[n_blank:], *after[n_cut:]]
    rows += [1] * (set(rows) <= {None})
    with duckdb.connect() as used, duckdb.connect() as fresh:
        loaded(used, start + before)
        assert_frame_equal(loaded(used, rows), loaded(fresh, rows))


def test_a_run_cleans_only_the_end_of_a_longer_file(copied, monkeypatch):
    study, out = copied
    file, cleaned, clean = study.with_name("ads.csv"), [], ads.clean_text
    monkeypatch.setattr(delimited, "BATCH_ROWS", 100)
    monkeypatch.setattr(ads, "clean_text", lambda texts: cleaned.extend(texts) or clean(texts))

    def run_with(ad_id):
        frame = pl.read_csv(file, infer_schema=False)
        new = pl.DataFrame({"ad_id": [ad_id], "text": ["A zestful driver"]})
        pl.concat([frame, new], how="diagonal").write_csv(file)
        cleaned.clear()
        agelens.run(study, out=out, select="+ads +ad_ngrams")

    run_with("first")
    assert len(cleaned) == 605
    run_with("second")
    assert len(cleaned) == 106
    assert agelens.sql("select count(*) from ads", out=out).item() == 605
    assert agelens.sql("select ngram from ad_ngrams where ad_id = 'second'", out=out).item() == "zestful driver"
    with pytest.raises(InputError, match=r'rows 2 and 608: ad_id "sim-\d+" appears twice'):
        run_with(pl.read_csv(file)["ad_id"][0])

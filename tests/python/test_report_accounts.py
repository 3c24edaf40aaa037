"""What the report says of its rows, of its differences from Table 4, and of what it does not draw."""

import shutil

import duckdb
import polars as pl
import pytest

from agelens.paths import WAREHOUSE_FILE
from agelens.report.figures import figures_of
from agelens.report.layouts import number, p_value
from agelens.report.quotes import exported
from agelens.text.contacts import MASK
from agelens.warehouse import Warehouse


def test_the_ledger_counts_the_small_studys_known_faults(small):
    """It has 600 ads with three applications each, three odd ads, a repeated row, and six stray applications."""
    lines = small.frame("select part, coalesce(reason, step), n from report_ledger").rows()
    ledger = {part: {name: n for own, name, n in lines if own == part} for part, _, _ in lines}
    assert (ledger["scores"]["read"], ledger["scores"]["repeats_an_earlier_row"], ledger["scores"]["used"]) == (
        604,
        1,
        600,
    )
    assert ledger["gaps"] == ledger["pairs"] == {"read": 1806, "no_matching_ad": 3, "used": 1803}
    assert (ledger["verdict"]["read"], ledger["verdict"]["no_matching_ad"]) == (1806, 3)
    assert ledger["table_4"] == {"read": 1202, "no_score": 2, "used": 1200}
    called = small.frame(
        "select ad_id, avg(callback) as share from applications where ad_id != 'no-such-ad' group by ad_id"
    )
    mixed = called["share"].is_between(0, 1, closed="none").sum()
    assert (ledger["informative_ads"]["read"], ledger["informative_ads"]["no_application"]) == (603, 2)
    assert ledger["informative_ads"]["used"] == mixed


def test_each_difference_from_table_4_has_a_reason_in_both_directions(example):
    starred = set(example.frame("from table_4 where stars != ''")["term"])
    named = set(
        example.frame("from verdicts where cell = 'all' and finding in ('against_older', 'favours_older')")["term"]
    )
    reasons = dict(
        example.frame("select stereotype, difference from report_comparison where difference is not null").rows()
    )
    assert starred ^ named <= set(reasons) <= starred | named
    assert reasons["technology"] in ("chance_or_popularity", "only_the_score")


def test_the_curve_has_the_finding_first_and_figure_a2_says_that_it_is_a_sample(example):
    figures = {figure.name: figure for figure in figures_of(example)}
    first = figures["specification_curve"].chart["data"]["values"][0]
    assert (first["series"], first["is_filled"]) == ("Demands", True)
    assert "Demands" in {row["series"] for row in figures["figure_8a"].chart["data"]["values"]}
    assert "a sample" in figures["figure_a2"].note


def test_figure_8_names_what_it_cannot_draw(example_out, tmp_path):
    shutil.copy(example_out / WAREHOUSE_FILE, tmp_path)
    with duckdb.connect(tmp_path / WAREHOUSE_FILE) as connection:
        connection.execute(
            """update estimates set status = 'no_variation', estimate = null where spec = 'string_match' and term = 'hearing';
            delete from estimates where spec = 'demands' and term = 'memory'"""
        )
    with Warehouse(tmp_path) as warehouse:
        note = next(figure.note for figure in figures_of(warehouse) if figure.name == "figure_8a")
    assert "not drawn: 4 for hearing (no variation)." in note
    assert "“Demands” has no measure of memory." in note


def test_a_trigram_of_an_address_is_masked():
    text = "Write to ann.lee@example.com about heavy boxes today"
    warehouse = Warehouse.__new__(Warehouse)
    warehouse.connection = duckdb.connect()
    trigrams = {
        "ad_id": "a",
        "ngram": ["ann lee example", "heavy boxes today"],
        "start_offset": [9, 35],
        "end_offset": [24, 52],
    }
    warehouse.connection.register("table_a1", pl.DataFrame(trigrams))
    warehouse.connection.execute(
        "create schema internal; create table internal.stg_ads as select 'a' as ad_id, ? as text", [text]
    )
    assert exported(warehouse, "table_a1")["ngram"].to_list() == [MASK * 3, "heavy boxes today"]


@pytest.mark.parametrize(
    ("value", "digits", "shown"),
    [(-0.004, 2, "−0.004"), (0.00004, 3, "0.00004"), (-1e-9, 2, "0"), (-1.25, 2, "−1.25"), (None, 1, "–")],
)
def test_no_number_is_rounded_to_a_row_of_zeros(value, digits, shown):
    assert number(value, digits) == shown


def test_a_tiny_p_value_is_a_bound():
    assert [p_value(value) for value in (0.0, 0.0009, 0.0012)] == ["<0.001", "<0.001", "0.001"]

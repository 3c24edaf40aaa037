"""Gaps and balance, held to statsmodels, and the designs that studies have beside the paper's."""

import shutil
import subprocess

import duckdb
import numpy as np
import polars as pl
import pytest
import statsmodels.formula.api as smf

import agelens
from agelens import InputError
from agelens.load.applications import load_applications
from agelens.load.wording import ad_wording
from agelens.report.gaps import gap_in_words
from agelens.stats.gaps import fit_balance, fit_gaps
from agelens.study import Study, read_study
from agelens.warehouse import Warehouse
from helpers import assert_r_refits, cli, program

ARMS = ["ref", "a", "b", "c", "d", "e", "=1+1 & <b>_50%"]


def seven_groups(n_ads=300):
    """Four applications an ad. Only group a is called less, by 20 points, and it is more often skilled."""
    random, n = np.random.default_rng(3), 4 * n_ads
    arm = random.choice(ARMS, n)
    called = random.random(n) < np.where(arm == "a", 0.2, 0.4)
    return pl.DataFrame(
        {
            "ad_id": (np.arange(n) // 4).astype(str),
            "arm": arm,
            "callback": called.astype(int),
            "interview": pl.Series((called & (random.random(n) < 0.5)).astype(int)).scatter(range(7), None),
            "skill": pl.Series(random.normal(size=n) + (arm == "a")).scatter(range(5, 15), None),
            "city": np.repeat(random.choice(["x", "y", "z"], n_ads), 4),
            "weight": random.uniform(0.2, 3, n),
            "candidate": random.integers(0, 60, n).astype(str),
        }
    )


def as_sample(rows, cluster="ad_id", controls=("skill", "city")):
    return rows.with_columns(
        is_reference=pl.col("arm") == "ref",
        gap_cluster=cluster,
        outcomes=pl.struct("callback", "interview"),
        controls=pl.struct(pl.all_horizontal(pl.col(controls).is_not_null()).alias("has_controls"), *controls),
    )


def gaps_of(sample):
    return fit_gaps(sample).explode("arms").unnest("arms")


def statsmodels_fit(rows, outcome, right, cluster):
    data = rows.drop_nulls([outcome, *(["skill"] if "skill" in right else [])]).to_pandas()
    fit = smf.wls(f"{outcome} ~ C(arm, Treatment('ref')){right}", data, weights=data["weight"])
    return fit.fit(cov_type="cluster", cov_kwds={"groups": data[cluster].factorize()[0]}, use_t=True)


@pytest.mark.parametrize(
    ("model", "right", "cluster"),
    [
        ("raw", "", "ad_id"),
        ("controls", " + skill + city", "ad_id"),
        ("controls", " + skill + city", "candidate"),
        ("fixed_effects", " + skill + ad_id", "candidate"),
    ],
)
def test_weighted_gaps_are_those_of_statsmodels(model, right, cluster):
    rows = seven_groups(80)
    ours = gaps_of(as_sample(rows, cluster)).filter(model=model)
    assert len(ours) == 12
    for outcome in ("callback", "interview"):
        fit = statsmodels_fit(rows, outcome, right, cluster)
        for row in ours.filter(outcome=outcome).iter_rows(named=True):
            term = f"C(arm, Treatment('ref'))[T.{row['arm']}]"
            assert [row[name] for name in ("estimate", "std_error", "ci_low", "p_value", "n")] == pytest.approx(
                [-fit.params[term], fit.bse[term], -fit.conf_int()[1][term], fit.pvalues[term], fit.nobs]
            )
    for row in ours.iter_rows(named=True):
        assert row["n"] + sum(each["n"] for each in row["dropped"] if each["unit"] == "application") == len(rows)


def test_weighted_balance_is_that_of_statsmodels():
    rows = seven_groups(80).with_columns(in_y=(pl.col("city") == "y").cast(pl.Int8))
    balance = fit_balance(as_sample(rows)).filter(arm="a")
    assert balance["level"].to_list() == ["x", "y", "z", None]
    for row, outcome in zip(balance[[1, 3]].iter_rows(named=True), ("in_y", "skill"), strict=True):
        fit, term = statsmodels_fit(rows, outcome, "", "ad_id"), "C(arm, Treatment('ref'))[T.a]"
        assert [row["reference_mean"], row["mean"], row["p_value"]] == pytest.approx(
            [fit.params["Intercept"], fit.params["Intercept"] + fit.params[term], fit.pvalues[term]]
        )


def test_what_the_design_fixes_is_not_estimated_from_rounding():
    """Half of the ads get ref and a, and the others b and c, who so never meet the reference."""
    rows = seven_groups(40).with_columns(arm=pl.Series((["ref", "a"] * 2 + ["b", "c"] * 2) * 20), weight=1.0)
    sample = as_sample(rows.with_columns(is_a=(pl.col("arm") == "a") * 0.1), controls=("city", "is_a"))
    gaps = gaps_of(sample).filter(outcome="callback")
    assert gaps.filter(model="fixed_effects")["status"].to_list() == ["ok", "not_comparable", "not_comparable"]
    assert [each["term"] for each in gaps.filter(model="controls")["dropped"][0] if each["term"]] == ["is_a"]
    assert fit_balance(sample).filter(arm="a")["p_value"].to_list() == [1, 1, 1, 0]


def test_one_application_an_ad_has_no_ad_effects():
    rows = seven_groups(40).with_columns(ad_id=pl.int_range(160).cast(pl.String))
    assert set(gaps_of(as_sample(rows))["model"]) == {"raw", "controls"}


def loaded(folder, rows, **settings):
    pl.DataFrame(rows).write_csv(folder / "a.csv")
    return load_applications(Study(applications=folder / "a.csv", **settings), None, [])


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        (None, ["young", "middle", "middle", "old", None]),
        ({"ages": [50]}, ["under 50", "under 50", "50 and over", "50 and over", None]),
        ({"ages": [40, 50, 60]}, ["under 40", "40 to 49", "50 to 59", "60 and over", None]),
    ],
)
def test_ages_fall_into_groups(tmp_path, groups, expected):
    found = loaded(tmp_path, {"ad_id": "a", "age": [39.9, 40, 59.9, 60, None], "callback": 0}, groups=groups)
    assert found["applicant_group"].to_list() == found["cell"].to_list() == expected
    assert found["is_reference"].to_list() == [name and name == expected[0] for name in expected]


@pytest.mark.parametrize(
    ("gender", "occupation", "cells"),
    [
        (lambda row: row // 2 % 2, lambda row: row // 4 % 3, ["gender", "applicant_group", "occupation"]),
        (lambda row: row % 2, lambda row: row // 4 % 3, ["applicant_group", "occupation"]),  # no pair shares a gender
        (lambda row: row // 2 % 2, lambda row: row // 4 % 50, ["gender", "applicant_group"]),
        (lambda row: row // 2 % 2, lambda row: row // 2 % 5 or None, ["gender", "applicant_group"]),
    ],
)
def test_default_cells_fit_the_data(tmp_path, gender, occupation, cells):
    rows = [
        {
            "ad_id": row // 2,
            "age": 30 + row % 2 * 35,
            "callback": 0,
            "gender": gender(row),
            "occupation": occupation(row),
        }
        for row in range(800)
    ]
    found = loaded(tmp_path, rows)
    assert found["cell_columns"][0].to_list() == cells
    assert set(found["unfit_cells"][0]) == {"gender", "occupation"} - set(cells)
    assert found["cell"].null_count() == 0


def test_wording_comes_from_a_file_or_from_the_rankings(tmp_path):
    rows = {"ad_id": list("aabbcc"), "age": [30, 60] * 3, "callback": 0}
    rows |= {"lifts": ["yes", "yes", "no", None, None, None], "pay": [1, 1, 2, 2, 3, 3]}
    rankings = duckdb.sql("from (values ('a', true), ('b', false), ('c', false), ('z', true)) t(ad_id, has_cap)")
    texts = duckdb.sql(
        "select unnest(['a', 'b', 'c', 'z']) as ad_id, if(ad_id = 'c', 'no_words', null) as unread_because"
    )
    found = ad_wording(loaded(tmp_path, rows, wording=["lifts", "pay", "has_cap"]), rankings, texts)
    assert found.select("term", "ad_id", "value").rows() == [
        *(("lifts", "a", 1), ("lifts", "b", 0)),
        *(("pay", "a", -1), ("pay", "b", 0), ("pay", "c", 1)),
        *(("has_cap", "a", 1), ("has_cap", "b", 0)),
    ]
    with pytest.raises(InputError, match='Did you mean "has_cap"'):
        ad_wording(loaded(tmp_path, rows, wording=["has_caps"]), rankings, texts)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"wording": ["x"]}, 'x varies within 1 of the ads, such as ad_id "a"'),
        ({"wording": ["word"]}, 'row 2: word is "p". A column of wording holds numbers'),
        ({"weights": "x"}, 'row 3: x is "-1". A weight is'),
        ({"cluster": "firm"}, 'cluster names "firm", which a.csv does not have'),
        ({"outcomes": ["callback", "x"]}, 'row 3: x is "-1". Use 1/0'),
        ({"outcomes": ["offer"]}, 'a.csv has no column "offer"'),
    ],
)
def test_a_column_that_cannot_serve_is_refused(tmp_path, settings, cause):
    with pytest.raises(InputError, match=cause):
        loaded(tmp_path, {"ad_id": "a", "age": [30, 60], "callback": 0, "x": [1, -1], "word": "p"}, **settings)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"groups": {"ages": [60, 40]}}, "must rise"),
        ({"groups": {"column": "race"}}, "either column and reference, or ages"),
        ({"controls": ["callback"]}, "is an outcome"),
        ({}, "ads or applications is required"),
    ],
)
def test_settings_that_cannot_hold_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        read_study(None, overrides=settings)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (pl.col("arm").replace_strict({"a": "a"}, default="ref"), "points in favour of ref applicants (95% interval"),
        (pl.col("arm").replace_strict({"a": "ref"}, default="b"), "points in favour of b applicants (95% interval"),
        (pl.when(pl.int_range(1200) == 20).then(pl.lit("typo")).otherwise("arm").alias("arm"), "judge the gap of typo"),
        (pl.lit(0).alias("callback"), "cannot be estimated: the outcome never varies."),
        (pl.lit("ref").alias("arm"), "cannot be estimated: there is no group to compare with ref applicants."),
    ],
)
def test_the_words_claim_no_more_than_the_data(change, expected):
    warehouse = object.__new__(Warehouse)
    warehouse.connection = duckdb.connect()
    gaps = gaps_of(as_sample(seven_groups().with_columns(change))).drop("dropped")
    warehouse.connection.register("gaps", gaps.rename({"mean": "rate", "reference_mean": "reference_rate"}))
    study = {"controls": [["skill"]], "group_column": "arm", "reference_group": "ref"}
    warehouse.connection.register("study", pl.DataFrame(study | dict.fromkeys(["age_cutoffs", "weights_column"])))
    assert expected in gap_in_words(warehouse)


def test_a_study_without_text_from_its_file_to_r_and_latex(tmp_path, browsed):
    seven_groups().with_columns(lifts=pl.col("ad_id").cast(pl.Int64) % 2).write_csv(tmp_path / "sent.csv")
    (tmp_path / "study.toml").write_text(
        'applications = "sent.csv"\noutcomes = ["callback", "interview"]\ncontrols = ["skill", "city"]\n'
        'wording = ["lifts"]\nweights = "weight"\ncluster = "candidate"\n[groups]\ncolumn = "arm"\nreference = "ref"\n'
    )
    out = tmp_path / "out"
    done = cli("run", tmp_path / "study.toml", "--out", out)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("\n") < 40
    for expected in ("points lower for a applicants.", "differ in skill,", "7 applications from the interview gaps"):
        assert expected in done.stdout
    gaps = agelens.sql("from gaps", out=out)
    assert sorted(gaps["estimate"]) == pytest.approx(
        sorted(gaps_of(as_sample(seven_groups(), "candidate"))["estimate"])
    )
    assert agelens.sql("from word_vectors", out=out).is_empty()
    assert {path.stem for path in (out / "figures").iterdir()} == {"verdict", "gaps", "figure_1"}
    assert {path.stem for path in (out / "tables").glob("*.tex")} == {
        "verdict",
        "gaps",
        "balance",
        "ledger",
        "all_tables",
    }
    assert "<b>" not in (out / "report.html").read_text()
    assert "Applications, for the raw interview gaps 1,200 7 1,193" in browsed(out)

    folder = shutil.copytree(out / "tables", tmp_path / "tables")
    subprocess.run([program("Rscript"), "refit.R"], cwd=folder, check=True, capture_output=True)
    assert_r_refits(folder, out)
    subprocess.run(
        [program("pdflatex"), "-halt-on-error", "all_tables"], cwd=folder, check=True, capture_output=True, input=b""
    )

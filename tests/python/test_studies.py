"""Whole studies: the example's planted effects, and designs unlike the paper's."""

import numpy as np
import polars as pl

import agelens
from agelens.report.findings import findings_of
from agelens.report.gaps import gap_in_words
from agelens.warehouse import Warehouse
from helpers import shard_files


def test_the_verdict_names_discrimination_and_not_popularity(example):
    named = example.frame("select term, finding from verdicts where cell = 'all' and finding != 'none'").rows()
    assert ("physically_able", "against_older") in named
    assert "technology" not in dict(named)
    assert example.value("select distinct measure from verdicts") == "demands"
    assert example.value("select list(term) from specification_curve where measure = 'similarity' and is_finding") == [
        "physically_able"
    ]
    rates = dict(example.frame("select test, rejection_rate from placebo where term = 'technology'").rows())
    assert rates["probit"] > 0.12 > rates["verdict"]
    findings = findings_of(example)
    assert findings.headline.startswith("Overall")
    assert "Asking for physical ability predicts more discrimination" in findings.headline
    assert "cannot show" in findings.placebo


def test_a_default_build_has_every_specification(small):
    assert set(small.frame("select distinct spec || ' ' || outcome from fits").to_series()) == {
        *(f"baseline {outcome}" for outcome in ("against_older", "against_younger", "within_ad")),
        *(f"{spec} against_older" for spec in ("bigrams", "quadgrams", "median", "max", "string_match", "demands")),
        *(
            f"{spec} against_older"
            for spec in ("embedding:second", "experience_no", "experience_no_low", "experience_recoded")
        ),
    }
    extra = "select term from estimates where spec = 'experience_no' and cell = 'female/old/admin' and term_order > 14"
    assert small.frame(extra)["term"].to_list() == [
        "no_experience",
        "experienced:no_experience",
        "experienced|neither",
        "experienced|no_experience",
    ]


def test_eight_applicants_by_race_with_other_cells_and_no_new_scoring(copied, browsed):
    study, out = copied
    ads = pl.read_csv(study.with_name("ads.csv"))["ad_id"].unique(maintain_order=True).head(600)
    random = np.random.default_rng(5)
    races = np.tile(["White", "white", "White", "White", "Black", "Black", "Asian", "Asian"], 600)
    called = random.random(4800) < np.where(np.char.lower(races) == "white", 0.3, 0.2)
    columns = {
        "ad_id": ads.gather(np.arange(4800) // 8),
        "Race": races,
        "callback": called,
        "memory": random.random(4800),
    }
    pl.DataFrame(columns).write_csv(study.with_name("applications.csv"))
    settings = 'controls = ["memory"]\ncells = ["applicant_group"]\n[groups]\ncolumn = "race"\nreference = "white"\n'
    study.write_text(study.read_text().replace('controls = ["city", "order_sent", "employed"]\n', settings))
    before = shard_files(out)
    agelens.run(study, out=out)
    assert shard_files(out) == before
    with Warehouse(out) as warehouse:
        assert dict(warehouse.frame("select cell, count(*) from pairs group by 1").rows()) == {
            "Black": 4800,
            "Asian": 4800,
        }
        assert set(warehouse.frame("select cell from verdicts where finding = 'none'")["cell"]) == {
            *("all", "Asian", "Black", "all/Asian", "all/Black")
        }
        assert warehouse.frame("from verdicts where finding not in ('none', 'too_small')").is_empty()
        assert "errors by employer" in findings_of(warehouse).details[-1]
        fit = warehouse.row("from verdict_fits where cell = 'all'")
        assert (fit["controls"], fit["traits"]) == (["ad length", "control_memory"], ["control_memory"])
        assert warehouse.value("select n from fits where outcome = 'within_ad' and cell = 'all'") == sum(
            0 < total < 8 for total in called.reshape(-1, 8).sum(axis=1)
        )
        rate = called[np.char.lower(races) == "white"].mean()
        assert f"{rate:.1%} for White applicants" in gap_in_words(warehouse)
    assert "No single kind of wording is found" in browsed(out)


def test_own_stereotypes_and_a_tiny_study_of_pairs(copied, browsed):
    study, out = copied
    study.with_name("mine.csv").write_text(
        'stereotype,phrase\n"it\'s ""odd"": {{ 1 }}",heavy boxes\nwarm,a warm personality\n'
    )
    applications = pl.read_csv(study.with_name("applications.csv")).filter(~pl.col("age").is_between(40, 59))
    applications.head(60).write_csv(study.with_name("applications.csv"))
    study.write_text('stereotypes = "mine.csv"\nngram_sizes = [1, 3]\ncells = []\n' + study.read_text())
    estimates = agelens.run(study, out=out)
    assert set(estimates["term"]) == {'it\'s "odd": {{ 1 }}', "warm"}
    assert set(estimates["spec"]) == {"baseline", "median", "max", "string_match", "embedding:second"}
    with Warehouse(out) as warehouse:
        assert warehouse.frame("select distinct measure, finding from verdicts").rows() == [("similarity", "too_small")]
        assert "too small to tell" in findings_of(warehouse).headline
    assert "too small to tell" in browsed(out)


def test_an_ad_that_could_not_be_read_has_no_string_match_in_a_probit(small):
    counts = small.frame(
        """select unread_because is null as is_read, count(value) as n
        from internal.stg_ads left join (from internal.int_ad_measures where measure = 'string_match') using (ad_id)
        group by is_read order by is_read"""
    )
    assert counts.select("is_read", pl.col("n") > 0).rows() == [(False, False), (True, True)]

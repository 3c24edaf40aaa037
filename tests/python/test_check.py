import json
import re

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError, digest
from agelens.audit.norms import Norms
from agelens.build.direct import Direct, stop_words
from agelens.load.ads import prepare_ads
from agelens.load.layout import ROW
from agelens.vectors import default
from helpers import PHRASES, cli

AD = (
    "<p>Café crew wanted \x1b[31m {{ 1 }}. We are looking for recent graduates to join us. You must be physically able to "
    "lift heavy boxes, climb ladders and stand all day. Clean tables, serve coffee, count cash, order stock, greet "
    "guests, wash dishes and lock doors. Must be at least 18 years old. 1-2 years of experience required. <script></p>"
)


def test_check_gives_what_the_build_gives(example):
    ads = example.frame(
        "select ad_id, text from ads join ad_rankings using (ad_id) order by ad_rank % 150, ad_id limit 40"
    )
    checked, chosen = agelens.check(ads), "where ad_id in (select unnest(?))"
    built = example.frame(f"select ad_id, stereotype, p95 from baseline_scores {chosen}", ads["ad_id"].to_list())
    assert_frame_equal(checked.scores.select(built.columns), built, check_row_order=False, abs_tol=1e-6)
    assert len(checked.flags) > 0
    for name, found in (("ad_flags", checked.flags), ("ad_experience", checked.experience)):
        assert_frame_equal(found, example.frame(f"from {name} {chosen}", ads["ad_id"].to_list()), check_row_order=False)


def test_the_built_in_norms_are_the_default_embeddings():
    norms = Norms.built_in()
    assert norms.sha256 == digest.of_value(default.RECIPE), "run benchmarks/make_norms.py"
    assert set(norms.percentiles) == set(PHRASES)


def test_json_has_flags_experience_scores_and_status_3():
    done = cli("check", "-", "--format", "json", input=AD)
    assert done.returncode == 3, done.stderr
    ad = json.loads(done.stdout)
    assert [flag["kind"] for flag in ad["flags"]] == ["explicit", "lawful_minimum"]
    assert all(ad["text"][flag["start_offset"] : flag["end_offset"]] == flag["quote"] for flag in ad["flags"])
    assert [ad["experience"][key] for key in ("requirement", "min_years", "max_years")] == ["low", 1, 2]
    physical = next(score for score in ad["scores"] if score["stereotype"] == "physically_able")
    assert physical["percentile"] > 90
    assert "physically able" in physical["phrases"][0]["quote"]


@pytest.mark.parametrize("kind", ["text", "html"])
def test_text_and_html_keep_the_ad_as_text(kind, tmp_path):
    (tmp_path / "ad.txt").write_text(AD, encoding="utf-16")
    shown = cli("check", tmp_path / "ad.txt", "--format", kind).stdout
    assert "Café crew wanted \\x1b[31m {{ 1 }}" in re.sub(r"</?mark[^>]*>| <span.*?</span>", "", shown)
    assert "not legal findings" in shown
    assert ("<script>" in shown) == (kind == "text")


def test_a_short_clean_ad_has_no_score_and_is_not_called_compliant():
    done = cli("check", input="Driver wanted. Must be 21 or older.")
    assert done.returncode == 0
    assert "No scores: the ad has fewer than 20 trigrams" in done.stdout
    assert "does not mean compliance" in done.stdout
    assert cli("check", input=" ").returncode == 2


def test_a_reference_brings_its_vectors_and_refuses_others(small, small_out, small_study, tmp_path):
    scores = small.frame("from baseline_scores join ads using (ad_id) where stereotype = 'memory' order by p95")
    checked = agelens.check([scores["text"][0], scores["text"][300], scores["text"][-1]], reference=small_out)
    assert checked.embedding == "first"
    assert checked.scores.filter(stereotype="memory")["percentile"].to_list() == pytest.approx([0, 50, 100], abs=3)
    assert agelens.check(AD, reference=small_out, vectors=small_study.with_name("second.txt")).embedding == "second"

    (tmp_path / "first.txt").write_text(small_study.with_name("first.txt").read_text().replace("0.1", "0.2"))
    with pytest.raises(InputError, match="cannot be compared"):
        agelens.check(AD, reference=small_out, vectors=tmp_path / "first.txt")
    alone = agelens.check(scores["text"][0], vectors=tmp_path / "first.txt").scores
    assert (alone["p95"].null_count(), alone["percentile"].null_count()) == (0, 14)


def test_boilerplate_counts_once_and_minimum_ages_not_at_all():
    texts = {"Repeats": ["Ideal for a recent graduate."] * 3, "Lawful": ["Must be at least 18 years old."] * 3}
    texts["Varies"] = [
        "Ideal for a recent graduate.",
        "Applicants must be under 30 years of age.",
        "We want a digital native.",
    ]
    rows = [(employer, f"Role {at}. {text}") for employer in texts for at, text in enumerate(texts[employer])]
    ads = pl.DataFrame(rows, ["employer", "text"], orient="row").with_row_index(ROW)
    with Direct() as direct:
        direct.provide("load_ads", prepare_ads([ads], "ads", stop_words()))
        ranked = direct.frame(
            "select employer, n_flagged_ads from {{ ref('employer_rankings') }} order by employer_rank"
        )
    assert ranked.rows() == [("Varies", 3), ("Repeats", 1), ("Lawful", 0)]

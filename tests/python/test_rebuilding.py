"""What a run builds again, what it leaves, and whose tables it may touch."""

import shutil

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError, digest
from agelens.build import dbt
from agelens.load import ads
from agelens.paths import PACKAGE, PROJECT


def test_a_jobs_key_covers_the_modules_that_it_imports_and_no_others(tmp_path, monkeypatch):
    package = shutil.copytree(PACKAGE, tmp_path / "agelens")
    monkeypatch.setattr(digest, "PACKAGE", package)

    def keys():
        digest._imported_by.cache_clear()
        return [
            digest.of_imports(next((PROJECT / "models").rglob(f"{name}.py")).read_text())
            for name in ("load_ads", "int_fits")
        ]

    def changed_by(module):
        before = keys()
        with (package / module).open("a") as file:
            file.write("# a comment\n")
        return [old != new for old, new in zip(before, keys(), strict=True)]

    try:
        assert changed_by("cli/terminal.py") == [False, False]
        assert changed_by("text/fold.py") == [True, False]
        assert changed_by("stats/separation.py") == [False, True]
    finally:
        digest._imported_by.cache_clear()


def test_new_applications_rebuild_and_test_only_what_descends_from_them(copied, monkeypatch):
    study, out = copied
    file, ran, invoke = study.with_name("applications.csv"), set(), dbt._invoke
    pl.read_csv(file, infer_schema=False).head(900).write_csv(file)

    def recorded(arguments):
        outcome = invoke(arguments)
        ran.update(result.node.name for result in outcome.result.results)
        return outcome

    monkeypatch.setattr(dbt, "_invoke", recorded)
    agelens.run(study, out=out)
    assert {"pairs", "pairs_grain", "estimates", "rows_read_are_used_or_excluded"} <= ran
    assert not {"load_ads", "ad_scores", "ad_scores_ranges", "ad_rankings", "stop_words"} & ran
    assert agelens.sql("select n_applications from study", out=out).item() == 900


def test_a_macro_named_like_a_table_stays_and_a_table_put_in_place_of_ours_is_refused(copied):
    study, out = copied
    with duckdb.connect(out / "agelens.duckdb") as connection:
        connection.execute("create macro estimates(x) as x + 1")
    study.with_name("ads.csv").write_text("ad_id,text\nsim-0001,Driver wanted.\n")
    agelens.run(study, out=out, select="+stereotypes")
    with duckdb.connect(out / "agelens.duckdb") as connection:
        connection.execute("create or replace table stereotypes as select 'mine' as note")
    with pytest.raises(InputError, match=r"table of yours named main\.stereotypes"):
        agelens.run(study, out=out, select="+ads")
    assert agelens.sql("select note, estimates(1) from stereotypes", out=out).row(0) == ("mine", 2)


def test_a_removed_ad_leaves_every_shard_even_of_models_that_were_not_run(copied):
    study, out = copied
    file, mine = study.with_name("ads.csv"), out / "shards" / "int_text_flags" / "notes" / "mine.parquet"
    mine.parent.mkdir()
    mine.write_text("mine")
    pl.read_csv(file, infer_schema=False).head(50).write_csv(file)
    agelens.run(study, out=out, select="+ads")
    live = set(agelens.sql("select unnest([text_key, title_key]) as key from internal.stg_ads", out=out)["key"])
    shards = [shard for shard in (out / "shards").rglob("*.parquet") if shard != mine]
    assert len(shards) >= 5
    assert all(set(pl.read_parquet(shard.read_bytes())["text_key"]) <= live for shard in shards)
    assert mine.read_text() == "mine"


def test_ads_saved_during_a_run_are_not_stored_under_the_old_key(copied, monkeypatch):
    study, out = copied
    file, read = study.with_name("ads.csv"), ads.read_ads
    file.write_text("ad_id,text\n1,Driver wanted.\n")
    monkeypatch.setattr(
        ads, "read_ads", lambda *given: file.write_text("ad_id,text\n1,Cook wanted.\n") and read(*given)
    )
    with pytest.raises(InputError, match="ads changed while"):
        agelens.run(study, out=out, select="+ads")


def test_stored_ngrams_are_tables_with_the_rows_of_the_views(copied, small):
    study, out = copied
    study.write_text("store_ngrams = true\n" + study.read_text())
    agelens.run(study, out=out, select="+ad_ngrams +ngram_similarities")
    assert {"ad_ngrams", "ngram_similarities"} <= set(agelens.sql("from duckdb_tables()", out=out)["table_name"])
    for query in ("from ad_ngrams order by all", "from ngram_similarities where stereotype = 'memory' order by all"):
        assert_frame_equal(agelens.sql(query, out=out), small.frame(query))

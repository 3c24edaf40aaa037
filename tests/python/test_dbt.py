"""Plain dbt on the example, and a proof that each custom data test can fail."""

import json
import shutil

import duckdb
import pytest

from agelens.paths import PROJECT

STATISTICS = "internal.int_text_statistics"
DAMAGE = {
    "fast_path_equals_plain_cosines": f"update {STATISTICS} set p95 = p95 + 0.001",
    "scores_are_standardised": "update internal.int_score_moments set p95_sd = 2 * p95_sd",
    "rows_read_are_used_or_excluded": "delete from pairs where ad_id = 'sim-0001'",
    "pairs_are_fitted_or_excluded": "update fits set n = n - 1",
    "ledger_adds_up": "delete from report_ledger where step = 'used'",
    "pairs_grain": "insert into pairs from pairs limit 1",
    "fits_grain": "update fits set cell = null where cell = 'male/old/sales' and spec = 'baseline'",
    "estimates_ranges": "update estimates set p_value = 1.5",
    "ad_scores_ranges": f"update {STATISTICS} set p95 = null",
}


def test_plain_dbt_build_runs_models_data_tests_and_unit_tests(example_out, example):
    results = json.loads((example_out / "run_results.json").read_text())["results"]
    assert {result["status"] for result in results} == {"success", "pass"}
    assert {"model", "test", "unit_test"} <= {result["unique_id"].split(".")[0] for result in results}
    fits = example.frame("from fits where spec = 'baseline' and outcome = 'against_older'")
    assert fits["status"].to_list() == ["ok"] * 10
    assert fits["is_simulated"].all()
    planted = "spec = 'baseline' and outcome = 'against_older' and term = 'physically_able'"
    assert example.value(f"select avg(estimate) from estimates where {planted}") > 0.01


@pytest.mark.parametrize("name", DAMAGE)
def test_a_data_test_fails_on_damage(name, example_out, tmp_path):
    sql = next((example_out / "compiled").rglob(f"{name}.sql")).read_text()
    with duckdb.connect(shutil.copy(example_out / "agelens.duckdb", tmp_path)) as connection:
        assert not connection.sql(sql).fetchall()
        connection.execute(DAMAGE[name])
        assert connection.sql(sql).fetchall()


def test_every_singular_test_has_such_a_proof():
    assert {path.stem for path in (PROJECT / "tests" / "data").glob("*.sql")} <= set(DAMAGE)


def test_every_public_column_is_documented(example):
    bare = example.frame(
        """select table_name, column_name from duckdb_columns()
        where database_name = 'agelens' and schema_name = 'main' and comment is null
        and table_name not in ('build_status', 'estimation_sample')
        and not (table_name = 'ads' and column_name in (select name_in_ads from ad_columns))"""
    )
    assert bare.rows() == []


@pytest.mark.parametrize("path", sorted((PROJECT / "analyses").glob("*.sql")), ids=lambda path: path.stem)
def test_an_analysis_runs_as_it_is_written(path, example):
    assert len(example.frame(path.read_text())) > 0


def test_dbt_docs_describe_every_model_even_before_a_build(dbt, example_out, tmp_path):
    for out in (tmp_path, example_out):
        done = dbt(out, "docs", "generate")
        assert done.returncode == 0, done.stdout
    nodes = json.loads((dbt.target / "manifest.json").read_text())["nodes"].values()
    assert [
        node["name"] for node in nodes if node["resource_type"] in ("model", "seed") and not node["description"]
    ] == []
    assert "model.agelens.ad_scores" in json.loads((dbt.target / "catalog.json").read_text())["nodes"]

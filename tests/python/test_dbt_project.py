"""The project as a dbt user meets it: their own models, selectors, variables, macros and flags."""

import json
import re
import shutil

import duckdb
import pytest

import agelens
from agelens import InputError
from agelens.paths import PROJECT
from helpers import shard_files

SOURCE = "sources: [{name: ours, schema: main, tables: [{name: wages}]}]\n"
CONTRACT = """
models:
  - name: paid_ads
    config: {contract: {enforced: true}}
    columns: [{name: ad_id, data_type: varchar}, {name: wage, data_type: integer}]
"""
MODEL = """
{{ config(materialized='table', post_hook='insert into main.builds select count(*) from {{ this }}') }}
select ad_id, wage from {{ ref('ads') }} join {{ source('ours', 'wages') }} using (ad_id) where wage >= {{ var('least', 0) }}
"""
JOB = """
def model(dbt, session):
    dbt.config(materialized="keyed")
    rows = dbt.ref("PARENT")
    return rows.count("*").pl()
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    for name in ("macros", "models", "seeds", "tests/data"):
        shutil.copytree(PROJECT / name, folder / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(PROJECT / name, folder)
    return folder


def execute(out, sql):
    with duckdb.connect(out / "agelens.duckdb") as connection:
        return connection.execute(sql).fetchall()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def variables(study, **others):
    return "--vars", json.dumps({"study": str(study), **others})


def messages(project):
    results = json.loads((project / "target" / "run_results.json").read_text())["results"]
    return {result["unique_id"].split(".")[-1]: result["message"] for result in results}


def test_a_users_model_with_a_source_a_variable_a_hook_and_a_contract(project, copied, dbt):
    study, out = copied
    files = {
        "mine.yml": SOURCE + CONTRACT,
        "paid_ads.sql": MODEL,
        "paid_view.sql": "select * from {{ ref('paid_ads') }}",
        "n_paid.py": JOB.replace("PARENT", "paid_view"),
        "some_ads.sql": "select ad_id from {{ ref('ads') }} limit {{ var('least', 0) }}",
        "n_some.py": JOB.replace("PARENT", "some_ads"),
    }
    for name, text in files.items():
        (project / "models" / name).write_text(text)
    execute(out, "create table builds (n int); create table wages as select 'sim-0001' as ad_id, 10 as wage")

    def counts(*selected, **others):
        done = dbt(out, "run", "--select", *selected, *variables(study, **others), project=project)
        assert done.returncode == 0, done.stdout
        return execute(out, "from n_paid, n_some")[0]

    assert counts("paid_ads+", "some_ads+") == (1, 0)
    execute(out, "insert into wages values ('sim-0002', 30), ('sim-0003', 40)")
    assert counts("paid_ads+", "some_ads+") == (3, 0)
    assert messages(project)["n_some"] == "UNCHANGED" != messages(project)["n_paid"]
    edit(project / "models" / "mine.yml", "integer", "date")
    assert "contract" in dbt(out, "run", "--select", "paid_ads", *variables(study), project=project).stdout
    edit(project / "models" / "mine.yml", "date", "integer")
    assert counts("paid_ads+", "some_ads+", least=20) == (2, 20)
    assert execute(out, "from builds") == [(1,), (3,), (2,)]

    # Another copy of agelens, which knows none of these models, leaves them alone.
    study.with_name("ads.csv").write_text("ad_id,text\nsim-0001,Driver wanted.\n")
    agelens.run(study, out=out, select="+ads")
    assert execute(out, "select count(*) from paid_view") == [(2,)]


def test_an_edited_macro_seed_or_materialization_reaches_every_result(project, copied, dbt):
    study, out = copied
    edit(project / "macros" / "similarity" / "min_ngrams.sql", "20", "60")
    edit(project / "models" / "marts" / "ads" / "ads.sql", "materialized='view'", "materialized='table'")
    done = dbt(out, "run", "--select", "+ad_scores", "ads", *variables(study), project=project)
    assert done.returncode == 0, done.stdout
    assert messages(project)["load_ads"] == "UNCHANGED"
    assert execute(out, "select min(n_ngrams) from ad_scores where p95_z is not null") == [(60,)]
    assert execute(out, "select abs(avg(p95_z)) < 1e-4 from ad_scores") == [(True,)]
    kinds = dict(execute(out, "select table_name, table_type from information_schema.tables"))
    assert kinds["ads"] == "BASE TABLE"
    assert "estimates" not in kinds
    assert "ad_flags" in kinds
    assert not (out / "report.html").exists()

    edit(project / "seeds" / "wording_rules.csv", "explicit", "coded")
    assert dbt(out, "seed", *variables(study), project=project).returncode == 0
    assert ("ad_flags",) not in execute(out, "show tables")


def test_one_model_and_its_parents_build_on_a_fresh_warehouse_with_shards_beside_it(small_study, tmp_path, dbt):
    done = dbt(tmp_path, "build", "--select", "+ad_scores", *variables(small_study))
    assert done.returncode == 0, done.stdout
    assert shard_files(tmp_path)
    assert str(small_study.parent).encode() not in (tmp_path / "agelens.duckdb").read_bytes()


def test_an_empty_run_works_is_never_served_and_keeps_the_shards(copied, dbt):
    study, out = copied
    shards = shard_files(out)
    done = dbt(out, "run", "--empty", *variables(study))
    assert done.returncode == 0, done.stdout
    assert execute(out, "select (select count(*) from pairs), (select count(*) from estimates)") == [(0, 0)]
    with pytest.raises(InputError):
        agelens.sql("from estimates", out=out)
    agelens.run(study, out=out, select="+ad_scores")
    assert ("estimates",) not in execute(out, "show tables")
    assert shard_files(out) == shards


def test_a_large_corpus_has_its_ngrams_tested_on_a_sample(project, copied, dbt):
    study, out = copied
    edit(project / "macros" / "similarity" / "ngrams.sql", "windows.position,", "windows.position - 1 as position,")
    selected = ("--select", "tag:whole_corpus", *variables(study, most_tested_words=5000))
    done = dbt(out, "test", *selected, project=project)
    assert "WARN=0 ERROR=1 " in done.stdout
    n_ads = execute(out, "select count(*) from ads")[0][0]
    assert 20 < int(re.search(r"FAIL (\d+) ad_ngrams_ranges", done.stdout)[1]) < n_ads / 4

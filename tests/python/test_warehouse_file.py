"""The warehouse's file: released ones open and rebuild, later ones are refused, and removed ads leave no trace."""

import shutil
from pathlib import Path

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError
from agelens.build import scrub
from agelens.warehouse import open_file
from agelens.warehouse.connections import FORMAT_VERSION, ROW_GROUP_SIZE

USERS_THINGS = """
    create schema "my work";
    create type mood as enum ('good', 'bad');
    create sequence numbers start 5;
    create table notes (id int primary key default nextval('numbers'), mood mood check (mood is not null), next as (id + 1));
    insert into notes (mood) values ('good'), ('bad');
    create table "my work".replies (id int, reply text default 'none');
    create table answers (id int references notes (id));
    insert into answers values (5);
    create index by_mood on notes (mood);
    create view "my work".counted as select count(*) as n from ads;
    create macro n_ads() as (select count(*) from ads);
    comment on table notes is 'A table';
    comment on column notes.mood is 'A column';
    comment on view "my work".counted is 'A view';
    comment on macro n_ads is 'A macro'"""


def described(file):
    queries = [
        "select sql, comment from duckdb_tables() where table_name != 'ads'",
        "select sql, comment from duckdb_views() where not internal",
        "select sql from duckdb_indexes()",
        "select macro_definition, comment from duckdb_functions() where not internal",
        "select column_name, comment from duckdb_columns() where table_name = 'notes'",
        "from notes, answers",
    ]
    with open_file(file, read_only=True) as connection:
        return [connection.sql(f"{query} order by all").fetchall() for query in queries]


def test_a_new_file_has_all_of_the_users_things(tmp_path):
    file = tmp_path / "agelens.duckdb"
    with duckdb.connect(file) as connection:
        connection.execute("create table ads as select 'Zanzibar' as text;" + USERS_THINGS)
    before = described(file)
    assert b"Zanzibar" in file.read_bytes()
    scrub.rewrite(file, without={"main.ads"})
    assert b"Zanzibar" not in file.read_bytes()
    assert described(file) == before
    with duckdb.connect(file) as connection:
        assert connection.sql("select nextval('numbers')").fetchall()[0][0] > 6


def test_a_column_that_needs_a_later_duckdb_is_kept(tmp_path):
    file = tmp_path / "agelens.duckdb"
    with duckdb.connect(file) as connection:
        connection.execute("create table notes as select 'mine'::variant as note")
    scrub.rewrite(file, without=set())
    with duckdb.connect(file) as connection:
        assert connection.sql("select note::text from notes").fetchall() == [("mine",)]


def test_a_removed_application_and_a_removed_ad_leave_no_trace(copied, monkeypatch):
    study, out = copied
    ads, applications = (
        pl.read_csv(study.with_name(name), infer_schema=False) for name in ("ads.csv", "applications.csv")
    )
    odd_ad = ads.head(1).with_columns(ad_id=pl.lit("Zq7"), title=pl.lit("Xylarch"), text=pl.lit("Call quixwort today."))
    odd_application = applications.head(1).with_columns(order_sent=pl.lit("Wyvrnby"))
    marks, rewrite, rewrites = [b"Zq7", b"Xylarch", b"quixwort", b"Wyvrnby"], scrub.rewrite, []
    monkeypatch.setattr(scrub, "rewrite", lambda file, without: rewrites.append(rewrite(file, without)))

    def traces_after(ads, applications):
        pl.concat(ads, how="diagonal").write_csv(study.with_name("ads.csv"))
        pl.concat(applications).write_csv(study.with_name("applications.csv"))
        rewrites.clear()
        agelens.run(study, out=out, select="+ads +applications")
        content = (out / "agelens.duckdb").read_bytes()
        return [mark for mark in marks if mark in content]

    # Compression hides some of what a file holds, and so these are short enough to show in a column's statistics.
    ads, applications = ads.head(3), applications.head(9).with_columns(order_sent=pl.lit("first"))
    assert traces_after([ads, odd_ad], [applications, odd_application]) == marks
    assert (
        traces_after(
            [ads, odd_ad], [applications.with_columns(pl.col("callback").shift(1, fill_value="1")), odd_application]
        )
        == marks
    )
    assert not rewrites
    assert traces_after([ads, odd_ad], [applications]) == marks[:3]
    assert traces_after([ads], [applications]) == []


def test_a_dropped_control_is_scrubbed_if_it_has_values_of_its_own_or_has_left_the_file():
    def held(controls, sha256="same"):
        with duckdb.connect() as connection:
            connection.execute(
                f"""create schema internal;
                create table {scrub.APPLICATIONS} as select 1 as application_id, 'a' as ad_id, {controls} as controls;
                create table internal.load_study as select 'applications' as input, '{{"sha256": "{sha256}"}}' as settings"""
            )
            return scrub._applications(connection)

    before = held("{order_sent: 1, disabled: 1, name: 'Ann Lee'}")
    assert before.has_more_than(held("{order_sent: 1, disabled: 1}"))
    assert not before.has_more_than(held("{order_sent: 1, name: 'Ann Lee'}"))
    assert before.has_more_than(held("{order_sent: 1, name: 'Ann Lee'}", "edited"))


def test_a_table_put_in_place_of_ours_is_not_left_out_of_the_new_file(copied):
    _, out = copied
    with duckdb.connect(out / "agelens.duckdb") as connection:
        connection.execute("create or replace table verdicts as select 'mine'")
    scrub.rewrite(out / "agelens.duckdb", without={"main.verdicts", "main.estimates"})
    assert agelens.sql("from verdicts", out=out).item() == "mine"
    assert "estimates" not in agelens.sql("show tables", out=out)["name"]


def test_a_later_format_is_refused_by_readers_and_by_runs(copied):
    study, out = copied
    assert agelens.sql("select format_version from build_status", out=out).item() == FORMAT_VERSION
    with duckdb.connect(out / "agelens.duckdb") as connection:
        connection.execute("update build_status set format_version = format_version + 1")
    for job in (
        lambda: agelens.sql("from ads", out=out),
        lambda: agelens.check("Driver wanted.", reference=out),
        lambda: agelens.run(study, out=out),
    ):
        with pytest.raises(InputError, match=f"format {FORMAT_VERSION + 1}"):
            job()


def test_what_the_first_release_wrote_opens_whole_and_rebuilds(tmp_path):
    """make_released.py says how the archive was made."""
    shutil.unpack_archive(Path(__file__).with_name("released") / "0.1.0.tar.xz", tmp_path)
    out, study = tmp_path / "out", tmp_path / "study.toml"
    plan = (tmp_path / "study.plan.md").read_bytes()

    def read_all():
        for name in agelens.sql("show tables", out=out)["name"]:
            agelens.sql(f"from {name} limit 1", out=out)
        assert agelens.sql("select shout(note) from noted", out=out).item() == "MINE"
        ad = agelens.sql("from ads join baseline_scores using (ad_id) order by ad_id, stereotype limit 1", out=out)
        checked = agelens.check(ad["text"][0], reference=out).scores.filter(stereotype=ad["stereotype"][0])
        assert checked["p95"].item() == pytest.approx(ad["p95"][0], abs=1e-5)
        return agelens.sql("from ad_scores order by all", out=out)

    released = read_all()
    assert agelens.sql("from deviations", out=out).is_empty()
    agelens.run(study, out=out)
    assert set(agelens.sql("from deviations", out=out)["item"]) == {"test", "specification demands"}
    labels = agelens.sql("select distinct measure, registration from verdicts", out=out)
    assert labels.rows() == [("similarity", "exploratory")]
    assert_frame_equal(read_all(), released, abs_tol=1e-5)
    assert (out / "report.html").read_text().lower().startswith("<!doctype html")
    assert agelens.register(study).read_bytes() == plan
    storage = agelens.sql("select tags['storage_version'] from duckdb_databases() where path is not null", out=out)
    assert storage.item().startswith("v1.4")


def test_a_checkpoint_keeps_the_small_row_groups(tmp_path):
    """DuckDB's own size would put a million ads into nine groups, each of which takes a gigabyte to write."""
    with open_file(tmp_path / "agelens.duckdb", read_only=False) as connection:
        connection.execute(f"create table numbers as from range({3 * ROW_GROUP_SIZE}); checkpoint")
        groups = connection.sql("select count(distinct row_group_id) from pragma_storage_info('numbers')")
        assert groups.fetchall() == [(3,)]

"""Runs that fail, collide or are killed lose nothing, and results never go stale."""

import os
import resource
import signal
import subprocess
import sys
import time

import duckdb
import filelock
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError
from helpers import cli, command, shard_files


def holder(out, sql, read_only):
    """Another process with the warehouse open."""
    code = "import duckdb, sys; c = duckdb.connect(sys.argv[1], bool(sys.argv[2])); c.sql(sys.argv[3]); print(flush=1); input()"
    arguments = [sys.executable, "-c", code, out / "agelens.duckdb", "yes" * read_only, sql]
    process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


def edit_ads(study, change):
    change(pl.read_csv(study.with_name("ads.csv"), infer_schema=False)).write_csv(study.with_name("ads.csv"))


def test_a_writer_is_refused_a_reader_is_not_and_a_table_in_the_log_survives(copied):
    study, out = copied
    writer = holder(out, "create table notes as select 'mine' as note", read_only=False)
    with pytest.raises(InputError, match="open for writing"):
        agelens.run(study, out=out)
    writer.kill()
    writer.wait()
    assert (out / "agelens.duckdb.wal").exists()
    agelens.run(study, out=out, select="+ads")
    reader = holder(out, "select 1", read_only=True)
    try:
        edit_ads(study, lambda ads: ads.head(50))
        agelens.run(study, out=out, select="+ads")
    finally:
        reader.kill()
    assert agelens.sql("select note, (select count(*) from ads) from notes", out=out).row(0) == ("mine", 50)
    # What was made from the earlier ads has gone, the report too.
    assert not {"ad_scores", "estimates", "verdicts"} & set(agelens.sql("show tables", out=out)["name"])
    assert not (out / "report.html").exists()


def test_a_second_run_is_refused(copied):
    study, out = copied
    with filelock.FileLock(out / ".lock"):
        assert "Another `agelens run`" in cli("run", study, "--out", out).stderr


def test_a_table_of_the_users_is_never_replaced(small_study, tmp_path):
    with duckdb.connect(tmp_path / "agelens.duckdb") as connection:
        connection.execute("create table ads as select 1")
    with pytest.raises(InputError, match=r"table of yours named main\.ads"):
        agelens.run(small_study, out=tmp_path, select="+ads")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_the_last_results_whole(copied, how):
    study, out = copied
    edit_ads(study, lambda ads: ads.with_columns(pl.col("text") + " Apply today."))
    before, shards = {name: (out / name).read_bytes() for name in ("agelens.duckdb", "report.html")}, shard_files(out)
    process = subprocess.Popen(command("run", study, "--out", out), stderr=subprocess.PIPE, stdout=subprocess.DEVNULL)
    while process.poll() is None and not shard_files(out).keys() - shards.keys():
        time.sleep(0.02)
    process.send_signal(how)
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode
    assert {name: (out / name).read_bytes() for name in before} == before
    finished = {file: written for file, written in shard_files(out).items() if file not in shards}
    agelens.run(study, out=out, select="+ad_scores")
    assert finished.items() <= shard_files(out).items()


def test_only_new_and_edited_ads_are_scored_and_removed_ones_go(copied, tmp_path):
    study, out = copied
    is_edited = pl.col("ad_id") == "sim-0002"
    edited = pl.when(is_edited).then(pl.col("text") + " Lift heavy boxes.").otherwise("text")
    edit_ads(study, lambda ads: ads.filter(pl.col("ad_id") != "sim-0003").with_columns(text=edited))
    before = shard_files(out)
    agelens.run(study, out=out, select="+ad_scores")
    (new,) = shard_files(out).keys() - before.keys()
    assert pl.read_parquet(new.read_bytes())["text_key"].n_unique() == 1
    agelens.run(study, out=tmp_path / "fresh", select="+ad_scores")
    assert_frame_equal(
        *(agelens.sql("from ad_scores order by all", out=each) for each in (out, tmp_path / "fresh")), abs_tol=1e-6
    )


def test_row_order_case_markup_and_the_order_of_controls_change_nothing(copied, small):
    study, out = copied
    edit_ads(
        study,
        lambda ads: ads.sample(fraction=1, shuffle=True, seed=1).with_columns(
            text="<p>" + pl.col("text").str.to_uppercase()
        ),
    )
    path = study.with_name("applications.csv")
    pl.read_csv(path, infer_schema=False).sample(fraction=1, shuffle=True, seed=2).write_csv(path)
    study.write_text(study.read_text().replace('"city", "order_sent", "employed"', '"Employed", "city", "order_sent"'))
    agelens.run(study, out=out, select="+verdicts +placebo +ad_rankings")
    for table in ("estimates", "verdicts", "placebo", "ad_rankings"):
        query = f"from {table} order by all"
        assert_frame_equal(agelens.sql(query, out=out), small.frame(query), abs_tol=1e-5)


def test_after_a_failed_dbt_build_the_marts_are_not_served(copied, dbt):
    study, out = copied
    study.with_name("applications.csv").write_text("ad_id,age,callback\nsim-0001,30,maybe\n")
    assert dbt(out, "build", "--select", "+pairs", "--vars", f"{{study: {study}}}").returncode == 1
    with pytest.raises(InputError, match="failed or was interrupted"):
        agelens.sql("from estimates", out=out)
    assert not (out / "report.html").exists()


def test_no_model_no_room_and_no_folder_each_give_one_message(small_study, tmp_path):
    offline = os.environ | {
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(tmp_path / "hub"),
        "AGELENS_CACHE": str(tmp_path / "cache"),
    }
    offline.pop("HF_HUB_CACHE", None)
    (tmp_path / "file").touch()

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))

    for done, cause in (
        (cli("check", "--similarity", input="Driver wanted.", env=offline), "--vectors"),
        (cli("run", small_study, "--out", tmp_path / "out", preexec_fn=little_room), "disk is full"),
        (cli("run", small_study, "--out", tmp_path / "file" / "out"), "Cannot write"),
    ):
        assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (2, 1, True), done.stderr


def test_an_unchanged_run_does_nothing_until_a_file_is_touched(copied):
    study, out = copied
    agelens.run(study, out=out)
    written = (out / "agelens.duckdb").stat().st_ino
    agelens.run(study, out=out)
    assert (out / "agelens.duckdb").stat().st_ino == written
    (out / "report.html").unlink()
    with duckdb.connect(out / "agelens.duckdb") as connection:
        connection.execute("drop table verdicts")
    agelens.run(study, out=out)
    assert (out / "report.html").exists()
    assert len(agelens.sql("from verdicts", out=out)) > 0


@pytest.mark.parametrize(
    ("select", "cause"), [("ad_scores", "out of date. Select \\+ad_scores"), ("+ad_score", "matches no model")]
)
def test_a_narrow_or_mistyped_selector_never_passes_off_old_scores(copied, select, cause):
    study, out = copied
    edit_ads(study, lambda ads: ads.head(50))
    with pytest.raises(InputError, match=cause):
        agelens.run(study, out=out, select=select)

"""The output folder: a user's files are never touched, and the warehouse and the report change together."""

import errno
import json
import os
import shutil
from pathlib import Path

import duckdb
import pytest

import agelens
from agelens import InputError
from agelens.build import dbt, outputs
from agelens.build.workspace import workspace
from agelens.paths import user_cache
from agelens.report import names

REPORT = {"report.html": "page", "figures/figure_1.pdf": "figure", "tables/table_4.tex": "table"}
OTHER_REPORT = {"report.html": "page 2", "figures/figure_3.pdf": "figure 2", "tables/table_4.tex": "table 2"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    found = [Path(parent, name) for parent, _, files in os.walk(folder, followlinks=True) for name in files]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found if file.name != ".lock"}


def visible(folder):
    return {name: content.decode() for name, content in contents(folder).items() if name != ".outputs.json"}


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def publish(out, tmp_path_factory):
    """Publishes a report, with a stand-in for the warehouse that holds its key."""

    def run(key, report):
        made = tmp_path_factory.mktemp("made")
        write(made, {"warehouse": key} | {f"report/{name}": text for name, text in (report or {}).items()})
        outputs.publish(out, made / "warehouse", key, report and made / "report")

    return run


@pytest.fixture
def no_build(monkeypatch):
    monkeypatch.setattr(dbt, "build", lambda *_: pytest.fail("The refusal should come before the build."))


@pytest.mark.parametrize(
    "name",
    [
        *REPORT,
        *("tables/refit.R", "report.html/notes.txt", "tables", "figures", ".lock", ".outputs.json", "agelens.duckdb"),
        *("shards", str(dbt.SCRATCH), f"{dbt.SCRATCH}/notes.txt"),
    ],
)
def test_a_file_of_the_users_in_the_way_stops_the_run_before_the_build(small_study, out, no_build, name):
    write(out, {name: "mine"})
    with pytest.raises(InputError, match=name.split("/")[0]):
        agelens.run(small_study, out=out)
    assert (out / name).read_text() == "mine"
    assert list(contents(out)) in ([name], [])


def test_every_file_of_a_report_is_foreseen(small_out):
    written = json.loads((small_out / ".outputs.json").read_text())["files"]
    assert len(written) > 50
    assert [name for name in written if not names.may_write(name)] == []


def test_an_edited_report_is_kept_and_an_emptied_one_is_written_again(copied):
    study, out = copied
    mine = dict.fromkeys([".build/notes.txt", ".last_run", "figures/figure_9.pdf", "tables/mine.csv"], "mine")
    write(out, mine)
    page = (out / "report.html").read_text()
    (out / "report.html").write_text(page + "<p>My remark")
    with pytest.raises(InputError, match=r"report\.html .* edited"):
        agelens.run(study, out=out)
    (out / "report.html").write_text("")
    agelens.run(study, out=out)
    assert (out / "report.html").read_text() == page
    assert {name: (out / name).read_text() for name in mine} == mine


def test_a_file_saved_during_the_build_is_kept(out, publish):
    write(out, {"report.html": "mine"})
    with pytest.raises(InputError, match=r"report\.html"):
        publish("first", REPORT)
    assert visible(out) == {"report.html": "mine"}


def test_an_outdated_report_goes_but_for_what_the_user_edited(out, publish):
    publish("first", REPORT)
    write(out, {"tables/table_4.tex": "edited"})
    outputs.retire_unless(out, "first")
    assert (out / "report.html").exists()
    outputs.retire_unless(out, "second")
    assert visible(out) == {"agelens.duckdb": "first", "tables/table_4.tex": "edited"}


def test_a_report_is_current_for_one_warehouse_and_one_code(out, publish, monkeypatch):
    publish("first", REPORT)
    assert outputs.has_report(out, "first")
    assert not outputs.has_report(out, "second")
    monkeypatch.setattr(outputs.digest, "of_code", lambda: "other")
    assert not outputs.has_report(out, "first")


def test_a_report_listed_by_name_alone_is_replaced(out, publish):
    write(out, REPORT | {".outputs.json": json.dumps({"key": "first", "files": list(REPORT)})})
    outputs.require_room_for_report(out, names.may_write)
    publish("second", OTHER_REPORT)
    assert visible(out) == OTHER_REPORT | {"agelens.duckdb": "second"}


def test_a_list_that_leads_out_of_the_folder_deletes_nothing(out):
    write(out.parent, {"notes.txt": "mine", "out/.outputs.json": json.dumps({"key": "a", "files": ["../notes.txt"]})})
    with pytest.raises(InputError, match=r"\.outputs\.json"):
        outputs.retire_unless(out, "b")
    assert (out.parent / "notes.txt").exists()


def test_commands_share_a_folder_and_keep_to_their_own_files(out, publish):
    outputs.write_files(out, {"power.csv": b"1", "power.svg": b"1"})
    outputs.write_files(out, {"deterrence.csv": b"2"})
    publish("first", REPORT)
    outputs.write_files(out, {"power.csv": b"3"})
    assert outputs.has_report(out, "first")
    publish("second", None)
    write(out, {"power.svg": "edited"})
    with pytest.raises(InputError, match=r"power\.svg"):
        outputs.write_files(out, {"power.csv": b"4", "power.svg": b"4"})
    assert visible(out) == {"agelens.duckdb": "second", "power.csv": "3", "power.svg": "edited", "deterrence.csv": "2"}


@pytest.mark.parametrize("name", [*REPORT, "figures/figure_3.pdf", ".outputs.json", "agelens.duckdb"])
@pytest.mark.parametrize(("error", "raised"), [(PermissionError, InputError), (KeyboardInterrupt, KeyboardInterrupt)])
def test_if_one_file_cannot_be_replaced_none_is(out, publish, monkeypatch, name, error, raised):
    publish("first", REPORT)
    before = contents(out)

    def failing(real):
        def call(*paths, **options):
            if Path(paths[-1]) == out / name:
                raise error
            return real(*paths, **options)

        return call

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", failing(os.replace))
        patch.setattr(os, "unlink", failing(os.unlink))
        with pytest.raises(raised):
            publish("second", OTHER_REPORT)
    assert contents(out) == before


@pytest.mark.parametrize("n_renames", range(1, 6))
def test_what_a_kill_between_two_renames_leaves_is_mended(out, publish, monkeypatch, n_renames):
    publish("first", REPORT)
    real, done = os.replace, []

    def replace(source, target):
        real(source, target)
        done.append(target)
        if len(done) == n_renames:
            shutil.copytree(out, out.with_name("killed"))

    monkeypatch.setattr(os, "replace", replace)
    publish("second", OTHER_REPORT)
    shutil.rmtree(out)
    out.with_name("killed").rename(out)
    assert not outputs.has_report(out, "first")
    publish("second", OTHER_REPORT)
    shown = {name: text for name, text in visible(out).items() if "figure_1.pdf." not in name}
    assert shown == OTHER_REPORT | {"agelens.duckdb": "second"}


def test_links_to_another_disk_are_written_through(out, publish, monkeypatch):
    disk = out.with_name("disk")
    (disk / "figures").mkdir(parents=True)
    (out / "figures").symlink_to(disk / "figures")
    (out / "agelens.duckdb").symlink_to(disk / "big.duckdb")

    def on_one_disk(real):
        def call(source, target):
            if Path(source).resolve().is_relative_to(disk) != Path(target).resolve().is_relative_to(disk):
                raise OSError(errno.EXDEV, "Invalid cross-device link")
            real(source, target)

        return call

    monkeypatch.setattr(os, "replace", on_one_disk(os.replace))
    monkeypatch.setattr(os, "rename", on_one_disk(os.rename))
    publish("first", REPORT)
    publish("second", OTHER_REPORT)
    assert visible(disk) == {"big.duckdb": "second", "figures/figure_3.pdf": "figure 2"}
    assert (out / "agelens.duckdb").is_symlink()


def test_a_linked_warehouse_is_copied_with_what_only_its_log_holds(out):
    real = out.with_name("real.duckdb")
    with duckdb.connect(real) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown; create table notes as select 'mine'")
    (out / "agelens.duckdb").symlink_to(real)
    with workspace(out) as scratch, duckdb.connect(scratch.finish()) as connection:
        assert connection.sql("from notes").fetchall() == [("mine",)]
    assert not out.with_name("real.duckdb.wal").exists()


def test_an_input_saved_as_the_run_starts_is_not_remembered_as_the_earlier_one(copied, monkeypatch):
    study, out = copied
    ads, build = study.with_name("ads.csv"), dbt.build
    earlier = ads.read_bytes()

    def save_and_build(*arguments):
        ads.write_text("ad_id,text,occupation,city\nlate,Driver wanted.,admin,Northport\n")
        build(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(dbt, "build", save_and_build)
        agelens.run(study, out=out, select="+ads")
    assert b"sim-0001" not in (out / "agelens.duckdb").read_bytes()
    ads.write_bytes(earlier)
    agelens.run(study, out=out, select="+ads")
    assert agelens.sql("select count(*) from ads", out=out).item() > 600


def test_a_question_mark_in_the_path_is_refused(small_study, tmp_path, no_build):
    with pytest.raises(InputError, match='because of the "\\?"'):
        agelens.run(small_study, out=tmp_path / "why?" / "out")
    assert not list(tmp_path.iterdir())


def test_a_cache_that_cannot_be_written_is_not_needed(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("AGELENS_CACHE", str(tmp_path / "file" / "cache"))
    (user_cache("notes") / "note").write_text("kept")
    assert (user_cache("notes") / "note").read_text() == "kept"

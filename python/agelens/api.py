"""The jobs of the command line, as functions."""

from pathlib import Path
from typing import Any

import polars as pl

from agelens import digest
from agelens.build import dbt, keys, outputs
from agelens.build.manifest import Manifest
from agelens.build.scrub import scrubbed
from agelens.build.workers import cluster
from agelens.build.workspace import claimed, workspace
from agelens.errors import InputError
from agelens.example import example_study
from agelens.load.frames import Table, frames_as_files
from agelens.load.study import describe_inputs
from agelens.paths import WAREHOUSE_FILE
from agelens.report import names
from agelens.study import Study, VectorFiles, read_study
from agelens.warehouse import Warehouse, users_query
from agelens.warehouse.connections import limit_memory

PathLike = str | Path


def run(
    study: PathLike | None = None,
    *,
    ads: "Table | None" = None,
    applications: "Table | None" = None,
    vectors: PathLike | VectorFiles = (),
    out: PathLike = "warehouse",
    select: str | None = None,
    scheduler: str | None = None,
    since: PathLike | None = None,
    **settings: Any,
) -> pl.DataFrame:
    """Writes the warehouse and the report into `out`, and returns the estimates. With no input, it runs the example.

    A table is a path, or a pandas or Polars frame. Any setting of a study file may be a keyword, which then wins.
    `since` is the folder of an earlier run, whose flags are compared with this one's. It may be `out`.
    dbt runs in this process and in `out` as its working directory, so call this from one thread at a time.
    """
    if not (study is None or isinstance(study, str | Path)):
        raise InputError("The first argument is the path of a study file. Give a frame of ads as ads=.")
    path = Path(study) if study else example_study() if ads is None and applications is None else None
    files = [vectors] if isinstance(vectors, str | Path) else vectors
    if since:
        from agelens.audit.since import flags_of_run

        settings["earlier_flags"] = flags_of_run(Path(since))
    with frames_as_files({"ads": ads, "applications": applications, **settings}) as given:
        build(read_study(path, vectors=files, overrides=given), Path(out), select, scheduler)
    with Warehouse(Path(out)) as warehouse:
        return warehouse.frame("from estimates order by all") if warehouse.has("estimates") else pl.DataFrame()


def build(study: Study, out: Path, select: str | None, scheduler: str | None) -> None:
    out = out.absolute()
    if scheduler:
        with cluster(scheduler):  # a wrong address is better found now than after the ads are read
            pass
    with claimed(out):
        inputs = dict(describe_inputs(study).select("input", "key").iter_rows())
        request = [inputs, digest.of_project(), select]
        if outputs.is_repeat(out, request):
            return
        _build(study, inputs, out, select, scheduler)
        with Warehouse(out) as warehouse:
            # A file saved since it was described above has outdated the request.
            if keys.is_repeatable(warehouse.connection) and not keys.outdated(warehouse.connection, inputs):
                outputs.remember(out, request)


def _build(study: Study, inputs: dict[str, str], out: Path, select: str | None, scheduler: str | None) -> None:
    if not select:
        _refuse_review_in_report(study, out)
        outputs.require_room_for_report(out, names.may_write)
    with workspace(out) as scratch:
        with scrubbed(scratch.folder / WAREHOUSE_FILE, inputs, Manifest.of(out).warehouse):
            dbt.build(out, study, select, scheduler)
        with Warehouse(scratch.folder) as warehouse:
            key = keys.of_warehouse(warehouse.connection)
            report = None if select or outputs.has_report(out, key) else scratch.folder / "report"
            if report:
                from agelens.report.write import write_report

                limit_memory(warehouse.connection, scratch.folder / "spill")
                write_report(warehouse, report, outputs.reader_of(out))
        outputs.publish(out, scratch.finish(), key, report)


def _refuse_review_in_report(study: Study, out: Path) -> None:
    review, out = study.review and study.review.resolve(), out.resolve()
    if review and review.is_relative_to(out) and names.may_write(review.relative_to(out).as_posix()):
        raise InputError(
            f"The review file {review} is part of the report, which each run writes again. "
            f"Move it out of {out}, and name it there."
        )


def sql(query: str, *, out: PathLike = "warehouse") -> pl.DataFrame:
    """The result of a query on a built warehouse, which is opened read-only."""
    with Warehouse(Path(out)) as warehouse, users_query():
        return warehouse.frame(query)

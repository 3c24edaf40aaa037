"""Calls dbt in this process, and turns what went wrong into one of our errors."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agelens import digest, progress
from agelens.build import keys
from agelens.build.workers import SCHEDULER
from agelens.errors import BuildError, InputError
from agelens.load.study import describe_inputs
from agelens.paths import PROJECT, WAREHOUSE_FILE, user_cache, written_whole
from agelens.study import Study
from agelens.warehouse import open_file

# dbt parses the project again whenever a path or a variable changes. So it runs inside the output folder, where
# these are the same for every study, and one parse serves them all.
SCRATCH = Path(".agelens-build")
STUDY = SCRATCH / "study.json"
ENVIRONMENT = {
    "AGELENS_WAREHOUSE": (SCRATCH / WAREHOUSE_FILE).as_posix(),
    "AGELENS_SHARDS": "shards",
    "AGELENS_FSYNC": "none",  # the copy is flushed once, when it takes the warehouse's place
    "DO_NOT_TRACK": "1",
}


def build(out: Path, study: Study, select: str | None, scheduler: str | None) -> None:
    """`dbt build` on the warehouse in `out`'s scratch folder. What no change has reached is left as it is."""
    (out / STUDY).write_text(study.model_dump_json(), encoding="utf-8")
    warehouse, target = out / SCRATCH / WAREHOUSE_FILE, (out / SCRATCH / "target").absolute()
    target.mkdir()
    parsed, kept = target / "partial_parse.msgpack", user_cache("dbt") / f"{digest.of_value(PROJECT)[:16]}.msgpack"
    if kept.exists():
        shutil.copyfile(kept, parsed)
    arguments = [
        *("build", "--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT), "--target-path", str(target)),
        *("--vars", f"{{study: {STUDY.as_posix()}}}", "--exclude-resource-type", "unit_test"),
        *("--exclude", "tag:whole_corpus", *([] if select else _unchanged_models(warehouse, study))),
        *("--log-level", "none", "--log-level-file", "none", "--log-path", str(target)),
        *("--fail-fast", "--no-write-json"),
        # The study is always read, or a narrow selector would leave an earlier study's tables looking current.
        *(("--select", select, "load_study") if select else ()),
    ]
    progress.show("Starting dbt")
    try:
        with contextlib.chdir(out), _environment(scheduler):
            outcome = _invoke(arguments)
    finally:
        progress.show("")
    if parsed.exists():
        with written_whole(kept) as scratch:
            shutil.copyfile(parsed, scratch)
    _raise_failure(outcome, select)
    with open_file(warehouse, read_only=False) as connection:
        if select:
            _require_built(outcome, select, keys.built(connection))
        else:
            keys.mark_as_whole(connection)


def _unchanged_models(warehouse: Path, study: Study) -> list[str]:
    if not warehouse.exists():
        return []
    with open_file(warehouse, read_only=True) as connection:
        relations = keys.current(connection, dict(describe_inputs(study).select("input", "key").iter_rows()))
    return sorted(relation.split(".")[1] for relation in relations - {"internal.load_study"})


def _invoke(arguments: list[str]) -> Any:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    from agelens.build.events import progress_alone

    try:
        with progress_alone():
            return dbtRunner().invoke(arguments)
    finally:
        # The adapter would hold the file until the process ends.
        if environment := DuckDBConnectionManager._ENV:
            environment.close()
        DuckDBConnectionManager.close_all_connections()


@contextlib.contextmanager
def _environment(scheduler: str | None) -> Iterator[None]:
    """The user's settings for other dbt projects do not apply here."""
    before = dict(os.environ)
    for name in before:
        if name.startswith("DBT_"):
            del os.environ[name]
    os.environ.update(ENVIRONMENT | ({SCHEDULER: scheduler} if scheduler else {}))
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def _raise_failure(outcome: Any, select: str | None) -> None:
    if isinstance(outcome.exception, KeyboardInterrupt | OSError):
        raise outcome.exception
    if outcome.exception:
        _raise_input_error(str(outcome.exception))
        if select and re.search("selector|method name", str(outcome.exception)):
            raise InputError(f"--select {select} is not a dbt selector. Try +ad_scores.")
        raise BuildError(str(outcome.exception)) from outcome.exception
    results = outcome.result.results
    failed = [result for result in results if result.status in ("error", "fail")]
    for result in failed:
        _raise_input_error(result.message or "")
        if select and re.search(r"Catalog Error: .* does not exist", result.message or ""):
            raise _needs_parents(result.node.name)
    if failed:
        raise BuildError("\n".join(f"{result.node.name}: {result.message}" for result in failed))


def _raise_input_error(message: str) -> None:
    """dbt turns a job's or a hook's exception into text."""
    if found := re.search(r"InputError: (.*)", message):
        raise InputError(found[1])


def _require_built(outcome: Any, select: str, built: set[str]) -> None:
    """A model that was built on an outdated parent has been dropped with it."""
    nodes = [result.node for result in outcome.result.results if result.node.resource_type in ("model", "seed")]
    if len(nodes) == 1 and "load_study" not in select:
        raise InputError(f"--select {select} matches no model. Try +ad_scores.")
    for node in nodes:
        if f"{node.schema}.{node.alias}".lower() not in built:
            raise _needs_parents(node.name)


def _needs_parents(name: str) -> InputError:
    return InputError(f"{name} needs a model that is missing or out of date. Select +{name} to build both.")

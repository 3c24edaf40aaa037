"""Puts a report's files into the output folder, and takes an outdated one's out. Other files there are never touched."""

import json
from pathlib import Path

import duckdb
import polars as pl

from agelens import digest
from agelens.paths import WAREHOUSE_FILE, written_whole
from agelens.warehouse import file_of

LAST_RUN = ".last_run"
MANIFEST = ".outputs.json"


def answer(out: Path, request: object) -> bool:
    """Whether the last run was asked the same, and nothing has touched its files since. Then dbt need not even start."""
    return (out / LAST_RUN).exists() and (out / LAST_RUN).read_text() == _state(out, request)


def remember(out: Path, request: object) -> None:
    (out / LAST_RUN).write_text(_state(out, request))


def _state(out: Path, request: object) -> str:
    files = [out / name for name in (WAREHOUSE_FILE, *_listed(out)["files"])]
    return digest.of_value([request, [digest.identity(file) for file in files if file.exists()]])


def are_current(out: Path, key: str) -> bool:
    listed = _listed(out)
    return listed["key"] == key and all((out / name).is_file() for name in listed["files"])


def replace_outputs(out: Path, new: Path, key: str | None) -> None:
    """Moves the files under `new` into `out`. With no such folder, it only removes the old ones."""
    _replace(out, {file.relative_to(new).as_posix(): file for file in new.rglob("*") if file.is_file()}, key)


def _replace(out: Path, files: dict[str, Path], key: str | None) -> None:
    names, old = sorted(files), _listed(out)["files"]
    if not names and not old:
        return
    # Listed first, so that a run killed halfway leaves nothing that the next one does not know of.
    _list(out, None, sorted({*old, *names}))
    for name in names:
        (out / name).parent.mkdir(exist_ok=True)
        files[name].replace(out / name)
    for name in set(old) - set(names):
        if (out / name).resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
    _list(out, key, names)


def retire_for_new_inputs(connection: duckdb.DuckDBPyConnection, inputs: pl.DataFrame) -> None:
    """Plain dbt writes no report, and must not leave one of an earlier study beside the warehouse."""
    before = connection.sql("select key from internal.build_keys where relation like 'input:%'").pl()
    if (path := file_of(connection)) and set(before["key"]) != set(inputs["key"]):
        _replace(Path(path).parent, {}, None)


def _listed(out: Path) -> dict:
    path = out / MANIFEST
    return json.loads(path.read_text()) if path.exists() else {"key": None, "files": []}


def _list(out: Path, key: str | None, names: list[str]) -> None:
    with written_whole(out / MANIFEST) as scratch:
        scratch.write_text(json.dumps({"key": key, "files": names}))

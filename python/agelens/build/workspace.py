"""The output folder. A run builds in a copy of the warehouse and renames it into place, so it fails harmlessly."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from agelens.build.dbt import SCRATCH
from agelens.build.manifest import locked, not_ours
from agelens.build.outputs import require_folder
from agelens.errors import InputError
from agelens.paths import WAREHOUSE_FILE
from agelens.warehouse import open_file

MARK = "agelens-deletes-this-folder"


@dataclass(frozen=True)
class Scratch:
    folder: Path  # holds a copy of the warehouse
    finish: Callable[[], Path]  # gives the copy, ready to take the original's place


@contextmanager
def claimed(out: Path) -> Iterator[None]:
    """Keeps other runs out of the folder, and refuses at once if its warehouse could not be replaced."""
    warehouse = (out / WAREHOUSE_FILE).resolve()
    for path in (out.resolve(), warehouse):
        if "?" in str(path):
            raise InputError(f'DuckDB cannot write to {path}, because of the "?". Rename it, or choose another --out.')
    with locked(out):
        require_folder(out / "shards")
        if warehouse.exists():
            _checkpoint(warehouse)
            open_file(warehouse, read_only=True).close()
        elif not warehouse.parent.is_dir():
            raise InputError(f"{out / WAREHOUSE_FILE} links into {warehouse.parent}, which is missing. Mend the link.")
        yield


@contextmanager
def workspace(out: Path) -> Iterator[Scratch]:
    folder = out / SCRATCH
    copy = folder / WAREHOUSE_FILE

    def finish() -> Path:
        _checkpoint(copy)
        if os.name != "posix":  # where an open file cannot be replaced
            held.close()
        return copy

    with _scratch_folder(folder), ExitStack() as held:
        held.enter_context(_copied_and_held((out / WAREHOUSE_FILE).resolve(), copy))
        yield Scratch(folder, finish)


@contextmanager
def _scratch_folder(folder: Path) -> Iterator[None]:
    """The mark is the first file in and the last out, so what a killed run leaves is known to be ours."""
    if folder.is_symlink() or folder.is_file() or (any(folder.glob("*")) and not (folder / MARK).exists()):
        raise not_ours(folder)
    folder.mkdir(exist_ok=True)
    (folder / MARK).touch()
    _empty(folder)
    try:
        yield
    finally:
        with suppress(OSError):  # the next run tries again
            _empty(folder)
            shutil.rmtree(folder)


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name != MARK:
            path.unlink()


@contextmanager
def _copied_and_held(warehouse: Path, copy: Path) -> Iterator[None]:
    """Keeps writers out, whose changes the copy would not have. Readers come and go as they like."""
    if not warehouse.exists():
        _log_of(warehouse).unlink(missing_ok=True)  # it would be replayed into the new file
        yield
        return
    _checkpoint(warehouse)
    # Closing any handle on a file gives up this process's locks on it, so the one that is copied from stays open.
    with warehouse.open("rb") as original, open_file(warehouse, read_only=True):
        with copy.open("wb") as file:
            shutil.copyfileobj(original, file, 8 << 20)
        shutil.copymode(warehouse, copy)
        yield


def _checkpoint(warehouse: Path) -> None:
    """A table may exist only in the write-ahead log, which a copy or a rename would leave behind."""
    if _log_of(warehouse).exists():
        with open_file(warehouse, read_only=False) as connection:
            connection.execute("checkpoint")


def _log_of(warehouse: Path) -> Path:
    return warehouse.with_name(warehouse.name + ".wal")

"""The output folder. A run builds in a copy of the warehouse and renames it into place, so it fails harmlessly."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import filelock

from agelens.build.dbt import SCRATCH
from agelens.errors import InputError
from agelens.files import writing_to
from agelens.paths import WAREHOUSE_FILE
from agelens.warehouse import open_file


@dataclass(frozen=True)
class Scratch:
    folder: Path  # holds a copy of the warehouse
    commit: Callable[[], None]  # puts the copy in the original's place


@contextmanager
def workspace(out: Path) -> Iterator[Scratch]:
    folder, warehouse = out / SCRATCH, out / WAREHOUSE_FILE

    def commit() -> None:
        _checkpoint(folder / WAREHOUSE_FILE)
        with (folder / WAREHOUSE_FILE).open("rb+") as file:
            os.fsync(file)
        if os.name != "posix":  # where an open file cannot be replaced
            held.close()
        (folder / WAREHOUSE_FILE).replace(warehouse)

    with ExitStack() as held:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            held.enter_context(_copied_and_held(warehouse, folder / WAREHOUSE_FILE))
            yield Scratch(folder, commit)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Keeps other runs out of the folder, and refuses at once if another program can write to the warehouse."""
    with writing_to(out):
        out.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(out / ".lock").acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(
                f"Another `agelens run` is writing to {out}. Wait for it, or choose another --out."
            ) from None
        with lock:
            if (out / WAREHOUSE_FILE).exists():
                _checkpoint(out / WAREHOUSE_FILE)
                open_file(out / WAREHOUSE_FILE, read_only=True).close()
            yield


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

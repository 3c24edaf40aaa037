"""SHA-256 digests of inputs and code: what decides whether a result is still current."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from agelens.paths import PACKAGE, PROJECT, user_cache, written_whole

REMEMBER_FROM_BYTES = 64 << 20


def of_value(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def of_path(path: Path) -> str:
    """A file's or a folder's content. A large file is read again only if its size, times or inode changed."""
    if path.is_dir():
        return of_files(path.rglob("*"), path)
    if path.stat().st_size < REMEMBER_FROM_BYTES:
        return _of_bytes(path)
    note = user_cache("digests") / identity(path)
    if not note.exists():
        with written_whole(note) as scratch:
            scratch.write_text(_of_bytes(path))
    return note.read_text()


def identity(path: Path) -> str:
    """Changes whenever a file is written or replaced, and does not read it."""
    status = path.stat()
    return of_value([status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns])


def of_files(files: Iterable[Path], root: Path) -> str:
    return of_value({file.relative_to(root).as_posix(): _of_bytes(file) for file in files if file.is_file()})


@cache
def of_code() -> str:
    """The code that models call. Each model's own file is covered by its dbt checksum."""
    package = [
        *PACKAGE.rglob("*.py"),
        *(PACKAGE / "report" / "templates").glob("*.*"),
        PACKAGE / "example" / "study.toml",
    ]
    shared = [*(PROJECT / "macros").rglob("*.sql"), PROJECT / "dbt_project.yml"]
    return of_value([of_files(package, PACKAGE), of_files(shared, PROJECT)])


def of_project() -> str:
    """The models, seeds and data tests."""
    folders = [PROJECT / "models", PROJECT / "seeds", PROJECT / "tests" / "data"]
    return of_files((file for folder in folders for file in folder.rglob("*")), PROJECT)


def _of_bytes(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

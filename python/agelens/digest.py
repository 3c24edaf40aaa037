"""SHA-256 digests of inputs and code: what decides whether a result is still current."""

import ast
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
    """A file's or a folder's content. A file is read again only if its size, times or inode changed."""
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
    """All of the package's code."""
    templates = (PACKAGE / "report" / "templates").glob("*.*")
    return of_files([*PACKAGE.rglob("*.py"), *templates, PACKAGE / "example" / "study.toml"], PACKAGE)


def of_project() -> str:
    """The package and the dbt project."""
    folders = [PROJECT / name for name in ("macros", "models", "seeds", "snapshots", "tests/data")]
    files = [PROJECT / "dbt_project.yml", *(file for folder in folders for file in folder.rglob("*"))]
    return of_value([of_code(), of_files(files, PROJECT)])


def of_imports(code: str) -> str:
    """The package's modules that some code imports, those that they import, and so on."""
    found, waiting = set[Path](), set(_imported_by(code))
    while waiting:
        found |= waiting
        waiting = {module for file in waiting for module in _imported_by(file.read_text(encoding="utf-8"))} - found
    return of_files(found, PACKAGE)


@cache
def _imported_by(code: str) -> frozenset[Path]:
    names = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
    paths = [PACKAGE.joinpath(*name.split(".")[1:]) for name in names if name.startswith("agelens.")]
    return frozenset(
        file for path in paths for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()
    )


def _of_bytes(path: Path) -> str:
    return _of_bytes_as_saved(path, identity(path))


@cache
def _of_bytes_as_saved(path: Path, _identity: str) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

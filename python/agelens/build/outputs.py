"""Puts our files into an output folder, and takes outdated ones out. A file of the user's is never touched."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from agelens import digest
from agelens.build.manifest import MANIFEST, Manifest, locked, not_ours
from agelens.build.swap import Change, swap
from agelens.errors import InputError
from agelens.files import writing_to
from agelens.paths import WAREHOUSE_FILE

REPORT_FOLDERS = ("figures", "tables")


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes all of the files or none, and leaves those that other commands wrote there."""
    with locked(folder, wait_seconds=2):
        before = Manifest.of(folder)
        swap(_changes(folder, before, before, files))


def require_room_for_report(out: Path, may_write: Callable[[str], bool]) -> None:
    """Refuses now what `publish` would refuse after the build."""
    manifest = Manifest.of(out)
    for name in REPORT_FOLDERS:
        require_folder(out / name)
    for folder in (out, *(out / name for name in REPORT_FOLDERS)):
        for path in sorted(folder.glob("*")):
            name = path.relative_to(out).as_posix()
            if may_write(name) and not manifest.may_replace(out, name):
                raise not_ours(path)


def has_report(out: Path, key: str) -> bool:
    """Whether the whole report is there, as today's code writes it from the warehouse with this key."""
    manifest = Manifest.of(out)
    is_current = (manifest.key, manifest.code) == (key, digest.of_code())
    return is_current and all(manifest.is_intact(out, name) for name in manifest.files)


def reader_of(out: Path) -> Callable[[str], bytes | None]:
    """Reads a file by its path from `out`, if it is still as we wrote it."""
    manifest = Manifest.of(out)
    return lambda name: (out / name).read_bytes() if manifest.is_intact(out, name) else None


def publish(out: Path, warehouse: Path, key: str, report: Path | None) -> None:
    """Moves a new warehouse into `out`, together with the files under `report`. An outdated report goes in any case."""
    before = Manifest.of(out).model_copy(update={"warehouse": key})
    if report:
        files = {file.relative_to(report).as_posix(): file.read_bytes() for file in report.rglob("*") if file.is_file()}
        after = before.model_copy(update={"key": key, "code": digest.of_code(), "files": sorted(files)})
        changes = _changes(out, before, after, files)
    else:
        changes = _retirement(out, before, key) or [(out / MANIFEST, before.as_bytes())]
    swap([*changes, (out / WAREHOUSE_FILE, warehouse)])


def retire_unless(folder: Path, key: str) -> None:
    """Plain dbt writes no report, and must not leave one beside a warehouse that it was not made from."""
    with writing_to(folder):
        if changes := _retirement(folder, Manifest.of(folder), key):
            swap(changes)


def is_repeat(out: Path, request: object) -> bool:
    """Whether the last run was asked the same, and nothing has touched its files since. Then dbt need not even start."""
    manifest = Manifest.of(out)
    return manifest.last_run == _state(out, manifest.files, request)


def remember(out: Path, request: object) -> None:
    manifest = Manifest.of(out)
    manifest.last_run = _state(out, manifest.files, request)
    swap([(out / MANIFEST, manifest.as_bytes())])


def _state(out: Path, report: Iterable[str], request: object) -> str:
    files = [out / name for name in (WAREHOUSE_FILE, *report)]
    return digest.of_value([request, [digest.identity(file) for file in files if file.exists()]])


def _retirement(folder: Path, before: Manifest, key: str) -> list[Change]:
    if before.key == key or not before.files:
        return []
    return _changes(folder, before, before.model_copy(update={"key": None, "code": None, "files": []}), {})


def _changes(folder: Path, before: Manifest, after: Manifest, files: Mapping[str, bytes]) -> list[Change]:
    """Writes `files`, and deletes those that leave the report unless the user has edited them."""
    for name in files:
        require_folder((folder / name).parent)
        if not before.may_replace(folder, name):
            raise not_ours(folder / name)
    leaving = set(before.files) - set(after.files)
    deleted = [name for name in sorted(leaving) if (folder / name).exists() and before.may_replace(folder, name)]
    new = {name: [hashlib.sha256(content).hexdigest()] for name, content in files.items()}
    staying = {name: digests for name, digests in before.sha256.items() if name not in leaving}
    # Recorded first, so that a run killed halfway leaves nothing that the next one takes for the user's, or for current.
    either = {
        name: digests + ([digest.of_path(folder / name)] if (folder / name).exists() else [])
        for name, digests in new.items()
    }
    meanwhile = Manifest(key=None, files=sorted({*before.files, *after.files}), sha256=before.sha256 | either)
    return [
        (folder / MANIFEST, meanwhile.as_bytes()),
        *((folder / name, content) for name, content in files.items()),
        *((folder / name, None) for name in deleted),
        (folder / MANIFEST, after.model_copy(update={"sha256": staying | new}).as_bytes()),
    ]


def require_folder(path: Path) -> None:
    if (path.exists() or path.is_symlink()) and not path.is_dir():
        raise InputError(
            f"{path} is not a folder, and agelens needs one of that name. Move it, or choose another --out."
        )

"""The record of which files in a folder are ours, and the lock that guards it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Self

import filelock
from pydantic import BaseModel, ConfigDict, field_validator

from agelens import digest
from agelens.errors import InputError
from agelens.files import writing_to

LOCK = ".lock"
MANIFEST = ".outputs.json"


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    key: str | None  # of the warehouse that the report was made from
    files: list[str]  # the report's
    code: str | None = None  # the digest of the code that wrote the report
    # What each file of ours may hold: two digests while it is being replaced. Version 0.1.0 recorded none.
    sha256: dict[str, list[str]] = {}
    warehouse: str | None = None  # the key of the warehouse that the last run left
    last_run: str | None = None

    @field_validator("files")
    @classmethod
    def _stay_inside(cls, names: list[str]) -> list[str]:
        if any(path.anchor or ".." in path.parts for path in map(PureWindowsPath, names)):
            raise ValueError("a name leads out of the folder")
        return names

    @classmethod
    def of(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        if not path.exists():
            return cls(key=None, files=[])
        try:
            return cls.model_validate_json(path.read_bytes())
        except (ValueError, IsADirectoryError):
            raise not_ours(path) from None

    def as_bytes(self) -> bytes:
        return self.model_dump_json(indent=1).encode()

    def is_intact(self, folder: Path, name: str) -> bool:
        """Whether the file is known to be as we wrote it."""
        path = folder / name
        return name in self.sha256 and path.is_file() and digest.of_path(path) in self.sha256[name]

    def may_replace(self, folder: Path, name: str) -> bool:
        """Whether nobody's work would be lost with the file."""
        path = folder / name
        if not path.is_file():
            return not path.exists()
        if name in self.sha256:
            return not path.stat().st_size or self.is_intact(folder, name)
        return name in self.files


def not_ours(path: Path) -> InputError:
    return InputError(
        f"{path} was not written by agelens, or has been edited since, and agelens needs that name. "
        "Move or rename it, or choose another --out."
    )


@contextmanager
def locked(folder: Path, wait_seconds: float = 0) -> Iterator[None]:
    """Makes the folder, and keeps other jobs out of it."""
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / LOCK
        # Taking the lock would empty the file.
        if path.is_symlink() or path.is_dir() or (path.exists() and path.stat().st_size):
            raise not_ours(path)
        try:
            lock = filelock.FileLock(path).acquire(timeout=wait_seconds)
        except filelock.Timeout:
            raise InputError(
                f"Another `agelens run` is writing to {folder}. Wait for it, or choose another --out."
            ) from None
        with lock:
            yield

"""Replaces several files together, or none of them."""

import glob
import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from agelens.errors import InputError

STAGED = "agelens-staged"

# A file, and what it is to hold: these bytes, or a file that is moved. None deletes it.
Change = tuple[Path, bytes | Path | None]


@dataclass(frozen=True)
class _Step:
    target: Path
    new: Path | None  # None deletes the target
    old: Path | None  # a copy of the target, if there is one to go back to

    def is_done(self) -> bool:
        return not (self.new or self.target).exists()


def swap(changes: Sequence[Change]) -> None:
    """Makes the changes in order, through links. The last one settles them all, so it may be too large to undo.

    Everything is first put beside its target, which may be on another disk, so that only renames are left.
    """
    targets = [path.resolve() for path, _ in changes]
    with ExitStack() as tidy:
        for target in targets:
            if not target.parent.exists():
                target.parent.mkdir()
                tidy.callback(_remove_if_empty, target.parent)
            _remove_staged(target)  # what a killed run left
            tidy.callback(_remove_staged, target)
        steps = [
            _stage(target, content, number, is_last=number == len(changes))
            for number, (target, (_, content)) in enumerate(zip(targets, changes, strict=True), start=1)
        ]
        _take_all(steps)


def _stage(target: Path, content: bytes | Path | None, number: int, is_last: bool) -> _Step:
    new, old = (target.with_name(f".{target.name}.{age}-{number}.{STAGED}") for age in ("new", "old"))
    if target.exists() and not is_last:
        shutil.copy2(target, old)
    if content is not None:
        if isinstance(content, Path):
            shutil.move(content, new)
        else:
            new.write_bytes(content)
        if is_last:
            with new.open("rb+") as file:
                os.fsync(file)
        if target.exists():
            shutil.copymode(target, new)
    return _Step(target, None if content is None else new, old if old.exists() else None)


def _take_all(steps: list[_Step]) -> None:
    try:
        for step in steps:
            try:
                _put(step.new, step.target)
            except PermissionError:
                raise InputError(
                    f"{step.target} cannot be replaced, so nothing was changed. "
                    "Close any program that has it open, and run again."
                ) from None
    finally:
        if not steps[-1].is_done():
            for step in reversed(steps):
                if step.is_done():
                    _put(step.old, step.target)


def _put(source: Path | None, target: Path) -> None:
    if source:
        source.replace(target)
    else:
        target.unlink(missing_ok=True)


def _remove_staged(target: Path) -> None:
    for file in target.parent.glob(f".{glob.escape(target.name)}.*.{STAGED}"):
        file.unlink()


def _remove_if_empty(folder: Path) -> None:
    if not any(folder.iterdir()):
        folder.rmdir()

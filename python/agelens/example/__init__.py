"""The example study: generated ads, and simulated callbacks with a planted effect."""

import shutil
from pathlib import Path

from agelens.errors import InputError
from agelens.paths import written_whole
from agelens.study import example_file

FILES = ("ads.csv", "applications.csv", "study.toml")


def init(folder: str | Path) -> Path:
    """Writes a commented study.toml and the example's files into `folder`, and returns the study's path."""
    folder = Path(folder)
    if taken := [name for name in FILES if (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} already exists. Choose another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _write(folder)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from None


def example_study() -> Path:
    """The example's study file in the user's cache, written if this version has not yet."""
    file = example_file()
    return file if file.exists() else _write(file.parent)


def _write(folder: Path) -> Path:
    from agelens.example.generate import generate

    for name, frame in zip(FILES, generate(), strict=False):
        with written_whole(folder / name) as scratch:
            frame.write_csv(scratch)
    with written_whole(folder / "study.toml") as scratch:
        shutil.copyfile(Path(__file__).with_name("study.toml"), scratch)
    return folder / "study.toml"

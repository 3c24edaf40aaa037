"""Where the dbt project and the per-user cache are, and how files are put in place."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the dbt project inside the package; a checkout has it at the top.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent
WAREHOUSE_FILE = "agelens.duckdb"


def user_cache(*parts: str) -> Path:
    folder = Path(os.environ.get("AGELENS_CACHE") or platformdirs.user_cache_dir("agelens")).absolute().joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A scratch path that replaces `path` on success, so that nobody ever reads half a file."""
    scratch = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def training_record(vectors: Path) -> Path:
    return vectors.with_name(vectors.name + ".json")


def plan_beside(study: Path) -> Path:
    return study.with_suffix(".plan.md")

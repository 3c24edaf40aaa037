"""Where the dbt project and the per-user cache are, and how files are put in place."""

import atexit
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the dbt project inside the package; a checkout has it at the top.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent
WAREHOUSE_FILE = "agelens.duckdb"


def user_cache(*parts: str) -> Path:
    """A folder of the cache. If that cannot be written, a temporary one stands in until the process ends."""
    folder = Path(os.environ.get("AGELENS_CACHE") or platformdirs.user_cache_dir("agelens")).absolute().joinpath(*parts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return _stand_in(folder)
    return folder


@cache
def _stand_in(folder: Path) -> Path:
    """It links to what a read-only cache holds, so that nothing is made twice."""
    temporary = Path(tempfile.mkdtemp(prefix="agelens-"))
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    with suppress(OSError):
        for file in folder.iterdir():
            if file.is_file() and file.stat().st_size:  # an empty one is a lock
                (temporary / file.name).symlink_to(file)
    return temporary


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

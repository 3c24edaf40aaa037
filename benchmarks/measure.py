"""Times a command from start to exit, with the peak memory of all its processes, and prints the medians of runs."""

import contextlib
import math
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

import psutil
from cpuinfo import get_cpu_info

SHARED = Path(__file__).resolve().parents[2] / "shared"
REFERENCE = SHARED / "reference"
VECTORS = SHARED / "data" / "vectors" / "google_news_300.bin"
AGELENS = Path(sys.executable).with_name("agelens")
# Containers set these, and they slow us and the peers alike: OpenBLAS should pick its kernels, and Python keep its bytecode.
HANDICAPS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float = math.nan


@dataclass(frozen=True)
class Row:
    job: str
    ours: Cost | None
    peer_name: str
    theirs: Cost | None


_rows: list[Row] = []  # of the run in progress


def measure(*command: object, env: dict[str, str] | None = None, **options: object) -> Cost:
    """`env` is added to the environment."""
    env = {name: value for name, value in os.environ.items() if name not in HANDICAPS} | (env or {})
    with tempfile.TemporaryFile() as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen([str(part) for part in command], stdout=output, stderr=output, env=env, **options)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            with contextlib.suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - started
        if process.returncode not in (0, 3):
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read().decode()}")
    return Cost(seconds, peak / 1e9)


def timed(job: Callable[[], object]) -> Cost:
    started = time.perf_counter()
    job()
    return Cost(time.perf_counter() - started)


def make_ads(count: int, seed: int, folder: Path) -> Path:
    path = folder / f"ads_{count}_{seed}.parquet"
    if not path.exists():
        measure(sys.executable, REFERENCE / "make_ads.py", count, path, "--seed", seed)
    return path


@cache
def peer(ads: Path, name: str = "numpy") -> Cost:
    """Timed once in a run, at its fastest: with one BLAS thread."""
    command = [sys.executable, REFERENCE / "scores.py", ads, VECTORS, ads.with_name("peer.parquet"), "--peer", name]
    return measure(*command, env={"OPENBLAS_NUM_THREADS": "1"})


def heading(runs: int) -> None:
    processor = get_cpu_info()
    avx = "with" if "avx512f" in processor["flags"] else "without"
    print(f"{psutil.cpu_count()} cores of {processor['brand_raw']}, {avx} AVX-512. Python {platform.python_version()}.")
    print(f"Each figure is the median of {runs} runs.\n" if runs > 1 else "Each figure is from one run.\n")
    print("| Job | Seconds | Peak GB | Peer | Peer's seconds | Peer ÷ ours |\n|---|--:|--:|---|--:|--:|")


def report(job: str, ours: Cost | None = None, peer_name: str = "", theirs: Cost | None = None) -> None:
    """Adds a row to the table. Without a cost it is a note, and the first run's is printed."""
    _rows.append(Row(job, ours, peer_name, theirs))


def print_medians(group: Callable[[Path], None], runs: int) -> None:
    """Each run has an empty folder, and times its peers again."""
    tables = []
    for _ in range(runs):
        _rows.clear()
        peer.cache_clear()
        with tempfile.TemporaryDirectory() as folder:
            group(Path(folder))
        tables.append(list(_rows))
    for rows in zip(*tables, strict=True):
        ours, theirs = _median([row.ours for row in rows]), _median([row.theirs for row in rows])
        print(_line(Row(rows[0].job, ours, rows[0].peer_name, theirs)), flush=True)


def _median(costs: list[Cost | None]) -> Cost | None:
    known = [cost for cost in costs if cost]
    return Cost(median(cost.seconds for cost in known), median(cost.peak_gb for cost in known)) if known else None


def _line(row: Row) -> str:
    if not row.ours:
        return f"| ({row.job}) | | | | | |"
    memory = "" if math.isnan(row.ours.peak_gb) else f"{row.ours.peak_gb:.2f}"
    versus = f"{row.theirs.seconds:,.1f} | {row.theirs.seconds / row.ours.seconds:,.2f}" if row.theirs else " | "
    return f"| {row.job} | {row.ours.seconds:,.2f} | {memory} | {row.peer_name} | {versus} |"

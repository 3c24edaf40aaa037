"""Times a command from start to exit, with the peak memory of all its processes."""

import contextlib
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

SHARED = Path(__file__).resolve().parents[2] / "shared"
REFERENCE = SHARED / "reference"
VECTORS = SHARED / "data" / "vectors" / "google_news_300.bin"
AGELENS = Path(sys.executable).with_name("agelens")


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float = float("nan")


def measure(*command: object, **options: object) -> Cost:
    with tempfile.TemporaryFile() as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen([str(part) for part in command], stdout=output, stderr=output, **options)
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
    return measure(sys.executable, REFERENCE / "scores.py", ads, VECTORS, ads.with_name("peer.parquet"), "--peer", name)


def heading() -> None:
    print(f"{psutil.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Job | Seconds | Peak GB | Peer | Peer's seconds | Peer ÷ ours |\n|---|--:|--:|---|--:|--:|")


def report(job: str, ours: Cost, peer_name: str = "", theirs: Cost | None = None) -> None:
    memory = "" if ours.peak_gb != ours.peak_gb else f"{ours.peak_gb:.2f}"
    versus = f"{theirs.seconds:,.1f} | {theirs.seconds / ours.seconds:,.2f}" if theirs else " | "
    print(f"| {job} | {ours.seconds:,.2f} | {memory} | {peer_name} | {versus} |", flush=True)

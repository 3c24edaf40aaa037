"""Progress, decompression and LaTeX escaping."""

import bz2
import gzip
import lzma
import os
import select
import subprocess
import sys
import time
from contextlib import redirect_stderr

import pytest
from backports import zstd

from agelens import InputError, progress
from agelens.files import open_file
from agelens.report.latex import escaped
from helpers import program


def test_a_quick_step_shows_nothing_in_a_log_and_a_slow_one_whole_lines(capsys, monkeypatch):
    with progress.step("Quick", 2) as advance:
        advance(1)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.01)
    with progress.reading("Reading {n}\x1b[2J.csv") as reach:
        for share in (0.25, 0.5):
            time.sleep(0.02)
            reach(share)
    lines = capsys.readouterr().err.split("\n")
    assert [line.split(", about ")[0] for line in lines] == [
        *(rf"Reading {{n}}\x1b[2J.csv: {n}%" for n in (25, 50)),
        "",
    ]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma), ("ZST", zstd)])
def test_a_compressed_file_is_read_whole_or_refused(suffix, module, tmp_path):
    def read(data):
        (tmp_path / f"ads.csv.{suffix}").write_bytes(data)
        with open_file(tmp_path / f"ads.csv.{suffix}") as opened:
            return opened.suffix, opened.stream.read()

    packed = module.compress(b"text\n" * 1000)
    assert read(packed * 2) == (".csv", b"text\n" * 2000)
    with pytest.raises(InputError, match="truncated"):
        read(packed[:-5])
    with pytest.raises(InputError, match="cannot be read"):
        read(b"text that was never compressed")


def test_any_character_compiles_in_plain_latex(tmp_path):
    assert escaped("50% é Ж") == r"50\% \'e {[}U+0416]"
    body = "\n\n".join(escaped(chr(code) + "a") for code in [*range(0x500), *range(0x2000, 0x2300)])
    (tmp_path / "all.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    done = subprocess.run([program("pdflatex"), "-halt-on-error", "all"], cwd=tmp_path, capture_output=True, input=b"")
    assert done.returncode == 0, done.stdout[-1500:]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_one_line_that_is_redrawn(monkeypatch):
    screen, device = os.openpty()
    monkeypatch.setattr(progress, "TERMINAL_SECONDS", 0)
    with os.fdopen(device, "w") as terminal, redirect_stderr(terminal), progress.step("Fitting", 4) as advance:
        advance(1)
        drawn = b""
        while b"25%" not in drawn and select.select([screen], [], [], 2)[0]:
            drawn += os.read(screen, 4096)
    os.close(screen)
    assert b"\rFitting: 25%" in drawn
    assert b"\n" not in drawn

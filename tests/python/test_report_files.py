"""The report's files, opened by the programs that people open them with."""

import csv
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
import zipfile

import pandas as pd
import polars as pl
import pytest

import agelens
from agelens.build.outputs import reader_of
from agelens.report import figures, names, vega
from agelens.report.highlight import Piece, pieces
from agelens.report.write import write_report
from helpers import FIGURES, SHOWN, assert_r_refits, program


def words_of(svg):
    return " ".join("".join(ET.parse(svg).getroot().itertext()).split())


def test_every_figure_is_a_file_that_has_its_key_and_says_it_is_simulated(small_out):
    assert {path.stem for path in (small_out / "figures").glob("*.pdf")} == FIGURES
    for name in FIGURES:
        assert "SIMULATED" in (small_out / "figures" / f"{name}.svg").read_text()
    assert "A filled point has p < 0.05" in words_of(small_out / "figures" / "figure_6.svg")
    for path in (small_out / "tables").glob("*.csv"):
        assert pl.read_csv(path.read_bytes(), infer_schema=False)["is_simulated"][0] in ("true", "1"), path.name


def test_hostile_text_stays_text_in_the_figures(hostile_out):
    for path in (hostile_out / "figures").glob("*.svg"):
        assert "<b>{{ 1 }}'" in words_of(path)


def test_hostile_text_is_no_formula(hostile_out):
    cells = [cell for path in (hostile_out / "tables").glob("*.csv") for row in csv.reader(path.open()) for cell in row]
    assert "'" + SHOWN in cells
    assert not [cell for cell in cells if cell.startswith("=") or "\x1b" in cell]
    with zipfile.ZipFile(hostile_out / "tables" / "tables.xlsx") as book:
        assert not [name for name in book.namelist() if b"<f>" in book.read(name)]
    assert SHOWN in list(
        pd.read_excel(hostile_out / "tables" / "tables.xlsx", "verdicts data", engine="calamine")["term"]
    )


@pytest.mark.parametrize("which", ["small_out", "hostile_out"])
def test_the_latex_compiles_and_fits_a_plain_article(which, request, tmp_path):
    folder = shutil.copytree(request.getfixturevalue(which) / "tables", tmp_path / "tables")
    for _ in range(2):
        done = subprocess.run(
            [program("pdflatex"), "-halt-on-error", "all_tables"], cwd=folder, capture_output=True, input=b""
        )
        assert done.returncode == 0, done.stdout[-1500:]
    if which == "small_out":
        assert "[12pt]{article}" in (folder / "all_tables.tex").read_text()
        assert not re.search("Overfull|undefined|multiply", done.stdout.decode())
        table = (folder / "table_4.tex").read_text()
        assert (r"\label{tab:table_4}" in table, "Table 4" in table) == (True, False)
    text = subprocess.run([program("pdftotext"), folder / "all_tables.pdf", "-"], capture_output=True, text=True).stdout
    assert "Baseline rate" in text
    assert ("<script>alert(1)</script> {{ 1 }} 50% & \\x" in text) == (which == "hostile_out")


@pytest.mark.parametrize("which", ["small_out", "hostile_out"])
def test_r_gives_the_warehouses_numbers(which, request, tmp_path):
    out = request.getfixturevalue(which)
    folder = shutil.copytree(out / "tables", tmp_path / "tables")
    subprocess.run([program("Rscript"), "refit.R"], cwd=folder, check=True, capture_output=True)
    theirs, ours = pl.read_csv(folder / "refit.csv"), agelens.sql("from table_4 order by cell, term_order", out=out)
    for column in ("estimate", "std_error", "n"):
        assert theirs[column].to_list() == pytest.approx(ours[column].to_list(), abs=1e-6)
    assert_r_refits(folder, out)


def test_the_stata_file_holds_the_sample(small_out, small):
    sample = pd.read_stata(small_out / "tables" / "estimation_sample.dta")
    expected = small.row(
        "select count(*) as n, sum(memory) as total from estimation_sample where spec = 'baseline' and has_regressors"
    )
    assert (len(sample), sample["memory"].sum()) == (expected["n"], pytest.approx(expected["total"]))


def test_a_rerun_draws_only_the_charts_that_changed(small, small_out, tmp_path, monkeypatch):
    counts, run = [], vega.in_another_process
    monkeypatch.setattr(vega, "in_another_process", lambda convert, new: counts.append(len(new)) or run(convert, new))
    monkeypatch.setitem(figures.MODELS, "raw", "Unadjusted")
    write_report(small, tmp_path, reader_of(small_out))
    assert counts == [1, 1]
    before, after = (
        {file.name: file.read_bytes() for file in (out / "figures").iterdir()} for out in (small_out, tmp_path)
    )
    assert {name for name in before if before[name] != after[name]} == {"gaps.pdf", "gaps.svg"}
    assert all(names.may_write(file.relative_to(tmp_path).as_posix()) for file in tmp_path.glob("*/*"))


def test_quotes_are_the_ads_own_text(small):
    for row in small.frame("from top_phrases(['sim-0001', '007']) join ads using (ad_id)").iter_rows(named=True):
        assert row["quote"] == row["text"][row["start_offset"] : row["end_offset"]]
        assert row["quote"].lower().startswith(row["ngram"].split()[0]) and row["quote"].lower().endswith(
            row["ngram"].split()[2]
        )
    best = "select max(abs(similarity - max)) from top_phrases(['sim-0001'], 1) join baseline_scores using (ad_id, stereotype)"
    assert small.value(best) < 2e-5


def test_overlapping_marks_are_cut_apart():
    assert pieces("abcde", [(0, 3, "x"), (2, 4, "y")]) == [
        Piece("ab", ("x",)),
        Piece("c", ("x", "y")),
        Piece("d", ("y",)),
        Piece("e"),
    ]

"""The report and its files, opened by the programs that people open them with."""

import csv
import shutil
import subprocess
import xml.etree.ElementTree as ET
import zipfile

import pandas as pd
import polars as pl
import pytest

import agelens
from agelens.report.highlight import Piece, pieces
from helpers import assert_r_refits, cli, program

HOSTILE = "=SUM(A1) <script>alert(1)</script> {{ 1 }} 50% & \\x \x1b[31m 中é_^~$#"
SHOWN = HOSTILE.replace("\x1b", "\\x1b")
FIGURES = {
    "verdict",
    "gaps",
    "specification_curve",
    *(f"figure_{name}" for name in (1, 3, 4, 5, 6, 7, 8, "a2", "a3", "a4", "b1", "b2")),
}


@pytest.fixture(scope="module")
def hostile(small_study, tmp_path_factory):
    """A study with that text in an ad, an employer, a cell, a control, an embedding's name and a stereotype."""
    folder = shutil.copytree(small_study.parent, tmp_path_factory.mktemp("hostile") / "study")
    ads = pl.read_csv(folder / "ads.csv", infer_schema=False)
    ads.with_columns(
        employer=HOSTILE + pl.col("employer"),
        occupation=pl.lit(HOSTILE),
        city=HOSTILE + pl.col("city"),
        text=pl.col("text").str.replace("You", HOSTILE.replace("</script>", ""), literal=True),
    ).write_csv(folder / "ads.csv")
    with (folder / "first.txt").open("a") as file:
        file.writelines(f"{word}{' 0.5' * 48}\n" for word in ("sum", "script", "alert", "x", "e"))
    pl.DataFrame({"stereotype": [HOSTILE, "b"], "phrase": [HOSTILE, "careful"], "domain": HOSTILE}).write_csv(
        folder / "s.csv"
    )
    (folder / "study.toml").write_text(
        'ads = "ads.csv"\napplications = "applications.csv"\nstereotypes = "s.csv"\ncontrols = ["city"]\n'
        '[vectors]\n"<b>{{ 1 }}\'" = "first.txt"\n'
    )
    done = cli("run", folder / "study.toml", "--out", folder / "out")
    assert done.returncode == 0, done.stderr
    assert "\x1b" not in done.stdout
    return folder / "out"


def opened(browser, path, width):
    page, events = browser.new_page(viewport={"width": width, "height": 800}), []
    for kind in ("console", "pageerror", "dialog", "request"):
        page.on(kind, lambda event: events.append(event))
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert [getattr(event, "url", event) for event in events] == [page.url]
    return page


@pytest.mark.parametrize("width", [1200, 375])
def test_the_page_in_chromium(browser, small_out, width):
    page = opened(browser, small_out / "report.html", width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    drawn = page.evaluate(
        """Object.fromEntries([...document.querySelectorAll('figure svg')].map(svg => [svg.closest('figure').id, {
            marks: svg.querySelectorAll('.role-mark path').length,
            axes: svg.querySelectorAll('.role-axis-title text').length,
            scale: svg.getBoundingClientRect().width / svg.viewBox.baseVal.width}]))"""
    )
    assert set(drawn) == FIGURES
    for name, chart in drawn.items():
        assert chart["marks"] > 3 and chart["axes"] > 0, name
        assert chart["scale"] > 0.75, f"the text of {name} is too small to read"
    assert page.eval_on_selector_all("section", "all => all.map(each => each.id)") == [
        *("summary", "data", "audit", "wording", "results", "robustness", "method")
    ]


def test_the_page_in_print(browser, small_out):
    page = opened(browser, small_out / "report.html", 718)  # A4 within its margins
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= 718
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = false)")
    text = subprocess.run([program("pdftotext"), "-", "-"], input=page.pdf(), capture_output=True).stdout.decode()
    assert "Nearest to one SD above the mean" in " ".join(text.split())


def test_every_figure_is_a_file_that_says_it_is_simulated(small_out):
    assert {path.stem for path in (small_out / "figures").glob("*.pdf")} == FIGURES
    for name in FIGURES:
        assert "SIMULATED" in (small_out / "figures" / f"{name}.svg").read_text()
    for path in (small_out / "tables").glob("*.csv"):
        assert pl.read_csv(path.read_bytes(), infer_schema=False)["is_simulated"][0] in ("true", "1"), path.name


def test_hostile_text_stays_text_in_the_page_and_figures(browser, hostile):
    page = opened(browser, hostile / "report.html", 1200)
    assert page.locator("main script:not([type]), main b").count() == 0
    assert page.inner_text("body").count(SHOWN) > 5
    for path in (hostile / "figures").glob("*.svg"):
        assert "<b>{{ 1 }}'" in "".join(ET.parse(path).getroot().itertext())


def test_hostile_text_is_no_formula(hostile):
    cells = [cell for path in (hostile / "tables").glob("*.csv") for row in csv.reader(path.open()) for cell in row]
    assert "'" + SHOWN in cells
    assert not [cell for cell in cells if cell.startswith("=") or "\x1b" in cell]
    with zipfile.ZipFile(hostile / "tables" / "tables.xlsx") as book:
        assert not [name for name in book.namelist() if b"<f>" in book.read(name)]
    assert SHOWN in list(pd.read_excel(hostile / "tables" / "tables.xlsx", "verdicts data", engine="calamine")["term"])


@pytest.mark.parametrize("which", ["small_out", "hostile"])
def test_the_latex_compiles(which, request, tmp_path):
    folder = shutil.copytree(request.getfixturevalue(which) / "tables", tmp_path / "tables")
    done = subprocess.run(
        [program("pdflatex"), "-halt-on-error", "all_tables"], cwd=folder, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout[-1500:]
    text = subprocess.run([program("pdftotext"), folder / "all_tables.pdf", "-"], capture_output=True, text=True).stdout
    assert "Baseline rate" in text
    assert ("<script>alert(1)</script> {{ 1 }} 50% & \\x" in text) == (which == "hostile")


@pytest.mark.parametrize("which", ["small_out", "hostile"])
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


def test_ads_alone_give_a_report_on_wording_and_nothing_of_the_earlier_study(browser, copied):
    study, out = copied
    (out / "tables" / "mine.txt").write_text("mine")
    agelens.run(ads=study.with_name("ads.csv"), vectors=study.with_name("first.txt"), out=out)
    page = opened(browser, out / "report.html", 1200)
    assert page.eval_on_selector_all("section", "all => all.map(each => each.id)") == [
        "summary",
        "audit",
        "data",
        "wording",
        "method",
    ]
    assert page.locator("mark").count() > 14
    assert not list(out.rglob("table_4*"))
    assert (out / "tables" / "mine.txt").exists()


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

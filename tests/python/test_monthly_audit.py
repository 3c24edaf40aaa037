"""Two monthly runs into one folder, with the first month's spreadsheet as the review file between them."""

import shutil
import zipfile
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

import agelens
from agelens.errors import InputError
from helpers import cli, made_up_vectors, shard_files, write_vectors

LIMIT = "Applicants must be under 30 years of age."
RANGE = "Applicants must be aged 21 to 28, and should call 020 7946 0958 or write to ann.lee@example.com today."
NINJA = "Be our spreadsheet ninja."
COLUMNS = ["ad_id", "employer", "title", "text", "Decision"]
JANUARY = [
    ("001", "Acme", "=1+1", f"We sell garden tools. {LIMIT}", "=HYPERLINK(1)"),
    ("002", "Bolt", "Driver", f"We deliver parcels. {RANGE}", "post"),
    ("003", "Cork", "Clerk", f"We bottle wine. {LIMIT}", "post"),
    ("004", "Dune", "Guide", "We lead desert walks.", "post"),
]
FEBRUARY = [
    ("101", "ACME", "Seller", f"<p>Now in three towns, we stock lawn mowers.</p><p><b>{LIMIT.upper()}</b></p>", "post"),
    ("103", "Cork", "Clerk", f"We bottle wine. {LIMIT}", "post"),
    ("104", "Cork", "Clerk", f"We bottle wine! {LIMIT}", "post"),
    ("105", None, "Spreadsheet Ninja, call 020 7946 0958", "We count stock.", "post"),
]


def sheet_of(out):
    book = CalamineWorkbook.from_path(out / "tables" / "flags.xlsx")
    header, *rows = book.get_sheet_by_name("flags", load_merged_cells=False).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


def save_sheet(path, rows):
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate([rows[0], *(row.values() for row in rows)]):
            sheet.write_row(number, 0, list(cells))


def assert_no_contacts(out):
    files = [out / "report.html", *(out / "tables").glob("*.csv")]
    for name, text in [*((file.name, file.read_text()) for file in files), ("flags.xlsx", str(sheet_of(out)))]:
        assert not any(part in text for part in ("7946 0958", "to ann.", "lee@", "example.com")), name


def test_two_months_with_a_review_between_them(tmp_path):
    out, ads, review = tmp_path / "audit", tmp_path / "ads.csv", tmp_path / "review.xlsx"
    vectors = write_vectors(tmp_path / "v.txt", made_up_vectors([ad[3] for ad in JANUARY], 8, seed=1))
    pl.DataFrame(JANUARY, COLUMNS, orient="row").write_csv(ads)
    agelens.run(ads=ads, vectors=vectors, out=out)

    assert_no_contacts(out)
    assert "7946 0958" in agelens.sql("select sentence from ad_flags where ad_id = '002'", out=out).item()
    rows = {row["ad_id"]: row for row in sheet_of(out)}
    assert sorted(rows) == ["001", "002", "003"]
    shown = [rows["001"][name] for name in ("sentence", "severity", "title", "employer", "ad_decision", "decision")]
    assert shown == [LIMIT, 1, "=1+1", "Acme", "=HYPERLINK(1)", ""]
    assert b"<f>" not in zipfile.ZipFile(out / "tables" / "flags.xlsx").read("xl/worksheets/sheet1.xml")
    with pytest.raises(InputError, match="is part of the report"):
        agelens.run(ads=ads, vectors=vectors, out=out, review=out / "tables" / "flags.xlsx")

    rows["001"] |= {"decision": "Dismissed", "note": "Required by law"}
    rows["002"] |= {"decision": "confirmed"}
    save_sheet(review, list(rows.values()))
    (tmp_path / "rules.csv").write_text("phrase,reason,rewording\nspreadsheet ninja,Slang.,Say analyst.\n")
    pl.DataFrame(FEBRUARY, COLUMNS, orient="row").write_csv(ads)
    options = ["--ads", ads, "--vectors", vectors, "--out", out, "--rules", tmp_path / "rules.csv", "--review", review]
    done = cli("run", *options, "--since", out)

    assert done.returncode == 0, done.stderr
    for line in (
        "explicit age wording: 2;",
        "Flags: 2 to review, 0 confirmed, 1 dismissed.",
        f'match no flag: 1 ("{rows["002"]["flag_id"]}")',
        "1 new, 1 continuing, 1 gone",
        "Reposts: 1.",
        "Ads with no employer: 1, of which 1 flagged.",
    ):
        assert line in done.stdout
    changes = agelens.sql("select ad_id, change, decision, n_ads, sentence[:26] from flag_changes order by 1", out=out)
    assert changes.rows() == [
        ("002", "gone", "confirmed", 0, RANGE[:26]),
        ("101", "continuing", "dismissed", 1, LIMIT.upper()[:26]),
        ("103", "continuing", None, 2, LIMIT[:26]),
        ("105", "new", None, 1, FEBRUARY[3][2][:26]),
    ]
    ranked = "select ad_id, severity, repost_of from ad_rankings order by ad_rank"
    assert agelens.sql(ranked, out=out).rows() == [
        ("103", 1, None),
        ("104", 1, "103"),
        ("105", 5, None),
        ("101", None, None),
    ]
    employers = "select employer, n_distinct_ads, n_flagged_ads from employer_rankings order by employer_rank"
    assert agelens.sql(employers, out=out).rows() == [("Cork", 1, 1), ("ACME", 1, 0)]
    assert_no_contacts(out)
    decided = [(row["flag_id"], row["decision"], row["note"]) for row in sheet_of(out) if row["decision"]]
    assert decided == [
        (rows["001"]["flag_id"], "dismissed", "Required by law"),
        (rows["002"]["flag_id"], "confirmed", ""),
    ]

    shards = shard_files(out)
    save_sheet(review, [rows["003"] | {"decision": "dismissed"}])
    agelens.run(ads=ads, vectors=vectors, out=out, review=review, select="+ad_rankings")
    assert agelens.sql(ranked, out=out).row(0) == ("101", 1, None)
    assert shards and shard_files(out) == shards


def test_an_earlier_run_needs_only_its_flags(tmp_path):
    ads = pl.DataFrame({"employer": "Acme", "text": ["We sell garden tools.", LIMIT]})
    agelens.run(ads=ads.head(1), out=tmp_path, select="+ad_flags")
    agelens.run(ads=ads, out=tmp_path, since=tmp_path, select="+flag_changes")
    assert agelens.sql("select change, sentence from flag_changes", out=tmp_path).rows() == [("new", LIMIT)]


def test_since_needs_a_run_with_ids(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("released") / "0.1.0.tar.xz", tmp_path / "released")
    shutil.copy(next((tmp_path / "released").rglob("agelens.duckdb")), tmp_path)
    for folder, message in [(tmp_path, "0.1.0 built.* Run the earlier ads again"), (tmp_path / "none", "holds no")]:
        with pytest.raises(InputError, match=message):
            agelens.run(ads=pl.DataFrame({"text": [NINJA]}), since=folder, out=tmp_path / "out")

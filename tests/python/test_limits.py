"""Input past a stated limit is refused with a message, before it has filled the memory."""

import gzip
import subprocess
import sys

import polars as pl
import pytest
import xlsxwriter

from agelens import InputError, files
from agelens.load import applications, layout
from agelens.load.documents import read_folder
from agelens.load.tables import read_table
from agelens.study import Study

MEASURED = """
import pathlib, sys
from agelens import InputError
from agelens.load.ads import load_ads
from agelens.study import Study
try:
    for _ in load_ads(Study(ads=sys.argv[1]), []):
        pass
except InputError as error:
    print(error)
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def batches(path):
    return list(read_table(path, ["ad_id", "text"], ["text"]))


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
@pytest.mark.parametrize(
    ("name", "start", "repeated", "message"),
    [
        ("ads.csv.gz", b"ad_id,text\n1,", b"a", "row 2 has more than 8,000,000 characters"),
        ("ads.csv.gz", b"ad_id,text\n1,", b'"ab\n",', "row 2 has more than 8,000,000 characters"),
        ("ads.csv.gz", b"text\n", b"a" * 1_999_999 + b"\n", "at most 1,000,000 characters"),
        ("ads.jsonl.gz", b'{"text": "', b"a", "line 1 has more than 8,000,000 characters"),
        ("ads.json.gz", b'[{"text": "', b"a", "unpacks to more than"),
        ("ads.xml.gz", b"<jobs><job><text>", b"a", "has more than 8,000,000 characters"),
        ("ads.dta.gz", b"<stata_dta>", b"a", "unpacks to more than"),
        ("ads.parquet.gz", b"PAR1", b"a", "unpacks to more than"),
    ],
    ids=["line", "row of many lines", "many long rows", "json lines", "json", "xml", "stata", "parquet"],
)
def test_a_small_file_that_unpacks_to_2_gb_is_refused_within_1_2_gb(name, start, repeated, message, tmp_path):
    ten_megabytes = gzip.compress(repeated * (10_000_000 // len(repeated)))
    (tmp_path / name).write_bytes(gzip.compress(start) + ten_megabytes * 200)
    done = subprocess.run([sys.executable, "-c", MEASURED, tmp_path / name], capture_output=True, text=True, check=True)
    said, kilobytes = done.stdout.splitlines()
    print(kilobytes)
    assert message in said
    assert int(kilobytes) < 1_200_000


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(tmp_path / "ads.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["text", *(f"{at} " + "a" * 30_000 for at in range(10))])
    assert len(batches(tmp_path / "ads.xlsx")[0]) == 10
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 200_000)
    with pytest.raises(InputError, match="unpacks to more than 200,000 bytes"):
        batches(tmp_path / "ads.xlsx")


@pytest.mark.parametrize("kind", ["csv", "ndjson", "parquet", "folder"])
def test_long_rows_come_in_smaller_batches_and_none_is_lost(kind, tmp_path):
    ads = pl.DataFrame({"ad_id": [f"{at:03}" for at in range(200)], "text": "word " * 59_999 + "end"})
    if kind == "folder":
        for ad_id, text in ads.iter_rows():
            (tmp_path / f"{ad_id}.txt").write_text(text)
        found = list(read_folder(tmp_path))
    else:
        getattr(ads, f"write_{kind}")(tmp_path / f"ads.{kind}")
        found = batches(tmp_path / f"ads.{kind}")
    assert max(map(len, found)) * 300_000 < 1.5 * layout.BATCH_BYTES
    assert pl.concat(found).drop(layout.ROW).equals(ads)
    assert pl.concat(found)[layout.ROW].diff().drop_nulls().unique().to_list() == [1]


def test_too_many_columns(tmp_path):
    (tmp_path / "ads.csv").write_text("text" + ",x" * 20_000 + "\n")
    with pytest.raises(InputError, match="more than 16,384 columns"):
        batches(tmp_path / "ads.csv")


def loaded(folder, n_ads, per_ad):
    ads = pl.DataFrame({"ad_id": [str(at) for at in range(n_ads)]})
    pl.concat([ads] * per_ad).with_columns(age=30, callback=1).write_csv(folder / "a.csv")
    return applications.load_applications(
        Study(ads=folder / "ads.csv", applications=folder / "a.csv"), lambda _: ads, []
    )


def test_applications_for_one_ad_and_pairs_in_all(tmp_path):
    assert len(loaded(tmp_path, 16, 500)) == 8000
    with pytest.raises(InputError, match='ad_id "0" has 3,000 applications, and the limit for one ad is 500'):
        loaded(tmp_path, 1, 3000)
    with pytest.raises(InputError, match="could form 1,062,500 pairs"):
        loaded(tmp_path, 17, 500)


@pytest.mark.parametrize(("limit", "message"), [("MAX_APPLICATIONS", "99 applications"), ("MAX_BYTES", "99 bytes")])
def test_the_size_of_the_applications_file(limit, message, tmp_path, monkeypatch):
    monkeypatch.setattr(applications, limit, 99)
    with pytest.raises(InputError, match=f"more than {message}"):
        loaded(tmp_path, 50, 2)

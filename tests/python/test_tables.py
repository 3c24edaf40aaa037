"""Tables as people save them. Each gives what the clean file gives, or a message that names the cause."""

import csv
import gzip
import io
import json
import lzma

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from agelens import InputError
from agelens.load.ads import load_ads
from agelens.load.tables import read_table
from agelens.study import Study
from agelens.text.language import is_english
from helpers import STOP_WORDS, as_zip

HEADER = ["ad_id", "employer", "text"]
ROWS = [["007", "Café Noël", 'We’re hiring; say "hello",\nand smile'], ["105", "Smith, Inc.", "Lift <50 lbs"]]


def as_csv(rows=None, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows or [HEADER, *ROWS])
    return text.getvalue().encode(encoding)


def as_excel(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def saved(write):
    data = io.BytesIO()
    write(data)
    return data.getvalue()


def ads_in(path, columns=None):
    return pl.concat(
        pl.DataFrame(part.select([*HEADER, "is_repeat"]))
        for part in load_ads(Study(ads=path, columns=columns or {}), STOP_WORDS)
    )


FRAME = pl.DataFrame(ROWS, HEADER, orient="row")
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAME = {
    "clean.csv": as_csv(),
    "bom.csv": as_csv(encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "windows.csv": as_csv(encoding="cp1252", delimiter=";"),
    "unicode_text.txt": as_csv(encoding="utf-16", delimiter="\t"),
    "old_mac.csv": as_csv(lineterminator="\r", quoting=csv.QUOTE_ALL, delimiter="|"),
    "separator_line.csv": b"sep=;\n" + as_csv(delimiter=";"),
    "titles.csv": as_csv(
        [["Our ads", "", ""], [], [" Ad ID", "EMPLOYER ", "Text", ""], ROWS[0], ["", "", ""], [*ROWS[1], ""]]
    ),
    "two_files_joined.csv": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "mojibake.csv": as_csv().decode("cp1252").encode(),
    "ads.csv.gz": gzip.compress(as_csv()),
    "ads.zip": as_zip({"ads.csv": as_csv(), ".DS_Store": b"x"}),
    "named_wrongly.xls": as_csv(delimiter="\t"),
    "ads.xlsx": as_excel([["Notes"]], [["Our ads"], [], HEADER, ROWS[0], [], [105, *ROWS[1][1:]]]),
    "ads.parquet": saved(FRAME.write_parquet),
    "ads.parquet.xz": lzma.compress(saved(FRAME.write_parquet)),
    "ads.dta": saved(lambda data: FRAME.to_pandas().to_stata(data, version=118, write_index=False)),
    "ads.jsonl": f"{json.dumps(RECORDS[0])}\n\n{json.dumps(RECORDS[1] | {'ad_id': 105, 'tags': [1]})}".encode(),
    "array.json": json.dumps(RECORDS, indent=2).encode(),
}
REFUSED = {
    "nothing.csv": (b"", "is empty"),
    "header_only.csv": (as_csv([HEADER]), "no rows"),
    "blank.csv": (b"\n\n", "no rows"),
    "ragged.csv": (as_csv() + b"9,x,one, two\n", "row 4: 4 fields"),
    "short.csv": (as_csv() + b"9,x\n", "row 4: 2 fields"),
    "open_quote.csv": (as_csv() + b'9,x,"never closed\n10,y,lost\n', "row 4: a quoted field"),
    "no_text.csv": (b"ad_id,body\n1,hello\n", 'no column "text".*"body".*text = '),
    "semicolons_in_text.csv": (b'Job ID,Duties\n1,"a; b; c; d"\n2,e\n', 'columns are "job_id", "duties"\\.'),
    "twice.csv": (b"text,Text\na,b\n", "two columns"),
    "no_id.csv": (as_csv() + b",x,hello\n", "row 4: ad_id is empty"),
    "same_id.csv": (as_csv() + b"105,x,other\n", 'rows 3 and 4: ad_id "105" appears twice'),
    "long.csv": (b"text\n" + b"a " * 500_001 + b"a", "at most 1,000,000 characters"),
    "cut.csv.gz": (gzip.compress(as_csv())[:-12], "truncated"),
    "two.zip": (as_zip({"a.csv": b"x", "b.csv": b"y"}), "Unzip it"),
    "sheets.xlsx": (as_excel([HEADER, ROWS[0]], [HEADER, ROWS[1]]), "several sheets"),
    "cut.parquet": (saved(FRAME.write_parquet)[:-20], "not a whole Parquet"),
    "cut.jsonl": (b'{"text": "a"}\n{"text": "b', "line 2"),
    "junk.dta": (b"junk", "not a Stata file"),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_gives_what_the_clean_one_gives(name, tmp_path):
    (tmp_path / name).write_bytes(SAME[name])
    assert ads_in(tmp_path / name).select(HEADER).rows() == [tuple(row) for row in ROWS]


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(name, tmp_path):
    (tmp_path / name).write_bytes(REFUSED[name][0])
    with pytest.raises(InputError, match=f"{name}.*{REFUSED[name][1]}"):
        ads_in(tmp_path / name)


def test_a_quote_far_down_the_file_is_still_a_quote(tmp_path):
    (tmp_path / "ads.csv").write_bytes(as_csv([HEADER, *([f"x{n}", "", "Expired"] for n in range(9000)), *ROWS]))
    assert ads_in(tmp_path / "ads.csv").tail(2).select(HEADER).rows() == [tuple(row) for row in ROWS]


def test_text_may_span_columns_and_a_pasted_row_is_marked(tmp_path):
    (tmp_path / "ads.csv").write_text("Job ID,Duties,Skills\n1,Sweep,Care\n2,,Mop\n1,Sweep,Care\n")
    ads = ads_in(tmp_path / "ads.csv", {"ad_id": ["job_id"], "text": ["duties", "skills"]})
    assert ads.select("ad_id", "text", "is_repeat").rows() == [
        ("1", "Sweep\n\nCare", False),
        ("2", "Mop", False),
        ("1", "Sweep\n\nCare", True),
    ]


def test_a_folder_of_ads(tmp_path):
    (tmp_path / "007.txt").write_bytes("Café".encode("cp1252"))
    (tmp_path / "8.HTML").write_text("<html><head><title>x</title></head><p>Mop</p></html>")
    (tmp_path / "9.txt").touch()
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert ads_in(tmp_path).select("ad_id", "text").rows() == [("007", "Café"), ("8", "Mop"), ("9", "")]
    (tmp_path / "10.pdf").write_bytes(b"%PDF-1.7")
    with pytest.raises(InputError, match=r"10\.pdf.*A PDF is not read"):
        ads_in(tmp_path)


def test_stata_labels_stand_for_codes_except_on_a_callback(tmp_path):
    labels = {"city": {1: "Denver", 4: "Denver"}, "callback": {0: "No reply", 1: "Invited"}}
    pd.DataFrame({"city": [1, 4, 2], "callback": [0, 1, None]}).to_stata(tmp_path / "a.dta", value_labels=labels)
    found = pl.concat(read_table(tmp_path / "a.dta", ["city", "callback"], ["callback"]))
    assert found.select("city", "callback").rows() == [("Denver", "0"), ("Denver", "1"), ("2", None)]


def test_only_positive_signs_make_an_ad_foreign():
    foreign = [
        "Se busca una persona con experiencia para la limpieza de oficinas en el centro de la ciudad.",
        "Wir suchen eine Fachkraft für den Verkauf mit Erfahrung und Freude an der Arbeit im Team.",
        "Nous recherchons un vendeur pour notre magasin, avec le sens du service et de la vente.",
        "Требуется продавец в магазин. Excel, Word.",
        "招聘销售人员 sales",
    ]
    english = [
        "",
        "Excel Word Outlook filing typing",
        "CAFÉ DE LA PAIX, LOS ANGELES: YOU WILL GREET THE GUESTS OF OUR HOTEL.",
    ]
    english.append(foreign[0] + " We are looking for a person with experience to clean the offices of our company.")
    assert is_english(pl.Series(foreign + english)).to_list() == [False] * len(foreign) + [True] * len(english)


@given(st.sampled_from(sorted(SAME)), st.data())
def test_a_damaged_file_gives_ads_or_a_refusal(tmp_path, name, data):
    content = SAME[name]
    at = data.draw(st.integers(0, len(content)))
    (tmp_path / name).write_bytes(
        content[:at] + data.draw(st.binary(max_size=4)) + content[at + data.draw(st.integers(0, 40)) :]
    )
    try:
        assert len(ads_in(tmp_path / name)) > 0
    except InputError as error:
        assert name in str(error)

"""Tables as job boards, scrapers, survey tools and statistics programs export them."""

import gzip
import io
import json
from datetime import date

import pandas as pd
import polars as pl
import pyreadstat
import pytest
import xlsxwriter

from agelens import InputError
from agelens.load.ads import load_ads
from agelens.load.layout import ROW, typed_name
from agelens.load.tables import read_table
from agelens.study import Study
from agelens.text.clean import clean_text
from helpers import STOP_WORDS, as_zip

COLUMNS = ["ad_id", "title", "text"]
ADS = [("007", "Café help", "Serve & smile"), ("8", "Driver", "Lift boxes")]
RECORDS = [dict(zip(COLUMNS, ad, strict=True)) for ad in ADS]
CSV = "ad_id,title,text\n007,Café help,Serve & smile\n"


@pytest.fixture
def read(tmp_path):
    def table(name, content=None, columns=COLUMNS, **options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return pl.concat(read_table(tmp_path / name, columns, columns[:1], **options))

    return table


def jobs(element="job", extra=""):
    return "".join(
        f"<{element}><ad_id>{ad_id}</ad_id><title>{title}</title>{extra}<text><![CDATA[{text}]]></text></{element}>"
        for ad_id, title, text in ADS
    )


def workbook(rows, merged=()):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for cells in merged:
            sheet.merge_range(cells, "")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return data.getvalue()


def word(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return as_zip({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})


def open_document(*rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ("".join(cell.format(value.replace("&", "&amp;")) for value in row) for row in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<office:spreadsheet><table:table table:name="a">{body}</table:table></office:spreadsheet>',
        }
    )


SAME = {
    "indeed.xml": f"<?xml version='1.0'?><source><publisher>Us</publisher>{jobs()}</source>",
    "feed.rss": f"<rss><channel><title>Jobs</title><text>All</text>{jobs('item')}</channel></rss>",
    "namespace.xml": f"<export xmlns='urn:jobs'><list>{jobs('opening', '<tag>a</tag><tag>b</tag>')}</list></export>",
    "latin.xml": f"<?xml version='1.0' encoding='ISO-8859-1'?><jobs>{jobs()}</jobs>".encode("latin-1"),
    "wide.xml": f"<?xml version='1.0' encoding='UTF-16'?><jobs>{jobs()}</jobs>".encode("utf-16"),
    "feed.xml.gz": gzip.compress(f"<jobs>{jobs()}</jobs>".encode()),
    "no_suffix": f"\n<?xml version='1.0'?><jobs>{jobs()}</jobs>",
    "greenhouse.json": json.dumps({"jobs": RECORDS, "meta": {"total": 2}}, indent=2),
    "deep.json": json.dumps({"title": "Jobs", "links": [{"rel": "self"}], "data": {"results": RECORDS}}),
    "pages.jsonl": "\n".join(json.dumps({"page": page, "jobs": RECORDS[page : page + 1]}) for page in range(3)),
    "array_of_pages.json": json.dumps([{"page": page, "jobs": RECORDS[page : page + 1]} for page in range(2)]),
    "own_lists.jsonl": "\n".join(json.dumps(record | {"offices": [{"title": "Rome"}]}) for record in RECORDS),
    "pandas.json": pd.DataFrame(RECORDS).to_json(),
    "other_order.csv": CSV + "Text,Ad ID,Title\nLift boxes,8,Driver\n",
    "joined_with_mark.csv": f'\ufeff{CSV}\ufeff"ad_id","title","text"\n8,Driver,Lift boxes\n',
    "qualtrics.csv": 'ad_id,title,text\nWhich ad?,Job?,Paste it\n"{""ImportId"":""QID1""}",b,c\n'
    "007,Café help,Serve & smile\n8,Driver,Lift boxes\n",
    "qualtrics.xlsx": workbook(
        [["StartDate", *COLUMNS], ["Start Date", "Which ad?", "Job?", "Paste it"], *(["x", *ad] for ad in ADS)]
    ),
    "repeated.xlsx": workbook([COLUMNS, ADS[0], COLUMNS[::-1], ADS[1][::-1]]),
    "merged_title.xlsx": workbook([["Our ads"], COLUMNS, *ADS], ["A1:C1"]),
    "ads.ods": open_document(COLUMNS, *ADS),
}
REFUSED = {
    "cut.xml": (f"<jobs>{jobs()}", "not well-formed XML"),
    "entities.xml": (f'<!DOCTYPE jobs [<!ENTITY a "b">]><jobs>{jobs()}</jobs>', "declares XML entities"),
    "no_list.xml": ("<error><message>Too many requests</message></error>", "no list of rows"),
    "two_lists.json": (json.dumps({"open": RECORDS, "closed": RECORDS}), 'several lists.*"open", "closed"'),
    "no_jobs.json": ('{"jobs": []}', "no rows"),
    "other_columns.csv": (CSV + "ad_id,city,text\n8,Rome,Lift\n", 'row 3 is a second header.*"city", "title"'),
    "across.xlsx": (workbook([COLUMNS, ADS[0], ["8", "Driver"]], ["B3:C3"]), "row 3: a merged cell"),
    "long_id.xlsx": (workbook([COLUMNS, [1234567890123456, "a", "b"]]), "row 2: ad_id.*15 digits"),
    "ad.pdf": (b"%PDF-1.7", "is a PDF"),
    "pdf_named_wrongly.csv": (b"%PDF-1.7", "is a PDF"),
    "with_pdf.zip": (as_zip({"a.html": "Mop", "b.pdf": "%PDF-1.7"}), '"b.pdf".*A PDF is not read'),
    "old.doc": (b"\xd0\xcf\x11\xe0", "is an old Office"),
    "no_word.docx": (as_zip({"a": "b"}), "not a Word document"),
    "junk.sav": (b"junk", "not an SPSS file"),
    "junk.sas7bdat": (b"junk", "not a SAS file"),
}


@pytest.mark.parametrize("name", SAME)
def test_an_export_gives_its_ads(name, read):
    assert read(name, SAME[name]).select(COLUMNS).rows() == ADS


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_cause(name, read):
    with pytest.raises(InputError, match=f"{name}.*{REFUSED[name][1]}"):
        read(name, REFUSED[name][0])


def test_a_feed_of_one_job_with_markup_and_attributes(read):
    feed = '<jobs><job ad_id="1"><place><city>Rome</city></place><text><p>Mop</p><p>Lift <b>a</b> box</p></text></job></jobs>'
    ads = read("feed.xml", feed)
    assert ads.select("ad_id", "place_city", clean_text(ads["text"])).rows() == [("1", "Rome", "Mop\n\nLift a box")]


@pytest.mark.parametrize("name", ["lever.json", "lever.parquet"])
def test_lists_become_lines_without_brackets_or_keys(name, read, tmp_path):
    section = {"text": "You have", "content": "<li>Grit</li><li>A van</li>"}
    ads = [{"lines": ["Mop\n", None, "Lift\n"], "lists": [section], "teams": [{"id": 4, "name": "Sales"}]}]
    (pl.DataFrame(ads).write_json if name.endswith("json") else pl.DataFrame(ads).write_parquet)(tmp_path / name)
    found = read(name, columns=["lines"])
    assert found.select("lines", "teams").rows() == [("Mop\nLift", "Sales")]
    assert clean_text(found["lists"]).to_list() == ["You have\n\nGrit\n\nA van"]


def test_other_columns_keep_their_types(read):
    rows = [["ad_id", "day", "pay"], [1, date(2020, 1, 2), 12.5]]
    found = read("ads.xlsx", workbook(rows), keeps_types=True)
    assert found.select("ad_id", typed_name("day"), typed_name("pay")).rows() == [("1", date(2020, 1, 2), 12.5)]


def test_a_cell_merged_downwards_fills_its_rows(read):
    rows = [["ad_id", "city"], [1, "Rome"], [2], [3], [4, "Oslo"]]
    found = read("a.xlsx", workbook(rows, ["B2:B3"]))
    assert found.select(ROW, "city").rows() == [(2, "Rome"), (3, "Rome"), (4, None), (5, "Oslo")]


def test_a_zip_of_saved_pages_and_word_files(read):
    body = "<w:p><w:r><w:t>Lift &lt;50</w:t><w:br/><w:t>Mop</w:t></w:r></w:p><w:p><w:r><w:t>Smile</w:t></w:r></w:p>"
    members = {"x/b.docx": word(body), "x/a.html": "<p>Fry", "x/a_files/frame.html": "Buy", "__MACOSX/._a.html": "\0"}
    ads = read("ads.zip", as_zip(members))
    assert ads.select("ad_id", clean_text(ads["text"])).rows() == [("a", "Fry"), ("b", "Lift <50\nMop\n\nSmile")]
    assert read("b.docx", word(body))["text"].to_list() == [ads["text"][1]]


@pytest.mark.parametrize("name", ["pages", "pages.zip", "pages.csv"])
def test_a_job_posting_gives_the_title_employer_and_date(name, tmp_path):
    posting = {"@type": "JobPosting", "title": "Cook", "hiringOrganization": {"name": "Inn"}, "description": "Fry"}
    page = f'<script type="application/ld+json">{json.dumps(posting | {"datePosted": "2024-05-01"})}</script>Menu'
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/a.html").write_text(page)
    (tmp_path / "pages/b.txt").write_text("Mop")
    (tmp_path / "pages.zip").write_bytes(as_zip({"a.html": page, "b.txt": "Mop"}))
    pl.DataFrame({"ad_id": ["a", "b"], "text": [page, "Mop"]}).write_csv(tmp_path / "pages.csv")
    [ads] = load_ads(Study(ads=tmp_path / name), STOP_WORDS)
    assert ads.select([*COLUMNS, "employer", "other_columns"]).to_pylist() == [
        {"ad_id": "a", "title": "Cook", "text": "Fry", "employer": "Inn", "other_columns": [("date", "2024-05-01")]},
        {"ad_id": "b", "title": None, "text": "Mop", "employer": None, "other_columns": [("date", None)]},
    ]


@pytest.mark.parametrize(("kind", "largest"), [("float32", 2**24 - 1), ("float64", 2**53 - 1)])
def test_a_float_holds_ids_only_while_it_is_exact(kind, largest, read, tmp_path):
    pd.DataFrame({"job": [1, largest]}, dtype=kind).to_stata(tmp_path / "a.dta")
    assert read("a.dta", mapping={"ad_id": ["job"]})["ad_id"].to_list() == ["1", str(largest)]
    pd.DataFrame({"job": [1, largest + 2]}, dtype=kind).to_stata(tmp_path / "a.dta")
    with pytest.raises(InputError, match=r"row 2: job \d+ is held as a .* lost digits"):
        read("a.dta", mapping={"ad_id": ["job"]})


@pytest.mark.parametrize(("name", "write"), [("a.dta", pyreadstat.write_dta), ("a.sav", pyreadstat.write_sav)])
@pytest.mark.parametrize(
    ("column", "codes", "labels", "expected"),
    [
        ("gender", [1, 2, 1], {1: "male", 2: "female"}, ["male", "female", "male"]),
        ("years", [0, 3, 7], {0: "none"}, ["0", "3", "7"]),
        ("years", [2, 3, 99], {99: "Refused"}, ["2", "3", None]),
        ("age", [30, 64, 30], {30: "young", 64: "old"}, ["30", "64", "30"]),
        ("age", [1, 2, 1], {1: "30", 2: "64"}, ["30", "64", "30"]),
        ("age", [1, 2, 1], {1: "young", 2: "old"}, ["young", "old", "young"]),
        ("callback", [1, 2, 9], {1: "Yes", 2: "No", 9: "Missing"}, ["Yes", "No", None]),
    ],
)
def test_value_labels(name, write, column, codes, labels, expected, read, tmp_path):
    write(pd.DataFrame({"ad_id": [1, 2, 3], column: codes}), tmp_path / name, variable_value_labels={column: labels})
    assert read(name, columns=[column])[column].to_list() == expected


def test_statas_lettered_missing_values_are_missing(read, tmp_path):
    frame = pd.DataFrame({"ad_id": [1, 2, 3], "pay": [12.5, "a", 9.0]})
    options = {"missing_user_values": {"pay": ["a"]}, "variable_value_labels": {"pay": {"a": "not asked"}}}
    pyreadstat.write_dta(frame, tmp_path / "a.dta", **options)
    assert read("a.dta")["pay"].to_list() == ["12.5", None, "9"]


@pytest.mark.parametrize("kind", ["sav", "por", "xport"])
def test_spss_and_sas(kind, read, tmp_path):
    name = f"a.{kind}".replace("xport", "xpt")
    getattr(pyreadstat, f"write_{kind}")(pd.DataFrame({"ad_id": ["007", "8"], "age": [30, None]}), tmp_path / name)
    assert read(name).select("ad_id", "age").rows() == [("007", "30"), ("8", None)]


def test_two_records_on_one_line_have_a_number_each(tmp_path):
    (file := tmp_path / "ads.jsonl").write_text('{"text": "a"}\n{"text": "b"}{"text": "c"}\n{"text": "d"}\n')
    assert pl.concat(read_table(file, ["text"], ["text"]))[ROW].to_list() == [1, 2, 3, 4]


def test_a_json_array_has_a_limit_that_json_lines_have_not(tmp_path, monkeypatch):
    monkeypatch.setattr("agelens.load.readers.json_tables.MAX_ARRAY_BYTES", 20)
    (lines := tmp_path / "lines.json").write_text('{"text": "a"}\n{"text": "b"}\n')
    (array := tmp_path / "array.json").write_text('[\n{"text": "a"},\n{"text": "b"}]')
    assert len(pl.concat(read_table(lines, ["text"], ["text"]))) == 2
    with pytest.raises(InputError, match="more than 20 bytes"):
        list(read_table(array, ["text"], ["text"]))

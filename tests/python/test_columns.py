import json
from datetime import UTC, date, datetime
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest

import agelens
from agelens import InputError
from agelens.build.direct import Direct, seed
from agelens.load.ads import load_ads
from agelens.study import Study

JOBSPY = {"id": "7", "site": "indeed", "title": "Cook", "company": "Acme", "description": "Cook meals."}
EXPORTS = {
    "JobSpy": JOBSPY | {"company_description": "We make anvils."},
    "Greenhouse": {"id": 7, "internal_job_id": 1, "title": "Cook", "company_name": "Acme", "content": "Cook meals."},
}
INDEED = {"title": "Cook", "referencenumber": 7, "requisitionid": 1, "company": "Acme", "description": "Cook meals."}


def queried(path, query="select ad_id, title, employer, text from {{ ref('ads') }}", **settings):
    with Direct() as direct:
        direct.provide("load_ads", load_ads(Study(ads=path, **settings), [], seed("usual_columns")))
        return direct.frame(query)


def saved(folder, *records):
    (folder / "ads.json").write_text(json.dumps(records))
    return folder / "ads.json"


@pytest.mark.parametrize("export", EXPORTS)
def test_the_usual_exports_need_no_mapping(tmp_path, export):
    assert queried(saved(tmp_path, EXPORTS[export])).rows() == [("7", "Cook", "Acme", "Cook meals.")]


def test_indeeds_feed_needs_no_mapping(tmp_path):
    fields = "".join(f"<{name}><![CDATA[{value}]]></{name}>" for name, value in INDEED.items())
    (tmp_path / "feed.xml").write_text(f"<source><publisher>Board</publisher><job>{fields}</job></source>")
    assert queried(tmp_path / "feed.xml").rows() == [("7", "Cook", "Acme", "Cook meals.")]


def test_levers_text_is_the_title_and_its_parts_are_joined(tmp_path):
    lever = {
        "additional": "<div>Apply today.</div>",
        "descriptionPlain": "Cook meals.",
        "description": "<div>Cook meals.</div>",
        "id": "a-1",
        "lists": [{"text": "Needs", "content": "<li>Knives</li>"}],
        "text": "Cook",
    }
    [(ad_id, title, _, text)] = queried(saved(tmp_path, lever)).rows()
    assert (ad_id, title) == ("a-1", "Cook")
    assert text.split() == ["Cook", "meals.", "Needs", "Knives", "Apply", "today."]


def test_it_asks_where_two_columns_could_serve_and_records_what_it_took(tmp_path):
    path = saved(tmp_path, JOBSPY | {"content": "Wash up."})
    with pytest.raises(InputError, match=r'"description", "content" could each serve'):
        queried(path)
    query = "select taken_as, column_name from {{ ref('ad_columns') }} where taken_as is not null order by all"
    assert queried(path, query, columns={"text": "content"}).rows() == [("ad_id", "id"), ("employer", "company")]


def test_a_table_with_our_names_gives_up_no_other_column_unless_it_is_needed(tmp_path):
    path = saved(tmp_path, {"id": "7", "company": "Acme", "description": "Food", "text": "Cook meals."})
    assert queried(path).rows() == [("1", None, None, "Cook meals.")]
    assert queried(path, applications=path, columns={"ad_id": "job"}).rows() == [("7", None, None, "Cook meals.")]


def test_other_columns_keep_their_types(tmp_path):
    others = {
        "zip": ["94103", None],
        "pay": [12.0, None],
        "exact": [Decimal("1.50"), None],
        "posted": [date(2024, 2, 29), None],
        "seen": [datetime(2024, 2, 29, 13, 5, tzinfo=UTC), None],
        "remote": [True, False],
        "it's\"{{x}}": [1, 2],
    }
    pl.DataFrame({"text": ["a", "b"], **others}).write_parquet(tmp_path / "ads.parquet")
    found = queried(tmp_path / "ads.parquet", "from {{ ref('ads') }}")
    assert found[:, 8:].to_dict(as_series=False) == others
    assert found["pay"].dtype == pl.Float64


def test_in_a_csv_the_values_tell_the_type_and_missing_is_missing(tmp_path):
    (tmp_path / "ads.csv").write_text(
        "text,employer,zip,pay,Date Posted,no_day,n_words\n"
        "a,NA,02134,12.5,2024-02-29,2024-02-30,9\nb,None,94103,NaN,NA,2024-02-01,.\nc,Nando's,,3,,,None\n"
    )
    query = "select employer, columns(lambda name: name in ['zip', 'pay', 'date_posted', 'no_day', 'file n_words'])"
    assert queried(tmp_path / "ads.csv", query + ", other_columns['pay'] from {{ ref('ads') }}").rows() == [
        (None, "02134", 12.5, date(2024, 2, 29), "2024-02-30", 9, "12.5"),
        (None, "94103", None, None, "2024-02-01", None, None),
        ("Nando's", None, 3, None, None, None, "3"),
    ]


@pytest.mark.parametrize(("ad_id", "cause"), [("4.01E+11", "scientific"), ("1234567890123450000", "15th are zeros")])
def test_ads_whose_ids_lost_digits_are_refused(tmp_path, ad_id, cause):
    with pytest.raises(InputError, match=cause):
        queried(saved(tmp_path, {"ad_id": ad_id, "text": "a"}, {"ad_id": ad_id, "text": "b"}))


def test_check_reads_a_pandas_frame_or_column_row_by_row(small_study):
    frame = pd.DataFrame({"Description": [None, "Applicants must be under 35 years old."]})
    for ads in (frame, frame["Description"]):
        checked = agelens.check(ads, vectors=small_study.with_name("second.txt"))
        assert checked.flags.select("ad_id", "kind").rows() == [("2", "explicit")]
    with pytest.raises(InputError, match="no ads to check"):
        agelens.check({"text": ["Cook wanted."]})

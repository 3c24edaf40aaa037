import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agelens import InputError
from agelens.load import ids
from agelens.load.applications import load_applications
from agelens.study import Study

ADS = pl.DataFrame({"ad_id": ["007", "b"], "city": ["Denver", "Tulsa"]})


def loaded(folder, text, **settings):
    (folder / "a.csv").write_text(text)
    study = Study(ads=folder / "ads.csv", applications=folder / "a.csv", **settings)
    return load_applications(
        study, lambda names: ADS.select(name for name in ADS.columns if name in ["ad_id", *names]), []
    )


def control(folder, *values, **settings):
    text = "ad_id;age;callback;x\n" + "".join(f"b;30;1;{value}\n" for value in values)
    return loaded(folder, text, controls=["x"], **settings)["controls"].struct["x"].to_list()


def test_callbacks_ages_and_gender_as_people_type_them(tmp_path):
    found = loaded(
        tmp_path, "ad_id;Age;Gender;CALLBACK\n007;29,5;F;Yes\nb; 64 ;Woman;FALSE\nb;NA;m;\nb;５０;Male.\0;1.0\n"
    )
    assert found["callback"].to_list() == [1, 0, None, 1]
    assert found["age"].to_list() == [29.5, 64, None, 50]
    assert found["cell_values"].struct["gender"].to_list() == ["female", "female", "male", "male"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["1,5", "1.250,75", "2.000", "-"], [1.5, 1250.75, 2000, None]),
        (["1,250.5", "2,000", "−3"], [1250.5, 2000, -3]),
        (["1 250", "1e3", "0,125"], [1250, 1000, 0.125]),
        (["Denver", "denver ", "Denver", "n/a"], ["Denver", "Denver", "Denver", None]),
        (["1", ".a", "None", "#DIV/0!", "<NA>", "2"], [1, None, None, None, None, 2]),
        (["$12.00", "12%", "-$3", "12 €", "$1,250.50"], [12, 12, -3, 12, 1250.5]),
        (["$1,250", "$900"], [1250, 900]),
        (["12,5 %", "7 %"], [12.5, 7]),
        (["$", "$$", "#REF!"], ["$", "$$", None]),
        (["None", "BA", "NA"], ["None", "BA", None]),
        (["1", "2", "3+"], ["1", "2", "3+"]),
    ],
)
def test_controls(tmp_path, typed, expected):
    assert control(tmp_path, *typed) == expected


def test_a_control_falls_back_on_the_ads_row(tmp_path):
    found = loaded(tmp_path, "ad_id,age,callback,city\n007,30,1,\nb,30,1,Boise\n", controls=["city"])
    assert found["controls"].struct["city"].to_list() == ["Denver", "Boise"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,30,maybe", 'row 2: callback is "maybe"'),
        ("b,30,2", 'callback is "2"'),
        ("b,1985,1", 'age is "1985"'),
        ("b,old,1", 'age is "old"'),
        ("b,30,1\n7,30,1", '"7" matches no ad, but "007" is one'),
        ("b,30,1\nb,60,None", 'row 3: callback is "None"'),
        ("b,30,1\n4.01E+11,30,1", 'row 3: ad_id is "4.01E\\+11". It is in scientific notation'),
        ("x,30,1", "none of its ad_id values"),
    ],
)
def test_refusals(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        loaded(tmp_path, f"ad_id,age,callback\n{row}\n")


def test_none_is_missing_for_a_gender_and_beside_both_callbacks(tmp_path):
    found = loaded(tmp_path, "ad_id,age,gender,callback\nb,30,f,yes\nb,None,None,None\nb,50,m,no\n", cells=["gender"])
    assert found.select("callback", "age", pl.col("cell_values").struct["gender"]).row(1) == (None, None, None)


@pytest.mark.parametrize(
    ("applied", "ads", "cause"),
    [
        (["1234567890123450", "b"], ["1234567890123456", "b"], "a.csv: .* 15 digits"),
        (["123456789012346000", "b"], ["123456789012345678", "b"], "a.csv: .* 15 digits"),
        (["1234567890123456", "b"], ["1234567890123450", "b"], "ads.csv: .* 15 digits"),
        (["1234567890123450"], ["1234567890123450", "1234567890123451"], "15 digits"),
        (["1e+05", "b"], ["100000", "b"], '"100000" is one'),
    ],
)
def test_ids_that_a_program_rewrote_are_refused(applied, ads, cause):
    with pytest.raises(InputError, match=cause):
        ids.check_matches(pl.Series(applied), pl.Series(ads), "a.csv", "ads.csv")


def test_whole_ids_that_look_rewritten_are_read(tmp_path, monkeypatch):
    whole = ["1234567890123450", "1234567890123451", "1e+05", "4e11"]
    monkeypatch.setitem(globals(), "ADS", pl.DataFrame({"ad_id": [*whole, "1234567890123452"]}))
    found = loaded(tmp_path, "ad_id,age,callback\n" + "".join(f"{ad_id},30,1\n" for ad_id in whole))
    assert found["ad_id"].to_list() == whole


def triplets(*ages):
    rows = [f"{ad_id},{age},0\n" for ad_id, some in zip("bcdefg", ages, strict=False) for age in some]
    return "ad_id,age,callback\n" + "".join(rows)


def test_twin_rows_stop_the_run_unless_the_design_has_them(tmp_path):
    usual, by_chance, pasted = (30, 50, 64), (30, 64, 64), (30, 50, 64, 50)
    with pytest.raises(InputError, match=r'row 8: .* "c" repeats row 6'):
        loaded(tmp_path, triplets(usual, pasted, usual))
    with pytest.raises(InputError, match="So do 3 more"):
        loaded(tmp_path, triplets(usual, pasted, usual * 2, usual, usual))
    assert len(loaded(tmp_path, triplets(usual, by_chance, usual, by_chance, usual))) == 15
    assert len(loaded(tmp_path, triplets(by_chance, by_chance))) == 6


def test_ambiguous_and_mistyped_numbers_are_refused(tmp_path):
    with pytest.raises(InputError, match="thousands or decimals"):
        control(tmp_path, "1,250", "900")
    with pytest.raises(InputError, match='x is "2O"'):
        control(tmp_path, *range(20), "2O")
    assert control(tmp_path, "1", "1.0", "1", categories=["x"]) == ["1", "1", "1"]


@given(st.lists(st.text("0129,.-e na", max_size=6), min_size=1, max_size=4))
def test_any_control_gives_one_value_a_row_or_a_refusal(tmp_path, values):
    try:
        assert len(control(tmp_path, *values)) == len(values)
    except InputError as error:
        assert "a.csv, row" in str(error)

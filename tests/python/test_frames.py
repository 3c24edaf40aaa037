import pandas as pd
import polars as pl
import pytest

import agelens
from agelens import InputError, api, digest
from agelens.load.frames import as_polars

ADS = {"ad_id": ["007", "b"], "text": ["Cook wanted.", "Applicants must be under 35 years old."]}


@pytest.fixture
def studies(monkeypatch):
    """Each study that `run` would build, with the digest of its ads."""
    found = []

    def build(study, *_):
        found.append((study, digest.of_path(study.ads)))
        raise InterruptedError

    monkeypatch.setattr(api, "build", build)
    return found


def test_keywords_take_the_place_of_the_study_files_settings(small_study, studies, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").touch()
    with pytest.raises(InterruptedError):
        agelens.run(small_study, seed=7, columns={"text": "Body"}, stereotypes="mine.csv", vectors={"a": "mine.csv"})
    study = studies[0][0]
    assert (study.seed, study.columns, study.controls[0]) == (7, {"text": ["body"]}, "city")
    assert study.stereotypes == study.vectors["a"] == tmp_path / "mine.csv"
    with pytest.raises(InputError, match=r'Options: "control" is not a setting.*controls'):
        agelens.run(small_study, control=["city"])
    with pytest.raises(InputError, match="as ads="):
        agelens.run(pd.DataFrame(ADS))


def test_the_same_frame_has_the_same_key_and_leaves_no_file(studies):
    for frame in (
        pd.DataFrame(ADS),
        pd.DataFrame(ADS).set_index("ad_id"),
        pl.LazyFrame(ADS),
        pl.LazyFrame(ADS).head(1),
    ):
        with pytest.raises(InterruptedError):
            agelens.run(ads=frame)
    assert [key == studies[0][1] for _, key in studies] == [True, True, True, False]
    assert not any(study.ads.exists() for study, _ in studies)


def test_a_pandas_column_of_mixed_values_becomes_text():
    frame = pd.DataFrame({"id": [7, "a", pd.NA], 5: [1.5, float("nan"), 2]})
    assert as_polars(frame).to_dict(as_series=False) == {"id": ["7", "a", None], "5": [1.5, None, 2]}


def test_frames_and_keywords_give_the_estimates_of_the_study_file(copied, small):
    study, out = copied
    ads = pd.read_csv(study.with_name("ads.csv"), dtype={"ad_id": str}).rename(columns={"text": "description"})
    applications = pl.read_csv(study.with_name("applications.csv"), schema_overrides={"ad_id": pl.String})
    found = agelens.run(
        ads=ads.assign(quote=1.5),
        applications=applications,
        controls=["city", "order_sent", "employed"],
        vectors=[study.with_name("first.txt"), study.with_name("second.txt")],
        out=out,
    )
    assert found.equals(small.frame("from estimates order by all"))
    assert agelens.sql("select distinct quote from ads", out=out).item() == 1.5

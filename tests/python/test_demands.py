"""Demands: the sentence model's arithmetic on paper, the built-in model on written ads, and `learn`."""

import math
import runpy
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import agelens
from agelens.build import direct as direct_module
from agelens.build.direct import Direct
from agelens.errors import InputError
from agelens.load.demands import NO_CUE, PLACES, load_demand_weights
from agelens.load.labels import read_labels
from agelens.paths import PROJECT
from agelens.study import Study
from agelens.training.cues import SCALES
from helpers import cli

MODEL = """stereotype,cue,place,word,weight
strong,,no_cue,,-4
strong,lift,cue,,1
strong,lift,word,lift,0.5
strong,lift,previous,to,0.25
strong,lift,next,0,1
strong,lift,near,ski,-3
strong,,before,no,-4
strong,,after,pounds,0.125
strong,,earlier,requir,2
strong,,around,boxes,0.75
"""
ASKED = {
    "You must be able to lift 50 lbs.": {"physically_able"},
    "Smart appearance and a friendly manner are essential.": {"attractive", "personality"},
    "Able to hear alarms on a noisy floor.": {"hearing"},
    "You will need to memorise the wine list.": {"memory"},
    "Three years of experience with Microsoft Excel.": {"experienced", "technology"},
    "Punctual, honest and quick to learn.": {"dependable", "ability_to_learn"},
    "A keen eye for detail and excellent written communication.": {"careful", "communication_skills"},
    "You adapt easily to changing priorities.": {"adaptable"},
    "We offer an attractive salary and flexible hours.": set(),
    "We look forward to hearing from you.": set(),
    "The post is based in our memory clinic.": set(),
    "Come and join our friendly team.": set(),
    "Must be able to work weekends.": set(),
    "Veterans are encouraged to apply. Great benefits.": set(),
}
UNRELATED = (
    "The depot lies two miles north of the river, beside the old brickworks, and the number 9 bus stops at its gate on "
    "weekdays. Parking is free."
)


def demands_of(texts, folder, model=None):
    pl.DataFrame({"text": texts, "title": "Clerk"}).write_parquet(folder / "ads.parquet")
    with Direct(Study(ads=folder / "ads.parquet", demands=model)) as direct:
        return direct.frame(
            """select ad_id::integer - 1 as ad, demands.* exclude (ad_id), text
            from {{ ref('ad_demands') }} as demands join {{ ref('stg_ads') }} using (ad_id) order by ad, stereotype"""
        )


def test_log_odds_are_the_sum_of_the_weights_worked_on_paper(tmp_path):
    (model := tmp_path / "model.csv").write_text(MODEL)
    cases = [
        ("Able to lift 50 pounds.", 1 + 0.5 + 0.25 + 1 + 0.125, "Able to lift 50 pounds."),
        ("Boxes! No lift here.\n• Apply", 1 + 0.5 - 4, "No lift here."),
        ("Required: on most days, lift big boxes", 1 + 0.5 + 2 + 0.75, "Required: on most days, lift big boxes"),
        ("Lift what is required, to", 1 + 0.5, "Lift what is required, to"),
        ("Run the ski lift. Café staff lift 5 kg. Bye.", 1 + 0.5 + 1, "Café staff lift 5 kg."),
        ("No ski lift", -4, None),
        ("Nothing of the kind.", -4, None),
    ]
    found = demands_of([text for text, *_ in cases], tmp_path, model).filter(stereotype="strong")
    assert found["probability"].to_list() == pytest.approx([1 / (1 + math.exp(-x)) for _, x, _ in cases], abs=1e-4)
    assert found["quote"].to_list() == [quote for *_, quote in cases]
    assert found["is_asked"].to_list() == [True, False, True, True, True, False, False]


def test_the_built_in_model_tells_demands_from_their_look_alikes(tmp_path):
    found = demands_of(list(ASKED), tmp_path).filter("is_asked")
    assert {text: set(found.filter(text=text)["stereotype"]) for text in ASKED} == ASKED


def test_unknown_is_not_no(tmp_path):
    found = demands_of(
        ["", "Se busca una persona para el trabajo en la cocina de un hotel con los clientes."], tmp_path
    )
    assert set(found["ad"]) == {0}
    assert found["probability"].null_count() == found["is_asked"].null_count() == 14


def test_a_quote_is_short_and_stands_at_its_offsets(tmp_path):
    found = demands_of(["é" * 900 + " you must be able to lift 50 lbs " + "extraordinarily " * 90], tmp_path)
    row = found.filter(stereotype="physically_able").row(0, named=True)
    assert "lift 50 lbs" in row["quote"] and len(row["quote"]) <= 400
    assert row["text"][row["start_offset"] : row["end_offset"]] == row["quote"]


@settings(max_examples=4)
@given(st.lists(st.lists(st.sampled_from(list(ASKED)), min_size=1, max_size=6), min_size=20, max_size=20))
def test_an_unrelated_paragraph_changes_no_demand(tmp_path_factory, ads):
    texts = ["\n".join(sentence.rstrip(".") for sentence in ad) for ad in ads]
    longer = [f"{text}\n\n{UNRELATED}" for text in texts] + [f"{UNRELATED}\n\n{text}" for text in texts]
    found = demands_of(texts + longer, tmp_path_factory.mktemp("ads"))
    asked = found.select(pl.when("is_asked").then("probability").otherwise(0)).to_numpy().reshape(3, -1)
    assert (asked == asked[0]).all()


def test_a_build_a_shard_and_a_bare_connection_agree(small, tmp_path, monkeypatch):
    built = small.frame("from ad_demands join ads using (ad_id) order by row_number, stereotype")
    texts = small.frame("select text from ads order by row_number")["text"]
    columns = ["stereotype", "probability", "quote", "start_offset"]
    for limit in (0, 10**9):
        monkeypatch.setattr(direct_module, "SHARD_FROM_WORDS", limit)
        assert demands_of(texts, tmp_path).select(columns).equals(built.select(columns))


def test_agreement_is_the_auc(small):
    both = small.frame("from baseline_scores join ad_demands using (ad_id, stereotype)").filter(stereotype="technology")
    row = small.row("from measure_agreement where embedding = 'first' and stereotype = 'technology'")
    assert row["n_asked"] == both["is_asked"].sum()
    assert row["auc"] == pytest.approx(roc_auc_score(both["is_asked"], both["p95"]), abs=1e-3)


def planted_labels():
    """ "Dominant" is asked of the applicant, except of a firm. One sentence has a mark too rare to learn."""
    random = np.random.default_rng(0)
    fillers = ["sales", "shop", "van", "desk", "north", "weekly", "night", "stock", "depot", "counter"]
    kinds = [
        ("You are dominant in {} {}", "masculine"),
        ("We want an assertive {} {} lead", "masculine"),
        ("Our firm dominant since {} {}", ""),
        ("Work in {} and {}", ""),
    ]
    rows = [(text.format(*random.choice(fillers, 2)), mark) for text, mark in kinds * 40] + [("Sing", "musical")]
    return pl.DataFrame(rows, ["text", "stereotypes"], orient="row")


def test_learn_recovers_a_planted_quality_which_a_study_can_use(tmp_path):
    planted_labels().write_csv(tmp_path / "labels.csv")
    done = cli("learn", tmp_path / "labels.csv", "--out", model := tmp_path / "mine.csv")
    assert "masculine" in done.stdout and "Left out musical" in done.stdout, done.stderr
    found = demands_of(["You are dominant here.", "Our firm dominant since June.", "Lift 50 lbs."], tmp_path, model)
    assert found.filter("is_asked").select("ad", "stereotype").rows() == [(0, "masculine"), (2, "physically_able")]


def test_cross_validation_never_sees_an_ad_that_it_is_tested_on():
    """Each ad has a word of its own, which tells its mark perfectly and says nothing of another ad."""
    words = ["".join(np.random.default_rng(ad).choice(list("abcdefgh"), 6)) for ad in range(40)]
    rows = [(ad, f"{word} shift {n}", "odd" if ad % 4 == 0 else "") for ad, word in enumerate(words) for n in range(6)]
    labels = pl.DataFrame(rows, ["ad_id", "text", "stereotypes"], orient="row")
    assert agelens.learn(labels.to_pandas()).accuracy["auc"].item() == 0.5
    assert agelens.learn(labels.drop("ad_id")).accuracy["auc"].item() == 1


def test_learn_keeps_a_file_that_it_did_not_write(tmp_path):
    planted_labels().write_csv(labels := tmp_path / "labels.csv")
    before = labels.read_bytes()
    with pytest.raises(InputError, match=r"labels\.csv"):
        agelens.learn(labels, labels)
    assert labels.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("weight\n", "size\n", "agelens learn"),
        ("next,0", "nxt,0", "row 6: place"),
        (",-3\n", ",much\n", "row 7: weight"),
        ("strong,,no_cue,,-4\n", "", "no no_cue row"),
        ("near,ski", "next,0", "earlier row"),
    ],
)
def test_a_damaged_model_is_refused_with_its_cause(tmp_path, old, new, message):
    (tmp_path / "model.csv").write_text(MODEL.replace(old, new))
    with pytest.raises(InputError, match=message):
        load_demand_weights(tmp_path / "model.csv", direct_module.seed("demand_weights"))


def test_a_model_is_read_whatever_its_case_and_meets_the_stereotype_of_its_name(tmp_path):
    (tmp_path / "model.csv").write_text("stereotype,cue,place,word,weight\nbold,,no_cue,,-4\nBOLD,dare,near,TRUE,2\n")
    weights = load_demand_weights(tmp_path / "model.csv", direct_module.seed("demand_weights"), ["Bold"])
    assert weights.filter("is_own").select("stereotype", "word").rows() == [("Bold", None), ("Bold", "true")]


def test_a_control_and_a_quality_of_one_name_stay_two_columns(tmp_path):
    model, applications = tmp_path / "model.csv", tmp_path / "applications.csv"
    model.write_text(MODEL)
    applications.write_text("ad_id,age,callback,strong\na,30,1,0\na,60,0,1\n")
    study = Study(applications=applications, demands=model, controls=["strong"])
    with Direct(study) as direct:
        dbt = SimpleNamespace(
            config=Mock(meta_get=lambda _: study), ref=lambda name: direct.connection.sql(f"from {direct.ref(name)}")
        )
        loaded = runpy.run_path(str(PROJECT / "models/load/load_applications.py"))["model"](dbt, None)
    assert loaded["controls"].struct.fields == ["has_controls", "control_strong"]


def test_labels_without_their_columns_are_told_the_header():
    with pytest.raises(InputError, match=r'no column "text"\..* Its header must be'):
        read_labels(pl.DataFrame({"sentence": ["Lift."], "stereotypes": ["strong"]}))


def test_the_reader_the_trainer_and_the_sql_know_the_same_places():
    with Direct() as direct:
        around = set(direct.frame("{{ context_places() }}")["place"])
    assert set(PLACES) - {NO_CUE} == set(SCALES) == around | {"cue", "word"}

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import agelens
from agelens import InputError, World
from agelens.load.measure import measure_of
from agelens.paths import PROJECT
from agelens.stats import deterrence
from agelens.stats.power import PowerCurves
from agelens.stats.simulation import callback_chances, simulate_applications
from agelens.stats.verdict import Verdict
from agelens.stats.verdict_design import Applications
from agelens.study import Study
from helpers import cli


def test_the_defaults_give_the_papers_pairs():
    ads = pl.DataFrame({"ad_id": range(200_000)})
    called = simulate_applications(ads, ads, World(design="pairs"), np.random.default_rng(0))["callback"].to_numpy()
    shares = np.bincount(2 * called[::2] + called[1::2]) / len(ads)
    assert shares == pytest.approx([0.76, 0.07, 0.11, 0.06], abs=0.003)


@pytest.mark.parametrize(("score", "eta", "cost"), [(0.3, 0.5, 1.0), (2.0, 0.8, 0.7), (0.0, 0.1, 2.0)])
def test_deterrence_derivatives_match_numerical_ones(score, eta, cost):
    step = 1e-6
    rates = deterrence.application_rate([score - step, score + step], eta, cost)
    assert deterrence.response(score, eta, cost) == pytest.approx(np.diff(rates)[0] / 2 / step, rel=1e-6)
    above, below = (deterrence.response(score, eta + change, cost) for change in (step, -step))
    assert deterrence.response_change(score, eta, cost) == pytest.approx((above - below) / 2 / step, rel=1e-6)


def test_an_experiment_understates_the_shortfall_in_hires():
    # The offer halves, and the share who apply falls from Φ(-1) to Φ(-2).
    assert deterrence.shortfalls(1.0, np.log(2), 1.0) == pytest.approx((0.5, 1 - 0.5 * 0.022750 / 0.158655), abs=1e-5)


@pytest.mark.parametrize(("is_dummy", "effect", "n_employers"), [(False, 0.5, 10), (True, 1.0, 3000)])
def test_power_is_what_the_estimator_achieves(is_dummy, effect, n_employers):
    random = np.random.default_rng(0)
    scores = (random.normal(size=(3000, 3)) + random.normal(size=(3000, 1))) / np.sqrt(2)
    scores = (scores > 0.8).astype(float) if is_dummy else scores
    employers = np.arange(3000) % n_employers
    n_ads = PowerCurves(scores, employers, False, World(), random).ads_needed(0, effect)
    ads = np.repeat(np.arange(n_ads), 3)
    verdict = Verdict(Applications(ads, np.arange(len(ads)) % 3 > 0, employers[ads % 3000], scores[ads % 3000]))
    planted, found = {"a": scores[np.arange(n_ads) % 3000, 0] - scores[:, 0].mean()}, []
    for _ in range(300):
        chances = callback_chances(n_ads, planted, World(discrimination={"a": effect}), random).ravel()
        found.append(verdict.named(random.random(len(ads)) < chances)[1][0])
    assert np.mean(found) == pytest.approx(0.8, abs=0.07)


def test_with_three_employers_no_size_is_enough():
    random = np.random.default_rng(0)
    curves = PowerCurves(random.normal(size=(600, 14)), np.arange(600) % 3, True, World(), random)
    assert (curves.ads_needed(0, 0.5), curves.detectable(0, 50_000)) == (None, None)


def test_simulate_is_seeded_marked_and_careful(small_study):
    first, second = (agelens.simulate(small_study, world=World(everybody={"memory": 1})) for _ in range(2))
    assert first.equals(second)
    assert (len(first), first["is_simulated"].all()) == (1806, True)
    with pytest.raises(InputError, match='Did you mean "memory"'):
        agelens.simulate(small_study, world=World(discrimination={"memroy": 1}))
    assert "Write 17% as 0.17" in cli("power", "--ads", small_study, "--base-rate", 17).stderr


def test_simulate_replaces_only_its_own_file(small_study, tmp_path):
    out = tmp_path / "applications.csv"
    for seed in (1, 2):
        assert cli("simulate", "--ads", small_study, "--out", out, "--seed", seed).returncode == 0
    ours = out.read_text()
    for theirs in ("ad_id,callback\n", "ad_id,is_simulated\n1,true\n", ours.removesuffix("true\n") + "false\n"):
        out.write_text(theirs)
        assert "not overwritten" in cli("simulate", "--ads", small_study, "--out", out).stderr
        assert out.read_text() == theirs


def test_planning_results_replace_only_their_own_files(small_study, tmp_path):
    for eta in (0.5, 1):
        assert cli("deterrence", "--eta", eta, "--out", tmp_path).returncode == 0
    power = ["power", "--ads", small_study, "--size", 500, "--effect", 0.3]
    for name, arguments in (("deterrence.csv", ["deterrence"]), ("power.pdf", power)):
        (tmp_path / name).write_text("theirs")
        done = cli(*arguments, "--out", tmp_path)
        assert (done.returncode, name in done.stderr, (tmp_path / name).read_text()) == (2, True, "theirs")
    assert not (tmp_path / "power.csv").exists()


def test_each_change_after_registering_is_a_deviation_and_a_move_is_not(copied, tmp_path, browsed):
    study, out = copied
    shutil.copy(PROJECT / "seeds" / "default_stereotypes.csv", study.with_name("s.csv"))
    study.write_text('stereotypes = "s.csv"\n' + study.read_text())
    assert "physically able" in agelens.register(study).read_text()
    study = study.parent.rename(tmp_path / "moved") / "study.toml"

    def after(file, old, new, select="+deviations"):
        path = study.with_name(file)
        path.write_text(path.read_text().replace(old, new))
        agelens.run(study, out=out, select=select)
        return agelens.sql("select item from deviations", out=out)["item"].sort().to_list()

    assert after("study.toml", '"city", "order_sent"', '"order_sent", "city"') == []
    assert after("second.txt", "0.1", "0.2", select=None) == ["embedding second", "embedding second"]
    labels = dict(agelens.sql("select distinct spec, registration from estimates", out=out).rows())
    assert (labels["baseline"], labels["embedding:second"]) == ("registered", "exploratory")
    words = browsed(out)
    assert "(registered; exploratory: Embedding second)" in words
    assert "Deviations from the plan" in words

    after("s.csv", "memory,memory", "memory,recall")
    after("first.txt", "0.1", "0.2")
    assert {"baseline embedding", "controls", "stereotype memory"} <= set(
        after("study.toml", ', "employed"', "", "+verdicts")
    )
    assert agelens.sql("select distinct registration from verdicts", out=out).item() == "exploratory"
    with pytest.raises(InputError, match="never overwritten"):
        agelens.register(study)


def test_a_plan_freezes_the_verdicts_settings_and_the_demand_model(copied):
    study, out = copied
    assert "The verdict rests on demands" in agelens.register(study).read_text()
    study.with_name("model.csv").write_text("stereotype,cue,place,word,weight\nmemory,,no_cue,,-5\n")
    settings = {"measure": "similarity", "length_control": False, "demands": study.with_name("model.csv")}
    agelens.run(study, out=out, select="+verdicts", **settings)
    changed = dict(agelens.sql("select item, spec from deviations", out=out).rows())
    assert changed == {"measure": "verdict", "length control": "verdict", "demand model": "demands"}
    verdicts = agelens.sql("select distinct measure, controls, registration from verdicts where cell = 'all'", out=out)
    assert verdicts.rows() == [("similarity", "city, employed, order_sent", "exploratory")]
    assert (
        agelens.sql("select distinct registration from estimates where spec = 'baseline'", out=out).item()
        == "registered"
    )


def test_the_default_measure_is_demands_only_if_every_stereotype_has_a_model():
    stereotypes = pl.DataFrame({"stereotype": ["memory", "warm"]})
    assert measure_of(Study(), stereotypes, stereotypes) == "demands"
    assert measure_of(Study(), stereotypes, stereotypes.head(1)) == "similarity"
    assert measure_of(Study(measure="demands"), stereotypes, stereotypes.head(1)) == "demands"
    with pytest.raises(InputError, match="none of the stereotypes has a demand model"):
        measure_of(Study(measure="demands"), stereotypes, stereotypes.clear())


def test_the_guide(tmp_path):
    commands = "\n".join(re.findall(r"(?s)```sh\n(.*?)```", (PROJECT / "docs" / "guide.md").read_text()))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", commands], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "Registered: this analysis follows the plan" in done.stdout
    assert "Asking for physical ability predicts more" in done.stdout
    assert (tmp_path / "mine" / "planning" / "power.pdf").exists()

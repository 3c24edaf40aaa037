"""Speed of whole studies, the estimators, the report, `check` and planning."""

import contextlib
import warnings
from pathlib import Path

import numpy as np
import polars as pl

import agelens
from agelens.report.write import write_report
from agelens.stats.cells import controls_of, probit_cells, terms_of
from agelens.stats.design import codes, design_of
from agelens.stats.grid import fit_all
from agelens.stats.separation import drop_perfect_predictors
from agelens.stats.simulation import World, simulate_applications
from agelens.warehouse import Warehouse
from measure import AGELENS, SHARED, VECTORS, measure, peer, report, timed
from scale import SCORES, count_of, report_sizes, score, write_study

MANY_ADS = 100_000
CONTROLS = ["city", "order_sent", "employed", "high_skill"]


def headline(ads: Path, folder: Path) -> None:
    """Scoring; then on many ads a whole run, and on fewer a whole study and `check`."""
    count, versus = count_of(ads), ("NumPy scoring", peer(ads))
    report(f"Scoring {count:,} ads", score(ads, folder / "scores", *SCORES), *versus)
    if count >= MANY_ADS:
        report(f"A whole run on {count:,} ads, with demands and flags", score(ads, folder / "whole"), *versus)
        return
    applications = make_applications(ads, folder)
    for job, controls in (
        (f"A whole study of {count:,} ads in ten cells, with its report", CONTROLS),
        ("The same again with other controls", CONTROLS[:-1]),
    ):
        study = write_study(ads, folder, applications=applications, controls=controls)
        report(job, measure(AGELENS, "run", study, "--out", folder / "study"), *versus)
    check_one_ad(ads, folder)


def make_applications(ads: Path, folder: Path) -> Path:
    """Simulated, in ten cells: two older groups, in five pairs of occupation and gender."""
    ids = pl.read_parquet(ads, columns=["ad_id"])
    random = np.random.default_rng(0)
    occupations = random.choice(["admin", "sales", "janitor", "security"], len(ids))
    is_female = (occupations == "admin") | ((occupations == "sales") & (random.random(len(ids)) < 0.5))
    described = ids.with_columns(
        gender=np.where(is_female, "f", "m"), occupation=occupations, city=random.choice(list("abcdefghijkl"), len(ids))
    )
    simulate_applications(described, pl.DataFrame(), World(), random).write_parquet(folder / "applications.parquet")
    return folder / "applications.parquet"


def probits(ads: Path, folder: Path) -> None:
    """Every probit of the study of real ads: from estimation_sample, and by formula on the rows that we kept."""
    import statsmodels.formula.api as smf

    measure(AGELENS, "run", SHARED / "data" / "study" / "study.toml", "--out", folder / "probits", "--select", "+fits")
    sample, specs, terms = (
        agelens.sql(f"from {name}", out=folder / "probits")
        for name in ("estimation_sample", "internal.int_specifications", "internal.int_spec_terms")
    )
    specs = specs.with_columns(pl.col("outcomes").list.set_difference(["within_ad"]))
    jobs = []
    for spec, outcome in specs.explode("outcomes").select("spec", "outcomes").iter_rows():
        pairs = sample.filter(pl.col("spec") == spec)
        for cell in probit_cells(pairs, terms_of(terms, spec), outcome):
            stays, _ = drop_perfect_predictors(pairs[outcome].to_numpy()[cell.rows], cell.regressors)
            names = [*design_of(cell.regressors[stays]).columns, *controls_of(pairs)]
            rows = pairs[cell.rows[stays]].select(outcome, "ad_id", *names).rename(lambda name: name.replace(":", "_"))
            jobs.append((f"{outcome} ~ {' + '.join(rows.columns[2:])}", rows.to_pandas(), codes(rows["ad_id"])))

    def by_formula() -> None:
        for formula, rows, clusters in jobs:
            with warnings.catch_warnings(action="ignore"), contextlib.suppress(ValueError):
                fit = smf.probit(formula, rows).fit(disp=False, cov_type="cluster", cov_kwds={"groups": clusters})
                fit.get_margeff()

    ours = timed(lambda: fit_all(lambda spec: sample.filter(spec=spec), specs, terms, pl.DataFrame()))
    report(f"{len(jobs)} probits", ours, "formulas and `get_margeff`", timed(by_formula))


def full_study(ads: Path, folder: Path) -> None:
    """With two embeddings, and then its report alone."""
    study = write_study(ads, folder, applications=make_applications(ads, folder), controls=CONTROLS)
    vectors = ["--vectors", VECTORS, "--vectors", VECTORS.with_name("glove_wiki_50.txt.gz")]
    out = folder / "study"
    report(f"A study of {count_of(ads):,} ads, two embeddings", measure(AGELENS, "run", study, *vectors, "--out", out))
    report_sizes(out)
    with Warehouse(out) as warehouse:
        report("Its report and exports alone", timed(lambda: write_report(warehouse, folder / "again")))


def planning(ads: Path, folder: Path) -> None:
    report(
        "`power`",
        measure(AGELENS, "power", "--ads", ads, "--vectors", VECTORS, "--out", folder),
        "NumPy scoring",
        peer(ads),
    )
    report(
        "`simulate`",
        measure(AGELENS, "simulate", "--ads", ads, "--vectors", VECTORS, "--out", folder / "simulated.csv"),
    )


def check_one_ad(ads: Path, folder: Path) -> None:
    one = pl.read_parquet(ads, n_rows=1)
    one.write_parquet(alone := folder / "one.parquet")
    (draft := folder / "one.txt").write_text(one["text"][0])
    measure(AGELENS, "check", draft)  # which compiles its templates once per installation
    report("`check` on one ad", measure(AGELENS, "check", draft), "NumPy scoring", peer(alone))


def checking(ads: Path, folder: Path) -> None:
    """Through the command line and through Python."""
    check_one_ad(ads, folder)
    texts = pl.read_parquet(ads, n_rows=1000)["text"]
    (drafts := folder / "drafts").mkdir()
    for number, text in enumerate(texts):
        (drafts / f"{number}.txt").write_text(text)
    report(f"`check` on {len(texts):,} files", measure(AGELENS, "check", drafts))
    report("`check --similarity` on one ad", measure(AGELENS, "check", "--similarity", drafts / "0.txt"))
    agelens.check(texts[0])
    report("`agelens.check` on one text, after the first", timed(lambda: agelens.check(texts[1])))
    report(f"`agelens.check` on {len(texts):,} texts", timed(lambda: agelens.check(texts)))


def first_use(ads: Path, folder: Path) -> None:
    """The default embedding starts from an empty cache, but a downloaded model."""
    (draft := folder / "one.txt").write_text(pl.read_parquet(ads, n_rows=1)["text"][0])
    cost = measure(AGELENS, "check", "--similarity", draft, env={"AGELENS_CACHE": str(folder / "cache")})
    report("The default embedding's first use", cost)

"""Speed of the estimators, the report, `check` and planning."""

import contextlib
import os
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
from scale import score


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

    ours = timed(lambda: fit_all(sample, specs, terms, pl.DataFrame()))
    report(f"{len(jobs)} probits", ours, "formulas and `get_margeff`", timed(by_formula))


def reporting(ads: Path, folder: Path) -> None:
    """The report of a whole study with two embeddings: its dbt models, then its files."""
    ids = pl.read_parquet(ads, columns=["ad_id"])
    random = np.random.default_rng(0)
    occupations = random.choice(["admin", "sales", "janitor", "security"], len(ids))
    genders = np.where(
        (occupations == "admin") | ((occupations == "sales") & (random.random(len(ids)) < 0.5)), "f", "m"
    )
    applications = simulate_applications(ids.with_columns(gender=genders), pl.DataFrame(), World(), random)
    applications.join(ids.with_columns(occupation=occupations), on="ad_id").write_parquet(
        folder / "applications.parquet"
    )
    options = [
        "--applications",
        folder / "applications.parquet",
        "--vectors",
        VECTORS.with_name("glove_wiki_50.txt.gz"),
    ]
    out, scorer = folder / "study", peer(ads)
    analysis = score(ads, out, *options, "--select", "+verdicts +placebo +callback_rates +exclusions +embeddings")
    report(f"Analyse {len(ids):,} ads, two embeddings", analysis)
    report("Then the paper's exhibits and the report", score(ads, out, *options), "NumPy scoring", scorer)
    with Warehouse(out) as warehouse:
        report(
            "The report and exports alone",
            timed(lambda: write_report(warehouse, folder / "again")),
            "NumPy scoring",
            scorer,
        )
    print(f"| (report.html is {(out / 'report.html').stat().st_size / 1e6:.1f} MB) | | | | | |")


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


def checking(ads: Path, folder: Path) -> None:
    """One ad, as the median of five runs. The default embedding starts from an empty cache, but a downloaded model."""
    one = pl.read_parquet(ads, n_rows=1)
    one.write_parquet(alone := folder / "one.parquet")
    (folder / "one.txt").write_text(one["text"][0])
    environment = os.environ | {"AGELENS_CACHE": str(folder / "cache")}
    first_use = measure(AGELENS, "check", "--similarity", folder / "one.txt", env=environment)
    report("`check --similarity`, the default embedding's first use", first_use)
    runs = [(measure(AGELENS, "check", folder / "one.txt", env=environment), peer.__wrapped__(alone)) for _ in range(5)]
    ours, theirs = (sorted(costs, key=lambda cost: cost.seconds)[2] for costs in zip(*runs, strict=True))
    report("`check`, one ad", ours, "NumPy scoring", theirs)
    (drafts := folder / "drafts").mkdir()
    for number, text in enumerate(pl.read_parquet(ads, n_rows=1000)["text"]):
        (drafts / f"{number}.txt").write_text(text)
    report("`check`, 1,000 files", measure(AGELENS, "check", drafts))

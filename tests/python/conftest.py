"""Builds are slow, so tests share them: a small study with made-up vectors, and the example through plain dbt."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

import agelens
from agelens.paths import PROJECT
from agelens.warehouse import Warehouse
from helpers import DESKTOP, HOSTILE, PHONE, cli, program, write_small_study
from pages import assert_usable

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def small_study(tmp_path_factory):
    return write_small_study(tmp_path_factory.mktemp("small study's files"))


@pytest.fixture(scope="session")
def small_out(small_study, tmp_path_factory):
    out = tmp_path_factory.mktemp("small [out]")
    agelens.run(small_study, out=out)
    return out


@pytest.fixture
def small(small_out):
    with Warehouse(small_out) as warehouse:
        yield warehouse


@pytest.fixture
def copied(small_study, small_out, tmp_path):
    """The small study and its results, for a test to change."""
    shutil.copytree(small_study.parent, tmp_path / "study")
    shutil.copytree(small_out, tmp_path / "out")
    return tmp_path / "study" / "study.toml", tmp_path / "out"


@pytest.fixture(scope="session")
def hostile_out(small_study, tmp_path_factory):
    """A study with that text in an ad, an employer, a cell, a control, an embedding's name and a stereotype."""
    folder = shutil.copytree(small_study.parent, tmp_path_factory.mktemp("hostile") / "study")
    ads = pl.read_csv(folder / "ads.csv", infer_schema=False)
    ads.with_columns(
        employer=HOSTILE + pl.col("employer"),
        occupation=pl.lit(HOSTILE),
        city=HOSTILE + pl.col("city"),
        text=pl.col("text").str.replace("You", HOSTILE.replace("</script>", ""), literal=True),
    ).write_csv(folder / "ads.csv")
    with (folder / "first.txt").open("a") as file:
        file.writelines(f"{word}{' 0.5' * 48}\n" for word in ("sum", "script", "alert", "x", "e"))
    pl.DataFrame({"stereotype": [HOSTILE, "b"], "phrase": [HOSTILE, "careful"], "domain": HOSTILE}).write_csv(
        folder / "s.csv"
    )
    (folder / "study.toml").write_text(
        'ads = "ads.csv"\napplications = "applications.csv"\nstereotypes = "s.csv"\ncontrols = ["city"]\n'
        '[vectors]\n"<b>{{ 1 }}\'" = "first.txt"\n'
    )
    done = cli("run", folder / "study.toml", "--out", folder / "out")
    assert done.returncode == 0, done.stderr
    assert "\x1b" not in done.stdout
    return folder / "out"


@pytest.fixture(scope="session")
def dbt(tmp_path_factory):
    """Runs dbt as a user would, with its warehouse in `out` and its compiled SQL in dbt.target."""
    target = tmp_path_factory.mktemp("target")

    def run(out, *arguments, project=PROJECT):
        folder = target if project == PROJECT else project / "target"
        return subprocess.run(
            [Path(sys.executable).with_name("dbt"), *arguments, "--target-path", folder, "--log-path", folder],
            cwd=project,
            env=os.environ | {"AGELENS_WAREHOUSE": str(out / "agelens.duckdb")},
            capture_output=True,
            text=True,
        )

    run.target = target
    return run


@pytest.fixture(scope="session")
def example_out(dbt, tmp_path_factory):
    """Plain `dbt build`: the example, the default embedding, and every data test and unit test."""
    out = tmp_path_factory.mktemp("example")
    done = dbt(out, "build")
    assert done.returncode == 0, done.stdout
    shutil.copytree(dbt.target / "compiled", out / "compiled")
    shutil.copy(dbt.target / "run_results.json", out)
    return out


@pytest.fixture
def example(example_out):
    with Warehouse(example_out) as warehouse:
        yield warehouse


@pytest.fixture(scope="session")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def opened(browser):
    """Opens a page with Playwright's options. The test fails if the page logs, throws, alerts or fetches anything."""
    pages, events = [], []

    def open_page(path, size=DESKTOP, **options):
        page = browser.new_page(viewport=size, **options)
        pages.append(page)
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))
        page.on("request", lambda request: request.is_navigation_request() or events.append(request))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


@pytest.fixture
def browsed(request):
    """Uses a run's page at both sizes, and returns its words. Chromium starts only then, after the test's other checks."""

    def browse(out):
        open_page = request.getfixturevalue("opened")
        assert_usable(open_page(out / "report.html", PHONE), out)
        return assert_usable(open_page(out / "report.html", DESKTOP), out)

    return browse

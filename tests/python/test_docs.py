"""The manual names what the product has, and its examples show what it gives. test_planning.py runs the guide's study."""

import io
import re

import polars as pl
import pytest
import typer

import agelens
from agelens.cli import app
from agelens.paths import PROJECT
from agelens.study import Study
from helpers import cli

DOCS = PROJECT / "docs"
PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", PROJECT / "labels" / "README.md", *sorted(DOCS.glob("*.md"))]
PAGE_OF_COMMAND = {
    **dict.fromkeys(["run", "init"], "commands.md"),
    **dict.fromkeys(["train", "inspect"], "vectors.md"),
    **dict.fromkeys(["simulate", "power", "deterrence", "register"], "planning.md"),
    "sql": "warehouse.md",
    "check": "check.md",
    "learn": "demands.md",
}


def text_of(page):
    return (DOCS / page).read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", text_of(page))


def blocks_of(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text_of(page))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_every_link_resolves(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_every_setting_is_listed_once():
    section = text_of("inputs.md").partition("## Designs")[0]
    first_cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", section))
    assert sorted(re.findall(r"\w+", first_cells)) == sorted(Study.model_fields)


def test_every_command_and_option_is_on_its_page():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"| [`{name}`](" in text_of("commands.md")
        options = {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
        assert options <= set(re.findall(r"--[a-z-]+", text_of(PAGE_OF_COMMAND[name]))), name


def test_every_public_table_is_named():
    models = {path.stem for path in (PROJECT / "models" / "marts").rglob("*.sql") if path.parent.name != "report"}
    assert models <= set(re.findall(r"`(?:from )?(\w+)[`(]", text_of("warehouse.md") + text_of("report.md")))


def test_the_readme_shows_what_check_prints(tmp_path):
    _, *shown = blocks_of(PROJECT / "README.md", "console")[0].splitlines()
    (tmp_path / "ad.txt").write_text(re.sub(r"[\[\]]", "", shown[0]))
    assert set(shown) <= set(cli("check", "ad.txt", cwd=tmp_path, encoding="utf-8").stdout.splitlines())


def test_the_guide_shows_the_flags_of_its_ads():
    ads = pl.read_csv(io.StringIO(blocks_of("guide.md", "csv")[0]))
    shown = [tuple(row.split(maxsplit=3)) for row in blocks_of("guide.md", "console")[1].splitlines()[2:]]
    flags = agelens.check(ads).flags.sort("severity", nulls_last=True)
    assert flags.select("ad_id", "flag_id", pl.col("severity").cast(str).fill_null("NULL"), "quote").rows() == shown

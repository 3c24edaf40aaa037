import json
import os

import pytest

from helpers import cli


def test_run_prints_one_screen(copied):
    study, out = copied
    done = cli("run", study, "--out", out)
    assert done.returncode == 0, done.stderr
    for expected in ("SIMULATED", "Verdict", "60 and over", "3 applications: no ad has", str(out / "agelens.duckdb")):
        assert expected in done.stdout
    assert done.stdout.count("\n") < 40


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("controls", "contols", '"contols" is not a setting. Did you mean "controls"?'),
        ('"ads.csv"', '"adz.csv"', "adz.csv, which does not exist"),
        ('"employed"', '"emplyed"', 'controls names "emplyed", which neither'),
        ("[vectors]", '[columns]\ntext = "body"\n[vectors]', 'ads.csv has no column "body"'),
    ],
)
def test_a_mistake_gives_status_2_and_one_line(copied, old, new, message):
    study, out = copied
    study.write_text(study.read_text().replace(old, new))
    before = (out / "agelens.duckdb").read_bytes()
    done = cli("run", study, "--out", out)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert (out / "agelens.duckdb").read_bytes() == before


def test_init_writes_a_study_and_never_overwrites(tmp_path):
    assert cli("init", tmp_path).returncode == 0
    assert "SIMULATED" in (tmp_path / "study.toml").read_text()
    assert "already exists" in cli("init", tmp_path).stderr


def test_sql_formats_keep_text_as_text(small_out):
    query = "select '=SUM(A1)' as a, -1.5::double as b, [1] as c, chr(27) || '[31m' as d"
    assert cli("sql", query, "--out", small_out, "--format", "csv").stdout == "a,b,c,d\n'=SUM(A1),-1.5,[1],\\x1b[31m\n"
    as_json = cli("sql", "--out", small_out, "--format", "json", input=query).stdout
    assert json.loads(as_json) == [{"a": "=SUM(A1)", "b": -1.5, "c": [1], "d": "\x1b[31m"}]
    assert "\\x1b[31m" in cli("sql", query, "--out", small_out).stdout


def test_output_is_utf_8_in_any_locale(small_out):
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert (
        cli("sql", "select 'é' as a", "--out", small_out, "--format", "csv", env=plain, encoding="utf-8").stdout
        == "a\né\n"
    )


def test_sql_is_read_only(small_out):
    done = cli("sql", "drop table pairs", "--out", small_out)
    assert done.returncode == 2
    assert "read-only" in done.stderr


def test_a_partial_build_prints_what_it_has(small_study, tmp_path):
    done = cli(
        "run",
        small_study,
        "--out",
        tmp_path,
        "--select",
        "+verdicts +report_placebo_tests +report_compared_groups +callback_rates +exclusions +embeddings +stereotypes",
    )
    assert done.returncode == 0, done.stderr
    assert "Read 603 ads" in done.stdout
    assert "Verdict (simulated data)" in done.stdout
    assert "Report:" not in done.stdout

import io
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError, digest
from agelens.audit.norms import Norms
from agelens.audit.places import Places
from agelens.build.direct import Direct, stop_words
from agelens.load.ads import prepare_ads
from agelens.load.layout import ROW
from agelens.paths import PROJECT
from agelens.text.clean import clean_text
from agelens.vectors import default
from helpers import PHRASES, cli

AD = (
    "<p>Café crew wanted \x1b[31m {{ 1 }}. We are looking for recent graduates to join us. You must be physically able to "
    "lift heavy boxes, climb ladders and stand all day. Clean tables, serve coffee, count cash, order stock, greet "
    "guests, wash dishes and lock doors. Must be at least 18 years old. 1-2 years of experience required. <script></p>"
)
CLEAN = "Join our bakery. We offer flexible hours. We welcome applicants of all ages."
LIMIT = "Applicants must be under 30 years of age."
GRADUATES = "Ideal for a recent graduate."
SPANISH = "Buscamos una persona para el puesto de cajero en la tienda, con ganas de trabajar y que se una al equipo."


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def test_check_gives_what_the_build_gives(example):
    ads = example.frame(
        """select ad_id, ads.title, ads.employer, text from ads join ad_rankings using (ad_id)
        order by ad_rank % 150, ad_id limit 40"""
    )
    checked, chosen = agelens.check(ads), "where ad_id in (select unnest(?))"
    built = example.frame(f"select ad_id, stereotype, p95 from baseline_scores {chosen}", ads["ad_id"].to_list())
    assert_frame_equal(checked.scores.select(built.columns), built, check_row_order=False, abs_tol=1e-6)
    assert len(checked.flags) > 0
    demands = checked.demands.drop("asks_for", "advice")
    for name, found in (("ad_flags", checked.flags), ("ad_experience", checked.experience), ("ad_demands", demands)):
        assert_frame_equal(found, example.frame(f"from {name} {chosen}", ads["ad_id"].to_list()), check_row_order=False)


def test_the_built_in_norms_are_the_default_embeddings():
    norms = Norms.built_in()
    assert norms.sha256 == digest.of_value(default.RECIPE), "run benchmarks/make_norms.py"
    assert set(norms.percentiles) == set(PHRASES)
    assert set(norms.agreement) > {"technology", "physically_able"}


def test_json_has_flags_experience_scores_and_status_3():
    done = cli("check", "-", "--format", "json", "--similarity", input=AD)
    assert done.returncode == 3, done.stderr
    ad = json.loads(done.stdout)
    assert [flag["kind"] for flag in ad["flags"]] == ["explicit", "lawful_minimum"]
    assert all(ad["text"][flag["start_offset"] : flag["end_offset"]] == flag["quote"] for flag in ad["flags"])
    assert [ad["experience"][key] for key in ("requirement", "min_years", "max_years")] == ["low", 1, 2]
    physical = next(score for score in ad["scores"] if score["stereotype"] == "physically_able")
    assert physical["percentile"] > 90
    assert [physical["agreement"], physical["auc"]] == Norms.built_in().agreement["physically_able"]
    assert "physically able" in physical["phrases"][0]["quote"]


@pytest.mark.parametrize("kind", ["text", "html"])
def test_text_and_html_keep_the_ad_as_text(kind, tmp_path):
    (tmp_path / "ad.txt").write_text(AD, encoding="utf-16")
    shown = cli("check", tmp_path / "ad.txt", "--format", kind).stdout
    assert "Café crew wanted \\x1b[31m {{ 1 }}" in re.sub(r"</?mark[^>]*>| <span.*?</span>", "", shown)
    assert "not legal findings" in shown
    assert "the ad asks for 1 to 2 years." in shown
    assert ("<script>" in shown) == (kind == "text")


def test_a_short_clean_ad_has_no_score_and_is_not_called_compliant():
    done = cli("check", "--similarity", input="Driver wanted. Must be 21 or older.")
    assert done.returncode == 0
    assert "No scores: the ad has fewer than 20 trigrams" in done.stdout
    assert "does not mean compliance" in done.stdout


def test_a_reference_brings_its_vectors_and_refuses_others(small, small_out, small_study, tmp_path):
    scores = small.frame("from baseline_scores join ads using (ad_id) where stereotype = 'memory' order by p95")
    checked = agelens.check([scores["text"][0], scores["text"][300], scores["text"][-1]], reference=small_out)
    assert checked.similarity.embedding == "first"
    agreement = small.frame("select stereotype, agreement from measure_agreement where embedding = 'first'")
    assert set(checked.scores.select(agreement.columns).rows()) == set(agreement.rows())
    assert checked.scores.filter(stereotype="memory")["percentile"].to_list() == pytest.approx([0, 50, 100], abs=3)
    second = agelens.check(AD, reference=small_out, vectors=small_study.with_name("second.txt"))
    assert second.similarity.embedding == "second"

    (tmp_path / "first.txt").write_text(small_study.with_name("first.txt").read_text().replace("0.1", "0.2"))
    with pytest.raises(InputError, match="cannot be compared"):
        agelens.check(AD, reference=small_out, vectors=tmp_path / "first.txt")
    alone = agelens.check(scores["text"][0], vectors=tmp_path / "first.txt").scores
    assert (alone["p95"].null_count(), alone["percentile"].null_count()) == (0, 14)


def test_boilerplate_counts_once_and_minimum_ages_not_at_all():
    texts = {"Repeats": ["Ideal for a recent graduate."] * 3, "Lawful": ["Must be at least 18 years old."] * 3}
    texts["Varies"] = [
        "Ideal for a recent graduate.",
        "Applicants must be under 30 years of age.",
        "We want a digital native.",
    ]
    rows = [(employer, f"Role {at}. {text}") for employer in texts for at, text in enumerate(texts[employer])]
    ads = pl.DataFrame(rows, ["employer", "text"], orient="row").with_row_index(ROW)
    with Direct() as direct:
        direct.provide("load_ads", prepare_ads([ads], "ads", stop_words()))
        ranked = direct.frame(
            "select employer, n_flagged_ads from {{ ref('employer_rankings') }} order by employer_rank"
        )
    assert ranked.rows() == [("Varies", 3), ("Repeats", 1), ("Lawful", 0)]


@pytest.mark.parametrize(
    "source",
    [
        "\n\n  Cook wanted.\r\nWe want ^young people.",
        "Cook wanted.\rCafÃ© crÃ¨me wants ^young people, not young wine.",
        "# Young cooks\n\n**We** want [^young people](https://x.org/we-want-young-people) who\n*cook*.",
        "See [this](https://x.org/young-people) and\n\n* **^young** people",
        '<html><head><meta name="description" content="We want young people now">\n<title>young</title></head>\n'
        "<body><!-- We want young people now --><p>We want\n <b>^young</b>&nbsp;people now</p></body></html>",
        '<div><script>var a = "We want young people";</script>\n<p>We&nbsp;want &quot;^young people</p></div>',
        "<p>We want young wine.</p>\n<p>We want young wine.</p>\n<p>We want ^young wine.</p>",
        "<p>Caf&eacute; wants\n<b>^y</b>oung people</p>",
        "&lt;p&gt;Cooks&lt;/p&gt;\n&lt;p&gt;^young people&lt;/p&gt;",
        "Cooks wanted.\\nWe want:\\n^young people",
        '<html><body><script type="application/ld+json">{"@type": "JobPosting", "title": "Cook",\n'
        '"description": "\\u003cp\\u003eWe want\\u003c/p\\u003e^young people"}</script></body></html>',
    ],
)
def test_a_place_is_that_of_the_users_own_file(source):
    """A caret marks the place."""
    *lines, last = source.partition("^")[0].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    offset = clean_text(pl.Series([source.replace("^y", "Qy")]))[0].index("Qy")
    source = source.replace("^", "")
    places = Places(clean_text(pl.Series([source]))[0], source)
    assert places.line_and_column(offset) == (len(lines) + 1, len(last) + 1)


def test_places_in_a_long_page_that_repeats_itself_are_found():
    words = " ".join(map("".join, itertools.product("bcdfg", "aeiou", "klmnprst")))
    source = "<html><body>" + f"<p>young {words}</p><script>x</script><svg><text>logo</text></svg>\n" * 400
    cleaned = clean_text(pl.Series([source]))[0]
    places = Places(cleaned, source)
    lines = [places.line_and_column(found.start())[0] for found in re.finditer("young", cleaned)]
    assert "logo" not in cleaned and lines == list(range(1, 401))


def test_files_folders_and_tables_are_checked_together(tmp_path):
    written(
        tmp_path,
        {
            "ads/a/index.md": f"# Cook\n\n**Now:** {GRADUATES}\n",
            "ads/b/index.md": CLEAN,
            "ads/logo.png": "",
            "more.csv": f"title,description\nBaker,{CLEAN}\nCook,{LIMIT}\n",
        },
    )
    with zipfile.ZipFile(tmp_path / "word.docx", "w") as word:
        body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in ("Cook", "Good pay.", GRADUATES))
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        word.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>')
    paths = ["ads", "more.csv", "word.docx", "ads/a/index.md"]
    done = cli("check", *paths, cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[0]) == (3, "3 things to change in 3 of 5 ads.")
    places = re.findall(r"^(.+): “", done.stdout, re.MULTILINE)
    assert places == ["more.csv, row 3", "ads/a/index.md:3:22", "word.docx:3:13"]

    table = pl.read_csv(io.StringIO(cli("check", *paths, "--format", "csv", cwd=tmp_path).stdout))
    assert table.filter(finding="flag")["path", "row", "line"].rows() == [
        ("more.csv", 3, None),
        ("ads/a/index.md", None, 3),
        ("word.docx", None, 3),
    ]
    assert table["ad_id"].n_unique() == 5


def test_a_plain_check_needs_no_vectors_and_marks_nothing_without_a_reason(tmp_path):
    empty = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub"), "AGELENS_CACHE": str(tmp_path / "cache")}
    ad = f"{CLEAN} Must be at least 18 years old. You must be able to lift heavy boxes."
    done = cli("check", input=ad, env=os.environ | empty)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "0 things to change.")
    assert "<stdin>:1:109: Asks for physical ability." in done.stdout
    assert "[[" not in done.stdout
    assert "<mark" not in cli("check", "--format", "html", input=ad, env=os.environ | empty).stdout


def test_a_plain_check_imports_no_slow_library_that_it_can_do_without():
    done = cli("check", input=AD, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"duckdb", "pandas", "dbt", "scipy", "rich", "huggingface_hub"} == {"duckdb"}


def test_advice_is_left_out_where_the_ad_has_followed_it():
    ads = ["Must be able to lift heavy boxes.", "Must be able to lift 20 kg boxes frequently.", CLEAN]
    demands = agelens.check(ads).demands.filter(stereotype="physically_able")
    assert demands.select("is_asked", pl.col("advice").is_not_null()).rows() == [
        (True, True),
        (True, False),
        (False, False),
    ]


@pytest.mark.parametrize(
    ("text", "options", "status"),
    [(GRADUATES, ["--fail-on", "2"], 0), (LIMIT, ["--fail-on", "1"], 3), ("You are tech-savvy.", [], 0),
     ("You are tech-savvy.", ["--fail-on", "5"], 3)],
)  # fmt: skip
def test_fail_on_sets_the_severity_that_fails(text, options, status):
    done = cli("check", *options, input=text)
    assert (done.returncode, done.stdout.splitlines()[0]) == (status, "1 thing to change.")


def test_an_ad_that_was_not_read_says_so_and_does_not_stop_the_others(tmp_path):
    written(tmp_path, {"empty.txt": "", "es.txt": SPANISH, "limit.txt": LIMIT, "scan.pdf": "%PDF-1.4"})
    done = cli("check", tmp_path, "--format", "json")
    ads = {Path(ad["path"]).name: ad for ad in json.loads(done.stdout)}
    reasons = {"empty.txt": "no_words", "es.txt": "not_english", "limit.txt": None, "scan.pdf": "bad_file"}
    assert {name: ad["unread_because"] for name, ad in ads.items()} == reasons
    assert (done.returncode, done.stderr.count("was not read"), ads["es.txt"]["experience"]) == (2, 3, None)
    assert len(ads["limit.txt"]["flags"]) == 1

    alone = cli("check", tmp_path / "scan.pdf")
    assert (alone.returncode, alone.stdout, "is a PDF" in alone.stderr) == (2, "No ad was read.\n", True)


def test_a_review_and_house_rules_hold_whichever_files_are_checked_together(tmp_path):
    rules = "rule,phrase,reason,severity\n,rock star,It is jargon.,2\nage_ceiling,,,off\n"
    ads = {"a/index.md": GRADUATES, "b/index.md": f"{LIMIT} Be a rock star and call 020 7946 0958."}
    written(tmp_path, {**ads, "rules.csv": rules})
    flag_id = agelens.check(tmp_path / "a" / "index.md").flags["flag_id"].item()
    written(tmp_path, {"review.csv": f"flag_id,decision\n{flag_id},dismissed\n"})
    done = cli("check", ".", "--review", "review.csv", "--rules", "rules.csv", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[0]) == (3, "1 thing to change in 1 of 2 ads.")
    assert "b/index.md:1:48: “rock star” is against a house rule" in done.stdout
    assert ("was dismissed" in done.stdout, "7946" in done.stdout) == (True, False)
    assert cli("check", "a", "--review", "review.csv", cwd=tmp_path).returncode == 0


def test_the_hook_stops_a_commit_until_the_ad_is_mended(tmp_path):
    tools = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "GIT_CONFIG_GLOBAL": os.devnull}
    environment = os.environ | tools | {"PRE_COMMIT_HOME": str(tmp_path / "home")}

    def run(folder, *command):
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    def commit(folder):
        run(folder, "git", "add", ".")
        return run(folder, "git", "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "Add ads")

    hooks, site = tmp_path / "hooks", tmp_path / "site"
    for folder in (hooks, site):
        run(tmp_path, "git", "init", folder)
    shutil.copy(PROJECT / ".pre-commit-hooks.yaml", hooks)
    commit(hooks)
    # With the system's language, pre-commit uses this agelens and installs none.
    hook = {"id": "agelens", "language": "system"}
    config = {
        "repos": [{"repo": str(hooks), "rev": run(hooks, "git", "rev-parse", "HEAD").stdout.strip(), "hooks": [hook]}]
    }
    written(site, {".pre-commit-config.yaml": json.dumps(config), "jobs/a cook.md": f"# Cook\n\n{GRADUATES}\n"})
    run(site, "pre-commit", "install")

    refused = commit(site)
    assert (refused.returncode, "jobs/a cook.md:3:13: " in refused.stderr) == (1, True), refused.stderr
    written(site, {"jobs/a cook.md": CLEAN})
    assert commit(site).returncode == 0

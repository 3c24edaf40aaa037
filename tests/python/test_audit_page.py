"""The audit's part of the report, used in Chromium by clicking and typing."""

import csv
import re
import subprocess
from hashlib import sha256

import polars as pl
import pytest
from markupsafe import Markup
from playwright.sync_api import expect

import agelens
from agelens.load.review import load_review
from agelens.report import flagged_ads
from agelens.report.labels import SEVERITIES
from agelens.report.rankings import what_to_read
from agelens.report.templates import render
from agelens.report.write import write_report
from agelens.warehouse import Warehouse
from helpers import DESKTOP, PHONE, made_up_vectors, program, write_vectors

LIMIT = "Applicants must be under 30 years of age."
NINJA = "You are our spreadsheet ninja."
HOSTILE = """</template></script><img src=x onerror=alert(1)> {{ 1 }} "' &amp;"""
LIFT = "You must be able to lift 50 pounds."
# Flags other than the age limit come from house rules, so that these counts do not depend on the sentence model.
RULES = [
    ("slang", "spreadsheet ninja", "Slang.", 5),
    ("warrior", "ninja star", "A second reason.", 4),
    (HOSTILE, "rock star", HOSTILE, 2),
]
TRADES = "bread shoes lamps boats clocks pianos carpets kettles saddles mirrors candles ladders".split()  # noqa: SIM905
ADS = [
    ("a1", "Acme", "Gardener", f"We sell 𠮷𠮷 tools. {LIMIT} Call 020 7946 0958 or write to ann.lee@example.com."),
    ("a2", "ACME", "Driver", f"We deliver parcels by van across the county. {LIFT} {LIMIT}"),
    ("a3", "Acme", "Typist", "We keep the books of small firms."),
    ("b1", "Bolt", "Analyst", "We count stock. Be our spreadsheet ninja star today."),
    ("h1", HOSTILE, f"Rock star {HOSTILE}", "We tune guitars if 1 < 2 & 3 > 2."),
    ("n1", None, "Porter, call 020 7946 0958", f"We run a hotel. {NINJA}"),
    ("n2", None, "Cook", "We bake pies."),
    *(
        (f"t{n}", f"Maker of {trade}", f"Seller of {trade}", f"We make {trade}. {NINJA}")
        for n, trade in enumerate(TRADES)
    ),
]
EARLIER = [("f000000000000000", "dismissed", 'Of "last" year,\nin Köln'), ("f000000000000001", None, "Ask legal")]
SIZES = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    """19 ads, of which 17 are flagged. The review dismisses one of them, and the earlier run had Acme's limit."""
    folder = tmp_path_factory.mktemp("audit")
    pl.DataFrame(ADS, ["ad_id", "employer", "title", "text"], orient="row").write_csv(folder / "ads.csv")
    pl.DataFrame(RULES, ["rule", "phrase", "reason", "severity"], orient="row").write_csv(folder / "rules.csv")
    review = [*EARLIER, (flag_id("slang", NINJA, "maker of ladders"), "dismissed", "A joke")]
    pl.DataFrame(review, ["flag_id", "decision", "note"], orient="row").write_csv(folder / "review.csv")
    earlier = [(flag_id("age_ceiling", LIMIT, "acme"), 1, LIMIT), ("f000000000000002", 2, "Young staff only.")]
    pl.DataFrame(earlier, ["flag_id", "severity", "sentence"], orient="row").with_columns(
        ad_id=pl.lit("old")
    ).write_csv(folder / "earlier.csv")
    write_vectors(folder / "v.txt", made_up_vectors([ad[3] for ad in ADS], 8, seed=1))
    (folder / "study.toml").write_text(
        'ads = "ads.csv"\nrules = "rules.csv"\nreview = "review.csv"\nearlier_flags = "earlier.csv"\n'
        '[vectors]\nv = "v.txt"\n'
    )
    agelens.run(folder / "study.toml", out=folder / "out")
    return folder / "out" / "report.html"


def flag_id(rule, sentence, employer):
    words = " ".join(re.findall(r"\w+", sentence.lower()))
    return "f" + sha256(f"{rule}\n{words}\nemployer {employer}".encode()).hexdigest()[:15]


def listed(page):
    return [text.removeprefix("ad ") for text in page.locator("#ads .id").all_inner_texts()]


def open_ad(page, ad_id):
    ad = page.locator(".ad", has=page.get_by_text(f"ad {ad_id}", exact=True))
    ad.locator(".title").click()
    return ad


def table(page, selector):
    rows = page.locator(f"{selector} tbody tr:visible").all()
    return [[cell.strip() for cell in row.locator("th, td").all_inner_texts()] for row in rows]


def saved(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save review.csv").click()
    download.value.save_as(path)
    return path


def test_the_counts_agree_and_add_up(opened, audit):
    page = opened(audit)
    assert page.inner_text(".headline") == (
        "16 of 19 ads have age wording: 2 with an age limit, 1 with a word for youth, and 13 with milder wording."
    )
    # Severities 1 to 5, their sum, the dismissed ad, those with no flag, and all.
    assert [row[1] for row in table(page, "#severities")] == ["2", "1", "0", "1", "12", "16", "1", "2", "19"]
    assert page.inner_text("#found") == "Showing 10 of 16 ads."
    for n_rows in (13, 17):
        *rows, total = table(page, "#employers")
        assert len(rows) + 1 == n_rows
        assert rows[0][:5] == ["1. ACME", "2", "3", "1", "2 of 3"]
        assert rows[-1][:3] == ["No employer", "1", "2"]
        assert [sum(int(row[column]) for row in rows) for column in (1, 2)] == [16, 19] == [*map(int, total[1:3])]
        page.get_by_label("Show all 14").check()
    page.get_by_text("Flags that are gone since the earlier run: 1").click()
    expect(page.get_by_text("Young staff only.")).to_be_visible()
    for link in page.locator("#audit a").all():
        target = link.get_attribute("href")
        assert page.locator(target).count() if target.startswith("#") else (audit.parent / target).is_file()


@SIZES
def test_search_filters_and_sorting(opened, audit, size):
    page = opened(audit, size)
    page.get_by_role("button", name="Show more").click()
    assert len(listed(page)) == 16 and listed(page)[:4] == ["a2", "a1", "h1", "b1"]
    for words, ids in [("VAN acme", ["a2"]), ('"stock. be our spreadsheet"', ["b1"]), ('"van acme"', []), ("7946", [])]:
        page.get_by_role("searchbox").fill(words)
        assert listed(page) == ids
    for name, option, ids in [
        ("severity", "1: an age limit", ["a2", "a1"]),
        ("rule", "warrior", ["b1"]),
        ("employer", "No employer", ["n1"]),
        ("demand", "physical ability", ["a2"]),
        ("change", "Continuing", ["a2", "a1"]),
        ("decision", "Dismissed", ["t11"]),
        ("order", "Title", ["b1", "a2", "a1", "n1", "h1", "t3", "t0", "t10", "t6", "t4"]),
    ]:
        page.get_by_role("button", name="Clear").click()
        page.select_option(f"[name={name}]", label=option)
        assert listed(page) == ids, name
    page.select_option("[name=rule]", label="slang")
    assert page.locator("#ads summary .note").first.inner_text() == "Slang."  # and not that ad's gravest flag

    page.locator("#employers").get_by_role("link", name="ACME").click()
    assert listed(page) == ["a2", "a1"]
    expect(page.locator("#found")).to_be_in_viewport()
    page.locator("#severities").get_by_role("link", name="a word for youth").click()
    assert listed(page) == ["h1"]


@SIZES
def test_an_ad_opens_whole_with_its_marks_and_no_contacts(opened, audit, size):
    page = opened(audit, size)
    ad = open_ad(page, "a1")
    assert ad.locator(".whole").inner_text() == (
        f"Gardener\nWe sell 𠮷𠮷 tools. {LIMIT} Call {'•' * 13} or write to {'•' * 19}."
    )
    quote = agelens.sql("select quote from ad_flags where ad_id = 'a1'", out=audit.parent).item()
    assert ad.locator(".whole mark").all_inner_texts() == [quote]
    expect(ad.locator(".flag")).to_contain_text("shared by 2 ads")
    assert not re.search("7946|ann.lee|example.com", audit.read_text())

    ad = open_ad(page, "b1")
    marks = ad.locator(".whole mark").evaluate_all("all => all.map(m => [m.textContent, m.title, m.dataset.ends])")
    assert marks == [["ninja star", "warrior", "warrior"]]  # of two flags that overlap, the graver stands
    assert ad.locator(".flag .gist .note").all_inner_texts() == ["A second reason."]
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_hostile_text_stays_text(opened, audit):
    page = opened(audit)
    page.get_by_role("searchbox").fill("<img")
    ad = open_ad(page, "h1")
    ad.get_by_label("Note").fill(HOSTILE)
    for part in (".employer", ".title", ".whole", ".flag strong", ".flag .gist .note"):
        assert "</template></script><img src=x onerror=alert(1)> {{ 1 }}" in ad.locator(part).inner_text()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


@SIZES
def test_the_saved_review_keeps_every_earlier_decision(opened, audit, size, tmp_path):
    page = opened(audit, size)
    ad = open_ad(page, "a1")
    ad.get_by_role("button", name="Dismiss").click()
    ad.get_by_label("Note").press_sequentially('=1, "by law"')
    expect(open_ad(page, "a2").get_by_label("Note")).to_have_value('=1, "by law"')
    expect(page.get_by_text("Not yet saved: 1 flag.")).to_be_in_viewport()
    page.select_option("[name=decision]", label="Dismissed")
    assert listed(page) == ["a2", "a1", "t11"]
    open_ad(page, "t11").get_by_role("button", name="Dismiss").click()  # takes the decision back

    expected = {
        *EARLIER,
        (flag_id("age_ceiling", LIMIT, "acme"), "dismissed", '\'=1, "by law"'),
        (flag_id("slang", NINJA, "maker of ladders"), None, "A joke"),
    }
    first = saved(page, tmp_path / "first.csv")
    assert set(load_review(first).rows()) == expected

    page.reload()
    page.locator("[type=file]").set_input_files(audit.parent / "tables" / "ad_flags.csv")
    expect(page.locator("#saving")).to_contain_text("nothing was read")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Resume").click()
    chooser.value.set_files(first)
    expect(page.locator("#found")).to_have_text("Showing 10 of 15 ads.")
    assert saved(page, tmp_path / "second.csv").read_bytes() == first.read_bytes()


def test_a_review_by_keyboard_is_not_lost_without_a_warning(browser, audit):
    page, warnings = browser.new_page(), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.goto(audit.as_uri())
    page.get_by_role("searchbox").press_sequentially("gardener\n")
    page.reload()
    assert warnings == []
    page.get_by_role("button", name="Clear").focus()
    for key in ("Tab", "Tab", "Enter", "Tab", "Space"):  # past the employer, open the ad, confirm
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Confirm", pressed=True)).to_be_focused()
    page.reload()
    page.close()
    assert warnings == ["beforeunload"]


def test_the_ads_stop_at_the_size_limit(audit, monkeypatch):
    monkeypatch.setattr(flagged_ads, "MAX_MEGABYTES", 0.01)
    with Warehouse(audit.parent) as warehouse:
        ads = what_to_read(warehouse)["ads"]
    assert [ad["ad_rank"] for ad in ads] == list(range(1, len(ads) + 1))
    assert 7_000 < sum(len(ad["html"].encode()) for ad in ads) <= 10_000


def test_past_the_cap_the_page_holds_the_gravest(opened, audit, monkeypatch, tmp_path):
    monkeypatch.setattr(flagged_ads, "MAX_ADS", 3)
    monkeypatch.setattr(flagged_ads, "MAX_CHARACTERS", 20)
    with Warehouse(audit.parent) as warehouse:
        write_report(warehouse, tmp_path)
    page = opened(tmp_path / "report.html")
    assert listed(page) == ["a2", "a1", "h1"]
    expect(page.locator("#flagged")).to_contain_text("holds the gravest 3 of the 16 flagged ads")
    expect(page.locator("#found")).to_contain_text("The spreadsheet has 13 flagged ads")
    ad = open_ad(page, "a2")
    expect(ad).to_contain_text("too long to show in full")
    expect(ad.locator(".flag")).to_contain_text(LIMIT)
    with saved(page, tmp_path / "review.csv").open() as file:
        assert [flag_id("slang", NINJA, "maker of ladders"), "dismissed", "A joke"] in csv.reader(file)


def test_each_quality_has_its_share_and_quotes(opened, audit):
    page = opened(audit)
    quality = page.locator("#demands details", has_text="physical ability")
    quality.locator("summary").click()
    assert quality.locator(".share").inner_text() == f"{1 / 19:.1%}"
    assert quality.locator("blockquote p").all_inner_texts() == [LIFT, "Driver · ACME · ad a2"]
    quality.get_by_role("link").click()
    assert listed(page) == ["a2"]


@SIZES
def test_without_scripts_the_counts_and_the_gravest_ads_show(opened, audit, size):
    page = opened(audit, size, java_script_enabled=False)
    assert page.inner_text(".headline").startswith("16 of 19")
    assert len(listed(page)) == 10 and listed(page)[:2] == ["a2", "a1"]
    expect(open_ad(page, "a2").locator(".whole")).to_be_visible()
    assert page.locator("#audit :is(button, select):visible").count() == 0


def test_print_has_the_listed_ads_and_the_whole_of_those_that_are_open(opened, audit):
    page = opened(audit)
    open_ad(page, "a2")
    text = subprocess.run([program("pdftotext"), "-", "-"], input=page.pdf(), capture_output=True).stdout.decode()
    audit_part = " ".join(text.split()).partition("What the ads ask for")[0]
    assert "A second reason." in audit_part and "We deliver parcels by van" in audit_part
    assert audit_part.count("Instead:") == 1 and "Save review" not in audit_part


@pytest.mark.parametrize(
    ("n_ads", "severities", "headline"),
    [
        (1, {2: 1}, "The ad has age wording: a word for youth."),
        (2000, {}, "None of the 2,000 ads has a flag for age wording."),
        (5, {1: 0, 5: 1}, "1 of 5 ads has age wording: 1 with other coded wording."),
    ],
)
def test_the_headline_with_few_flags(n_ads, severities, headline):
    counts = {"n_flagged": sum(severities.values()), "severities": severities, "severity_names": SEVERITIES}
    assert Markup(render("audit_headline.html", study={"n_ads": n_ads}, audit=counts)).striptags() == headline


def test_one_ad_with_no_flag(opened, tmp_path):
    text = "We bake pies."
    vectors = write_vectors(tmp_path / "v.txt", made_up_vectors([text], 8, seed=1))
    agelens.run(ads=pl.DataFrame({"text": [text]}), vectors=vectors, out=tmp_path / "out")
    for size in (DESKTOP, PHONE):
        page = opened(tmp_path / "out" / "report.html", size)
        assert page.inner_text(".headline") == "The ad has no flag for age wording."
        assert table(page, "#severities")[-3:] == [["Flagged", "0"], ["No flag", "1"], ["All ads", "1"]]
        assert page.locator("#flagged, #employers, #audit a").count() == 0

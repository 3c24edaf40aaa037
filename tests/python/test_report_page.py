"""The study's page in Chromium. Other tests pass the studies that they build to the `browsed` fixture."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

import agelens
from helpers import DESKTOP, FIGURES, PHONE, SHOWN, program
from pages import unfold


def test_the_page_defines_its_terms_and_keeps_the_papers_order(browsed, small_out):
    words = browsed(small_out)
    for expected in ("Does Ageist Language in Job Ads", "“middle” is 40 to 59", "(+) is a positive", "Holm's", "AUC"):
        assert expected in words
    numbers = list(dict.fromkeys(re.findall(r"Figure (\w+)\. ", words)))
    assert numbers == [*"12345678", "A2", "A3", "A4", "B1", "B2"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_figure_is_drawn_large_enough_to_read_in_the_dark(opened, small_out, size):
    page = opened(small_out / "report.html", size, color_scheme="dark")
    unfold(page)
    drawn = page.evaluate(
        """[...document.querySelectorAll('figure .picture > svg')].filter(svg => svg.checkVisibility()).map(svg => ({
            name: svg.closest('figure').id,
            marks: svg.querySelectorAll('.role-mark path').length,
            ink: getComputedStyle(svg.querySelector('.role-axis-title text')).fill,
            paper: getComputedStyle(svg.querySelector('rect')).fill,
            scale: svg.getBoundingClientRect().width / svg.viewBox.baseVal.width}))"""
    )
    assert sorted(chart["name"] for chart in drawn) == sorted(FIGURES)
    colours = page.evaluate("[getComputedStyle(document.body).color, getComputedStyle(document.body).backgroundColor]")
    assert colours[1] != "rgb(255, 255, 255)"
    for chart in drawn:
        assert (chart["marks"] > 3, chart["scale"] > 0.75, [chart["ink"], chart["paper"]]) == (True, True, colours), (
            chart
        )


def test_on_a_phone_wide_exhibits_say_so_and_keep_their_labels(opened, small_out):
    page = opened(small_out / "report.html", PHONE)
    page.locator("#table_b3_table summary").click()
    box = page.locator("#table_b3_table .scroll").first
    expect(page.locator("#table_b3_table .more").first).to_contain_text("scroll sideways")
    box.evaluate("box => { box.scrollIntoView(); box.scrollTo(9999, 9999); }")
    for cell in (box.get_by_text("Pseudo R²"), box.locator("thead th").last):
        expect(cell).to_be_in_viewport(ratio=0.9)

    page.locator("summary", has_text="Figure A4").click()
    box = page.locator("#figure_a4 .scroll")
    box.evaluate("box => { box.scrollIntoView(); box.scrollTo(9999, 0); }")
    expect(box.locator(".pinned").get_by_text("technology")).to_be_in_viewport()

    panels = page.locator("#specification_curve .stacked").get_by_text("Asks for it").all()
    assert len(panels) > 5
    assert len({round(panel.bounding_box()["x"]) for panel in panels}) == 1


def test_a_click_downloads_an_exhibit(opened, small_out):
    page = opened(small_out / "report.html")
    with page.expect_download() as download:
        page.locator("#table_4_table").get_by_role("link", name="CSV").click()
    assert download.value.path().read_bytes() == (small_out / "tables" / "table_4.csv").read_bytes()


def test_in_print_each_page_of_a_table_has_its_title_and_whole_estimates(opened, small_out):
    page = opened(small_out / "report.html", {"width": 718, "height": 800})  # A4 within its margins
    page.add_style_tag(content=".fold:not([open])::details-content { content-visibility: hidden !important; }")
    page.emulate_media(media="print")
    printed = page.pdf(width="210mm", height="150mm")
    text = subprocess.run(
        [program("pdftotext"), "-layout", "-", "-"], input=printed, capture_output=True
    ).stdout.decode()
    assert "Nearest to one SD above the mean" in " ".join(text.split())
    estimates = [sheet for sheet in text.split("\f") if re.search(r"\[0\.\d{3}\]", sheet)]
    assert len(estimates) > 5
    for sheet in estimates:
        assert re.search(r"Table \w+\. ", sheet)
        assert len(re.findall(r"\([+−±]\) +\S*\d", sheet)) <= len(re.findall(r"^ +\(\d\.\d+\)", sheet, re.MULTILINE))
    unfold(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 718


def test_hostile_text_stays_text_in_the_page(opened, hostile_out):
    page = opened(hostile_out / "report.html")
    unfold(page)
    assert page.locator("main script:not([type]), main b").count() == 0
    assert page.inner_text("body").count(SHOWN) > 5


def test_ads_alone_give_a_report_on_wording_and_nothing_of_the_earlier_study(browsed, copied):
    study, out = copied
    (out / "tables" / "mine.txt").write_text("mine")
    agelens.run(ads=study.with_name("ads.csv"), vectors=study.with_name("first.txt"), out=out)
    assert not list(out.rglob("table_4*"))
    (out / "tables" / "mine.txt").unlink()
    words = browsed(out)
    assert "The highest-scoring ads" in words
    assert "The paper's results" not in words

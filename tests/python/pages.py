"""What must hold of the report in a browser, whatever the study."""

import re
from urllib.parse import urlparse
from urllib.request import url2pathname

from playwright.sync_api import expect

ROUNDED_TO_NOTHING = re.compile(r"(?<![\d.])(0\.000|[-−]0\.0+)(?!\d)")
OWN_LINKS = "a[href^='#']:not([data-show])"  # the others filter the audit's list


def unfold(page):
    page.evaluate("document.querySelectorAll('details.fold').forEach(each => each.open = true)")


def assert_usable(page, out):
    """Follows every link. It returns the page's words, with everything unfolded."""
    for link in page.locator(OWN_LINKS).all():
        link.click()
        target = page.locator(link.get_attribute("href"))
        expect(target).to_be_in_viewport()
        expect(page.locator("nav a").last).to_be_in_viewport(ratio=1)
        assert target.evaluate("target => target.closest('details:not([open])')") is None

    unfold(page)
    links = page.eval_on_selector_all("a:not([href^='#'])", "all => all.map(each => each.href)")
    written = {str(file) for file in out.glob("*/*") if file.parent.name in ("tables", "figures")}
    assert {url2pathname(urlparse(link).path) for link in links} == written
    offered = page.eval_on_selector_all(
        "figure:has(svg), details:has(.exhibit)",
        "all => all.map(each => [...each.querySelectorAll('.files a')].map(link => link.text).slice(0, 2))",
    )
    assert {tuple(kinds) for kinds in offered} <= {
        ("PDF", "SVG"),
        ("CSV", "LaTeX"),
        ("CSV", "CSV of the overall finding"),
    }

    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    words = " ".join(page.inner_text("body").split())
    assert not ROUNDED_TO_NOTHING.search(words)
    return words

"""The report's size, and how long its search takes in Chromium.

uv run python benchmarks/audit_page.py OUT/report.html    # a page that exists; speed.py's group `page` makes one
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from measure import Cost, print_medians, report, timed
from scale import score

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SEARCHES = ("e", "recent graduate", '"years of experience"', "a word that no ad has: zqx", "")
# From the keystroke's event to the end of the next frame, which shows the answer.
SECONDS_TO_ANSWER = """async (box, words) => {
    const started = performance.now();
    box.value = words;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return (performance.now() - started) / 1000;
}"""


def searching(ads: Path, folder: Path) -> None:
    score(ads, folder / "page")
    time_page(folder / "page" / "report.html")


def time_page(path: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        opening = timed(lambda: page.goto(path.resolve().as_uri()))
        report(f"Open a page of {path.stat().st_size / 1e6:.1f} MB. {page.inner_text('#found')}", opening)
        seconds = [page.get_by_role("searchbox").evaluate(SECONDS_TO_ANSWER, words) for words in SEARCHES * 3]
        report(f"The slowest of {len(seconds)} searches", Cost(max(seconds)))


if __name__ == "__main__":
    print_medians(lambda _: time_page(Path(sys.argv[1])), runs=1)

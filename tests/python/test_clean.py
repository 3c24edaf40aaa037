import html
import json
import re
import textwrap
from random import Random

import polars as pl
import pytest

from agelens.build.direct import Direct, stop_words
from agelens.load.ads import prepare_ads
from agelens.load.layout import ROW
from agelens.text.clean import clean_label, clean_prose, clean_text
from agelens.text.pages import postings


def cleaned(text):
    return clean_text(pl.Series([text], dtype=pl.String))[0]


def page_with(data, body="<nav>Young talent</nav>"):
    return (
        f'<html><head><script type="application/ld+json">{json.dumps(data)}</script></head><body>{body}</body></html>'
    )


@pytest.mark.parametrize(
    "text",
    [
        "Pay is $15* an hour.\n*Terms apply, see form_a or form_b",
        "Duties\n* mop\n* sweep\n    - dust\n1. Apply\n# of openings: 2",
        "Work 5*8 or 4*10 hours. Sign here: ______ and here: ______",
        "Lift <50 lbs for <Company Name>\nwith <a minimum of two years>\nWrite to <jobs@example.com>",
        "Parks&regional trails, R&D; Q&A, cut&copy, ?a=1&section=2",
        "Dear <Title>, no <script> is run",
        "Files are in C:\\new, for days\\weekends",
        "PowerPoint, JavaScript, iPhone, eBay, macOS, jQuery, McDonald, LinkedIn, PhD, DevOps, 401K, RN(s), myChart",
        "YouTube, BlackRock, NetSuite, DynamoDB",
        "experience.Must have skills:Excel",
    ],
)
def test_plain_text_is_unchanged(text):
    assert cleaned(text) == text


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("Be **under 35** or *not*, __so__", "Be under 35 or not, so"),
        ("Be _under 35_ now", "Be under 35 now"),
        (r"2\.5 to 3\\-5\\+ years, R\&D", "2.5 to 3-5+ years, R&D"),
        ("## Role\n\n* mop\n    * **wet** floors\n\nPay\n---", "Role\n\nmop\n\nwet floors\n\nPay"),
        ("[Apply](https://example.com/young_(team)) ![logo](/a.png)now", "Apply now"),
        ("**Age:**18 up\nNights  \nand days", "Age:18 up\nNights\nand days"),
        ("**We** want recent\ngraduates", "We want recent graduates"),
        ("**At** <Company Name>\n>2 years, 5*8 or 4*10\n~~~ Pay", "At <Company Name>\n>2 years, 5*8 or 4*10\n~~~ Pay"),
    ],
)
def test_markdown(raw, expected):
    assert cleaned(raw) == expected


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("<div>\n  Be under\r\n  35.<br>\n Mop</div><p>Dust", "Be under 35.\nMop\n\nDust"),
        ('<svg class="a"/><p>Mop</p><svg><text>logo</text></svg><p>Dust</p>', "Mop\n\nDust"),
        ('<p data-v-1a>Mop</p><script async>a = "\\u003c/script>young" < b</script><style scoped>p{}</style>', "Mop"),
        ('<script src="a.js"/><p>Mop</p><job-card>Dust</job-card><o:p></o:p>', "Mop\n\nDust"),
        (
            "<p><a href=x>Go</a> <a minimum of two> <50 <Title> Parks&regional</p>",
            "Go <a minimum of two> <50 <Title> Parks&regional",
        ),
        ("&lt;p&gt;Be under\n35&amp;nbsp;now&lt;/p&gt;&lt;p&gt;R&amp;amp;D&lt;/p&gt;", "Be under 35\xa0now\n\nR&D"),
        ("Mop<br>Dust\nSweep", "Mop\nDust\nSweep"),
        ("<b>Duties</b>\nMop\n\nDust", "Duties\nMop\n\nDust"),
        ("<div><pre>Mop\nDust</pre></div>", "Mop\nDust"),
        ("<table><tr><td>Mop<td>Dust</table>Sweep", "Mop\n\nDust\n\nSweep"),
        ("<![CDATA[<p>Mop</p>]]>", "Mop"),
    ],
)
def test_html(raw, expected):
    assert cleaned(raw) == expected


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (r"About you:\nRecent\r\ngraduates\\nOnly", "About you:\nRecent\ngraduates\nOnly"),
        (r"\u003cp class=\"a\"\u003eCaf\u00e9 \ud83d\ude00 \ud83d\u003c\/p\u003e", "Café 😀 ?"),
        ("Mop_x000D_\nDust_x000D_Sweep_x0009_up", "Mop\nDust\nSweep up"),
        ("dig\xadital na\u200btive, dig&shy;ital, MarÃ\xada", "digital native, digital, María"),
        ("35 years oldAt least 2 yearsAbility to lift", "35 years old\n\nAt least 2 years\n\nAbility to lift"),
        ("PowerPointMust be 21-30Good at SQLStrong", "PowerPoint\n\nMust be 21-30\n\nGood at SQL\n\nStrong"),
        ("21 to 35 Years OldCollege graduate", "21 to 35 Years Old\n\nCollege graduate"),
        ("ResponsibilitiesMop (daily)Dust", "Responsibilities\n\nMop (daily)\n\nDust"),
    ],
)
def test_leftovers(raw, expected):
    assert cleaned(raw) == expected


def test_a_label_loses_leftovers_and_keeps_its_capitals():
    labels = pl.Series(["Parks&regional &amp; medGrocer_x000D_", "Ca\xadf\\u00e9", " ", None])
    assert clean_label(labels).to_list() == ["Parks&regional & medGrocer", "Café", None, None]


def test_a_corpus_keeps_its_lines_and_marks():
    texts = pl.Series(["<div>One</div><div>two<br>\nthree\nfour</div>", "# Use **it**\nin fastText"])
    assert [text.strip() for text in clean_prose(texts)] == ["One\n\ntwo\n\nthree\nfour", texts[1]]


POSTING = {
    "@type": "JobPosting",
    "title": "Clerk",
    "hiringOrganization": {"@type": "Organization", "name": "Acme"},
    "datePosted": "2024-05-01",
    "description": "&lt;p&gt;Be under\n30.&lt;/p&gt;",
    "qualifications": "Typing",
}


@pytest.mark.parametrize("data", [POSTING, [{"@type": "WebSite"}, POSTING], {"@graph": [POSTING]}])
def test_a_job_posting_gives_text_title_employer_and_date(data):
    assert cleaned(page_with(data)) == "Be under 30.\n\nTyping"
    found = postings(pl.Series(["JobPosting", page_with(data), None]))
    assert found.rows() == [(None, None, None), ("Clerk", "Acme", "2024-05-01"), (None, None, None)]


@pytest.mark.parametrize(
    "page",
    [
        page_with({"@type": "JobPosting"}, "Mop the floors"),
        page_with({"@type": "JobPosting", "description": "Mop..."}, "Mop the floors"),
        page_with(POSTING, "Mop the floors").replace('"title"', "title"),
        '<p itemscope itemtype="https://schema.org/JobPosting"><meta itemprop="description" content="Mop">Mop the floors',
        '<html itemprop="description" itemtype="https://schema.org/JobPosting">Mop the floors',
    ],
    ids=["no description", "teaser", "broken", "summary in an attribute", "the whole page"],
)
def test_the_page_is_read_when_its_posting_lacks_the_ad(page):
    assert cleaned(page) == "Mop the floors"


def test_a_job_posting_may_be_written_in_attributes():
    page = """<nav>Young talent</nav><main itemscope itemtype="http://schema.org/JobPosting">
        <h1 itemprop="title">Clerk</h1><meta itemprop="datePosted" content="2024-05-01">
        <div itemprop="hiringOrganization" itemscope><b itemprop="name">Acme</b><p itemprop="description">Tools</div>
        <div itemprop="description">Be under
        30, &lt;50 lbs.<p itemprop="skills">Typing<p itemprop="skills">Sums</div>
        <span itemprop="qualifications">Filing</span></main>"""
    assert cleaned(page) == "Be under 30, <50 lbs.\n\nTyping\n\nSums\n\nFiling"
    assert postings(pl.Series([page])).rows() == [("Clerk", "Acme", "2024-05-01")]


def test_texts_without_postings_give_null_strings():
    assert postings(pl.Series(["Mop"])).schema == dict.fromkeys(["title", "employer", "date"], pl.String)


@pytest.mark.parametrize(
    "part", ["<div>", "<ul><li>", "<b x=1><p>", "<a b ", "<svg>", "**a [", "> ", "\\", "<script ld+json "]
)
def test_deep_or_broken_markup_leaves_the_words_before_it(part):
    start = "Cook wanted. **itemtype=schema.org/JobPosting** &amp;\\n\n"
    assert "Cook wanted." in str(cleaned(start + part * (300_000 // len(part))))


SENTENCES = [
    "Applicants must be under 35 years old.",
    "We want applicants aged 21-30.",
    "You need not be a recent graduate.",
    "Recent graduates are welcome in our young team",
    "Requires 2.5 years of experience in sales & marketing.",
    "You have 3-5 years of experience with PowerPoint",
    "No experience needed!",
    "Must be at least 18 years old and lift <50 lbs.",
    "Serve our café's guests (daily) at <Company Name>",
    "Keep 5+ Parks&regional trails clean for $15.50 an hour.",
]


def random_ad(random):
    """Blocks, each a heading, a paragraph or a list item, with a stretch of words that has a style."""
    blocks = []
    for _ in range(random.randint(1, 6)):
        words = " ".join(random.sample(SENTENCES, random.randint(1, 3))).split()
        start, end = sorted(random.sample(range(len(words) + 1), 2))
        parts = [" ".join(some) for some in (words[:start], words[start:end], words[end:])]
        blocks.append((random.choice(["h2", "p", "li"]), random.choice(["b", "em", "a"]), parts))
    return blocks


def as_plain(blocks):
    return "\n\n".join(" ".join(parts).strip() for _, _, parts in blocks)


def as_markdown(blocks, backslashes):
    styles = {"b": "**{}**", "em": "*{}*", "a": "[{}](https://example.com/young-graduates)"}
    lines = []
    for kind, style, parts in blocks:
        before, styled, after = (re.sub(r"[-+.&<>]", lambda mark: backslashes + mark[0], part) for part in parts)
        lines.append(
            {"h2": "## ", "p": "", "li": "* "}[kind] + f"{before} {styles[style].format(styled)} {after}".strip()
        )
    return "\n\n".join(lines)


def as_html(blocks, width):
    page = ""
    for kind, style, parts in blocks:
        before, styled, after = map(html.escape, parts)
        page += f'<{kind}>{before} <{style} title="young team">{styled}</{style}> {after}</{kind}>'
    return textwrap.fill(page, width, break_long_words=False, break_on_hyphens=False)


def test_an_ad_reads_the_same_as_plain_text_markdown_and_wrapped_html():
    random, texts = Random(1), []
    for _ in range(150):
        ad = random_ad(random)
        page = as_html(ad, random.randint(1, 120))
        texts += [as_plain(ad), as_markdown(ad, "\\" * random.randint(0, 2)), page, html.escape(page)]
    ads = pl.DataFrame({"text": texts}).with_row_index(ROW, 1)
    loaded = list(prepare_ads([ads], "ads", stop_words()))
    with Direct() as direct:
        direct.provide("load_ads", iter(loaded))
        flags = direct.frame("select ad_id, kind, quote from {{ ref('ad_flags') }} order by start_offset, kind")
        experience = direct.frame("select ad_id, requirement, min_years, max_years from {{ ref('ad_experience') }}")
    assert flags["kind"].n_unique() > 1 and experience["requirement"].n_unique() > 1

    def reading(ad):
        found = (frame.filter(ad_id=ad["ad_id"]).drop("ad_id").rows() for frame in (flags, experience))
        return ad["token_ids"], ad["sentences"], *found

    readings = [reading(ad) for ad in loaded[0].to_pylist()]
    for number, text in enumerate(texts):
        assert readings[number] == readings[number - number % 4], text

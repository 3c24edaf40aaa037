"""The experience recoding, on passages written for these tests."""

import polars as pl
import pytest

from agelens.build.direct import Direct
from agelens.study import Study

CODES = {
    "not_mentioned": ["Cook wanted. We will train.", "Expert in exports, 3 years in post."],
    "none": [
        "No exp. necessary!",
        "No experience? No problem.",
        "No previous care experience is needed.",
        "Experience preferred but not essential.",
        "Experience isn't required",
        "Kitchen experience a plus. We will train the right person.",
        "Experience helpful, but will train",
        "One year of experience is desirable but not required.",
        "You don’t need to have worked in care or have experience.",
        "You do not need to\nhave any experience.",
        "All experience levels welcome",
        "Experience: none",
        "Experience Required: • No experience required",
        "Experience Required:\n• No experience required",
        "Work experience needed: no prior experience",
        "Experience required: None",
        "Experience Required\nNo experience required",
        "No experience needed.\nExperience:\nSales: 1 year (Preferred)",
        "Whilst experience in a ward would be an advantage, full training will be given.",
    ],
    "unspecified": [
        "Experienced cook wanted",
        "Customer service experience",
        "Significant post-registration experience",
        "Previous patient experience required",
        "Must be 21 years of age and have bar experience.",
        "Acute experience within the last 3 years",
        "A four-year degree and sales experience",
        "A degree may replace two years of experience.",
        "Welding experience is required. No forklift experience necessary.",
        "Applicants with no experience will not be considered.",
        "Experience with payroll for a 12 month fixed term contract",
        "Experience of caring for children aged 0-5 years",
        "Must have roofing experience, license preferred but not required",
        "Experience of providing high quality care",
        "You will have excellent clinical experience",
        "We are looking for an experienced team leader.",
    ],
    "not_work": [
        "Salary dependent on experience",
        "$18-22/hr depending on exp",
        "Help us improve the patient experience.",
        "We have 30 years of experience in roofing.",
        "With over 15 years of experience, Acme is the region's first choice.",
        "Gain valuable experience!",
        "You will experience life on a busy ward.",
        "You will be supported by our experienced team.",
        "Support people experiencing homelessness",
        "Give every guest a memorable dining experience",
        "We strive to provide a great experience.",
    ],
}
AMOUNTS = [
    ("Two (2) years of experience", "low", 2, None, False),
    ("2+ yrs. exp. required", "low", 2, None, False),
    ("Eighteen months' experience", "low", 1.5, None, False),
    ("6 months to 1 year of experience", "low", 0.5, 1, False),
    (".5 years of experience", "low", 0.5, None, False),
    ("Drivers wanted. <2 years of experience", "low", None, 2, True),
    ("2 years of .NET experience", "low", 2, None, False),
    ("2 years of\nexperience", "low", 2, None, False),
    ("1 1/2 years experience", "low", 1.5, None, False),
    ("At least a year of experience", "low", 1, None, False),
    ("0–2 years of experience", "low", 0, 2, False),
    ("Experience:\n\n2 years", "low", 2, None, False),
    ("Experience: Sales: 1 year (Preferred)", "low", 1, None, False),
    ("Must be 23 years old with 2 years OTR experience in the past 5 years", "low", 2, None, False),
    ("A degree from an accredited college and 2 years of experience", "low", 2, None, False),
    ("No retail experience needed. You must have 1 year of work experience.", "low", 1, None, False),
    ("We have 20 years of experience and need a fitter with 2 years of experience.", "low", 2, None, False),
    ("No less than 2 years of experience", "low", 2, None, False),
    ("Up to 2 years of experience", "low", None, 2, True),
    ("Experience:\nSales: 1 year (Required)\nManagement: 3 years (Preferred)", "high", 3, None, False),
    ("Two and a half years of experience", "high", 2.5, None, False),
    ("A degree in a related field.5+ years of experience", "high", 5, None, False),
    ("3 years of Acme Inc. or similar experience", "high", 3, None, False),
    ("Between one and three years of experience", "high", 1, 3, False),
    ("Twenty-five years of experience", "high", 25, None, False),
    ("Three or more years of experience. One year of lead experience.", "high", 3, None, False),
    ("No more than 7 years of experience", "high", None, 7, True),
    ("3 to 7 years (no more than 7 years) of legal experience", "high", 3, 7, True),
    ("At least 3 but no more than 6 years of experience", "high", 3, 6, True),
    ("Candidates with more than 5 years of experience will not be considered.", "high", None, 5, True),
    ("Candidates with more than 5 years of experience are preferred.", "high", 5, None, False),
    ("At most 2 years of sales experience. Must have 3 years of driving experience.", "high", 3, None, True),
    ("No more than 7 years in a similar role.", "not_mentioned", None, None, True),
    ("Nurses with less than 12 months of experience must join our residency.", "low", None, 1, False),
    ("Those with less than 3 years of experience need not apply.", "high", 3, None, False),
]
CASES = [(text, code, None, None, False) for code, texts in CODES.items() for text in texts] + AMOUNTS
QUOTED = "İyi 🙂 café.\n• Pay depends on experience.\n• 3 years’ experience in a bakery. Apply today."
ODD = [
    "experience " * 5_000,
    "9" * 400 + " years experience",
    "1.2.3-.. years @ exp \x01 | ¤ experience",
    "x" * 5_000 + "experience" + "y" * 5_000,
]


@pytest.fixture(scope="module")
def coded(tmp_path_factory):
    texts = [case[0] for case in CASES]
    texts = list(dict.fromkeys([*texts, *map(str.upper, texts), QUOTED, *ODD]))
    path = tmp_path_factory.mktemp("experience") / "ads.parquet"
    pl.DataFrame({"ad_id": [str(number) for number in range(len(texts))], "text": texts}).write_parquet(path)
    with Direct(Study(ads=path)) as direct:
        rows = direct.frame("from {{ ref('ad_experience') }}")
    return {texts[int(row["ad_id"])]: row for row in rows.iter_rows(named=True)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_passage_is_coded_in_any_letter_case(coded, case):
    text, *expected = case
    for row in coded[text], coded[text.upper()]:
        assert [row[name] for name in ("requirement", "min_years", "max_years", "has_cap")] == expected


def test_the_quote_is_the_clause_that_decided(coded):
    assert coded[QUOTED]["quote"] == "3 years’ experience in a bakery"


def test_every_quote_is_short_and_stands_at_its_offsets(coded):
    for text, row in coded.items():
        if row["requirement"] == "not_mentioned":
            assert row["quote"] is None
        else:
            assert row["quote"] == text[row["start_offset"] : row["end_offset"]]
            assert 0 < len(row["quote"]) <= 340

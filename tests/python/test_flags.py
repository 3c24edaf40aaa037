"""ad_flags on sentences written for the purpose."""

import re

import polars as pl
import pytest

from agelens.build.direct import Direct, seed
from agelens.study import Study

# A text, and the rule and quote of each of its flags in order.
FLAGGED = {
    "Promoters aged 18-30 wanted for the summer.": [("age_range", "aged 18-30")],
    "You should be between 21 and 35.": [("age_range", "between 21 and 35")],
    "Hostess, 20 to 28 years old, for a lounge.": [("age_range", "20 to 28 years old")],
    "Most of us are in our twenties.": [("young_team", "in our twenties")],
    "Applicants must be under 40.": [("age_ceiling", "under 40")],
    "Maximum age: 45": [("age_ceiling", "Maximum age: 45")],
    "Anyone over 50 need not apply.": [("age_ceiling", "over 50")],
    "Sorry, no pensioners.": [("older_turned_away", "pensioners")],
    "Come and work with a young, friendly team.": [("young_team", "young, friendly team")],
    "We want a young and energetic salesperson.": [("young", "young"), ("energy", "energetic")],
    "Looking for a couple of young guys to move furniture.": [("young", "young guys")],
    "A great start for a young person who likes engines.": [("young", "young person")],
    "Busy garage needs an office gal.": [("girl_or_boy", "office gal")],
    "Girls wanted for a car wash.": [("girl_or_boy", "Girls")],
    "We are hiring millennials.": [("generation", "millennials")],
    "You’re a digital‑native.": [("digital_native", "digital‑native")],
    "No experience needed, new grads welcome!": [("recent_graduate", "new grads")],
    "This post would suit a newly qualified physiotherapist.": [("recent_graduate", "newly qualified")],
    "Ideal for school leavers or recent graduates.": [
        ("recent_graduate", "school leavers"),
        ("recent_graduate", "recent graduates"),
    ],
    "You graduated within the last 2 years.": [("graduation_date", "graduated within the last 2 years")],
    "Expected graduation date of May 2026.": [("graduation_date", "graduation date of May 2026")],
    "Perfect job for college students.": [("student", "college students")],
    "Great for students and retirees.": [("older_invited", "retirees")],
    "Retired tradespeople are encouraged to apply.": [("older_invited", "Retired")],
    "Seeking a mature, reliable person for the desk.": [("older_invited", "mature, reliable person")],
    "Must be 21+ to pour drinks.": [("minimum_age", "21+")],
    "Drivers must be over 25 for insurance reasons.": [("minimum_age", "over 25")],
    "Must be eighteen (18) years of age or older.": [("minimum_age", "eighteen (18) years of age or older")],
    "To work with children you must be at least 18 years old.": [("minimum_age", "at least 18 years old")],
    "We cannot hire anyone under 21.": [("minimum_age", "under 21")],
    "Text us your name and age.": [("age_asked", "name and age")],
    "🙂 Café_bar: energetic, energetic and tech-savvy.": [
        ("energy", "energetic"),
        ("energy", "energetic"),
        ("tech_savvy", "tech-savvy"),
    ],
    "Suits someone early in their career.": [("early_career", "early in their career")],
    "Please do not apply if you are overqualified.": [("overqualified", "overqualified")],
    "A maximum of 4 years' sales experience.": [("experience_cap", "maximum of 4 years' sales experience")],
    "You were born in 2001 or after.": [("birth_year", "born in 2001 or after")],
    "We are seeking students studying botany.": [("only_students", "students")],
    "We work hard and play hard.": [("youth_culture", "work hard and play hard")],
    "Hiring young people to staff the kiosk.": [("young", "young people")],
    "Our young team looks after 9,000 patients.": [("young_team", "young team")],
    "We love working with new grads.": [("recent_graduate", "new grads")],
    "New grads or experienced nurses, all shifts.": [("recent_graduate", "New grads")],
    "Experience not required - recent grads encouraged.": [("recent_graduate", "recent grads")],
    "High school students 16+ may apply.": [("student", "High school students")],
    "All applicants must be current students enrolled in a college.": [("only_students", "current students")],
    "This intake is for fresh graduates only.": [("only_graduates", "fresh graduates")],
    "Applicants must be at least 35 years old.": [("higher_minimum", "at least 35 years old")],
    "Anyone with over 6 years of experience need not apply.": [("experience_cap", "over 6 years of experience")],
    "Great part time job for retired folks.": [("older_invited", "retired")],
    "Overqualified candidates will not be considered.": [("overqualified", "Overqualified")],
}

BENIGN = [
    "This unit is not open to new grads.",
    "New graduates will not be considered.",
    "You need not be a digital native.",
    "You will mentor newly qualified nurses and students.",
    "Act as a preceptor for new grads.",
    "We are looking for a nurse to work with young people.",
    "Join the Children and Young People team.",
    "The young onset dementia team is recruiting.",
    "We want young people to thrive.",
    "The service sees people aged 18-65.",
    "Our ward treats adults aged 18 to 25.",
    "Care for patients 18 years of age and older.",
    "We support young adults aged 16-25 in the community.",
    "Looking for a nanny for two boys.",
    "Seeking a coach for our girls soccer team.",
    "Seeking a tutor for high school students.",
    "Looking for a carer for an older lady.",
    "We hire regardless of age, young or old.",
    "There is no maximum age.",
    "Send your CV to Dr. Young.",
    "Junior doctors and senior nurses share the rota.",
    "You need 18-25 years of experience.",
    "Loads must be under 50 lbs.",
    "Shifts are between 20 and 30 hours a week.",
    "Must be over 20 miles from a branch.",
    "Your vehicle must be under 20 years old.",
    "We are a 25 year old company.",
    "We have served the town for over 21 years.",
    "Pay is $18+ an hour, or $21+ with a licence.",
    "Benefits include student loan help and retiree health cover.",
    "Assists with the orientation of new graduates.",
    "New grads are not being considered.",
    "Full time support worker, young adults.",
    "Young man with cerebral palsy needs an attendant.",
    "Girls volleyball coach needed.",
    "Our customers are mostly young professionals.",
    "Research in high energy physics.",
    "Young People's Support Worker",
    "She is a sociable young woman who needs help to get to college.",
    "The school takes pupils aged 5-11.",
    "Applicants need not less than 4 years of experience.",
    "Closing date: 11-18-27",
    "",
]
# A text, and the severity, min_age and max_age of its one flag.
AGES = {
    "Age bracket: 24 - 33 yrs": (1, 24, 33),
    "Age:\n26-38": (1, 26, 38),
    "You must be twenty-one (21) to thirty-five (35) years of age.": (1, 21, 35),
    "Must be at least 21 but under 45.": (1, 21, 44),
    "You should be in your twenties or thirties.": (1, 20, 39),
    "Applicants must be below 28 years.": (1, None, 27),
    "Must not be above 32.": (1, None, 32),
    "The maximum age on 31 December is 42.": (1, None, 42),
    "Candidates above 44 will not be considered.": (1, None, 44),
    "Candidates aged 44 or over will not be considered.": (1, None, 43),
    "Must be born after 1996.": (1, None, None),
    "Must be at least 20 1/2 years of age.": (None, 20, None),
    "Anyone under 19 cannot be hired.": (None, 19, None),
    "We need a young accountant.": (2, None, None),
    "Only current students may apply.": (3, None, None),
    "Freshers can also apply.": (4, None, None),
    "You are tech-savvy.": (5, None, None),
}
FILLER = "Café tables need wiping, and often. "
LONG = [(FILLER * 27 + "Recent graduates welcome. ") * 50, "wipe é " * 3000 + "and be energetic " * 500]


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    """Each text's flags, in order."""
    texts = [*FLAGGED, *BENIGN, *AGES, *LONG]
    texts += [text.upper() for text in texts]
    path = tmp_path_factory.mktemp("flags") / "ads.parquet"
    pl.DataFrame({"ad_id": [str(number) for number in range(len(texts))], "text": texts}).write_parquet(path)
    with Direct(Study(ads=path)) as direct:
        rows = direct.frame("from {{ ref('ad_flags') }} order by start_offset")
    return {text: rows.filter(ad_id=str(number)) for number, text in enumerate(texts)}


@pytest.mark.parametrize(("text", "expected"), FLAGGED.items())
def test_flagged(flags, text, expected):
    assert flags[text].select("rule", "quote").rows() == expected


@pytest.mark.parametrize("text", BENIGN)
def test_look_alikes_get_no_flag(flags, text):
    assert flags[text]["quote"].to_list() == []


def test_a_quote_is_the_text_at_its_offsets(flags):
    for text, rows in flags.items():
        for quote, start, end in rows.select("quote", "start_offset", "end_offset").rows():
            assert text[start:end] == quote


def test_letter_case_plays_no_part(flags):
    for text, rows in flags.items():
        assert rows.drop("ad_id", "quote", "sentence", "flag_id").equals(
            flags[text.upper()].drop("ad_id", "quote", "sentence", "flag_id")
        )


def test_every_occurrence_in_a_long_ad_is_flagged(flags):
    assert [len(flags[text]) for text in LONG] == [50, 500]


def test_only_explicit_and_coded_count_against_an_ad(flags):
    kinds = dict(pl.concat(flags.values()).select("kind", "counts_against").unique().rows())
    assert kinds == {"explicit": True, "coded": True, "lawful_minimum": False, "favours_older": False}


def test_every_rule_has_a_case():
    assert {rule for expected in FLAGGED.values() for rule, _ in expected} == set(seed("wording_rules")["rule"])


@pytest.mark.parametrize(("text", "expected"), AGES.items())
def test_severity_and_the_ages_let_in(flags, text, expected):
    assert flags[text].select("severity", "min_age", "max_age").rows() == [expected]


def test_a_title_is_read_like_a_text_and_has_its_own_offsets(tmp_path):
    text = "Greet our guests.\n• You must be under 30!\n• Apply today."
    ads = pl.DataFrame({"title": ["Host (age 18-25)", "Host", None, text], "text": [text, text, "Host", "Host"]})
    ads.write_parquet(tmp_path / "ads.parquet")
    with Direct(Study(ads=tmp_path / "ads.parquet")) as direct:
        rows = direct.frame("from {{ ref('ad_flags') }} order by ad_id, field")
    assert rows.select("ad_id", "field", "start_offset", "sentence").rows() == [
        ("1", "text", 32, "You must be under 30!"),
        ("1", "title", 6, "Host (age 18-25)"),
        ("2", "text", 32, "You must be under 30!"),
        ("4", "title", 32, "You must be under 30!"),
    ]


def test_each_pattern_finds_its_example(tmp_path):
    patterns = seed("wording_patterns").sort("candidate", "pattern")
    query = "{% for row in wording_patterns().rows %}, {{ literal(row.expression) }}{% endfor %}"
    patterns.select(text="example").write_parquet(tmp_path / "ads.parquet")
    with Direct(Study(ads=tmp_path / "ads.parquet")) as direct:
        expressions = direct.frame(f"select 0{query}").row(0)[1:]
        found = direct.frame(
            "select ad_id, candidate from ({{ wording_candidates() }}) join {{ ref('stg_ads') }} using (text_key)"
        )
    for number, (row, expression) in enumerate(zip(patterns.to_dicts(), expressions, strict=True), 1):
        assert re.search(expression.replace("_", ""), row["example"].lower()), row
        expected = [] if row["candidate"] == "look_alike" else [row["candidate"]]
        assert found.filter(ad_id=str(number))["candidate"].to_list() == expected, row


def test_each_row_is_one_alternative():
    for pattern in seed("wording_patterns")["pattern"]:
        while re.search(r"\([^()]*\)", pattern):
            pattern = re.sub(r"\([^()]*\)", "", pattern)
        assert "|" not in pattern


def test_the_model_has_a_weight_for_every_cue():
    assert set(seed("wording_readings")["cue"]) == set(seed("wording_weights").filter(place="cue")["cue"])

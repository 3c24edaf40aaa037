"""Flags' ids, the review file and house rules, on ads written for the purpose."""

import re
from contextlib import contextmanager

import polars as pl
import pytest

from agelens.build.direct import Direct, stop_words
from agelens.errors import InputError
from agelens.load.ads import prepare_ads
from agelens.load.layout import ROW
from agelens.load.review import load_review
from agelens.load.rules import load_rules
from agelens.study import Study

LIMIT = "Applicants must be under 30 years of age."


@contextmanager
def session(rows, **files):
    ads = pl.DataFrame(rows, ["ad_id", "employer", "title", "text"], orient="row").with_row_index(ROW)
    with Direct(Study(**files)) as direct:
        direct.provide("load_ads", prepare_ads([ads], "ads", stop_words()))
        yield direct


def flags_of(rows, **files):
    with session(rows, **files) as direct:
        return direct.frame("from {{ ref('ad_flags') }} order by ad_id, field, start_offset")


def saved(folder, content):
    path = folder / "kept.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_an_id_follows_the_sentence_and_the_employer_and_nothing_else(tmp_path):
    same = [
        ("a", "Acme", "Clerk", f"We sell tools. {LIMIT} Apply today."),
        ("b", "ACME", "Driver", f"A new opening line!\n\n{LIMIT.upper()}"),
        ("c", "Acme", None, "<ul><li>Applicants must be <b>under 30</b> years of age</li><li>Own car</li></ul>"),
        ("d", "Acme", None, f"Needs:\n3) {LIMIT}\n"),
    ]
    others = [
        ("e", "Bolt", None, LIMIT),
        ("f", "Acme", None, LIMIT.replace("30", "35")),
        ("g", None, None, LIMIT),
        ("h", None, None, LIMIT),
    ]
    ids = flags_of(same + others)["flag_id"]
    assert (len(ids), ids[:4].n_unique(), ids.n_unique()) == (8, 1, 5)
    assert all(re.fullmatch("f[0-9a-f]{15}", flag_id) for flag_id in ids)

    review = saved(tmp_path, f"flag_id,decision\n{ids[0]},dismissed\n{ids[4]},confirmed\n")
    flags = flags_of(same + others, review=review)
    assert flags["decision"].to_list() == ["dismissed"] * 4 + ["confirmed", None, None, None]
    assert flags["counts_against"].to_list() == [False] * 4 + [True] * 4


@pytest.mark.parametrize(
    "content",
    [
        "flag_id,decision,note\nf1,dismissed,café\nf2,confirmed\nf3,,\n",
        "\ufeffFlag ID;Decision;Notes\r\nF1; Dismissed ;café\r\nf2;CONFIRM;\r\n;;\r\n",
        "sep=;\nflag_id;decision;note\nf1;dismissed;café\nf2;confirmed;\n".encode("cp1252"),
        "flag_id\tdecision\tnote\r\nf1\tdismissed\tcafé\r\nf2\tconfirmed\t\r\n".encode("utf-16"),
        "flag_id,decision,note\nf1,,café\nf2,confirmed,\nflag_id,decision,note\nf1,dismissed,café\nf2,confirmed,\n",
    ],
)
def test_a_review_is_read_as_people_save_and_merge_it(tmp_path, content):
    assert load_review(saved(tmp_path, content)).rows() == [("f1", "dismissed", "café"), ("f2", "confirmed", None)]


@pytest.mark.parametrize("content", ["flag_id,decision,note\n", ""])
def test_a_review_may_be_empty(tmp_path, content):
    assert load_review(saved(tmp_path, content)).is_empty()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("flag_id,decision\nf1,maybe\n", 'row 2: decision is "maybe". Use confirmed or dismissed'),
        ("flag_id,decision\n,dismissed\n", "row 2: flag_id is empty"),
        ("flag_id,decision\nf1,dismissed\nf2,dismissed\nf1,confirmed\n", 'rows 2 and 4: flag "f1" is both'),
        ("flag_id,decision\n<<<<<<< HEAD\nf1,dismissed\n=======\n>>>>>>> b\n", "row 2: git has left a merge conflict"),
        ("flag_id,note\nf1,fine\n", 'no column "decision"'),
        ("f1,dismissed\n", 'no column "flag_id"'),
    ],
)
def test_an_unclear_review_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load_review(saved(tmp_path, content))


def test_house_rules_are_plain_phrases_and_can_switch_ours_off(tmp_path):
    ads = [
        ("a", "Acme", "Sales Rock-Star", f"We sell. Be a ROCK STAR in our café, please. Rock. Star gazing. {LIMIT}"),
        ("b", "Acme", None, "A C++ ninja. A C ninja. Rock stars, a bedrock star. You're '; drop table ads"),
    ]
    ours = flags_of(ads).filter(severity=1)["rule"].item()
    rules = saved(
        tmp_path,
        "Name,Term,Why,Instead,Severity\n,rock star,Slang.,Say expert.,2\n,cafe\n,C++ ninja\n,b.*k\n"
        f",'; drop table ads\n,{{{{ 1 }}}} zebra\n{ours},,,,off\n",
    )
    flags = flags_of(ads, rules=rules)
    assert ours not in flags["rule"]
    house = flags.filter(pl.col("source") == "House rule in kept.csv")
    assert house.select("field", "quote", "start_offset", "severity", "kind", "sentence").rows() == [
        ("text", "ROCK STAR", 14, 2, "explicit", "Be a ROCK STAR in our café, please."),
        ("text", "café", 31, 5, "coded", "Be a ROCK STAR in our café, please."),
        ("title", "Rock-Star", 6, 2, "explicit", "Sales Rock-Star"),
        ("text", "C++ ninja", 2, 5, "coded", "A C++ ninja."),
        ("text", "drop table ads", 62, 5, "coded", "You're '; drop table ads"),
    ]
    assert house.select("rule", "reason", "rewording").row(0) == ("house: rock star", "Slang.", "Say expert.")


def test_a_passage_has_one_flag_the_graver_or_else_the_house_rules(tmp_path):
    texts = [LIMIT, "We want a digital native.", "Be a rock star.", "You must be at least 18 years old."]
    rules = saved(tmp_path, "phrase,severity\nunder 30\ndigital native,2\nstar\nrock star\nat least 18\n")
    flags = flags_of([(str(at), "Acme", "Clerk", text) for at, text in enumerate(texts)], rules=rules)
    assert flags["rule"].to_list() == ["age_ceiling", "house: digital native", "house: rock star", "house: at least 18"]


def test_a_dismissed_ceiling_on_experience_counts_nowhere_in_the_rankings(tmp_path):
    ads = [(str(years), "Acme", "Clerk", f"You have no more than {years} years of experience.") for years in (3, 4, 5)]
    review, rules = tmp_path / "review.csv", saved(tmp_path, "phrase,severity\nno more than 5,1\n")
    review.write_text(f"flag_id,decision\n{flags_of(ads)['flag_id'][0]},dismissed\n")
    with session(ads, review=review, rules=rules) as direct:
        direct.provide("baseline_scores", pl.DataFrame({"ad_id": "3", "stereotype": "careful", "p95_z": 0.0}))
        direct.connection.execute("create view main.baseline_scores as from internal.baseline_scores")
        ranked = direct.frame("select ad_id, severity, has_cap from {{ ref('ad_rankings') }} order by ad_rank")
    assert ranked.rows() == [("5", 1, True), ("4", 3, True), ("3", None, False)]


@pytest.mark.parametrize("content", ["rule,severity\nYoung,OFF\n", "rule,enabled\nyoung,no\n", "name,off\nyoung,x\n"])
def test_ways_to_switch_a_rule_off(tmp_path, content):
    assert load_rules(saved(tmp_path, content), ["young"]).select("rule", "phrase").rows() == [("young", None)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("rule,severity\nyuong,off\n", 'row 2: rule is "yuong". No built-in rule has that name. Did you mean "young"'),
        ("rule,phrase\nyoung,kid\n", "That is a built-in rule"),
        ("phrase,reason\n,Slang\n", "phrase is empty"),
        ("phrase,severity\nninja,high\n", 'severity is "high"'),
        ("phrase,reason\n.*,All\n", "never a pattern"),
        ("phrase,reason\n35岁以下,Age\n", "Latin alphabet"),
        ("this,that\na,b\n", 'no column "phrase"'),
    ],
)
def test_unclear_rules_are_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load_rules(saved(tmp_path, content), ["young"])

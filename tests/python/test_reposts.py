"""Reposts, held to a comparison of every pair."""

import random
from itertools import product

import polars as pl

from agelens.build.direct import Direct, stop_words
from agelens.load.ads import prepare_ads
from agelens.load.layout import ROW

WORDS = ["zq" + "".join(letters) for letters in product("bcdfghjklm", repeat=4)]


def reposts_of(ads):
    rows = [(str(number), employer, " ".join(words)) for number, (employer, words) in enumerate(ads)]
    frame = pl.DataFrame(rows, ["ad_id", "employer", "text"], orient="row").with_row_index(ROW)
    with Direct() as direct:
        direct.provide("load_ads", prepare_ads([frame], "ads", stop_words()))
        found = direct.frame("from {{ ref('int_reposts') }} join {{ ref('int_original_ads') }} using (ad_id)").cast(
            pl.Int32
        )
    return {ad: (earlier, original) for ad, earlier, original in found.iter_rows()}


def test_nine_tenths_of_an_ads_own_trigrams_make_a_repost_of_its_employers_ad():
    first, other = WORDS[:102], WORDS[200:]  # 100 trigrams
    ads = [
        ("Acme", first),
        ("ACME", first[:92] + other[:10]),  # 90 are shared
        ("Acme", other[20:31] + first[11:]),  # 89
        ("Bolt", first),
        (None, first),
        (None, first),
        ("Acme", first[20:70]),  # a part of it
        ("Bolt", first + other[:50]),  # a third is new
        ("Acme", first),
        ("Cork", first[:2]),
        ("Cork", first[:2]),
        ("Cork", []),
        ("Cork", []),
    ]
    assert reposts_of(ads) == {1: (0, 0), 6: (0, 0), 8: (0, 0), 10: (9, 9)}


def test_a_long_chain_of_edits_leads_back_to_its_first_ad():
    found = reposts_of([("Acme", WORDS[start : start + 102]) for start in range(0, 1800, 6)])
    assert found == {ad: (ad - 1, 0) for ad in range(1, 300)}


def test_edited_ads_of_one_template_are_found_as_by_comparing_all_pairs():
    chance = random.Random(1)
    boilerplate, texts = WORDS[:60], []
    for _ in range(300):
        words = (
            list(chance.choice(texts)) if texts and chance.random() < 0.5 else boilerplate + chance.sample(WORDS, 90)
        )
        for _ in range(chance.randrange(8)):
            words[chance.randrange(len(words))] = chance.choice(WORDS)
        texts.append(words)
    sets = [set(zip(words, words[1:], words[2:], strict=False)) for words in texts]
    pairs = {(a, b) for a, own in enumerate(sets) for b in range(a) if 10 * len(own & sets[b]) >= 9 * len(own)}
    found = reposts_of([("Acme", words) for words in texts])
    assert {(ad, earlier) for ad, (earlier, _) in found.items()} <= pairs
    assert len(found) >= 0.98 * len({ad for ad, _ in pairs}) > 80

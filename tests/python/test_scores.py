"""The warehouse's scores against plain NumPy."""

import json
import shutil
from itertools import product

import duckdb
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import agelens
from agelens.build import bare, shards
from agelens.build.direct import Direct
from agelens.load.ads import prepare_ads
from agelens.load.layout import ROW
from helpers import PHRASES, STOP_WORDS, plain_words, read_glove, shard_files


def cosine(vectors, first, second):
    one, other = (sum(vectors[word] for word in words) for words in (first, second))
    return one @ other / np.linalg.norm(one) / np.linalg.norm(other)


@pytest.mark.parametrize(("embedding", "size"), [("first", 2), ("first", 3), ("second", 4)])
def test_statistics_equal_those_of_summed_vectors(small, small_study, embedding, size):
    vectors = read_glove(small_study.with_name(f"{embedding}.txt"))
    for ad_id, text in small.frame("select ad_id, text from ads order by row_number limit 5").iter_rows():
        words = plain_words(text)
        ngrams = [words[at : at + size] for at in range(len(words) - size + 1)]
        ngrams = [ngram for ngram in ngrams if all(word in vectors for word in ngram)]
        found = small.frame(
            "from ad_scores where ad_id = ? and embedding = ? and ngram_size = ?", ad_id, embedding, size
        )
        assert len(found) == 14
        for row in found.iter_rows(named=True):
            cosines = [cosine(vectors, ngram, plain_words(PHRASES[row["stereotype"]])) for ngram in ngrams]
            expected = [
                len(cosines),
                np.mean(cosines),
                np.var(cosines, ddof=1),
                *np.percentile(cosines, [50, 75, 90, 95, 100]),
            ]
            names = ["n_ngrams", "mean", "variance", "p50", "p75", "p90", "p95", "max"]
            assert [row[name] for name in names] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("sizes", [[3], [1, 3], [3, 5], [2, 3, 4, 5, 6]])
def test_unknown_words_and_the_ends_of_texts_never_lend_a_neighbour_their_pairs(sizes):
    random = np.random.default_rng(len(sizes))
    vectors = random.normal(size=(8, 5))  # words 8 and 9 have none, and the stereotype is the first axis
    texts = [random.integers(0, 10, length) for length in random.integers(0, 12, 400)]
    shape = {"sizes": sizes, "stereotypes": [1], "embeddings": [{"id": 1}]}
    words = {"vector": vectors, "squared_length": (vectors**2).sum(axis=1), "projections": vectors[:, :1]}
    with Direct() as direct:
        direct.provide("int_scoring_shape", pl.DataFrame({"shape": [json.dumps(shape)]}))
        direct.provide("int_scoring_words", pl.DataFrame({"embedding_id": 1, "word_id": range(8), **words}))
        given = {
            "text_key": range(400),
            "word_ids": [text.tolist() for text in texts],
            "n_words": 1,
            "is_english": True,
        }
        direct.provide("stg_texts", pl.DataFrame(given))
        found = direct.frame(
            "select text_key, ngram_size, n_ngrams, mean, max from {{ ref('int_text_statistics') }} order by all"
        )
    expected = []
    for (key, text), size in product(enumerate(texts), sizes):
        ngrams = [text[at : at + size] for at in range(len(text) - size + 1)]
        sums = [vectors[ngram].sum(axis=0) for ngram in ngrams if ngram.max() < 8]
        if cosines := [each[0] / np.linalg.norm(each) for each in sums]:
            expected.append([key, size, len(cosines), np.mean(cosines), max(cosines)])
    assert found.to_numpy() == pytest.approx(np.array(expected), abs=1e-6)


def test_short_and_unknown_ads_are_kept_and_never_zero(small):
    short = small.frame("from ad_scores where ad_id = '007' and ngram_size = 3")
    assert set(short["n_ngrams"]) == {1}
    assert short["p95"].null_count() == short["p95_z"].null_count() == len(short) == 28
    assert small.value("select count(*) from ad_scores where ad_id in ('empty', 'unknown')") == 0
    assert small.value("select count(*) from ads") == 603
    assert set(small.frame("select unit, reason, n from exclusions where spec is null").rows()) == {
        ("ad_row", "repeats_an_earlier_row", 1),
        ("ad", "too_short", 1),
        ("ad", "no_words", 1),
        ("ad", "too_few_known_words", 1),
        ("application", "no_matching_ad", 3),
    }


def test_ngrams_and_their_similarities_answer_ad_hoc_sql(small, small_study):
    assert small.frame("select ngram_size, position, ngram from ad_ngrams where ad_id = '007' order by all").rows() == [
        (2, 1, "careful driver"),
        (2, 2, "driver wanted"),
        (3, 1, "careful driver wanted"),
    ]
    vectors = read_glove(small_study.with_name("second.txt"))
    expected = pytest.approx(cosine(vectors, ["careful", "driver", "wanted"], ["ability", "learn"]), abs=1e-6)
    chosen = "ngram = 'careful driver wanted' and embedding = 'second' and stereotype = 'ability_to_learn'"
    assert small.value(f"select similarity from ngram_similarities where {chosen}") == expected
    assert (
        small.value("select phrase_similarity('A CÁREFUL ｄriver, wanted!', 'ability to learn', 'second')") == expected
    )
    assert small.value("select phrase_similarity('careful zzz', 'careful')") is None
    assert small.value(
        "select phrase_similarity(word, 'driver') from word_vectors where word = 'driver'"
    ) == pytest.approx(1)


def test_one_ad_on_a_bare_connection_gets_the_builds_numbers(example, example_out):
    files = (example_out / "compiled").rglob("*.sql")
    compiled = {path.stem: path.read_text() for path in files if ".yml" not in str(path)}  # the rest are tests
    text, key = example.frame("select text, text_key from internal.stg_ads where ad_id = 'sim-0007'").row(0)
    loaded = next(prepare_ads([pl.DataFrame({"text": [text], ROW: [1]})], "one ad", STOP_WORDS))
    with duckdb.connect() as connection:
        connection.execute("attach ':memory:' as agelens; use agelens; create schema internal")
        bare.provide(connection, "internal.load_ads", loaded)
        for given in ("internal.stg_stereotypes", "internal.stg_embeddings", "main.word_vectors"):
            bare.provide(connection, given, example.frame(f"from {given}"))
        steps = ["stg_ads", "stg_texts", "stg_vocabulary", "int_stereotype_vectors", "int_scoring_words"]
        for step in [*steps, "int_text_statistics"]:
            connection.execute(f"create table internal.{step} as {compiled[step]}")
        found = connection.sql("from internal.int_text_statistics order by all").pl()
    assert len(found) == 3 * 14
    expected = example.frame("from internal.int_text_statistics where text_key = ? order by all", key)
    assert_frame_equal(found, expected, rel_tol=0, abs_tol=1e-7)


def test_many_shards_give_what_one_gives(copied, small, monkeypatch):
    study, out = copied
    shutil.rmtree(out)
    monkeypatch.setattr(shards, "MAX_SHARD_WORDS", 15_000)
    agelens.run(study, out=out, select="+ad_scores")
    assert len(shard_files(out)) > 3
    query = "from ad_scores order by all"
    assert_frame_equal(agelens.sql(query, out=out), small.frame(query), rel_tol=0, abs_tol=1e-6)


@pytest.mark.parametrize(("n_cores", "n_shards"), [(1, 16), (2, 16), (8, 64), (64, 64)])
def test_more_cores_take_smaller_shards_and_no_more_memory(n_cores, n_shards, tmp_path, monkeypatch):
    """4,096 texts weigh 1,000 words each. Two shards of 256 texts may be held at once, or eight of 64."""
    monkeypatch.setattr(shards, "MAX_SHARD_WORDS", 256_000)
    with bare.connect(n_cores) as connection:
        connection.execute(
            "create table internal.stg_texts as select range as text_key, 950 as n_words from range(4096)"
        )
        shards.build_in_shards(
            connection, "result", "from internal.stg_texts", ["internal.stg_texts"], tmp_path / "shards"
        )
        assert connection.sql("select count(distinct text_key), count(*) from result").fetchall() == [(4096, 4096)]
    assert len(list((tmp_path / "shards").iterdir())) == n_shards


@pytest.mark.parametrize("count", [5, 400])
def test_closest_phrases_finds_what_scoring_every_trigram_finds(small, count):
    everything = small.frame(
        """select similarity from ngram_similarities where embedding = 'first' and ngram_size = 3 and stereotype = 'memory'
        order by similarity desc limit ?""",
        count,
    )
    found = small.frame(f"from closest_phrases('memory', {count})")
    assert found["similarity"].to_list() == pytest.approx(everything["similarity"].to_list(), abs=1e-6)

import bz2
import gzip
import json
import re
import xml.etree.ElementTree as ET
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import polars as pl
import pytest
from gensim.models import KeyedVectors

import agelens
from agelens import InputError
from agelens.paths import PROJECT
from agelens.training import corpus, sources
from agelens.training.word2vec import Settings
from helpers import cli, write_vectors

DUMPS = sorted((PROJECT.parent / "shared" / "data" / "wikipedia").glob("*.xml.bz2"))
PAGES = {
    "Ageism": "'''Ageism''' hurts [[work_force|workers]]{{cite|a={{b|c}}}}<ref name=x>note</ref> in a [[café]]s.\n"
    "==Head==\n[[File:a.png|thumb|See [[Job#pay]]]] <!-- [[Far]] --> [[Talk:Ageism|talk]] [[de:Alter]] [[No such page]]\n"
    "{| class=x\n| cell {{t}}\n|}\n[http://example.org/a Café&nbsp;site] [[Category:Age]]",
    "Work force": "#REDIRECT [[Workforce]]",
    "Workforce": "All [[Labour]].",
    "Labour": "Toil, [[Far]].",
    "Job": "Paid.",
    "Far": "Away.",
    "Loop": "#REDIRECT [[Loop]]",
    "Talk:Ageism": "Chatter [[Far]]",
}


def write_dump(path):
    def page(title, text):
        redirect = f"<redirect title={quoteattr(text[12:-2])}/>" if text.startswith("#") else ""
        revision = f"<revision><text>{escape(text)}</text></revision>"
        return f"<page><title>{title}</title><ns>{int(':' in title)}</ns>{redirect}{revision}</page>"

    site = '<siteinfo><namespaces><namespace key="1">Talk</namespace></namespaces></siteinfo>'
    xml = f'<mediawiki xmlns="urn:example:export">{site}{"".join(page(*each) for each in PAGES.items())}</mediawiki>'
    path.write_bytes(bz2.compress(xml.encode()))
    return path


def lines_of(folder, titles=None):
    return "".join(file.read_text() for file in corpus.select_text(folder, titles).files).splitlines()


@pytest.fixture
def cleaned(tmp_path):
    return corpus.clean_corpus(write_dump(tmp_path / "dump.xml.bz2"), "digest", tmp_path / "work")


def test_a_dump_gives_prose_with_its_stop_words(cleaned):
    assert lines_of(cleaned) == [
        "ageism hurts workers in a cafes",
        "no such page",
        "cafe site",
        "all labour",
        "toil far",
        "paid",
        "away",
    ]
    assert lines_of(cleaned, ["Job"]) == ["paid"]


def test_links_are_followed_through_redirects_to_articles_only(cleaned):
    assert corpus.pages_within(cleaned, ["ageism"], 1) == ["Ageism", "Job", "Workforce"]
    assert corpus.pages_within(cleaned, ["ageism"], 2) == ["Ageism", "Job", "Labour", "Workforce"]
    assert corpus.pages_within(cleaned, ["work_force"], 0) == ["Workforce"]
    with pytest.raises(InputError, match=r'no article "Agism", "Loop"\. Did you mean "Ageism"'):
        corpus.pages_within(cleaned, ["Agism", "Job", "Loop"], 2)


@pytest.mark.skipif(not DUMPS, reason="needs the real dumps in ../shared")
@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.name)
def test_real_dumps_against_a_plain_traversal(dump, tmp_path):
    def title_of(link):
        name = " ".join(link.split("|")[0].split("#")[0].replace("_", " ").replace("&nbsp;", " ").split()).lstrip(": ")
        return name[:1].upper() + name[1:]

    texts, redirects = {}, {}
    for page in ET.fromstring(bz2.decompress(dump.read_bytes())).findall("{*}page"):
        if page.findtext("{*}ns") == "0":
            if (redirect := page.find("{*}redirect")) is None:
                text = page.findtext("{*}revision/{*}text")
                texts[page.findtext("{*}title")] = re.sub("<!--.*?-->|<nowiki>.*?</nowiki>", "", text, flags=re.DOTALL)
            else:
                redirects[page.findtext("{*}title")] = title_of(redirect.get("title"))

    def linked(title):
        found = {title_of(part.split("]]")[0]) for part in texts[title].split("[[")[1:]}
        for _ in range(5):
            found = {redirects.get(name, name) for name in found}
        return found & texts.keys()

    folder = corpus.clean_corpus(dump, "digest", tmp_path)
    by_links = sorted(texts, key=lambda title: (-len(linked(title)), title))
    for starts in (by_links[:1], by_links[5:30:6]):
        reached = set(starts)
        for depth in (1, 2):
            reached |= {name for title in reached for name in linked(title)}
            assert set(corpus.pages_within(folder, starts, depth)) == reached
        assert len(reached) > len(starts)


@pytest.mark.parametrize(
    "content",
    [
        '<doc id="1" url="u" title="T">\nThe CAFÉ &amp; I\n\n2 go\n</doc>\n',
        "The CAFÉ & I\r\n2 go",
        '{"id": 1, "text": "The café I\\ngo"}\n',
    ],
)
def test_extracted_and_plain_text(tmp_path, content):
    (tmp_path / "corpus.gz").write_bytes(gzip.compress(content.encode()))
    assert lines_of(corpus.clean_corpus(tmp_path / "corpus.gz", "digest", tmp_path)) == ["the cafe i", "go"]


def test_an_interrupted_cleaning_keeps_its_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "BATCH_CHARACTERS", 1)
    dump = write_dump(tmp_path / "dump.xml.bz2")
    folder = corpus.clean_corpus(dump, "digest", tmp_path / "work")
    kept, *_, lost, _ = sorted(folder.glob("*.parquet"))
    written = kept.stat().st_mtime_ns
    lost.unlink()
    (folder / "complete").unlink()
    assert corpus.clean_corpus(dump, "digest", tmp_path / "work") == folder
    assert lost.exists() and kept.stat().st_mtime_ns == written


def test_training_finds_planted_topics_and_records_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "MIN_FILE_BYTES", 50_000)
    monkeypatch.setattr(sources, "BATCH_CHARACTERS", 20_000)
    topics = [[first + second for second in "abcdefghijklmnopqrst"] for first in "xyz"]
    random = np.random.default_rng(0)
    (tmp_path / "text.txt").write_text("\n".join(" ".join(random.choice(topics[at % 3], 30)) for at in range(3000)))
    vocabulary = agelens.train(
        tmp_path / "text.txt", tmp_path / "v.bin", settings=Settings(dimensions=20), work=tmp_path
    )
    assert (len(vocabulary), vocabulary["n"].sum()) == (60, 90_000)
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "v.bin", binary=True)
    assert {word for word, _ in vectors.most_similar("xa", topn=19)} == set(topics[0][1:])
    record = json.loads((tmp_path / "v.bin.json").read_text())
    assert (record["corpus"]["n_words"], record["settings"]["window"], record["settings"]["min_count"]) == (
        90_000,
        10,
        10,
    )


def test_only_an_earlier_training_is_replaced(tmp_path):
    (tmp_path / "corpus").mkdir()
    theirs = {"corpus/a.txt": "one two " * 50, "ads.txt": "Cook wanted", "old.bin": "theirs", "new.bin.json": "{}"}
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)

    def train(out, work="work"):
        return agelens.train(tmp_path / "corpus", tmp_path / out, settings=Settings(dimensions=2), work=tmp_path / work)

    for out in ("corpus/a.txt", "old.bin", "new.bin"):
        with pytest.raises(InputError, match="not overwritten"):
            train(out)
    done = cli("train", "corpus", "--out", "ads.txt", "--ads", "ads.txt", "--work", "work", cwd=tmp_path)
    assert (done.returncode, "not overwritten" in done.stderr) == (2, True)
    with pytest.raises(InputError, match="inside the corpus"):
        train("v.bin", work="corpus/work")
    assert {name: (tmp_path / name).read_text() for name in theirs} == theirs

    assert train("v.bin").equals(train("v.bin"))
    (tmp_path / "v.bin").write_text("theirs, in place of ours")
    with pytest.raises(InputError, match="not overwritten"):
        train("v.bin")


def test_refusals_name_their_cause(tmp_path):
    dump = write_dump(tmp_path / "dump.xml.bz2")
    done = cli("train", dump, "--out", tmp_path / "v.bin", "--paper-pages", "--work", tmp_path)
    assert (done.returncode, "Skill (labor)" in done.stderr) == (2, True)
    (tmp_path / "cut.xml").write_bytes(bz2.decompress(dump.read_bytes())[:-40])
    (tmp_path / "a.txt").write_text("too few words")
    for name, pages, cause in (
        ("cut.xml", [], "truncated"),
        ("a.txt", [], "too few occur"),
        ("a.txt", ["Job"], "need links"),
    ):
        with pytest.raises(InputError, match=cause):
            agelens.train(tmp_path / name, tmp_path / "v.bin", start_pages=pages, work=tmp_path)
    assert not (tmp_path / "v.bin").exists()


def test_the_report_shows_a_wrong_sense_and_a_missing_stereotype(tmp_path):
    vectors = {"hearing": [1, 0.1], "court": [1, 0], "trial": [1, 0.3], "deaf": [0, 1], "ears": [0.1, 1]}
    vectors |= {"memory": [0, 1], "recall": [0, 2], "mind": [0.1, 1], "disk": [1, 0], "cpu": [2, 0]}
    (tmp_path / "ads.csv").write_text("text\nthe court court heard memory\n")
    found = agelens.inspect_vectors(write_vectors(tmp_path / "v.txt", vectors), tmp_path / "ads.csv")
    statuses = dict(found.stereotypes.select("stereotype", "sense_status").iter_rows())
    assert [statuses[name] for name in ("hearing", "memory", "dependable")] == ["wrong_sense", "ok", "missing"]
    assert found.stereotypes.filter(pl.col("stereotype") == "hearing")["other_sense"][0] == "a court hearing"
    assert (found.word_coverage, found.commonest_unknown_words) == (0.75, ["heard"])

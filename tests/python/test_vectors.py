import gzip

import numpy as np
import pyarrow as pa
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from agelens import InputError
from agelens.load.vectors import load_file_vectors
from agelens.vectors import formats
from agelens.vectors.default import default_vectors
from helpers import as_zip


def entries(path):
    return pa.Table.from_batches(load_file_vectors({"x": path})).to_pylist()


def loaded(path):
    return {row["word"]: row["vector"] for row in entries(path) if not row["exclusion_reason"]}


@pytest.fixture
def keyed():
    vectors = KeyedVectors(5)
    words = ["café", *(f"w{number}" for number in range(300))]
    vectors.add_vectors(words, np.random.default_rng(0).normal(size=(301, 5)))
    return vectors


@pytest.mark.parametrize("name", ["v.bin", "v.txt", "glove.txt", "v.bin.gz", "v.vec.bz2", "v.kv"])
def test_what_gensim_writes_reads_back(keyed, tmp_path, name, monkeypatch):
    monkeypatch.setattr(formats, "CHUNK_BYTES", 100)
    if name.endswith(".kv"):
        keyed.save(str(tmp_path / name))
    else:
        keyed.save_word2vec_format(str(tmp_path / name), binary=".bin" in name, write_header="glove" not in name)
    assert loaded(tmp_path / name) == {word: keyed[word].tolist() for word in keyed.index_to_key}


def test_fasttext(tmp_path):
    model = FastText([["lift", "heavy", "boxes"]] * 5, vector_size=4, min_count=1, bucket=50, workers=1)
    save_facebook_model(model, str(tmp_path / "ft.bin"))
    assert loaded(tmp_path / "ft.bin")["lift"] == pytest.approx(model.wv["lift"].tolist())


@pytest.mark.parametrize("suffix", ["gz", "zip"])
def test_compressed_fasttext(suffix, tmp_path):
    model = FastText([["lift", "heavy", "boxes"]] * 5, vector_size=4, min_count=1, bucket=50, workers=1)
    save_facebook_model(model, str(tmp_path / "ft.bin"))
    data = (tmp_path / "ft.bin").read_bytes()
    (tmp_path / f"ft.bin.{suffix}").write_bytes(gzip.compress(data) if suffix == "gz" else as_zip({"ft.bin": data}))
    assert loaded(tmp_path / f"ft.bin.{suffix}")["lift"] == pytest.approx(model.wv["lift"].tolist())


def test_conceptnet_gives_its_english_words(tmp_path):
    (tmp_path / "v.txt").write_text("3 2\n/c/de/gift 1 1\n/c/en/gift 2 2\n/c/en/lift 3 3\n")
    found = loaded(tmp_path / "v.txt")
    assert (found["gift"], found["lift"]) == ([2, 2], [3, 3])


@pytest.mark.parametrize("word", ["{}_NOUN", "{}|VERB", "{}/NN", "{}_n", "{}-n"])
def test_tagged_words_are_refused_as_such(word, tmp_path):
    (tmp_path / "v.txt").write_text("".join(f"{word.format(each)} 1 2\n" for each in ("lift", "work", "box")))
    with pytest.raises(InputError, match="part-of-speech tags"):
        loaded(tmp_path / "v.txt")


@pytest.mark.parametrize("prefix", ["en:", "en_", "/en/"])
def test_another_prefix_is_named(prefix, tmp_path):
    (tmp_path / "v.txt").write_text(f"{prefix}lift 1 2\n{prefix}work 3 4\n")
    with pytest.raises(InputError, match=f'the prefix "{prefix}"'):
        loaded(tmp_path / "v.txt")


def test_lower_case_wins_and_a_zero_vector_is_none(tmp_path):
    lines = b"Memory 1 1\r\nmemory 2 2\nOFFICE 3 3\nOffice 4 4\npad 0 0\nmemory card 5 5\nbad\xc3 6 6\n\n"
    (tmp_path / "v.txt").write_bytes(b"\xef\xbb\xbf" + lines)
    assert loaded(tmp_path / "v.txt") == {
        "memory": [2, 2],
        "office": [3, 3],
        "memory card": [5, 5],
        "bad\ufffd": [6, 6],
    }
    assert len(entries(tmp_path / "v.txt")) == 7


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("v.txt", b"3 2\na 1 2\nb 1 2\n", "promises 3 words"),
        ("v.txt", b"a 1 2 3\nb 1 2", "line 2: expected a word and 3 numbers"),
        ("v.txt", b"a 1 2\nb nan 2\n", "not all finite"),
        ("v.bin", b"2 2\na \x00\x00\x80?\x00\x00\x80?b \x00\x00", "middle of a vector"),
        ("v.txt.gz", gzip.compress(b"a 1 2\n" * 99)[:-9], "truncated"),
        ("v.bin", b"\x80\x04\x95pickle", "must be named .kv"),
        ("v.kv", b"not a pickle", "gensim cannot open"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        loaded(tmp_path / name)


def test_the_default_table_puts_related_words_together_and_others_near_zero():
    table = dict(default_vectors(["reliable", "trustworthy", "banana"], with_whole_vocabulary=False).iter_rows())
    unit = {word: np.array(vector) / np.linalg.norm(vector) for word, vector in table.items()}
    assert unit["reliable"] @ unit["trustworthy"] > 0.4
    assert abs(unit["reliable"] @ unit["banana"]) < 0.2

"""The default table, with the real model."""

import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

from agelens.errors import InputError
from agelens.vectors.default import DIMENSIONS, default_vectors
from agelens.vectors.mpnet import Encoder


def table(*words):
    rows = default_vectors(words, with_whole_vocabulary=False).iter_rows()
    return {word: np.array(vector) for word, vector in rows}


def test_a_word_is_encoded_the_same_alone_and_in_a_batch():
    words, encoder = ["dependable", "memory", "adaptable", "zq" * 20, "forklift", "banana"], Encoder()
    np.testing.assert_allclose(encoder(words), np.concatenate([encoder([word]) for word in words]), atol=1e-4)


def test_every_word_up_to_the_limit_has_a_unit_vector():
    vectors = table("memory", "dependable", "x" * 40, "x" * 41, "")
    assert list(vectors) == ["dependable", "memory", "x" * 40]
    assert {vector.shape for vector in vectors.values()} == {(DIMENSIONS,)}
    np.testing.assert_allclose(np.linalg.norm(list(vectors.values()), axis=1), 1, atol=1e-5)


@pytest.mark.parametrize("words", [("careful", "cautious"), ("adaptable", "flexible"), ("dependable", "reliable")])
def test_related_words_are_close(words):
    first, second = table(*words).values()
    assert first @ second > 0.3


def test_unrelated_words_are_near_zero():
    vectors = table("dependable", "banana", "technology", "hearing", "tuesday", "river")
    assert max(abs(first @ second) for first, second in combinations(vectors.values(), 2)) < 0.2


def test_cached_words_need_no_model_library():
    table("dependable")
    script = (
        "import sys; from agelens.vectors.default import default_vectors; default_vectors(['dependable']);"
        "assert not {'huggingface_hub', 'tokenizers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_failed_download_says_what_to_do(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise ConnectionError

    monkeypatch.setenv("AGELENS_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    with pytest.raises(InputError, match=r"huggingface\.co.*--vectors"):
        default_vectors(["memory"])

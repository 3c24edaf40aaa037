"""The default table, with the real model."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import agelens
from agelens.paths import user_cache
from agelens.vectors import mpnet
from agelens.vectors.default import DIMENSIONS, default_vectors
from agelens.vectors.mpnet import Encoder

REFERENCE = json.loads(Path(__file__).with_name("reference_vectors.json").read_text())
TOLERANCE = 0.003  # the encoder's GELU is the tanh form


def distance_from_reference(encoder):
    found = encoder(list(REFERENCE["vectors"]))[:, :, :: REFERENCE["every"]]
    return np.abs(found - np.array(list(REFERENCE["vectors"].values()))).max()


def test_the_encoder_gives_what_transformers_gives():
    assert distance_from_reference(Encoder()) < TOLERANCE


@pytest.mark.parametrize(("n_heads", "bias_scale"), [(6, 1), (12, 0)], ids=["6 heads", "no attention bias"])
def test_the_reference_catches_a_wrong_encoder(n_heads, bias_scale, monkeypatch):
    monkeypatch.setattr(mpnet, "HEADS", n_heads)
    encoder, name = Encoder(), "encoder.relative_attention_bias.weight"
    encoder._weights[name] = encoder._weights[name][:, :n_heads] * bias_scale
    assert distance_from_reference(encoder) > 10 * TOLERANCE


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


def test_the_cache_keeps_no_word_of_the_users(tmp_path, monkeypatch):
    table("memory")
    shutil.copytree(user_cache("embeddings"), tmp_path / "embeddings")
    monkeypatch.setenv("AGELENS_CACHE", str(tmp_path))
    folder = next(tmp_path.rglob("model.parquet")).parent
    before = {file: file.read_bytes() for file in folder.iterdir()}
    pl.DataFrame({"word": ["okonkwosmith"]}).write_parquet(folder / f"{'0a' * 16}.parquet")  # as 0.1.0 left them
    assert list(table("jdoeatacme")) == ["jdoeatacme"]
    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == before


def test_only_words_that_the_earlier_table_lacks_are_encoded(monkeypatch):
    earlier, fresh = default_vectors(["jdoeatacme", "okonkwosmith"]), default_vectors(["jdoeatacme", "zorblatt"])
    encoded, encode = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda self, words: encoded.extend(words) or encode(self, words))

    def again(vectors):
        encoded.clear()
        stored = earlier.with_columns(vector=pl.Series(vectors).cast(pl.List(pl.Float32)))
        found = default_vectors(["jdoeatacme", "zorblatt"], earlier=stored)
        assert_frame_equal(found["word"].to_frame(), fresh["word"].to_frame())
        np.testing.assert_allclose(found["vector"].to_numpy(), fresh["vector"].to_numpy(), atol=1e-5)
        return encoded

    assert again(earlier["vector"].to_numpy()) == ["zorblatt"]
    assert again(-earlier["vector"].to_numpy()) == ["jdoeatacme", "zorblatt"]  # of another projection


def test_a_rerun_encodes_only_new_words_and_forgets_removed_ones(tmp_path, monkeypatch):
    def run(text):
        (tmp_path / "ads.csv").write_text(f"text\n{text}\n")
        agelens.run(ads=tmp_path / "ads.csv", out=tmp_path / "out", select="+load_default_vectors")
        return set(agelens.sql("select word from internal.load_default_vectors", out=tmp_path / "out")["word"])

    before = run("Write to jdoeatacme or okonkwosmith")
    encoded, encode = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda self, words: encoded.extend(words) or encode(self, words))
    assert run("Write to jdoeatacme or zorblatt") ^ before == {"okonkwosmith", "zorblatt"}
    assert encoded == ["zorblatt"]


@pytest.fixture
def hub():
    """A stand-in on the loopback address that has no files. `hub.seen` has each request's headers."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.seen.append(str(self.headers))
            self.send_error(404)

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def embed_with(hub, **variables):
    script = "from agelens.vectors.mpnet import Encoder; Encoder()(['zorblatt'])"
    variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "NO_PROXY": "127.0.0.1"}
    return subprocess.run([sys.executable, "-c", script], env=os.environ | variables, capture_output=True, text=True)


def test_a_cached_model_needs_no_request(hub):
    Encoder()(["zorblatt"])
    assert embed_with(hub).returncode == 0
    assert hub.seen == []


def test_a_download_sends_no_token_and_its_failure_says_what_to_do(hub, tmp_path):
    (tmp_path / "token").write_text("hf_made_up")
    done = embed_with(hub, HF_HOME=str(tmp_path), HF_HUB_CACHE=str(tmp_path / "hub"))
    assert "huggingface.co" in done.stderr and "--vectors" in done.stderr
    assert hub.seen
    assert "hf_made_up" not in "".join(hub.seen)

"""The first layers of all-mpnet-base-v2 in NumPy. A runtime would have to load all twelve to embed one word."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agelens.errors import InputError
from agelens.side_by_side import side_by_side

REPOSITORY = "sentence-transformers/all-mpnet-base-v2"
REVISION = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
LAYERS = 4  # later layers serve whole sentences, and agree less with word2vec
HEADS = 12
WIDTH = 768
FIRST_POSITION = 2  # MPNet counts from past its padding index
BATCH_WORDS = 256
BATCHES_AT_ONCE = 16  # each takes about 100 MB
OWN_PIECES = slice(1, -1)  # the start and end marks are attended to, but are no part of the word

Floats = NDArray[np.float32]


class Encoder:
    """Opens the model when it is first needed."""

    def whole_words(self) -> list[str]:
        return sorted(word for word in self._tokenizer.get_vocab() if re.fullmatch("[a-z]+", word))

    def __call__(self, words: list[str]) -> Floats:
        """Shape (word, 2, 768): the mean over each word's own pieces, at the input and after LAYERS layers."""
        # Words of equal length go through together, so none is padded and none depends on its batch.
        by_length = defaultdict(list)
        for place, word in enumerate(words):
            ids = list(self._tokenizer.encode(word).ids)
            by_length[len(ids)].append((place, ids))
        batches = [
            group[first : first + BATCH_WORDS]
            for group in by_length.values()
            for first in range(0, len(group), BATCH_WORDS)
        ]
        if batches:
            _ = self._weights  # read here, or each thread would
        views = np.empty((len(words), 2, WIDTH), np.float32)
        for places, found in side_by_side("Embedding new words", self._views, batches, BATCHES_AT_ONCE):
            views[places] = found
        return views

    def _views(self, batch: list[tuple[int, list[int]]]) -> tuple[list[int], Floats]:
        states = self._inputs(pieces for _, pieces in batch)
        views = np.stack([states[:, OWN_PIECES], self._layers(states)], axis=1).mean(axis=2)
        return [place for place, _ in batch], views

    def _inputs(self, words: Iterable[list[int]]) -> Floats:
        """Only these pieces' rows are read, of a table of 94 MB."""
        table = self._file.get_slice("embeddings.word_embeddings.weight")
        return np.array([[table[piece] for piece in pieces] for pieces in words])

    def _layers(self, states: Floats) -> Floats:
        """The last layer's states of each word's own pieces."""
        length = states.shape[1]
        positions = self._weights["embeddings.position_embeddings.weight"][FIRST_POSITION:][:length]
        bias = self._weights["encoder.relative_attention_bias.weight"][_distance_buckets(length)].transpose(2, 0, 1)
        states = self._norm(states + positions, "embeddings.LayerNorm")
        for number in range(LAYERS):
            layer, needed = f"encoder.layer.{number}", OWN_PIECES if number == LAYERS - 1 else slice(None)
            query, key, value = (
                self._dense(some, f"{layer}.attention.attn.{part}").reshape(*some.shape[:2], HEADS, -1).swapaxes(1, 2)
                for part, some in (("q", states[:, needed]), ("k", states), ("v", states))
            )
            states = states[:, needed]
            logits = query @ key.swapaxes(2, 3) / (WIDTH / HEADS) ** 0.5 + bias[:, needed]
            shares = np.exp(logits - logits.max(axis=-1, keepdims=True))
            mixed = (shares / shares.sum(axis=-1, keepdims=True) @ value).swapaxes(1, 2).reshape(states.shape)
            attended = self._dense(mixed, f"{layer}.attention.attn.o")
            states = self._norm(states + attended, f"{layer}.attention.LayerNorm")
            inner = _gelu(self._dense(states, f"{layer}.intermediate.dense"))
            states = self._norm(states + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
        return states

    def _dense(self, states: Floats, name: str) -> Floats:
        """With one row per piece, it is one large matrix product."""
        rows = states.reshape(-1, states.shape[-1]) @ self._weights[f"{name}.weight"].T
        rows += self._weights[f"{name}.bias"]
        return rows.reshape(*states.shape[:2], -1)

    def _norm(self, states: Floats, name: str) -> Floats:
        centred = states - states.mean(axis=-1, keepdims=True)
        centred /= np.sqrt(np.vecdot(centred, centred) / WIDTH + 1e-5)[..., None]
        return centred * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(_model_file("tokenizer.json")))
        tokenizer.padding = None
        return tokenizer.compile()

    @cached_property
    def _file(self) -> Any:
        from safetensors import safe_open

        return safe_open(_model_file("model.safetensors"), "numpy")

    @cached_property
    def _weights(self) -> dict[str, Floats]:
        layers = (f"encoder.layer.{number}." for number in range(LAYERS))
        used = ("embeddings.position_embeddings", "embeddings.LayerNorm", "encoder.relative_attention_bias", *layers)
        return {name: self._file.get_tensor(name) for name in self._file.offset_keys() if name.startswith(used)}


def _gelu(values: Floats) -> Floats:
    """The usual tanh form, since NumPy has no erf."""
    gate = 0.0356774 * values
    gate *= values
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)  # in place, as are the other steps, since these are the largest arrays
    gate += 1
    gate *= values
    gate /= 2
    return gate


def _distance_buckets(length: int) -> NDArray[np.int64]:
    """MPNet's rows of attention bias: 16 for each direction, exact below 8 places and logarithmic up to 128."""
    ahead = np.arange(length) - np.arange(length)[:, None]
    far = 2 + (2 * np.log2(np.maximum(abs(ahead), 8))).astype(np.int64)
    return np.where(abs(ahead) < 8, abs(ahead), np.minimum(far, 15)) + 16 * (ahead > 0)


def _model_file(name: str) -> Path:
    """Left to itself, the hub's client makes a request even for a cached file, and sends the user's stored token."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(REPOSITORY, name, revision=REVISION), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, token=False))
    except Exception as error:
        remedy = "Set HF_HOME to a folder that can be written" if getattr(error, "filename", None) else "Connect"
        raise InputError(
            f"The default word vectors need a one-time download of {REPOSITORY} (440 MB) from huggingface.co, which "
            f"failed ({type(error).__name__}). {remedy} and run again, or pass your own with --vectors FILE."
        ) from None

"""The default embedding: a static word table made from all-MiniLM-L6-v2, and cached per user."""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from filelock import FileLock
from numpy.typing import NDArray

from agelens import digest, progress
from agelens.errors import InputError
from agelens.paths import user_cache, written_whole

NAME = "minilm"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
RECIPE = {"model": f"{REPOSITORY}@{REVISION}", "pooling": "each word alone, mean of the last layer", "centred": True}
MAX_WORD_LETTERS = 40  # longer runs of letters are links and codes
BATCH_WORDS = 256


def default_vectors(words: Iterable[str], with_whole_vocabulary: bool = True) -> pl.DataFrame:
    """`word` and `vector` for the given words, and for the model's own whole words unless told otherwise."""
    wanted = pl.Series("word", sorted({word for word in words if len(word) <= MAX_WORD_LETTERS}), pl.String)
    folder = user_cache("embeddings", digest.of_value(RECIPE)[:16])
    own, mean = folder / "model.parquet", folder / "mean.npy"
    encoder = _Encoder()
    with FileLock(folder / "lock"):
        if not own.exists():
            vocabulary = encoder.whole_words()
            vectors = encoder(vocabulary)
            np.save(mean, vectors.mean(axis=0, dtype=np.float64).astype(np.float32))
            _store(own, vocabulary, vectors - np.load(mean))
        is_wanted = pl.col("word").is_in(wanted.implode())
        cached = (
            pl.scan_parquet(sorted(folder.glob("*.parquet")), glob=False).select("word").filter(is_wanted).collect()
        )
        if new := wanted.filter(~wanted.is_in(cached["word"].implode())).to_list():
            _store(folder / f"{uuid.uuid4().hex}.parquet", new, encoder(new) - np.load(mean))
        parts = [
            pl.scan_parquet(file, glob=False).filter(is_wanted | (with_whole_vocabulary and file == own))
            for file in folder.glob("*.parquet")
        ]
        return pl.concat(parts).sort("word").collect()


def _store(path: Path, words: list[str], vectors: NDArray[np.float32]) -> None:
    with written_whole(path) as scratch:
        pl.DataFrame({"word": words, "vector": vectors}).write_parquet(scratch, compression="uncompressed")


class _Encoder:
    """Opens the model only when a word is not cached."""

    def whole_words(self) -> list[str]:
        return sorted(word for word in self._tokenizer.get_vocab() if re.fullmatch("[a-z]+", word))

    def __call__(self, words: list[str]) -> NDArray[np.float32]:
        # Words of equal length go through together, so none is padded and none depends on its batch.
        by_length = defaultdict(list)
        for place, word in enumerate(words):
            ids = list(self._tokenizer.encode(word).ids)
            by_length[len(ids)].append((place, ids))
        vectors: dict[int, NDArray[np.float32]] = {}
        with progress.step("Embedding new words", len(words)) as advance:
            for group in by_length.values():
                for first in range(0, len(group), BATCH_WORDS):
                    places, pieces = zip(*group[first : first + BATCH_WORDS], strict=True)
                    batch = np.array(pieces, np.int64)
                    feed = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": 0 * batch}
                    vectors.update(zip(places, self._session.run(None, feed)[0].mean(axis=1), strict=True))
                    advance(len(places))
        return np.array([vectors[place] for place in range(len(words))])

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(_model_file("tokenizer.json")))
        tokenizer.padding = None
        return tokenizer.compile()

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        return onnxruntime.InferenceSession(_model_file("onnx/model.onnx"), providers=["CPUExecutionProvider"])


def _model_file(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:
        raise InputError(
            f"The default word vectors need a one-time download of {REPOSITORY} (90 MB) from huggingface.co, which "
            f"failed ({type(error).__name__}). Connect and run again, or pass your own with --vectors FILE."
        ) from None

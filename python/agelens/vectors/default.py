"""The default embedding: a static word table made from all-mpnet-base-v2, and cached per user."""

import uuid
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl
from filelock import FileLock

from agelens import digest
from agelens.paths import user_cache, written_whole
from agelens.vectors.mpnet import LAYERS, REPOSITORY, REVISION, Encoder, Floats

NAME = "mpnet"
DIMENSIONS = 384  # scoring time grows with it
RECIPE = {
    "model": f"{REPOSITORY}@{REVISION}",
    "pooling": f"each word alone, mean of its own pieces, at the input and after layer {LAYERS}",
    "projection": f"both centred and of unit length, joined, {DIMENSIONS} principal components, unit length",
}
WORDS_PER_FILE = 20_000  # which bounds memory, and what an interrupted run loses
SMALL_FILE_BYTES = 1_000_000
MAX_SMALL_FILES = 20
MAX_WORD_LETTERS = 40  # longer runs of letters are links and codes


def default_vectors(words: Iterable[str], with_whole_vocabulary: bool = True) -> pl.DataFrame:
    """`word` and `vector` for the given words, and for the model's own whole words unless told otherwise."""
    wanted = pl.Series("word", sorted({word for word in words if 0 < len(word) <= MAX_WORD_LETTERS}), pl.String)
    folder = user_cache("embeddings", digest.of_value(RECIPE)[:16])
    own, fixed = folder / "model.parquet", folder / "projection.npz"
    encoder = Encoder()
    with FileLock(folder / "lock"):
        if not own.exists():
            vocabulary = encoder.whole_words()
            views = encoder(vocabulary)
            _fit_projection(views, fixed)
            _store(own, vocabulary, _project(views, fixed))
        is_wanted = pl.col("word").is_in(wanted.implode())
        cached = (
            pl.scan_parquet(sorted(folder.glob("*.parquet")), glob=False).select("word").filter(is_wanted).collect()
        )
        new = wanted.filter(~wanted.is_in(cached["word"].implode())).to_list()
        for first in range(0, len(new), WORDS_PER_FILE):
            some = new[first : first + WORDS_PER_FILE]
            _store(folder / f"{uuid.uuid4().hex}.parquet", some, _project(encoder(some), fixed))
        _merge_small_files(folder)
        parts = [
            pl.scan_parquet(file, glob=False).filter(is_wanted | (with_whole_vocabulary and file == own))
            for file in folder.glob("*.parquet")
        ]
        return pl.concat(parts).sort("word").collect()


def _merge_small_files(folder: Path) -> None:
    """Each checked ad may add a file, and many files would slow every later check."""
    small = [file for file in folder.glob("*.parquet") if file.stat().st_size < SMALL_FILE_BYTES]
    if len(small) > MAX_SMALL_FILES:
        merged = pl.read_parquet(small, glob=False)
        for file in small:  # first, so that a kill loses words, which are made again, and never doubles one
            file.unlink()
        _store(folder / f"{uuid.uuid4().hex}.parquet", merged["word"].to_list(), merged["vector"].to_numpy())


def _fit_projection(views: Floats, path: Path) -> None:
    """Only the model's own words shape it, so no vector depends on the user's ads."""
    mean = views.mean(axis=0, dtype=np.float64).astype(np.float32)
    joined = _joined(views, mean)
    _, axes = np.linalg.eigh(joined.T @ joined)  # the least variance comes first
    np.savez(path, mean=mean, axes=axes[:, -DIMENSIONS:])


def _project(views: Floats, path: Path) -> Floats:
    with np.load(path) as projection:
        return _unit(_joined(views, projection["mean"]) @ projection["axes"])


def _joined(views: Floats, mean: Floats) -> Floats:
    """Centred so that unrelated words sit near 0, and scaled so that both views of a word count alike."""
    return _unit(views - mean).reshape(len(views), -1)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _store(path: Path, words: list[str], vectors: Floats) -> None:
    with written_whole(path) as scratch:
        pl.DataFrame({"word": words, "vector": vectors}).write_parquet(
            scratch, compression="uncompressed", row_group_size=256
        )

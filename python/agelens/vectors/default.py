"""The default embedding: a static word table made from all-mpnet-base-v2.

The per-user cache holds only what comes from the model. The other words of an ad may be names or pieces of addresses,
so their vectors are kept in the user's warehouse alone.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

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
WORDS_AT_ONCE = 20_000  # which bounds memory
MAX_WORD_LETTERS = 40  # longer runs of letters are links and codes


def default_vectors(
    words: Iterable[str], with_whole_vocabulary: bool = True, earlier: pl.DataFrame | None = None
) -> pl.DataFrame:
    """`word` and `vector` for the given words, and for the model's own whole words unless told otherwise.

    `earlier` is a result with the whole vocabulary. Its words need not go through the model again.
    """
    wanted = pl.Series("word", sorted({word for word in words if 0 < len(word) <= MAX_WORD_LETTERS}), pl.String)
    encoder = Encoder()
    own, projection = _cached_files(encoder)
    is_wanted = pl.col("word").is_in(wanted.implode())
    table = pl.scan_parquet(own, glob=False).filter(is_wanted | with_whole_vocabulary).collect()
    if earlier is not None and _is_made_alike(earlier, table):
        table = pl.concat([table, earlier.filter(is_wanted).join(table, on="word", how="anti").cast(table.schema)])
    new = wanted.filter(~wanted.is_in(table["word"].implode())).to_frame()
    parts = [
        some.with_columns(vector=pl.Series(_project(encoder(some["word"].to_list()), projection)))
        for some in new.iter_slices(WORDS_AT_ONCE)
    ]
    return pl.concat([table, *parts]).sort("word")


def _cached_files(encoder: Encoder) -> tuple[Path, Path]:
    """The table of the model's whole words, and the projection."""
    from filelock import FileLock

    folder = user_cache("embeddings", digest.of_value(RECIPE)[:16])
    own, projection = folder / "model.parquet", folder / "projection.npz"
    with FileLock(folder / "lock"):
        if not own.exists():
            vocabulary = encoder.whole_words()
            views = encoder(vocabulary)
            _fit_projection(views, projection)
            _store(own, vocabulary, _project(views, projection))
        # Version 0.1.0 kept the words of users' ads here.
        for file in [*folder.glob("?" * 32 + ".parquet"), *folder.glob(".*.partial")]:
            file.unlink()
    return own, projection


def _is_made_alike(earlier: pl.DataFrame, table: pl.DataFrame) -> bool:
    """Another recipe gives other vectors, and so may another machine, since an axis has no sign of its own."""
    both = table.head(100).join(earlier, on="word").cast({"vector_right": pl.List(pl.Float32)})
    return len(both) > 0 and both["vector"].to_list() == both["vector_right"].to_list()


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

"""Vector files as a stream of batches, whatever their layout.

word2vec and GloVe files are read here, because gensim holds a whole file in memory and fails on tokens with spaces.
gensim reads its own formats and fastText's.
"""

import pickle
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from agelens.errors import InputError, quoted
from agelens.files import check_packing_ratio, reading

MAX_DIMENSION = 4096
BATCH_WORDS = 8192
CHUNK_BYTES = 8 << 20
FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_NUMBER = rb"[-+]?(?:\d+\.?\d*|\.\d+|nan|inf)(?:[eE][-+]?\d+)?"
CONCEPTNET_PREFIX = "/c/en/"
_TAGGED = re.compile(r".+[_|/-]([A-Z][A-Z0-9$]{0,10}|[nvjra]|noun|verb|adj|adv)")  # work_NOUN, work/NN, work-n
_PREFIX = re.compile(r"/?[a-z]{2,3}[:_/]")  # en:work, en_work, /en/work

Batch = tuple[list[str], NDArray[np.float32]]


def read_vectors(path: Path) -> Iterator[Batch]:
    with reading(path) as (opened, show_progress):
        first = opened.stream.readline(1 << 20)
        if first.startswith(FASTTEXT_MAGIC) and opened.is_compressed:
            batches = _unpacked_fasttext(first, opened.stream, path)
        elif opened.suffix in (".kv", ".model") or first.startswith(FASTTEXT_MAGIC):
            batches = _through_gensim(path, path.name, is_fasttext=first.startswith(FASTTEXT_MAGIC))
        else:
            batches = _word2vec(first.removeprefix(b"\xef\xbb\xbf"), opened.stream, path.name)
        for number, (words, vectors) in enumerate(batches):
            if number == 0:
                _refuse_tags(words, path.name)
                _refuse_prefix(words, path.name)
            if not (is_finite := np.isfinite(vectors).all(axis=1)).all():
                word = words[int(is_finite.argmin())]
                raise InputError(
                    f'{path.name}: the vector of "{word}" is not all finite numbers. Remove or retrain it.'
                )
            yield [word.removeprefix(CONCEPTNET_PREFIX) for word in words], vectors
            show_progress()


def _refuse_tags(words: list[str], source: str) -> None:
    """Ads are not tagged, so nothing says whether "work" is work_NOUN or work_VERB."""
    tagged = list(filter(_TAGGED.fullmatch, words))
    if len(tagged) > len(words) / 2:
        raise InputError(
            f"{source} has words with part-of-speech tags, such as {quoted(tagged[0])}, so one word may have several "
            "vectors. Use vectors of plain words."
        )


def _refuse_prefix(words: list[str], source: str) -> None:
    for prefix, count in Counter(found[0] for found in map(_PREFIX.match, words) if found).most_common(1):
        if count > len(words) / 2:
            raise InputError(f"{source} has words with the prefix {quoted(prefix)}. Remove it from each word.")


def _word2vec(first: bytes, stream: IO[bytes], source: str) -> Iterator[Batch]:
    header = re.fullmatch(rb"\s*(\d+)\s+(\d+)\s*", first)
    promised, dimension = (int(header[1]), int(header[2])) if header else (None, len(first.split()) - 1)
    if not header and not _is_text_row(first, dimension):
        raise InputError(
            f"{source} is not a word2vec, GloVe or fastText file: its first line is neither two counts nor a word "
            "with numbers. A gensim file must be named .kv or .model."
        )
    if not 2 <= dimension <= MAX_DIMENSION:
        raise InputError(f"{source} has vectors of {dimension} numbers. They must have 2 to {MAX_DIMENSION}.")
    row = stream.readline(1 << 20) if header else first
    # Four bytes of a binary vector are seldom all characters of a number, and a whole line of them never.
    if _is_text_row(row, 2):
        batches = _text(chain([row], stream), dimension, source, first_line=2 if header else 1)
    else:
        batches = _binary(row, stream, dimension, source)
    found = 0
    for batch in batches:
        found += len(batch[0])
        yield batch
    if not found or (promised is not None and found != promised):
        raise InputError(
            f"{source}: its first line promises {promised:,} words, but it ends after {found:,}. "
            "It is truncated or was edited: download it again, or correct that line."
        )


def _is_text_row(line: bytes, n_numbers: int) -> bool:
    fields = line.split()
    return len(fields) > n_numbers > 0 and all(re.fullmatch(_NUMBER, field) for field in fields[-n_numbers:])


def _text(lines: Iterator[bytes], dimension: int, source: str, first_line: int) -> Iterator[Batch]:
    """The last `dimension` fields are the vector; whatever precedes them is the token."""
    numbered = ((number, line) for number, line in enumerate(lines, first_line) if not line.isspace())
    while batch := list(islice(numbered, BATCH_WORDS)):
        rows = pl.Series([line.decode(errors="replace") for _, line in batch]).str.extract_all(r"[^ \t\r\n]+")
        numbers = rows.list.tail(dimension).cast(pl.List(pl.Float32), strict=False).list.drop_nulls()
        # A token may be blank, but then its line starts with a space.
        is_blank = pl.Series([line[:1].isspace() for _, line in batch])
        is_wrong = (numbers.list.len() < dimension) | ((rows.list.len() == dimension) & ~is_blank)
        if is_wrong.any():
            raise InputError(
                f"{source}, line {batch[is_wrong.arg_true()[0]][0]}: expected a word and {dimension} numbers. "
                "The file is truncated or damaged: download it again."
            )
        words = pl.select(pl.lit(rows).list.head(pl.lit(rows).list.len() - dimension).list.join(" ")).to_series()
        yield words.to_list(), numbers.list.to_array(dimension).to_numpy()


def _binary(data: bytes, stream: IO[bytes], dimension: int, source: str) -> Iterator[Batch]:
    width = 4 * dimension
    while True:
        more = stream.read(CHUNK_BYTES)
        data += more
        words, rows, at = [], [], 0
        while (space := data.find(b" ", at)) >= 0 and space + 1 + width <= len(data):
            words.append(data[at:space].lstrip(b"\n").decode(errors="replace"))
            rows.append(data[space + 1 : (at := space + 1 + width)])
        data = data[at:]
        if words:
            yield words, np.frombuffer(b"".join(rows), "<f4").reshape(-1, dimension)
        if len(data) > CHUNK_BYTES or (not more and data.strip()):
            raise InputError(f"{source} ends in the middle of a vector. It is truncated or damaged: download it again.")
        if not more:
            return


def _unpacked_fasttext(data: bytes, stream: IO[bytes], path: Path) -> Iterator[Batch]:
    """gensim reads fastText's matrices only from a plain file."""
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "vectors.bin")
        with plain.open("wb") as copy:
            while data:
                copy.write(data)
                check_packing_ratio(copy.tell(), path)
                data = stream.read(CHUNK_BYTES)
        yield from _through_gensim(plain, path.name, is_fasttext=True)


def _through_gensim(path: Path, source: str, is_fasttext: bool) -> Iterator[Batch]:
    from gensim.models.fasttext import load_facebook_vectors
    from gensim.utils import SaveLoad

    try:
        model = load_facebook_vectors(str(path)) if is_fasttext else SaveLoad.load(str(path))
        keyed = getattr(model, "wv", model)
        words, vectors = [str(word) for word in keyed.index_to_key], keyed.vectors
    except (pickle.UnpicklingError, AssertionError, AttributeError, ImportError, OSError, ValueError) as error:
        raise InputError(
            f"gensim cannot open {source}: {error}. Check that it is whole, and that any .npy files are beside it."
        ) from None
    for first in range(0, len(words), BATCH_WORDS):
        yield words[first : first + BATCH_WORDS], np.asarray(vectors[first : first + BATCH_WORDS], np.float32)

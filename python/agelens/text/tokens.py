"""The one tokenisation: words, stop words and numbers, each with its offsets and its sentence.

A batch of texts is joined and cut as one array of bytes, so no Python runs per token.
"""

from collections.abc import Iterable
from itertools import repeat

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from agelens.text.fold import fold, is_letter

# A full stop after one of these, or after a single letter, does not end a sentence.
ABBREVIATIONS = frozenset(
    {"approx", "dept", "dr", "inc", "jr", "max", "min", "mr", "mrs", "ms", "sr", "st", "vs", "yr", "yrs"}
)
# One line break after a line of this length is a hard wrap in mid-sentence.
WRAPPED_LINE = (60, 100)

WORD, STOP_WORD, NUMBER = 0, 1, 2

SCHEMA = pa.schema(
    {
        "token_ids": pa.list_(pa.int32()),
        "kinds": pa.list_(pa.int8()),
        "start_offsets": pa.list_(pa.int32()),
        "end_offsets": pa.list_(pa.int32()),
        "sentences": pa.list_(pa.int32()),
        "n_words": pa.int32(),
        "new_tokens": pa.list_(pa.struct({"token_id": pa.int32(), "token": pa.string(), "is_word": pa.bool_()})),
    }
)

Places = NDArray[np.intp]


class Tokeniser:
    """Numbers tokens as they first appear. A batch's first row lists the tokens that the batch brought."""

    def __init__(self, stop_words: Iterable[str]) -> None:
        self._stop_words = frozenset(stop_words)
        self._ids: dict[str, int] = {}
        self._kinds = np.empty(0, np.int8)  # by id
        self._is_abbreviation = np.empty(0, bool)

    def __call__(self, texts: list[str]) -> pa.RecordBatch:
        folded = fold("\n" + "\n".join(texts) + "\n")
        text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        starts, ends, tokens = _cut(folded)
        ids, new_tokens = self._number(tokens)
        kinds = self._kinds[ids]

        bounds = np.searchsorted(starts, text_starts)
        counts = np.diff(bounds)
        origins = np.repeat(text_starts[:-1], counts)
        sentences = _sentences(folded, starts, ends, self._is_abbreviation[ids])
        sentences = sentences[:-1] - np.repeat(sentences[bounds[:-1]], counts) + 1

        columns = [ids, kinds, starts - origins, ends - origins, sentences]
        lists = [
            pa.ListArray.from_arrays(bounds.astype(np.int32), pa.array(column, field.type.value_type))
            for column, field in zip(columns, SCHEMA, strict=False)
        ]
        n_words = np.diff(np.searchsorted(np.flatnonzero(kinds == WORD), bounds)).astype(np.int32)
        brought = pa.array([new_tokens, *[[]] * (len(texts) - 1)], SCHEMA.field("new_tokens").type)
        return pa.record_batch([*lists, pa.array(n_words), brought], schema=SCHEMA)

    def _number(self, tokens: pa.Array) -> tuple[NDArray[np.int32], list[tuple[int, str, bool]]]:
        encoded = tokens.dictionary_encode()
        distinct, first_new = encoded.dictionary.to_pylist(), len(self._ids)
        ids = np.fromiter(map(self._ids.get, distinct, repeat(-1)), np.int32, len(distinct))
        new = [distinct[place] for place in np.flatnonzero(ids < 0)]
        ids[ids < 0] = new_ids = range(first_new, first_new + len(new))
        self._ids.update(zip(new, new_ids, strict=True))
        kinds = [STOP_WORD if token in self._stop_words else WORD if token.isalpha() else NUMBER for token in new]
        self._kinds = np.append(self._kinds, np.array(kinds, np.int8))
        self._is_abbreviation = np.append(self._is_abbreviation, np.array([*map(_is_abbreviation, new)], bool))
        listed = [(self._ids[token], token, kind == WORD) for token, kind in zip(new, kinds, strict=True)]
        return ids[encoded.indices.to_numpy()], listed


def _is_abbreviation(token: str) -> bool:
    return token in ABBREVIATIONS or (len(token) == 1 and token.isalpha())


def _cut(folded: NDArray[np.uint8]) -> tuple[Places, Places, pa.Array]:
    """Runs of letters, and runs of digits with any point or comma between them."""
    is_digit = folded - np.uint8(ord("0")) < 10
    inner = folded[1:-1]
    is_digit[1:-1] |= ((inner == ord(".")) | (inner == ord(","))) & is_digit[:-2] & is_digit[2:]
    kind = is_letter(folded).view(np.uint8) + 2 * is_digit.view(np.uint8)
    changes, is_inside = kind[1:] != kind[:-1], kind > 0
    starts = np.flatnonzero(changes & is_inside[1:]) + 1
    ends = np.flatnonzero(changes & is_inside[:-1]) + 1
    offsets = np.concatenate([[0], np.cumsum(ends - starts)])
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(folded[is_inside])]
    return starts, ends, pa.Array.from_buffers(pa.large_string(), len(starts), buffers)


def _sentences(folded: NDArray[np.uint8], starts: Places, ends: Places, is_abbreviation: NDArray[np.bool_]) -> Places:
    """A running count of sentences at each token, and at one place past the last. Letter case plays no part."""
    begins = np.zeros(len(starts) + 1, bool)
    if len(starts):
        stops = np.flatnonzero(folded == ord("."))
        before = np.maximum(np.searchsorted(starts, stops) - 1, 0)
        is_in_number = ends[before] > stops
        stops = stops[~is_in_number & ~((ends[before] == stops) & is_abbreviation[before])]

        breaks = np.flatnonzero(folded == ord("\n"))
        length = np.diff(breaks, prepend=0) - 1
        following = folded[np.minimum(breaks + 1, len(folded) - 1)]
        is_wrap = (length >= WRAPPED_LINE[0]) & (length <= WRAPPED_LINE[1]) & is_letter(following)

        marks = np.flatnonzero((folded == ord("!")) | (folded == ord("?")) | (folded == ord("*")))
        begins[np.searchsorted(starts, np.concatenate([stops, breaks[~is_wrap], marks]))] = True
    return np.cumsum(begins)

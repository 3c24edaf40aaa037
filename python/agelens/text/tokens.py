"""The one tokenisation: words, stop words and numbers, each with its offsets and its sentence.

A batch of texts is joined and cut as one array of bytes, so no Python runs per token.
"""

from collections.abc import Iterable
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from agelens.text.fold import fold, is_letter

# A full stop after one of these, or after a single letter, does not end a sentence.
ABBREVIATIONS = frozenset(
    {"approx", "dept", "dr", "inc", "jr", "max", "min", "mr", "mrs", "ms", "sr", "st", "vs", "yr", "yrs"}
)
# One line break after a line of this length is a hard wrap in mid-sentence.
WRAPPED_LINE = (60, 100)

# The last two bits of a token's id say its kind.
WORD, STOP_WORD, NUMBER = 0, 1, 2

SCHEMA = pa.schema(
    {
        "token_ids": pa.list_(pa.int32()),
        "start_offsets": pa.list_(pa.int32()),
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
        self._is_abbreviation = np.empty(0, bool)  # in order of appearance

    def __call__(self, texts: list[str]) -> pa.RecordBatch:
        folded = fold("\n" + "\n".join(texts) + "\n")
        text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        starts, ends, tokens = _cut(folded)
        ids, new_tokens = self._number(tokens)

        bounds = np.searchsorted(starts, text_starts)
        counts = np.diff(bounds)
        origins = np.repeat(text_starts[:-1], counts)
        sentences = _sentences(folded, starts, ends, self._is_abbreviation[ids >> 2])
        sentences = sentences[:-1] - np.repeat(sentences[bounds[:-1]], counts) + 1

        lists = [
            pa.ListArray.from_arrays(bounds.astype(np.int32), column.astype(np.int32))
            for column in (ids, starts - origins, sentences)
        ]
        n_words = np.diff(np.searchsorted(np.flatnonzero(ids & 3 == WORD), bounds)).astype(np.int32)
        brought = pa.array([new_tokens, *[[]] * (len(texts) - 1)], SCHEMA.field("new_tokens").type)
        return pa.record_batch([*lists, pa.array(n_words), brought], schema=SCHEMA)

    def _number(self, tokens: pa.Array) -> tuple[NDArray[np.int32], list[tuple[int, str, bool]]]:
        padded = tokens.dictionary_encode()
        encoded = pc.ascii_rtrim(padded.dictionary, "\0").dictionary_encode()
        distinct = encoded.dictionary.to_numpy(zero_copy_only=False)
        ids = np.fromiter(map(self._ids.get, distinct, repeat(-1)), np.int32, len(distinct))
        new = {token: 4 * number + self._kind(token) for number, token in enumerate(distinct[ids < 0], len(self._ids))}
        ids[ids < 0] = list(new.values())
        self._ids.update(new)
        self._is_abbreviation = np.append(self._is_abbreviation, np.array([*map(_is_abbreviation, new)], bool))
        listed = [(token_id, token, token_id & 3 == WORD) for token, token_id in new.items()]
        return ids.take(encoded.indices).take(padded.indices), listed

    def _kind(self, token: str) -> int:
        return STOP_WORD if token in self._stop_words else WORD if token.isalpha() else NUMBER


def _is_abbreviation(token: str) -> bool:
    return token in ABBREVIATIONS or (len(token) == 1 and token.isalpha())


def _cut(folded: NDArray[np.uint8]) -> tuple[Places, Places, pa.Array]:
    """Runs of letters, and runs of digits with any point or comma between them.

    Each token runs on to the next one, padded with NUL, which is quicker than closing the gaps.
    """
    is_digit = folded - np.uint8(ord("0")) < 10
    inner = folded[1:-1]
    is_digit[1:-1] |= ((inner == ord(".")) | (inner == ord(","))) & is_digit[:-2] & is_digit[2:]
    kind = is_letter(folded).view(np.uint8) + 2 * is_digit.view(np.uint8)
    changes, is_inside = kind[1:] != kind[:-1], kind > 0
    starts = np.flatnonzero(changes & is_inside[1:]) + 1
    ends = np.flatnonzero(changes & is_inside[:-1]) + 1
    buffers = [None, pa.py_buffer(np.append(starts, len(folded))), pa.py_buffer(folded * is_inside)]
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

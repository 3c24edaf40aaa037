"""The one tokenisation: words, stop words and numbers, each with its offsets and its sentence.

A batch of texts is joined and cut as one array of bytes, so no Python runs per token. Values pass between NumPy and
Arrow by way of Polars, because pyarrow's own conversions import pandas, which takes longer than checking an ad.
"""

from collections.abc import Iterable
from itertools import repeat

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from agelens.text.fold import fold, is_letter

# A full stop after one of these, or after a single letter, does not end a sentence.
ABBREVIATIONS = frozenset(
    {
        *("approx", "dept", "exp", "inc", "incl", "max", "min", "mo", "mos", "prev", "req", "st", "vs", "yr", "yrs"),
        *("dr", "jr", "mr", "mrs", "ms", "sr"),
    }
)
# Nor does one just before these, as in ".NET" and "Node.js".
SUFFIXES = frozenset({"js", "net"})
# A line that ends in one of these goes on in the next.
LINKING_WORDS = frozenset(
    {"a", "an", "and", "but", "in", "is", "least", "no", "not", "of", "on", "or", "the", "to", "with", "years"}
)
# A text whose longest line has such a length may be hard-wrapped. Its full lines go on in the next.
WRAP_WIDTHS = (60, 100)
WRAP_SLACK = 5  # characters, for the punctuation that goes with a word

# The last two bits of a token's id say its kind.
WORD, STOP_WORD, NUMBER = 0, 1, 2
# A token has one bit for each role that it can play at the end of a sentence.
_ABBREVIATION, _SUFFIX, _LINKING_WORD = 1, 2, 4

SCHEMA = pa.schema(
    {
        "token_ids": pa.list_(pa.int32()),
        "start_offsets": pa.list_(pa.int32()),
        "sentences": pa.list_(pa.int32()),
        "n_words": pa.int32(),
        "new_tokens": pa.list_(pa.struct({"token_id": pa.int32(), "token": pa.string(), "is_word": pa.bool_()})),
    }
)
_NEW_TOKEN = {"token_id": pl.Int32, "token": pl.String, "is_word": pl.Boolean}

Places = NDArray[np.intp]


class Tokeniser:
    """Numbers tokens as they first appear. A batch's first row lists the tokens that the batch brought."""

    def __init__(self, stop_words: Iterable[str]) -> None:
        self._stop_words = frozenset(stop_words)
        self._ids: dict[str, int] = {}
        self._roles = np.empty(0, np.uint8)  # in order of appearance

    def __call__(self, texts: list[str]) -> pa.RecordBatch:
        folded = fold("\n" + "\n".join(texts) + "\n")
        text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        starts, ends, tokens = _cut(folded)
        ids, new_tokens = self._number(tokens)

        bounds = np.searchsorted(starts, text_starts)
        counts = np.diff(bounds)
        origins = np.repeat(text_starts[:-1], counts)
        sentences = _sentences(folded, starts, ends, self._roles[ids >> 2], text_starts[:-1])
        sentences = sentences[:-1] - np.repeat(sentences[bounds[:-1]], counts) + 1

        lists = [
            pa.ListArray.from_arrays(_int32(bounds), _int32(column)) for column in (ids, starts - origins, sentences)
        ]
        n_words = np.diff(np.searchsorted(np.flatnonzero(ids & 3 == WORD), bounds))
        listed = pl.DataFrame(new_tokens, _NEW_TOKEN, orient="row").to_struct().to_arrow()
        brought = pa.ListArray.from_arrays(_int32(np.array([0, *[len(listed)] * len(texts)])), listed)
        return pa.record_batch([*lists, _int32(n_words), brought], schema=SCHEMA)

    def _number(self, tokens: pa.Array) -> tuple[NDArray[np.int32], list[tuple[int, str, bool]]]:
        padded = tokens.dictionary_encode()
        encoded = pc.ascii_rtrim(padded.dictionary, "\0").dictionary_encode()
        distinct = pl.Series(encoded.dictionary).to_numpy()
        ids = np.fromiter(map(self._ids.get, distinct, repeat(-1)), np.int32, len(distinct))
        new = {token: 4 * number + self._kind(token) for number, token in enumerate(distinct[ids < 0], len(self._ids))}
        ids[ids < 0] = list(new.values())
        self._ids.update(new)
        self._roles = np.append(self._roles, np.array([*map(_roles_of, new)], np.uint8))
        listed = [(token_id, token, token_id & 3 == WORD) for token, token_id in new.items()]
        return ids.take(pl.Series(encoded.indices)).take(pl.Series(padded.indices)), listed

    def _kind(self, token: str) -> int:
        return STOP_WORD if token in self._stop_words else WORD if token.isalpha() else NUMBER


def _int32(values: NDArray[np.integer]) -> pa.Array:
    return pl.Series(values.astype(np.int32)).to_arrow()


def _roles_of(token: str) -> int:
    roles = _ABBREVIATION if token in ABBREVIATIONS or (len(token) == 1 and token.isalpha()) else 0
    if token in SUFFIXES:
        roles |= _SUFFIX
    if token in LINKING_WORDS:
        roles |= _LINKING_WORD
    return roles


def _is_digit(folded: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return folded - np.uint8(ord("0")) < 10


def _cut(folded: NDArray[np.uint8]) -> tuple[Places, Places, pa.Array]:
    """Runs of letters, and runs of digits with any point or comma between them.

    Each token runs on to the next one, padded with NUL, which is quicker than closing the gaps.
    """
    is_digit = _is_digit(folded)
    inner = folded[1:-1]
    is_digit[1:-1] |= ((inner == ord(".")) | (inner == ord(","))) & is_digit[:-2] & is_digit[2:]
    kind = is_letter(folded).view(np.uint8) + 2 * is_digit.view(np.uint8)
    changes, is_inside = kind[1:] != kind[:-1], kind > 0
    starts = np.flatnonzero(changes & is_inside[1:]) + 1
    ends = np.flatnonzero(changes & is_inside[:-1]) + 1
    buffers = [None, pa.py_buffer(np.append(starts, len(folded))), pa.py_buffer(folded * is_inside)]
    return starts, ends, pa.Array.from_buffers(pa.large_string(), len(starts), buffers)


def _sentences(
    folded: NDArray[np.uint8], starts: Places, ends: Places, roles: NDArray[np.uint8], text_starts: Places
) -> Places:
    """A running count of sentences at each token, and at one place past the last. Letter case plays no part."""
    begins = np.zeros(len(starts) + 1, bool)
    if len(starts):
        marks = np.flatnonzero((folded == ord("!")) | (folded == ord("?")) | (folded == ord("*")))
        stops = _final_stops(folded, starts, ends, roles)
        breaks = _final_breaks(folded, starts, ends, roles, text_starts)
        begins[np.searchsorted(starts, np.concatenate([marks, stops, breaks]))] = True
    return np.cumsum(begins)


def _final_stops(folded: NDArray[np.uint8], starts: Places, ends: Places, roles: NDArray[np.uint8]) -> Places:
    """The full stops that end a sentence."""
    stops = np.flatnonzero(folded == ord("."))
    following = np.searchsorted(starts, stops)
    before, after = np.maximum(following - 1, 0), np.minimum(following, len(starts) - 1)
    is_in_number = (ends[before] > stops) | ((folded[stops - 1] == ord(" ")) & _is_digit(folded[stops + 1]))
    ends_abbreviation = (ends[before] == stops) & (roles[before] & _ABBREVIATION > 0)
    starts_suffix = (starts[after] == stops + 1) & (roles[after] & _SUFFIX > 0)
    return stops[~(is_in_number | ends_abbreviation | starts_suffix)]


def _final_breaks(
    folded: NDArray[np.uint8], starts: Places, ends: Places, roles: NDArray[np.uint8], text_starts: Places
) -> Places:
    """The line breaks that end a sentence."""
    breaks = np.flatnonzero(folded == ord("\n"))
    following = np.searchsorted(starts, breaks)
    before, after = np.maximum(following - 1, 0), np.minimum(following, len(starts) - 1)

    lengths = np.diff(breaks, prepend=-1) - 1
    first_lines = np.searchsorted(breaks, text_starts)
    widths = np.maximum.reduceat(lengths, first_lines)[np.searchsorted(text_starts, breaks, "right") - 1]
    # A line is full when a space and the next word would not have fitted on it.
    is_full = lengths + 1 + (ends[after] - starts[after]) + WRAP_SLACK > widths
    is_wrapped = is_full & (widths >= WRAP_WIDTHS[0]) & (widths <= WRAP_WIDTHS[1]) & is_letter(folded[starts[after]])

    line_ends = breaks - np.isin(folded[breaks - 1], list(b" '"))
    is_linked = (ends[before] == line_ends) & (roles[before] & _LINKING_WORD > 0)
    return breaks[~((is_wrapped | is_linked) & (starts[after] == breaks + 1))]

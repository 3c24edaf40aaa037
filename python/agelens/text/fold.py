"""The one definition of a word: a run of a-z, once accents are folded and the case is lowered."""

import re
import unicodedata
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖\uf0b7\uf0a7\uf0d8\uf0fc"
# Combining marks, and the blocks that hold characters which fold to several letters, such as ligatures.
NEEDS_COMPOSING = r"[\p{M}\u0132\u0133\u013f\u0140\u0149\u01c4-\u01cc\u01f1-\u01f3\u1e9a\u2160-\u217f\ufb00-\ufb06]"
_PUNCTUATION = {
    **dict.fromkeys(BULLETS, "*"),
    **dict.fromkeys("‘’ʼ´", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("\u2028\u2029", "\n"),
    "…": ".",
}


@cache
def _letters(character: str) -> str:
    if not character.isalnum():
        return ""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", character))


def compose(texts: pl.Series) -> pl.Series:
    """Joins accents to their letters and spells out ligatures, after which folding keeps every offset."""

    def spelled_out(character: str) -> str:
        letters = _letters(character)
        return letters if len(letters) > 1 and re.search("[A-Za-z]", letters) else character

    places = texts.str.contains(NEEDS_COMPOSING).arg_true()
    if places.is_empty():
        return texts
    composed = ["".join(map(spelled_out, text)) for text in texts[places].str.normalize("NFC")]
    return texts.clone().scatter(places, composed)


@cache
def _folded_byte(code: int) -> int:
    character = chr(code)
    folded = _PUNCTUATION.get(character) or _letters(character).lower()
    return ord(folded) if len(folded) == 1 and folded.isascii() else ord(" ")


def fold(text: str) -> NDArray[np.uint8]:
    """Composed text as lower-case ASCII, one byte per code point. What has no such form becomes a space."""
    if text.isascii():
        return np.frombuffer(text.encode().lower(), np.uint8)
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    folded = codes.astype(np.uint8)
    wide = np.flatnonzero(codes > 127)
    distinct, index = np.unique(codes[wide], return_inverse=True)
    folded[wide] = np.array([_folded_byte(code) for code in distinct.tolist()], np.uint8)[index]
    return np.frombuffer(folded.tobytes().lower(), np.uint8)


def is_letter(folded: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return folded - np.uint8(ord("a")) < 26


def word_lines(text: str) -> str:
    """The words of composed text, stop words included, with a space between them and a line for each line that has any."""
    folded = fold(text + "\n")
    is_word = is_letter(folded)
    lasts = np.flatnonzero(is_word[:-1] & ~is_word[1:])
    lines = np.searchsorted(np.flatnonzero(folded == ord("\n")), lasts)
    # The byte after each word becomes its separator.
    spaced = folded.copy()
    spaced[lasts + 1] = np.where(np.diff(lines, append=-1) == 0, ord(" "), ord("\n"))
    is_word[lasts + 1] = True
    return spaced[is_word].tobytes().decode()


def words_of_each(texts: pl.Series) -> list[list[str]]:
    return [word_lines(text).split() for text in compose(texts)]

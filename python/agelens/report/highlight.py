"""An ad's text cut into plain and marked pieces."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from agelens.text.contacts import masked

CONTEXT_CHARACTERS = 70
MAX_PIECE_CHARACTERS = 300

Span = tuple[int, int, str]


@dataclass(frozen=True)
class Piece:
    text: str
    labels: tuple[str, ...] = ()


def pieces(text: str, spans: Iterable[Span]) -> list[Piece]:
    """The whole text, with contacts masked. Where spans overlap, a piece has each one's label."""
    text, spans = masked(text), list(spans)
    cuts = sorted({0, len(text), *(offset for span in spans for offset in span[:2])})
    return [
        Piece(
            text[start:end], tuple(dict.fromkeys(label for low, high, label in spans if low <= start and end <= high))
        )
        for start, end in pairwise(cuts)
    ]


def excerpt(text: str, spans: Iterable[Span]) -> list[Piece]:
    """The marked pieces, with a few words on either side."""
    whole, shortened = pieces(text, spans), []
    for at, piece in enumerate(whole):
        words = re.sub(r"\s+", " ", piece.text)
        after, before = at > 0, at < len(whole) - 1
        if piece.labels:
            words = words if len(words) <= MAX_PIECE_CHARACTERS else words[:MAX_PIECE_CHARACTERS] + "…"
        elif len(words) > CONTEXT_CHARACTERS * (after + before) + 20:
            head = words[:CONTEXT_CHARACTERS].rpartition(" ")[0] if after else ""
            words = f"{head} … {words[-CONTEXT_CHARACTERS:].partition(' ')[2] if before else ''}"
        shortened.append(Piece(words, piece.labels))
    return shortened

"""Where an offset of an ad's cleaned text stands in the file that it came from."""

import operator
import re
from bisect import bisect_right
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import accumulate

import polars as pl

WINDOW = 1000  # words
SURE_RUN = 5  # so many words in a row seldom match by chance
# Accents, entities and mojibake all end a word alike, and a capital starts one, so cleaning changes few of these.
_WORD = re.compile(r"([A-Z]?[a-z]+|[A-Z]|[0-9]+)")
_LINE_END = re.compile(r"\r\n?|\n")
# Words that a reader never sees may repeat the ad's own, as a page's summary and a link's address do.
_UNSEEN = re.compile(
    "|".join(
        [
            r"<!--.*?(?:-->|\Z)",
            r"<(script|style)\b(?![^<>]*ld\+json)[^<>]*>(?:(?!</?\1).)*</\1",
            r"""=(?:"[^"<>]*"|'[^'<>]*')""",
            r"(?:<|&lt;|\\u003c)\\?/?[a-z][a-z0-9]*",
            r"&(?:amp;)*#?\w+;",
            r"\\(?:[nrt]|u[0-9a-f]{4})",
            r"\]\([^\s()]*\)",
        ]
    ),
    re.IGNORECASE | re.DOTALL,
)


class Places:
    """Cleaning keeps the words in their order, so the two texts are lined up word by word."""

    def __init__(self, cleaned: str, source: str) -> None:
        self._cleaned, self._source = cleaned, source
        self._unchanged_from = source.find(cleaned)
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(source))]

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both count from 1, and a column is a character."""
        at = self._in_source(offset)
        line = bisect_right(self._line_starts, at)
        return line, at - self._line_starts[line - 1] + 1

    def _in_source(self, offset: int) -> int:
        if self._unchanged_from >= 0:
            return self._unchanged_from + offset
        ends, shifts = self._shifts
        if not ends:
            return 0
        word = min(bisect_right(ends, offset), len(ends) - 1)
        shifted = max(offset + shifts[word], 0)
        if self._source.startswith(self._cleaned[offset], shifted):
            return shifted
        following = _WORD.search(self._cleaned, offset)  # the character itself was an entity or an escape
        return following.start() + shifts[word] if following else shifted

    @cached_property
    def _shifts(self) -> tuple[list[int], list[int]]:
        """For each cleaned word: its end, and how much later it starts in the source."""
        ours, starts, ends = _words(self._cleaned)
        theirs, places, _ = _words(_UNSEEN.sub(lambda unseen: " " * len(unseen[0]), self._source))
        if ours != theirs:
            places = [places[word] for word in _lined_up(ours, theirs)]
        return ends, list(map(operator.sub, places, starts[: len(ends)]))


def _lined_up(ours: list[str], theirs: list[str]) -> list[int]:
    """For each of our words, the number of theirs. Matching is slow on a long page, so that goes a window at a time."""
    found: list[int] = []
    start = 0
    while len(ours) - len(found) > WINDOW:
        matcher = SequenceMatcher(None, ours[len(found) : len(found) + WINDOW], theirs[start : start + 2 * WINDOW])
        if not (sure := [run for run in matcher.get_matching_blocks() if run.size >= SURE_RUN]):
            break
        found += _counterparts(matcher, start)[: sure[-1].a + sure[-1].size]
        start = found[-1] + 1
    return found + _counterparts(SequenceMatcher(None, ours[len(found) :], theirs[start:]), start)


def _counterparts(matcher: SequenceMatcher[str], start: int) -> list[int]:
    """A word that cleaning made starts where its parts do."""
    return [
        start + min(first + step, max(last - 1, first))
        for _, low, high, first, last in matcher.get_opcodes()
        for step in range(high - low)
    ]


def _words(text: str) -> tuple[list[str], list[int], list[int]]:
    """With their starts and their ends. The end of the text counts as one more start."""
    parts = _WORD.split(text)
    bounds = list(accumulate(map(len, parts)))
    return parts[1::2], bounds[::2], bounds[1::2]


def paragraph_and_column(cleaned: str, offset: int) -> tuple[int, int]:
    """For a Word document, which has no lines. Empty paragraphs are not counted."""
    *earlier, own = cleaned[:offset].split("\n")
    return sum(bool(paragraph.strip()) for paragraph in earlier) + 1, len(own) + 1


def located(found: pl.DataFrame, ads: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """What was found, with its path and row, or its line and column. `ads` has the cleaned texts, `sources` the files'."""
    cleaned = ads.select("ad_id", "title", "text").rows_by_key("ad_id", named=True, unique=True)
    documents = sources.filter(pl.col("row").is_null()).rows_by_key("ad_id", named=True, unique=True)

    @lru_cache(maxsize=2)
    def places(ad_id: str, field: str) -> Places:
        return Places(cleaned[ad_id][field], documents[ad_id]["text"])

    def place(ad_id: str, field: str, offset: int | None) -> tuple[int | None, int | None]:
        if offset is None or ad_id not in documents:
            return None, None
        if documents[ad_id]["path"].lower().endswith(".docx"):
            return paragraph_and_column(cleaned[ad_id][field], offset)
        return places(ad_id, field).line_and_column(offset)

    fields = found.get_column("field", default=pl.repeat("text", len(found), eager=True))
    rows = list(map(place, found["ad_id"], fields, found["start_offset"]))
    in_files = found.join(sources.select("ad_id", "path", "row"), on="ad_id", how="left", maintain_order="left")
    return in_files.hstack(pl.DataFrame(rows, {"line": pl.Int64, "column": pl.Int64}, orient="row"))

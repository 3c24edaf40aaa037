"""Where an offset of an ad's cleaned text stands in the file that it came from."""

import re
from bisect import bisect_right
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

import polars as pl

# Accents, entities and mojibake all end a word alike, so cleaning changes few of these.
_WORD = re.compile(r"[A-Za-z0-9]+")
_LINE_END = re.compile(r"\r\n?|\n")
# Words that a reader never sees may repeat the ad's own, as a page's summary and a link's address do.
_UNSEEN = re.compile(
    "|".join(
        [
            r"<!--.*?(?:-->|\Z)",
            r"<(script|style)\b(?![^<>]*ld\+json)[^<>]*>[^<]*+(?:<(?!/\1|\1)[^<]*+)*+</\1",
            r"""\b[\w-]++=(?:"[^"<>]*"|'[^'<>]*')""",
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
        word = bisect_right(self._pairs, offset, key=lambda pair: pair[0].end())
        if word == len(self._pairs):
            return self._pairs[-1][1] if self._pairs else 0
        own, at = self._pairs[word]
        shifted = at + offset - own.start()
        return shifted if shifted >= 0 and self._source.startswith(self._cleaned[offset], shifted) else at

    @cached_property
    def _pairs(self) -> list[tuple[re.Match[str], int]]:
        """Each cleaned word, with its start in the source. A word that cleaning made starts where its parts do."""
        ours = list(_WORD.finditer(self._cleaned))
        theirs = list(_WORD.finditer(_UNSEEN.sub(lambda unseen: " " * len(unseen[0]), self._source)))
        starts = [*(word.start() for word in theirs), len(self._source)]
        matcher = SequenceMatcher(None, [word[0] for word in ours], [word[0] for word in theirs])
        return [
            (word, starts[min(first + step, max(end - 1, first))])
            for _, low, high, first, end in matcher.get_opcodes()
            for step, word in enumerate(ours[low:high])
        ]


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

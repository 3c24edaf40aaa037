"""What other programs leave in a text: their escapes, wrong or invisible characters, and lines run together."""

import json
import re

import polars as pl

from agelens.text.where import each, where

# A UTF-8 lead byte read as Windows-1252, then what a continuation byte becomes there.
_MOJIBAKE = "[Â-ô][\u0080-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|[ÂÃ] "
# The soft hyphen, zero-width characters, and marks of direction.
_INVISIBLE = r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
_EXCEL_ESCAPE = "_x00[01][0-9A-Fa-f]_"
SIGNS = rf"[\\\r\x00]|{_EXCEL_ESCAPE}|{_INVISIBLE}|{_MOJIBAKE}"

# One "\n" before a small letter may be a path or a slash, as in "C:\new" and "days\nights".
_IS_ESCAPED = r"\\n(?:[^a-z]|$)|(?:[.!?>, ]|[a-z]{2}:|\\r)\\n|\\u[0-9A-Fa-f]{4}|\\xa0|^[^\n]*\\n[^\n]*\\n[^\n]*$"
_ESCAPE = re.compile(r"""(?:\\{1,4}u[0-9A-Fa-f]{4})+|\\{1,4}(?:xa0|[nrt"'/])""")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "xa0": "\xa0"}

# Words that open a line of an ad, and that do not end the names of products as "Point", "Script" and "Hub" do.
_OPENERS = (
    "Ability|Able|About|Age|Aged|Amenable|Applicants?|Apply|Assists?|At least|Bachelors?|Benefits|Can|Candidates?|"
    "Collaborates?|Competitive|Coordinates?|Degree|Demonstrated|Develops?|Duties|Education|Ensures?|Excellent|"
    "Experienced?|Familiar|Familiarity|Female|Flexible|Fluent|Fresh|Good|Graduate|Has|Have|Highly|Job|Knowledge|"
    "Maintains?|Male|Minimum|Must|No|Not|Our|Performs?|Possess|Preferably|Preferred|Prepares?|Previous|Prior|"
    "Proficiency|Proficient|Proven|Provides?|Qualifications?|Recent|Required|Requirements?|Responsibilities|"
    "Responsible|Salary|Should|Strong|The|This|Understanding|We|What|Who|Why|Will|Willing|Willingness|With|You|Your"
)
_WORD_START = r"(?:^|[^\p{L}0-9/=@#_.])"  # but not inside an address
# Words that end a heading. The first part of a name, as in "BlackRock", is seldom longer than seven letters.
_HEADINGS = "[A-Z][a-z]{7,}|City|Duties|Offer|Old|Role|Skills|Summary|Tasks|Us|Years"
# Each has the end of one line as its first group, and the start of the next as its second.
_LOST_BREAKS = [
    rf"([A-Za-z0-9%])((?:{_OPENERS})(?-u:\b))",  # "ExcelMust", "aged 21-30Good"
    rf"({_HEADINGS}|[A-Za-z.]\))([A-Z][a-z]|[A-Z]{{4}})",  # "OverviewReporting", "(a plus)Good"
    r"([A-Z]{7})([A-Z][a-z]{2})",  # "COMMUNITYThere"
    rf"({_WORD_START}(?:[a-z]{{3,}}|do|it|up|us))([A-NP-Z]|O[^S])",  # "oldAt", but not "iPhone", "myChart" or "macOS"
]
RUN_TOGETHER = "|".join(_LOST_BREAKS)
_ADDRESS = r"[\w.+%'-]+@(?:[\w-]+\.)+"  # up to its last dot, since the next line may be joined to its end


def without_escapes(texts: pl.Series) -> pl.Series:
    """Undoes the escapes of JSON that was written twice, and those of Excel."""
    texts = where(texts, r"\\", lambda some: where(some, _IS_ESCAPED, each(lambda text: _ESCAPE.sub(_meant, text))))
    return where(texts, _EXCEL_ESCAPE, _without_excel_escapes)


def without_stray_characters(texts: pl.Series) -> pl.Series:
    # Mojibake goes first: that of "í" holds a soft hyphen.
    texts = where(texts, _MOJIBAKE, _without_mojibake)
    return texts.str.replace_all(_INVISIBLE, "").str.replace_all(r"\r\n?", "\n").str.replace_all(r"\x00", " ")


def with_lost_breaks(texts: pl.Series) -> pl.Series:
    """Parts the lines that a scraper ran together. A blank line always ends a sentence.

    An e-mail address stays whole, or it could not be masked.
    """
    part = broken = pl.element()
    for pattern in _LOST_BREAKS:
        broken = broken.str.replace_all(pattern, "${1}\n\n${2}")
    parts = texts.str.replace_all(_ADDRESS, "\0${0}\0").str.split("\0")
    return parts.list.eval(pl.when(part.str.contains(f"^{_ADDRESS}$")).then(part).otherwise(broken)).list.join("")


def _meant(escape: re.Match[str]) -> str:
    code = escape[0].lstrip("\\")
    if not code.startswith("u"):
        return _ESCAPED.get(code, code)
    characters = json.loads('"' + re.sub(r"\\+", r"\\", escape[0]) + '"')
    return characters.encode(errors="replace").decode()  # half of a surrogate pair is no character


def _without_excel_escapes(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_all("_x000[Dd]_(?:\r?\n|_x000[Aa]_)?|_x000[AaBb]_", "\n")
    return texts.str.replace_all(_EXCEL_ESCAPE, " ")


def _without_mojibake(texts: pl.Series) -> pl.Series:
    import ftfy

    return each(ftfy.fix_encoding)(texts)

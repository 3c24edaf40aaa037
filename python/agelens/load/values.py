"""Values as people type them: callbacks, gender, numbers and categories."""

import polars as pl

from agelens.errors import InputError, quoted
from agelens.load.layout import ROW

# As people, R, Python, databases, Stata and spreadsheets write it.
_MISSING = (
    r"(?i)^(n/?a|<na>|nan|nat|null|\\N|[-?–—]|\.(?-i:[a-z])?"
    r"|#(n/a|div/0!|value!|ref!|name\?|num!|null!|spill!|calc!))$"
)
CALLBACKS = dict.fromkeys(("1", "yes", "y", "true", "t"), 1) | dict.fromkeys(("0", "no", "n", "false", "f"), 0)
GENDERS = {
    **dict.fromkeys(("f", "female", "woman", "women", "w"), "female"),
    **dict.fromkeys(("m", "male", "man", "men"), "male"),
}
_GENDER_COLUMNS = ("gender", "sex")
_EITHER_WAY = r"^[+-]?[1-9]\d{0,2},\d{3}$"  # 1,250 is a thousand and more, or one and a quarter


def unless_missing(values: pl.Series) -> pl.Series:
    return _without(values, _MISSING)


def unless_none(values: pl.Series) -> pl.Series:
    return _without(values, "(?i)^none$")


def known(values: pl.Series) -> pl.Series:
    """Null where a value is missing. Among words "None" is an answer, as for a degree; among numbers it is missing."""
    values = unless_missing(values)
    rest = unless_none(values)
    return rest if values.name in _GENDER_COLUMNS or rest.str.contains(r"\d").all() else values


def _without(values: pl.Series, pattern: str) -> pl.Series:
    return values.set(values.str.contains(pattern).fill_null(False), None)


def refuse_any(frame: pl.DataFrame, is_wrong: pl.Series, name: str, source: str, advice: str) -> None:
    wrong = frame.filter(is_wrong.fill_null(False))
    if len(wrong):
        value = "empty" if wrong[name][0] is None else quoted(wrong[name][0])
        raise InputError(f"{source}, row {wrong[ROW][0]}: {name} is {value}. {advice}")


def callbacks(frame: pl.DataFrame, name: str, source: str) -> pl.Series:
    typed = unless_missing(frame[name])
    values = category_key("callback", typed).replace_strict(CALLBACKS, default=None, return_dtype=pl.Int8)
    if (values == 0).any():  # otherwise "None" may be this file's word for no callback
        typed = unless_none(typed)
    advice = "Use 1/0, yes/no or true/false, or leave it empty."
    refuse_any(frame, typed.is_not_null() & values.is_null(), name, source, advice)
    return values


def numbers(frame: pl.DataFrame, name: str, source: str) -> pl.Series:
    """Null where a value is missing or no number. A column's other values say whether its commas are decimal."""
    written = known(frame[name]).str.normalize("NFKC").str.replace_all("−", "-")
    typed = (
        written.str.replace(r"^([+-]?)\p{Sc} ?([+-]?[\d.])", "${1}${2}")
        .str.replace(r"(\d) ?[%\p{Sc}]$", "${1}")
        .str.replace_all(r"(\d)[\s'’](\d{3})\b", "${1}${2}")
    )
    has_decimal_comma = typed.str.contains(r"^[+-]?(\d*|\d{1,3}(\.\d{3})+),\d+$") & ~typed.str.contains(_EITHER_WAY)
    has_decimal_point = typed.str.contains(r"^[+-]?([\d,]*\.\d+|\d{1,3}(,\d{3}){2,})$")
    if has_decimal_comma.any():
        typed = _ungrouped(typed, r"\.").str.replace(",", ".", literal=True)
    elif has_decimal_point.any() or written.str.contains(r"^[+-]?[$£]").any():
        typed = _ungrouped(typed, ",")
    elif _parsed(typed.str.replace(",", "", literal=True)).null_count() == typed.null_count():
        advice = "Its comma could mark thousands or decimals. Write it without the comma, or with a decimal point."
        refuse_any(frame, typed.str.contains(_EITHER_WAY), name, source, advice)
    return _parsed(typed)


def _ungrouped(typed: pl.Series, mark: str) -> pl.Series:
    is_grouped = typed.str.contains(rf"^[+-]?[1-9]\d{{0,2}}({mark}\d{{3}})+([.,]\d+)?$").fill_null(False)
    return typed.str.replace_all(mark, "").zip_with(is_grouped, typed)


def _parsed(typed: pl.Series) -> pl.Series:
    values = typed.cast(pl.Float64, strict=False)
    return values.set(~values.is_finite().fill_null(False), None)


def category_key(name: str, values: pl.Series) -> pl.Series:
    """What makes two spellings the same category."""
    key = known(values).str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_suffix(".")
    key = key.str.replace(r"^(-?\d+)[.,]0+$", "${1}")
    return key.replace(GENDERS) if name in _GENDER_COLUMNS else key


def categories(values: pl.Series) -> pl.Series:
    """Each category in its commonest spelling, so that "Denver" and "denver" are one."""
    key = category_key(values.name, values)
    if values.name in _GENDER_COLUMNS:
        return key
    spellings = (
        pl.DataFrame({"key": key, "spelling": values})
        .drop_nulls()
        .group_by("key", "spelling")
        .len()
        .sort("len", "spelling", descending=True)
        .unique("key", keep="first")
    )
    return key.replace_strict(spellings["key"], spellings["spelling"], default=None, return_dtype=pl.String)

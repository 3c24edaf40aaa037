"""House rules: the user's own phrases, and the built-in rules that they switch off."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from agelens.errors import InputError, listed, suggestion
from agelens.load.kept_by_hand import read_kept
from agelens.load.layout import ROW
from agelens.load.values import CALLBACKS, refuse_any
from agelens.text.fold import compose
from agelens.text.tokens import Tokeniser

SPELLINGS = {
    "phrase": ["phrases", "term", "terms", "wording", "words", "word", "text", "pattern"],
    "rule": ["name", "rule_name", "rule_id", "id"],
    "reason": ["why", "explanation"],
    "rewording": ["instead", "suggestion", "replacement", "alternative", "advice"],
    "severity": ["level"],
    "source": [],
    "enabled": ["on", "active", "status", "action", "switch"],
    "off": ["disabled", "disable", "switch_off"],
}
HEADER = "Its header is rule,phrase,reason,rewording,severity."
SWITCH = CALLBACKS | dict.fromkeys(["on", "enable", "enabled"], 1) | dict.fromkeys(["off", "disable", "disabled"], 0)
SEVERITIES = ["1", "2", "3", "4", "5"]
MAX_RULES = 10_000
MAX_PHRASE_CHARACTERS = 200
# Letters that are no part of any token would be passed over, and the rest of the phrase matched alone.
_OTHER_SCRIPT = r"[\p{L}&&\P{Latin}]"


def load_rules(path: Path | None, built_in: Collection[str]) -> pl.DataFrame:
    """One row per house phrase, and one without a phrase for each built-in rule that is switched off."""
    rows = pl.DataFrame(schema=dict.fromkeys(SPELLINGS, pl.String) | {ROW: pl.Int64})
    source = path.name if path else ""
    if path:
        rows = read_kept(path, SPELLINGS, HEADER, ["phrase", "rule"])
    if len(rows) > MAX_RULES:
        raise InputError(f"{source} has {len(rows):,} rules. The limit is {MAX_RULES:,}.")
    names = rows["rule"].str.to_lowercase().str.replace_all(r"[\s-]+", "_")
    rows = rows.with_columns(is_off=_is_off(rows, source), name=names, is_ours=names.is_in(list(built_in)))
    _refuse_unclear(rows, built_in, source)
    off = rows.filter("is_off", "is_ours").select(rule="name").unique(maintain_order=True)
    return pl.concat([_phrases(rows.filter(~pl.col("is_off")), source), off], how="diagonal")


def _is_off(rows: pl.DataFrame, source: str) -> pl.Series:
    is_off = rows["severity"].str.to_lowercase() == "off"
    for name, answers, when in [("enabled", SWITCH, 0), ("off", CALLBACKS | {"off": 1, "x": 1}, 1)]:
        said = rows[name].str.to_lowercase().replace_strict(answers, default=None, return_dtype=pl.Int8)
        refuse_any(rows, rows[name].is_not_null() & said.is_null(), name, source, "Use yes or no.")
        is_off |= said == when
    return is_off.fill_null(False)


def _refuse_unclear(rows: pl.DataFrame, built_in: Collection[str], source: str) -> None:
    is_ours, is_off, has_phrase = rows["is_ours"].fill_null(False), rows["is_off"], rows["phrase"].is_not_null()
    advice = "That is a built-in rule. To switch it off, write off under severity. Give a phrase of yours another name."
    refuse_any(rows, is_ours & ~is_off, "rule", source, advice)
    refuse_any(rows, ~is_off & ~has_phrase, "phrase", source, "Write the words to look for.")
    unknown = is_off & ~is_ours & ~has_phrase
    for name in rows.filter(unknown)["name"][:1]:
        hint = suggestion(name or "", built_in) or f" Use one of {listed(built_in, len(built_in))}."
        refuse_any(rows, unknown, "rule", source, f"No built-in rule has that name.{hint}")


def _phrases(rows: pl.DataFrame, source: str) -> pl.DataFrame:
    severities = rows["severity"].fill_null(SEVERITIES[-1]).str.replace(r"[.,]0$", "")
    refuse_any(rows, ~severities.is_in(SEVERITIES), "severity", source, "Use 1 (the gravest) to 5, or off.")
    advice = f"A phrase has at most {MAX_PHRASE_CHARACTERS} characters."
    refuse_any(rows, rows["phrase"].str.len_chars() > MAX_PHRASE_CHARACTERS, "phrase", source, advice)
    phrases = compose(rows["phrase"]).str.replace_all(r"\s+", " ")
    tokens = pl.Series([_tokens(phrase) for phrase in phrases], dtype=pl.List(pl.String))
    advice = "A phrase is plain words in the Latin alphabet, or numbers. It is never a pattern."
    refuse_any(rows, (tokens.list.len() == 0) | phrases.str.contains(_OTHER_SCRIPT), "phrase", source, advice)
    return rows.with_columns(phrase=phrases, tokens=tokens, severity=severities.cast(pl.Int32)).select(
        "phrase",
        "tokens",
        "severity",
        row_number=ROW,
        rule=pl.coalesce("rule", "house: " + pl.col("phrase").str.to_lowercase()),
        reason=pl.col("reason").fill_null("A house rule lists this phrase."),
        rewording=pl.col("rewording").fill_null("Reword it, or leave it out."),
        source=pl.col("source").fill_null(f"House rule in {source}"),
    )


def _tokens(phrase: str) -> list[str]:
    cut = Tokeniser(stop_words=[])([phrase]).to_pylist()[0]
    spelled = {token["token_id"]: token["token"] for token in cut["new_tokens"]}
    return [spelled[token_id] for token_id in cut["token_ids"]]

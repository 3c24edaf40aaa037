"""`agelens check`: one ad as highlighted text, JSON or a page."""

import sys
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agelens.cli.options import OneVectorFile
from agelens.cli.terminal import as_json, console, say, table_of
from agelens.errors import InputError, printable
from agelens.report.highlight import Piece, pieces
from agelens.report.labels import KINDS, NOT_LEGAL, REQUIREMENTS, UNSCORED

if TYPE_CHECKING:
    from agelens.audit.check import Checked

STYLES = {"explicit": "bold white on red", "coded": "black on yellow"}
HIGH_PERCENTILE = 90


class AdFormat(StrEnum):
    text = "text"
    json = "json"
    html = "html"


def check(
    file: Annotated[
        str, typer.Argument(metavar="[FILE|-]", help="One ad, as text or HTML; - for standard input.")
    ] = "-",
    ad_format: Annotated[AdFormat, typer.Option("--format")] = AdFormat.text,
    vectors: OneVectorFile = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Compare with the ads of this earlier run.")
    ] = None,
) -> None:
    """Check one ad's wording. Exits with 3 if it has explicit age wording."""
    from agelens.audit.check import check as check_ad

    ad = _described(check_ad(_read_ad(file), vectors=vectors, reference=reference))
    if ad_format == "json":
        print(as_json(ad))
    elif ad_format == "html":
        from agelens.report.templates import render

        page = render("check.html", ad=ad, **_wording(ad))
        sys.stdout.buffer.write(page.encode())
    else:
        _print_text(ad, _wording(ad))
    if any(flag["kind"] == "explicit" for flag in ad["flags"]):
        raise typer.Exit(3)


def _read_ad(file: str) -> str:
    from agelens.load.documents import MAX_DOCUMENT_BYTES, document_text, read_document

    if file == "-":
        if sys.stdin.isatty():
            print("Paste the ad, then press Ctrl-D.", file=sys.stderr)
        text = document_text(sys.stdin.buffer.read(MAX_DOCUMENT_BYTES + 1), "Standard input")
    elif Path(file).is_file():
        text = read_document(Path(file))
    else:
        raise InputError(f"{file} is not a file. To check many ads, use `agelens run --ads`.")
    if not text.strip():
        raise InputError(f"{'Standard input' if file == '-' else file} is empty. Give the text of one ad.")
    return text


def _described(checked: "Checked") -> dict[str, Any]:
    ad, norms = checked.ads.row(0, named=True), checked.reference
    quotes = checked.phrases.select("stereotype", "quote", "start_offset", "end_offset", "similarity")
    return {
        "text": ad["text"],
        "flags": checked.flags.drop("ad_id").to_dicts(),
        "experience": checked.experience.drop("ad_id").row(0, named=True),
        "scores": [
            score | {"phrases": quotes.filter(stereotype=score["stereotype"]).drop("stereotype").to_dicts()}
            for score in checked.scores.drop("ad_id").to_dicts()
        ],
        "n_scored_trigrams": ad["n_scored_trigrams"],
        "unscored_because": ad["exclusion_reason"],
        "embedding": checked.embedding,
        "reference": norms and {"collection": norms.collection, "n_ads": norms.n_ads},
        "notice": NOT_LEGAL,
    }


def _wording(ad: dict[str, Any]) -> dict[str, Any]:
    """What the text and the page both say."""
    experience, reference = ad["experience"], ad["reference"]
    years = " to ".join(
        dict.fromkeys(f"{experience[end]:.3g}" for end in ("min_years", "max_years") if experience[end] is not None)
    )
    if ad["unscored_because"]:
        basis = f"No scores: {UNSCORED[ad['unscored_because']]}."
    elif reference:
        basis = f"Percentiles are among {reference['n_ads']:,} ads: {reference['collection']}. Embedding: {ad['embedding']}."
    else:
        basis = f"Embedding: {ad['embedding']}. For percentiles, give --reference a run that used the same vectors."
    scored = sorted(
        (score for score in ad["scores"] if score["p95"] is not None), key=lambda score: -(score["percentile"] or 0)
    )
    spans = [(flag["start_offset"], flag["end_offset"], flag["kind"]) for flag in ad["flags"]]
    flagged = list(spans)
    spans += [
        (phrase["start_offset"], phrase["end_offset"], score["phrase"])
        for score in scored[:3]
        if (score["percentile"] or 0) >= HIGH_PERCENTILE
        for phrase in score["phrases"][:1]
        if not any(start < phrase["end_offset"] and phrase["start_offset"] < end for start, end, _ in flagged)
    ]
    return {
        "pieces": pieces(ad["text"], spans),
        "flags": [flag | {"label": KINDS[flag["kind"]]} for flag in ad["flags"]],
        "no_flags": "No rule matched. The rules miss some wording, so read the ad yourself.",
        "experience": (
            f"The ad {REQUIREMENTS[experience['requirement']]}{f' (years: {years})' if years else ''}."
            + (" It sets a ceiling." if experience["has_cap"] else "")
        ),
        "basis": basis,
        "rows": [
            [
                score["phrase"],
                "–" if score["percentile"] is None else f"{score['percentile']:.0f}",
                f"{score['p95']:.2f}",
                "; ".join(f"“{' '.join(phrase['quote'].split())}”" for phrase in score["phrases"][:2]),
            ]
            for score in scored
        ],
    }


def _print_highlighted(ad_pieces: list[Piece]) -> None:
    """Flags are in colour and close phrases underlined. Without colour, brackets mark the flags."""
    from rich.text import Text

    text, is_plain = Text(), not console().is_terminal
    for kinds, stretch in groupby(ad_pieces, key=lambda piece: [label for label in piece.labels if label in KINDS]):
        if kinds:
            flagged = printable("".join(piece.text for piece in stretch))
            text.append(f"[[{flagged}]]" if is_plain else flagged, STYLES.get(kinds[0], "reverse"))
        else:
            for piece in stretch:
                text.append(printable(piece.text), "underline" if piece.labels else "")
    console().print(text, soft_wrap=is_plain)


def _print_text(ad: dict[str, Any], wording: dict[str, Any]) -> None:
    _print_highlighted(wording["pieces"])

    say()
    say("Age wording", "bold")
    for flag in wording["flags"]:
        aside = "" if flag["counts_against"] else ", which does not count against the ad"
        say(f"“{' '.join(flag['quote'].split())}”: {flag['label']}{aside}.")
        say(f"  {flag['reason']}{' Source: ' + flag['source'] if flag['source'] else ''}", "dim")
        if flag["counts_against"] and flag["rewording"]:
            say(f"  Instead: {flag['rewording']}")
    if not wording["flags"]:
        say(wording["no_flags"])

    say()
    say("Experience", "bold")
    say(wording["experience"])
    if quote := ad["experience"]["quote"]:
        say(f"  “{' '.join(quote.split())}”", "dim")

    say()
    say("Closeness to stereotypes", "bold")
    if wording["rows"]:
        header = ["Stereotype", "Percentile", "Score", "Closest phrases"]
        console().print(table_of(header, wording["rows"], [False, True, True, False]))
    say(wording["basis"])
    say()
    say(NOT_LEGAL, "dim")

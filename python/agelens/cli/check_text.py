"""The text that `agelens check` prints. Each remark begins with path:line:column, which editors can open."""

import shutil
import sys
import textwrap
from itertools import groupby

import typer

from agelens.audit import words
from agelens.audit.described import Ad
from agelens.audit.words import Remark, Said
from agelens.cli.terminal import console, table_of
from agelens.errors import printable
from agelens.report.labels import NOT_LEGAL

INDENT = "    "


def print_ads(ads: list[Ad]) -> None:
    _print(words.headline(ads), bold=True)
    shown = [said for said in map(words.said, words.gravest_first(ads)) if said.changes or not said.problem]
    for said in shown:
        if len(ads) == 1:
            _print_one(said)
        else:
            _print_one_of_many(said)
    if shown:
        print()
        if len(ads) > 1:
            _print(words.headline(ads), bold=True)
        _print(f"{words.SEVERITIES if shown[0].changes else words.NO_FLAGS} {NOT_LEGAL}", dim=True)


def _print_one(said: Said) -> None:
    if said.spans:
        print()
        _print_marked(said)
    sections = {"To change": said.changes, "Noted": said.asides, "What the ad asks for": said.asks}
    for heading, remarks in sections.items():
        if remarks:
            print()
            _print(heading, bold=True)
        for remark in remarks:
            _print_remark(remark)
    if said.basis:
        print()
        _print("Closeness to stereotypes", bold=True)
        _print_scores(said)


def _print_one_of_many(said: Said) -> None:
    """Only what calls for a change or has a tip gets lines of its own."""
    print()
    _print(said.name, bold=True)
    for remark in said.changes:
        _print_remark(remark)
    for remark in said.asks:
        if remark.advice:
            _print(f"{remark.place}: {remark.says} {remark.advice}")
    if said.summary:
        _print(said.summary, INDENT, dim=True)
    if said.basis:
        _print_scores(said)


def _print_marked(said: Said) -> None:
    """Without colour, brackets mark the flags."""
    for is_flagged, stretch in groupby(said.marked, key=lambda piece: bool(piece.labels)):
        text = printable("".join(piece.text for piece in stretch).replace("\r\n", "\n"))
        if is_flagged:
            text = typer.style(text, fg="black", bg="yellow") if sys.stdout.isatty() else f"[[{text}]]"
        print(text, end="")
    print()


def _print_remark(remark: Remark) -> None:
    _print(f"{remark.place}: {remark.says}")
    if remark.quote:
        _print(f"“{remark.quote}”", INDENT, dim=True)
    if remark.note:
        _print(remark.note, INDENT, dim=True)
    if remark.advice:
        _print(remark.advice, INDENT)


def _print_scores(said: Said) -> None:
    if said.scores:
        console().print(table_of(words.SCORE_COLUMNS, said.scores, [False, True, True, False, False]))
    _print(said.basis, dim=True)


def _print(text: str, indent: str = "", bold: bool = False, dim: bool = False) -> None:
    line = indent + printable(text)
    if sys.stdout.isatty():
        width = shutil.get_terminal_size().columns
        line = textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
        line = typer.style(line, bold=bold or None, dim=dim or None)
    print(line)

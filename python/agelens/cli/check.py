"""`agelens check`: what to change in some ads, as text, JSON, a page or a table."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agelens.cli.options import OneVectorFile, Review, Rules
from agelens.cli.terminal import as_json
from agelens.errors import printable

if TYPE_CHECKING:
    from agelens.audit.described import Ad


class AdFormat(StrEnum):
    text = "text"
    json = "json"
    html = "html"
    csv = "csv"


def check(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Ads, folders or tables of ads; - or nothing for standard input."),
    ] = None,
    ad_format: Annotated[AdFormat, typer.Option("--format")] = AdFormat.text,
    fail_on: Annotated[
        int | None,
        typer.Option(
            min=1, max=5, metavar="SEVERITY", help="Exit with 3 on a flag this grave or graver; 1 is gravest."
        ),
    ] = None,
    review: Review = None,
    rules: Rules = None,
    similarity: Annotated[
        bool, typer.Option("--similarity", help="Also show the paper's scores, which need word vectors.")
    ] = False,
    vectors: OneVectorFile = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Compare the scores with those of this earlier run.")
    ] = None,
) -> None:
    """Say what to change in job ads. Exits with 3 on explicit age wording, and with 2 if an ad was not read."""
    from agelens.audit import words
    from agelens.audit.check import check as check_ads
    from agelens.audit.described import described, exit_status

    paths = paths or ["-"]
    if "-" in paths and sys.stdin.isatty():
        print("Paste the ad, then press Ctrl-D.", file=sys.stderr)
    checked = check_ads(map(Path, paths), vectors=vectors, reference=reference, review=review, rules=rules)
    ads = described(checked, with_similarity=bool(similarity or vectors or reference))
    is_one_document = [ad["row"] for ad in ads] == [None] and len(paths) == 1 and not Path(paths[0]).is_dir()
    _write(ads, ad_format, is_one_document)
    for ad in ads:
        if ad["problem"]:
            print(printable(f"{words.place(ad)} was not read. {ad['problem']}"), file=sys.stderr)
    raise typer.Exit(exit_status(ads, fail_on))


def _write(ads: list["Ad"], ad_format: AdFormat, is_one_document: bool) -> None:
    from agelens.audit.described import without_contacts
    from agelens.cli.check_text import print_ads

    if ad_format == "json":
        print(as_json(ads[0] if is_one_document else ads))
        return
    ads = [without_contacts(ad) for ad in ads]
    if ad_format == "text":
        print_ads(ads)
        return
    from agelens.audit import exports

    if ad_format == "html":
        sys.stdout.buffer.write(exports.page(ads).encode())
    else:
        sys.stdout.buffer.write(exports.table(ads).encode("utf-8-sig"))  # the mark tells Excel the encoding

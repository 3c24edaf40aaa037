"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder of the results.")]
Ads = Annotated[Path | None, typer.Option(metavar="PATH", help="A table of ads, or a folder of them.")]
OneVectorFile = Annotated[Path | None, typer.Option(metavar="PATH", help="A vector file, in place of the default.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1)]


class Design(StrEnum):
    triplets = "triplets"
    pairs = "pairs"


PlannedAds = Annotated[Path, typer.Option(metavar="PATH", help="Ads, or a study file whose ads and choices to use.")]
BaseRate = Annotated[float, typer.Option(help="The share of young applicants called back.")]
AgePenalty = Annotated[float, typer.Option(help="How much lower that share is for older applicants.")]
Applicants = Annotated[Design, typer.Option(help="Young, middle and old applicants to each ad, or young and old.")]

Review = Annotated[Path | None, typer.Option(metavar="FILE", help="Decisions on flags: flag_id, decision, note.")]
Rules = Annotated[
    Path | None, typer.Option(metavar="FILE", help="House rules: phrases to flag, and rules to switch off.")
]


class Measure(StrEnum):
    demands = "demands"
    similarity = "similarity"


PlannedMeasure = Annotated[Measure | None, typer.Option(help="In place of the one that the verdict would rest on.")]

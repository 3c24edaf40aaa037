"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder of the results.")]
Ads = Annotated[Path | None, typer.Option(metavar="PATH", help="A table of ads, or a folder of them.")]
OneVectorFile = Annotated[Path | None, typer.Option(metavar="PATH", help="A vector file, in place of the default.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1)]

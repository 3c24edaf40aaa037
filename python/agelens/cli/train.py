"""`agelens train`: word vectors from a corpus, and the report on them."""

from pathlib import Path
from typing import Annotated

import typer

from agelens.cli.inspect import inspect
from agelens.cli.options import Ads, Seed
from agelens.cli.terminal import say
from agelens.errors import InputError


def train(
    corpus: Annotated[Path, typer.Argument(help="A Wikipedia XML dump, WikiExtractor's output, or plain text.")],
    out: Annotated[Path, typer.Option(metavar="FILE.bin", help="Where to write the vectors.")],
    start_page: Annotated[list[str] | None, typer.Option(metavar="TITLE", help="Use only pages near this one.")] = None,
    paper_pages: Annotated[bool, typer.Option("--paper-pages", help="Start from the paper's eleven pages.")] = False,
    depth: Annotated[int, typer.Option(min=0, help="How many links to follow from the start pages.")] = 2,
    dimensions: Annotated[int, typer.Option(help="Numbers in a vector. The default is the paper's.")] = 200,
    window: Annotated[int, typer.Option(help="Words of context on each side. The default is the paper's.")] = 10,
    min_count: Annotated[int, typer.Option(help="Rarer words get no vector. The paper states no minimum.")] = 10,
    epochs: Annotated[int, typer.Option(help="Passes over the corpus. The default is gensim's.")] = 5,
    seed: Seed = 1,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Threads; all cores by default. 1 repeats exactly.")
    ] = None,
    work: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keeps the cleaned corpus; your cache by default.")
    ] = None,
    ads: Ads = None,
) -> None:
    """Train word2vec vectors on a corpus, and report on them.

    The dimensions and the window are the paper's. Two choices are ours: the minimum count, and training on
    paragraphs where the paper trains on sentences.
    """
    from agelens.paths import training_record
    from agelens.study import read_study
    from agelens.training import word2vec

    if ads:
        read_study(None, ads)  # a wrong path is better found now than after the training
    pages = [*(word2vec.PAPER_PAGES if paper_pages else ()), *(start_page or ())]
    settings = word2vec.Settings(dimensions, window, min_count, epochs, seed)
    vocabulary = word2vec.train(
        corpus, out, start_pages=pages, depth=depth, settings=settings, workers=workers, work=work
    )
    say(f"Wrote {len(vocabulary):,} words to {out}. {training_record(out)} records the corpus and the settings.")
    try:
        inspect(out, ads)
    except InputError as error:
        say(str(error))

"""`agelens train`: word2vec on a corpus, and a record of how the vectors were made."""

import json
import logging
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock

from agelens import digest, progress
from agelens.errors import InputError
from agelens.files import writing_to
from agelens.paths import training_record, user_cache, written_whole
from agelens.training.corpus import Selection, clean_corpus, pages_within, select_text
from agelens.training.sources import corpus_files, is_dump
from agelens.vectors.formats import MAX_DIMENSION

OTHER_FORMATS = (".kv", ".model", ".gz", ".bz2", ".xz", ".zst", ".zip")
PAPER_PAGES = (
    *("Ageism", "Ageing", "Discrimination", "Workforce", "Job", "Employment"),
    *("Stereotype", "Sexism", "Recruitment", "Skill (labor)", "Human capital"),
)


@dataclass(frozen=True)
class Settings:
    """The dimensions and the window are the paper's, the epochs gensim's, and the minimum count ours."""

    dimensions: int = 200
    window: int = 10
    min_count: int = 10
    epochs: int = 5
    seed: int = 1


def train(
    corpus: str | Path,
    out: str | Path,
    *,
    start_pages: Iterable[str] = (),
    depth: int = 2,
    settings: Settings | None = None,
    workers: int | None = None,
    work: str | Path | None = None,
) -> pl.DataFrame:
    """Writes the vectors to `out` and a JSON record beside it. Returns the vocabulary with its counts."""
    corpus, out, start_pages, settings = Path(corpus), Path(out), list(start_pages), settings or Settings()
    files = corpus_files(corpus)
    _check(corpus, files, out, settings, is_narrow=bool(start_pages))
    if work and Path(work).resolve().is_relative_to(corpus.resolve()):
        raise InputError(
            f"--work {work} is inside the corpus, so its files would be read as text. Choose another folder."
        )
    with writing_to(out):
        _require_replaceable(out, files)
        out.parent.mkdir(parents=True, exist_ok=True)
        # The scratch file is made first, so that an unwritable folder is found before the hours of work.
        with written_whole(out.resolve()) as scratch:
            scratch.touch()
            folder, corpus_digest = Path(work) if work else user_cache("corpora"), digest.of_path(corpus)
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / f"{corpus_digest[:16]}.lock"):
                cleaned = clean_corpus(corpus, corpus_digest, folder)
                selection = select_text(cleaned, pages_within(cleaned, start_pages, depth) if start_pages else None)
            vocabulary = selection.counts.filter(pl.col("n") >= settings.min_count)
            if len(vocabulary) < 2:
                raise InputError(
                    f"{corpus.name} gives {sum(selection.n_words):,} words, and too few occur {settings.min_count} "
                    "times. Use more text, or lower --min-count."
                )
            workers = workers or os.cpu_count() or 1
            _fit(selection, vocabulary, settings, workers).save_word2vec_format(
                str(scratch), binary=out.suffix not in (".txt", ".vec")
            )
            _require_replaceable(out, files)  # again, since hours may have passed
        record = {
            "corpus": {"file": corpus.name, "sha256": corpus_digest, "n_words": sum(selection.n_words)},
            "narrow": {"start_pages": start_pages, "depth": depth, "pages": selection.titles} if start_pages else None,
            "settings": {"algorithm": "CBOW", **asdict(settings), "negative": 5, "sample": 0.001, "workers": workers},
            "versions": {name: version(name) for name in ("agelens", "gensim")},
            "vectors": {"sha256": digest.of_path(out), "n_words": len(vocabulary)},
            "cleaned_corpus": str(cleaned),
        }
        with written_whole(training_record(out).resolve()) as scratch:
            scratch.write_text(json.dumps(record, indent=1))
    return vocabulary


def _check(corpus: Path, files: list[Path], out: Path, settings: Settings, is_narrow: bool) -> None:
    if not files:
        raise InputError(f"{corpus} holds no files.")
    if out.suffix.lower() in OTHER_FORMATS or out.is_dir():
        raise InputError(f"--out cannot be {out}. The vectors are a file in word2vec's format: name it FILE.bin.")
    if not 2 <= settings.dimensions <= MAX_DIMENSION or min(settings.window, settings.min_count, settings.epochs) < 1:
        raise InputError(
            f"Dimensions must be 2 to {MAX_DIMENSION}, and the window, minimum count and epochs at least 1."
        )
    if is_narrow and not all(map(is_dump, files)):
        raise InputError(f"Start pages need links, which only an XML dump has. {corpus.name} is not one.")


def _require_replaceable(out: Path, corpus: list[Path]) -> None:
    """Only an earlier training is replaced: a record of ours, and the vectors whose digest it holds."""
    record = training_record(out)
    recorded = _recorded_digest(record)
    if out.exists() and any(out.samefile(file) for file in corpus):
        raise InputError(f"{out} is a file of the corpus, so it is not overwritten. Choose another --out.")
    if out.exists() and not (recorded and recorded == digest.of_path(out)):
        raise InputError(
            f"{out} exists and no {record.name} shows that `agelens train` wrote it, so it is not overwritten. "
            "Choose another --out."
        )
    if record.exists() and not recorded:
        raise InputError(
            f"{record} exists and is not a record of `agelens train`, so it is not overwritten. Choose another --out."
        )


def _recorded_digest(record: Path) -> str | None:
    """The digest of the vectors, if the file is a record of ours."""
    try:
        found = json.loads(record.read_bytes())
        return found["vectors"]["sha256"] if "agelens" in found["versions"] else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _fit(selection: Selection, vocabulary: pl.DataFrame, settings: Settings, workers: int) -> Any:
    from gensim.models import Word2Vec

    logging.getLogger("gensim").setLevel(logging.ERROR)  # it warns each time that the learning rate is set
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        seed=settings.seed,
        workers=workers,
    )
    model.build_vocab_from_freq(dict(vocabulary.iter_rows()))
    first, last, total, done = model.alpha, model.min_alpha, settings.epochs * sum(selection.n_words), 0
    with progress.step("Training", total) as advance:
        for _ in range(settings.epochs):
            for file, n_words in zip(selection.files, selection.n_words, strict=True):
                # One learning rate falls steadily over all files and epochs.
                start, end = (first + (last - first) * words / total for words in (done, done + n_words))
                done += n_words
                if n_words:
                    model.train(corpus_file=str(file), total_words=n_words, epochs=1, start_alpha=start, end_alpha=end)
                advance(n_words)
    return model.wv

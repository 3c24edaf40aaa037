"""Times `agelens train` beside gensim's own ways. Each job runs as a process: python training.py JOB ARGUMENT..."""

import lzma
import re
import sys
from pathlib import Path

import numpy as np

from measure import AGELENS, SHARED, measure, report

WIKIPEDIA = SHARED / "data" / "wikipedia"
PAPERS_TEN = {
    "unable",
    "enough",
    "willing",
    "trying",
    "ability",
    "needed",
    "attempting",
    "allowed",
    "psychologically",
    "unwilling",
}


def job(name: str, *arguments: object) -> list[object]:
    return [sys.executable, __file__, name, *arguments]


def training(ads: Path, folder: Path) -> None:
    import bz2

    from gensim.models import KeyedVectors
    from gensim.test.utils import datapath

    head, pages = bz2.decompress((WIKIPEDIA / "english_dump_sample.xml.bz2").read_bytes()).split(b"</siteinfo>")
    for copies in (1, 10):
        dump = folder / f"dump_{copies}.xml.bz2"
        dump.write_bytes(
            bz2.compress(head + b"</siteinfo>" + pages.replace(b"</mediawiki>", b"") * copies + b"</mediawiki>")
        )
        ours, theirs = (measure(*job(name, dump, folder / f"{name}_{copies}")) for name in ("clean", "wikicorpus"))
        report(f"Clean a dump of {len(pages) * copies / 1e6:.0f} MB", ours, "gensim's WikiCorpus", theirs)

    text, out = WIKIPEDIA / "simple_english_extracted.txt.xz", folder / "simple.bin"
    ours = measure(AGELENS, "train", text, "--out", out, "--work", folder / "work")
    report(
        "`train` on Simple English, 19M words",
        ours,
        "the paper's recipe",
        measure(*job("recipe", text, folder / "recipe.bin")),
    )
    vectors = KeyedVectors.load_word2vec_format(out, binary=True)
    nearest = {word for word, _ in vectors.most_similar([vectors["physically"] + vectors["able"]], topn=12)}
    spearman = vectors.evaluate_word_pairs(datapath("wordsim353.tsv"))[1].statistic
    report(f"WordSim-353 {spearman:.3f}; {len(nearest & PAPERS_TEN)} of the paper's ten nearest to 'physically able'")


def large_vectors(ads: Path, folder: Path) -> None:
    """A vector file of the paper's shape: the real GloVe words first, then made-up ones, with random numbers."""
    import gzip

    glove = SHARED / "data" / "vectors" / "glove_wiki_50.txt.gz"
    words = [line.split()[0] for line in gzip.decompress(glove.read_bytes()).splitlines()]
    words += [
        str(number).encode().translate(bytes.maketrans(b"0123456789", b"qzxjkvwfyb")) + b"qq"
        for number in range(885_424 - len(words))
    ]
    random = np.random.default_rng(0)
    with (folder / "large.bin").open("wb") as file:
        file.write(b"885424 200\n")
        file.writelines(word + b" " + random.standard_normal(200, np.float32).tobytes() for word in words)
    study = SHARED / "data" / "study" / "study.toml"
    for label in ("A study on 885,424 x 200 vectors", "The same again"):
        report(label, measure(AGELENS, "run", study, "--vectors", folder / "large.bin", "--out", folder / "large"))


def clean(dump: str, out: str) -> None:
    from agelens.training.corpus import clean_corpus, select_text

    select_text(clean_corpus(Path(dump), "benchmark", Path(out)), None)


def wikicorpus(dump: str, out: str) -> None:
    from gensim.corpora import WikiCorpus

    with Path(out).open("w") as file:
        file.writelines(" ".join(words) + "\n" for words in WikiCorpus(dump, dictionary={}, processes=2).get_texts())


def recipe(text: str, out: str) -> None:
    from gensim.models import Word2Vec

    class Paragraphs:
        def __iter__(self):
            with lzma.open(text, "rt") as file:
                yield from (
                    re.findall("[a-z]+", line.lower()) for line in file if not line.startswith(("<doc", "</doc"))
                )

    Word2Vec(Paragraphs(), vector_size=200, window=10, min_count=10, workers=2).wv.save_word2vec_format(
        out, binary=True
    )


if __name__ == "__main__":
    {"clean": clean, "wikicorpus": wikicorpus, "recipe": recipe}[sys.argv[1]](*sys.argv[2:])

"""Small inputs of the tests' own making."""

import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import agelens
from agelens.example.generate import generate
from agelens.paths import PROJECT

STOP_WORDS = pl.read_csv(PROJECT / "seeds" / "stop_words.csv")["word"].to_list()
PHRASES = dict(pl.read_csv(PROJECT / "seeds" / "default_stereotypes.csv").select("stereotype", "phrase").iter_rows())
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 720}
HOSTILE = "=SUM(A1) <script>alert(1)</script> {{ 1 }} 50% & \\x \x1b[31m 中é_^~$#"
SHOWN = HOSTILE.replace("\x1b", "\\x1b")
FIGURES = {
    "verdict",
    "gaps",
    "specification_curve",
    *(f"figure_{name}" for name in (1, 3, 4, 5, 6, 7, 8, "a2", "a3", "a4", "b1", "b2")),
}
ODD_ADS = {
    "007": "Careful driver wanted.",
    "empty": "",
    "unknown": "zzz qqq " * 20,
}


def plain_words(text):
    return [word for word in re.findall("[a-z]+", text.lower()) if word not in STOP_WORDS]


def made_up_vectors(texts, dimension, seed):
    words = sorted(
        {word for text in [*texts, *PHRASES.values()] for word in plain_words(text)} - {"zzz", "qqq", "resume"}
    )
    return dict(zip(words, np.random.default_rng(seed).normal(size=(len(words), dimension)).round(4), strict=True))


def write_vectors(path, vectors):
    path.write_text("".join(f"{word} {' '.join(map(str, vector))}\n" for word, vector in vectors.items()))
    return path


def read_glove(path):
    return {line.split()[0]: np.array(line.split()[1:], float) for line in path.read_text().splitlines()}


def write_small_study(folder):
    """600 of the example's ads, three odd ones, a repeated row, and two embeddings of different lengths."""
    ads, applications = generate()
    ads = ads.filter(pl.col("occupation") == "admin").head(600)
    odd = pl.DataFrame(
        {"ad_id": list(ODD_ADS), "text": list(ODD_ADS.values()), "occupation": "admin", "city": "Northport"}
    )
    pl.concat([ads, odd, ads.head(1)], how="diagonal").write_csv(folder / "ads.csv")
    applications = applications.join(ads, on="ad_id", how="semi", maintain_order="left")
    strays = [applications.head(3).with_columns(ad_id=pl.lit(ad_id)) for ad_id in ("007", "no-such-ad")]
    pl.concat([applications, *strays]).write_csv(folder / "applications.csv")
    texts = [*ads["text"], *ODD_ADS.values()]
    write_vectors(folder / "first.txt", made_up_vectors(texts, 48, seed=1))
    write_vectors(folder / "second.txt", made_up_vectors(texts, 20, seed=2))
    (folder / "study.toml").write_text(
        'ads = "ads.csv"\napplications = "applications.csv"\ncontrols = ["city", "order_sent", "employed"]\n'
        '[vectors]\nfirst = "first.txt"\nsecond = "second.txt"\n'
    )
    return folder / "study.toml"


def command(*arguments):
    return [Path(sys.executable).with_name("agelens"), *map(str, arguments)]


def cli(*arguments, **options):
    return subprocess.run(command(*arguments), capture_output=True, text=True, **options)


def shard_files(out):
    return {file: file.stat().st_mtime_ns for file in (out / "shards" / "int_text_statistics").rglob("*.parquet")}


def program(name):
    """A program's path. Without it the test is skipped, except in CI."""
    path = shutil.which(name)
    if not path and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert path, f"{name} is not installed"
    return path


def as_zip(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def assert_r_refits(folder, out):
    """R's rows stand in the order of its locale, and its text is as a spreadsheet gets it."""
    gaps, theirs = agelens.sql("from gaps", out=out), pl.read_csv(folder / "refit_gaps.csv", infer_schema_length=None)
    for column in ("estimate", "std_error", "n"):
        assert sorted(theirs[column]) == pytest.approx(sorted(gaps[column]), abs=1e-9)
    pooled = "from (from overall_verdicts union all from verdicts) where cell = 'all' order by term_order"
    points = pl.read_csv(folder / "refit_verdict.csv", null_values="NA")["callbacks_per_100"]
    assert points.to_list() == pytest.approx(agelens.sql(pooled, out=out)["callbacks_per_100"].to_list(), abs=1e-6)

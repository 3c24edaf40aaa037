"""Makes seeds/demand_weights.csv from labels/demands/ and the labelled ads in ../shared.

uv run python benchmarks/make_demand_model.py             the built-in model, from every label
uv run python benchmarks/make_demand_model.py --hold-out  the accuracy in docs/demands.md, on labels that are kept out
"""

import argparse
import runpy
import tempfile
from pathlib import Path

import polars as pl

import agelens
from agelens.paths import PROJECT
from measure import REFERENCE, SHARED, VECTORS

LABELS = PROJECT / "labels" / "demands"
HELD_OUT_BOARD = "seek"
# What a careful person would search for, as the plain alternative to a model.
KEYWORDS = {
    "ability_to_learn": "to learn|learner|be trained",
    "adaptable": "adapt|flexib|versatil",
    "attractive": "appearance|groom|presentable|well.presented|attractive",
    "careful": "detail|accura|thorough|meticulous",
    "communication_skills": "communicat|interpersonal",
    "creative": "creativ|innovat",
    "dependable": "reliab|dependab|punctual|honest|trustworthy|work ethic|integrity",
    "experienced": "experience|track record",
    "hearing": r"\bhear(ing)?\b",
    "memory": "memor|recall",
    "personality": "friendly|outgoing|positive|personality|enthusias|compassion",
    "physically_able": r"\blift|physical|stamina|dexterity",
    "productive": "fast.paced|deadline|efficien|hard.?working|targets",
    "technology": "computer|software|microsoft|excel\\b|programming|sql",
}


def shared_ads() -> pl.DataFrame:
    files = [SHARED / "data" / "ads" / "boards.parquet", SHARED / "data" / "study" / "ads.parquet"]
    return pl.concat(pl.read_parquet(file, columns=["ad_id", "text"]) for file in files)


def sentences_of(file: Path, ads: pl.DataFrame) -> pl.DataFrame:
    """A file holds either our own sentences, or places in the shared ads."""
    labels = pl.read_csv(file, infer_schema_length=None)
    if "text" in labels.columns:
        return labels
    text = pl.col("text").str.slice("start", pl.col("end") - pl.col("start"))
    return labels.join(ads, on="ad_id", maintain_order="left").select("ad_id", text, "stereotypes")


def learnt_from(parts: list[pl.DataFrame]) -> pl.DataFrame:
    learnt = agelens.learn(pl.concat(parts, how="diagonal").unique("text", keep="first", maintain_order=True))
    print(learnt.accuracy)
    return learnt.weights


def print_accuracy(name: str, ads: pl.DataFrame, labels: pl.DataFrame, model: Path) -> None:
    out, score = model.with_name(name), runpy.run_path(str(REFERENCE / "score_demands.py"))["score"]
    agelens.run(ads=ads, demands=model, vectors=VECTORS, out=out, select="+ads +ad_demands +baseline_scores")
    labels.write_csv(out / "labels.csv")
    ours, paper = (
        score(str(out / "agelens.duckdb"), out / "labels.csv", table) for table in ("ad_demands", "baseline_scores")
    )
    marks = labels.select("ad_id", stereotype=pl.col("stereotypes").str.split(" ")).explode("stereotype").unique()
    found = agelens.sql("select ad_id, stereotype, probability, text from ad_demands join ads using (ad_id)", out=out)
    found = found.join(marks.with_columns(asks=True), on=["ad_id", "stereotype"], how="left").with_columns(
        pl.col("asks").fill_null(False),
        has_keyword=pl.col("text").str.to_lowercase().str.contains(pl.col("stereotype").replace_strict(KEYWORDS)),
    )
    asks, says = pl.col("asks"), pl.col("has_keyword")
    keywords = found.group_by("stereotype").agg(keyword_f1=2 * (asks & says).sum() / (asks.sum() + says.sum()))
    figures = ours.join(paper.select("stereotype", paper_auc="auc"), on="stereotype").join(keywords, on="stereotype")
    print(name, len(ads), "ads", figures.sort("stereotype"), figures.filter(pl.col("n") >= 10).mean(), sep="\n")
    near = found.filter(pl.col("probability").is_between(0.7, 0.9))
    print(f"Of {len(near)} demands with a probability of 0.7 to 0.9, {near['asks'].mean():.0%} are right.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hold-out", action="store_true")
    pl.Config(tbl_rows=20, tbl_cols=20, float_precision=3)
    ads = shared_ads()
    ours = {file.stem: sentences_of(file, ads) for file in sorted(LABELS.glob("*.csv"))}
    shared = pl.read_csv(SHARED / "labels" / "demands.csv", infer_schema=False)
    if not parser.parse_args().hold_out:
        learnt_from([shared, *ours.values()]).write_csv(PROJECT / "seeds" / "demand_weights.csv")
        return
    board = ours.pop(HELD_OUT_BOARD)
    with tempfile.TemporaryDirectory() as folder:
        learnt_from(list(ours.values())).write_csv(model := Path(folder, "model.csv"))
        print_accuracy(HELD_OUT_BOARD, ads.join(board, on="ad_id", how="semi"), board, model)
        print_accuracy("shared", pl.read_parquet(SHARED / "labels" / "demands_ads.parquet"), shared, model)


if __name__ == "__main__":
    main()

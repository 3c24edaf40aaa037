"""Makes released/0.1.0.tar.xz: a small study, with the plan and the output folder that version 0.1.0 wrote for it.

Run it in an empty folder whose path may be known, since that version stores it, with the Python of a checkout of
commit 9255b8b. The ads are the example's, so simulated.
The report's files are cut to one line each, which keeps the archive small; that version recorded only their names.
"""

import json
import shutil
import tarfile
from pathlib import Path

import duckdb
import polars as pl

import agelens
from agelens.example.generate import generate
from helpers import made_up_vectors, write_vectors

ads, applications = generate()
ads = ads.filter(pl.col("occupation") == "admin").head(60)
ads.write_csv("ads.csv")
applications.join(ads, on="ad_id", how="semi", maintain_order="left").write_csv("applications.csv")
write_vectors(Path("vectors.txt"), made_up_vectors(ads["text"], 8, seed=1))
Path("study.toml").write_text('ads = "ads.csv"\napplications = "applications.csv"\n[vectors]\nsmall = "vectors.txt"\n')
agelens.register("study.toml")
agelens.run("study.toml", out="out")
with duckdb.connect("out/agelens.duckdb") as connection:
    connection.execute("""
        create table notes (ad_id varchar primary key, note varchar);
        insert into notes select min(ad_id), 'mine' from ads;
        create view noted as select ad_id, note from ads join notes using (ad_id);
        create macro shout(words) as upper(words)""")
for name in json.loads(Path("out/.outputs.json").read_text())["files"]:
    Path("out", name).write_text("Written by 0.1.0.\n")
shutil.rmtree("out/shards")


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


with tarfile.open(Path(__file__).with_name("released") / "0.1.0.tar.xz", "w:xz") as archive:
    for path in sorted(Path().iterdir()):
        archive.add(path, filter=anonymous)

"""Kills `agelens run` at random moments, and checks each time that nothing is lost and that the next run works.

uv run python benchmarks/kills.py [--times 20]
"""

import argparse
import random
import subprocess
import tempfile
import time
from pathlib import Path

import duckdb
import polars as pl

import agelens
from measure import AGELENS, VECTORS, measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=20)
    times, chance = parser.parse_args().times, random.Random(0)

    with tempfile.TemporaryDirectory() as name:
        study, out = agelens.init(name), Path(name, "out")
        ads = pl.read_csv(study.with_name("ads.csv"))
        command = [AGELENS, "run", study, "--vectors", VECTORS, "--out", out]

        def prepare(number: int) -> None:
            """Each attempt has other texts, and a number of ads that names it."""
            ads.head(400 + number).with_columns(pl.col("text") + " apply" * number).write_csv(
                study.with_name("ads.csv")
            )

        prepare(0)
        seconds, n_whole, n_killed, n_ads = measure(*command).seconds, 0, 0, 400
        with duckdb.connect(out / "agelens.duckdb") as connection:
            connection.execute("create table notes as select 'mine' as note")
        for number in range(1, times + 1):
            prepare(number)
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            time.sleep(chance.uniform(0, seconds))
            process.kill()
            # A run that was not killed in time must have succeeded, after all the kills before it.
            has_run_cleanly = process.wait() in (0, -9)
            n_killed += process.returncode == -9
            found = agelens.sql(
                """select note, (select count(*) from ads), (select count(*) from ad_rankings),
                (select count(*) from verdicts)
                from notes""",
                out=out,
            ).row(0)
            is_page_whole = (out / "report.html").read_text().endswith("</html>\n")
            is_whole = (
                found[0] == "mine" and found[1] == found[2] and found[1] in (n_ads, 400 + number) and found[3] > 0
            )
            n_whole, n_ads = n_whole + (has_run_cleanly and is_whole and is_page_whole), found[1]
        measure(*command)
        assert agelens.sql("select count(*) from ads", out=out).item() == 400 + times
    print(
        f"{n_killed} of {times} runs were killed before they ended. {n_whole} lost nothing, and the next run finished."
    )


if __name__ == "__main__":
    main()

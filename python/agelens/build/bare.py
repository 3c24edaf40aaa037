"""Runs a model's compiled SQL on a bare DuckDB connection, with no dbt and no warehouse."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from agelens.warehouse.connections import OFFLINE

SHARDED = ("internal.stg_texts", "internal.stg_texts_and_titles")  # a per-text model reads one of these


def connect(threads: int | None = None) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config=OFFLINE | {"preserve_insertion_order": False, "temp_directory": ""})
    connection.execute("create schema internal; create schema seeds")
    # DuckDB cannot tell how many rows an UNNEST gives, and then hashes the large side of a join, which scatters each
    # text's rows and doubles the time. The per-text models put the large side on the left.
    connection.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
    if threads:
        connection.execute(f"set threads = {threads}")
    return connection


def plan_quickly(connection: duckdb.DuckDBPyConnection) -> None:
    """For a few rows, most optimizers take more time than they save. Filter pushdown turns cross products into joins."""
    names = connection.sql("select name from duckdb_optimizers() where name != 'filter_pushdown'").fetchall()
    connection.execute("set disabled_optimizers = ?", [",".join(name for (name,) in names)])


def literal_paths(files: Iterable[Path]) -> list[str]:
    """DuckDB reads a path as a pattern."""
    return [re.sub(r"[*?\[]", r"[\g<0>]", str(file)) for file in files]


def provide(connection: duckdb.DuckDBPyConnection, relation: str, data: Any) -> None:
    """Makes a frame or an Arrow table stand for a relation of the warehouse, such as internal.stg_texts."""
    connection.register("provided", data)
    connection.execute(f"create or replace table {relation} as select * from provided")
    connection.unregister("provided")


def run_sql(sql: str, inputs: Mapping[str, pa.Table]) -> pa.Table:
    with connect(threads=1) as connection:
        for number, (relation, table) in enumerate(inputs.items()):
            connection.register(f"input_{number}", table)
            connection.execute(f"create view {relation} as select * from input_{number}")
        return connection.sql(sql).to_arrow_table()

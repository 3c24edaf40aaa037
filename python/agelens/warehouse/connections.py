"""Opening a warehouse's file."""

import os
from pathlib import Path
from typing import Any

import duckdb

from agelens.errors import InputError

FORMAT_VERSION = 2  # the one that macros/build/formats.sql writes
ROW_GROUP_SIZE = 8192
OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}


def open_file(path: Path, read_only: bool) -> duckdb.DuckDBPyConnection:
    # Attached to a fresh instance, because connect(path) would share one that may hold a file since replaced.
    connection = duckdb.connect(config=OFFLINE)
    # Without the size in profiles.yml, a checkpoint would merge the ads' row groups, in gigabytes of memory.
    options = f"type duckdb, read_only {read_only}, row_group_size {ROW_GROUP_SIZE}"
    try:
        connection.execute(f"attach {literal(path)} as agelens ({options}); use agelens")
    except duckdb.Error as error:
        connection.close()
        if "lock" in str(error).lower().replace("block", ""):
            raise InputError(f"Another program has {path} open for writing. Close it, or open it read-only.") from None
        raise InputError(f"{path} cannot be opened as a warehouse: {error}") from None
    if (version := _format_version(connection)) > FORMAT_VERSION:
        connection.close()
        raise InputError(
            f"{path} is in warehouse format {version}, and this agelens knows formats up to {FORMAT_VERSION}. "
            "Upgrade agelens, or choose another --out."
        )
    return connection


def limit_memory(connection: duckdb.DuckDBPyConnection, spill: Path) -> None:
    """As in a build. DuckDB would otherwise keep all that it reads."""
    connection.execute(f"set temp_directory = {literal(spill)}")
    connection.execute("set memory_limit = ?", [os.environ.get("AGELENS_MEMORY_LIMIT", "1GB")])


def _format_version(connection: duckdb.DuckDBPyConnection) -> int:
    """0 for a file that agelens has never built in."""
    try:
        return connection.sql("select max(format_version::integer) from main.build_status").fetchall()[0][0] or 0
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.ConversionException):
        return 0


def literal(path: Path) -> str:
    """For ATTACH, which takes no parameters."""
    return "'" + str(path.absolute()).replace("'", "''") + "'"


def file_of(connection: duckdb.DuckDBPyConnection) -> str | None:
    """None for a database in memory."""
    query = "select path from duckdb_databases() where database_name = current_database()"
    return connection.sql(query).fetchall()[0][0]

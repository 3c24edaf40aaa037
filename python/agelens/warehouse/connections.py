"""Opening a warehouse's file."""

from pathlib import Path
from typing import Any

import duckdb

from agelens.errors import InputError

OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}


def open_file(path: Path, read_only: bool) -> duckdb.DuckDBPyConnection:
    # Attached to a fresh instance, because connect(path) would share one that may hold a file since replaced.
    connection = duckdb.connect(config=OFFLINE)
    literal = str(path.absolute()).replace("'", "''")
    try:
        connection.execute(f"attach '{literal}' as agelens (type duckdb, read_only {read_only}); use agelens")
    except duckdb.Error as error:
        connection.close()
        if "lock" in str(error).lower().replace("block", ""):
            raise InputError(f"Another program has {path} open for writing. Close it, or open it read-only.") from None
        raise InputError(f"{path} cannot be opened as a warehouse: {error}") from None
    return connection


def file_of(connection: duckdb.DuckDBPyConnection) -> str | None:
    """None for a database in memory."""
    query = "select path from duckdb_databases() where database_name = current_database()"
    return connection.sql(query).fetchall()[0][0]

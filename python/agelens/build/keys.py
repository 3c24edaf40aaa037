"""What a warehouse was built from. macros/build/keys.sql writes the tables that are read here."""

from collections.abc import Mapping

import duckdb

from agelens import digest


def of_rows(rows: list[str]) -> str:
    return digest.of_value(sorted(rows))


def of_warehouse(connection: duckdb.DuckDBPyConnection) -> str:
    return of_rows(_column(connection, "select keys::varchar from internal.build_keys as keys"))


def outdated(connection: duckdb.DuckDBPyConnection, inputs: Mapping[str, str]) -> set[str]:
    """Our relations that descend from an input other than these."""
    if not _has_lineage(connection):
        return _tables_of_format_1(connection)
    query = """select relation from internal.build_keys semi join internal.build_owned using (relation)
        where ancestor = 'format 1' or (starts_with(ancestor, 'input:') and not list_contains($keys, ancestor || digest))"""
    return set(_column(connection, query, keys=[f"input:{name}{key}" for name, key in inputs.items()]))


def current(connection: duckdb.DuckDBPyConnection, inputs: Mapping[str, str]) -> set[str]:
    """Our relations that a whole run of this very project built and tested, and that no change since has reached."""
    if not _has_lineage(connection) or _column(connection, "from internal.build_project") != [digest.of_project()]:
        return set()
    query = """select relation from internal.build_owned
        where (is_macro or relation in (select table_schema || '.' || table_name from information_schema.tables))"""
    macros = "select schema_name || '.' || function_name from duckdb_functions() where not internal"
    kept = _column(connection, f"{query} and (not is_macro or relation in ({macros}))")
    return set(kept) - outdated(connection, inputs) - _unknowable(connection)


def built(connection: duckdb.DuckDBPyConnection) -> set[str]:
    return set(_column(connection, "select relation from internal.build_keys"))


def mark_as_whole(connection: duckdb.DuckDBPyConnection) -> None:
    """After a run of the whole project. The next build clears the mark as it starts."""
    connection.execute("insert into internal.build_project values (?)", [digest.of_project()])


def is_repeatable(connection: duckdb.DuckDBPyConnection) -> bool:
    """Whether the same inputs and project are sure to give the same warehouse."""
    return not _unknowable(connection)


def _unknowable(connection: duckdb.DuckDBPyConnection) -> set[str]:
    """What descends from a source, or from a model of the user's, which may read anything."""
    query = """select relation from internal.build_keys
        where digest is null
        or not (starts_with(ancestor, 'input:') or ancestor in (select relation from internal.build_owned))"""
    return set(_column(connection, query))


def _tables_of_format_1(connection: duckdb.DuckDBPyConnection) -> set[str]:
    query = "select schema_name || '.' || table_name from duckdb_tables() where schema_name != 'main' or comment != ''"
    tables = set(_column(connection, query))
    if "internal.build_keys" not in tables:
        return set()
    return tables & built(connection)


def _has_lineage(connection: duckdb.DuckDBPyConnection) -> bool:
    return "build_owned" in _column(connection, "select table_name from duckdb_tables() where schema_name = 'internal'")


def _column(connection: duckdb.DuckDBPyConnection, query: str, **parameters: object) -> list[str]:
    return [value for (value,) in connection.execute(query, parameters).fetchall()]

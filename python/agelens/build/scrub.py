"""Keeps what the user removed out of the warehouse's bytes.

DuckDB frees a dropped table's blocks and does not clear them, so only a new file is free of it. Writing one means
compressing every table again, which is why it is done only when needed, and when the ads are about to go anyway.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from agelens.build import keys
from agelens.errors import InputError
from agelens.load.vectors import STORED_DEFAULT_VECTORS, set_aside_beside
from agelens.warehouse import open_file
from agelens.warehouse.connections import ROW_GROUP_SIZE, limit_memory, literal

ADS, APPLICATIONS = "internal.load_ads", "internal.load_applications"
EARLIER_FLAGS, DEFAULT_VECTORS = "internal.load_earlier_flags", "internal.load_default_vectors"


@contextmanager
def scrubbed(copy: Path, inputs: Mapping[str, str], last_key: str | None) -> Iterator[None]:
    """Goes around a build in `copy`. `last_key` is that of the warehouse as the last run left it."""
    if not copy.exists():
        yield
        return
    with open_file(copy, read_only=True) as connection:
        outdated = keys.outdated(connection, inputs)
        # Plain dbt builds in place, so any other warehouse may hold anything.
        is_known = "internal.build_keys" in _tables(connection) and keys.of_warehouse(connection) == last_key
        starts_afresh = ADS in outdated or EARLIER_FLAGS in outdated or not is_known
        before = _applications(connection) if APPLICATIONS in outdated and not starts_afresh else None
        # Encoding the ads' words again would take minutes. The file goes with the scratch folder.
        if starts_afresh and DEFAULT_VECTORS in (outdated & _tables(connection)) - _put_in_place_of_ours(connection):
            connection.sql(STORED_DEFAULT_VECTORS).pl().write_parquet(
                set_aside_beside(copy), compression="uncompressed"
            )
    if starts_afresh:
        rewrite(copy, without=outdated)
    yield
    with open_file(copy, read_only=True) as connection:
        has_lost_values = before is not None and before.has_more_than(_applications(connection))
        # The user's own models were copied with their old rows, and have been built again since.
        has_replaced_models = bool(outdated & {ADS, APPLICATIONS}) and not keys.is_repeatable(connection)
        was_saved_meanwhile = bool(keys.outdated(connection, inputs))
    if has_lost_values or has_replaced_models or was_saved_meanwhile:
        rewrite(copy, without=set())


def rewrite(file: Path, without: set[str]) -> None:
    """Replaces the file by a new one that has everything but these tables."""
    fresh = file.with_name("fresh.duckdb")
    with open_file(file, read_only=False) as connection:
        limit_memory(connection, file.with_name("spill"))
        for table in (without & _tables(connection)) - _put_in_place_of_ours(connection):
            connection.execute(f"drop table {table}")
        try:
            _copy(connection, fresh, "v1.4.0")  # as in profiles.yml
        except duckdb.Error:  # something of the user's needs a later DuckDB
            try:
                _copy(connection, fresh, "latest")
            except (duckdb.ConstraintException, duckdb.CatalogException, duckdb.BinderException) as error:
                raise InputError(
                    f"DuckDB cannot copy something of yours in the warehouse: {error} "
                    "Move it to a file of its own, or choose another --out."
                ) from None
    fresh.replace(file)


def _copy(connection: duckdb.DuckDBPyConnection, fresh: Path, storage_version: str) -> None:
    fresh.unlink(missing_ok=True)
    options = f"storage_version '{storage_version}', row_group_size {ROW_GROUP_SIZE}"
    connection.execute(f"attach {literal(fresh)} as fresh ({options})")
    try:
        connection.execute("copy from database agelens to fresh")
    finally:
        connection.execute("detach fresh")


def _tables(connection: duckdb.DuckDBPyConnection) -> set[str]:
    return set(connection.sql("select schema_name || '.' || table_name as name from duckdb_tables()").pl()["name"])


def _put_in_place_of_ours(connection: duckdb.DuckDBPyConnection) -> set[str]:
    """The user's tables under names of ours, told apart as in macros/build/ownership.sql."""
    if "internal.build_owned" not in _tables(connection):
        return set()
    query = """
        select relation from internal.build_owned as owned
        join duckdb_tables() as found on relation = schema_name || '.' || table_name
        where is_macro or owned.comment != coalesce(found.comment, '')"""
    return set(connection.sql(query).pl()["relation"])


@dataclass(frozen=True)
class _Applications:
    sha256: str | None  # of their file
    values: set[str]  # of any column. An ad's id is left out if the ads hold it too
    fields: set[str]  # such as the controls' names

    def has_more_than(self, later: "_Applications") -> bool:
        """A column of 0 and 1 brings no value of its own, and counts once it has left the file as well."""
        return not self.values <= later.values or (self.sha256 != later.sha256 and not self.fields <= later.fields)


def _applications(connection: duckdb.DuckDBPyConnection) -> _Applications:
    tables = _tables(connection)
    if APPLICATIONS not in tables:
        return _Applications(None, set(), set())
    field = r"'[^']*': "  # as it stands in a struct's text
    query = rf"""
        select unnest(regexp_split_to_array(cell, $field || '|, |[][{{}}]')) as value
        from (
            select distinct unnest([unpack(columns(* exclude (application_id, ad_id))::varchar)]) as cell
            from {APPLICATIONS}
        )
        union
        select ad_id from {APPLICATIONS} {f"anti join {ADS} using (ad_id)" if ADS in tables else ""}"""
    values = connection.sql(query, params={"field": field}).pl()["value"]
    names = f"select unnest(regexp_extract_all(one::varchar, $field)) as name from (from {APPLICATIONS} limit 1) as one"
    fields = connection.sql(names, params={"field": field}).pl()["name"]
    file = "select settings ->> 'sha256' from internal.load_study where input = 'applications'"
    return _Applications(connection.sql(file).fetchall()[0][0], set(values), set(fields))

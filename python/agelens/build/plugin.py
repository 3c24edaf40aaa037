"""The functions that the project's hooks need and SQL lacks. profiles.yml adds them to dbt's connection."""

from pathlib import Path

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin

from agelens import digest
from agelens.build import keys, outputs, shards


class Plugin(BasePlugin):
    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        conn.create_function("digest_of_imports", digest.of_imports)
        conn.create_function("key_of_warehouse", keys.of_rows)
        conn.create_function("retire_report", _retire_report, side_effects=True)
        conn.create_function("prune_shards", _prune_shards, side_effects=True)


def _retire_report(warehouse: str, key: str) -> bool:
    outputs.retire_unless(Path(warehouse).parent, key)
    return True


def _prune_shards(warehouse: str, text_keys: list[int]) -> bool:
    shards.prune(shards.folder_beside(warehouse), text_keys)
    return True

"""Reading a built warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import duckdb
import polars as pl

from agelens.errors import InputError
from agelens.paths import WAREHOUSE_FILE
from agelens.warehouse.connections import open_file


@contextmanager
def users_query() -> Iterator[None]:
    """An error in a query that the user wrote is theirs to put right."""
    try:
        yield
    except duckdb.Error as error:
        raise InputError(str(error).split("\nLINE ")[0]) from None


class Warehouse:
    """A read-only session. It refuses a warehouse whose last build did not finish."""

    def __init__(self, out: Path) -> None:
        path = out / WAREHOUSE_FILE
        if not path.is_file():
            raise InputError(f"There is no warehouse at {path}. Build one with `agelens run`, or name it with --out.")
        self.connection = open_file(path, read_only=True)
        if not self.has("build_status") or self.value("select status from build_status") != "complete":
            self.connection.close()
            raise InputError(
                f"The last build of {path} failed or was interrupted, so its tables may be stale. "
                "Run `agelens run` or `dbt build` again."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def frame(self, sql: str, *parameters: Any) -> pl.DataFrame:
        return pl.DataFrame(self.connection.sql(sql, params=parameters).to_arrow_table())

    def row(self, sql: str, *parameters: Any) -> dict[str, Any]:
        return self.frame(sql, *parameters).row(0, named=True)

    def value(self, sql: str, *parameters: Any) -> Any:
        return self.connection.execute(sql, parameters).fetchall()[0][0]

    def has(self, *relations: str) -> bool:
        return set(relations) <= self._relations

    @cached_property
    def _relations(self) -> set[str]:
        return set(
            self.frame("select table_name from information_schema.tables where table_schema = 'main'")["table_name"]
        )

    def is_simulated(self) -> bool:
        return self.has("study") and bool(self.value("select is_simulated from study"))

"""Records of JSON or XML as a table: which list holds them, and their fields as columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import polars as pl

from agelens.errors import InputError, listed
from agelens.load.layout import CELL_BYTES, ROW, Request, batched, check_width, name_columns
from agelens.load.nested import as_lines, flattened
from agelens.study import column_name

Records = Iterator[tuple[int, dict[str, Any]]]  # each with its number


class Integer(str):
    """A number as it is written, so that a long id loses no digit."""


class Real(str):
    """Likewise, with a point or an exponent."""


def n_expected(fields: Iterable[str], request: Request) -> int:
    return len(set(map(column_name, fields)) & set(request.expected))


def only_list(fits: Mapping[str, int], request: Request) -> str:
    """Of lists with their numbers of expected fields, the one that has no close rival."""
    most = max(fits.values())
    rivals = [name for name, fit in fits.items() if fit == most or fit > most / 2]
    if len(rivals) > 1:
        raise InputError(
            f"{request.source} has several lists that could be the table: {listed(rivals)}. Keep one, or join them."
        )
    return rivals[0]


def as_table(records: Callable[[], Records], request: Request) -> Iterator[pl.DataFrame]:
    """A first pass finds the fields and their types, since any record may bring a new one."""
    kinds = _fields(records(), request.source)
    names = name_columns(list(kinds), request)
    used = request.text_columns(names)

    def n_bytes(row: tuple[int, dict[str, str | None]]) -> int:
        return CELL_BYTES * len(names) + sum(len(cell or "") for cell in row[1].values())

    rows = ((number, {field: as_lines(value) for field, value in flattened(record)}) for number, record in records())
    for batch in batched(rows, n_bytes):
        columns = []
        for field, name in zip(kinds, names, strict=True):
            texts = pl.Series(name, [cells.get(field) for _, cells in batch], pl.String)
            columns.append(texts if name in used else _typed(texts, kinds[field]))
        yield pl.DataFrame([*columns, pl.Series(ROW, [number for number, _ in batch])])


def _fields(records: Records, source: str) -> dict[str, set[type]]:
    kinds: dict[str, set[type]] = {}
    for _, record in records:
        for field, value in flattened(record):
            found = kinds.setdefault(field, set())
            if value is not None:
                found.add(str if isinstance(value, Integer) and len(value) > 18 else type(value))
        check_width(len(kinds), source)
    # An object that is null in some records is not a column beside its own fields.
    parents = {field.rpartition(" ")[0] for field in kinds}
    return {field: found for field, found in kinds.items() if found or field not in parents}


def _typed(texts: pl.Series, kinds: set[type]) -> pl.Series:
    if kinds == {bool}:
        return texts == "true"
    if kinds and kinds <= {Integer, Real, float}:
        return texts.cast(pl.Int64 if kinds == {Integer} else pl.Float64)
    return texts

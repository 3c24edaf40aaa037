"""Values that hold others: an object's fields become columns, and a list becomes lines of text."""

import html
from collections.abc import Iterator
from typing import Any

import polars as pl


def flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for field, value in record.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{field} ")
        else:
            yield prefix + field, value


def flattened_columns(column: pl.Series) -> Iterator[pl.Series]:
    if column.dtype == pl.Struct:
        for field in column.struct.unnest():
            yield from flattened_columns(field.alias(f"{column.name} {field.name}"))
    else:
        yield column


def is_section(value: dict[str, Any]) -> bool:
    """One of Lever's `lists`: a heading, and its items in HTML."""
    return value.keys() == {"text", "content"}


def as_lines(value: Any) -> str | None:
    if value is None or value != value:  # NaN is not itself
        return None
    if isinstance(value, str):
        # Text cut in the middle of an emoji has half a surrogate pair, which is no character.
        return str(value) if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict) and is_section(value):
        return f"<h3>{html.escape(as_lines(value['text']) or '')}</h3><ul>{as_lines(value['content']) or ''}</ul>"
    if isinstance(value, dict):
        # Its numbers and flags are ids and settings, not words.
        return as_lines([item for item in value.values() if type(item) in (str, list, dict)])
    if isinstance(value, list | tuple):
        lines = (line for line in map(as_lines, value) if line is not None)
        return "\n".join(line.removesuffix("\n").removesuffix("\r") for line in lines)
    return str(value).lower() if isinstance(value, bool) else str(value)

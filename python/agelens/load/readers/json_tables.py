"""JSON Lines, an array of objects, or an object that wraps such an array."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import polars as pl

from agelens.errors import InputError
from agelens.files import reading, whole
from agelens.load.encoding import encoding_of_file
from agelens.load.layout import MAX_ROW_CHARACTERS, Request, row_too_long
from agelens.load.nested import flattened, is_section
from agelens.load.readers.records import Integer, Real, Records, as_table, n_expected, only_list

MAX_ARRAY_BYTES = 1_000_000_000
_DECODER = json.JSONDecoder(parse_int=Integer, parse_float=Real, strict=False)
_NOT_SPACE = re.compile(r"[^\s\ufeff]")


def read_json(path: Path, request: Request) -> Iterator[pl.DataFrame]:
    encoding = encoding_of_file(path)
    try:
        yield from as_table(lambda: _records(_values(path, encoding), request), request)
    except RecursionError:
        raise InputError(f"{path.name} is nested too deeply to be a table. Save it with one object a row.") from None


def _values(path: Path, encoding: str) -> Iterator[tuple[int, Any]]:
    """Each outermost value with its line. They are streamed if each has a line of its own."""
    with reading(path) as (opened, show_progress):
        lines = io.TextIOWrapper(opened.stream, encoding)
        number, is_first = 0, True
        try:
            for number, line in enumerate(iter(lambda: lines.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
                if not _NOT_SPACE.search(line):
                    continue
                may_go_on = is_first and (opened.suffix not in (".jsonl", ".ndjson") or line.lstrip()[0] == "[")
                if may_go_on and not _is_whole(line):
                    number = 1
                    _refuse_too_large(path)
                    yield from enumerate(_decoded(whole(path).decode(encoding)), 1)
                    return
                if len(line) > MAX_ROW_CHARACTERS:
                    raise row_too_long(f"{path.name}, line {number}")
                yield from ((number, value) for value in _decoded(line.rstrip()))
                is_first = False
                if number % 1000 == 0:
                    show_progress()
        except ValueError as error:
            raise InputError(
                f"{path.name}, line {number + getattr(error, 'lineno', 1) - 1}: this is not whole JSON "
                f"({getattr(error, 'msg', error)}). Check that the file is complete, or save it again."
            ) from None


def _refuse_too_large(path: Path) -> None:
    if path.stat().st_size > MAX_ARRAY_BYTES:
        raise InputError(
            f"{path.name} has more than {MAX_ARRAY_BYTES:,} bytes, the limit for JSON that must be read whole. "
            "Save it as JSON Lines, with one row a line."
        )


def _is_whole(line: str) -> bool:
    try:
        _DECODER.decode(line)
    except ValueError:
        return False
    return len(line) <= MAX_ROW_CHARACTERS


def _decoded(text: str) -> Iterator[Any]:
    end = 0
    while start := _NOT_SPACE.search(text, end):
        value, end = _DECODER.raw_decode(text, start.start())
        yield value


def _records(values: Iterator[tuple[int, Any]], request: Request) -> Records:
    """Several values, or the items of an array, may be records, or pages of results that each wrap some."""
    first = list(islice(values, 2))
    if not first:
        return
    _, start = first[0]
    is_alone = len(first) == 1 and isinstance(start, dict)
    is_wrapped = _is_wrapper(start[0] if isinstance(start, list) and start else start, is_alone, request)
    n_records = number = 0
    for line, value in chain(first, values):
        if is_wrapped:
            value = list(_unwrapped(value if isinstance(value, list) else [value], request))
        elif is_alone:
            value = _from_columns(value)
        for record in value if isinstance(value, list) else [value]:
            n_records += 1
            # Joining two files may put two records on one line, and each needs a number of its own.
            number = max(number + 1, n_records if isinstance(value, list) else line)
            if not isinstance(record, dict):
                raise InputError(f"{request.source}, row {number}: this is not a JSON object. Make each row one.")
            yield number, record


def _unwrapped(pages: list[Any], request: Request) -> Iterator[Any]:
    for page in pages:
        if isinstance(page, dict) and (lists := _lists(page)):
            yield from lists[only_list(_fits(lists, request), request)]
        elif not isinstance(page, dict) or [] not in dict(flattened(page)).values():
            yield page  # it is not an empty page, so it is a row


def _is_wrapper(value: Any, is_alone: bool, request: Request) -> bool:
    """A record may have lists of its own, and a wrapper may have a title and a description."""
    if not isinstance(value, dict) or not (lists := _lists(value)):
        return False
    own, inner = n_expected(value.keys() - lists.keys(), request), max(_fits(lists, request).values())
    return inner >= min(own, 3) if is_alone else inner > own


def _lists(wrapper: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    return {
        field.replace(" ", "."): value
        for field, value in flattened(wrapper)
        if isinstance(value, list) and value and isinstance(value[0], dict) and not is_section(value[0])
    }


def _fits(lists: dict[str, list[dict[str, Any]]], request: Request) -> dict[str, int]:
    return {
        name: n_expected({field for item in items if isinstance(item, dict) for field, _ in flattened(item)}, request)
        for name, items in lists.items()
    }


def _from_columns(value: dict[str, Any]) -> Any:
    """pandas and R can save a frame column by column, as lists or as objects keyed by the row's number."""
    columns = list(value.values())
    if all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    if all(isinstance(column, dict) and all(map(str.isdigit, column)) for column in columns):
        return [{name: value[name].get(row) for name in value} for row in dict.fromkeys(chain(*columns))]
    return value

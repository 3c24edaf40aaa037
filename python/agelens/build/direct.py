"""Builds the project's own SQL models on a bare connection, for jobs that cannot wait for dbt to start.

The models' Jinja needs little of dbt: ref, config, run_query and return. Asking for a model builds whatever it refers
to. What the Python models would load is provided by the caller.
"""

import json
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn, Self

import jinja2
import polars as pl
from jinja2.runtime import Macro

from agelens.build import bare
from agelens.build.shards import build_in_shards
from agelens.build.store import store
from agelens.build.workers import TEXTS
from agelens.paths import PROJECT, user_cache

SHARD_FROM_WORDS = 100_000
# Materializations and tests are written in tags that only dbt knows.
DBT_ONLY = ("build", "tests")


class _Returned(Exception):
    pass


class Direct:
    def __init__(self) -> None:
        self.connection = bare.connect()
        self._built: set[str] = set()
        self._parents: list[list[str]] = [[]]  # of each model that is being rendered
        self._context: dict[str, Any] = {
            **_environment().globals,
            "ref": self.ref,
            "execute": True,
            "return": _return,
            "fromjson": json.loads,
            "run_query": lambda sql: SimpleNamespace(rows=self.connection.sql(sql).fetchall()),
        }
        self._load_macros()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def provide(self, name: str, rows: Any) -> None:
        """Stands in for a Python model, with what it would return."""
        with self.connection.cursor() as cursor:
            cursor.execute(f"drop table if exists internal.{name}")
            store(cursor, f"internal.{name}", rows)
        self._built.add(name)

    def frame(self, sql: str, *parameters: Any) -> pl.DataFrame:
        """Our own query, which names models with {{ ref() }}."""
        rendered = _environment().from_string(sql).render(self._context)
        return pl.DataFrame(self.connection.sql(rendered, params=parameters).to_arrow_table())

    def ref(self, name: str) -> str:
        path = _nodes()[name]
        folders = path.relative_to(PROJECT).parts
        relation = f"{'seeds' if 'seeds' in folders else 'main' if 'marts' in folders else 'internal'}.{name}"
        if name not in self._built:
            if path.suffix == ".py":
                raise LookupError(f"{name} is a Python model, and must be provided")
            if path.suffix == ".csv":
                bare.provide(self.connection, relation, seed(name))
            else:
                self._build(relation, path)
            self._built.add(name)
        self._parents[-1].append(relation)
        return relation

    def _build(self, relation: str, path: Path) -> None:
        meta: dict[str, Any] = {}
        self._parents.append([])
        sql = _template(path).render(self._context, config=lambda **options: meta.update(options["meta"]) or "")
        parents, kind = list(dict.fromkeys(self._parents.pop())), meta.get("store", "table")
        if (
            kind == "shards"
            and self.connection.sql(f"select sum(n_words) from {TEXTS}").fetchall()[0][0] > SHARD_FROM_WORDS
        ):
            with tempfile.TemporaryDirectory() as folder:
                build_in_shards(self.connection, relation, sql, parents, Path(folder, "shards"))
        elif "macro" in kind:
            self.connection.execute(
                f"create macro {relation}({meta['parameters']}) as {'table' * (kind != 'macro')} ({sql})"
            )
        else:
            self.connection.execute(f"create {'view' if kind == 'view' else 'table'} {relation} as ({sql})")

    def _load_macros(self) -> None:
        """As in dbt, every macro sees every other, and `return` gives a value that is not text."""
        files = [file for file in sorted((PROJECT / "macros").rglob("*.sql")) if file.parent.name not in DBT_ONLY]
        for file in files:
            module = _template(file).make_module(self._context, shared=True)
            self._context.update(
                {name: _returning(macro) for name, macro in vars(module).items() if isinstance(macro, Macro)}
            )


def seed(name: str) -> pl.DataFrame:
    return pl.read_csv(_nodes()[name], glob=False, infer_schema_length=None)


def _return(value: Any) -> NoReturn:
    raise _Returned(value)


def _returning(macro: Macro) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return macro(*arguments, **options)
        except _Returned as returned:
            return returned.args[0]

    return call


@cache
def _nodes() -> dict[str, Path]:
    files = [*(PROJECT / "models").rglob("*"), *(PROJECT / "seeds").iterdir()]
    return {file.stem: file for file in files if file.suffix in (".sql", ".py", ".csv")}


def _template(path: Path) -> jinja2.Template:
    return _environment().get_template(path.relative_to(PROJECT).as_posix())


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(PROJECT),
        extensions=["jinja2.ext.do"],
        undefined=jinja2.StrictUndefined,
        bytecode_cache=jinja2.FileSystemBytecodeCache(str(user_cache("templates"))),
    )

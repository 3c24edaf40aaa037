"""Builds the project's own SQL models on a bare connection, for jobs that cannot wait for dbt to start.

The models need little of dbt: ref, config, var, run_query and return. Asking for a model builds whatever it refers to,
Python models too, unless the caller has provided it.
"""

import json
import runpy
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn, Self

import duckdb
import jinja2
import polars as pl
from jinja2.runtime import Macro

from agelens.build import bare
from agelens.build.store import store
from agelens.paths import PROJECT, user_cache
from agelens.study import BASELINE_SIZE, Study

SHARD_FROM_WORDS = 100_000
# Materializations and tests are written in tags that only dbt knows.
DBT_ONLY = ("build", "tests")
STATEMENTS = {
    **dict.fromkeys(["table", "shards"], "create table {0} as"),
    **dict.fromkeys(["view", "view_unless_stored"], "create view {0} as"),
    "table_function": "create macro {0}({1}) as table",
    "scalar_function": "create macro {0}({1}) as",
}


class _Returned(Exception):
    pass


class _Relation(str):
    def render(self) -> str:
        return self


class _Config:
    """dbt.config in a Python model."""

    def __init__(self, meta: dict[str, Any]) -> None:
        self.meta_get = meta.get

    def __call__(self, **_: Any) -> None:
        pass


class Direct:
    """It scores the baseline alone: trigrams, on the study's first embedding."""

    def __init__(self, study: Study | None = None, with_whole_vocabulary: bool = False) -> None:
        study = study or Study()
        baseline = {"ngram_sizes": [BASELINE_SIZE], "vectors": dict(list(study.vectors.items())[:1])}
        self._config = _Config(
            {
                "study": study.model_copy(update={**baseline, "applications": None, "plan": None}),
                "with_whole_vocabulary": with_whole_vocabulary,
            }
        )
        self.connection = bare.connect()
        self._built: set[str] = set()
        self._pool = ThreadPoolExecutor()
        self._running: dict[str, Future[None]] = {}
        self._parents: list[list[str]] = [[]]  # of each model that is being rendered
        self._context: dict[str, Any] = {
            **_environment().globals,
            "ref": self.ref,
            "execute": True,
            "var": lambda name, default=None: variables().get(name, default),
            "return": _return,
            "fromjson": json.loads,
            "run_query": lambda sql: SimpleNamespace(rows=self.connection.sql(sql).fetchall()),
        }
        self._load_macros()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()
        self.connection.close()

    def provide(self, name: str, rows: Any) -> None:
        """Stands in for a Python model, with what it would return."""
        with self.connection.cursor() as cursor:
            store(cursor, f"internal.{name}", rows)
        self._built.add(name)

    def frame(self, sql: str, *parameters: Any) -> pl.DataFrame:
        """Our own query, which names models with {{ ref() }}."""
        rendered = _environment().from_string(sql).render(self._context)
        return pl.DataFrame(self.connection.sql(rendered, params=parameters).to_arrow_table())

    def start(self, *names: str) -> None:
        """Builds these SQL models side by side. On a few ads their time goes to planning, which uses one core each."""
        for name in names:
            if name not in self._built:
                if statement := self._prepare(name):
                    self._running[name] = self._pool.submit(_execute, self.connection.cursor(), statement)
                self._built.add(name)

    def ref(self, name: str) -> _Relation:
        path = _nodes()[name]
        if name in self._running:
            self._running.pop(name).result()
        elif name not in self._built:
            if path.suffix == ".py":
                self._run(name, path)
            elif path.suffix == ".csv":
                bare.provide(self.connection, _relation(name), seed(name))
            elif statement := self._prepare(name):
                self.connection.execute(statement)
            self._built.add(name)
        self._parents[-1].append(_relation(name))
        return _Relation(_relation(name))

    def _run(self, name: str, path: Path) -> None:
        self._parents.append([])
        dbt = SimpleNamespace(config=self._config, ref=self._rows_of)
        self.provide(name, runpy.run_path(str(path))["model"](dbt, self.connection))
        self._parents.pop()

    def _rows_of(self, name: str) -> duckdb.DuckDBPyRelation | None:
        """Python models name load_study only to be built after it, and it would read every file for its digest."""
        return None if name == "load_study" else self.connection.sql(f"from {self.ref(name)}")

    def _prepare(self, name: str) -> str | None:
        """Builds a SQL model's parents, and gives its statement. A model with many texts is built at once, in shards."""
        config: dict[str, Any] = {}
        self._parents.append([])
        sql = _template(_nodes()[name]).render(self._context, config=lambda **options: config.update(options) or "")
        parents, kind = list(dict.fromkeys(self._parents.pop())), config.get("materialized", "table")
        if kind == "shards" and self._n_words(parents) > SHARD_FROM_WORDS:
            from agelens.build.shards import build_in_shards

            with tempfile.TemporaryDirectory() as folder:
                build_in_shards(self.connection, _relation(name), sql, parents, Path(folder, "shards"))
            return None
        return f"{STATEMENTS[kind].format(_relation(name), config.get('parameters'))} ({sql})"

    def _n_words(self, parents: list[str]) -> int:
        texts = next(name for name in parents if name in bare.SHARDED)
        return int(self.connection.sql(f"select coalesce(sum(n_words), 0) from {texts}").fetchall()[0][0])

    def _load_macros(self) -> None:
        """As in dbt, every macro sees every other, and `return` gives a value that is not text."""
        files = [file for file in sorted((PROJECT / "macros").rglob("*.sql")) if file.parent.name not in DBT_ONLY]
        for file in files:
            module = _template(file).make_module(self._context, shared=True)
            self._context.update(
                {name: _returning(macro) for name, macro in vars(module).items() if isinstance(macro, Macro)}
            )


@cache
def seed(name: str) -> pl.DataFrame:
    return pl.read_csv(_nodes()[name], glob=False, infer_schema_length=1000)


def stop_words() -> list[str]:
    return seed("stop_words")["word"].to_list()


@cache
def variables() -> dict[str, Any]:
    import yaml

    return dict(yaml.load((PROJECT / "dbt_project.yml").read_bytes(), yaml.CSafeLoader).get("vars", {}))


def _execute(cursor: duckdb.DuckDBPyConnection, statement: str) -> None:
    with cursor:
        cursor.execute(statement)


@cache
def _relation(name: str) -> str:
    folders = _nodes()[name].relative_to(PROJECT).parts
    return f"{'seeds' if 'seeds' in folders else 'main' if 'marts' in folders else 'internal'}.{name}"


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

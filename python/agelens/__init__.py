"""Age-stereotyped language in job ads, and whether it predicts discrimination in hiring."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agelens.errors import BuildError, InputError

if TYPE_CHECKING:
    from agelens.api import run, sql
    from agelens.audit.check import check
    from agelens.example import init
    from agelens.planning.deterrence import deterrence
    from agelens.planning.power import power
    from agelens.planning.register import register
    from agelens.planning.simulate import simulate
    from agelens.stats.simulation import World
    from agelens.training.inspect import inspect_vectors
    from agelens.training.learn import learn
    from agelens.training.word2vec import Settings, train

__version__ = "0.1.0"
__all__ = [
    "BuildError",
    "InputError",
    "Settings",
    "World",
    "check",
    "deterrence",
    "init",
    "inspect_vectors",
    "learn",
    "power",
    "register",
    "run",
    "simulate",
    "sql",
    "train",
]

# Imported on first use, so that each command pays only for the libraries that it needs.
_HOMES = {
    "Settings": "training.word2vec",
    "World": "stats.simulation",
    "check": "audit.check",
    "deterrence": "planning.deterrence",
    "init": "example",
    "inspect_vectors": "training.inspect",
    "learn": "training.learn",
    "power": "planning.power",
    "register": "planning.register",
    "run": "api",
    "simulate": "planning.simulate",
    "sql": "api",
    "train": "training.word2vec",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'agelens' has no attribute {name!r}")
    return getattr(import_module(f"agelens.{_HOMES[name]}"), name)

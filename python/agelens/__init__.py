"""Age-stereotyped language in job ads, and whether it predicts discrimination in hiring."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agelens.errors import BuildError, InputError

if TYPE_CHECKING:
    from agelens.api import run, sql
    from agelens.audit.checking import check
    from agelens.example import init
    from agelens.inspection import inspect_vectors
    from agelens.training.word2vec import train

__version__ = "0.1.0"
__all__ = ["BuildError", "InputError", "check", "init", "inspect_vectors", "run", "sql", "train"]

# Imported on first use, so that each command pays only for the libraries that it needs.
_HOMES = {
    "check": "audit.checking",
    "init": "example",
    "inspect_vectors": "inspection",
    "train": "training.word2vec",
    "run": "api",
    "sql": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'agelens' has no attribute {name!r}")
    return getattr(import_module(f"agelens.{_HOMES[name]}"), name)

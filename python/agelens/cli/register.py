"""`agelens register`: freezes a study's choices in a plan."""

from pathlib import Path
from typing import Annotated

import typer

from agelens.cli.terminal import say


def register(study: Annotated[Path, typer.Argument(metavar="STUDY.toml")]) -> None:
    """Freeze a study's choices in a plan, before fieldwork."""
    from agelens import digest
    from agelens.planning.register import register as write_plan

    path = write_plan(study)
    say(f"The plan is in {path}. Its SHA-256 is {digest.of_path(path)}.")
    say("Upload it to a registry, and keep it beside the study file: each run compares itself with it.")

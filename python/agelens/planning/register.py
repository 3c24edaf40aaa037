"""`agelens register`: writes the plan of a study beside it."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path

from agelens import __version__
from agelens.build.direct import Direct, seed, stop_words
from agelens.errors import InputError, printable
from agelens.files import writing_to
from agelens.load.measure import measure_of
from agelens.load.plan import FORMAT_VERSION, choices_of, is_same_plan
from agelens.load.specifications import load_specifications
from agelens.load.stereotypes import load_stereotypes
from agelens.load.study import describe_vectors
from agelens.paths import plan_beside, written_whole
from agelens.report.templates import render
from agelens.study import read_study


def register(study: str | Path) -> Path:
    """Freezes the study's choices in STUDY.plan.md, which later runs compare themselves with. Returns its path."""
    path, read = plan_beside(Path(study)), read_study(Path(study), is_before_fieldwork=True)
    stereotypes = load_stereotypes(read.stereotypes, seed("default_stereotypes"), stop_words())
    with Direct(read) as direct:
        qualities = direct.frame("from {{ ref('int_qualities') }}")
        weights = direct.frame("from {{ ref('load_demand_weights') }}")
    measure = measure_of(read, stereotypes, qualities)
    specifications = load_specifications(seed("specifications"), read, stereotypes, qualities)
    choices = choices_of(
        read, stereotypes, describe_vectors(read.vectors), specifications, stop_words(), measure, weights
    )
    if path.exists():
        if is_same_plan(path, choices):
            return path
        raise InputError(
            f"{path} already holds another plan, and is never overwritten. To register anew, move it away first."
        )
    plan = {
        "format_version": FORMAT_VERSION,
        "registered_at": datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        "agelens": __version__,
        "had_applications": bool(read.applications and read.applications.exists()),
        "choices": choices,
    }
    text = render("plan.md", **plan, **choices, record=json.dumps(plan, indent=1), text=_inline, name=Path(study).name)
    with writing_to(path), written_whole(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
    return path


def _inline(value: object) -> str:
    """Text that Markdown shows as it is, on one line and inside a table."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<!\w)_|_(?!\w)", r"\\\g<0>", printable(" ".join(str(value).split())))

"""The study file: which inputs to read, and the research choices that go with them."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from agelens import digest
from agelens.errors import InputError, listed, quoted, suggestion
from agelens.paths import plan_beside, user_cache

BASELINE_SIZE = 3
MAX_STEREOTYPES = 100
AGE_RANGE = (10, 110)
DEFAULT_AGES = [40, 60]
GROUP = "applicant_group"
AD_COLUMNS = ("ad_id", "title", "employer", "occupation", "text")
APPLICATION_COLUMNS = ("ad_id", "callback", "age", "gender")
DEFAULT_CELLS = ("gender", GROUP, "occupation")
# Columns of estimation_sample, which controls and stereotypes stand beside.
RESERVED_NAMES = frozenset({
    "spec", "ad_id", "application_id", "reference_application_id", "cell", "pooled_cell",
    "callback", "reference_callback", "against_older", "against_younger", "has_controls", "has_regressors",
    "no_experience", "low_experience", "no_requirement", "low_requirement",
})  # fmt: skip


def column_name(header: str) -> str:
    """Headers match whatever their case and spacing: "Order Sent" is order_sent."""
    return re.sub(r"[\s_\-\ufeff\x00]+", "_", header.lower()).strip("_")


Column = Annotated[str, AfterValidator(column_name), Field(min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Groups(_Strict):
    """Named groups with their reference, or cut-offs in a column of ages."""

    column: Column = "age"
    reference: str | None = None
    ages: Annotated[list[Annotated[int, Field(gt=AGE_RANGE[0], le=AGE_RANGE[1])]], Field(min_length=1)] | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if (self.reference is None) == (self.ages is None):
            raise ValueError("[groups] needs either column and reference, or ages")
        if self.ages and self.ages != sorted(set(self.ages)):
            raise ValueError("[groups] ages must rise, as in [40, 60]")
        return self


class Study(_Strict):
    ads: Path | None = None
    applications: Path | None = None
    controls: list[Column] = []
    categories: list[Column] = []
    cells: list[Column] | None = None
    outcomes: Annotated[list[Column], Field(min_length=1)] = ["callback"]
    cluster: Column | None = None
    weights: Column | None = None
    wording: Annotated[list[Column], Field(max_length=MAX_STEREOTYPES)] = []
    measure: Literal["demands", "similarity"] | None = None
    length_control: bool = True
    ngram_sizes: list[Annotated[int, Field(ge=1, le=6)]] = [2, 3, 4]
    stereotypes: Path | None = None
    demands: Path | None = None
    review: Path | None = None
    rules: Path | None = None
    earlier_flags: Path | None = None  # a copy of ad_flags, which --since takes from its run
    plan: Path | None = None
    simulated: bool = False
    store_ngrams: bool = False
    placebo_shuffles: Annotated[int, Field(ge=1, le=10_000)] = 20
    seed: Annotated[int, Field(ge=0)] = 0
    columns: dict[Column, list[Column]] = {}
    groups: Groups | None = None
    vectors: dict[str, Path] = {}

    @property
    def group_column(self) -> str:
        return self.groups.column if self.groups else "age"

    @property
    def has_text(self) -> bool:
        """False for a study of applications alone. With neither file, the caller brings the ads."""
        return bool(self.ads or not self.applications)

    @property
    def age_cutoffs(self) -> list[int] | None:
        """None where the groups are named."""
        return self.groups.ages if self.groups else DEFAULT_AGES

    @property
    def named_columns(self) -> dict[str, list[str]]:
        """The settings that name columns of either file."""
        return {
            "cells": [name for name in self.cells or [] if name != GROUP],
            "controls": self.controls,
            "cluster": [self.cluster] if self.cluster else [],
            "weights": [self.weights] if self.weights else [],
        }

    @property
    def cell_columns(self) -> list[str]:
        return [name for name in DEFAULT_CELLS if name != self.group_column] if self.cells is None else self.cells

    @property
    def ad_columns(self) -> dict[str, list[str]]:
        """The part of [columns] that may name columns of the ads."""
        own = ("callback", *self.outcomes, self.group_column)
        return {name: sources for name, sources in self.columns.items() if name not in own}

    @field_validator("columns", mode="before")
    @classmethod
    def _one_name_is_a_list(cls, columns: Any) -> Any:
        if not isinstance(columns, dict):
            return columns
        return {name: [source] if isinstance(source, str) else source for name, source in columns.items()}

    @field_validator("controls", "categories", "cells", "outcomes", "wording", "ngram_sizes")
    @classmethod
    def _without_repeats(cls, values: list[Any] | None) -> list[Any] | None:
        return values and list(dict.fromkeys(values))

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if BASELINE_SIZE not in self.ngram_sizes:
            raise ValueError(f"ngram_sizes must include {BASELINE_SIZE}, the baseline")
        if stray := [name for name in self.categories if name not in self.controls]:
            raise ValueError(f"categories names {listed(stray)}, which controls does not. Add it to controls")
        if self.group_column in (self.cells or []):
            raise ValueError(
                f"cells names {quoted(self.group_column)}, which defines the groups being compared. "
                f"Write {quoted(GROUP)} instead"
            )
        if twice := [name for name in self.outcomes if name in (*self.controls, *self.wording, self.group_column)]:
            raise ValueError(f"{quoted(twice[0])} is an outcome, so it cannot also be a control, wording or the group")
        known = {*AD_COLUMNS, *APPLICATION_COLUMNS, *self.outcomes, *self.wording, self.group_column}
        known.update(*self.named_columns.values())
        for name, sources in self.columns.items():
            if name not in known:
                raise ValueError(
                    f"[columns] maps {quoted(name)}, which the study does not use.{suggestion(name, known)} "
                    "Settings such as controls belong above the first [section]"
                )
            if not sources or (len(sources) > 1 and name != "text"):
                raise ValueError(f"[columns] {name} must name one column; only text may list several")
        return self


FILE_SETTINGS = [name for name, field in Study.model_fields.items() if field.annotation == Path | None]

VectorFiles = Iterable[str | Path] | Mapping[str, str | Path]


def read_study(
    path: Path | None,
    ads: str | Path | None = None,
    applications: str | Path | None = None,
    vectors: VectorFiles = (),
    is_before_fieldwork: bool = False,
    overrides: Mapping[str, Any] | None = None,
) -> Study:
    """A study file's settings with absolute paths. Files and settings given beside it take the place of its own."""
    settings = _read_settings(path) if path else {}
    if path and plan_beside(path).exists():
        settings.setdefault("plan", plan_beside(path).name)
    named = dict(vectors) if isinstance(vectors, Mapping) else name_vectors(map(Path, vectors))
    given = {"ads": ads, "applications": applications, **(overrides or {})}
    given = {
        key: _absolute(value) if key in FILE_SETTINGS else value for key, value in given.items() if value is not None
    }
    if named:
        given["vectors"] = {name: _absolute(file) for name, file in named.items()}
    settings |= given
    source = path.name if path else "Options"
    try:
        study = Study.model_validate(settings)
    except ValidationError as error:
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        is_given = any(key in given for key in problems[0]["loc"][:1])
        raise InputError(f"{'Options' if is_given else source}: {_explain(problems[0])}") from None
    if not (study.ads or study.applications):
        raise InputError(f"{source}: ads or applications is required.")

    def locate(key: str, file: Path) -> Path:
        found = ((path.parent if path else Path()) / file.expanduser()).absolute()
        if not found.exists() and not (is_before_fieldwork and key == "applications"):
            raise InputError(f"{source}: {key} names {found}, which does not exist.")
        if found.is_dir() and key != "ads":
            raise InputError(f"{source}: {key} names the folder {found}. Name a file.")
        return found

    files = {key: locate(key, file) for key in FILE_SETTINGS if (file := getattr(study, key))}
    located = {name: locate("vectors", file) for name, file in study.vectors.items() if study.ads}
    return study.model_copy(update={**files, "vectors": located, "ngram_sizes": sorted(study.ngram_sizes)})


def _absolute(file: Any) -> Any:
    return Path(file).expanduser().absolute() if isinstance(file, str | Path) else file


def named_study(study: str | Study) -> Study:
    """What a load model is given: the path in dbt's `study` variable, which is empty for the example, or a study."""
    return study if isinstance(study, Study) else read_study(Path(study) if study else example_file())


def example_file() -> Path:
    return user_cache("example", digest.of_code()[:16]) / "study.toml"


def name_vectors(files: Iterable[Path]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for file in files:
        name = Path(re.sub(r"\.(gz|bz2|xz|zip|zst)$", "", file.name, flags=re.IGNORECASE)).stem
        if name in named:
            raise InputError(f"Two vector files would both be named {quoted(name)}. Name them under [vectors].")
        named[name] = file.absolute()
    return named


def _read_settings(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(f"{path} is not a study file. `agelens init DIR` writes one to start from.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        return dict(json.loads(text)) if path.suffix == ".json" else tomllib.loads(text)
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, TypeError) as error:
        raise InputError(
            f"{path.name} is not a valid study file: {error}. Text needs straight quotes, and a path with "
            "backslashes needs single ones. To read a table of ads, use --ads."
        ) from None


def _explain(problem: Any) -> str:
    key = ".".join(part for part in problem["loc"] if isinstance(part, str))
    if problem["type"] == "extra_forbidden":
        known = list(Groups.model_fields if len(problem["loc"]) > 1 else Study.model_fields)
        return f"{quoted(key)} is not a setting.{suggestion(problem['loc'][-1], known) or ' Use ' + listed(known, 20)}"
    if problem["type"] == "missing":
        return f"{key} is required."
    if problem["type"] == "value_error":
        return f"{problem['ctx']['error']}."
    if problem["type"] == "path_type":
        return f"{key} must be a path in quotes. Settings such as controls belong above the first [section]."
    return f"{key} is {quoted(problem['input'])}. {problem['msg']}."

"""Flags, experience, demands and scores for ads in hand, by the build's own SQL and without dbt."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl
import pyarrow as pa

from agelens.audit.places import located
from agelens.audit.sources import read_sources
from agelens.build.bare import plan_quickly
from agelens.build.direct import Direct, seed, stop_words
from agelens.errors import InputError
from agelens.load.ads import FRAME, no_ads, prepare_ads, read_ads
from agelens.load.frames import Frame, as_polars, is_frame
from agelens.load.layout import BATCH_ROWS, ROW
from agelens.study import Study, name_vectors

if TYPE_CHECKING:
    from agelens.audit.norms import Norms
    from agelens.audit.similarity import Similarity

FEW_WORDS = 2_000  # about five ads


@dataclass(frozen=True)
class Checked:
    """Ads from files have a `path` and a `row`, and what was found in them has a `line` and a `column` too."""

    ads: pl.DataFrame  # ad_id, title, employer, the text that offsets count, and unread_because
    flags: pl.DataFrame  # as ad_flags
    experience: pl.DataFrame  # as ad_experience
    demands: pl.DataFrame  # as ad_demands, with asks_for and advice
    unread_files: dict[str, str]  # by path: why it could not be read
    _score: Callable[[], "Similarity"] = field(repr=False)

    @cached_property
    def similarity(self) -> "Similarity":
        """Word vectors are loaded when this is first used."""
        return self._score()

    @property
    def scores(self) -> pl.DataFrame:
        return self.similarity.scores

    @property
    def phrases(self) -> pl.DataFrame:
        return self.similarity.phrases


def check(
    ads: "str | Path | Iterable[str] | Iterable[Path] | Frame",
    *,
    vectors: str | Path | None = None,
    reference: str | Path | None = None,
    review: str | Path | None = None,
    rules: str | Path | None = None,
) -> Checked:
    """`ads` is one text or several, one `Path` or several, or a pandas or Polars frame that is a table of ads.

    Percentiles are among the built-in norms, or among the ads of the run in the folder `reference`, whose stereotypes
    and vectors are then used. With `vectors` and no reference there are none: embeddings are never compared.
    """
    file, review, rules = _file(vectors, "vector"), _file(review, "review"), _file(rules, "rules")
    named = name_vectors([file] if file and not reference else [])
    study = Study(vectors=named, review=review, rules=rules)

    given = _as_frame_or_list(ads)
    has_paths = isinstance(given, list) and isinstance(given[0], Path)
    sources = read_sources(given, passed_over=[path for path in (file, review, rules) if path]) if has_paths else None
    batches = sources.ads.drop("path", "row").iter_slices(BATCH_ROWS) if sources else _batches(given)
    loaded = pa.concat_tables(list(prepare_ads(batches, FRAME, stop_words())) or no_ads())
    session = partial(_session, loaded, study, Path(reference) if reference else None, file)

    with session() as (direct, _):
        if pl.Series(loaded["n_words"]).sum() <= FEW_WORDS:
            plan_quickly(direct.connection)
        read, *found = _wording(direct)
    if sources:
        found = [located(rows, read, sources.ads) for rows in found]
        read = read.join(sources.ads.select("ad_id", "path", "row"), on="ad_id", maintain_order="left")
    flags, experience, demands = found
    unread = sources.unread if sources else {}
    return Checked(read, flags, experience, demands, unread, partial(_scored, session, has_own_vectors=bool(file)))


def _file(path: str | Path | None, kind: str) -> Path | None:
    if path and not Path(path).is_file():
        raise InputError(f"The {kind} file {path} does not exist.")
    return Path(path).absolute() if path else None


def _as_frame_or_list(ads: Any) -> Any:
    if hasattr(ads, "to_frame"):  # a column of either library
        ads = ads.to_frame("text")
    if is_frame(ads):
        return as_polars(ads)
    items = list(ads) if isinstance(ads, Iterable) and not isinstance(ads, str | Mapping) else [ads]
    if not (items and any(all(isinstance(item, kind) for item in items) for kind in (str | None, Path))):
        raise InputError("There are no ads to check. Give texts, or paths, or a frame with a text column.")
    return items


def _batches(ads: pl.DataFrame | list[str | None]) -> Iterator[pl.DataFrame]:
    if isinstance(ads, list):
        return pl.DataFrame({"text": ads}, {"text": pl.String}).with_row_index(ROW, 1).iter_slices(BATCH_ROWS)
    # With its number, an empty row is kept, so the results are in step with the frame.
    return read_ads(ads.with_row_index("place in the frame"), {}, needs_ids=False, usual=seed("usual_columns"))


@contextmanager
def _session(
    loaded: pa.Table, study: Study, reference: Path | None, vectors: Path | None
) -> Iterator[tuple[Direct, "Norms | None"]]:
    with Direct(study) as direct:
        direct.provide("load_ads", loaded)
        if reference:
            from agelens.audit.similarity import use_reference

            yield direct, use_reference(direct, reference, vectors)
        else:
            yield direct, None


def _scored(session: Callable[[], Any], has_own_vectors: bool) -> "Similarity":
    from agelens.audit.norms import Norms
    from agelens.audit.similarity import score

    with session() as (direct, norms):
        return score(direct, norms or (None if has_own_vectors else Norms.built_in()))


def _wording(direct: Direct) -> list[pl.DataFrame]:
    direct.start("int_text_flags", "int_text_experience", "int_text_demands", "int_house_flags")
    queries = [
        "select ad_id, title, employer, text, unread_because from {{ ref('stg_ads') }} order by row_number",
        "from {{ ref('ad_flags') }} order by ad_id, field desc, start_offset, rule",
        "from {{ ref('ad_experience') }} order by ad_id",
        """select demands.*, asks_for,
            case when is_asked and regexp_matches(quote, advice_met_by, 'is') is not true then advice end as advice
        from {{ ref('ad_demands') }} as demands join {{ ref('int_qualities') }} using (stereotype)
        order by ad_id, quality_order""",
    ]
    return [direct.frame(query) for query in queries]

"""Each figure, defined once for the page and for its SVG and PDF files."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl
import vl_convert

from agelens.errors import printable
from agelens.report import charts
from agelens.report.findings import groups_of
from agelens.report.gaps import MODELS, errors_note, shown_gaps
from agelens.report.layouts import (
    STATISTICS,
    capitalised,
    has_alternatives,
    pooled_verdicts,
    source_note,
    term_label,
    titled,
    verdict_units,
)
from agelens.warehouse import Warehouse

MAX_OCCUPATIONS = 4
MAX_PANELS = 30
EFFECT = "Marginal effect"
PROBIT = (
    "Average marginal effects with 95% intervals. A filled point has p < 0.05 in a reliable fit. "
    "The predicted sign follows each name."
)
PROBIT_FIGURES = {
    "figure_6": ("table_4", "The paper's probit: only the reference applicant was called back"),
    "figure_7": ("table_a2", "The reverse outcome: only the other applicant was called back"),
    "figure_8": ("figure_8", "String matches, demands and other embeddings"),
    "figure_b1": ("table_b1", "Phrases of other lengths"),
    "figure_b2": ("table_b2", "The median and the maximum, beside the 95th percentile"),
}
DOMAIN_FIGURES = {"health": "figure_5", "personality": "figure_a3", "skills": "figure_a4"}


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    note: str
    svg: str


Draft = tuple[str, str, str, charts.Chart]


def figures_of(warehouse: Warehouse) -> Iterator[Figure]:
    """Those that have data."""
    source = source_note(warehouse)
    for make in (_verdict, _callbacks, _gaps, _distributions, _by_occupation, _probits, _curve):
        for name, title, note, chart in make(warehouse):
            number = (
                f"Figure {name.removeprefix('figure_').upper().replace('_', '.')}. "
                if name.startswith("figure_")
                else ""
            )
            yield Figure(name, number + title, note, drawn(chart, source))


def drawn(chart: charts.Chart, footer: str) -> str:
    """The footer travels with the picture, so that it names its embedding and says if it is simulated."""
    lines = textwrap.wrap(printable(footer), 115 if "facet" in chart else 62)
    return vl_convert.vegalite_to_svg(chart | {"title": {"text": lines}}, allowed_base_urls=[])


def files_of(name: str, svg: str) -> dict[str, bytes]:
    return {f"{name}.svg": svg.encode(), f"{name}.pdf": vl_convert.svg_to_pdf(svg)}


def _verdict(warehouse: Warehouse) -> Iterator[Draft]:
    verdicts = pooled_verdicts(warehouse).filter(pl.col("finding") != "too_small")
    is_named = pl.col("finding") != "none"
    rows = verdicts.sort(pl.col("term_order") == 0, "callbacks_per_100", descending=True).select(
        "label",
        estimate="callbacks_per_100",
        ci_low="callbacks_per_100_low",
        ci_high="callbacks_per_100_high",
        is_filled=is_named,
        series=pl.when(is_named).then(pl.lit("Named by the verdict")).otherwise(pl.lit("Not named")),
    )
    if len(rows):
        axis = f"Callbacks per 100 lost by {groups_of(warehouse).others}"
        series, colours = ["Named by the verdict", "Not named"], [charts.COLOURS[1], charts.GREY]
        chart = charts.intervals(rows, axis, width=230, series=series, colours=colours, is_offset=False)
        note = f"{verdict_units(verdicts)} With 95% intervals."
        yield "verdict", titled("What each kind of wording goes with", verdicts), note, chart


def _callbacks(warehouse: Warehouse) -> Iterator[Draft]:
    rows = warehouse.frame(
        """select cell as label, applicant_group as series, rate as estimate, ci_low, ci_high, is_reference as is_filled
        from figure_1 qualify dense_rank() over (order by cell != 'all', cell) <= ?
        order by cell != 'all', cell, not is_reference, applicant_group""",
        MAX_PANELS,
    )
    if len(rows):
        chart = charts.intervals(rows, "Share called back", width=300, number_format="~%")
        yield (
            "figure_1",
            "Callback rates by group",
            "With 95% intervals clustered by ad. The reference group is filled.",
            chart,
        )


def _gaps(warehouse: Warehouse) -> Iterator[Draft]:
    rows = shown_gaps(warehouse).filter(status="ok")
    if len(rows):
        rows = rows.select(
            "label",
            pl.col("estimate", "ci_low", "ci_high") * 100,
            panel="outcome",
            series=pl.col("model").replace(MODELS),
            is_filled=pl.col("p_value") < 0.05,
        )
        chart = charts.intervals(rows, "The reference group's lead, in points", columns=2, width=260)
        note = f"{errors_note(warehouse.row('from study'))} The intervals are 95%, and a filled point has p < 0.05."
        yield "gaps", "Gaps to the reference group", note, chart


def _distributions(warehouse: Warehouse) -> Iterator[Draft]:
    featured = "join report_featured_stereotypes using (stereotype)"
    rows = warehouse.frame(
        f"select phrase as panel, bin, n, p95 as mark from figure_3 {featured} order by featured_order, bin"
    )
    if rows.is_empty():
        return
    note = "The line is the 95th percentile, which is the ad's score."
    yield "figure_3", "The trigrams of that ad", note, charts.histograms(rows, "Cosine", "trigrams")

    rows = warehouse.frame(
        f"""select phrase as row, statistic as panel, bin, n from figure_4 {featured}
        order by featured_order, statistic = 'max', statistic, bin"""
    ).with_columns(pl.col("panel").replace(STATISTICS))
    chart = charts.histograms(rows, "Cosine", "ads", width=135)
    yield "figure_4", "Four ways to score an ad", "Each statistic of an ad's trigrams, over all ads.", chart

    rows = warehouse.frame(
        "select phrase as panel, bin, n, n_texts from figure_a2 join stereotypes using (stereotype) order by bin"
    )
    if len(rows):
        note = f"{rows['n'].sum():,} trigrams, from {rows['n_texts'][0]:,} distinct ads."
        yield (
            "figure_a2",
            "Trigrams against one stereotype",
            note,
            charts.histograms(rows, "Cosine", "trigrams", width=560),
        )


def _by_occupation(warehouse: Warehouse) -> Iterator[Draft]:
    rows = warehouse.frame(
        """select domain, phrase as row, coalesce(occupation, 'All ads') as panel, bin, n
        from report_figure_5 where occupation_rank <= ? order by stereotype_id, occupation nulls first, bin""",
        MAX_OCCUPATIONS + 1,
    )
    for number, part in enumerate(rows.partition_by("domain", maintain_order=True), 1):
        domain, count = part["domain"][0], part["panel"].n_unique()
        note = f"Each ad's 95th percentile{', for all ads and the commonest occupations' if count > 1 else ''}."
        chart = charts.histograms(part, "Score", "ads", width=min(400, 540 // count))
        yield DOMAIN_FIGURES.get(domain, f"figure_5_{number}"), f"Ads' scores: {domain}", note, chart


def _probits(warehouse: Warehouse) -> Iterator[Draft]:
    for name, (model, title) in PROBIT_FIGURES.items():
        estimates = warehouse.frame(f"from {model} order by term_order, cell, spec_order")
        if not has_alternatives(model, estimates) or not estimates["estimate"].count():
            continue
        rows = estimates.with_columns(label=pl.Series(map(term_label, estimates.iter_rows(named=True)))).select(
            "label",
            "estimate",
            "ci_low",
            "ci_high",
            panel="cell",
            series="spec_label",
            is_filled=pl.col("is_reliable") & (pl.col("p_value") < 0.05),
        )
        # Several series make a tall panel, so the paper's A and B part them by gender.
        first = pl.col("panel").str.extract("^([^/]*)/")
        is_parted = rows["series"].n_unique() > 1 and rows.select(first.n_unique()).item() == 2
        parts = rows.with_columns(part=first if is_parted else pl.lit("")).partition_by("part", maintain_order=True)
        for letter, part in zip("ab" if is_parted else [""], parts, strict=True):
            cells = part["panel"].unique(maintain_order=True)
            note = PROBIT + (f" Only the first {MAX_PANELS} cells are drawn." if len(cells) > MAX_PANELS else "")
            part = part.filter(pl.col("panel").is_in(cells.head(MAX_PANELS).implode()))
            per_row = 6 if len(cells) == 6 else 5
            chart = charts.intervals(part, EFFECT, per_row, width=min(300, 600 // min(len(cells), per_row)))
            yield name + letter, titled(f"{title}, {part['part'][0]}" if letter else title, estimates), note, chart


def _curve(warehouse: Warehouse) -> Iterator[Draft]:
    rows = warehouse.frame(
        """select phrase as panel, coalesce(embedding, 'Demands') as series, ngram_size, statistic, estimate, ci_low, ci_high,
            is_finding as is_filled
        from specification_curve join stereotypes on term = stereotype left join embeddings using (embedding)
        where status = 'ok' order by stereotype_id, embedding_id nulls first, ngram_size, statistic = 'max', statistic"""
    )
    if len(rows):
        has_plan = warehouse.value("select registered_at is not null from study")
        label = pl.format("{} of {}-grams", pl.col("statistic").replace(STATISTICS), "ngram_size").fill_null(
            "Asks for it"
        )
        rows = rows.with_columns(label=label, panel=pl.Series(map(capitalised, rows["panel"])))
        note = (
            "The pooled verdict on each measure, with 95% intervals. A filled point would be named by the verdict. "
            "A similarity's effect is per SD, and a demand's is that of asking against not asking."
        )
        yield (
            "specification_curve",
            "Specification curves (exploratory)" if has_plan else "Specification curves",
            note,
            charts.intervals(rows, "Log odds"),
        )

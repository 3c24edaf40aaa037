"""Each figure, defined once for the page and for its SVG and PDF files."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from agelens.report import charts
from agelens.report.agreement import agreement_note
from agelens.report.findings import groups_of
from agelens.report.gaps import MODELS, errors_note, shown_gaps
from agelens.report.labels import UNTESTED, joined
from agelens.report.layouts import (
    NAMING_NOTE,
    SIGN_NOTE,
    STATISTICS,
    capitalised,
    cell_note,
    has_alternatives,
    pooled_verdicts,
    term_label,
    titled,
    verdict_units,
)
from agelens.warehouse import Warehouse

MAX_OCCUPATIONS = 4
MAX_PANELS = 30
MAX_SERIES = 4  # more groups than these are told apart by name, not by colour
EFFECT = "Marginal effect"
PROBIT = (
    "Average marginal effects of one SD, or of a dummy going from 0 to 1, with 95% intervals. "
    f"A filled point has p < 0.05 in a reliable fit. {SIGN_NOTE}"
)
PHONE_PANEL_PIXELS = 190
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
    exhibit: str  # such as figure_8
    caption: str
    notes: list[str]
    chart: charts.Chart
    part: str = ""  # such as the a of figure_8a
    phone_chart: charts.Chart | None = None

    @property
    def name(self) -> str:
        return self.exhibit + self.part

    @property
    def title(self) -> str:
        kind, _, number = self.name.partition("_")
        return f"Figure {number.upper().replace('_', '.')}. {self.caption}" if kind == "figure" else self.caption

    @property
    def note(self) -> str:
        return " ".join(filter(None, self.notes))


def figures_of(warehouse: Warehouse) -> list[Figure]:
    """Those that have data."""
    makers = (_verdict, _callbacks, _gaps, _distributions, _by_occupation, _probits, _curve)
    return [figure for make in makers for figure in make(warehouse)]


def _verdict(warehouse: Warehouse) -> Iterator[Figure]:
    pooled = warehouse.frame("select label as term, status from verdicts where cell = 'all' order by term_order")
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
        agreement = agreement_note(warehouse) if "similarity" in verdicts["measure"] else ""
        notes = [verdict_units(verdicts), "With 95% intervals.", NAMING_NOTE, SIGN_NOTE, _not_drawn(pooled), agreement]
        yield Figure("verdict", titled("What each kind of wording goes with", verdicts), notes, chart)


def _callbacks(warehouse: Warehouse) -> Iterator[Figure]:
    rows = warehouse.frame(
        """select cell as label, applicant_group as series, rate as estimate, ci_low, ci_high, is_reference as is_filled
        from figure_1 qualify dense_rank() over (order by cell != 'all', cell) <= ?
        order by cell != 'all', cell, not is_reference, applicant_group""",
        MAX_PANELS,
    )
    if len(rows):
        is_crowded = rows["series"].n_unique() > MAX_SERIES
        if is_crowded:
            rows = rows.with_columns(panel="label", label="series", series=pl.lit("All"))
        chart = charts.intervals(rows, "Share called back", 4, width=150 if is_crowded else 300, number_format="~%")
        key = "With 95% intervals clustered by ad. The reference group is filled."
        n_cells = warehouse.value("select count(distinct cell) from figure_1")
        yield Figure("figure_1", "Callback rates by group", [key, cell_note(warehouse), _first_cells(n_cells)], chart)


def _gaps(warehouse: Warehouse) -> Iterator[Figure]:
    gaps = shown_gaps(warehouse)
    if len(rows := gaps.filter(status="ok")):
        rows = rows.select(
            "label",
            pl.col("estimate", "ci_low", "ci_high") * 100,
            panel="outcome",
            series=pl.col("model").replace(MODELS),
            is_filled=pl.col("p_value") < 0.05,
        )
        chart = charts.intervals(rows, "The reference group's lead, in points", columns=1, width=250)
        note = f"{errors_note(warehouse.row('from study'))} The intervals are 95%, and a filled point has p < 0.05."
        yield Figure("gaps", "Gaps to the reference group", [note, _not_drawn(gaps.with_columns(term="label"))], chart)


def _distributions(warehouse: Warehouse) -> Iterator[Figure]:
    featured = "join report_featured_stereotypes using (stereotype)"
    rows = warehouse.frame(
        f"select phrase as panel, bin, n, p95 as mark from figure_3 {featured} order by featured_order, bin"
    )
    if rows.is_empty():
        return
    note = "The line is the 95th percentile, which is the ad's score."
    agreement = agreement_note(warehouse)
    yield Figure(
        "figure_3", "The trigrams of that ad", [note, agreement], charts.histograms(rows, "Cosine", "trigrams")
    )

    rows = warehouse.frame(
        f"""select phrase as row, statistic as panel, bin, n from figure_4 {featured}
        order by featured_order, statistic = 'max', statistic, bin"""
    ).with_columns(pl.col("panel").replace(STATISTICS))
    chart = charts.histograms(rows, "Cosine", "ads", width=135)
    note = "Each statistic of an ad's trigrams, over all ads."
    yield Figure("figure_4", "Four ways to score an ad", [note, agreement], chart)

    rows = warehouse.frame(
        "select phrase as panel, bin, n, n_texts, n_all_texts from figure_a2 join stereotypes using (stereotype) order by bin"
    )
    if len(rows):
        n_texts, n_all = rows["n_texts"][0], rows["n_all_texts"][0]
        ads = f"all {n_all:,}" if n_texts == n_all else f"a sample, picked by hash, of {n_texts:,} of the {n_all:,}"
        note = f"{rows['n'].sum():,} trigrams, from {ads} distinct ads."
        chart = charts.histograms(rows.drop("n_texts", "n_all_texts"), "Cosine", "trigrams", width=300)
        yield Figure("figure_a2", "Trigrams against one stereotype", [note, agreement], chart)


def _by_occupation(warehouse: Warehouse) -> Iterator[Figure]:
    rows = warehouse.frame(
        """select domain, phrase as row, coalesce(occupation, 'All ads') as panel, bin, n
        from report_figure_5 where occupation_rank <= ? order by stereotype_id, occupation nulls first, bin""",
        MAX_OCCUPATIONS + 1,
    )
    for number, part in enumerate(rows.partition_by("domain", maintain_order=True), 1):
        domain, count = part["domain"][0], part["panel"].n_unique()
        note = f"Each ad's 95th percentile{', for all ads and the commonest occupations' if count > 1 else ''}."
        chart = charts.histograms(part, "Score", "ads", width=min(400, 540 // count))
        exhibit, suffix = (DOMAIN_FIGURES[domain], "") if domain in DOMAIN_FIGURES else ("figure_5", f"_{number}")
        yield Figure(exhibit, f"Ads' scores: {domain}", [note, agreement_note(warehouse)], chart, suffix)


def _probits(warehouse: Warehouse) -> Iterator[Figure]:
    about_cells, agreement = cell_note(warehouse), agreement_note(warehouse)
    for name, (model, title) in PROBIT_FIGURES.items():
        estimates = warehouse.frame(f"from {model} order by term_order, cell, spec_order")
        if not has_alternatives(model, estimates) or not estimates["estimate"].count():
            continue
        rows = estimates.with_columns(label=pl.Series(map(term_label, estimates.iter_rows(named=True)))).select(
            "label",
            "estimate",
            "ci_low",
            "ci_high",
            "status",
            term=pl.col("phrase").fill_null(pl.col("term")),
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
            part = part.filter(pl.col("panel").is_in(cells.head(MAX_PANELS).implode()))
            per_row = 6 if len(cells) == 6 else 5
            width = min(300, 600 // min(len(cells), per_row))
            chart = charts.intervals(part.drop("status", "term"), EFFECT, per_row, width)
            notes = [PROBIT, about_cells, _first_cells(len(cells)), _not_drawn(part), _unmeasured(estimates), agreement]
            yield Figure(
                name, titled(f"{title}, {part['part'][0]}" if letter else title, estimates), notes, chart, letter
            )


def _curve(warehouse: Warehouse) -> Iterator[Figure]:
    """The stereotypes that the verdict names come first, then those that most other measures would."""
    curve = warehouse.frame(
        """select phrase as term, coalesce(embedding, 'Demands') as series, ngram_size, statistic, estimate, ci_low, ci_high,
            is_finding as is_filled, status
        from specification_curve join stereotypes on term = stereotype left join embeddings using (embedding)
        order by bool_or(is_finding and specification_curve.is_baseline) over (partition by stereotype) desc,
            count_if(is_finding) over (partition by stereotype) desc,
            stereotype_id, embedding_id nulls first, ngram_size, statistic = 'max', statistic"""
    )
    if len(rows := curve.filter(status="ok")):
        has_plan = warehouse.value("select registered_at is not null from study")
        label = pl.format("{} of {}-grams", pl.col("statistic").replace(STATISTICS), "ngram_size")
        rows = rows.with_columns(label=label.fill_null("Asks for it"), panel=pl.Series(map(capitalised, rows["term"])))
        notes = [
            "The pooled verdict on each measure, with 95% intervals, findings first. A filled point would be named by the "
            "verdict. A similarity's effect is per SD, and a demand's is that of asking against not asking.",
            NAMING_NOTE,
            _not_drawn(curve),
            _unmeasured(curve.with_columns(phrase="term", spec_label="series")),
            agreement_note(warehouse),
        ]
        chart, title = (
            charts.intervals(rows, "Log odds"),
            "Specification curves" + (" (exploratory)" if has_plan else ""),
        )
        yield Figure("specification_curve", title, notes, chart, phone_chart=charts.stacked(chart, PHONE_PANEL_PIXELS))


def _first_cells(n_cells: int) -> str:
    return f"Only the first {MAX_PANELS} of {n_cells:,} cells are drawn." if n_cells > MAX_PANELS else ""


def _not_drawn(rows: pl.DataFrame) -> str:
    """The estimates that have no number, by `status` and `term`."""
    said = []
    for same in rows.filter(pl.col("status") != "ok").partition_by("status", maintain_order=True):
        status, terms = same["status"][0], same["term"].unique(maintain_order=True).to_list()
        which = "any term" if len(terms) == rows["term"].n_unique() > 1 else joined(terms)
        said.append(f"{len(same):,} for {which} ({UNTESTED.get(status, status.replace('_', ' '))})")
    return f"Estimates that could not be made, and are not drawn: {'; '.join(said)}." if said else ""


def _unmeasured(estimates: pl.DataFrame) -> str:
    """The stereotypes that a series has no measure of, as demands have none without a model."""
    phrases = estimates["phrase"].drop_nulls().unique(maintain_order=True)
    return " ".join(
        f"“{series['spec_label'][0]}” has no measure of {joined(missing)}."
        for series in estimates.partition_by("spec_label", maintain_order=True)
        if (missing := [phrase for phrase in phrases if phrase not in series["phrase"]])
    )

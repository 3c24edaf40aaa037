"""The paper's tables as rows of text. The terminal, the page, LaTeX and the workbook all print these."""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

import polars as pl

from agelens.report.agreement import agreement_note
from agelens.report.labels import AGES, SIMULATED, joined
from agelens.report.quotes import exported
from agelens.warehouse import Warehouse

MAX_COLUMNS = 10
SIGNS = {"positive": "+", "negative": "−", "either": "±"}
NO_NUMBER = "–"
STATISTICS = {"p50": "Median", "p75": "75th percentile", "p95": "95th percentile", "max": "Maximum"}
FINDINGS = {"against_older": "more", "favours_older": "less", "none": "not found", "too_small": "not tested"}
OVERALL = "Overall: those marked +"
VERDICT_HEADER = [
    [""],
    ["Discrimination"],
    ["Per", "100"],
    ["95% interval"],
    ["Log", "odds"],
    ["Adjusted", "p"],
    ["Detectable"],
]
SIGN_NOTE = "After a name, (+) is a positive effect predicted by the literature, (−) a negative one, and (±) either."
NAMING_NOTE = (
    "A term is named only if points, ratios and odds agree in sign, and the largest of their p-values is under 0.05 after "
    "Holm's adjustment for the number of terms. The intervals are not adjusted, so one can exclude zero and not be named."
)
PROBIT_NOTE = (
    "Average marginal effects of one SD, or of a dummy going from 0 to 1. Errors clustered by ad are in parentheses, and "
    "p-values adjusted within a column in brackets. * p < 0.05, ** p < 0.01."
)
PROBIT_TABLES = {
    "table_4": "Table 4. The paper's probit: only the reference applicant was called back",
    "table_a2": "Table A2. The reverse outcome: only the other applicant was called back",
    "table_b1": "Table B1. Phrases of other lengths",
    "table_b2": "Table B2. The median and the maximum, beside the 95th percentile",
    "table_b3": "Table B3. The coding of experience",
}


@dataclass(frozen=True)
class Panel:
    header: list[list[str]]  # each column's lines
    rows: list[list[str]]  # a row of one cell is a heading
    is_numeric: bool = True

    def blocks(self) -> list[list[list[str]]]:
        """The rows that no page break may part: a heading and what follows it, or an estimate and its error."""
        blocks: list[list[list[str]]] = []
        for row in self.rows:
            if blocks and (not row[0] or len(blocks[-1][-1]) == 1):
                blocks[-1].append(row)
            else:
                blocks.append([row])
        return blocks


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    panels: list[Panel]
    notes: list[str] = field(default_factory=list)

    @property
    def note(self) -> str:
        return " ".join(filter(None, self.notes))


def tables_of(warehouse: Warehouse) -> list[Table]:
    """Those that have rows."""
    found = [
        _verdicts(warehouse),
        _verdict_cells(warehouse),
        *(probit_table(warehouse, name) for name in PROBIT_TABLES),
    ]
    found += [_measure_agreement(warehouse), _table_a1(warehouse), _table_a3(warehouse)]
    return [table for table in found if table.panels]


def source_note(warehouse: Warehouse) -> str:
    # A selection such as +table_4 does not build `embeddings`.
    source = "embeddings where is_baseline" if warehouse.has("embeddings") else "estimates where spec = 'baseline'"
    embedding = warehouse.frame(f"select any_value(embedding) from {source}").item()
    notes = [SIMULATED if warehouse.is_simulated() else "", f"Baseline embedding: {embedding}." if embedding else ""]
    return " ".join(filter(None, notes))


def cell_note(warehouse: Warehouse) -> str:
    """What the cells' names mean."""
    if not warehouse.has("study", "report_compared_groups"):
        return ""
    study = warehouse.row("select cells, age_cutoffs from study")
    if not study["cells"]:
        return "The study has one cell, “all”."
    columns = joined([name.replace("applicant_group", "group").replace("_", " ") for name in study["cells"]])
    groups = set(warehouse.frame("from report_compared_groups")["applicant_group"])
    ages = (
        [f"“{name}” is {years}" for name, years in AGES.items()] if study["age_cutoffs"] and groups & set(AGES) else []
    )
    return f"A cell is the applicants of one {columns}, where “all” means any." + (
        f" In age, {joined(ages)}." if ages else ""
    )


def titled(title: str, results: pl.DataFrame) -> str:
    """A title that says which of its results were registered, if the study has a plan."""
    labels = set(results["registration"].drop_nulls())
    if len(labels) > 1:
        unplanned = results.filter(registration="exploratory")["spec_label"].unique(maintain_order=True)
        return f"{title} (registered; exploratory: {', '.join(unplanned)})"
    return title + "".join(f" ({label})" for label in labels)


def term_label(row: dict) -> str:
    if row["phrase"]:
        return f"{capitalised(row['phrase'])} ({SIGNS[row['predicted_sign']]})"
    return capitalised(row["term"].replace("_", " ").replace(":", " × ").replace("|", ", in ads with "))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def has_alternatives(name: str, estimates: pl.DataFrame) -> bool:
    """A robustness exhibit needs something beside the baseline."""
    n_needed = 1 if name in ("table_4", "table_a2") else 2
    return estimates["spec"].n_unique() >= n_needed


def probit_table(warehouse: Warehouse, name: str) -> Table:
    estimates = warehouse.frame(f"from {name} order by cell, spec_order, term_order")
    n_specs = estimates["spec"].n_unique()
    panels = []
    if has_alternatives(name, estimates):
        for cells in _groups(estimates["cell"].unique(maintain_order=True).to_list(), max(1, MAX_COLUMNS // n_specs)):
            panels.append(_probit_panel(estimates.filter(pl.col("cell").is_in(cells)), n_specs > 1))
    notes = [PROBIT_NOTE, SIGN_NOTE, cell_note(warehouse)]
    if reasons := sorted(set(estimates["status"]) - {"ok"}):
        notes.append(f"A dash means no estimate: {', '.join(reasons).replace('_', ' ')}.")
    if False in estimates["is_reliable"]:
        notes.append(
            "An unreliable fit has fewer than 5 outcomes of the rarer kind per parameter: do not trust its stars."
        )
    notes.append(agreement_note(warehouse))
    return Table(name, titled(PROBIT_TABLES[name], estimates), panels, [*notes, source_note(warehouse)])


def _groups(cells: list[str], size: int) -> Iterator[list[str]]:
    """Panels of equal width. Where one is not enough, they part at the first cell column, as women and men do."""
    by_first: dict[str, list[str]] = {}
    for cell in cells:
        by_first.setdefault(cell.split("/")[0] if len(cells) > size and "/" in cell else "", []).append(cell)
    for group in by_first.values():
        n_panels = math.ceil(len(group) / size)
        width = math.ceil(len(group) / n_panels)
        yield from (group[first : first + width] for first in range(0, len(group), width))


def _probit_panel(estimates: pl.DataFrame, names_specs: bool) -> Panel:
    columns = [
        {row["term"]: row for row in part.iter_rows(named=True)}
        for part in estimates.partition_by("cell", "spec", maintain_order=True)
    ]
    fits = [next(iter(column.values())) for column in columns]
    header = [
        [""],
        *([*fit["cell"].split("/"), *(textwrap.wrap(fit["spec_label"], 10) if names_specs else [])] for fit in fits),
    ]
    rows = [["Baseline rate", *(number(fit["baseline_rate"]) for fit in fits)]]
    # The widest specification has every term, in order.
    terms = max(columns, key=len) | {term: row for column in columns for term, row in column.items()}
    domain, has_domains = None, estimates["domain"].drop_nulls().n_unique() > 1
    for term, example in terms.items():
        if has_domains and example["domain"] != domain:
            domain = example["domain"]
            rows.append([capitalised(domain or "other terms")])
        lines = zip(*(_estimate_lines(column.get(term)) for column in columns), strict=True)
        rows += [[label, *line] for label, line in zip((term_label(example), "", ""), lines, strict=True) if any(line)]
    rows.append(["N", *(f"{fit['n']:,}" for fit in fits)])
    rows.append(["Pseudo R²", *(number(fit["pseudo_r2"]) for fit in fits)])
    if False in estimates["is_reliable"]:
        rows.append(["Reliable fit", *({True: "yes", False: "no"}.get(fit["is_reliable"], NO_NUMBER) for fit in fits)])
    return Panel(header, rows)


def _estimate_lines(row: dict | None) -> tuple[str, str, str]:
    if row is None or row["status"] != "ok":
        return NO_NUMBER if row else "", "", ""
    adjusted = "" if row["p_adjusted"] is None else f"[{p_value(row['p_adjusted'])}]"
    return number(row["estimate"]) + row["stars"], f"({number(row['std_error'])})", adjusted


def number(value: float | None, digits: int = 3) -> str:
    """A value that would round to zero gets up to two more digits, so that its sign shows. A smaller one is 0."""
    if value is None:
        return NO_NUMBER
    shown = (f"{value:.{places}f}" for places in range(digits, digits + 3) if round(value, places))
    return next(shown, "0").replace("-", "−")


def p_value(value: float | None) -> str:
    return "<0.001" if value is not None and value < 0.001 else number(value)


def pooled_verdicts(warehouse: Warehouse) -> pl.DataFrame:
    """The index and the terms that have a size, each with a name to show."""
    rows = warehouse.frame(
        """from (from overall_verdicts union all from verdicts)
        where cell = 'all' and callbacks_per_100 is not null and status != 'too_few_ads' order by term_order"""
    )
    names = [
        f"{capitalised(label)} ({SIGNS[sign]})" if order else OVERALL
        for label, sign, order in rows.select("label", "predicted_sign", "term_order").iter_rows()
    ]
    return rows.with_columns(label=pl.Series(names, dtype=pl.String))


def verdict_units(verdicts: pl.DataFrame) -> str:
    units = {
        "demands": "Each effect is that of asking for the quality against not asking. The overall one is per SD of their count.",
        "similarity": "Each effect is that of one SD of the similarity score.",
        "wording": "Each effect is that of a 0/1 variable going from 0 to 1, or of one SD.",
    }
    return " ".join(units[measure] for measure in verdicts["measure"].unique())


def _verdicts(warehouse: Warehouse) -> Table:
    verdicts = pooled_verdicts(warehouse)
    rows = [[row["label"], *_verdict_numbers(row)] for row in verdicts.iter_rows(named=True)]
    notes = [
        f"{verdict_units(verdicts)} It is positive in favour of the reference applicants. Its interval and the detectable "
        "effect are in callbacks per 100 applications.",
        NAMING_NOTE,
        SIGN_NOTE,
        agreement_note(warehouse) if "similarity" in verdicts["measure"] else "",
    ]
    for fit in verdicts.head(1).iter_rows(named=True):
        notes.append(
            f"N = {fit['n']:,} informative ads. Controls: {fit['controls'] or 'none'}. "
            f"Errors by {fit['clustered_by']} ({fit['n_clusters']:,} clusters)."
        )
    panels = [Panel(VERDICT_HEADER, rows)] if rows else []
    return Table("verdict", titled("The verdict, over all cells", verdicts), panels, [*notes, source_note(warehouse)])


def _verdict_cells(warehouse: Warehouse) -> Table:
    found = warehouse.frame(
        """from (from overall_verdicts union all from verdicts)
        qualify cell != 'all'
            and bool_or(cell = 'all' and finding in ('against_older', 'favours_older')) over (partition by term_order)
        order by term_order, cell_kind, cell"""
    )
    rows = []
    for term in found.partition_by("term_order", maintain_order=True):
        rows.append([capitalised(term["label"][0]) if term["term_order"][0] else OVERALL])
        rows += [[row["cell"], *_verdict_numbers(row)] for row in term.iter_rows(named=True)]
    notes = [
        "Each term that the pooled verdict names, in callbacks per 100 applications. Its p-values are adjusted over the cells.",
        cell_note(warehouse),
        source_note(warehouse),
    ]
    panels = [Panel(VERDICT_HEADER, rows)] if rows else []
    return Table("verdict_cells", titled("The verdict's findings, cell by cell", found), panels, notes)


def _verdict_numbers(row: dict) -> list[str]:
    interval = f"{number(row['callbacks_per_100_low'], 1)} to {number(row['callbacks_per_100_high'], 1)}"
    return [
        FINDINGS[row["finding"]],
        number(row["callbacks_per_100"], 1),
        NO_NUMBER if row["finding"] == "too_small" else interval,
        number(row["estimate"], 2),
        p_value(row["p_adjusted"]),
        number(row["detectable_per_100"], 1),
    ]


def _measure_agreement(warehouse: Warehouse) -> Table:
    rows = [
        [capitalised(row["phrase"]), f"{row['n_asked']:,}", number(row["auc"], 2), row["agreement"]]
        for row in warehouse.frame("from report_measure_agreement order by stereotype_id").iter_rows(named=True)
    ]
    header = [[""], ["Ads that ask"], ["AUC"], ["Agreement"]]
    note = (
        "The AUC is the chance that an ad that asks for the quality scores higher than one that does not. 0.5 is chance. "
        "Agreement is unknown with fewer than 10 ads of either kind."
    )
    title = "How well the paper's score follows what these ads ask for"
    return Table("measure_agreement", title, [Panel(header, rows)] if rows else [], [note, source_note(warehouse)])


def _table_a1(warehouse: Warehouse) -> Table:
    trigrams = exported(warehouse, "table_a1")
    rows = [
        [capitalised(phrase), *("; ".join(own.filter(level=level)["ngram"]) for level in ("mean", "one_sd_above"))]
        for stereotype, phrase in warehouse.frame(
            "select stereotype, phrase from stereotypes order by stereotype_id"
        ).rows()
        if len(own := trigrams.filter(stereotype=stereotype))
    ]
    header = [[""], ["At the mean score"], ["Nearest to one SD above the mean"]]
    title = "Table A1. The trigram at an ad's 95th percentile"
    notes = [agreement_note(warehouse), source_note(warehouse)]
    return Table("table_a1", title, [Panel(header, rows, False)] if rows else [], notes)


def _table_a3(warehouse: Warehouse) -> Table:
    found = warehouse.frame("select embedding, phrase, words from report_table_a3 order by embedding_id, stereotype_id")
    panels = [
        Panel([[""], [part["embedding"][0]]], [[capitalised(row[1]), row[2]] for row in part.iter_rows()], False)
        for part in found.partition_by("embedding", maintain_order=True)
    ]
    title = "Table A3. Each stereotype's nearest words, with their cosines"
    return Table("table_a3", title, panels, [source_note(warehouse)])

"""The results in plain words, for the terminal and the report. What they say of wording rests on the verdict alone."""

from dataclasses import dataclass

import polars as pl

from agelens.report.labels import UNTESTED, joined
from agelens.report.layouts import number
from agelens.warehouse import Warehouse

_NEEDED = (
    "verdicts",
    "overall_verdicts",
    "verdict_fits",
    "report_compared_groups",
    "stereotypes",
    "study",
)
_FOUND = pl.col("finding").is_in(["against_older", "favours_older"])
_WAYS = {"against_older": "more", "favours_older": "less"}
MAX_LISTED = 6


@dataclass(frozen=True)
class Words:
    """How a measure's terms are spoken of."""

    term: str
    subject: str  # of some terms
    ads: str  # that differ by one unit of a term
    overall: str = ""
    overall_ads: str = ""


WORDS = {
    "demands": Words(
        "{}",
        "Asking for {}",
        "that ask for {}",
        "the number of stereotyped demands in an ad",
        "with {sd:.1f} more of the demands that are predicted to work against them (one standard deviation)",
    ),
    "similarity": Words(
        "“{}”",
        "Wording close to {}",
        "one standard deviation closer to {}",
        "wording close to the stereotypes as a whole",
        "one standard deviation closer to the stereotypes that are predicted to work against them",
    ),
    "wording": Words("“{}”", "An ad's {}", "one standard deviation higher in {}"),
}


@dataclass(frozen=True)
class Groups:
    reference: str
    others: str


@dataclass(frozen=True)
class Findings:
    headline: str
    details: list[str]
    placebo: str
    named: list[str]  # the phrases of the stereotypes that the verdict names


def groups_of(warehouse: Warehouse) -> Groups:
    study = warehouse.row("select group_column, reference_group, age_cutoffs from study")
    if cutoffs := study["age_cutoffs"]:
        return Groups(f"applicants under {cutoffs[0]}", f"applicants of {cutoffs[0]} and over")
    others = warehouse.frame("from report_compared_groups order by applicant_group")
    names = [study["reference_group"], joined(others["applicant_group"].to_list(), "or")]
    # A code such as 0 or 1 needs its column's name.
    is_word = study["reference_group"][0].isalpha()
    return Groups(
        *(f"{name} applicants" if is_word else f"applicants with {study['group_column']} {name}" for name in names)
    )


def findings_of(warehouse: Warehouse) -> Findings | None:
    """None for a study of ads alone, or a build of only some models."""
    if not warehouse.has(*_NEEDED) or not warehouse.value("select n_applications from study"):
        return None
    groups = groups_of(warehouse)
    rows = warehouse.frame(
        """select *, true as is_index from overall_verdicts
        union all select *, false from verdicts order by cell, term_order"""
    )
    pooled = rows.filter(cell="all")
    if pooled.is_empty():
        headline = (
            "Wording is not tested, as the study has no ad text. To test variables of the ads, name them in wording."
        )
        return Findings(headline, [], "", [])
    fit, words = warehouse.row("from verdict_fits where cell = 'all'"), WORDS[pooled["measure"][0]]
    details = [_effect(row, fit, words, groups) for row in pooled.filter(_FOUND).iter_rows(named=True)]
    details += [*_rest(pooled, fit, words), *_cells(rows, words), *_basis(warehouse, fit)]
    single = pooled.filter(~pl.col("is_index"))
    named = single.filter(_FOUND).join(warehouse.frame("select stereotype as term, phrase from stereotypes"), on="term")
    return Findings(
        _headline(pooled, words, groups), details, " ".join(_placebo(warehouse, fit)), named["phrase"].to_list()
    )


def flag_counts(warehouse: Warehouse) -> dict[str, int]:
    """How many ads have each kind of flag."""
    return dict(warehouse.frame("select kind, n_ads from report_flags").iter_rows())


def registration_of(warehouse: Warehouse) -> str | None:
    """None for a study without a plan."""
    if not warehouse.has("study", "deviations") or not (when := warehouse.value("select registered_at from study")):
        return None
    had_data = warehouse.value("select (settings -> '$.plan.had_applications')::boolean from study")
    plan = f"the plan of {when}{', made when the applications file already existed' if had_data else ''}"
    specs = warehouse.frame("select spec from deviations")["spec"]
    if specs.is_empty():
        return f"Registered: this analysis follows {plan}."
    ways = f"{len(specs)} deviation{'s' if len(specs) > 1 else ''} from {plan}"
    if specs.has_nulls():
        return f"Exploratory: with {ways}, no result here is the registered one."
    return f"{'Exploratory' if 'verdict' in specs else 'Registered'} verdict, with {ways}."


def _headline(pooled: pl.DataFrame, words: Words, groups: Groups) -> str:
    if (pooled["finding"] == "too_small").all():
        return "The study is too small to tell whether wording predicts discrimination."
    said = []
    for finding in pooled.filter("is_index", pl.col("finding") != "too_small")["finding"]:
        predicts = f"predicts {_WAYS[finding]}" if finding in _WAYS else "is not found to predict"
        said.append(f"Overall, {words.overall} {predicts} discrimination against {groups.others}.")
    single = pooled.filter(~pl.col("is_index"))
    for finding, way in _WAYS.items():
        if len(found := single.filter(finding=finding)):
            subject = words.subject.format(_terms(found, words))
            said.append(f"{subject} predicts {way} discrimination against {groups.others}.")
    if single.filter(_FOUND).is_empty():
        said.append("No single kind of wording is found to predict discrimination.")
    return " ".join(said)


def _effect(row: dict, fit: dict, words: Words, groups: Groups) -> str:
    term = words.term.format(row["label"])
    if row["is_index"]:
        ads = words.overall_ads.format(sd=fit["index_sd"])
    elif row["measure"] == "wording" and row["is_dummy"]:
        ads = f"with {term}"
    else:
        ads = words.ads.format(term)
    low, high = (number(end, 1) for end in sorted(abs(row[f"callbacks_per_100_{end}"]) for end in ("low", "high")))
    return (
        f"In ads {ads}, {groups.others} lose {abs(row['callbacks_per_100']):.1f} "
        f"{'more' if row['finding'] == 'against_older' else 'fewer'} callbacks per 100 applications, relative to "
        f"{groups.reference} (95% interval {low} to {high})."
    )


def _rest(pooled: pl.DataFrame, fit: dict, words: Words) -> list[str]:
    """What could not be tested, and what the tests that found nothing could have found."""
    if "too_many_columns" in pooled["status"]:
        return ["The controls have too many levels to fit. Remove the one with the most, or merge its levels."]
    if "too_few_ads" in pooled["status"]:
        kind = "called some applicants and not others" if fit["has_ad_effects"] else "had the rarer outcome"
        return [f"Only {fit['n']:,} ads {kind}, too few for these terms and controls."]
    single = pooled.filter(~pl.col("is_index"))
    said = [
        f"The study cannot tell for {_terms(untested, words)}: {reason}."
        for status, reason in UNTESTED.items()
        if len(untested := single.filter(status=status))
    ]
    quiet = single.filter(finding="none")
    if len(sizes := quiet["detectable_per_100"].drop_nulls().sort()):
        low, high = f"{sizes[0]:.1f}", f"{sizes[-1]:.1f}"
        said.append(
            f"Where it tested and found nothing, it would usually have detected a lone effect of "
            f"{low if low == high else f'{low} to {high}'} callbacks per 100. Smaller ones may exist."
        )
    if len(blind := quiet.filter(pl.col("detectable_per_100").is_null())):
        which = "any of them" if len(blind) == len(quiet) else _terms(blind, words)
        said.append(
            f"Finding nothing says little here: with {fit['n_clusters']:,} clusters, no size of effect would usually have "
            f"been detected for {which}."
        )
    return said


def _cells(rows: pl.DataFrame, words: Words) -> list[str]:
    """Where a pooled finding also stands alone. A cell that is a whole arm, or the whole study, is not said twice."""
    parts = rows.filter(_FOUND, pl.col("cell") != "all").sort("cell_kind", "cell")
    parts = pl.concat([rows.filter(cell="all"), parts]).unique(
        ["term", "is_index", "estimate"], keep="first", maintain_order=True
    )
    found = parts.filter(pl.col("cell") != "all").sort("term_order", maintain_order=True)
    said = []
    for same in found.partition_by("term_order", "finding", maintain_order=True):
        what = "The overall finding" if same["is_index"][0] else f"The finding for {_terms(same.head(1), words)}"
        is_alike = same["finding"][0] == rows.filter(cell="all", term_order=same["term_order"][0])["finding"][0]
        said.append(f"{what} {'also holds' if is_alike else 'is reversed'} within {_some(same['cell'].to_list())}.")
    return said


def _basis(warehouse: Warehouse, fit: dict) -> list[str]:
    said = f"The verdict uses {fit['n_applications']:,} applications"
    if fit["n_applications"]:
        said += f" to {fit['n_ads']:,} ads ({fit['n']:,} of them informative)"
        controls = f"controls for {joined(fit['controls'])}" if fit["controls"] else "has no controls"
        said += f", {controls}, and has errors by {fit['clustered_by']} ({fit['n_clusters']:,} clusters)"
    if not warehouse.has("exclusions"):
        return [f"{said}."]
    left_out = warehouse.frame(
        """select unit, n, term, reason from exclusions
        where spec = 'verdict' and cell = 'all' and (unit != 'term' or reason = 'no_demand_model')
        order by unit, reason, term"""
    )
    parts = [
        f"{term or f'{n:,} {unit}s'.removesuffix('s' if n == 1 else '')} ({reason.replace('_', ' ')})"
        for unit, n, term, reason in left_out.iter_rows()
    ]
    return [f"{said}. It leaves out {joined(parts)}." if parts else f"{said}."]


def _placebo(warehouse: Warehouse, fit: dict) -> list[str]:
    if not warehouse.has("report_placebo_tests"):
        return []
    tests = {row["test"]: row for row in warehouse.frame("from report_placebo_tests").iter_rows(named=True)}
    parts = []
    if whole := tests.get("whole_verdict"):
        parts.append(f"the verdict named something in {whole['n_rejections']} of {whole['n_tests']} shuffles")
    if probit := tests.get("probit"):
        parts.append(f"the probit rejected in {probit['rejection_rate']:.0%} of its tests")
    if not parts:
        return []
    return [
        f"Placebo: with the groups shuffled {'within' if fit['has_ad_effects'] else 'across'} ads, {joined(parts)}. "
        "A sound test stays near or below 5%. Shuffling also removes confounding, so this cannot show that a finding is "
        "not due to something else about the ads or the applicants."
    ]


def _terms(rows: pl.DataFrame, words: Words) -> str:
    return joined([words.term.format(label) for label in rows["label"]])


def _some(names: list[str]) -> str:
    rest = len(names) - MAX_LISTED
    return joined([*names[:MAX_LISTED], f"{rest} more"] if rest > 1 else names)

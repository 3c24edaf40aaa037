"""The results in plain words, for the terminal and the report. What they say of wording rests on `verdicts` alone."""

from dataclasses import dataclass

import polars as pl

from agelens.warehouse import Warehouse

_NEEDED = ("verdicts", "callback_rates", "report_compared_groups", "study")


@dataclass(frozen=True)
class Groups:
    reference: str
    others: str


@dataclass(frozen=True)
class Findings:
    gap: str
    headline: str
    details: list[str]
    cautions: list[str]
    named: list[str]  # the phrases of the stereotypes that the verdict names


def groups_of(warehouse: Warehouse) -> Groups:
    study = warehouse.row(
        "select group_column, reference_group, settings -> '$.applications.groups' as named from study"
    )
    if study["named"] in (None, "null"):
        return Groups("applicants under 40", "applicants of 40 and over")
    others = warehouse.frame("from report_compared_groups order by applicant_group")
    names = [study["reference_group"], _joined(others["applicant_group"].to_list(), "or")]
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
    verdicts = warehouse.frame(
        "select verdicts.*, phrase from verdicts join stereotypes on term = stereotype order by cell, term_order"
    )
    pooled = verdicts.filter(pl.col("cell") == "all")
    gap = _gap(warehouse.frame("from callback_rates where cell = 'all'"), groups)
    if pooled.is_empty():
        return Findings(gap, "No ad has applicants of both groups, so wording cannot be tested.", [], [], [])
    details = [_effect(row, groups) for row in pooled.filter(_FOUND).iter_rows(named=True)]
    cautions = [*_probit(pooled), *_placebo(warehouse)]
    details += [*_rest(pooled), *_cells(verdicts, groups)]
    return Findings(gap, _headline(pooled, groups), details, cautions, pooled.filter(_FOUND)["phrase"].to_list())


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
    return f"{'Exploratory' if 'baseline' in specs else 'Registered'} verdict, with {ways}."


def _gap(rates: pl.DataFrame, groups: Groups) -> str:
    reference, others = (
        rates.filter("is_reference"),
        rates.filter(pl.col("applicant_group") == "all", ~pl.col("is_reference")),
    )
    if reference.is_empty() or others.is_empty():
        return (
            f"The callback gap is unknown: there are no {groups.reference if reference.is_empty() else groups.others}."
        )
    row = others.row(0, named=True)
    text = (
        f"Employers called back {reference['rate'][0]:.1%} of {groups.reference} and {row['rate']:.1%} of "
        f"{groups.others}: a gap of {100 * row['gap']:.1f} callbacks per 100 applications"
    )
    if row["gap_low"] is None:
        return text + "."
    chance = ", which chance alone could explain" if row["gap_low"] <= 0 <= row["gap_high"] else ""
    return f"{text} (95% interval {100 * row['gap_low']:.1f} to {100 * row['gap_high']:.1f}){chance}."


def _headline(pooled: pl.DataFrame, groups: Groups) -> str:
    if (pooled["finding"] == "too_small").all():
        return "The study is too small to tell whether wording predicts discrimination."
    ways = {"against_older": "more", "favours_older": "less"}
    parts = [
        f"Wording close to {_phrases(found)} predicts {way} discrimination against {groups.others}."
        for finding, way in ways.items()
        if len(found := pooled.filter(pl.col("finding") == finding))
    ]
    return " ".join(parts) or "No stereotype's wording is found to predict discrimination."


def _effect(row: dict, groups: Groups) -> str:
    low, high = sorted(abs(row[f"callbacks_per_100_{end}"]) for end in ("low", "high"))
    return (
        f"In ads one standard deviation closer to “{row['phrase']}”, {groups.others} "
        f"{'lose' if row['finding'] == 'against_older' else 'gain'} {abs(row['callbacks_per_100']):.1f} callbacks per "
        f"100 applications relative to {groups.reference} (95% interval {low:.1f} to {high:.1f})."
    )


def _rest(pooled: pl.DataFrame) -> list[str]:
    said = []
    untested, quiet = pooled.filter(pl.col("finding") == "too_small"), pooled.filter(pl.col("finding") == "none")
    if len(untested) == len(pooled):
        said.append(
            f"Only {pooled['n'][0]:,} ads called some applicants and not others; the test needs five per parameter."
        )
        if pooled["detectable_per_100"].count():
            said.append(f"At best it could have detected {_sizes(pooled)} callbacks per 100 applications.")
    elif len(untested):
        said.append(f"The study cannot tell for {_phrases(untested)}, whose scores do not vary on their own.")
    if len(unconfirmed := quiet.filter(pl.col("p_adjusted") < 0.05)):
        said.append(
            f"{_phrases(unconfirmed)} passed the within-ad test, but the check across employers did not confirm it."
        )
    if len(quiet):
        said.append(
            f"For {'the other stereotypes' if len(quiet) < len(pooled) else 'each stereotype'}, the study would usually "
            f"have detected an effect of {_sizes(quiet)} callbacks per 100 applications. Smaller ones may exist."
        )
    return said


def _cells(verdicts: pl.DataFrame, groups: Groups) -> list[str]:
    cells = verdicts.filter(pl.col("cell") != "all")
    n_cells = cells["cell"].n_unique()
    n_small = n_cells - cells.filter(pl.col("finding") != "too_small")["cell"].n_unique()
    found = cells.filter(_FOUND).group_by("phrase", "finding", maintain_order=True).agg("cell")
    said = [
        f"Taken cell by cell, “{phrase}” goes {'against' if finding == 'against_older' else 'in favour of'} "
        f"{groups.others} in {_joined(names)}."
        for phrase, finding, names in found.iter_rows()
    ]
    if n_small > 0 and (verdicts["finding"] != "too_small").any():
        said.append(f"{n_small} of the {n_cells} cells {'is' if n_small == 1 else 'are'} too small to judge alone.")
    return said


def _probit(pooled: pl.DataFrame) -> list[str]:
    starred = pooled.filter(~_FOUND, pl.col("n_significant_probits") > 0).sort(
        "n_significant_probits", descending=True, maintain_order=True
    )
    if starred.is_empty():
        return []
    names = [
        f"“{row['phrase']}” ({row['n_significant_probits']} of {row['n_probits']} cells)"
        for row in starred.iter_rows(named=True)
    ]
    return [
        f"The paper's probit is significant for wording that the verdict does not name: {_joined(names)}. "
        "Chance stars one result in twenty. The probit also mistakes wording that raises "
        "everybody's callbacks for discrimination, since an employer who calls more people more often calls only one."
    ]


def _placebo(warehouse: Warehouse) -> list[str]:
    rates = dict(warehouse.frame("select test, rejection_rate from report_placebo_tests").iter_rows())
    labels = {"probit": "the probit rejected in {:.0%} of its tests", "within_ad": "the within-ad test in {:.0%}"}
    labels["verdict"] = "the verdict in {:.1%}"
    if "probit" not in rates:
        return []
    worst = warehouse.row(
        """select phrase, rejection_rate from placebo join stereotypes on term = stereotype
        where test = 'probit' order by rejection_rate desc, stereotype_id limit 1"""
    )
    return [
        "Placebo: with the groups shuffled within ads, so that there is no discrimination, "
        f"{_joined([label.format(rates[test]) for test, label in labels.items() if test in rates])}. "
        f"The probit's worst was “{worst['phrase']}”, at {worst['rejection_rate']:.0%}. A sound test stays near or below 5%."
    ]


def _sizes(rows: pl.DataFrame) -> str:
    low, high = (f"{size:.1f}" for size in rows["detectable_per_100"].drop_nulls().sort().gather([0, -1]))
    return low if low == high else f"{low} to {high}"


def _phrases(rows: pl.DataFrame) -> str:
    return _joined([f"“{phrase}”" for phrase in rows["phrase"]])


def _joined(parts: list[str], word: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else "".join(parts)

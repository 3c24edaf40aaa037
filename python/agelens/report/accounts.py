"""The tables that account for the results: the ledger of rows, the verdict beside Table 4, and the placebo."""

from typing import Any

from agelens.report.agreement import agreement_note
from agelens.report.labels import REASONS
from agelens.report.layouts import FINDINGS, NO_NUMBER, Panel, Table, capitalised, number, source_note
from agelens.warehouse import Warehouse

PARTS = {
    "scores": "Ads, for the scores",
    "gaps": "Applications, for the raw {outcome} gaps",
    "controlled_gaps": "Applications, for the {outcome} gaps with controls",
    "verdict": "Applications, for the verdict",
    "informative_ads": "Ads that inform the verdict",
    "pairs": "Applications, for the paper's pairs",
    "table_4": "Pairs, for the paper's probit",
}
OPPOSITE = "A star of the other sign can come from chance, from a cell that differs, or from a change in everybody's callbacks."
DIFFERENCES = {
    "no_probit": "The probit has no estimate.",
    "only_the_demand": "The verdict rests on whether the ad asks for it, and the probit on the score{auc}. On the score, "
    "the verdict would not name it either.",
    "only_pooled": "The verdict pools all cells. The probit has only one cell's pairs at a time, and so sees less.",
    "not_tested": "The verdict had too little to test it, so nothing confirms the stars.",
    "only_the_score": "On the score{auc}, the verdict would name it too. On whether the ad asks for it, it does not.",
    "only_unreliable": "Only unreliable fits star it.",
    "chance_or_popularity": "Chance stars one result in twenty, and wording that moves everybody's callbacks also moves "
    "the probit. The verdict allows for both.",
}


def account_tables(warehouse: Warehouse) -> list[Table]:
    return [
        table for table in (_ledger(warehouse), _comparison(warehouse), _placebo(warehouse)) if table.panels[0].rows
    ]


def _ledger(warehouse: Warehouse) -> Table:
    rows = []
    for part in warehouse.frame("from report_ledger order by line").partition_by(
        "part", "outcome", maintain_order=True
    ):
        totals = [f"{part.filter(step=step)['n'].sum():,}" for step in ("read", "left_out", "used")]
        rows.append([PARTS[part["part"][0]].format(outcome=part["outcome"][0]), *totals])
        rows += [
            [f"– {REASONS.get(reason, reason.replace('_', ' '))}", "", f"({n:,})", ""]
            for reason, n in part.filter(step="left_out")["reason", "n"].iter_rows()
        ]
    header = [[""], ["Read"], ["Left out"], ["Used"]]
    return Table("ledger", "What was read, left out and used", [Panel(header, rows)], [source_note(warehouse)])


def _comparison(warehouse: Warehouse) -> Table:
    found = warehouse.frame(
        """from report_comparison where finding in ('against_older', 'favours_older') or n_more + n_less > 0
        order by finding not in ('against_older', 'favours_older'), stereotype_id"""
    )
    rows = [
        [capitalised(row["phrase"]), FINDINGS[row["finding"]], _stars(row), _difference(row)]
        for row in found.iter_rows(named=True)
    ]
    header = [[""], ["Verdict"], ["Starred cells"], ["Why they differ"]]
    notes = [
        "Each stereotype that the verdict names or the probit stars. More and less are of discrimination.",
        agreement_note(warehouse),
        source_note(warehouse),
    ]
    return Table("comparison", "The verdict beside the paper's probit", [Panel(header, rows, False)], notes)


def _stars(row: dict[str, Any]) -> str:
    ways = " and ".join(f"{row[f'n_{way}']} {way}" for way in ("more", "less") if row[f"n_{way}"])
    unreliable = f" ({row['n_unreliable']} unreliable)" if row["n_unreliable"] else ""
    return f"{ways or 'none'}, of {row['n_cells']}{unreliable}"


def _difference(row: dict[str, Any]) -> str:
    auc = "" if row["auc"] is None else f" (AUC {number(row['auc'], 2)})"
    said = [DIFFERENCES[row["difference"]].format(auc=auc)] if row["difference"] else []
    if row["has_opposite_star"]:
        said.append(OPPOSITE)
    return " ".join(said) or "They agree."


def _placebo(warehouse: Warehouse) -> Table:
    found = warehouse.frame("select phrase, probit, within_ad, verdict from report_placebo order by stereotype_id")
    rows = [
        [capitalised(phrase), *(NO_NUMBER if rate is None else f"{rate:.0%}" for rate in rates)]
        for phrase, *rates in found.iter_rows()
    ]
    shuffles = warehouse.value("select coalesce(settings ->> '$.options.placebo_shuffles', '') from study")
    note = (
        f"From {shuffles} shuffles, so a single row is rough. The probit is tested in each cell. "
        "Shuffling removes confounding too, so it cannot show that there is none."
    )
    header = [[""], ["Probit"], ["Within-ad test"], ["Verdict"]]
    title = "Placebo: false rejections once the groups are shuffled"
    return Table("placebo", title, [Panel(header, rows)], [note, source_note(warehouse)])

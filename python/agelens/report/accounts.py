"""The tables that account for the results: the ledger of rows, the verdict beside Table 4, and the placebo."""

from typing import Any

from agelens.report.agreement import agreement_note
from agelens.report.labels import REASONS
from agelens.report.layouts import FINDINGS, NO_NUMBER, Panel, Table, capitalised, number, source_note
from agelens.warehouse import Warehouse

PARTS = {
    "scores": "Scores: ads",
    "gaps": "Raw {outcome} gaps: applications",
    "controlled_gaps": "The {outcome} gaps with controls: applications",
    "verdict": "The verdict: applications",
    "informative_ads": "The verdict: informative ads",
    "pairs": "The paper's pairs: applications",
    "table_4": "The paper's probit: pairs",
}
DIFFERENCES = {
    "opposite_sign": "A star has the other sign. The probit takes each cell alone, and also responds to wording that moves "
    "everybody's callbacks.",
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
    for row in warehouse.frame("from report_ledger order by line").iter_rows(named=True):
        if row["step"] == "read":
            rows.append([PARTS[row["part"]].format(**row)])
        if row["step"] == "left_out":
            rows.append([f"Less: {REASONS.get(row['reason'], row['reason'].replace('_', ' '))}", f"−{row['n']:,}"])
        else:
            rows.append([capitalised(row["step"]), f"{row['n']:,}"])
    title = "What was read, left out and used"
    return Table("ledger", title, [Panel([[""], ["N"]], rows)], [source_note(warehouse)])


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
    return DIFFERENCES[row["difference"]].format(auc=auc) if row["difference"] else "They agree."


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

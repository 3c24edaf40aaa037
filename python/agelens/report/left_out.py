"""What was left out of each part of the results, in words."""

from agelens.report.labels import REASONS
from agelens.warehouse import Warehouse

PARTS = {
    "everything": "",
    "scores": " from the scores",
    "wording": " of {term}",
    "gaps": " from the {outcome} gaps",
    "controlled_gaps": " from the {outcome} gaps with controls",
    "pairs": " from the paper's pairs",
    "table_4": " from Table 4",
}


def left_out(warehouse: Warehouse, with_rows: bool = True) -> list[tuple[str, str]]:
    """What, and why. Each reason of one part has its own count. Beside rows, there are controls and values."""
    rows = warehouse.frame(
        """from report_exclusions where ? or unit in ('control', 'value')
        order by list_position(?, part), outcome, term, unit, n desc, reason""",
        with_rows,
        list(PARTS),
    )
    said = []
    for part in rows.partition_by("part", "outcome", "term", "unit", maintain_order=True):
        first, total = part.row(0, named=True), part["n"].sum()
        what = f"{total:,} {first['unit'].replace('_', ' ')}{'s' if total > 1 else ''}"
        if first["unit"] == "control":
            what = f"the control {first['term']}"
        reasons = [
            REASONS.get(reason, reason.replace("_", " ")) + (f" ({n:,})" if len(part) > 1 else "")
            for reason, n in part["reason", "n"].iter_rows()
        ]
        said.append((what + PARTS[first["part"]].format(**first), "; ".join(reasons)))
    study = warehouse.row("select unfit_cells, n_ads > 0 or len(wording) > 0 as has_cells from study")
    if study["unfit_cells"] and study["has_cells"]:
        why = "it would lose applications or make many tiny cells. To insist, name it in cells"
        said += [(f"{name} from the default cells", why) for name in study["unfit_cells"]]
    return said

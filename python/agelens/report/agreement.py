"""How well the paper's score follows what the ads ask for. It is said wherever a score is shown."""

from agelens.warehouse import Warehouse


def agreement_note(warehouse: Warehouse) -> str:
    """Empty where too few ads ask for anything."""
    if not warehouse.has("report_measure_agreement"):
        return ""
    known = warehouse.frame("from report_measure_agreement where agreement != 'unknown' order by auc, stereotype_id")
    if known.is_empty():
        return ""
    poor = [f"{phrase} ({auc:.2f})" for phrase, auc in known.filter(agreement="poor")["phrase", "auc"].iter_rows()]
    mean = known["auc"].to_numpy().mean()
    note = (
        f"On these ads, the paper's score follows the demand of its name with a mean AUC of {mean:.2f} (0.5 is chance)."
    )
    return f"{note} It does so poorly for {', '.join(poor)}." if poor else note

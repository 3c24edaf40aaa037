"""What the terminal and the report say of the review, the earlier run, reposts and ads without an employer."""

from agelens.errors import listed
from agelens.warehouse import Warehouse

SHOWN_IDS = 3


def audit_in_words(warehouse: Warehouse) -> list[str]:
    """A sentence or two for each of them that this run has."""
    lines = []
    counts = warehouse.row("from report_audit") if warehouse.has("report_audit") else {}
    if counts.get("n_undecided") or counts.get("n_confirmed") or counts.get("n_dismissed"):
        lines.append(
            "Flags: {n_undecided:,} to review, {n_confirmed:,} confirmed, {n_dismissed:,} dismissed. "
            "An employer's repeated sentence is one flag. See tables/flags.xlsx.".format(**counts)
        )
    if counts.get("n_unmatched"):
        ids = warehouse.frame("select flag_id from unmatched_reviews order by flag_id")["flag_id"]
        lines.append(
            f"Ids in the review file that match no flag: {len(ids):,} ({listed(ids, SHOWN_IDS)}). "
            "The wording has gone or changed, or the id is mistyped. They are in unmatched_reviews."
        )
    if counts.get("is_compared"):
        lines.append(
            "Since the earlier run: {n_new:,} new, {n_continuing:,} continuing, {n_gone:,} gone, "
            "dismissed flags aside. They are in flag_changes.".format(**counts)
        )
    if counts.get("n_reposts"):
        lines.append(
            "Reposts: {n_reposts:,}. Each counts with its original when employers are ranked.".format(**counts)
        )
    if counts.get("n_without_employer"):
        lines.append(
            "Ads with no employer: {n_without_employer:,}, of which {n_flagged_without_employer:,} flagged. "
            "They are ranked as ads, and left out of the employers' ranking.".format(**counts)
        )
    return lines

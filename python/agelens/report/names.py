"""The names that a report's files can have. Which ones it gets depends on the study."""

import re

_FIGURES = r"verdict|gaps|specification_curve|figure_(1|3|4|5|5_\d+|a2|a3|a4|(6|7|8|b1|b2)[ab]?)"
_LATEX = r"verdict|gaps|balance|verdict_cells|ledger|comparison|placebo|measure_agreement|all_tables|table_(4|a1|a2|a3|b1|b2|b3)"


def may_write(name: str) -> bool:
    """`name` is a path from the output folder, such as figures/figure_1.pdf."""
    folder, _, file = name.rpartition("/")
    if folder == "figures":
        return bool(re.fullmatch(rf"({_FIGURES})\.(svg|pdf)", file))
    if folder == "tables":
        from agelens.report.write import ACCOUNTS, EXHIBITS, RESULTS

        data = [f"{table}.csv" for table in (*RESULTS, *EXHIBITS, *ACCOUNTS, "estimation_sample", "application_sample")]
        others = ["tables.xlsx", "flags.xlsx", "estimation_sample.dta", "application_sample.dta", "refit.R", "refit.do"]
        return file in data + others or bool(re.fullmatch(rf"({_LATEX})\.tex", file))
    return name == "report.html"

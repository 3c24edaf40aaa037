"""Which of the written files go with each exhibit of the page, and which hold the whole study."""

from collections.abc import Collection

# The CSV files of each exhibit whose data have another name.
DATA = {
    "verdict": {"CSV": "verdicts", "CSV of the overall finding": "overall_verdicts"},
    "verdict_cells": {"CSV": "verdicts", "CSV of the overall finding": "overall_verdicts"},
    "figure_6": {"CSV": "table_4"},
    "figure_7": {"CSV": "table_a2"},
    "figure_a3": {"CSV": "figure_5"},
    "figure_a4": {"CSV": "figure_5"},
    "figure_b1": {"CSV": "table_b1"},
    "figure_b2": {"CSV": "table_b2"},
}
WHOLE = {
    "Every table, and the results as numbers": ["tables.xlsx"],
    "Every table in one LaTeX article": ["all_tables.tex"],
    "Every flag, to read and review": ["flags.xlsx"],
    "The sample of applications": ["application_sample.csv", "application_sample.dta"],
    "The sample of the paper's pairs": ["estimation_sample.csv", "estimation_sample.dta"],
    "Scripts that refit the results from the samples": ["refit.R", "refit.do"],
}


class Downloads:
    """Links to the files that were written, by their paths from the page."""

    def __init__(self, written: Collection[str]) -> None:
        self._written = written

    def of_table(self, name: str) -> dict[str, str]:
        return self._only_written({**_data(name), "LaTeX": f"tables/{name}.tex"})

    def of_figure(self, name: str, exhibit: str) -> dict[str, str]:
        return self._only_written({"PDF": f"figures/{name}.pdf", "SVG": f"figures/{name}.svg", **_data(exhibit)})

    def listed(self) -> dict[str, dict[str, str]]:
        named = {name for names in WHOLE.values() for name in names}
        data = sorted({path.removeprefix("tables/") for path in self._written if path.endswith(".csv")} - named)
        groups = {
            what: self._only_written({name: f"tables/{name}" for name in names})
            for what, names in (WHOLE | {"Each result and exhibit as data": data}).items()
        }
        return {what: links for what, links in groups.items() if links}

    def _only_written(self, links: dict[str, str]) -> dict[str, str]:
        return {label: path for label, path in links.items() if path in self._written}


def _data(name: str) -> dict[str, str]:
    return {label: f"tables/{stem}.csv" for label, stem in DATA.get(name, {"CSV": name}).items()}

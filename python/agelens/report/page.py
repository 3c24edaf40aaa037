"""report.html: one file, with nothing to fetch."""

import json
import platform
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from agelens.report.agreement import agreement_note
from agelens.report.downloads import Downloads
from agelens.report.drawing import labels_width, size_of
from agelens.report.figures import Figure
from agelens.report.findings import findings_of, groups_of, registration_of
from agelens.report.gaps import balance_in_words, gap_in_words
from agelens.report.highlight import excerpt, pieces
from agelens.report.labels import KINDS, NOT_LEGAL, REQUIREMENTS, SIMULATED
from agelens.report.layouts import SIGN_NOTE, Table, cell_note
from agelens.report.left_out import left_out
from agelens.report.quotes import exported
from agelens.report.rankings import ads_named, what_to_read
from agelens.report.templates import render
from agelens.warehouse import Warehouse

LIBRARIES = ("agelens", "dbt-core", "dbt-duckdb", "duckdb", "numpy", "polars", "scipy", "statsmodels")
MAX_EXAMPLE_CHARACTERS = 6000


@dataclass(frozen=True)
class Picture:
    figure: Figure
    svg: str
    phone_svg: str | None

    @property
    def width(self) -> int:
        return size_of(self.svg)[0]

    @property
    def labels_width(self) -> float:
        return labels_width(self.svg)


def page(warehouse: Warehouse, tables: list[Table], pictures: list[Picture], downloads: Downloads) -> str:
    def rows(sql: str) -> list[dict[str, Any]]:
        return warehouse.frame(sql).to_dicts()

    study, findings = warehouse.row("from study"), findings_of(warehouse)
    return render(
        "report.html",
        study=study,
        findings=findings,
        groups=findings and groups_of(warehouse),
        simulated=SIMULATED if study["is_simulated"] else None,
        not_legal=NOT_LEGAL,
        tables={table.name: table for table in tables},
        pictures=pictures,
        downloads=downloads,
        cell_note=cell_note(warehouse),
        sign_note=SIGN_NOTE,
        embeddings=rows("from embeddings order by embedding_id"),
        left_out=left_out(warehouse, with_rows=False),
        gap=findings and gap_in_words(warehouse),
        balance=balance_in_words(warehouse),
        pair_outcomes={row["pair_outcome"]: row for row in rows("from pair_outcomes where share is not null")},
        signs={row["agreement"]: row for row in rows("from predicted_signs")},
        agreement_note=agreement_note(warehouse),
        deviations=rows("from deviations"),
        registration=registration_of(warehouse),
        examples=_examples(warehouse),
        audit=what_to_read(warehouse),
        kinds=KINDS,
        requirements=REQUIREMENTS,
        one_ad=_one_ad(warehouse),
        agreement=rows("from report_embedding_agreement order by embedding"),
        curve=rows("from report_specification_curve order by n_more + n_less desc, stereotype_id"),
        aucs={row["phrase"]: row["auc"] for row in rows("from report_measure_agreement where agreement != 'unknown'")},
        comparison=rows(
            "from report_comparison where difference is not null or has_opposite_star order by stereotype_id"
        ),
        **_record(json.loads(study["settings"])),
    )


def _examples(warehouse: Warehouse) -> dict[str, list[dict[str, Any]]]:
    found = warehouse.frame("from report_wording_examples order by stereotype_id, ad_rank")
    found = found.join(ads_named(warehouse, found["ad_id"]), on="ad_id", maintain_order="left")
    examples: dict[str, list[dict[str, Any]]] = {}
    for ad in found.iter_rows(named=True):
        marked = excerpt(ad["text"], [(start, end, ad["phrase"]) for start, end in ad["spans"]])
        examples.setdefault(ad["phrase"], []).append(ad | {"pieces": marked})
    return examples


def _one_ad(warehouse: Warehouse) -> dict[str, Any] | None:
    for ad in exported(warehouse, "figure_2").iter_rows(named=True):
        spans = warehouse.frame(
            """select start_offset, end_offset, phrase from top_phrases([?], 2)
            join report_featured_stereotypes using (stereotype)
            where end_offset <= ? order by featured_order, phrase_rank""",
            ad["ad_id"],
            MAX_EXAMPLE_CHARACTERS,
        )
        text = ad["text"][:MAX_EXAMPLE_CHARACTERS] + ("…" if len(ad["text"]) > MAX_EXAMPLE_CHARACTERS else "")
        quotes: dict[str, list[str]] = {}
        for start, end, phrase in spans.iter_rows():
            quotes.setdefault(phrase, []).append(text[start:end])
        return ad | {"pieces": pieces(text, spans.iter_rows()), "quotes": quotes}
    return None


def _record(settings: dict[str, Any]) -> dict[str, Any]:
    files = [
        (name, settings[name]) for name in ("ads", "applications", "stereotypes", "demands", "review", "rules", "plan")
    ]
    files += [(f"vectors: {each['name']}", each) for each in settings["vectors"]]
    choices = {key: value for key, value in settings["applications"].items() if key not in ("file", "sha256")}
    choices |= {"ngram_sizes": settings["ngram_sizes"], **settings["verdict"], **settings["options"]}
    choices |= {f"training of {each['name']}": each.get("training") for each in settings["vectors"]}
    return {
        "inputs": [(name, each["file"], each["sha256"]) for name, each in files if each["file"]],
        "code_digest": settings["code"]["sha256"],
        "choices": {
            key: json.dumps(value, ensure_ascii=False) for key, value in choices.items() if value not in (None, [], {})
        },
        "versions": {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES},
    }

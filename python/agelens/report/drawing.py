"""From a chart to its SVG and PDF. Drawing is most of what a report costs, so an unchanged chart is not drawn again."""

import re
import textwrap
from collections.abc import Callable
from importlib.metadata import version

from agelens import digest
from agelens.errors import printable
from agelens.report import vega
from agelens.report.charts import Chart
from agelens.report.templates import render

LINE_PIXELS = 14
CHARACTER_PIXELS = 5.6
_KEYED = re.compile(r"<!--chart (\w+)--><svg.*?</svg>", re.DOTALL)

Reader = Callable[[str], bytes | None]  # a file of the earlier report by its name, if it is as we wrote it


class Drawer:
    """A picture stands in the page behind its chart's digest, by which the next run finds it."""

    def __init__(self, earlier: Reader) -> None:
        self._earlier = earlier
        self._pictures = {found[1]: found[0] for found in _KEYED.finditer((earlier("report.html") or b"").decode())}

    def pictures(self, charts: list[Chart]) -> list[str]:
        keys = [digest.of_value([chart, version("vl-convert-python")]) for chart in charts]
        new = {key: chart for key, chart in zip(keys, charts, strict=True) if key not in self._pictures}
        for key, svg in zip(new, vega.in_another_process(vega.svg_of, list(new.values())), strict=True):
            self._pictures[key] = f"<!--chart {key}-->{svg}"
        return [self._pictures[key] for key in keys]

    def pdfs(self, svgs: dict[str, str]) -> dict[str, bytes]:
        """Both are keyed by the figure's path without its suffix."""
        kept = {
            name: pdf
            for name, svg in svgs.items()
            if self._earlier(f"{name}.svg") == svg.encode() and (pdf := self._earlier(f"{name}.pdf"))
        }
        new = [name for name in svgs if name not in kept]
        return kept | dict(zip(new, vega.in_another_process(vega.pdf_of, [svgs[name] for name in new]), strict=True))


def drawn(chart: Chart, footer: str) -> str:
    return with_footer(vega.svg_of(chart), footer)


def with_footer(picture: str, footer: str) -> str:
    """The footer travels with an exported picture: its key, its embedding, and whether it is simulated."""
    width, height = size_of(picture)
    lines = textwrap.wrap(printable(footer), int(width / CHARACTER_PIXELS))
    return render("figure.svg", picture=picture, width=width, height=height, lines=lines, step=LINE_PIXELS)


def size_of(picture: str) -> tuple[int, int]:
    width, height = re.findall(r'viewBox="0 0 (\d+) (\d+)"', picture)[0]
    return int(width), int(height)


def labels_width(picture: str) -> float:
    """Vega moves a picture's panels to the right by the width of the labels beside them."""
    return float(re.findall(r"translate\(([\d.]+),", picture)[0])


def files_of(name: str, svg: str) -> dict[str, bytes]:
    return {f"{name}.svg": svg.encode(), f"{name}.pdf": vega.pdf_of(svg)}

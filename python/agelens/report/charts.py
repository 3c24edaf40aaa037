"""The kinds of chart, as Vega-Lite. Users' text enters only as data values, never as a field or an expression."""

import math
import textwrap
from typing import Any

import polars as pl

from agelens.errors import printable

Chart = dict[str, Any]

# Okabe and Ito's colours, which stay apart under each kind of colour blindness. Series differ in shape as well.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9"]
SHAPES = [
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "cross",
    "triangle-down",
]  # one fewer, so that pairs do not repeat
GREY = "#767676"
BIN_WIDTH = 0.02
# Labels are cut at a number of characters. With a limit in pixels, measuring them takes a third of the drawing.
CONFIG: Chart = {
    "aria": False,  # a label on each mark doubles the size, and the tables have the numbers
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "view": {"stroke": "#d9d9d9"},
    "axisY": {"labelExpr": "truncate(datum.label, 34)"},
    "axisX": {"labelSeparation": 5},
    "axis": {
        "labelFontSize": 11,
        "titleFontSize": 11,
        "titleFontWeight": "normal",
        "gridColor": "#eeeeee",
        "labelLimit": 0,
    },
    "header": {
        "labelFontSize": 11,
        "labelFontWeight": "bold",
        "labelPadding": 4,
        "labelLimit": 0,
        "labelExpr": "truncate(datum.value, 24)",
    },
    "legend": {
        "orient": "top",
        "title": None,
        "labelFontSize": 11,
        "labelLimit": 0,
        "labelExpr": "truncate(datum.label, 45)",
        "columns": 4,
        "symbolOpacity": 1,
    },
}


def intervals(
    rows: pl.DataFrame,
    axis: str,
    columns: int = 5,
    width: int = 112,
    series: list[str] | None = None,
    colours: list[str] = COLOURS,
    is_offset: bool = True,
    number_format: str = "~f",
) -> Chart:
    """A point and an interval for each `label`, in each `panel` and `series`. `is_filled` fills the point."""
    series = [printable(name) for name in series or rows["series"].unique(maintain_order=True)]
    n_lines = len(series) if is_offset else 1
    legend = {} if len(series) > 1 else {"legend": None}
    colour = {"field": "series", "type": "nominal", "scale": {"domain": series, "range": colours}, **legend}
    place: Chart = {
        "y": {
            **_ordered("label"),
            "title": None,
            "axis": {"ticks": False, "labelPadding": 6, "grid": n_lines > 1, "tickBand": "extent"},
        }
    }
    if n_lines > 1:
        place["yOffset"] = {"field": "series", "type": "nominal", "scale": {"domain": series, "paddingOuter": 0.5}}
    x = {
        "type": "quantitative",
        "title": textwrap.wrap(axis, width // 5),
        "axis": {"tickCount": max(3, width // 60), "format": number_format, "labelFlush": True},
    }
    shape = {"field": "series", "type": "nominal", "scale": {"domain": series, "range": SHAPES}, **legend}
    point = {**place, "x": {**x, "field": "estimate"}, "color": colour, "shape": shape}
    layers = [
        {
            "transform": [{"aggregate": [{"op": "count", "as": "n"}]}],
            "mark": {"type": "rule", "color": GREY},
            "encoding": {"x": {"datum": 0}},
        },
        {
            "mark": {"type": "rule", "strokeWidth": 1.3},
            "encoding": {**place, "x": {**x, "field": "ci_low"}, "x2": {"field": "ci_high"}, "color": colour},
        },
        {"mark": {"type": "point", "size": 30, "opacity": 1, "fill": "white", "strokeWidth": 1.3}, "encoding": point},
        {
            "transform": [{"filter": "datum.is_filled"}],
            "mark": {"type": "point", "size": 36, "opacity": 1, "filled": True},
            "encoding": point,
        },
    ]
    height = rows["label"].n_unique() * (17 if n_lines == 1 else 8 * n_lines + 5)
    return _panels(rows, {"layer": layers, "width": width, "height": height}, columns)


def histograms(rows: pl.DataFrame, axis: str, unit: str, columns: int = 3, width: int = 190) -> Chart:
    """The share of `n` in each `bin`, for each `panel`, and each `row` if there is one. `mark` draws a line."""
    panel = [name for name in ("row", "panel") if name in rows.columns]
    rows = rows.with_columns(end=pl.col("bin") + BIN_WIDTH, share=pl.col("n") / pl.col("n").sum().over(panel))
    x = {
        "type": "quantitative",
        "title": axis,
        "axis": {"tickCount": max(3, width // 45), "format": "~f", "grid": False},
        "scale": {"zero": False},
    }
    y = {
        "field": "share",
        "type": "quantitative",
        "title": f"Share of {unit}",
        "axis": {"format": "~%", "tickCount": 3},
    }
    layers: list[Chart] = [
        {
            "mark": {"type": "rect", "color": COLOURS[0]},
            "encoding": {"x": {**x, "field": "bin"}, "x2": {"field": "end"}, "y": y, "y2": {"datum": 0}},
        }
    ]
    if "mark" in rows.columns:
        layers.append(
            {
                "mark": {"type": "rule", "color": COLOURS[1], "strokeWidth": 2},
                "encoding": {"x": {**x, "field": "mark", "aggregate": "max"}},
            }
        )
    return _panels(rows, {"layer": layers, "width": width, "height": 85 if "row" in panel else 130}, columns)


def lines(
    rows: pl.DataFrame, across: str, up: str, width: int = 125, level: float | None = None, is_log: bool = False
) -> Chart:
    """A share `y` against `x`, for each `series` and each `panel` if there is one. `level` draws a line across."""
    series = {"field": "series", "type": "nominal", "sort": None}
    scale = {"type": "log", "nice": False} if is_log else {}
    ticks = {"format": "~s", "values": [10**power for power in range(9)]} if is_log else {}
    encoding = {
        "x": {"field": "x", "type": "quantitative", "title": across, "scale": scale, "axis": ticks},
        "y": {"field": "y", "type": "quantitative", "title": up, "axis": {"format": "~%", "tickCount": 5}},
        "color": {**series, "scale": {"range": COLOURS}, "legend": {"symbolType": "stroke"}},
        "strokeDash": series,
    }
    layers: list[Chart] = [{"mark": {"type": "line", "strokeWidth": 1.8}, "encoding": encoding}]
    if level:
        layers.insert(0, {"mark": {"type": "rule", "color": "#bbbbbb"}, "encoding": {"y": {"datum": level}}})
    return _panels(rows, {"layer": layers, "width": width, "height": min(width, 240)}, columns=5)


def stacked(chart: Chart, width: int) -> Chart:
    """The same panels one below another, each with its own axis, for a narrow screen."""
    config = CONFIG | {"legend": CONFIG["legend"] | {"columns": 2}}
    resolve = {"axis": {"x": "independent"}}
    return chart | {"columns": 1, "spec": chart["spec"] | {"width": width}, "resolve": resolve, "config": config}


def _panels(rows: pl.DataFrame, inner: Chart, columns: int) -> Chart:
    for name in {"label", "panel", "row"} & set(rows.columns):
        rows = rows.with_columns(pl.int_range(pl.len()).alias("at")).with_columns(
            pl.col("at").min().over(name).alias(f"{name}_order")
        )
    values = [
        {key: printable(value) if isinstance(value, str) else value for key, value in row.items()}
        for row in rows.iter_rows(named=True)
    ]
    chart = {"data": {"values": values}, "config": CONFIG}
    if "row" in rows.columns:
        header = {"labelAngle": 0, "labelAlign": "left"}
        facet = {"row": {**_ordered("row"), "header": header}, "column": _ordered("panel")}
        return chart | {"facet": facet, "spec": inner, "spacing": 10}
    if "panel" not in rows.columns:
        return chart | inner
    count = rows["panel"].n_unique()
    n_rows = math.ceil(count / columns)
    columns = math.ceil(count / n_rows)
    return chart | {"facet": _ordered("panel"), "spec": inner, "columns": columns, "spacing": 12}


def _ordered(field: str) -> Chart:
    """A field whose values keep the order in which they first stand in the rows."""
    return {"field": field, "type": "nominal", "title": None, "sort": {"field": f"{field}_order", "op": "min"}}

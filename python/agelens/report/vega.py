"""Vega-Lite charts as SVG. vl-convert keeps Python's lock while it draws, so a report runs this file as a program."""

import json
import subprocess
import sys
from typing import Any

import vl_convert


def svg_of(chart: dict[str, Any]) -> str:
    return vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])


def in_another_process(charts: list[dict[str, Any]]) -> list[str]:
    if not charts:
        return []
    done = subprocess.run([sys.executable, "-P", __file__], input=json.dumps(charts).encode(), capture_output=True)
    if done.returncode:
        raise RuntimeError(f"The figures could not be drawn: {done.stderr.decode(errors='replace')}")
    return json.loads(done.stdout)


if __name__ == "__main__":
    json.dump([svg_of(chart) for chart in json.load(sys.stdin)], sys.stdout)

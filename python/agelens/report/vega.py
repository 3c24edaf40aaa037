"""Charts as SVG, and SVG as PDF. vl-convert keeps Python's lock while it works, so a report runs this file as a program."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any, TypeVar

import vl_convert

Given = TypeVar("Given")
Made = TypeVar("Made")


def svg_of(chart: dict[str, Any]) -> str:
    return vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])


def pdf_of(svg: str) -> bytes:
    return vl_convert.svg_to_pdf(svg)


def in_another_process(convert: Callable[[Given], Made], items: list[Given]) -> list[Made]:
    """`convert` is one of the two functions above."""
    if not items:
        return []
    # A pipe would be fed a little at a time, with a wait for Python's lock before each piece.
    with tempfile.TemporaryFile() as given:
        pickle.dump(items, given)
        given.seek(0)
        done = subprocess.run([sys.executable, "-P", __file__, convert.__name__], stdin=given, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"The figures could not be drawn: {done.stderr.decode(errors='replace')}")
    return pickle.loads(done.stdout)


if __name__ == "__main__":
    named: dict[str, Callable[[Any], object]] = {"svg_of": svg_of, "pdf_of": pdf_of}
    pickle.dump([named[sys.argv[1]](item) for item in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)

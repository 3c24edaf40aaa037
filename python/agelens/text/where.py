"""Most texts need no repair, so each repair sees only those that a vectorised test picks out."""

from collections.abc import Callable

import polars as pl


def where(texts: pl.Series, test: str | pl.Series, repair: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """The test is a pattern to look for, or a mask."""
    places = (texts.str.contains(test) if isinstance(test, str) else test).arg_true()
    return texts if places.is_empty() else texts.clone().scatter(places, repair(texts[places]))


def each(repair: Callable[[str], str]) -> Callable[[pl.Series], pl.Series]:
    """A repair of one text, as a repair of many."""
    return lambda texts: pl.Series([repair(text) for text in texts], dtype=pl.String)

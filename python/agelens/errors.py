"""The two ways in which a job fails."""

import difflib
import re
from collections.abc import Iterable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class InputError(Exception):
    """The user can put it right. The message is one line that names the file, place, cause and fix."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(" ".join(message.split())))


class BuildError(Exception):
    """A model or a data test failed on input that was accepted."""


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot drive a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object, limit: int = 60) -> str:
    text = str(value)
    return f'"{text[:limit]}…"' if len(text) > limit else f'"{text}"'


def listed(values: Iterable[object], limit: int = 8) -> str:
    shown = [quoted(value) for value in values]
    return ", ".join(shown[:limit]) + (f" and {len(shown) - limit} more" if len(shown) > limit else "")


def suggestion(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f" Did you mean {quoted(close[0])}?" if close else ""

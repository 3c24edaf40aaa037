"""Which encoding a text file has."""

from pathlib import Path
from typing import IO

import charset_normalizer

from agelens.errors import InputError
from agelens.files import open_file

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
ENCODING_SAMPLE_BYTES = 64 << 20


def encoding_of(data: bytes, source: str) -> str:
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # Bytes that are valid UTF-8 are UTF-8, although a short text may look tidier in Windows-1252.
    if not (found := [name for name in ENCODINGS if any(name in match.could_be_from_charset for match in matches)]):
        raise InputError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return found[0].replace("utf_8", "utf_8_sig")


def sample_of(stream: IO[bytes], size: int = ENCODING_SAMPLE_BYTES) -> bytes:
    """The start of a stream, ending between two characters."""
    data = stream.read(size)
    if rest := stream.readline(size):
        return (data + rest)[: (len(data) + len(rest)) // 2 * 2]
    return data


def encoding_of_file(path: Path) -> str:
    with open_file(path) as opened:
        return encoding_of(sample_of(opened.stream), path.name)

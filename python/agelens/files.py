"""Opening a file that may be compressed."""

import errno
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from backports.zstd import ZstdError

from agelens import progress
from agelens.errors import InputError, listed

MAX_UNPACKED_BYTES = 250_000_000  # of what is compressed, and can only be read whole
MAX_PACKING_RATIO = 100  # of what is larger, and is unpacked bit by bit
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NOT_WRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.EEXIST)
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


@dataclass(frozen=True)
class Opened:
    stream: IO[bytes]
    suffix: str  # of the content: ".csv" for ads.csv.gz
    is_compressed: bool
    share_read: Callable[[], float]


@contextmanager
def open_file(path: Path) -> Iterator[Opened]:
    with damage_reported(path), ExitStack() as stack:
        raw = stack.enter_context(path.open("rb"))
        size = path.stat().st_size
        if not size:
            raise InputError(f"{path.name} is empty (0 bytes). Save or download it again.")
        stream: IO[bytes] = raw
        name, packing = path.name, path.suffix.lower()
        if packing == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(raw))
            name = _only_member(archive, path)
            stream = stack.enter_context(archive.open(name))
        elif packing in _COMPRESSED:
            from smart_open.compression import compression_wrapper

            name, stream = path.stem, stack.enter_context(compression_wrapper(raw, "rb", packing))
        yield Opened(
            stream, PurePath(name).suffix.lower(), stream is not raw, lambda: 1 if raw.closed else raw.tell() / size
        )


@contextmanager
def reading(path: Path) -> Iterator[tuple[Opened, Callable[[], object]]]:
    """The open file, and a function that shows how much of it has been read."""
    with open_file(path) as opened, progress.reading(f"Reading {path.name}") as reach:
        yield opened, lambda: reach(opened.share_read())


def whole(path: Path) -> bytes:
    with open_file(path) as opened:
        if not opened.is_compressed:
            return opened.stream.read()
        data = opened.stream.read(MAX_UNPACKED_BYTES + 1)
    check_unpacked(len(data), path.name)
    return data


def check_unpacked(n_bytes: int, source: str) -> None:
    if n_bytes > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{source} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes, the limit for a format that is read "
            "whole. Save it as CSV, JSON Lines or plain Parquet, which may be of any size."
        )


def check_packing_ratio(n_bytes: int, path: Path) -> None:
    if n_bytes > max(MAX_UNPACKED_BYTES, MAX_PACKING_RATIO * path.stat().st_size):
        raise InputError(
            f"{path.name} unpacks to more than {MAX_PACKING_RATIO} times its size, the limit. "
            "If you trust it, unpack it yourself."
        )


@contextmanager
def damage_reported(path: Path) -> Iterator[None]:
    """Damage met while reading becomes an InputError."""
    try:
        yield
    except EOFError:
        raise InputError(f"{path.name} is truncated. Download or save it again.") from None
    except (OSError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, ZstdError, NotImplementedError) as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL) and error.filename != str(path):
            raise
        raise InputError(f"{path.name} cannot be read: {error}. Check it, or save it again.") from None


@contextmanager
def writing_to(out: Path) -> Iterator[None]:
    """A full disk or an unwritable folder becomes an InputError, whichever library meets it."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        number = error.errno if isinstance(error, OSError) else None
        if number in _NO_ROOM or any(os.strerror(each) in str(error) for each in _NO_ROOM):
            raise InputError(
                f"The disk is full. Free some space, or choose another --out. {out} is as it was."
            ) from None
        if number in _NOT_WRITABLE or any(os.strerror(each) in str(error) for each in (errno.EACCES, errno.EROFS)):
            raise InputError(
                f"Cannot write to {getattr(error, 'filename', None) or out}: {os.strerror(number or errno.EACCES)}. "
                "Choose another --out, or set AGELENS_CACHE if this is the cache folder."
            ) from None
        raise


def is_litter(name: PurePath) -> bool:
    """What operating systems and editors leave beside real files."""
    return name.name.lower() in {"thumbs.db", "desktop.ini"} or any(
        part.startswith((".", "__MACOSX", "~$")) for part in name.parts
    )


def members_of(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    members = [item for item in archive.infolist() if not item.is_dir() and not is_litter(PurePath(item.filename))]
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{path.name} needs a password. Unzip it first.")
    return members


def _only_member(archive: zipfile.ZipFile, path: Path) -> str:
    members = members_of(archive, path)
    if len(members) != 1:
        names = listed(member.filename for member in members) or "no file"
        raise InputError(f"{path.name} holds {names}. Unzip it, and name one file or the folder.")
    return members[0].filename

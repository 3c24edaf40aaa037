"""Ads that are files of their own: plain text, Markdown, HTML or Word, in a folder, in a zip or alone."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

import polars as pl

from agelens import progress
from agelens.errors import InputError, listed
from agelens.files import check_packing_ratio, damage_reported, is_litter, members_of, open_file
from agelens.load.encoding import encoding_of
from agelens.load.layout import ROW, Request, batched
from agelens.paths import WAREHOUSE_FILE

NEVER_TABLES = (".md", ".markdown", ".html", ".htm", ".docx")
SUFFIXES = (".txt", *NEVER_TABLES)
MAX_DOCUMENT_BYTES = 4_000_000
MAX_WORD_XML_BYTES = 20_000_000
_REFUSED = (".pdf", ".doc", ".rtf", ".odt")
_NOT_TEXT = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"PAR1")
_SHARD = re.compile(r".*/shards/.+/[0-9a-f]{32}\.parquet")


def document_text(data: bytes, source: str) -> str:
    refuse_pdf(data, source)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"{source} has more than {MAX_DOCUMENT_BYTES:,} bytes, the limit for one ad. Shorten it.")
    if data.startswith(b"PK\x03\x04"):
        return _word_as_html(data, source)
    if data.startswith(_NOT_TEXT):
        raise InputError(f"{source} is an old Office, RTF or other binary file. Save the ad as text, HTML or .docx.")
    return data.decode(encoding_of(data, source)) if data else ""


def refuse_pdf(start: bytes, source: str) -> None:
    if start.startswith(b"%PDF"):
        raise InputError(
            f"{source} is a PDF, which does not keep its sentences in order. Save the ad as text, HTML or .docx."
        )


def _word_as_html(data: bytes, source: str) -> str:
    import mammoth

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            n_bytes = sum(part.file_size for part in parts.infolist() if "/media/" not in part.filename)
        if n_bytes <= MAX_WORD_XML_BYTES:
            page = mammoth.convert_to_html(
                io.BytesIO(data), convert_image=lambda _: [], include_embedded_style_map=False
            )
            return f"<div>{page.value}</div>"
    except Exception as error:  # mammoth has no error of its own, and passes on whichever it meets
        raise InputError(
            f"{source} is not a Word document that can be read ({error}). Save it again as .docx."
        ) from None
    raise InputError(f"{source} unpacks to more than {MAX_WORD_XML_BYTES:,} bytes, the limit for one ad. Shorten it.")


def read_document(path: Path) -> str:
    if not path.stat().st_size:
        return ""
    with open_file(path) as opened:
        return document_text(opened.stream.read(MAX_DOCUMENT_BYTES + 1), path.name)


def holds_ads(path: Path) -> bool:
    """Whether this is documents and not a table. A .txt file that is alone is a table."""
    if path.suffix.lower() != ".zip" or not zipfile.is_zipfile(path):
        return path.suffix.lower() in (*NEVER_TABLES, *_REFUSED)
    with damage_reported(path), zipfile.ZipFile(path) as archive:
        suffixes = [PurePath(member.filename).suffix.lower() for member in members_of(archive, path)]
    return suffixes != [".txt"] and not {*SUFFIXES, *_REFUSED}.isdisjoint(suffixes)


def read_ads(path: Path, request: Request) -> Iterator[pl.DataFrame]:
    """A zip of ads, or a single one."""
    if path.suffix.lower() != ".zip":
        yield from _as_table([(path, read_document(path))], 1, request.source)
        return
    with damage_reported(path), zipfile.ZipFile(path) as archive:
        members = members_of(archive, path)
        beside_pages = _page_folders(PurePath(member.filename) for member in members)
        members = [member for member in members if beside_pages.isdisjoint(PurePath(member.filename).parents)]
        members.sort(key=lambda member: PurePath(member.filename))
        names = [PurePath(member.filename) for member in members]
        _refuse_others([name for name in names if name.suffix.lower() not in SUFFIXES], path.name)
        check_packing_ratio(sum(member.file_size for member in members), path)
        texts = (_member_text(archive, member, path.name) for member in members)
        yield from _as_table(zip(names, texts, strict=True), len(names), path.name)


def _member_text(archive: zipfile.ZipFile, member: zipfile.ZipInfo, source: str) -> str:
    with archive.open(member) as stream:
        return document_text(stream.read(MAX_DOCUMENT_BYTES + 1), f"{member.filename} in {source}")


def read_folder(folder: Path) -> Iterator[pl.DataFrame]:
    files = ad_files(folder)
    return _as_table(((file, read_document(file)) for file in files), len(files), folder.name)


def _as_table(documents: Iterable[tuple[PurePath, str]], n_documents: int, source: str) -> Iterator[pl.DataFrame]:
    """Each file is an ad, and its name is the ad_id."""
    first = 1
    with progress.step(f"Reading {source}", n_documents) as advance:
        for some in batched(((file.stem.strip(), text) for file, text in documents), lambda ad: len(ad[1])):
            frame = pl.DataFrame(some, ["ad_id", "text"], orient="row")
            yield frame.with_columns(pl.int_range(first, first + len(some)).alias(ROW))
            first += len(some)
            advance(len(some))


def ad_files(folder: Path) -> list[Path]:
    """The ads in a folder and its subfolders."""
    files = sorted(users_files(folder))
    if broken := [file.name for file in files if not file.exists()]:
        raise InputError(f"{folder.name} holds {listed(broken, 3)}, a link that leads nowhere. Mend or remove it.")
    _refuse_others([file for file in files if file.suffix.lower() not in SUFFIXES or not file.is_file()], folder.name)
    if not files:
        raise InputError(f"The folder {folder.name} has no ads. Put one .txt, .md, .html or .docx file in it for each.")
    return files


def _refuse_others(files: Sequence[PurePath], source: str) -> None:
    """A file of another kind would be a lost ad, so it stops the run."""
    if files:
        pdf = " A PDF is not read." if any(file.suffix.lower() == ".pdf" for file in files) else ""
        raise InputError(
            f"{source} holds {listed([file.name for file in files], 3)}, and ads must be .txt, .md, .html or .docx.{pdf} "
            "Convert or move these."
        )


def _page_folders(files: Iterable[PurePath]) -> set[PurePath]:
    """Where a browser keeps the pictures, scripts and frames of the pages that it saves."""
    return {file.with_name(f"{file.stem}_files") for file in files if file.suffix.lower() in (".html", ".htm")}


def users_files(top: Path) -> Iterator[Path]:
    """Links are followed, but each folder is read once, and a link back to a folder above `top` is a loop."""
    seen = set(top.resolve().parents)
    ours: set[Path] = set()
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        ours |= _outputs_in(folder)
        try:
            entries = sorted(folder.iterdir(), reverse=True)
        except PermissionError:
            raise InputError(f"{folder} cannot be read: permission denied.") from None
        beside_pages = _page_folders(entries)
        for entry in entries:
            if is_litter(entry.relative_to(folder)) or entry in ours or entry in beside_pages:
                continue
            if entry.is_dir():
                waiting.append(entry)
            elif not _SHARD.fullmatch("/" + entry.as_posix()):
                yield entry


def _outputs_in(folder: Path) -> set[Path]:
    """What `agelens run` wrote, if this was its --out."""
    manifest = folder / ".outputs.json"
    ours = {folder / WAREHOUSE_FILE, folder / f"{WAREHOUSE_FILE}.wal"}
    with suppress(OSError, ValueError, LookupError, TypeError):  # none, or another program's
        ours |= {folder / name for name in json.loads(manifest.read_bytes())["files"]}
    return ours

"""Job feeds in XML, streamed. No entity is expanded, and nothing that the file points to is fetched."""

import html
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from agelens.errors import InputError
from agelens.files import reading
from agelens.load.layout import MAX_ROW_CHARACTERS, Request, check_width, row_too_long
from agelens.load.readers.records import Records, as_table, n_expected, only_list

CHUNK_BYTES = 1 << 16
RECORD_NAMES = {"job", "item", "entry", "posting", "position", "vacancy", "ad", "row", "record"}  # even if alone
MARKUP = {"p", "br", "div", "span", "ul", "ol", "li", "b", "i", "em", "strong", "h1", "h2", "h3", "h4", "table"}

Place = tuple[str, ...]  # the names of the elements from the root down
Element = Any  # lxml's


def read_feed(path: Path, request: Request) -> Iterator[pl.DataFrame]:
    fields, repeated = _outline(path)
    place = _place_of_records(fields, repeated, request)
    yield from as_table(lambda: _records(path, place, repeated), request)


def _elements(path: Path, kept: Place | None = None) -> Iterator[tuple[Place, Element]]:
    """Each element as it ends. It is then forgotten, unless it is inside one at `kept`."""
    from lxml import etree

    parser = etree.XMLPullParser(
        ("start", "end"), resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    place: Place = ()
    n_held = 0
    with reading(path) as (opened, show_progress):
        try:
            chunk = opened.stream.read(CHUNK_BYTES).lstrip()
            while chunk:
                parser.feed(chunk)
                n_held += len(chunk)
                for event, element in parser.read_events():
                    if event == "start":
                        if not place:
                            _refuse_entities(element, path)
                        place = (*place, _name(element))
                    elif kept and len(place) > len(kept) and place[: len(kept)] == kept:
                        place = place[:-1]
                    else:
                        yield place, element
                        place, n_held = place[:-1], 0
                        element.clear()
                        while place and element.getprevious() is not None:
                            del element.getparent()[0]
                if n_held > MAX_ROW_CHARACTERS:
                    raise row_too_long(f"An element of {path.name}")
                show_progress()
                chunk = opened.stream.read(CHUNK_BYTES)
            parser.close()
        except (etree.XMLSyntaxError, UnicodeError) as error:
            raise InputError(
                f"{path.name} is not well-formed XML ({getattr(error, 'msg', error)}). Mend it there, or download it again."
            ) from None


def _refuse_entities(root: Element, path: Path) -> None:
    declared = root.getroottree().docinfo.internalDTD
    if declared is not None and declared.entities():
        raise InputError(f"{path.name} declares XML entities, which are not expanded. Write them out in the text.")


def _name(element: Element) -> str:
    name = element.tag.rpartition("}")[2]
    return f"{element.prefix}_{name}" if element.prefix else name


def _outline(path: Path) -> tuple[dict[Place, set[str]], set[Place]]:
    """The fields of each kind of element, and the kinds of which one parent has several."""
    fields: dict[Place, set[str]] = defaultdict(set)
    repeated: set[Place] = set()
    children: dict[Place, Counter[str]] = defaultdict(Counter)
    for place, element in _elements(path):
        if MARKUP.intersection(place[1:]):
            continue
        children[place[:-1]][place[-1]] += 1
        counts = children.pop(place, Counter())
        fields[place].update(counts, element.attrib)
        repeated.update((*place, name) for name, count in counts.items() if count > 1)
        check_width(len(fields), path.name)
    return fields, repeated


def _place_of_records(fields: dict[Place, set[str]], repeated: set[Place], request: Request) -> Place:
    fits = {
        place: n_expected(names, request)
        for place, names in fields.items()
        if names and (place in repeated or place[-1].lower() in RECORD_NAMES)
    }
    # Of an element and one inside it, the outer is the record unless the inner fits better.
    beaten = set()
    for inner in fits:
        for outer in (inner[:depth] for depth in range(1, len(inner))):
            if outer in fits:
                beaten.add(outer if fits[inner] > fits[outer] else inner)
    places = {"/".join(place): place for place in fits if place not in beaten}
    if not places:
        raise InputError(f"{request.source} is XML with no list of rows. Give each its own element, such as <job>.")
    return places[only_list({name: fits[place] for name, place in places.items()}, request)]


def _records(path: Path, place: Place, repeated: set[Place]) -> Records:
    elements = (element for found, element in _elements(path, place) if found == place)
    for number, element in enumerate(elements, 1):
        yield number, _fields(element, place, repeated)


def _fields(element: Element, place: Place, repeated: set[Place]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for child in element.iterchildren("*"):
        name = _name(child)
        value = _value(child, (*place, name), repeated)
        if (*place, name) in repeated:
            fields.setdefault(name, []).append(value)
        else:
            fields[name] = value
    return {name.rpartition("}")[2]: value for name, value in element.items()} | fields


def _value(element: Element, place: Place, repeated: set[Place]) -> Any:
    from lxml import etree

    text = element.text or ""
    if not len(element):
        return text or element.get("href")
    is_markup = text.strip() or any(
        child.tag is etree.Entity or _name(child) in MARKUP or (child.tail or "").strip() for child in element
    )
    if is_markup:
        return html.escape(text, quote=False) + "".join(etree.tostring(child, encoding="unicode") for child in element)
    return _fields(element, place, repeated)

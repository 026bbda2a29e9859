"""What calamine does not tell about a zipped workbook: whether it is safe to unpack, and an ods file's merged cells."""

import re
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from id3_desktop.files.formats.kinds import ZIP
from id3_desktop.files.formats.merges import Merge
from id3_desktop.files.limits import MAX_SHEET_CELLS, check_sheet_area, check_unpacked_size
from id3_desktop.words import Refusal

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_DIMENSION = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*><(?!/)')
_CHUNK = 1 << 20


def check_package(file: BinaryIO) -> bool:
    """Refuse what would exhaust the memory, which would end the whole program. Tells whether this is an ods file."""
    file.seek(0)
    if file.read(len(ZIP)) != ZIP:
        return False
    with ZipFile(file) as package:
        names = package.namelist()
        if "content.xml" not in names and not any(name.lower().startswith("xl") for name in names):
            raise Refusal("This is a zip archive or a document, not a workbook. Unpack it, or copy the table in it.")
        check_unpacked_size(sum(member.file_size for member in package.infolist()))
        for name in names:
            if "worksheets/" in name and name.endswith(".xml"):
                _check_area(package, name)
        return "content.xml" in names


def ods_merges(file: BinaryIO, sheet: str) -> list[Merge]:
    merges: list[Merge] = []
    with ZipFile(file) as package:
        if not any(re.search(rb'-spanned="(?!1")', chunk) for chunk in _chunks(package, "content.xml")):
            return merges
        with package.open("content.xml") as content:
            row, inside = 0, False
            for event, element in iterparse(content, ("start", "end")):
                if event == "start" and element.tag == _TABLE + "table":
                    inside = element.get(_TABLE + "name") == sheet
                elif event == "end" and element.tag == _TABLE + "table-row":
                    if inside:
                        merges += _row_merges([cell.attrib for cell in element], row)
                        row += _number(element.attrib, "rows-repeated")
                    element.clear()
    return merges


def _row_merges(cells: list[dict[str, str]], row: int) -> Iterator[Merge]:
    column = 0
    for cell in cells:
        height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if height * width > 1:
            yield (row, column), (row + height - 1, column + width - 1)
        column += _number(cell, "columns-repeated")


def _number(attributes: dict[str, str], what: str) -> int:
    return int(attributes.get(f"{_TABLE}number-{what}", 1))


def _check_area(package: ZipFile, name: str) -> None:
    """A sheet's stated size counts formatted empty cells too, so a large one is checked against the filled cells."""
    stated = _DIMENSION.search(next(_chunks(package, name), b""))
    if stated and stated[0].count(b":") and int(stated[2]) * _column_number(stated[1]) <= MAX_SHEET_CELLS:
        return
    rows = columns = 0
    for chunk in _chunks(package, name):
        if cells := _FILLED_CELL.findall(chunk):
            rows = max(rows, int(cells[-1][1]))
            columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
            check_sheet_area(rows, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _chunks(package: ZipFile, name: str) -> Iterator[bytes]:
    with package.open(name) as member:
        while chunk := member.read(_CHUNK):
            yield chunk

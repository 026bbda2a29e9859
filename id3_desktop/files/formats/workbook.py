"""Excel and OpenDocument workbooks, through calamine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from id3_desktop.files.formats.merges import fill_merges
from id3_desktop.files.formats.packages import check_package, ods_merges
from id3_desktop.files.frames import spell
from id3_desktop.files.grid import Grid, grid_of
from id3_desktop.files.layout import empty
from id3_desktop.files.limits import check_sheet_area
from id3_desktop.progress import Cancelled, Progress
from id3_desktop.words import Refusal


@dataclass(frozen=True, eq=False)
class Sheet:
    grid: Grid
    name: str
    all_names: tuple[str, ...]


def read_sheet(file: BinaryIO, name: str | None, progress: Progress, most: int | None) -> Sheet:
    with _refusing_damage():
        is_ods = check_package(file)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        progress(0)
        if name is None:
            shown_first = sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
            sheet = _first_table(book, [sheet.name for sheet in shown_first])
        else:
            sheet = book.get_sheet_by_name(_named(name, names))
            if sheet.start is None:
                raise Refusal(
                    "The sheet {name} is empty. Choose another of {names}.", name=name, names=", ".join(names)
                )
        check_sheet_area(sheet.height, sheet.width)
        merges = ods_merges(file, sheet.name) if is_ods else sheet.merged_cell_ranges or []
        rows = fill_merges(_rows(sheet, progress), merges)
        top = sheet.start[0] if sheet.start else 0
        return Sheet(grid_of(islice(enumerate(rows, 1), top, most and top + most)), sheet.name, names)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise Refusal("This workbook is locked with a password. Save a copy without one.") from None
    except (Refusal, Cancelled, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise Refusal(
            "This is a damaged workbook, or another kind of document. Open it in a spreadsheet and save it again."
        ) from error


def _named(name: str, names: tuple[str, ...]) -> str:
    """A sheet is given by its name, in any case, or else by its number."""
    by_number = {str(number): known for number, known in enumerate(names, 1)}
    choices = by_number | {known.casefold().strip(): known for known in names}
    found = name if name in names else choices.get(name.casefold().strip())
    if found is None:
        raise Refusal("There is no sheet named {name}. The sheets are {names}.", name=name, names=", ".join(names))
    return found


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet with a block of cells. A cover sheet has only a few, scattered or in one column."""
    best, most_rows = None, (-1, 0)
    for name in names:
        sheet = book.get_sheet_by_name(name)
        if sheet.start is not None:
            counts = [sum(cell != "" for cell in row) for row in sheet.to_python(nrows=100)]
            if sum(count > 2 for count in counts) > 2:
                return sheet
            rows = (sum(count > 1 for count in counts), sheet.height)
            if rows > most_rows:
                best, most_rows = sheet, rows
    if best is None:
        raise empty()
    return best


def _rows(sheet: CalamineSheet, progress: Progress) -> Iterator[list[str]]:
    """Every row from the sheet's first, and every column from its first, as merged ranges count them."""
    height, width = (last + 1 for last in sheet.end or (0, 0))
    for index, row in enumerate(sheet.iter_rows()):
        if index % 500 == 0:
            progress(index / height)
        yield [""] * (width - len(row)) + [cell if isinstance(cell, str) else _shown(cell) for cell in row]


def _shown(cell: object) -> str:
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    # A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3.
    return spell(float(f"{cell:.15g}") if isinstance(cell, float) and cell % 1 else cell)

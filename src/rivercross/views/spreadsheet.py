"""Rows for a spreadsheet, in which a user's text stays text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

from rivercross.support.text import digits, printable

# Spreadsheets skip leading spaces, and the Chinese ones also take the full-width signs.
_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]")
# Where the list separator is a semicolon, a cell is split there whatever its quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[-=+@－＝＋＠])')
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # a workbook reads _x0041_ as A
_EXACT = 10**15  # a spreadsheet rounds longer numbers
_SHEET_ROWS = 2**20 - 1  # below the head
_WIDEST = 70  # characters


def csv_line(cells: Iterable[object]) -> str:
    """One line of CSV, without its line end. Text that could start a formula gets an apostrophe.

    >>> csv_line(["=1+1", -2, None, True, "a,b"])
    '\\'=1+1,-2,,true,"a,b"'
    """
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(_cell, cells))
    return line.getvalue()


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return digits(value)
    if isinstance(value, float):
        return str(value)
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(_as_text(value)))
    return f"'{text}" if _FORMULA.match(text) else text


def workbook(head: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    """An .xlsx file that is ready to read and to print."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    on_the_left = Alignment(horizontal="left")
    bold = Font(name="Calibri", size=11, bold=True)
    widths = [_width(column) for column in zip(head, *rows, strict=True)]
    book = Workbook(write_only=True)

    def cell_of(value: object, font: Font | None = None) -> Cell:
        cell = WriteOnlyCell(sheet)
        cell.value = _workbook_value(value)
        if isinstance(cell.value, str):
            cell.data_type = "s"  # openpyxl took "=1+1" for a formula
        if isinstance(value, bool):
            cell.number_format = '"TRUE";"TRUE";"FALSE"'  # or LibreOffice may print 0
        cell.alignment = on_the_left
        if font:
            cell.font = font
        return cell

    for first in range(0, len(rows) or 1, _SHEET_ROWS):
        sheet = book.create_sheet()
        sheet.freeze_panes = "A2"
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        sheet.page_setup.fitToHeight = 0  # as many pages as it takes
        sheet.page_setup.orientation = "landscape"
        for number, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.append([cell_of(name, bold) for name in head])
        for row in rows[first : first + _SHEET_ROWS]:
            sheet.append([cell_of(value) for value in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _workbook_value(value: object) -> str | float | None:
    if value is None or (isinstance(value, int | float) and abs(value) < _EXACT):
        return value
    lines = map(printable, _as_text(value).split("\n"))
    return _LOOKS_ESCAPED.sub("_x005F_", "\n".join(lines))


def _width(column: Iterable[object]) -> int:
    """Counted in bytes, a Chinese character gets room enough."""
    longest = max(len(_cell(value).encode()) for value in column)
    return min(longest + 3, _WIDEST)


def _as_text(value: object) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return str(value)

"""Rows from an .xlsx workbook: those of each visible sheet that has a header."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from rivercross.support import files, limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain
from rivercross.tasks.grading.rows import NO_HEADER, OTHER_FORMAT, TITLE_LINES, BrokenRow, FileOptions, Header

_BLOCK = 2**20
_MERGED = re.compile(rb"mergeCell\s+ref=.([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})\D")  # mergeCell ref="C2:C3"
_LONGEST_MERGE_TAG = 100
_BOOK = "xl/workbook.xml"
_STRICT = b"purl.oclc.org/ooxml"  # the namespace of a dialect in which openpyxl finds no cell

_TOO_MANY_BYTES = Message("too many bytes in the unpacked workbook")
_OVERRUN = Reason(
    "bad_row",
    "the row has text to the right of the last column; put the whole answer in one cell, or add a heading",
)

Merges = dict[int, dict[int, int]]  # the last row, by the first row and then the column's index
SheetLine = tuple[int, list[object]]  # a row's number, and its cells


def workbook_rows(stream: IO[bytes], options: FileOptions) -> Iterator[object]:
    """Each row that is not blank, sheet after sheet."""
    with TemporaryFile() as copy:  # a zip file is read from its end, which a pipe does not allow
        while block := stream.read(_BLOCK):
            copy.write(block)
            limits.check_size(copy.tell(), limits.WORKBOOK_BYTES, _TOO_MANY_BYTES)
        try:
            yield from _rows(copy, options)
        except (BadInput, MemoryError):
            raise
        except Exception as error:  # openpyxl has no error of its own for a damaged file
            damaged = Reason("cannot_read", "the workbook is damaged; save it again as .xlsx or CSV")
            raise BadInput(damaged) from error


def _rows(stream: IO[bytes], options: FileOptions) -> Iterator[object]:
    _, answer_column, warn = options
    header = None
    for title, lines in _visible_sheets(stream):
        has_text = False
        for _, cells in islice(lines, TITLE_LINES + 1):
            if Header.is_header(cells, answer_column):
                header = Header(list(map(str, cells)), answer_column)
                yield from _table(header, lines)
                break
            has_text = has_text or any(cells)
        else:
            if has_text and warn:
                ignored = Message(
                    "warning: the sheet {shown} is ignored; it has no header with puzzle and {answer}"
                )
                warn(ignored.given(shown=quoted(title), answer=answer_column))
    if header is None:
        raise BadInput(NO_HEADER.given(answer=answer_column))


def _visible_sheets(stream: IO[bytes]) -> Iterator[tuple[str, Iterator[SheetLine]]]:
    archive = ZipFile(stream)
    if not any(name.startswith("xl/") and not name.endswith(".bin") for name in archive.namelist()):
        raise BadInput(OTHER_FORMAT.given(what=files.OFFICE_FILE))
    unpacked = sum(member.file_size for member in archive.infolist())  # no member is read past its size
    limits.check_size(unpacked, limits.WORKBOOK_BYTES, _TOO_MANY_BYTES)
    if _BOOK in archive.namelist() and _STRICT in archive.read(_BOOK):
        strict = Message("a Strict Open XML workbook, not an ordinary one")
        raise BadInput(OTHER_FORMAT.given(what=strict))
    warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles and extensions
    reader = ExcelReader(stream, read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state them wrongly
            merges = _merges(archive.open(parts[sheet.title]))
            yield sheet.title, _lines(sheet.iter_rows(values_only=True), merges)


def _table(header: Header, lines: Iterator[SheetLine]) -> Iterator[object]:
    for number, cells in lines:
        row = header.row(_padded(cells, len(header.names)))
        if header.is_overrun_by(cells):
            yield BrokenRow.at(number, _OVERRUN, row)
        elif row:
            yield row


def _lines(rows: Iterable[Sequence[object]], merges: Merges) -> Iterator[SheetLine]:
    """A cell that is merged downwards counts in each of its rows that is not blank."""
    carried: dict[int, tuple[object, int]] = {}  # by column: the cell, and its last row
    for number, values in enumerate(rows, 1):
        cells = list(map(_cell, values))
        if any(cell != "" for cell in cells):
            for column, (cell, last) in carried.items():
                if number <= last:
                    cells = _padded(cells, column + 1)
                    cells[column] = cell
        for column, last in merges.get(number, {}).items():
            carried[column] = _padded(cells, column + 1)[column], last
        yield number, cells


def _merges(part: IO[bytes]) -> Merges:
    """Reading a row at a time, openpyxl does not report these: they are listed after the last row."""
    merges: Merges = {}
    text = b""
    while block := part.read(_BLOCK):
        text = text[-_LONGEST_MERGE_TAG:] + block
        for area in _MERGED.findall(text):
            column, first, _, last = (bound or 1 for bound in range_boundaries(area.decode()))
            merges.setdefault(first, {})[column - 1] = last
    return merges


def _padded(cells: list[object], length: int) -> list[object]:
    return cells + [""] * (length - len(cells))


def _cell(value: object) -> object:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return plain(value)
    return unescape(str(value)).replace("\r\n", "\n")

"""Rows from an .xlsx workbook: those of each visible sheet that has a header."""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from rivercross.support import limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain
from rivercross.tasks.grading.columns import TITLE_LINES, Broken, Header, Warn

_BLOCK = 2**20
_MERGED = re.compile(rb"mergeCell\s+ref=.([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})\D")

Merges = dict[int, dict[int, int]]  # by first row and then column, from 0: the last row


def workbook_rows(stream: IO[bytes], file: str, warn: Warn | None) -> Iterator[object]:
    with TemporaryFile() as copy:  # a zip file is read from its end, which a pipe does not allow
        while copy.tell() <= limits.WORKBOOK_BYTES and (block := stream.read(_BLOCK)):
            copy.write(block)
        try:
            limits.check_size(
                copy.tell(), limits.WORKBOOK_BYTES, Message("too many bytes in the unpacked workbook")
            )
            yield from _rows(copy, file, warn)
        except BadInput as error:
            raise BadInput(error.message, file=file) from None
        except MemoryError:
            raise
        except Exception as error:  # openpyxl has no error of its own for a damaged file
            raise BadInput(
                Reason("cannot_read", "the workbook is damaged; save it again as .xlsx or CSV"), file=file
            ) from error


def _rows(stream: IO[bytes], file: str, warn: Warn | None) -> Iterator[object]:
    archive = ZipFile(stream)
    if not any(name.startswith("xl/") and not name.endswith(".bin") for name in archive.namelist()):
        raise BadInput(
            Reason(
                "cannot_read",
                "this is {what}; save the rows as .xlsx, CSV or JSON Lines",
                what=Message("a Word document, another Office file or a zip archive"),
            )
        )
    unpacked = sum(member.file_size for member in archive.infolist())  # no member is read past its size
    limits.check_size(unpacked, limits.WORKBOOK_BYTES, Message("too many bytes in the unpacked workbook"))
    warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles and extensions
    reader = ExcelReader(stream, read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    header = None
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            continue
        lines = _lines(sheet, _merges(archive.open(parts[sheet.title])))
        has_text = False
        for _, cells in islice(lines, TITLE_LINES + 1):
            if Header.is_header(cells):
                header = Header(list(map(str, cells)), file)
                yield from _table(header, lines)
                break
            has_text = has_text or any(cells)
        else:
            if has_text and warn:
                warn(
                    Message(
                        "warning: the sheet {shown} is ignored; it has no header with puzzle and answer",
                        shown=quoted(sheet.title),
                    )
                )
    if header is None:
        raise BadInput(
            Reason("bad_header", "no visible sheet has a header that names the columns puzzle and answer")
        )


def _table(header: Header, lines: Iterator[tuple[int, list[object]]]) -> Iterator[object]:
    columns = len(header.names)
    for number, cells in lines:
        row = header.row(cells + [""] * (columns - len(cells)))
        if any(str(cell).strip() for cell in cells[columns:]):  # it may be the rest of the answer
            yield Broken.at(
                number,
                Reason(
                    "bad_row",
                    "the row has text to the right of the last column; put the whole answer in one cell, "
                    "or add a heading",
                ),
                row,
            )
        elif row:
            yield row


def _lines(sheet: Any, merges: Merges) -> Iterator[tuple[int, list[object]]]:
    """Each row's number and cells. A cell that is merged downwards counts in each row that is not blank."""
    sheet.reset_dimensions()  # some programs state them wrongly
    carried: dict[int, tuple[object, int]] = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True)):
        cells = list(map(_cell, values))
        if any(cell != "" for cell in cells):
            for column, (cell, last) in carried.items():
                if number <= last:
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = cell
        for column, last in merges.get(number, {}).items():
            carried[column] = cells[column] if column < len(cells) else "", last
        yield number + 1, cells


def _merges(part: IO[bytes]) -> Merges:
    """Reading a row at a time, openpyxl does not report these: they are listed after the last row."""
    merges: Merges = {}
    text = b""
    for block in iter(partial(part.read, _BLOCK), b""):
        text = text[-100:] + block
        for area in _MERGED.findall(text):
            column, first, _, last = (bound or 1 for bound in range_boundaries(area.decode()))
            merges.setdefault(first - 1, {})[column - 1] = last - 1
    return merges


def _cell(value: object) -> object:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return plain(value)
    return unescape(str(value)).replace("\r\n", "\n")

"""The rows of a file of answers, one at a time. What is in the file shows its format, not its name."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

from rivercross.support import files, limits
from rivercross.support.errors import BadInput
from rivercross.support.reasons import Reason
from rivercross.tasks.grading.columns import TITLE_LINES, Warn
from rivercross.tasks.grading.csv_rows import HEADER_CHARACTERS, CsvTable, Numbered
from rivercross.tasks.grading.json_rows import JsonValues, json_lines

# JSON that is not one object a line: an array of objects, or an object that goes on past its first line.
_FREE_JSON = re.compile(r'\s*+(\[\s*+([{\]]|\Z)|\{(.*[^}\s])?[^\S\n]*+\n\s*+["}])')
_TOO_SHORT_TO_TELL = re.compile(r"\s*+(\[\s*+|\{.*+((?<!\})\s++)?)?")


def read_rows(
    stream: BinaryIO, file: str, encoding: str | None = None, warn: Warn | None = None
) -> Iterator[object]:
    """Each row that is not blank: a mapping, `Broken`, or whatever else a JSON file holds."""
    source: Any = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    try:
        if source.peek().startswith(files.GZIP):
            source = gzip.GzipFile(fileobj=source)
        opening = source.peek(8)
        if opening.startswith(files.ZIP):
            from rivercross.tasks.grading.workbook import workbook_rows  # openpyxl is slow to import

            yield from workbook_rows(source, file, warn)
        elif kind := files.binary_format(opening):
            raise BadInput(
                Reason("cannot_read", "this is {what}; save the rows as .xlsx, CSV or JSON Lines", what=kind),
                file=file,
            )
        else:
            yield from _text_rows(files.read_pieces(source, encoding), file, encoding)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BadInput(Reason("cannot_read", "the gzip file is damaged or incomplete"), file=file) from None
    except (OSError, UnicodeError) as error:
        raise files.read_failure(error, file, encoding) from None


def _text_rows(pieces: Iterator[str], file: str, encoding: str | None) -> Iterator[object]:
    opening = ""
    for piece in pieces:
        opening += piece
        if len(opening) > limits.FILE_BYTES or not _TOO_SHORT_TO_TELL.fullmatch(opening):
            break
    pieces = chain([opening], pieces)
    if _FREE_JSON.match(opening):
        return iter(JsonValues(pieces, file, encoding))
    lines = enumerate(files.split_lines(pieces, limits.ROW_CHARACTERS), 1)
    above: list[Numbered] = []
    for number, line in lines:
        if not line.strip():
            continue
        if re.match(r'\s*\{\s*["}]', line):
            return json_lines(chain(above, [(number, line)], lines), encoding)
        if above and re.match(r"\s*(\[\s*\{|[\[{]\s*$)", line):
            raise BadInput(
                Reason("bad_syntax", "this line is not JSON; remove any comment or ``` above the data"),
                file=file,
                line=above[0][0],
            )
        if table := CsvTable.under(line, file):
            return table.rows(lines, encoding)
        above.append((number, line[:HEADER_CHARACTERS]))
        if len(above) > TITLE_LINES:
            break
    if above and not any(line.lstrip().startswith("{") for _, line in above):
        raise BadInput(
            Reason(
                "bad_header", "expected JSON objects, or CSV whose header names the columns puzzle and answer"
            ),
            file=file,
        )
    return json_lines(chain(above, lines), encoding)

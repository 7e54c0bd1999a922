"""The rows of a file of answers, one at a time. What is in the file shows its format, not its name."""

import csv
import gzip
import io
import json
import re
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from math import isfinite
from typing import BinaryIO, NamedTuple, cast

from rivercross.support import files, limits
from rivercross.support.errors import BadInput, located
from rivercross.support.files import UNDECODED
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain
from rivercross.tasks.grading.rows import NO_HEADER, OTHER_FORMAT, TITLE_LINES, BrokenRow, FileOptions, Header

NOT_FOR_JSON = Reason(
    "bad_row", "the row has a value that cannot be written as JSON, or is nested too deeply"
)

_HEADER_CHARACTERS = 100_000
_SECOND_READINGS = 10  # how often, on average, a line may be read again after broken quotes

_JSON_ARRAY = re.compile(r"\s*+\[\s*+([{\]]|\Z)")  # [{"id": 1, ...
_JSON_OVER_LINES = re.compile(r'\s*+\{(.*[^}\s])?[^\S\n]*+\n\s*+["}]')  # {"id": 1,⏎ "puzzle": ...
_TOO_SHORT_TO_TELL = re.compile(r"\s*+(\[\s*+|\{.*+((?<!\})\s++)?)?")  # [⏎   or   {"id": 1,⏎
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')  # {"id": ...
_JSON_OPENING = re.compile(r"\s*(\[\s*\{|[\[{]\s*$)")  # [{   or a bracket alone
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\w \n])"?\s*', re.IGNORECASE)  # sep=|
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")


class _Line(NamedTuple):
    number: int
    text: str


def read_rows(stream: BinaryIO, file: str, options: FileOptions) -> Iterator[object]:
    """Each row that is not blank: a mapping, a `BrokenRow`, or whatever else a JSON file holds."""
    try:
        with located(file=file):
            yield from _rows(stream, options)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BadInput(Reason("cannot_read", "the gzip file is damaged or incomplete"), file=file) from None
    except OSError as error:
        raise files.read_failure(error, file) from None


def _rows(stream: BinaryIO, options: FileOptions) -> Iterator[object]:
    source = cast(io.BufferedReader, stream if hasattr(stream, "peek") else io.BufferedReader(stream))
    if source.peek().startswith(files.GZIP):
        source = cast(io.BufferedReader, gzip.GzipFile(fileobj=source))
    opening = source.peek(8)
    if opening.startswith(files.ZIP):
        from rivercross.tasks.grading.workbook import workbook_rows  # openpyxl is slow to import

        return workbook_rows(source, options)
    if kind := files.binary_format(opening):
        raise BadInput(OTHER_FORMAT.given(what=kind))
    return _text_rows(files.read_pieces(source, options.encoding), options)


def _text_rows(pieces: Iterator[str], options: FileOptions) -> Iterator[object]:
    opening = ""
    for piece in pieces:
        opening += piece
        if len(opening) > limits.FILE_BYTES or not _TOO_SHORT_TO_TELL.fullmatch(opening):
            break
    pieces = chain([opening], pieces)
    if _JSON_ARRAY.match(opening) or _JSON_OVER_LINES.match(opening):
        return iter(_JsonValues(pieces, options.encoding))
    return _rows_by_line(_lines(pieces), options)


def _lines(pieces: Iterable[str]) -> Iterator[_Line]:
    """The lines, each with its line end. One that is too long for a row is cut soon after the limit."""
    number = 1
    begun = ""
    for piece in pieces:
        *endings, rest = piece.split("\n")
        for ending in endings:
            yield _Line(number, f"{begun}{ending}\n")
            number += 1
            begun = ""
        if len(begun) <= limits.ROW_CHARACTERS:
            begun += rest
    if begun:
        yield _Line(number, f"{begun}\n")


def _rows_by_line(lines: Iterator[_Line], options: FileOptions) -> Iterator[object]:
    """JSON Lines or CSV, by which comes first: an object or a header."""
    encoding, answer_column, _ = options
    separators = [",", ";", "\t"]
    above: list[_Line] = []
    for line in lines:
        if not line.text.strip():
            continue
        if _JSON_OBJECT.match(line.text):
            return _json_lines(chain(above, [line], lines), encoding)
        if above and _JSON_OPENING.match(line.text):
            fault = Reason("bad_syntax", "this line is not JSON; remove any comment or ``` above the data")
            raise BadInput(fault, line=above[0].number)
        if declared := _SEPARATOR_LINE.fullmatch(line.text):
            separators.append(declared[1])
        shortened = line.text[:_HEADER_CHARACTERS]
        for separator in separators:
            cells = _first_record([shortened], separator) or []
            if Header.is_header(cells, answer_column):
                return _CsvTable(Header(cells, answer_column), separator).rows(lines, encoding)
        above.append(_Line(line.number, shortened))
        if len(above) > TITLE_LINES:
            break
    has_broken_json = any(line.text.lstrip().startswith("{") for line in above)
    if above and not has_broken_json:
        raise BadInput(NO_HEADER.given(answer=answer_column))
    return _json_lines(chain(above, lines), encoding)


def _too_long() -> Reason:
    return limits.too_large(Message("too many characters in a row"), limits.ROW_CHARACTERS)


# CSV


class _CsvTable:
    """The rows below a header."""

    def __init__(self, header: Header, separator: str) -> None:
        self._header = header
        self._separator = separator
        between = re.escape(separator)
        in_quotes = r' *+"(?:[^"]++|"")*+" *+'  # "the ""big"" jug"
        bare = rf'(?! *")[^{between}\n]*+'
        cell = f"(?:{in_quotes}|{bare})"
        self._well_quoted = re.compile(rf"{cell}(?:{between}{cell})*+\n")

    def rows(self, lines: Iterator[_Line], encoding: str | None) -> Iterator[object]:
        for record, cells in self._records(lines):
            row = self._header.row(cells)
            if fault := self._fault(record.text, cells, encoding):
                yield BrokenRow.at(record.number, fault, row)
            elif row:
                yield row

    def _fault(self, text: str, cells: list[str], encoding: str | None) -> Reason | None:
        if UNDECODED in text:
            return files.bad_encoding(encoding)
        if len(text) > limits.ROW_CHARACTERS:
            return _too_long()
        if not self._well_quoted.fullmatch(text):
            return Reason("bad_row", 'a quote is not closed; a quote inside a cell is written twice: ""')
        if self._header.is_overrun_by(cells):
            return Reason(
                "bad_row",
                "the row has {cells} cells and the header {columns}; put a cell that holds "
                "{separator} in quotes",
                cells=len(cells),
                columns=len(self._header.names),
                separator=quoted(self._separator.replace("\t", r"\t")),
            )
        return None

    def _records(self, lines: Iterator[_Line]) -> Iterator[tuple[_Line, list[str]]]:
        """Each record's text, which may span lines, and its cells.

        A quote left open would swallow the rows below it, so those lines are put back and read again.
        """
        csv.field_size_limit(max(csv.field_size_limit(), 3 * limits.ROW_CHARACTERS))
        put_back: deque[_Line] = deque()
        taken: list[_Line] = []
        read_again = 0

        def feed() -> Iterator[str]:
            size = 0
            while size <= limits.ROW_CHARACTERS:
                line = put_back.popleft() if put_back else next(lines, None)
                if line is None:
                    return
                taken.append(line)
                size += len(line.text)
                yield line.text

        while (cells := _first_record(feed(), self._separator)) is not None:
            first, *others = taken
            text = "".join(line.text for line in taken)
            runs_on = others and not self._well_quoted.fullmatch(text)
            if runs_on and read_again < _SECOND_READINGS * taken[-1].number:
                read_again += len(taken)
                put_back.extendleft(reversed(others))
                text = first.text
                cells = _first_record([text], self._separator) or []
            yield _Line(first.number, text), cells
            taken.clear()


def _first_record(lines: Iterable[str], separator: str) -> list[str] | None:
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True), None)


# JSON


def parse_json(text: str) -> object:
    """The value that a line or a cell holds."""
    try:
        return _JSON.decode(text.strip())
    except (ValueError, RecursionError) as error:
        raise BadInput(_json_fault(error)) from None


def _json_lines(lines: Iterable[_Line], encoding: str | None) -> Iterator[object]:
    for number, text in lines:
        if not text.strip():
            continue
        row = fault = None
        try:
            if len(text) > limits.ROW_CHARACTERS:
                raise BadInput(_too_long())
            row = parse_json(text)
        except BadInput as error:
            fault = error.message
        if UNDECODED in text:
            fault = files.bad_encoding(encoding)
        yield BrokenRow.at(number, fault, row) if fault else row


class _JsonValues:
    """Reads an array, or one object after another, a row at a time.

    After a syntax error nothing shows where the next row starts, so the error is raised.
    """

    def __init__(self, pieces: Iterator[str], encoding: str | None) -> None:
        self._pieces = pieces
        self._encoding = encoding
        self._text = ""  # what is in hand
        self._at = 0  # how far it has been read
        self._line = 1

    def __iter__(self) -> Iterator[object]:
        in_array = False
        while sign := self._next_sign():
            bracket = "]" if in_array else "["
            if sign == bracket:
                in_array = not in_array
                self._take(self._at + 1)
            else:
                yield self._row()
        if in_array:
            raise BadInput(
                Reason("bad_syntax", "the JSON array has no closing ]; the file may be incomplete")
            )

    def _next_sign(self) -> str:
        """The first character after any commas and spaces, or nothing at the end of the file."""
        while True:
            if between := _BETWEEN_VALUES.match(self._text, self._at):
                self._take(between.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _row(self) -> object:
        first_line = self._line
        while True:
            try:
                row, end = _JSON.raw_decode(self._text, self._at)
                break
            except (ValueError, RecursionError) as error:
                lines_read = self._text.count("\n", self._at, getattr(error, "pos", self._at))
                if not self._read_more():
                    raise BadInput(_json_fault(error), line=first_line + lines_read) from None
        if UNDECODED in self._take(end):
            return BrokenRow.at(first_line, files.bad_encoding(self._encoding), row)
        return row

    def _take(self, end: int) -> str:
        taken = self._text[self._at : end]
        self._at = end
        self._line += taken.count("\n")
        return taken

    def _read_more(self) -> bool:
        """Double what is in hand, so that a long row is parsed only a few times. False at the end."""
        unread = self._text[self._at :]
        parts = [unread]
        added = 0
        while added <= len(unread) <= limits.ROW_CHARACTERS and (piece := next(self._pieces, "")):
            parts.append(piece)
            added += len(piece)
        self._text = "".join(parts)
        self._at = 0
        return added > 0


def _json_fault(error: ValueError | RecursionError) -> Reason:
    if isinstance(error, RecursionError):
        return NOT_FOR_JSON
    if not isinstance(error, json.JSONDecodeError):  # Python's own limit on the digits of an integer
        return limits.too_large(Message("too many digits in a number"), limits.NUMBER_DIGITS)
    if error.doc.startswith(("“", "”", "‘", "’"), error.pos):
        return Reason("bad_syntax", 'curly quotes are not allowed here; type straight ones: "')
    detail = error.msg.removesuffix(" starting at")
    return Reason("bad_syntax", "not valid {language}: {detail}", language="JSON", detail=detail)


def _decimal(text: str) -> object:
    """pandas writes 5 as 5.0, and Python a missing value as NaN. Infinity, which JSON lacks, stays text."""
    number = plain(float(text))
    if number is None or isfinite(number):
        return number
    return text


_JSON = json.JSONDecoder(strict=False, parse_float=_decimal, parse_constant=_decimal)

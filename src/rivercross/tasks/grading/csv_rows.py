"""Rows from CSV, as spreadsheets save it."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from rivercross.support import files, limits
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.tasks.grading.columns import Broken, Header

HEADER_CHARACTERS = 100_000

_SEPARATORS = ",;\t"
_SECOND_READINGS = 10  # how often, on average, a line may be read again after broken quotes

Numbered = tuple[int, str]


class CsvTable:
    def __init__(self, header: Header, separator: str) -> None:
        self.header, self.separator = header, separator
        cell = rf'(?: *+"(?:[^"]++|"")*+" *+|(?! *")[^{separator}\n]*+)'
        self._well_quoted = re.compile(rf"{cell}(?:{separator}{cell})*+\n")

    @classmethod
    def under(cls, line: str, file: str) -> "CsvTable | None":
        """The table that this line is the header of, if it is one."""
        for separator in _SEPARATORS:
            cells = _first_record([line[:HEADER_CHARACTERS]], separator) or []
            if Header.is_header(cells):
                return cls(Header(cells, file), separator)
        return None

    def rows(self, lines: Iterator[Numbered], encoding: str | None) -> Iterator[object]:
        for number, text, cells in self._records(lines):
            row = self.header.row(cells)
            if fault := files.decoding_fault(text, encoding) or self._fault(text, cells):
                yield Broken.at(number, fault, row)
            elif row:
                yield row

    def _fault(self, text: str, cells: list[str]) -> Reason | None:
        if len(text) > limits.ROW_CHARACTERS:
            return Reason(
                "too_large",
                "{what}: the limit is {limit}",
                what=Message("too many characters in a row"),
                limit=limits.ROW_CHARACTERS,
            )
        if not self._well_quoted.fullmatch(text):
            return Reason("bad_row", 'a quote is not closed; a quote inside a cell is written twice: ""')
        columns = len(self.header.names)
        if any(map(str.strip, cells[columns:])):  # judging the answer's first part would be unfair
            separator = quoted(self.separator.replace("\t", r"\t"))
            return Reason(
                "bad_row",
                "the row has {cells} cells and the header {columns}; put a cell that holds "
                "{separator} in quotes",
                cells=len(cells),
                columns=columns,
                separator=separator,
            )
        return None

    def _records(self, lines: Iterator[Numbered]) -> Iterator[tuple[int, str, list[str]]]:
        """Each record's first line number, text and cells.

        A quote left open would swallow the rows below it, so those lines are put back and read again.
        """
        longest = limits.ROW_CHARACTERS
        csv.field_size_limit(max(csv.field_size_limit(), 3 * longest))
        put_back: deque[Numbered] = deque()
        taken: list[Numbered] = []
        read_again = 0

        def feed() -> Iterator[str]:
            size = 0
            while size <= longest and (line := put_back.popleft() if put_back else next(lines, None)):
                taken.append(line)
                size += len(line[1])
                yield line[1]

        while (cells := _first_record(feed(), self.separator)) is not None:
            text = "".join(line for _, line in taken)
            runs_on = len(taken) > 1 and not self._well_quoted.fullmatch(text)
            if runs_on and read_again < _SECOND_READINGS * taken[-1][0]:
                read_again += len(taken)
                put_back.extendleft(reversed(taken[1:]))
                text = taken[0][1]
                cells = _first_record([text], self.separator) or []
            yield taken[0][0], text, cells
            taken.clear()


def _first_record(lines: Iterable[str], separator: str) -> list[str] | None:
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True), None)

"""What a row of answers is, in any format: cells under the names of columns."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rivercross.loading.entry import fold
from rivercross.support.errors import BadInput
from rivercross.support.files import UNDECODED
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

COLUMNS = ("id", "puzzle", "settings")  # and that of the answers, whose name may be chosen
TITLE_LINES = 100  # a header is looked for below so many

OTHER_FORMAT = Reason("cannot_read", "this is {what}; save the rows as .xlsx, CSV or JSON Lines")
NO_HEADER = Reason(
    "bad_header",
    "no header names the columns puzzle and {answer}; if the answers are in another, give --answer-column",
)

Cells = dict[str, object]
Column = TypeVar("Column")

_SHORT_AND_SOUND = re.compile(f"[^\n{UNDECODED}]{{1,200}}")  # a name, but not the rows that a quote swallowed


class FileOptions(NamedTuple):
    """What the user has said of a file, and where to tell them of a part that is passed over."""

    encoding: str | None = None
    answer_column: str = "answer"
    warn: Callable[[Message], None] | None = None


def column_name(written: object) -> str:
    """A column's name as it is compared.

    >>> column_name(" Ａｎｓｗｅｒ")
    'answer'
    """
    return fold(str(written)[:100]).lower()


def find_column(name: str, columns: Iterable[Column]) -> Column | None:
    """The column of this name, or else the first whose name differs only in case or spacing."""
    alike = [column for column in columns if column_name(column) == column_name(name)]
    return min(alike, key=lambda column: column != name, default=None)


def is_blank(cell: object) -> bool:
    """Whether a cell shows nothing."""
    return cell is None or (isinstance(cell, str) and not cell.strip())


class Header:
    """The columns of a table, in CSV or in a workbook."""

    def __init__(self, cells: Sequence[str], answer_column: str) -> None:
        self._answer_column = answer_column
        own = {column_name(name): name for name in (*COLUMNS, answer_column)}
        self._compared = [column_name(cell) for cell in cells]
        while not self._compared[-1]:
            self._compared.pop()
        self.names: list[str] = []
        seen: set[str] = set()
        for compared, cell in zip(self._compared, cells, strict=False):
            name = own.get(compared, cell)
            if name in seen and compared in own:
                raise BadInput(Reason("bad_header", "the column {shown} is given twice", shown=quoted(name)))
            self.names.append(f"{name} " if name in seen else name)  # so that neither hides the other
            seen.add(name)

    @staticmethod
    def is_header(cells: Iterable[object], answer_column: str) -> bool:
        """Whether these cells name the columns that a table must have."""
        return {"puzzle", column_name(answer_column)} <= set(map(column_name, cells))

    def row(self, cells: Sequence[object]) -> Cells | None:
        """The cells by name, or None if they are blank or repeat the header. An empty answer still counts."""
        if all(map(is_blank, cells)):
            return None
        row = dict(zip(self.names, cells, strict=False))
        if column_name(row.get("puzzle")) == "puzzle" and self._is_repeated_by(cells):
            return None
        for name, cell in row.items():
            if isinstance(cell, str) and name != self._answer_column:
                row[name] = cell.strip() or None
        return row

    def is_overrun_by(self, cells: Sequence[object]) -> bool:
        """Whether there is text past the last column. It may be the rest of the answer."""
        return not all(map(is_blank, cells[len(self.names) :]))

    def _is_repeated_by(self, cells: Sequence[object]) -> bool:
        return [column_name(cell) for cell in cells[: len(self.names)]] == self._compared


class BrokenRow(NamedTuple):
    """A row that could not be read. It keeps its place among the others."""

    error: BadInput
    cells: Mapping[str, object]  # those that can still say whose row it is

    @classmethod
    def at(cls, line: int, fault: Reason, row: object) -> "BrokenRow":
        """It keeps its short cells, unless the damage seems to have reached them too."""
        cells = row.items() if isinstance(row, dict) else ()
        sound = {
            name: cell
            for name, cell in cells
            if isinstance(cell, int | str) and _SHORT_AND_SOUND.fullmatch(str(cell))
        }
        return cls(BadInput(fault, line=line), sound)


def cells_of(row: object) -> Mapping[str, object]:
    """As many cells as can be had from whatever stood in a row's place."""
    if isinstance(row, BrokenRow):
        return row.cells
    return row if isinstance(row, Mapping) else {}

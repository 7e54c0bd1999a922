"""What every format of rows shares: the names of columns, and rows that cannot be read."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rivercross.loading.entry import fold
from rivercross.support.errors import BadInput
from rivercross.support.files import UNDECODED
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

COLUMNS = ("id", "puzzle", "settings", "answer")
TITLE_LINES = 100  # a header is looked for below so many

Warn = Callable[[Message], None]


def column_name(written: object) -> str:
    """A column's name as it is compared."""
    return fold(str(written)[:100]).lower()


def find_column(name: str, columns: Iterable[Any]) -> Any:
    """The column of this name, or else the first whose name differs only in case or spacing; or None."""
    alike = [column for column in columns if column_name(column) == column_name(name)]
    return name if name in alike else next(iter(alike), None)


class Header:
    """The columns of a table, in CSV or in a workbook."""

    def __init__(self, cells: Sequence[str], file: str) -> None:
        self._compared = [column_name(cell) for cell in cells]
        while not self._compared[-1]:
            self._compared.pop()
        self.names: list[str] = []
        seen: set[str] = set()
        for compared, cell in zip(self._compared, cells, strict=False):
            name = compared if compared in COLUMNS else cell
            if name in COLUMNS and name in seen:
                raise BadInput(
                    Reason("bad_header", "the column {shown} is given twice", shown=quoted(name)), file=file
                )
            self.names.append(f"{name} " if name in seen else name)  # so that neither hides the other
            seen.add(name)
        self._answer_at = self.names.index("answer")

    @staticmethod
    def is_header(cells: Iterable[object]) -> bool:
        return {"puzzle", "answer"} <= set(map(column_name, cells))

    def row(self, cells: Sequence[object]) -> dict[str, object] | None:
        """The cells by name, or None if they are blank or repeat the header. An empty answer still counts."""
        values = [(cell.strip() or None) if isinstance(cell, str) else cell for cell in cells]
        if values.count(None) == len(values):
            return None
        if len(cells) > self._answer_at:
            answer = values[self._answer_at] = cells[self._answer_at]
            if column_name(answer) == "answer" and self._repeats_header(cells):
                return None
        return dict(zip(self.names, values, strict=False))

    def _repeats_header(self, cells: Sequence[object]) -> bool:
        return [column_name(cell) for cell in cells[: len(self.names)]] == self._compared


class Broken(NamedTuple):
    """A row that could not be read. It keeps its place among the others."""

    error: BadInput
    cells: Mapping[str, object]  # those that can still say whose row it is

    @classmethod
    def at(cls, line: int, fault: Reason, row: object) -> "Broken":
        """It keeps its short cells, unless the damage seems to have reached them too."""
        cells = row.items() if isinstance(row, dict) else ()
        sound = {
            name: cell
            for name, cell in cells
            if isinstance(cell, int | str) and re.fullmatch(f"[^\n{UNDECODED}]{{1,200}}", str(cell))
        }
        return cls(BadInput(fault, line=line), sound)

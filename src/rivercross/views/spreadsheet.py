"""Rows for a spreadsheet, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from rivercross.support.text import digits, printable

# Spreadsheets skip leading spaces, and the Chinese ones also take the full-width signs.
_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]")
# Where the list separator is a semicolon, a cell is split there whatever its quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[-=+@－＝＋＠])')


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
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(str(value)))
    return f"'{text}" if _FORMULA.match(text) else text

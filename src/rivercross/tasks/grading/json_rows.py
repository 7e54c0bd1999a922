"""Rows from JSON: one object a line, or an array or objects that are laid out freely."""

import json
import re
from collections.abc import Iterable, Iterator
from math import isfinite
from typing import Any

from rivercross.support import files, limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.values import plain
from rivercross.tasks.grading.columns import Broken

_SEPARATORS = re.compile(r"[\s,\ufeff]*")


def parse_json(text: str) -> Any:
    try:
        return _JSON.decode(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(_fault_of(error)) from None


def json_lines(lines: Iterable[tuple[int, str]], encoding: str | None) -> Iterator[object]:
    for number, line in lines:
        if not line.strip():
            continue
        row = None
        try:
            limits.check_size(len(line), limits.ROW_CHARACTERS, Message("too many characters in a row"))
            row = parse_json(line.strip())
            fault = None
        except BadInput as error:
            fault = error.message
        fault = files.decoding_fault(line, encoding) or fault
        yield Broken.at(number, fault, row) if fault else row


class JsonValues:
    """Reads an array, or one object after another, a row at a time.

    After a syntax error nothing shows where the next row starts, so the error is raised.
    """

    def __init__(self, pieces: Iterator[str], file: str, encoding: str | None) -> None:
        self._pieces, self._file, self._encoding = pieces, file, encoding
        self._text, self._at, self._line = "", 0, 1

    def __iter__(self) -> Iterator[object]:
        in_array = False
        while sign := self._next_sign():
            if sign == ("]" if in_array else "["):
                in_array = not in_array
                self._take(self._at + 1)
            else:
                yield self._row()
        if in_array:
            raise BadInput(
                Reason("bad_syntax", "the JSON array has no closing ]; the file may be incomplete"),
                file=self._file,
            )

    def _next_sign(self) -> str:
        """The first character after any separators, or nothing at the end of the file."""
        while True:
            if separators := _SEPARATORS.match(self._text, self._at):
                self._take(separators.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _row(self) -> object:
        while True:
            try:
                row, end = _JSON.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                below = self._text.count("\n", self._at, getattr(error, "pos", self._at))
                if not self._read_more():
                    raise BadInput(_fault_of(error), file=self._file, line=self._line + below) from None
            else:
                line = self._line
                fault = files.decoding_fault(self._take(end), self._encoding)
                return Broken.at(line, fault, row) if fault else row

    def _take(self, end: int) -> str:
        taken, self._at = self._text[self._at : end], end
        self._line += taken.count("\n")
        return taken

    def _read_more(self) -> bool:
        """Double what is in hand, so that a long row is parsed only a few times. False at the end."""
        parts, added = [self._text[self._at :]], 0
        while added <= len(parts[0]) <= limits.ROW_CHARACTERS and (piece := next(self._pieces, "")):
            parts.append(piece)
            added += len(piece)
        self._text, self._at = "".join(parts), 0
        return added > 0


def _fault_of(error: ValueError | RecursionError) -> Reason:
    if isinstance(error, RecursionError):
        return Reason(
            "bad_row", "the row has a value that cannot be written as JSON, or is nested too deeply"
        )
    if not isinstance(error, json.JSONDecodeError):  # Python's own limit on the digits of an integer
        return Reason(
            "too_large",
            "{what}: the limit is {limit}",
            what=Message("too many digits in a number"),
            limit=limits.NUMBER_DIGITS,
        )
    if error.doc[error.pos : error.pos + 1] in set("“”‘’"):
        return Reason("bad_syntax", 'curly quotes are not allowed here; type straight ones: "')
    return Reason(
        "bad_syntax",
        "not valid {language}: {detail}",
        language="JSON",
        detail=error.msg.removesuffix(" starting at"),
    )


def _decimal(text: str) -> object:
    """pandas writes 5 as 5.0, and Python a missing value as NaN. Infinity, which JSON lacks, stays text."""
    number = plain(float(text))
    return number if number is None or isfinite(number) else text


_JSON = json.JSONDecoder(strict=False, parse_float=_decimal, parse_constant=_decimal)

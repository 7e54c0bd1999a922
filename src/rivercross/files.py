"""The one way in for users' text, and the one way out for files."""

import codecs
import os
from pathlib import Path
from typing import BinaryIO

from rivercross.errors import BadInput
from rivercross.limits import check_size
from rivercross.words import faults
from rivercross.words.phrase import Text, quoted

_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's, so it goes first
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def open_bytes(path: str | os.PathLike[str]) -> BinaryIO:
    try:
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        raise BadInput(faults.CANNOT_READ(cause=cause_of(error)), file=str(path)) from None


def read_text(stream: BinaryIO, name: str, *, limit: int, what: Text, encoding: str | None = None) -> str:
    """All of a stream, however it was saved, with plain line ends. `what` names it if it passes `limit`."""
    try:
        data = stream.read(limit + 1)
        check_size(len(data), limit, what)
        text = decode(data, choose_encoding(data, encoding))
    except OSError as error:
        raise BadInput(faults.CANNOT_READ(cause=cause_of(error)), file=name) from None
    except BadInput as error:
        error.where["file"] = name
        raise
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise BadInput(faults.WRONG_ENCODING(encoding=encoding)) from None


def choose_encoding(data: bytes, asked: str | None = None) -> str:
    """The encoding that was asked for, or else the one that these bytes are surely in."""
    if asked is not None:
        try:
            "".encode(asked)
        except (LookupError, ValueError):
            raise BadInput(faults.NO_SUCH_ENCODING(encoding=quoted(asked))) from None
        return asked
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data:  # UTF-16 has a zero byte beside each ASCII character
        even, odd = data[0::2].count(0), data[1::2].count(0)
        if max(even, odd) > 4 * min(even, odd) and 20 * max(even, odd) > len(data):
            return "utf-16-le" if odd > even else "utf-16-be"
    if _decoded(data, "utf-8") is not None:
        return "utf-8"
    if _is_everyday_chinese(_decoded(data, "gb18030")):
        return "gb18030"
    raise BadInput(faults.UNCERTAIN_ENCODING())


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _is_everyday_chinese(text: str | None) -> bool:
    """Text in other code pages often decodes as GBK too, but to rare characters."""
    if text is None:
        return False
    codes = [character.encode("gb18030") for character in text if not character.isascii()]
    everyday = sum(code[1] >= 0xA1 and (0xA1 <= code[0] <= 0xA3 or 0xB0 <= code[0] <= 0xD7) for code in codes)
    return everyday >= 0.8 * len(codes)


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Write a UTF-8 file whole or not at all: what was there before survives a failure."""
    try:
        target = Path(path)
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(text.encode())
            return
        target = target.resolve()
        draft = target.with_name(f".{os.getpid()}.rivercross-draft")
        try:
            draft.write_bytes(text.encode())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise BadInput(faults.CANNOT_WRITE(cause=cause_of(error)), file=str(path)) from None


def cause_of(error: Exception) -> object:
    """Why the system refused, in our own words where we have them."""
    return faults.SYSTEM.get(getattr(error, "errno", 0)) or getattr(error, "strerror", None) or error

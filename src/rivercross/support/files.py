"""Reading users' text in whatever encoding it has, and writing files safely."""

import codecs
import io
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast

from rivercross.support.errors import BadInput
from rivercross.support.limits import check_size
from rivercross.support.messages import Message, Text
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

_SYSTEM = {
    2: Message("no such file or folder"),
    13: Message("permission denied"),
    21: Message("it is a folder"),
    28: Message("the disk is full"),
}

_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's, so it goes first
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
GZIP, ZIP = b"\x1f\x8b", b"PK\3\4"
_SIGNATURES = (
    (ZIP, Message("a Word document, another Office file or a zip archive")),
    (b"\xd0\xcf\x11\xe0", Message("a .doc or .xls file, or an Office file with a password")),
    (b"%PDF-", Message("a PDF document")),
    ((b"\x89PNG", b"\xff\xd8\xff"), Message("a picture")),
    ((GZIP, b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a"), Message("a compressed file")),
    (b"PAR1\x15", Message("a Parquet file")),
)
_BLOCK = 2**18
_MOST_LINKS = 40

UNDECODED = "\udcff"  # half of a surrogate pair, which no sound text holds
_MARK_UNDECODED = "rivercross.undecoded"
codecs.register_error(_MARK_UNDECODED, lambda error: (UNDECODED, cast(UnicodeDecodeError, error).end))


def open_bytes(path: str | os.PathLike[str]) -> BinaryIO:
    try:
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        if isinstance(error, FileNotFoundError) and os.path.isfile(notepads := f"{path}.txt"):  # noqa: PTH113
            raise BadInput(
                Reason(
                    "cannot_read",
                    "no such file, but there is {shown}; give that name",
                    shown=quoted(Path(notepads).name),
                ),
                file=str(path),
            ) from None
        raise BadInput(
            Reason("cannot_read", "cannot read it: {cause}", cause=cause_of(error)), file=str(path)
        ) from None


def read_failure(error: OSError | UnicodeError, file: str, encoding: str | None) -> BadInput:
    if isinstance(error, UnicodeError):
        return BadInput(
            Reason(
                "bad_encoding",
                "the text is not valid {encoding}; save it as UTF-8, or name its encoding with --encoding",
                encoding=encoding,
            ),
            file=file,
        )
    return BadInput(Reason("cannot_read", "cannot read it: {cause}", cause=cause_of(error)), file=file)


def binary_format(opening: bytes) -> Text | None:
    """What kind of file begins like this, if it is a common kind that is not text."""
    return next((kind for signature, kind in _SIGNATURES if opening.startswith(signature)), None)


def read_text(stream: BinaryIO, name: str, *, limit: int, what: Text, encoding: str | None = None) -> str:
    """All of a stream, however it was saved, with plain line ends. `what` names it if it passes `limit`."""
    try:
        data = stream.read(limit + 1)
        if kind := binary_format(data):
            raise BadInput(
                Reason(
                    "cannot_read",
                    "this is {what}, not plain text; save its text as a plain text file",
                    what=kind,
                )
            )
        check_size(len(data), limit, what)
        encoding = choose_encoding(data, encoding)
        text = data.decode(encoding)
    except (OSError, UnicodeError) as error:
        raise read_failure(error, name, encoding) from None
    except BadInput as error:
        error.where["file"] = name
        raise
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_pieces(stream: BinaryIO, encoding: str | None = None) -> Iterator[str]:
    """A stream's text as it comes, however it was saved, with plain line ends. No piece is empty.

    One bad line does not spoil the rest: bytes that cannot be decoded become `UNDECODED`.
    """
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    pieces = filter(None, map(line_ends.decode, _decoded_blocks(stream, encoding)))
    return filter(None, chain([next(pieces, "").removeprefix("\ufeff")], pieces))


def split_lines(pieces: Iterable[str], limit: int) -> Iterator[str]:
    """The lines, each with its line end. One that passes `limit` is cut soon after."""
    line = ""
    for piece in pieces:
        *ended, rest = piece.split("\n")
        for end in ended:
            yield f"{line}{end}\n".lstrip("\ufeff")  # files that were joined each bring a mark
            line = ""
        if len(line) <= limit:
            line += rest
    if line:
        yield f"{line}\n".lstrip("\ufeff")


def decoding_fault(text: str, encoding: str | None) -> Reason | None:
    """What to say of a part of `read_pieces` in which some bytes could not be decoded."""
    if UNDECODED not in text:
        return None
    return (
        Reason(
            "bad_encoding",
            "the text is not valid {encoding}; save it as UTF-8, or name its encoding with --encoding",
            encoding=encoding,
        )
        if encoding
        else Reason(
            "bad_encoding",
            "the encoding is uncertain; save it as UTF-8, or name it, such as --encoding gbk or cp1252",
        )
    )


def _decoded_blocks(stream: BinaryIO, asked: str | None) -> Iterator[str]:
    """The text a block at a time. Plain ASCII leaves the encoding open until a later block shows it."""
    read = partial(getattr(stream, "read1", stream.read), _BLOCK)  # takes what a pipe has, without waiting
    block = stream.read(4)
    block += read()
    encoding = _shown_by_opening(block) if asked is None else choose_encoding(block, asked)
    while block and not encoding:
        if not block.isascii():
            block += b"" if block.endswith(b"\n") else stream.readline(_BLOCK)
            if encoding := _shown_by_lines(block):
                break
        yield block.decode("ascii", _MARK_UNDECODED)
        block = read()
    blocks: Iterator[bytes] = chain([block], iter(read, b""))
    if encoding == "gb18030" and not asked:
        blocks = (_marked_bad_if_utf8(line) for block in blocks for line in block.splitlines(keepends=True))
    if encoding:
        yield from codecs.iterdecode(blocks, encoding, _MARK_UNDECODED)


def _shown_by_lines(block: bytes) -> str | None:
    """The encoding of most lines. The block may end inside a character, and some lines may be damaged."""
    whole = block if block.endswith(b"\n") else block.rstrip(bytes(range(128, 256)))
    lines = [line for line in whole.splitlines() if not line.isascii()] or [block]
    if encoding := _shown_by_text(b"\n".join(lines)):
        return encoding
    for encoding in ("utf-8", "gb18030"):
        sound = [line for line in lines if _decoded(line, encoding) is not None]
        if 2 * len(sound) >= len(lines):
            return _shown_by_text(b"\n".join(sound))
    return None


def _marked_bad_if_utf8(line: bytes) -> bytes:
    """A UTF-8 line that was pasted into a GBK file would decode too, to nonsense."""
    if line.isascii() or _decoded(line, "utf-8") is None or _is_everyday_chinese(_decoded(line, "gb18030")):
        return line
    return b"\xff" + line


def choose_encoding(data: bytes, asked: str | None = None) -> str:
    """The encoding that was asked for, or else the one that these bytes are surely in."""
    if asked is not None:
        try:
            "".encode(asked)
        except (LookupError, ValueError):
            raise BadInput(
                Reason(
                    "bad_encoding", "unknown encoding {encoding}; try utf-8 or gbk", encoding=quoted(asked)
                )
            ) from None
        return asked
    if encoding := _shown_by_opening(data) or _shown_by_text(data):
        return encoding
    raise BadInput(
        Reason(
            "bad_encoding",
            "the encoding is uncertain; save it as UTF-8, or name it, such as --encoding gbk or cp1252",
        )
    )


def _shown_by_opening(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data:  # UTF-16 has a zero byte beside each ASCII character
        even, odd = data[0::2].count(0), data[1::2].count(0)
        if max(even, odd) > 4 * min(even, odd) and 20 * max(even, odd) > len(data):
            return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _shown_by_text(data: bytes) -> str | None:
    text = _decoded(data, "utf-8")
    if (text is None or _mixes_alphabets(text)) and _is_everyday_chinese(_decoded(data, "gb18030")):
        return "gb18030"
    return None if text is None else "utf-8"


def _mixes_alphabets(text: str) -> bool:
    """A few Chinese names in GBK are valid UTF-8 too, where each reads as letters of different alphabets.

    >>> _mixes_alphabets("郑伟".encode("gbk").decode()), _mixes_alphabets("Dvořák, Пётр")
    (True, False)
    """
    if text.isascii() or re.search("[^\x00-\u07ff]", text):
        return False
    words = re.findall("[\xc0-\u02ff\u0370-\u07ff]{2,}", text)  # signs and accents go with any alphabet
    mixed = sum(
        len({unicodedata.name(letter, "").partition(" ")[0] for letter in word}) > 1 for word in words
    )
    return 2 * mixed > len(words)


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
    rows = [code[0] for code in codes if code[1] >= 0xA1]  # of GB 2312, the core of GBK
    common = sum(0xA1 <= row <= 0xA3 or 0xB0 <= row <= 0xD7 for row in rows)
    rarer = sum(0xD8 <= row <= 0xF7 for row in rows)  # as in many people's names
    return common + min(rarer, 3 * common) >= 0.8 * len(codes)


def write_whole(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Write a UTF-8 file whole or not at all: what was there before survives a failure."""
    parts = map(str.encode, [text] if isinstance(text, str) else text)
    try:
        target = Path(path)
        if (descriptor := descriptor_named(path)) is not None:  # it may be a log that is open for appending
            with open(descriptor, "wb", closefd=False) as stream:
                stream.writelines(parts)
            return
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            with target.open("wb") as stream:
                stream.writelines(parts)
            return
        target = target.resolve()
        draft = target.with_name(f".{os.getpid()}.rivercross-draft")
        try:
            with draft.open("wb") as stream:
                stream.writelines(parts)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise BadInput(
            Reason("cannot_write", "cannot write: {cause}", cause=cause_of(error)), file=str(path)
        ) from None


def descriptor_named(path: str | os.PathLike[str]) -> int | None:
    """The open file descriptor that a path stands for, as /dev/stdout and /dev/fd/1 do."""
    link = Path(path).absolute()
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and link.parent.resolve() == Path("/dev/fd").resolve():
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def cause_of(error: Exception) -> object:
    """Why the system refused, in our own words where we have them."""
    return _SYSTEM.get(getattr(error, "errno", 0)) or getattr(error, "strerror", None) or error

"""Reading users' text however it was saved, and writing files safely."""

# Unlike pathlib, os.path is quick to import, and never raises for an odd name.
# ruff: noqa: PTH110, PTH113, PTH114, PTH115, PTH118, PTH119, PTH121, PTH122, PTH123

import codecs
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import BinaryIO, cast

from rivercross.support.errors import BadInput, located
from rivercross.support.limits import check_size
from rivercross.support.messages import OR, Message, Text, listed
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

# With more to choose from, chardet mistakes one code page for another in a short text.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")
_BLOCK = 2**17  # bytes
_BOM = "\ufeff"

UNDECODED = "\udcff"  # stands for bytes that are no text. It is half a character, which no sound text holds
_MARK_UNDECODED = "rivercross.undecoded"
codecs.register_error(_MARK_UNDECODED, lambda error: (UNDECODED, cast(UnicodeDecodeError, error).end))

GZIP = b"\x1f\x8b"
ZIP = b"PK\3\4"
OFFICE_FILE = Message("a Word document, another Office file or a zip archive")
_SIGNATURES = (
    (ZIP, OFFICE_FILE),
    (b"\xd0\xcf\x11\xe0", Message("a .doc or .xls file, or an Office file with a password")),
    (b"%PDF-", Message("a PDF document")),
    ((b"\x89PNG", b"\xff\xd8\xff"), Message("a picture")),
    ((GZIP, b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a"), Message("a compressed file")),
    (b"PAR1\x15", Message("a Parquet file")),
)
_CAUSES = {  # by the system's number for the error
    2: Message("no such file or folder"),
    13: Message("permission denied"),
    21: Message("it is a folder"),
    28: Message("the disk is full"),
}
_MOST_LINKS = 40


def open_bytes(path: str | os.PathLike[str]) -> BinaryIO:
    """A file to read, or an error that says why it cannot be."""
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        from_notepad = f"{path}.txt"
        if isinstance(error, FileNotFoundError) and os.path.isfile(from_notepad):
            fault = Reason("cannot_read", "no such file, but there is {shown}; give that name")
            raise BadInput(
                fault.given(shown=quoted(os.path.basename(from_notepad))), file=str(path)
            ) from None
        raise read_failure(error, str(path)) from None


def read_text(stream: BinaryIO, name: str, *, limit: int, what: Text, encoding: str | None = None) -> str:
    """All of a stream's text, with plain line ends. `what` says what is too large past `limit` bytes."""
    try:
        data = stream.read(limit + 1)
    except OSError as error:
        raise read_failure(error, name) from None
    with located(file=name):
        if kind := binary_format(data):
            fault = Reason(
                "cannot_read", "this is {what}, not plain text; save its text as a plain text file"
            )
            raise BadInput(fault.given(what=kind))
        check_size(len(data), limit, what)
        text = "".join(read_pieces(io.BytesIO(data), encoding))
        if UNDECODED in text:
            raise BadInput(bad_encoding(encoding))
    return text


def read_pieces(stream: BinaryIO, encoding: str | None = None) -> Iterator[str]:
    """A stream's text as it comes, with plain line ends. No piece is empty.

    One bad line does not spoil the rest: bytes that cannot be decoded become `UNDECODED`.
    """
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in _decoded(stream, encoding):
            # A BOM may open any line, since files that were joined each bring their own.
            piece = line_ends.decode(text).removeprefix(_BOM).replace(f"\n{_BOM}", "\n")
            if piece:
                yield piece
    except UnicodeError:  # as for "utf-16" with no BOM
        raise BadInput(bad_encoding(encoding)) from None
    if last_line_end := line_ends.decode("", final=True):
        yield last_line_end


def _decoded(stream: BinaryIO, encoding: str | None) -> Iterator[str]:
    """The text a block at a time. The first block that is more than ASCII settles the encoding."""
    read_block = partial(getattr(stream, "read1", stream.read), _BLOCK)  # read1 does not wait for a slow pipe
    blocks: Iterator[bytes] = iter(read_block, b"")
    if encoding is None:
        for block in blocks:
            may_split_character = b"\n" not in block or not block[-1:].isascii()
            lines = block + stream.readline(_BLOCK) if may_split_character else block
            encoding = _encoding_of(lines)
            if encoding not in (None, "ascii"):
                blocks = chain([lines], blocks)
                break
            yield lines.decode("ascii", _MARK_UNDECODED)
    if encoding is not None:
        yield from codecs.iterdecode(blocks, _known(encoding), _MARK_UNDECODED)


def _encoding_of(data: bytes) -> str | None:
    import chardet  # slow to import

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS, no_match_encoding=None)
    return found["encoding"]


def _known(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        fault = Reason("bad_encoding", "unknown encoding {encoding}; try utf-8 or gbk")
        raise BadInput(fault.given(encoding=quoted(encoding))) from None
    return encoding


def bad_encoding(asked: str | None) -> Reason:
    """What to say of a text that holds `UNDECODED`. `asked` is the encoding that the user named, if any."""
    if asked:
        return Reason(
            "bad_encoding",
            "the text is not valid {encoding}; save it as UTF-8, or name its encoding with --encoding",
            encoding=asked,
        )
    return Reason(
        "bad_encoding",
        "the encoding is uncertain; save it as UTF-8, or name it, such as --encoding gbk or cp1252",
    )


def binary_format(opening: bytes) -> Text | None:
    """What kind of file begins like this, if it is a common kind that is not text."""
    for signature, kind in _SIGNATURES:
        if opening.startswith(signature):
            return kind
    return None


def read_failure(error: Exception, file: str) -> BadInput:
    """The error for a file that the system would not let us read."""
    return BadInput(Reason("cannot_read", "cannot read it: {cause}", cause=cause_of(error)), file=file)


def output_ending(path: str, endings: Sequence[str], source: str | int = "") -> str:
    """Which of these endings a file to write has. Any other is refused, and so is the input file `source`.

    A device or a pipe has no ending, and counts as having the first.

    >>> output_ending("Marks.CSV", [".xlsx", ".csv"])
    '.csv'
    """
    if os.path.isfile(path) and os.path.isfile(source) and os.path.samefile(path, source):
        fault = Reason("usage", "{shown} is the file that is being read; choose another name")
        raise BadInput(fault.given(shown=quoted(path)))
    ending = os.path.splitext(path)[1].lower()
    if ending in endings:
        return ending
    if descriptor_named(path) is not None or _is_device(path):
        return endings[0]
    fault = Reason("usage", "{shown} must end in {endings}, which chooses the format")
    raise BadInput(fault.given(shown=quoted(path), endings=listed(endings, OR)))


def write_whole(path: str | os.PathLike[str], content: str | Iterable[str | bytes]) -> None:
    """Write a file whole or not at all: what was there before survives a failure. Text becomes UTF-8."""
    given = [content] if isinstance(content, str) else content
    parts = (part.encode() if isinstance(part, str) else part for part in given)
    try:
        descriptor = descriptor_named(path)
        if descriptor is not None:  # it may be a log that is open for appending
            with open(descriptor, "wb", closefd=False) as stream:
                stream.writelines(parts)
        elif _is_device(path):  # it must not be replaced
            with open(path, "wb") as stream:
                stream.writelines(parts)
        else:
            _replace(os.path.realpath(path), parts)
    except BadInput:  # from whatever makes the parts
        raise
    except (OSError, ValueError) as error:
        fault = Reason("cannot_write", "cannot write: {cause}", cause=cause_of(error))
        raise BadInput(fault, file=str(path)) from None


def _is_device(path: str | os.PathLike[str]) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


def _replace(path: str, parts: Iterable[bytes]) -> None:
    """The parts may take hours. They gather in a file with no name, which ends with the process."""
    from pathlib import Path
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    target = Path(path)
    draft = target.with_name(f".{os.getpid()}.rivercross-draft")
    with TemporaryFile(dir=target.parent) as gathered:
        gathered.writelines(parts)
        gathered.seek(0)
        try:
            with draft.open("wb") as stream:
                copyfileobj(gathered, stream)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def descriptor_named(path: str | os.PathLike[str]) -> int | None:
    """The open file descriptor that a path stands for, as /dev/stdout and /dev/fd/1 do."""
    link = os.fspath(path)
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(link)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(link):
            break
        link = os.path.join(folder, os.readlink(link))
    return None


def cause_of(error: Exception) -> object:
    """Why the system refused, in our own words where we have them."""
    if isinstance(error, OSError) and error.errno:
        return _CAUSES.get(error.errno, error.strerror)
    return error

"""The standard streams: input, output for results, and error for the rest."""

import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Timer
from typing import BinaryIO

from rivercross.support.errors import BadInput, RivercrossError
from rivercross.support.files import cause_of, open_bytes
from rivercross.support.messages import Lang, Text
from rivercross.support.reasons import Reason
from rivercross.support.text import printable

_PROGRESS_DELAY = 0.7  # seconds

_json_encoder = json.JSONEncoder(check_circular=False)
_hide_progress: list[Callable[[], None]] = []  # while progress may be on the screen, how to take it off
reader_left = Event()  # set once whoever read standard output has closed it, as `head` does


class ReaderLeft(Exception):
    """Nobody reads the rest of a long output."""


def prepare() -> None:
    """Make sure that any text can be printed: in UTF-8 where a pipe's own encoding lacks our Chinese."""
    reader_left.clear()
    in_utf8 = sys.stdout is not None and sys.stdout.encoding.lower() == "utf-8"
    _json_encoder.ensure_ascii = not in_utf8  # escapes suit every encoding
    for output in (sys.stdout, sys.stderr):
        if isinstance(output, io.TextIOWrapper):
            keep = output.isatty() or _has_chinese(output.encoding)
            output.reconfigure(encoding=output.encoding if keep else "utf-8", errors="backslashreplace")


def shows_chinese() -> bool:
    """False for a terminal in an encoding such as Big5, where Chinese would be full of escapes."""
    return not is_terminal() or _has_chinese(sys.stdout.encoding)


def is_terminal() -> bool:
    """Whether results go straight to a person."""
    return sys.stdout is not None and sys.stdout.isatty()


def _has_chinese(encoding: str) -> bool:
    return bool("们".encode(encoding, "ignore"))  # simplified: Big5, Japanese and Korean encodings lack it


@contextmanager
def opened(file: str) -> Iterator[BinaryIO]:
    """A file to read, where "-" is standard input."""
    if file == "-":
        yield sys.stdin.buffer if sys.stdin else io.BytesIO()
    else:
        with open_bytes(file) as source:
            yield source


def write(output: str | bytes) -> None:
    """Print at once. Bytes are for formats that are UTF-8 whatever the locale.

    If the reader has left, the command still goes on to its verdict, since the exit code tells that too.
    """
    if _hide_progress and is_terminal():  # results are progress enough, and must not be drawn over
        _hide_progress.pop()()
    if sys.stdout is None:
        reader_left.set()
        return
    try:
        if isinstance(output, bytes):
            unwritten = memoryview(output)
            while unwritten:  # an unbuffered stream may take only a part
                written = sys.stdout.buffer.write(unwritten)
                unwritten = unwritten[written:]
        else:
            sys.stdout.write(output)
        sys.stdout.flush()
    except OSError as error:
        give_up_writing(error)


def stream(output: str | bytes) -> None:
    """Print one of many parts. If the reader has left, the command ends here, and has succeeded."""
    write(output)
    if reader_left.is_set():
        raise ReaderLeft


def give_up_writing(error: OSError) -> None:
    """Standard output has refused a write. That is a fault, unless its reader has closed it."""
    # Otherwise Python would try the same write again as it exits, and print a traceback.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as invalid
        raise BadInput(Reason("cannot_write", "cannot write: {cause}", cause=cause_of(error))) from None
    reader_left.set()


def write_json(value: object) -> None:
    """Print one line of JSON."""
    write(json_line(value))


def json_line(value: object) -> str:
    """One line of JSON that standard output can show."""
    line = _json_encoder.encode(value)
    if not line.isascii() or "\x7f" in line:  # JSON has escaped the other control characters
        line = printable(line)
    return line + "\n"


def warn(text: str) -> None:
    """Print a line on standard error, if that can be done."""
    if sys.stderr:
        with suppress(OSError):
            print(text, file=sys.stderr, flush=True)


def remark(message: Text, lang: Lang) -> None:
    """Print a note or an error on standard error, under the program's name."""
    warn(f"rivercross: {message.say(lang)}")


def complain(error: RivercrossError, message: Text, lang: Lang, *, as_json: bool) -> None:
    """Tell people of an error on standard error, and programs on standard output."""
    remark(message, lang)
    if as_json:
        with suppress(BadInput):
            write_json(error.to_dict(lang))


@contextmanager
def progress(status: Callable[[], Text], lang: Lang) -> Iterator[None]:
    """On a terminal, show the status of work that takes a while."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    shown = ExitStack()

    def show() -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner

        spinner = Spinner("line")

        def frame() -> Spinner:
            spinner.update(text=status().say(lang))
            return spinner

        live = Live(console=Console(stderr=True), get_renderable=frame, transient=True, redirect_stdout=False)
        shown.enter_context(live)

    def hide() -> None:
        timer.cancel()
        timer.join()
        shown.close()

    timer = Timer(_PROGRESS_DELAY, show)
    timer.start()
    _hide_progress.append(hide)
    try:
        yield
    finally:
        _hide_progress.clear()
        hide()

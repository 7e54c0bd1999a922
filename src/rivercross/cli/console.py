"""The standard streams: input, output for results, and error for the rest."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import BinaryIO

from rivercross.support.errors import BadInput, RivercrossError
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message, Text
from rivercross.support.reasons import Reason
from rivercross.support.text import printable

_PROGRESS_DELAY = 0.7  # seconds
_escape_json = False


class ReaderLeft(Exception):
    """Whoever read standard output has closed it, as `head` does."""


def prepare() -> None:
    """Make sure that any text can be printed: in UTF-8 where a pipe's own encoding lacks our Chinese."""
    global _escape_json
    _escape_json = not sys.stdout or sys.stdout.encoding.lower() != "utf-8"  # escapes suit every encoding
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() or _has_chinese(stream.encoding)
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="backslashreplace")


def shows_chinese() -> bool:
    """False for a terminal in an encoding such as Big5, where Chinese would be full of escapes."""
    return not (sys.stdout and sys.stdout.isatty()) or _has_chinese(sys.stdout.encoding)


def _has_chinese(encoding: str) -> bool:
    return bool("们".encode(encoding, "ignore"))  # simplified: Big5, Japanese and Korean encodings lack it


@contextmanager
def opened(file: str) -> Iterator[BinaryIO]:
    """A file to read, where "-" is standard input."""
    from rivercross.support.files import open_bytes

    if file == "-":
        yield sys.stdin.buffer if sys.stdin else io.BytesIO()
    else:
        with open_bytes(file) as stream:
            yield stream


def write(output: str | bytes) -> None:
    """Print at once. Bytes are for formats that are UTF-8 whatever the locale."""
    _hide_progress()
    if sys.stdout is None:
        raise ReaderLeft
    try:
        if isinstance(output, bytes):
            unwritten = memoryview(output)
            while unwritten:  # an unbuffered stream may take only a part
                unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
        else:
            sys.stdout.write(output)
        sys.stdout.flush()
    except OSError as error:
        raise write_failure(error) from None


def write_failure(error: OSError) -> Exception:
    from rivercross.support.files import cause_of

    # Otherwise Python would try the same write again as it exits, and print a traceback.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as invalid
        return ReaderLeft()
    return BadInput(Reason("cannot_write", "cannot write: {cause}", cause=cause_of(error)))


def write_json(value: object) -> None:
    write(as_json(value) + "\n")


def as_json(value: object) -> str:
    text = _json_encoder(_escape_json)(value)
    return (
        text if text.isascii() and "\x7f" not in text else printable(text)
    )  # JSON escapes the other controls


@cache
def _json_encoder(escaped: bool) -> Callable[[object], str]:
    from json import JSONEncoder

    return JSONEncoder(ensure_ascii=escaped, check_circular=False).encode


def announce(message: Text, file: str, lang: Lang) -> None:
    """Say that a file was written: on standard error if the file was standard output itself."""
    from rivercross.support.files import descriptor_named

    if descriptor_named(file) == 1:
        warn(message.say(lang))
    else:
        write(message.say(lang) + "\n")


def warn(text: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(text, file=sys.stderr, flush=True)


def complain(error: RivercrossError, frame: Message, lang: Lang, *, as_json: bool) -> None:
    warn(f"rivercross: {frame.given(reason=error).say(lang)}")
    if as_json:
        with suppress(ReaderLeft, BadInput):
            write_json(error.to_dict(lang))


_hiders: list[Callable[[], None]] = []


def _hide_progress() -> None:
    """Results that appear on the terminal are progress enough, and must not be drawn over."""
    while _hiders and sys.stdout and sys.stdout.isatty():
        _hiders.pop()()


@contextmanager
def progress(status: Callable[[], Text], lang: Lang) -> Iterator[None]:
    """On a terminal, show the status of work that takes a while."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    from threading import Timer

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
    _hiders.append(hide)
    try:
        yield
    finally:
        _hiders.clear()
        hide()


@contextmanager
def searching(meter: Meter, lang: Lang) -> Iterator[Meter]:
    with progress(lambda: Message("Searching: {stored:state|states} stored", stored=meter.stored), lang):
        yield meter

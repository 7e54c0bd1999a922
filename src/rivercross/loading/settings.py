"""Settings, as typed on a command line or passed from Python."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rivercross.loading.entry import Entry, fold
from rivercross.support import limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain

Reader = Callable[[Entry], Any]

_LETTER = r"[^\W\d_]"
_FLAGS = dict.fromkeys(("true", "yes", "1", "1.0", "是"), True)
_FLAGS |= dict.fromkeys(("false", "no", "0", "0.0", "否"), False)


def split_settings(words: Iterable[str]) -> dict[str, str]:
    """Settings by name, from words such as `monks=4`. Stray spaces between the words do no harm.

    >>> split_settings(["sizes", "=", "8,", "5", "ａｎｙ＝４", 'times="1 2"'])
    {'sizes': '8,5', 'any': '4', 'times': '1 2'}
    """
    line = re.sub(r",(?=\w+=)", " ", _tightened(" ".join(words)))  # "monks=4, monsters=4"
    settings: dict[str, str] = {}
    for word in re.split(rf" (?=[^ ]*(?:=|{_LETTER}))", line) if line else ():  # numbers continue a list
        name, equals, value = word.partition("=")
        if not equals or not name:
            raise BadInput(
                Reason(
                    "usage",
                    "{shown} is not a setting; write name=value, after the puzzle",
                    shown=quoted(word),
                )
            )
        if name in settings:
            raise BadInput(Reason("bad_value", "the setting {shown} is given twice", shown=quoted(name)))
        settings[name] = value.strip("\"'“”‘’")
    return settings


def number(entry: Entry, least: int = 0) -> int:
    # 2.0 is 2, but 2.000 may be two thousand.
    if isinstance(entry.value, str) and (whole := re.fullmatch(r"([-+]?\d+)(\.00?)?", fold(entry.value))):
        with entry.located():
            limits.check_size(len(whole[1]), limits.NUMBER_DIGITS, Message("too many digits in a number"))
        entry = entry._replace(value=int(whole[1]))
    return entry.number(least)


def flag(entry: Entry) -> bool:
    if isinstance(entry.value, str) or entry.value in (0, 1):
        entry = entry._replace(value=_FLAGS.get(fold(str(entry.value)).lower(), entry.value))
    return entry.flag()


def numbers(entry: Entry) -> list[int]:
    return [number(item) for item in list_items(entry)]


def times(entry: Entry) -> list[int]:
    return [number(item, least=1) for item in list_items(entry)]


def levels(entry: Entry) -> list[int | None]:
    return [
        None if plain(item.value) is None or fold(str(item.value)) == "_" else number(item)
        for item in list_items(entry)
    ]


def list_items(entry: Entry) -> list[Entry]:
    if isinstance(entry.value, str):
        entry = entry._replace(value=_split_list(entry.value))
    elif not entry.is_list:
        return [entry]
    limits.check_size(len(entry.value), limits.NAMES, Message("too many names"))
    if not len(entry.value):
        raise entry.fault(Reason("bad_value", "this must not be empty"))
    return [item._replace(key=entry.key) for item in entry.items()]


def _split_list(text: str) -> list[str]:
    """Spaces separate the items only if nothing else does: "1 000,2" is no list of three."""
    text = _tightened(text)
    text = text.strip(
        "[] " if re.search(_LETTER, text) else "[]() "
    )  # a sweep's formula may end in a bracket
    return re.split("[,;]" if re.search("[,;]", text) else " ", text)


def _tightened(text: str) -> str:
    """The text with single spaces, and none beside a sign."""
    return re.sub(r" ?([-+*=,]|\.\.) ?", r"\1", " ".join(fold(text).replace("、", ",").split()))


def settings_line(settings: Mapping[str, object]) -> str:
    return " ".join(f"{name}={as_typed(value)}" for name, value in settings.items())


def as_typed(value: object) -> str:
    """A setting's value as it is typed on a command line."""
    if isinstance(value, list):
        return ",".join(as_typed(item) or "_" for item in value)
    return "" if value is None else str(value).lower()

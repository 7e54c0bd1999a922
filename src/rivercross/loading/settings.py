"""Settings, as typed on a command line or passed from Python."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from rivercross.loading.entry import EMPTY, TOO_MANY_DIGITS, TOO_MANY_NAMES, Entry, fold
from rivercross.support import limits
from rivercross.support.errors import BadInput, located
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain

Setting = int | bool | str | Sequence[int | None]
SettingReader = Callable[[Entry], Setting]

_LETTER = r"[^\W\d_]"
_FLAGS = dict.fromkeys(("true", "yes", "1", "1.0", "是"), True)
_FLAGS |= dict.fromkeys(("false", "no", "0", "0.0", "否"), False)


def split_settings(words: Iterable[str]) -> dict[str, str]:
    """Settings by name, from words such as `monks=4`. Stray spaces between the words do no harm.

    >>> split_settings(["sizes", "=", "8,", "5", "ａｎｙ＝４", 'times="1 2"'])
    {'sizes': '8,5', 'any': '4', 'times': '1 2'}
    """
    line = re.sub(r",(?=\w+=)", " ", _tightened(" ".join(words)))  # "monks=4, monsters=4"
    if not line:
        return {}
    settings: dict[str, str] = {}
    for word in re.split(rf" (?=[^ ]*(?:=|{_LETTER}))", line):  # "times=1 2 seats=3" is two words
        name, equals, value = word.partition("=")
        if not equals or not name:
            usage = Reason("usage", "{shown} is not a setting; write name=value, after the puzzle")
            raise BadInput(usage.given(shown=quoted(word)))
        if name in settings:
            raise given_twice(name)
        settings[name] = value.strip("\"'“”‘’")
    return settings


def given_twice(name: str) -> BadInput:
    """The error for two values of one setting."""
    return BadInput(Reason("bad_value", "the setting {shown} is given twice", shown=quoted(name)))


def number(entry: Entry, least: int = 0) -> int:
    """A whole number, which may be typed as text."""
    if isinstance(entry.value, str):
        whole = re.fullmatch(r"([-+]?\d+)(\.00?)?", fold(entry.value))  # 2.0 is 2, but 2.000 may be 2000
        if whole:
            with located(key=entry.key):
                limits.check_size(len(whole[1]), limits.NUMBER_DIGITS, TOO_MANY_DIGITS)
            entry = entry._replace(value=int(whole[1]))
    return entry.number(least)


def flag(entry: Entry) -> bool:
    """True or false, which may be typed as yes or no, or as 1 or 0."""
    if isinstance(entry.value, str) or entry.value in (0, 1):
        word = fold(str(entry.value)).lower()
        if word in _FLAGS:
            return _FLAGS[word]
    return entry.flag()


def numbers(entry: Entry) -> list[int]:
    """A list of numbers: `8,5,3`."""
    return [number(item) for item in list_items(entry)]


def times(entry: Entry) -> list[int]:
    """A list of numbers, none of which is 0."""
    return [number(item, least=1) for item in list_items(entry)]


def levels(entry: Entry) -> list[int | None]:
    """A list of numbers, some of which may be left open: `4,_,0`."""
    return [_level(item) for item in list_items(entry)]


def _level(entry: Entry) -> int | None:
    if plain(entry.value) is None or fold(str(entry.value)) == "_":
        return None
    return number(entry)


def list_items(entry: Entry) -> list[Entry]:
    """The items of a list, which may be typed as text. A lone value is a list of one."""
    if isinstance(entry.value, str):
        values = _split_list(entry.value)
    elif entry.is_list:
        values = entry.value
    else:
        return [entry]
    limits.check_size(len(values), limits.NAMES, TOO_MANY_NAMES)
    if len(values) == 0:
        raise entry.fault(EMPTY)
    return [Entry(value, entry.key) for value in values]


def _split_list(text: str) -> list[str]:
    """Spaces separate the items only if nothing else does: "1 000,2" is no list of three."""
    text = _tightened(text).strip("[] ")
    if not re.search(_LETTER, text):  # a sweep's formula may end in a bracket
        text = text.strip("[]() ")
    if re.search("[,;]", text):
        return re.split("[,;]", text)
    return text.split(" ")


def _tightened(text: str) -> str:
    """The text with single spaces, and none beside a sign: "a = 1 .. 3" is "a=1..3"."""
    words = fold(text).replace("、", ",").split()
    return re.sub(r" ?([-+*=,]|\.\.) ?", r"\1", " ".join(words))


def settings_line(settings: Mapping[str, object]) -> str:
    """The settings as they are typed on a command line."""
    return " ".join(f"{name}={as_typed(value)}" for name, value in settings.items())


def as_typed(value: object) -> str:
    """A setting's value as it is typed on a command line."""
    if value is None:
        return ""
    if isinstance(value, list):
        return ",".join(as_typed(item) or "_" for item in value)
    return str(value).lower()

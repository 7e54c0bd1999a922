"""One value in a puzzle's document, or one argument. It knows its key, so that an error can name it."""

import re
from collections.abc import Collection, Mapping
from operator import index
from typing import Any, NamedTuple
from unicodedata import normalize

from rivercross.support import limits
from rivercross.support.errors import BadInput, expected, unknown, unknown_choice
from rivercross.support.messages import LANGUAGES, Label, Message, Text
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import is_list, plain

EMPTY = Reason("bad_value", "this must not be empty")
TOO_MANY_NAMES = Message("too many names")
TOO_MANY_DIGITS = Message("too many digits in a number")
_A_TABLE = Message("a table (name = value pairs in braces)")
_A_LIST = Message("a list")
_TOO_LARGE = 10**limits.NUMBER_DIGITS

# Where keys belong, for the advice to someone who has put one elsewhere
TOP_LEVEL = ("format", "title", "max_cost", "unit", "places", "routes", "scene", "tap", "pours", "minimize")
_HOMES = dict.fromkeys(("seats", "max_weight", "rowers", "crew"), "[boat]")
_HOMES |= dict.fromkeys(("never", "because", "says", "where", "at"), "[[rules]]")


def fold(name: str) -> str:
    """A name or setting as it was meant: full-width forms made plain, stray spaces dropped."""
    return normalize("NFKC", name).strip()


def used_twice(name: str) -> Reason:
    """The fault of giving two things one name."""
    return Reason("bad_name", "the name {shown} is used twice", shown=quoted(name))


def not_a_name(written: str, example: str) -> Reason:
    """The fault of a name that a condition could not use."""
    advice = Reason(
        "bad_name",
        "{shown} is not a name: use letters, digits and _, starting with a letter, such as {example}",
    )
    return advice.given(shown=quoted(written), example=example)


def misplaced(key: str) -> Reason | None:
    """Where a key belongs, if it is one of a puzzle file's own."""
    if key in _HOMES:
        return Reason("misplaced_key", "{shown} belongs under {table}", shown=quoted(key), table=_HOMES[key])
    if key in TOP_LEVEL:
        advice = Reason("misplaced_key", "{shown} is a top-level key: move it above the first [table] header")
        return advice.given(shown=quoted(key))
    return None


class Entry(NamedTuple):
    """A value as a user gave it. Each method that reads it returns the right type, or raises `BadInput`."""

    value: Any
    key: str = ""  # such as "cast.wolf.count" or "rules[2]"

    # Errors

    def fault(self, reason: Reason) -> BadInput:
        """The error for something that is wrong here."""
        return BadInput(reason, key=self.key)

    def expected(self, wanted: Text) -> BadInput:
        """The error for a value of the wrong sort."""
        if self.is_table:
            return expected(wanted, _A_TABLE, key=self.key)
        if self.is_list:
            return expected(wanted, _A_LIST, key=self.key)
        return expected(wanted, self.value, key=self.key)

    # Single values

    def number(self, least: int = 0) -> int:
        """A whole number."""
        value = plain(self.value)
        if isinstance(value, str) and value.strip().isdecimal():
            in_quotes = Reason("bad_value", "{shown} is text; write the number without quotes")
            raise self.fault(in_quotes.given(shown=quoted(value)))
        if hasattr(type(value), "__index__") and not isinstance(value, bool):
            number = index(value)
            if abs(number) >= _TOO_LARGE:
                raise self.fault(limits.too_large(TOO_MANY_DIGITS, limits.NUMBER_DIGITS))
            if number >= least:
                return number
        raise self.expected(Message("a whole number, {least} or more", least=least))

    def flag(self) -> bool:
        """True or false."""
        value = plain(self.value)
        if not isinstance(value, bool):
            raise self.expected(Message("true or false"))
        return value

    def text(self) -> str:
        """A text, without the spaces around it."""
        if not isinstance(self.value, str):
            raise self.expected(Message("text in quotes"))
        return self.value.strip()

    def label(self) -> Label | None:
        """Text for all languages, or a table of it by language. The first given stands in for the others."""
        parts = self.table(LANGUAGES) if self.is_table else {LANGUAGES[0]: self}
        texts = {lang: text for lang, part in parts.items() if (text := part.text())}
        if not texts:
            return None
        first = next(iter(texts.values()))
        return Label._make(texts.get(lang, first) for lang in LANGUAGES)

    def one_of(self, known: Collection[str], fault: Reason | None = None) -> str:
        """One of the known words. `fault` has other words for the error, as in `errors.unknown`."""
        name = fold(self.text())
        if name in known:
            return name
        if fault:
            raise unknown(fault, name, known, key=self.key)
        raise unknown_choice(name, known, key=self.key)

    # Lists and tables

    @property
    def is_list(self) -> bool:
        """Whether the value is a list."""
        return is_list(self.value)

    @property
    def is_table(self) -> bool:
        """Whether the value is a table."""
        return isinstance(self.value, Mapping)

    def items(self) -> list["Entry"]:
        """The entries of a list. A text stands for a list of one, unless a comma shows that it means more."""
        if isinstance(self.value, str) and not re.search("[,，、]", self.value):
            return [self]
        if not self.is_list:
            raise self.expected(_A_LIST)
        return [Entry(item, f"{self.key}[{at}]") for at, item in enumerate(self.value, 1)]

    def some_items(self) -> list["Entry"]:
        """The entries of a list that must not be empty."""
        items = self.items()
        if not items:
            raise self.fault(EMPTY)
        return items

    def table(self, known: Collection[str] | None = None, fault: Reason | None = None) -> dict[str, "Entry"]:
        """The entries of a table, whose keys must be among the known ones if those are given."""
        if not self.is_table:
            raise self.expected(_A_TABLE)
        entries: dict[str, Entry] = {}
        for written, value in self.value.items():
            name = fold(Entry(written, self.key).text())
            entry = Entry(value, f"{self.key}.{name[:60]}" if self.key else name[:60])
            if name in entries:
                raise entry.fault(used_twice(name))
            if known is None or name not in known:
                self._check_place(name, entry, any_name=known is None)
            if known is not None and name not in known:
                fault = fault or Reason("unknown_key", "unknown key {shown}; {hint}")
                raise unknown(fault, name, known, key=self.key)
            entries[name] = entry
        return entries

    def required(self, table: Mapping[str, "Entry"], key: str) -> "Entry":
        """The entry for a key that this table must have."""
        if key not in table:
            raise self.fault(Reason("bad_value", "the key {shown} is missing", shown=quoted(key)))
        return table[key]

    def _check_place(self, name: str, entry: "Entry", *, any_name: bool) -> None:
        """Refuse a key that belongs in another table."""
        if any_name:  # a passenger may be called "unit", so only the value can tell
            is_passenger = entry.is_table or (type(entry.value) is int and name != "format")
            has_strayed = name in TOP_LEVEL and not is_passenger
        elif name in _HOMES:
            has_strayed = self.key.partition("[")[0] != _HOMES[name].strip("[]")
        else:
            has_strayed = bool(self.key)
        if has_strayed and (advice := misplaced(name)):
            raise self.fault(advice)

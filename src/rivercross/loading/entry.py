"""One value in a puzzle's document, or one argument. It knows its key, so that an error can name it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from operator import index
from typing import Any, NamedTuple
from unicodedata import normalize

from rivercross.loading.condition_parser import KEYWORDS, parse_condition
from rivercross.rules.conditions import Rule
from rivercross.support import limits
from rivercross.support.errors import BadInput, unknown
from rivercross.support.messages import LANGUAGES, Label, Message, Text
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import is_list, plain

RESERVED = frozenset({*KEYWORDS, "boat", "total", "max_cost"})
TOP_LEVEL = ("format", "title", "max_cost", "unit", "places", "routes", "scene", "tap", "minimize")
_HOMES = dict.fromkeys(("seats", "max_weight", "rowers", "crew"), "[boat]")
_HOMES |= dict.fromkeys(("never", "because", "where"), "[[rules]]")


def fold(name: str) -> str:
    """A name or setting as it was meant: full-width forms made plain, stray spaces dropped."""
    return normalize("NFKC", name).strip()


class Entry(NamedTuple):
    value: Any
    key: str = ""

    def fault(self, message: Reason) -> BadInput:
        return BadInput(message, **self._where)

    def expected(self, wanted: Text) -> BadInput:
        shown = (
            Message("a table (name = value pairs in braces)")
            if self.is_table
            else Message("a list")
            if self.is_list
            else quoted(self.value)
        )
        return self.fault(Reason("bad_value", "expected {wanted}, not {value}", wanted=wanted, value=shown))

    @contextmanager
    def located(self) -> Iterator[None]:
        """Add this key to any error that is raised meanwhile."""
        try:
            yield
        except BadInput as error:
            error.where = self._where | error.where
            raise

    @property
    def _where(self) -> dict[str, str | int]:
        return {"key": self.key} if self.key else {}

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, Mapping)

    @property
    def is_list(self) -> bool:
        return is_list(self.value)

    def number(self, least: int = 0) -> int:
        value = plain(self.value)
        if isinstance(value, str) and value.strip().isdecimal():
            raise self.fault(
                Reason("bad_value", "{shown} is text; write the number without quotes", shown=quoted(value))
            )
        if isinstance(value, bool) or not hasattr(type(value), "__index__"):
            raise self.expected(Message("a whole number, {least} or more", least=least))
        number = index(value)
        if abs(number) >= 10**limits.NUMBER_DIGITS:
            raise self.fault(
                Reason(
                    "too_large",
                    "{what}: the limit is {limit}",
                    what=Message("too many digits in a number"),
                    limit=limits.NUMBER_DIGITS,
                )
            )
        if number < least:
            raise self.expected(Message("a whole number, {least} or more", least=least))
        return number

    def flag(self) -> bool:
        if not isinstance(value := plain(self.value), bool):
            raise self.expected(Message("true or false"))
        return value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.expected(Message("text in quotes"))
        return self.value.strip()

    def label(self) -> Label | None:
        """Text for all languages, or a table of it by language. The first given stands in for the others."""
        parts = self.table(LANGUAGES) if self.is_table else {LANGUAGES[0]: self}
        texts = {lang: part.text() for lang, part in parts.items() if part.text()}
        return (
            Label._make(texts.get(lang) or next(iter(texts.values())) for lang in LANGUAGES)
            if texts
            else None
        )

    def one_of(
        self,
        known: Collection[str],
        fault: Reason = Reason("unknown_name", "{shown} is not allowed; {hint}"),
    ) -> str:
        name = fold(self.text())
        if name not in known:
            raise unknown(fault, name, known, **self._where)
        return name

    def items(self) -> list["Entry"]:
        """The entries of a list. A text stands for a list of one, unless a comma shows that it means more."""
        if isinstance(self.value, str) and not re.search("[,，、]", self.value):
            return [self]
        if not self.is_list:
            raise self.expected(Message("a list"))
        return [Entry(item, f"{self.key}[{at}]") for at, item in enumerate(self.value, 1)]

    def table(
        self,
        known: Collection[str] | None = None,
        fault: Reason = Reason("unknown_key", "unknown key {shown}; {hint}"),
    ) -> dict[str, "Entry"]:
        """The entries of a table, whose keys must be among the known ones if those are given."""
        if not self.is_table:
            raise self.expected(Message("a table (name = value pairs in braces)"))
        entries: dict[str, Entry] = {}
        for written, value in self.value.items():
            name = fold(Entry(written, self.key).text())
            entry = Entry(value, f"{self.key}.{name[:60]}" if self.key else name[:60])
            if name in entries:
                raise entry.fault(Reason("bad_name", "the name {shown} is used twice", shown=quoted(name)))
            if known is None:
                # Any name is allowed here, so only its value can show that a key is misplaced.
                if name in TOP_LEVEL and not (entry.is_table or (type(value) is int and name != "format")):
                    raise self._misplaced(name)
            elif name not in known:
                if (self.key and name in TOP_LEVEL) or (name in _HOMES and not self._is_home_of(name)):
                    raise self._misplaced(name)
                raise unknown(fault, name, known, **self._where)
            entries[name] = entry
        return entries

    def required(self, table: Mapping[str, "Entry"], key: str) -> "Entry":
        if key not in table:
            raise self.fault(Reason("bad_value", "the key {shown} is missing", shown=quoted(key)))
        return table[key]

    def claim(self, name: str, taken: set[str], reserved: Collection[str]) -> str:
        """Add a new name to those taken."""
        if not name.isidentifier():
            example = re.sub(r"\W+", "_", name[:60]).strip("_").lstrip("0123456789_") or "red_knight"
            raise self.fault(
                Reason(
                    "bad_name",
                    "{shown} is not a name: use letters, digits and _, starting with a letter, such as "
                    "{example}",
                    shown=quoted(name),
                    example=example,
                )
            )
        if name in RESERVED or name in reserved:
            if name in TOP_LEVEL or name in _HOMES:
                raise self._misplaced(name)
            raise self.fault(
                Reason(
                    "bad_name", "{shown} already has a meaning here; choose another name", shown=quoted(name)
                )
            )
        if name in taken:
            raise self.fault(Reason("bad_name", "the name {shown} is used twice", shown=quoted(name)))
        taken.add(name)
        return name

    def _is_home_of(self, name: str) -> bool:
        return self.key.partition("[")[0] == _HOMES[name].strip("[]")

    def _misplaced(self, name: str) -> BadInput:
        if name in _HOMES:
            return self.fault(
                Reason(
                    "misplaced_key", "{shown} belongs under {table}", shown=quoted(name), table=_HOMES[name]
                )
            )
        return self.fault(
            Reason(
                "misplaced_key",
                "{shown} is a top-level key: move it above the first [table] header",
                shown=quoted(name),
            )
        )


def read_heading(top: Mapping[str, Entry]) -> dict[str, Any]:
    """The keys that every kind of puzzle has."""
    labels = {key: top[key].label() for key in ("title", "unit") if key in top}
    return {**labels, "max_cost": optional_number(top, "max_cost")}


def optional_number(table: Mapping[str, Entry], key: str) -> int | None:
    return table[key].number() if key in table else None


_WHERE = ("everywhere", "land", "boat")


def read_rules(entry: Entry, names: Iterable[str], keys: Collection[str]) -> tuple[Rule, ...]:
    """Rules whose conditions may use these names, and whose tables may have these keys."""
    if entry.is_table:
        raise entry.fault(
            Reason(
                "bad_condition",
                "write {right} instead of {shown}",
                shown=quoted("[rules]"),
                right=quoted("[[rules]]"),
            )
        )
    known = dict.fromkeys(names)
    return tuple(_rule(item, known, keys) for item in entry.items())


def _rule(entry: Entry, names: Collection[str], keys: Collection[str]) -> Rule:
    table = entry.table(keys)
    never = entry.required(table, "never")
    with never.located():
        condition = parse_condition(never.text(), names)
    where = (
        table["where"].one_of(
            _WHERE,
            Reason(
                "unknown_name",
                "{shown} is not allowed; a rule holds 'everywhere', on all 'land' or in the 'boat', "
                "never at just one place",
            ),
        )
        if "where" in table
        else "everywhere"
    )
    because = table.get("because", Entry("")).label()
    return Rule(fold(never.text()), condition, because, on_land=where != "boat", in_boat=where != "land")

"""The combinations of settings that a sweep goes through."""

import re
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import prod
from typing import Any, NamedTuple

from rivercross.loading.condition_parser import parse_condition
from rivercross.loading.entry import Entry, fold
from rivercross.loading.settings import levels, list_items, number, numbers, times
from rivercross.loading.templates import Template
from rivercross.rules.conditions import Term
from rivercross.support import limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")


class _Axis(NamedTuple):
    label: str


class _Copy(NamedTuple):
    setting: str


class _Formula(NamedTuple):
    term: Term
    settings: dict[str, str]  # by the names that the formula calls them


class Grid:
    """Each setting is a value, a range, another setting's name or a formula. So is each item of a list."""

    def __init__(self, template: Template, settings: Mapping[str, object]) -> None:
        if not isinstance(settings, Mapping):
            raise Entry(settings, "settings").expected(Message("a table (name = value pairs in braces)"))
        self.template, self._readers = template, template.readers
        given = template.named(settings)
        self.names = list(dict.fromkeys(template.setting_names(map(str, settings)).values()))
        self.axes: dict[str, range] = {}
        self._needs: dict[str, list[str]] = {name: [] for name in self.names}
        parsed = {name: self._setting(Entry(value, name)) for name, value in given.items()}
        self._settings = {name: parsed.get(name) for name in self._in_order_of_need()}
        self.rows = prod((span[-1] - span[0]) // span.step + 1 for span in self.axes.values())
        limits.check_size(self.rows, limits.SWEEP_ROWS, Message("too many rows to sweep"))
        self._require_a_readable_row()

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for values in product(*self.axes.values()):
            point, row = dict(zip(self.axes, values, strict=True)), dict[str, Any]()
            for name, setting in self._settings.items():
                row[name] = _value(setting, point, row)
            yield {name: row[name] for name in self.names}

    def _setting(self, entry: Entry) -> object:
        read = self._readers[entry.key]
        is_list = read in (numbers, times, levels) and not isinstance(entry.value, range)
        if not is_list or len(items := list_items(entry)) == 1:
            return self._varying(items[0] if is_list else entry, entry.key) or read(entry)
        return [
            self._varying(item, f"{entry.key}[{at}]") or read(item._replace(value=[item.value]))[0]
            for at, item in enumerate(items, 1)
        ]

    def _varying(self, entry: Entry, label: str) -> _Axis | _Copy | _Formula | None:
        if (span := _range(entry)) is not None:
            self.axes[label] = span
            return _Axis(label)
        if not isinstance(entry.value, str):
            return None
        text = fold(entry.value)
        if copied := self.template.setting_names([text]).get(text):
            self._needs[entry.key].append(copied)
            return _Copy(copied)
        names = _NAME.findall(text)
        if not names or not re.search(r"[-+*]", text):
            return None
        settings = self.template.setting_names(names)
        if re.search(r"[^-+*()\w\s]|[-+*]$", text) or any(
            self._readers[name] != number for name in settings.values()
        ):
            raise entry.expected(
                Message("a number, a range such as 1..3, or + - * of settings that are numbers")
            )
        self._needs[entry.key] += settings.values()
        with entry.located():
            return _Formula(parse_condition(text, {**self._readers, **settings}), settings)

    def _in_order_of_need(self) -> list[str]:
        for name, needs in self._needs.items():
            if missing := [other for other in needs if other not in self._needs]:
                raise Entry(None, name).fault(
                    Reason("bad_value", "give {shown} a value or a range too", shown=quoted(missing[0]))
                )
        try:
            return list(TopologicalSorter(self._needs).static_order())
        except CycleError:
            raise BadInput(Reason("bad_value", "settings refer to each other in a circle")) from None

    def _require_a_readable_row(self) -> None:
        """A formula may be negative in some rows, but an error in every row is the caller's."""
        errors: list[BadInput] = []
        for settings in self:
            try:
                self.template.read(settings)
            except BadInput as error:
                errors = errors or [error]
            else:
                return
        raise errors[0]


def _range(entry: Entry) -> range | None:
    span = fold(entry.value) if isinstance(entry.value, str) else entry.value
    if isinstance(span, str) and (ends := re.fullmatch(r"([^.,]+)\.\.([^.,]+)", span)):
        low, high = (number(Entry(end, entry.key)) for end in ends.groups())
        span = range(low, high + 1)
    elif isinstance(span, str) and re.fullmatch(r"\d+[-~–:]\d+", span):
        raise entry.expected(Message("one number, or a range written as 1..3"))
    if not isinstance(span, range):
        return None
    if not span:
        raise entry.fault(
            Reason(
                "bad_value",
                "the range {shown} is empty; write the lower end first",
                shown=quoted(entry.value),
            )
        )
    return span


def _value(setting: object, point: Mapping[str, int], row: Mapping[str, Any]) -> object:
    """A setting at one point of the grid, given the settings that it needs."""
    match setting:
        case _Axis(label):
            return point[label]
        case _Copy(name):
            return row[name]
        case _Formula(term, names):
            return term.value({written: _operand(Entry(row[name], name)) for written, name in names.items()})
        case list():
            return [_value(item, point, row) for item in setting]
    return setting


def _operand(entry: Entry) -> int:
    """Products of products would soon be too large to compute, so each is held to the limit on digits."""
    if not isinstance(entry.value, int):
        raise entry.expected(Message("a whole number"))
    return entry.number(least=-(10**limits.NUMBER_DIGITS))

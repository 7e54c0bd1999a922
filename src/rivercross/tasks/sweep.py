"""Solving a puzzle for each combination of its settings."""

import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from copy import copy
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import prod
from operator import itemgetter
from typing import NotRequired, TypedDict, TypeVar, cast

from rivercross.loading.condition_parser import parse_condition
from rivercross.loading.entry import Entry, fold
from rivercross.loading.settings import levels, list_items, number, numbers, times
from rivercross.loading.templates import Source, Template, open_template
from rivercross.rules.conditions import Term
from rivercross.solver import solving
from rivercross.support import limits
from rivercross.support.errors import BadInput, RivercrossError, language, located
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message
from rivercross.support.reasons import Reason
from rivercross.support.text import digits, quoted
from rivercross.tasks.workers import in_order

Settings = dict[str, object]
Value = Callable[[Settings], object]  # works out a setting from the axes, and the settings that it needs
Made = TypeVar("Made")

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")  # monks, in 2*monks+1
_OPERATOR = re.compile(r"[-+*]")
_NO_FORMULA = re.compile(r"[^-+*()\w\s]|[-+*]$")  # monks/2+1, or monks+
_RANGE = re.compile(r"([^.,]+)\.\.([^.,]+)")  # 1..3
_MISWRITTEN_RANGE = re.compile(r"\d+[-~–:]\d+")  # 1-3


class SweepRow(TypedDict):
    """The result for one combination. If it has none, the error's fields are added."""

    settings: Settings
    status: str
    cost: int | None
    count: str | None
    code: NotRequired[str]
    reason: NotRequired[str]


def sweep(
    source: Source,
    settings: Mapping[str, object],
    /,
    *,
    executor: Executor | None = None,
    lang: Lang = "en",
    max_states: int | None = None,
    timeout: float | None = limits.ROW_SECONDS,
) -> Iterator[SweepRow]:
    """Yield the cost and the number of optimal solutions for each combination; the last range varies fastest.

    >>> [row["cost"] for row in sweep("monks", {"monks": range(1, 5), "monsters": "monks"})]
    [1, 5, 11, None]
    """
    combinations = Combinations(open_template(source), settings)
    return solve_each(combinations, executor, language(lang), max_states, timeout)


def solve_each(
    combinations: "Combinations",
    executor: Executor | None,
    lang: Lang,
    max_states: int | None,
    timeout: float | None,
) -> Iterator[SweepRow]:
    """The same, for combinations that have been read already."""
    Meter(max_states, timeout)  # a bad limit is refused now, not in each row
    solve_one = partial(_solve_one, combinations.template, lang, max_states, timeout)
    return in_order(solve_one, combinations, executor)


def _solve_one(
    template: Template, lang: Lang, max_states: int | None, timeout: float | None, settings: Settings
) -> SweepRow:
    try:
        cost, ways = solving.count_optimal(template.fill(settings), Meter(max_states, timeout))
    except RivercrossError as error:
        return cast(SweepRow, {"settings": settings, **error.to_dict(lang), "cost": None, "count": None})
    status = "solved" if ways else "impossible"
    return SweepRow(settings=settings, status=status, cost=cost, count=digits(ways))


class Combinations:
    """Each setting is a value, a range, another setting's name or a formula. So is each item of a list."""

    def __init__(self, template: Template, settings: Mapping[str, object]) -> None:
        if not isinstance(settings, Mapping):
            raise Entry(settings, "settings").expected(Message("a table (name = value pairs in braces)"))
        self.template = template
        self._readers = template.readers
        given = template.named(settings)
        own_names = template.setting_names(map(str, settings)).values()
        self.names = list(dict.fromkeys(own_names))
        self.axes: dict[str, range] = {}
        self._needs: dict[str, list[str]] = {name: [] for name in self.names}
        self._values = {name: self._parse(Entry(value, name)) for name, value in given.items()}
        self._order = [name for name in self._in_order_of_need() if name in given]
        self.size = prod(map(_length, self.axes.values()))
        limits.check_size(self.size, limits.SWEEP_ROWS, Message("too many rows to sweep"))
        self.first_that_makes(template.read)

    def __iter__(self) -> Iterator[Settings]:
        for point in product(*self.axes.values()):
            known: Settings = dict.fromkeys(self.names)
            known.update(zip(self.axes, point, strict=True))
            for name in self._order:
                known[name] = self._values[name](known)
            yield {name: known[name] for name in self.names}

    def first_that_makes(self, make: Callable[[Settings], Made]) -> tuple[Settings, Made]:
        """A formula may be negative in some rows, but an error in every row is raised."""
        first_error = None
        for settings in self:
            try:
                return settings, make(settings)
            except BadInput as error:
                first_error = first_error or error
        assert first_error, "no range is empty"
        raise first_error

    def _parse(self, entry: Entry) -> Value:
        read = self._readers[entry.key]
        if read not in (numbers, times, levels) or isinstance(entry.value, range):
            return self._varying(entry, entry.key) or _fixed(read(entry))
        items = list_items(entry)
        if len(items) == 1:
            return self._varying(items[0], entry.key) or _fixed(read(entry))
        values = []
        for at, item in enumerate(items, 1):
            as_list = Entry([item.value], item.key)
            values.append(self._varying(item, f"{entry.key}[{at}]") or _fixed(read(as_list)[0]))
        return lambda known: [value(known) for value in values]

    def _varying(self, entry: Entry, label: str) -> Value | None:
        """For a range (1..3), another setting (monks) or a formula (monks+2); None for a plain value."""
        if span := range_in(entry):
            self.axes[label] = span
            return itemgetter(label)
        if not isinstance(entry.value, str):
            return None
        text = fold(entry.value)
        if copied := self.template.setting_names([text]).get(text):
            self._needs[entry.key].append(copied)
            return itemgetter(copied)
        if _NAME.search(text) and _OPERATOR.search(text):
            return self._formula(entry, text)
        return None

    def _formula(self, entry: Entry, text: str) -> Value:
        settings = self.template.setting_names(_NAME.findall(text))
        all_are_numbers = all(self._readers[name] == number for name in settings.values())
        if _NO_FORMULA.search(text) or not all_are_numbers:
            raise entry.expected(
                Message("a number, a range such as 1..3, or + - * of settings that are numbers")
            )
        self._needs[entry.key] += settings.values()
        with located(key=entry.key):
            term = parse_condition(text, {**self._readers, **settings})
        return partial(_work_out, term, settings)

    def _in_order_of_need(self) -> list[str]:
        for name, needs in self._needs.items():
            for needed in needs:
                if needed not in self._needs:
                    fault = Reason("bad_value", "give {shown} a value or a range too", shown=quoted(needed))
                    raise BadInput(fault, key=name)
        try:
            return list(TopologicalSorter(self._needs).static_order())
        except CycleError:
            raise BadInput(Reason("bad_value", "settings refer to each other in a circle")) from None


def range_in(entry: Entry) -> range | None:
    """The range that the entry stands for, if any. It is never empty."""
    span = entry.value
    if isinstance(span, str):
        text = fold(span)
        if _MISWRITTEN_RANGE.fullmatch(text):
            raise entry.expected(Message("one number, or a range written as 1..3"))
        if ends := _RANGE.fullmatch(text):
            low, high = (number(Entry(end, entry.key)) for end in ends.groups())
            span = range(low, high + 1)
    if not isinstance(span, range):
        return None
    if not span:
        fault = Reason("bad_value", "the range {shown} is empty; write the lower end first")
        raise entry.fault(fault.given(shown=quoted(entry.value)))
    return span


def _length(span: range) -> int:
    return span.index(span[-1]) + 1  # `len` refuses a very long one


def _fixed(value: object) -> Value:
    return lambda known: copy(value)  # each row has its own list


def _work_out(formula: Term, settings: Mapping[str, str], known: Settings) -> object:
    """`settings` has the name of each operand, by the word that the formula has for it."""
    return formula.value({word: _operand(Entry(known[name], name)) for word, name in settings.items()})


def _operand(entry: Entry) -> int:
    """Products of products would soon be too large to compute, so each is held to the limit on digits."""
    if not isinstance(entry.value, int):
        raise entry.expected(Message("a whole number"))
    return entry.number(least=-(10**limits.NUMBER_DIGITS))

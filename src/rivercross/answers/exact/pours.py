"""How a jug puzzle's moves and states are written exactly."""

import json
import re
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import permutations
from operator import le
from typing import NamedTuple, cast

from rivercross.answers import names
from rivercross.answers.exact.steps import Column, Layout, NotExact, Told, Values
from rivercross.answers.reading import AMBIGUOUS, Unreadable
from rivercross.rules import State
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.wording import wording_of

_COMMANDS = [
    re.compile(command, re.IGNORECASE)
    for command in (
        r"fill(?: |\()(?P<target>.+?)\)?",  # fill B, FILL(2)
        r"(?:empty|drop)(?: |\()(?P<source>.+?)\)?",
        r"pour (?:(?P<amount>\d.*?) )?from (?P<source>.+?) (?:back )?(?:into|to) (?P<target>.+)",
        r"(?:pour |tip )?(?P<source>.+?) (?:back )?(?:into|to) (?P<target>.+)",
        r"pour ?\((?P<source>.+?), ?(?P<target>.+)\)",  # POUR(1,2)
        r"(?:pour )?(?P<source>.+?) ?(?:->|→) ?(?P<target>.+)",  # pour 5L -> 3L
        r"pour (?P<source>\w+) (?P<target>\w+)",
        r"[装加灌]满 ?(?P<target>.+)",  # 装满B
        r"[把将]? ?(?P<target>.+?) ?[装加灌]满",
        r"[倒清]空 ?(?P<source>.+)",
        r"[把将]? ?(?P<source>.+?) ?[倒清]空",
        r"从(?P<source>.+?)倒(?P<amount>\d.*?)水?到(?P<target>.+)",
        # 把B倒进A, 把B里的3升水倒进A
        r"[把将从]? ?(?P<source>.+?) ?(?:[里中]的(?P<amount>\d.*?)?水)?倒[进入到回给] ?(?P<target>.+)",
    )
]
_LONGEST_COMMAND = 400  # characters
_NUMBERED = re.compile(  # 2, jug 2, 5L, the 5-litre jug, 5升桶
    r"(?:the |容积是)?(?:jug ?)?(?P<number>\d{1,100})[ -]?(?P<unit>\D*?)(?: jug|的?[桶壶])?", re.IGNORECASE
)
_MOST_REORDERED = 5  # jugs, of which every order is considered

Jug = str | int  # a name; or a number, which may be a size or a position


class _Command(NamedTuple):
    words: str
    source: Jug
    target: Jug
    amount: int | None = None


class Pours:
    """Commands, JSON, and the levels of a state."""

    separator = r"[;\n。]|,(?![^(),]{1,99}\))|(?<!\d)(?:\. |、)"  # but not in POUR(1,2), or after "1."

    def __init__(self, jugs: Jugs) -> None:
        self.jugs = jugs
        self._by_size = {
            size: name
            for size, name in zip(jugs.sizes, jugs.names, strict=True)
            if jugs.sizes.count(size) == 1
        }
        self._by_position = dict(enumerate(jugs.names, 1))

    @cached_property
    def _names(self) -> names.Lookup:
        return names.jugs(self.jugs)

    @cached_property
    def _units(self) -> set[str]:
        unit = wording_of(self.jugs).unit
        units = {names.normalised(word).strip().lower() for word in (*unit.one, *unit.many)}
        return units | {"l", "liter", "liters"} if "litre" in units else units

    # Moves

    def moves(self, items: Sequence[object]) -> list[Told]:
        """A pour for each command or JSON object. A letter that is no jug's stays, and is a wrong move."""
        commands = [self._command(item) for item in items]
        ends = {end for command in commands for end in (command.source, command.target)} - {TAP, DRAIN}
        numbers = [end for end in ends if isinstance(end, int)]
        if ends and not numbers and ends.isdisjoint(self.jugs.names):
            raise NotExact  # the answer has its own names for the jugs
        numbered = self._numbering(numbers)

        def name(jug: Jug) -> str:
            return numbered[jug] if isinstance(jug, int) else jug

        return [
            Told(words, partial(self._pour, name(source), name(target), amount))
            for words, source, target, amount in commands
        ]

    def _numbering(self, numbers: list[int]) -> dict[int, str]:
        """An answer's numbers are all sizes or all positions. If they may be either, it must not matter."""
        meanings = [each for each in (self._by_size, self._by_position) if each.keys() >= set(numbers)]
        if not meanings:
            raise NotExact
        if any(meanings[0][number] != meanings[-1][number] for number in numbers):
            raise Unreadable(AMBIGUOUS, ", ".join(map(str, sorted(numbers))))
        return meanings[0]

    def _pour(self, source: str, target: str, amount: int | None, state: State) -> Pour:
        if amount is None and not self.jugs.pair_refusal(source, target):
            return self.jugs.pour(cast(Levels, state), source, target)
        return Pour(source, target, amount or 0)

    def _command(self, item: object) -> _Command:
        match item:
            case {"from": str(source), "to": str(target), "amount": int(amount), **others} if not others:
                words = json.dumps(item, ensure_ascii=False)
                return _Command(words, self._end(source), self._end(target), amount)
            case str(words) if len(words) < _LONGEST_COMMAND:
                for command in _COMMANDS:
                    if found := command.fullmatch(words.strip()):
                        parts = found.groupdict()
                        return _Command(
                            words,
                            self._end(parts.get("source", TAP)),
                            self._end(parts.get("target", DRAIN)),
                            self._amount(parts.get("amount")),
                        )
        raise NotExact

    def _end(self, words: str) -> Jug:
        if words in (TAP, DRAIN) or words in self.jugs.position:
            return words
        if (jug := self._jug(words)) is not None:
            return jug
        if re.fullmatch("[A-Z]", words) and all(len(name) == 1 for name in self.jugs.names):
            return words
        raise NotExact

    def _jug(self, words: str) -> Jug | None:
        if name := self._names.find(words) or self._names.find(words.removesuffix("桶")):
            return name
        numbered = _NUMBERED.fullmatch(words)
        if numbered and not numbered["unit"]:
            return int(numbered["number"])
        if numbered and numbered["unit"].lower() in self._units:
            return self._by_size.get(int(numbered["number"]))
        return None

    def _amount(self, words: str | None) -> int | None:
        if words is None:
            return None
        amount = re.fullmatch(r"(\d{1,200}) ?(\D*)", words)
        if not amount or amount[2].lower() not in ("", *self._units):
            raise NotExact
        return int(amount[1])

    # States

    def layouts(self, rows: list[Values]) -> list[Layout]:
        """The jugs in each order. If some orders begin at the start, or fit the sizes, they are the ones."""
        names = self.jugs.names
        if len(rows[0]) != len(names) or any(isinstance(value, str) for row in rows for value in row):
            return []
        orders = permutations(names) if len(names) <= _MOST_REORDERED else [names]
        layouts = [[Column(name) for name in order] for order in orders]
        starting = [each for each in layouts if self.state(each, rows[0]) == self.jugs.start] or layouts
        highest = tuple(max(levels) for levels in zip(*rows, strict=True))
        fitting = [each for each in starting if all(map(le, self.state(each, highest), self.jugs.sizes))]
        return fitting or starting

    def state(self, layout: Layout, row: Values) -> Levels:
        """The levels in a row."""
        level = {column.name: int(value) for column, value in zip(layout, row, strict=True)}
        return Levels.of(self.jugs.names, (level[name] for name in self.jugs.names))

    def meanings(self, word: str) -> set[str]:
        """The jugs that have this name, size or position."""
        jug = self._jug(word)
        if isinstance(jug, int):
            return {numbering[jug] for numbering in (self._by_size, self._by_position) if jug in numbering}
        return {jug} if jug else set()

    def is_same(self, shown: State, state: State) -> bool:
        """Whether the levels are equal."""
        return shown == state

    def move_between(self, before: State, after: State) -> Pour | None:
        """The pour from the jug that has less into the one that has more."""
        before, after = cast(Levels, before), cast(Levels, after)
        change = {name: has - had for name, had, has in zip(self.jugs.names, before, after, strict=True)}
        source = next((name for name in change if change[name] < 0), TAP)
        target = next((name for name in change if change[name] > 0), DRAIN)
        pour = Pour(source, target, max(map(abs, change.values())))
        reached, _ = self.jugs.outcome(before, pour)
        return pour if reached == after else None

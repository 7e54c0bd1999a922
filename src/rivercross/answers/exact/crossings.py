"""How a river puzzle's moves and states are written exactly."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import permutations
from math import inf
from operator import add
from typing import cast

from rivercross.answers import names
from rivercross.answers.exact.steps import Column, Layout, NotExact, Told, Values
from rivercross.answers.reading import AMBIGUOUS, MISSPELT, Unreadable
from rivercross.rules import State
from rivercross.rules.cast import sparse
from rivercross.rules.conditions import BOAT
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support.errors import nearest_name
from rivercross.support.text import quoted

_LINES = (
    re.compile(r"(?P<who>.+?)(?: crosses| cross)? from (?P<origin>.{1,99}?) to (?P<destination>.{1,99})"),
    re.compile(r"(?P<who>.+) (?:crosses|cross) to (?P<destination>.{1,99})"),
    re.compile(r"(?P<who>.+)从(?P<origin>.{1,99}?)[去到](?P<destination>.{1,99})"),
    re.compile(r"(?P<who>.+)[去到](?P<destination>.{1,99})"),
)
_BETWEEN_NAMES = re.compile(r"(, ?| and |、|和(?!尚)|(?<=\D)(?=\d++个))")
_COUNTED = re.compile(r"(\d{1,99}) ?(.+)")  # 2 monks, 2个和尚
_RUN = re.compile(r"(.+?)(?: to |至)(.+)")  # wife1 to wife40
_STRANGER = re.compile(r"[^\W\d]\w+")
_BOAT_WORDS = ("boat", "torch", "船", "手电筒")
_BANK_WORDS = (("start", "starting", "此岸", "本岸"), ("far", "彼岸", "对岸"))
_NOBODY = ("nobody", "无", "nothing", "none", "alone", "empty", "boat", "torch")
_ARROWS = ("->", "→")
_LONGEST_LABEL = 200
_MOST_REORDERED = 5  # kinds, of which every order is considered
_ANYWHERE = -1  # the boat's place in a state that does not give it


class Crossings:
    """Lists of names, JSON, the lines that the page copies, and the numbers of a state."""

    separator = r"\n"  # between two moves

    def __init__(self, river: River, *, strict: bool) -> None:
        self.river = river
        self._rower = None if strict else names.sole_rower(river)
        self._load = lru_cache(1024)(self._read_load)  # answers make the same few crossings again and again
        self._entry = lru_cache(1024)(partial(self._party, in_list=True))

    @cached_property
    def _passengers(self) -> names.Lookup:
        return names.passengers(self.river)

    @cached_property
    def _places(self) -> names.Lookup:
        return names.places(self.river)

    # Moves

    def moves(self, items: Sequence[object]) -> list[Told]:
        """A crossing for each list of names, JSON object, or line such as "A crosses to the left bank"."""
        if not all(isinstance(item, list) for item in items):
            return [self._line(item) if isinstance(item, str) else self._object(item) for item in items]
        loads = [tuple(item) for item in items if isinstance(item, list)]
        if not all(isinstance(entry, str) for load in loads for entry in load) or self._are_banks(loads):
            raise NotExact
        self._refuse_own_words(loads)
        return list(map(self._load, loads))

    def _are_banks(self, loads: list[tuple[str, ...]]) -> bool:
        """Lists that begin with everyone, too many for the boat, may say who is on a bank."""
        everyone = sum(self.river.cast.everyone)
        if len(loads) < 3 or everyone <= (self.river.boat.seats or inf):
            return False
        return sum(not entry.startswith(_ARROWS) for entry in loads[0]) == everyone

    def _refuse_own_words(self, loads: list[tuple[str, ...]]) -> None:
        """An unknown name makes a move illegal, but only if it surely stands for nobody in the puzzle."""
        uses = Counter(entry for load in loads for entry in set(load) if not entry.startswith(_ARROWS))
        unknown = [name for name in uses if not self._entry(name)]
        for name in unknown:
            is_a_name = _STRANGER.fullmatch(name) and name not in _NOBODY and not self._places.find(name)
            if not is_a_name or uses[name] > 1 or len(unknown) == len(uses):
                raise NotExact
            if self._passengers.find(name):
                raise Unreadable(AMBIGUOUS, name)  # a role, without the number of its family
            if nearest := nearest_name(name, self._passengers.spellings):
                raise Unreadable(MISSPELT.given(nearest=quoted(nearest)), name)

    def _read_load(self, entries: tuple[str, ...]) -> Told:
        aboard: Counter[str] = Counter()
        destination = None
        for entry in entries:
            if destination is not None:
                raise NotExact  # which must come last
            if entry.startswith(_ARROWS):
                destination = self.place(entry.lstrip("->→ "))
            else:
                aboard.update(self._entry(entry) or [entry])
        return self.told(f"[{', '.join(entries)}]", aboard, destination)

    def _object(self, item: object) -> Told:
        match item:
            case {"from": str(origin), "to": str(destination), "load": dict(load), **others} if not others:
                if all(type(n) is int and n >= 0 for n in load.values()):
                    words = json.dumps(item, ensure_ascii=False)
                    return self.told(words, Counter(load), self.place(destination), self.place(origin))
        raise NotExact

    def _line(self, line: str) -> Told:
        for pattern in _LINES:
            if found := pattern.fullmatch(line):
                origin = found.groupdict().get("origin")
                with suppress(NotExact):  # a name may have "from" in it, as 侍从 has
                    destination = self.place(found["destination"])
                    start = self.place(origin) if origin else None
                    return self.told(line, self.group(found["who"]), destination, start)
        raise NotExact

    def in_table(self, who: str, way: str) -> Told:
        """The crossing in cells such as "2 monks" and "<-", or "-> island"."""
        is_arrow = way in ("<-", "->") and len(self.river.places) == 2
        destination = ("<-", "->").index(way) if is_arrow else self.place(way.removeprefix("-> "))
        return self.told(f"{who} {way}", self.group(who), destination)

    def told(
        self, words: str, aboard: Counter[str], destination: int | None, origin: int | None = None
    ) -> Told:
        """A crossing. With two banks, where it ends says where it begins."""
        river = self.river
        if self._rower and not aboard[self._rower] and origin is None:
            aboard = aboard + Counter([self._rower])
        if len(river.places) == 2 and origin is None and destination is not None:
            origin = 1 - destination
        load = names.in_order(river, aboard)

        def move_from(state: State) -> Crossing:
            here = cast(RiverState, state).boat if origin is None else origin
            ends = river.destinations(here) if destination is None else [destination]
            if len(ends) != 1:
                raise Unreadable(AMBIGUOUS, words)
            return Crossing(river.places[here], river.places[ends[0]], load)

        return Told(words, move_from)

    # Names

    def place(self, words: str) -> int:
        """The place with this name or label."""
        name = words if words in self.river.places else self._places.find(words)
        if name is None:
            raise NotExact
        return self.river.places.index(name)

    def group(self, text: str) -> Counter[str]:
        """Those in a text such as "2 monks, the wolf and wife1 to wife9"."""
        group: Counter[str] = Counter()
        words = ""
        for part in _BETWEEN_NAMES.split(text):
            if not part or (not words and _BETWEEN_NAMES.fullmatch(part)):
                continue
            words += part  # a label may itself hold a comma or an "and"
            if party := self._party(words):
                group.update(party)
                words = ""
            elif len(words) > _LONGEST_LABEL:
                break
        if words or not group:
            raise NotExact
        return group

    def _party(self, words: str, *, in_list: bool = False) -> Counter[str] | None:
        """Those in "wolf", "the wolf", "2 monks" or "wife1 to wife9". In a list, "monks" is one of them."""
        if words in self.river.cast.position:
            return Counter([words])
        words = words.strip()
        if name := self._one(words):
            is_several = words.lower().removeprefix("the ") in self._passengers.plurals
            return None if is_several and not in_list else Counter([name])
        if counted := _COUNTED.fullmatch(words):
            after_measure_word = counted[2][1:] if not counted[2].isascii() else ""
            if name := self._one(counted[2]) or self._one(after_measure_word):
                return Counter({name: int(counted[1])})
        if len(words) < _LONGEST_LABEL and (run := _RUN.fullmatch(words)):
            return self._run(self._one(run[1]), self._one(run[2]))
        return None

    def _one(self, words: str) -> str | None:
        name = self._passengers.find(words) or self._passengers.find(re.sub("^[Tt]he ", "", words))
        is_role = any(role.name == name for role in self.river.cast.roles)
        return None if is_role else name

    def _run(self, first_name: str | None, last_name: str | None) -> Counter[str] | None:
        first = self.river.cast.by_name.get(first_name or "")
        last = self.river.cast.by_name.get(last_name or "")
        if not (first and last and first.role and first.role == last.role):
            return None
        return Counter(f"{first.role}{family}" for family in range(first.family, last.family + 1))

    # States

    def state_of(self, banks: dict[str, str]) -> RiverState:
        """The state with these groups at these places, wherever the boat is."""
        if list(map(self.place, banks)) != list(range(len(self.river.places))):
            raise NotExact
        groups = [Counter() if who in _NOBODY else self.group(who) for who in banks.values()]
        if not all(group.keys() <= self.river.cast.position.keys() for group in groups):
            raise NotExact
        counts = tuple(tuple(group[kind.name] for kind in self.river.cast.kinds) for group in groups)
        return self.river.state(counts, _ANYWHERE)

    def layouts(self, rows: list[Values]) -> list[Layout]:
        """Those that make the first row the start. First come those under which the second has everyone."""
        return sorted(self._layouts(rows), key=lambda layout: not self._has_everyone(layout, rows[:2][-1]))

    def _has_everyone(self, layout: Layout, row: Values) -> bool:
        left, right = self.state(layout, row).groups
        return tuple(map(add, left, right)) == self.river.cast.everyone

    def _layouts(self, rows: list[Values]) -> Iterator[Layout]:
        """The counts on one bank or on both, and perhaps the boat."""
        if len(self.river.places) > 2:
            return
        kinds = [kind.name for kind in self.river.cast.kinds]
        left, right = self.river.places
        for order in permutations(kinds) if len(kinds) <= _MOST_REORDERED else [tuple(kinds)]:
            here = [Column(name, left) for name in order]
            there = [Column(name, right) for name in order]
            for counts in (here, there, here + there):
                for layout in _with_the_boat(counts, rows):
                    if self.is_same(self.state(layout, rows[0]), self.river.start):
                        yield layout

    def state(self, layout: Layout, row: Values) -> RiverState:
        """A value is a count, or a side such as "left". The boat may start as 0 or as 1."""
        boat = _ANYWHERE
        banks: dict[str, dict[str, int]] = {place: {} for place in self.river.places}
        for (name, place, at_start), value in zip(layout, row, strict=True):
            if name != BOAT:
                banks[place][name] = value if isinstance(value, int) else int(value == place)
            elif isinstance(value, str):
                boat = self.place(value)
            else:
                boat = self.river.start.boat if value == at_start else 1 - self.river.start.boat
        left, right = banks.values()
        kinds = self.river.cast.kinds
        groups = tuple(
            tuple(here.get(kind.name, kind.number - there.get(kind.name, 0)) for kind in kinds)
            for here, there in ((left, right), (right, left))  # a bank that is not written holds the others
        )
        return self.river.state(groups, boat)

    def meanings(self, word: str) -> set[str]:
        """The passengers, places or boat that a word may stand for. An initial may stand for several."""
        if name := self._passengers.find(word) or self._places.find(word):
            return {name}
        spellings = list(self._passengers.spellings.items())
        spellings += [(each, BOAT) for each in _BOAT_WORDS]
        for place, others in zip(self.river.places, _BANK_WORDS, strict=False):
            spellings += [(each, place) for each in (place, *others)]
        return {name for each, name in spellings if word.lower() in (each, each[0].lower())}

    def is_same(self, shown: State, state: State) -> bool:
        """A state that does not say where the boat is agrees with any."""
        shown, state = cast(RiverState, shown), cast(RiverState, state)
        return shown.groups == state.groups and shown.boat in (state.boat, _ANYWHERE)

    def move_between(self, before: State, after: State) -> Crossing | None:
        """The crossing of those who are no longer where the boat was."""
        before, after = cast(RiverState, before), cast(RiverState, after)
        here = before.boat
        gone = tuple(had - has for had, has in zip(before.groups[here], after.groups[here], strict=True))
        if min(gone) < 0:
            return None
        crossing = self.river.crossing(here, 1 - here, sparse(gone))
        reached, _ = self.river.outcome(before, crossing)
        return crossing if self.is_same(after, reached) else None


def _with_the_boat(counts: Layout, rows: list[Values]) -> Iterator[Layout]:
    """As wide as the rows. The boat is last, first or between the banks, and has just two values."""
    spare = len(rows[0]) - len(counts)
    if spare == 0:
        yield counts
    between = sum(column.place == counts[0].place for column in counts)
    for at in dict.fromkeys([len(counts), 0, between]):
        if spare == 1 and rows[0][at] in (0, 1, "left", "right") and len({row[at] for row in rows}) <= 2:
            yield [*counts[:at], Column(BOAT, counts[0].place, rows[0][at]), *counts[at:]]

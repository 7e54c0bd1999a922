"""Crossings in exact forms: lists of names, JSON, and what `solve` and the page print."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from rivercross.answers import tables, transcripts, verdicts
from rivercross.answers.boarding import Boarding, in_order, sole_rower
from rivercross.answers.exact import river_states
from rivercross.answers.exact.forms import Forms, Listed, Written, lists_in, printed_rows, unmarked
from rivercross.answers.exact.number_rows import Row
from rivercross.answers.exact.states import Layout, Path
from rivercross.answers.passengers import BY_NAME, Party, Passengers, Pick, parties_in
from rivercross.answers.replay import Reading, Replay, Unreadable
from rivercross.answers.tokens import pattern, shape_of
from rivercross.answers.vocabulary import Tag
from rivercross.rules.cast import sparse
from rivercross.rules.river import Crossing, River, RiverState

_QUOTES = "\"'` \t\r\n"
_COMMENT = re.compile(r"#[^\n]*+|//[^\n]*+|/\*[^*\n]*+\*/")
_LONGEST_ENTRY = 1000
_NAMED = "NOUN (?:[AND COMMA]{0,2} NOUN)*"
_ROUTED = pattern(f"{_NAMED} [GO CROSS RETURN OVER]? (?:FROM THE? PLACE)? (?:TO | OVER) THE? PLACE")
_DESCRIBED = pattern(
    f"(?:{_NAMED})? (?:[NOUN AND COMMA ALONE GO CROSS RETURN OVER BACK FROM TO PLACE ARROW])*"
)


@dataclass(slots=True)
class _Load:
    """One crossing, as it was written."""

    words: str
    parties: tuple[Party, ...]
    origin: str | None = None
    destination: str | None = None
    banks: Sequence[str] = ()  # who is said to be at each place afterwards
    made: dict[int, Crossing | None] = field(
        default_factory=dict
    )  # from each place, if the state does not matter


class RiverForms(Forms):
    def __init__(self, river: River, strict: bool) -> None:
        self.river, self.words = river, Passengers(river)
        self._strict = strict
        self._rower = None if strict else sole_rower(river)
        self._load = lru_cache(4096)(self._read_load)
        self._entry = lru_cache(4096)(self._read_entry)

    def listed(self, text: str) -> Written | None:
        return self._name_lists(text) or self._printed(text) or self._objects(text)

    def notation(self) -> str:
        river, lines = self.river, []
        for kind in river.cast.kinds:
            others = dict.fromkeys(
                (*kind.label, *kind.aliases, *([] if kind.time is None else [f"takes {kind.time}"]))
            )
            lines.append(f"- {kind.name} ({', '.join(others)})")
        return transcripts.CROSSINGS.format(
            places=", ".join(river.places),
            start=river.places[river.start.boat],
            cast="\n".join(lines),
            example=json.dumps([river.cast.kinds[0].name, f"-> {river.places[-1]}"], ensure_ascii=False),
        )

    # Lists of names

    def _name_lists(self, text: str) -> Written | None:
        lists = lists_in(text)
        if not lists or not self._are_loads(lists):
            return None
        last = lists[-1]
        if not last.whole or text[max(last.start - 20, 0) : last.start].rstrip().endswith("["):
            raise Unreadable(text[last.start :])
        loads = [self._load(item) for item in last.items]

        # The lists may be the parts of one answer, or the last only a part of it that a remark quotes.
        rivals = [lists, *[lists[-2:-1]] * (len(loads) <= 2)] if len(lists) > 1 else []
        return Written(
            self._reading(loads),
            len(loads),
            last.start,
            last.end,
            [partial(self._play_all, each) for each in rivals],
        )

    def _play_all(self, lists: list[Listed], replay: Replay) -> None:
        self._reading([self._load(item) for part in lists for item in part.items])(replay)

    def _are_loads(self, lists: list[Listed]) -> bool:
        """Rather than rows of numbers, or the banks of one state after another."""
        if len(lists) > 2 and all(len(each.items) == len(self.river.places) for each in lists):
            return False
        states = r"\W*-?\d+\W*,|\W*\d+\W*$" if not self.river.timed else r"(?!)"
        return not all(re.match(states, item) for item in lists[-1].items)

    def _read_load(self, item: str) -> _Load:
        entries = [entry for entry in re.split("[,、]", _COMMENT.sub("", item)[1:-1]) if entry.strip(_QUOTES)]
        destination = self._place(entries[-1].strip(_QUOTES)) if entries else None
        named = entries[:-1] if destination else entries
        parties = tuple(party for entry in named for party in self._entry(entry.strip()))
        return _Load(" ".join(item.split()), parties, None, destination)

    def _place(self, entry: str) -> str | None:
        """Where an entry such as "-> island" goes."""
        if not entry.startswith(("->", "→")):
            return None
        name = entry.lstrip("->→ ")
        return name if name in self.river.places else self._place_named(name)

    def _place_named(self, words: str) -> str:
        places = [token.value for token in self.words.tokens(words) if token.tag is Tag.PLACE]
        return self._own_place(places[0]) if len(places) == 1 else words

    def _own_place(self, side: str) -> str:
        usual = (
            dict(zip(("left", "right"), self.river.places, strict=False))
            if len(self.river.places) == 2
            else {}
        )
        return side if side in self.river.places else usual.get(side, side)

    def _read_entry(self, entry: str) -> tuple[Party, ...]:
        name = entry.strip(_QUOTES)
        if name in self.river.cast.position:
            return (Party(name),)
        parties = self.words.parties(name) if len(name) < _LONGEST_ENTRY else None
        if parties is None and name.isidentifier() and (name != entry or name[-1].isdecimal()):
            tags = shape_of(self.words.lexicon.tokens(name))
            if Tag.UNKNOWN in tags and Tag.NAME not in tags:
                return (Party(name),)  # nobody in this puzzle, which is illegal
        if parties is None or any(party.pick not in _CERTAIN or party.number is None for party in parties):
            raise Unreadable(entry)
        return tuple(parties)

    # What `solve` and the page print

    def _printed(self, text: str) -> Written | None:
        loads = []
        if (rows := printed_rows(text)) is None:
            return None
        for who, way, *banks in (row + [""] * (2 - len(row)) for row in rows):
            if not way.startswith(("->", "<-")) or (parties := self._group(who)) is None:
                return None
            there = self._place_named(way[2:]) if way[2:] else self.river.places[way == "->"]
            loads.append(_Load(f"{who} {way}", parties, None, there, banks[: len(self.river.places)]))
        return Written(self._reading(loads), len(loads), 0, len(text))

    def _group(self, cell: str) -> tuple[Party, ...] | None:
        try:
            return tuple(party for entry in re.split(", |、", cell) for party in self._entry(entry))
        except Unreadable:  # a label may itself have a comma in it
            parties = self.words.parties(cell) if len(cell) < 100 * _LONGEST_ENTRY else None
            return None if parties is None else tuple(parties)

    def commands(self, text: str, *, among_words: bool = False) -> Written | None:
        """Lines that each say who crosses and to where, as the page copies them."""
        loads = []
        for line in filter(str.strip, text.split("\n")):
            words = unmarked(line).strip()
            tokens = self.words.tokens(words) if len(words) < 100 * _LONGEST_ENTRY else []
            parties = parties_in(tokens)
            if not _ROUTED.fullmatch(shape_of(tokens)) or any(
                party.pick not in _CERTAIN for party in parties
            ):
                return None
            places = [self._own_place(token.value) for token in tokens if token.tag is Tag.PLACE]
            if not set(places) <= set(self.river.places):
                return None
            origin, destination = [None, *places][-2:]
            loads.append(_Load(words, tuple(parties), origin, destination))
        return Written(self._reading(loads), len(loads), 0, len(text)) if loads else None

    def _objects(self, text: str) -> Written | None:
        if not (found := tables.last_objects(text)):
            return None
        loads = [self._object(entry) for entry in found[0]]
        return Written(self._reading(loads), len(loads), *found[1:])

    def _object(self, entry: Any) -> _Load:
        match entry:
            case {"from": str(origin), "to": str(destination), "load": dict(load)} if all(
                type(n) is int and n >= 0 for n in load.values()
            ):
                parties = tuple(Party(name, n) for name, n in load.items())
                return _Load(json.dumps(entry, ensure_ascii=False), parties, origin, destination)
        words = tables.object_in_words(entry).partition(";")[0]
        tokens = [
            token
            for token in self.words.tokens(words[:_LONGEST_ENTRY])
            if token.tag not in (Tag.CARRY, Tag.SEND)
        ]
        if self._strict or not _DESCRIBED.fullmatch(shape_of(tokens)):
            raise Unreadable(words, verdicts.NOT_STRICT if self._strict else verdicts.NOT_UNDERSTOOD)
        places = [self._own_place(token.value) for token in tokens if token.tag is Tag.PLACE]
        if not set(places) <= set(self.river.places) or (len(places) == 1 and Tag.FROM in shape_of(tokens)):
            raise Unreadable(words, verdicts.AMBIGUOUS)
        start, end = [None, None, *places][-2:]
        return _Load(words, tuple(parties_in(tokens)), start, end)

    # From loads to moves

    def _reading(self, loads: list[_Load]) -> Reading:
        def reading(replay: Replay) -> None:
            boarding = None
            for load in loads:
                boat = replay.state.boat
                if boat not in load.made:
                    counted = self._counted(load.parties)
                    load.made[boat] = None if counted is None else self._route(load, boat, counted)
                if crossing := load.made[boat]:
                    replay.play(load.words, crossing)
                else:
                    boarding = boarding or Boarding(
                        self.river, replay, (each.parties for each in loads), names=True
                    )
                    if (aboard := boarding.load(load.parties)) is None:
                        raise Unreadable(load.words, verdicts.AMBIGUOUS)
                    boarding.cross(load.words, load.parties, self._route(load, boat, aboard))
                if load.banks:
                    self._refuse_other_banks(load, replay.state)

        return reading

    def _counted(self, parties: tuple[Party, ...]) -> Counter[str] | None:
        counts: Counter[str] = Counter()
        for name, number, pick in parties:
            if pick is not Pick.NAMED or any(role.name == name for role in self.river.cast.roles):
                return None
            counts[name] += number or 0
        return counts

    def _route(self, load: _Load, boat: int, aboard: Counter[str]) -> Crossing:
        places = self.river.places
        if self._rower and not load.origin:
            aboard[self._rower] = aboard[self._rower] or 1
        if len(places) == 2 and load.destination in places and not load.origin:
            boat = 1 - places.index(load.destination)
        routes = self.river.destinations(boat) if len(places) > 2 else [1 - boat]
        if not load.destination and len(routes) != 1:
            raise Unreadable(load.words, verdicts.AMBIGUOUS)
        return Crossing(
            load.origin or places[boat], load.destination or places[routes[0]], in_order(self.river, aboard)
        )

    def _refuse_other_banks(self, load: _Load, state: RiverState) -> None:
        for cell, group in zip(load.banks, state.groups, strict=False):
            parties = self._group(cell)
            said = None if parties is None else self._counted(parties)
            if said is not None and +said != dict(self.river.cast.named(sparse(group))):
                raise Unreadable(f"{load.words} {cell}", verdicts.DISAGREES)

    # States

    def layouts(self, rows: list[Row], keys: list[str], from_start: bool) -> list[Layout]:
        return river_states.layouts(self.words, rows, keys, from_start)

    def labelled_rows(self, lines: list[str]) -> Iterator[Row]:
        return iter(())

    def move_between(self, before: RiverState, after: RiverState) -> Crossing | None:
        return river_states.crossing_between(self.river, before, after)

    def is_same(self, written: RiverState, state: RiverState) -> bool:
        return written.groups == state.groups and written.boat in (state.boat, river_states.OPEN)

    def refuse_other_words(self, path: Path, moves: list[Any]) -> None:
        river_states.refuse_other_words(self.words, path.rows, moves)


_CERTAIN = (*BY_NAME, Pick.NUMBERED, Pick.FIGURE)

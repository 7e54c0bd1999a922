"""Lists of names, one list to a crossing: `[["a_1", "a_2"], ["a_1"]]`."""

import re
from functools import lru_cache
from typing import NamedTuple

from rivercross.answers.clauses import Unclear
from rivercross.answers.layout import plain
from rivercross.answers.lexicon import Lexicon
from rivercross.answers.passengers import NOUN_PHRASE, Roll, with_members
from rivercross.answers.steps import Party, Trip, Unreadable
from rivercross.answers.tokens import tokenize
from rivercross.words.vocabulary import Tag

_COMMENT = r"#[^\n]*+|//[^\n]*+|/\*[^*\n]*+\*/"
_GAP = rf"(?:[\s,]++|{_COMMENT})*+"
_LOAD = r"\[[^\[\]]*+\]|\([^()\[\]]*+\)"
# With the closing bracket optional, a broken list is passed over once, not tried again from each bracket.
_LIST = re.compile(rf"\[{_GAP}((?:(?:{_LOAD}){_GAP})*+)(\])?")
_LOADS = re.compile(rf"{_COMMENT}|({_LOAD})")
_QUOTES = "\"'“”‘’` \t\n"
_LONGEST_REMEMBERED = 200


class Found(NamedTuple):
    loads: list[str]
    start: int
    end: int
    whole: bool


def lists_in(text: str) -> list[Found]:
    """Each list of lists, whole or broken off. An empty list counts only where there is no other."""
    if "]" not in text:
        return []
    found = [
        Found(list(filter(None, _LOADS.findall(match[1]))), match.start(), match.end(), bool(match[2]))
        for match in _LIST.finditer(text)
        if match[1] or match[2]
    ]
    return [each for each in found if each.loads] or found


class NameLists:
    def __init__(self, lexicon: Lexicon, roll: Roll, *, strict: bool) -> None:
        self.lexicon, self.roll = lexicon, roll
        self.rower = None if strict else roll.sole_rower
        self._remembered = lru_cache(4096)(self._trip)

    def trips(self, loads: list[str]) -> tuple[Trip, ...]:
        return tuple(
            [
                self._remembered(load) if len(load) < _LONGEST_REMEMBERED else self._trip(load)
                for load in loads
            ]
        )

    def _trip(self, load: str) -> Trip:
        entries = [entry.strip() for entry in re.split("[,，、]", re.sub(_COMMENT, "", load)[1:-1])]
        parties = [party for entry in entries if entry.strip(_QUOTES) for party in self._parties(entry, load)]
        if self.rower and not any(self.rower in party.names for party in parties):
            parties.insert(0, Party((self.rower,), 1))
        return Trip(" ".join(load.split()), tuple(parties))

    def _parties(self, entry: str, load: str) -> list[Party]:
        name, river = entry.strip(_QUOTES), self.roll.river
        if name in river.cast.position:
            return [Party((name,), 1)]
        if len(name) > _LONGEST_REMEMBERED:
            raise Unreadable(load)
        tokens = with_members(tokenize(plain(name), self.lexicon, {}), river)
        tags = {token.tag for token in tokens}
        if tags == {Tag.ALONE} and self.rower:
            return []
        if Tag.UNKNOWN in tags and name.isidentifier() and not tags & {Tag.NAME, Tag.ARROW, Tag.PLACE}:
            if name == entry and not name[-1].isdecimal():
                raise Unreadable(load)  # without quotes, it may be any word
            return [Party((name,), 1)]  # nobody in this puzzle, which is illegal
        try:
            parties, sure = self.roll.parties(tokens, ()) if tokens and tags <= NOUN_PHRASE else ([], False)
        except Unclear:
            raise Unreadable(load) from None
        if not parties or not (sure or all(party.number for party in parties)):
            raise Unreadable(load)
        return parties

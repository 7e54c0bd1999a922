"""The words for who crosses: a river puzzle's own names, and phrases such as "the two slowest"."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from rivercross.answers import vocabulary_rivers as words
from rivercross.answers.tokens import Lexicon, Meaning, Phrases, Token, pattern, retagged, shape_of, value_of
from rivercross.answers.vocabulary import LABELS, Tag
from rivercross.rules.cast import Cast, Kind
from rivercross.rules.river import River
from rivercross.support.messages import LANGUAGES, Label
from rivercross.wording import nouns

_WORD = re.compile("[A-Za-z]{3,}(?![A-Za-z]| ?\\d)")


class Noun(NamedTuple):
    name: str  # of a kind, a role or a member
    plural: bool = False


class Pick(IntEnum):
    """How a party is chosen from those at the boat."""

    NAMED = auto()
    TAGGED = auto()  # "C2" is two cannibals, or the second one
    MEMBER = auto()  # "cannibal 2" is the second one, unless the answer also has a "cannibal 0"
    ANY = auto()  # "everyone", "the rest"
    OTHER = auto()  # "the other one"
    RECENT = auto()  # "they", "one": of those who crossed last
    DOER = auto()  # "he"
    IMPLIED = auto()  # the subject of a clause that has none, if it needs one
    CARGO = auto()  # "it"
    FASTEST = auto()
    SLOWEST = auto()
    FAMILY = auto()  # "a couple"
    OWN = auto()  # "his wife"
    NUMBERED = auto()  # a walker, by time or by position
    FIGURE = auto()  # the same, or else just how long something takes


TAGS = (Pick.TAGGED, Pick.MEMBER)
BY_NAME, BY_NUMBER = (Pick.NAMED, *TAGS), (Pick.NUMBERED, Pick.FIGURE)


class Party(NamedTuple):
    """Passengers as they were written."""

    name: str = ""
    number: int | None = 1  # None is all who are there
    pick: Pick = Pick.NAMED


IMPLIED = Party(pick=Pick.IMPLIED)
HE, IT, THEY = Party(pick=Pick.DOER), Party(pick=Pick.CARGO), Party("", None, Pick.RECENT)


class Passengers:
    """Turns a text into tokens, of which each phrase for passengers is one NOUN."""

    def __init__(self, river: River, legend: Iterable[tuple[str, str]] = ()) -> None:
        self.river, self._legend = river, tuple(legend)
        if river.cast.roles or not river.timed:
            self._phrases = _FAMILIES if river.cast.roles else _KINDS
        else:
            self._phrases = _TIMED_KINDS if max(river.cast.everyone) > 1 else _WALKERS

    def tokens(self, text: str) -> list[Token]:
        tokens = self.lexicon.tokens(text)
        for found in _COUNT_AFTER_VERB.finditer(shape_of(tokens)):
            verb, number, measure = tokens[found.start() : found.end()]
            tokens[found.start() : found.end()] = number, measure, verb._replace(end=measure.end)
        return self._phrases.fold(retagged(tokens, _RETAGGED[: 1 + self.river.timed]), self.river, text)

    def parties(self, text: str) -> list[Party] | None:
        """None unless the text is a list of passengers, and nothing else."""
        tokens = self.tokens(text)
        if shape_of(tokens).strip(Tag.NOUN + Tag.AND + Tag.COMMA + Tag.ALONE):
            return None
        return parties_in(tokens)

    @cached_property
    def lexicon(self) -> Lexicon:
        return _lexicon(self.river.cast, self.river.places, self.river.unit, self._legend)


@lru_cache(64)
def _lexicon(
    cast: Cast, places: tuple[str, ...], unit: Label | None, legend: tuple[tuple[str, str], ...]
) -> Lexicon:
    timed = any(kind.time is not None for kind in cast.kinds)
    lexicon = Lexicon(_common(timed))
    for place in places:
        for shore in ("", *words.SHORES.split()):
            lexicon.add(f"{place} {shore}", Tag.PLACE, place)
            lexicon.add(f"the {place} {shore}", Tag.PLACE, place)
        for label in map(nouns.PLACES[place].say, LANGUAGES) if place in nouns.PLACES else ():
            lexicon.add(label, Tag.PLACE, place)
    for word in (*unit, nouns.plural_of(unit).en) if unit and timed else ():
        lexicon.add(word, Tag.UNIT, word)
    kinds = (*cast.singles, *cast.roles)
    for measure in (kind.measure for kind in kinds if kind.measure and not lexicon.knows(kind.measure)):
        lexicon.add(measure, Tag.MEASURE, measure)
    # Each layer overrides the one before, so a puzzle's own names win over any guess.
    lexicon.add_names(_spellings((kind, _nicknames(kind)) for kind in kinds))
    lexicon.add_names(_spellings((kind, [*kind.label, *kind.aliases, kind.name]) for kind in kinds))
    lexicon.add_names((kind.name, Noun(kind.name)) for kind in kinds)
    lexicon.add_names(_lettered_members(cast))
    lexicon.add_names((label, Noun(name)) for label, name in legend)
    parts = ((kind, _WORD.findall(" ".join((kind.name, *kind.label)))) for kind in kinds)
    lexicon.add_names(_spellings(parts), guessed=True)  # "Johnson" for Major Johnson
    for spellings in attrgetter("label"), attrgetter("aliases"):
        initials = ((spelling[:1].upper(), Noun(kind.name)) for kind in kinds for spelling in spellings(kind))
        lexicon.add_names((pair for pair in initials if pair[0].isalpha()), guessed=True)
    if not lexicon.knows("B"):
        lexicon.add("B", Tag.BOAT, "B")
    return lexicon


def parties_in(tokens: Iterable[Token]) -> list[Party]:
    return [party for token in tokens if token.tag is Tag.NOUN for party in token.value]


@cache
def _common(timed: bool) -> Lexicon:
    lexicon = Lexicon.common(words.WORDS)
    lexicon.add("the first", Tag.ORDINAL, 1)
    for side, entries in words.PLACES.items():
        shores = (
            f"{word}_{shore}" for word in words.SIDES.get(side, "").split() for shore in words.SHORES.split()
        )
        lexicon.add_all(
            " ".join(f"{place} the_{place}" for place in (*entries.split(), *shores)), Tag.PLACE, side
        )
    if timed:
        for tag, entries in words.TIMED_WORDS.items():
            lexicon.add_all(entries, tag)
        for rank, entries in words.RANKS.items():
            lexicon.add_all(entries, Tag.RANK, rank)
    return lexicon


def _nicknames(kind: Kind) -> list[str]:
    return next(
        (names for names in map(str.split, words.NICKNAMES.split("\n")) if kind.name.lower() in names), []
    )


def _spellings(kinds: Iterable[tuple[Kind, list[str]]]) -> Iterator[tuple[str, Noun]]:
    for kind, spellings in kinds:
        plurals = [nouns.plural_of(Label(each, each)).en for each in spellings if len(each) > 1]
        yield from ((each, Noun(kind.name)) for each in spellings)
        many = (each for each in (*plurals, *(kind.plural or ())) if each not in spellings)
        yield from ((each, Noun(kind.name, plural=True)) for each in many)


def _lettered_members(cast: Cast) -> Iterator[tuple[str, Noun]]:
    """ "Husband A", "Mrs B", "W_C"; and "boy A", who is any boy."""
    initials = {role.name[0].upper() for role in cast.roles}
    for kind in (*cast.roles, *(kind for kind in cast.singles if kind.number > 1)):
        spellings = [each for each in (*kind.label, *kind.aliases, *_nicknames(kind)) if len(each) > 1]
        is_role = kind in cast.roles
        spellings += [kind.name[0].upper()] * (is_role and len(initials) == len(cast.roles))
        for n, letter in enumerate(LABELS[0][: cast.families if is_role else 2], 1):
            meant = Noun(f"{kind.name}{n}" if is_role else kind.name)
            yield from ((f"{each} {letter}", meant) for each in spellings)


def _noun(*parties: Party) -> Meaning:
    return Tag.NOUN, parties


def _named(tokens: list[Token], river: River, text: str) -> Meaning | None:
    """ "Two hungry monks", "the wives", "wife 2", "M=3"."""
    shape = shape_of(tokens)
    if any(token.tag is Tag.UNKNOWN and not token.value.isascii() for token in tokens):
        return None  # not an adjective, perhaps, but somebody else
    name, plural = value_of(Tag.NAME, tokens)
    number, kind = value_of(Tag.NUMBER, tokens), river.cast.by_name[name]
    if kind.role and shape.endswith(Tag.NAME + Tag.NUMBER):  # "actor a_1", where "actor A" is a name too
        return _noun(Party(f"{kind.role}{number}"))
    is_role = kind in river.cast.roles
    if Tag.NAME + Tag.NUMBER in shape and (is_role or shape[-1] == Tag.NUMBER):
        letter = next(
            token.end - token.start == 1 and text[token.start].isascii()
            for token in tokens
            if token.tag is Tag.NAME
        )
        return _noun(
            Party(f"{name}{number}")
            if is_role
            else Party(name, number, Pick.TAGGED if letter else Pick.MEMBER)
        )
    if is_role and Tag.ORDINAL in shape:
        return _noun(Party(f"{name}{value_of(Tag.ORDINAL, tokens)}"))
    if value_of(Tag.ALL, tokens) == "both" and (plural or kind.number > 1):
        number = 2
    if number is None and not (
        kind.number > 1 and (plural or not (value_of(Tag.ALL, tokens) or "").isascii())
    ):
        number = 1
    return _noun(Party(name, number, Pick.OWN if is_role and Tag.OWN in shape else Pick.NAMED))


def _state(tokens: list[Token], river: River, text: str) -> Meaning:
    return Tag.BAR, None  # a row of numbers, which is read elsewhere


def _each(tokens: list[Token], river: River, text: str) -> Meaning:
    names = [token.value.name for token in tokens if token.tag is Tag.NAME]
    names = names or [kind.name for kind in (*river.cast.singles, *river.cast.roles)]
    return _noun(*(Party(name, value_of(Tag.NUMBER, tokens)) for name in names))


def _unnamed(tokens: list[Token], river: River, text: str) -> Meaning:
    """ "They", "one of them", "all four"."""
    shape, number = shape_of(tokens), value_of(Tag.NUMBER, tokens)
    if tokens[0].value in words.SHE.split():
        return _noun(Party(pick=Pick.RECENT))  # who need not be the last subject
    if Tag.HE in shape or Tag.IT in shape:
        return _noun(HE if Tag.HE in shape else IT)
    noun = value_of(Tag.PERSON, tokens) or ("one" if shape == Tag.THE + Tag.OTHER else "ones")
    if number is None and not noun.endswith(("s", "people", "men", "them", "人")):
        number = 1
    if Tag.OTHER in shape or value_of(Tag.ALL, tokens) not in (None, "both", "都"):
        return _noun(Party("", number, Pick.OTHER if number == 1 else Pick.ANY))
    return _noun(Party("", number, Pick.RECENT))


def _members(tokens: list[Token], river: River, text: str) -> Meaning | None:
    """ "Wives 1 and 2", "wife1 to wife40"."""
    name = value_of(Tag.NAME, tokens).name
    numbers = [token.value for token in tokens if token.tag is Tag.NUMBER]
    if Tag.TO in shape_of(tokens):
        numbers = list(range(numbers[0], min(numbers[1], river.cast.families + 1) + 1))
    return _noun(*(Party(f"{name}{n}") for n in numbers)) if numbers else None


def _family(tokens: list[Token], river: River, text: str) -> Meaning:
    which = tokens[-1].value if tokens[-1].tag is Tag.NUMBER else value_of(Tag.ORDINAL, tokens)
    if which:
        return _noun(*(Party(f"{role.name}{which}") for role in river.cast.roles))
    return _noun(Party("", value_of(Tag.NUMBER, tokens) or 1, Pick.FAMILY))


def _ranked(tokens: list[Token], river: River, text: str) -> Meaning:
    if (rank := value_of(Tag.RANK, tokens)) not in (0, -1):
        by_time = sorted(river.cast.kinds, key=lambda kind: kind.time or 0)
        return _noun(Party(by_time[rank % len(by_time)].name))
    pick = Pick.SLOWEST if value_of(Tag.RANK, tokens) else Pick.FASTEST
    several = value_of(Tag.PERSON, tokens) in ("people", "ones") or Tag.FAMILY in shape_of(tokens)
    return _noun(Party("", value_of(Tag.NUMBER, tokens) or 1 + several, pick))


def _by_position(tokens: list[Token], river: River, text: str) -> Meaning | None:
    kinds = river.cast.kinds[value_of(Tag.ORDINAL, tokens) - 1 :]
    return _noun(Party(kinds[0].name)) if kinds else None


def _by_number(tokens: list[Token], river: River, text: str) -> Meaning | None:
    """ "Person 3" and "the 5-minute man" are walkers; "5" and "5 minutes" may be; "two" is how many."""
    shape, number = shape_of(tokens), next(token for token in tokens if token.tag is Tag.NUMBER)
    counts = shape.endswith(Tag.PERSON) or not text[number.start].isdecimal()
    if counts and Tag.UNIT not in shape and not shape.startswith(Tag.PERSON):
        return _unnamed(tokens, river, text)
    certain = Tag.PERSON in shape or Tag.THE in shape or text[tokens[-1].end :][:1] == "的"
    if shape[0] in (Tag.MUST, Tag.GO) and (not certain or tokens[0].value.isascii()):
        return None  # only in Chinese is a verb part of the phrase: 走5分钟的
    return _noun(Party("", number.value, Pick.NUMBERED if certain else Pick.FIGURE))


_COUNT_AFTER_VERB = pattern(
    "(?<=[NAME EACH]) [OVER RETURN CROSS] NUMBER [MEASURE PERSON] (?!NAME)"
)  # 野人回来一个
_RETAGGED = (
    (pattern("[FETCH CARRY WITH SEND] THEN (?=NUMBER MEASURE)"), Tag.OTHER),  # 接最后一个
    (pattern("NUMBER ORDINAL"), Tag.UNIT),  # where there are times: "the 5 second man"
)
_ANY = "[THE A OTHER ALL OWN OF MEASURE ORDINAL]"
_SOME = f"{_ANY}{{0,4}}"
_DESCRIBED = f"{_ANY}{{1,4}} UNKNOWN{{0,2}} | "
_ONE_OF = f"(?:NUMBER OF {_SOME})?"
_TALLY = (
    "THE? NUMBER MEASURE? TALK | ^ TALK NUMBER (?=[COMMA COLON])",
    lambda tokens, river, text: (Tag.TALK, None),
)  # "five trips"
_UNNAMED = (
    f"THEY? ALL{{1,2}} {_SOME} NUMBER? MEASURE? PERSON?"
    f" | {_SOME} {_ONE_OF} (?:NUMBER MEASURE? PERSON? | PERSON)"
    " | THE OTHER | HE | THEY | IT",
    _unnamed,
)
_COUNTED = (
    ("OPEN NUMBER (?:COMMA [NUMBER PLACE UNKNOWN]){1,9} CLOSE | NUMBER (?:COMMA NUMBER){2,9}", _state),
    (
        f"NAME (?:AND? NAME){{1,9}} EACH NUMBER MEASURE?"
        f" | {_SOME} NUMBER EACH (?!NAME) | EACH NUMBER MEASURE?",
        _each,
    ),
    (f"{_SOME} {_ONE_OF} NUMBER TIMES? {_SOME} UNKNOWN{{0,2}} NAME", _named),
    (
        f"(?:{_DESCRIBED}) NAME (?:[EQUALS COLON TIMES]? NUMBER (?:MEASURE|PERSON)? (?!UNIT)"
        " | IS NUMBER [MEASURE PERSON] (?!NAME))?",
        _named,
    ),
    _TALLY,
    _UNNAMED,
)
_KINDS = Phrases(*_COUNTED)
_FAMILIES = Phrases(
    ("NAME NUMBER (?:TO NAME NUMBER | (?:[AND COMMA]{1,2} NUMBER (?![NAME MEASURE])){1,9})", _members),
    ("NAME NAME NUMBER", lambda tokens, river, text: _named(tokens[1:], river, text)),  # "actor a_1"
    (f"{_SOME} NUMBER? FAMILY (?:NUMBER (?!PERSON) | NUMBER? PERSON)?", _family),
    *_COUNTED,
)
_TIMED = (
    (f"{_SOME} NUMBER? MEASURE? RANK NUMBER? MEASURE? (?:PERSON|FAMILY)?", _ranked),
    _TALLY,
    ("TALK NUMBER UNIT (?=COMMA)", _TALLY[1]),  # 花费3分钟, which begins no list of walkers
    (
        "THE? ORDINAL MEASURE? PERSON"
        " | ORDINAL (?=[AND COMMA GO CROSS RETURN OVER BACK CARRY] (?![COLON OPEN TALK]))",
        _by_position,
    ),
    (f"{_SOME} PERSON? NAME", _named),
    (f"THEY? ALL{{1,2}} {_SOME} NUMBER? MEASURE? PERSON? (?!UNIT)", _unnamed),
    (
        "THE? (?:PERSON NUMBER (?:UNIT (?:TO CROSS)?)? | [MUST GO] NUMBER UNIT PERSON?"
        " | OTHER? NUMBER UNIT? MEASURE? PERSON?)",
        _by_number,
    ),
    _UNNAMED,
)
_WALKERS = Phrases(*_TIMED)
_TIMED_KINDS = Phrases((f"{_SOME} NUMBER MEASURE? NAME", _named), *_TIMED)

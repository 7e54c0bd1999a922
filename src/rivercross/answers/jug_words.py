"""The words for jugs and amounts: a puzzle's own names, and phrases such as "the big one"."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from rivercross.answers import vocabulary_jugs as words
from rivercross.answers.clauses import parted
from rivercross.answers.tokens import Lexicon, Meaning, Phrases, Token, pattern, retagged, shape_of, value_of
from rivercross.answers.vocabulary import Tag
from rivercross.rules.jugs import Jugs
from rivercross.wording import nouns


class By(Enum):
    """How a jug is referred to."""

    NAME = auto()  # one of these names
    RANK = auto()  # "the big one"
    NUMBER = auto()  # its size or its position: "jug 2"
    FIGURE = auto()  # the same, or else an amount: "2"
    QUANTITY = auto()  # its size, or else an amount: "2 litres"
    IT = auto()
    OTHER = auto()
    EACH = auto()


class Jug(NamedTuple):
    by: By
    names: tuple[str, ...] = ()
    number: int = 0

    @property
    def may_be_amount(self) -> bool:
        return self.by in (By.FIGURE, By.QUANTITY)


class JugWords:
    """Turns a text into tokens, of which each phrase for a jug or an amount is one NOUN."""

    def __init__(self, jugs: Jugs, legend: Iterable[tuple[str, str]] = ()) -> None:
        self.jugs, self._legend = jugs, list(legend)

    def tokens(self, text: str) -> list[Token]:
        return _as_clauses(_PHRASES.fold(retagged(self.lexicon.tokens(text), _WORDS_RETAGGED), self.jugs))

    @cached_property
    def lexicon(self) -> Lexicon:
        lexicon = Lexicon(_common())
        for unit in (*self.jugs.unit, nouns.plural_of(self.jugs.unit).en) if self.jugs.unit else ():
            lexicon.add(unit, Tag.UNIT, unit)
        lexicon.add_names((name, name) for name in self.jugs.names)
        lexicon.add_names(self._legend)
        return lexicon


@cache
def _common() -> Lexicon:
    lexicon = Lexicon.common(words.WORDS)
    for rank, entries in words.RANKS.items():
        lexicon.add_all(entries, Tag.RANK, rank)
    return lexicon


def of_size(size: int, jugs: Jugs) -> tuple[str, ...]:
    return tuple(name for name, held in zip(jugs.names, jugs.sizes, strict=True) if held == size)


def _jug(tokens: list[Token], jugs: Jugs) -> Meaning:
    shape = shape_of(tokens)
    number, rank = value_of(Tag.NUMBER, tokens), value_of(Tag.RANK, tokens)
    if Tag.NAME in shape:
        jug = Jug(By.NAME, (value_of(Tag.NAME, tokens),))
    elif Tag.ORDINAL in shape:
        jug = Jug(By.NAME, jugs.names[value_of(Tag.ORDINAL, tokens) - 1 :][:1])
    elif Tag.OTHER in shape or Tag.IT in shape or Tag.ALL in shape:
        jug = Jug(By.OTHER if Tag.OTHER in shape else By.IT if Tag.IT in shape else By.EACH)
    elif number is not None and Tag.UNIT not in shape and value_of(Tag.VESSEL, tokens):
        jug = Jug(By.NUMBER, number=number)
    elif number is not None:
        jug = Jug(By.NAME, of_size(number, jugs))
    elif rank is not None:
        jug = Jug(
            By.RANK,
            of_size(sorted(jugs.sizes)[rank], jugs)
            if Tag.A not in shape and (rank < 1 or len(jugs.sizes) == 3)
            else (),
        )
    else:
        jug = Jug(By.NAME, jugs.names) if Tag.A in shape or Tag.ONE in shape else Jug(By.IT)
    return Tag.NOUN, jug


def _figure(tokens: list[Token], jugs: Jugs) -> Meaning:
    by = By.QUANTITY if Tag.UNIT in shape_of(tokens) else By.FIGURE
    return Tag.NOUN, Jug(by, number=1 if tokens[0].tag is Tag.ONE else tokens[0].value)


_WORDS_RETAGGED = (
    (
        pattern("[UNIT RANK] MUST (?![IS POUR FILL EMPTY TOP_UP UNKNOWN THEN])"),
        Tag.VESSEL,
    ),  # "the 5-litre can"
    (pattern("[MUST RULE] THEN"), Tag.MUST),  # 还能再装
    (pattern("OR A? OTHER (?=WATER)"), Tag.WATER),  # "or any other liquid"
)
_WHICH = "(?:[A ALL OTHER ORDINAL RANK] MEASURE? OF?){0,2}"
_PHRASES = Phrases(
    (
        "(?<!POUR) OPEN NUMBER UNIT? (?:COMMA NUMBER UNIT?){1,30} CLOSE",
        lambda tokens, jugs: (Tag.BAR, None),
    ),  # a state
    ("REPEAT (?=[^AND COMMA THEN])", lambda tokens, jugs: (Tag.VAGUE, None)),  # "repeat until..."
    ("EARLIER IS? NUMBER UNIT WATER? (?=NUMBER|NAME)", lambda tokens, jugs: (Tag.FILLER, None)),  # 已有3升的B
    (
        "OTHER (?=NUMBER UNIT (?![VESSEL ONE RANK]))",
        lambda tokens, jugs: (Tag.FILLER, None),
    ),  # "another 3 litres"
    ("ORDINAL TALK", lambda tokens, jugs: (Tag.FILLER, None)),  # 第三次装满
    ("IS EMPTY", lambda tokens, jugs: (Tag.DRY, None) if tokens[1].value == "empty" else None),
    ("NUMBER VESSEL NUMBER UNIT (?=WATER)", lambda tokens, jugs: _jug(tokens[1:], jugs)),  # 一桶3升的水
    ("(?:NUMBER UNIT)? VESSEL? NAME VESSEL?", _jug),
    (
        f"{_WHICH} (?:NUMBER MEASURE)? NUMBER (?:UNIT RANK? [VESSEL ONE] | UNKNOWN? VESSEL)"
        " | ONE UNIT VESSEL",
        _jug,
    ),
    ("ONE NUMBER UNIT VESSEL | VESSEL (?:OF NUMBER UNIT? | NUMBER (?!UNIT) | NUMBER UNIT)", _jug),
    (
        f"{_WHICH} [ORDINAL RANK OTHER] [VESSEL ONE] | RANK | OTHER | (?<=[TO FROM POUR FILL EMPTY]) ORDINAL"
        f" | {_WHICH} ONE? VESSEL | IT | ALL",
        _jug,
    ),
    ("[NUMBER ONE] UNIT?", _figure),
)


_VERB = "[POUR FILL TOP_UP EMPTY]"
_START = "(?:^|[AND COMMA COLON THEN BAR OPEN])"
# Words whose part depends on their neighbours, each marked by the end of a match
_RETAGGED = (
    (pattern(f"{_VERB} [^AND COMMA COLON ARROW OPEN]{{1,6}}? EQUALS"), Tag.BAR),
    (pattern("(?<=WATER) FILL (?=TO NOUN)"), Tag.POUR),  # 把水装入B
    (pattern("[OPEN COMMA] NOUN BAR (?=NOUN [COMMA CLOSE])"), Tag.EQUALS),
    (pattern(f"{_START} [WITH THE FROM] NOUN WATER? COMMA (?=[^COMMA]{{0,4}} {_VERB})"), Tag.FILLER),
    (
        pattern("POUR (?:OPEN NOUN COMMA | (?:NOUN (?:OF? WATER)?)? AT (?![^AND COMMA]{0,6} [TO DRAIN]))"),
        Tag.TO,
    ),
    (pattern(f"(?:{_START} | {_VERB} [^AND COMMA]{{1,6}} ARROW) NOUN COLON (?=NOUN)"), Tag.EQUALS),
    (
        pattern("ARROW (?=[THEN THE FROM WITH TO NOUN WATER]{0,6} [POUR FILL TOP_UP EMPTY IS EQUALS])"),
        Tag.THEN,
    ),
    (pattern(f"{_VERB} [^AND COMMA]{{1,6}} ARROW (?=NOUN COLON NOUN COMMA NOUN COLON)"), Tag.THEN),
)
_TAKEN_UP = pattern(f"WITH NOUN AND {_VERB} NOUN")
_NEW_CLAUSE = (
    pattern(f"TALK NOUN (?:OF WATER)? (?={_VERB})"),  # "measure 2 litres by filling"
    pattern("NOUN COMMA (?=NOUN)"),  # jugs are listed only with "and"
    pattern(
        f"{_VERB} [^AND COMMA COLON THEN BAR BECAUSE IF]{{0,20}}? (?<![TO OR MUST RULE])"
        f" (?=(?:THE NOUN (?:OF? WATER)?)? {_VERB})"
    ),
)


def _as_clauses(tokens: list[Token]) -> list[Token]:
    """With a joint wherever one clause ends and the next begins, and with none inside a clause."""
    shape = shape_of(tokens)
    if Tag.NOUN not in shape:
        return tokens
    tokens = retagged(tokens, _RETAGGED)
    for found in _TAKEN_UP.finditer(shape):  # "take the big jug and fill it"
        taken, jug, _, verb, it = tokens[found.start() : found.end()]
        if it.value.by is By.IT:
            tokens[found.start() : found.end()] = [taken._replace(tag=Tag.FILLER)] * 3 + [
                verb._replace(start=taken.start),
                it._replace(value=jug.value),
            ]
    tokens = [token for token in tokens if token.tag is not Tag.FILLER]
    shape = shape_of(tokens)
    return parted(tokens, {found.end() for cue in _NEW_CLAUSE for found in cue.finditer(shape)})

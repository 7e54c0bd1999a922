"""A sentence about a river as tokens: with its routes as phrases, and a comma wherever a clause begins."""

from collections.abc import Iterator

from rivercross.answers.clauses import parted
from rivercross.answers.passengers import Passengers
from rivercross.answers.prose.trips import VERBS
from rivercross.answers.tokens import Meaning, Phrases, Token, pattern, retagged, shape_of, value_of
from rivercross.answers.vocabulary import Tag


def _route(tokens: list[Token]) -> Meaning:
    places = [token.value for token in tokens if token.tag is Tag.PLACE]
    if len(places) == 1:
        return Tag.ROUTE, (places[0], None) if tokens[0].tag is Tag.FROM else (None, places[0])
    return Tag.ROUTE, tuple(places[:: -1 if value_of(Tag.ARROW, tokens) == "<-" else 1])


_PLACE = "[THE OWN]? PLACE"
_PLACES = Phrases(
    (f"[FROM TO] {_PLACE} | PLACE TO {_PLACE} | PLACE ARROW PLACE (?![COLON EQUALS])", _route),
    (f"AT {_PLACE}", lambda tokens: (Tag.SITE, tokens[-1].value)),
)
_VERB = f"[{VERBS}]"
_MOVING = f"[{VERBS} OVER BACK ROUTE]"
_IN_CLAUSE = "[^AND COMMA THEN COLON ARROW]{0,20}"
_RETAGGED = (
    (
        pattern("[THE A FOR] [ORDINAL OTHER]? [CROSS RETURN GO] | CROSS (?=TALK) | ^ [ORDINAL OTHER] CROSS"),
        Tag.TALK,
    ),  # "the crossing"
    (pattern(f"{_MOVING} {_IN_CLAUSE} ARROW (?=[^COMMA ARROW]{{0,20}} [{VERBS} OVER BACK])"), Tag.THEN),
    (pattern(f"[{VERBS} ROUTE] {_IN_CLAUSE} ARROW (?=PLACE)"), Tag.BAR),
    (pattern(f"TALK MUST? IS (?=(?:FOR NOUN)? TO {_VERB})"), Tag.COMMA),  # "the solution is for him to row"
    (pattern(f"TALK IS FOR (?=NOUN TO {_VERB})"), Tag.COMMA),
    (pattern(f"TALK MUST? IS (?:FOR NOUN)? TO (?={_VERB})"), Tag.MUST),
    (pattern("OPEN AND (?=NOUN)"), Tag.WITH),
    (pattern("[MUST RULE] THEN"), Tag.MUST),  # 能再带
    (pattern(f"(?:^|[COMMA THEN]) IS (?=[SITE PLACE] NOUN [WITH {VERBS}])"), Tag.THE),  # 留在对岸的男孩划回来
    (pattern("^ ARROW (?=PLACE NOUN{1,9} COMMA? PLACE)"), Tag.BAR),
    (
        pattern("(?:^|[THEN COMMA]) IS (?=NOUN (?:AND NOUN)? [GO CROSS RETURN CARRY])"),
        Tag.COMMA,
    ),  # "have A go"
)
_AND_OPENS = pattern("(?:^|[COMMA THEN]) AND")
_LETTERED_BANK = pattern("[FROM TO AT] (?:PLACE|UNKNOWN)? [A BOAT] (?![NOUN UNKNOWN TALK])")
_DEFINITION = pattern("NOUN [COLON EQUALS BAR FOR IS] NOUN")
_NEW_CLAUSE = pattern(
    "(?P<chinese> [RETURN BACK OVER CROSS] [ROUTE PLACE]? (?=MUST? [CARRY SEND FETCH] NOUN))"
    " | (?:[NOUN ALONE BOAT] | (?<!PLACE) ARROW) (?=PLACE (?:[COLON EQUALS IS] | OPEN [NOUN CLOSE]))"
    " | [GO OVER BACK CROSS RETURN] (?=TALK NOUN)"
    f" | NOUN (?=WHO) | RULE NOUN (?=NOUN {_VERB})"
    f" | BECAUSE {_IN_CLAUSE} [IS LAND] [SITE PLACE] (?=NOUN? {_VERB})"
)


def river_tokens(passengers: Passengers, sentence: str) -> list[Token]:
    tokens = _with_lettered_banks(passengers.tokens(sentence), sentence)
    tokens = retagged(_PLACES.fold(tokens), _RETAGGED)
    for found in _AND_OPENS.finditer(shape_of(tokens)):
        if (word := tokens[found.end() - 1]).value.isalpha() and not word.value.isascii():
            tokens[found.end() - 1] = word._replace(tag=Tag.WITH)  # 再和B过桥
    if _is_legend(tokens):
        return []
    shape = shape_of(tokens)
    starts = {
        found.end()
        for found in _NEW_CLAUSE.finditer(shape)
        if not (found["chinese"] and tokens[found.end()].value.isascii())
    }
    if shape.count(Tag.ARROW) <= 2:
        return parted(tokens, starts)
    if Tag.COMMA not in shape and all(token.value == "->" for token in tokens if token.tag is Tag.ARROW):
        tokens = [token._replace(tag=Tag.THEN) if token.tag is Tag.ARROW else token for token in tokens]
    return parted(tokens, starts if shape.strip(Tag.NOUN + Tag.ARROW) else set(_spaced_trips(tokens)))


def _with_lettered_banks(tokens: list[Token], sentence: str) -> list[Token]:
    """As in "from A to B", where nobody has those names."""
    for found in reversed(list(_LETTERED_BANK.finditer(shape_of(tokens)))):
        letter = tokens[found.end() - 1]
        if (name := sentence[letter.start : letter.end]) in ("A", "B"):
            tokens[found.start() + 1 : found.end()] = [letter._replace(tag=Tag.PLACE, value=name)]
    return tokens


def _is_legend(tokens: list[Token]) -> bool:
    """Whether a sentence says what its letters stand for: "M = monk, C = cannibal"."""
    pairs = (tokens[found.start() : found.end()] for found in _DEFINITION.finditer(shape_of(tokens)))
    return sum(pair[0].value == pair[-1].value for pair in pairs) > 1


def _spaced_trips(tokens: list[Token]) -> Iterator[int]:
    """Where each of "CC→ ←C MM→" begins."""
    seen: set[Tag] = set()
    for at, token in enumerate(tokens):
        if len(seen) == 2 and token.start > tokens[at - 1].end:
            yield at
            seen.clear()
        seen.add(token.tag)

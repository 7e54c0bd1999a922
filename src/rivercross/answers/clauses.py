"""From a line to its clauses, each with how it is linked to the one before."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from rivercross.answers import verdicts
from rivercross.answers.replay import Unreadable
from rivercross.answers.tokens import Token, pattern, shape_of
from rivercross.answers.vocabulary import Tag

_SENTENCE = re.compile(r"(?:[^.!?;。]++|\.(?=\d)(?<=\d\.)|\.\.\.)++\??")
_LINKING = "[AND COMMA COLON THEN BAR BECAUSE IF]"
_VERB = "[GO CARRY SEND CROSS RETURN BOARD LAND FETCH POUR FILL TOP_UP EMPTY IS EQUALS MUST RULE]"
_WAY = "[OVER BACK ARROW CROSS RETURN ROUTE]"
_LINK, _HAS_VERB, _HAS_WAY = pattern(_LINKING), pattern(_VERB), pattern(_WAY)
_HAS_ACTION = pattern(f"[GO CARRY SEND BOARD LAND POUR FILL TOP_UP EMPTY NOT] | {_WAY}")
_PRONOUN = re.compile(r", ?(?:(?:he|she|they|you|we)\b|[他她你我])")  # which never goes on with a list
_SUBJECT = pattern(
    f"NOUN (?:(?:COMMA NOUN)* COMMA? AND NOUN)* [ALONE THEN SITE]?"
    f" (?:{_VERB} | SITE | WITH (?:THE? BOAT | NOUN {_VERB}))"
)
_TERSE_SUBJECT = pattern("NOUN (?:AND? NOUN)* [OVER BACK ARROW ROUTE]")
_LABEL = pattern("[THE TALK IS]* [PLACE SITE ROUTE BOAT OVER BACK RETURN CROSS ARROW] [IS TALK]*")
# Brackets that hold what a clause needs, as in "fill(A)" and "fill A (from B)", rather than an aside
_NEEDED = pattern(
    f"(?:^|{_LINKING}) [^NOUN ALONE OVER BACK CROSS RETURN OPEN]{{0,6}} OPEN $ | [FROM TO WITH] OPEN $"
)
_STRANGER = pattern("THE? UNKNOWN")  # in "Bob and the goat cross"
_CHOICE = pattern("NOUN OPEN OR NOUN CLOSE")
_LONGEST = 1000  # tokens in a clause
_REACH = 40  # tokens: no more of a clause is looked at to decide where it ends


class Link(IntEnum):
    """From the closest."""

    AND = 0
    THEN = 1
    BRACKET = 2
    COLON = 3  # or a dash
    NEXT = 4  # a sentence that opens with "then"
    SENTENCE = 5
    LINE = 6

    @property
    def goes_on(self) -> bool:
        return self in (Link.THEN, Link.NEXT)

    @property
    def may_explain(self) -> bool:
        """Whether what follows may be the same thing in other words."""
        return self is not Link.AND and not self.goes_on


class Clause(NamedTuple):
    words: str
    tokens: list[Token]
    shape: str
    link: Link
    opener: str  # the word, such as "because" or "leaving", that makes it a remark on another clause

    def of(self, tokens: list[Token]) -> "Clause":
        return self._replace(tokens=tokens, shape=shape_of(tokens))


def clauses(line: str, tokens_of: Callable[[str], list[Token]]) -> Iterator[Clause]:
    """Those of questions and conditions are left out: they neither make a move nor state a fact."""
    link = Link.LINE
    for sentence in _SENTENCE.findall(line):
        if not sentence.endswith("?"):
            is_aside = link is Link.SENTENCE and sentence.lstrip().startswith("(")
            for clause in _split(sentence, tokens_of(sentence), Link.BRACKET if is_aside else link):
                yield clause
                link = Link.SENTENCE


def parted(tokens: list[Token], starts: set[int]) -> list[Token]:
    """With a comma before each of these places, where a clause begins with no word to show it."""
    if not starts:
        return tokens
    result = []
    for at, token in enumerate(tokens):
        result += [Token(Tag.COMMA, None, token.start, token.start), token] if at in starts else [token]
    return result


def _split(sentence: str, tokens: list[Token], link: Link) -> Iterator[Clause]:
    """The clauses of a sentence, each followed by those in its brackets."""
    tokens, asides = _without_asides(tokens)
    shape, opener, supposing = shape_of(tokens), "", False
    for start, end in _spans(sentence, tokens, shape):
        before, part = tokens[start - 1] if start else None, shape[start:end]
        link = _link_after(link, before)
        if before and before.tag is Tag.IF:
            if not part or _HAS_ACTION.search(part):
                return  # "if you take the wolf" supposes a move; "if you need 2 litres" only sets the scene
            supposing = True
        elif supposing and before and before.tag is Tag.BECAUSE:
            continue  # "if you want to have 3 litres in one jug"
        elif part:
            supposing = False
            if before and before.tag is Tag.BECAUSE:
                opener = before.value
            elif link is not Link.AND or _HAS_VERB.search(part):
                opener = ""  # which otherwise holds on: "leaving the wolf here, and the goat across"
            words = sentence[tokens[start].start : tokens[end - 1].end]
            yield Clause(words, tokens[start:end], part, link, opener)
            link = Link.AND
        while asides and (end == len(tokens) or asides[-1][0].start < tokens[end].start):
            yield from _split(sentence, asides.pop(), Link.BRACKET)


def _link_after(link: Link, word: Token | None) -> Link:
    if word and word.tag is Tag.THEN:
        return Link.NEXT if link is Link.SENTENCE else max(link, Link.THEN)
    return max(link, Link.COLON) if word and word.tag in (Tag.COLON, Tag.BAR) else link


def _spans(sentence: str, tokens: list[Token], shape: str) -> Iterator[tuple[int, int]]:
    """Where each clause starts and ends. One linking word stands between two, which may be empty."""
    start = 0
    for at in [*(found.start() for found in _LINK.finditer(shape)), len(shape)]:
        if at - start > _LONGEST:
            raise Unreadable(sentence[tokens[start].start :], verdicts.TOO_LONG)
        if at == len(shape) or _ends_clause(
            shape[max(start, at - _REACH) : at], tokens[at], shape, at, sentence
        ):
            yield start, at
            start = at + 1


def _ends_clause(clause: str, word: Token, shape: str, at: int, sentence: str) -> bool:
    """A linking word may be inside a clause instead: in a list of nouns, or after a label."""
    if word.tag is Tag.COLON:
        return not _LABEL.fullmatch(clause)
    if word.tag is Tag.AND and _STRANGER.fullmatch(clause) and _SUBJECT.match(shape, at + 1):
        return False
    if not clause.rstrip(Tag.COMMA).endswith(Tag.NOUN):
        return True
    is_subject = not (_HAS_VERB.search(clause) or _HAS_WAY.search(clause))
    if word.tag is Tag.THEN:  # "the farmer then returns"
        return not (is_subject and clause.endswith(Tag.NOUN))
    ahead = shape[at + 1 : at + _REACH].removeprefix(Tag.AND)
    if word.tag not in (Tag.AND, Tag.COMMA) or ahead[:1] != Tag.NOUN or _PRONOUN.match(sentence, word.start):
        return True
    return not is_subject and _opens_clause(ahead, word, clause)


def _opens_clause(ahead: str, word: Token, clause: str) -> bool:
    """Whether the nouns ahead are a new subject, rather than more of the list that the clause ends with."""
    if word.tag is Tag.COMMA:
        return bool(_SUBJECT.match(ahead) or (_HAS_WAY.search(clause) and _TERSE_SUBJECT.match(ahead)))
    joins_only_nouns = not word.value.isascii() or Tag.RULE in clause
    has_verb = _HAS_VERB.search(clause.partition(Tag.COLON)[2] or clause)
    return bool(not joins_only_nouns and has_verb and _SUBJECT.match(ahead))


def _without_asides(tokens: list[Token]) -> tuple[list[Token], list[list[Token]]]:
    """The words outside brackets, and those of each aside, the last first."""
    shape = shape_of(tokens)
    if Tag.OPEN not in shape and Tag.CLOSE not in shape:
        return tokens, []
    main: list[Token] = []
    asides: list[list[Token]] = []
    open_in: list[list[Token]] = []
    for at, token in enumerate(tokens):
        here = open_in[-1] if open_in else main
        if token.tag is Tag.OPEN:
            goes_on = shape[at + 1 : at + 2] in (Tag.FROM, Tag.TO, Tag.ROUTE) or _CHOICE.match(
                shape, max(at - 1, 0)
            )
            if here is main and not (goes_on or _NEEDED.search(shape_of([*main[-8:], token]))):
                here = []
                asides.append(here)
            open_in.append(here)
        elif token.tag is Tag.CLOSE:
            del open_in[-1:]
        else:
            here.append(token)
    return main, [aside for aside in reversed(asides) if aside]

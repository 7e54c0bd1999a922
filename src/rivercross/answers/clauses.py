"""Sentences cut into clauses, and what a grammar may find in one."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from rivercross.answers.steps import Step
from rivercross.answers.tokens import Token, at
from rivercross.words.vocabulary import Tag

# How firmly each of these parts two clauses
GAPS = {Tag.AND: 1, Tag.COMMA: 2, Tag.COLON: 3, Tag.THEN: 4, Tag.BUT: 4, Tag.AFTERWARDS: 4, Tag.BAR: 5}
# A clause with one of these talks about moves, and makes none
TALK = frozenset({Tag.RULE, Tag.NOT, Tag.IF, Tag.BECAUSE, Tag.NO_SOLUTION, Tag.IMPOSSIBLE, Tag.SOLVABLE})
# A clause with one of these and no verb of motion says how things stand
STATIC = TALK | {Tag.STATE, Tag.IS, Tag.EQUALS, Tag.COST, Tag.GOAL, Tag.MUST, Tag.LEAVING}


@dataclass(slots=True)
class Clause:
    gap: Tag  # what parts it from the clause before
    tokens: list[Token] = field(default_factory=list)
    tags: set[Tag] = field(default_factory=set)
    shaky: bool = False  # its bounds are a guess

    def add(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            self.tokens.append(token)
            self.tags.add(token.tag)

    def has(self, *tags: Tag) -> bool:
        return not self.tags.isdisjoint(tags)

    def words(self, sentence: str) -> str:
        return sentence[self.tokens[0].start : self.tokens[-1].end]


class Unclear(Exception):
    """A clause does not say who or what moves, or where to."""


class Weight(Enum):
    """How sure a finding is."""

    SURE = auto()
    FAINT = auto()  # unknown words with no sign of a move: a doubt only if moves follow
    SHAKY = auto()  # probably right, but not enough to fail an answer on
    AMENDS = auto()  # no move, but it may change the one before it
    LOST = auto()  # looks like a move, and is not understood


class Finding(NamedTuple):
    words: str
    weight: Weight
    step: Step | None = None


class Setting(NamedTuple):
    """Where in the answer a sentence stands."""

    started: bool  # a move came before it
    listed: bool  # it opens a numbered item or a table's row


class Grammar(Protocol):
    """Reads the sentences of one answer in order."""

    def read(self, sentence: str, tokens: list[Token], setting: Setting) -> Iterator[Finding]: ...

    def is_gapless(self, steps: Sequence[Step]) -> bool:
        """Whether their own words show that no move was left out between them."""

    def finish(self, steps: list[Step]) -> list[Step]:
        """The steps, with whatever only the whole answer settles."""


def with_subjects_joined(
    tokens: list[Token], subject: Set[Tag], verbs: Set[Tag], lists: Set[Tag]
) -> list[Token]:
    """The tokens without a "then" between a subject and its verb: "the officer then takes", "大桶再倒入".

    After one of `lists`, the seeming subject is rather the end of a list.
    """
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if token.tag is Tag.THEN and at(tokens, index + 1).tag in verbs:
            start = len(kept)
            while at(kept, start - 1).tag in subject:
                start -= 1
            gap, earlier = at(kept, start - 1).tag, at(kept, start - 2).tag
            ends_a_list = gap in lists and earlier in subject
            if start < len(kept) and gap in GAPS and not ends_a_list:
                continue
        kept.append(token)
    return kept


def split(tokens: Iterable[Token]) -> list[Clause]:
    clauses = [Clause(Tag.BAR)]
    for token in tokens:
        last = clauses[-1]
        if token.tag not in GAPS:
            if last.tokens and token.tag in (Tag.LEAVING, Tag.BECAUSE):
                clauses.append(last := Clause(Tag.COMMA))
            last.add([token])
        elif last.tokens:
            clauses.append(Clause(token.tag))
        elif GAPS[token.tag] > GAPS[last.gap] or token.tag is Tag.THEN:
            last.gap = token.tag
    return [clause for clause in clauses if clause.tokens]


def brackets(tokens: list[Token]) -> Iterator[Token | list[Token]]:
    """The tokens outside brackets, and as a list those inside each outermost pair."""
    depth = 0
    inside: list[Token] = []
    for token in tokens:
        if token.tag is Tag.OPEN:
            depth += 1
        elif token.tag is Tag.CLOSE:
            if depth == 1:
                yield inside
                inside = []
            depth = max(depth - 1, 0)
        elif depth:
            inside.append(token)
        else:
            yield token
    if inside:
        yield inside


def with_moods(clauses: list[Clause], setting: Setting) -> Iterator[tuple[Clause, bool]]:
    """Each clause, and whether an "if" or a heading such as "Goal:" earlier in the sentence governs it."""
    governed = False
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        governed = governed or clause.has(Tag.IF)
        yield clause, governed
        looks_back = setting.started and clause.has(Tag.RULE) and clause.has(Tag.IS)  # "the trick is:"
        if following and following.gap is Tag.COLON and (looks_back or clause.has(Tag.GOAL)):
            governed = True


def remark(clause: Clause, words: str, setting: Setting) -> Finding | None:
    """What is wrong with a clause that corrects or repeats the moves before it."""
    if not setting.started or clause.has(Tag.NOT, Tag.IF):
        return None
    if clause.has(Tag.RETRACT) or (clause.has(Tag.REPEAT) and not clause.has(Tag.RULE, Tag.COST)):
        return Finding(words, Weight.LOST)
    return None

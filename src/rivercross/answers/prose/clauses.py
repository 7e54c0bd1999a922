"""Tagged words are grouped into phrases, and a sentence is cut into clauses."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from rivercross.answers.prose.words import REMARKS, SEPARATORS, Lexicon, Tag, Word, data_file, shape, tags_of
from rivercross.answers.reading import TOO_LONG, Unreadable

Phrases = list[tuple[Tag, re.Pattern[str]]]

_LONGEST_SENTENCE = 600  # in words
_BRACKETS = shape("OPEN ( [^OPEN CLOSE] | OPEN [^OPEN CLOSE]*+ CLOSE )*+ CLOSE")
_SEPARATORS = frozenset(SEPARATORS)
_DROPPED = {Tag.FILLER, Tag.MANNER, Tag.ORDINAL, Tag.OF}
_VERBS = (Tag.GO, Tag.CARRY, Tag.BOARD, Tag.POUR, Tag.FILL, Tag.EMPTY)
# What stands before the verb in "the trick is going back", but not in "at the end he goes back"
_COMMENTARY = shape("(?! AT TALK+ WHO $) (BOAT | .* [TALK TASK STEP IS LAND FACT TOTAL SOLVABLE])")
_UNKNOWN_VERB = shape("WHO UNKNOWN")  # "the wolf tags along"
_ONLY_NAMES = shape(  # "judge and reporter (14)", even with a name misspelt
    "(STEP COLON)? (?! NUMBER+ $)"
    "[NAME PLURAL ROLE NUMBER ONE COUNT ORDINAL BOTH OTHER PERSON OF UNIT AND WITH COMMA THEN ALONE MANNER"
    " UNKNOWN]+ (COLON? NUMBER)? UNIT? (OPEN [NUMBER UNIT]* CLOSE)?"
)
_NAMES = shape("WHO ALONE? | ALONE")


class Grammar(NamedTuple):
    """The language of answers to one puzzle."""

    lexicon: Lexicon
    phrases: Phrases
    move: re.Pattern[str]  # the shape of a clause that makes a move
    action: re.Pattern[str]  # is found in any clause that tells of a move, understood or not


@cache
def phrases(*sections: str) -> Phrases:
    """The phrases of these sections of `phrases.toml`, in order."""
    listed = data_file("phrases.toml")
    return [(Tag[tag], shape(pattern)) for section in sections for tag, pattern in listed[section]]


class Role(Enum):
    """What a clause does."""

    MOVE = auto()
    NAMES = auto()  # a crossing that is told by names alone
    BROKEN = auto()  # it sets out to tell a move, but has not the shape of one
    TALK = auto()


@dataclass(slots=True)
class Clause:
    """What stands between two separators, such as commas."""

    words: list[Word]
    tags: str
    quote: str
    sentence: str
    opener: str  # the tags of the separators before it
    is_remark: bool  # it gives a reason, a purpose or a summary, so it makes no move
    is_aside: bool  # it is in brackets
    has_manner: bool  # it says how: "together", "first", "in one trip"
    has_action: bool = False
    role: Role = Role.TALK

    def has(self, *tags: Tag) -> bool:
        """Whether any of these tags is in it."""
        return any(map(self.tags.count, tags))

    def all(self, *tags: Tag) -> list[Word]:
        """Its words that have one of these tags."""
        return [word for word in self.words if word.tag in tags]

    @property
    def is_negative(self) -> bool:
        """Whether it has "not" or the like."""
        return self.has(Tag.NOT, Tag.CANNOT, Tag.IMPOSSIBLE)


class Sentence:
    """A sentence, with its place in a passage."""

    def __init__(self, text: str, grammar: Grammar, *, opens_step: bool, in_list: bool) -> None:
        self.text = text
        self.words = grammar.lexicon.tagged(text)
        if len(self.words) > _LONGEST_SENTENCE:
            raise Unreadable(TOO_LONG, text)
        self.tags = tags_of(self.words)
        self.opens_step = opens_step
        self.in_list = in_list
        self.is_heading = text.endswith(":")
        self.may_be_names = opens_step  # whether names alone would be a crossing here
        self._grammar = grammar

    def has(self, *tags: Tag) -> bool:
        """Whether any of these tags is in it."""
        return any(map(self.tags.count, tags))

    def having(self, *roles: Role) -> list[Clause]:
        """Its clauses that have one of these roles."""
        return [clause for clause in self.clauses if clause.role in roles]

    @cached_property
    def moves(self) -> list[Clause]:
        """Its clauses that make moves."""
        return self.having(Role.MOVE, Role.NAMES)

    @cached_property
    def is_supposed(self) -> bool:
        """Whether it is a condition, a guess or a question."""
        return self.has(Tag.IF, Tag.HEDGE) and any(clause.has(Tag.IF, Tag.HEDGE) for clause in self.clauses)

    @cached_property
    def clauses(self) -> list[Clause]:
        """Its clauses in order. What is in brackets comes after the clause that it interrupts."""
        grammar = self._grammar
        main = list(self.words)
        clauses = []
        for brackets in reversed(list(_BRACKETS.finditer(self.tags))):
            opening, *aside, closing = self.words[brackets.start() : brackets.end()]
            clauses += _cut(self.text, _grouped(aside, grammar.phrases), opening.end, closing.start)
            del main[brackets.start() : brackets.end()]
        clauses += _cut(self.text, _grouped(main, grammar.phrases), 0, len(self.text))
        is_only_names = self.may_be_names and _ONLY_NAMES.fullmatch(self.tags)
        for clause in clauses:
            clause.has_action = bool(grammar.action.search(clause.tags))
            is_names = is_only_names and _NAMES.fullmatch(clause.tags)
            clause.role = Role.NAMES if is_names else _role(clause, grammar)
        return sorted(clauses, key=lambda clause: clause.words[0].start)


def _role(clause: Clause, grammar: Grammar) -> Role:
    if clause.has_action and grammar.move.fullmatch(clause.tags):
        if clause.opener.endswith(Tag.AFTER) and clause.has(*_VERBS):
            return Role.BROKEN  # "after taking the goat over" may be a new move, or the last one
        return Role.TALK if clause.is_remark else Role.MOVE
    if clause.is_remark or clause.is_negative or clause.has(Tag.RULE):
        return Role.TALK
    if action := grammar.action.search(clause.tags):
        is_title = clause.has(Tag.TALK, Tag.STEP) and not clause.has(Tag.WHO, Tag.JUG, Tag.VAGUE, Tag.UNKNOWN)
        return Role.TALK if is_title or _COMMENTARY.match(clause.tags[: action.start()]) else Role.BROKEN
    goes_on_strangely = Tag.THEN in clause.opener and clause.tags.startswith(Tag.UNKNOWN)
    return Role.BROKEN if goes_on_strangely or _UNKNOWN_VERB.match(clause.tags) else Role.TALK


def _grouped(words: list[Word], phrases: Phrases) -> list[Word]:
    """The words, with each phrase as one."""
    tags = tags_of(words)
    for tag, pattern in phrases:
        if not pattern.search(tags):
            continue
        for found in reversed(list(pattern.finditer(tags))):
            first, after = found.span("it" if "it" in pattern.groupindex else 0)
            parts = tuple(words[first:after])
            words[first:after] = [Word(tag, parts[0].value, "", parts[0].start, parts[-1].end, parts)]
        tags = tags_of(words)
    return words


def _cut(sentence: str, words: list[Word], start: int, end: int) -> list[Clause]:
    """The clauses among these words, which fill the sentence from `start` to `end`."""
    found: list[Clause] = []
    is_aside = start > 0
    is_summary = False
    opener = ""
    piece: list[Word] = []
    for word in [*words, Word(Tag.COMMA, "", "", end, end)]:
        if word.tag not in _SEPARATORS:
            piece.append(word)
            continue
        if kept := [each for each in piece if each.tag not in _DROPPED]:
            quote = sentence[start : word.start].strip()
            is_remark = is_summary or _is_remark(opener, kept, found)
            has_manner = any(each.tag in (Tag.MANNER, Tag.ORDINAL) for each in piece)
            found.append(
                Clause(kept, tags_of(kept), quote, sentence, opener, is_remark, is_aside, has_manner)
            )
            opener = ""
        opener += word.tag
        is_summary = is_summary or word.tag == Tag.SUMMING
        piece = []
        start = word.end
    return found


def _is_remark(opener: str, words: list[Word], earlier: list[Clause]) -> bool:
    """A remark runs on over "and", but not in "Return so that it is safe and take the wolf over"."""
    if opener.endswith(REMARKS):
        return True
    if opener != Tag.AND or not earlier or not earlier[-1].is_remark:
        return False
    return words[0].tag not in _VERBS or all(clause.is_remark for clause in earlier)

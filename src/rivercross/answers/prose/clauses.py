"""Tagged words are grouped into phrases, and a sentence is cut into clauses."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from rivercross.answers.prose import layout
from rivercross.answers.prose.words import (
    NAMES,
    REMARKS,
    SEPARATORS,
    Lexicon,
    Tag,
    Word,
    Words,
    data_file,
    shape,
    tags_of,
)
from rivercross.answers.reading import TOO_LONG, Unreadable

Phrases = list[tuple[Tag, re.Pattern[str]]]

SHORT = 6  # words, not counting "the" and the like
_TERSE = 4
_LONGEST_SENTENCE = 600  # in words
_BRACKETS = shape("OPEN ( [^OPEN CLOSE] | OPEN [^OPEN CLOSE]*+ CLOSE )*+ CLOSE")  # "(a (b) c)"
_OUTER_COMMA = re.compile(r",(?![^()]*\))")  # one that is not in brackets
_SEPARATORS = frozenset(SEPARATORS)
_DROPPED = {Tag.FILLER, Tag.MANNER, Tag.ORDINAL, Tag.OF}
VERBS = (Tag.GO, Tag.CARRY, Tag.BOARD, Tag.POUR, Tag.FILL, Tag.EMPTY)
# What stands before the verb in "the trick is going back", but not in "at the end he goes back"
_COMMENTARY = shape("(?! AT TALK+ WHO $) (BOAT | .* [TALK TASK STEP IS LAND FACT TOTAL SOLVABLE])")
_NOUN = "[NUMBER ONE COUNT ORDINAL BOTH OTHER]*+ [NAME PLURAL ROLE] NUMBER?+"  # "two monks", "wife 2"
_NAMELIKE = "NAME PLURAL ROLE NUMBER ONE COUNT ORDINAL BOTH EACH OTHER PERSON OF AND WITH ALONE UNKNOWN UNIT"
_ONLY_NAMES = shape(  # "judge and reporter = 14", even with a name misspelt
    f"((STEP | NUMBER UNIT)? COLON)? (?! NUMBER+ $) [{_NAMELIKE} COMMA THEN MANNER]+"
    "(COLON NUMBER UNIT?)? (TOTAL NUMERAL [UNIT STEP]?)?"
)
# "A and B, A back"
_NO_SENTENCE = shape(f"[{_NAMELIKE} COMMA THEN MANNER ALL GO WAY ARROW BOAT TOTAL COLON]+")
_SPACED_PAIRS = re.compile(r"^\w+,\w+ \w+ \w+,\w")  # "A,B A C,D", in which the spaces part the steps
_SUPPOSING = shape("IF | HEDGE")  # a condition, a question or a guess
# "If you have two 1-litre jugs" supposes nothing
_GIVEN = shape("IF YOU IS [NUMBER ONE COUNT UNIT VESSEL AND]+ VESSEL")
_LONE_NAME = shape(f"(^ | COMMA) [AND THEN MANNER]* {_NOUN} COMMA")  # "A,"
_PAIR = shape(f"(^ | COMMA) {_NOUN} ([AND WITH]? {_NOUN})+ [COLON NUMBER UNIT]* COMMA")  # "A and B: 2 min,"
_NAMES = shape("WHO ALONE? TOTAL? | ALONE")  # "the farmer alone"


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


class Clause(Words):
    """What stands between two separators, such as commas."""

    def __init__(self, words: list[Word], quote: str, opener: str, *, is_aside: bool) -> None:
        super().__init__([word for word in words if word.tag not in _DROPPED])
        self.quote = quote
        self.opener = opener  # the tags of the separators before it
        self.is_aside = is_aside  # it is in brackets
        self.is_remark = opener.endswith(REMARKS)  # it gives a reason, a purpose or a summary
        self.has_manner = any(word.tag in (Tag.MANNER, Tag.ORDINAL) for word in words)  # "together", "first"
        self.action: re.Match[str] | None = None  # its first word that tells of a move
        self.role = Role.TALK

    @property
    def is_gerund(self) -> bool:
        """Whether its verb is like "taking"."""
        return any(verb.text.endswith("ing") and verb.text != "bring" for verb in self.all(*VERBS)[:1])

    @property
    def is_negative(self) -> bool:
        """Whether it has "not" or the like."""
        return self.has(Tag.NOT, Tag.CANNOT, Tag.IMPOSSIBLE)


class Sentence(Words):
    """A sentence, with its place in a passage."""

    def __init__(self, text: str, grammar: Grammar, *, opens_step: bool, in_list: bool) -> None:
        super().__init__(grammar.lexicon.tagged(text))
        if len(self.words) > _LONGEST_SENTENCE:
            raise Unreadable(TOO_LONG, text)
        self.text = text
        self.opens_step = opens_step
        self.in_list = in_list
        given = _GIVEN.match(self.tags)
        self.is_supposed = bool(_SUPPOSING.search(self.tags, given.end() if given else 0))
        self.is_heading = text.endswith(":")
        self.is_terse = len(self.words) <= _TERSE
        self.may_be_names = opens_step  # whether names alone would be a crossing here
        self._grammar = grammar

    def having(self, *roles: Role) -> list[Clause]:
        """Its clauses that have one of these roles."""
        return [clause for clause in self.clauses if clause.role in roles]

    @cached_property
    def moves(self) -> list[Clause]:
        """Its clauses that make moves."""
        return self.having(Role.MOVE, Role.NAMES)

    @property
    def explains_a_rule(self) -> bool:
        """Whether it is like "if he took the wolf, the goat would eat the cabbage"."""
        return self.has(Tag.IF) and self.has(Tag.RULE) and not self.moves

    @cached_property
    def clauses(self) -> list[Clause]:
        """Its clauses in order. What is in brackets comes after the clause that it interrupts."""
        grammar = self._grammar
        main = list(self.words)
        clauses = []
        for brackets in reversed(list(_BRACKETS.finditer(self.tags))):
            opening, *aside, closing = self.within(brackets)
            before = self.words[brackets.start() - 1]
            if [(word.tag, word.value) for word in aside] != [(Tag.NAME, before.value)]:  # "the wolf (W)"
                clauses += _cut(self.text, _grouped(aside, grammar.phrases), opening.end, closing.start)
            del main[brackets.start() : brackets.end()]
        is_only_names = self.may_be_names and _ONLY_NAMES.fullmatch(tags_of(main))
        clauses += _cut(self.text, _grouped(main, grammar.phrases), 0, len(self.text))
        for clause in clauses:
            clause.action = grammar.action.search(clause.tags)
            is_names = is_only_names and not clause.is_aside and _NAMES.fullmatch(clause.tags)
            clause.role = Role.NAMES if is_names else _role(clause, grammar)
        return sorted(clauses, key=lambda clause: clause.words[0].start)


def sentences_of(passage: layout.Passage, grammar: Grammar) -> Iterator[Sentence]:
    """The sentences of a passage. If commas part its crossings anywhere, they do so everywhere."""
    sentences = [
        Sentence(text, grammar, opens_step=at == 0, in_list=passage.is_list)
        for step in passage.steps
        for at, text in enumerate(step)
    ]
    terse = {each for each in sentences if each.opens_step and _has_only_crossings(each)}
    runs = set(filter(_is_run_of_crossings, terse))
    if runs:
        runs |= {each for each in terse if not each.has(Tag.COLON)}  # but not the key "A = 1, B = 2"
    for sentence in sentences:
        if sentence in runs:
            for piece in _OUTER_COMMA.split(sentence.text):
                yield Sentence(piece.strip(), grammar, opens_step=True, in_list=passage.is_list)
        else:
            yield sentence


def repeats_somebody(sentences: list[Sentence]) -> bool:
    """Names that do not are no plan: they list the cast, or make a title."""
    named = [word.value for sentence in sentences for word in sentence.all(*NAMES)]
    return len(set(named)) < len(named)


def _has_only_crossings(sentence: Sentence) -> bool:
    tags = _BRACKETS.sub("", sentence.tags)
    return (
        Tag.COMMA in tags and bool(_NO_SENTENCE.fullmatch(tags)) and not _SPACED_PAIRS.search(sentence.text)
    )


def _is_run_of_crossings(sentence: Sentence) -> bool:
    """So is "A and B, A, C". But in "A, B and C cross" the comma joins names."""
    tags = _BRACKETS.sub("", sentence.tags)
    has_whole_steps = tags.count(Tag.COMMA) > 1 and not _LONE_NAME.search(tags)
    return bool(_PAIR.search(tags)) or (has_whole_steps and repeats_somebody([sentence]))


def _role(clause: Clause, grammar: Grammar) -> Role:
    action = clause.action
    if not action:
        return Role.TALK
    if grammar.move.fullmatch(clause.tags):
        if clause.opener.endswith(Tag.AFTER) and clause.has(*VERBS):
            return Role.BROKEN  # "after taking the goat over" may be a new move, or the last one
        return Role.TALK if clause.is_remark else Role.MOVE
    if clause.is_remark or clause.has(Tag.RULE):
        return Role.TALK
    is_title = clause.has(Tag.TALK, Tag.STEP) and not clause.has(Tag.WHO, Tag.JUG, Tag.VAGUE, Tag.UNKNOWN)
    is_commentary = _COMMENTARY.match(clause.tags[: action.start()])
    return Role.TALK if is_title or is_commentary else Role.BROKEN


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
        clause = Clause(piece, sentence[start : word.start].strip(), opener, is_aside=is_aside)
        if clause.words:
            # A remark runs on over "and", but not in "Return so that it is safe and take the wolf over"
            runs_on = opener == Tag.AND and not clause.tags.startswith(VERBS)
            if is_summary or (runs_on and found and found[-1].is_remark):
                clause.is_remark = True
            found.append(clause)
            opener = ""
        opener += word.tag
        is_summary = is_summary or word.tag == Tag.SUMMING
        piece = []
        start = word.end
    return found

"""Answers in words: a grammar reads each sentence, and this decides what the sentences come to."""

from dataclasses import dataclass, field
from itertools import pairwise

from rivercross.answers.claims import Claim, claim_in
from rivercross.answers.clauses import Finding, Grammar, Setting, Weight
from rivercross.answers.layout import Sentence, sentences
from rivercross.answers.legend import definitions
from rivercross.answers.lexicon import Lexicon, Meaning
from rivercross.answers.steps import Doubt, Pouring, Reading, Step, Trip, Unreadable, Way
from rivercross.answers.tokens import Token, tokenize
from rivercross.words import verdicts
from rivercross.words.vocabulary import Tag

_LONGEST_SENTENCE = 100_000  # characters; it bounds the memory that a hostile answer can take
_MOST_LOST = 100  # clauses that are not understood, past which nothing could save the answer
_FEW = 3  # moves, as an argument that there is no solution may mention
_ANYONE = {
    Tag.NAME, Tag.ROLE, Tag.NUMBER, Tag.QUANTITY, Tag.RANK, Tag.VESSEL,
    Tag.IT, Tag.THEY, Tag.BOTH, Tag.CARRY, Tag.WITH, Tag.ALONG,
}  # fmt: skip


@dataclass
class _Attempt:
    """One run of moves. Another starts when the numbering does, or at a word such as "alternatively"."""

    steps: list[Step] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    idle: list[Doubt] = field(default_factory=list)  # doubts that name nobody: at most a move left out
    faint: list[Doubt] = field(default_factory=list)  # doubts, if more steps follow
    lost: list[str] = field(default_factory=list)
    sure: int = 0
    item: int | None = None  # the number of the item being read
    item_start: int = 0  # how many steps came before that item
    unexplained: str = ""  # the words of an item that has yet to give a step
    apart: bool = False  # the list is over

    def close_item(self) -> None:
        if self.unexplained and len(self.steps) == self.item_start:
            self.doubts.append(Doubt(len(self.steps), self.unexplained))
        self.unexplained = ""


class Prose:
    """Reads one text. `lost` has the clauses that look like moves and were not understood."""

    def __init__(self, lexicon: Lexicon, grammar: Grammar) -> None:
        self.lexicon, self.grammar = lexicon, grammar
        self.symbols: dict[str, Meaning] = {}
        self.attempts = [_Attempt()]
        self.claims: list[tuple[Claim, str, int]] = []  # and the steps before each
        self.alternatives = False
        self.made = 0

    @property
    def lost(self) -> list[str]:
        return [words for attempt in self._real_attempts() for words in attempt.lost]

    def learn(self, text: str) -> None:
        """Take in the definitions in a text that comes before the answer."""
        for sentence in sentences(text, self.lexicon):
            tokens = tokenize(sentence.text[:_LONGEST_SENTENCE], self.lexicon, self.symbols)
            self.symbols |= definitions(tokens, self.lexicon.puzzle, bool(self.symbols) and sentence.apart)

    def take(self, text: str) -> None:
        for sentence in sentences(text, self.lexicon):
            if len(sentence.text) > _LONGEST_SENTENCE:
                raise Unreadable(sentence.text, verdicts.TOO_LONG)
            self._sentence(sentence)
            if len(self.attempts[-1].lost) > _MOST_LOST:
                break
        self.attempts[-1].close_item()

    def reading(self) -> Reading | None:
        """None if there are neither moves nor a claim."""
        attempts = self._real_attempts()
        last = attempts[-1]
        steps = tuple(self.grammar.finish(last.steps))
        if self._concludes_impossible(last):
            return Reading(steps if len(steps) > _FEW or last.sure else (), impossible=True)
        if self.lost:
            raise Unreadable(self.lost[0])
        for earlier in attempts[:-1]:
            if list(map(_gist, self.grammar.finish(earlier.steps))) != list(map(_gist, steps)):
                raise Unreadable((last.steps or earlier.steps)[0].words, verdicts.TWO_ANSWERS)
        if not steps and (unread := last.doubts or last.idle or last.faint):
            raise Unreadable(unread[0].words)
        gapless = self.grammar.is_gapless(steps)
        last.doubts += (doubt for doubt in last.idle if not (gapless and 0 < doubt.after < len(steps)))
        last.doubts += (  # "..., so 3 litres is impossible" is not just a stop
            Doubt(len(steps), words)
            for claim, words, made in self.claims
            if claim is Claim.OUT_OF_REACH and made == self.made
        )
        return Reading(steps, tuple(last.doubts), in_prose=True) if steps else None

    def _real_attempts(self) -> list[_Attempt]:
        return [attempt for attempt in self.attempts if attempt.sure] or self.attempts[-1:]

    def _concludes_impossible(self, last: _Attempt) -> bool:
        outright = [claim for claim in self.claims if claim[0] is Claim.IMPOSSIBLE]
        little = (self.made + len(self.lost) <= _FEW and last.item is None) or (
            not self.made and not self.lost
        )
        implied = [
            claim for claim in self.claims if claim[0] is Claim.OUT_OF_REACH and not last.sure and little
        ]
        if not (outright or implied):
            return False
        _, words, made = (outright or implied)[-1]
        denied = self.claims[-1][0] is Claim.SOLVABLE
        if denied and self.made and made == 0:
            return False
        if (
            denied
            or (self.alternatives and self.made)
            or not (little or (made == self.made and not self.lost[_FEW:]))
        ):
            raise Unreadable(words, verdicts.TWO_ANSWERS)
        return True

    def _sentence(self, sentence: Sentence) -> None:
        attempt = self.attempts[-1]
        tokens = self._tokens(sentence.text, bool(attempt.steps))
        alternative = any(token.tag is Tag.ALTERNATIVE for token in tokens)
        self.alternatives |= alternative
        if sentence.item is not None or sentence.apart:
            attempt.close_item()
        if (alternative and attempt.steps) or _restarts(sentence.item, attempt):
            self.attempts.append(attempt := _Attempt())
        if sentence.item is not None and attempt.steps and 1 < sentence.item < (attempt.item or 0):
            if self._names_anyone(sentence.text):  # a remark on an earlier step, or a change to it
                attempt.doubts.append(Doubt(0, sentence.text))
            attempt.apart = True
        elif sentence.item is not None:
            if attempt.steps and attempt.item is not None and sentence.item > attempt.item + 1:
                attempt.doubts.append(Doubt(len(attempt.steps), sentence.text))  # some are left out
            attempt.item, attempt.item_start, attempt.apart = sentence.item, len(attempt.steps), False
        attempt.apart |= (
            sentence.apart and attempt.item is not None and attempt.item_start < len(attempt.steps)
        )
        if claim := claim_in(tokens):
            self.claims.append((claim, sentence.text, self.made))
        if sentence.text.endswith("?"):
            tokens = [tokens[0].to(Tag.IF), *tokens]
        listed = sentence.item is not None and sentence.item > 0
        sums_up = _sums_up(tokens, attempt.apart)
        if listed and attempt.steps:
            attempt.unexplained = sentence.text or "..."
        for finding in self.grammar.read(sentence.text, tokens, Setting(bool(attempt.steps), listed)):
            if attempt.apart and not any(token.tag in (Tag.THEN, Tag.NEXT) for token in tokens):
                finding = finding._replace(step=None)  # after the list, a move is only talked about
            if sums_up and finding.step:
                self._note(finding._replace(weight=Weight.SHAKY), attempt, listed)
            elif not (sums_up and finding.weight in (Weight.FAINT, Weight.SHAKY)):
                self._note(finding, attempt, listed)

    def _tokens(self, text: str, started: bool) -> list[Token]:
        tokens = tokenize(text, self.lexicon, self.symbols)
        defined = definitions(tokens, self.lexicon.puzzle, started)
        changed = [t for t in tokens if t.text in defined and (t.tag, t.value) != defined[t.text]]
        if started and any(token.tag is Tag.NAME for token in changed):
            raise Unreadable(text, verdicts.AMBIGUOUS)
        voided = {
            name for name, meaning in defined.items() if meaning[0] is Tag.UNKNOWN
        } & self.symbols.keys()
        self.symbols |= {name: meaning for name, meaning in defined.items() if name not in voided}
        return tokenize(text, self.lexicon, self.symbols) if changed else tokens

    def _note(self, finding: Finding, attempt: _Attempt, listed: bool) -> None:
        words, weight, step = finding
        doubt = Doubt(len(attempt.steps), words)
        same_item = attempt.item is not None and len(attempt.steps) > attempt.item_start
        if step and same_item and _says_again(attempt.steps[-1], step):
            return  # a heading, and then the same move in full
        if weight is Weight.LOST:
            attempt.lost.append(words)
        elif weight is Weight.FAINT:
            attempt.faint = attempt.faint or [doubt]
            attempt.unexplained = words if listed else attempt.unexplained
        elif weight is Weight.AMENDS:
            attempt.doubts.append(doubt._replace(after=max(doubt.after - 1, 0)))
        elif weight is Weight.SHAKY or attempt.apart:
            (attempt.doubts if step or self._names_anyone(words) else attempt.idle).append(doubt)
        if step:
            if attempt.steps and attempt.faint:
                attempt.idle += attempt.faint
            attempt.faint = []
            attempt.steps.append(step)
            attempt.sure += weight is Weight.SURE
            self.made += 1

    def _names_anyone(self, words: str) -> bool:
        return any(token.tag in _ANYONE for token in tokenize(words, self.lexicon, self.symbols))


def _sums_up(tokens: list[Token], after_list: bool) -> bool:
    """Whether a sentence names nobody, and counts the steps or draws a moral from them."""
    tags = {token.tag for token in tokens}
    if after_list and Tag.RULE in tags and not tags & _ANYONE:
        return True
    counts = any(a.tag is Tag.NUMBER and a.value > 2 and b.tag is Tag.STEP for a, b in pairwise(tokens))
    return counts and not tags & (_ANYONE - {Tag.NUMBER, Tag.CARRY, Tag.IT})  # "it takes 9 crossings"


def _restarts(item: int | None, attempt: _Attempt) -> bool:
    return item is not None and (
        item <= 1 if attempt.item is None else item <= 1 <= attempt.item and item != attempt.item + 1
    )


def _gist(step: Step) -> object:
    """What a step does, whatever its words."""
    if isinstance(step, Pouring):
        return step.source, step.target
    return sorted(step.parties, key=repr) if isinstance(step, Trip) else step


def _says_again(first: Step, second: Step) -> bool:
    if _gist(first) != _gist(second):
        return False
    if isinstance(first, Trip) and isinstance(second, Trip):
        ends = {first.destination, second.destination} - {None}
        return len(ends) < 2 and (first.way is Way.BACK) == (second.way is Way.BACK)
    return True

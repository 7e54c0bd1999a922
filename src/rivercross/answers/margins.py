"""The words around a list, which may take it back, offer another, or go on from it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rivercross.answers.claims import Claim, claim_in
from rivercross.answers.clauses import TALK, split
from rivercross.answers.layout import plain, sentences
from rivercross.answers.lexicon import Lexicon
from rivercross.answers.steps import Doubt, Unreadable
from rivercross.answers.tokens import Token, at, tokenize
from rivercross.answers.trip_clauses import MOTION
from rivercross.words import verdicts
from rivercross.words.vocabulary import Tag

CONTEXT = 20_000  # how many characters around an answer are searched for definitions and second thoughts
_LEAD = 300  # how many characters before a list introduce it
_MARKUP = re.compile(r"</?\w+>|```\w*")
_WORD = re.compile(r"[^\W\d]")


class Margins:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._denial = lru_cache(256)(self._find_denial)  # answers to one prompt often open alike

    def refuse_retraction(self, after: str) -> None:
        for words, tokens in self._sentences(after):
            if _says(Tag.RETRACT, tokens) or claim_in(tokens) is Claim.IMPOSSIBLE:
                raise Unreadable(words, verdicts.TWO_ANSWERS)

    def refuse_choice(self, between: str) -> None:
        for words, tokens in self._sentences(between):
            if _says(Tag.ALTERNATIVE, tokens) or at(tokens, 0).tag is Tag.OR:
                raise Unreadable(words, verdicts.TWO_ANSWERS)

    def doubts(self, before: str, after: str, length: int) -> list[Doubt]:
        """After "it cannot be done" a list may only illustrate that; and more moves may follow it."""
        doubts = [Doubt(0, denial)] if (denial := self._denial(before[-_LEAD:])) else []
        for words, tokens in self._sentences(after[:_LEAD]):
            tags = {token.tag for token in tokens}
            if tags & {Tag.NAME, Tag.ROLE} and (tags & MOTION or "[" in words) and not tags & TALK:
                doubts.append(Doubt(length, words))
        return doubts

    def _find_denial(self, text: str) -> str | None:
        return next(
            (words for words, tokens in self._sentences(text) if claim_in(tokens) is Claim.IMPOSSIBLE), None
        )

    def _sentences(self, text: str) -> Iterator[tuple[str, list[Token]]]:
        if _WORD.search(text := _MARKUP.sub("", text[:CONTEXT])):
            for sentence in sentences(plain(text), self.lexicon):
                yield sentence.text, tokenize(sentence.text, self.lexicon, {})


def _says(tag: Tag, tokens: list[Token]) -> bool:
    return any(clause.has(tag) and not clause.has(Tag.NOT, Tag.IF) for clause in split(tokens))

"""From a sentence to its words, each with the part that it plays."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rivercross import limits
from rivercross.answers.lexicon import ATOM, LEFT_ARROW, RIGHT_ARROW, Lexicon, Meaning
from rivercross.words import vocabulary
from rivercross.words.vocabulary import Tag

_LONGEST_RUN_OF_INITIALS = 12
_ORDINAL_AFTER = vocabulary.ORDINAL_AFTER.split()
_ARROW = re.compile(f"({RIGHT_ARROW})|{LEFT_ARROW}")


class Token(NamedTuple):
    tag: Tag
    value: Any
    text: str
    start: int
    end: int

    def to(self, tag: Tag, value: Any = None, *, through: "Token | None" = None) -> "Token":
        """The same words, as far as another token, in a new part."""
        return Token(tag, value, self.text, self.start, (through or self).end)


NOTHING = Token(Tag.BAR, None, "", 0, 0)  # what lies before the first token and after the last


def at(tokens: list[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else NOTHING


def tokenize(sentence: str, lexicon: Lexicon, symbols: Mapping[str, Meaning]) -> list[Token]:
    """The words that matter. `symbols` are those that the answer has defined for itself."""
    tokens: list[Token] = []
    for token in _phrases(sentence, lexicon, symbols):
        last = at(tokens, len(tokens) - 1)
        if last.tag is Tag.NUMBER and (joined := _extend_number(last, token)):
            tokens[-1] = joined
        elif token.tag is Tag.NUMBER and last.text == vocabulary.ORDINAL_BEFORE:
            tokens[-1] = token._replace(text=last.text + token.text, start=last.start)
        else:
            tokens.append(token)
    return [
        token.to(Tag.ORDINAL, token.value)
        if token.tag is Tag.NUMBER and token.text.startswith(vocabulary.ORDINAL_BEFORE)
        else token
        for token in tokens
        if token.tag not in (Tag.FILLER, Tag.MEASURE)
    ]


def _phrases(sentence: str, lexicon: Lexicon, symbols: Mapping[str, Meaning]) -> Iterator[Token]:
    found = list(ATOM.finditer(sentence))
    written = tuple(atom[0] for atom in found)
    lower = tuple(map(str.casefold, written))
    index = 0
    while index < len(found):
        word, start = written[index], found[index].start()
        length, meaning = 1, symbols.get(word)
        if not meaning:
            for length in range(min(lexicon.longest.get(lower[index], 0), len(found) - index), 0, -1):
                span = slice(index, index + length)
                if meaning := lexicon.exact.get(written[span]) or lexicon.phrases.get(lower[span]):
                    break
        index += length
        end = found[index - 1].end()
        for tag, value in [meaning] if meaning else _unlisted(word, lexicon, symbols):
            yield Token(tag, value, sentence[start:end], start, end)


def _unlisted(word: str, lexicon: Lexicon, symbols: Mapping[str, Meaning]) -> list[Meaning]:
    if word.isdecimal() and len(word) <= limits.NUMBER_DIGITS:
        return [(Tag.NUMBER, int(word))]
    if arrow := _ARROW.fullmatch(word):
        return [(Tag.ARROW, bool(arrow[1]))]  # whether it points right
    if len(word) == 1 and not word.isalnum():
        return [(Tag.FILLER, None)] if word in "✓✔✅•·🎉👉" else [(Tag.UNKNOWN, None)]
    if word.isascii() and len(word) <= _LONGEST_RUN_OF_INITIALS and (word.isupper() or len(word) <= 3):
        initials = [symbols.get(letter) or lexicon.exact.get((letter,)) for letter in word.upper()]
        if all(meaning and meaning[0] is Tag.NAME for meaning in initials):  # "MMC"
            return [meaning for meaning in initials if meaning]
    return [(Tag.UNKNOWN, None)]


def _extend_number(number: Token, token: Token) -> Token | None:
    """The number with the next word, if the two are one: "twenty five", "十二", "5 litres", "2nd"."""
    if token.tag is Tag.UNIT:
        return number.to(Tag.QUANTITY, number.value, through=token)
    if token.text in _ORDINAL_AFTER and token.start == number.end:
        return number.to(Tag.ORDINAL, number.value, through=token)
    if token.tag is Tag.NUMBER and not (number.text[-1].isdecimal() or token.text.isdecimal()):
        if token.value == 10 and number.value < 10 and token.start == number.end:
            return number.to(Tag.NUMBER, 10 * number.value, through=token)
        if number.value >= 10 and number.value % 10 == 0 and token.value < 10:
            return number.to(Tag.NUMBER, number.value + token.value, through=token)
    return None

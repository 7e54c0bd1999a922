"""Reads a condition. Only this grammar is accepted, so no file can run code.

either      both ("or" both)*
both        negation ("and" negation)*
negation    "not" negation | comparison
comparison  sum (("<" | "<=" | ">" | ">=" | "==" | "!=") sum)*
sum         product (("+" | "-") product)*
product     factor ("*" factor)*
factor      ("+" | "-") factor | "(" either ")" | NUMBER | NAME | "own." ROLE
"""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from unicodedata import normalize

from rivercross.rules.conditions import (
    COMPARISONS,
    OWN,
    And,
    Comparison,
    Name,
    Not,
    Number,
    Or,
    Product,
    Sum,
    Term,
)
from rivercross.support import limits
from rivercross.support.errors import BadInput, unknown
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

KEYWORDS = ("and", "or", "not")
_SYMBOLS = (*COMPARISONS, "+", "-", "*", "(", ")")
_CORRECTIONS = {
    "=": "==", "===": "==", "=<": "<=", "=>": ">=", "<>": "!=", "≤": "<=", "≥": ">=", "≠": "!=",
    "×": "*", "−": "-", "–": "-",
    "&&": "and", "&": "and", "AND": "and", "And": "and", "且": "and", "并且": "and", "和": "and",
    "||": "or", "|": "or", "OR": "or", "Or": "or", "或": "or", "或者": "or",
    "!": "not", "~": "not", "NOT": "not", "Not": "not", "非": "not",
}  # fmt: skip
_END = ""


def parse_condition(text: str, names: Collection[str]) -> Term:
    """The tree for a condition that may use these names.

    >>> parse_condition("0 < monk < monster", ["monk", "monster"]).value({"monk": 1, "monster": 2})
    1
    """
    limits.check_size(len(text), limits.CONDITION_CHARACTERS, Message("too many characters in a condition"))
    parser = _Parser(list(_tokens(normalize("NFKC", text))), names)
    term = parser.either()
    parser.expect(_END)
    return term


def _tokens(text: str) -> Iterator[str]:
    # Identifiers in some scripts have marks that the `\w` of a regular expression leaves out.
    for is_word, characters in groupby(
        text, lambda character: character == "." or f"a{character}".isidentifier()
    ):
        run = "".join(characters)
        yield from [run] if is_word else re.findall(r"===|[<>=!]=|=[<>]|<>|&&|\|\||\*\*|\S", run)


class _Parser:
    def __init__(self, tokens: list[str], names: Collection[str]) -> None:
        self.tokens, self.names = [*tokens, _END], names
        self.at = self.levels = 0

    def either(self) -> Term:
        terms, _ = self.chain(self.both, ["or"])
        return Or(terms) if terms[1:] else terms[0]

    def both(self) -> Term:
        terms, _ = self.chain(self.negation, ["and"])
        return And(terms) if terms[1:] else terms[0]

    def negation(self) -> Term:
        return Not((self.nested(self.negation),)) if self.take(["not"]) else self.comparison()

    def comparison(self) -> Term:
        terms, signs = self.chain(self.sum, COMPARISONS)
        return Comparison(terms, signs) if signs else terms[0]

    def sum(self) -> Term:
        terms, signs = self.chain(self.product, ["+", "-"])
        return Sum(terms, tuple(map(_sign, ("+", *signs)))) if signs else terms[0]

    def product(self) -> Term:
        terms, _ = self.chain(self.factor, ["*"])
        return Product(terms) if terms[1:] else terms[0]

    def factor(self) -> Term:
        if sign := self.take(["+", "-"]):
            return Sum((self.nested(self.factor),), (_sign(sign),))
        if self.take(["("]):
            term = self.nested(self.either)
            self.expect(")")
            return term
        if name := self.take(self.names):
            return Name(name)
        token = self.tokens[self.at]
        if not token.isdecimal():
            raise self.fault()
        limits.check_size(len(token), limits.NUMBER_DIGITS, Message("too many digits in a number"))
        self.at += 1
        return Number(int(token))

    def chain(
        self, part: Callable[[], Term], signs: Collection[str]
    ) -> tuple[tuple[Term, ...], tuple[str, ...]]:
        terms, between = [part()], []
        while sign := self.take(signs):
            between.append(sign)
            terms.append(part())
        return tuple(terms), tuple(between)

    def nested(self, part: Callable[[], Term]) -> Term:
        self.levels += 1
        limits.check_size(self.levels, limits.CONDITION_LEVELS, Message("too many levels of nesting"))
        term = part()
        self.levels -= 1
        return term

    def take(self, wanted: Collection[str]) -> str | None:
        if self.tokens[self.at] not in wanted:
            return None
        self.at += 1
        return self.tokens[self.at - 1]

    def expect(self, token: str) -> None:
        if self.take([token]) is None:
            raise self.fault()

    def fault(self) -> BadInput:
        """Say what is wrong with the next token."""
        token = self.tokens[self.at]
        shown = quoted(token)
        if token == _END:
            return BadInput(
                Reason("bad_condition", "the condition ends too early; is a value or a ')' missing?")
            )
        if token in self.names or token in KEYWORDS or token in _SYMBOLS or token.isdecimal():
            if self.at == 0:
                return BadInput(Reason("bad_condition", "a condition cannot begin with {shown}", shown=shown))
            return BadInput(
                Reason(
                    "bad_condition",
                    "{shown} is out of place after {before}; is an 'and' or a value missing?",
                    shown=shown,
                    before=quoted(self.tokens[self.at - 1]),
                )
            )
        if token in _CORRECTIONS:
            return BadInput(
                Reason(
                    "bad_condition",
                    "write {right} instead of {shown}",
                    shown=shown,
                    right=quoted(_CORRECTIONS[token]),
                )
            )
        if not token.removeprefix(OWN).isidentifier() or self.tokens[self.at + 1] == "(":
            return BadInput(
                Reason(
                    "bad_condition",
                    "{shown} is not allowed in a condition, which has only names, whole numbers, + - *, "
                    "comparisons, and, or, not and brackets",
                    shown=shown,
                )
            )
        # "red knight" and "red-knight" are both mistakes for red_knight.
        following = [word for word in self.tokens[self.at + 1 : self.at + 3] if word != "-"]
        joined = "_".join([token, *following[:1]])
        return unknown(
            Reason("unknown_name", "unknown name {shown}; {hint}"),
            token,
            [joined] if joined in self.names else self.names,
        )


def _sign(symbol: str) -> int:
    return -1 if symbol == "-" else 1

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
from typing import NamedTuple, cast
from unicodedata import normalize

from rivercross.loading.entry import TOO_MANY_DIGITS
from rivercross.rules.conditions import (
    COMPARISONS,
    OWN,
    And,
    Census,
    Comparison,
    Name,
    Not,
    Number,
    Or,
    Product,
    Sum,
    Term,
    Value,
)
from rivercross.support import limits
from rivercross.support.errors import BadInput, unknown
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

KEYWORDS = ("and", "or", "not")
TOO_DEEP = Message("too many levels of nesting")
_SYMBOLS = (*COMPARISONS, "+", "-", "*", "(", ")")
_CORRECTIONS = {
    "=": "==", "===": "==", "=<": "<=", "=>": ">=", "<>": "!=", "≤": "<=", "≥": ">=", "≠": "!=",
    "×": "*", "−": "-", "–": "-",
    "&&": "and", "&": "and", "AND": "and", "And": "and", "且": "and", "并且": "and", "和": "and",
    "||": "or", "|": "or", "OR": "or", "Or": "or", "或": "or", "或者": "or",
    "!": "not", "~": "not", "NOT": "not", "Not": "not", "非": "not",
}  # fmt: skip
_SIGNS = {"+": 1, "-": -1}
_END = ""


def parse_condition(text: str, names: Collection[str], *, may_divide: bool = False) -> Term:
    """The tree for a condition that may use these names. Only a heuristic may divide.

    >>> parse_condition("0 < monk < monster", ["monk", "monster"]).value({"monk": 1, "monster": 2})
    1
    >>> parse_condition("monk / 2 * 3", ["monk"], may_divide=True).value({"monk": 1})
    Fraction(3, 2)
    """
    limits.check_size(len(text), limits.CONDITION_CHARACTERS, Message("too many characters in a condition"))
    parser = _Parser(list(_tokens(normalize("NFKC", text))), names, may_divide)
    term = parser.either()
    parser.expect(_END)
    return term


def write_instead(right: str, wrong: str) -> Reason:
    """The advice for a known slip, such as `&&` for `and`."""
    advice = Reason("bad_condition", "write {right} instead of {shown}")
    return advice.given(right=quoted(right), shown=quoted(wrong))


def _tokens(text: str) -> Iterator[str]:
    """Words and signs: "own.wife>=1" is "own.wife", ">=" and "1"."""
    for is_word, characters in groupby(text, _is_in_word):
        run = "".join(characters)
        if is_word:
            yield run
        else:
            yield from re.findall(r"===|[<>=!]=|=[<>]|<>|&&|\|\||\*\*|\S", run)  # wrong signs too, as in "=<"


def _is_in_word(character: str) -> bool:
    # Identifiers in some scripts have marks that the `\w` of a regular expression leaves out.
    return character == "." or f"a{character}".isidentifier()


class _Parser:
    """Recursive descent, with a method for each line of the grammar."""

    def __init__(self, tokens: list[str], names: Collection[str], may_divide: bool) -> None:
        self.tokens = [*tokens, _END]
        self.names = names
        self.product_signs = ["*", "/"] if may_divide else ["*"]
        self.at = 0  # the position of the next token
        self.levels = 0  # of nesting

    def either(self) -> Term:
        terms, signs = self.chain(self.both, ["or"])
        return Or(terms) if signs else terms[0]

    def both(self) -> Term:
        terms, signs = self.chain(self.negation, ["and"])
        return And(terms) if signs else terms[0]

    def negation(self) -> Term:
        if self.take(["not"]):
            return Not((self.nested(self.negation),))
        return self.comparison()

    def comparison(self) -> Term:
        terms, signs = self.chain(self.sum, COMPARISONS)
        return Comparison(terms, signs) if signs else terms[0]

    def sum(self) -> Term:
        terms, signs = self.chain(self.product, _SIGNS)
        return Sum(terms, tuple(_SIGNS[sign] for sign in ("+", *signs))) if signs else terms[0]

    def product(self) -> Term:
        (first, *others), signs = self.chain(self.factor, self.product_signs)
        factors = [first]
        for sign, factor in zip(signs, others, strict=True):
            factors.append(cast(Term, _Reciprocal(factor)) if sign == "/" else factor)
        return Product(tuple(factors)) if signs else first

    def factor(self) -> Term:
        if sign := self.take(_SIGNS):
            return Sum((self.nested(self.factor),), (_SIGNS[sign],))
        if self.take(["("]):
            term = self.nested(self.either)
            self.expect(")")
            return term
        if name := self.take(self.names):
            return Name(name)
        token = self.tokens[self.at]
        if not token.isdecimal():
            raise self.fault()
        limits.check_size(len(token), limits.NUMBER_DIGITS, TOO_MANY_DIGITS)
        self.at += 1
        return Number(int(token))

    def chain(
        self, part: Callable[[], Term], signs: Collection[str]
    ) -> tuple[tuple[Term, ...], tuple[str, ...]]:
        """One part or more, and the signs between them."""
        terms = [part()]
        between = []
        while sign := self.take(signs):
            between.append(sign)
            terms.append(part())
        return tuple(terms), tuple(between)

    def nested(self, part: Callable[[], Term]) -> Term:
        self.levels += 1
        limits.check_size(self.levels, limits.CONDITION_LEVELS, TOO_DEEP)
        term = part()
        self.levels -= 1
        return term

    def take(self, wanted: Collection[str]) -> str | None:
        """The next token, if it is one of these."""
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
        if mistake := self.grammar_mistake(token):
            return BadInput(mistake)
        # "red knight" and "red-knight" are both mistakes for red_knight.
        following = [word for word in self.tokens[self.at + 1 : self.at + 3] if word != "-"]
        joined = "_".join([token, *following[:1]])
        meant = [joined] if joined in self.names else self.names
        return unknown(Reason("unknown_name", "unknown name {shown}; {hint}"), token, meant)

    def grammar_mistake(self, token: str) -> Reason | None:
        """None if the token is only an unknown name."""
        if token == _END:
            return Reason("bad_condition", "the condition ends too early; is a value or a ')' missing?")
        is_known = token in self.names or token in KEYWORDS or token in _SYMBOLS or token.isdecimal()
        if is_known and self.at == 0:
            return Reason("bad_condition", "a condition cannot begin with {shown}", shown=quoted(token))
        if is_known:
            mistake = Reason(
                "bad_condition", "{shown} is out of place after {before}; is an 'and' or a value missing?"
            )
            return mistake.given(shown=quoted(token), before=quoted(self.tokens[self.at - 1]))
        if token in _CORRECTIONS:
            return write_instead(_CORRECTIONS[token], token)
        is_call = self.tokens[self.at + 1] == "("
        if is_call or not token.removeprefix(OWN).isidentifier():
            return Reason(
                "bad_condition",
                "{shown} is not allowed here: write only names, whole numbers, {signs}, "
                "comparisons, and, or, not and brackets",
                shown=quoted(token),
                signs=" ".join(["+", "-", *self.product_signs]),
            )
        return None


class _Reciprocal(NamedTuple):
    """`/ 2`. It is no `Term`, since no rule has it, and so nothing needs to word or compile it."""

    divisor: Term

    def value(self, census: Census) -> Value:
        from fractions import Fraction  # slow to import

        return Fraction(1, self.divisor.value(census))

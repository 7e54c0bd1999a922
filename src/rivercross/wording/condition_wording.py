"""Any condition read out as it is written, for those that have no better sentence. A mistake in it shows."""

from itertools import pairwise
from typing import Protocol

from rivercross.rules.conditions import And, Comparison, Name, Not, Number, Or, Product, Sum, Term
from rivercross.support.messages import SPACE, Message, Series, Text, in_context

_COMPARISONS = {
    "<": Message("{left} is less than {right}"),
    "<=": Message("{left} is at most {right}"),
    ">": Message("{left} is more than {right}"),
    ">=": Message("{left} is at least {right}"),
    "==": Message("{left} is {right}"),
    "!=": Message("{left} is not {right}"),
}
_SIGNS = {1: Message("plus"), -1: Message("minus")}

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class Names(Protocol):
    """What the names in a condition stand for."""

    def truth(self, name: str, so: bool) -> Text:
        """That the name is not zero, or that it is."""

    def value(self, name: str) -> Text: ...


def statement(term: Term, names: Names) -> Text:
    """The term as something that is so or not."""
    match term:
        case Name(name):
            return names.truth(name, True)
        case Not((Name(name),)):
            return names.truth(name, False)
        case Not((part,)):
            return Message(
                "it is not so that {condition}", condition=Message("({inner})", inner=statement(part, names))
            )
        case And(terms):
            return Series(tuple(_clause(part, names) for part in terms), in_context("conditions", ", and "))
        case Or(terms):
            return Series(tuple(_clause(part, names) for part in terms), Message(", or "))
        case Comparison(terms, signs):
            pairs = zip(signs, pairwise(terms), strict=True)
            return Series(
                tuple(_compared(sign, *pair, names) for sign, pair in pairs),
                in_context("conditions", ", and "),
            )
    return _COMPARISONS["!="].given(left=_amount(term, names), right=0)


def _clause(term: Term, names: Names) -> Text:
    compound = isinstance(term, And | Or) or (isinstance(term, Comparison) and len(term.signs) > 1)
    return Message("({inner})", inner=statement(term, names)) if compound else statement(term, names)


def _compared(sign: str, left: Term, right: Term, names: Names) -> Text:
    if isinstance(left, Number) and not isinstance(right, Number):
        sign, left, right = _MIRRORED[sign], right, left
    return _COMPARISONS[sign].given(left=_amount(left, names), right=_amount(right, names))


def _amount(term: Term, names: Names) -> object:
    match term:
        case Number(number):
            return number
        case Name(name):
            return names.value(name)
        case Sum(terms, signs):
            parts: list[object] = []
            for sign, part in zip(signs, terms, strict=True):
                parts += _SIGNS[sign], _operand(part, names)
            return Series(tuple(parts[signs[0] > 0 :]), SPACE)
        case Product(terms):
            return Series(tuple(_operand(part, names) for part in terms), Message(" times "))
    return Message("(1 if {condition}, else 0)", condition=statement(term, names))


def _operand(term: Term, names: Names) -> object:
    return Message("({inner})", inner=_amount(term, names)) if isinstance(term, Sum) else _amount(term, names)

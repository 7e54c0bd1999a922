"""Any condition read out as it is written, for those that have no better sentence. A mistake in it shows."""

from itertools import pairwise

from rivercross.rules.conditions import (
    BOAT,
    OWN,
    TOTAL,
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
from rivercross.rules.river import River
from rivercross.support.messages import SPACE, Message, Series, Text, in_context
from rivercross.wording import nouns

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_COMPARED = {
    "<": Message("{left} is less than {right}"),
    "<=": Message("{left} is at most {right}"),
    ">": Message("{left} is more than {right}"),
    ">=": Message("{left} is at least {right}"),
    "==": Message("{left} is {right}"),
    "!=": Message("{left} is not {right}"),
}
_AND = in_context("conditions", ", and ")


class LiteralReading:
    """Reads a condition term by term, with its names as the levels of jugs."""

    def ban(self, condition: Term) -> Text:
        """The clause that forbids the condition."""
        return Message("it must never happen that {condition}", condition=self._statement(condition))

    def _value(self, name: str) -> Text:
        """The name as a number."""
        if name == TOTAL:
            return Message("the total of the levels")
        return Message("the level in {jug}", jug=nouns.jug(name))

    def _truth(self, name: str, *, so: bool) -> Text:
        """That the name is not zero, or that it is."""
        sign = "!=" if so else "=="
        return _COMPARED[sign].given(left=self._value(name), right=0)

    def _statement(self, term: Term) -> Text:
        """The term as something that is so or not."""
        match term:
            case Name(name):
                return self._truth(name, so=True)
            case Not((Name(name),)):
                return self._truth(name, so=False)
            case Not((part,)):
                return Message("it is not so that {condition}", condition=_bracketed(self._statement(part)))
            case And(terms):
                return Series(tuple(map(self._clause, terms)), _AND)
            case Or(terms):
                return Series(tuple(map(self._clause, terms)), Message(", or "))
            case Comparison(terms, signs):
                pairs = zip(signs, pairwise(terms), strict=True)
                return Series(tuple(self._compared(sign, *pair) for sign, pair in pairs), _AND)
        return _COMPARED["!="].given(left=self._amount(term), right=0)

    def _clause(self, term: Term) -> Text:
        """A statement among others, in brackets if it has several parts itself."""
        is_chain = isinstance(term, Comparison) and len(term.signs) > 1
        if is_chain or isinstance(term, And | Or):
            return _bracketed(self._statement(term))
        return self._statement(term)

    def _compared(self, sign: str, left: Term, right: Term) -> Text:
        if isinstance(left, Number) and not isinstance(right, Number):  # "0 < a" reads better as "a > 0"
            sign, left, right = _MIRRORED[sign], right, left
        return _COMPARED[sign].given(left=self._amount(left), right=self._amount(right))

    def _amount(self, term: Term) -> Text | int:
        """The term as a number."""
        match term:
            case Number(number):
                return number
            case Name(name):
                return self._value(name)
            case Sum(terms, signs):
                words: list[Text | int] = []
                for sign, part in zip(signs, terms, strict=True):
                    if sign < 0:
                        words.append(Message("minus"))
                    elif words:
                        words.append(Message("plus"))
                    words.append(self._operand(part))
                return Series(tuple(words), SPACE)
            case Product(terms):
                return Series(tuple(map(self._operand, terms)), Message(" times "))
        return _one_if(self._statement(term))

    def _operand(self, term: Term) -> Text | int:
        if isinstance(term, Sum):
            return _bracketed(self._amount(term))
        return self._amount(term)


class GroupReading(LiteralReading):
    """The same, with its names as those at a place or in the boat."""

    def __init__(self, river: River) -> None:
        self.kinds = river.cast.by_name
        self.vessel = nouns.VESSEL[river.scene]

    def _value(self, name: str) -> Text:
        if name == TOTAL:
            return Message("the number present")
        if name in self.kinds and not nouns.is_individual(self.kinds[name]):
            return Message("the number of {nouns}", nouns=nouns.plural(self.kinds[name]))
        return _one_if(self._truth(name, so=True))

    def _truth(self, name: str, *, so: bool) -> Text:
        if name == TOTAL:
            return super()._truth(name, so=so)
        who: Text
        if name == BOAT:
            who = self.vessel
        elif name.startswith(OWN):
            who = Message("that family's {noun}", noun=self.kinds[name.removeprefix(OWN)].label)
        elif so or self.kinds[name].number == 1:
            who = nouns.any_one(self.kinds[name])
        else:
            return Message("no {noun} is there", noun=self.kinds[name].label)
        if so:
            return Message("{who} is there", who=who)
        return Message("{who} is not there", who=who)


def _bracketed(inner: Text | int) -> Text:
    return Message("({inner})", inner=inner)


def _one_if(statement: Text) -> Text:
    return Message("(1 if {condition}, else 0)", condition=statement)

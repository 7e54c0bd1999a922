"""Says a condition back in words, so that a mistake in a file shows."""

from itertools import pairwise

from rivercross.puzzles.cast import Cast
from rivercross.puzzles.conditions import (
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
from rivercross.words import conditions as words
from rivercross.words import nouns
from rivercross.words.phrase import SPACE, Series, Text


def statement(term: Term, cast: Cast) -> Text:
    """The term as something that is so or not."""
    match term:
        case Name(name) if name != TOTAL:
            return _presence(name, cast, there=True)
        case Not((Name(name),)) if name != TOTAL:
            return _presence(name, cast, there=False)
        case Not((part,)):
            return words.NOT(condition=words.BRACKETS(inner=statement(part, cast)))
        case And(terms) | Or(terms):
            clauses = tuple(_clause(part, cast) for part in terms)
            return Series(clauses, words.AND if isinstance(term, And) else words.OR)
        case Comparison(terms, signs):
            pairs = zip(signs, pairwise(_amount(part, cast) for part in terms), strict=True)
            return Series(
                tuple(words.COMPARISONS[sign](left=a, right=b) for sign, (a, b) in pairs), words.AND
            )
    return words.NOT_ZERO(value=_amount(term, cast))


def _clause(term: Term, cast: Cast) -> Text:
    compound = isinstance(term, And | Or) or (isinstance(term, Comparison) and len(term.signs) > 1)
    return words.BRACKETS(inner=statement(term, cast)) if compound else statement(term, cast)


def _presence(name: str, cast: Cast, *, there: bool) -> Text:
    noun: Text
    if name == BOAT:
        noun = words.BOAT
    elif name.startswith(OWN):
        noun = words.OWN(noun=cast.by_name[name.removeprefix(OWN)].label)
    elif (kind := cast.by_name[name]).number == 1:
        noun = kind.label if kind.family else nouns.THE(noun=kind.label)
    else:
        return (words.SOME if there else words.NONE)(noun=kind.label)
    return (words.PRESENT if there else words.ABSENT)(noun=noun)


def _amount(term: Term, cast: Cast) -> object:
    match term:
        case Number(number):
            return number
        case Name(name) if name == TOTAL:
            return words.TOTAL
        case Name(name) if name in cast.by_name and not cast.by_name[name].family:
            return words.NUMBER_OF(nouns=cast.by_name[name].many)
        case Sum(terms, signs):
            parts = [
                x
                for sign, part in zip(signs, terms, strict=True)
                for x in (words.SIGNS[sign], _operand(part, cast))
            ]
            return Series(tuple(parts[signs[0] > 0 :]), SPACE)
        case Product(terms):
            return Series(tuple(_operand(part, cast) for part in terms), words.TIMES)
    return words.ONE_IF(condition=statement(term, cast))


def _operand(term: Term, cast: Cast) -> object:
    return words.BRACKETS(inner=_amount(term, cast)) if isinstance(term, Sum) else _amount(term, cast)

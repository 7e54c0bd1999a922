"""Conditions as trees, and what they mean.

`value` uses only operations that NumPy arrays share with integers, so it judges one group or a
whole array of groups alike.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

Census = Mapping[str, Any]  # each name's value in a group

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
TOTAL, BOAT, OWN = "total", "boat", "own."


class Number(NamedTuple):
    number: int

    def value(self, census: Census) -> Any:
        return self.number


class Name(NamedTuple):
    name: str

    def value(self, census: Census) -> Any:
        return census.get(self.name, 0)


class Sum(NamedTuple):
    terms: tuple["Term", ...]
    signs: tuple[int, ...]

    def value(self, census: Census) -> Any:
        return sum(sign * term.value(census) for sign, term in zip(self.signs, self.terms, strict=True))


class Product(NamedTuple):
    terms: tuple["Term", ...]

    def value(self, census: Census) -> Any:
        return prod(term.value(census) for term in self.terms)


class Comparison(NamedTuple):
    terms: tuple["Term", ...]
    signs: tuple[str, ...]

    def value(self, census: Census) -> Any:
        pairs = pairwise([term.value(census) for term in self.terms])
        holds = [COMPARISONS[sign](*pair) for sign, pair in zip(self.signs, pairs, strict=True)]
        return reduce(operator.and_, holds) * 1


class Not(NamedTuple):
    terms: tuple["Term"]

    def value(self, census: Census) -> Any:
        return (self.terms[0].value(census) == 0) * 1


class And(NamedTuple):
    terms: tuple["Term", ...]

    def value(self, census: Census) -> Any:
        return reduce(operator.and_, [term.value(census) != 0 for term in self.terms]) * 1


class Or(NamedTuple):
    terms: tuple["Term", ...]

    def value(self, census: Census) -> Any:
        return reduce(operator.or_, [term.value(census) != 0 for term in self.terms]) * 1


Term = Number | Name | Sum | Product | Comparison | Not | And | Or


def names_in(term: Term) -> Iterator[str]:
    if isinstance(term, Name):
        yield term.name
    elif not isinstance(term, Number):
        for part in term.terms:
            yield from names_in(part)


def magnitude(term: Term, most: int) -> int:
    """A bound on every value met in working out the term, when no name is worth more than `most`."""
    match term:
        case Number(number):
            return number
        case Name():
            return most
        case Product(terms):
            return prod(max(1, magnitude(part, most)) for part in terms)
    return 1 + sum(magnitude(part, most) for part in term.terms)

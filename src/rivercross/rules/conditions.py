"""Conditions as trees, what they mean, and the rules made of them.

Each term has a `value` for a census. That uses only operations that NumPy arrays share with integers, so
it judges one group or a whole array of groups alike: hence `&` for "and", and `* 1` to make a truth a number.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from math import prod
from typing import Any, NamedTuple

from rivercross.support.messages import Label

Value = Any  # an integer, or an array of them
Census = Mapping[str, Value]  # each name's value in a group

COMPARISONS: dict[str, Callable[[Value, Value], Value]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
TOTAL = "total"
BOAT = "boat"
OWN = "own."


class Number(NamedTuple):
    """`2`"""

    number: int

    def value(self, census: Census) -> Value:
        """The number itself."""
        return self.number


class Name(NamedTuple):
    """`monk`"""

    name: str

    def value(self, census: Census) -> Value:
        """How many of them are there."""
        return census.get(self.name, 0)


class Sum(NamedTuple):
    """`monk - monster + 1`"""

    terms: tuple["Term", ...]
    signs: tuple[int, ...]  # 1 or -1, for each term

    def value(self, census: Census) -> Value:
        """The terms, added and subtracted."""
        return sum(sign * term.value(census) for sign, term in zip(self.signs, self.terms, strict=True))


class Product(NamedTuple):
    """`2 * monk`"""

    terms: tuple["Term", ...]

    def value(self, census: Census) -> Value:
        """The terms, multiplied."""
        return prod(term.value(census) for term in self.terms)


class Comparison(NamedTuple):
    """`0 < monk < monster`"""

    terms: tuple["Term", ...]
    signs: tuple[str, ...]  # between each term and the next

    def value(self, census: Census) -> Value:
        """1 if each sign holds between its two terms, else 0."""
        values = [term.value(census) for term in self.terms]
        holds: Value = True
        for at, sign in enumerate(self.signs):
            holds = holds & COMPARISONS[sign](values[at], values[at + 1])
        return holds * 1


class Not(NamedTuple):
    """`not farmer`"""

    terms: tuple["Term"]

    def value(self, census: Census) -> Value:
        """1 if the term is 0, else 0."""
        return (self.terms[0].value(census) == 0) * 1


class And(NamedTuple):
    """`wolf and goat`"""

    terms: tuple["Term", ...]

    def value(self, census: Census) -> Value:
        """1 if no term is 0, else 0."""
        holds: Value = True
        for term in self.terms:
            holds = holds & (term.value(census) != 0)
            if holds is False:  # never so for an array
                break
        return holds * 1


class Or(NamedTuple):
    """`goat or hen`"""

    terms: tuple["Term", ...]

    def value(self, census: Census) -> Value:
        """1 if some term is not 0, else 0."""
        return reduce(operator.or_, [term.value(census) != 0 for term in self.terms]) * 1


Term = Number | Name | Sum | Product | Comparison | Not | And | Or


def names_in(term: Term) -> Iterator[str]:
    """Each name in the term, as often as it occurs."""
    if isinstance(term, Name):
        yield term.name
    elif not isinstance(term, Number):
        for part in term.terms:
            yield from names_in(part)


@dataclass(frozen=True)
class Rule:
    """A condition that must never hold."""

    never: str  # as it was written
    condition: Term = field(compare=False)
    because: Label | None = None
    on_land: bool = True
    in_boat: bool = True
    at: frozenset[int] | None = None  # the places where it holds, if it does not hold on all land
    says: Label | None = None  # the author's own sentence for it

    def holds_at(self, place: int) -> bool:
        """Whether those at this place must keep it."""
        return self.on_land and (self.at is None or place in self.at)

    @cached_property
    def per_family(self) -> bool:
        """Whether it speaks of `own.`, and so holds for each family in turn."""
        return any(name.startswith(OWN) for name in names_in(self.condition))

    @cached_property
    def true_of_nobody(self) -> bool:
        """Whether its condition holds of an empty place, with the boat there or not."""
        return any(self.condition.value({BOAT: boat}) for boat in (0, 1))


def broken_by_group(
    rules: Iterable[Rule], census: Census, families: Collection[Iterable[str]], *, boat: bool
) -> Rule | None:
    """The first rule that a group of passengers breaks. `families` has each family's roles in the group."""
    if not any(census.values()):
        return None  # a group with nobody in it breaks no rule
    census = {**census, BOAT: int(boat)}
    for rule in rules:
        if rule.per_family:
            for roles in families:
                own = {OWN + role: 1 for role in roles}
                if rule.condition.value(census | own):
                    return rule
        elif rule.condition.value(census):
            return rule
    return None

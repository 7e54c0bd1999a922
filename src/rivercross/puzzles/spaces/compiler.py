"""Turns a packed river's rules into the tests that one would write for it by hand.

The source is made of our own variable names and of integers. No text from a puzzle file gets into it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from typing import Any

from rivercross.puzzles.cast import Load
from rivercross.puzzles.conditions import (
    BOAT,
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
from rivercross.puzzles.river import River

_LONGEST_SOURCE = 250_000  # characters, roughly
_LONG_CHAIN = 4  # Python compiles a + b + c + ... by recursion, so longer chains become calls
_HELPERS = {"add": lambda *terms: sum(terms), "multiply": lambda *terms: prod(terms)}


def compile_neighbours(
    river: River, loads: Sequence[Load], routes: Mapping[tuple[int, int], Sequence[int]]
) -> Callable[[int], list[int]] | None:
    """A function from a node to those that its legal crossings lead to, unless its source would be too long.

    `routes` has what each load adds to a node.
    """
    line = 30 * len(river.cast.kinds) + 2 * sum(len(rule.never) for rule in river.rules)
    if line * len(loads) * len(routes) > _LONGEST_SOURCE:
        return None
    scope: dict[str, Any] = dict(_HELPERS)
    exec("\n".join(_source(river, loads, routes)), scope)
    neighbours: Callable[[int], list[int]] = scope["neighbours"]
    return neighbours


def _source(
    river: River, loads: Sequence[Load], routes: Mapping[tuple[int, int], Sequence[int]]
) -> Iterator[str]:
    everyone, later_places = river.cast.everyone, range(1, len(river.places))
    yield "def neighbours(node):"
    yield f"    found, boat, rest = [], node % {len(river.places)}, node // {len(river.places)}"
    for place in later_places:
        for at, n in enumerate(everyone):
            yield f"    n{place}_{at}, rest = rest % {n + 1}, rest // {n + 1}"
    for at, n in enumerate(everyone):
        yield f"    n0_{at} = {n}" + "".join(f" - n{place}_{at}" for place in later_places)
    for (here, there), shifts in routes.items():
        yield f"    if boat == {here}:"
        for at, n in sorted({passengers for load in loads for passengers in load}):
            yield f"        less{at}_{n}, more{at}_{n} = n{here}_{at} - {n}, n{there}_{at} + {n}"
        for load, shift in zip(map(dict, loads), shifts, strict=True):
            staying = [
                f"less{at}_{load[at]}" if at in load else f"n{here}_{at}" for at in range(len(everyone))
            ]
            arrived = [
                f"more{at}_{load[at]}" if at in load else f"n{there}_{at}" for at in range(len(everyone))
            ]
            refusals = [
                *_land_rules(river, staying, boat=0),
                *_land_rules(river, arrived, boat=1),
                *(f"{staying[at]} < 0" for at in load),
            ]
            yield f"        if not ({' or '.join(refusals)}): found.append(node + {shift})"
        yield "        pass"
    yield "    return found"


def _land_rules(river: River, group: Sequence[str], boat: int) -> Iterator[str]:
    variables = dict(zip(river.cast.position, group, strict=True))
    variables |= {TOTAL: f"({' + '.join(group)})", BOAT: str(boat)}
    for rule in river.rules:
        if rule.on_land and not rule.per_family:
            broken = _truth(rule.condition, variables)
            # A group with nobody in it breaks no rule, but most conditions see to that themselves.
            yield f"({broken}) and ({' or '.join(group)})" if rule.condition.value({BOAT: boat}) else broken


def _truth(term: Term, variables: Mapping[str, str]) -> str:
    """Python that is true where the term is not 0. Brackets are kept few: Python allows only 200 deep."""
    match term:
        case Or(terms):
            return " or ".join(_truth(part, variables) for part in terms)
        case And(terms):
            return " and ".join(_conjunct(part, variables) for part in terms)
        case Not((part,)):
            return (
                f"not ({_truth(part, variables)})"
                if isinstance(part, And | Or)
                else f"not {_truth(part, variables)}"
            )
        case Comparison(terms, signs):
            return " ".join(
                f"{sign} {_value(part, variables)}" for sign, part in zip(("", *signs), terms, strict=True)
            )
    return _value(term, variables)


def _conjunct(term: Term, variables: Mapping[str, str]) -> str:
    return f"({_truth(term, variables)})" if isinstance(term, Or) else _truth(term, variables)


def _value(term: Term, variables: Mapping[str, str]) -> str:
    match term:
        case Number(number):
            return str(number)
        case Name(name):
            return variables.get(name, "0")  # a role, when there are no families
        case Sum(terms, signs):
            parts = [
                "-" * (sign < 0) + _factor(part, variables) for sign, part in zip(signs, terms, strict=True)
            ]
            return " + ".join(parts) if len(parts) <= _LONG_CHAIN else f"add({', '.join(parts)})"
        case Product(terms):
            parts = [_factor(part, variables) for part in terms]
            return " * ".join(parts) if len(parts) <= _LONG_CHAIN else f"multiply({', '.join(parts)})"
    return f"bool({_truth(term, variables)})"


def _factor(term: Term, variables: Mapping[str, str]) -> str:
    return f"({_value(term, variables)})" if isinstance(term, Sum) else _value(term, variables)

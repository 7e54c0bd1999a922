"""A condition in disjunctive normal form, so that different spellings of one meaning read alike.

The condition becomes a list of cases, any of which makes it true. A case is a list of bounds, all of which
must hold. Everything is done by algebra on whole numbers, so the size of a puzzle does not matter.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise, product
from math import gcd, inf, prod
from typing import Any, NamedTuple

from rivercross.rules.conditions import (
    BOAT,
    OWN,
    TOTAL,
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
)

_MOST_CASES = 8  # more sentences than this are harder to read than the condition itself
MOST_NAMES = 40  # in one sentence
_LARGEST = 10**150  # so that sums of products can be added to `inf`
_ONE = ""  # the key of a constant
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}

Linear = dict[str, int]  # each name's factor. As an inequality, it says that the sum is 0 or more
Ranges = Mapping[str, tuple[int, Any]]  # the least and the most that each name can be; the most may be `inf`


class Bound(NamedTuple):
    """`least <= sum(plus) - sum(minus) <= most`. A limit that goes without saying is None."""

    plus: tuple[str, ...]
    minus: tuple[str, ...]
    least: int | None
    most: int | None

    def holds(self, census: Census) -> bool:
        value = sum(census.get(name, 0) for name in self.plus) - sum(
            census.get(name, 0) for name in self.minus
        )
        return (self.least is None or self.least <= value) and (self.most is None or value <= self.most)


Case = tuple[Bound, ...]


class _NoNormalFormError(Exception):
    """The condition is not linear, or its normal form is too long."""


def cases_of(condition: Term, ranges: Ranges, parts_of_total: Sequence[str]) -> list[Case]:
    """The cases; or none, if there is no short normal form or the condition is always true or never.

    >>> cases_of(Comparison((Number(0), Name("a"), Name("b")), ("<", "<")), {"a": (0, 9), "b": (0, 9)}, "ab")
    [(Bound(plus=('b',), minus=('a',), least=1, most=None), Bound(plus=('a',), minus=(), least=1, most=None))]
    """
    try:
        cases = [_case(one, ranges, parts_of_total) for one in _alternatives(condition, truth=True)]
    except _NoNormalFormError:
        return []
    return [] if () in cases else [case for case in dict.fromkeys(cases) if case is not None]


# From a tree to alternatives, each a list of inequalities


def _alternatives(term: Term, *, truth: bool) -> list[list[Linear]]:
    """The ways for the term to be true, or to be false."""
    match term:
        case Not((part,)):
            return _alternatives(part, truth=not truth)
        case And(terms) | Or(terms) | Product(terms):
            parts = [_alternatives(part, truth=truth) for part in terms]
            return _any(parts) if isinstance(term, Or) == truth else _all(parts)
        case Comparison(terms, signs):
            pairs = zip(signs, pairwise(map(_linear, terms)), strict=True)
            parts = [_compared(sign if truth else _OPPOSITE[sign], *pair) for sign, pair in pairs]
            return _all(parts) if truth else _any(parts)
    return _compared("!=" if truth else "==", _linear(term), {})


def _compared(sign: str, left: Linear, right: Linear) -> list[list[Linear]]:
    at_least, at_most = _sum((1, left), (-1, right)), _sum((-1, left), (1, right))
    more, less = (_sum((1, side), (-1, {_ONE: 1})) for side in (at_least, at_most))
    ways = {">": [[more]], "<": [[less]], ">=": [[at_least]], "<=": [[at_most]], "==": [[at_least, at_most]]}
    # No name is ever negative, so that "a != 0" is only "a > 0".
    return ways.get(sign) or [
        [side] for side in (more, less) if max([side.get(_ONE, 0), *side.values()]) >= 0
    ]


def _all(parts: list[list[list[Linear]]]) -> list[list[Linear]]:
    if prod(map(len, parts)) > _MOST_CASES:
        raise _NoNormalFormError
    return [list(chain(*choice)) for choice in product(*parts)]


def _any(parts: list[list[list[Linear]]]) -> list[list[Linear]]:
    ways = list(chain(*parts))
    if ways and all(len(way) == 1 and _says_someone_is_there(way[0]) for way in ways):
        return [[{name: 1 for (inequality,) in ways for name in inequality} | {_ONE: -1}]]
    if len(ways) > _MOST_CASES:
        raise _NoNormalFormError
    return ways


def _says_someone_is_there(inequality: Linear) -> bool:
    """ "a or b" is kept in one piece, as "a + b >= 1"."""
    factors = [(name, factor) for name, factor in inequality.items() if name != _ONE]
    return inequality.get(_ONE) == -1 and all(
        factor > 0 and name not in (TOTAL, BOAT) and not name.startswith(OWN) for name, factor in factors
    )


def _linear(term: Term) -> Linear:
    match term:
        case Number(number):
            return {_ONE: number}
        case Name(name):
            return {name: 1}
        case Sum(terms, signs):
            return _sum(*zip(signs, map(_linear, terms), strict=True))
        case Product(terms):
            *constants, last = sorted(map(_linear, terms), key=lambda factor: bool(factor.keys() - {_ONE}))
            if all(factor.keys() <= {_ONE} for factor in constants):
                return _sum((prod(factor.get(_ONE, 0) for factor in constants), last))
    raise _NoNormalFormError


def _sum(*multiples: tuple[int, Linear]) -> Linear:
    factors = Counter[str]()
    for times, linear in multiples:
        factors.update({name: times * factor for name, factor in linear.items()})
    if any(abs(factor) > _LARGEST for factor in factors.values()):
        raise _NoNormalFormError
    return {name: factor for name, factor in factors.items() if factor}


# From inequalities to bounds


def _case(inequalities: list[Linear], ranges: Ranges, parts_of_total: Sequence[str]) -> Case | None:
    """None if they cannot all hold. Bounds on sums come first, then those on single names, as written."""
    narrowed = {name: ranges[name] for inequality in inequalities for name in inequality if name != _ONE}
    sums = _narrow(narrowed, inequalities)
    if sums and any(TOTAL in inequality for inequality in sums):
        if len(parts_of_total) > MOST_NAMES:
            raise _NoNormalFormError
        narrowed |= {name: ranges[name] for name in parts_of_total if name not in narrowed}
        spelt_out = {TOTAL: -1} | dict.fromkeys(parts_of_total, 1)
        sums = _narrow(narrowed, [_sum((1, one), (one.get(TOTAL, 0), spelt_out)) for one in sums])
    if sums is None:
        return None
    bounds = list(_bounds_on_sums(sums))
    for name, (least, most) in narrowed.items():
        lowest, highest = ranges[name]
        if (least, most) != (lowest, highest):
            limits = least if least > lowest else None, most if most < highest else None
            bounds.append(Bound((name,), (), *limits))
    possible = all(low is None or high is None or low <= high for _, _, low, high in bounds)
    return tuple(bounds) if possible else None


def _narrow(ranges: dict[str, tuple[int, Any]], inequalities: list[Linear]) -> list[Linear] | None:
    """Move into the ranges all that they can say, and return the rest; or None on a contradiction."""
    while (rest := _narrow_once(ranges, inequalities)) and len(rest) < len(inequalities):
        inequalities = rest
    return rest


def _narrow_once(ranges: dict[str, tuple[int, Any]], inequalities: list[Linear]) -> list[Linear] | None:
    rest = []
    for inequality in inequalities:
        factors, constant = _without_fixed_names(inequality, ranges)
        lowest = constant + sum(n * ranges[name][n < 0] for name, n in factors.items())
        highest = constant + sum(n * ranges[name][n > 0] for name, n in factors.items())
        if highest < 0:
            return None
        if lowest >= 0:
            continue
        if len(factors) == 1:
            ((name, n),) = factors.items()
            least, most = ranges[name]
            ranges[name] = (-(constant // n), most) if n > 0 else (least, constant // -n)
        elif highest == 0:  # as in "a + b <= 0": each name is at one end of its range
            ranges |= {name: (ranges[name][n > 0],) * 2 for name, n in factors.items()}
        else:
            rest.append(factors | {_ONE: constant})
    return rest


def _without_fixed_names(inequality: Linear, ranges: Ranges) -> tuple[Linear, int]:
    """The factors of the names that can still vary, and what all the rest comes to."""
    factors, constant = {}, 0
    for name, factor in inequality.items():
        least, most = (1, 1) if name == _ONE else ranges[name]
        if least == most:
            constant += factor * least
        else:
            factors[name] = factor
    return factors, constant


def _bounds_on_sums(inequalities: Iterable[Linear]) -> Iterator[Bound]:
    """Inequalities about the same sum or difference make one bound."""
    limits: dict[tuple[tuple[str, ...], tuple[str, ...]], Any] = {}
    order: dict[str, int] = {}
    for inequality in inequalities:
        constant = inequality.pop(_ONE)
        divisor = gcd(*inequality.values())
        if any(abs(factor) != divisor for factor in inequality.values()):
            raise _NoNormalFormError
        names = sorted(inequality, key=lambda name: order.setdefault(name, len(order)))
        sides = (
            tuple(name for name in names if inequality[name] > 0),
            tuple(name for name in names if inequality[name] < 0),
        )
        limits[sides] = max(-(constant // divisor), limits.get(sides, -inf))
    while limits:
        # A difference is taken the way round that makes it large, and a plain sum has no minus.
        plus, minus = sides = max(limits, key=lambda sides: (bool(sides[0]), limits[sides]))
        least, opposite = limits.pop(sides), limits.pop((minus, plus), None)
        if plus:
            yield Bound(plus, minus, least, None if opposite is None else -opposite)
        else:
            yield Bound(minus, (), None, -least)

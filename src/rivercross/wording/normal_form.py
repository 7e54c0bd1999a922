"""A condition in disjunctive normal form, so that different spellings of one meaning read alike.

The condition becomes a list of cases, any of which makes it true. A case is a list of bounds, all of which
must hold. No group is ever tried, so the size of a puzzle does not matter.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise, product
from math import inf, prod
from typing import NamedTuple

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

MOST_NAMES = 40  # in one sentence
_MOST_CASES = 8  # more sentences than this are harder to read than the condition itself
_ONE = ""  # the key of a constant
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}

Span = tuple[float, float]  # the least and the most that a name can be: whole numbers, or `inf`
_DIFFERENCES: dict[str, list[Span]] = {  # what `left - right` may be, for each sign between the two
    "<": [(-inf, -1)],
    "<=": [(-inf, 0)],
    "==": [(0, 0)],
    ">=": [(0, inf)],
    ">": [(1, inf)],
    "!=": [(1, inf), (-inf, -1)],
}


class Bound(NamedTuple):
    """`least <= sum(plus) - sum(minus) <= most`. A limit that goes without saying is infinite."""

    plus: tuple[str, ...]
    minus: tuple[str, ...]
    least: float
    most: float

    @property
    def names(self) -> tuple[str, ...]:
        """Those on both sides."""
        return self.plus + self.minus

    @property
    def is_any_of(self) -> bool:
        """Whether it says just that one of them is there."""
        return self == any_of(*self.plus)

    def holds(self, census: Mapping[str, int]) -> bool:
        """Whether it is so, when the names have these values."""
        return self.least <= _sum(self.plus, census) - _sum(self.minus, census) <= self.most


Case = tuple[Bound, ...]


def any_of(*names: str) -> Bound:
    """The bound that says that one of these is there."""
    return Bound(names, (), 1, inf)


def case_holds(case: Case, census: Mapping[str, int]) -> bool:
    """Whether all its bounds hold."""
    return all(bound.holds(census) for bound in case)


class _NoNormalFormError(Exception):
    """The condition does more than add and compare, or its normal form is too long."""


def cases_of(condition: Term, spans: Mapping[str, Span], parts_of_total: Sequence[str]) -> list[Case]:
    """The cases; or none, if there is no short normal form or the condition is plainly always true or never.

    >>> cases_of(Comparison((Number(0), Name("a"), Name("b")), ("<", "<")), {"a": (0, 9), "b": (0, 9)}, "ab")
    [(Bound(plus=('b',), minus=('a',), least=1, most=inf), Bound(plus=('a',), minus=(), least=1, most=inf))]
    """
    try:
        cases = [_tidied(case, spans, parts_of_total) for case in _cases(condition, truth=True)]
    except _NoNormalFormError:
        return []
    if () in cases:  # a case with no bounds always holds
        return []
    return [case for case in dict.fromkeys(cases) if case is not None]


def _cases(term: Term, *, truth: bool) -> list[Case]:
    """The ways for the term to be true, or to be false."""
    match term:
        case Not((part,)):
            return _cases(part, truth=not truth)
        case And(terms) | Or(terms) | Product(terms):
            parts = [_cases(part, truth=truth) for part in terms]
        case Comparison(terms, signs):
            parts = []
            for sign, pair in zip(signs, pairwise(terms), strict=True):
                difference = _factors(Sum(pair, (1, -1)))
                parts.append(_compared(difference, sign if truth else _OPPOSITE[sign]))
        case _:
            return _compared(_factors(term), "!=" if truth else "==")
    if isinstance(term, Or):
        return _any(parts) if truth else _all(parts)
    return _all(parts) if truth else _any(parts)


def _factors(term: Term) -> Counter[str]:
    """How often a sum adds each name, and its constant: `a - b + 2` is {"a": 1, "b": -1, _ONE: 2}."""
    match term:
        case Number(number):
            return Counter({_ONE: number})
        case Name(name):
            return Counter([name])
        case Sum(terms, signs):
            factors = Counter[str]()
            for sign, part in zip(signs, terms, strict=True):
                factors.update({name: sign * factor for name, factor in _factors(part).items()})
            return factors
    raise _NoNormalFormError


def _compared(factors: Counter[str], sign: str) -> list[Case]:
    """The ways for this sign to hold between the sum and 0."""
    constant = factors.pop(_ONE, 0)
    bounds = [_bound(factors, least - constant, most - constant) for least, most in _DIFFERENCES[sign]]
    return [(bound,) for bound in bounds if bound.minus or bound.most >= 0]  # no sum of names is negative


def _bound(factors: Mapping[str, int], least: float, most: float) -> Bound:
    """A difference is taken the way round that makes it large, and a plain sum has no minus."""
    if len(factors) > MOST_NAMES or any(abs(factor) > 1 for factor in factors.values()):
        raise _NoNormalFormError
    plus = tuple(name for name, factor in factors.items() if factor > 0)
    minus = tuple(name for name, factor in factors.items() if factor < 0)
    ways = Bound(plus, minus, least, most), Bound(minus, plus, -most, -least)
    return max(ways, key=lambda way: (bool(way.plus), way.least))


def _all(parts: list[list[Case]]) -> list[Case]:
    """The ways for all the parts to hold."""
    if prod(map(len, parts)) > _MOST_CASES:
        raise _NoNormalFormError
    return [tuple(chain(*choice)) for choice in product(*parts)]


def _any(parts: list[list[Case]]) -> list[Case]:
    """The ways for some part to hold. "a or b" is kept in one piece, as "a + b >= 1"."""
    cases = list(chain(*parts))
    names = dict.fromkeys(name for case in cases for bound in case for name in bound.names)
    are_plain = not any(name in (TOTAL, BOAT) or name.startswith(OWN) for name in names)
    if names and are_plain and all(len(case) == 1 and case[0].is_any_of for case in cases):
        return [(any_of(*names),)]
    if len(cases) > _MOST_CASES:
        raise _NoNormalFormError
    return cases


def _tidied(case: Case, spans: Mapping[str, Span], parts_of_total: Sequence[str]) -> Case | None:
    """None if it cannot hold. Bounds on sums come first, then one on each single name, as written."""
    narrowed = {name: spans[name] for bound in case for name in bound.names}
    bounds = []
    for written in sorted(dict.fromkeys(case), key=lambda bound: len(bound.names)):
        bound = _on_what_varies(written, narrowed, parts_of_total)
        narrowed |= {name: spans[name] for name in bound.names if name not in narrowed}
        low = {name: narrowed[name][0] for name in bound.names}
        high = {name: narrowed[name][1] for name in bound.names}
        lowest = _sum(bound.plus, low) - _sum(bound.minus, high)
        highest = _sum(bound.plus, high) - _sum(bound.minus, low)
        least = max(bound.least, lowest)
        most = min(bound.most, highest)
        if least > most:
            return None
        if len(bound.names) == 1:
            narrowed[bound.plus[0]] = least, most
        elif most == lowest and not bound.minus:  # "a + b == 0" is "not a and not b"
            narrowed |= {name: (n, n) for name, n in low.items()}
        elif least == highest and not bound.minus:  # and "wolf + goat == 2" is "wolf and goat"
            narrowed |= {name: (n, n) for name, n in high.items()}
        elif (least, most) != (lowest, highest):
            bounds.append(bound)
    for name, (least, most) in narrowed.items():
        lowest, highest = spans[name]
        if (least, most) != (lowest, highest):
            lower_limit = least if least > lowest else -inf
            upper_limit = most if most < highest else inf
            bounds.append(Bound((name,), (), lower_limit, upper_limit))
    return tuple(bounds)


def _on_what_varies(bound: Bound, spans: Mapping[str, Span], parts_of_total: Sequence[str]) -> Bound:
    """If the wolf is there, "hen > wolf" is "hen > 1". And "total > monk" is about those who are no monks."""
    fixed = {name: least for name, (least, most) in spans.items() if least == most}
    factors = Counter(bound.plus)
    factors.subtract(bound.minus)
    varying = factors.keys() - fixed.keys()
    if TOTAL in varying and len(varying) > 1:
        factors.update(dict.fromkeys(parts_of_total, factors.pop(TOTAL)))
    known = sum(n * factors.pop(name, 0) for name, n in fixed.items())
    return _bound(factors, bound.least - known, bound.most - known)


def _sum(names: Sequence[str], values: Mapping[str, float]) -> float:
    return sum(values.get(name, 0) for name in names)

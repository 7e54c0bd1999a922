"""A condition in disjunctive normal form, so that different spellings of one meaning read alike.

The condition becomes a list of cases, any of which makes it true. A case is a list of bounds, all of which
must hold. Everything is done by algebra on whole numbers, so the size of a puzzle does not matter.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise, product
from math import gcd, prod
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
_LARGEST = 10**150  # so that sums of products can be added to `inf`
_ONE = ""  # the key of a constant
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}

Linear = dict[str, int]  # each name's factor. As an inequality, it says that the sum is 0 or more
Way = list[Linear]  # inequalities that all hold
Span = tuple[int, float]  # the least and the most that a name can be; the most is whole, or `inf`


class Bound(NamedTuple):
    """`least <= sum(plus) - sum(minus) <= most`. A limit that goes without saying is None."""

    plus: tuple[str, ...]
    minus: tuple[str, ...]
    least: int | None
    most: int | None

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
        added = sum(census.get(name, 0) for name in self.plus)
        value = added - sum(census.get(name, 0) for name in self.minus)
        return (self.least is None or self.least <= value) and (self.most is None or value <= self.most)


Case = tuple[Bound, ...]


def any_of(*names: str) -> Bound:
    """The bound that says that one of these is there."""
    return Bound(names, (), 1, None)


def case_holds(case: Case, census: Mapping[str, int]) -> bool:
    """Whether all its bounds hold."""
    return all(bound.holds(census) for bound in case)


class _NoNormalFormError(Exception):
    """The condition is not linear, or its normal form is too long."""


def cases_of(condition: Term, spans: Mapping[str, Span], parts_of_total: Sequence[str]) -> list[Case]:
    """The cases; or none, if there is no short normal form or the condition is always true or never.

    >>> cases_of(Comparison((Number(0), Name("a"), Name("b")), ("<", "<")), {"a": (0, 9), "b": (0, 9)}, "ab")
    [(Bound(plus=('b',), minus=('a',), least=1, most=None), Bound(plus=('a',), minus=(), least=1, most=None))]
    """
    try:
        cases = [_case(way, spans, parts_of_total) for way in _ways(condition, truth=True)]
    except _NoNormalFormError:
        return []
    if () in cases:  # a case with no bounds always holds
        return []
    return [case for case in dict.fromkeys(cases) if case is not None]


# From a tree to inequalities


def _ways(term: Term, *, truth: bool) -> list[Way]:
    """The ways for the term to be true, or to be false."""
    match term:
        case Not((part,)):
            return _ways(part, truth=not truth)
        case And(terms) | Product(terms):
            parts = [_ways(part, truth=truth) for part in terms]
            return _all(parts) if truth else _any(parts)
        case Or(terms):
            parts = [_ways(part, truth=truth) for part in terms]
            return _any(parts) if truth else _all(parts)
        case Comparison(terms, signs):
            pairs = zip(signs, pairwise(map(_linear, terms)), strict=True)
            if truth:
                return _all([_compared(sign, *pair) for sign, pair in pairs])
            return _any([_compared(_OPPOSITE[sign], *pair) for sign, pair in pairs])
    return _compared("!=" if truth else "==", _linear(term), {})


def _compared(sign: str, left: Linear, right: Linear) -> list[Way]:
    at_least = _sum((1, left), (-1, right))
    at_most = _sum((-1, left), (1, right))
    more = _sum((1, at_least), (-1, {_ONE: 1}))
    less = _sum((1, at_most), (-1, {_ONE: 1}))
    if sign == "!=":  # no name is ever negative, so that "a != 0" is only "a > 0"
        return [[side] for side in (more, less) if max([side.get(_ONE, 0), *side.values()]) >= 0]
    way = {">": [more], "<": [less], ">=": [at_least], "<=": [at_most], "==": [at_least, at_most]}
    return [way[sign]]


def _all(parts: list[list[Way]]) -> list[Way]:
    """The ways for all the parts to hold."""
    if prod(map(len, parts)) > _MOST_CASES:
        raise _NoNormalFormError
    return [list(chain(*choice)) for choice in product(*parts)]


def _any(parts: list[list[Way]]) -> list[Way]:
    """The ways for some part to hold. "a or b" is kept in one piece, as "a + b >= 1"."""
    ways = list(chain(*parts))
    if ways and all(len(way) == 1 and _says_someone_is_there(way[0]) for way in ways):
        everyone = {name: 1 for (inequality,) in ways for name in inequality}
        return [[everyone | {_ONE: -1}]]
    if len(ways) > _MOST_CASES:
        raise _NoNormalFormError
    return ways


def _says_someone_is_there(inequality: Linear) -> bool:
    names = inequality.keys() - {_ONE}
    if any(name in (TOTAL, BOAT) or name.startswith(OWN) for name in names):
        return False
    return inequality.get(_ONE) == -1 and all(inequality[name] > 0 for name in names)


def _linear(term: Term) -> Linear:
    match term:
        case Number(number):
            return {_ONE: number}
        case Name(name):
            return {name: 1}
        case Sum(terms, signs):
            return _sum(*zip(signs, map(_linear, terms), strict=True))
        case Product(terms):
            *others, last = sorted(map(_linear, terms), key=_has_names)
            if not any(map(_has_names, others)):
                times = prod(constant.get(_ONE, 0) for constant in others)
                return _sum((times, last))
    raise _NoNormalFormError


def _has_names(linear: Linear) -> bool:
    return any(name != _ONE for name in linear)


def _sum(*multiples: tuple[int, Linear]) -> Linear:
    factors = Counter[str]()
    for times, linear in multiples:
        factors.update({name: times * factor for name, factor in linear.items()})
    if any(abs(factor) > _LARGEST for factor in factors.values()):
        raise _NoNormalFormError
    return {name: factor for name, factor in factors.items() if factor}


# From inequalities to bounds


def _case(way: Way, spans: Mapping[str, Span], parts_of_total: Sequence[str]) -> Case | None:
    """None if it cannot hold. Bounds on sums come first, then those on single names, as written."""
    narrowed = {name: spans[name] for inequality in way for name in inequality if name != _ONE}
    sums = _narrow(narrowed, way)
    if sums and any(TOTAL in inequality for inequality in sums):  # "total > monk" is about the others
        if len(parts_of_total) > MOST_NAMES:
            raise _NoNormalFormError
        narrowed |= {name: spans[name] for name in parts_of_total if name not in narrowed}
        sums = _narrow(narrowed, [_without_total(inequality, parts_of_total) for inequality in sums])
    if sums is None:
        return None
    bounds = list(_bounds_on_sums(sums))
    for name, (least, most) in narrowed.items():
        lowest, highest = spans[name]
        if (least, most) != (lowest, highest):
            lower_limit = least if least > lowest else None
            upper_limit = int(most) if most < highest else None
            bounds.append(Bound((name,), (), lower_limit, upper_limit))
    for bound in bounds:
        if bound.least is not None and bound.most is not None and bound.least > bound.most:
            return None
    return tuple(bounds)


def _without_total(inequality: Linear, parts_of_total: Sequence[str]) -> Linear:
    zero = {TOTAL: -1} | dict.fromkeys(parts_of_total, 1)
    return _sum((1, inequality), (inequality.get(TOTAL, 0), zero))


def _narrow(spans: dict[str, Span], way: Way) -> Way | None:
    """Move into the spans all that they can say, and return the rest; or None on a contradiction."""
    while (rest := _narrow_once(spans, way)) and len(rest) < len(way):
        way = rest
    return rest


def _narrow_once(spans: dict[str, Span], way: Way) -> Way | None:
    rest = []
    for inequality in way:
        factors, constant = _without_fixed_names(inequality, spans)
        lowest = constant + sum(factor * _best(spans[name], -factor) for name, factor in factors.items())
        highest = constant + sum(factor * _best(spans[name], factor) for name, factor in factors.items())
        if highest < 0:  # it never holds
            return None
        if lowest >= 0:  # it always does
            continue
        if len(factors) == 1:
            ((name, factor),) = factors.items()
            least, most = spans[name]
            if factor > 0:
                spans[name] = -(constant // factor), most
            else:
                spans[name] = least, constant // -factor
        elif highest == 0 and not _is_outnumbering(factors):
            # As in "a + b <= 0", each name is at one end of its span.
            for name, factor in factors.items():
                end = int(_best(spans[name], factor))
                spans[name] = end, end
        else:
            rest.append(factors | {_ONE: constant})
    return rest


def _is_outnumbering(factors: Linear) -> bool:
    """Whether it sets several names against another, which reads best as it stands."""
    return len(factors) > 2 and min(factors.values()) < 0 < max(factors.values())


def _best(span: Span, factor: int) -> float:
    """The end of the span that gives most when it is multiplied by the factor."""
    least, most = span
    return most if factor > 0 else least


def _without_fixed_names(inequality: Linear, spans: Mapping[str, Span]) -> tuple[Linear, int]:
    """The factors of the names that can still vary, and what all the rest comes to."""
    factors = {}
    constant = inequality.get(_ONE, 0)
    for name, factor in inequality.items():
        if name == _ONE:
            continue
        least, most = spans[name]
        if least == most:
            constant += factor * least
        else:
            factors[name] = factor
    return factors, constant


def _bounds_on_sums(inequalities: Iterable[Linear]) -> Iterator[Bound]:
    """Inequalities about the same sum or difference make one bound."""
    least_of: dict[tuple[tuple[str, ...], tuple[str, ...]], int] = {}  # by the names added and subtracted
    order: dict[str, int] = {}  # in which the names first came
    for inequality in inequalities:
        constant = inequality.pop(_ONE)
        divisor = gcd(*inequality.values())
        if any(abs(factor) != divisor for factor in inequality.values()):
            raise _NoNormalFormError
        names = sorted(inequality, key=lambda name: order.setdefault(name, len(order)))
        plus = tuple(name for name in names if inequality[name] > 0)
        minus = tuple(name for name in names if inequality[name] < 0)
        least = -(constant // divisor)
        least_of[plus, minus] = max(least, least_of.get((plus, minus), least))
    while least_of:
        # A difference is taken the way round that makes it large, and a plain sum has no minus.
        plus, minus = max(least_of, key=lambda sides: (bool(sides[0]), least_of[sides]))
        least = least_of.pop((plus, minus))
        if not plus:
            yield Bound(minus, (), None, -least)
        elif (minus, plus) in least_of:
            yield Bound(plus, minus, least, -least_of.pop((minus, plus)))
        else:
            yield Bound(plus, minus, least, None)

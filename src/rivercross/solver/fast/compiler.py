"""Turns conditions into the tests that one would write by hand, and lines of those into a function.

The source is made of our own variable names and of integers. No text from a puzzle file gets into it.
"""

from collections.abc import Callable, Iterable, Mapping
from math import prod
from typing import Any

from rivercross.rules.conditions import And, Comparison, Name, Not, Number, Or, Product, Rule, Sum, Term

MACHINE_INTEGER = 2**60  # NumPy's integers overflow without a word, a little above this
_LONGEST_SOURCE = 250_000  # characters, roughly
_LONG_CHAIN = 4  # Python compiles a + b + c + ... by recursion, so longer chains become calls
_HELPERS: dict[str, object] = {"add": lambda *terms: sum(terms), "multiply": lambda *terms: prod(terms)}


def function(body: Iterable[str]) -> Callable[[int], Any]:
    """The function of `code` that has these lines."""
    scope: dict[str, Any] = dict(_HELPERS)
    exec("\n    ".join(["def compiled(code):", *body]), scope)
    compiled: Callable[[int], Any] = scope["compiled"]
    return compiled


def is_quick_to_compile(lines: int, variables: int, rules: Iterable[Rule]) -> bool:
    """For so many lines, each of which tests the rules on so many variables."""
    return lines * (30 * variables + 2 * sum(len(rule.never) for rule in rules)) <= _LONGEST_SOURCE


def added(values: Iterable[str]) -> str:
    """Python for the sum of a few values."""
    return f"({' + '.join(values)})"


def truth(term: Term, variables: Mapping[str, str]) -> str:
    """Python that is true where the term is not 0. Brackets are kept few: Python allows only 200 deep.

    >>> truth(And((Name("goat"), Not((Name("farmer"),)))), {"goat": "n0", "farmer": "n1"})
    'n0 and not n1'
    """
    match term:
        case Or(terms):
            return " or ".join(truth(part, variables) for part in terms)
        case And(terms):
            return " and ".join(_conjunct(part, variables) for part in terms)
        case Not((And() | Or() as part,)):
            return f"not ({truth(part, variables)})"
        case Not((part,)):
            return f"not {truth(part, variables)}"
        case Comparison((first, *others), signs):
            source = _value(first, variables)
            for sign, part in zip(signs, others, strict=True):
                source += f" {sign} {_value(part, variables)}"
            return source
    return _value(term, variables)


def _conjunct(term: Term, variables: Mapping[str, str]) -> str:
    return f"({truth(term, variables)})" if isinstance(term, Or) else truth(term, variables)


def _value(term: Term, variables: Mapping[str, str]) -> str:
    match term:
        case Number(number):
            return str(number)
        case Name(name):
            return variables.get(name, "0")  # a role, when there are no families
        case Sum(terms, signs):
            parts = []
            for sign, part in zip(signs, terms, strict=True):
                minus = "-" if sign < 0 else ""
                parts.append(minus + _factor(part, variables))
            return " + ".join(parts) if len(parts) <= _LONG_CHAIN else f"add({', '.join(parts)})"
        case Product(terms):
            parts = [_factor(part, variables) for part in terms]
            return " * ".join(parts) if len(parts) <= _LONG_CHAIN else f"multiply({', '.join(parts)})"
    return f"bool({truth(term, variables)})"


def _factor(term: Term, variables: Mapping[str, str]) -> str:
    return f"({_value(term, variables)})" if isinstance(term, Sum) else _value(term, variables)


def largest_value(rules: Iterable[Rule], most: int) -> int:
    """A bound on every value met in testing the rules, when no name is worth more than `most`."""

    def bound(term: Term) -> int:
        match term:
            case Number(number):
                return number
            case Name():
                return most
            case Product(terms):
                return prod(max(1, bound(part)) for part in terms)
        return 1 + sum(map(bound, term.terms))

    return max((bound(rule.condition) for rule in rules), default=0)

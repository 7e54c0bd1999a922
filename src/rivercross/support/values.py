"""Values from NumPy, pandas and JSON, as Python's own."""

from collections.abc import Collection, Mapping
from math import isnan
from typing import Any, TypeGuard

_ALREADY_PLAIN = frozenset((type(None), bool, int, str, list, dict))
_EXACT_FLOATS = 2**53  # beyond this, a float may not be the number that was written


def plain(value: object) -> Any:
    """A NumPy value as Python's, a whole float as an integer, and any mark of a missing value as None.

    >>> [plain(value) for value in (2.0, 2.5, float("nan"), "2")]
    [2, 2.5, None, '2']
    """
    if type(value) in _ALREADY_PLAIN:
        return value
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas, which need not be installed
        return None
    if hasattr(type(value), "tolist"):
        value = value.tolist()  # type: ignore[attr-defined]
    if isinstance(value, float) and isnan(value):
        return None
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT_FLOATS:
        return int(value)
    return value


def plain_data(value: object, levels: int = 6) -> Any:
    """A copy made of `plain` values, dicts and lists, down to so many levels. Missing entries are left out.

    >>> plain_data({"boat": {"seats": 2.0, "crew": None}, "goal": (4, None)})
    {'boat': {'seats': 2}, 'goal': [4, None]}
    """
    value = plain(value)
    if isinstance(value, str):  # JSON can spell half a character
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, int) or not levels:
        return value
    if isinstance(value, Mapping):
        entries = {key: plain_data(item, levels - 1) for key, item in value.items()}
        return {key: item for key, item in entries.items() if item is not None}
    if is_list(value):
        return [plain_data(item, levels - 1) for item in value]
    return value


def is_list(value: object) -> TypeGuard[Collection[object]]:
    """Whether it holds items in an order, as a list, a tuple, a range and an array do."""
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping | set)

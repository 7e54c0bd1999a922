"""Taking packed states apart."""

from typing import Any


def split_digit(node: Any, radix: int) -> tuple[Any, Any]:
    """The lowest digit and the rest, of an integer or an array. NumPy's `divmod` is several times slower."""
    rest = node // radix
    return node - rest * radix, rest

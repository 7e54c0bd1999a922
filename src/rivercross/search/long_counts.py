"""Arrays of exact counts of any size, for adding up ways by the million."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Counts = NDArray[np.int64]  # one column a count, one row a digit of `_BITS` bits, lowest first

_BITS = 38  # so 2**24 counts can be added at once without overflow
_DIGIT = (1 << _BITS) - 1


def to_counts(numbers: Sequence[int]) -> Counts:
    shifts = range(0, max(numbers).bit_length() + 1, _BITS)
    return np.array([[number >> shift & _DIGIT for number in numbers] for shift in shifts], np.int64)


def total(counts: Counts) -> int:
    return sum(sum(digits) << _BITS * row for row, digits in enumerate(counts.tolist()))


def grouped(keys: Integers, columns: Integers) -> tuple[Integers, Integers, Integers]:
    """The distinct keys in order, the columns in the order of their keys, and how many each key has."""
    bits = int(columns.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits < 63:  # one sort is several times faster than argsort
        both = np.sort(keys << bits | columns)
        keys, columns = both >> bits, both & (1 << bits) - 1
    else:
        order = np.argsort(keys)
        keys, columns = keys[order], columns[order]
    starts = np.flatnonzero(first_of_each(keys))
    return keys[starts], columns, np.diff(starts, append=len(keys))


def first_of_each(sorted_keys: Integers) -> NDArray[np.bool_]:
    first = np.ones(len(sorted_keys), np.bool_)
    np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=first[1:])
    return first


def added(counts: Counts, columns: Integers, sizes: Integers) -> Counts:
    """For each run of `sizes` columns, the sum of their counts."""
    # Running totals may wrap around, but the differences between them do not.
    running = counts.take(columns, axis=1)
    np.cumsum(running, axis=1, out=running)
    sums = running.take(np.cumsum(sizes) - 1, axis=1)
    sums[:, 1:] -= sums[:, :-1].copy()
    carries = sums >> _BITS
    sums &= _DIGIT
    sums[1:] += carries[:-1]
    return np.concatenate([sums, carries[-1:]]) if carries[-1].any() else sums

"""Arrays of exact counts of any size, for adding up ways by the million."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Counts = NDArray[np.int64]  # one row a count, one column a digit of `_BITS` bits, lowest first

_BITS = 54
_DIGIT = (1 << _BITS) - 1
_TERMS = 255  # how many counts can be added before their digits must be carried


def to_counts(numbers: Sequence[int]) -> Counts:
    """Python's integers as an array."""
    shifts = range(0, max(numbers).bit_length() + 1, _BITS)
    return np.array([[number >> shift & _DIGIT for shift in shifts] for number in numbers], np.int64)


def to_numbers(counts: Counts) -> list[int]:
    """The reverse of `to_counts`."""
    return [sum(digit << _BITS * place for place, digit in enumerate(row)) for row in counts.tolist()]


def stacked(parts: Sequence[Counts]) -> Counts:
    """These arrays one after another, though some may have more digits."""
    digits = max(part.shape[1] for part in parts)
    return np.concatenate([np.pad(part, ((0, 0), (0, digits - part.shape[1]))) for part in parts])


def distinct(keys: Integers) -> Integers:
    """The keys sorted, each once."""
    keys = np.sort(keys)
    return keys[_run_starts(keys)[:-1]]


def grouped(keys: Integers, rows: Integers) -> tuple[Integers, Integers, Integers]:
    """The distinct keys, sorted; their rows in that order; and the boundaries between keys' rows."""
    bits = int(rows.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits < 63:  # one sort is several times faster than argsort
        both = keys << bits | rows
        both.sort()
        keys = both >> bits
        rows = both & ((1 << bits) - 1)
    else:
        order = np.argsort(keys)
        keys, rows = keys[order], rows[order]
    starts = _run_starts(keys)
    return keys[starts[:-1]], rows, starts


def _run_starts(sorted_keys: Integers) -> Integers:
    """Where each run of equal keys begins, and then where the last one ends."""
    edges = np.ones(len(sorted_keys) + 1, np.bool_)
    np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=edges[1:-1])
    return np.flatnonzero(edges)


def added(counts: Counts, rows: Integers, starts: Integers, ends: Integers) -> Counts:
    """For each start and end, the sum of the counts in `rows[start:end]`.

    The first terms of all the sums are added at once, then the second, and so on. With the longest sums
    first, those that still have a term are always a leading slice.
    """
    lengths = ends - starts
    order = np.argsort(-lengths)
    starts = starts[order]
    terms = np.arange(lengths.max(initial=0))
    unfinished = (-lengths[order]).searchsorted(-terms)  # for each term, how many sums have it
    digits = counts.shape[1]
    sums = np.zeros((len(starts), digits), np.int64)
    for term, n in enumerate(unfinished.tolist()):
        sums[:n, :digits] += counts.take(rows[term:].take(starts[:n]), axis=0)
        if (term + 1) % _TERMS == 0:
            sums = _carried(sums)
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    return _carried(sums).take(place, axis=0)


def shifted(counts: Counts, cells: Integers, shifts: Sequence[int]) -> Counts:
    """Put the counts in these cells of a row, and add up a copy of the row for each shift."""
    row = np.zeros((int(cells.max()) + 1, counts.shape[1]), np.int64)
    row[cells] = counts
    sums = np.zeros((len(row) + max(shifts), counts.shape[1]), np.int64)
    for term, shift in enumerate(shifts, 1):
        sums[shift : shift + len(row), : row.shape[1]] += row
        if term % _TERMS == 0:
            sums = _carried(sums)
    return _carried(sums)


def _carried(sums: Counts) -> Counts:
    """The same counts with each digit under twice the base, which is all that adding needs."""
    carries = sums >> _BITS
    if carries[:, -1].any():
        return _carried(np.pad(sums, ((0, 0), (0, 1))))
    sums &= _DIGIT
    sums.ravel()[1:] += carries.ravel()[:-1]
    return sums

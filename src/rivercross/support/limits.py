"""The limits on sizes, and the meter that holds a search to its memory and time."""

from collections.abc import Iterable, Iterator
from math import ceil, inf
from time import monotonic
from typing import TypeVar

from rivercross.support.errors import BadInput, GaveUp
from rivercross.support.messages import Message, Text
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain

Item = TypeVar("Item")

FILE_BYTES = 2**20
CONDITION_CHARACTERS = 10_000
CONDITION_LEVELS = 50
NAMES = 10_000
NUMBER_DIGITS = 100
ANSWER_BYTES = 10 * 2**20
ROW_CHARACTERS = 6 * ANSWER_BYTES + FILE_BYTES  # JSON may write a byte as six characters
WORKBOOK_BYTES = 500 * 2**20  # unpacked
PROSE_CHARACTERS = 200_000  # of an answer in words, which are far slower to read than lists
SWEEP_ROWS = 100_000
SVG_STATES = 2_000
PAGE_STATES = 50_000
ROW_SECONDS = 10.0

DEFAULT_STATES = 4_000_000
ENTRY_BYTES = 350  # what one stored state costs at most, beside the state itself
PACKING = 6  # states in arrays that take the room of one in a dictionary
_SHORT_PROOF = 50_000  # states
_MAGNITUDE_IN_REACH = 8  # a large machine holds 10 ** 8 states
_MOVES_BETWEEN_TICKS = 16
_LONGEST_TIMEOUT = 1e9  # seconds; a far larger integer could not be added to the clock's float

TOO_MANY_STATES = Reason("max_states", "the search needs to store more than {limit:state|states}{advice}")
TOO_MANY_MOVES = Reason("max_states", "one state has more than {limit:move|moves} to try{advice}")


def too_large(what: Text, limit: int) -> Reason:
    """The reason for refusing something by its size."""
    return Reason("too_large", "{what}: the limit is {limit}", what=what, limit=limit)


def check_size(size: int, limit: int, what: Text) -> None:
    """Refuse a size that passes its limit. `what` says of what there is too much."""
    if size > limit:
        raise BadInput(too_large(what, limit))


def entries_for(number: int) -> int:
    """The room that a long integer takes, in stored states. Python keeps 30 bits in 4 bytes."""
    return number.bit_length() // (7 * ENTRY_BYTES)


class Meter:
    """Counts what a search stores and watches its clock. Raises `GaveUp` past either limit."""

    def __init__(self, max_states: int | None = None, timeout: float | None = None) -> None:
        _check_limit("max_states", max_states, (int,))
        _check_limit("timeout", timeout, (int, float))
        self.max_states: int = plain(max_states) or DEFAULT_STATES
        self.timeout: float | None = plain(timeout)
        self.stored = 0
        self.too_long: Reason | None = None  # set once it is known that no solution could be stored
        self._is_fixed = max_states is not None  # otherwise the limit follows the size of the states
        self._was_lowered = self.max_states < DEFAULT_STATES
        self._magnitude: float | None = None
        self._deadline = monotonic() + min(self.timeout, _LONGEST_TIMEOUT) if self.timeout else inf

    def allow_for(self, state_bytes: int) -> None:
        """Lower the default limit where states are so large that it would not bound the memory."""
        if not self._is_fixed:
            fitting = DEFAULT_STATES * ENTRY_BYTES // (ENTRY_BYTES + state_bytes)
            to_two_digits = round(fitting, 2 - len(str(fitting)))
            self.max_states = min(self.max_states, to_two_digits)

    def allow_for_arrays(self) -> None:
        """Raise the default limit, for a search that goes on to keep its states in arrays."""
        if not self._is_fixed:
            self.max_states *= PACKING
            self._is_fixed = True

    def expect(self, moves: int, magnitude: float | None) -> None:
        """Learn that a solution has so many moves or more, among at most 10 ** magnitude states.

        If that is too long to store, only a short proof that there is no solution is worth looking for.
        """
        self._magnitude = magnitude
        if moves > self.max_states and not self.too_long:
            self.too_long = Reason(
                "max_states",
                "a solution would have {moves:move|moves} or more, "
                "and --max-states allows only {limit:state|states}",
                moves=moves,
                limit=self.max_states,
            )
            self.max_states = min(self.max_states, _SHORT_PROOF)
            self._is_fixed = True

    def store(self, entries: int = 1) -> None:
        """Count entries that the search keeps, and check both limits."""
        self.stored += entries
        self.tick()

    def release(self, entries: int) -> None:
        """Count entries that the search has let go."""
        self.stored -= entries

    def tick(self, temporary: int = 0, too_many: Reason = TOO_MANY_STATES) -> None:
        """Check both limits. `temporary` entries count for now only, and `too_many` says what they are."""
        if self.stored + temporary > self.max_states:
            raise self._overflow(too_many)
        if monotonic() > self._deadline:
            raise GaveUp(
                Reason(
                    "timeout",
                    "the search took more than {limit:second|seconds}; a longer --timeout may do",
                    limit=self.timeout,
                )
            )

    def watch(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with an eye on the clock."""
        for item in items:
            self.tick()
            yield item

    def watch_moves(self, moves: Iterable[Item]) -> Iterator[Item]:
        """The moves of one state, which may be no more than the states that could be stored."""
        for tried, move in enumerate(moves):
            if tried % _MOVES_BETWEEN_TICKS == 0:
                self.tick()
                if tried > self.max_states:
                    raise self._overflow(TOO_MANY_MOVES)
            yield move

    def for_side_search(self, entries: int, seconds: float = inf) -> "Meter":
        """A meter for a search that may fail: it has little room, and no later a deadline."""
        side = Meter(timeout=self.timeout)
        side.max_states = min(entries, self.max_states - self.stored)
        side._is_fixed = True
        side._deadline = min(self._deadline, monotonic() + seconds)
        return side

    def _overflow(self, too_many: Reason) -> GaveUp:
        return GaveUp(self.too_long or too_many.given(limit=self.max_states, advice=self._advice(too_many)))

    def _advice(self, too_many: Reason) -> Text | str:
        """A higher limit is advised if the caller had lowered it, or if all states could fit in memory."""
        raise_it = Message("; a higher --max-states may do")
        if self._was_lowered:
            return raise_it
        if too_many is not TOO_MANY_STATES or self._magnitude is None:
            return ""
        if self._magnitude <= _MAGNITUDE_IN_REACH:
            return raise_it
        return Message("; the puzzle has up to 10^{power} of them", power=ceil(self._magnitude))


def _check_limit(name: str, given: object, types: tuple[type[int | float], ...]) -> None:
    limit = plain(given)
    if given is not None and not (isinstance(limit, types) and limit > 0):
        fault = Reason(
            "usage", "{name} must be a number above 0, not {value}", name=name, value=quoted(given)
        )
        raise BadInput(fault)

"""Which number of a row is which, in a river puzzle with two banks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import permutations
from typing import NamedTuple

from rivercross.answers import verdicts
from rivercross.answers import vocabulary_rivers as words
from rivercross.answers.clauses import clauses
from rivercross.answers.exact.number_rows import Row, Values
from rivercross.answers.exact.states import Layout
from rivercross.answers.passengers import Passengers, Pick, parties_in
from rivercross.answers.replay import Unreadable
from rivercross.answers.tokens import pattern
from rivercross.answers.vocabulary import Tag
from rivercross.rules.cast import sparse
from rivercross.rules.river import Crossing, River, RiverState

_MOST_KINDS = 12
_MOST_REORDERED = 4  # kinds, of which every order is considered
_LOAD_TOLD = pattern(
    "[GO CARRY SEND]? NOUN (?:[AND COMMA]? NOUN)* [GO CROSS RETURN OVER BACK ARROW] [^NOUN]*"
)


class _Columns(NamedTuple):
    """Where in a row the counts for each bank stand, and the boat."""

    banks: tuple[Sequence[int], Sequence[int]]  # a bank that is not written holds all the others
    boat: int | None


def _arrangements(width: int, kinds: int) -> Iterator[_Columns]:
    """Every usual way of writing so many kinds in a row of this width, the most usual first."""
    spare = width % kinds if width < 2 * kinds or kinds > 2 else width - 2 * kinds
    boats: list[tuple[int, ...]] = [()] if spare == 0 else [(at,) for at in reversed(range(width))]
    for boat in [(kinds, width - 1)] if spare == 2 else boats:
        at, boat_at = [column for column in range(width) if column not in boat], next(iter(boat), None)
        if len(at) == kinds:
            yield from (_Columns(banks, boat_at) for banks in ((at, ()), ((), at)))
        elif len(at) == 2 * kinds:
            yield from (_Columns(banks, boat_at) for banks in ((at[:kinds], at[kinds:]), (at[::2], at[1::2])))


def layouts(passengers: Passengers, rows: list[Row], keys: list[str], from_start: bool) -> list[Layout]:
    """The order of the kinds is a key's, else the cast's; the rest follows from how the start is written."""
    river, first = passengers.river, rows[0].values
    kinds = len(river.cast.kinds)
    if len(river.places) > 2 or kinds > _MOST_KINDS or not kinds <= len(first) <= 2 * kinds + 2:
        return []
    if not from_start:
        if not river.is_two_by_two or len(first) % 2 == 0:
            return []
        at_first_place = first[-1] if str(first[-1]) in words.BOAT_AT_FIRST_PLACE.split() else None
        lasts = (row.values[-1] for row in rows if str(row.values[-1]) in words.BOAT_AT_FIRST_PLACE.split())
        if river.start.boat or (at_first_place := at_first_place or next(lasts, None)) is None:
            return []
        first = (*(*(n for group in river.start.groups for n in group),)[: len(first) - 1], at_first_place)
    named = next(filter(None, (_order_in(key, passengers) for key in keys)), None)
    orders = (
        [named] if named else list(permutations(range(kinds)) if kinds <= _MOST_REORDERED else [range(kinds)])
    )
    for columns in _arrangements(len(first), kinds):
        found = [partial(_state, river, first, columns, tuple(order)) for order in orders]
        if found := [layout for layout in found if layout(first) == river.start]:
            return list(found)
    return []


def _order_in(key: str, passengers: Passengers) -> list[int] | None:
    cast = passengers.river.cast
    tokens = passengers.lexicon.tokens(key)
    names = dict.fromkeys(token.value.name for token in tokens if token.tag is Tag.NAME)
    return [cast.position[name] for name in names] if names.keys() == cast.position.keys() else None


def _state(
    river: River, first: Values, columns: _Columns, order: Sequence[int], values: Values
) -> RiverState:
    """A word counts as 1 where it is the same as at the start. A boat with no column is `OPEN`."""
    counts = [n if isinstance(n, int) else int(n == start) for n, start in zip(values, first, strict=True)]
    written = [
        [counts[column] for _, column in sorted(zip(order, bank, strict=False))] for bank in columns.banks
    ]
    rest = [total - n for total, n in zip(river.cast.everyone, written[0] or written[1], strict=True)]
    groups = tuple(tuple(group or rest) for group in written)[:: -1 if river.start.boat else 1]
    if columns.boat is None:
        return river.state(groups, river.start.boat if groups == river.start.groups else OPEN)
    return river.state(groups, river.start.boat ^ (values[columns.boat] != first[columns.boat]))


OPEN = -1


def crossing_between(river: River, before: RiverState, after: RiverState) -> Crossing | None:
    origin, there = before.boat, 1 - before.boat
    counts = tuple(had - has for had, has in zip(before.groups[origin], after.groups[origin], strict=True))
    if min(counts) < 0 or after.boat not in (there, OPEN):
        return None
    crossing = river.crossing(origin, there, sparse(counts))
    return crossing if river.outcome(before, crossing)[0].groups == after.groups else None


def refuse_other_words(passengers: Passengers, rows: list[Row], moves: list[Crossing]) -> None:
    """Words such as "2 monks cross" beside a state must be the move that leads to it, or the one from it."""

    @cache
    def loads_told(text: str) -> list[dict[str, int]]:
        told = (
            parties_in(each.tokens)
            for each in clauses(text, passengers.tokens)
            if _LOAD_TOLD.fullmatch(each.shape)
        )
        kinds = passengers.river.cast.position
        plain = (
            each for each in told if all(party.pick is Pick.NAMED and party.name in kinds for party in each)
        )
        return [dict(sum((Counter({name: n or 0}) for name, n, _ in each), Counter())) for each in plain]

    rowers = {kind.name for kind in passengers.river.cast.kinds if kind.number == 1}
    for at, row in enumerate(rows[: len(moves)]):
        near = [dict(move.load) for move in moves[at : at + 2]]
        near += [{name: n for name, n in load.items() if name != rower} for load in near for rower in rowers]
        told = loads_told(row.before) + loads_told(row.after)
        if told and not any(load in near for load in told):
            raise Unreadable(f"{row.before}{row.words}{row.after}", verdicts.DISAGREES)

"""What programs print about a river: the banks as names on either side of a divider, and loads as numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from rivercross.answers.clauses import Link
from rivercross.answers.exact.number_rows import Row
from rivercross.answers.passengers import BY_NAME, Party, Passengers, parties_in
from rivercross.answers.prose.statements import Plan, Role, Statement
from rivercross.answers.prose.trips import Stage, Trip
from rivercross.answers.tokens import Token, pattern, shape_of, value_of
from rivercross.answers.vocabulary import Tag

_GROUP = "NOUN (?:[AND COMMA BOAT]{0,2} NOUN)*"
_PART = pattern(
    f"(?P<aboard> BOAT [COLON IS] OPEN? {_GROUP} | {_GROUP} AT THE? BOAT)"
    " | (?P<boat> BOAT [IS AT THE COLON EQUALS UNKNOWN TALK]{0,4} [PLACE NOUN] (?![COLON OPEN]))"
    f" | (?P<each> NOUN [COLON EQUALS IS] PLACE | {_GROUP} IS? AT THE? PLACE)"
    f" | (?P<labelled> PLACE [IS COLON EQUALS ARROW BAR OPEN TALK]{{0,3}} (?:{_GROUP})?)"
    f" | (?P<group> {_GROUP}) | (?P<divider> BAR | CLOSE COMMA? OPEN)"
)
_MOVE = pattern("[GO CARRY SEND CROSS RETURN OVER BACK]")

_DIGIT = re.compile(r"\d")

Banks = dict[str, Counter[str]]  # by the bank's label, or by its side of the divider


def rows(passengers: Passengers, lines: list[str]) -> Iterator[Row]:
    """Each state as counts in the cast's order: one bank, then the other if it is given, then the boat."""
    names = list(passengers.river.cast.position)
    records = [record for record in _records(passengers, lines) if any(map(len, record[1].values()))]
    start = next((at for at, (_, banks, _) in enumerate(records) if _has_everyone(passengers, banks)), None)
    if start is None or len(records) - start < 3:
        return
    records = records[start:]
    first = max(records[0][1], key=lambda side: records[0][1][side].total())
    other = Counter(side for _, banks, _ in records for side in banks if side != first).most_common(1)
    sides = [first, *(side for side, _ in other)]
    with_boat = all(boat for _, _, boat in records)
    for number, banks, boat in records:
        if banks.keys() <= {*sides}:
            counts = tuple(banks.get(side, Counter())[name] for side in sides for name in names)
            yield Row(number, lines[number].strip(), (*counts, *[boat] * with_boat), ", ".join(names))


def _has_everyone(passengers: Passengers, banks: Banks) -> bool:
    return (
        dict(zip(passengers.river.cast.position, passengers.river.cast.everyone, strict=True))
        in banks.values()
    )


def _records(passengers: Passengers, lines: list[str]) -> Iterator[tuple[int, Banks, str]]:
    """A state may take several lines, each for one bank or for the boat."""
    held: tuple[int, Banks, str] | None = None
    for number, line in enumerate(lines):
        line = line.strip().removeprefix("|") if line.count("|") > 2 else line
        tokens = passengers.tokens(line.replace("_", "|") if line.count("_") == 1 else line)
        banks, boat = ({}, "") if _MOVE.search(shape_of(tokens)) else _banks(tokens, line)
        if held and not banks.keys() & held[1].keys() and not (banks and "1" in {*banks, *held[1]}):
            held = held[0], held[1] | banks, held[2] or boat
        elif banks:
            yield from [held] if held else ()
            held = number, banks, boat
    yield from [held] if held else ()


def _banks(tokens: list[Token], line: str) -> tuple[Banks, str]:
    """Who is at each bank, and where the boat is. Banks that have names outrank those that have none."""
    named: Banks = {}
    unnamed: Banks = {}
    boat, side = "", "1"
    for found in _PART.finditer(shape_of(tokens)):
        part = tokens[found.start() : found.end()]
        parties = [party for party in parties_in(part) if party.pick in BY_NAME and party.number is not None]
        if found["divider"]:
            unnamed.setdefault("1", Counter())
            side = "2"
        elif found["boat"] and not parties:
            boat = str(part[-1].value)
        elif found["each"] or found["labelled"]:
            bank = named.setdefault(value_of(Tag.PLACE, part), Counter())
            for party in parties:
                bank[party.name] += party.number or 0
        elif not found["aboard"]:
            is_counted = _DIGIT.search(line, part[0].start, part[-1].end)
            for party in parties:
                side = "2" if is_counted and party.name in unnamed.get(side, ()) else side  # "3M 1C 0M 2C"
                unnamed.setdefault(side, Counter())[party.name] += party.number or 0
    return named if any(map(len, named.values())) or not any(map(len, unnamed.values())) else unnamed, boat


def loads(passengers: Passengers, rows: list[Row]) -> Plan | None:
    """Rows such as (0, 2), (0, -1) or move(0, 2, right), if most of them would fit in the boat."""
    river = passengers.river
    names, seats = list(river.cast.position), river.boat.seats or 0
    counts = [[n for n in row.values[: len(names)] if isinstance(n, int)] for row in rows]
    fitting = sum(0 < sum(map(abs, load)) <= seats for load in counts)
    shaped = len(rows[0].values) - len(names) in (0, 1) and all(len(load) == len(names) for load in counts)
    if not shaped or len(rows) < 3 or 4 * fitting < 3 * len(rows):
        return None
    signed = any(n < 0 for load in counts for n in load)
    marks = [
        sum(load) < 0 if signed else row.values[len(names) :] for row, load in zip(rows, counts, strict=True)
    ]
    steps = []
    for row, load, mark in zip(rows, counts, marks, strict=True):
        cargo = tuple(Party(name, abs(n)) for name, n in zip(names, load, strict=True))
        destination = None if mark == () else "last" if mark == marks[0] else "first"
        trip = Trip(row.words, Stage.SAILED, cargo=cargo, destination=destination)
        steps.append([Statement(Role.MOVE, row.words, Link.LINE, trip)])
    return Plan(steps, True, [row.line for row in rows])

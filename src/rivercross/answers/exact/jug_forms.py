"""Pours in exact forms: commands, JSON, what `solve` prints, and levels."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import permutations
from typing import Any

from rivercross.answers import tables, transcripts, verdicts
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.clauses import Link, clauses
from rivercross.answers.exact.forms import Forms, Written, lists_in, printed_rows, unmarked
from rivercross.answers.exact.number_rows import Row, Values
from rivercross.answers.exact.states import Layout
from rivercross.answers.jug_words import By, Jug, JugWords, of_size
from rivercross.answers.pourings import (
    VERB,
    VERBLESS,
    Level,
    Pourer,
    Pouring,
    levels,
    pour_of,
    pouring,
    stated,
)
from rivercross.answers.replay import Reading, Replay, Unreadable
from rivercross.answers.sections import plain
from rivercross.answers.tokens import pattern
from rivercross.answers.vocabulary import Tag
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.support import limits

_SHORT = re.compile(r"fill (\w+)|empty (\w+)|pour (\w+) into (\w+)")
_COMMAND = pattern("[NOUN POUR FILL TOP_UP EMPTY FROM TO AT WITH OF THE ARROW WATER TAP DRAIN FULL ORDINAL]*")
_STATEMENT = pattern("[NOUN WATER IS EQUALS FULL DRY AT OF ARROW AND COMMA]*")
_FRACTION = re.compile(r"\b(\d{1,99})/(\d{1,99})\b")
_MOST_REORDERED = 4

Said = Pouring | Level


class JugForms(Forms):
    def __init__(self, jugs: Jugs, strict: bool) -> None:
        self.jugs, self.words = jugs, JugWords(jugs)
        self._strict = strict
        self._said = lru_cache(4096)(self._read)
        self._short = lru_cache(4096)(self._short_command)
        self._pour = lru_cache(4096)(partial(pour_of, jugs))

    def listed(self, text: str) -> Written | None:
        """A list of commands or of objects, or a table such as `solve` prints."""
        if found := tables.last_objects(text):
            entries, span = [self._object(entry) for entry in found[0]], found[1:]
        elif lists := lists_in(text) or lists_in(text, of_strings=True):
            if not lists[-1].whole or re.match(r"\W*\d+\W*[,\])]", lists[-1].items[0]):
                return None
            entries = [self._said(re.sub("[,\"']", " ", item[1:-1])) for item in lists[-1].items]
            span = lists[-1].start, lists[-1].end
        elif (rows := printed_rows(text)) is not None:
            entries, span = [self._printed(row) for row in rows], (0, len(text))
        else:
            return None
        if not all(exact and said for said, exact in entries):
            return None
        return self._written([each for said, _ in entries for each in said], *span)

    def notation(self) -> str:
        jugs = zip(self.jugs.names, self.jugs.sizes, strict=True)
        return transcripts.POURS.format(jugs="\n".join(f"- {name} (holds {size})" for name, size in jugs))

    def _object(self, entry: Any) -> tuple[Sequence[Said], bool]:
        match entry:
            case {"from": str(source), "to": str(target), "amount": int(amount)}:
                ends = Jug(By.NAME, (source,)), Jug(By.NAME, (target,))
                return [Pouring(json.dumps(entry, ensure_ascii=False), Tag.POUR, *ends, amount)], True
        return self._said(tables.object_in_words(entry))

    def _printed(self, row: list[str]) -> tuple[Sequence[Said], bool]:
        said, exact = self._said(row[0].replace("\\", "")) if row else ((), False)
        amounts = [re.match(r"\d{1,200}", cell) for cell in row[1 : 1 + len(self.jugs.names)]]
        if len(amounts) < len(self.jugs.names) or not all(amounts):
            return (), False
        named = zip(self.jugs.names, filter(None, amounts), strict=True)
        return [*said, *(Level(Jug(By.NAME, (name,)), int(n[0]), " ".join(row)) for name, n in named)], exact

    def commands(self, text: str, *, among_words: bool = False) -> Written | None:
        entries = list(filter(None, map(str.strip, re.split(r"[,;\n]", text.strip().removesuffix(".")))))
        if entries and all(map(self._short, entries)):
            return Written(partial(self._play_short, entries), len(entries), 0, len(text))
        if len(text) > limits.PROSE_CHARACTERS:
            return None
        lines = (
            part for line in tables.as_steps(plain(text).split("\n")) for part in re.split("[。;]", line)
        )
        said: list[Said] = []
        for part, exact in map(self._said, filter(str.strip, lines)):
            if not (exact or among_words):
                return None
            said += part
        first = next((at for at, each in enumerate(said) if isinstance(each, Pouring)), None)
        return None if first is None else self._written(said[first:], 0, len(text))

    def _short_command(self, words: str) -> tuple[str, str] | None:
        """The source and the target of a command in the short form, whatever the jugs are called."""
        found = _SHORT.fullmatch(words)
        if not found or not all(name in self.jugs.position for name in filter(None, found.groups())):
            return None
        return (TAP, found[1]) if found[1] else (found[2], DRAIN) if found[2] else (found[3], found[4])

    def _play_short(self, commands: list[str], replay: Replay) -> None:
        for words in commands:
            replay.play(words, self._pour(replay.state, *self._short(words) or ()))

    def _read(self, line: str) -> tuple[Sequence[Said], bool]:
        """The commands and the levels on a line, and whether there is nothing else."""
        if ends := self._short(line):
            return [Pouring(line, Tag.POUR, Jug(By.NAME, ends[:1]), Jug(By.NAME, ends[1:]))], True
        if len(line) > limits.PROSE_CHARACTERS:
            return (), False
        line = unmarked(line)
        said: list[Said] = []
        exact = "?" not in line and not re.search(cues.SUPPOSING, line.lower())
        for clause in clauses(re.sub(r"^\d+ (?=[A-Za-z]{4,5}\()", "", line), self.words.tokens):
            is_move = VERB.search(clause.shape) or VERBLESS.fullmatch(clause.shape)
            if is_move and _COMMAND.fullmatch(clause.shape) and not clause.opener:
                try:
                    said.append(command := pouring(clause))
                    exact &= _leaves_nothing_out(command, self.jugs)
                    exact &= self._strict or not (clause.link is Link.BRACKET or self._may_be_loose(command))
                except Unreadable:
                    exact = False
            else:
                said += (facts := stated(clause))
                is_number = clause.shape == Tag.NOUN and clause.tokens[0].value.by is By.FIGURE  # of a state
                exact &= is_number or bool(facts and _STATEMENT.fullmatch(clause.shape))
        return said, exact

    def _may_be_loose(self, command: Pouring) -> bool:
        """In prose, "pour from A" may go on "and fill B"; and with no tap, "fill B" may be from a jug."""
        if command.verb is Tag.POUR:
            return not command.target
        return not (self.jugs.tap or command.source or command.verb is Tag.EMPTY)

    def _written(self, said: Sequence[Said], start: int, end: int) -> Written:
        pourings = [each for each in said if isinstance(each, Pouring)]
        return Written(self._reading(said, pourings), len(pourings), start, end)

    def _reading(self, said: Sequence[Said], pourings: list[Pouring]) -> Reading:
        def reading(replay: Replay) -> None:
            pourer = Pourer(self.jugs, replay, pourings)
            for each in said:
                if isinstance(each, Pouring):
                    pourer.play(each)
                elif not pourer.holds(each):
                    raise Unreadable(each.words, verdicts.DISAGREES)

        return reading

    # States

    def layouts(self, rows: list[Row], keys: list[str], from_start: bool) -> list[Layout]:
        """The order of the jugs is a key's; else the puzzle's, unless the levels fit only another."""
        jugs, width = self.jugs, len(rows[0].values)
        if width != len(jugs.names) or any(isinstance(n, str) for row in rows for n in row.values):
            return []
        if "/" in rows[0].words and all(row.values[-1] in jugs.sizes for row in rows):
            return []  # each is one jug's level, and its size
        if re.search(r"\d ?[^\W\d]", rows[0].labels) and sorted(rows[0].values) == sorted(jugs.sizes):
            return []  # "(5L, 3L)" is a key
        named = next(filter(None, map(self._order_in, keys)), None)
        orders = (
            [named]
            if named
            else list(permutations(range(width)) if width <= _MOST_REORDERED else [range(width)])
        )
        found: list[Layout] = [partial(_levels, jugs, order) for order in orders]
        found = [layout for layout in found if not from_start or layout(rows[0].values) == jugs.start]
        peaks = tuple(map(max, zip(*(row.values for row in rows), strict=True)))
        fitting = [layout for layout in found if all(map(int.__le__, layout(peaks), jugs.sizes))]
        if fitting and fitting[0] is not found[0] and (self._strict or len(fitting) > 1):
            raise Unreadable(rows[-1].words, verdicts.AMBIGUOUS)
        return (fitting or found)[:1]

    def _order_in(self, key: str) -> list[int] | None:
        named = [self._names(token.value) for token in self.words.tokens(key) if token.tag is Tag.NOUN]
        order = list(dict.fromkeys(self.jugs.position[names[0]] for names in named if len(names) == 1))
        return order if len(order) == len(self.jugs.names) else None

    def _names(self, jug: Jug) -> tuple[str, ...]:
        by_position = self.jugs.names[jug.number - 1 : jug.number] if jug.by is By.NUMBER else ()
        return by_position or (of_size(jug.number, self.jugs) if jug.number else jug.names)

    def labelled_rows(self, lines: list[str]) -> Iterator[Row]:
        """ "Jug 1: 0, Jug 2: 3", on one line or on several; or "0/4, 3/3"."""
        jugs = self.jugs
        known: dict[str, int] = {}
        for number, line in enumerate(lines):
            said = [
                Level(Jug(By.QUANTITY, number=int(size)), int(n), line) for n, size in _FRACTION.findall(line)
            ]
            for jug, amount, _ in said or levels(line, self.words.tokens(unmarked(line))):
                names = self._names(jug) if jug else ()
                if len(names) == 1:
                    known[names[0]] = jugs.sizes[jugs.position[names[0]]] if amount is None else amount
            if len(known) == len(jugs.names):
                yield Row(number, line.strip(), tuple(map(known.pop, jugs.names)), ", ".join(jugs.names))

    def move_between(self, before: Levels, after: Levels) -> Pour | None:
        jugs = self.jugs
        changes = {
            name: has - had for name, had, has in zip(jugs.names, before, after, strict=True) if has != had
        }
        if not changes:  # a pour that moves nothing
            return next(
                (pour for pair in jugs.ways_to_pour() if not (pour := jugs.pour(before, *pair)).amount), None
            )
        source = next((name for name, change in changes.items() if change < 0), TAP)
        target = next((name for name, change in changes.items() if change > 0), DRAIN)
        pour = Pour(source, target, max(map(abs, changes.values())))
        return pour if jugs.outcome(before, pour)[0] == after else None


def _leaves_nothing_out(command: Pouring, jugs: Jugs) -> bool:
    """With two jugs, one end of a pour says which the other is."""
    ends = [jug for jug in (command.source, command.target) if jug]
    if any(jug.by in (By.IT, By.OTHER, By.EACH, By.RANK) or len(jug.names) > 1 for jug in ends):
        return False
    return len(ends) == 2 or (len(ends) == 1 and (command.verb is not Tag.POUR or len(jugs.names) == 2))


def _levels(jugs: Jugs, order: Sequence[int], values: Values) -> Levels:
    return Levels.of(jugs.names, (int(n) for _, n in sorted(zip(order, values, strict=True))))

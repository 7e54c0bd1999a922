"""Reading a text that is in an exact form: its steps are played, and the states beside them are checked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from rivercross.answers.exact import forms, frame
from rivercross.answers.exact.crossings import Crossings
from rivercross.answers.exact.forms import Form, Notation
from rivercross.answers.exact.pours import Pours
from rivercross.answers.exact.steps import Layout, NotExact, Row, Shown, Step, Told
from rivercross.answers.reading import (
    AMBIGUOUS,
    DISAGREES,
    NOT_ONE_MOVE,
    TWO_ANSWERS,
    Claim,
    Reading,
    Replay,
    Unreadable,
)
from rivercross.rules import Move, RiverOrJugs, State, by_kind
from rivercross.rules.conditions import BOAT
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

_CLAIM = re.compile(
    r"""["'\[]*+(?:
        (?:it[ ]is[ ]|it's[ ])?(?:impossible|unsolvable) | (?:it[ ])?(?:cannot|can't)[ ]be[ ]done
        | (?:there[ ]is[ ])?no[ _]solution(?:[ ]exists)?
        | (?:此题|本题)?无解 | 做不到 | 办不到 | 不可能
    )[."'\]!。]*+
    | \{"status":[ ]?"impossible",[^\n]*\}
    | \{\s*+"solvable":[ ]?false(?:,\s*+"moves":[ ]?\[\])?\s*+\}""",
    re.IGNORECASE | re.VERBOSE,
)
_PRINTED_CLAIM = re.compile(r"\s*+(?:There is no solution|No solution|无解)[:.。][^\n]*+\s*+")
_UNKNOWNS = ("", "x", "y", "z")  # which label columns without saying what they are
_LABEL_IN_WORDS = re.compile(r"\d{1,9}[ -]?(?:l\b|lit\w+|升)|\b(?!a\b)[A-Za-z]+|和尚|[^\W\x00-\x7f和与及再]+")
_INITIALS = re.compile(r"\b[A-Z]{2,5}\b")  # CMB
_ORDINAL = re.compile(r"(?<!-)\b(?:first|second|third)\b|(?<![优首])先|第[一二三]个", re.IGNORECASE)
_ROWS_SAMPLED = 100  # to tell which layouts make sense


class ExactReader:
    """Reads any number of texts for one puzzle. Unless it is strict, a sole rower need not be named."""

    def __init__(self, puzzle: RiverOrJugs, *, strict: bool) -> None:
        self.puzzle = puzzle
        self._attempt = lru_cache(1024)(puzzle.attempt)  # answers to one puzzle make much the same moves
        self.notation: Notation
        match by_kind(puzzle):
            case River() as river:
                self.notation = Crossings(river, strict=strict)
            case Jugs() as jugs:
                self.notation = Pours(jugs)

    def short_form(self, text: str) -> Reading | None:
        """What a question asks for between its tags; None for any other text."""
        of_jugs = [forms.commands] if isinstance(self.notation, Pours) else []
        return self._first_that_fits([forms.listed, *of_jugs], text)

    def read(self, text: str, around: str = "") -> Reading | None:
        """Any exact form; None for any other text. The words `around` it may hold a key to its columns."""
        body = frame.without_preface(text)
        if body != text and _PRINTED_CLAIM.fullmatch(body):
            return Claim(body.strip())
        every_form = [forms.listed, forms.table, forms.classic, forms.commands, *forms.WITH_ROWS]
        return self._first_that_fits(every_form, body, around)

    def move(self, text: str, state: State) -> Move | None:
        """The move from this state in a text that has just one; None for a text in no exact form."""
        text = frame.unwrapped(text)
        for form, written in (forms.listed, text), (forms.listed, f"[{text}]"), (forms.commands, text):
            with suppress(NotExact):
                match form(written, self.notation):
                    case [Told() as only]:
                        return only.move_from(state)
                raise Unreadable(NOT_ONE_MOVE, text)
        return None

    def _first_that_fits(self, tried: Sequence[Form], written: str, around: str = "") -> Reading | None:
        text = frame.unwrapped(written)
        if _CLAIM.fullmatch(text):
            has_a_total = re.search("[1-9]", written) and not re.search("[1-9]", text)
            return None if has_a_total else Claim(text)
        for form in tried:
            with suppress(NotExact):
                return self._play(form(text, self.notation), around)
        return None

    def _play(self, steps: Sequence[Step], around: str) -> Replay:
        """Play by the most usual layout of the rows, unless only another would solve the puzzle."""
        rows = [step for step in steps if isinstance(step, Row)]
        if not rows:
            return self._play_by(None, steps)
        keys = {row.labels for row in rows if row.labels}
        keys |= {key for key in forms.keys_in(around) if len(key) == len(rows[0].values)}
        usual, *others = self._layouts(rows, keys)
        replay = self._play_by(usual, steps)
        has_key = any(set(key).isdisjoint(_UNKNOWNS) for key in keys)
        if len(rows) == len(steps) and not has_key and self._may_reorder(around, usual):
            raise Unreadable(AMBIGUOUS, around, replay)
        if not replay.solves and any(self._solves_by(layout, steps) for layout in others):
            raise Unreadable(AMBIGUOUS, " ".join(row.words for row in rows[:3]), replay)
        return replay

    def _may_reorder(self, words: str, layout: Layout) -> bool:
        """Whether words such as "monsters first, then monks" may give the columns another order."""
        columns = [name for name in dict.fromkeys(layout.names) if name != BOAT]
        named: list[str] = []
        spelt_out = _INITIALS.sub(lambda initials: " ".join(initials[0]), words)
        for label in dict.fromkeys(_LABEL_IN_WORDS.findall(spelt_out)):
            meant = [name for name in columns if name not in named and self.notation.may_label(label, name)]
            named += meant[:1]  # "m" may be either of monk and monster
        if named != sorted(named, key=columns.index):
            return True
        return named != columns and bool(_ORDINAL.search(words))

    def _solves_by(self, layout: Layout, steps: Sequence[Step]) -> bool:
        with suppress(NotExact, Unreadable):
            return self._play_by(layout, steps).solves
        return False

    def _layouts(self, rows: list[Row], keys: set[tuple[str, ...]]) -> list[Layout]:
        """Those that agree with every label and key; and of those, any under which the rows make sense."""
        width = len(rows[0].values)
        if any(len(row.values) != width or len(row.labels) not in (0, width) for row in rows):
            raise NotExact
        layouts = [
            layout
            for layout in self.notation.layouts(rows[0].values)
            if all(all(map(self._may_label, key, layout.names)) for key in keys) and _boat_fits(layout, rows)
        ]
        if not layouts:
            raise NotExact
        sample = rows[:_ROWS_SAMPLED]
        sensible = [
            layout
            for layout in layouts
            if all(self.notation.is_possible(layout.state(row.values)) for row in sample)
        ]
        return sensible or layouts

    def _may_label(self, label: str, name: str) -> bool:
        return label in _UNKNOWNS or self.notation.may_label(label, name)

    def _play_by(self, layout: Layout | None, steps: Sequence[Step]) -> Replay:
        """Beside moves, a state must be the one that they reach. With no moves, the states imply them."""
        written = [
            Shown(step.words, layout.state(step.values)) if layout and isinstance(step, Row) else step
            for step in steps
        ]
        replay = Replay(self.puzzle, attempt=self._attempt)
        states = [step for step in written if isinstance(step, Shown)]
        if len(states) == len(written) > 0:
            return self._walk(states, replay)
        for step in written:
            if replay.fault:
                break
            if isinstance(step, Told):
                replay.play(step.words, step.move_from(replay.state))
            elif isinstance(step, Shown) and not self.notation.is_same(step.state, replay.state):
                raise Unreadable(DISAGREES, step.words, replay)
        return replay

    def _walk(self, path: list[Shown], replay: Replay) -> Replay:
        is_same = self.notation.is_same
        gives_start = is_same(path[0].state, replay.state)
        for at, (words, state) in enumerate(path, 1):
            if replay.fault or is_same(state, replay.state):  # as in "A -> B" and then "B -> C"
                continue
            if move := self.notation.move_between(replay.state, state):
                replay.play(words, move)
            elif is_same(state, self.puzzle.start):
                raise Unreadable(TWO_ANSWERS, words, replay)
            else:
                no_move = Reason("no_such_move", "no single move leads from the state before to {shown}")
                replay.refuse(words, no_move.given(shown=quoted(words)))
            if replay.fault and at < len(path) and self.puzzle.is_goal(state):
                raise NotExact  # the goal before the path, or a row for each bank
        if len(path) == 1 and not (gives_start and replay.solves):
            raise NotExact  # one state alone is no plan
        if not (gives_start or replay.solves):
            raise NotExact  # the numbers may be anything
        return replay


def _boat_fits(layout: Layout, rows: list[Row]) -> bool:
    """A column for the boat has just two values, whatever they are."""
    return BOAT not in layout.names or len({row.values[layout.names.index(BOAT)] for row in rows}) <= 2

"""Reading a text that is in an exact form: its steps are played, and the states beside them are checked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from rivercross.answers.exact import forms, frame, plain
from rivercross.answers.exact.crossings import Crossings
from rivercross.answers.exact.forms import Form, Notation
from rivercross.answers.exact.pours import Pours
from rivercross.answers.exact.rows import layouts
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
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

# A claim stands alone: what is plain beside a plan, such as "Found 4 solutions", would contradict it.
_CLAIM = re.compile(
    r"""(?:(?:answer|solution|output|答案|答)[ ]?:\s*+)?["'\[]*+(?:
        (?:it[ ]is[ ]|it's[ ])?(?:impossible|unsolvable) | (?:it[ ])?(?:cannot|can't)[ ]be[ ]done
        | (?:there[ ]is[ ])?no[ _]solution(?:[ ]exists|[ ]found)?
        | (?:此题|本题)?无解 | 做不到 | 办不到 | 不可能
    )[."'\]!。]*+
    | \{\s*+"solvable":[ ]?false(?:,\s*+"moves":[ ]?\[\])?\s*+\}
    | \{"status":[ ]"impossible",[ ]"reason":[ ]"(?:[^"\\]|\\.)*+",[ ]"code":.*\}    # from `solve --json`
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PRINTED_CLAIM = re.compile(r"\s*+(?:There is no solution|No solution|无解)[:.。][^\n]*+\s*+")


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

    def read(self, text: str, before: str = "") -> Reading | None:
        """Any exact form; None for any other text. What was said `before` it is a legend to bare rows."""
        body = frame.without_printed_frame(text)
        if body != text and _PRINTED_CLAIM.fullmatch(body):
            return Claim(body.strip())
        return self._first_that_fits(forms.ALL, body, before)

    def move(self, text: str, state: State) -> Move | None:
        """The move from this state in a text that has just one; None for a text in no exact form."""
        text = plain.without_plain_ends(frame.without_markup(text))
        for form, written in (forms.listed, text), (forms.listed, f"[{text}]"), (forms.commands, text):
            with suppress(NotExact):
                match form(written, self.notation):
                    case [Told() as only]:
                        return only.move_from(state)
                raise Unreadable(NOT_ONE_MOVE, text)
        return None

    def _first_that_fits(self, tried: Sequence[Form], text: str, before: str = "") -> Reading | None:
        text = frame.without_markup(text)
        if _CLAIM.fullmatch(text):
            return Claim(text)
        text = plain.without_plain_ends(text)
        for form in tried:
            with suppress(NotExact):
                return self._play(form(text, self.notation), before)
        return None

    def _play(self, steps: Sequence[Step], before: str) -> Replay:
        """Play by the most usual layout of the rows, unless only another would solve the puzzle."""
        rows = [step for step in steps if isinstance(step, Row)]
        if not rows:
            return self._play_by([], steps)
        has_moves = any(isinstance(step, Told) for step in steps)  # which mean the same under any legend
        legend = "" if has_moves else f"{before} {rows[0].legend}"
        usual, *others = layouts(rows, legend, self.notation)
        replay = self._play_by(usual, steps)
        if not replay.solves and any(self._solves_by(layout, steps) for layout in others):
            raise Unreadable(AMBIGUOUS, " ".join(row.words for row in rows[:3]), replay)
        return replay

    def _solves_by(self, layout: Layout, steps: Sequence[Step]) -> bool:
        with suppress(NotExact, Unreadable):
            return self._play_by(layout, steps).solves
        return False

    def _play_by(self, layout: Layout, steps: Sequence[Step]) -> Replay:
        """Beside moves, a state must be the one that they reach. With no moves, the states imply them."""
        written = [
            Shown(step.words, self.notation.state(layout, step.values)) if isinstance(step, Row) else step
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
            elif not self.notation.is_same(step.state, replay.state):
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

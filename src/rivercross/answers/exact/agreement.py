"""One reading of an answer that gives states, and perhaps moves as well. The two must agree."""

from typing import Any

from rivercross.answers import verdicts
from rivercross.answers.exact.forms import Forms
from rivercross.answers.exact.states import Path
from rivercross.answers.replay import Player, Replay, Unreadable


def agreed(forms: Forms, play: Player, told: tuple[Replay, int] | None, path: Path | None) -> Replay | None:
    """`told` is the moves as they were played, and about how many the answer tells of."""
    if not told:
        return _by_states(forms, play, path) if path else None
    said, steps = told
    if not path or not (path.from_start or (steps == len(path.rows) and path.rows[0].words[0] != "|")):
        return said  # its rows of numbers may be anything
    if steps < len(path.rows) - 1:
        return _by_states(forms, play, path)  # its words are remarks on some of the states
    shown = play(forms.walk(path.rows, path.states))
    pairs = enumerate(zip(said.moves, shown.moves, strict=False))
    parting = next((at for at, (one, other) in pairs if one != other), None)
    if said.doubt:
        contradicts = parting is not None or contradicts_itself(said.doubt)
        is_whole = steps <= len(path.rows) + 1 and (shown.solves or shown.fault)
        return _by_states(forms, play, path) if is_whole and not contradicts else said
    if parting is None and len(shown.quotes) > len(said.quotes) and not (said.fault or shown.fault):
        return shown
    if said.fault and shown.solves:
        raise Unreadable(said.quotes[-1], verdicts.DISAGREES)
    fail_alike = said.fault and shown.fault and len(said.quotes) == len(shown.quotes)
    if fail_alike or any(_passes_through(forms, said, states) for states in (path.states, *path.rivals())):
        return said
    at = min(len(said.quotes), len(shown.quotes)) - 1 if parting is None else parting
    raise Unreadable(shown.quotes[at], verdicts.DISAGREES)


def contradicts_itself(doubt: Unreadable) -> bool:
    """Whether the answer was read and says too much, so that no other part of it can settle the doubt."""
    return doubt.code in ("disagrees", "two_answers")


def _by_states(forms: Forms, play: Player, path: Path) -> Replay:
    replay = play(forms.walk(path.rows, path.states))
    # Without the start, or a key to the columns, a failure may only show that they mean something else.
    unsure = not path.from_start and replay.fault and len(replay.quotes) == 1
    rivals = () if replay.solves else path.rivals()
    if unsure or any(play(forms.walk(path.rows, states)).solves for states in rivals):
        raise Unreadable(path.rows[0].words, verdicts.AMBIGUOUS)
    forms.refuse_other_words(path, replay.moves)
    return replay


def _passes_through(forms: Forms, said: Replay, states: list[Any]) -> bool:
    """Whether the moves lead through these states, in order, as far as they are legal."""
    reached = iter(said.states()[1:])
    expected = states[: len(said.legal_moves)] if said.fault else states
    return all(any(forms.is_same(state, each) for each in reached) for state in expected)

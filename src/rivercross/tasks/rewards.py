"""Verdicts as numbers, in the shape that trainers call."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import Any

from rivercross.answers.judging import Judge
from rivercross.answers.reading import Unreadable
from rivercross.answers.reply import last_tags, reply_of
from rivercross.answers.report import Report
from rivercross.loading.entry import Entry
from rivercross.loading.templates import is_json_text, open_template
from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import LoadedPuzzle
from rivercross.support.errors import BadInput
from rivercross.support.limits import ROW_SECONDS
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.values import is_list, plain

_PUZZLES_KEPT = 1024
_finding = Lock()


def reward(completions: Sequence[Any], puzzle: Any, **other_columns: object) -> list[float | None]:
    """Score each completion, a text or chat messages, by the short form in the answer tags that end it.

    `puzzle` is a list beside the completions, or one for all; each is loaded, or what `load` takes.
    An optimal solution or a true claim that there is none earns 1.0, another solution 0.5 * best / cost, and
    the rest 0.0. A claim that the search could not settle earns None. No completion makes it raise.

    >>> jug = {"tap": True, "jugs": {"A": 3}, "goal": {"A": 3}}
    >>> reward(["<answer>fill A</answer>", "<answer>impossible</answer>"], jug)
    [1.0, 0.0]
    """
    if not is_list(completions := plain(completions)):
        raise Entry(completions, "completions").expected(Message("a list"))
    puzzles = list(puzzle) if is_list(puzzle) else [puzzle] * len(completions)
    if len(puzzles) != len(completions):
        raise BadInput(
            Reason(
                "bad_value",
                "{completions:completion|completions} but {puzzles:puzzle|puzzles}; give one puzzle "
                "for each, or one for all",
                completions=len(completions),
                puzzles=len(puzzles),
            )
        )
    judges: dict[object, tuple[Judge, Lock]] = {}
    rewards = []
    for completion, source in zip(completions, puzzles, strict=True):
        key = source if isinstance(source, str) else id(source)
        if key not in judges:
            with _finding:
                judges[key] = _judge_of(_cache_key(source))
        rewards.append(_score(completion, *judges[key]))
    return rewards


def _score(completion: object, judge: Judge, turn: Lock) -> float | None:
    try:
        reply = reply_of(completion)
        tags = last_tags(reply.text)
        if reply.is_data or not tags or tags.words_after:
            return 0.0
        reading = judge.reader.exact.short_form(tags.inside)
    except Unreadable:
        return 0.0
    with turn:
        return 0.0 if reading is None else _worth(judge.report(reading))


def _worth(report: Report) -> float | None:
    if report.correct is None:
        return None
    if report.verdict != "valid":
        return float(report.correct)
    if report.best is None or not report.cost:
        return 0.5
    return 0.5 * report.best / report.cost


def _cache_key(source: Any) -> str | RiverOrJugs:
    """JSON text stands for itself. A file may have changed, so it is read again."""
    if isinstance(source, LoadedPuzzle) or (isinstance(source, str) and is_json_text(source)):
        return source
    return open_template(source).fill({})


@lru_cache(_PUZZLES_KEPT)
def _judge_of(source: str | RiverOrJugs) -> tuple[Judge, Lock]:
    """Threads take turns with a judge, so that just one of them solves its puzzle."""
    puzzle = open_template(source).fill({}) if isinstance(source, str) else source
    return Judge(puzzle, strict=True, timeout=ROW_SECONDS), Lock()

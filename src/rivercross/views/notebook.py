"""Puzzles and results as HTML for Jupyter. Each is short and quick, however large its subject."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate, islice
from typing import Any

from rivercross.answers.report import Report, known_moves, legal_moves
from rivercross.errors import RivercrossError
from rivercross.limits import Meter
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import River
from rivercross.search.results import Impossible, Solution, replay
from rivercross.views import steps
from rivercross.views.graph.canvas import GOAL, PENS, Canvas
from rivercross.views.graph.captions import Captions
from rivercross.views.graph.cards import Cards
from rivercross.views.graph.survey import chart_of
from rivercross.views.graph.svg import to_svg
from rivercross.views.rules import rules_in_words
from rivercross.words import graph as words
from rivercross.words import results
from rivercross.words.phrase import Lang, cut, say

_LANG: Lang = "en"  # as the library's reprs and reasons are
_CELL = "text-align: left; padding: 0.2em 0.6em"
_MOST_ROWS = 30
_MOST_CHARACTERS = 400
_MOST_CELLS = 12  # places or jugs; past this a state is said, not drawn
_PROOF_STATES, _PROOF_EFFORT = 40, 5000


def puzzle_html(puzzle: Any) -> str:
    """The title, a picture of the start, and the rules."""
    if not isinstance(puzzle, River | Jugs):
        return _framed(_paragraph(f"{type(puzzle).__name__}: {words.START.say(_LANG)} {puzzle.start!r}"))
    rules = rules_in_words(puzzle)
    items = "".join(f"<li>{_text(rule)}</li>" for rule in rules[:_MOST_ROWS])
    title = f"<p><b>{_text(puzzle.title)}</b></p>" if puzzle.title else ""
    return _framed(
        title, *_pictures(puzzle, [puzzle.start]), f"<ul>{items}</ul>", _more(len(rules) - _MOST_ROWS)
    )


def solution_html(solution: Solution[Any, Any]) -> str:
    """A table of the first moves, each with the state that it leaves."""
    puzzle, moves = solution.puzzle, solution.moves[:_MOST_ROWS]
    states = _pictures(puzzle, list(islice(replay(solution), len(moves) + 1)))
    if isinstance(puzzle, River | Jugs):
        size = steps.size_in_words(puzzle, solution.length, solution.cost)
        said: list[object] = [steps.move_in_words(puzzle, move) for move in moves]
    else:
        size, said = words.OWN_SIZE(length=solution.length, cost=solution.cost), list(map(str, moves))
    rows = zip(map(str, range(len(states))), ["", *map(_text, said)], states, strict=True)
    table = _table((results.STEP, results.MOVE, words.STATE), rows)
    return _framed(f"<p><b>{_text(size)}</b></p>", table, _more(solution.length - len(moves)))


def impossible_html(impossible: Impossible) -> str:
    """The reason and, if they are few, the states that cannot be left."""
    reason = _paragraph(results.IMPOSSIBLE(reason=impossible.message))
    puzzle = impossible.puzzle
    if not isinstance(puzzle, River | Jugs) or len(steps.headings(puzzle)) > _MOST_CELLS:
        return _framed(reason)
    try:
        chart = chart_of(puzzle, Meter(_PROOF_EFFORT, timeout=1), most=_PROOF_STATES)
    except RivercrossError:
        return _framed(reason)
    return _framed(reason, to_svg(chart, _LANG))


def report_html(report: Report) -> str:
    """The verdict, and how the last steps were read: a wrong step is always the last."""
    puzzle, read = report.puzzle, len(report.quotes)
    verdict = words.VERDICT_AT if report.step else words.VERDICT
    colour = GOAL if report.correct else PENS["plain" if report.correct is None else "unsafe"].colour
    said = _text(verdict(verdict=report.verdict, step=report.step, reason=report.message))
    heading = f'<p style="border-left: 4px solid {colour}; padding-left: 0.6em">{said}</p>'
    if not read:
        return _framed(heading)
    skipped = max(0, read - _MOST_ROWS)
    legal, meant = legal_moves(report), known_moves(report)
    rules: Any = puzzle
    states = list(islice(accumulate(legal, rules.after, initial=puzzle.start), skipped + 1, None))
    pictures = [*_pictures(puzzle, states), f'<b style="color: {colour}">✗</b>']
    moves = [*(steps.move_in_words(puzzle, move) for move in meant[skipped:]), ""]
    rows = (
        (str(skipped + at + 1), _text(quote), _text(moves[at]), pictures[at])
        for at, quote in enumerate(report.quotes[skipped:])
    )
    table = _table((results.STEP, words.WRITTEN_AS, results.MOVE, words.STATE), rows)
    return _framed(heading, _paragraph(words.EARLIER(n=skipped)) if skipped else "", table)


def _pictures(puzzle: Any, states: Sequence[Any]) -> list[str]:
    if not isinstance(puzzle, River | Jugs):
        return [f"<code>{_text(repr(state))}</code>" for state in states]
    captions = Captions(puzzle, _LANG)
    if not states or len(steps.headings(puzzle)) > _MOST_CELLS:
        return [_text(captions.state(state)) for state in states]
    cards, pictures = Cards(captions, states), []
    for state in states:
        sheet = Canvas()
        sheet.add("".join(cards.draw(state, 0, PENS["plain"])), cards.box(0))
        pictures.append(sheet.svg(captions.state(state), margin=1))
    return pictures


def _table(head: Iterable[object], rows: Iterable[Iterable[str]]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f'<{tag} style="{_CELL}">{cell}</{tag}>' for cell in cells) + "</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{row('th', map(_text, head))}</thead><tbody>{body}</tbody></table>"


def _more(left_out: int) -> str:
    return _paragraph(words.MORE_ROWS(n=left_out)) if left_out > 0 else ""


def _paragraph(fact: object) -> str:
    return f"<p>{_text(fact)}</p>"


def _text(fact: object) -> str:
    return escape(cut(say(fact, _LANG), _MOST_CHARACTERS))


def _framed(*parts: str) -> str:
    # Without these classes, Jupyter would typeset a user's $...$ as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

"""Puzzles and results as HTML for Jupyter. Each is short and quick, however large its subject."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

from rivercross.answers.report import Report, known_moves, legal_moves
from rivercross.rules import loaded
from rivercross.rules.puzzle import LoadedPuzzle, M, Puzzle, S
from rivercross.solver.engine import Plan
from rivercross.support.errors import RivercrossError
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message, say
from rivercross.support.text import cut
from rivercross.views.graph.canvas import GOAL, PENS, Canvas
from rivercross.views.graph.captions import captions_of
from rivercross.views.graph.chart import chart_of
from rivercross.views.graph.formats import to_svg
from rivercross.views.graph.layers import Cards
from rivercross.wording import wording_of
from rivercross.wording.base import no_solution

_LANG: Lang = "en"  # as the library's reprs and reasons are
_CELL = "text-align: left; padding: 0.2em 0.6em"
_MOST_ROWS = 30
_MOST_CHARACTERS = 400
_MOST_CELLS = 12  # places or jugs; past this a state is said, not drawn
_PROOF_STATES, _PROOF_EFFORT = 40, 5000


def puzzle_html(subject: object) -> str:
    """The title, a picture of the start, and the rules."""
    puzzle = loaded(subject)
    rules = wording_of(puzzle).rules()
    items = "".join(f"<li>{_text(rule)}</li>" for rule in rules[:_MOST_ROWS])
    title = f"<p><b>{_text(puzzle.title)}</b></p>" if puzzle.title else ""
    return _framed(
        title, *_pictures(puzzle, [puzzle.start]), f"<ul>{items}</ul>", _more(len(rules) - _MOST_ROWS)
    )


def solution_html(puzzle: Puzzle[S, M], plan: Plan[S, M]) -> str:
    """A table of the first moves, each with the state that it leaves."""
    moves = plan.moves[:_MOST_ROWS]
    length = len(plan.moves)
    steps = islice(plan.steps_in(puzzle), len(moves))
    states = _pictures(puzzle, [puzzle.start, *(state for _, state, _ in steps)])
    said: list[object]
    if isinstance(puzzle, LoadedPuzzle):
        size = wording_of(puzzle).size(length, plan.cost)
        said = [wording_of(puzzle).move(move) for move in moves]
    else:
        size = Message("{length:move|moves}, cost {cost}", length=length, cost=plan.cost)
        said = [str(move) for move in moves]
    rows = zip(map(str, range(len(states))), ["", *map(_text, said)], states, strict=True)
    table = _table((Message("step"), Message("move"), Message("state")), rows)
    return _framed(f"<p><b>{_text(size)}</b></p>", table, _more(length - len(moves)))


def impossible_html(puzzle: object, why: Message) -> str:
    """The reason and, if they are few, the states that cannot be left."""
    reason = _paragraph(no_solution(why))
    if not isinstance(puzzle, LoadedPuzzle) or len(wording_of(puzzle).state_headings) > _MOST_CELLS:
        return _framed(reason)
    try:
        chart = chart_of(puzzle, Meter(_PROOF_EFFORT, timeout=1), most=_PROOF_STATES)
    except RivercrossError:
        return _framed(reason)
    return _framed(reason, to_svg(chart, captions_of(puzzle, _LANG)))


def report_html(report: Report) -> str:
    """The verdict, and how the last steps were read: a wrong step is always the last."""
    puzzle = report.puzzle
    read = len(report.quotes)
    verdict = Message("{verdict} at step {step}: {reason}") if report.step else Message("{verdict}: {reason}")
    colour = GOAL if report.correct else PENS["plain" if report.correct is None else "unsafe"].colour
    said = _text(verdict.given(verdict=report.verdict, step=report.step, reason=report.message))
    heading = f'<p style="border-left: 4px solid {colour}; padding-left: 0.6em">{said}</p>'
    if not read:
        return _framed(heading)
    skipped = max(0, read - _MOST_ROWS)
    states = [state for _, state, _ in islice(puzzle.replay(legal_moves(report)), skipped, None)]
    pictures = [*_pictures(puzzle, states), f'<b style="color: {colour}">✗</b>']
    moves = [*(wording_of(puzzle).move(move) for move in known_moves(report)[skipped:]), ""]
    rows = (
        (str(skipped + at + 1), _text(quote), _text(moves[at]), pictures[at])
        for at, quote in enumerate(report.quotes[skipped:])
    )
    table = _table((Message("step"), Message("written as"), Message("move"), Message("state")), rows)
    if skipped:
        heading += _paragraph(Message("After {n:legal move|legal moves}:", n=skipped))
    return _framed(heading, table)


def _pictures(puzzle: object, states: Sequence[Any]) -> list[str]:
    if not isinstance(puzzle, LoadedPuzzle):
        return [f"<code>{_text(repr(state))}</code>" for state in states]
    captions = captions_of(puzzle, _LANG)
    if not states or len(wording_of(puzzle).state_headings) > _MOST_CELLS:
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
    return _paragraph(Message("… and {n} more", n=left_out)) if left_out > 0 else ""


def _paragraph(fact: object) -> str:
    return f"<p>{_text(fact)}</p>"


def _text(fact: object) -> str:
    return escape(cut(say(fact, _LANG), _MOST_CHARACTERS))


def _framed(*parts: str) -> str:
    # Without these classes, Jupyter would typeset a user's $...$ as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

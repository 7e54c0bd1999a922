"""rivercross solve"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from operator import methodcaller
from random import Random
from typing import Any, NamedTuple

import click

from rivercross.api import Impossible, solved
from rivercross.cli import console
from rivercross.cli.options import Call, Exit, clash, needs, option, subcommand
from rivercross.cli.trace import tracing
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.solver.textbook import SEARCHES, SearchReport, solve_by
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message, Text, paragraph
from rivercross.support.reasons import Reason
from rivercross.views import markdown, text
from rivercross.views.classic import Classic
from rivercross.views.step_table import StepTable, summary
from rivercross.views.style import Style, preface
from rivercross.wording import wording_of
from rivercross.wording.base import no_solution
from rivercross.wording.question import IMPOSSIBLE, short_form

_STYLES: dict[str, Style] = {"text": text, "markdown": markdown}  # the formats that are for people


class _Flags(NamedTuple):
    every: bool
    optimal: bool
    limit: int | None
    sample: int | None
    seed: int | None
    search: str | None
    trace: bool
    form: str | None


@subcommand(
    Message("Find an optimal solution, list them all, or say why there is none."),
    "solve --all",
    "solve monks=4 monsters=4",
    "solve monks=5 --all --optimal --limit 2 --format markdown",
    "solve bridge times=1,3,6,8,12 --json",
    "solve couples --sample 2 --seed 7",
    "solve --search astar --trace",
)
@option("--all", "every", says=Message("List every solution."), is_flag=True)
@option("--optimal", says=Message("Only the optimal solutions."), is_flag=True)
@option("--limit", says=Message("List at most N solutions."), type=click.IntRange(1), metavar="N")
@option(
    "--sample",
    says=Message("Pick N optimal solutions at random, all equally likely."),
    type=click.IntRange(1),
    metavar="N",
)
@option("--seed", says=Message("A seed, to repeat the same random choice."), type=int, metavar="S")
@option(
    "--search",
    says=Message("Use this textbook search, and say how many states it expands."),
    type=click.Choice(SEARCHES),
)
@option("--trace", says=Message("Show each state that --search expands."), is_flag=True)
@option(
    "--format",
    "form",
    says=Message("How to print the result."),
    type=click.Choice(["text", "classic", "markdown", "answer"]),
)
def command(call: Call, **options: Any) -> Exit:
    """Load the puzzle, solve it, and print the solution or why there is none."""
    flags = _Flags(**options)
    _refuse_clashes(flags, call)
    puzzle = call.puzzle()
    meter = call.meter()
    form = "json" if call.json else flags.form or "text"
    _print_opening(puzzle, form, call.lang)

    report = None
    with console.searching(meter, call.lang):
        if (flags.every or flags.sample) and _print_many(puzzle, meter, flags, form, call.lang):
            return Exit.DONE
        meter.release(meter.stored)  # where there was nothing to list, one more search finds the reason
        if flags.search:
            with tracing(puzzle, call.lang, _STYLES.get(form)) if flags.trace else nullcontext() as trace:
                found, report = solve_by(flags.search, puzzle, meter, trace)
        else:
            found = solving.solve(puzzle, meter)

    if isinstance(found, Reason):
        _print_impossible(puzzle, found, report, form, call.lang)
        return Exit.NO
    _print_solution(puzzle, found, report, form, call.lang)
    return Exit.DONE


def _refuse_clashes(flags: _Flags, call: Call) -> None:
    if flags.every and flags.sample:
        raise clash("--all", "--sample")
    if call.json and flags.form:
        raise clash("--json", "--format")
    for name, given in (("--all", flags.every), ("--sample", flags.sample), ("--optimal", flags.optimal)):
        if flags.search and given:
            raise clash("--search", name)
    if flags.trace and flags.form in ("classic", "answer"):
        raise clash("--trace", f"--format {flags.form}")
    if flags.trace and not flags.search:
        raise needs("--trace", "--search")
    if flags.limit and not flags.every:
        raise needs("--limit", "--all")
    if flags.seed is not None and not flags.sample:
        raise needs("--seed", "--sample")


def _print_opening(puzzle: RiverOrJugs, form: str, lang: Lang) -> None:
    if form == "classic":
        Classic(puzzle)  # a puzzle that the format cannot show is refused before any search
    if form in _STYLES:
        wording = wording_of(puzzle)
        console.write(preface(wording, lang, _STYLES[form], wording.conventions()))


# One solution, or none


def _print_solution(
    puzzle: RiverOrJugs, plan: Plan[State, Move], report: SearchReport | None, form: str, lang: Lang
) -> None:
    if form not in _STYLES:
        _print_for_programs(puzzle, [plan], form, report)
        return
    wording = wording_of(puzzle)
    console.write("\n")
    _print_steps(StepTable(wording, lang), plan, _STYLES[form])
    size = wording.size(len(plan.moves), plan.cost)
    if report and not report.optimal:
        conclusion = Message("A solution: {size}. This search does not promise the best one.", size=size)
    else:
        conclusion = Message("An optimal solution: {size}.", size=size)
    _print_conclusion(conclusion, report, _STYLES[form], lang)


def _print_impossible(
    puzzle: RiverOrJugs, reason: Reason, report: SearchReport | None, form: str, lang: Lang
) -> None:
    if form == "json":
        console.write_json(Impossible(puzzle, reason, report).to_dict(lang))
    elif form == "answer":
        console.write(IMPOSSIBLE + "\n")
    elif form == "classic":
        console.warn(no_solution(reason).say(lang))
    else:
        _print_conclusion(no_solution(reason), report, _STYLES[form], lang)


def _print_conclusion(conclusion: Text, report: SearchReport | None, style: Style, lang: Lang) -> None:
    if report:
        names = {
            "bfs": Message("Breadth-first search"),
            "dfs": Message("Depth-first search"),
            "ucs": Message("Uniform-cost search"),
            "astar": Message("A* search"),
        }
        work = Message("{search} expanded {n:state|states}.", search=names[report.search], n=report.expanded)
        conclusion = paragraph(conclusion, work)
    console.write(style.paragraph(conclusion.say(lang)))


def _print_steps(table: StepTable[State, Move], plan: Plan[State, Move], style: Style) -> None:
    for part in style.table(table.heading, table.rows(plan)):
        console.stream(part)


# Many solutions. Each of these returns whether there were any.


def _print_many(puzzle: RiverOrJugs, meter: Meter, flags: _Flags, form: str, lang: Lang) -> bool:
    if flags.sample:
        plans = _first(flags.sample, solving.sample(puzzle, meter, Random(flags.seed)))
        counted = Message("{n:optimal solution|optimal solutions} drawn at random")
    elif flags.optimal:
        plans = _first(flags.limit, solving.list_optimal(puzzle, meter))
        counted = Message("{n:optimal solution|optimal solutions}")
    elif form == "classic":
        return _print_each(Classic(puzzle).all_blocks(meter, flags.limit))
    else:
        plans = _first(flags.limit, solving.list_all(puzzle, meter))
        counted = Message("{n:solution|solutions}")
    if form not in _STYLES:
        return _print_for_programs(puzzle, plans, form)

    style = _STYLES[form]
    wording = wording_of(puzzle)
    table = StepTable(wording, lang)
    sizes: Counter[tuple[int, int]] = Counter()
    for n, plan in enumerate(plans, 1):
        sizes[len(plan.moves), plan.cost] += 1
        heading = Message("Solution {n}: {size}", n=n, size=wording.size(len(plan.moves), plan.cost))
        console.write(style.heading(heading.say(lang)))
        _print_steps(table, plan, style)
    if not sizes:
        return False
    conclusion = summary(wording, sizes, counted)
    if sizes.total() == flags.limit:
        conclusion = paragraph(conclusion, Message("Stopped at the limit; there may be more."))
    _print_conclusion(conclusion, None, style, lang)
    return True


def _print_for_programs(
    puzzle: RiverOrJugs, plans: Iterable[Plan[State, Move]], form: str, report: SearchReport | None = None
) -> bool:
    if form == "classic":
        return _print_each(map(Classic(puzzle).block, plans))
    if form == "answer":
        return _print_each(short_form(puzzle, plan.moves) + "\n" for plan in plans)
    as_json = lru_cache(1024)(methodcaller("to_dict"))  # solutions make the same few moves again and again
    solutions = (solved(list(map(as_json, plan.moves)), plan.cost, report) for plan in plans)
    return _print_each(map(console.json_line, solutions))


def _print_each(blocks: Iterable[str | bytes]) -> bool:
    printed_any = False
    for block in blocks:
        console.stream(block)
        printed_any = True
    return printed_any


def _first(limit: int | None, plans: Iterator[Plan[State, Move]]) -> Iterator[Plan[State, Move]]:
    if limit is None:
        return plans
    return (plan for _, plan in zip(range(limit), plans, strict=False))  # `islice` refuses a huge limit

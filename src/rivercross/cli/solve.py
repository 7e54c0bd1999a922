"""rivercross solve. What only `--search` needs is imported when it is asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import methodcaller
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from rivercross.api import Impossible, solved
from rivercross.cli import console
from rivercross.cli.options import Call, Exit, clash, needs, option, subcommand
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.solver.search import INFORMED, SEARCHES, heuristic_unused
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message, Text, paragraph
from rivercross.support.reasons import Reason
from rivercross.views.classic import Classic
from rivercross.views.step_table import StepTable, summary
from rivercross.views.style import MARKDOWN, PLAIN, Style, preface
from rivercross.views.tuples import tuple_key
from rivercross.wording import wording_of
from rivercross.wording.base import no_solution
from rivercross.wording.question import impossible_form, short_form

if TYPE_CHECKING:
    from rivercross.solver.heuristics import OwnHeuristic
    from rivercross.solver.textbook import SearchReport
    from rivercross.views.graph.captions import Captions

_STYLES = {"text": PLAIN, "markdown": MARKDOWN}  # the formats that are for people


class _Flags(NamedTuple):
    every: bool
    optimal: bool
    limit: int | None
    sample: int | None
    seed: int | None
    search: str | None
    heuristic: str | None
    trace: bool
    tuples: bool
    form: str | None


class _Output(NamedTuple):
    """What is printed about, and how."""

    puzzle: RiverOrJugs
    form: str
    lang: Lang
    tuples: bool

    @property
    def style(self) -> Style | None:
        """None for the formats that are for programs."""
        return _STYLES.get(self.form)

    @property
    def captions(self) -> Captions[State, Move]:
        """How a state is named in one line."""
        from rivercross.views.graph.captions import captions_of

        return captions_of(self.puzzle, self.lang, tuples=self.tuples)


@subcommand(
    Message("Find an optimal solution, list them all, or say why there is none."),
    "solve --all",
    "solve monks=4 monsters=4",
    "solve monks=5 --all --optimal --limit 2 --format markdown",
    "solve bridge times=1,3,6,8,12 --json",
    "solve couples --sample 2 --seed 7",
    "solve --search all",
    "solve --search astar --heuristic total/2 --trace --tuples",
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
    says=Message("Use this textbook search, and say how many states it expands; or compare them all."),
    type=click.Choice([*SEARCHES, "all"]),
)
@option(
    "--heuristic",
    says=Message("Your own heuristic for greedy and astar: a formula about the first place, or the jugs."),
    metavar="EXPR",
)
@option("--trace", says=Message("Show each state that --search expands."), is_flag=True)
@option("--tuples", says=Message("Write states as tuples, such as (3,3,1)."), is_flag=True)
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
    output = _Output(puzzle, "json" if call.json else flags.form or "text", call.lang, flags.tuples)
    heuristic = None
    if flags.heuristic is not None:
        from rivercross.solver.heuristics import OwnHeuristic

        heuristic = OwnHeuristic(
            puzzle, flags.heuristic
        )  # a bad formula is refused before anything is printed
    _print_opening(output)
    if flags.search == "all":
        from rivercross.cli.comparison import compare

        return compare(call, output.captions, heuristic, output.style)

    report = None
    with call.searching() as meter:
        if (flags.every or flags.sample) and _print_many(output, meter, flags):
            return Exit.DONE
        meter.release(meter.stored)  # where there was nothing to list, one more search finds the reason
        if flags.search:
            found, report = _search(flags.search, heuristic, output, meter, traced=flags.trace)
        else:
            found = solving.solve(puzzle, meter)

    if isinstance(found, Reason):
        _print_impossible(output, found, report)
        return Exit.NO
    _print_solution(output, found, report)
    return Exit.DONE


def _refuse_clashes(flags: _Flags, call: Call) -> None:
    if flags.every and flags.sample:
        raise clash("--all", "--sample")
    if call.json and flags.form:
        raise clash("--json", "--format")
    for name, given in (("--all", flags.every), ("--sample", flags.sample), ("--optimal", flags.optimal)):
        if flags.search and given:
            raise clash("--search", name)
    for name, given in (
        ("--trace", flags.trace),
        ("--tuples", flags.tuples),
        ("--search all", flags.search == "all"),
    ):
        if given and flags.form in ("classic", "answer"):
            raise clash(name, f"--format {flags.form}")
    if flags.trace and flags.search == "all":
        raise clash("--trace", "--search all")
    if flags.trace and not flags.search:
        raise needs("--trace", "--search")
    if flags.heuristic is not None and flags.search not in (*INFORMED, "all"):
        raise heuristic_unused()
    if flags.limit and not flags.every:
        raise needs("--limit", "--all")
    if flags.seed is not None and not flags.sample:
        raise needs("--seed", "--sample")


def _print_opening(output: _Output) -> None:
    """The rules. A puzzle that cannot be shown as asked is refused here, before any search."""
    if output.form == "classic":
        Classic(output.puzzle)
    notes = []
    if output.tuples:
        notes.append(Message("A state is written as {key}.", key=tuple_key(output.puzzle, output.lang)))
    if output.style:
        wording = wording_of(output.puzzle)
        console.write(preface(wording, output.lang, output.style, wording.conventions(), *notes))


def _search(
    name: str, heuristic: OwnHeuristic[State] | None, output: _Output, meter: Meter, *, traced: bool
) -> tuple[Plan[State, Move] | Reason, SearchReport[State]]:
    from rivercross.cli.trace import Trace
    from rivercross.solver.textbook import solve_by

    if not traced:
        return solve_by(name, output.puzzle, meter, heuristic)
    trace = Trace(name, heuristic, output.captions, output.style)
    try:
        return solve_by(name, output.puzzle, meter, heuristic, trace.add)
    finally:
        trace.flush()


# One solution, or none


def _print_solution(output: _Output, plan: Plan[State, Move], report: SearchReport[State] | None) -> None:
    if not output.style:
        _print_for_programs(output, [plan], report)
        return
    wording = wording_of(output.puzzle)
    console.write("\n")
    _print_steps(StepTable(wording, output.lang, tuples=output.tuples), plan, output.style)
    size = wording.size(len(plan.moves), plan.cost)
    if report and not report.optimal:
        conclusion = Message("A solution: {size}. This search does not promise the best one.", size=size)
    else:
        conclusion = Message("An optimal solution: {size}.", size=size)
    _print_conclusion(output, output.style, conclusion, report)


def _print_impossible(output: _Output, reason: Reason, report: SearchReport[State] | None) -> None:
    if output.style:
        _print_conclusion(output, output.style, no_solution(reason), report)
    elif output.form == "json":
        work = report.to_dict() if report else None
        console.write_json(Impossible(output.puzzle, reason, work).to_dict(output.lang))
    elif output.form == "answer":
        console.write(impossible_form() + "\n")
    else:
        console.warn(no_solution(reason).say(output.lang))


def _print_conclusion(
    output: _Output, style: Style, conclusion: Text, report: SearchReport[State] | None
) -> None:
    if not report:
        console.write(style.paragraph(conclusion.say(output.lang)))
        return
    from rivercross.views.search_report import verdicts, work_done

    console.write(style.paragraph(paragraph(conclusion, work_done(report)).say(output.lang)))
    if report.findings:
        console.write(style.paragraph(verdicts(report.findings, output.captions).say(output.lang)))


def _print_steps(table: StepTable[State, Move], plan: Plan[State, Move], style: Style) -> None:
    for part in style.table(table.heading, table.rows(plan)):
        console.stream(part)


# Many solutions. Each of these returns whether there were any.


def _print_many(output: _Output, meter: Meter, flags: _Flags) -> bool:
    puzzle = output.puzzle
    if flags.sample:
        plans = _first(flags.sample, solving.sample(puzzle, meter, Random(flags.seed)))
        counted = Message("{n:optimal solution|optimal solutions} drawn at random")
    elif flags.optimal:
        plans = _first(flags.limit, solving.list_optimal(puzzle, meter))
        counted = Message("{n:optimal solution|optimal solutions}")
    elif output.form == "classic":
        return _print_each(Classic(puzzle).all_blocks(meter, flags.limit))
    else:
        plans = _first(flags.limit, solving.list_all(puzzle, meter))
        counted = Message("{n:solution|solutions}")
    if not output.style:
        return _print_for_programs(output, plans)

    wording = wording_of(puzzle)
    table = StepTable(wording, output.lang, tuples=output.tuples)
    sizes: Counter[tuple[int, int]] = Counter()
    for n, plan in enumerate(plans, 1):
        sizes[len(plan.moves), plan.cost] += 1
        heading = Message("Solution {n}: {size}", n=n, size=wording.size(len(plan.moves), plan.cost))
        console.write(output.style.heading(heading.say(output.lang)))
        _print_steps(table, plan, output.style)
    if not sizes:
        return False
    conclusion = summary(wording, sizes, counted)
    if sizes.total() == flags.limit:
        conclusion = paragraph(conclusion, Message("Stopped at the limit; there may be more."))
    _print_conclusion(output, output.style, conclusion, None)
    return True


def _print_for_programs(
    output: _Output, plans: Iterable[Plan[State, Move]], report: SearchReport[State] | None = None
) -> bool:
    if output.form == "classic":
        return _print_each(map(Classic(output.puzzle).block, plans))
    if output.form == "answer":
        return _print_each(short_form(output.puzzle, plan.moves) + "\n" for plan in plans)
    as_json = lru_cache(1024)(methodcaller("to_dict"))  # solutions make the same few moves again and again
    work = report.to_dict() if report else None
    solutions = (solved(list(map(as_json, plan.moves)), plan.cost, work) for plan in plans)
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

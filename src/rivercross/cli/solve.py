"""rivercross solve"""

from collections.abc import Iterator
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace
from typing import Any

import click

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, option, subcommand
from rivercross.cli.printers import AnswerPrinter, ClassicPrinter, JsonPrinter, Printer, ProsePrinter
from rivercross.rules import RiverOrJugs
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.solver.textbook import SEARCHES, solve_by
from rivercross.support.errors import BadInput
from rivercross.support.limits import Meter
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason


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
    flags = _Flags(**options)
    flags.check(call)
    puzzle, meter = call.puzzle(), call.meter()
    printer = _printer(puzzle, call, flags)
    with console.searching(meter, call.lang):
        if (flags.every or flags.sample) and _print_many(puzzle, meter, flags, printer):
            return Exit.DONE
        meter.release(meter.stored)  # where there was nothing to list, one more search finds the reason
        if flags.search:
            with printer.tracing() if flags.trace else nullcontext() as observe:
                found, report = solve_by(flags.search, puzzle, meter, observe)
        else:
            found, report = solving.solve(puzzle, meter), None
    if isinstance(found, Plan):
        printer.solutions([found], report)
        return Exit.DONE
    printer.impossible(found, report)
    return Exit.NO


class _Flags(SimpleNamespace):
    every: bool
    optimal: bool
    limit: int | None
    sample: int | None
    seed: int | None
    search: str | None
    trace: bool
    form: str | None

    def check(self, call: Call) -> None:
        for wrong, fault, one, other in (
            (
                self.every and self.sample,
                Reason("usage", "{one} cannot go with {other}"),
                "--all",
                "--sample",
            ),
            (call.json and self.form, Reason("usage", "{one} cannot go with {other}"), "--json", "--format"),
            (
                self.search and self.every,
                Reason("usage", "{one} cannot go with {other}"),
                "--search",
                "--all",
            ),
            (
                self.search and self.sample,
                Reason("usage", "{one} cannot go with {other}"),
                "--search",
                "--sample",
            ),
            (
                self.search and self.optimal,
                Reason("usage", "{one} cannot go with {other}"),
                "--search",
                "--optimal",
            ),
            (
                self.trace and self.form in ("classic", "answer"),
                Reason("usage", "{one} cannot go with {other}"),
                "--trace",
                f"--format {self.form}",
            ),
            (self.trace and not self.search, Reason("usage", "{one} needs {other}"), "--trace", "--search"),
            (self.limit and not self.every, Reason("usage", "{one} needs {other}"), "--limit", "--all"),
            (
                self.seed is not None and not self.sample,
                Reason("usage", "{one} needs {other}"),
                "--seed",
                "--sample",
            ),
        ):
            if wrong:
                raise BadInput(fault.given(one=one, other=other))


def _printer(puzzle: RiverOrJugs, call: Call, flags: _Flags) -> Printer:
    if call.json:
        return JsonPrinter(puzzle, call.lang)
    if flags.form == "answer":
        return AnswerPrinter(puzzle)
    if flags.form == "classic":
        return ClassicPrinter(puzzle, call.lang)
    listed = (
        Message("{n:optimal solution|optimal solutions}")
        if flags.optimal
        else Message("{n:solution|solutions}")
    )
    found = (
        listed
        if flags.every
        else Message("{n:optimal solution|optimal solutions} drawn at random")
        if flags.sample
        else None
    )
    return ProsePrinter(puzzle, call.lang, flags.form, found, flags.limit)


def _print_many(puzzle: RiverOrJugs, meter: Meter, flags: _Flags, printer: Printer) -> bool:
    """Returns whether there were any."""
    if flags.sample:
        return printer.solutions(_first(flags.sample, solving.sample(puzzle, meter, Random(flags.seed))))
    if flags.optimal:
        return printer.solutions(_first(flags.limit, solving.list_optimal(puzzle, meter)))
    if isinstance(printer, ClassicPrinter):
        return printer.blocks(printer.view.all_blocks(meter, flags.limit))
    return printer.solutions(_first(flags.limit, solving.list_all(puzzle, meter)))


def _first(limit: int | None, paths: Iterator[Plan]) -> Iterator[Plan]:
    return (path for _, path in zip(range(limit), paths, strict=False)) if limit else paths

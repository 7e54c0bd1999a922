"""rivercross solve"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import click

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, option, subcommand
from rivercross.errors import BadInput
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import River
from rivercross.search import solving
from rivercross.search.results import Impossible, Solution
from rivercross.words import commands
from rivercross.words import results as words
from rivercross.words.phrase import SPACE, Lang, Phrase, Series

Solutions = Iterable[Solution[Any, Any]]


@subcommand(
    commands.SOLVE,
    "solve --all",
    "solve monks=4 monsters=4",
    "solve monks=5 --all --optimal --limit 2 --format markdown",
    "solve bridge times=1,3,6,8,12 --json",
    "solve couples --sample 2 --seed 7",
)
@option("--all", "every", says=commands.ALL, is_flag=True)
@option("--optimal", says=commands.OPTIMAL, is_flag=True)
@option("--limit", says=commands.LIMIT, type=click.IntRange(1), metavar="N")
@option("--sample", says=commands.SAMPLE, type=click.IntRange(1), metavar="N")
@option("--seed", says=commands.SEED, type=int, metavar="S")
@option("--format", "form", says=commands.FORMAT, type=click.Choice(["text", "classic", "markdown"]))
def command(
    call: Call,
    every: bool,
    optimal: bool,
    limit: int | None,
    sample: int | None,
    seed: int | None,
    form: str | None,
) -> Exit:
    for wrong, fault, one, other in (
        (every and sample, commands.CLASH, "--all", "--sample"),
        (call.json and form, commands.CLASH, "--json", "--format"),
        (limit and not every, commands.NEEDS, "--limit", "--all"),
        (seed is not None and not sample, commands.NEEDS, "--seed", "--sample"),
    ):
        if wrong:
            raise BadInput(fault(one=one, other=other))
    puzzle, meter = call.puzzle(), call.meter()
    printer: _Json | _Classic | _Prose
    if call.json:
        printer = _Json(call.lang)
    elif form == "classic":
        printer = _Classic(puzzle, call.lang)
    elif every:
        printer = _Prose(puzzle, call.lang, form, words.FOUND_OPTIMAL if optimal else words.FOUND, limit)
    else:
        printer = _Prose(puzzle, call.lang, form, words.DRAWN if sample else None, limit)
    with console.searching(meter, call.lang):
        if isinstance(printer, _Classic) and every and not optimal:
            printed = printer.blocks(printer.view.all_blocks(meter, limit))
        elif sample:
            printed = printer.solutions(solving.sample(puzzle, meter, sample, seed))
        elif every:
            printed = printer.solutions(_first(limit, solving.solutions(puzzle, meter, optimal=optimal)))
        else:
            printed = False
        if printed:
            return Exit.DONE
        meter.release(meter.stored)
        result = solving.solve(puzzle, meter)
    if isinstance(result, Impossible):
        printer.impossible(result)
        return Exit.NO
    printer.solutions([result])
    return Exit.DONE


def _first(limit: int | None, solutions: Iterator[Solution[Any, Any]]) -> Solutions:
    return (solution for _, solution in zip(range(limit), solutions, strict=False)) if limit else solutions


class _Json:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang

    def solutions(self, solutions: Solutions) -> bool:
        solution = None
        for solution in solutions:
            console.write_json(solution.to_dict())
        return solution is not None

    def impossible(self, proof: Impossible) -> None:
        console.write_json(proof.to_dict(self.lang))


class _Classic:
    def __init__(self, puzzle: River | Jugs, lang: Lang) -> None:
        from rivercross.views.classic import Classic

        self.view, self.lang = Classic(puzzle), lang

    def solutions(self, solutions: Solutions) -> bool:
        return self.blocks(map(self.view.block, solutions))

    def blocks(self, blocks: Iterable[bytes]) -> bool:
        block = None
        for block in blocks:
            console.write(block)
        return block is not None

    def impossible(self, proof: Impossible) -> None:
        console.warn(words.IMPOSSIBLE(reason=proof.message).say(self.lang))


class _Prose:
    """`found` is how to sum up a list; without it there is one optimal solution."""

    def __init__(
        self, puzzle: River | Jugs, lang: Lang, form: str | None, found: Phrase | None, limit: int | None
    ) -> None:
        from rivercross.views import markdown, prose, text

        self.puzzle, self.lang, self.found, self.limit = puzzle, lang, found, limit
        self.style: prose.Style = markdown if form == "markdown" else text
        console.write(prose.preface(puzzle, lang, self.style))

    def solutions(self, solutions: Solutions) -> bool:
        from rivercross.views import steps, tables

        table, sizes = tables.StepTable(self.puzzle, self.lang), Counter[tuple[int, int]]()
        for n, solution in enumerate(solutions, 1):
            sizes[solution.length, solution.cost] += 1
            size = steps.size_in_words(self.puzzle, solution.length, solution.cost)
            console.write(
                self.style.heading(words.SOLUTION(n=n, size=size).say(self.lang)) if self.found else "\n"
            )
            for part in self.style.table(table.heading, table.rows(solution)):
                console.write(part)
        if sizes:
            last = tables.summary(self.puzzle, sizes, self.found) if self.found else words.OPTIMAL(size=size)
            stopped = [words.STOPPED] if sizes.total() == self.limit else []
            console.write(self.style.paragraph(Series((last, *stopped), SPACE).say(self.lang)))
        return bool(sizes)

    def impossible(self, proof: Impossible) -> None:
        console.write(self.style.paragraph(words.IMPOSSIBLE(reason=proof.message).say(self.lang)))

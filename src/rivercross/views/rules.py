"""A puzzle said back in words, with the conventions that change its answers."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rivercross.puzzles.cast import Kind, sparse
from rivercross.puzzles.condition_words import statement
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import River
from rivercross.views.steps import cost_in_words, headings, measure
from rivercross.words import rules as words
from rivercross.words.phrase import CLAUSE, SPACE, Series, Text, listed


def rules_in_words(puzzle: River | Jugs, *, named: bool = False) -> list[Text]:
    """One line for each matter, without the title."""
    lines = _river(puzzle, named) if isinstance(puzzle, River) else _jugs(puzzle)
    cost: list[Text] = [words.BEST_IS[measure(puzzle)]]
    if puzzle.max_cost is not None:
        cost.append(words.MAX_COST(max_cost=cost_in_words(puzzle, puzzle.max_cost)))
    return [*lines, Series((*cost, words.NO_REPEATS), SPACE)]


def _river(river: River, named: bool) -> Iterator[Text]:
    cast = river.cast
    crowds = [(place, sparse(group)) for place, group in enumerate(river.start.groups) if any(group)]
    start = [words.WHO_AT(who=cast.describe(load), at=river.at(place)) for place, load in crowds]
    yield words.START(who=_clauses([*start, words.BOAT_AT[river.scene](at=river.at(river.start.boat))]))
    yield words.GOAL(who=_clauses(_goal(river)))
    places = headings(river)
    if river.routes is not None:
        pairs = sorted(map(sorted, river.routes))
        routes = [words.ROUTE(one=places[one], other=places[other]) for one, other in pairs]
        yield words.ROUTES(routes=listed(routes or [words.NONE], None))
    elif len(places) > 2:
        yield words.ALL_ROUTES(places=listed(places, None))
    yield words.LOADS(limits=_clauses(_boat(river)))
    if river.timed:
        yield words.TIMES(times=_figures((kind, kind.time or 0) for kind in (*cast.singles, *cast.roles)))
    for rule in river.rules:
        because = words.BECAUSE(because=rule.because) if rule.because else ""
        where = words.WHERE[rule.on_land, rule.in_boat]
        yield (words.NEVER_IN_FAMILY if rule.per_family else words.NEVER)(
            where=where, condition=statement(rule.condition, cast), because=because
        )
    conventions = [words.ON_ARRIVAL] * any(rule.on_land for rule in river.rules)
    if named:
        conventions.append(words.ALL_NAMED)
    else:
        conventions += [words.INTERCHANGEABLE] * (max(cast.everyone) > 1)
        conventions += [words.FAMILIES_NAMED] * (cast.families > 0)
    if conventions:
        yield Series(tuple(conventions), SPACE)


def _goal(river: River) -> Iterator[Text]:
    for place, wanted in groupby(river.goal.wanted, lambda entry: entry[0]):
        numbers = {name: n for _, name, n in wanted}
        asked = [(kind, numbers[name]) for name, kind in river.cast.by_name.items() if name in numbers]
        whole = all(n == kind.number for kind, n in asked)
        if whole and place == river.gathering:
            yield words.EVERYONE_AT(at=river.at(place))
        else:
            phrase = words.WHO_AT if whole else words.EXACTLY_AT
            yield phrase(who=listed(kind.counted(n) for kind, n in asked), at=river.at(place))
    if river.goal.boat is not None:
        yield words.BOAT_AT[river.scene](at=river.at(river.goal.boat))
    named = {name for _, name, _ in river.goal.wanted}
    if any(kind.number and not named & {kind.name, kind.role} for kind in river.cast.kinds):
        yield words.OTHERS_FREE


def _boat(river: River) -> Iterator[Text]:
    boat, cast = river.boat, river.cast
    yield words.ANY_NUMBER if boat.seats is None else words.SEATS(seats=boat.seats)
    if boat.max_weight is not None:
        weights = _figures((kind, kind.weight) for kind in (*cast.singles, *cast.roles))
        yield words.MAX_WEIGHT(limit=boat.max_weight, weights=weights)
    if boat.rowers is None:
        yield words.CREW(crew=boat.crew)
    else:
        rowers = (kind.label for name, kind in cast.by_name.items() if name in boat.rowers)
        yield words.ROWERS(crew=boat.crew, rowers=listed(rowers, None))


def _jugs(jugs: Jugs) -> Iterator[Text]:
    def levels(amounts: Iterable[int | None]) -> list[Text]:
        pairs = zip(jugs.names, amounts, strict=True)
        return [words.LEVEL(jug=name, level=level) for name, level in pairs if level is not None]

    sizes = (words.HOLDS(jug=name, size=size) for name, size in zip(jugs.names, jugs.sizes, strict=True))
    yield words.JUGS(jugs=listed(sizes, None))
    yield words.START(who=listed(levels(jugs.start), None))
    amounts = ((words.IN_ANY, jugs.goal.any), (words.IN_ALL, jugs.goal.total))
    loose = [phrase(level=level) for phrase, level in amounts if level is not None]
    yield words.GOAL(who=listed([*levels(jugs.goal.levels), *loose], None))
    yield Series((words.POURS, words.TAP if jugs.tap else words.NO_TAP), SPACE)


def _figures(figures: Iterable[tuple[Kind, int]]) -> Text:
    return listed((words.FIGURE(who=kind.label, figure=figure) for kind, figure in figures), None)


def _clauses(parts: Iterable[Text]) -> Text:
    return Series(tuple(parts), CLAUSE)

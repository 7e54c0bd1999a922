"""States and moves in few enough words to fit a picture, and the sentences that go with it."""

from functools import cached_property

from rivercross.puzzles.cast import Kind, Load, sparse
from rivercross.puzzles.jugs import DRAIN, TAP, Jugs, Pour
from rivercross.puzzles.river import Crossing, River
from rivercross.views.graph.chart import Chart, State
from rivercross.views.steps import cost_in_words
from rivercross.words import graph as words
from rivercross.words import nouns, reasons, results
from rivercross.words.phrase import COMMA, SPACE, Label, Lang, Series, Text, cut, listed

_MOST_NAMES = 24
_LONGEST_NAME = 40


class Captions:
    def __init__(self, puzzle: River | Jugs, lang: Lang) -> None:
        self.puzzle, self.lang = puzzle, lang
        self.comma = COMMA.say(lang)

    @property
    def title(self) -> str:
        return (self.puzzle.title or words.TITLE).say(self.lang)

    def cells(self, state: State) -> list[list[str]]:
        """Who is at each place, or the level of each jug."""
        if isinstance(self.puzzle, Jugs):
            return [[str(level)] for level in state]
        return [self._names(self.puzzle, sparse(group)) for group in state.groups]

    def state(self, state: State) -> str:
        """One line: "2 monks, 1 monster [boat] | 1 monk, 2 monsters", or "3, 5, 0"."""
        if isinstance(self.puzzle, Jugs):
            return ", ".join(map(str, state))
        cells = [self.comma.join(names) or nouns.NOBODY.say(self.lang) for names in self.cells(state)]
        cells[state.boat] += f" [{self.boat.say(self.lang)}]"
        return " | ".join(cells)

    def move(self, move: Crossing | Pour, *, either_way: bool = False) -> list[str]:
        """The parts of a move's label, which ends with its cost where costs differ."""
        puzzle = self.puzzle
        if isinstance(move, Crossing):
            assert isinstance(puzzle, River)
            parts, priced = self._names(puzzle, puzzle.load_of(move)), puzzle.timed
            cost = puzzle.cost(move)
        else:
            assert isinstance(puzzle, Jugs)
            parts, priced, cost = [self._pour(move, either_way)], puzzle.by_volume, move.amount
        return [*parts[:-1], f"{parts[-1]} ({cost})"] if priced else parts

    def tags(self, chart: Chart, at: int) -> list[str]:
        tags = [words.START] * (at == 0) + [words.GOAL] * (at in chart.goals)
        return [tag.say(self.lang) for tag in tags]

    @property
    def boat(self) -> Text:
        return words.TORCH if isinstance(self.puzzle, River) and self.puzzle.scene == "bridge" else words.BOAT

    def how_to_read(self) -> list[Text]:
        """What a state's box shows, and what the short names stand for."""
        puzzle = self.puzzle
        if isinstance(puzzle, Jugs):
            return [words.BOX_OF_JUGS(jugs=listed(puzzle.names))] + [words.COSTS] * puzzle.by_volume
        places = listed(map(puzzle.place_label, range(len(puzzle.places))))
        notes: list[Text] = [words.BOX_OF_PLACES(places=places, boat=self.boat)]
        if short := self._short_roles:
            pairs = (words.STANDS_FOR(short=short[role.name], long=role.label) for role in puzzle.cast.roles)
            notes.append(listed(pairs, None))
        return notes + [words.COSTS] * puzzle.timed

    def _pour(self, pour: Pour, either_way: bool) -> str:
        source, target = cut(pour.source, _LONGEST_NAME), cut(pour.target, _LONGEST_NAME)
        if either_way:
            jug = target if pour.source == TAP else source if pour.target == DRAIN else None
            return words.FILL_OR_EMPTY(jug=jug).say(self.lang) if jug else f"{source}↔{target}"
        if pour.source == TAP:
            return results.FILL(target=target).say(self.lang)
        return results.EMPTY(source=source).say(self.lang) if pour.target == DRAIN else f"{source}→{target}"

    def _names(self, river: River, load: Load) -> list[str]:
        names = [self._name(river.cast.kinds[at], n) for at, n in load[:_MOST_NAMES]]
        return names + [f"+{sum(n for _, n in load[_MOST_NAMES:])}"] * (len(load) > _MOST_NAMES)

    def _name(self, kind: Kind, n: int) -> str:
        if short := self._short_roles.get(kind.role):
            return f"{short.say(self.lang)}{kind.family}"
        return cut(kind.counted(n).say(self.lang), _LONGEST_NAME)

    @cached_property
    def _short_roles(self) -> dict[str, Label]:
        """A letter for each role, such as H and W, if that tells them apart."""
        roles = self.puzzle.cast.roles if isinstance(self.puzzle, River) else ()
        initials = [role.label.say(self.lang)[:1].upper() for role in roles]
        aliases = [next((alias for alias in role.aliases if len(alias) == 1), "") for role in roles]
        for letters in (initials, aliases):
            if all(letters) and len(set(letters)) == len(roles):
                return {role.name: Label(letter, letter) for role, letter in zip(roles, letters, strict=True)}
        return {}


def verdict(chart: Chart) -> Text:
    """What the chart shows of the puzzle, in a sentence or two."""
    puzzle, states = chart.puzzle, len(chart.reachable)
    if 0 in chart.unsafe:
        return results.IMPOSSIBLE(reason=puzzle.obstacle())
    if chart.closed:
        return words.CLOSED(states=states)
    said = [
        words.PART(states=states, depth=chart.depths[states - 1]) if chart.cut else words.SIZE(states=states)
    ]
    if chart.best is not None:
        said.append(words.BEST(cost=cost_in_words(puzzle, chart.best)))
    elif chart.least is not None:
        too_costly = reasons.TOO_COSTLY(max_cost=puzzle.max_cost, least=reasons.LEAST_COST(best=chart.least))
        said.append(results.IMPOSSIBLE(reason=too_costly))
    return Series(tuple(said), SPACE)

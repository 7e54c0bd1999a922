"""A jug puzzle's vessels, refusals and states, for the page."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message, Text, say
from rivercross.views.page.scene import Choice, Rebuke, Scene
from rivercross.wording.jug_wording import JugWording

_POURING = {
    "chosen": Message("Where shall the water in {jug} go?"),
    "tapChosen": Message("Which jug shall the tap fill?"),
    "holding": Message("{jug} has {level} in it."),
}
_HOW_TO_POUR = {
    False: Message("Click a jug to pick it up, then the jug to pour into."),
    True: Message(
        "Click where water comes from, then where it goes. The tap fills a jug; the drain empties it."
    ),
}

_LEAST_HEIGHT = 0.16  # of the tallest jug's, so that a thimble beside a barrel can still be clicked
_MOST_MARKS = 24


class Jug(NamedTuple):
    """How a jug is drawn."""

    name: str
    size: int
    height: float
    marks: int
    wanted: int | None
    goal_lines: list[float]


class JugScene(Scene):
    name = "jugs"

    def __init__(self, puzzle: Jugs, lang: Lang, meter: Meter) -> None:
        super().__init__(lang)
        self.puzzle, self.wording = puzzle, JugWording(puzzle)
        self.vessels = (*puzzle.names, TAP, DRAIN) if puzzle.tap else puzzle.names
        self.jugs = list(_drawn(puzzle))
        self._word_once = cache(self._word)

    def unit_after(self, amount: int) -> str:
        """The words that follow this number, which the scene leaves out where room is short."""
        return self.wording.amount(amount).say(self.lang).removeprefix(say(amount, self.lang))

    def choices_in(self, state: Levels) -> int:
        return len(self.vessels) * (len(self.vessels) - 1)

    def choice(self, move: Pour) -> Choice:
        return self.vessels.index(move.source), self.vessels.index(move.target)

    def refused(self, state: Levels, legal: Collection[Choice]) -> Iterator[tuple[Choice, int]]:
        """A vessel with nothing to give is refused whatever the target, and listed as its own target."""
        for source, name in enumerate(self.vessels):
            if name == DRAIN:
                yield (
                    (source, source),
                    self._word_once(Message("Water cannot come back out of the drain."), name),
                )
            elif name != TAP and not state[source]:
                yield (
                    (source, source),
                    self._word_once(Message("{jug} is empty, so there is nothing to pour."), name),
                )
            else:
                for target in range(len(self.vessels)):
                    if target != source and (source, target) not in legal:
                        yield (source, target), self._reason(state, name, self.vessels[target])

    def phrases(self) -> dict[str, Text]:
        return {**_POURING, "howToPlay": _HOW_TO_POUR[self.puzzle.tap]}

    def tables(self, states: Sequence[Levels]) -> dict[str, object]:
        return {
            "states": [list(map(str, state)) for state in states],
            "sizes": list(map(str, self.puzzle.sizes)),
            "jugs": [say(name, self.lang) for name in self.puzzle.names],
            "level": self.counting(self.wording.amount),
        }

    def _reason(self, state: Levels, source: str, target: str) -> int:
        jugs = self.puzzle
        if jugs.pair_refusal(source, target):
            return self._word_once(
                Message("That would only waste water. Fill a jug.")
                if source == TAP
                else Message("Water cannot go back into the tap."),
                target,
            )
        pour = jugs.pour(state, source, target)
        if not pour.amount:  # this breaks no rule, but the page does not let it cost a move
            return self._word_once(Message("{jug} is already full."), target)
        return self.reason_number(jugs.attempt(state, pour))

    def _word(self, phrase: Message, jug: str) -> int:
        return self.reasons[Rebuke(phrase.given(jug=jug).say(self.lang))]


def _drawn(puzzle: Jugs) -> Iterator[Jug]:
    tallest = max(*puzzle.sizes, 1)
    for name, size, wanted in zip(puzzle.names, puzzle.sizes, puzzle.goal.levels, strict=True):
        yield Jug(
            name=name,
            size=size,
            height=round(max(size / tallest, _LEAST_HEIGHT), 4),
            marks=size if size and tallest <= _MOST_MARKS else 1,
            wanted=wanted,
            goal_lines=[round(n / size, 4) for n in (wanted, puzzle.goal.any) if n and n <= size],
        )

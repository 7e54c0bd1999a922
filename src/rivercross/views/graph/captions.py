"""States and moves in few enough words to fit a picture."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Generic, cast

from rivercross.rules import Move, RiverOrJugs, State, by_kind, loaded
from rivercross.rules.cast import Kind, Load, sparse
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.rules.puzzle import LoadedPuzzle, M, S
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support.messages import COMMA, Label, Lang, Message, Text, listed
from rivercross.support.text import cut
from rivercross.views.tuples import as_tuple, carrier, tuple_key
from rivercross.wording import nouns
from rivercross.wording.nouns import counted
from rivercross.wording.river_wording import RiverWording

_MOST_NAMES = 24
_LONGEST_NAME = 40


class Captions(ABC, Generic[S, M]):
    """The short words for one puzzle, in one language."""

    def __init__(self, puzzle: LoadedPuzzle[S, M], lang: Lang) -> None:
        self.puzzle = puzzle
        self.lang = lang
        self.comma = COMMA.say(lang)

    @property
    def title(self) -> str:
        """The picture's heading."""
        return (self.puzzle.title or Message("State graph")).say(self.lang)

    def tags(self, *, start: bool, goal: bool) -> list[str]:
        """What is written beside a state that is the start, a goal, or both."""
        tags = [Message("start")] if start else []
        if goal:
            tags.append(Message("goal"))
        return [tag.say(self.lang) for tag in tags]

    @abstractmethod
    def cells(self, state: S) -> list[list[str]]:
        """Who is at each place, or the level of each jug."""

    @abstractmethod
    def state(self, state: S) -> str:
        """One line: "2 monks, 1 monster [boat] | 1 monk, 2 monsters", or "3, 5, 0"."""

    @abstractmethod
    def move(self, move: M, *, either_way: bool = False) -> list[str]:
        """The parts of a move's label, which ends with its cost where costs differ."""

    @abstractmethod
    def how_to_read(self) -> list[Text]:
        """First what a state's box shows; then what the short names stand for."""


class JugCaptions(Captions[Levels, Pour]):
    """A state is its levels, and a move is "A→B"."""

    puzzle: Jugs

    def cells(self, state: Levels) -> list[list[str]]:
        return [[str(level)] for level in state]

    def state(self, state: Levels) -> str:
        return ", ".join(map(str, state))

    def move(self, move: Pour, *, either_way: bool = False) -> list[str]:
        label = self._pour(move, either_way)
        if self.puzzle.by_volume:
            label += f" ({move.amount})"
        return [label]

    def how_to_read(self) -> list[Text]:
        notes: list[Text] = [Message("Each box shows the levels of {jugs}.", jugs=listed(self.puzzle.names))]
        if self.puzzle.by_volume:
            notes.append(Message("The amount poured is in brackets."))
        return notes

    def _pour(self, pour: Pour, either_way: bool) -> str:
        source = cut(pour.source, _LONGEST_NAME)
        target = cut(pour.target, _LONGEST_NAME)
        if pour.source == TAP:
            jug, words = target, Message("fill {target}", target=target)
        elif pour.target == DRAIN:
            jug, words = source, Message("empty {source}", source=source)
        else:
            return f"{source}↔{target}" if either_way else f"{source}→{target}"
        if either_way:
            words = Message("fill or empty {jug}", jug=jug)
        return words.say(self.lang)


class RiverCaptions(Captions[RiverState, Crossing]):
    """A state is who is at each place, and a move is who crosses."""

    puzzle: River

    def cells(self, state: RiverState) -> list[list[str]]:
        return [self._names(sparse(group)) for group in state.groups]

    def state(self, state: RiverState) -> str:
        cells = [self.comma.join(names) or nouns.NOBODY.say(self.lang) for names in self.cells(state)]
        cells[state.boat] += f" [{carrier(self.puzzle).say(self.lang)}]"
        return " | ".join(cells)

    def move(self, move: Crossing, *, either_way: bool = False) -> list[str]:
        load = self.puzzle.load_of(move)
        names = self._names(load)
        if self.puzzle.timed:
            names[-1] += f" ({self.puzzle.duration(load)})"
        return names

    def how_to_read(self) -> list[Text]:
        river = self.puzzle
        notes: list[Text] = [
            Message(
                "Each box shows {places}, and where the {boat} is.",
                places=listed(RiverWording(river).state_headings),
                boat=carrier(river),
            )
        ]
        if short := self._short_roles:
            pairs = (
                Message("{short} = {long}", short=short[role.name], long=role.label)
                for role in river.cast.roles
            )
            notes.append(listed(pairs, None))
        if river.timed:
            notes.append(Message("The time of each crossing is in brackets."))
        return notes

    def _names(self, load: Load) -> list[str]:
        names = [self._name(self.puzzle.cast.kinds[at], n) for at, n in load[:_MOST_NAMES]]
        if others := sum(n for _, n in load[_MOST_NAMES:]):
            names.append(f"+{others}")
        return names

    def _name(self, kind: Kind, n: int) -> str:
        if short := self._short_roles.get(kind.role):
            return f"{short.say(self.lang)}{kind.family}"
        return cut(counted(kind, n).say(self.lang), _LONGEST_NAME)

    @cached_property
    def _short_roles(self) -> dict[str, Label]:
        """A letter for each role, such as H and W, if that tells them apart."""
        roles = self.puzzle.cast.roles
        initials = [role.label.say(self.lang)[:1].upper() for role in roles]
        aliases = [next((alias for alias in role.aliases if len(alias) == 1), "") for role in roles]
        for letters in (initials, aliases):
            if all(letters) and len(set(letters)) == len(roles):
                return {role.name: Label(letter, letter) for role, letter in zip(roles, letters, strict=True)}
        return {}


class TupleCaptions(Captions[State, Move]):
    """A state is "(3,3,1)", as in textbooks."""

    def __init__(self, puzzle: RiverOrJugs, lang: Lang) -> None:
        super().__init__(puzzle, lang)
        self._key = tuple_key(puzzle, lang)
        self._usual = captions_of(puzzle, lang)

    def cells(self, state: State) -> list[list[str]]:
        return [[as_tuple(state)]]

    def state(self, state: State) -> str:
        return as_tuple(state)

    def move(self, move: Move, *, either_way: bool = False) -> list[str]:
        return self._usual.move(move, either_way=either_way)

    def how_to_read(self) -> list[Text]:
        _, *of_the_moves = self._usual.how_to_read()
        boxes = Message("Each box shows {key}.", key=self._key)
        if isinstance(self.puzzle, River):
            at = RiverWording(self.puzzle).at(0)
            boxes = Message("Each box shows {key}: how many of each are {at}.", key=self._key, at=at)
        return [boxes, *of_the_moves]


def captions_of(puzzle: LoadedPuzzle[S, M], lang: Lang, *, tuples: bool = False) -> Captions[S, M]:
    """The short words for this puzzle."""
    if tuples:
        return cast(Captions[S, M], TupleCaptions(loaded(puzzle), lang))
    match by_kind(puzzle):
        case River() as river:
            return cast(Captions[S, M], RiverCaptions(river, lang))
        case Jugs() as jugs:
            return cast(Captions[S, M], JugCaptions(jugs, lang))

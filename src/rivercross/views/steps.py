"""Moves, states and costs in words."""

from typing import Any

from rivercross.puzzles.cast import sparse
from rivercross.puzzles.jugs import DRAIN, TAP, Jugs, Pour
from rivercross.puzzles.river import Crossing, River
from rivercross.words import results as words
from rivercross.words.phrase import CLAUSE, Series, Text, listed


def measure(puzzle: River | Jugs) -> str:
    """What the cost counts: "crossings", "time", "moves" or "volume"."""
    if isinstance(puzzle, River):
        return "time" if puzzle.timed else "crossings"
    return "volume" if puzzle.by_volume else "moves"


def cost_in_words(puzzle: River | Jugs, cost: int) -> Text:
    return words.COSTS[measure(puzzle)](cost=cost)


def length_in_words(puzzle: River | Jugs, length: int) -> Text:
    return words.COSTS["crossings" if isinstance(puzzle, River) else "moves"](cost=length)


def size_in_words(puzzle: River | Jugs, length: int, cost: int) -> Text:
    """The length, and the cost too where that is something else."""
    if measure(puzzle) in words.SO_FAR:
        return words.LENGTH_AND_COST(length=length_in_words(puzzle, length), cost=cost_in_words(puzzle, cost))
    return length_in_words(puzzle, length)


def move_in_words(puzzle: River | Jugs, move: Crossing | Pour) -> Text:
    if isinstance(move, Pour):
        phrase = words.FILL if move.source == TAP else words.EMPTY if move.target == DRAIN else words.POUR
        return phrase(source=move.source, target=move.target, amount=str(move.amount))
    assert isinstance(puzzle, River)
    origin, destination = (puzzle.place_label(puzzle.places.index(place)) for place in move[:2])
    return words.CROSSING(
        who=puzzle.cast.describe(puzzle.load_of(move)), origin=origin, destination=destination
    )


def state_in_words(puzzle: River | Jugs, state: Any) -> Text:
    parts = [
        words.PLACE_HOLDS(place=place, who=who)
        for place, who in zip(headings(puzzle), contents(puzzle, state), strict=True)
    ]
    return Series(tuple(parts), CLAUSE) if isinstance(puzzle, River) else listed(parts, None)


def headings(puzzle: River | Jugs) -> list[object]:
    """The name of each place or jug."""
    if isinstance(puzzle, River):
        return [puzzle.place_label(place) for place in range(len(puzzle.places))]
    return list(puzzle.names)


def contents(puzzle: River | Jugs, state: Any) -> list[object]:
    """Who is at each place, or the level of each jug."""
    if isinstance(puzzle, River):
        return [puzzle.cast.describe(sparse(group)) for group in state.groups]
    return list(map(str, state))

"""Searches of a packed puzzle. Where every move costs 1, they go breadth first, a layer at a time.

Thin layers are dictionaries. Once one is wide, `wide_layers` goes on from it with NumPy.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf
from random import Random
from typing import TYPE_CHECKING, Generic, NamedTuple

from rivercross.rules.puzzle import M, S, Step
from rivercross.solver import search
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import Engine, OptimalMoves, Plan
from rivercross.solver.fast.packed import Packed, pack, solution_length
from rivercross.solver.search import Exhausted, Heuristic, Multiplicity, Tally
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

if TYPE_CHECKING:
    from rivercross.solver.fast.wide_layers import WideSearch

_LIKELY_DEPTH = 30  # layers still to come, where the heuristic cannot tell
_BETWEEN_TICKS = 64  # states


class Tuning(NamedTuple):
    """When to change to arrays, and how much to put in one. No answer depends on it."""

    wide: int = 40  # states in a layer at which arrays overtake dictionaries
    worth_numpy: int = 10_000  # states that take as long to search as NumPy takes to import
    moves_at_once: int = 2**17  # enough to hide Python's overhead, and few enough to notice a timeout


def offer(analysis: Analysis[S, M], meter: Meter, tuning: Tuning | None = None) -> Engine[S, M] | None:
    """An engine, if the puzzle can be packed."""
    packed = pack(analysis, meter)
    if not packed:
        return None
    if analysis.unit_costs:
        return LayeredEngine(analysis, packed, tuning or Tuning())
    return PackedEngine(analysis, packed)


class PackedEngine(Engine[S, M]):
    """The textbook searches, over codes."""

    def __init__(self, analysis: Analysis[S, M], packed: Packed[S, M]) -> None:
        self.packed = packed
        super().__init__(analysis, packed.meter)

    def encoding(self) -> tuple[Packed[S, M], Heuristic[int]]:
        return self.packed, self.packed.heuristic

    def decoded(self, steps: Sequence[Step[M, int]], random: Random | None = None) -> Plan[S, M]:
        moves = tuple(move for move, _, _ in steps)
        return Plan(moves, sum(cost for _, _, cost in steps))

    def multiplicity(self, named: bool, state: int, move: M) -> int:
        return self.analysis.named_choices(self.packed.decode(state), move) if named else 1

    def most_arrived(self, reached: Collection[int]) -> int | None:
        return self.packed.most_arrived(self.meter.watch(reached))


class Progress(NamedTuple):
    """Where the search of thin layers stopped."""

    layer: dict[int, int]  # each state with the ways to reach it; empty if the search ran out
    previous: dict[int, int]
    depth: int
    parents: dict[int, int]  # of every state so far, in the order in which they were reached
    wide: bool  # whether that is why it stopped


class _OptimalCodes(OptimalMoves[int, M], Generic[S, M]):
    """The same, but no move is built that is not wanted."""

    puzzle: Packed[S, M]

    def moves(self, state: int) -> Iterator[Step[M, int]]:
        return (self.puzzle.step(state, after) for after in self._successors(state))

    def ways_on(self, state: int, onward: Mapping[int, int], multiplicity: Multiplicity[int, M]) -> int:
        return sum(map(onward.__getitem__, self._successors(state)))

    def _successors(self, code: int) -> list[int]:
        depth, least = self.least[code] + 1, self.least.get
        return [after for after in self.puzzle.successors(code) if least(after) == depth]


class LayeredEngine(PackedEngine[S, M]):
    """Breadth-first search over codes, for moves that all cost 1."""

    def __init__(self, analysis: Analysis[S, M], packed: Packed[S, M], tuning: Tuning) -> None:
        super().__init__(analysis, packed)
        self.tuning = tuning

    def cheapest(self) -> Plan[S, M] | Exhausted[int]:
        """Of the optimal solutions, the first in the puzzle's order."""
        if self.heuristic(self.packed.start) > self.max_cost:
            return Exhausted((), cut_short=True)
        progress = self._thin_layers(counting=False)
        if progress.wide and (path := self._brief_astar()):
            return path
        depths = self._optimal_from(progress)
        if isinstance(depths, Exhausted):
            return depths
        codes = [next(code for code in progress.layer if code in depths)]
        parents = progress.parents
        for _ in range(progress.depth):
            codes.append(parents[codes[-1]])
        parents.clear()  # a million moves need the room
        codes.reverse()
        while not self.packed.is_goal(codes[-1]):
            codes.append(
                next(code for code in self.packed.successors(codes[-1]) if depths.get(code) == len(codes))
            )
        return Plan(tuple(self.packed.moves_along(codes)), len(codes) - 1)

    def _brief_astar(self) -> Plan[S, M] | None:
        """Where the heuristic is exact, A* goes almost straight to the goal; elsewhere it is slow."""
        bound = self.heuristic(self.packed.start)
        if not bound:
            return None
        side = self.meter.for_side_search(min(100 * bound, 5_000 + 12 * bound))
        try:
            found = search.best_first(self.packed, side, bound, heuristic=self.heuristic)
        except GaveUp:
            return None
        return None if isinstance(found, Exhausted) else self.decoded(found.steps())

    def count_optimal(self, *, named: bool) -> Tally:
        if named:
            return super().count_optimal(named=named)
        mirror = self.packed.mirror
        progress = self._thin_layers(counting=True, mirror=mirror)
        if progress.wide:
            layer, previous, depth = self._wide_search(progress, mirror).last_layers(self.max_cost)
        else:
            layer, previous, depth, _, _ = progress
        if mirror is None:
            ways = sum(ways for code, ways in layer.items() if self.packed.is_goal(code))
        else:  # the ways on from a state are the ways to its mirror image, backwards
            ways = sum(ways * previous.get(mirror - code, 0) for code, ways in layer.items())
        return Tally(solution_length(depth, mirror) if ways else None, ways)

    def optimal_moves(self) -> OptimalMoves[int, M] | None:
        progress = self._thin_layers(counting=False)
        optimal = self._optimal_from(progress)
        if isinstance(optimal, Exhausted):
            return None
        depths = {self.packed.start: -1}
        for code, parent in progress.parents.items():
            depths[code] = depths[parent] + 1
        for code, depth in self.meter.watch(reversed(depths.items())):
            if depth < progress.depth and depth + 1 in map(optimal.get, self.packed.successors(code)):
                optimal[code] = depth
        return _OptimalCodes(self.packed, optimal)

    def _optimal_from(self, progress: Progress) -> dict[int, int] | Exhausted[int]:
        """The depth of each state from the last thin layer on that lies on an optimal path."""
        if progress.wide:
            return self._wide_search(progress).optimal_states(self.max_cost)
        goals = {code: progress.depth for code in progress.layer if self.packed.is_goal(code)}
        return goals or Exhausted(progress.parents, cut_short=bool(progress.layer))

    def _wide_search(self, progress: Progress, mirror: int | None = None) -> "WideSearch[S, M]":
        from rivercross.solver.fast.wide_layers import WideSearch

        return WideSearch(
            self.packed, progress.layer, progress.depth, progress.parents, mirror, self.tuning.moves_at_once
        )

    def _thin_layers(self, *, counting: bool, mirror: int | None = None) -> Progress:
        """Go on until a layer is empty, has a goal, is as deep as allowed, or is wide.

        With a mirror, the mirror image of any state so far is a goal: the search stops halfway.
        """
        start = self.packed.start
        successors = self.packed.successors
        meter = self.meter
        layer = {start: int(counting)}
        depth = 0
        parents = {start: start}
        previous: dict[int, int] = {}
        has_goal = self.packed.has_goal
        earliest = self.heuristic(start)
        deepest = self.max_cost
        if mirror is not None:
            earliest //= 2
            if deepest < inf:
                deepest = (deepest + 1) // 2

            def has_goal(codes: Collection[int]) -> bool:
                return any(mirror - code in parents for code in codes)

        stored = meter.stored
        untimed = 0  # states since the last look at the meter
        wide = self.tuning.wide
        while layer and depth < deepest and not (depth >= earliest and has_goal(layer)):
            if len(layer) >= wide and self._is_worth_numpy(layer, len(parents)):
                meter.stored = stored + len(parents)
                return Progress(layer, previous, depth, parents, wide=True)
            depth += 1
            following: dict[int, int] = {}
            for code, ways in layer.items():
                for after in successors(code):
                    if after not in parents:
                        parents[after] = code
                        following[after] = ways
                    elif ways and after in following:
                        following[after] += ways
                untimed += 1
                if untimed == _BETWEEN_TICKS:
                    untimed = 0
                    meter.stored = stored + len(parents)
                    meter.tick()
            previous, layer = layer, following
        meter.stored = stored + len(parents)
        meter.tick()
        return Progress(layer, previous, depth, parents, wide=False)

    def _is_worth_numpy(self, layer: Collection[int], reached: int) -> bool:
        to_come = len(layer) * max(_LIKELY_DEPTH, self.heuristic(min(layer)))
        return self.packed.fits_arrays and reached + to_come >= self.tuning.worth_numpy

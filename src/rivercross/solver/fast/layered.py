"""Searches of a packed puzzle. Where every move costs 1, they go breadth first, a layer at a time.

Thin layers are dictionaries. Once one is wide, `wide_layers` goes on from it with NumPy.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from rivercross.rules.jugs import Jugs
from rivercross.rules.puzzle import Step
from rivercross.solver import search
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import Encoded, Engine, OptimalMoves, Plan
from rivercross.solver.fast.packed import Packed, solution_length
from rivercross.solver.search import Exhausted, Heuristic, Multiplicity, Tally
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

if TYPE_CHECKING:
    from random import Random

    from rivercross.solver.fast.wide_layers import WideSearch

_LIKELY_DEPTH = 30  # layers still to come, where the heuristic cannot tell
_BETWEEN_TICKS = 64  # states


class Tuning(NamedTuple):
    """When to change to arrays, and how much to put in one. No answer depends on it."""

    wide: int = 40  # states in a layer at which arrays overtake dictionaries
    worth_numpy: int = 10_000  # states that take as long to search as NumPy takes to import
    moves_at_once: int = 2**17  # enough to hide Python's overhead, and few enough to notice a timeout


def offer(analysis: Any, meter: Meter, tuning: Tuning | None = None) -> "PackedEngine | None":
    packed: Packed | None
    if isinstance(analysis.puzzle, Jugs):
        from rivercross.solver.fast import packed_jugs

        packed = packed_jugs.pack(analysis, meter)
    else:
        from rivercross.solver.fast import packed_river

        packed = packed_river.pack(analysis, meter)
    if not packed:
        return None
    return (
        LayeredEngine(analysis, packed, tuning or Tuning())
        if analysis.unit_costs
        else PackedEngine(analysis, packed)
    )


class PackedEngine(Engine):
    """The textbook searches, over codes."""

    def __init__(self, analysis: Analysis, packed: Packed) -> None:
        self.packed = packed
        super().__init__(analysis, packed.meter)

    def encoding(self) -> tuple[Packed, Heuristic[Encoded]]:
        return self.packed, self.packed.heuristic

    def decoded(self, steps: Sequence[Step[Encoded, Encoded]], random: "Random | None" = None) -> Plan:
        return Plan.of(steps)._replace(steps=None)

    def multiplicity(self, named: bool, state: int, move: Any) -> int:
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


class _OptimalCodes(OptimalMoves):
    """The same, but no move is built that is not wanted."""

    puzzle: Packed

    def moves(self, state: int) -> Iterator[Step[Encoded, Encoded]]:
        return (self.puzzle.step(state, after) for after in self._successors(state))

    def ways_on(self, state: int, onward: Mapping[int, int], multiplicity: Multiplicity) -> int:
        return sum(map(onward.__getitem__, self._successors(state)))

    def _successors(self, code: int) -> list[int]:
        depth, least = self.least[code] + 1, self.least.get
        return [after for after in self.puzzle.successors(code) if least(after) == depth]


class LayeredEngine(PackedEngine):
    def __init__(self, analysis: Analysis, packed: Packed, tuning: Tuning) -> None:
        super().__init__(analysis, packed)
        self.tuning = tuning

    def cheapest(self) -> Plan | Exhausted[Encoded]:
        """Of the optimal solutions, the first in the puzzle's order."""
        if self.heuristic(self.packed.start) > self.max_cost:
            return Exhausted((), cut_short=True)
        progress = self._thin_layers(counting=False)
        if progress.wide and (path := self._brief_astar()):
            return path
        depths = self._optimal_from(progress)
        if isinstance(depths, Exhausted):
            return depths
        codes, parents = [next(code for code in progress.layer if code in depths)], progress.parents
        for _ in range(progress.depth):
            codes.append(parents[codes[-1]])
        parents.clear()  # a million moves need the room
        codes.reverse()
        while not self.packed.is_goal(codes[-1]):
            codes.append(
                next(code for code in self.packed.successors(codes[-1]) if depths.get(code) == len(codes))
            )
        return Plan(tuple(self.packed.moves_along(codes)), len(codes) - 1)

    def _brief_astar(self) -> Plan | None:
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

    def optimal_moves(self) -> OptimalMoves | None:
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

    def _optimal_from(self, progress: Progress) -> dict[int, int] | Exhausted[Encoded]:
        """The depth of each state from the last thin layer on that lies on an optimal path."""
        if progress.wide:
            return self._wide_search(progress).optimal_states(self.max_cost)
        goals = {code: progress.depth for code in progress.layer if self.packed.is_goal(code)}
        return goals or Exhausted(progress.parents, cut_short=bool(progress.layer))

    def _wide_search(self, progress: Progress, mirror: int | None = None) -> "WideSearch":
        from rivercross.solver.fast.wide_layers import WideSearch

        return WideSearch(
            self.packed, progress.layer, progress.depth, progress.parents, mirror, self.tuning.moves_at_once
        )

    def _thin_layers(self, *, counting: bool, mirror: int | None = None) -> Progress:
        """Go on until a layer is empty, has a goal, is as deep as allowed, or is wide.

        With a mirror, the mirror image of any state so far is a goal: the search stops halfway.
        """
        start, successors, meter = self.packed.start, self.packed.successors, self.meter
        layer, depth, parents = {start: int(counting)}, 0, {start: start}
        previous: dict[int, int] = {}
        has_goal = self.packed.has_goal
        earliest, deepest = self.heuristic(start), self.max_cost
        if mirror is not None:
            earliest, deepest = earliest // 2, deepest if deepest == inf else (deepest + 1) // 2

            def has_goal(codes: Collection[int]) -> bool:
                return any(mirror - code in parents for code in codes)

        stored, untimed, wide = meter.stored, 0, self.tuning.wide
        while layer and depth < deepest and not (depth >= earliest and has_goal(layer)):
            if len(layer) >= wide and self._is_worth_numpy(layer, len(parents)):
                meter.stored = stored + len(parents)
                return Progress(layer, previous, depth, parents, wide=True)
            depth += 1
            following: dict[int, int] = {}
            for code, ways in layer.items():
                for after in successors(code):
                    if after not in parents:
                        parents[after], following[after] = code, ways
                    elif ways and after in following:
                        following[after] += ways
                untimed += 1
                if untimed == _BETWEEN_TICKS:
                    meter.stored, untimed = stored + len(parents), 0
                    meter.tick()
            previous, layer = layer, following
        meter.stored = stored + len(parents)
        meter.tick()
        return Progress(layer, previous, depth, parents, wide=False)

    def _is_worth_numpy(self, layer: Collection[int], reached: int) -> bool:
        to_come = len(layer) * max(_LIKELY_DEPTH, self.heuristic(min(layer)))
        return self.packed.fits_arrays and reached + to_come >= self.tuning.worth_numpy

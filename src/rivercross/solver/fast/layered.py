"""Breadth-first search of a packed puzzle whose moves all cost 1, with a dictionary for each layer.

That is the quickest way while the layers are thin. Once one is wide, arrays take over.
"""

from collections.abc import Collection, Iterator, Mapping
from math import inf
from typing import Generic, NamedTuple

from rivercross.rules.puzzle import M, S, Step
from rivercross.solver import search
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import OptimalMoves, Plan
from rivercross.solver.fast.hybrid import PackedEngine, Tuning
from rivercross.solver.fast.packed import Packed, PackedRiver, pack
from rivercross.solver.search import Exhausted, Multiplicity, Tally
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter, entries_for

_LIKELY_DEPTH = 30  # layers still to come, where the heuristic cannot tell
_BETWEEN_TICKS = 64  # states


def offer(analysis: Analysis[S, M], meter: Meter, tuning: Tuning | None = None) -> PackedEngine[S, M] | None:
    """An engine, if the puzzle can be packed. It goes by layers if the costs allow."""
    tuning = tuning or Tuning()
    packed = pack(analysis, meter)
    if not packed:
        return None
    if analysis.unit_costs:
        tuning = tuning._replace(brief=0)  # a wide layer shows that it is large
        return LayeredEngine(analysis, packed, tuning)
    return PackedEngine(analysis, packed, tuning)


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
        next_depth = self.least[state] + 1
        for after in self.puzzle.successors(state):
            if self.least.get(after) == next_depth:
                yield self.puzzle.step(state, after)

    def ways_on(self, state: int, onward: Mapping[int, int], multiplicity: Multiplicity[int, M]) -> int:
        return sum(filter(None, map(onward.get, self.puzzle.successors(state))))


class LayeredEngine(PackedEngine[S, M]):
    """Finds, counts and lists the optimal solutions."""

    def cheapest(self) -> Plan[S, M] | Exhausted[int]:
        if self.heuristic(self.packed.start) > self.max_cost:
            return Exhausted((), cut_short=True)
        layer, _, depth, parents, wide = self._thin_layers(counting=False)
        if wide:
            return self._straight_to_the_goal() or super().cheapest()
        if not self.packed.has_goal(layer):
            return Exhausted(parents, cut_short=bool(layer))
        codes = [next(filter(self.packed.is_goal, layer))]
        for _ in range(depth):
            codes.append(parents[codes[-1]])
        parents.clear()  # a million moves need the room
        codes.reverse()
        return self.plan_along(codes, depth)

    def _straight_to_the_goal(self) -> Plan[S, M] | None:
        """Where the heuristic is exact, A* hardly strays; elsewhere it is slow, so it gets little room."""
        least = self.heuristic(self.packed.start)
        if not least:
            return None
        side = self.meter.for_side_search(min(100 * least, 5_000 + 12 * least))
        try:
            found = search.best_first(self.packed, side, least, heuristic=self.heuristic)
        except GaveUp:
            return None
        return None if isinstance(found, Exhausted) else self.decoded(found.steps())

    def count_optimal(self, *, named: bool) -> Tally:
        if named:
            return super().count_optimal(named=named)
        mirror = self.packed.mirror
        if isinstance(self.packed, PackedRiver) and self.packed.places > 2:
            mirror = None  # what follows counts on a solution of odd length
        layer, previous, depth, _, wide = self._thin_layers(counting=True, mirror=mirror)
        if wide and isinstance(self.packed, PackedRiver):
            from rivercross.solver.fast.wide_layers import WideCount

            counter = WideCount(self.packed, mirror, self.tuning.moves_at_once)
            layer, previous, depth = counter.last_layers(layer, previous, depth, self.max_cost)
        elif wide:
            return super().count_optimal(named=named)
        if mirror is None:
            ways = sum(ways for code, ways in layer.items() if self.packed.is_goal(code))
            length = depth
        else:  # the ways on from a state are the ways to its mirror image, backwards
            ways = sum(ways * previous.get(mirror - code, 0) for code, ways in layer.items())
            length = 2 * depth - 1
        return Tally(length if ways else None, ways)

    def optimal_moves(self) -> OptimalMoves[int, M] | None:
        layer, _, last_depth, parents, wide = self._thin_layers(counting=False)
        if wide:
            found = super().optimal_moves()
            return _OptimalCodes(self.packed, found.least) if found else None
        optimal = dict.fromkeys(filter(self.packed.is_goal, layer), last_depth)
        if not optimal:
            return None
        depths = {self.packed.start: -1}  # the start is its own parent
        for code, parent in parents.items():
            depths[code] = depths[parent] + 1
        for code, depth in self.meter.watch(reversed(depths.items())):
            if depth < last_depth and depth + 1 in map(optimal.get, self.packed.successors(code)):
                optimal[code] = depth
        return _OptimalCodes(self.packed, optimal)

    def _thin_layers(self, *, counting: bool, mirror: int | None = None) -> Progress:
        """Go on until a layer is empty, has a goal, is as deep as allowed, or is wide.

        With a mirror, the mirror image of any state so far is a goal: the search stops halfway.
        """
        start = self.packed.start
        successors = self.packed.successors
        layer = {start: int(counting)}
        previous: dict[int, int] = {}
        parents = {start: start}
        has_goal = self.packed.has_goal
        earliest = self.heuristic(start)
        deepest = self.max_cost
        if mirror is not None:
            earliest //= 2
            if deepest < inf:
                deepest = (deepest + 1) // 2

            def has_goal(codes: Collection[int]) -> bool:
                return any(mirror - code in parents for code in codes)

        wide = self.tuning.wide
        depth = 0
        untimed = 0  # states since the last look at the meter
        while layer and depth < deepest and not (depth >= earliest and has_goal(layer)):
            if len(layer) >= wide and self._is_worth_numpy(layer, len(parents)):
                return Progress(layer, previous, depth, {}, wide=True)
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
                    counts_kept = len(previous) + len(layer) + len(following)
                    self.meter.tick(len(parents) + counts_kept * entries_for(ways))
            previous, layer = layer, following
        self.meter.store(len(parents))
        return Progress(layer, previous, depth, parents, wide=False)

    def _is_worth_numpy(self, layer: Collection[int], reached: int) -> bool:
        to_come = len(layer) * max(_LIKELY_DEPTH, self.heuristic(min(layer)))
        return self.packed.fits_arrays and reached + to_come >= self.tuning.worth_numpy

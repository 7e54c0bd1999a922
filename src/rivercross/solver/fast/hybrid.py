"""Engines that begin with the textbook searches, and change to the array search if the puzzle is large."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from rivercross.rules.puzzle import M, S, Step
from rivercross.solver.analysis import Analysis, RiverAnalysis
from rivercross.solver.engine import Encoded, Engine, OptimalMoves, Plan, Survey
from rivercross.solver.fast.packed import Packed, PackedJugs, PackedRiver, pack
from rivercross.solver.search import Exhausted, Heuristic, Tally, count_cheapest, no_heuristic
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

if TYPE_CHECKING:
    from rivercross.solver.fast.array_search import ArraySearch
    from rivercross.solver.fast.arrays import Arrays

Answer = TypeVar("Answer")

_FEW_STEPS = 15


class Tuning(NamedTuple):
    """When to change to arrays, and how much to put in one. No cost or count depends on it."""

    brief: int = 1_500  # states that the textbook searches may store first: it spares small puzzles NumPy
    wide: int = 40  # states in a layer at which arrays overtake dictionaries
    worth_numpy: int = 10_000  # states that take as long to search by layers as NumPy takes to import
    moves_at_once: int = 2**19  # enough to hide Python's overhead, and few enough to notice a timeout


class HybridEngine(Engine[S, M]):
    """A subclass says how its puzzle goes into arrays, and how a code comes back as one of its states."""

    def __init__(self, analysis: Analysis[S, M], meter: Meter, tuning: Tuning) -> None:
        super().__init__(analysis, meter)
        self.tuning = tuning

    def arrays(self) -> "Arrays | None":
        """The puzzle for arrays, if it fits them."""
        raise NotImplementedError

    def state_of(self, code: int) -> Encoded:
        """The state of `self.puzzle` that has this code."""
        return code

    def plan_along(self, codes: Sequence[int], cost: int) -> Plan[S, M]:
        """The solution that goes through these codes."""
        raise NotImplementedError

    def cheapest(self) -> Plan[S, M] | Exhausted[Encoded]:
        return self._answer(Engine.any_cheapest, self._plan, every=False)

    def count_optimal(self, *, named: bool) -> Tally:
        if not named:
            return self._answer(partial(Engine.count_optimal, named=False), self._tally, every=True)
        optimal = self.optimal_moves()
        if not optimal:
            return Tally(None, 0)
        self.meter.release(self.meter.stored)  # the search that found them is over
        multiplicity = partial(self.multiplicity, named)
        tally, _ = count_cheapest(optimal, self.meter, self.max_cost, no_heuristic, multiplicity)
        return tally

    def optimal_moves(self) -> OptimalMoves[Encoded, Encoded] | None:
        return self._answer(Engine.optimal_moves, self._optimal_moves, every=True)

    def survey(self) -> Survey[M]:
        return self._answer(Engine.survey, self._survey, every=True)

    def _answer(
        self,
        by_textbook: Callable[[Engine[S, M]], Answer],
        from_arrays: Callable[["ArraySearch"], Answer],
        every: bool,
    ) -> Answer:
        if self.tuning.brief:
            brief = copy(self)
            brief.meter = self.meter.for_side_search(self.tuning.brief)
            try:
                return by_textbook(brief)
            except GaveUp:
                if brief.meter.stored <= brief.meter.max_states:
                    raise  # it was the whole request that ran out
        if arrays := self.arrays():
            from rivercross.solver.fast.array_search import ArraySearch

            stored = self.meter.stored
            search = ArraySearch(arrays, self.meter, self.max_cost, self.tuning.moves_at_once, every)
            if search.run(in_stages=self.analysis.unit_costs):
                return from_arrays(search)
            self.meter.stored = stored
        return by_textbook(self)

    def _plan(self, search: "ArraySearch") -> Plan[S, M] | Exhausted[Encoded]:
        if search.best is None:
            return Exhausted(_States(search.reached(), self.state_of), search.cut_short)
        return self.plan_along(search.one_path(), search.best)

    def _tally(self, search: "ArraySearch") -> Tally:
        return Tally(None, 0) if search.best is None else Tally(search.best, search.count_paths())

    def _optimal_moves(self, search: "ArraySearch") -> OptimalMoves[Encoded, Encoded] | None:
        if search.best is None:
            return None
        least = self.meter.watch(search.optimal_states())
        return OptimalMoves(self.puzzle, {self.state_of(code): cost for code, cost in least})

    def _survey(self, search: "ArraySearch") -> Survey[M]:
        too_costly = self.max_cost + 1 if search.best is None else search.best
        must_expand = len(search.states_below(too_costly))
        return Survey(self._tally(search), must_expand, partial(self._optimal_moves, search))


class _States(Collection[Encoded]):
    """Codes that are turned into states only one at a time: as a list they would take far more room."""

    def __init__(self, codes: Collection[int], state_of: Callable[[int], Encoded]) -> None:
        self.codes = codes
        self.state_of = state_of

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Encoded]:
        return map(self.state_of, self.codes)

    def __contains__(self, state: object) -> bool:
        return state in iter(self)


class PackedEngine(HybridEngine[S, M]):
    """Any river or jugs that can be packed, whatever their costs and rules."""

    def __init__(self, analysis: Analysis[S, M], packed: Packed[S, M], tuning: Tuning) -> None:
        self.packed = packed
        if packed.branching * _FEW_STEPS > tuning.brief:
            tuning = tuning._replace(brief=0)  # it would get nowhere, and has much to compile first
        super().__init__(analysis, packed.meter, tuning)

    def encoding(self) -> tuple[Packed[S, M], Heuristic[int]]:
        return self.packed, self.packed.heuristic

    def arrays(self) -> "Arrays | None":
        if not self.packed.fits_arrays:
            return None
        from rivercross.solver.fast.arrays import JugArrays, RiverArrays

        if isinstance(self.packed, PackedRiver):
            return RiverArrays(self.packed)
        return JugArrays(cast(PackedJugs, self.packed))

    def plan_along(self, codes: Sequence[int], cost: int) -> Plan[S, M]:
        return Plan(tuple(self.packed.moves_along(codes)), cost)

    def decoded(self, steps: Sequence[Step[M, int]], random: Random | None = None) -> Plan[S, M]:
        moves, cost, _ = Plan.of(steps)
        return Plan(moves, cost)

    def multiplicity(self, named: bool, state: int, move: M) -> int:
        return self.analysis.named_choices(self.packed.decode(state), move) if named else 1

    def most_arrived(self, reached: Collection[int]) -> int | None:
        return self.packed.most_arrived(self.meter.watch(reached))


def offer_survey(
    analysis: Analysis[S, M], meter: Meter, tuning: Tuning | None = None
) -> PackedEngine[S, M] | None:
    """An engine that has the plain engine's states and heuristic, since a survey's figures depend on them."""
    packed = pack(analysis, meter)
    if not packed:
        return None
    if isinstance(packed, PackedRiver) and isinstance(analysis, RiverAnalysis):
        packed.bound = analysis.bound
    return PackedEngine(analysis, packed, tuning or Tuning(brief=0))

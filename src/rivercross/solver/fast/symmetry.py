"""The textbook searches, over a river whose like families or individuals are merged."""

from collections.abc import Collection, Iterator, Sequence
from math import log10
from typing import TYPE_CHECKING, Any

from rivercross.rules.puzzle import Step
from rivercross.solver.analysis import Analysis, RiverAnalysis
from rivercross.solver.engine import Encoded, Engine, Plan
from rivercross.solver.listing import all_paths
from rivercross.solver.search import Heuristic
from rivercross.support.limits import Meter

if TYPE_CHECKING:
    from random import Random

    from rivercross.solver.fast.symmetric_river import SymmetricRiver

_LEAST_SAVING = 2.0  # powers of ten in the number of states: each costs far more here than a packed one


def offer(analysis: Analysis, meter: Meter, least_saving: float = _LEAST_SAVING) -> Engine | None:
    if not isinstance(analysis, RiverAnalysis):
        return None
    river = analysis.puzzle
    if not river.cast.families and river.cast.everyone.count(1) < 2:
        return None
    from rivercross.solver.fast.symmetric_river import SymmetricRiver, symmetry_classes

    classes, places = symmetry_classes(river), len(river.places)
    sizes = (len(cls.firsts) for cls in classes)
    saving = sum(max(0, n * log10(places) - (places - 1) * log10(n + 1)) for n in sizes)
    if not river.cast.families and saving < least_saving:
        return None
    return SymmetricEngine(analysis, SymmetricRiver(river, classes, meter))


class SymmetricEngine(Engine):
    def __init__(self, analysis: Analysis, folded: "SymmetricRiver") -> None:
        self.folded = folded
        super().__init__(analysis, folded.meter)

    def encoding(self) -> tuple["SymmetricRiver", Heuristic[Encoded]]:
        return self.folded, self.folded.heuristic

    def decoded(self, steps: Sequence[Step[Encoded, Encoded]], random: "Random | None" = None) -> Plan:
        return Plan(tuple(self.folded.crossings(steps, random)), sum(cost for _, _, cost in steps))

    def multiplicity(self, named: bool, state: Encoded, move: Any) -> int:
        return self.folded.multiplicity(named, state, move)

    def list_optimal(self) -> Iterator[Plan]:
        from rivercross.solver.fast.unfolding import Unfolded

        if optimal := self.optimal_moves():
            for steps in all_paths(Unfolded(self.folded, optimal), self.meter):
                yield Plan.of(steps)._replace(steps=None)

    def count_states(self, reached: Collection[Encoded]) -> int:
        return sum(self.folded.states_in(headcount) for _, headcount in reached)

    def most_arrived(self, reached: Collection[Encoded]) -> int | None:
        return self.folded.most_arrived(reached)

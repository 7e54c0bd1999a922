"""Part of a `SymmetricRiver`, unfolded again as crossings by real individuals, in dictionary order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rivercross.rules.cast import Load
from rivercross.rules.puzzle import Puzzle, Step
from rivercross.rules.river import RiverState
from rivercross.solver.engine import Encoded
from rivercross.solver.fast.symmetric_river import Arrangement, Members, SymmetricRiver

Parties = Iterable[tuple[Arrangement, Members, int]]


class Unfolded:
    """A state is the river's own, with the state of the part that it belongs to."""

    def __init__(self, folded: SymmetricRiver, part: Puzzle[Any, Any]) -> None:
        self.folded, self.part, self.river = folded, part, folded.river
        self.start = self.river.start, part.start
        self._homes = {
            first + member: (number, first)
            for number, cls in enumerate(folded.classes)
            for first in cls.firsts
            for member in range(cls.size)
        }

    def is_goal(self, pair: Encoded) -> bool:
        return self.part.is_goal(pair[1])

    def moves(self, pair: Encoded) -> Iterator[Step[Encoded, Encoded]]:
        state, counterpart = pair
        wanted: dict[frozenset[object], list[tuple[int, Encoded, int]]] = {}
        quotas = []
        for (boarding, there), after, cost in self.part.moves(counterpart):
            wanted.setdefault(frozenset(boarding), []).append((there, after, cost))
            quotas.append(_demand(boarding))

        def promising(load: Load) -> bool:
            self.folded.meter.tick()
            demand = _demand(self._boarding(state, load))
            return any(all(n <= quota[need] for need, n in demand.items()) for quota in quotas)

        for load in self.folded.meter.watch_moves(self.river.loads(state.groups[state.boat], promising)):
            for there, after, cost in wanted.get(frozenset(self._boarding(state, load)), ()):
                crossing = self.river.crossing(state.boat, there, load)
                yield crossing, (self.river.outcome(state, crossing)[0], after), cost

    def _boarding(self, state: RiverState, load: Load) -> Parties:
        aboard: dict[tuple[int, int], Members] = {}
        parties = Counter[tuple[Arrangement, Members]]()
        for at, n in load:
            cls, first = home = self._homes[at]
            if self.folded.classes[cls].is_kind:
                parties[(cls, (state.boat,)), (0,)] = n
            else:
                aboard[home] = (*aboard.get(home, ()), at - first)
        parties.update(
            (self.folded.arrangement(state.groups, *home), members) for home, members in aboard.items()
        )
        return [(*party, n) for party, n in parties.items()]


def _demand(parties: Parties) -> Counter[object]:
    """How many families of each arrangement board, and how many of each of their members."""
    demand = Counter[object]()
    for arrangement, members, n in parties:
        for need in (None, *members):
            demand[arrangement, need] += n
    return demand

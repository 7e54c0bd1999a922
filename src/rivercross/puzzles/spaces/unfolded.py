"""Part of a `FamilySpace`, spelt out again as crossings by real individuals, in dictionary order."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rivercross.puzzles.cast import Load
from rivercross.puzzles.protocol import Node, Space, Step
from rivercross.puzzles.river import RiverState
from rivercross.puzzles.spaces.families import Arrangement, FamilySpace, Members

Parties = Iterable[tuple[Arrangement, Members, int]]


class Unfolded(Space):
    """A node is a river's state, with the node of the part that it belongs to."""

    holds_states = False

    def __init__(self, families: FamilySpace, part: Space) -> None:
        self.families, self.part, self.river = families, part, families.river
        self.start = self.river.start, part.start
        self._homes = {
            first + member: (number, first)
            for number, clan in enumerate(families.clans)
            for first in clan.firsts
            for member in range(clan.size)
        }

    def is_goal(self, node: Node) -> bool:
        return self.part.is_goal(node[1])

    def moves(self, node: Node) -> Iterator[Step]:
        state, folded = node
        wanted: dict[frozenset[object], list[tuple[int, Node, int]]] = {}
        quotas = []
        for (boarding, there), after, cost in self.part.moves(folded):
            wanted.setdefault(frozenset(boarding), []).append((there, after, cost))
            quotas.append(_demand(boarding))

        def promising(load: Load) -> bool:
            demand = _demand(self._boarding(state, load))
            return any(all(n <= quota[need] for need, n in demand.items()) for quota in quotas)

        for load in self.river.loads(state.groups[state.boat], self.families.meter, promising):
            for there, after, cost in wanted.get(frozenset(self._boarding(state, load)), ()):
                crossing = self.river.crossing(state.boat, there, load)
                yield crossing, (self.river.after(state, crossing), after), cost

    def _boarding(self, state: RiverState, load: Load) -> Parties:
        aboard: dict[tuple[int, int], Members] = {}
        parties = Counter[tuple[Arrangement, Members]]()
        for at, n in load:
            clan, first = home = self._homes[at]
            if self.families.clans[clan].is_kind:
                parties[(clan, (state.boat,)), (0,)] = n
            else:
                aboard[home] = (*aboard.get(home, ()), at - first)
        parties.update(
            (self.families.arrangement(state.groups, *home), members) for home, members in aboard.items()
        )
        return [(*party, n) for party, n in parties.items()]


def _demand(parties: Parties) -> Counter[object]:
    """How many families of each arrangement board, and how many of each of their members."""
    demand = Counter[object]()
    for arrangement, members, n in parties:
        for need in (None, *members):
            demand[arrangement, need] += n
    return demand

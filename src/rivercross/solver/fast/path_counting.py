"""How many solutions there are, without listing them.

It decides on one arc after another, to take it or not (Knuth's Simpath). The arcs taken so far form pieces
of path. All that matters for the rest is how those pieces meet the frontier, the states that have both
decided and undecided arcs. So choices that meet it alike are counted together, under one key. The time is
exponential in the width of the frontier; where that is wide, a walk that remembers is tried first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import chain
from math import inf
from typing import NamedTuple

from rivercross.rules.conditions import Value
from rivercross.rules.puzzle import M, Puzzle, S
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import Encoded, Engine
from rivercross.solver.graph import Graph, explore
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter, entries_for
from rivercross.support.reasons import Reason

START = 0
SINK = -1  # stands for all the goals
Arc = tuple[int, int, int]  # from, to, cost
Neighbours = Mapping[int, set[int]]

_GROWTH = 2.6  # roughly how much one more state on the frontier multiplies the work
_KEY_BYTES = 1_000  # generous: a frontier too wide for arrays rarely ends well, so give up early
_TOO_WIDE = Reason(
    "max_states", "the paths branch too widely to count in the room of {limit:state|states}{advice}"
)
_UNUSED, _INSIDE, _OUTSIDE, _MATE = range(4)
_NARROW = 8  # a frontier of so few states is never the slow way
_WORTH_NUMPY = 60_000  # the `Schedule.work` that takes as long as NumPy takes to import


class PathCounter(Engine[S, M]):
    """Counts all solutions. `packed` is the same puzzle in a form that is quicker to explore."""

    def __init__(self, analysis: Analysis[S, M], meter: Meter, packed: Puzzle[int, M] | None = None) -> None:
        super().__init__(analysis, meter)
        self.packed = packed

    def count_all(self, *, named: bool) -> int:
        puzzle: Puzzle[Encoded, Encoded] = self.packed or self.puzzle
        if named:
            puzzle = self.analysis.named(self.meter)
        return count_paths(explore(puzzle, self.meter), self.meter, self.max_cost)


def count_paths(graph: Graph[S, M], meter: Meter, max_cost: float = inf) -> int:
    """The paths from the start that end at a goal, repeat no state and cost `max_cost` at most."""
    if START in graph.goals:
        return 1
    to_goal = graph.to_goal(meter)
    arcs = _useful_arcs(graph, to_goal, meter, max_cost)
    if not arcs:
        return 0
    dearest_moves = (max((cost for _, _, cost in out), default=0) for out in graph.edges)
    if max_cost >= sum(dearest_moves):
        max_cost = inf  # no path could cost more
    inner = Counter((i, j, cost) for i, j, cost in meter.watch(arcs) if i != START and j != SINK)
    two_way = all(inner[j, i, cost] == n for (i, j, cost), n in meter.watch(inner.items()))
    if two_way:  # then one arc can stand for both directions
        arcs = [(i, j, cost) for i, j, cost in meter.watch(arcs) if i < j or (i, j, cost) not in inner]
    schedule = _best_schedule(arcs, meter)
    if schedule.width > _NARROW and (max_cost < inf or not two_way):
        try:
            return _count_by_walking(graph, to_goal, meter.for_side_search(meter.max_states // 2), max_cost)
        except GaveUp:
            meter.tick()
    return _count_by_frontier(schedule, meter, max_cost, directed=not two_way)


def _useful_arcs(graph: Graph[S, M], to_goal: list[float], meter: Meter, max_cost: float) -> list[Arc]:
    """The edges between states that some solution might use, with all goals merged into one sink."""
    useful = [
        to_go < inf and so_far + to_go <= max_cost
        for so_far, to_go in zip(graph.from_start(meter), to_goal, strict=True)
    ]
    arcs = []
    for source, out in meter.watch(enumerate(graph.edges)):
        for _, target, cost in out:
            if useful[source] and useful[target] and target not in (source, START):
                arcs.append((source, SINK if target in graph.goals else target, cost))
    return arcs


# By walking


def _count_by_walking(graph: Graph[S, M], to_goal: list[float], meter: Meter, max_cost: float) -> int:
    """Depth first, remembering the count for a state, a budget, and the visited states that still matter.

    Few visited states matter where moves are one-way, or where the budget is tight. Sets are bit masks.
    """
    entries_in_a_key = 1 + entries_for(1 << len(to_goal))
    may_loop = _has_cycle(graph, meter)
    known: dict[tuple[int, float, int], int] = {}
    stack = [((START, max_cost, 1 << START), iter(graph.edges[START]))]
    ways = [0, 0]  # the total, and then what has been found from each state on the stack
    while stack:
        (_, budget, visited), untried = stack[-1]
        for _, after, cost in untried:
            left = budget if budget == inf else budget - cost
            if visited >> after & 1 or to_goal[after] > left or to_goal[after] == inf:
                continue
            if after in graph.goals:
                ways[-1] += 1
                continue
            in_the_way = _in_the_way(graph, to_goal, after, left, visited, meter) if may_loop else 0
            key = after, left, in_the_way
            if key in known:
                ways[-1] += known[key]
            else:
                meter.store(entries_in_a_key)
                stack.append((key, iter(graph.edges[after])))
                ways.append(0)
                break
        else:  # every move from here has been tried, so step back
            key, _ = stack.pop()
            known[key] = ways.pop()
            ways[-1] += known[key]
            meter.store(entries_for(known[key]))
    return ways[0]


def _has_cycle(graph: Graph[S, M], meter: Meter) -> bool:
    """Pass each state once every way into it has been passed. That never comes for a state on a cycle."""
    ways_in = Counter(target for out in meter.watch(graph.edges) for _, target, _ in out)
    if ways_in[START]:
        return True
    passed = [START]
    for source in meter.watch(passed):
        for _, target, _ in graph.edges[source]:
            ways_in[target] -= 1
            if not ways_in[target]:
                passed.append(target)
    return len(passed) < len(graph.edges)


def _in_the_way(
    graph: Graph[S, M], to_goal: list[float], state: int, budget: float, visited: int, meter: Meter
) -> int:
    """This state, and the visited ones that a way on from it could run into."""
    in_the_way = 1 << state
    most_left = {state: budget}
    waiting = [state]
    for source in waiting:
        for _, target, cost in graph.edges[source]:
            left = budget if budget == inf else most_left[source] - cost
            if to_goal[target] <= left and left > most_left.get(target, -1):
                most_left[target] = left
                if visited >> target & 1:
                    in_the_way |= 1 << target
                else:
                    waiting.append(target)
    meter.store(len(waiting) // 4)  # nothing is kept, but this bounds the time before the other method's turn
    return in_the_way


# By a frontier


class Decision(NamedTuple):
    """One arc, between the slots that its states have while they are on the frontier."""

    source: int
    target: int
    cost: int
    entering: list[tuple[int, int]]  # each state that it is the first to touch, after that state's slot
    leaving: list[int]  # the slot of each state that it is the last to touch


class Schedule(NamedTuple):
    """An order in which to decide on the arcs."""

    decisions: list[Decision]
    width: int  # the most states on the frontier at once
    work: float  # an estimate


class Keys:
    """A key has a field for each slot, then (if arcs are one-way) a mark for each, then the cost so far.

    A field says that its state is unused, or inside a piece, or the end of a piece. Then it names the
    other end: `_MATE` plus a slot, or `_OUTSIDE` for the start or the sink. The mark is a bit for a piece's
    first state. The methods take one key or an array of them, so they multiply by a truth in place of `if`.
    """

    def __init__(self, width: int, max_cost: float, directed: bool) -> None:
        self.max_cost = max_cost
        self.directed = directed
        self.bits = (_MATE + width - 1).bit_length()  # in a field
        self.full_field = (1 << self.bits) - 1
        self.marks_at = width * self.bits
        self.cost_at = self.marks_at + (width if directed else 0)
        self.length = self.cost_at
        if max_cost < inf:
            self.length += (2 * int(max_cost)).bit_length()

    def entered(self, key: Value, decision: Decision) -> Value:
        """The start and the sink each come on to the frontier as the end of a piece."""
        for slot, state in decision.entering:
            if state in (START, SINK):
                key = key | _OUTSIDE << (slot * self.bits)
            if state == SINK and self.directed:
                key = key | 1 << (self.marks_at + slot)
        return key

    def can_take(self, key: Value, decision: Decision) -> Value:
        """Whether the arc makes no fork and no loop, goes with its pieces, and is within the cost."""
        source = (key >> decision.source * self.bits) & self.full_field
        target = (key >> decision.target * self.bits) & self.full_field
        can = (source != _INSIDE) & (target != _INSIDE) & (source != _MATE + decision.target)
        if self.directed:
            marks = key >> self.marks_at
            can &= (marks >> decision.source) & 1 == 0
            can &= (target == _UNUSED) | ((marks >> decision.target) & 1 == 1)
        if self.max_cost < inf:
            can &= key >> self.cost_at <= max(-1, self.max_cost - decision.cost)
        return can

    def taken(self, key: Value, decision: Decision) -> Value:
        """The key once the arc has joined two pieces, whose far ends become each other's mates."""
        far_ends = []
        for slot in (decision.source, decision.target):
            shift = slot * self.bits
            field = (key >> shift) & self.full_field
            unused = field == _UNUSED
            far_ends.append(field + unused * (_MATE + slot))  # an unused state is its own far end
            key = key ^ ((field ^ _INSIDE) << shift)
            if self.directed:
                mark = 1 << (self.marks_at + slot)
                key = key & ~mark
                if slot == decision.source:
                    key = key | unused * mark
        for end, mate in (far_ends, far_ends[::-1]):
            on_frontier = end != _OUTSIDE
            shift = (end - _MATE) * self.bits * on_frontier
            change = ((key >> shift) & self.full_field) ^ mate
            key = key ^ (change * on_frontier << shift)
        if self.max_cost < inf:
            key = key + (min(decision.cost, int(self.max_cost)) << self.cost_at)
        return key

    def leaving(self, decision: Decision) -> tuple[int, int]:
        """Two masks: the bits that show a piece left dangling, and all the bits of the slots to clear."""
        dangling = cleared = 0
        for slot in decision.leaving:
            dangling |= (self.full_field ^ _INSIDE) << (slot * self.bits)
            cleared |= self.full_field << (slot * self.bits)
        return dangling, cleared


def _count_by_frontier(schedule: Schedule, meter: Meter, max_cost: float, *, directed: bool) -> int:
    """How many paths lead from the start to the sink."""
    keys = Keys(schedule.width, max_cost, directed)
    work = schedule.work if max_cost == inf else 10 * schedule.work
    if work > _WORTH_NUMPY and keys.length < 63:
        return _count_with_arrays(schedule, keys, meter)
    meter.allow_for(_KEY_BYTES)
    ways = {0: 1}
    for decision in schedule.decisions:
        dangling, cleared = keys.leaving(decision)
        following: dict[int, int] = {}
        entries_in_a_count = 1 + entries_for(max(ways.values(), default=0))
        for key, n in ways.items():
            meter.tick(entries_in_a_count * (len(ways) + len(following)), _TOO_WIDE)
            key = keys.entered(key, decision)
            outcomes = [key]
            if keys.can_take(key, decision):
                outcomes.append(keys.taken(key, decision))
            for outcome in outcomes:
                if not outcome & dangling:
                    outcome &= ~cleared
                    following[outcome] = following.get(outcome, 0) + n
        ways = following
    return sum(ways.values())


def _count_with_arrays(schedule: Schedule, keys: Keys, meter: Meter) -> int:
    import numpy as np

    from rivercross.solver.fast.long_counts import added, grouped, to_counts, to_numbers

    current = np.zeros(1, np.int64)  # the keys, which are merged only when a state leaves
    rows = np.zeros(1, np.int64)  # where the count of each is in `ways`
    ways = to_counts([1])
    for decision in schedule.decisions:
        digits = ways.shape[1]
        meter.tick(len(current) * (2 + digits // 4), _TOO_WIDE)
        current = keys.entered(current, decision)
        takers = np.flatnonzero(keys.can_take(current, decision))
        current = np.concatenate([current, keys.taken(current[takers], decision)])
        rows = np.concatenate([rows, rows[takers]])
        if decision.leaving:
            dangling, cleared = keys.leaving(decision)
            whole = np.flatnonzero(current & dangling == 0)
            current, rows, starts = grouped(current[whole] & ~cleared, rows[whole])
            ways = added(ways, rows, starts[:-1], starts[1:])
            rows = np.arange(len(current))
    return sum(to_numbers(ways))


# The order of the decisions


def _best_schedule(arcs: list[Arc], meter: Meter) -> Schedule:
    """The best of a few ways to sweep the graph from one end to the other."""
    neighbours = _without_dead_ends(meter.watch(arcs))
    arcs = [(i, j, cost) for i, j, cost in arcs if i in neighbours and j in neighbours]
    from_start = _hops(neighbours, START, meter)
    from_sink = _hops(neighbours, SINK, meter)
    progress = {state: float(from_start.get(state, 0) - from_sink.get(state, 0)) for state in neighbours}
    best = _schedule(arcs, sorted(neighbours, key=progress.__getitem__), meter)
    work_to_look_further = 10_000 + 500 * len(arcs)
    if best.work <= work_to_look_further:
        return best
    for measure in (progress, _smoothed(neighbours, progress, meter)):
        for backwards in (False, True):
            sweep = sorted(neighbours, key=measure.__getitem__, reverse=backwards)
            for order in (sweep, _narrowest_first(neighbours, sweep, meter)):
                schedule = _schedule(arcs, order, meter)
                if schedule.work < best.work:
                    best = schedule
    return best


def _without_dead_ends(arcs: Iterable[Arc]) -> Neighbours:
    neighbours = defaultdict[int, set[int]](set)
    for i, j, _ in arcs:
        neighbours[i].add(j)
        neighbours[j].add(i)
    doubtful = list(neighbours)
    for state in doubtful:
        if state in neighbours and len(neighbours[state]) == 1 and state not in (START, SINK):
            (other,) = neighbours.pop(state)
            neighbours[other].remove(state)
            doubtful.append(other)
    return dict(neighbours)


def _hops(neighbours: Neighbours, source: int, meter: Meter) -> dict[int, int]:
    hops = {source: 0}
    waiting = [source]
    for state in meter.watch(waiting):
        for other in neighbours[state]:
            if other not in hops:
                hops[other] = hops[state] + 1
                waiting.append(other)
    return hops


def _smoothed(neighbours: Neighbours, progress: dict[int, float], meter: Meter) -> dict[int, float]:
    """Each state drawn towards its neighbours, which breaks ties as the graph's shape suggests."""
    for _ in range(12):
        drawn = {}
        for state, others in meter.watch(neighbours.items()):
            mean = sum(map(progress.__getitem__, others)) / len(others)
            drawn[state] = (progress[state] + mean) / 2
        progress = drawn
    return progress


def _narrowest_first(neighbours: Neighbours, order: list[int], meter: Meter) -> list[int]:
    """Finish next the state that widens the frontier least; among those, the earliest in `order`."""
    rank = {state: at for at, state in enumerate(order)}
    growth = {state: len(others) for state, others in neighbours.items()}
    touched: set[int] = set()
    finished: dict[int, None] = {}  # a set that keeps its order
    waiting = [(0, 0, order[0])]
    while waiting:
        _, _, state = heappop(waiting)
        if state in finished:
            continue
        meter.tick()
        finished[state] = None
        for new in {state, *neighbours[state]} - touched:
            touched.add(new)
            for other in (new, *neighbours[new]):
                growth[other] -= 1
                heappush(waiting, (growth[other], rank[other], other))
    return list(finished)


def _schedule(arcs: list[Arc], order: list[int], meter: Meter) -> Schedule:
    """Take the states in order, and decide on all the remaining arcs of each."""
    rank = {state: at for at, state in enumerate(order)}
    due: list[list[tuple[int, Arc]]] = [[] for _ in order]
    for arc in meter.watch(arcs):
        earlier, later = sorted((rank[arc[0]], rank[arc[1]]))
        due[earlier].append((later, arc))
    undecided = Counter(state for i, j, _ in arcs for state in (i, j))
    slots: dict[int, int] = {}
    free_slots: list[int] = []
    decisions = []
    width = 0
    work = 0.0
    for _, (i, j, cost) in meter.watch(chain.from_iterable(map(sorted, due))):
        entering = []
        for state in (i, j):
            undecided[state] -= 1
            if state not in slots:
                slots[state] = heappop(free_slots) if free_slots else len(slots)
                entering.append((slots[state], state))
        width = max(width, len(slots))
        work += _GROWTH ** min(len(slots), 200)  # a far higher power would overflow
        source, target = slots[i], slots[j]
        leaving = [slots.pop(state) for state in (i, j) if not undecided[state]]
        decisions.append(Decision(source, target, cost, entering, leaving))
        for slot in leaving:
            heappush(free_slots, slot)
    return Schedule(decisions, width, work)

"""The order in which `frontier` decides on links. Its time is exponential in the width of that order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from rivercross.support.limits import Meter

START, SINK = 0, -1
Link = tuple[int, int, int]  # from, to, cost
Adjacent = Mapping[int, set[int]]

_GROWTH = 2.6  # roughly how much one more state on the frontier multiplies the work


class Decision(NamedTuple):
    """One link, between the slots that its states have while they are on the frontier."""

    source: int
    target: int
    cost: int
    entering: tuple[
        tuple[int, int], ...
    ]  # the slot of each state that it is the first to touch, and that state
    leaving: tuple[int, ...]  # the slot of each state that it is the last to touch


class Plan(NamedTuple):
    decisions: list[Decision]
    width: int
    work: float


def schedule(links: list[Link], meter: Meter) -> Plan:
    """The best of a few ways to sweep the graph from one end to the other."""
    adjacent = _without_dead_ends(meter.watch(links))
    links = [link for link in links if link[0] in adjacent and link[1] in adjacent]
    near, far = _hops(adjacent, START, meter), _hops(adjacent, SINK, meter)
    level = {state: float(near.get(state, 0) - far.get(state, 0)) for state in adjacent}
    best = _plan(links, sorted(adjacent, key=level.__getitem__), meter)
    if best.work > 10_000 + 500 * len(
        links
    ):  # otherwise looking for a better plan takes longer than this one
        for levels in (level, _smoothed(adjacent, level, meter)):
            for sign in (1, -1):
                order = sorted(adjacent, key=lambda state: sign * levels[state])
                for tried in (order, _greedy(adjacent, order, meter)):
                    best = min(best, _plan(links, tried, meter), key=lambda plan: plan.work)
    return best


def _without_dead_ends(links: Iterable[Link]) -> dict[int, set[int]]:
    adjacent = defaultdict[int, set[int]](set)
    for i, j, _ in links:
        adjacent[i].add(j)
        adjacent[j].add(i)
    doubtful = list(adjacent)
    for state in doubtful:
        if state in adjacent and len(adjacent[state]) == 1 and state not in (START, SINK):
            (other,) = adjacent.pop(state)
            adjacent[other].remove(state)
            doubtful.append(other)
    return dict(adjacent)


def _hops(adjacent: Adjacent, source: int, meter: Meter) -> dict[int, int]:
    hops, waiting = {source: 0}, [source]
    for state in meter.watch(waiting):
        for other in adjacent[state]:
            if other not in hops:
                hops[other] = hops[state] + 1
                waiting.append(other)
    return hops


def _smoothed(adjacent: Adjacent, level: Mapping[int, float], meter: Meter) -> Mapping[int, float]:
    """Each state drawn towards its neighbours, which breaks ties as the graph's shape suggests."""
    for _ in range(12):
        level = {
            state: (level[state] + sum(map(level.__getitem__, others)) / len(others)) / 2
            for state, others in meter.watch(adjacent.items())
        }
    return level


def _greedy(adjacent: Adjacent, order: list[int], meter: Meter) -> list[int]:
    """Finish next the state that widens the frontier least; among those, the earliest in `order`."""
    rank = {state: at for at, state in enumerate(order)}
    growth = {state: len(others) for state, others in adjacent.items()}
    touched: set[int] = set()
    finished: dict[int, None] = {}
    waiting = [(0, 0, order[0])]
    while waiting:
        state = heappop(waiting)[2]
        if state in finished:
            continue
        meter.tick()
        finished[state] = None
        for new in {state, *adjacent[state]} - touched:
            touched.add(new)
            for other in (new, *adjacent[new]):
                growth[other] -= 1
                heappush(waiting, (growth[other], rank[other], other))
    return list(finished)


def _plan(links: list[Link], order: list[int], meter: Meter) -> Plan:
    """Take the states in order, and decide on all the remaining links of each."""
    rank = {state: at for at, state in enumerate(order)}
    undecided = Counter(state for link in links for state in link[:2])
    slots: dict[int, int] = {}
    free: list[int] = []
    decisions, width, work = [], 0, 0.0
    due: list[list[tuple[int, Link]]] = [[] for _ in order]
    for link in meter.watch(links):
        earlier, later = sorted((rank[link[0]], rank[link[1]]))
        due[earlier].append((later, link))
    for _, (i, j, cost) in meter.watch(chain.from_iterable(map(sorted, due))):
        entering = [state for state in (i, j) if state not in slots]
        for state in entering:
            slots[state] = heappop(free) if free else len(slots)
        width = max(width, len(slots))
        work += _GROWTH ** min(len(slots), 200)
        undecided[i] -= 1
        undecided[j] -= 1
        ends, arrivals = (slots[i], slots[j]), tuple((slots[state], state) for state in entering)
        leaving = tuple(slots.pop(state) for state in (i, j) if not undecided[state])
        decisions.append(Decision(*ends, cost, arrivals, leaving))
        for slot in leaving:
            heappush(free, slot)
    return Plan(decisions, width, work)

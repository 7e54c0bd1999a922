"""Naive solvers that read a puzzle's document directly and share no code with the product."""

import ast
import operator
from collections import Counter
from itertools import combinations, pairwise

OPERATORS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Eq: operator.eq, ast.NotEq: operator.ne,
    ast.Not: operator.not_, ast.USub: operator.neg, ast.UAdd: operator.pos,
    ast.And: all, ast.Or: any,
}  # fmt: skip


class TooMany(Exception):
    pass


def value(node, names):
    match node:
        case ast.Constant(number):
            return number
        case ast.Name(name):
            return names[name]
        case ast.Attribute(_, role):
            return names["own." + role]
        case ast.UnaryOp(op, operand):
            return int(OPERATORS[type(op)](value(operand, names)))
        case ast.BinOp(left, op, right):
            return OPERATORS[type(op)](value(left, names), value(right, names))
        case ast.BoolOp(op, parts):
            return int(OPERATORS[type(op)](value(part, names) for part in parts))
    values = pairwise(value(part, names) for part in [node.left, *node.comparators])
    return int(all(OPERATORS[type(op)](*pair) for op, pair in zip(node.ops, values, strict=True)))


class River:
    """A state has the place of each individual and the boat. Unless `named`, a kind's places are sorted."""

    def __init__(self, document, named=False):
        self.named, self.boat = named, document.get("boat", {})
        self.places = document.get("places", ["left", "right"])
        self.routes = [set(route) for route in document.get("routes", combinations(self.places, 2))]
        self.rules = [(ast.parse(rule["never"]).body[0].value, rule) for rule in document.get("rules", [])]
        self.people = []
        for name, kind in document.get("cast", {}).items():
            kind = kind if isinstance(kind, dict) else {"count": kind}
            self.people += [{**kind, "name": name, "names": [name]}] * kind.get("count", 1)
        families = document.get("families", {"count": 0, "members": []})
        self.families = range(1, families["count"] + 1)
        for family in self.families:
            for role in families["members"]:
                role = role if isinstance(role, dict) else {"name": role}
                name = f"{role['name']}{family}"
                self.people.append({**role, "name": name, "names": [name, role["name"]], "family": family})
        self.timed = any("time" in person for person in self.people)
        self.goal = document.get("goal")
        start = document.get("start", {})
        where = [self.places[0]] * len(self.people)
        for place in self.places[1:]:
            for name, n in start.get(place, {}).items():
                free = [
                    i
                    for i, one in enumerate(self.people)
                    if one["name"] == name and where[i] == self.places[0]
                ]
                for i in free if n == "all" else free[:n]:
                    where[i] = place
        self.start = self.state(where, start.get("boat", self.places[0]))
        self.safe_start = all(
            self.safe(self.at(where, place), place == self.start[1], place) for place in self.places
        )

    def state(self, where, boat):
        if not self.named:
            order = [person["name"] for person in self.people]
            where = [place for _, place in sorted(zip(map(order.index, order), where, strict=True))]
        return tuple(where), boat

    def at(self, where, place):
        return [i for i, there in enumerate(where) if there == place]

    def census(self, group):
        return Counter(name for i in group for name in self.people[i]["names"])

    def safe(self, group, boat, spot):
        spots = {"everywhere": [*self.places, "boat"], "land": self.places, "boat": ["boat"]}
        for tree, rule in self.rules:
            if group and spot in rule.get("at", spots[rule.get("where", "everywhere")]):
                for family in self.families if "own." in rule["never"] else [None]:
                    names = self.census(group) + Counter(total=len(group), boat=int(boat))
                    own = [self.people[i] for i in group if family and self.people[i].get("family") == family]
                    names.update("own." + person["names"][1] for person in own)
                    if value(tree, names):
                        return False
        return True

    def is_goal(self, state):
        where, boat = state
        if self.goal is None:
            return set(where) == {self.places[-1]}
        everyone = self.census(range(len(where)))
        return self.goal.get("boat", boat) == boat and all(
            self.census(self.at(where, place))[name] == (everyone[name] if n == "all" else n)
            for place in self.places
            for name, n in self.goal.get(place, {}).items()
        )

    def moves(self, state):
        where, here = state
        bank, found = self.at(where, here), {}
        order = [person["name"] for person in self.people]
        for size in range(1, self.boat.get("seats", len(bank)) + 1):
            for load in combinations(bank, size):
                aboard = [self.people[i] for i in load]
                rowers = [
                    one for one in aboard if set(one["names"]) & set(self.boat.get("rowers", one["names"]))
                ]
                too_heavy = sum(one.get("weight", 0) for one in aboard) > self.boat.get("max_weight", 10**9)
                if too_heavy or len(rowers) < self.boat.get("crew", 1) or not self.safe(load, True, "boat"):
                    continue
                for there in self.places:
                    after = [there if i in load else place for i, place in enumerate(where)]
                    if (
                        {here, there} in self.routes
                        and self.safe(self.at(after, here), False, here)
                        and self.safe(self.at(after, there), True, there)
                    ):
                        move = {"from": here, "to": there, "load": Counter(one["name"] for one in aboard)}
                        cost = max(one.get("time", 0) for one in aboard) if self.timed else 1
                        rank = [order.index(one["name"]) for one in aboard], self.places.index(there)
                        found[self.state(after, there)] = rank, move, cost
        ranked = sorted(found.items(), key=lambda item: item[1][0])
        return [(move, after, cost) for after, (_, move, cost) in ranked]


class Jugs:
    def __init__(self, document, named=False):
        self.document = document
        self.sizes = {name: jug["holds"] for name, jug in document["jugs"].items()}
        self.start = tuple(jug["start"] for jug in document["jugs"].values())
        self.safe_start = self.safe(self.start)

    def safe(self, state):
        names = dict(zip(self.sizes, state, strict=True), total=sum(state))
        nevers = (ast.parse(rule["never"], mode="eval").body for rule in self.document.get("rules", ()))
        return not any(value(never, names) for never in nevers)

    def is_goal(self, state):
        facts = dict(zip(self.sizes, state, strict=True), total=sum(state))
        return all(
            n in state if key == "any" else facts[key] == n for key, n in self.document["goal"].items()
        )

    def moves(self, state):
        pours = self.document.get("pours")
        tap = bool(pours or self.document.get("tap"))
        for source in [*self.sizes, *["tap"] * tap]:
            for target in [*self.sizes, *["drain"] * tap]:
                levels, moved = dict(zip(self.sizes, state, strict=True), tap=10**9, drain=0), 0
                allowed = pours is None or [source, target] in pours
                if allowed and source != target and (source, target) != ("tap", "drain"):
                    while levels[source] and levels[target] != self.sizes.get(target):
                        levels[source], levels[target], moved = (
                            levels[source] - 1,
                            levels[target] + 1,
                            moved + 1,
                        )
                if moved and self.safe(tuple(map(levels.get, self.sizes))):
                    cost = moved if self.document.get("minimize") == "volume" else 1
                    yield (
                        {"from": source, "to": target, "amount": moved},
                        tuple(map(levels.get, self.sizes)),
                        cost,
                    )


def naive(document, named=False):
    return (Jugs if "jugs" in document else River)(document, named)


def graph_of(puzzle, most=600):
    graph, waiting = {}, [puzzle.start] * puzzle.safe_start
    for state in waiting:
        if state not in graph:
            graph[state] = [] if puzzle.is_goal(state) else list(puzzle.moves(state))
            waiting += [after for _, after, _ in graph[state]]
            if len(graph) > most:
                raise TooMany
    return graph


def optimum(puzzle, graph, max_cost):
    """The least cost and the number of ways, by following all walks one unit of cost at a time."""
    arriving, earlier = {0: Counter([puzzle.start])} if graph else {}, set()
    while arriving and (cost := min(arriving)) <= max_cost:
        layer = {state: n for state, n in arriving.pop(cost).items() if state not in earlier}
        earlier.update(layer)
        if ways := sum(n for state, n in layer.items() if puzzle.is_goal(state)):
            return cost, ways
        for state, n in layer.items():
            for _, after, step in graph[state]:
                arriving.setdefault(cost + step, Counter())[after] += n
    return None, 0


def every_solution(puzzle, graph, max_cost, most=20_000):
    """(moves, cost) for each solution, in the order of a depth-first search."""
    found, visits = [], iter(range(most))

    def walk(states, moves, cost):
        if next(visits, None) is None:
            raise TooMany
        if puzzle.is_goal(states[-1]):
            found.append((moves, cost))
        for move, after, step in graph[states[-1]]:
            if after not in states and cost + step <= max_cost:
                walk([*states, after], [*moves, move], cost + step)

    if graph:
        walk([puzzle.start], [], 0)
    return found

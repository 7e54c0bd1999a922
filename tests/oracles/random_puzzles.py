"""Small random puzzle documents that mix all the features of the format."""

from itertools import combinations, permutations, product

import pytest


def seeds(quick, thorough):
    """The first run with `make test`, and all of them in CI."""
    return [*range(quick), *slowly(*range(quick, thorough))]


def slowly(*values):
    """Parameters that only CI runs."""
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


def cost_of(puzzle, moves):
    """The cost of moves that must be legal and end at a goal."""
    state, spent = puzzle.start, 0
    for move in moves:
        assert not puzzle.is_goal(state)
        state, cost = puzzle.attempt(state, move)
        spent += cost
    assert puzzle.is_goal(state)
    return spent


def condition(random, names, depth=2):
    if depth == 0 or random.random() < 0.15:
        return random.choice([*names, *names, "total", "boat", "1", "2"])
    parts = [condition(random, names, depth - 1) for _ in range(6)]
    shapes = [
        "{} and {} and not {}", "{} and {} and not {}", "{} and {}", "{} and ({} or {})", "0 < {} < {}",
        "{} > {} + 1", "{} == 2 * {}", "{} - {} >= {}", "-{} * {} != {} and {}", "{} + {} - {} + {} - {} > 2",
        "{} * {} * {} * {} * {}", "not {} <= {}",
    ]  # fmt: skip
    return random.choice(shapes).format(*(part if " " not in part else f"({part})" for part in parts))


def river(random):
    def sometimes(chance):
        return random.random() < chance

    timed, weighed = sometimes(0.25), sometimes(0.25)

    def traits():
        return (
            {"time": random.randint(1, 4)} if timed else {"weight": random.randint(0, 3)} if weighed else {}
        )

    families = random.choice([0, 0, 0, 1, 2, 2, 3])
    kinds = ["cat", "dog", "hen"][: random.randint(0, 1) if families else random.randint(1, 3)]
    counts = {name: random.randint(1, 2 if len(kinds) == 3 or families else 4) for name in kinds}
    places = ["left", "isle", "right"] if sometimes(0.25) else ["left", "right"]
    document = {"places": places, "cast": {name: {"count": n, **traits()} for name, n in counts.items()}}
    roles = ["pa", "ma"][: random.choice([1, 2, 2, 2])] if families else []
    if families:
        document["families"] = {"count": families, "members": [{"name": role, **traits()} for role in roles]}
        counts |= {f"{role}{family + 1}": 1 for role in roles for family in range(families)}
    some = [*kinds, *roles, *[random.choice(list(counts))] * sometimes(0.4)]
    if len(places) == 3 and sometimes(0.6):
        document["routes"] = [list(pair) for pair in random.sample(list(combinations(places, 2)), 2)]
    boat = document["boat"] = {"seats": random.choice([1, 2, 2, 2, 3, 3])} if sometimes(0.9) else {}
    if weighed:
        boat["max_weight"] = random.randint(2, 5)
    if sometimes(0.3):
        boat["rowers"] = random.sample(some, min(2, len(some)))
    if sometimes(0.12):
        boat["crew"] = 2
    if sometimes(0.25):
        name = random.choice(list(counts))
        document["start"] = {places[1]: {name: random.choice([1, "all"])}, "boat": random.choice(places)}
    if sometimes(0.3):
        name = random.choice(some)
        document["goal"] = {random.choice(places[1:]): {name: random.choice([1, "all", "all"])}}
        document["goal"] |= {"boat": random.choice(places)} if sometimes(0.5) else {}
    names = some + [f"own.{role}" for role in roles]
    document["rules"] = [
        {
            "never": condition(random, names, random.randint(1, 2)),
            "where": random.choice(["everywhere", "land", "boat"]),
        }
        for _ in range(random.choice([0, 1, 1, 1, 2]))
    ]
    if sometimes(0.25):
        document["max_cost"] = random.randint(0, 12)
    for rule in document["rules"]:
        if sometimes(0.2):
            del rule["where"]
            rule["at"] = random.sample(places, random.randint(1, len(places) - 1))
    return document


def individuals(random):
    """Two banks and up to eight people, many of them alike."""

    def sometimes(chance):
        return random.random() < chance

    names = list("abcdefgh"[: random.randint(3, 8)])
    cast = {name: {"count": 1, "weight": random.choice([1, 1, 1, 3])} for name in names}
    cast[names[-1]]["count"] = random.choice([0, 1, 1, 1, 2])
    boat = {"seats": random.randint(2, 4)} if sometimes(0.9) else {}
    boat |= {"max_weight": random.randint(3, 6)} if sometimes(0.3) else {}
    boat |= {"rowers": names[: random.randint(1, 3)]} if sometimes(0.5) else {}
    boat |= {"crew": 2} if sometimes(0.1) else {}
    conflicts = ["{} and {} and not a".format(*random.sample(names[1:], 2)) for _ in range(3)]
    nevers = random.sample([*conflicts, condition(random, names[::2])], random.randint(0, 3))
    rules = [{"never": never, "where": random.choice(["land", "land", "everywhere"])} for never in nevers]
    document = {"cast": cast, "boat": boat, "rules": rules}
    if sometimes(0.2):
        document["start"] = {"right": {"b": 1, names[-1]: min(1, cast[names[-1]]["count"])}}
        document["start"]["boat"] = random.choice(["left", "right"])
    if sometimes(0.2):
        document["goal"] = {"right": dict.fromkeys(names[1:-1], 1), "left": {"a": random.randint(0, 1)}}
    return document | ({"max_cost": random.randint(0, 9)} if sometimes(0.15) else {})


def jugs(random):
    sizes = {name: random.randint(0, 8) for name in "ABC"[: random.choice([1, 2, 2, 3, 3, 3])]}
    table = {
        name: {"holds": size, "start": random.choice([0, size, random.randint(0, size)])}
        for name, size in sizes.items()
    }
    keys = random.sample([*sizes, "any", "total"], random.choice([1, 1, 1, 2, 3]))
    document = {
        "tap": random.random() < 0.5,
        "minimize": random.choice(["moves", "moves", "volume"]),
        "jugs": table,
        "goal": {key: random.randint(0, sizes.get(key, 6) + (random.random() < 0.1)) for key in keys},
    }
    if random.random() < 0.4:
        one, other = (random.choice([*sizes, "total"]) for _ in range(2))
        shape = random.choice(["{} == {n}", "{} == 0 and {} == {n}", "{} > {} + {n}", "{} * {} == {n} + 1"])
        document["rules"] = [{"never": shape.format(one, other, n=random.randint(1, 6))}]
    if random.random() < 0.25:
        document["max_cost"] = random.randint(0, 12)
    if random.random() < 0.25:
        pairs = [*permutations(sizes, 2), *product(["tap"], sizes), *product(sizes, ["drain"])]
        document["pours"] = [list(pair) for pair in random.sample(pairs, random.randint(1, len(pairs)))]
        document["tap"] = False
    return document

"""The six families: how each draws a puzzle file of a given size. None knows how hard its puzzles are.

Each takes two dice. `outline` decides what a prompt talks about: the cast, the seats, the sorts of rule.
`detail` decides who, and how much. So one more throw of `detail` is a small change that leaves the words
much as they were, and an impossible task cannot be told by them.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from sys import maxsize
from typing import NamedTuple

from rivercross.loading.puzzle_file import Document
from rivercross.tasks.generator import casts
from rivercross.tasks.generator.dice import Dice

_MOST_RULES = 7  # more would make a prompt too long
_MOST_EMPTY_JUGS = 4  # with more there are many states, but solutions are short
_UNGUARDED = "{0} and {1} and not {2}"
_PERSONAL_RULES = (*[_UNGUARDED] * 6, "{0} and not {1} and not {2}", "{0} and total == 1")


def outnumber(outline: Dice, detail: Dice, size: int) -> Document:
    """Two to four kinds, of which some must never be outnumbered by others."""
    all_wary, all_threats = outline.choice(casts.RIVALS)
    wary = outline.sample(all_wary, outline.between(1, 2))
    threats = outline.sample(all_threats, outline.between(1, 2))
    numbers = _numbers(detail, [*wary, *threats], size, often=wary)
    conditions = []
    for _ in range(outline.between(1, len(numbers) - 1)):
        shape = outline.choice(("0 < {0} < {1}", "0 < {0} < {1}", "0 < {0} <= {1}", "0 < {0} < {2}"))
        conditions.append(shape.format(detail.choice(wary), detail.choice(threats), " + ".join(threats)))
    document = _river(outline, detail, numbers, conditions)
    document["boat"] = {"seats": outline.choice((2, 2, 3, 3, 4))}
    if outline.chance(50):
        document["boat"]["rowers"] = _some(outline, detail, [*numbers])
    if outline.chance(25):
        document["rules"] = [rule | {"where": "land"} for rule in document["rules"]]
    return document


def pairs(outline: Dice, detail: Dice, size: int) -> Document:
    """Wards who need their own guardian when another guardian is there, or a beast; and luggage."""
    guardian, ward = outline.choice(casts.GUARDIANS_AND_WARDS)
    families = outline.between(2, max(2, size // 2))
    members = [f"{role}{family}" for role in (guardian, ward) for family in range(1, families + 1)]
    beast, luggage = outline.choice(casts.BEASTS), outline.choice(casts.CARGO)
    others = Counter(outline.choice((beast, luggage)) for _ in range(size - len(members)))
    threats = [guardian]
    if beast in others:
        threats = outline.choice(([guardian], [beast], [guardian, beast]))
    conditions = [f"own.{ward} and {threat} and not own.{guardian}" for threat in threats]
    if len(others) == 2:
        conditions.append(_UNGUARDED.format(beast, luggage, detail.choice((guardian, ward))))
    document = _river(outline, detail, others + Counter(members), conditions)
    document["cast"] = {name: document["cast"][name] for name in others}
    document["families"] = {"count": families, "members": [guardian, ward]}
    document["boat"] = {"seats": 3 if families > 3 else outline.choice((2, 2, 3))}
    if outline.chance(80):
        document["boat"]["rowers"] = _some(outline, detail, members, fewest=4 - document["boat"]["seats"])
    elif others:
        document["boat"]["rowers"] = [guardian, ward]
    return document


def conflict(outline: Dice, detail: Dice, size: int) -> Document:
    """A keeper, who alone can row, and animals of which some cannot be left together."""
    keeper, *all_animals = outline.choice(casts.KEEPERS_AND_ANIMALS)
    animals = outline.sample(all_animals, outline.between(3, max(3, size - 1)))
    shapes = (
        *[f"{{0}} and {{1}} and not {keeper}"] * 4,
        f"{{0}} and {{1}} and not ({keeper} or {{2}})",
        "{0} and total == 1",
    )
    conditions = _conditions(outline, detail, shapes, animals, outline.between(2, len(animals) + 1))
    numbers = Counter([keeper]) + _numbers(detail, animals, size - 1)
    document = _river(outline, detail, numbers, conditions)
    document["boat"] = {"seats": outline.between(2, 2 + size // 4), "rowers": [keeper]}
    return document


def weights(outline: Dice, detail: Dice, size: int) -> Document:
    """Children, adults and cargo, in a boat that bears only so much."""
    limit = 5 * outline.between(14, 26)
    children = outline.sample(casts.CHILDREN, outline.between(1, 2))
    adults = outline.sample(casts.ADULTS, outline.between(1, max(1, size // 2 - 1)))
    cargo = outline.sample(casts.CARGO, outline.between(0, size // 3))
    people = [*children, *adults]
    conditions = []
    if len(people) >= 3:
        conditions = _conditions(outline, detail, [_UNGUARDED], people, outline.between(0, size // 3))
    document = _river(outline, detail, _numbers(detail, [*people, *cargo], size), conditions)
    for sort, lightest, heaviest in ((children, 20, 50), (adults, 50, 100), (cargo, 10, 90)):
        for name in sort:
            document["cast"][name]["weight"] = detail.choice(range(lightest, min(heaviest, limit) + 1, 5))
    document["boat"] = {"max_weight": limit}
    if cargo:
        document["boat"]["rowers"] = people
    return {"unit": "kg"} | document


def bridge(outline: Dice, detail: Dice, size: int) -> Document:
    """Walkers of different speeds, of whom some are at odds, or may not carry the torch."""
    walkers = outline.sample(casts.ADULTS, size)
    rules = outline.between(size // 2 - 1, size // 2 + 1)
    conditions = _conditions(outline, detail, _PERSONAL_RULES, walkers, rules)
    document = _river(outline, detail, _numbers(detail, walkers, size), conditions)
    for rank, name in enumerate(outline.shuffled(walkers), 1):
        document["cast"][name]["time"] = detail.between(rank, 5 * rank)
    document["boat"] = {"seats": 2}
    if size >= 5 and outline.chance(25):
        document["boat"]["seats"] = 3
    if size < 10 and outline.chance(30):
        document["boat"]["rowers"] = _some(outline, detail, walkers, fewest=2)
    return {"scene": "bridge"} | document


def jugs(outline: Dice, detail: Dice, size: int) -> Document:
    """Jugs that are filled from a tap, or from one more jug that starts full."""
    tap = outline.chance(50)
    letters = outline.choice(casts.JUG_NAMES)
    empty_jugs = min(2 + outline.between(size - 3, size) // 5, _MOST_EMPTY_JUGS)
    growth = max(0, size - 12)  # once there are as many as may be, they get larger
    largest = outline.between(10, 20) + 5 * growth
    sizes = sorted(outline.sample(range(2 + growth, largest + 1), empty_jugs), reverse=True)
    if not tap:
        sizes.insert(0, outline.between(sizes[0] + 1, sum(sizes) + 2))
    holds = dict(zip(letters, sizes, strict=False))
    starts = dict.fromkeys(holds, 0)
    if not tap:
        starts[letters[0]] = sizes[0]
    if outline.chance(25):
        name = outline.choice([*holds][1:])
        starts[name] = detail.between(1, holds[name])
    named = outline.sample([*holds], empty_jugs - (1 if growth else outline.between(1, 2)))
    goal = {name: detail.between(1, holds[name] - 1) for name in sorted(named)}
    conditions = []
    for _ in range(outline.choice((0, 0, 1, 2, 3))):
        one, other = detail.sample([*holds], 2)
        if not growth and outline.chance(33):
            conditions.append(f"{one} > {other}")
        else:
            conditions.append(f"{one} == {detail.between(1, holds[one] - 1)}")
    return {
        "unit": outline.choice(("litre", "litre", "gallon")),
        "tap": tap,
        "minimize": "volume" if outline.between(1, 12) <= size else "moves",
        "jugs": {name: {"holds": holds[name], "start": starts[name]} for name in holds},
        "goal": goal or {"any": detail.between(1, sizes[0] - 1)},
        "rules": [{"never": condition} for condition in conditions],
    }


class Family(NamedTuple):
    """A way to draw puzzles. Past its largest size and top level they would be long rather than hard."""

    draw: Callable[[Dice, Dice, int], Document]
    largest: int = maxsize
    top_level: int = maxsize
    top_unique_level: int = 5  # a large river has its crossings in many orders
    needs_a_rule: bool = False
    most_ways: float = inf  # with more optimal solutions than this, one is soon found


FAMILIES = {
    "outnumber": Family(outnumber, largest=14, top_level=5, needs_a_rule=True),
    "pairs": Family(pairs, largest=11, top_level=5, needs_a_rule=True),
    "conflict": Family(conflict, largest=13, top_level=7, needs_a_rule=True),
    "weights": Family(weights, largest=14, top_level=9),
    "bridge": Family(bridge, top_level=11),
    "jugs": Family(jugs, top_unique_level=maxsize, most_ways=50),
}


def _river(outline: Dice, detail: Dice, numbers: Counter[str], conditions: Sequence[str]) -> Document:
    """A cast with its rules, of whom one or two may start on the far bank."""
    document: Document = {"cast": {name: {"count": n} for name, n in numbers.items()}}
    if across := detail.sample([*numbers.elements()], outline.choice((0, 0, 0, 1, 1, 2))):
        document["start"] = {"right": dict(Counter(across))}
    document["rules"] = [{"never": condition} for condition in conditions]
    return document


def _numbers(detail: Dice, names: Sequence[str], size: int, often: Sequence[str] = ()) -> Counter[str]:
    """One of each kind, and then any of them until there are so many. Some may be twice as likely."""
    more = [detail.choice([*names, *often]) for _ in range(size - len(names))]
    return Counter([*names, *more])


def _conditions(
    outline: Dice, detail: Dice, shapes: Sequence[str], names: Sequence[str], n: int
) -> list[str]:
    """So many rules, each a shape with up to three of the names in it."""
    return [outline.choice(shapes).format(*detail.sample(names, 3)) for _ in range(min(n, _MOST_RULES))]


def _some(outline: Dice, detail: Dice, names: Sequence[str], fewest: int = 1) -> list[str]:
    """Some of the names but not all, in their order."""
    most = max(fewest, (len(names) + 1) // 2)
    chosen = detail.sample(names, outline.between(fewest, most))
    return [name for name in names if name in chosen]

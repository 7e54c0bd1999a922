"""The six families of edition 1: how each draws a structure.

A draw is only a proposal, which the solver then rates or rejects. It aims at a level through its size, and
at puzzles on the edge of the impossible, without knowing on which side they fall: that is why impossible
tasks look like the rest. Any change here changes the edition's puzzles.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple, TypeVar

from rivercross.tasks.generator import casting
from rivercross.tasks.generator.casting import ADULT_WEIGHT
from rivercross.tasks.generator.dice import Dice
from rivercross.tasks.generator.structures import (
    Ban,
    Jug,
    JugStructure,
    Names,
    Passengers,
    RiverStructure,
    Structure,
)

Item = TypeVar("Item")


class Aim(NamedTuple):
    level: int
    unique: bool

    def by_level(self, *items: Item) -> Item:
        return items[self.level - 1]


def outnumber(dice: Dice, aim: Aim) -> RiverStructure:
    """Two or three kinds, of which some must never be outnumbered by others."""
    seats = dice.choice(aim.by_level((2, 3, 3, 4), (2, 3, 3, 3, 4), (2, 2, 3, 3, 3), (2, 2, 3), (2, 2, 3)))
    third = dice.choice((1, 1, 2)) if dice.chance(60 if seats == 2 else 35) else 0
    people = seats * (aim.level + 2) // 2 + dice.between(0, 3) - (third > 0) * (seats - 2)
    fewer = max(1, (people - third - dice.between(0, 3)) // 2)
    numbers = [max(fewer, people - third - fewer), fewer, *[third] * bool(third)]
    where = "land" if seats > 2 and dice.chance(30) else ""
    rivals = [(0, 1), *[dice.choice(((0, 2), (1, 2)))] * (third > 0 and dice.chance(50))]
    bans = []
    for one, other in rivals:
        if numbers[one] >= numbers[other]:
            strictly = numbers[one] > numbers[other] > 1 and dice.chance(40)
            bans.append(Ban("not ahead" if strictly else "outnumbered", (one, other), where))
    rowers, across = _some(dice, len(numbers), 90 if aim.unique else 50), _head_starts(dice, aim, numbers)
    kinds = (Passengers(n, across[at], at in rowers) for at, n in enumerate(numbers))
    return RiverStructure(tuple(kinds), bans=tuple(bans), seats=seats)


def pairs(dice: Dice, aim: Aim) -> RiverStructure:
    """Wards who need their own guardian when another guardian is there, or a beast; and luggage."""
    n, seats, fewest, most = dice.choice(
        aim.by_level(  # pairs, seats, and the range of the number of beasts or pieces of luggage
            [(2, 2, 0, 2), (2, 2, 0, 2), (2, 2, 1, 2), (2, 3, 1, 3)],
            [(2, 2, 1, 3), (2, 2, 1, 3), (2, 2, 2, 3), (3, 2, 0, 0), (3, 3, 0, 1)],
            [(2, 2, 2, 4), (2, 2, 2, 4), (2, 2, 3, 4), (3, 2, 0, 0), (3, 2, 0, 1), (3, 3, 1, 2)],
            [(2, 2, 3, 5), (2, 2, 4, 6), (2, 2, 4, 6), (3, 2, 0, 0), (3, 2, 0, 1), (4, 3, 0, 0)],
            [(2, 2, 5, 7), (2, 2, 5, 9), (3, 2, 1, 1), (3, 2, 1, 3)],
        )
    )
    others = dice.between(fewest, most)
    guardians, wards = _some(dice, n, 70 if aim.unique else 40), _some(dice, n, 70) if dice.chance(80) else ()
    *across, others_across = _head_starts(dice, aim, [*[1] * n, others])
    families = (
        (Passengers(1, across[at], at in guardians), Passengers(1, across[at], at in wards))
        for at in range(n)
    )
    kinds = (Passengers(others, others_across, rows=False),) * (others > 0)
    guardian, ward = len(kinds), len(kinds) + 1
    threats = dice.choice(((guardian,), (guardian,), (0,), (guardian, 0))) if others else (guardian,)
    bans = (Ban("away from own", (ward, threat, guardian)) for threat in threats)
    return RiverStructure(kinds, tuple(families), tuple(bans), seats)


def conflict(dice: Dice, aim: Aim) -> RiverStructure:
    """A keeper, who alone can row, and animals of which some cannot be left together."""
    while True:
        animals = dice.between(*aim.by_level((3, 6), (4, 6), (4, 7), (5, 8), (7, 9)))
        kinds = dice.choice((3, 3, 4, 4, 5) if animals < 7 else (3, 3, 3, 4))
        numbers = _shared_out(dice, animals, min(animals, kinds))
        foes = dice.sample(combinations(range(len(numbers)), 2), dice.choice((1, 2, 2, 3, 3, 4)))
        harmless = set(range(len(numbers))).difference(*foes)
        # The first crossing must take one of each two foes.
        seats = 1 + min(sum(numbers[at] for at in set(taken)) for taken in product(*foes))
        if len(harmless) <= 1 and seats <= aim.by_level(5, 4, 3, 3, 3):
            break
    across = _head_starts(dice, aim, numbers)
    herds = (Passengers(n, across[at], rows=False) for at, n in enumerate(numbers))
    bans = (Ban("unguarded", (one + 1, other + 1, 0)) for one, other in foes)
    return RiverStructure((Passengers(), *herds), bans=tuple(bans), seats=seats)


def weights(dice: Dice, aim: Aim) -> RiverStructure:
    """Children, adults and cargo, in a boat that bears only so much."""
    total = dice.between(*aim.by_level((3, 4), (3, 5), (4, 5), (5, 6), (5, 8)))
    numbers = _shared_out(dice, total, dice.between(3, min(total, 4)))
    children = dice.sample(range(20, ADULT_WEIGHT, 5), dice.between(1, 2))
    cargo = dice.sample(range(10, 75, 5), dice.between(0, len(numbers) - len(children) - 1))
    adults = dice.sample(range(ADULT_WEIGHT, 105, 5), len(numbers) - len(children) - len(cargo))
    rowers = children + adults
    needed = max(*adults, min(children) + max(cargo, default=0), 2 * min(children))
    across = _head_starts(dice, aim, numbers)
    kinds = (
        Passengers(numbers[at], across[at], at < len(rowers), weight)
        for at, weight in enumerate(rowers + cargo)
    )
    return RiverStructure(tuple(kinds), max_weight=max(needed + 5 * dice.between(-2, 3), *adults, *cargo))


def bridge(dice: Dice, aim: Aim) -> RiverStructure:
    """Walkers of different speeds, of whom a few may be at odds or unable to carry the torch."""
    n = dice.choice(aim.by_level((3, 4), (4,), (4, 4, 5), (5,), (5, 5, 6)))
    carriers = n if dice.chance(12) else dice.choice((2, 2, 3))
    n += carriers == 2 and aim.level > 2  # with few carriers there is little to choose from
    times = dice.sample(range(1, 21), n)
    bans = set()
    for _ in range(dice.choice((1, 1, 2) if carriers < n else (0, 0, 1))):
        who = dice.sample(range(min(n, carriers + 1)), 3)
        ban = Ban("unguarded", tuple(who)) if dice.chance(70) else Ban("together", tuple(who[:2]), "boat")
        bans.add(ban.renumbered({}))
    across = _head_starts(dice, aim, [1] * n)
    kinds = (Passengers(1, across[at], at < carriers, time=time) for at, time in enumerate(times))
    seats = 3 if n == 5 and dice.chance(10) else 2
    return RiverStructure(tuple(kinds), bans=tuple(sorted(bans)), seats=seats)


def jugs(dice: Dice, aim: Aim) -> JugStructure:
    """Two jugs and a tap, or three of which the largest is full. Solvable ones too have common factors."""
    tap, factor = dice.chance(aim.by_level(40, 75, 60, 60, 60)), dice.choice((1, 1, 2, 2, 3))
    large = dice.between(5, 30)
    small = dice.between(2, large // 2 if aim.level < 3 and dice.chance(70) else large - 1)
    # An amount that takes about so many pours of one jug into the other, or one beside it.
    pours = dice.between(*aim.by_level((2, 2), (2, 2), (2, 3), (3, 3), (3, 6)))
    amount = factor * dice.choice((pours * small % large, -pours * small % large))
    if factor > 1 and dice.chance(35):
        amount += dice.choice((-1, 1))
    if amount <= 0:
        amount = dice.between(1, factor * large - 1)
    sizes = [large, small] if tap else [max(large + 1, large + small + dice.between(-3, 3)), large, small]
    goals, nevers = [0] * len(sizes), [0] * len(sizes)
    if amount <= factor * sizes[1] and dice.chance(50):
        goals[dice.between(0, 1)] = amount
    if dice.chance(25):
        at = dice.between(0, len(sizes) - 1)
        nevers[at] = factor * dice.between(1, sizes[at] - 1)
    holds = [factor * size for size in sizes]
    starts = [0] * len(sizes)
    if not tap or dice.chance(aim.by_level(100, 15, 30, 30, 30)):
        full = dice.between(0, 1) if tap else 0
        starts[full] = holds[full]
    in_any = 0 if any(goals) else amount
    return JugStructure(tuple(map(Jug, holds, starts, goals, nevers)), tap, dice.chance(15), in_any)


class Family(NamedTuple):
    draw: Callable[[Dice, Aim], Structure]
    cast: Callable[[Dice, Any], Names]


FAMILIES = {
    "outnumber": Family(outnumber, casting.rivals),
    "pairs": Family(pairs, casting.guardians),
    "conflict": Family(conflict, casting.keeper),
    "weights": Family(weights, casting.by_weight),
    "bridge": Family(bridge, casting.walkers),
    "jugs": Family(jugs, casting.jugs),
}


def _some(dice: Dice, n: int, percent: int) -> Sequence[int]:
    """With this chance some of the numbers below `n`, and otherwise all."""
    return dice.sample(range(n), dice.between(1, n - 1)) if dice.chance(percent) else range(n)


def _shared_out(dice: Dice, total: int, parts: int) -> list[int]:
    cuts = sorted(dice.sample(range(1, total), parts - 1))
    return [end - start for start, end in pairwise([0, *cuts, total])]


def _head_starts(dice: Dice, aim: Aim, numbers: Sequence[int]) -> list[int]:
    """How many of each kind start across. With none, a solution played backwards is usually a second one."""
    across = [0] * len(numbers)
    if dice.chance(80 if aim.unique else aim.by_level(50, 25, 20, 20, 20)):
        for at in dice.sample(range(len(numbers)), dice.between(1, (len(numbers) + 1) // 2)):
            across[at] = min(numbers[at], dice.between(1, numbers[at] // 2 + 1))
    return across

"""Names for the passengers or jugs of each family's structures."""

from rivercross.tasks.generator import themes
from rivercross.tasks.generator.dice import Dice
from rivercross.tasks.generator.structures import JugStructure, Names, RiverStructure

ADULT_WEIGHT = 50  # the least


def rivals(dice: Dice, river: RiverStructure) -> Names:
    wary, threats = dice.choice(themes.RIVALS)
    return Names([dice.choice(wary), *dice.sample(threats, len(river.kinds) - 1)])


def guardians(dice: Dice, river: RiverStructure) -> Names:
    """Whatever travels with the pairs is a beast if a rule fears it, and otherwise luggage."""
    feared = any(0 in ban.who for ban in river.bans)
    others = dice.sample(themes.BEASTS if feared else themes.CARGO, len(river.kinds))
    return Names([*others, *dice.choice(themes.GUARDIANS_AND_WARDS)])


def keeper(dice: Dice, river: RiverStructure) -> Names:
    keepers, animals = dice.choice(themes.KEEPERS_AND_ANIMALS)
    return Names([dice.choice(keepers), *dice.sample(animals, len(river.kinds) - 1)])


def by_weight(dice: Dice, river: RiverStructure) -> Names:
    children, adults, cargo = map(dice.shuffled, (themes.CHILDREN, themes.ADULTS, themes.CARGO))
    sorts = (
        cargo if not one.rows else children if one.weight < ADULT_WEIGHT else adults for one in river.kinds
    )
    return Names([nouns.pop() for nouns in sorts], themes.KILOGRAM)


def walkers(dice: Dice, river: RiverStructure) -> Names:
    return Names(dice.sample(themes.ADULTS, len(river.kinds)), themes.MINUTE)


def jugs(dice: Dice, structure: JugStructure) -> Names:
    letters = dice.choice(themes.JUG_NAMES)[: len(structure.jugs)]
    return Names([{"name": letter} for letter in letters], dice.choice(themes.VOLUMES))

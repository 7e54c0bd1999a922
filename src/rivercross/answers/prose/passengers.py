"""Whom the words of a clause stand for: "two monks", "wife 2", "his wife", "one of them", "he"."""

from collections import Counter
from typing import NamedTuple

from rivercross.answers.prose.words import NAMES, NUMERALS, Tag, Word
from rivercross.rules.cast import Cast

People = Counter[str]


class Scene(NamedTuple):
    """What words such as "they" and "the others" can refer to."""

    present: People  # those who are where the boat is
    just_crossed: People  # or who have just got in
    subject: People  # of the clause before
    mentioned: People  # the passengers who were named last


def parties(words: list[Word]) -> list[Word]:
    """The phrases for passengers in the lists among these words."""
    return [party for word in words if word.tag == Tag.WHO for party in word.all(Tag.PARTY)]


def named_in(words: list[Word], cast: Cast) -> People:
    """Those whom the lists among these words name outright."""
    return sum((_named_by(party, cast) for party in parties(words)), People())


def _named_by(party: Word, cast: Cast) -> People:
    """Those whom a phrase means in any state, such as "two monks" and "wife 2"; or else nobody."""
    nouns = party.all(*NAMES)
    if not nouns:
        return People()
    name = nouns[0].value
    count = _count(party)
    if name in cast.position:
        is_one = cast.by_name[name].number == 1 or not party.all(Tag.PLURAL, Tag.ALL)
        return +People({name: int(is_one) if count is None else count})
    numbers_after = [number for number in party.all(Tag.NUMBER) if number.start > nouns[0].start]
    families = numbers_after or party.all(Tag.ORDINAL)
    if not set(party.all(*NUMERALS, Tag.PERSON)) <= set(families):
        return People()
    roles = [name] if name else [role.name for role in cast.roles]  # "couple 1"
    return People(f"{role}{family.value}" for family in families for role in roles)


def meant_by(party: Word, cast: Cast, scene: Scene) -> People | None:
    """Those whom a phrase means here, or None if that is not certain."""
    count = _count(party)
    if named := _named_by(party, cast):
        return named
    if party.all(*NAMES):
        return People() if count == 0 else _of_one_kind(party, cast, scene)
    if party.all(Tag.HE, Tag.IT):
        one = scene.subject if party.all(Tag.HE) else scene.mentioned
        return one if one.total() == 1 else None
    if party.all(Tag.OTHER) and count is None:
        return None  # "the remaining item"
    if party.all(Tag.EACH):
        return People(dict.fromkeys(cast.position, count or 0))
    if party.parts[0].tag == Tag.NUMBER and any(kind.time for kind in cast.kinds):
        walkers = People(kind.name for kind in cast.kinds if kind.time == count)
        return walkers if len(walkers) == 1 else None
    # "two monks cross, one returns"
    refers_back = party.all(Tag.THEY, Tag.BOTH) or len(scene.just_crossed) == 1
    pool = scene.present
    if refers_back and scene.just_crossed and not party.all(Tag.ALL, Tag.OTHER):
        pool = scene.just_crossed
    return None if party.all(Tag.THEY) and pool.total() < 2 else _some_of(party, pool)


def _of_one_kind(party: Word, cast: Cast, scene: Scene) -> People | None:
    """For "his wife", "both husbands" and "the monks"."""
    name = party.all(*NAMES)[0].value
    if party.all(Tag.OWN) and name not in cast.position and scene.subject.total() == 1:
        owner = cast.by_name.get(next(iter(scene.subject)))
        return People([f"{name}{owner.family}"]) if owner else None
    suited = People({each: n for each, n in scene.present.items() if name in (each, cast.by_name[each].role)})
    if suited.total() > 1 and not party.all(Tag.PLURAL, Tag.ALL, *NUMERALS):
        return None
    return _some_of(party, suited)


def _some_of(party: Word, pool: People) -> People | None:
    """All of the pool, or as many as the phrase says if it makes no difference which."""
    count = _count(party)
    if count in (None, pool.total()):
        return pool or None
    if len(pool) != 1 or not count or party.all(Tag.ALL, Tag.BOTH):
        return None
    return People(dict.fromkeys(pool, count))


def _count(party: Word) -> int | None:
    if numerals := party.all(*NUMERALS):
        return int(numerals[0].value)
    return 2 if party.all(Tag.BOTH) and not party.all(Tag.NAME, Tag.ROLE) else None

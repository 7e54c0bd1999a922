"""Who is at fault when a group breaks a rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rivercross.rules.cast import Cast, Kind, Load
from rivercross.rules.conditions import BOAT, OWN, TOTAL, Census, Rule
from rivercross.rules.river import River
from rivercross.support.messages import Text
from rivercross.wording import nouns
from rivercross.wording.cast_wording import any_one
from rivercross.wording.group_rules import Ban


class Breach(NamedTuple):
    ban: Ban  # the sentence that is broken
    first: Load  # those whom it is about
    others: Load  # and those whom they must not be with
    missing: tuple[Text, ...]  # any of whom would have made it safe
    alone: bool


def breach_of(river: River, rule: Rule, bans: Sequence[Ban], group: Load, boat: bool) -> Breach:
    """The first way in which the group breaks the rule, which it must."""
    cast = river.cast
    family, ban = next(
        (family, ban)
        for family, census in _censuses(cast, rule, group, boat)
        if rule.condition.value(census)
        for ban in bans
        if all(bound.holds(census) for bound in ban.case)
    )

    def meant(name: str) -> str:
        return f"{name.removeprefix(OWN)}{family}" if name.startswith(OWN) else name

    parts, rest = [], dict(group)
    for name in map(meant, ban.involved):
        if named := [at for at in rest if _goes_by(cast.kinds[at], name)]:
            parts.append(tuple((at, rest.pop(at)) for at in named))
    first, *others = parts or [group]
    missing = (
        nouns.VESSEL[river.scene] if name == BOAT else any_one(cast.by_name[meant(name)])
        for name in ban.guards
    )
    alone = TOTAL in ban.involved and sum(n for _, n in group) == 1
    return Breach(ban, first, tuple(entry for part in others for entry in part), tuple(missing), alone)


def _goes_by(kind: Kind, name: str) -> bool:
    return name in (kind.name, kind.role, TOTAL)


def _censuses(cast: Cast, rule: Rule, group: Load, boat: bool) -> Iterator[tuple[int, Census]]:
    """The values of the names, for each family in turn if the rule speaks of `own.`."""
    census = cast.census(group) | {BOAT: int(boat)}
    if not rule.per_family:
        yield 0, census
        return
    first: dict[tuple[int, ...], int] = {}  # families with the same members there fare alike
    for family in range(1, cast.families + 1):
        first.setdefault(tuple(census.get(f"{role.name}{family}", 0) for role in cast.roles), family)
    for members, family in first.items():
        yield family, census | {OWN + role.name: n for role, n in zip(cast.roles, members, strict=True)}

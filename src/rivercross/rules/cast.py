"""Who is in a river puzzle: kinds, and families whose members have names."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from rivercross.rules.conditions import OWN, TOTAL, Census, Rule, Value
from rivercross.support.messages import Label

Group = tuple[int, ...]  # how many there are of each of the cast's kinds: (0, 2) is two monsters
Load = tuple[tuple[int, int], ...]  # the same, as a position and a number for each kind present: ((1, 2),)


class Kind(NamedTuple):
    """Interchangeable passengers; or a role, such as wife; or one family's member, such as wife2."""

    name: str
    number: int
    label: Label
    measure: str  # the Chinese measure word
    plural: Label | None = None
    aliases: tuple[str, ...] = ()
    weight: int = 0
    time: int | None = None
    role: str = ""  # a member's role
    family: int = 0  # a member's family, from 1

    def member(self, family: int) -> "Kind":
        """This role's member of a family."""
        label = Label._make(f"{text}{family}" for text in self.label)
        return self._replace(
            name=f"{self.name}{family}", number=1, label=label, plural=label, role=self.name, family=family
        )


@dataclass(frozen=True)
class Cast:
    """Everyone in a river puzzle."""

    singles: tuple[Kind, ...]  # those outside any family
    roles: tuple[Kind, ...] = ()  # the `number` of each is the number of families

    @cached_property
    def families(self) -> int:
        """How many families there are."""
        return self.roles[0].number if self.roles else 0

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """Everyone, in the order of a `Group`: singles, then family by family."""
        members = (role.member(family) for family in range(1, self.families + 1) for role in self.roles)
        return *self.singles, *members

    @cached_property
    def everyone(self) -> Group:
        """The whole cast as one group."""
        return tuple(kind.number for kind in self.kinds)

    @cached_property
    def position(self) -> dict[str, int]:
        """Where each kind and member stands in a `Group`."""
        return {kind.name: at for at, kind in enumerate(self.kinds)}

    @cached_property
    def by_name(self) -> dict[str, Kind]:
        """Kinds, members and roles."""
        return {kind.name: kind for kind in (*self.kinds, *self.roles)}

    def census(self, load: Load) -> dict[str, int]:
        """How many of each kind, member and role there are among these, and how many in all."""
        census = {TOTAL: 0}
        for at, n in load:
            kind = self.kinds[at]
            census[kind.name] = n
            census[TOTAL] += n
            if kind.role:
                census[kind.role] = census.get(kind.role, 0) + n
        return census

    def full_census(self, group: Sequence[Value], add: Callable[[Value], Value]) -> dict[str, Value]:
        """The same for a whole group, whose counts may be arrays or source code. `add` sums those."""
        census = dict(zip(self.position, group, strict=True))
        census[TOTAL] = add(group)
        if self.families:
            for first, role in enumerate(self.roles, len(self.singles)):
                census[role.name] = add(group[first :: len(self.roles)])
        return census

    def censuses_for(self, rule: Rule, census: dict[str, Value]) -> Iterator[Census]:
        """What a rule is tested on: the census; or if it speaks of `own.`, one for each family in turn."""
        if not rule.per_family:
            yield census
            return
        for family in range(1, self.families + 1):
            own = {OWN + role.name: census.get(f"{role.name}{family}", 0) for role in self.roles}
            yield ChainMap(own, census)

    def named(self, load: Load) -> tuple[tuple[str, int], ...]:
        """The load with names in place of positions."""
        return tuple((self.kinds[at].name, n) for at, n in load)

    def load_of(self, named: Iterable[tuple[str, int]]) -> Load:
        """The reverse of `named`. An unknown name raises `KeyError`."""
        counts: dict[int, int] = {}
        for name, n in named:
            at = self.position[name]
            counts[at] = counts.get(at, 0) + n
        return tuple(sorted((at, n) for at, n in counts.items() if n))

    def roles_by_family(self, load: Load) -> set[tuple[str, ...]]:
        """Each set of roles that some family has among these, which is none for an absent family."""
        if not self.roles:
            return set()
        roles_of: dict[int, tuple[str, ...]] = {}
        for at, _ in load:
            kind = self.kinds[at]
            if kind.family:
                roles_of[kind.family] = (*roles_of.get(kind.family, ()), kind.role)
        patterns = set(roles_of.values())
        if len(roles_of) < self.families:
            patterns.add(())
        return patterns


def sparse(group: Group) -> Load:
    """A group as a load.

    >>> sparse((3, 0, 2))
    ((0, 3), (2, 2))
    """
    return tuple(compress(enumerate(group), group))

"""Who is in a river puzzle: kinds, and families whose members have names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from rivercross.puzzles.conditions import TOTAL
from rivercross.words import nouns
from rivercross.words.phrase import Label, Text, listed

Group = tuple[int, ...]  # how many there are of each of the cast's kinds
Load = tuple[tuple[int, int], ...]  # the same, sparse: (the kind's position, how many), in order


class Kind(NamedTuple):
    """Interchangeable passengers; or a role, such as wife; or one family's member, such as wife2."""

    name: str
    number: int
    label: Label
    plural: Label | None = None
    measure: str = nouns.MEASURE_WORD
    aliases: tuple[str, ...] = ()
    weight: int = 0
    time: int | None = None
    role: str = ""  # a member's role
    family: int = 0  # a member's family, from 1

    @property
    def many(self) -> Label:
        return self.plural or nouns.plural_of(self.label)

    def counted(self, n: int) -> Text:
        """ "2 monks"; or just "wolf" where there is only the one."""
        if n == 1 and (self.family or (self.number == 1 and not self.plural)):
            return self.label
        return nouns.COUNTED(n=str(n), measure=self.measure, noun=self.label if n == 1 else self.many)

    def member(self, family: int) -> "Kind":
        """This role's member of a family."""
        label = Label._make(f"{text}{family}" for text in self.label)
        return self._replace(
            name=f"{self.name}{family}", number=1, label=label, plural=label, role=self.name, family=family
        )


@dataclass(frozen=True)
class Cast:
    singles: tuple[Kind, ...]  # those outside any family
    roles: tuple[Kind, ...] = ()  # the `number` of each is the number of families

    @cached_property
    def families(self) -> int:
        return self.roles[0].number if self.roles else 0

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """Everyone, in the order of a `Group`: singles, then family by family."""
        members = (role.member(family) for family in range(1, self.families + 1) for role in self.roles)
        return *self.singles, *members

    @cached_property
    def everyone(self) -> Group:
        return tuple(kind.number for kind in self.kinds)

    @cached_property
    def position(self) -> dict[str, int]:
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

    def named(self, load: Load) -> tuple[tuple[str, int], ...]:
        return tuple((self.kinds[at].name, n) for at, n in load)

    def describe(self, load: Load) -> Text:
        """ "2 monks, 1 monster"."""
        if not load:
            return nouns.NOBODY
        if len(load) <= 12:
            return listed((self.kinds[at].counted(n) for at, n in load), None)
        members = [self.kinds[at] for at, _ in load if self.kinds[at].family]
        singles = [self.kinds[at].counted(n) for at, n in load if not self.kinds[at].family]
        runs = (
            run for role in self.roles for run in _runs(kind for kind in members if kind.role == role.name)
        )
        return listed((*singles, *runs), None)


def sparse(group: Group) -> Load:
    return tuple(compress(enumerate(group), group))


def _runs(members: Iterable[Kind]) -> Iterator[Text]:
    """ "wife1 to wife40, wife42", for banks too crowded to name everyone."""
    runs: list[list[Kind]] = []
    for member in members:
        if runs and runs[-1][-1].family == member.family - 1:
            runs[-1].append(member)
        else:
            runs.append([member])
    for run in runs:
        if len(run) > 2:
            yield nouns.FAMILY_RUN(first=run[0].label, last=run[-1].label)
        else:
            yield from (member.label for member in run)

"""Who is meant by the words for passengers, given who is at the boat."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from rivercross.answers import verdicts
from rivercross.answers.passengers import BY_NUMBER, TAGS, Party, Pick
from rivercross.answers.replay import Replay, Unreadable
from rivercross.rules.cast import Kind
from rivercross.rules.river import Crossing, River


def sole_rower(river: River) -> str | None:
    """The one individual who can row, if there is just one."""
    rowers = [kind for kind in river.cast.kinds if kind.number and river.boat.can_row(kind)]
    return rowers[0].name if len(rowers) == 1 and rowers[0].number == 1 else None


def in_order(river: River, load: Counter[str]) -> tuple[tuple[str, int], ...]:
    """As a `Crossing` has it. A name that is not in the puzzle goes last."""
    order = river.cast.position
    return tuple(sorted((+load).items(), key=lambda entry: order.get(entry[0], len(order))))


class Boarding:
    """Follows one answer. What its numbers mean is settled once, from all of its `loads`."""

    def __init__(
        self, river: River, replay: Replay, loads: Iterable[Sequence[Party]], *, names: bool = False
    ) -> None:
        self.river, self.replay = river, replay
        self.recent: Counter[str] = Counter()  # who crossed last
        self._where: dict[str, str] = {}  # of those who are told apart by a tag
        self._numbers: set[int | None] = set()
        self._tags_are_names = names
        none_of_a_kind = False
        for parties in loads:
            self._numbers |= {party.number for party in parties if party.pick in BY_NUMBER}
            tagged = [party for party in set(parties) if party.pick in TAGS]
            two_of_a_kind = len({party.name for party in tagged}) < len(tagged)  # "C1 and C2"
            self._tags_are_names |= two_of_a_kind or any(party.pick is Pick.MEMBER for party in tagged)
            is_mixed = any(
                party.pick is Pick.NAMED for party in parties
            )  # "P + D2": a count would be on both
            self._tags_are_names |= is_mixed and any(party.number == 1 for party in tagged)
            none_of_a_kind |= any(party.number == 0 for party in tagged)
        self._tags_are_names &= not none_of_a_kind

    def cross(self, words: str, parties: Sequence[Party], crossing: Crossing) -> None:
        """Play a crossing, which these parties make."""
        for party in parties if self._tags_are_names else ():
            if party.pick in TAGS:
                kind, name = self.river.cast.by_name[party.name], f"{party.name}{party.number}"
                if not 0 < (party.number or 0) <= kind.number:
                    raise Unreadable(words)
                if self._where.get(name, self.river.places[self.river.start.boat]) != crossing.origin:
                    self.replay.refuse(
                        words,
                        verdicts.NOT_AT_THE_BOAT.given(member=name, name=kind.name, place=crossing.origin),
                    )
                self._where[name] = crossing.destination
        self.replay.play(words, crossing)
        self.recent = Counter(dict(crossing.load))

    def load(self, parties: Iterable[Party]) -> Counter[str] | None:
        """None if the words could mean others as well."""
        group = self.replay.state.groups[self.replay.state.boat]
        load: Counter[str] = Counter()
        for party in parties:
            if party.pick in TAGS:
                load[party.name] += 1 if self._tags_are_names else party.number or 0
            elif party.pick is Pick.NAMED and party.number is not None and not self._is_role(party.name):
                load[party.name] += party.number
            else:
                here = Counter({kind.name: n for kind, n in zip(self.river.cast.kinds, group, strict=True)})
                chosen = self._choose(party, here - load, load)
                if chosen is None:
                    return None
                load += chosen
        return load

    def names(self, pick: Pick) -> bool:
        """Whether the number in such a party says which one, rather than how many."""
        return pick in TAGS and self._tags_are_names

    def _is_role(self, name: str) -> bool:
        return name in self.river.cast.by_name and name not in self.river.cast.position

    def _choose(self, party: Party, here: Counter[str], aboard: Counter[str]) -> Counter[str] | None:
        kinds = [self.river.cast.by_name[name] for name in here]
        number = party.number

        def among(fits: Callable[[Kind], bool]) -> Counter[str] | None:
            return self._some(
                Counter({kind.name: here[kind.name] for kind in kinds if fits(kind)}), number, aboard
            )

        match party.pick:
            case Pick.CARGO | Pick.DOER | Pick.IMPLIED:
                return None
            case Pick.NUMBERED | Pick.FIGURE:
                walkers = self._walkers.get(number, [])
                there = [name for name in walkers if here[name]] or walkers
                return self._some(Counter(there), 1, aboard)
            case Pick.FASTEST | Pick.SLOWEST:
                by_time = sorted(kinds, key=lambda kind: kind.time or 0, reverse=party.pick is Pick.SLOWEST)
                return Counter(
                    [kind.name for kind in by_time for _ in range(min(here[kind.name], 9))][:number]
                )
            case Pick.FAMILY:
                whole = Counter(kind.family for kind in kinds)
                heads = among(
                    lambda kind: kind.role == self._roles[0] and whole[kind.family] == len(self._roles)
                )
                families = {self.river.cast.by_name[name].family for name in heads or ()}
                return Counter(kind.name for kind in kinds if kind.family in families) or None
            case Pick.OWN:
                families = {kind.family for name in aboard if (kind := self.river.cast.by_name.get(name))}
                return among(lambda kind: kind.role == party.name and kind.family in families)
            case Pick.OTHER if here.total() > 1 and (came := self.recent & here):
                # Of two who came, the one who does not stay; else the one who did not come
                return self._some(came if came.total() > 1 else here - came, 1, aboard)
            case Pick.RECENT if self.recent and (number or 0) <= self.recent.total():
                return self._some(self.recent & here, number, aboard)
            case Pick.NAMED if (number or 0) > sum(kind.role == party.name for kind in kinds):
                members = [kind.name for kind in self.river.cast.kinds if kind.role == party.name]
                return Counter(members[:number])  # more than are there, whichever they are
        return among(lambda kind: party.name in ("", kind.name, kind.role))

    def _some(self, group: Counter[str], number: int | None, aboard: Counter[str]) -> Counter[str] | None:
        """So many of a group, if it makes no difference which."""
        if number == 0:
            return Counter()
        if number is None or number == group.total():
            return group or None
        if len(group) == 1 and self.river.cast.by_name[next(iter(group))].number > 1:
            return Counter(dict.fromkeys(group, number))
        if number < len(group) and len({self._likeness(name, aboard) for name in group}) == 1:
            return Counter(list(group)[:number])
        return None

    def _likeness(self, name: str, aboard: Counter[str]) -> object:
        """The same for two who could change places without any rule, or the goal, telling."""
        river, groups = self.river, self.replay.state.groups
        kind = river.cast.by_name[name]
        family = [each for each in river.cast.kinds if each.family == kind.family] if kind.family else [kind]
        named = any(each.name in rule.never for each in family for rule in river.rules)
        if named or river.gathering is None:
            return name
        places = [tuple(group[river.cast.position[each.name]] for group in groups) for each in family]
        traits = [(each.time, each.weight, river.boat.can_row(each), aboard[each.name]) for each in family]
        return kind.role, tuple(places), tuple(traits)

    @cached_property
    def _roles(self) -> list[str]:
        return [role.name for role in self.river.cast.roles]

    @cached_property
    def _walkers(self) -> dict[int | None, list[str]]:
        """By time; or by place in the cast, if the answer has numbers that only those explain."""
        kinds = self.river.cast.kinds
        by_time: dict[int | None, list[str]] = {}
        for kind in kinds:
            by_time.setdefault(kind.time, []).append(kind.name)
        by_position: dict[int | None, list[str]] = {n: [kind.name] for n, kind in enumerate(kinds, 1)}
        return (
            by_position if by_position.keys() >= self._numbers and self._numbers - by_time.keys() else by_time
        )

"""A river's rules about who may be with whom, as a teacher would say them.

Each case of a condition's normal form gets a sentence: a ban, when it applies, and its exceptions. If any
case has none, the whole condition is read out literally instead.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from rivercross.rules.cast import Cast, Kind, Load
from rivercross.rules.conditions import BOAT, OWN, TOTAL, Census, Rule, names_in
from rivercross.rules.river import River
from rivercross.support.messages import OR, Message, Series, Subject, Text, in_context, listed
from rivercross.wording import nouns
from rivercross.wording.condition_wording import statement
from rivercross.wording.normal_form import MOST_NAMES, Bound, Case, cases_of
from rivercross.wording.nouns import all_of, any_one, is_individual, numbered, plural

_COMPARISONS = {
    "<": Message("{left} is less than {right}"),
    "<=": Message("{left} is at most {right}"),
    ">": Message("{left} is more than {right}"),
    ">=": Message("{left} is at least {right}"),
    "==": Message("{left} is {right}"),
    "!=": Message("{left} is not {right}"),
}
_WHOSE = {"her": Message("her"), "his": Message("his"), "their": Message("their")}


class Ban(NamedTuple):
    """One sentence of a rule."""

    text: Text
    case: Case  # what it forbids; empty for a literal reading, which stands for the whole condition
    involved: tuple[str, ...]  # the names of those whom it is about, the endangered or the dangerous first
    guards: tuple[str, ...] = ()  # any of whom would lift it
    evident: bool = False  # whether naming those involved, and the guards, shows what is wrong


def bans_of(river: River) -> dict[Rule, list[Ban]]:
    cast, vessel = river.cast, nouns.VESSEL[river.scene]
    ranges = {name: (0, 1 if is_individual(kind) else inf) for name, kind in cast.by_name.items()}
    ranges |= {OWN + role.name: (0, 1) for role in cast.roles} | {TOTAL: (1, inf)}
    kinds = [kind.name for kind in (*cast.singles, *cast.roles)]

    def bans(rule: Rule) -> list[Ban]:
        cases = cases_of(rule.condition, ChainMap({BOAT: (0 if rule.on_land else 1, 1)}, ranges), kinds)
        if rule.per_family and not cast.families:
            cases = []
        shapes = [_Shape(case, cast, vessel, rule.on_land).ban() for case in _with_one_subject(cases)]
        recognised = [ban for ban in shapes if ban]
        return recognised if 0 < len(recognised) == len(shapes) else [_literal(rule, cast, vessel)]

    return {rule: bans(rule) for rule in river.rules}


def _with_one_subject(cases: Iterable[Case]) -> Iterator[Case]:
    """ "The cat or the dog" makes a poor subject, so each gets a case of its own."""
    for case in cases:
        present = [bound for bound in case if bound.least and bound.plus[0] not in (TOTAL, BOAT)]
        if present and all(_is_any_of(bound) and bound.plus[1:] for bound in present):
            rest = tuple(bound for bound in case if bound is not present[0])
            yield from ((Bound((name,), (), 1, None), *rest) for name in present[0].plus)
        else:
            yield case


def _is_any_of(bound: Bound) -> bool:
    return (bound.minus, bound.least, bound.most) == ((), 1, None)


def _unfit_as_subject(bound: Bound) -> tuple[bool, int, bool]:
    """A family's own member makes the best subject, then any one name with no number."""
    return not bound.plus[0].startswith(OWN), len(bound.plus), not _is_any_of(bound)


class _Shape:
    """One case, sorted into its parts. Each part is used up as it is put into words."""

    def __init__(self, case: Case, cast: Cast, vessel: Text, on_land: bool) -> None:
        self.case, self.cast, self.vessel = case, cast, vessel
        self.differences = [bound for bound in case if bound.minus]
        counts = [bound for bound in case if not bound.minus]
        self.total = next((bound for bound in counts if bound.plus == (TOTAL,)), None)
        self.with_boat = Bound((BOAT,), (), 1, None) in counts
        self.present = [bound for bound in counts if bound.least and bound.plus[0] not in (TOTAL, BOAT)]
        self.present.sort(key=_unfit_as_subject)
        self.lacking = [bound for bound in counts if not bound.least and bound is not self.total]
        self.guards = tuple(bound.plus[0] for bound in self.lacking if bound.most == 0)
        self.owner = next((bound.plus[0] for bound in self.present if bound.plus[0].startswith(OWN)), "")
        self.spares_empty = on_land and all(bound.holds({BOAT: self.with_boat}) for bound in case)
        self.when: list[Text] = []
        self.unless: list[Text] = []

    def ban(self) -> Ban | None:
        if not self._can_be_said():
            return None
        involved, evident = self._involved(), self._is_evident()
        shape = self._outnumbering if self.differences else self._numbers if self.total else self._company
        rule = shape()
        return Ban(self._qualified(rule), self.case, involved, self.guards, evident) if rule else None

    def _involved(self) -> tuple[str, ...]:
        names = [name for bound in self.differences for name in (*bound.minus, *bound.plus)]
        names += [name for bound in (*self.present, *self.lacking) for name in bound.plus]
        return *(name for name in names if name not in self.guards), *[TOTAL] * bool(self.total)

    def _is_evident(self) -> bool:
        """Whether it is only about who is there and who is not, or about plain outnumbering."""
        if self.with_boat or not self.present or not self.case[1:] or (self.total and self.present[1:]):
            return False
        plain = all((bound.least, bound.most) == (1, None) for bound in (*self.differences, *self.present))
        return plain and len(self.guards) == len(self.lacking)

    def _can_be_said(self) -> bool:
        """Words cannot count someone twice, or add a boat to a monk."""
        if sum(len(bound.plus) + len(bound.minus) for bound in self.case) > MOST_NAMES:
            return False
        for bound in self.case:
            names = (*bound.plus, *bound.minus)
            if names[1:] and not (bound.minus or _is_any_of(bound)):
                return False
            if names[1:] and not all(name in self.cast.by_name for name in names):
                return False
            if names[0].startswith(OWN) and (self.differences or not self.owner):
                return False
        groups = [(*bound.plus, *bound.minus) for bound in self.differences]
        groups.append(tuple(name for bound in (*self.present, *self.lacking) for name in bound.plus))
        return not any(self._overlap(*pair) for names in groups for pair in combinations(names, 2))

    def _overlap(self, one: str, other: str) -> bool:
        """Whether the two names may count the same passenger. `other` comes later in the sentence."""
        if BOAT in (one, other):
            return False
        first, second = self._kind(one), self._kind(other)
        if (first.role or first.name) != (second.role or second.name) or (first.family and second.family):
            return one == other
        # "with a husband, unless husband1 is there" is clear enough.
        company = [bound.plus for bound in self.present[1:]]
        return not (other in self.guards and other != first.name and any(one in names for names in company))

    # The ban itself

    def _outnumbering(self) -> Text | None:
        (more, fewer, least, most), *others = self.differences
        if others or self.total or least is None or (most is not None and (least, most) != (0, 0)):
            return None
        sides = {"more": self._side(more), "fewer": self._side(fewer)}
        measure = self._kind(more[0]).measure
        some_fewer = self._take_presence(fewer)
        if most is not None:
            some = self._take_presence(more) or some_fewer
            self.when += [Message("they are together")] * some
            return Message("{more} may never be equal in number to {fewer}", **sides)
        if least > 0:
            self._take_presence(more)  # it goes without saying
            phrase = (
                Message("{more} may never outnumber {fewer}")
                if least == 1
                else Message("{more} may never outnumber {fewer} by more than {margin}")
            )
            rule = phrase.given(**sides, margin=least - 1, measure=measure)
            who = listed((self._kind(name).label for name in fewer), OR)
            self.unless += [Message("no {who} is there", who=who)] * some_fewer
            return (
                Message("{rule}, even if no {who} is there", rule=rule, who=who)
                if len(self.case) == 1
                else rule
            )
        if some_fewer and (self._take_presence(more) or least == 0):
            self.when.append(Message("they are together"))
        elif some_fewer:
            self.present.append(Bound(fewer, (), 1, None))
        phrase = (
            Message("{more} must outnumber {fewer}")
            if least == 0
            else Message("{more} must outnumber {fewer} by at least {margin}")
        )
        return phrase.given(more=sides["fewer"], fewer=sides["more"], margin=1 - least, measure=measure)

    def _numbers(self) -> Text | None:
        """A ban that depends on how many are there in all."""
        assert self.total
        _, _, least, most = self.total
        if not self.present:
            return (
                Message("nobody may ever be alone")
                if most == 1
                else Message("there may never be {who} together", who=self._so_many(self.total))
            )
        named = len(self.present)
        if not all(_is_any_of(bound) and len(bound.plus) == 1 for bound in self.present):
            return None
        kind, (first, *others) = self._kind(self.present[0].plus[0]), self._take_everyone()
        if most == named and (least or 1) <= named:
            phrase = (
                Message("{who} may never be alone together")
                if others
                else Message("{who} may never be alone")
            )
            return phrase.given(who=listed([first, *others]))
        if (named, least, most) == (1, 2, None):
            phrase = (
                Message("{who} may never be with anyone else")
                if kind.number == 1
                else Message("{who} may never be with anyone else, not even another {noun}")
            )
            return phrase.given(who=first, noun=kind.label)
        return None

    def _company(self) -> Text | None:
        if len(self.present) > 2 and any(bound.plus[1:] for bound in self.present):
            return None  # "a and b or c" has two readings
        if self.present and not _is_any_of(self.present[0]):
            return Message("there may never be {who} together", who=listed(self._take_everyone()))
        everyone = self._take_everyone()
        who, others = next(iter(everyone), None), everyone[1:]
        if others:
            return (
                Message("{who} may never be with {others} at the same time")
                if others[1:]
                else Message("{who} may never be with {others}")
            ).given(who=who, others=listed(others, in_context("company", " and ")))
        if not self.guards or len(self.guards) < len(self.lacking):
            return who and Message("{who} is never allowed", who=who)
        guards, self.lacking = listed(map(self._one, self.guards), OR), []
        return (
            Message("{who} must always be with {guards}", who=who, guards=guards)
            if who
            else Message("{guards} must always be there", guards=guards)
        )

    def _take_presence(self, names: tuple[str, ...]) -> bool:
        """Whether the case says that at least one of these is there."""
        found = [bound for bound in self.present if _is_any_of(bound) and set(bound.plus) == set(names)]
        self.present = [bound for bound in self.present if bound not in found]
        return bool(found)

    def _take_everyone(self) -> list[Text]:
        present, self.present = self.present, []
        return [self._so_many(bound) for bound in present]

    # When it applies

    def _qualified(self, rule: Text) -> Text:
        """The ban, with whatever parts of the case it has left unsaid."""
        when = self.when + [Message("{who:is|are} there", who=self._so_many(bound)) for bound in self.present]
        when += [Message("{vessel} is there", vessel=self.vessel)] * self.with_boat
        unless = [*self.unless, *self._exceptions(), *[Message("nobody is there")] * self.spares_empty]
        if not when and not unless:
            return rule
        phrase = (
            Message("{rule} when {when}, unless {unless}")
            if when and unless
            else Message("{rule} when {when}")
            if when
            else Message("{rule}, unless {unless}")
        )
        return phrase.given(
            rule=rule,
            when=Series(tuple(when), in_context("when a rule holds", " and ")),
            unless=Series(tuple(unless), in_context("exceptions", " or ")),
        )

    def _exceptions(self) -> Iterator[Text]:
        if guards := [self._one(bound.plus[0]) for bound in self.lacking if bound.most == 0]:
            phrase = (
                in_context("unless any of the guards", "{guards:is|are} there")
                if guards[1:]
                else in_context("unless one's own guard", "{guards:is|are} there")
                if self.owner
                else in_context("unless a guard", "{guards:is|are} there")
            )
            yield phrase.given(guards=Subject(listed(guards, in_context("guards, unless", " or ")), 1))
        for (name,), _, _, most in self.lacking:
            if most:
                kind = self._kind(name)
                yield Message(
                    "at least {n} {nouns} are there", n=most + 1, nouns=plural(kind), measure=kind.measure
                )

    # Names in words

    def _kind(self, name: str) -> Kind:
        return self.cast.by_name[name.removeprefix(OWN)]

    def _one(self, name: str) -> Text:
        """ "the wolf", "a monk", "her own husband", "someone else's husband"."""
        if name == BOAT:
            return self.vessel
        kind = self._kind(name)
        if name == self.owner:
            return any_one(kind)
        if name.startswith(OWN):
            return Message(
                "{whose} own {noun}",
                whose=_WHOSE[nouns.pronoun(self._kind(self.owner).label)],
                noun=kind.label,
            )
        if self.owner and kind in self.cast.roles:
            return (
                Message("someone else's {noun}") if OWN + name in self.guards else Message("any {noun}")
            ).given(noun=kind.label)
        return any_one(kind)

    def _so_many(self, bound: Bound) -> Subject:
        """ "a monk or the cook", "more than 2 monks", "exactly 3"."""
        names, _, least, most = bound
        if _is_any_of(bound):
            return Subject(listed(map(self._one, names), OR), 1)
        least = least or 1
        n = least - 1 if most is None else most
        who = Message("{n}", n=n) if bound is self.total else numbered(self._kind(names[0]), n)
        phrase = (
            Message("more than {who}")
            if most is None
            else Message("exactly {who}")
            if least == most
            else Message("from {least} to {who}")
        )
        return Subject(phrase.given(who=who, least=least), n)

    def _side(self, names: Iterable[str]) -> Text:
        """ "monks", "the chief and the cannibals together"."""
        first, *others = kinds = [self._kind(name) for name in names]
        if others:
            return Message("{parts} together", parts=listed(map(all_of, kinds)))
        return all_of(first) if is_individual(first) else plural(first)


def _literal(rule: Rule, cast: Cast, vessel: Text) -> Ban:
    text: Text = Message(
        "it must never happen that {condition}",
        condition=statement(rule.condition, _LiteralNames(cast, vessel)),
    )
    if rule.per_family:
        text = Message("for each family, {rule}", rule=text)
    if rule.on_land and (rule.condition.value({}) or rule.condition.value({BOAT: 1})):
        text = Message("{rule} (a place with nobody at it breaks no rule)", rule=text)
    return Ban(text, (), tuple(name for name in dict.fromkeys(names_in(rule.condition)) if name != BOAT))


class _LiteralNames:
    def __init__(self, cast: Cast, vessel: Text) -> None:
        self.cast, self.vessel = cast, vessel

    def truth(self, name: str, so: bool) -> Text:
        if name == TOTAL:
            return _COMPARISONS["!=" if so else "=="].given(left=Message("the number present"), right=0)
        if name == BOAT:
            who = self.vessel
        elif name.startswith(OWN):
            who = Message("that family's {noun}", noun=self.cast.by_name[name.removeprefix(OWN)].label)
        elif so or self.cast.by_name[name].number == 1:
            who = any_one(self.cast.by_name[name])
        else:
            return Message("no {noun} is there", noun=self.cast.by_name[name].label)
        return (Message("{who} is there") if so else Message("{who} is not there")).given(who=who)

    def value(self, name: str) -> Text:
        if name == TOTAL:
            return Message("the number present")
        if name in self.cast.by_name and not is_individual(self.cast.by_name[name]):
            return Message("the number of {nouns}", nouns=plural(self.cast.by_name[name]))
        return Message("(1 if {condition}, else 0)", condition=self.truth(name, True))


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

"""A river's rules about who may be with whom, as a teacher would say them.

Each case of a condition's normal form gets a sentence: a ban, when it applies, and its exceptions. If any
case has none, the whole condition is read out literally instead.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import inf
from typing import NamedTuple

from rivercross.rules.cast import Kind
from rivercross.rules.conditions import BOAT, OWN, TOTAL, Rule, names_in
from rivercross.rules.river import River
from rivercross.support.messages import OR, Message, Series, Subject, Text, in_context, listed
from rivercross.wording import nouns
from rivercross.wording.literal import GroupReading
from rivercross.wording.normal_form import MOST_NAMES, Bound, Case, Span, any_of, case_holds, cases_of

AND_IN_COMPANY = in_context("company", " and ")
_NEVER_TOGETHER = Message("there may never be {who} together")


class Ban(NamedTuple):
    """One sentence of a rule."""

    text: Text
    when_broken: Text  # the same, less an exception that plainly does not apply
    case: Case  # what it forbids; empty for a literal reading, which stands for the whole condition
    involved: tuple[str, ...]  # the names of those whom it is about, the endangered or the dangerous first
    guards: tuple[str, ...] = ()  # any of whom would lift it


def bans_of(river: River) -> dict[Rule, list[Ban]]:
    """The sentences for each of the river's rules."""
    spans: dict[str, Span] = {TOTAL: (1, inf)}
    for name, kind in river.cast.by_name.items():
        spans[name] = (0, 1) if nouns.is_individual(kind) else (0, inf)
    for role in river.cast.roles:
        spans[OWN + role.name] = (0, 1)
    return {rule: _plain_bans(river, rule, spans) or [_literal_ban(river, rule)] for rule in river.rules}


def _plain_bans(river: River, rule: Rule, spans: dict[str, Span]) -> list[Ban]:
    """A sentence for each case; or none, if some case has no plain one."""
    if rule.per_family and not river.cast.families:
        return []
    boat: Span = (0, 1) if rule.on_land else (1, 1)
    kinds = [kind.name for kind in (*river.cast.singles, *river.cast.roles)]
    cases = cases_of(rule.condition, ChainMap({BOAT: boat}, spans), kinds)
    bans = []
    for case in _with_one_subject(cases):
        ban = _BanWriter(river, rule, case).ban()
        if ban is None:
            return []
        bans.append(ban)
    return bans


def _literal_ban(river: River, rule: Rule) -> Ban:
    text = GroupReading(river).ban(rule.condition)
    if rule.per_family:
        text = Message("for each family, {rule}", rule=text)
    if rule.on_land and rule.true_of_nobody:
        text = Message("{rule} (a place with nobody at it breaks no rule)", rule=text)
    involved = [name for name in dict.fromkeys(names_in(rule.condition)) if name != BOAT]
    return Ban(text, text, (), tuple(involved))


def _with_one_subject(cases: Iterable[Case]) -> Iterator[Case]:
    """The cases, split where the subject would be as poor as "the cat or the dog"."""
    for case in cases:
        present = [bound for bound in case if _needs_someone(bound)]
        if present and all(bound.is_any_of and len(bound.plus) > 1 for bound in present):
            rest = [bound for bound in case if bound is not present[0]]
            for name in present[0].plus:
                yield any_of(name), *rest
        else:
            yield case


def _needs_someone(bound: Bound) -> bool:
    return bound.least > 0 and bound.plus[0] not in (TOTAL, BOAT)


def _unfit_as_subject(bound: Bound) -> tuple[bool, int, bool]:
    """A family's own member makes the best subject, then any one name with no number."""
    return not bound.plus[0].startswith(OWN), len(bound.plus), not bound.is_any_of


def _qualified(rule: Text, conditions: list[Text], exceptions: list[Text]) -> Text:
    when = Series(tuple(conditions), in_context("when a rule holds", " and "))
    unless = Series(tuple(exceptions), in_context("exceptions", " or "))
    if conditions and exceptions:
        return Message("{rule} when {when}, unless {unless}", rule=rule, when=when, unless=unless)
    if conditions:
        return Message("{rule} when {when}", rule=rule, when=when)
    if exceptions:
        return Message("{rule}, unless {unless}", rule=rule, unless=unless)
    return rule


class _BanWriter:
    """One case, sorted into its parts. Each part is used up as it is put into words."""

    def __init__(self, river: River, rule: Rule, case: Case) -> None:
        self.case = case
        self.cast = river.cast
        self.vessel = nouns.VESSEL[river.scene]
        self.differences = [bound for bound in case if bound.minus]  # monster > monk
        counts = [bound for bound in case if not bound.minus]
        self.total = next((bound for bound in counts if bound.plus == (TOTAL,)), None)  # total > 1
        self.with_boat = any_of(BOAT) in counts
        self.present = sorted(filter(_needs_someone, counts), key=_unfit_as_subject)  # wolf, goat > 2
        self.lacking = [bound for bound in counts if bound.least < 0 and bound is not self.total]  # dog < 2
        self.guards = tuple(bound.plus[0] for bound in self.lacking if bound.most == 0)  # not farmer
        self.owner = next((bound.plus[0] for bound in self.present if bound.plus[0].startswith(OWN)), "")
        self.true_of_nobody = rule.on_land and not self.total and case_holds(case, {BOAT: self.with_boat})
        self.when: list[Text] = []
        self.unless: list[Text] = []

    def ban(self) -> Ban | None:
        """The sentence, if the case has a shape that words can say."""
        if not self._can_be_said():
            return None
        involved = self._involved()
        if self.differences:
            rule = self._outnumbering()
        elif self.total:
            rule = self._head_count(self.total)
        else:
            rule = self._company()
        if rule is None:
            return None
        when = [*self.when, *self._conditions()]
        exceptions = list(self._exceptions())
        text = _qualified(rule, when, [*self.unless, *exceptions])
        return Ban(text, _qualified(rule, when, exceptions), self.case, involved, self.guards)

    def _involved(self) -> tuple[str, ...]:
        names = [name for bound in self.differences for name in (*bound.minus, *bound.plus)]
        names += self._counted_names()
        involved = [name for name in names if name not in self.guards]
        if self.total:
            involved.append(TOTAL)
        return tuple(involved)

    def _counted_names(self) -> list[str]:
        return [name for bound in (*self.present, *self.lacking) for name in bound.plus]

    def _can_be_said(self) -> bool:
        """Words cannot count someone twice, or add a boat to a monk."""
        if sum(len(bound.names) for bound in self.case) > MOST_NAMES:
            return False
        for bound in self.case:
            if len(bound.names) > 1:
                only_passengers = all(name in self.cast.by_name for name in bound.names)
                if not only_passengers or not (bound.minus or bound.is_any_of):
                    return False
            if bound.names[0].startswith(OWN) and (self.differences or not self.owner):
                return False
        said_together = [self._counted_names(), *(bound.names for bound in self.differences)]
        return not any(self._overlap(*pair) for names in said_together for pair in combinations(names, 2))

    def _overlap(self, one: str, other: str) -> bool:
        """Whether the two names may count the same passenger. `other` comes later in the sentence."""
        if BOAT in (one, other):
            return False
        first = self._kind(one)
        second = self._kind(other)
        same_role = (first.role or first.name) == (second.role or second.name)
        if not same_role or (first.family and second.family):
            return one == other
        # "with a husband, unless husband1 is there" is clear enough.
        is_company = any(one in bound.plus for bound in self.present[1:])
        is_exception = other in self.guards and other != first.name
        return not (is_company and is_exception)

    # The ban itself

    def _outnumbering(self) -> Text | None:
        """A ban on a difference between two sides."""
        more, fewer, least, most = self.differences[0]
        if len(self.differences) > 1 or self.total or most < inf:
            return None
        if least > 0:
            return self._never_outnumber(more, fewer, margin=int(least) - 1)
        return self._must_outnumber(fewer, more, margin=1 - int(least))

    def _never_outnumber(self, more: tuple[str, ...], fewer: tuple[str, ...], margin: int) -> Text:
        if margin:
            measure = self._kind(more[0]).measure
            rule = Message("{more} may never outnumber {fewer} by more than {margin}")
            rule = rule.given(margin=margin, measure=measure)
        else:
            rule = Message("{more} may never outnumber {fewer}")
        rule = rule.given(more=self._side(more), fewer=self._side(fewer))
        who = listed((nouns.called(self._kind(name)) for name in fewer), OR)
        if self._take_presence(fewer):
            self.unless.append(Message("no {who} is there", who=who))
        self._take_presence(more)  # it goes without saying
        if len(self.case) == 1:
            return Message("{rule}, even if no {who} is there", rule=rule, who=who)
        return rule

    def _must_outnumber(self, more: tuple[str, ...], fewer: tuple[str, ...], margin: int) -> Text:
        if self._take_presence(more):
            # With a margin of 1, the ban bites only where the others are there too.
            if self._take_presence(fewer) or margin == 1:
                self.when.append(Message("they are together"))
            else:
                self.present.append(any_of(*more))
        sides = {"more": self._side(more), "fewer": self._side(fewer)}
        if margin == 1:
            return Message("{more} must outnumber {fewer}", **sides)
        rule = Message("{more} must outnumber {fewer} by at least {margin}", **sides)
        return rule.given(margin=margin, measure=self._kind(fewer[0]).measure)

    def _head_count(self, total: Bound) -> Text | None:
        """A ban that depends on how many are there in all."""
        if not self.present:
            if total.most == 1:
                return Message("nobody may ever be alone")
            return _NEVER_TOGETHER.given(who=self._so_many(total))
        if not all(bound.is_any_of and len(bound.plus) == 1 for bound in self.present):
            return None
        kind = self._kind(self.present[0].plus[0])
        named = self._take_everyone()
        if total.most == len(named) and total.least <= len(named):
            if len(named) > 1:
                return Message("{who} may never be alone together", who=listed(named))
            return Message("{who} may never be alone", who=named[0])
        if len(named) == 1 and (total.least, total.most) == (2, inf):
            if kind.number == 1:
                return Message("{who} may never be with anyone else", who=named[0])
            rule = Message("{who} may never be with anyone else, not even another {noun}")
            return rule.given(who=named[0], noun=kind.label)
        return None

    def _company(self) -> Text | None:
        """A ban on who is there, and who is not."""
        if len(self.present) > 2 and any(len(bound.plus) > 1 for bound in self.present):
            return None  # "a and b or c" has two readings
        if self.present and not self.present[0].is_any_of:
            return _NEVER_TOGETHER.given(who=listed(self._take_everyone()))
        named = self._take_everyone()
        if len(named) == 2:
            return Message("{who} may never be with {others}", who=named[0], others=named[1])
        if len(named) > 2:
            others = listed(named[1:], AND_IN_COMPANY)
            return Message("{who} may never be with {others} at the same time", who=named[0], others=others)
        if self.guards and len(self.guards) == len(self.lacking):
            self.lacking = []
            guards = listed(map(self._one, self.guards), OR)
            if named:
                return Message("{who} must always be with {guards}", who=named[0], guards=guards)
            return Message("{guards} must always be there", guards=guards)
        if named:
            return Message("{who} is never allowed", who=named[0])
        return None

    def _take_presence(self, names: tuple[str, ...]) -> bool:
        """Whether the case says that at least one of these is there."""
        found = [bound for bound in self.present if bound.is_any_of and set(bound.plus) == set(names)]
        self.present = [bound for bound in self.present if bound not in found]
        return bool(found)

    def _take_everyone(self) -> list[Subject]:
        named = [self._so_many(bound) for bound in self.present]
        self.present = []
        return named

    # The parts of the case that the ban has left unsaid

    def _conditions(self) -> Iterator[Text]:
        for bound in self.present:
            yield Message("{who:is|are} there", who=self._so_many(bound))
        if self.with_boat:
            yield Message("{vessel} is there", vessel=self.vessel)

    def _exceptions(self) -> Iterator[Text]:
        names = [bound.plus[0] for bound in self.lacking if bound.most == 0]
        guards = [self._one(name) for name in names]
        if sum(self._how_many(name) for name in names) > 1:
            any_guard = listed(guards, in_context("guards, unless", " or "))
            yield in_context("unless any of the guards", "{guard} is there", guard=any_guard)
        elif guards and self.owner:
            yield in_context("unless one's own guard", "{guard} is there", guard=guards[0])
        elif guards:
            yield in_context("unless a guard", "{guard} is there", guard=guards[0])
        for bound in self.lacking:
            if bound.most:
                kind = self._kind(bound.plus[0])
                enough = Message("at least {n} {nouns} are there", n=bound.most + 1)
                yield enough.given(nouns=nouns.plural(kind), measure=kind.measure)
        if self.true_of_nobody:
            yield Message("nobody is there")

    # Names in words

    def _kind(self, name: str) -> Kind:
        return self.cast.by_name[name.removeprefix(OWN)]

    def _how_many(self, name: str) -> int:
        if name == BOAT or name.startswith(OWN):
            return 1
        return self._kind(name).number

    def _one(self, name: str) -> Text:
        """One of that name: "the wolf", "a monk", "her own husband", "someone else's husband"."""
        if name == BOAT:
            return self.vessel
        kind = self._kind(name)
        if name == self.owner:
            return nouns.any_one(kind)
        if name.startswith(OWN):
            return nouns.own(self._kind(self.owner).label, kind.label)
        if self.owner and kind in self.cast.roles:
            if OWN + name in self.guards:
                return Message("someone else's {noun}", noun=kind.label)
            return Message("any {noun}", noun=kind.label)
        return nouns.any_one(kind)

    def _so_many(self, bound: Bound) -> Subject:
        """Those whom a bound counts: "a monk or the cook", "more than 2 monks", "exactly 3"."""
        if bound.is_any_of:
            return Subject(listed(map(self._one, bound.plus), OR), 1)
        least = int(max(bound.least, 1))
        if bound.most == inf:
            phrase, n = Message("more than {who}"), least - 1
        elif bound.most == least:
            phrase, n = Message("exactly {who}"), least
        else:
            phrase, n = Message("from {least} to {who}", least=least), int(bound.most)
        if bound is self.total:
            return Subject(phrase.given(who=Message("{n}", n=n)), n)  # Chinese adds a measure word
        return Subject(phrase.given(who=nouns.numbered(self._kind(bound.plus[0]), n)), n)

    def _side(self, names: tuple[str, ...]) -> Text:
        """One side of a difference: "monks", "the chief and the cannibals together"."""
        kinds = [self._kind(name) for name in names]
        if len(kinds) > 1:
            return Message("{parts} together", parts=listed(map(nouns.all_of, kinds)))
        if nouns.is_individual(kinds[0]):
            return nouns.all_of(kinds[0])
        return nouns.plural(kinds[0])

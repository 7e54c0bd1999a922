"""A river puzzle in words: its moves and states, and who is at fault when a crossing is refused."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from rivercross.rules.cast import Cast, Group, Load
from rivercross.rules.conditions import BOAT, OWN, TOTAL, Rule
from rivercross.rules.puzzle import Refusal
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support.messages import SEMICOLON, Lang, Message, Sentence, Series, Subject, Text, in_context
from rivercross.support.reasons import Reason
from rivercross.wording import nouns, river_story
from rivercross.wording.base import Wording, not_in_puzzle, why_not
from rivercross.wording.group_rules import AND_IN_COMPANY, Ban, bans_of
from rivercross.wording.normal_form import case_holds

_LOAD_FAULTS = {  # by the scene
    "river": (
        Reason("empty_boat", "the boat cannot cross empty"),
        Reason("too_many", "the boat has room for only {limit}, not {amount}"),
        Reason("too_heavy", "that would weigh {amount@unit}, and the boat can carry only {limit@unit}"),
    ),
    "bridge": (
        Reason("empty_boat", "someone must carry the torch"),
        Reason("too_many", "the bridge holds only {limit:walker|walkers} at a time, not {amount}"),
        Reason("too_heavy", "that would weigh {amount@unit}, and the bridge can bear only {limit@unit}"),
    ),
}


class _Breach(NamedTuple):
    """How a group breaks a rule."""

    ban: Ban  # the sentence that is broken
    first: Load  # those whom it is about
    others: Load  # and those whom they must not be with
    missing: tuple[Text, ...]  # any of whom would have made it safe
    alone: bool


class RiverWording(Wording[RiverState, Crossing]):
    """The words for one river puzzle."""

    puzzle: River
    length_measure = "crossings"
    move_headings = Message("who crosses"), Message("way")

    def __init__(self, river: River) -> None:
        super().__init__(river)
        self.measure = "time" if river.timed else "crossings"
        self.unit = river_story.time_unit(river)
        self.weight_unit = river_story.weight_unit(river)
        self.state_headings = list(map(nouns.place, river.places))
        self._cached_breach = lru_cache(1024)(self._find_breach)  # a page words one group for many moves

    def place(self, place: int) -> Text:
        """A place as a heading: "left bank"."""
        return nouns.place(self.puzzle.places[place])

    def the_place(self, place: int) -> Text:
        """A place in a sentence: "the left bank"."""
        return nouns.the_place(self.puzzle.places[place])

    def at(self, place: int) -> Text:
        """Being at a place: "on the left bank"."""
        return nouns.at(self.puzzle.places[place])

    # The puzzle

    def story(self) -> list[Text]:
        """Who is where at first."""
        return list(map(Sentence, river_story.start(self.puzzle)))

    def goal(self) -> Text:
        """Who must be where at the end."""
        return Sentence(river_story.goal(self.puzzle))

    def _ways_to_move(self, *, brief: bool) -> Iterator[Text]:
        return river_story.crossing_rules(self.puzzle, brief=brief)

    def _nevers(self, for_author: bool) -> Iterator[Text]:
        return river_story.company_rules(self.puzzle, self._bans, for_author)

    def details(self) -> list[Text]:
        """When the rules on land are judged."""
        if not any(rule.on_land for rule in self.puzzle.rules):
            return []
        if self.puzzle.scene == "bridge":
            on_arrival = Message(
                "The rules hold from the start. Walkers count as being where they arrive, even if "
                "they turn straight back."
            )
        else:
            on_arrival = Message(
                "The rules hold from the start. When the boat lands, all aboard count as being "
                "ashore, even if they go straight back."
            )
        return [on_arrival]

    def scoring(self) -> Text:
        """Whether crossings or times are counted."""
        if self.puzzle.timed:
            return Message("The times of all crossings, there and back, add up.")
        return Message("Each trip, there or back, is one crossing.")

    def conventions(self, *, named: bool = False) -> Text:
        """Also whether those of one kind are told apart, where there are several."""
        if max(self.puzzle.cast.everyone) == 1:
            return super().conventions()
        if named:
            return Message("A solution never repeats a position, and everyone is told apart.")
        return Message("A solution never repeats a position, and those of one kind are interchangeable.")

    @cached_property
    def _bans(self) -> dict[Rule, list[Ban]]:
        return bans_of(self.puzzle)

    # Refusals and reasons

    def refusal(self, refusal: Refusal) -> Reason:
        """Why a crossing cannot be made."""
        facts = refusal.facts
        match refusal.code:
            case "not_in_puzzle":
                return not_in_puzzle(facts["name"])
            case "boat_elsewhere":
                return self._boat_elsewhere(**facts)
            case "no_route":
                ends = {end: self.the_place(place) for end, place in facts.items()}
                return Reason("no_route", "there is no crossing from {origin} to {destination}", **ends)
            case "not_there":
                return self._not_there(**facts)
            case "no_crew":
                return Reason("no_crew", "{rule}", **facts, rule=river_story.crew_rule(self.puzzle))
            case "rule_broken":
                return self._rule_broken(refusal)
        (fault,) = (fault for fault in _LOAD_FAULTS[self.puzzle.scene] if fault.code == refusal.code)
        return fault.given(**facts, unit=self.weight_unit)

    def at_fault(self, refusal: Refusal) -> tuple[int, ...]:
        """The positions of those who break a rule, or are not there."""
        if refusal.code == "rule_broken":
            breach = self._breach(refusal)
            return tuple(sorted(at for at, _ in (*breach.first, *breach.others)))
        if refusal.code == "not_there":
            return (refusal.facts["kind"],)
        return ()

    def furthest(self, most_arrived: int) -> Text | None:
        """How many can arrive, if the goal wants everyone at one place."""
        place = self.puzzle.gathering
        if place is None:
            return None
        if not most_arrived:
            return Message(". Nobody can get to {place}", place=self.the_place(place))
        at_most = Message(". At most {most} of the {everyone} can be {at} at once")
        return at_most.given(most=most_arrived, everyone=sum(self.puzzle.cast.everyone), at=self.at(place))

    def _boat_elsewhere(self, place: int, stated: int) -> Reason:
        vessel = nouns.VESSEL[self.puzzle.scene]
        reason = Reason("boat_elsewhere", "{vessel} is {there}, not {stated}", vessel=vessel)
        return reason.given(place=self.puzzle.places[place], there=self.at(place), stated=self.at(stated))

    def _not_there(self, kind: int, place: int, wanted: int, present: int) -> Reason:
        who = self.puzzle.cast.kinds[kind]
        if present:
            few = Subject(nouns.numbered(who, present), present)
            reason = Reason("not_there", "only {present:is|are} {at}, not {wanted}")
            reason = reason.given(present=few, wanted=wanted, measure=who.measure)
        elif who.number == 1:
            reason = Reason("not_there", "{who} is not {at}", who=nouns.the_one(who))
        else:
            reason = Reason("not_there", "there are no {nouns} {at}", nouns=nouns.plural(who))
        return reason.given(name=who.name, place=self.puzzle.places[place], at=self.at(place))

    def _rule_broken(self, refusal: Refusal) -> Reason:
        river = self.puzzle
        rule: Rule = refusal.facts["rule"]
        place: int | None = refusal.facts["place"]
        breach = self._breach(refusal)
        if self._is_at_start(refusal):
            reason = Reason(
                "rule_broken", "the start already breaks a rule: it leaves {group} {at}{without}{why}"
            )
        elif place is None:
            reason = Reason("rule_broken", "that would put {group} {at}{without}{why}")
        else:
            reason = Reason("rule_broken", "that would leave {group} {at}{without}{why}")
        if place is None:
            reason = reason.given(place=BOAT, at=nouns.ON_THE_WAY[river.scene])
        else:
            reason = reason.given(place=river.places[place], at=self.at(place))
        return reason.given(
            rule=rule.never,
            who=dict(river.cast.named(refusal.facts["group"])),
            group=_company(river.cast, breach),
            without=_without(breach) if rule.because or rule.says else "",  # our own sentence names them
            why=why_not(rule, breach.ban.when_broken),
        )

    def _breach(self, refusal: Refusal) -> _Breach:
        facts = refusal.facts
        return self._cached_breach(facts["rule"], facts["group"], facts["boat"])

    def _find_breach(self, rule: Rule, group: Load, boat: bool) -> _Breach:
        """The first way in which the group breaks the rule, which it must."""
        cast = self.puzzle.cast
        everyone = cast.census(group) | {BOAT: int(boat)}
        family, ban = next(
            (family, ban)
            for family, census in enumerate(cast.censuses_for(rule, everyone), 1)
            if rule.condition.value(census)
            for ban in self._bans[rule]
            if case_holds(ban.case, census)
        )
        involved = [_in_family(name, family) for name in ban.involved]
        first, *others = _by_names(cast, group, involved) or [group]
        missing: list[Text] = []
        for name in ban.guards:
            if name == BOAT:
                missing.append(nouns.VESSEL[self.puzzle.scene])
            else:
                missing.append(nouns.any_one(cast.by_name[_in_family(name, family)]))
        alone = TOTAL in ban.involved and sum(n for _, n in group) == 1
        return _Breach(ban, first, sum(others, ()), tuple(missing), alone)

    # Moves and states

    def move(self, move: Crossing) -> Text:
        """Who crosses, and to where."""
        if len(self.puzzle.places) == 2:
            phrase = Message("{who:crosses|cross} to {destination}")
        else:
            phrase = Message("{who:crosses|cross} from {origin} to {destination}")
        return phrase.given(
            who=nouns.subject(self.puzzle.cast, self.puzzle.load_of(move)),
            origin=nouns.the_place(move.origin),
            destination=nouns.the_place(move.destination),
        )

    def state(self, state: RiverState) -> Text:
        """Who is at each place."""
        parts = []
        for place, group in enumerate(state.groups):
            who = nouns.describe_place(self.puzzle.cast, group)
            parts.append(Message("{place}: {who}", place=self.place(place), who=who))
        return Series(tuple(parts), SEMICOLON)

    def move_cells(self, move: Crossing) -> list[object]:
        """Who crosses, and an arrow."""
        who = nouns.describe(self.puzzle.cast, self.puzzle.load_of(move))
        if len(self.puzzle.places) > 2:
            return [who, Message("-> {place}", place=nouns.place(move.destination))]
        if move.origin == self.puzzle.places[0]:
            return [who, "->"]
        return [who, "<-"]

    def state_cells(self, lang: Lang) -> Callable[[RiverState], Iterator[str]]:
        """A quick function that says who is at each place."""

        @lru_cache(256)  # groups recur from solution to solution
        def write(group: Group) -> str:
            return nouns.describe_place(self.puzzle.cast, group).say(lang)

        return lambda state: map(write, state.groups)


# Who breaks a rule


def _in_family(name: str, family: int) -> str:
    """Whom a name means in this family: in the second, own.wife is wife2."""
    if name.startswith(OWN):
        return f"{name.removeprefix(OWN)}{family}"
    return name


def _by_names(cast: Cast, group: Load, names: list[str]) -> list[Load]:
    """Those in the group who go by each name in turn. Nobody comes twice."""
    parts = []
    rest = dict(group)
    for name in names:
        named = [at for at in rest if name in (cast.kinds[at].name, cast.kinds[at].role, TOTAL)]
        if named:
            parts.append(tuple((at, rest.pop(at)) for at in named))
    return parts


def _company(cast: Cast, breach: _Breach) -> Text:
    first = nouns.subject(cast, breach.first)
    if breach.others:
        others = nouns.subject(cast, breach.others, last=AND_IN_COMPANY)
        return Message("{who} with {others}", who=first, others=others)
    if breach.alone:
        return Message("{who} alone", who=first)
    return first


def _without(breach: _Breach) -> Text | str:
    if not breach.missing:
        return ""
    guards = Series(breach.missing, in_context("guards, without", " or "))
    return Message(", without {guards}", guards=guards)

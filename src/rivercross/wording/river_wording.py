"""A river puzzle in words."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from rivercross.rules.cast import Load
from rivercross.rules.conditions import BOAT, Rule
from rivercross.rules.puzzle import Refusal
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support.messages import SEMICOLON, Lang, Message, Sentence, Series, Subject, Text, in_context
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.wording import nouns, river_story
from rivercross.wording.base import Wording
from rivercross.wording.group_rules import Ban, Breach, bans_of, breach_of
from rivercross.wording.nouns import describe, describe_place, numbered, party, place_writer, plural

_EMPTY_BOAT = {
    "river": Reason("empty_boat", "the boat cannot cross empty"),
    "bridge": Reason("empty_boat", "someone must carry the torch"),
}
_TOO_MANY = {
    "river": Reason("too_many", "the boat has room for only {limit}, not {amount}"),
    "bridge": Reason("too_many", "the bridge holds only {limit:walker|walkers} at a time, not {amount}"),
}
_TOO_HEAVY = {
    "river": Reason("too_heavy", "that would weigh {amount@unit}, and the boat can carry only {limit@unit}"),
    "bridge": Reason(
        "too_heavy", "that would weigh {amount@unit}, and the bridge can bear only {limit@unit}"
    ),
}
_ON_ARRIVAL = {
    "river": Message(
        "The rules hold from the start. When the boat lands, everyone in it counts as being "
        "ashore, even if they go straight back."
    ),
    "bridge": Message(
        "The rules hold from the start. Walkers count as being where they arrive, even if "
        "they turn straight back."
    ),
}


class RiverWording(Wording[RiverState, Crossing]):
    puzzle: River
    length_measure = "crossings"

    def __init__(self, river: River) -> None:
        super().__init__(river)
        self.measure = "time" if river.timed else "crossings"
        self.unit, self._weight_unit = river_story.time_unit(river), river_story.weight_unit(river)

    def place(self, place: int) -> Text:
        """ "left bank"."""
        return nouns.place(self.puzzle.places[place])

    def the_place(self, place: int) -> Text:
        """ "the left bank"."""
        return nouns.the_place(self.puzzle.places[place])

    def at(self, place: int) -> Text:
        """ "on the left bank"."""
        return nouns.at(self.puzzle.places[place])

    def weight(self, n: int) -> Text:
        return self._weight_unit(n)

    # The puzzle

    def story(self) -> list[Text]:
        return list(map(Sentence, river_story.start(self.puzzle)))

    def goal(self) -> Text:
        return Sentence(river_story.goal(self.puzzle))

    def _limits(self) -> Iterator[Text]:
        yield from river_story.crossing_rules(self.puzzle)
        yield from river_story.company_rules(self.puzzle, self._bans)

    def details(self) -> list[Text]:
        return [_ON_ARRIVAL[self.puzzle.scene]] * any(rule.on_land for rule in self.puzzle.rules)

    def scoring(self) -> Text:
        return (
            Message("The times of all crossings, there and back, add up.")
            if self.puzzle.timed
            else Message("Each trip, there or back, is one crossing.")
        )

    def conventions(self, *, named: bool = False) -> Text:
        if max(self.puzzle.cast.everyone) == 1:
            return Message("A solution never repeats a position.")
        return (
            Message("A solution never repeats a position, and everyone is told apart.")
            if named
            else Message("A solution never repeats a position, and those of one kind are interchangeable.")
        )

    @cached_property
    def _bans(self) -> dict[Rule, list[Ban]]:
        return bans_of(self.puzzle)

    # Refusals and reasons

    def refusal(self, refusal: Refusal) -> Reason:
        river, facts = self.puzzle, refusal.facts
        match refusal.code:
            case "not_in_puzzle":
                return Reason(
                    "not_in_puzzle",
                    "there is no {shown} in this puzzle",
                    **facts,
                    shown=quoted(facts["name"]),
                )
            case "boat_elsewhere":
                place, stated, vessel = facts["place"], facts["stated"], nouns.VESSEL[river.scene]
                return Reason(
                    "boat_elsewhere",
                    "{vessel} is {there}, not {stated}",
                    place=river.places[place],
                    vessel=vessel,
                    there=self.at(place),
                    stated=self.at(stated),
                )
            case "no_route":
                return Reason(
                    "no_route",
                    "there is no crossing from {origin} to {destination}",
                    **{end: self.the_place(place) for end, place in facts.items()},
                )
            case "not_there":
                return self._not_there(**facts)
            case "no_crew":
                return Reason("no_crew", "{rule}", **facts, rule=river_story.crew_rule(river))
            case "rule_broken":
                return self._rule_broken(refusal)
        by_scene = {
            "empty_boat": _EMPTY_BOAT,
            "too_many": _TOO_MANY,
            "too_heavy": _TOO_HEAVY,
        }
        return by_scene[refusal.code][river.scene].given(**facts, unit=self._weight_unit)

    def at_fault(self, refusal: Refusal) -> tuple[int, ...]:
        if refusal.code == "rule_broken":
            breach = self._breach(refusal)
            return tuple(sorted(at for at, _ in (*breach.first, *breach.others)))
        return (refusal.facts["kind"],) if refusal.code == "not_there" else ()

    def furthest(self, most_arrived: int) -> Text | None:
        if self.puzzle.gathering is None:
            return None
        phrase = (
            Message(". At most {most} of the {everyone} can be {at} at once")
            if most_arrived
            else Message(". Nobody can get to {place}")
        )
        everyone, place = sum(self.puzzle.cast.everyone), self.puzzle.gathering
        return phrase.given(
            most=most_arrived, everyone=everyone, at=self.at(place), place=self.the_place(place)
        )

    def _not_there(self, kind: int, place: int, wanted: int, present: int) -> Reason:
        who = self.puzzle.cast.kinds[kind]
        facts = {"name": who.name, "place": self.puzzle.places[place], "at": self.at(place)}
        if present:
            there = Subject(numbered(who, present), present)
            return Reason(
                "not_there",
                "only {present:is|are} {at}, not {wanted}",
                **facts,
                present=there,
                wanted=wanted,
                measure=who.measure,
            )
        if who.number == 1:
            return Reason("not_there", "{who} is not {at}", **facts, who=nouns.the(who.label))
        return Reason("not_there", "there are no {nouns} {at}", **facts, nouns=plural(who))

    def _breach(self, refusal: Refusal) -> Breach:
        return self._breaches(*(refusal.facts[name] for name in ("rule", "group", "boat")))

    @cached_property
    def _breaches(self) -> Callable[[Rule, Load, bool], Breach]:
        """A page words the same unsafe group for many moves."""
        river, bans = self.puzzle, self._bans
        return lru_cache(1024)(lambda rule, group, boat: breach_of(river, rule, bans[rule], group, boat))

    def _rule_broken(self, refusal: Refusal) -> Reason:
        river, breach = self.puzzle, self._breach(refusal)
        rule, place, group = (refusal.facts[name] for name in ("rule", "place", "group"))
        why = "" if breach.ban.evident else Message(", where {rule}", rule=breach.ban.text)
        phrase = (
            Reason("rule_broken", "that would put {group} {at}{without}{why}")
            if place is None
            else Reason("rule_broken", "that would leave {group} {at}{without}{why}")
        )
        return (
            Reason("rule_broken", "the start already breaks a rule: it leaves {group} {at}{without}{why}")
            if self._is_at_start(refusal)
            else phrase
        ).given(
            rule=rule.never,
            place=BOAT if place is None else river.places[place],
            who=dict(river.cast.named(group)),
            group=self._company(breach),
            at=nouns.ON_THE_WAY[river.scene] if place is None else self.at(place),
            without=Message(
                ", without {guards}", guards=Series(breach.missing, in_context("guards, without", " or "))
            )
            if breach.missing
            else "",
            why=Message(" ({because})", because=rule.because) if rule.because else why,
        )

    def _company(self, breach: Breach) -> Text:
        first = party(self.puzzle.cast, breach.first)
        if breach.others:
            others = party(self.puzzle.cast, breach.others, last=in_context("company", " and "))
            return Message("{who} with {others}", who=first, others=others)
        return Message("{who} alone", who=first) if breach.alone else first

    # Moves and states

    def move(self, move: Crossing) -> Text:
        phrase = (
            Message("{who:crosses|cross} to {destination}")
            if len(self.puzzle.places) == 2
            else Message("{who:crosses|cross} from {origin} to {destination}")
        )
        who = party(self.puzzle.cast, self.puzzle.load_of(move))
        return phrase.given(
            who=who, origin=nouns.the_place(move.origin), destination=nouns.the_place(move.destination)
        )

    def state(self, state: RiverState) -> Text:
        crowds = (describe_place(self.puzzle.cast, group) for group in state.groups)
        parts = (Message("{place}: {who}", place=self.place(at), who=who) for at, who in enumerate(crowds))
        return Series(tuple(parts), SEMICOLON)

    def move_headings(self) -> list[object]:
        return [Message("who crosses"), Message("way")]

    def move_cells(self, move: Crossing) -> list[object]:
        places = self.puzzle.places
        if len(places) == 2:
            way: object = ("<-", "->")[places.index(move.destination)]
        else:
            way = Message("-> {place}", place=nouns.place(move.destination))
        return [describe(self.puzzle.cast, self.puzzle.load_of(move)), way]

    def state_headings(self) -> list[object]:
        return list(map(nouns.place, self.puzzle.places))

    def state_cells(self, lang: Lang) -> Callable[[RiverState], Iterator[str]]:
        write = lru_cache(256)(place_writer(self.puzzle.cast, lang))  # groups recur from solution to solution
        return lambda state: map(write, state.groups)

"""From the trips that a plan tells of to crossings."""

from collections import Counter
from collections.abc import Iterator

from rivercross.answers import verdicts
from rivercross.answers.clauses import Link
from rivercross.answers.exact.number_rows import Row
from rivercross.answers.passengers import THEY, Passengers, Pick
from rivercross.answers.prose import legends, pictures
from rivercross.answers.prose.drafts import Draft, Drafter
from rivercross.answers.prose.interpreting import Grammar, Interpreter
from rivercross.answers.prose.joining import Join, Pair, merged
from rivercross.answers.prose.river_grammar import Bank, RiverClauses
from rivercross.answers.prose.statements import Plan, Role, Statement
from rivercross.answers.prose.trips import Stage, Trip, Way, named
from rivercross.answers.replay import Replay, Unreadable
from rivercross.rules.river import River


class RiverGrammar(Grammar):
    def __init__(self, passengers: Passengers, text: str) -> None:
        self.river = passengers.river
        legend = legends.of_passengers(text, self.river, passengers.lexicon)
        self._passengers = Passengers(self.river, legend) if legend else passengers

    def statements(self, line: str) -> list[Statement]:
        return RiverClauses(self._passengers).statements(line)

    def interpreter(self, replay: Replay, plan: Plan) -> Interpreter:
        return _Crossings(self.river, replay, plan)

    def pictures(self, lines: list[str]) -> Iterator[Row]:
        return pictures.rows(self._passengers, lines)

    def loads(self, rows: list[Row]) -> Plan | None:
        return pictures.loads(self._passengers, rows)


class _Crossings(Interpreter):
    def __init__(self, river: River, replay: Replay, plan: Plan) -> None:
        super().__init__(replay, plan)
        self.river, self._has_verbs = river, plan.has_verbs
        self._drafter = Drafter(river, replay, plan)
        self._held: Draft | None = None
        self._under_way = False  # the banks may be given while the boat is between them

    def take(self, statement: Statement) -> bool:
        drafter, held, link = self._drafter, self._held, statement.link
        trip = drafter.with_subject(statement.meaning, link)
        if self._is_duration(trip):
            return False
        self._under_way |= trip.added and trip.stage is Stage.BOARDED
        if held is None:
            new = self._draft(trip, statement)
            self._held = None if self._is_preamble(new) else new
            self.check_facts()
            return self._held is not None
        if held.trip.stage <= Stage.BOARDED:
            self.check_facts()
        new = self._draft(trip, statement, beside_another=True)
        match Pair(held, new, link, self.in_step, self.plan.listed, drafter).join:
            case Join.REMARK:
                return False
            case Join.CAPTION:
                self._caption(held, new, statement)
            case Join.INSTEAD:
                self.suspect(held.trip.words)
                self._held = self._draft(trip, statement)
            case Join.SAME:
                self._held = merged(held, new, drafter)
            case Join.NEXT:
                self._sail()
                self.check_facts()
                self._held = self._draft(trip, statement)
        return True

    def _draft(self, trip: Trip, statement: Statement, *, beside_another: bool = False) -> Draft:
        trip = self._drafter.chosen(trip, self.step) if trip.otherwise else trip
        draft = self._drafter.draft(trip, statement.tentative, beside_another=beside_another)
        return (
            draft._replace(aside=True)
            if self.in_step and statement.link in (Link.BRACKET, Link.LINE)
            else draft
        )

    def _is_duration(self, trip: Trip) -> bool:
        """Bare numbers are walkers only where nothing else says who goes."""
        if trip.stage is Stage.SAILED or {party.pick for party in trip.cargo} != {Pick.FIGURE}:
            return False
        if not self._has_verbs:
            return self.in_step and trip.words not in self.step[0].words
        return not self.plan.listed or any(each.role is Role.MOVE for each in self.step)

    def _is_preamble(self, first: Draft) -> bool:
        """What the puzzle asks for, before the plan: "the monks and the monsters must cross"."""
        drafter = self._drafter
        if first.tentative or first.trip.stage is Stage.NAMED:
            return drafter.is_too_many(first.load) or first.load is None
        is_everyone = first.load is None and drafter.is_too_many(drafter.boarding.load(first.trip.parties))
        if is_everyone:
            self.guess(first.trip.words)
        return is_everyone

    def _caption(self, held: Draft, names: Draft, statement: Statement) -> None:
        cargo = names.trip.cargo
        is_open = held.load is None or held.trip.guessed or not (held.trip.parties or held.trip.alone)
        if names.load and is_open and not named(held.trip.parties):
            self._held = held._replace(
                trip=held.trip._replace(doers=(), cargo=cargo, guessed=False), load=names.load
            )
        elif not names.within(held) and named(cargo) == cargo:
            self.note(statement._replace(meaning=Bank("last" if names.trip.way else "", cargo)))

    # Crossing

    def finish(self) -> None:
        if self._held and self._held.trip.stage is not Stage.BOARDED:
            self._sail()

    def _sail(self) -> None:
        held, self._held = self._held, None
        if held is None or (held.trip.stage <= Stage.BOARDED and not held.trip.cargo):
            return
        trip, crossing = held.trip, self._drafter.crossing(held)
        if crossing is None or self._may_go_either_way(held):
            raise Unreadable(trip.words, verdicts.AMBIGUOUS)
        is_bare = trip.stage <= Stage.BOARDED or (trip.stage is Stage.NAMED and self._has_verbs)
        is_loose = THEY in trip.doers or (trip.drawn and self._drafter.is_too_many(held.load, margin=2))
        if (
            is_bare or is_loose or not (trip.parties or trip.alone or self.replay.quotes)
        ):  # "now the crossing begins"
            self.guess(trip.words)
        elif trip.guessed or (held.tentative and not self.plan.listed and self.replay.quotes):
            self.suspect(trip.words)
        self._drafter.boarding.cross(trip.words, trip.parties, crossing)

    def _may_go_either_way(self, held: Draft) -> bool:
        """People say "across" and "back" of either way, so such a word alone makes no move illegal."""
        drafter, trip = self._drafter, held.trip
        rows_alone = trip.way is Way.ACROSS and held.load == {drafter.rower: 1}
        if rows_alone or not drafter.sides.may_be_turned(trip, self.replay.state.boat):
            return False
        return self.replay.allows(drafter.crossing(held._replace(heading=None)))

    # What is said of the banks

    def note(self, fact: Statement) -> None:
        held = self._held
        if not held or held.trip.stage is Stage.SAILED:
            super().note(fact)
        elif fact.meaning.landed and held.trip.cargo:  # "picks up the goat, and leaves it on the far bank"
            self._held = held._replace(trip=held.trip._replace(stage=Stage.SAILED))
        else:
            super().note(fact._replace(tentative=not fact.meaning.whole))  # the boat may not have left yet

    def may_fall_short_of_its_facts(self) -> bool:
        return not self.replay.solves

    def check_facts(self) -> None:
        if len(self.replay.quotes) == 1:
            self._drafter.sides.orient([fact.meaning for fact in self.facts], self._fits)
        super().check_facts()

    def holds(self, bank: Bank) -> bool:
        return any(self._fits(bank, place) for place in self._drafter.sides.places(bank.side))

    def _fits(self, bank: Bank, place: int) -> bool:
        there = Counter(self.river.cast.census(tuple(enumerate(self.replay.state.groups[place]))))
        landing = self._under_way and place == self.replay.state.boat
        groups = (there, there - self._drafter.boarding.recent) if landing else (there,)
        return any(self._is_true_of(bank, group) for group in groups)

    def _is_true_of(self, bank: Bank, there: Counter[str]) -> bool:
        """A list under a bank's name must be whole, though it may leave out the rower."""
        said: Counter[str] = Counter()
        for name, number, pick in bank.parties:
            is_one = self._drafter.boarding.names(pick)
            said[name] += 1 if is_one else max(there[name], 1) if number is None else number
        if not bank.whole:
            return all(
                n == there[name] if bank.side and n != 1 else n <= there[name] for name, n in said.items()
            )
        known = {*said, self._drafter.rower}
        unsaid = (
            kind.name for kind in self.river.cast.kinds if known.isdisjoint((kind.name, kind.role or ""))
        )
        return all(n == there[name] for name, n in said.items()) and not any(map(there.get, unsaid))

"""The grammar of crossings, in prose or in letters and arrows."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rivercross.answers.clauses import (
    STATIC,
    TALK,
    Clause,
    Finding,
    Setting,
    Unclear,
    Weight,
    remark,
    with_moods,
)
from rivercross.answers.passengers import NOUN_PHRASE, NOUNS, Roll, with_members
from rivercross.answers.routes import route_of
from rivercross.answers.steps import Party, Step, Trip, Way
from rivercross.answers.tokens import Token
from rivercross.answers.trip_clauses import MOTION, VERBS, WAYS, is_bare, trip_clauses
from rivercross.words.vocabulary import Tag
from rivercross.words.vocabulary_rivers import ABSENT

_IN_A_TRIP = NOUN_PHRASE | MOTION | {
    Tag.PLACE, Tag.FROM, Tag.AT, Tag.WITH, Tag.ALONG, Tag.ALONE, Tag.HE, Tag.IT, Tag.THEY,
    Tag.NEXT, Tag.MUST, Tag.HEDGE, Tag.BOAT, Tag.ALTERNATIVE, Tag.EVERYONE,
}  # fmt: skip
_ABSENT = re.compile(ABSENT, re.IGNORECASE)
_SOMEONE = NOUNS | {Tag.THEY, Tag.EVERYONE, Tag.ALL}


def _is_stranger(clause: Clause, following: Clause, rower: str | None) -> bool:
    """Whether unknown words stand where a passenger would: "the dragon and ...", "he and his wife ..."."""
    vague = {Tag.UNKNOWN} if rower else {Tag.UNKNOWN, Tag.HE}
    unknown = clause.has(*vague) and clause.tags <= NOUN_PHRASE | vague | {Tag.NEXT}
    joined = following.gap is Tag.AND and following.tokens[0].tag in NOUN_PHRASE
    return unknown and joined and bool(following.tags & MOTION) and not following.tags & STATIC


class TripGrammar:
    def __init__(self, roll: Roll) -> None:
        self.roll, self.river = roll, roll.river
        self.previous: tuple[Party, ...] = ()  # the last load
        self.subject: list[Party] = []  # who made the last trip, for "and returns alone"
        self.mentioned: list[Party] = []  # for "it"
        self.boarded: list[Party] = []  # those who got in, and have yet to cross
        self.headed: bool | None = None  # whether the first trip was written as "Over: two monks"

    def read(self, sentence: str, tokens: list[Token], setting: Setting) -> Iterator[Finding]:
        clauses, asides = trip_clauses(with_members(tokens, self.river))
        if clauses and is_bare(clauses[0]) and all(clause.tags == {Tag.QUANTITY} for clause in clauses[1:]):
            yield from self._bare_load(clauses[0], sentence, setting)
            return
        sums_up = bool(clauses) and clauses[0].tags - {Tag.AT} == {Tag.COST}  # "in total, two crossed"
        rower_stays = any(self._keeps_rower_ashore(clause, sentence) for clause in (*clauses, *asides))
        loose = False  # the clause before has names that no trip took up
        followers = [*clauses[1:], Clause(Tag.BAR)]
        for (clause, governed), following in zip(with_moods(clauses, setting), followers, strict=False):
            if following.gap is Tag.AFTERWARDS and not clause.tags & (NOUNS | {Tag.ALONE, Tag.BACK}):
                continue  # "过河后" only says when the next trip starts
            clause.shaky |= (loose and clause.gap is Tag.AND) or sums_up
            finding = self._in_context(clause, following, clause.words(sentence), setting, governed)
            if finding and finding.step and rower_stays and not self._names_rower(clause.tokens):
                finding = Finding(sentence, Weight.LOST)
            used = clause.has(Tag.BOARD, Tag.LAND, Tag.LEAVE, Tag.FETCH) or (finding and finding.step)
            loose = bool(clause.tags & NOUNS) and not used and clause.tokens[-1].tag in NOUN_PHRASE
            if finding:
                yield finding
                setting = Setting(setting.started or bool(finding.step), setting.listed and not finding.step)
        yield from filter(None, (self._aside(clause, clause.words(sentence), setting) for clause in asides))

    def is_gapless(self, steps: Sequence[Step]) -> bool:
        turns = pairwise(map(self._way, steps))
        return len(self.river.places) == 2 and all({*ways} == {Way.OVER, Way.BACK} for ways in turns)

    def _way(self, step: Step) -> Way | None:
        assert isinstance(step, Trip)
        home = self.river.places[self.river.start.boat]
        return step.way if not step.destination else Way.BACK if step.destination == home else Way.OVER

    def finish(self, steps: list[Step]) -> list[Step]:
        trips = [step for step in steps if isinstance(step, Trip)]
        if any(trip.way is Way.BACK for trip in trips):
            return steps
        return [trip._replace(way=None) for trip in trips]  # with no "back", "across" is said of both ways

    def _in_context(
        self, clause: Clause, following: Clause, words: str, setting: Setting, governed: bool
    ) -> Finding | None:
        """What a clause comes to, given the clause after it and the trip before."""
        if not governed and _is_stranger(clause, following, self.roll.sole_rower):
            return Finding(words, Weight.LOST)
        finding = self._clause(clause, words, setting, governed)
        if finding and (finding.step or finding.weight is Weight.LOST):
            return finding
        if self._adds_a_passenger(clause):
            return Finding(words, Weight.AMENDS)
        if is_bare(clause) and following.gap is Tag.THEN and setting.started:
            return finding or Finding(words, Weight.SHAKY)  # "the farmer and the goat finally arrive"
        return finding

    def _aside(self, clause: Clause, words: str, setting: Setting) -> Finding | None:
        choice = clause.has(Tag.OR) and clause.tags & NOUNS
        if setting.started and (choice or (self._adds_a_passenger(clause) and not clause.tags & STATIC)):
            return Finding(words, Weight.LOST)
        if clause.tags & (MOTION - {Tag.ARROW}) and clause.tags & NOUNS and not clause.tags & STATIC:
            return Finding(words, Weight.SHAKY)
        return remark(clause, words, setting)

    def _names_rower(self, tokens: list[Token]) -> bool:
        return any(token.tag is Tag.NAME and self.roll.sole_rower in token.value.names for token in tokens)

    def _keeps_rower_ashore(self, clause: Clause, sentence: str) -> bool:
        """Whether it denies that the only rower is aboard, as "without the farmer" does."""
        absent = _ABSENT.search(sentence, clause.tokens[0].start, clause.tokens[-1].end)
        if not absent or clause.tags & (MOTION | {Tag.NOT}):
            return False
        names = [token for token in clause.tokens if token.tag is Tag.NAME]
        return self._names_rower([name for name in names if name.start < absent.start()][-1:] or names[:1])

    def _adds_a_passenger(self, clause: Clause) -> bool:
        """Whether a remark says that someone else was on the last trip, as "the goat comes too" does."""
        aboard = {party.names for party in self.previous}
        other = any(token.tag is Tag.NAME and token.value.names not in aboard for token in clause.tokens)
        travels = clause.has(Tag.ALONG, Tag.GO, Tag.CARRY) or clause.tokens[0].tag is Tag.WITH
        return bool(aboard) and other and travels and not clause.tags & (TALK | {Tag.MUST, Tag.FETCH})

    def _bare_load(self, clause: Clause, sentence: str, setting: Setting) -> Iterator[Finding]:
        """Names and nothing else are a trip in a list of such, and otherwise say who is somewhere."""
        words = clause.words(sentence)
        if not clause.tags & NOUNS or not (setting.listed or clause.has(Tag.NAME)):
            return
        if setting.listed and not self.roll.is_everyone(clause):
            yield self._attempt(clause, words, setting)
        elif setting.started:
            yield Finding(words, Weight.SHAKY)

    def _clause(self, clause: Clause, words: str, setting: Setting, governed: bool) -> Finding | None:
        if fault := remark(clause, words, setting):
            return fault
        if governed or clause.tags & TALK or clause.tokens[0].tag in (Tag.LEAVING, Tag.FETCH):
            return self._talk(clause, words, setting)
        if clause.has(Tag.BOARD, Tag.LAND, Tag.LEAVE):
            return self._on_the_bank(clause, words)
        if not clause.tags & MOTION:
            return self._motionless(clause, words, setting)
        in_play = setting.started or setting.listed
        if self.roll.is_everyone(clause) and not (setting.listed and self._all_counted(clause)):
            fits = self.river.boat.seats is None or self.river.boat.seats >= sum(self.river.cast.everyone)
            if setting.started or not fits or clause.tags - _IN_A_TRIP or clause.has(Tag.MUST):
                return Finding(words, Weight.SHAKY) if setting.started and not clause.tags & STATIC else None
        if clause.tags & (STATIC - {Tag.MUST}):  # "the goat is across"
            acting = clause.tags & VERBS or (clause.has(Tag.OVER, Tag.BACK) and not clause.has(Tag.IS))
            moving = acting and clause.tags & WAYS and (clause.tags & NOUNS or setting.started)
            return Finding(words, Weight.SHAKY) if moving else None
        if clause.has(Tag.MUST) and not (in_play or clause.has(Tag.NEXT) or clause.gap is Tag.THEN):
            return self._talk(clause, words, setting)
        vague = clause.has(Tag.BOAT) or (clause.has(Tag.MUST) and not clause.has(Tag.NEXT))
        walks = self.river.timed and clause.has(Tag.GO) and clause.tags & NOUNS
        if not clause.tags & WAYS and (vague or not (in_play or walks or clause.has(Tag.NAME, Tag.PLACE))):
            return Finding(words, Weight.SHAKY) if setting.started else None
        return self._attempt(clause, words, setting)

    def _talk(self, clause: Clause, words: str, setting: Setting) -> Finding | None:
        """A rule, a reason or a purpose is no move, but one that is worded like a move leaves a doubt."""
        if clause.tokens[0].tag is Tag.FETCH and clause.has(Tag.NAME):
            self.mentioned = [Party(token.value.names, 1) for token in clause.tokens if token.tag is Tag.NAME]
            return Finding(words, Weight.SHAKY if clause.tags & WAYS else Weight.FAINT)
        if clause.tags == {Tag.NOT, Tag.ALONE}:
            return Finding(words, Weight.AMENDS)
        lead = next((token.tag for token in clause.tokens if token.tag in WAYS | {Tag.NOT, Tag.IF}), None)
        if lead in (Tag.NOT, Tag.IF) or self.roll.is_everyone(clause):
            return None
        passengers = {token.value.names[0] for token in clause.tokens if token.tag is Tag.NAME}
        worded = clause.tags & WAYS or (
            setting.started and clause.has(Tag.CARRY) and not clause.has(Tag.MUST)
        )
        if worded and (passengers - {self.roll.sole_rower} or setting.started):
            return Finding(words, Weight.SHAKY)
        return None

    def _on_the_bank(self, clause: Clause, words: str) -> Finding | None:
        try:
            parties, _ = self.roll.parties([t for t in clause.tokens if t.tag in NOUN_PHRASE], self.previous)
        except Unclear:
            return Finding(words, Weight.SHAKY)
        if clause.has(Tag.BOARD):
            if clause.tags & (WAYS - {Tag.TO}) or clause.has(Tag.UNKNOWN, Tag.LAND, Tag.LEAVE, Tag.OR):
                return Finding(words, Weight.LOST)
            if clause.has(Tag.PLACE) and not clause.has(Tag.FROM):
                return Finding(words, Weight.SHAKY)  # "put the goat on the far bank"
            self.boarded += parties or (self.mentioned if clause.has(Tag.IT) else [])
            self.mentioned = parties[-1:] or self.mentioned
            return None
        aboard = {party.names for party in self.previous}
        never_crossed = clause.has(Tag.LAND) and any(party.names not in aboard for party in parties)
        if (never_crossed and not self.roll.is_everyone(clause)) or clause.has(Tag.OVER, Tag.BACK, Tag.CARRY):
            return Finding(words, Weight.SHAKY)
        return None

    def _motionless(self, clause: Clause, words: str, setting: Setting) -> Finding | None:
        if clause.tags & STATIC or clause.has(Tag.PLACE):
            if not (clause.has(Tag.UNKNOWN) and clause.tags & NOUNS) or clause.tags & TALK:
                return None
            passive = any(
                a.tag is Tag.IS and b.tag is Tag.UNKNOWN and b.text.endswith("ed")
                for a, b in pairwise(clause.tokens)
            )
            placed = clause.tags & STATIC or clause.has(Tag.AT) or clause.tokens[0].tag is Tag.PLACE
            if not placed or (passive and setting.started):
                return Finding(words, Weight.SHAKY)
            return Finding(words, Weight.FAINT) if setting.listed else None
        if not clause.tags & _SOMEONE:
            if clause.has(Tag.ALONE) and clause.tags <= {Tag.ALONE, Tag.HE} and setting.listed:
                return self._attempt(clause, words, setting)
            vague = clause.has(Tag.UNKNOWN, Tag.HEDGE)
            if vague and setting.started and (clause.has(Tag.HE) or clause.gap in (Tag.THEN, Tag.AND)):
                return Finding(words, Weight.SHAKY if clause.tokens[0].text != "I" else Weight.FAINT)
            return Finding(words, Weight.FAINT) if vague and (setting.started or setting.listed) else None
        if clause.tags <= _IN_A_TRIP and not clause.has(Tag.NAME, Tag.ROLE) and clause.gap is not Tag.THEN:
            return None  # a time, or a sum
        if is_bare(clause) and clause.gap in (Tag.COLON, Tag.BAR):
            return None  # who is on a bank
        if setting.listed and clause.tags <= NOUN_PHRASE | {Tag.ALONE, Tag.WITH}:
            return self._attempt(clause, words, setting)
        if not (setting.started or setting.listed):
            acts = clause.has(Tag.UNKNOWN) and clause.tags & NOUNS and not self.roll.is_everyone(clause)
            return Finding(words, Weight.SHAKY) if acts else None
        opener = next((token.tag for token in clause.tokens if token.tag not in (Tag.THE, Tag.NEXT)), None)
        subject = opener in NOUNS and clause.has(Tag.NAME, Tag.ROLE) and not self.roll.is_everyone(clause)
        return Finding(words, Weight.LOST if subject else Weight.SHAKY)

    def _all_counted(self, clause: Clause) -> bool:
        return clause.tags <= _IN_A_TRIP and not clause.has(Tag.EVERYONE, Tag.ALL, Tag.MUST)

    def _attempt(self, clause: Clause, words: str, setting: Setting) -> Finding:
        try:
            if clause.tags - _IN_A_TRIP:
                raise Unclear
            origin, destination, way = route_of(clause.tokens, self.river)
            parties, sure = self._load(clause)
            if way is Way.BACK and not (setting.started or destination):
                raise Unclear
        except Unclear:
            unknown = sum(token.tag is Tag.UNKNOWN for token in clause.tokens)
            plain = setting.listed or (clause.tags & WAYS and (setting.started or unknown <= 1))
            if clause.has(Tag.MUST) or not (plain or (setting.started and clause.tags & NOUNS)):
                return Finding(
                    words, Weight.SHAKY if setting.started or clause.tags & NOUNS else Weight.FAINT
                )
            return Finding(words, Weight.LOST)
        finally:
            self.boarded = []
        self.previous = parties
        sure &= not (clause.shaky or clause.has(Tag.MUST, Tag.HEDGE))
        sure &= bool(clause.tags & WAYS) or clause.gap is not Tag.AND
        headed = clause.tokens[0].tag in (Tag.OVER, Tag.BACK) and ":" in words
        sure &= not headed or setting.listed or self.headed is not False  # "Across: 2 monks" may be a bank
        self.headed = headed if self.headed is None else self.headed
        if is_bare(clause):  # too many for the boat are more likely those on a bank
            sure &= sum(party.number or 0 for party in parties) <= (self.river.boat.seats or 0)
        trip = Trip(words, parties, origin, destination, way)
        return Finding(words, Weight.SURE if sure else Weight.SHAKY, trip)

    def _load(self, clause: Clause) -> tuple[tuple[Party, ...], bool]:
        subject, taken, sure = self._named(clause)
        rower, takes = self.roll.sole_rower, clause.has(Tag.CARRY, Tag.WITH)
        if clause.has(Tag.EVERYONE):
            subject = [Party(tuple(self.river.cast.position), None)]
        if clause.has(Tag.THEY) and not self.boarded:
            raise Unclear
        if clause.has(Tag.IT) and not taken and (takes or clause.has(Tag.GO)) and self.mentioned:
            taken = self.mentioned
        elif clause.has(Tag.IT) and not taken and clause.has(Tag.CARRY) and rower and len(self.previous) == 2:
            taken, sure = [party for party in self.previous if rower not in party.names], False
        elif clause.has(Tag.IT) and not taken:
            if not subject or (rower and takes):
                raise Unclear
            sure = False  # "it" is probably the boat
        self.mentioned = []
        named = {party.names for party in subject + taken}
        taken = taken + [party for party in self.boarded if party.names not in named]
        if not (subject or rower or clause.has(Tag.SEND)) and (not taken or takes or clause.has(Tag.HE)):
            subject = self._implied_subject(clause, taken)
            sure &= clause.gap is not Tag.BAR or not (taken or clause.has(Tag.ALONE))
        if takes and not taken and not (subject and clause.has(Tag.CARRY)) and not clause.has(Tag.ALONE):
            raise Unclear
        load = subject + taken
        self.subject = subject if takes or len(subject) == 1 else []
        by_itself = subject and clause.has(Tag.ALONE) and not (takes or taken)
        if rower and not by_itself and not any(rower in party.names for party in load):
            load.insert(0, Party((rower,), 1))
        if not load:
            raise Unclear
        if not (subject or rower) and self.river.boat.rowers:  # whoever is told to take them may be meant too
            sure &= any(self.river.boat.can_row(self.river.cast.by_name[party.names[0]]) for party in load)
        fills_boat = sum(party.number or 0 for party in load) == self.river.boat.seats
        return tuple(load), sure or (fills_boat and bool(subject) and not clause.has(Tag.RANK))

    def _implied_subject(self, clause: Clause, taken: list[Party]) -> list[Party]:
        """Whoever made the trip before, where that is one person."""
        if [party.number for party in self.subject] == [1]:
            return [] if clause.gap is Tag.BAR and taken and self.subject[0] in taken else self.subject
        if not taken or clause.has(Tag.HE):
            raise Unclear
        return []

    def _named(self, clause: Clause) -> tuple[list[Party], list[Party], bool]:
        """Those named before the verb, those named after it, and whether their numbers are sure."""
        runs = groupby(clause.tokens, lambda token: token.tag in NOUN_PHRASE)
        subject: list[Party] = []
        taken: list[Party] = []
        sure, moved, last = True, False, None
        for is_noun, run in runs:
            tokens = list(run)
            if not is_noun:
                moved |= any(token.tag in MOTION | {Tag.WITH} for token in tokens)
                last = tokens[-1].tag
            elif subject and last in WAYS | {Tag.PLACE} and not clause.has(Tag.CARRY, Tag.WITH, Tag.SEND):
                timing = self.river.timed and len(tokens) == 1 and tokens[0].tag in (Tag.NUMBER, Tag.QUANTITY)
                if not timing and any(token.tag in NOUNS for token in tokens):
                    raise Unclear  # "3M 3C -> 3M 1C"
            else:
                parties, certain = self.roll.parties(tokens, self.previous)
                (taken if moved else subject).extend(parties)
                sure &= certain
        if clause.has(Tag.SEND) and subject and taken:
            raise Unclear  # the sender may or may not go too
        return subject, taken, sure

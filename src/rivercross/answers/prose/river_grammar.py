"""What each clause about a river says: a trip or a part of one, who is on a bank, or nothing."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rivercross.answers import vocabulary
from rivercross.answers import vocabulary_rivers as words
from rivercross.answers.boarding import sole_rower
from rivercross.answers.clauses import Clause, Link, clauses
from rivercross.answers.passengers import BY_NAME, HE, IMPLIED, IT, Party, Passengers, Pick, parties_in
from rivercross.answers.prose.river_tokens import river_tokens
from rivercross.answers.prose.statements import Role, Statement
from rivercross.answers.prose.trips import DIRECTION, VERBS, WAYS, Stage, Trip, named, subject_in, trip_in
from rivercross.answers.tokens import Token, is_gerund, pattern, shape_of, value_of
from rivercross.answers.vocabulary import Tag


class Bank(NamedTuple):
    side: str  # "" is either
    parties: tuple[Party, ...]
    whole: bool = False  # nobody else is there
    landed: bool = False  # they are put ashore there


_VERB = f"[{VERBS}]"
_MOTION = pattern(f"[{VERBS} {WAYS}]")
_PURPOSE = pattern(f"TO [{VERBS} LAND UNKNOWN IS] | FOR")
_NO_TRIP = pattern(
    f"NOT | RULE | ^ TALK [OVER BACK] $ | ^ TO [{VERBS} UNKNOWN]"
    f" | ^ [^NOUN]* TALK MUST? {_VERB} | ^ THE? BOAT [^NOUN]* MUST"
    f" | ^ [^{VERBS}]* (?:LAND | [IS EQUALS] (?!SITE? {_VERB}))"
    " | GO FROM THE? BOAT | BOARD [^TO BOAT]* SITE | FETCH ROUTE | ^ ARROW $"
)
_STRANGER = pattern(
    "[CARRY SEND WITH FETCH] [THE A OWN MEASURE]* UNKNOWN"
    f" | ^ [THE A OWN]? UNKNOWN{{1,4}} [{VERBS} OVER BACK WITH AND]"
)
_NAMES = "(?:NOUN [AND COMMA THE ALONE BOAT]*)+"
_ONLY_NAMES = pattern(f"ALONE | WITH? {_NAMES} TALK?")
_ABOARD = pattern(f"THE? BOAT [COLON IS] {_NAMES} | {_NAMES} IS? AT THE? BOAT")
_BANK = pattern(
    f"[THE TALK]* (?P<label> [PLACE SITE]) [IS TALK COLON EQUALS ARROW]* (?:ALONE | {_NAMES})"
    f" | [^NOUN PLACE SITE NOT MUST {VERBS}]* {_NAMES} [IS BACK]* SITE"
)
_LANDING = pattern(f"[^{VERBS} NOT MUST]* LAND [^{VERBS}]* (?P<place> [SITE ROUTE]) [^{VERBS}]*")
_COMMENT = pattern("[IS LAND TALK NOT RULE MUST EQUALS EARLIER] (?<!^IS)")
# 最后是羊, "they finally reach the far bank", and any other plain word of a return
_HIDDEN_TRIP = pattern(
    f"IS {_NAMES} | {_NAMES} THEN? LAND PLACE | [^NOT RULE MUST]* RETURN [^NOT RULE MUST]*"
)
_TRAVELLER = pattern(f"[GO SEND {WAYS}] | LAND .* TO NOUN")
_CHOICE = pattern("NOUN OR NOUN")
_VAGUE = pattern("VAGUE | TRICK | REPEAT | ^ NOT ALONE | ^ TIMES NOUN $")
_PRECEPT = pattern("RULE | TALK IS | AT TALK $ | ^ IS TALK")  # "the key is: ..."
_STRAY = pattern("[THE A] UNKNOWN")  # "take the wolf and the piano"
_DIVIDER = re.compile(r"[|/~]|--|——")


class RiverClauses:
    """Reads one line. It keeps what later clauses refer to, and how the sentence has gone so far."""

    def __init__(self, passengers: Passengers) -> None:
        self._passengers, self._rower = passengers, sole_rower(passengers.river)
        self._last_named: tuple[Party, ...] = (IT,)  # whom "it" and "who" mean
        self._subject: tuple[Party, ...] = ()  # for a clause that has none
        self._commenting = self._advising = self._rower_stays = False

    def statements(self, line: str) -> list[Statement]:
        said: list[Statement] = []
        link = Link.AND
        for clause in clauses(line, partial(river_tokens, self._passengers)):
            # A clause that says nothing hands on its link, so that "Then, quickly, ..." keeps its "then".
            link, count = max(link, clause.link), len(said)
            if clause.link >= Link.NEXT:
                self._subject, self._commenting, self._advising, self._rower_stays = (), False, False, False
            said += self._read(self._resolved(clause)._replace(link=link))
            self._remember(clause, said[count:])
            if said and self._is_unrowed(said[-1]):
                said[-1] = said[-1]._replace(role=Role.UNCLEAR)
            is_taken = any(statement.role is not Role.REMARK for statement in said[count:])
            link = Link.AND if is_taken or link is Link.BRACKET else link
        return _as_picture(said) if _DIVIDER.search(line) else said

    def _resolved(self, clause: Clause) -> Clause:
        """With names for "who" and "it". Where all can row, "it" is the boat."""
        if Tag.WHO not in clause.shape and not any(token.value == (IT,) for token in clause.tokens):
            return clause
        tokens: list[Token] = []
        for token in clause.tokens:
            if token.value == (IT,) and not self._rower:
                token = token._replace(tag=Tag.BOAT)
            elif token.value == (IT,) or token.tag is Tag.WHO:
                token = token._replace(tag=Tag.NOUN, value=_last_named(tokens, self._last_named))
            tokens.append(token)
        return clause.of(tokens)

    def _remember(self, clause: Clause, said: list[Statement]) -> None:
        shape = clause.shape
        if not any(statement.moves for statement in said):
            self._commenting |= bool(shape.strip(Tag.TALK + Tag.ORDINAL + Tag.THE + Tag.OTHER))
            self._advising |= (
                not clause.opener
                and all(each.role is Role.REMARK for each in said)
                and bool(_PRECEPT.search(shape))
            )
        if self._rower and clause.tokens[0].value == (Party(self._rower),):
            said_of_him = (clause.opener, *(token.value for token in clause.tokens[1:2]))
            self._rower_stays |= any(word in words.STAYING.split() for word in said_of_him)
        if clause.link is not Link.BRACKET and not clause.opener:
            if subject := _SUBJECT.match(shape):
                trip = said[0].meaning if said and said[0].moves else None
                self._subject = (trip and trip.doers) or subject_in(clause.tokens[: subject.end()])
            self._last_named = _last_named(clause.tokens, self._last_named)

    def _is_unrowed(self, statement: Statement) -> bool:
        """The rower is not implied in "the goat crosses alone", or "...while the farmer stays"."""
        if not self._rower or statement.role is not Role.MOVE:
            return False
        trip = statement.meaning
        is_others = trip.doers and named(trip.doers) == trip.doers and Party(self._rower) not in trip.parties
        return bool(is_others and (trip.alone or self._rower_stays))

    def _read(self, clause: Clause) -> Iterator[Statement]:
        """A clause may end with what it is for: "goes back to get the goat"."""
        purpose = _PURPOSE.search(clause.shape, 1)
        main = clause.of(clause.tokens[: purpose.start()]) if purpose else clause
        is_remark = clause.opener and clause.opener not in vocabulary.RECALLING.split()
        travels = bool(_MOTION.search(main.shape)) and not (is_remark or _NO_TRIP.search(main.shape))
        statement = self._vague(clause) or _fact(clause) or self._part(clause)
        if not statement and travels:
            statement = self._trip(main)
        if statement := statement or self._leftover(clause):
            yield statement
        if purpose and not clause.opener and (travels or Tag.LAND in main.shape):
            yield from _wanted(clause, purpose.end() - 1)

    def _vague(self, clause: Clause) -> Statement | None:
        words, _, shape, link, opener = clause
        found = _VAGUE.search(shape)
        if not found or (found.start() and (opener or _NO_TRIP.search(shape))):
            return None
        if Tag.MUST in shape:
            return Statement(Role.MENTION, words, link)
        role = Role.UNCLEAR if self._commenting else Role.VAGUE
        return Statement(role, words, link, tentative=self._commenting and Tag.TRICK not in shape)

    def _part(self, clause: Clause) -> Statement | None:
        """Who is in the boat, or names alone."""
        words, tokens, shape, link, opener = clause
        parties = subject_in(tokens) if Tag.BOAT not in shape else tuple(parties_in(tokens))
        if not opener and _ABOARD.fullmatch(shape):
            return Statement(Role.PART, words, link, Trip(words, Stage.BOARDED, cargo=parties, added=True))
        if not (opener or self._commenting) and _ONLY_NAMES.fullmatch(shape):
            added = shape[0] == Tag.WITH
            trip = Trip(
                words, Stage.TAKEN if added else Stage.NAMED, (), parties, alone=not parties, added=added
            )
            return Statement(Role.PART, words, link, trip)
        return None

    def _trip(self, clause: Clause) -> Statement | None:
        words, tokens, shape, link, _ = clause
        tentative = self._advising or _is_tentative(clause)
        if self._has_stranger(clause):
            is_plain = (DIRECTION.search(shape) or len(shape) < 4) and not tentative
            return Statement(Role.UNCLEAR if is_plain else Role.MENTION, words, link)
        if not (trip := trip_in(clause)):
            return None
        choices = trip.cargo or trip.doers
        if _CHOICE.search(shape) and len(named(choices)) == len(choices) == 2:
            trip = trip._replace(
                doers=trip.doers if trip.cargo else (), cargo=choices[:1], otherwise=choices[1:]
            )
        elif Tag.OR in shape:
            trip = trip._replace(doers=(), cargo=(IT,))  # which only other words can settle
        elif not trip.doers and not self._rower:
            trip = self._with_subject(trip, tokens)
        other = trip.other_choice if trip.otherwise else None
        is_move = trip.stage is Stage.SAILED or (trip.stage is Stage.TAKEN and named(trip.cargo))
        return Statement(Role.MOVE if is_move else Role.PART, words, link, trip, tentative, other)

    def _has_stranger(self, clause: Clause) -> bool:
        """Whether an unknown word stands for a passenger. One who takes a known passenger is the rower."""
        tokens, shape = clause.tokens, clause.shape
        if shape.startswith(Tag.UNKNOWN + Tag.NOUN) and re.match(r"[A-Za-z]+\d", clause.words):
            return True  # "x1 crosses"
        for found in _STRANGER.finditer(shape):
            if not (self._rower and _TAKES_SOMEONE.match(shape, found.end() - 1)):
                return True
        counts = (at for at, token in enumerate(tokens) if token.tag is Tag.NOUN and _is_count(token.value))
        return any(_STRANGER.match(shape[at + 1 :]) for at in counts)  # "two pirates cross"

    def _with_subject(self, trip: Trip, tokens: list[Token]) -> Trip:
        """Several who cross may go on to come back, but only one goes on to take another."""
        verb = next((token.value for token in tokens if token.tag in (Tag.CARRY, Tag.WITH, Tag.SEND)), "")
        if not (trip.cargo or self._subject) and tokens[-1].tag in (Tag.TALK, Tag.COLON):
            return trip  # a heading: "Return trip"
        if not trip.cargo:
            return trip._replace(doers=self._subject or (HE,), guessed=trip.guessed or not self._subject)
        if (
            verb
            and Tag.SEND not in shape_of(tokens)
            and (verb.endswith("s") or not verb.isascii() or self._subject)
        ):
            return trip._replace(doers=(IMPLIED,))
        return trip

    def _leftover(self, clause: Clause) -> Statement | None:
        """A clause that is no trip may still hide one."""
        words, tokens, shape, link, opener = clause
        is_plain = link is Link.AND and not (opener or self._commenting)
        if is_plain and (shape[0] == Tag.OR or _STRAY.fullmatch(shape)):
            return Statement(Role.UNCLEAR, words, link)
        hides_trip = _HIDDEN_TRIP.fullmatch(shape) or (Tag.UNKNOWN in shape and not _COMMENT.search(shape))
        if hides_trip and not opener and named(parties_in(tokens)):
            return Statement(Role.MENTION, words, link)
        return Statement(Role.REMARK, words, link) if _TRAVELLER.search(shape) else None


_SUBJECT = pattern("NOUN (?:[AND COMMA]{1,2} NOUN)*")
_TAKES_SOMEONE = pattern("[CARRY WITH] NOUN")


def _fact(clause: Clause) -> Statement | None:
    words, tokens, shape, link, opener = clause
    if found := _LANDING.fullmatch(shape):
        place = tokens[found.start("place")]
        side = place.value if place.tag is Tag.SITE else place.value[1]
        left = named(parties_in(tokens[shape.index(Tag.LAND) : found.start("place")]))
        bank = Bank(side or "", left, landed=side not in ("first", None))
    elif found := _BANK.fullmatch(shape):
        side = value_of(Tag.PLACE, tokens) or value_of(Tag.SITE, tokens)
        parties = tuple(parties_in(tokens))
        is_certain = all(party.pick in BY_NAME for party in parties)
        bank = (
            Bank(side, parties, bool(found["label"]) and Tag.IS not in shape)
            if is_certain
            else Bank(side, ())
        )
    else:
        return None
    return Statement(Role.FACT, words, link, bank, opener in vocabulary.REASONS.split())


def _wanted(clause: Clause, at: int) -> Iterator[Statement]:
    if clause.shape[at] in (Tag.FOR, Tag.FETCH, Tag.BOARD, Tag.CARRY):
        parties = parties_in(clause.tokens[at + 1 : at + 2])
        if cargo := tuple(party for party in parties if party.pick in (*BY_NAME, Pick.OWN, Pick.NUMBERED)):
            stage = Stage.TAKEN if Tag.OVER in clause.shape[at:] else Stage.WANTED
            yield Statement(Role.PART, clause.words, Link.AND, Trip(clause.words, stage, (IMPLIED,), cargo))


def _is_tentative(clause: Clause) -> bool:
    """ "He must take the goat", "after taking the goat", "bringing the goat back saves it"."""
    first, shape = clause.tokens[0], clause.shape
    is_topic = (
        _MOTION.match(shape) and first.tag is not Tag.ROUTE and is_gerund(first) and clause.link > Link.AND
    )
    return bool(
        clause.opener
        or not {Tag.MUST, Tag.IS, Tag.EARLIER}.isdisjoint(shape)
        or (is_topic and (Tag.UNKNOWN in shape or Tag.TALK in shape))
    )


def _is_count(parties: tuple[Party, ...]) -> bool:
    return bool(parties and parties[0].pick is Pick.RECENT and parties[0].number)


def _last_named(tokens: list[Token], earlier: tuple[Party, ...]) -> tuple[Party, ...]:
    """Whom a pronoun would mean after these words. The boat is nobody."""
    last = earlier
    for at, token in enumerate(tokens):
        if token.tag is Tag.NOUN and all(party.pick in (*BY_NAME, Pick.NUMBERED) for party in token.value):
            last = last + token.value if at and tokens[at - 1].tag is Tag.AND else token.value
        elif token.tag is Tag.BOAT and {Tag.TO, Tag.AT}.isdisjoint(shape_of(tokens[max(at - 2, 0) : at])):
            last = ()
    return last


def _as_picture(said: list[Statement]) -> list[Statement]:
    """Names on either side of a divider are the banks."""
    groups = [each for each in said if each.moves and each.meaning.stage is Stage.NAMED]
    if len(groups) != len(said) or not all(
        party.pick in BY_NAME for each in said for party in each.meaning.cargo
    ):
        return said
    return [each._replace(role=Role.FACT, meaning=Bank("", each.meaning.cargo)) for each in said]

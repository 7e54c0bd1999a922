"""What a clause with a verb of travel says: who goes, with whom, which way, and how far it takes the trip."""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rivercross.answers.clauses import Clause, Link
from rivercross.answers.passengers import Party, Pick
from rivercross.answers.tokens import Token, is_gerund, pattern, value_of
from rivercross.answers.vocabulary import Tag


class Stage(IntEnum):
    """How far the words take a trip."""

    WANTED = auto()  # "goes back to get the goat"
    BOARDED = auto()
    NAMED = auto()  # "goat"
    TAKEN = auto()  # "takes the goat": like names alone, a trip unless the next words finish it
    SAILED = auto()


class Way(Enum):
    OVER = auto()
    BACK = auto()
    ACROSS = auto()  # "crosses", "to the other side": often over, but said of either way
    TURNED = auto()  # "back across": the other way from the last trip


class Trip(NamedTuple):
    words: str
    stage: Stage
    doers: tuple[Party, ...] = ()
    cargo: tuple[Party, ...] = ()
    company: tuple[Party, ...] = ()  # "across with the wolf": aboard, unless it is over there already
    way: Way | None = None
    origin: str | None = None
    destination: str | None = None
    alone: bool = False
    added: bool = False  # ", taking the goat", "(with the goat)": more about the trip before
    guessed: bool = False  # some of its words are unknown, or stand for others
    drawn: bool = False  # with an arrow or a label in place of a verb
    otherwise: tuple[Party, ...] = ()  # "the wolf or the cabbage": the other choice of cargo

    @property
    def other_choice(self) -> "Trip":
        return self._replace(cargo=self.otherwise, otherwise=self.cargo) if self.otherwise else self

    @property
    def parties(self) -> tuple[Party, ...]:
        return self.doers + self.cargo


VERBS = "GO CARRY SEND CROSS RETURN FETCH BOARD"
WAYS = "OVER BACK ARROW CROSS RETURN ROUTE"
DIRECTION = pattern(f"[{WAYS}] | [GO CARRY SEND] .{{0,20}} PLACE")
_PREDICATE = pattern(f"[{VERBS} {WAYS} WITH]")
_INTO_BOAT = pattern("[TO AT] THE? BOAT")
_DRAWN = pattern("[NOUN AND COMMA ALONE]* (?:ARROW | OVER COLON) [NOUN AND COMMA ALONE ARROW]*")
_CHATTER = pattern("[UNKNOWN TALK MUST]")
# The object of these words is aboard; that of these others is not.
_TAKING = (Tag.CARRY, Tag.SEND, Tag.GO, Tag.FETCH, Tag.BOARD, Tag.WITH)
_NOT_TAKING = (Tag.AT, Tag.OF, Tag.FROM, Tag.TO, Tag.FOR)
_VAGUE_PICKS = (Pick.ANY, Pick.OTHER, Pick.RECENT, Pick.FASTEST, Pick.SLOWEST)


def trip_in(clause: Clause) -> Trip | None:
    """None if its verb is not one of travel here, as in "A takes 2 minutes"."""
    words, tokens, shape, link, _ = clause
    found = _PREDICATE.search(shape)
    verb = found.start() if found else len(shape)
    doers = subject_in(tokens[:verb])
    cargo, company = _objects(tokens[verb:], shape[verb:], doers)
    if Tag.SEND in shape and cargo:
        doers = ()  # whoever sends stays behind
    if not (stage := _stage(shape, doers, cargo)):
        return None
    takes_along = tokens[0].tag in (Tag.CARRY, Tag.GO, Tag.CROSS) and is_gerund(tokens[0])
    added = (link is Link.AND and takes_along) or (link is Link.BRACKET and not DIRECTION.search(shape))
    guessed = Tag.UNKNOWN in shape[:verb]
    way, origin, destination = _route(tokens[verb:])
    alone, drawn = Tag.ALONE in shape, bool(_DRAWN.fullmatch(shape))
    return Trip(words, stage, doers, cargo, company, way, origin, destination, alone, added, guessed, drawn)


def named(parties: Iterable[Party]) -> tuple[Party, ...]:
    return tuple(party for party in parties if party.pick is Pick.NAMED)


def subject_in(tokens: list[Token]) -> tuple[Party, ...]:
    parties: list[Party] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.tag is Tag.NOUN and not (before and before.tag in _NOT_TAKING):
            _extend(parties, token.value, before)
    return tuple(parties)


def _objects(tokens: list[Token], shape: str, doers: tuple[Party, ...]) -> tuple[tuple[Party, ...], ...]:
    """Who is taken, and who is only said to be with them at the end."""
    cargo: list[Party] = []
    company: list[Party] = []
    slot: list[Party] = [] if doers else cargo
    for at, token in enumerate(tokens):
        on_the_way = bool(DIRECTION.search(shape, 0, at))
        if token.tag is Tag.NOUN and doers and _is_duration(token.value, shape, at):
            slot = []
        elif token.tag is Tag.NOUN:
            parties = [_as_walker(party) if Tag.SEND in shape[:at] else party for party in token.value]
            _extend(slot, [party for party in parties if party not in named(doers)], tokens[at - 1])
        elif token.tag in _TAKING or (token.tag is Tag.RETURN and shape[at + 2 : at + 3] == Tag.ROUTE):
            slot = company if token.tag is Tag.WITH and on_the_way and cargo else cargo
        elif _ends_objects(shape, at, on_the_way and bool(doers or cargo)):
            slot = []
    return tuple(cargo), tuple(company)


def _ends_objects(shape: str, at: int, is_whole: bool) -> bool:
    """Once a clause is whole, any other word begins something else, as in "rows over, joining the goat"."""
    if shape[at] in _NOT_TAKING:
        return shape[at + 1 : at + 2] == Tag.NOUN
    is_other = shape[at] in (Tag.UNKNOWN, Tag.TALK, Tag.LAND, Tag.PLACE, Tag.SITE)
    return is_whole and is_other and shape[at - 1] not in _TAKING


def _extend(parties: list[Party], more: Iterable[Party], before: Token | None) -> None:
    """In "the two slowest, C and D" and in "A and B both", the names say all."""
    more = list(more)
    if not (parties and more) or (before and before.tag is Tag.AND):
        parties += more
    elif parties[-1].pick in _VAGUE_PICKS:
        parties[-1:] = more
    elif more[0].pick not in _VAGUE_PICKS:
        parties += more


def _as_walker(party: Party) -> Party:
    return party._replace(pick=Pick.NUMBERED) if party.pick is Pick.FIGURE else party


def _is_duration(parties: tuple[Party, ...], shape: str, at: int) -> bool:
    """Whether a bare number after the verb is how long it takes, rather than who goes."""
    if not parties or parties[0].pick is not Pick.FIGURE:
        return False
    governor = shape[:at].rstrip(Tag.NOUN + Tag.AND + Tag.COMMA)[-1:]
    return not (governor == Tag.WITH or (governor in (Tag.CARRY, Tag.SEND) and DIRECTION.search(shape, at)))


def _stage(shape: str, doers: tuple[Party, ...], cargo: tuple[Party, ...]) -> Stage | None:
    directed, chatty = DIRECTION.search(shape), _CHATTER.search(shape)
    boards = (
        Tag.BOARD in shape and Tag.OVER not in shape and Tag.CROSS not in shape and Tag.ROUTE not in shape
    )
    if boards or (not directed and _INTO_BOAT.search(shape)):
        return None if chatty and Tag.BOAT not in shape else Stage.BOARDED
    goes = Tag.GO in shape and (not cargo or Tag.CARRY in shape or Tag.WITH in shape)
    if directed or (not chatty and (goes or (cargo and Tag.SEND in shape))):
        return Stage.SAILED
    takes_boat = doers and (Tag.BOAT in shape or shape.endswith((Tag.SEND, Tag.CARRY)))
    return Stage.TAKEN if named(cargo) or (not chatty and (cargo or takes_boat)) else None


def _route(tokens: list[Token]) -> tuple[Way | None, str | None, str | None]:
    """The way, the origin and the destination. A place with no word before it is where the trip ends."""
    origin = destination = None
    for token in tokens:
        if token.tag is Tag.ROUTE:
            origin, destination = token.value[0] or origin, token.value[1] or destination
        elif token.tag is Tag.PLACE:
            origin, destination = destination or origin, token.value
    way = _way({token.tag for token in tokens}, destination == "other", value_of(Tag.ARROW, tokens))
    return way, *(None if end == "other" else end for end in (origin, destination))  # type: ignore[return-value]


def _way(tags: set[Tag], to_other_side: bool, arrow: str | None) -> Way | None:
    if Tag.BACK in tags or Tag.RETURN in tags:
        return Way.TURNED if Tag.OVER in tags or to_other_side else Way.BACK
    if arrow == "<-":
        return Way.BACK
    if Tag.OVER in tags:
        return Way.OVER
    return Way.ACROSS if Tag.CROSS in tags or to_other_side else Way.OVER if arrow else None

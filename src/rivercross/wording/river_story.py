"""A river puzzle's start, goal and rules, as sentences."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import comb

from rivercross.rules.cast import Group, Kind, sparse
from rivercross.rules.conditions import BOAT, Rule
from rivercross.rules.river import River
from rivercross.support.messages import (
    OR,
    Message,
    Sentence,
    Series,
    Subject,
    Text,
    in_context,
    in_turn,
    listed,
    paragraph,
)
from rivercross.wording import nouns
from rivercross.wording.base import rule_sentences
from rivercross.wording.group_rules import Ban
from rivercross.wording.units import MINUTE, UNIT_OF_WEIGHT, Unit

_IS_AT = Message("{who:is|are} {at}")
_ONE_FINISHES = in_context("one must finish", "{who} {at}")
_SEVERAL_FINISH = in_context("several must finish", "{who} {at}")
_BETWEEN_CLAUSES = in_context("clauses", ", ")
_COMMA_AND = Message(", and ")


def time_unit(river: River) -> Unit:
    """The unit of the passengers' times."""
    return Unit(river.unit or MINUTE)


def weight_unit(river: River) -> Unit:
    """A puzzle has one `unit`, which is that of its weights only if it has no times."""
    if river.unit and not river.timed:
        return Unit(river.unit)
    return Unit(UNIT_OF_WEIGHT)


# The start


def start(river: River) -> Iterator[Text]:
    """Who is where at first, in clauses that each make a sentence."""
    home = river.places[river.start.boat]
    groups = zip(river.places, river.start.groups, strict=True)
    crowds = {place: _crowd(river, group) for place, group in groups if any(group)}
    if crowds.keys() == {home}:
        yield _setting_out(river, crowds[home], home)
    else:
        if river.scene == "bridge":
            yield Message("there is a bridge to cross at night, and one torch")
        else:
            yield Message("there is a river to cross, and one boat")
        parts = [_IS_AT.given(who=crowd, at=nouns.at(place)) for place, crowd in crowds.items()]
        yield Message("at the start, {parts}", parts=Series(tuple(parts), _COMMA_AND))
        yield _IS_AT.given(who=Subject(nouns.VESSEL[river.scene], 1), at=nouns.at(home))
    if river.cast.families > 1 and len(river.cast.roles) > 1:
        yield _numbering(river.cast.roles)


def _setting_out(river: River, who: Subject, home: str) -> Text:
    at = nouns.at(home)
    if river.scene == "bridge":
        night = Message("it is night, and {who:is|are} {at}, with a bridge to cross and one torch")
        return night.given(who=who, at=at)
    if home in nouns.BANKS:
        at = Message("{at} of a river", at=at)
    return Message("{who:is|are} {at}, with one boat", who=who, at=at)


def _crowd(river: River, group: Group) -> Subject:
    """Those at a place. Where all the families are there, it is enough to count each role."""
    cast = river.cast
    singles = group[: len(cast.singles)]
    members = group[len(cast.singles) :]
    if cast.families < 2 or len(cast.roles) < 2 or not all(members):
        return nouns.subject(cast, sparse(group), nouns.introduced)
    parts = [nouns.introduced(cast.kinds[at], n) for at, n in sparse(singles)]
    parts += [nouns.numbered(role, role.number) for role in cast.roles]
    return Subject(listed(parts), sum(group))


def _numbering(roles: Sequence[Kind]) -> Text:
    if len(roles) == 2:
        phrase = Message("{roles} are numbered in pairs: {first} belong together, and so on")
    else:
        phrase = Message("{roles} are numbered by family: {first} belong together, and so on")
    first_family = [nouns.called(role.member(1)) for role in roles]
    return phrase.given(roles=listed(map(nouns.all_of, roles)), first=listed(first_family))


# The goal


def goal(river: River) -> Text:
    """Who must be where at the end, as a clause."""
    wanted, boat = river.goal
    parts: list[Text] = []
    if gathering := _only_gathering(river):
        if boat is None and river.scene == "river" and _rowers(river):  # some may be things
            return Message("all must get to {place}", place=nouns.the_place(gathering))
        if boat is None:
            return Message("get everyone to {place}", place=nouns.the_place(gathering))
        parts.append(_SEVERAL_FINISH.given(who=Message("all of them"), at=nouns.at(gathering)))
    else:
        for place, entries in groupby(wanted, lambda entry: entry[0]):
            numbers = {name: n for _, name, n in entries}
            parts += _wanted_at(river, nouns.at(river.places[place]), numbers)
    if boat is not None:
        parts.append(_ONE_FINISHES.given(who=nouns.VESSEL[river.scene], at=nouns.at(river.places[boat])))
    finish = Message("finish with {parts}", parts=Series(tuple(parts), _BETWEEN_CLAUSES, _COMMA_AND))
    named = {name for _, name, _ in wanted}
    unnamed = [kind for kind in river.cast.kinds if kind.number and not named & {kind.name, kind.role}]
    if named and unnamed:
        return Message("{goal}; the others may be anywhere", goal=finish)
    return finish


def _only_gathering(river: River) -> str | None:
    """The place where the goal wants everyone, if it asks nothing else of the passengers."""
    if river.gathering is None:
        return None
    for place, name, n in river.goal.wanted:
        if place != river.gathering or n != river.cast.by_name[name].number:
            return None
    return river.places[river.gathering]


def _wanted_at(river: River, at: Text, numbers: Mapping[str, int]) -> Iterator[Text]:
    asked = [(kind, numbers[name]) for name, kind in river.cast.by_name.items() if name in numbers]
    whole = [kind for kind, n in asked if 0 < n == kind.number]
    some = [nouns.numbered(kind, n) for kind, n in asked if 0 < n < kind.number]
    none = [nouns.called(kind) for kind, n in asked if n == 0]
    if whole:
        several = sum(kind.number for kind in whole) > 1
        phrase = _SEVERAL_FINISH if several else _ONE_FINISHES
        yield phrase.given(who=listed(map(_every, whole)), at=at)
    if some:
        yield Message("exactly {who} {at}", who=listed(some), at=at)
    if none:
        yield Message("no {who} {at}", who=listed(none, OR), at=at)


def _every(kind: Kind) -> Text:
    if kind.number == 1:
        return nouns.all_of(kind)
    return Message("all {who}", who=nouns.all_of(kind))


# Crossing


def crossing_rules(river: River, *, brief: bool) -> Iterator[Text]:
    """Where the boat goes, whom it carries, and how long it takes."""
    if routes := _routes(river):
        yield Sentence(routes)
    carrying = _on_the_bridge(river) if river.scene == "bridge" else _in_the_boat(river, brief)
    yield paragraph(*map(Sentence, carrying))
    kinds = [kind for kind in (*river.cast.singles, *river.cast.roles) if kind.number]
    if river.boat.max_weight is not None:
        weighs = Message("{who} weighs {n@unit}", unit=weight_unit(river))
        yield Sentence(in_turn(weighs.given(who=nouns.each_one(kind), n=kind.weight) for kind in kinds))
    if river.timed:
        needs = Message("{who} needs {n@unit}", unit=time_unit(river))
        times = in_turn(needs.given(who=nouns.each_one(kind), n=kind.time or 0) for kind in kinds)
        if river.scene == "bridge":
            to_cross = Message("to cross the bridge, {times}", times=times)
        else:
            to_cross = Message("to cross, {times}", times=times)
        pace = Message("those who cross together go at the pace of the slowest")
        yield paragraph(Sentence(to_cross), Sentence(pace))


def _routes(river: River) -> Text | None:
    """Which places are joined. With two banks, that goes without saying."""
    places = [nouns.the_place(name) for name in river.places]
    if river.routes is None or len(river.routes) == comb(len(places), 2):
        if len(places) == 2:
            return None
        anywhere = Message("a crossing may go straight between any two of these places: {places}")
        return anywhere.given(places=listed(places))
    if not river.routes:
        return Message("there is no crossing between any two places")
    pairs = sorted(map(sorted, river.routes))
    ways = [Message("between {one} and {other}", one=places[a], other=places[b]) for a, b in pairs]
    routes = Series(tuple(ways), _BETWEEN_CLAUSES, in_context("routes", ", and "))
    return Message("the only crossings are {routes}, in either direction", routes=routes)


def _in_the_boat(river: River, brief: bool) -> Iterator[Text]:
    """How many the boat carries, and who rows."""
    boat = river.boat
    if boat.seats is not None:
        seats = Message("the boat has {seats:seat|seats}", seats=boat.seats)
        if _rowers(river) and not brief:
            seats = Message("{seats}, and whoever or whatever is aboard takes one", seats=seats)
        yield seats
    if boat.max_weight is not None:
        limit = Message("the boat can carry a weight of up to {limit@unit}")
        yield limit.given(limit=boat.max_weight, unit=weight_unit(river))
    elif boat.seats is None:
        yield Message("the boat can carry any number")
    crew = crew_rule(river)
    if brief or boat.crew > 1:
        yield crew or Message("anyone can row")
    elif crew:
        yield Message("{rowers}, and the boat cannot cross without a rower", rowers=crew)
    else:
        yield Message("anyone can row, but the boat cannot cross empty")


def _on_the_bridge(river: River) -> Iterator[Text]:
    """How many the bridge holds, and who carries the torch."""
    boat = river.boat
    if (boat.crew, boat.seats) == (1, 2):
        yield Message("the bridge holds one or two walkers at a time")
    elif boat.seats is not None:
        yield Message("the bridge holds at most {seats:walker|walkers} at a time", seats=boat.seats)
    if boat.max_weight is not None:
        limit = Message("the bridge can bear a weight of up to {limit@unit}")
        yield limit.given(limit=boat.max_weight, unit=weight_unit(river))
    elif boat.seats is None:
        yield Message("any number of walkers may cross together")
    yield Message("someone must carry the torch on every crossing")
    if crew := crew_rule(river):
        yield crew


def crew_rule(river: River) -> Text | None:
    """Who must go on each crossing, unless any one will do."""
    crew = river.boat.crew
    rowers = [nouns.all_of(kind) for kind in _rowers(river)]
    if river.scene == "bridge":
        only = Message("only {rowers} may carry the torch", rowers=listed(rowers))
        at_least = Message("at least {crew} walkers must cross together", crew=crew)
    else:
        only = Message("only {rowers} can row", rowers=listed(rowers))
        at_least = Message("it takes at least {crew} to row the boat", crew=crew)
    if rowers and crew > 1:
        both = Message("{rowers}, and at least {crew} of them must go on every crossing")
        return both.given(rowers=only, crew=crew)
    if rowers:
        return only
    if crew > 1:
        return at_least
    return None


def _rowers(river: River) -> list[Kind]:
    """None are named if everyone can row."""
    boat, cast = river.boat, river.cast
    if boat.rowers is None or all(boat.can_row(kind) for kind in cast.kinds if kind.number):
        return []
    members = cast.kinds[len(cast.singles) :]
    named = [kind for kind in (*cast.singles, *cast.roles, *members) if kind.name in boat.rowers]
    return [kind for kind in named if kind.role not in boat.rowers]


# Who may be with whom


def company_rules(river: River, bans: Mapping[Rule, Sequence[Ban]], for_author: bool) -> Iterator[Text]:
    """A sentence for each ban. Those that hold in the same places stand together, before the places."""
    by_where: dict[Text, list[Text]] = {}
    for rule, its_bans in bans.items():
        sentences = rule_sentences(rule, [ban.text for ban in its_bans], for_author)
        by_where.setdefault(_where(river, rule, its_bans), []).extend(sentences)
    for where, sentences in by_where.items():
        if len(sentences) == 1:
            yield paragraph(*sentences, Message("This rule holds {where}.", where=where))
        elif len(by_where) == 1:
            yield from sentences
            yield Message("These rules hold {where}.", where=where)
        else:
            yield paragraph(*sentences, Message("These rules hold {where}.", where=where))


def _where(river: River, rule: Rule, bans: Sequence[Ban]) -> Text:
    """Where a rule holds. One that the boat's presence lifts holds only on land."""
    way = nouns.ON_THE_WAY[river.scene]
    if not rule.on_land:
        return Message("only {where}", where=way)
    if rule.at is not None:
        return Message("only {where}", where=listed(nouns.at(river.places[at]) for at in sorted(rule.at)))
    if len(river.places) == 2 and all(place in nouns.BANKS for place in river.places):
        land = Message("on both banks")
    else:
        land = Message("on land")
    if not rule.in_boat or all(BOAT in ban.guards for ban in bans):
        return Message("{land}, but not {way}", land=land, way=way)
    return Message("{land} and {way}", land=land, way=way)

"""A river puzzle's start, goal and rules, as sentences."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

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
from rivercross.wording.group_rules import Ban
from rivercross.wording.nouns import all_of, each_one, introduced, numbered, party
from rivercross.wording.units import MINUTE, UNIT_OF_WEIGHT, Unit

_ROWERS = {"river": Message("only {rowers} can row"), "bridge": Message("only {rowers} may carry the torch")}
_SCENE = {
    "river": Message("there is a river to cross, and one boat"),
    "bridge": Message("there is a bridge to cross at night, and one torch"),
}
_SETTING_OUT = {
    "river": Message("{who:is|are} {at}, with one boat"),
    "bridge": Message("it is night, and {who:is|are} {at}, with a bridge to cross and one torch"),
}
_TWO_SEATS = {
    "river": Message("the boat carries one or two"),
    "bridge": Message("the bridge holds one or two walkers at a time"),
}
_SEATS = {
    "river": Message("the boat carries at most {seats} at a time"),
    "bridge": Message("the bridge holds at most {seats:walker|walkers} at a time"),
}
_MAX_WEIGHT = {
    "river": Message("the boat can carry a weight of up to {limit@unit}"),
    "bridge": Message("the bridge can bear a weight of up to {limit@unit}"),
}
_ROOM_FOR_ALL = {
    "river": Message("the boat has room for everyone"),
    "bridge": Message("any number of walkers may cross together"),
}
_CREW = {
    "river": Message("it takes at least {crew} to row the boat"),
    "bridge": Message("at least {crew} walkers must cross together"),
}
_TIMES = {"river": Message("to cross, {times}"), "bridge": Message("to cross the bridge, {times}")}


def time_unit(river: River) -> Unit:
    return Unit(river.unit or MINUTE)


def weight_unit(river: River) -> Unit:
    """A puzzle has one `unit`, which is that of its weights only if it has no times."""
    return Unit(river.unit if river.unit and not river.timed else UNIT_OF_WEIGHT)


# The start and the goal


def start(river: River) -> Iterator[Text]:
    cast, home = river.cast, river.places[river.start.boat]
    crowds = {
        place: group for place, group in zip(river.places, river.start.groups, strict=True) if any(group)
    }
    if crowds.keys() == {home}:
        at = nouns.at(home)
        at = Message("{at} of a river", at=at) if home in nouns.BANKS and river.scene == "river" else at
        yield _SETTING_OUT[river.scene].given(who=_crowd(river, crowds[home]), at=at)
    else:
        parts = [
            Message("{who:is|are} {at}", who=_crowd(river, group), at=nouns.at(place))
            for place, group in crowds.items()
        ]
        yield _SCENE[river.scene]
        yield Message("at the start, {parts}", parts=Series(tuple(parts), Message(", and ")))
        yield Message("{who:is|are} {at}", who=Subject(nouns.VESSEL[river.scene], 1), at=nouns.at(home))
    if cast.families > 1 and len(cast.roles) > 1:
        roles, first = listed(map(all_of, cast.roles)), listed(role.member(1).label for role in cast.roles)
        yield (
            Message("{roles} are numbered in pairs: {first} belong together, and so on")
            if len(cast.roles) == 2
            else Message("{roles} are numbered by family: {first} belong together, and so on")
        ).given(roles=roles, first=first)


def _crowd(river: River, group: Group) -> Subject:
    """Those at a place. Where all the families are there, it is enough to count each role."""
    cast, singles = river.cast, len(river.cast.singles)
    if cast.families < 2 or len(cast.roles) < 2 or not all(group[singles:]):
        return party(cast, sparse(group), introduced)
    parts = [introduced(cast.kinds[at], n) for at, n in sparse(group[:singles])]
    return Subject(listed([*parts, *(numbered(role, role.number) for role in cast.roles)]), sum(group))


def goal(river: River) -> Text:
    wanted, boat = river.goal
    places = {place for place, _, _ in wanted}
    everyone = all(n == river.cast.by_name[name].number for _, name, n in wanted) and places == {
        river.gathering
    }
    if everyone and boat is None:
        return Message("get everyone to {place}", place=nouns.the_place(river.places[wanted[0][0]]))
    if everyone:
        parts: list[Text] = [
            in_context(
                "several must finish",
                "{who} {at}",
                who=Message("everyone"),
                at=nouns.at(river.places[wanted[0][0]]),
            )
        ]
    else:
        parts = [
            part
            for place, entries in groupby(wanted, lambda entry: entry[0])
            for part in _wanted_at(river, nouns.at(river.places[place]), {name: n for _, name, n in entries})
        ]
    if boat is not None:
        parts.append(
            in_context(
                "one must finish",
                "{who} {at}",
                who=nouns.VESSEL[river.scene],
                at=nouns.at(river.places[boat]),
            )
        )
    said = Message(
        "finish with {parts}", parts=Series(tuple(parts), in_context("clauses", ", "), Message(", and "))
    )
    named = {name for _, name, _ in wanted}
    unnamed = any(kind.number and not named & {kind.name, kind.role} for kind in river.cast.kinds)
    return Message("{goal}; the others may be anywhere", goal=said) if unnamed and wanted else said


def _wanted_at(river: River, at: Text, numbers: Mapping[str, int]) -> Iterator[Text]:
    asked = [(kind, numbers[name]) for name, kind in river.cast.by_name.items() if name in numbers]
    if whole := [kind for kind, n in asked if 0 < n == kind.number]:
        who = listed(
            all_of(kind) if kind.number == 1 else Message("all {who}", who=all_of(kind)) for kind in whole
        )
        yield (
            in_context("several must finish", "{who} {at}")
            if sum(kind.number for kind in whole) > 1
            else in_context("one must finish", "{who} {at}")
        ).given(who=who, at=at)
    if some := [numbered(kind, n) for kind, n in asked if 0 < n < kind.number]:
        yield Message("exactly {who} {at}", who=listed(some), at=at)
    if none := [kind.label for kind, n in asked if not n]:
        yield Message("no {who} {at}", who=listed(none, OR), at=at)


# Crossing


def crossing_rules(river: River) -> Iterator[Text]:
    """Where the boat goes, whom it carries, and how long it takes."""
    yield from map(Sentence, _routes(river))
    yield paragraph(*map(Sentence, (*_room(river), *_crew(river))))
    kinds = [kind for kind in (*river.cast.singles, *river.cast.roles) if kind.number]
    if river.boat.max_weight is not None:
        unit = weight_unit(river)
        yield Sentence(
            in_turn(
                Message("{who} weighs {n@unit}", who=each_one(kind), n=kind.weight, unit=unit)
                for kind in kinds
            )
        )
    if river.timed:
        unit = time_unit(river)
        times = in_turn(
            Message("{who} needs {n@unit}", who=each_one(kind), n=kind.time or 0, unit=unit) for kind in kinds
        )
        yield paragraph(
            Sentence(_TIMES[river.scene].given(times=times)),
            Sentence(Message("those who cross together go at the pace of the slowest")),
        )


def _routes(river: River) -> Iterator[Text]:
    places = [nouns.the_place(name) for name in river.places]
    if river.routes is None or 2 * len(river.routes) == len(places) * (len(places) - 1):
        yield from [
            Message(
                "a crossing may go straight between any two of these places: {places}", places=listed(places)
            )
        ] * (len(places) > 2)
    elif river.routes:
        pairs = sorted(map(sorted, river.routes))
        routes = [
            Message("between {one} and {other}", one=places[one], other=places[other]) for one, other in pairs
        ]
        yield Message(
            "the only crossings are {routes}, in either direction",
            routes=Series(tuple(routes), in_context("clauses", ", "), in_context("routes", ", and ")),
        )
    else:
        yield Message("there is no crossing between any two places")


def _room(river: River) -> Iterator[Text]:
    boat, scene = river.boat, river.scene
    if boat.seats is not None:
        seats = (_TWO_SEATS if (boat.crew, boat.seats) == (1, 2) else _SEATS)[scene].given(seats=boat.seats)
        yield (
            Message("{seats}, counting whoever rows", seats=seats)
            if scene == "river" and _rowers(river)
            else seats
        )
    if boat.max_weight is not None:
        yield _MAX_WEIGHT[scene].given(limit=boat.max_weight, unit=weight_unit(river))
    elif boat.seats is None:
        yield _ROOM_FOR_ALL[scene]


def _crew(river: River) -> Iterator[Text]:
    rule = crew_rule(river)
    if river.scene == "bridge":
        yield from (
            (Message("someone must carry the torch on every crossing"), rule)
            if rule
            else [Message("someone must carry the torch on every crossing")]
        )
    elif rule:
        yield (
            Message("{rowers}, and the boat cannot cross without a rower", rowers=rule)
            if river.boat.crew == 1
            else rule
        )
    else:
        yield Message("anyone can row, but the boat cannot cross empty")


def crew_rule(river: River) -> Text | None:
    """Who must go on each crossing, unless any one will do."""
    crew, rowers = river.boat.crew, _rowers(river)
    if not rowers:
        return _CREW[river.scene].given(crew=crew) if crew > 1 else None
    only = _ROWERS[river.scene].given(rowers=listed(map(all_of, rowers)))
    return (
        Message("{rowers}, and at least {crew} of them must go on every crossing", rowers=only, crew=crew)
        if crew > 1
        else only
    )


def _rowers(river: River) -> list[Kind]:
    """None are named if everyone can row."""
    boat, cast = river.boat, river.cast
    if boat.rowers is None or all(boat.can_row(kind) for kind in cast.kinds if kind.number):
        return []
    named = (
        kind
        for kind in (*cast.singles, *cast.roles, *cast.kinds[len(cast.singles) :])
        if kind.name in boat.rowers
    )
    return [kind for kind in named if kind.role not in boat.rowers]


# Who may be with whom


def company_rules(river: River, bans: Mapping[Rule, Sequence[Ban]]) -> Iterator[Text]:
    """A sentence for each ban. Where they all hold in the same places, that is said once, at the end."""
    scopes = {_scope(rule, its_bans) for rule, its_bans in bans.items()}
    shared = len(scopes) == 1 and all(on_land for on_land, _ in scopes)
    lines: list[Text] = []
    for rule, its_bans in bans.items():
        for ban in its_bans:
            said = (
                ban.text
                if shared
                else Message("{where}, {rule}", where=_where(river, *_scope(rule, its_bans)), rule=ban.text)
            )
            lines.append(
                Sentence(
                    Message("{rule} (otherwise {because})", rule=said, because=rule.because)
                    if rule.because
                    else said
                )
            )
    if shared:
        phrase = (
            Message("{these} {land} and {way}")
            if scopes == {(True, True)}
            else Message("{these} {land}, but not {way}")
        )
        these = Message("these rules hold") if lines[1:] else Message("this rule holds")
        where = Sentence(phrase.given(these=these, land=_land(river), way=nouns.ON_THE_WAY[river.scene]))
        lines = [*lines, where] if lines[1:] else [paragraph(*lines, where)]
    yield from lines


def _scope(rule: Rule, bans: Sequence[Ban]) -> tuple[bool, bool]:
    """Whether it holds on land, and in the boat. One that the boat's presence lifts holds only on land."""
    return rule.on_land, rule.in_boat and not all(BOAT in ban.guards for ban in bans)


def _where(river: River, on_land: bool, in_boat: bool) -> Text:
    land, way = _land(river), nouns.ON_THE_WAY[river.scene]
    return (
        Message("{land} and {way}", land=land, way=way) if on_land and in_boat else land if on_land else way
    )


def _land(river: River) -> Text:
    return (
        Message("on both banks")
        if len(river.places) == 2 and nouns.BANKS.keys() >= {*river.places}
        else Message("on land")
    )

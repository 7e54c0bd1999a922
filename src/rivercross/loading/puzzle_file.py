"""From a document to a river puzzle, checking every key."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from rivercross.loading.entry import Entry, fold, optional_number, read_heading, read_rules
from rivercross.rules.boat import Boat
from rivercross.rules.cast import Cast, Kind, sparse
from rivercross.rules.conditions import BOAT, OWN, TOTAL, Rule
from rivercross.rules.jugs import DRAIN, TAP, JugGoal, Jugs, Levels
from rivercross.rules.river import Goal, River, RiverState
from rivercross.support import limits
from rivercross.support.errors import GaveUp
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.wording import nouns
from rivercross.wording.nouns import describe

RIVER_KEYS = (
    "format", "title", "max_cost", "unit", "scene", "places", "routes",
    "cast", "families", "boat", "start", "goal", "rules",
)  # fmt: skip
_TRAITS = ("weight", "time", "label", "plural", "measure", "aliases")
_RESERVED = ("own", "seats", "families", "all")


def read_river(document: Mapping[str, Any]) -> River:
    top = Entry(document).table(RIVER_KEYS)
    names: set[str] = set()
    places = _places(top.get("places", Entry(["left", "right"])), names)
    cast = _cast(top, names, islands=len(places) - 2)
    river = River(
        **read_heading(top),
        document=document,
        places=tuple(places),
        routes=_routes(top["routes"], places) if "routes" in top else None,
        cast=cast,
        boat=_boat(top.get("boat", Entry({})), cast),
        start=_start(top.get("start", Entry({})), places, cast),
        goal=_goal(top.get("goal"), places, cast),
        rules=_rules(top.get("rules", Entry([])), cast),
        scene=top["scene"].one_of(("river", "bridge")) if "scene" in top else "river",
    )
    if not any(cast.everyone):
        raise Entry(None).fault(Reason("nobody", "there is nobody to carry"))
    if river.timed:
        _refuse_free_crossings(river)
    return river


def setting_keys(document: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    """The settings that a river's file takes, each with the keys that lead to its value."""
    cast = document.get("cast", {})
    keys: dict[str, tuple[str, ...]] = {}
    for written, (name, kind) in zip(cast, Entry(cast, "cast").table().items(), strict=True):
        keys[name] = ("cast", written, "count") if kind.is_table else ("cast", written)
    keys["seats"] = "boat", "seats"
    keys.setdefault("max_weight", ("boat", "max_weight"))  # unless a kind has that name
    if "families" in document:
        keys["families"] = "families", "count"
    return keys


def _places(entry: Entry, names: set[str]) -> dict[str, int]:
    items = entry.items()
    if len(items) < 2:
        raise entry.fault(Reason("bad_value", "a river needs at least two places"))
    limits.check_size(len(items), limits.NAMES, Message("too many names"))
    return {item.claim(fold(item.text()), names, ()): at for at, item in enumerate(items)}


def _routes(entry: Entry, places: Mapping[str, int]) -> frozenset[frozenset[int]]:
    routes = set()
    for item in entry.items():
        ends = [
            places[end.one_of(places, Reason("unknown_name", "unknown place {shown}; {hint}"))]
            for end in item.items()
        ]
        if len(ends) != 2 or ends[0] == ends[1]:
            raise item.fault(
                Reason(
                    "bad_value",
                    "expected {wanted}, not {value}",
                    wanted=Message("a pair of two different places"),
                    value=quoted(item.value),
                )
            )
        routes.add(frozenset(ends))
    return frozenset(routes)


def _cast(top: Mapping[str, Entry], names: set[str], islands: int) -> Cast:
    singles = []
    for name, entry in top.get("cast", Entry({})).table().items():
        entry.claim(name, names, _RESERVED)
        details = entry.table(("count", *_TRAITS)) if entry.is_table else {"count": entry}
        singles.append(_kind(name, details["count"].number() if "count" in details else 1, details))
    families = top.get("families")
    cast = Cast(tuple(singles), tuple(_roles(families, names)) if families else ())
    limits.check_size(
        islands + len(singles) + cast.families * len(cast.roles), limits.NAMES, Message("too many names")
    )
    for member in cast.kinds[len(singles) :]:
        top["families"].claim(member.name, names, ())
    return cast


def _roles(entry: Entry, names: set[str]) -> Iterator[Kind]:
    table = entry.table(("count", "members"))
    count, members = entry.required(table, "count").number(), entry.required(table, "members")
    if not members.items():
        raise members.fault(Reason("bad_value", "this must not be empty"))
    for member in members.items():
        details = member.table(("name", *_TRAITS)) if member.is_table else {"name": member}
        name = fold(member.required(details, "name").text())
        yield _kind(member.claim(name, names, _RESERVED), count, details)


def _kind(name: str, number: int, details: Mapping[str, Entry]) -> Kind:
    label = details.get("label", Entry("")).label() or nouns.label_for(name)
    plural = details.get("plural", Entry("")).label()
    return Kind(
        name=name,
        number=number,
        label=label,
        plural=plural and (plural if label.en == label.zh else label._replace(en=plural.en)),
        measure=details.get("measure", Entry(nouns.MEASURE_WORD)).text(),
        aliases=tuple(alias.text() for alias in details.get("aliases", Entry([])).items()),
        weight=optional_number(details, "weight") or 0,
        time=optional_number(details, "time"),
    )


def _boat(entry: Entry, cast: Cast) -> Boat:
    table = entry.table(("seats", "max_weight", "rowers", "crew"))
    rowers = None
    if "rowers" in table:
        rowers = frozenset(
            item.one_of(cast.by_name, Reason("unknown_name", "unknown name {shown}; {hint}"))
            for item in table["rowers"].items()
        )
        if not rowers:
            raise table["rowers"].fault(Reason("bad_value", "this must not be empty"))
    crew = table["crew"].number(least=1) if "crew" in table else 1
    return Boat(optional_number(table, "seats"), optional_number(table, "max_weight"), rowers, crew)


def _placings(entry: Entry, places: Mapping[str, int], cast: Cast, *, roles: bool) -> Goal:
    """The shape that [start] and [goal] share."""
    table = entry.table({**places, BOAT: 0}, Reason("unknown_name", "unknown place {shown}; {hint}"))
    boat = (
        places[table.pop(BOAT).one_of(places, Reason("unknown_name", "unknown place {shown}; {hint}"))]
        if BOAT in table
        else None
    )
    wanted, placed = [], Counter[str]()
    for place, group in table.items():
        for name, amount in group.table(
            cast.by_name, Reason("unknown_name", "unknown name {shown}; {hint}")
        ).items():
            kind = cast.by_name[name]
            if not roles and name not in cast.position:
                raise amount.fault(
                    Reason(
                        "bad_value",
                        "{shown} is in every family; name the member who starts there, such as {example}",
                        shown=quoted(name),
                        example=f"{name}1",
                    )
                )
            n = (
                kind.number
                if isinstance(amount.value, str) and fold(amount.value) == "all"
                else amount.number()
            )
            placed[name] += n
            if placed[name] > kind.number:
                raise amount.fault(
                    Reason(
                        "bad_value",
                        "this places {placed} of {shown}, but the cast has only {count}",
                        placed=placed[name],
                        shown=quoted(name),
                        count=kind.number,
                    )
                )
            wanted.append((places[place], name, n))
    return Goal(tuple(sorted(wanted)), boat)


def _start(entry: Entry, places: Mapping[str, int], cast: Cast) -> RiverState:
    placed, boat = _placings(entry, places, cast, roles=False)
    nobody = (0,) * len(cast.kinds)
    groups = {0: list(cast.everyone)} | {place: list(nobody) for place, _, _ in placed if place}
    for place, name, n in placed:
        groups[0][cast.position[name]] -= n
        groups[place][cast.position[name]] += n
    for place, name, n in placed:
        if place == 0 and (rest := groups[0][cast.position[name]]) != n:
            raise entry.fault(
                Reason(
                    "bad_value",
                    "anyone who is not listed starts at {place}, which makes {rest} of {shown} there, "
                    "not {stated}",
                    shown=quoted(name),
                    stated=n,
                    rest=rest,
                    place=next(iter(places)),
                )
            )
    everywhere = tuple(tuple(groups.get(place, nobody)) for place in places.values())
    return RiverState(everywhere, boat or 0, tuple(places), cast)


def _goal(entry: Entry | None, places: Mapping[str, int], cast: Cast) -> Goal:
    if entry is None:
        return Goal(
            tuple(sorted((len(places) - 1, kind.name, kind.number) for kind in (*cast.singles, *cast.roles)))
        )
    goal = _placings(entry, places, cast, roles=True)
    if goal == Goal(()):
        raise entry.fault(Reason("bad_value", "this must not be empty"))
    return goal


def _rules(entry: Entry, cast: Cast) -> tuple[Rule, ...]:
    names = (*cast.by_name, *(OWN + role.name for role in cast.roles), TOTAL, BOAT)
    return read_rules(entry, names, ("never", "because", "where"))


def _refuse_free_crossings(river: River) -> None:
    """A crossing that costs nothing could be added to any optimal solution."""
    instant = tuple(0 if kind.time else kind.number for kind in river.cast.kinds)
    if sum(n for at, n in sparse(instant) if river.boat.can_row(river.cast.kinds[at])) < river.boat.crew:
        return
    try:
        loads = limits.Meter(20_000).watch_moves(river.loads(instant))
        free = next((load for load in loads if not river.load_refusal(load)), None)
    except GaveUp:
        free = sparse(instant)
    if free:
        raise Entry(None, "cast").fault(
            Reason(
                "bad_value",
                "a crossing by {who} would take no time; give each a time above 0, or list the boat's rowers",
                who=describe(river.cast, free[:5]),
            )
        )


JUG_KEYS = ("format", "title", "max_cost", "unit", "tap", "minimize", "jugs", "goal", "rules")
MINIMIZE = ("moves", "volume")


def read_jugs(document: Mapping[str, Any]) -> Jugs:
    root = Entry(document)
    top = root.table(JUG_KEYS)
    jugs = top["jugs"].table()
    if not jugs:
        raise top["jugs"].fault(Reason("bad_value", "this must not be empty"))
    limits.check_size(len(jugs), limits.NAMES, Message("too many names"))
    taken: set[str] = set()
    names = tuple(entry.claim(name, taken, (TAP, DRAIN, "any")) for name, entry in jugs.items())
    sizes, start = zip(*map(_jug, jugs.values()), strict=True)
    return Jugs(
        **read_heading(top),
        document=document,
        names=names,
        sizes=sizes,
        start=Levels.of(names, start),
        goal=_jug_goal(root.required(top, "goal"), names),
        rules=read_rules(top.get("rules", Entry([])), (*names, TOTAL), ("never", "because")),
        tap="tap" in top and top["tap"].flag(),
        by_volume="minimize" in top and top["minimize"].one_of(MINIMIZE) == "volume",
    )


def _jug(entry: Entry) -> tuple[int, int]:
    table = entry.table(("holds", "start")) if entry.is_table else {"holds": entry}
    holds, start = entry.required(table, "holds").number(), optional_number(table, "start") or 0
    if start > holds:
        raise entry.fault(
            Reason(
                "bad_value", "the jug holds {holds} and cannot start with {start}", holds=holds, start=start
            )
        )
    return holds, start


def _jug_goal(entry: Entry, names: tuple[str, ...]) -> JugGoal:
    table = entry.table(
        dict.fromkeys((*names, "any", "total")), Reason("unknown_name", "unknown name {shown}; {hint}")
    )
    if not table:
        raise entry.fault(Reason("bad_value", "this must not be empty"))
    levels = tuple(optional_number(table, name) for name in names)
    return JugGoal(levels, optional_number(table, "any"), optional_number(table, "total"))

"""From a document to a puzzle, checking every key."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rivercross.loading.condition_parser import KEYWORDS, parse_condition, write_instead
from rivercross.loading.entry import EMPTY, TOO_MANY_NAMES, Entry, fold, misplaced, not_a_name, used_twice
from rivercross.rules import RiverOrJugs, loaded
from rivercross.rules.boat import Boat
from rivercross.rules.cast import Cast, Kind, sparse
from rivercross.rules.conditions import BOAT, OWN, TOTAL, Rule
from rivercross.rules.jugs import DRAIN, TAP, JugGoal, Jugs, Levels, can_flow
from rivercross.rules.river import Goal, River, RiverState
from rivercross.support import limits
from rivercross.support.errors import BadInput, GaveUp, expected, located
from rivercross.support.messages import Label, Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain_data
from rivercross.wording import nouns

Document = dict[str, Any]  # a puzzle file, once TOML or JSON has been read
Table = Mapping[str, Entry]

MINIMIZE = ("moves", "volume")
_JUG_KEYS = ("format", "title", "max_cost", "unit", "tap", "pours", "minimize", "jugs", "goal", "rules")
_RIVER_KEYS = (
    "format", "title", "max_cost", "unit", "scene", "places", "routes",
    "cast", "families", "boat", "start", "goal", "rules",
)  # fmt: skip
_TRAITS = ("weight", "time", "label", "plural", "measure", "aliases")

# Words that cannot be names
_RESERVED = (*KEYWORDS, BOAT, TOTAL, "max_cost")
_RESERVED_IN_CAST = ("own", "seats", "families", "all")
_RESERVED_IN_JUGS = (TAP, DRAIN, "any")

_NOT_BOTH = Reason("bad_value", "give either {one} or {other}, not both")
_UNKNOWN_NAME = Reason("unknown_name", "unknown name {shown}; {hint}")
_UNKNOWN_PLACE = Reason("unknown_name", "unknown place {shown}; {hint}")


def as_document(data: object) -> Document:
    """A copy of the data with its top-level keys checked, which tell a river from jugs."""
    copy = plain_data(data)
    if isinstance(copy, Mapping) and "format" in copy and Entry(copy["format"], "format").number() != 1:
        later = Reason(
            "unknown_format", "this release reads format 1 only; a later format needs a later rivercross"
        )
        raise BadInput(later, key="format")
    top = Entry(copy).table(dict.fromkeys(_JUG_KEYS + _RIVER_KEYS))
    if not top.keys() & {"jugs", "cast", "families"}:
        raise BadInput(Reason("bad_value", "a puzzle needs a [cast] or [families] for a river, or [jugs]"))
    return {key: entry.value for key, entry in top.items()}


def read_puzzle(document: Document) -> RiverOrJugs:
    """The puzzle that the document describes."""
    if "jugs" in document:
        return loaded(_jugs(document))
    return loaded(_river(document))


def setting_keys(document: Document) -> dict[str, tuple[str, ...]]:
    """The settings that a file takes, each with the keys that lead to its value."""
    keys: dict[str, tuple[str, ...]] = {}
    if "jugs" not in document:
        cast = document.get("cast", {})
        kinds = Entry(cast, "cast").table()
        for written, (name, kind) in zip(cast, kinds.items(), strict=True):
            keys[name] = ("cast", written, "count") if kind.is_table else ("cast", written)
        keys["seats"] = ("boat", "seats")
        keys.setdefault("max_weight", ("boat", "max_weight"))  # unless a kind has that name
        if "families" in document:
            keys["families"] = ("families", "count")
    keys["max_cost"] = ("max_cost",)
    return keys


# What both kinds have


def _optional_number(table: Table, key: str) -> int | None:
    return table[key].number() if key in table else None


def _optional_label(table: Table, key: str) -> Label | None:
    return table[key].label() if key in table else None


def _optional_items(table: Table, key: str) -> list[Entry]:
    return table[key].items() if key in table else []


def _claim(entry: Entry, name: str, taken: set[str], reserved: Collection[str] = ()) -> str:
    """Add a new name to those taken."""
    if not name.isidentifier():
        example = re.sub(r"\W+", "_", name[:60]).strip("_").lstrip("0123456789_")  # "2 red hens": red_hens
        raise entry.fault(not_a_name(name, example or "red_knight"))
    if name in _RESERVED or name in reserved:
        in_use = Reason("bad_name", "{shown} already has a meaning here; choose another name")
        raise entry.fault(misplaced(name) or in_use.given(shown=quoted(name)))
    if name in taken:
        raise entry.fault(used_twice(name))
    taken.add(name)
    return name


def _rules(top: Table, names: Collection[str], places: Mapping[str, int]) -> tuple[Rule, ...]:
    """Rules whose conditions may use these names. Jugs have no places."""
    if "rules" in top and top["rules"].is_table:
        raise top["rules"].fault(write_instead("[[rules]]", "[rules]"))
    known = dict.fromkeys(names)
    return tuple(_rule(entry, known, places) for entry in _optional_items(top, "rules"))


def _rule(entry: Entry, names: Collection[str], places: Mapping[str, int]) -> Rule:
    keys = ("never", "because", "says")
    table = entry.table((*keys, "where", "at") if places else keys)
    never = entry.required(table, "never")
    with located(key=never.key):
        condition = parse_condition(never.text(), names)
    where = "everywhere"
    if "where" in table:
        advice = Reason(
            "unknown_name",
            "{shown} is not allowed; a rule holds 'everywhere', on all 'land' or in the 'boat'. "
            'For one place, write at = ["..."] instead',
        )
        where = table["where"].one_of(("everywhere", "land", "boat"), advice)
    at = None
    if "at" in table:
        if "where" in table:
            raise entry.fault(_NOT_BOTH.given(one="at", other="where"))
        where = "land"
        at = frozenset(places[item.one_of(places, _UNKNOWN_PLACE)] for item in table["at"].some_items())
    return Rule(
        never=fold(never.text()),
        condition=condition,
        because=_clause(table, "because"),
        says=_clause(table, "says"),
        on_land=where != "boat",
        in_boat=where != "land",
        at=at,
    )


def _clause(table: Table, key: str) -> Label | None:
    """An author's words without their full stop, since they go inside our sentences."""
    clauses = [text.rstrip(".。!！") for text in _optional_label(table, key) or ()]
    if not clauses or not all(clauses):  # a bare "..." must not stand in for a rule
        return None
    return Label._make(clauses)


# Jugs


def _jugs(document: Document) -> Jugs:
    root = Entry(document)
    top = root.table(_JUG_KEYS)
    jugs = top["jugs"].table()
    if not jugs:
        raise top["jugs"].fault(EMPTY)
    limits.check_size(len(jugs), limits.NAMES, TOO_MANY_NAMES)
    taken: set[str] = set()
    names = tuple(_claim(entry, name, taken, _RESERVED_IN_JUGS) for name, entry in jugs.items())
    sizes, start = zip(*map(_size_and_start, jugs.values()), strict=True)
    tap = "tap" in top and top["tap"].flag()
    pours = None
    if "pours" in top:
        if tap:
            raise top["pours"].fault(_NOT_BOTH.given(one="pours", other="tap = true"))
        ends = dict.fromkeys((*names, TAP, DRAIN))
        pours = frozenset(_pour(item, ends) for item in top["pours"].some_items())
        tap = any(source == TAP or target == DRAIN for source, target in pours)
    return Jugs(
        document=document,
        title=_optional_label(top, "title"),
        unit=_optional_label(top, "unit"),
        max_cost=_optional_number(top, "max_cost"),
        names=names,
        sizes=sizes,
        start=Levels.of(names, start),
        goal=_jug_goal(root.required(top, "goal"), names),
        rules=_rules(top, (*names, TOTAL), places={}),
        tap=tap,
        pours=pours,
        by_volume="minimize" in top and top["minimize"].one_of(MINIMIZE) == "volume",
    )


def _size_and_start(entry: Entry) -> tuple[int, int]:
    table = entry.table(("holds", "start")) if entry.is_table else {"holds": entry}
    holds = entry.required(table, "holds").number()
    start = _optional_number(table, "start") or 0
    if start > holds:
        overfull = Reason("bad_value", "the jug holds {holds} and cannot start with {start}")
        raise entry.fault(overfull.given(holds=holds, start=start))
    return holds, start


def _pour(entry: Entry, known: Collection[str]) -> tuple[str, str]:
    ends = [end.one_of(known, _UNKNOWN_NAME) for end in entry.items()]
    if len(ends) != 2:
        raise expected(Message('a pair such as ["from", "into"]'), entry.value, key=entry.key)
    source, target = ends
    if not can_flow(source, target):
        fault = Reason("bad_value", "nothing can be poured from {source} into {target}")
        raise entry.fault(fault.given(source=quoted(source), target=quoted(target)))
    return source, target


def _jug_goal(entry: Entry, names: tuple[str, ...]) -> JugGoal:
    table = entry.table(dict.fromkeys((*names, "any", "total")), _UNKNOWN_NAME)
    if not table:
        raise entry.fault(EMPTY)
    levels = tuple(_optional_number(table, name) for name in names)
    return JugGoal(levels, _optional_number(table, "any"), _optional_number(table, "total"))


# Rivers


def _river(document: Document) -> River:
    top = Entry(document).table(_RIVER_KEYS)
    taken: set[str] = set()
    places = _places(top.get("places", Entry(["left", "right"])), taken)
    cast = _cast(top, taken, islands=len(places) - 2)
    in_conditions = (*cast.by_name, *(OWN + role.name for role in cast.roles), TOTAL, BOAT)
    river = River(
        document=document,
        title=_optional_label(top, "title"),
        unit=_optional_label(top, "unit"),
        max_cost=_optional_number(top, "max_cost"),
        places=tuple(places),
        routes=_routes(top["routes"], places) if "routes" in top else None,
        cast=cast,
        boat=_boat(top.get("boat", Entry({})), cast),
        start=_start(top.get("start", Entry({})), places, cast),
        goal=_goal(top.get("goal"), places, cast),
        rules=_rules(top, in_conditions, places),
        scene=top.get("scene", Entry("river")).one_of(("river", "bridge")),
    )
    if not any(cast.everyone):
        raise BadInput(Reason("nobody", "there is nobody to carry"))
    if river.timed:
        _refuse_free_crossings(river)
    return river


def _places(entry: Entry, taken: set[str]) -> dict[str, int]:
    """Each place's name, with its number."""
    items = entry.items()
    if len(items) < 2:
        raise entry.fault(Reason("bad_value", "a river needs at least two places"))
    limits.check_size(len(items), limits.NAMES, TOO_MANY_NAMES)
    return {_claim(item, fold(item.text()), taken): at for at, item in enumerate(items)}


def _routes(entry: Entry, places: Mapping[str, int]) -> frozenset[frozenset[int]]:
    routes = set()
    for item in entry.items():
        ends = [places[end.one_of(places, _UNKNOWN_PLACE)] for end in item.items()]
        if len(ends) != 2 or ends[0] == ends[1]:
            raise expected(Message("a pair of two different places"), item.value, key=item.key)
        routes.add(frozenset(ends))
    return frozenset(routes)


def _cast(top: Table, taken: set[str], islands: int) -> Cast:
    singles = []
    for name, entry in top.get("cast", Entry({})).table().items():
        _claim(entry, name, taken, _RESERVED_IN_CAST)
        details = entry.table(("count", *_TRAITS)) if entry.is_table else {"count": entry}
        singles.append(_kind(name, details.get("count", Entry(1)).number(), details))
    roles = _roles(top["families"], taken) if "families" in top else ()
    cast = Cast(tuple(singles), tuple(roles))
    members = cast.families * len(cast.roles)
    limits.check_size(islands + len(singles) + members, limits.NAMES, TOO_MANY_NAMES)
    for member in cast.kinds[len(singles) :]:
        _claim(top["families"], member.name, taken)
    return cast


def _roles(entry: Entry, taken: set[str]) -> Iterator[Kind]:
    table = entry.table(("count", "members"))
    count = entry.required(table, "count").number()
    for member in entry.required(table, "members").some_items():
        details = member.table(("name", *_TRAITS)) if member.is_table else {"name": member}
        name = fold(member.required(details, "name").text())
        _claim(member, name, taken, _RESERVED_IN_CAST)
        yield _kind(name, count, details)


def _kind(name: str, number: int, details: Table) -> Kind:
    label = _optional_label(details, "label") or nouns.label_for(name)
    plural = _optional_label(details, "plural")
    if plural and label.en != label.zh:  # Chinese has no plural, so the label serves
        plural = label._replace(en=plural.en)
    return Kind(
        name=name,
        number=number,
        label=label,
        plural=plural,
        measure=details.get("measure", Entry(nouns.MEASURE_WORD)).text(),
        aliases=tuple(alias.text() for alias in _optional_items(details, "aliases")),
        weight=_optional_number(details, "weight") or 0,
        time=_optional_number(details, "time"),
    )


def _boat(entry: Entry, cast: Cast) -> Boat:
    table = entry.table(("seats", "max_weight", "rowers", "crew"))
    rowers = None
    if "rowers" in table:
        rowers = frozenset(item.one_of(cast.by_name, _UNKNOWN_NAME) for item in table["rowers"].some_items())
    crew = table.get("crew", Entry(1)).number(least=1)
    return Boat(_optional_number(table, "seats"), _optional_number(table, "max_weight"), rowers, crew)


def _start(entry: Entry, places: Mapping[str, int], cast: Cast) -> RiverState:
    placed, boat = _placings(entry, places, cast, roles=False)
    nobody = (0,) * len(cast.kinds)
    groups = {place: list(nobody) for place, _, _ in placed}
    groups[0] = list(cast.everyone)
    for place, name, n in placed:
        groups[0][cast.position[name]] -= n
        groups[place][cast.position[name]] += n
    for place, name, n in placed:
        rest = groups[0][cast.position[name]]
        if place == 0 and rest != n:
            fault = Reason(
                "bad_value",
                "anyone who is not listed starts at {place}, which makes {rest} of {shown} there, "
                "not {stated}",
            )
            raise entry.fault(fault.given(place=next(iter(places)), rest=rest, shown=quoted(name), stated=n))
    everywhere = tuple(tuple(groups.get(place, nobody)) for place in places.values())
    return RiverState(everywhere, boat or 0, tuple(places), cast)


def _goal(entry: Entry | None, places: Mapping[str, int], cast: Cast) -> Goal:
    if entry is None:
        last = len(places) - 1
        everyone = [(last, kind.name, kind.number) for kind in (*cast.singles, *cast.roles)]
        return Goal(tuple(sorted(everyone)))
    goal = _placings(entry, places, cast, roles=True)
    if not goal.wanted and goal.boat is None:
        raise entry.fault(EMPTY)
    return goal


def _placings(entry: Entry, places: Mapping[str, int], cast: Cast, *, roles: bool) -> Goal:
    """The shape that [start] and [goal] share. `roles` allows "wife" as well as "wife1"."""
    table = entry.table(dict.fromkeys((*places, BOAT)), _UNKNOWN_PLACE)
    boat = None
    if BOAT in table:
        boat = places[table.pop(BOAT).one_of(places, _UNKNOWN_PLACE)]
    wanted = []
    placed = Counter[str]()
    for place, group in table.items():
        for name, amount in group.table(cast.by_name, _UNKNOWN_NAME).items():
            kind = cast.by_name[name]
            if not roles and name not in cast.position:
                fault = Reason(
                    "bad_value",
                    "{shown} is in every family; name the member who starts there, such as {example}",
                )
                raise amount.fault(fault.given(shown=quoted(name), example=f"{name}1"))
            is_all = isinstance(amount.value, str) and fold(amount.value) == "all"
            n = kind.number if is_all else amount.number()
            placed[name] += n
            if placed[name] > kind.number:
                fault = Reason("bad_value", "this places {placed} of {shown}, but the cast has only {count}")
                raise amount.fault(fault.given(placed=placed[name], shown=quoted(name), count=kind.number))
            wanted.append((places[place], name, n))
    return Goal(tuple(sorted(wanted)), boat)


def _refuse_free_crossings(river: River) -> None:
    """A crossing that costs nothing could be added to any optimal solution."""
    kinds = river.cast.kinds
    instant = tuple(0 if kind.time else kind.number for kind in kinds)
    instant_rowers = sum(n for at, n in sparse(instant) if river.boat.can_row(kinds[at]))
    if instant_rowers < river.boat.crew:
        return
    try:
        loads = limits.Meter(20_000).watch_moves(river.loads(instant))
        free = next((load for load in loads if not river.load_refusal(load)), None)
    except GaveUp:  # too many to try, so some may well be legal
        free = sparse(instant)
    if free:
        fault = Reason(
            "bad_value",
            "a crossing by {who} would take no time; give each a time above 0, or list the boat's rowers",
        )
        raise BadInput(fault.given(who=nouns.describe(river.cast, free[:5])), key="cast")

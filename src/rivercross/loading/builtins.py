"""The built-in puzzles. Each only writes a document, as a user's file would."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, product
from typing import Any, NamedTuple

from rivercross.loading import characters as casts
from rivercross.loading import settings as read
from rivercross.loading.entry import Entry
from rivercross.loading.jug_file import MINIMIZE
from rivercross.support.reasons import Reason

Document = dict[str, Any]


def monks(monks: int, monsters: int, seats: int, margin: int, boat_rule: bool) -> Document:
    rule = {
        "never": "monk and monster and monk < monster" + (f" + {margin}" if margin else ""),
        "where": "everywhere" if boat_rule else "land",
    }
    return {"cast": _cast(monk=monks, monster=monsters), "boat": {"seats": seats}, "rules": [rule]}


def couples(couples: int, seats: int) -> Document:
    return _jealous("husband", "wife", couples, seats)


def actors(pairs: int, seats: int) -> Document:
    return _jealous("agent", "actor", pairs, seats)


def bridge(times: Sequence[int], seats: int) -> Document:
    cast = {name: {"time": time} for time, name in zip(times, _letters(), strict=False)}
    return {"scene": "bridge", "cast": cast, "boat": {"seats": seats}}


def wolf_goat_cabbage(seats: int, **counts: int) -> Document:
    rules = [
        {"never": "wolf and goat and not farmer", "because": casts.WOLF_EATS},
        {"never": "goat and cabbage and not farmer", "because": casts.GOAT_EATS},
    ]
    return {"cast": _cast(**counts), "boat": {"seats": seats, "rowers": ["farmer"]}, "rules": rules}


def family(seats: int, **counts: int) -> Document:
    rules = [
        {"never": "thief and not officer and total > 1", "because": casts.THIEF_ROBS},
        {"never": "father and daughter and not mother"},
        {"never": "mother and son and not father"},
    ]
    boat = {"seats": seats, "rowers": ["father", "mother", "officer"]}
    return {"cast": _cast(**counts), "boat": boat, "rules": rules}


def jugs(
    sizes: list[int],
    tap: bool,
    minimize: str,
    start: list[int] | None,
    goal: list[int | None] | None,
    **amounts: int | None,
) -> Document:
    for name, given in (("start", start), ("goal", goal)):
        if given is not None and len(given) != len(sizes):
            raise Entry(given, name).fault(
                Reason(
                    "bad_value",
                    "expected {jugs:entry|entries}, one for each jug, not {given}",
                    jugs=len(sizes),
                    given=len(given),
                )
            )
    names = [name for _, name in zip(sizes, _letters(), strict=False)]
    by_size = sorted(range(len(sizes)), key=lambda at: -sizes[at])
    start = start or [size if at == by_size[0] and not tap else 0 for at, size in enumerate(sizes)]
    asked = dict(zip(names, goal or (), strict=False)) | amounts
    wanted = {name: level for name, level in asked.items() if level is not None}
    if goal is None and not wanted:
        water = sum(start)
        if water % 2 or not water or len(sizes) < 2:
            raise Entry(None).fault(
                Reason(
                    "bad_value",
                    "{water} cannot be shared equally between two jugs; give goal=, any= or total=",
                    water=water,
                )
            )
        wanted = {names[at]: water // 2 for at in sorted(by_size[:2])}
    held = zip(names, sizes, start, strict=True)
    table = {name: {"holds": size, "start": level} if level else size for name, size, level in held}
    return {"tap": tap, "minimize": minimize, "jugs": table, "goal": wanted}


def _cast(**counts: int) -> Document:
    return {name: {"count": n, **casts.CHARACTERS[name]} for name, n in counts.items()}


def _jealous(guard: str, ward: str, families: int, seats: int) -> Document:
    members = [{"name": name, **casts.CHARACTERS[name]} for name in (guard, ward)]
    rule = {"never": f"own.{ward} and {guard} and not own.{guard}"}
    return {"families": {"count": families, "members": members}, "boat": {"seats": seats}, "rules": [rule]}


def _letters() -> Iterator[str]:
    """A, B, ... Z, AA, AB, ..."""
    for length in count(1):
        yield from map("".join, product("ABCDEFGHIJKLMNOPQRSTUVWXYZ", repeat=length))


class BuiltIn(NamedTuple):
    write: Callable[..., Document]
    defaults: Mapping[str, Any]

    @property
    def readers(self) -> dict[str, read.Reader]:
        return {name: _READERS.get(name, read.number) for name in self.defaults}


_READERS: dict[str, read.Reader] = {
    "boat_rule": read.flag,
    "tap": read.flag,
    "times": read.times,
    "sizes": read.numbers,
    "start": read.numbers,
    "goal": read.levels,
    "minimize": partial(Entry.one_of, known=MINIMIZE),
}

BUILT_INS = {
    "monks": BuiltIn(monks, {"monks": 3, "monsters": 3, "seats": 2, "margin": 0, "boat_rule": True}),
    "couples": BuiltIn(couples, {"couples": 3, "seats": 2}),
    "actors": BuiltIn(actors, {"pairs": 3, "seats": 2}),
    "bridge": BuiltIn(bridge, {"times": [1, 2, 5, 10], "seats": 2}),
    "jugs": BuiltIn(
        jugs,
        {"sizes": [8, 5, 3], "tap": False, "minimize": "moves"}
        | dict.fromkeys(("start", "goal", "any", "total")),
    ),
    "wolf-goat-cabbage": BuiltIn(
        wolf_goat_cabbage, {"farmer": 1, "wolf": 1, "goat": 1, "cabbage": 1, "seats": 2}
    ),
    "family": BuiltIn(
        family, {"father": 1, "mother": 1, "son": 2, "daughter": 2, "officer": 1, "thief": 1, "seats": 2}
    ),
}

"""From a document to a jug puzzle, checking every key."""

from collections.abc import Mapping
from typing import Any

from rivercross.loading.entry import Entry, optional_number, read_heading, read_rules
from rivercross.rules.conditions import TOTAL
from rivercross.rules.jugs import DRAIN, TAP, JugGoal, Jugs, Levels
from rivercross.support import limits
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason

KEYS = ("format", "title", "max_cost", "unit", "tap", "minimize", "jugs", "goal", "rules")
MINIMIZE = ("moves", "volume")


def read(document: Mapping[str, Any]) -> Jugs:
    root = Entry(document)
    top = root.table(KEYS)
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
        goal=_goal(root.required(top, "goal"), names),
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


def _goal(entry: Entry, names: tuple[str, ...]) -> JugGoal:
    table = entry.table(
        dict.fromkeys((*names, "any", "total")), Reason("unknown_name", "unknown name {shown}; {hint}")
    )
    if not table:
        raise entry.fault(Reason("bad_value", "this must not be empty"))
    levels = tuple(optional_number(table, name) for name in names)
    return JugGoal(levels, optional_number(table, "any"), optional_number(table, "total"))

"""The built-in puzzles, and their other names. Each only writes a document, as a file would."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import count, islice, product
from typing import NamedTuple

from rivercross.loading import settings
from rivercross.loading.entry import Entry, fold
from rivercross.loading.puzzle_file import MINIMIZE, Document
from rivercross.loading.settings import Setting, SettingReader
from rivercross.support.errors import BadInput
from rivercross.support.messages import Label
from rivercross.support.reasons import Reason
from rivercross.wording import nouns


def _text(en: str, zh: str) -> dict[str, str]:
    return {"en": en, "zh": zh}


def _character(en: str, zh: str, aliases: str, **grammar: str) -> Document:
    return {"label": _text(en, zh), **grammar, "aliases": aliases.split(", ")}


_CHARACTERS = {
    "monk": _character(
        "monk", "和尚", "missionary, friar, merchant, M, 传教士, 修道士, 商人, 僧人", plural="monks"
    ),
    "monster": _character(
        "monster", "妖怪", "cannibal, servant, C, 野人, 食人族, 随从, 仆人", plural="monsters"
    ),
    "husband": _character("husband", "丈夫", "H, 先生"),
    "wife": _character("wife", "妻子", "W, 太太"),
    "agent": _character("agent", "经纪人", "A"),
    "actor": _character("actor", "演员", "a"),
    "farmer": _character("farmer", "农夫", "man, boatman, ferryman, F, 农民, 农场主, 船夫, 人"),
    "wolf": _character("wolf", "狼", "W", measure="只"),
    "goat": _character("goat", "羊", "sheep, G, 山羊, 绵羊", measure="只"),
    "cabbage": _character("cabbage", "白菜", "C, 菜, 卷心菜, 蔬菜, 青菜", measure="棵"),
    "father": _character("father", "爸爸", "dad, 父亲"),
    "mother": _character("mother", "妈妈", "mom, mum, 母亲"),
    "son": _character("son", "儿子", "boy, 男孩"),
    "daughter": _character("daughter", "女儿", "girl, 女孩"),
    "officer": _character("officer", "警察", "policeman, police officer, police, cop, 警官"),
    "thief": _character("thief", "小偷", "criminal, prisoner, robber, 犯人, 罪犯, 贼"),
}


# The documents


def _monks(monks: int, monsters: int, seats: int, margin: int, boat_rule: bool) -> Document:
    never = "monk and monster and monk < monster"
    if margin:
        never += f" + {margin}"
    rule = {"never": never, "where": "everywhere" if boat_rule else "land"}
    return {"cast": _cast(monk=monks, monster=monsters), "boat": {"seats": seats}, "rules": [rule]}


def _couples(couples: int, seats: int) -> Document:
    return _jealous("husband", "wife", couples, seats)


def _actors(pairs: int, seats: int) -> Document:
    return _jealous("agent", "actor", pairs, seats)


def _jealous(guard: str, ward: str, families: int, seats: int) -> Document:
    members = [{"name": name, **_CHARACTERS[name]} for name in (guard, ward)]
    rule = {"never": f"own.{ward} and {guard} and not own.{guard}"}
    return {"families": {"count": families, "members": members}, "boat": {"seats": seats}, "rules": [rule]}


def _bridge(times: Sequence[int], seats: int) -> Document:
    cast = {name: {"time": time} for name, time in zip(_letters(), times, strict=False)}
    return {"scene": "bridge", "cast": cast, "boat": {"seats": seats}}


def _wolf_goat_cabbage(seats: int, **counts: int) -> Document:
    wolf_eats = _text("the wolf eats the goat", "狼会吃掉羊")
    goat_eats = _text("the goat eats the cabbage", "羊会吃掉白菜")
    rules = [
        {"never": "wolf and goat and not farmer", "because": wolf_eats},
        {"never": "goat and cabbage and not farmer", "because": goat_eats},
    ]
    return {"cast": _cast(**counts), "boat": {"seats": seats, "rowers": ["farmer"]}, "rules": rules}


def _family(seats: int, **counts: int) -> Document:
    thief_robs = _text("the thief robs whoever is there", "小偷会抢别人的东西")
    rules = [
        {"never": "thief and not officer and total > 1", "because": thief_robs},
        {"never": "father and daughter and not mother"},
        {"never": "mother and son and not father"},
    ]
    boat = {"seats": seats, "rowers": ["father", "mother", "officer"]}
    return {"cast": _cast(**counts), "boat": boat, "rules": rules}


def _cast(**counts: int) -> Document:
    return {name: {"count": n, **_CHARACTERS[name]} for name, n in counts.items()}


def _jugs(
    sizes: list[int],
    tap: bool,
    minimize: str,
    start: list[int] | None,
    goal: list[int | None] | None,
    **any_and_total: int | None,
) -> Document:
    for key, levels in (("start", start), ("goal", goal)):
        if levels is not None and len(levels) != len(sizes):
            fault = Reason("bad_value", "expected {jugs:entry|entries}, one for each jug, not {given}")
            raise BadInput(fault.given(jugs=len(sizes), given=len(levels)), key=key)
    names = list(islice(_letters(), len(sizes)))
    largest_first = sorted(range(len(sizes)), key=lambda at: -sizes[at])
    if start is None:
        start = [0] * len(sizes)
        if not tap:
            start[largest_first[0]] = max(sizes)
    asked = dict(zip(names, goal or (), strict=False)) | any_and_total
    wanted = {name: level for name, level in asked.items() if level is not None}
    if goal is None and not wanted:  # the two largest jugs share the water
        water = sum(start)
        if water % 2 or not water or len(sizes) < 2:
            fault = Reason(
                "bad_value", "{water} cannot be shared equally between two jugs; give goal=, any= or total="
            )
            raise BadInput(fault.given(water=water))
        wanted = {names[at]: water // 2 for at in sorted(largest_first[:2])}
    jugs: Document = {}
    for name, size, level in zip(names, sizes, start, strict=True):
        jugs[name] = {"holds": size, "start": level} if level else size
    return {"tap": tap, "minimize": minimize, "jugs": jugs, "goal": wanted}


def _letters() -> Iterator[str]:
    """A, B, ... Z, AA, AB, ..."""
    for length in count(1):
        yield from map("".join, product("ABCDEFGHIJKLMNOPQRSTUVWXYZ", repeat=length))


# Their settings

_READERS: dict[str, SettingReader] = {  # any other setting is a number
    "boat_rule": settings.flag,
    "tap": settings.flag,
    "times": settings.times,
    "sizes": settings.numbers,
    "start": settings.numbers,
    "goal": settings.levels,
    "minimize": partial(Entry.one_of, known=MINIMIZE),
}


class BuiltIn(NamedTuple):
    """A function that writes a document, and the settings that it takes."""

    write: Callable[..., Document]
    defaults: Mapping[str, Setting | None]

    @property
    def readers(self) -> dict[str, SettingReader]:
        """How each setting is read."""
        return {name: _READERS.get(name, settings.number) for name in (*self.defaults, "max_cost")}


BUILT_INS = {
    "monks": BuiltIn(_monks, {"monks": 3, "monsters": 3, "seats": 2, "margin": 0, "boat_rule": True}),
    "couples": BuiltIn(_couples, {"couples": 3, "seats": 2}),
    "actors": BuiltIn(_actors, {"pairs": 3, "seats": 2}),
    "bridge": BuiltIn(_bridge, {"times": [1, 2, 5, 10], "seats": 2}),
    "jugs": BuiltIn(
        _jugs,
        {
            "sizes": [8, 5, 3], "tap": False, "minimize": "moves",
            "start": None, "goal": None, "any": None, "total": None,
        },
    ),
    "wolf-goat-cabbage": BuiltIn(
        _wolf_goat_cabbage, {"farmer": 1, "wolf": 1, "goat": 1, "cabbage": 1, "seats": 2}
    ),
    "family": BuiltIn(
        _family, {"father": 1, "mother": 1, "son": 2, "daughter": 2, "officer": 1, "thief": 1, "seats": 2}
    ),
}  # fmt: skip


# The names of the puzzles and their settings


class Telling(NamedTuple):
    """A built-in as some book tells it. Only its words differ from another telling's."""

    puzzle: str
    title: Label
    short_names: str = ""
    labels: Mapping[str, Label] = {}  # by kind, where they are not our own

    def document(self, given: Mapping[str, Setting]) -> Document:
        """The puzzle's document with these settings, in this telling's words."""
        write, defaults = BUILT_INS[self.puzzle]
        values = {**defaults, **given}
        document: Document = {"title": self.title._asdict()}
        if "max_cost" in values:
            document["max_cost"] = values.pop("max_cost")
        document |= write(**values)
        for name, label in self.labels.items():
            _rename(document["cast"][name], label, document["rules"])
        return document


def _rename(kind: Document, label: Label, rules: list[Document]) -> None:
    """Put this label in place of ours, which answers may still use."""
    ours = kind["label"]
    kind["label"] = label._asdict()
    kind["aliases"] = [*kind["aliases"], ours["zh"]]
    if "plural" in kind:
        kind["plural"] = nouns.plural_of(label).en
    for rule in rules:
        for lang, reason in rule.get("because", {}).items():
            rule["because"][lang] = reason.replace(ours[lang], kind["label"][lang])


_MISSIONARY = Label("missionary", "传教士")
_CANNIBAL = Label("cannibal", "野人")
_TELLINGS = (  # where two share a name, the first has it
    Telling("monks", Label("Monks and monsters", "和尚与妖怪"), "monk 和尚"),
    Telling(
        "monks",
        Label("Missionaries and cannibals", "传教士与野人"),
        "missionaries cannibals cannibals-and-missionaries 传教士",
        {"monk": _MISSIONARY, "monster": _CANNIBAL},
    ),
    Telling(
        "monks",
        Label("Missionaries and cannibals", "传教士与食人族"),
        labels={"monk": _MISSIONARY, "monster": Label("cannibal", "食人族")},
    ),
    Telling(
        "monks",
        Label("Friars and cannibals", "修道士与野人"),
        labels={"monk": Label("friar", "修道士"), "monster": _CANNIBAL},
    ),
    Telling(
        "monks",
        Label("Merchants and servants", "商人与随从"),
        "merchants 商人",
        {"monk": Label("merchant", "商人"), "monster": Label("servant", "随从")},
    ),
    Telling(
        "couples",
        Label("Jealous couples", "吃醋的丈夫"),
        "jealous-husbands husbands-and-wives couple 夫妻 嫉妒的丈夫",
    ),
    Telling("actors", Label("Actors and agents", "演员与经纪人"), "agents actor 演员"),
    Telling(
        "bridge",
        Label("Bridge and torch", "深夜过桥"),
        "torch flashlight bridge-crossing midnight-train 过桥",
    ),
    Telling(
        "jugs",
        Label("Water jugs", "倒水问题"),
        "jug water-jug water-pouring buckets decanting 水壶 水桶 分水 分酒 分油",
    ),
    Telling(
        "wolf-goat-cabbage",
        Label("Wolf, goat and cabbage", "狼、羊和白菜"),
        "wgc farmer farmer-wolf-goat-cabbage 农夫 狼羊菜 农夫狼羊菜",
    ),
    Telling(
        "wolf-goat-cabbage",
        Label("Wolf, sheep and cabbage", "狼、绵羊和白菜"),
        labels={"goat": Label("sheep", "绵羊")},
    ),
    Telling(
        "family",
        Label("The family, the officer and the thief", "一家人、警察和小偷"),
        "japanese-river-crossing 一家人",
    ),
)
# Each line is one setting, whichever of its names the puzzle has. Kinds also go by their labels and aliases.
_SETTING_NAMES = (
    "seats seat capacity boat_capacity boat_size 座位 座位数 载客数",
    "couples pairs actors husbands wives agents 夫妻 对数",
    "times time 时间 用时",
    "sizes size capacity capacities 容量",
    "tap 水龙头",
    "minimize minimise",
)
# In a table these more likely mean something else, such as a pupil's seat or the time taken to answer.
VAGUE_NAMES = frozenset(("seat", "座位", "time", "时间", "用时", "size", "agents", "人"))


def telling_named(written: str) -> Telling | None:
    """The built-in that goes by this name or title, in any case and spacing.

    >>> telling_named("Missionaries and Cannibals").puzzle, telling_named("农夫过河问题").puzzle
    ('monks', 'wolf-goat-cabbage')
    """
    key = _puzzle_key(written)
    for telling in _TELLINGS:
        names = (telling.puzzle, *telling.title, *telling.short_names.split())
        if key in map(_puzzle_key, names):
            return telling
    return None


def setting_named(written: str, known: Collection[str]) -> str | None:
    """Which of a built-in's settings goes by this name.

    >>> setting_named("和尚", ["monks", "monsters"]), setting_named("Wolves", ["wolf", "goat"])
    ('monks', 'wolf')
    """
    key = _setting_key(written)
    return next((name for name in known if key in spellings_of(name)), None)


@cache
def spellings_of(setting: str) -> list[str]:
    """The names that a built-in's setting goes by."""
    return sorted({setting}.union(*(group for group in _setting_synonyms() if setting in group)))


@lru_cache
def _puzzle_key(name: str) -> str:
    """A name without its filler: "The Wolf, Goat and Cabbage puzzle" is "wolfgoatcabbage"."""
    words = fold(name).lower().replace("_", " ")
    return re.sub(r"\b(?:the|and|puzzle|problem)\b|问题|过河|[与和、,&\s-]", "", words)


def _setting_key(name: str) -> str:
    """A heading as a setting: "Boat size" is "boat_size"."""
    return re.sub(r"[\s-]", "_", fold(name).lower())


@cache
def _setting_synonyms() -> list[set[str]]:
    groups = [set(line.split()) for line in _SETTING_NAMES]
    for character in _CHARACTERS.values():
        names = [*character["label"].values(), *character["aliases"]]
        names = [name for name in names if not re.fullmatch("[A-Za-z]", name)]  # "M" could be any column
        plurals = [nouns.plural_of(nouns.label_for(name)).en for name in names]
        groups.append(set(map(_setting_key, names + plurals)))
    return groups

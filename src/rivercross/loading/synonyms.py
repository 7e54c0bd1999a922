"""Other names that people know the built-in puzzles and their settings by."""

import re
from collections.abc import Collection
from functools import cache

from rivercross.loading import characters as casts
from rivercross.loading.entry import fold
from rivercross.wording import nouns

_PUZZLES = {
    "monks": """missionaries cannibals missionaries-and-cannibals cannibals-and-missionaries monk
        和尚 传教士 传教士与野人 传教士与食人族 修道士与野人 商人 商人与随从""",
    "couples": "jealous-husbands husbands-and-wives couple 夫妻 嫉妒的丈夫",
    "actors": "agents actor 演员",
    "bridge": "torch flashlight bridge-crossing midnight-train 过桥",
    "jugs": "jug water-jug water-pouring buckets decanting 水壶 水桶 分水 分酒 分油",
    "wolf-goat-cabbage": """wgc farmer farmer-wolf-goat-cabbage wolf-sheep-cabbage
        农夫 狼羊菜 农夫狼羊菜 狼羊白菜""",
    "family": "japanese-river-crossing 一家人",
}
# Each line is one setting, whichever of its names the puzzle has. Kinds also go by their labels and aliases.
_SETTINGS = (
    "seats seat capacity boat_capacity boat_size 座位 座位数 载客数",
    "couples pairs actors husbands wives agents 夫妻 对数",
    "times time 时间 用时",
    "sizes size capacity capacities 容量",
    "tap 水龙头",
    "minimize minimise",
)
# In a table these more likely mean something else, such as a pupil's seat or the time taken to answer.
VAGUE_NAMES = frozenset(("seat", "座位", "time", "时间", "用时", "size", "agents", "人"))
_FILLER = re.compile(r"\b(?:the|and|puzzle|problem)\b|问题|过河|[与和、,&\s-]")


def built_in_named(written: str) -> str | None:
    """The built-in that goes by this name or title, in any case and spacing.

    >>> built_in_named("Missionaries and Cannibals"), built_in_named("农夫过河问题")
    ('monks', 'wolf-goat-cabbage')
    """
    return _puzzles_by_key().get(_puzzle_key(written))


def setting_named(written: str, settings: Collection[str]) -> str | None:
    """Which of a built-in's settings goes by this name.

    >>> setting_named("和尚", ["monks", "monsters"]), setting_named("Wolves", ["wolf", "goat"])
    ('monks', 'wolf')
    """
    key = _setting_key(written)
    groups = [names for names in _setting_groups() if key in names]
    return next((name for name in settings if name == key or any(name in names for names in groups)), None)


def _puzzle_key(name: str) -> str:
    return _FILLER.sub("", fold(name).lower().replace("_", " "))


def _setting_key(name: str) -> str:
    return re.sub(r"[\s-]", "_", fold(name).lower())


@cache
def _puzzles_by_key() -> dict[str, str]:
    return {
        _puzzle_key(other): name
        for name, titles in casts.TITLES.items()
        for other in (name, *titles.values(), *_PUZZLES[name].split())
    }


@cache
def _setting_groups() -> list[set[str]]:
    groups = [set(line.split()) for line in _SETTINGS]
    for kind in casts.CHARACTERS.values():
        names = [name for name in (*kind["label"].values(), *kind["aliases"]) if len(name.encode()) > 1]
        plurals = [nouns.plural_of(nouns.label_for(name)).en for name in names]
        groups.append(set(map(_setting_key, names + plurals)))  # not initials, which could be any column
    return groups

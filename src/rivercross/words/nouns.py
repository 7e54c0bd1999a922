"""The words for who is where: passengers, places and jugs."""

import re
from functools import lru_cache

from rivercross.words.phrase import Label, Phrase

MEASURE_WORD = "个"
COUNTED = Phrase("{n} {noun}", "{n}{measure}{noun}")
FAMILY_RUN = Phrase("{first} to {last}", "{first}至{last}")
NOBODY = Phrase("nobody", "无")

PLACES = {
    "left": Phrase("left bank", "左岸"),
    "right": Phrase("right bank", "右岸"),
    "island": Phrase("island", "小岛"),
}
THE = Phrase("the {noun}", "{noun}")
ON_LAND = Phrase("on the {place}", "{place}")
AT_PLACE = Phrase("at {place}", "{place}")
IN_BOAT = Phrase("in the boat", "船上")

TAP = Phrase("the tap", "水龙头")
DRAIN = Phrase("the drain", "下水道")

_IRREGULAR = {
    "child": "children", "deer": "deer", "fish": "fish", "goose": "geese", "human": "humans",
    "mouse": "mice", "ox": "oxen", "person": "people", "sheep": "sheep",
}  # fmt: skip
_ENDINGS = (
    (r"man$", "men"),
    (r"(?<=wi|ni)fe$|(?<=ol|al|el)f$|(?<=thie)f$|(?<=lea|loa)f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=ss|us|ch|sh)|(?<=[xz]))$", "es"),
    (r"(?<=[a-rt-z])$", "s"),
)


def label_for(name: str) -> Label:
    """How a name is shown when the puzzle gives no label."""
    shown = re.sub(r"(?<=[a-z])_(?=[a-z])", " ", name)
    return Label(shown, shown)


@lru_cache(1024)
def plural_of(label: Label) -> Label:
    """A fair guess at the English plural. Chinese has none.

    >>> [plural_of(label_for(name)).en for name in ("wolf", "red_lady", "fox", "sheep", "monks", "商人")]
    ['wolves', 'red ladies', 'foxes', 'sheep', 'monks', '商人']
    """
    rest, space, noun = label.en.rpartition(" ")
    if noun in _IRREGULAR:
        return label._replace(en=rest + space + _IRREGULAR[noun])
    for ending, plural in _ENDINGS:
        changed, times = re.subn(ending, plural, label.en, count=1)
        if times:
            return label._replace(en=changed)
    return label

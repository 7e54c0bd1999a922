"""The words for who is where: passengers, places and jugs."""

import re
from functools import lru_cache

from rivercross.support.messages import Label, Message, Text

MEASURE_WORD = "个"
COUNTED = Message("{n} {noun}")
FAMILY_RUN = Message("{first} to {last}")
NOBODY = Message("nobody")
HEAD_COUNT = Message("{n} in all")

THE = Message("the {noun}")
JUST_ONE = Message("{who}")
EACH = Message("each {noun}")
_A = Message("a {noun}")
_AN = Message("an {noun}")
_SOME = Message("some {noun}")

BANKS = {
    "left": Message("left bank"),
    "right": Message("right bank"),
    "north": Message("north bank"),
    "south": Message("south bank"),
    "east": Message("east bank"),
    "west": Message("west bank"),
    "near": Message("near bank"),
    "far": Message("far bank"),
}
PLACES = BANKS | {"island": Message("island")}
_ON = Message("on {place}")
_AT = Message("at {place}")

# By the scene
VESSEL = {"river": Message("the boat"), "bridge": Message("the torch")}
ON_THE_WAY = {"river": Message("in the boat"), "bridge": Message("on the bridge")}

TAP = Message("the tap")
DRAIN = Message("the drain")
_JUG = Message("jug {name}")
_SORT_OF_JUG = Message("the {name} jug")

_ADJECTIVES = (
    "big|large|medium|middle|small|little|tiny|tall|short|left|right|first|second|third|fourth"
    "|red|blue|green|yellow|white|black|brown|orange|purple|pink|grey|gray"
)
_UNCOUNTED = r"\w*[^su']s|bread|cheese|corn|grain|grass|hay|honey|meat|rice|wheat"
_FEMALE = "wife|mother|mum|mom|daughter|sister|girl|bride|lady|queen|princess|aunt|niece|actress|.*woman"
_MALE = "husband|father|dad|son|brother|boy|groom|lord|king|prince|uncle|nephew|man|monk|knight|squire"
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


def is_common_noun(label: Label) -> bool:
    """Whether English puts an article before it: "wolf", but not "Alice", "wife1", "b" or "the cook"."""
    return bool(re.fullmatch(r"(?!(?:the|an?) )[a-z].*\D", label.en))


def the(label: Label) -> Text:
    return THE.given(noun=label) if is_common_noun(label) else label


def one(label: Label) -> Text:
    """Any one of a kind.

    >>> [one(label_for(name)).say("en") for name in ("monk", "actor", "unicorn", "beans")]
    ['a monk', 'an actor', 'a unicorn', 'some beans']
    """
    if re.fullmatch(_UNCOUNTED, label.en):
        return _SOME.given(noun=label)
    return (_AN if re.match(r"(?i)(?!uni|use|eu|ewe|one\b)[aeiou]|heir|hour|hono", label.en) else _A).given(
        noun=label
    )


def pronoun(label: Label) -> str:
    return "her" if re.fullmatch(_FEMALE, label.en) else "his" if re.fullmatch(_MALE, label.en) else "their"


def place(name: str) -> Text:
    return PLACES.get(name) or label_for(name)


def the_place(name: str) -> Text:
    return THE.given(noun=PLACES[name]) if name in PLACES else the(label_for(name))


def at(name: str) -> Text:
    """ "on the left bank", "at the dock"."""
    on = name in PLACES or name.endswith(("bank", "shore", "side", "island", "isle"))
    return (_ON if on else _AT).given(place=the_place(name))


def jug(name: str) -> Text:
    """A jug as a sentence names it.

    >>> [jug(name).say("en") for name in ("A", "small", "barrel", "jug1")]
    ['jug A', 'the small jug', 'the barrel', 'jug1']
    """
    if re.fullmatch(_ADJECTIVES, name):
        return _SORT_OF_JUG.given(name=name)
    return (
        _JUG.given(name=name)
        if re.fullmatch(r"[A-Za-z]\d*|[A-Z]+", name)
        else the(Label(label_for(name).en, name))
    )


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
